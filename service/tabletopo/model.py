"""The base of every document that crosses the API, stands in a pack or is stored."""

from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler
from pydantic.alias_generators import to_camel

_set = object.__setattr__
_set_given, _set_extra, _set_private = (
    vars(BaseModel)[f"__pydantic_{each}__"].__set__ for each in ("fields_set", "extra", "private")
)
_NONE_GIVEN: set[str] = set()


class Model(BaseModel):
    """Immutable and strict, camelCase on the wire, with each field described by its docstring."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="forbid",
        frozen=True,
        strict=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )

    @classmethod
    def unchecked(cls, values: dict[str, Any]) -> Self:
        """From every field's value, in order. It is for rolls, where validation would take most of the time."""
        made = object.__new__(cls)
        _set(made, "__dict__", values)
        _set_given(made, _NONE_GIVEN)
        _set_extra(made, None)
        _set_private(made, None)
        return made

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are not validated."""
        return self.model_copy(update=changes)

    def fields_of(self, base: type["Model"], **changes: Any) -> dict[str, Any]:
        """This document's values for the fields that `base` declares, with some changed."""
        return {name: getattr(self, name) for name in base.model_fields} | changes


@dataclass(frozen=True)
class Named:
    """Annotates a literal, a union or a scalar with the name and description that it has in both schemas."""

    name: str
    description: str

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        found = handler(schema)
        name = self.name + "Input" * ("oneOf" in found and handler.mode == "validation")
        return {**found, "title": name, "$comment": self.description}
