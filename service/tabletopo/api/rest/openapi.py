"""The OpenAPI 3.1 document, from the table of routes and the operations' models."""

import json
import re
from functools import cache
from importlib.metadata import version
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from tabletopo.api.probes import Health
from tabletopo.api.problems import PROBLEM, STATUSES, Problem
from tabletopo.api.rest.routes import ROUTES, Route
from tabletopo.faults import Code
from tabletopo.formats.files import MEDIA_TYPES
from tabletopo.model import Model

Json = dict[str, Any]

COMPONENTS = "#/components/schemas/"
TEXT, BINARY = {"schema": {"type": "string"}}, {"schema": {"type": "string", "format": "binary"}}
OBJECT = {"schema": {"type": "object", "additionalProperties": True}}
_FILES = {"png": BINARY, "pdf": BINARY, "json": OBJECT, "uvtt": OBJECT}
ANYWHERE: tuple[Code, ...] = ("unreadable", "invalid", "too-costly", "rate-limited", "overloaded")
EXAMPLES: Json = {"table": "jungle", "theme": "jungle", "seed": "catachan", "expression": "2d6", "roll": 7}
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


class Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> Json:
        """An answer may gain fields in a later release, so its schema is left open."""
        found = super().model_schema(schema)
        if self.mode == "serialization":
            found.pop("additionalProperties", None)
        return found


@cache
def openapi() -> Json:
    models: list[tuple[type[Model], JsonSchemaMode]] = [(Problem, "serialization"), (Health, "serialization")]
    models += [
        (route.operation.request, "validation") for route in ROUTES if route.method == "POST" and not route.upload
    ]
    models += [(route.operation.answer, "serialization") for route in ROUTES if route.operation.answer]
    refs, definitions = models_json_schema(models, ref_template=COMPONENTS + "{model}", schema_generator=Untitled)
    schemas = {name: _component(name, schema) for name, schema in definitions["$defs"].items()}
    shared: Json = {}
    schemas = dict(sorted((_with_names(schemas, shared) | shared).items()))
    paths: dict[str, Json] = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, refs, schemas)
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
            "schemas": schemas,
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer", "description": "A seat's token."}},
        },
    }
    # A model that goes both ways has two schemas. They are named as in GraphQL.
    named: Json = json.loads(re.sub(r'(?<=\w)-(?:Output|(Input))"', r'\1"', json.dumps(document)))
    return named


def _component(name: str, schema: Json) -> Json:
    """Code generators take a field with a default as required, so a default is told in words."""
    schema.pop("title", None)
    for key, field in schema["properties"].items():
        default = field.pop("default", None)
        if "const" in field:
            field.setdefault("description", "Tells this apart from the other members of its union.")
            schema["required"] = list(dict.fromkeys([key, *schema.get("required", ())]))
        elif isinstance(default, str | int | float) and key not in schema.get("required", ()):
            field["description"] += "" if "Left out" in field["description"] else f" Left out, {json.dumps(default)}."
        if (
            key in EXAMPLES
            and name.endswith(("Request", "Request-Input"))
            and field.get("type") in ("string", "integer")
        ):
            field["examples"] = [EXAMPLES[key]]
    return schema


def _with_names(schema: Any, shared: Json) -> Any:
    """Moves each named union, enum or scalar to a component of its own."""
    if isinstance(schema, list):
        return [_with_names(each, shared) for each in schema]
    if not isinstance(schema, dict):
        return schema
    found = {key: _with_names(each, shared) for key, each in schema.items()}
    if "$comment" not in found:
        return found
    name, own = found.pop("title"), {key: found.pop(key) for key in ("description", "examples") if key in found}
    shared[name] = {"description": found.pop("$comment"), **found}
    return {"$ref": COMPONENTS + name, **own}


def _operation(route: Route, refs: dict[Any, Json], schemas: Json) -> Json:
    operation = route.operation
    summary = re.split(r"(?<=[.:])\s", operation.description)[0].rstrip(".:")
    found: Json = {
        "operationId": route.name,
        "tags": [route.tag],
        "summary": summary,
        "description": operation.description,
    }
    found["parameters"] = list(_parameters(route))
    if route.upload:
        file = {"application/octet-stream": BINARY}
        found["requestBody"] = {"required": True, "description": "The file, under any Content-Type.", "content": file}
    elif route.method == "POST":
        ref = refs[operation.request, "validation"]
        found["requestBody"] = {"required": True, "content": {"application/json": {"schema": ref}}}
        if "{id}" in route.path:
            body = schemas[ref["$ref"].removeprefix(COMPONENTS)]
            body["required"].remove(route.id_field)
            del body["properties"][route.id_field]
    if "bad-token" in operation.errors:
        found["security"] = [{"seat": []}]
    return found | {"responses": _answers(route, refs) | _refusals(route)}


