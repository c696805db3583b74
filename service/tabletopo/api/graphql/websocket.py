"""GraphQL over a WebSocket, by the graphql-transport-ws protocol. Any origin may connect."""

import asyncio
import secrets
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic_core import to_json
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from tabletopo.api.exchange import Call, bearer, json_object
from tabletopo.api.graphql.running import accept, error_of
from tabletopo.api.problems import crash
from tabletopo.api.telemetry import Telemetry
from tabletopo.faults import Refusal, refusal
from tabletopo.operations.context import Context, Service

PROTOCOL = "graphql-transport-ws"
GREETING_SECONDS = 10
MOST_OPERATIONS = 100
GONE = (WebSocketDisconnect, RuntimeError, OSError)


class _Closing(Exception):
    """Ends the connection, with a code and a reason."""


async def graphql_over_websocket(
    service: Service, telemetry: Telemetry, scope: Scope, receive: Receive, send: Send
) -> None:
    socket = WebSocket(scope, receive, send)
    if scope["path"].rstrip("/") != "/graphql" or PROTOCOL not in scope.get("subprotocols", ()):
        await socket.close()
        return
    await socket.accept(PROTOCOL)
    await _Connection(socket, Call(scope, receive, service).context, telemetry).serve()


class _Connection:
    def __init__(self, socket: WebSocket, context: Context, telemetry: Telemetry) -> None:
        self._socket, self._context = socket, context
        self._report = partial(telemetry.crashed, f"socket-{secrets.token_hex(4)}")
        self._running: dict[str, asyncio.Task[None]] = {}
        self._greeted = False

    async def serve(self) -> None:
        try:
            with suppress(*GONE):
                await self._converse()
        finally:
            for task in self._running.values():
                task.cancel()

    async def _converse(self) -> None:
        try:
            async with asyncio.timeout(GREETING_SECONDS):
                while not self._greeted:
                    await self._handle(await self._message())
            while True:
                await self._handle(await self._message())
        except TimeoutError:
            await self._socket.close(4408, "Connection initialisation timeout")
        except _Closing as closing:
            await self._socket.close(*closing.args)

    async def _message(self) -> dict[str, Any]:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        content = frame.get("bytes") or (frame.get("text") or "").encode()
        if len(content) > self._context.settings.max_body:
            raise _Closing(1009, "Message too big")
        try:
            return json_object(content, replace(self._context))
        except Refusal as refused:
            raise _Closing(1013 if refused.code == "rate-limited" else 4400, refused.code) from None

    async def _send(self, **message: Any) -> None:
        await self._socket.send_text(to_json(message).decode())

    async def _handle(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "connection_init"}:
                await self._greet(message.get("payload"))
            case {"type": "ping"}:
                await self._send(type="pong")
            case {"type": "pong"}:
                pass
            case {"type": "subscribe", "id": str(name), "payload": dict(payload)}:
                if not self._greeted:
                    raise _Closing(4401, "Unauthorized")
                if name in self._running:
                    raise _Closing(4409, "Subscriber already exists")
                if len(self._running) >= MOST_OPERATIONS:
                    full = refusal("overloaded", f"A connection runs at most {MOST_OPERATIONS} operations at once.")
                    await self._send(type="error", id=name, payload=[error_of(full)])
                else:
                    self._running[name] = asyncio.create_task(self._run(name, payload))
            case {"type": "complete", "id": str(name)}:
                if task := self._running.pop(name, None):
                    task.cancel()
            case _:
                raise _Closing(4400, "Unknown message")

    async def _greet(self, payload: Any) -> None:
        """A browser cannot set a header on a WebSocket, so a token may come as `authorization` here."""
        if self._greeted:
            raise _Closing(4429, "Too many initialisation requests")
        for name, value in payload.items() if isinstance(payload, dict) else ():
            if name.lower() == "authorization" and isinstance(value, str):
                self._context.token = bearer(value)
        self._greeted = True
        await self._send(type="connection_ack")

    async def _run(self, name: str, payload: dict[str, Any]) -> None:
        last: dict[str, Any] = {"type": "complete"}
        try:
            run = await accept(payload, replace(self._context, spent=0), self._report)
            async with aclosing(run.results()) as results:
                async for result in results:
                    with suppress(*GONE):
                        await self._send(type="next", id=name, payload=result)
            if run.interrupted:
                # The server is about to close the socket, which tells a client to subscribe again.
                return
        except Refusal as refused:
            last = {"type": "error", "payload": [error_of(refused)]}
        except Exception as error:
            self._report(error)
            last = {"type": "error", "payload": [error_of(crash())]}
        del self._running[name]
        with suppress(*GONE):
            await self._send(id=name, **last)
