"""Translating one HTTP request into its operation, and the answer back."""

from base64 import b64encode
from typing import Any

from pydantic_core import from_json
from starlette import routing
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from tabletopo.api.negotiation import EVENT_STREAM, names_type
from tabletopo.api.requests import as_object, context_of, parse_json, read_body, read_query
from tabletopo.api.responses import respond
from tabletopo.api.rest.events import event_stream
from tabletopo.api.rest.parameters import QueryReader, has_json_body, query_parameters
from tabletopo.faults import Fault, refusal, refuse_any, validated
from tabletopo.operations.answers import Lifetime, encoded
from tabletopo.operations.context import Context
from tabletopo.operations.operation import Operation, Route
from tabletopo.operations.registry import OPERATIONS
from tabletopo.operations.running import accept, carry_out
from tabletopo.operations.service import Service


class Endpoint:
    """One method of one path."""

    def __init__(self, operation: Operation[Any, Any], route: Route, service: Service) -> None:
        self._operation = operation
        self._route = route
        self._service = service
        self._query = QueryReader(query_parameters(route, operation.request))
        self._has_json_body = has_json_body(route, operation.request)

    async def answer(self, request: Request) -> Response:
        route = self._route
        context = context_of(request, self._service)
        asked = validated(self._operation.request, await self._fields(request, context))
        if route.streams and request.method == "GET" and names_type(request, EVENT_STREAM):
            return await event_stream(request, context, asked)
        accepted = await accept(self._operation, context, asked)
        answer = encoded(await carry_out(accepted, context))
        lifetime = accepted.lifetime if route.method == "GET" else Lifetime.NONE
        response = await respond(request, answer, lifetime, status=route.status)
        if route.status == 201:
            response.headers["location"] = f"{route.path}/{from_json(answer.content)['id']}"
        if route.streams:
            response.headers.add_vary_header("Accept")
        return response

    async def _fields(self, request: Request, context: Context) -> dict[str, Any]:
        """A body is read as JSON whatever its Content-Type says."""
        fields = self._query.read(read_query(request))
        if self._route.upload:
            file = await read_body(request, context.settings.max_body)
            context.size = len(file)
            fields["base64"] = b64encode(file).decode()
        elif self._has_json_body:
            fields = as_object(parse_json(await read_body(request, context.settings.max_body), context))
        id_in_path = request.path_params.get("id")
        if id_in_path is not None:
            id_field = self._route.id_field
            if fields.setdefault(id_field, id_in_path) != id_in_path:
                raise refusal("invalid", f"The body's {id_field} is not that of the path.", where=id_field)
        if self._route.only_file:
            self._refuse_omitted(fields)
            fields |= {name: value for name, value in self._route.only_file.presets.items() if fields.get(name) is None}
        return fields

    def _refuse_omitted(self, fields: dict[str, Any]) -> None:
        names = [name for name in fields if name in self._route.omitted]
        path = self._route.path
        faults = [Fault(rule="unknown-field", where=name, message=f"{path} takes no {name}.") for name in names]
        refuse_any("invalid", faults)


class Resource:
    """All the methods of one path."""

    def __init__(self, endpoints: dict[str, Endpoint]) -> None:
        self._endpoints = endpoints

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method = "GET" if scope["method"] == "HEAD" else scope["method"]
        response = await self._endpoints[method].answer(Request(scope, receive))
        await response(scope, receive, send)


def rest_routes(service: Service) -> list[routing.Route]:
    by_path: dict[str, dict[str, Endpoint]] = {}
    offers = [(operation, route) for operation in OPERATIONS.values() for route in operation.declared.routes]
    # Paths are tried in order, and those of files are many and their work is slow anyway.
    offers.sort(key=lambda offer: offer[1].only_file is not None)
    for operation, route in offers:
        by_path.setdefault(route.path, {})[route.method] = Endpoint(operation, route, service)
    return [routing.Route(path, Resource(endpoints), methods=list(endpoints)) for path, endpoints in by_path.items()]
