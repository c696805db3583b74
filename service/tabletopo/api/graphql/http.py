"""GraphQL over HTTP, with subscriptions as server-sent events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from typing import Any

from pydantic_core import to_json
from starlette.types import ASGIApp

from tabletopo.api.exchange import JSON, Call, Reply, json_object
from tabletopo.api.graphql.running import Run, accept, error_of
from tabletopo.api.pages import static_file
from tabletopo.api.problems import problem
from tabletopo.api.streams import EventStream
from tabletopo.api.telemetry import Telemetry
from tabletopo.faults import Refusal, refusal
from tabletopo.operations.context import COSTLY

NEXT, COMPLETE = b"event: next\ndata: %s\n\n", b"event: complete\ndata:\n\n"


async def graphql_over_http(telemetry: Telemetry, call: Call) -> Reply | ASGIApp:
    if call.method != "POST" and call.accepts(b"text/html"):
        return static_file("explorers/graphql.html")
    streams = call.accepts(b"text/event-stream") and not call.accepts(b"json")
    try:
        data = await call.json() if call.method == "POST" else _from_url(call)
        run = await accept(data, call.context, partial(telemetry.crashed, call.scope["request_id"]))
        if call.method != "POST" and (run.kind == "mutation" or run.takes_secret):
            raise refusal("method-not-allowed", "Mutations and secrets go by POST.")
        if streams or run.kind == "subscription":
            if not call.accepts(b"text/event-stream"):
                raise refusal("invalid", "A subscription needs a WebSocket, or `Accept: text/event-stream`.")
            return EventStream(_messages(run))
        result = await run.result()
    except Refusal as refused:
        reply = problem(refused)
        reply.body, reply.media_type = to_json({"errors": [error_of(refused)]}), JSON
        reply.headers += [(b"allow", b"POST")] * (reply.status == 405)
        # A well-formed request gets 200 with its errors, as clients of application/json expect.
        if reply.status == 422 or refused.faults[0].rule == "graphql-syntax":
            reply.status = 200
            if streams:
                reply.body, reply.media_type = NEXT % reply.body + COMPLETE, b"text/event-stream"
        return reply
    code = result["errors"][0]["extensions"]["code"] if "errors" in result else None
    if call.context.spent > 10 * COSTLY and run.kind == "query":
        return Reply(await call.context.service.workshop.in_thread(partial(to_json, result)), code=code)
    return Reply(to_json(result), code=code)


def _from_url(call: Call) -> dict[str, Any]:
    given = call.query()
    objects = {
        name: json_object(given[name].encode(), call.context) for name in ("variables", "extensions") if given.get(name)
    }
    return {**{name: text for name, text in given.items() if text}, **objects}


async def _messages(run: Run) -> AsyncGenerator[bytes, None]:
    """As in the graphql-sse protocol's mode of distinct connections."""
    try:
        async with aclosing(run.results()) as results:
            async for result in results:
                yield NEXT % to_json(result)
    except Refusal as refused:
        yield NEXT % to_json({"errors": [error_of(refused)]})
    if not run.interrupted:
        yield COMPLETE
