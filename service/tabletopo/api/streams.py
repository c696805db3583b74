"""Server-sent events. An idle stream costs two tasks, since a worker may hold thousands."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

from starlette.types import Receive, Scope, Send

from tabletopo.api.exchange import departure

HEARTBEAT = 15
HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]


class EventStream:
    def __init__(self, messages: AsyncGenerator[bytes, None]) -> None:
        self._messages = messages

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(chunk: bytes) -> None:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})

        async def relay() -> None:
            async with aclosing(self._messages) as messages:
                async for message in messages:
                    await write(message)

        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        tasks = [asyncio.create_task(relay()), asyncio.create_task(departure(receive))]
        try:
            while not (done := (await asyncio.wait(tasks, timeout=HEARTBEAT, return_when="FIRST_COMPLETED"))[0]):
                await write(b":\n\n")
        finally:
            for task in tasks:
                task.cancel()
        await done.pop()
        await send({"type": "http.response.body"})
