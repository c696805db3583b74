"""The schemas of the OpenAPI document, from the operations' models."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from tabletopo.api.rest.parameters import JsonSchema
from tabletopo.model import Model

COMPONENTS = "#/components/schemas/"
ModelUse = tuple[type[Model], JsonSchemaMode]


class Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> JsonSchema:
        """An answer may gain fields in a later release, so its schema is left open."""
        json_schema = super().model_schema(schema)
        if self.mode == "serialization":
            json_schema.pop("additionalProperties", None)
        return json_schema


class Components:
    def __init__(self, uses: list[ModelUse]) -> None:
        self._references, top = models_json_schema(uses, ref_template=COMPONENTS + "{model}", schema_generator=Untitled)
        self.schemas: dict[str, JsonSchema] = {}
        for name, schema in top["$defs"].items():
            self.schemas[name] = self._with_named_parts_moved_out(_for_code_generators(schema))

    def request(self, model: type[Model]) -> JsonSchema:
        return self._references[model, "validation"]

    def answer(self, model: type[Model]) -> JsonSchema:
        return self._references[model, "serialization"]

    def drop_field(self, request: type[Model], name: str) -> None:
        """For a field that the path fills."""
        schema = self.schemas[self.request(request)["$ref"].removeprefix(COMPONENTS)]
        schema["required"].remove(name)
        del schema["properties"][name]

    def narrowed_request(self, request: type[Model], name: str, omitted: frozenset[str]) -> JsonSchema:
        """A further component, with only some of a request's fields."""
        whole = self.schemas[self.request(request)["$ref"].removeprefix(COMPONENTS)]
        fields = {key: field for key, field in whole["properties"].items() if key not in omitted}
        self.schemas[name] = whole | {"properties": fields}
        return {"$ref": COMPONENTS + name}

    def _with_named_parts_moved_out(self, schema: Any) -> Any:
        """Each named union, enum or scalar becomes a component of its own. `Named` marks it with a `$comment`."""
        if isinstance(schema, list):
            return [self._with_named_parts_moved_out(item) for item in schema]
        if not isinstance(schema, dict):
            return schema
        part = {key: self._with_named_parts_moved_out(value) for key, value in schema.items()}
        if "$comment" not in part:
            return part
        name = part.pop("title")
        of_this_use = {key: part.pop(key) for key in ("description", "examples") if key in part}
        self.schemas[name] = {"description": part.pop("$comment"), **part}
        return {"$ref": COMPONENTS + name, **of_this_use}


def _for_code_generators(schema: JsonSchema) -> JsonSchema:
    """They take a field with a default as required, so a default is told in words. A union's tag is required."""
    schema.pop("title", None)
    for name, field in schema["properties"].items():
        default = field.pop("default", None)
        required = schema.get("required", [])
        if "const" in field:
            field.setdefault("description", "Tells this apart from the other members of its union.")
            schema["required"] = [name, *(other for other in required if other != name)]
        elif isinstance(default, str | int | float) and name not in required and "Left out" not in field["description"]:
            field["description"] += f" Left out, {json.dumps(default)}."
    return schema
