"""Translating one HTTP call into its operation, and the answer back."""

import re
from base64 import b64encode
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import Any

from starlette.types import ASGIApp

from tabletopo.api.exchange import NO_STORE, Call, Reply
from tabletopo.api.rest.routes import Route
from tabletopo.api.streams import EventStream
from tabletopo.faults import Fault, Refusal, refusal, refuse_any, unknown, validated
from tabletopo.formats.files import File
from tabletopo.model import Model
from tabletopo.operations.sessions.documents import NewSession, SessionEvent
from tabletopo.operations.sessions.operations import FollowRequest, follow_session

SEEDED = b"public, max-age=86400"
CATALOGUE = b"public, max-age=300"
_WHOLE, _DECIMAL = re.compile(r"[-+ ]?[0-9]{1,30}"), re.compile(r"[-+ ]?[0-9]*\.?[0-9]+(?:e[-+]?[0-9]{1,3})?")
# Text that is no such value is passed on as it is, for the operation to refuse along with any other fault.
_READERS: dict[str, Callable[[str], Any]] = {
    "integer": lambda text: int(text) if _WHOLE.fullmatch(text) else text,
    "number": lambda text: float(text) if _DECIMAL.fullmatch(text) else text,
    "boolean": lambda text: {"true": True, "false": False}.get(text.lower(), text),
    "string": str,
}


class Endpoint:
    def __init__(self, route: Route) -> None:
        self._route, self._operation = route, route.operation
        self._readers = {name: _READERS[schema["type"]] for name, schema in route.parameters.items()}
        self._seeded = "seed" in route.parameters
        self._cacheable = route.method == "GET" and "store-unavailable" not in route.operation.errors

    async def __call__(self, call: Call) -> Reply | ASGIApp:
        route, context = self._route, call.context
        data = self._query(call)
        if route.upload:
            data["base64"] = b64encode(await call.body()).decode()
        elif route.method == "POST":
            data = await call.json()
        if call.path_values and data.setdefault(route.id_field, call.path_values["id"]) != call.path_values["id"]:
            raise refusal("invalid", f"The body's {route.id_field} is not that of the path.", where=route.id_field)
        request = validated(self._operation.request, data)
        if route.streams and call.accepts(b"text/event-stream"):
            return await _event_stream(call, request)
        job = await self._operation.accept(context, request)
        answering = self._operation.carry_out(context, request, job, _reply if route.status == 200 else _created)
        reply = await (call.unless_gone(answering) if "wait" in data else answering)
        if self._cacheable:
            reply.cache = (NO_STORE if request.seed is None else SEEDED) if self._seeded else CATALOGUE
        return reply

    def _query(self, call: Call) -> dict[str, Any]:
        given, readers = call.query(), self._readers
        if not given.keys() <= readers.keys():
            advice = "" if readers else " This route takes its fields in the body."
            names = [name for name in given if name not in readers][:20]
            faults = (
                Fault(rule="unknown-field", where=n[:60], message=unknown("parameter", n, readers) + advice)
                for n in names
            )
            refuse_any("invalid", faults)
        return {name: readers[name](text) for name, text in given.items()}


def _json(answer: Model) -> bytes:
    return answer.__pydantic_serializer__.to_json(answer)


def _reply(answer: Model | File) -> Reply:
    return _file(answer) if isinstance(answer, File) else Reply(_json(answer))


def _created(session: NewSession) -> Reply:
    return Reply(_json(session), status=201, headers=[(b"location", f"/v1/sessions/{session.id}".encode())])


def _file(file: File) -> Reply:
    shown = "inline" if file.extension in ("svg", "png", "pdf") else "attachment"
    headers = [(b"content-disposition", f'{shown}; filename="{file.name}"'.encode())]
    headers += [(b"tabletopo-warning", warning.encode()) for warning in file.warnings]
    if file.extension == "svg":
        headers.append((b"content-security-policy", b"default-src 'none'"))
    return Reply(file.content, file.media_type.encode(), headers=headers)


async def _event_stream(call: Call, request: FollowRequest) -> Reply | ASGIApp:
    if last := call.headers.get(b"last-event-id"):
        after = _READERS["integer"](last.decode("latin-1"))
        request = validated(FollowRequest, {"id": request.id, "after": after})
    session = await call.context.service.ledger.load(request.id.lower())
    if session.finished and session.version <= (request.after or 0):
        # This is how an EventSource is told to stop reconnecting.
        return Reply(b"", status=204)
    return EventStream(_messages(await follow_session(call.context, request)))


async def _messages(events: AsyncGenerator[SessionEvent, None]) -> AsyncGenerator[bytes, None]:
    yield b"retry: 1000\n\n"
    with suppress(Refusal):
        async with aclosing(events):
            async for event in events:
                yield b"id: %d\ndata: %s\n\n" % (event.version, _json(event))
