"""Strawberry's ASGI view: GraphQL over HTTP, server-sent events and WebSockets."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import aclosing, suppress
from datetime import timedelta
from functools import partial
from typing import Any

from cross_web import StarletteRequestAdapter
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLRequestData
from strawberry.subscriptions import GRAPHQL_SSE_PROTOCOL, GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.types import ExecutionResult

from tabletopo.api.graphql.contexts import Connection
from tabletopo.api.graphql.errors import SYNTAX_RULE, RefusalError
from tabletopo.api.graphql.payloads import PayloadReader, UnknownHash
from tabletopo.api.graphql.schema import Interrupted, schema
from tabletopo.api.graphql.websocket import Handler, Socket
from tabletopo.api.negotiation import EVENT_STREAM, JSON, accepted_types, names_type
from tabletopo.api.pages import static_file
from tabletopo.api.problems import STATUSES, refusal_headers
from tabletopo.api.requests import as_object, bearer_token, context_of, parse_json, read_body, read_query
from tabletopo.api.responses import respond
from tabletopo.api.telemetry import Telemetry, note_refusal
from tabletopo.faults import Refusal, refuse_over
from tabletopo.jobs import COSTLY
from tabletopo.operations.answers import Json, Lifetime
from tabletopo.operations.service import Service

GRAPHQL_RESPONSE = "application/graphql-response+json"
SECONDS_TO_GREET = 10
MOST_BATCHED = 100
JSON_PARAMETERS = ("variables", "extensions")
LARGE_RESULT = 20 * COSTLY
"""Units of work. What took more may take more than a few milliseconds to encode."""
CONNECTION = "tabletopo.graphql"
"""A key of the request's scope."""


class _Result(Response):
    """Strawberry makes its response in a plain function, and ours may have to wait for a thread."""

    def __init__(self, data: Any) -> None:
        self.data = data


