"""What can happen in a session of any game. The game itself never hears of it."""

from typing import Literal

from tabletopo.model import AddedLater
from tabletopo.procedures.events import Event


class Created(Event):
    """The session began."""

    type: Literal["created"] = "created"
    procedure: str
    """What is played."""
    commitment: str
    """The digest that pins its seed."""
    names: AddedLater[list[str]] = None
    """The players' names that its creator gave, from seat 1 on."""


class FinishAsked(Event):
    """A seat asked to finish, and others have yet to."""

    type: Literal["finish-asked"] = "finish-asked"


class FinishWithdrawn(Event):
    """A seat took back its request to finish."""

    type: Literal["finish-withdrawn"] = "finish-withdrawn"


class FinishDeclined(Event):
    """A seat declined to finish, and no request stands any longer."""

    type: Literal["finish-declined"] = "finish-declined"


class Renamed(Event):
    """A player gave a name."""

    type: Literal["renamed"] = "renamed"
    name: str
    """The name."""


class SeatClaimed(Event):
    """A device took a seat with a join code. The seat's earlier token no longer works."""

    type: Literal["seat-claimed"] = "seat-claimed"
    player_name: str | None
    """The name that it gave, if any."""


SeatEvent = FinishAsked | FinishWithdrawn | FinishDeclined | Renamed | SeatClaimed
