"""Which of a request's fields a route takes in its query string, and how their text is read."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from tabletopo.api.requests import LONGEST_NAME
from tabletopo.faults import Fault, refuse_any, unknown
from tabletopo.model import Model
from tabletopo.operations.operation import Route
from tabletopo.packs.inline import WithPack

JsonSchema = dict[str, Any]

MOST_UNKNOWN_NAMES = 20
# A plus sign that was not escaped arrives as a space.
WHOLE_NUMBER = re.compile(r"[-+ ]?[0-9]{1,30}")
DECIMAL_NUMBER = re.compile(r"[-+ ]?[0-9]*\.?[0-9]+(?:e[-+]?[0-9]{1,3})?")
TRUTH_VALUES = {"true": True, "false": False}


def has_json_body(route: Route, request: type[Model]) -> bool:
    in_the_path = {route.id_field} if "{id}" in route.path else set()
    return route.method == "POST" and route.upload is None and set(request.model_fields) != in_the_path


def query_parameters(route: Route, request: type[Model]) -> dict[str, JsonSchema]:
    """The schema of each parameter of a route's query string."""
    if has_json_body(route, request):
        return {}
    model = route.upload or request
    fields = dict(_field_schemas(model))
    if "{id}" in route.path:
        del fields[route.id_field]
    if issubclass(model, WithPack):
        del fields["pack"]
    return {name: _in_a_url(schema) for name, schema in fields.items() if name not in route.omitted}


@cache
def _field_schemas(model: type[Model]) -> dict[str, JsonSchema]:
    """Many routes share a model, and its schema is slow to make."""
    return dict(model.model_json_schema()["properties"])


def _in_a_url(schema: JsonSchema) -> JsonSchema:
    """A URL has no null, and holds a list or a seed as text."""
    plain_forms = [form for form in schema.get("anyOf", [{}]) if form.get("type") not in ("null", "array", "object")]
    if any("const" in form for form in plain_forms[1:]):
        # A number that also takes a word, such as `latest`.
        number, *words = plain_forms
        return {"anyOf": [number | {"default": schema["default"]}, *words], "description": schema["description"]}
    merged = schema | plain_forms[0]
    if isinstance(merged["type"], list):
        merged["type"] = "string"
    dropped = ("anyOf", "title", "$comment")
    return {key: value for key, value in merged.items() if key not in dropped and value is not None}


# Text that is no such value is passed on as it is, for the operation to refuse along with any other fault.
def read_integer(text: str) -> int | str:
    return int(text) if WHOLE_NUMBER.fullmatch(text) else text


def _read_number(text: str) -> float | str:
    return float(text) if DECIMAL_NUMBER.fullmatch(text) else text


def _read_boolean(text: str) -> bool | str:
    return TRUTH_VALUES.get(text.lower(), text)


_READERS: dict[str, Callable[[str], Any]] = {
    "integer": read_integer,
    "number": _read_number,
    "boolean": _read_boolean,
    "string": str,
}


def _first_type(schema: JsonSchema) -> str:
    first_form = schema["anyOf"][0] if "anyOf" in schema else schema
    return str(first_form["type"])


class QueryReader:
    def __init__(self, parameters: dict[str, JsonSchema]) -> None:
        self._readers = {name: _READERS[_first_type(schema)] for name, schema in parameters.items()}

    def read(self, given: dict[str, str]) -> dict[str, Any]:
        """Each value as its type. Refuses a name that the route does not take."""
        if not given.keys() <= self._readers.keys():
            names = [name for name in given if name not in self._readers]
            refuse_any("invalid", [self._unknown(name) for name in names[:MOST_UNKNOWN_NAMES]])
        return {name: self._readers[name](text) for name, text in given.items()}

    def _unknown(self, name: str) -> Fault:
        message = unknown("parameter", name, self._readers)
        if not self._readers:
            message += " This route takes its fields in the body."
        return Fault(rule="unknown-field", where=name[:LONGEST_NAME], message=message)
