"""Strawberry's graphql-transport-ws, with our bounds on a message and our shape of an error."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from starlette.websockets import WebSocketDisconnect, WebSocketState
from strawberry.asgi import ASGIWebSocketAdapter
from strawberry.http.exceptions import WebSocketDisconnected
from strawberry.subscriptions.protocols.graphql_transport_ws.handlers import BaseGraphQLTransportWSHandler, Operation

from tabletopo.api.graphql.contexts import Connection
from tabletopo.api.graphql.errors import RefusalError
from tabletopo.api.graphql.payloads import UnknownHash
from tabletopo.api.graphql.schema import Interrupted
from tabletopo.api.problems import crash
from tabletopo.api.requests import as_object, context_of, parse_json
from tabletopo.faults import Refusal, refusal

MOST_OPERATIONS = 100
MESSAGE_TOO_BIG = 1009
TRY_AGAIN_LATER = 1013
BAD_MESSAGE = 4400
DUPLICATE_ID = 4409


class Socket(ASGIWebSocketAdapter):
    view: Any

    async def iter_json(self, *, ignore_parsing_errors: bool = False) -> AsyncGenerator[object, None]:
        """A message is charged for and bounded as a body is, be it text or bytes."""
        while self.ws.application_state is WebSocketState.CONNECTED:
            frame = await self.ws.receive()
            if frame["type"] == "websocket.disconnect":
                return
            content = frame.get("bytes") or (frame.get("text") or "").encode()
            caller = context_of(self.ws, self.view.service)
            if len(content) > caller.settings.max_body:
                await self.close(MESSAGE_TOO_BIG, "Message too big")
                return
            try:
                message = as_object(parse_json(content, caller))
            except Refusal as refused:
                await self.close(TRY_AGAIN_LATER if refused.code == "rate-limited" else BAD_MESSAGE, refused.code)
                return
            yield {**message, "size": len(content)}

    async def send_json(self, message: Any) -> None:
        try:
            await self.ws.send_text(self.view.encode_json_string(message))
        except (WebSocketDisconnect, RuntimeError, OSError) as error:
            raise WebSocketDisconnected from error


class Handler(BaseGraphQLTransportWSHandler[Connection, None]):
    view: Any

    async def handle_message(self, message: Any) -> None:
        match message:
            case {"type": "connection_init"}:
                # Some clients send a null where they have no parameters.
                payload = message.get("payload")
                parameters = payload if isinstance(payload, dict) else {}
                await self.handle_connection_init({"type": "connection_init", "payload": parameters})
            case {"type": "subscribe", "id": str(), "payload": dict()} | {"type": "complete", "id": str()}:
                await super().handle_message(message)
            case {"type": "ping" | "pong"}:
                await super().handle_message(message)
            case _:
                await self.handle_invalid_message("Unknown message")

    async def handle_subscribe(self, message: Any) -> None:
        operation_id = message["id"]
        if not self.connection_acknowledged:
            # Strawberry closes the socket.
            await super().handle_subscribe(message)
        elif operation_id in self.operations:
            # Strawberry's reason would quote the id, which may be longer than a closing frame can hold.
            await self.websocket.close(DUPLICATE_ID, "Subscriber already exists")
        elif len(self.operations) >= MOST_OPERATIONS:
            full = refusal("overloaded", f"A connection runs at most {MOST_OPERATIONS} operations at once.")
            await self.send_message({"id": operation_id, "type": "error", "payload": [RefusalError(full).formatted]})
        else:
            operation = Operation(self, operation_id, "", None, None)
            operation.task = asyncio.create_task(self._run(operation, message))
            self.operations[operation_id] = operation

    async def _run(self, operation: Operation[Connection, None], message: Any) -> None:
        try:
            last_message = await self._send_results(operation, message)
            last_message["id"] = operation.id
            await operation.send_operation_message(last_message)
        except (Interrupted, WebSocketDisconnected):
            # A server that stops closes the socket, which tells a client to subscribe again.
            return

    async def _send_results(self, operation: Operation[Connection, None], message: Any) -> Any:
        """Gives the message that ends the operation."""
        caller = replace(self.context.caller, size=message["size"])
        connection = Connection(caller, self.context.report_crash, can_stream=True)
        try:
            asked = await self.view.payloads.read(message["payload"], caller)
            results = await self.schema.stream(
                asked.query,
                variable_values=asked.variables,
                context_value=connection,
                operation_name=asked.operation_name,
            )
            async with aclosing(results):
                async for result in results:
                    await operation.send_next(result)  # type: ignore[arg-type]
        except UnknownHash as unknown:
            return {"type": "error", "payload": [unknown.formatted]}
        except Refusal as refused:
            return {"type": "error", "payload": [RefusalError(refused).formatted]}
        except (Interrupted, WebSocketDisconnected):
            raise
        except Exception as error:
            connection.report_crash(error)
            return {"type": "error", "payload": [RefusalError(crash()).formatted]}
        return {"type": "complete"}