class _Adapter(StarletteRequestAdapter):
    """Keeps Starlette's request at hand, since Strawberry's own reading of a body has no bound."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.request = request


class GraphQLView(GraphQL[Connection, None]):
    request_adapter_class = _Adapter
    websocket_adapter_class = Socket
    graphql_transport_ws_handler_class = Handler

    def __init__(self, service: Service, telemetry: Telemetry) -> None:
        super().__init__(
            schema(),
            graphql_ide=None,
            subscription_protocols=(GRAPHQL_TRANSPORT_WS_PROTOCOL, GRAPHQL_SSE_PROTOCOL),
            connection_init_wait_timeout=timedelta(seconds=SECONDS_TO_GREET),
            allowed_origins=["*"],
        )
        self.service = service
        self.payloads = PayloadReader(schema())
        self._telemetry = telemetry

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._converse(WebSocket(scope, receive, send))
        else:
            response = await self._answer(Request(scope, receive))
            await response(scope, receive, send)

    def _connection(self, request: Request | WebSocket) -> Connection:
        return Connection(context_of(request, self.service), partial(self._telemetry.crashed, request.scope))

    def encode_json(self, data: object) -> bytes:
        return to_json(data)

    # WebSockets

    async def _converse(self, socket: WebSocket) -> None:
        if GRAPHQL_TRANSPORT_WS_PROTOCOL in socket.scope.get("subprotocols", ()):
            await self.run(socket, self._connection(socket), root_value=None)
        else:
            await socket.close()

    async def on_ws_connect(self, context: Connection) -> Any:
        """A browser cannot set a header on a WebSocket, so a token may come as `authorization` here."""
        for name, value in (context.connection_params or {}).items():
            if name.lower() == "authorization" and isinstance(value, str):
                context.caller.token = bearer_token(value)
        return await super().on_ws_connect(context)

    # Reading an HTTP request

    async def _answer(self, request: Request) -> Any:
        if request.method != "POST" and names_type(request, "text/html"):
            return await static_file("explorers/graphql.html", request, vary="Accept")
        connection = request.scope[CONNECTION] = self._connection(request)
        connection.by_get = request.method != "POST"
        connection.can_stream = request.method != "HEAD" and names_type(request, EVENT_STREAM)
        try:
            response = await self.run(request, connection, root_value=None)
        except UnknownHash as unknown:
            response = _Result({"errors": [unknown.formatted]})
        except Refusal as refused:
            response = _refusal_response(request, refused)
        if isinstance(response, _Result):
            response = await self._respond(request, connection, response.data)
        response.raw_headers.append((b"vary", b"Accept"))
        return response

    def is_request_allowed(self, request: Any) -> bool:
        """The router has seen to that."""
        return True

    def should_render_graphql_ide(self, request: Any) -> bool:
        """Ours is served from this host, as a static file."""
        return False

    async def parse_http_body(self, request: Any) -> Any:
        """A body is JSON whatever its Content-Type says, as `curl -d` needs. Gives one payload, or a list of them."""
        http_request: Request = request.request
        caller = http_request.scope[CONNECTION].caller
        if http_request.method != "POST":
            data: Any = _from_url(http_request)
        else:
            data = parse_json(await read_body(http_request, caller.settings.max_body), caller)
        if isinstance(data, list) and data:
            refuse_over(len(data), MOST_BATCHED, "operations in a batch")
            return data
        asked = await self.payloads.read(as_object(data), caller)
        if await self._is_streamed(http_request, asked):
            asked.protocol = "sse"
        return asked

    async def _is_streamed(self, request: Request, asked: GraphQLRequestData) -> bool:
        connection: Connection = request.scope[CONNECTION]
        if not connection.can_stream:
            return False
        if _takes_only_streams(request):
            return True
        survey = await schema().survey(asked.query or "", connection.caller)
        return survey.operation(asked.operation_name).kind.value == "subscription"

    # Running it

    async def execute_operation(
        self,
        request: Request,
        request_adapter: Any,
        request_data: Any,
        context: Connection,
        root_value: None,
        sub_response: Response,
    ) -> Any:
        if isinstance(request_data, list):
            # One after another, so that they spend their one budget in order, and mutations keep theirs.
            context.can_stream = False
            return [await self._execute_batched(data, context) for data in request_data]
        options = {"variable_values": request_data.variables, "operation_name": request_data.operation_name}
        if request_data.protocol == "sse":
            # Starlette's streaming response listens for the caller's departure itself.
            context.caller.departure = None
            return _ending_in_a_refusal(await schema().stream(request_data.query, context_value=context, **options))
        return await schema().execute(request_data.query, context_value=context, **options)

    async def _execute_batched(self, data: Any, connection: Connection) -> ExecutionResult:
        try:
            asked = await self.payloads.read(as_object(data), connection.caller)
            return await schema().execute(
                asked.query or "",
                variable_values=asked.variables,
                context_value=connection,
                operation_name=asked.operation_name,
            )
        except UnknownHash as unknown:
            return ExecutionResult(None, [unknown])
        except Refusal as refused:
            return ExecutionResult(None, [RefusalError(refused)])

    # Answering it

    async def get_sub_response(self, request: Request | WebSocket) -> Response:
        """Resolvers set no headers, so all requests can share one."""
        return _NO_HEADERS

    async def process_result(self, request: Request, result: ExecutionResult) -> Any:
        """An operation that was refused whole has no `data` at all."""
        processed = await super().process_result(request, result)
        if result.data is None:
            del processed["data"]
        for error in result.errors or ():
            if isinstance(error, RefusalError):
                note_refusal(request.scope, error.refused.code)
        return processed

    def create_response(self, response_data: Any, sub_response: Response) -> Response:
        return _Result(response_data)

    async def _respond(self, request: Request, connection: Connection, data: Any) -> Response:
        caller = connection.caller
        if caller.spent > LARGE_RESULT:
            content = await asyncio.to_thread(self.encode_json, data)
        else:
            content = self.encode_json(data)
        lifetime = Lifetime.NONE
        if connection.by_get and "errors" not in data:
            lifetime = min(connection.lifetimes, default=Lifetime.NONE)
        return await respond(request, Json(content), lifetime, _media_type(request))

    async def create_streaming_response(
        self, request: Any, stream: Callable[[], AsyncIterator[str]], sub_response: Response, headers: Mapping[str, str]
    ) -> Response:
        async def messages() -> AsyncIterator[str]:
            with suppress(Interrupted):
                async for message in stream():
                    # Strawberry ends its lines with CR LF. A client that was written for version 1.0 may split on LF.
                    yield message.replace("\r\n", "\n")

        headers = {**headers, "Cache-Control": "no-store"}
        return await super().create_streaming_response(request, messages, sub_response, headers)


_NO_HEADERS = Response()
del _NO_HEADERS.headers["content-length"]


def _from_url(request: Request) -> dict[str, Any]:
    caller = request.scope[CONNECTION].caller
    data: dict[str, Any] = {name: text for name, text in read_query(request).items() if text}
    for name in JSON_PARAMETERS:
        if name in data:
            data[name] = parse_json(data[name].encode(), caller)
    return data


async def _ending_in_a_refusal(results: AsyncGenerator[ExecutionResult, None]) -> AsyncGenerator[ExecutionResult, None]:
    """Once a stream has begun, a refusal can only be its last result."""
    try:
        async with aclosing(results):
            async for result in results:
                yield result
    except Refusal as refused:
        yield ExecutionResult(None, [RefusalError(refused)])


def _takes_only_streams(request: Request) -> bool:
    takes_json = names_type(request, JSON) or names_type(request, GRAPHQL_RESPONSE)
    return names_type(request, EVENT_STREAM) and not takes_json


def _media_type(request: Request) -> str:
    weights = accepted_types(request)
    weight = weights.get(GRAPHQL_RESPONSE, 0)
    return GRAPHQL_RESPONSE if weight > 0 and weight >= weights.get(JSON, 0) else JSON


def _refusal_response(request: Request, refused: Refusal) -> Response:
    """For an operation that was refused whole."""
    note_refusal(request.scope, refused.code)
    status = STATUSES[refused.code]
    media_type = _media_type(request)
    content = to_json({"errors": [RefusalError(refused).formatted]})
    is_a_graphql_error = status == 422 or refused.faults[0].rule == SYNTAX_RULE
    if is_a_graphql_error:
        # A client of plain JSON looks for errors only in a 200. One of the newer media type expects a 400.
        status = 200 if media_type == JSON else 400
        if _takes_only_streams(request):
            content = b"event: next\ndata: %s\n\nevent: complete\ndata:\n\n" % content
            media_type = EVENT_STREAM
    headers = refusal_headers(status)
    if status == 405:
        headers["allow"] = "POST"
    return Response(content, status, headers, media_type)
