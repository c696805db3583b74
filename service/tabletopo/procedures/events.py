"""What every procedure's log shares."""

from typing import Annotated, TypeVar

from tabletopo.model import Model

T = TypeVar("T")

_DERIVED = "derived"
Derived = Annotated[T, _DERIVED]
"""A field of an event that follows from the log. It is never stored, so an event of any release has it when read."""


class Event(Model):
    """One step of a session. It holds outcomes, so that it reads the same under any later placer or pack."""

    version: int = 0
    """The session's version once this had happened. The first event is 1."""
    at: str = ""
    """When it happened, in ISO 8601."""
    seat: int | None = None
    """The seat that acted."""
    finished: Derived[bool] = False
    """Whether the session was finished once this had happened."""

    @classmethod
    def derived_fields(cls) -> list[str]:
        return [name for name, field in cls.model_fields.items() if _DERIVED in field.metadata]
