"""A request and its reply. They are lean, since a roll takes less time than most middleware."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote_plus

from pydantic_core import from_json
from starlette.types import ASGIApp, Receive, Scope

from tabletopo.faults import Refusal, quoted, refusal
from tabletopo.operations.context import Context, Service
from tabletopo.packs.document import MOST_VALUES, refuse_deep

Headers = list[tuple[bytes, bytes]]

JSON = b"application/json"
NO_STORE = b"no-store"
SLOWEST_BODY = 60


@dataclass(slots=True)
class Reply:
    body: bytes
    media_type: bytes = JSON
    status: int = 200
    cache: bytes = NO_STORE
    headers: Headers = field(default_factory=list)
    code: str | None = None
    """The code of its refusal, for logs and metrics."""


class Call:
    __slots__ = ("context", "headers", "method", "path_values", "receive", "scope")

    def __init__(self, scope: Scope, receive: Receive, service: Service) -> None:
        self.scope, self.receive, self.method = scope, receive, scope.get("method", "GET")
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.path_values: dict[str, str] = {}
        client, authorization = scope.get("client"), self.headers.get(b"authorization")
        self.context = Context(
            service, client[0] if client else "", (authorization and bearer(authorization.decode("latin-1"))) or None
        )

    def accepts(self, media_type: bytes) -> bool:
        return media_type in self.headers.get(b"accept", b"") and self.method != "HEAD"

    def query(self) -> dict[str, str]:
        found: dict[str, str] = {}
        try:
            for pair in filter(None, self.scope["query_string"].decode().split("&")):
                name, _, value = pair.partition("=")
                if "%" in pair or "+" in pair:
                    name, value = unquote_plus(name, errors="strict"), unquote_plus(value, errors="strict")
                if name in found:
                    raise refusal("invalid", f"The parameter {quoted(name)} is given twice.", where=name[:60])
                found[name] = value
        except UnicodeDecodeError:
            raise refusal("unreadable", "The query string is not UTF-8.") from None
        return found

    async def body(self) -> bytes:
        """Refuses a large one as soon as that shows, be it declared or chunked."""
        most, declared = self.context.settings.max_body, self.headers.get(b"content-length", b"")
        if declared.isdigit() and int(declared) > most:
            raise too_large(int(declared), most)
        body = bytearray()
        try:
            async with asyncio.timeout(SLOWEST_BODY):
                while (message := await self.receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    if len(body) > most:
                        raise too_large(len(body), most)
                    if not message.get("more_body"):
                        return bytes(body)
        except TimeoutError:
            pass
        raise refusal("unreadable", "The body did not arrive whole.")

    async def unless_gone(self, answering: Coroutine[Any, Any, Reply]) -> Reply:
        """A long poll gives up its place when its client leaves."""
        answer, gone = asyncio.create_task(answering), asyncio.create_task(departure(self.receive))
        try:
            await asyncio.wait((answer, gone), return_when=asyncio.FIRST_COMPLETED)
            return answer.result() if answer.done() else Reply(b"", status=204)
        finally:
            answer.cancel()
            gone.cancel()

    async def json(self) -> dict[str, Any]:
        """The body as a JSON object, whatever its Content-Type says."""
        return json_object(await self.body(), self.context)


Handler = Callable[[Call], Awaitable[Reply | ASGIApp]]
"""Gives a whole reply, or an application that streams one."""


async def departure(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def bearer(authorization: str) -> str | None:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def too_large(size: int, most: int) -> Refusal:
    return refusal(
        "too-large", f"The body has over {most:,} bytes.", rule="limit", measured=min(size, 1e18), limit=most
    )


def json_object(text: bytes, context: Context) -> dict[str, Any]:
    context.charge(len(text) / 4)
    try:
        data = from_json(text.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise refusal("unreadable", f"This is not JSON: {error}.") from None
    if not isinstance(data, dict):
        raise refusal("invalid", "The JSON must be an object.")
    if len(text) > MOST_VALUES or text.count(b"[") + text.count(b"{") > context.settings.max_nesting:
        refuse_deep(data, context.settings)
    return data
