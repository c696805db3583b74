"""The base of every document that crosses the API, stands in a pack or is stored."""

from dataclasses import dataclass
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler
from pydantic.alias_generators import to_camel

T = TypeVar("T")

_ADDED_LATER = "added after 1.0"
AddedLater = Annotated[T | None, _ADDED_LATER]
"""An optional field of a stored document that version 1.0 does not know. It is stored only if it has a value."""
FlagAddedLater = Annotated[bool, _ADDED_LATER]
"""Likewise, a field that is false unless it is set. It is stored only if it is true."""

_NEVER_STORED = "never stored"
NeverStored = Annotated[T | None, _NEVER_STORED]
"""A field that is worked out anew whenever a session is shown, so that its log stays as version 1.0 can read it."""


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

    def inline_packs(self) -> list[str]:
        """The text of each pack that this document carries. One that holds other requests adds theirs."""
        return []

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are not validated."""
        return self.model_copy(update=changes)

    def fields_of(self, base: type["Model"], **changes: Any) -> dict[str, Any]:
        """This document's values for the fields that `base` declares, with some changed."""
        return {name: getattr(self, name) for name in base.model_fields} | changes


def unused_later_fields(value: object) -> dict[Any, Any]:
    """Within a value, every later field that is at its default and every `NeverStored` one, as pydantic's `exclude`."""
    unused: dict[Any, Any] = {}
    members: dict[Any, object] = {}
    if isinstance(value, Model):
        members = vars(value)
        for name, field in type(value).model_fields.items():
            is_unused = _ADDED_LATER in field.metadata and members[name] is field.default
            if is_unused or _NEVER_STORED in field.metadata:
                unused[name] = True
    elif isinstance(value, dict):
        members = value
    elif isinstance(value, list):
        members = dict(enumerate(value))
    for key, member in members.items():
        within = unused_later_fields(member)
        if within:
            unused[key] = within
    return unused


@dataclass(frozen=True)
class Named:
    """Annotates a literal, a union or a scalar with the name and description that it has in both schemas."""

    name: str
    description: str

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        json_schema = handler(schema)
        is_input_union = "oneOf" in json_schema and handler.mode == "validation"
        title = f"{self.name}Input" if is_input_union else self.name
        return {**json_schema, "title": title, "$comment": self.description}


@dataclass(frozen=True)
class AlsoTakes:
    """Annotates a number that also takes one word. GraphQL's `Int` cannot, so there the word is a flag beside it."""

    word: str
    description: str
