"""A session's log, or the session itself, as server-sent events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.responses import Response

from tabletopo.api.problems import problem_json
from tabletopo.api.rest.parameters import read_integer
from tabletopo.faults import Refusal, validated
from tabletopo.operations.context import Context
from tabletopo.operations.sessions import AfterRequest, FollowRequest, follow_events, follow_session
from tabletopo.sessions.history import Update
from tabletopo.sessions.snapshots import Snapshot

RETRY_MILLISECONDS = 1000
LINE_END = "\n"
SECONDS_TO_END_CLEANLY = 2
"""When the server stops, a stream ends by itself within this time."""
HEADERS = {"cache-control": "no-store", "vary": "Accept"}


async def event_stream(request: Request, context: Context, asked: AfterRequest) -> Response:
    last_event_id = request.headers.get("last-event-id")
    if last_event_id:
        asked = validated(type(asked), {"id": asked.id, "after": read_integer(last_event_id)})
    session = await context.service.sessions.load(asked.id, context.address)
    if session.version == asked.after and _has_no_more(session, asked):
        # This is how an EventSource is told to stop reconnecting.
        return Response(status_code=204, headers=HEADERS)
    updates = follow_events(context, asked) if isinstance(asked, FollowRequest) else follow_session(context, asked)
    messages = _messages(await updates)
    return EventSourceResponse(messages, headers=HEADERS, sep=LINE_END, shutdown_grace_period=SECONDS_TO_END_CLEANLY)


def _has_no_more(session: Snapshot, asked: AfterRequest) -> bool:
    if isinstance(asked, FollowRequest):
        return session.finished and asked.after_at is None
    return session.closed


async def _messages(updates: AsyncGenerator[Update, None]) -> AsyncGenerator[ServerSentEvent, None]:
    yield ServerSentEvent(retry=RETRY_MILLISECONDS, sep=LINE_END)
    try:
        async with aclosing(updates):
            async for update in updates:
                yield ServerSentEvent(update.json.decode(), id=str(update.version), sep=LINE_END)
    except Refusal as refused:
        # After any other refusal the client reconnects, and gets it as a status.
        if refused.code == "stale-version":
            # With this id, an EventSource reconnects from the first event by itself.
            yield ServerSentEvent(problem_json(refused), event="start-again", id="0", sep=LINE_END)
