"""The OpenAPI 3.1 document, from the registry of operations."""

import json
import re
from functools import cache
from importlib.metadata import version
from typing import Any

from tabletopo.api.negotiation import EVENT_STREAM, JSON
from tabletopo.api.probes import Health
from tabletopo.api.problems import PROBLEM, STATUSES, Problem
from tabletopo.api.rest.components import COMPONENTS, Components, ModelUse
from tabletopo.api.rest.parameters import has_json_body, query_parameters
from tabletopo.faults import Code
from tabletopo.files import MEDIA_TYPES
from tabletopo.operations.operation import Operation, Route, never_kept
from tabletopo.operations.registry import OPERATIONS

Json = dict[str, Any]
AnyOperation = Operation[Any, Any]

TEXT = {"schema": {"type": "string"}}
BINARY = {"schema": {"type": "string", "format": "binary"}}
OBJECT = {"schema": {"type": "object", "additionalProperties": True}}
FILE_CONTENTS: dict[str, Json] = {"png": BINARY, "pdf": BINARY, "json": OBJECT, "uvtt": OBJECT, "dd2vtt": OBJECT}
ERRORS_ANYWHERE: tuple[Code, ...] = ("unreadable", "invalid", "too-costly", "rate-limited", "overloaded")
STATUSES_TO_RETRY = (429, 503)
FIRST_PARAMETERS = ("seed", "format")
TAGS = {
    "Tables": "Roll tables, their exact odds, and seeded rolls.",
    "Dice": "Dice expressions.",
    "Layouts": "Whole battlefields.",
    "Sessions": "Procedures that are played turn by turn.",
    "Rulings": "What terrain does in play.",
    "Tournaments": "A whole event from one secret.",
    "Packs": "The rules as data, and tables of your own.",
    "Service": "For operators.",
}

SAME_ID = {"id": "$response.body#/id"}
SESSION_LINKS: Json = {
    name: {"operationId": name, "parameters": SAME_ID} for name in ("getSession", "getEvents", "getSessionLayout")
}
SESSION_LINKS["act"] = {
    "operationId": "act",
    "description": "Take the first choice, with the token of its seat.",
    "parameters": SAME_ID,
    "requestBody": {
        "requestId": "move-{$response.body#/version}",
        "expectedVersion": "$response.body#/version",
        "action": "$response.body#/choices/0/action",
    },
}
NEW_SESSION_LINKS: Json = {
    **SESSION_LINKS,
    "act": {
        **SESSION_LINKS["act"],
        "parameters": {**SAME_ID, "header.Authorization": "Bearer {$response.body#/seats/0/token}"},
    },
    **{
        name: {
            "operationId": name,
            "parameters": {**SAME_ID, "header.Authorization": "Bearer {$response.body#/creatorToken}"},
        }
        for name in ("deleteSession", "postDeleteSession")
    },
}
LINKS = {
    "createSession": NEW_SESSION_LINKS,
    "getSession": SESSION_LINKS,
    "act": SESSION_LINKS,
    "savePack": {"getPack": {"operationId": "getPack", "parameters": SAME_ID}},
    "saveBoard": {"getBoard": {"operationId": "getBoard", "parameters": SAME_ID}},
}
"""By `operationId`: where its answer leads."""


@cache
def openapi() -> Json:
    routes = [(operation, route) for operation in OPERATIONS.values() for route in operation.declared.routes]
    components = Components(_models(routes))
    paths: dict[str, Json] = {}
    for operation, route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(operation, route, components)
    document = {
        "openapi": "3.1.0",
        "info": {
            "title": "Tabletopo",
            "version": version("tabletopo"),
            "description": "Terrain tables, seeded rolls and legal battlefields for tabletop wargames.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "tags": [{"name": name, "description": text} for name, text in TAGS.items()],
        "paths": paths | _probes(),
        "components": {
            "schemas": dict(sorted(components.schemas.items())),
            "securitySchemes": {
                "seat": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "A seat's token or, to delete a session, its creator's.",
                }
            },
        },
    }
    return _named_as_in_graphql(document)


def _models(routes: list[tuple[AnyOperation, Route]]) -> list[ModelUse]:
    uses: list[ModelUse] = [(Problem, "serialization"), (Health, "serialization")]
    for operation, route in routes:
        if has_json_body(route, operation.request):
            uses.append((operation.request, "validation"))
        if operation.answer:
            uses.append((operation.answer, "serialization"))
    return uses


def _named_as_in_graphql(document: Json) -> Json:
    """A model that goes both ways has two schemas: pydantic's `Layout-Output` and `Layout-Input`."""
    text = json.dumps(document).replace('-Output"', '"').replace('-Input"', 'Input"')
    renamed: Json = json.loads(text)
    return renamed


