"""What every procedure's log shares."""

from typing import Literal

from tabletopo.model import Model


class Event(Model):
    """One step of a session. It holds outcomes, so that it reads the same under any later placer or pack."""

    version: int = 0
    """The session's version once this had happened. The first event is 1."""
    at: str = ""
    """When it happened, in ISO 8601."""
    seat: int | None = None
    """The seat that acted."""


class FinishAsked(Event):
    """A seat asked to finish, and others have yet to."""

    type: Literal["finish-asked"] = "finish-asked"
