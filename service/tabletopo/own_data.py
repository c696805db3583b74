"""A caller's own data, under keys that start with `x-`. It is kept and given back, and never read."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError, PydanticKnownError

from tabletopo.model import Model

PREFIX = "x-"
MOST_BYTES = 2048
"""On one piece, feature or entry."""
OWN_KEYS = {f"^{PREFIX}": {"description": "Data of your own, which is kept as it is."}}
"""As JSON Schema's `patternProperties`."""


def is_own_key(key: str) -> bool:
    return key.startswith(PREFIX)


def own_data_in(fields: Mapping[str, Any]) -> dict[str, Any] | None:
    """The `x-` members of a JSON object, if it has any."""
    return {key: value for key, value in fields.items() if is_own_key(key)} or None


def json_size(data: object) -> int:
    """In bytes, with no spaces. Raises `ValueError` for what JSON cannot hold, such as an infinite number."""
    return len(json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode())


def _refuse_unknown_field(key: str) -> str:
    if not is_own_key(key):
        raise PydanticKnownError("extra_forbidden")
    return key


_OwnKey = Annotated[str, AfterValidator(_refuse_unknown_field)]


def allow_own_keys(json_schema: dict[str, Any]) -> None:
    """Open the JSON Schema of an object to `x-` keys, and to no others."""
    json_schema.pop("propertyNames", None)
    json_schema.update(additionalProperties=False, patternProperties=OWN_KEYS)


class WithOwnData(Model):
    """It must be a model's last base, since pydantic takes the settings of the last."""

    model_config = ConfigDict(extra="allow", json_schema_extra=allow_own_keys)

    __pydantic_extra__: dict[_OwnKey, Any] = Field(init=False)

    @model_validator(mode="after")
    def _own_data_is_small(self) -> Self:
        size = json_size(self.model_extra) if self.model_extra else 0
        if size > MOST_BYTES:
            message = f"its x- data has {size:,} bytes as JSON, where the limit is {MOST_BYTES:,}"
            raise PydanticCustomError("too_long", message, {"max_length": MOST_BYTES})
        return self

    @property
    def own_data(self) -> dict[str, Any] | None:
        """Its `x-` keys with their values, if it has any."""
        return self.model_extra or None

    def with_own_data_of(self, other: "WithOwnData") -> Self:
        """A copy that also has the other's `x-` data."""
        return self.but(**other.own_data) if other.own_data else self