def _operation(operation: AnyOperation, route: Route, components: Components) -> Json:
    description = route.only_file.description if route.only_file else operation.description
    first_sentence = re.split(r"(?<=[.:])\s", description)[0]
    described: Json = {
        "operationId": route.name,
        "tags": [operation.declared.tag],
        "summary": first_sentence.rstrip(".:"),
        "description": description,
        "parameters": _parameters(operation, route),
    }
    if route.upload:
        text = operation.declared.example["text"]
        file = {"text/plain": {**TEXT, "example": text}, "application/octet-stream": BINARY}
        described["requestBody"] = {
            "required": True,
            "description": "The file, under any Content-Type.",
            "content": file,
        }
    elif has_json_body(route, operation.request):
        body = {"schema": _body_schema(operation, route, components), "example": dict(operation.declared.example)}
        described["requestBody"] = {"required": True, "content": {JSON: body}}
        if "{id}" in route.path:
            components.drop_field(operation.request, route.id_field)
    if "bad-token" in operation.declared.errors:
        described["security"] = [{"seat": []}]
    described["responses"] = _answers(operation, route, components) | _refusals(operation, route)
    return described


def _body_schema(operation: AnyOperation, route: Route, components: Components) -> Json:
    if not route.omitted:
        return components.request(operation.request)
    name = f"{route.name[0].upper()}{route.name[1:]}Request"
    return components.narrowed_request(operation.request, name, route.omitted)


def _parameters(operation: AnyOperation, route: Route) -> list[Json]:
    fields = {field.alias: field for field in operation.request.model_fields.values()}
    example = operation.declared.example
    parameters = []
    if "{id}" in route.path:
        schema = {"type": "string", "description": fields[route.id_field].description}
        parameters.append(_parameter("id", "path", schema, required=True, example=example.get(route.id_field)))
    for name, schema in query_parameters(route, operation.request).items():
        required = fields[name].is_required()
        parameters.append(_parameter(name, "query", schema, required=required, example=example.get(name)))
    if route.streams:
        about = "With `Accept: text/event-stream`: the last version received. It takes the place of `after`."
        parameters.append(_parameter("Last-Event-ID", "header", {"type": "string", "description": about}))
    return sorted(parameters, key=lambda one: (not one["required"], one["name"] not in FIRST_PARAMETERS))


def _parameter(name: str, place: str, schema: Json, *, required: bool = False, example: object = None) -> Json:
    parameter = {"name": name, "in": place, "required": required, "description": schema["description"]}
    parameter["schema"] = {key: value for key, value in schema.items() if key != "description"}
    if example is not None:
        parameter["example"] = example
    return parameter


def _answers(operation: AnyOperation, route: Route, components: Components) -> Json:
    content: Json = {}
    gives_only_a_file = route.only_file and route.files
    if operation.answer and not gives_only_a_file:
        content[JSON] = {"schema": components.answer(operation.answer)}
    for extension in route.files:
        media_type = MEDIA_TYPES[extension].partition(";")[0]
        content[media_type] = FILE_CONTENTS.get(extension, TEXT)
    about = "The answer, in the `format` asked for." if route.files and not route.only_file else "The answer."
    success = {"description": about, "content": content}
    if route.name in LINKS:
        success["links"] = LINKS[route.name]
    answers: Json = {str(route.status): success}
    if route.streams:
        content[EVENT_STREAM] = TEXT
        answers["204"] = {"description": "A stream was resumed after the last event of a finished session."}
    if route.method == "GET" and operation.declared.lifetime is not never_kept:
        answers["304"] = {"description": "It is the same as the ETag in `If-None-Match`."}
    return answers


def _refusals(operation: AnyOperation, route: Route) -> Json:
    codes: list[Code] = [*ERRORS_ANYWHERE, *operation.declared.errors]
    if route.method == "POST":
        codes.append("too-large")
    refusals: Json = {}
    for status in sorted({STATUSES[code] for code in codes}):
        names = ", ".join(f"`{code}`" for code in codes if STATUSES[code] == status)
        response: Json = {"description": names, "content": {PROBLEM: {"schema": {"$ref": f"{COMPONENTS}Problem"}}}}
        if status in STATUSES_TO_RETRY:
            header = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
            response["headers"] = {"Retry-After": header}
        refusals[str(status)] = response
    return refusals


def _probes() -> Json:
    health = {JSON: {"schema": {"$ref": f"{COMPONENTS}Health"}}}
    readiness = _probe("getReadiness", "Whether the worker can serve, and if not sessions, why.", health)
    readiness["responses"]["503"] = {"description": "The server is stopping.", "content": health}
    metrics = _probe("getMetrics", "Prometheus metrics of all this server's workers.", {"text/plain": TEXT})
    return {
        "/healthz": {"get": _probe("getHealth", "Whether the worker is alive.", health)},
        "/readyz": {"get": readiness},
        "/metrics": {"get": metrics},
    }


def _probe(name: str, about: str, content: Json) -> Json:
    responses = {"200": {"description": about, "content": content}}
    return {"operationId": name, "tags": ["Service"], "summary": about, "description": about, "responses": responses}