def _parameters(route: Route) -> list[Json]:
    fields = {field.alias: field for field in route.operation.request.model_fields.values()}
    found = []
    if "{id}" in route.path:
        example = {"example": EXAMPLES["table"]} if route.tag == "Tables" else {}
        about = fields[route.id_field].description
        found.append(
            {
                "name": "id",
                "in": "path",
                "required": True,
                "description": about,
                "schema": {"type": "string"},
                **example,
            }
        )
    for name, schema in route.parameters.items():
        plain, required = (
            {key: value for key, value in schema.items() if key != "description"},
            fields[name].is_required(),
        )
        example = {"example": EXAMPLES[name]} if name in EXAMPLES and (required or name == "seed") else {}
        found.append(
            {
                "name": name,
                "in": "query",
                "required": required,
                "description": schema["description"],
                "schema": plain,
                **example,
            }
        )
    if route.streams:
        about = "With `Accept: text/event-stream`: the last version received. It takes the place of `after`."
        found.append({"name": "Last-Event-ID", "in": "header", "description": about, "schema": {"type": "string"}})
    return sorted(found, key=lambda each: (not each.get("required"), each["name"] not in ("seed", "format")))


def _answers(route: Route, refs: dict[Any, Json]) -> Json:
    content: Json = {MEDIA_TYPES[extension].split(";")[0]: _FILES.get(extension, TEXT) for extension in route.files}
    if answer := route.operation.answer:
        content = {"application/json": {"schema": refs[answer, "serialization"]}} | content
    about = "The answer."
    if "format" in route.operation.request.model_fields and route.files:
        about = "The answer, in the `format` asked for."
    answers: Json = {str(route.status): {"description": about, "content": content}}
    if route.streams:
        content["text/event-stream"] = TEXT
        answers["204"] = {"description": "A stream was resumed after the last event of a finished session."}
    if route.method == "GET" and "store-unavailable" not in route.operation.errors:
        answers["304"] = {"description": "It is the same as the ETag in `If-None-Match`."}
    if route.name in ("createSession", "getSession", "act"):
        answers[str(route.status)]["links"] = _session_links()
    return answers


def _session_links() -> Json:
    links: Json = {
        name: {"operationId": name, "parameters": {"id": "$response.body#/id"}}
        for name in ("getSession", "getEvents", "getSessionLayout", "act")
    }
    links["act"]["requestBody"] = {
        "expectedVersion": "$response.body#/version",
        "action": "$response.body#/choices/0/action",
    }
    return links


def _refusals(route: Route) -> Json:
    codes: list[Code] = [*ANYWHERE, *route.operation.errors]
    codes += ["too-large"] if route.method == "POST" else []
    found: Json = {}
    for status in sorted({STATUSES[code] for code in codes}):
        names = ", ".join(f"`{code}`" for code in codes if STATUSES[code] == status)
        found[str(status)] = {"description": names, "content": {PROBLEM: {"schema": {"$ref": f"{COMPONENTS}Problem"}}}}
        if status in (429, 503):
            header = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
            found[str(status)]["headers"] = {"Retry-After": header}
    return found


def _probes() -> Json:
    def probe(name: str, about: str, content: Json, **more: Json) -> Json:
        responses = {"200": {"description": about, "content": content}, **more}
        return {
            "get": {
                "operationId": name,
                "tags": ["Service"],
                "summary": about,
                "description": about,
                "responses": responses,
            }
        }

    health = {"application/json": {"schema": {"$ref": f"{COMPONENTS}Health"}}}
    stopping = {"503": {"description": "The server is stopping.", "content": health}}
    return {
        "/healthz": probe("getHealth", "Whether the worker is alive.", health),
        "/readyz": probe("getReadiness", "Whether the worker can serve, and if not sessions, why.", health, **stopping),
        "/metrics": probe("getMetrics", "Prometheus metrics of all this server's workers.", {"text/plain": TEXT}),
    }
