"""The outcomes that a terrain set-up logs."""

from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.pieces import Deviation, Piece, Trail
from tabletopo.model import Named
from tabletopo.packs.rolling import Roll
from tabletopo.procedures.events import Event, FinishAsked

Step = Annotated[Literal["consent", "crossing"], Named("OpponentStep", "What the other player does for a long piece.")]


class Rolled(Event):
    """A seat rolled for its next piece, or for the count of pieces."""

    type: Literal["rolled"] = "rolled"
    roll: Roll
    """The roll. `byHand` marks dice that the seed did not give."""


class Placed(Event):
    """A seat placed a piece, or proposed a long one."""

    type: Literal["placed"] = "placed"
    pieces: list[Piece]
    """The new piece, then any that it changed, such as a stream that gained a bridge."""
    awaiting: list[Step] = Field(default_factory=list)
    """What the other player must do before it stands."""


class ConsentAnswered(Event):
    """The other player agreed to a long piece, or refused it. A refusal keeps the roll."""

    type: Literal["consent-answered"] = "consent-answered"
    agree: bool
    """The answer."""


class CrossingSited(Event):
    """The other player sited a crossing on a long piece."""

    type: Literal["crossing-sited"] = "crossing-sited"
    piece: Piece
    """The piece with its new crossing."""


class Skipped(Event):
    """A seat declined an optional piece, or no room was found for one that was due."""

    type: Literal["skipped"] = "skipped"
    deviations: list[Deviation] = Field(default_factory=list)
    """`no-room`, unless the piece was optional."""


class TrailsLaid(Event):
    """A seat laid all the trails of one piece."""

    type: Literal["trails-laid"] = "trails-laid"
    source: str = Field(alias="from")
    """The id of the piece."""
    trails: list[Trail]
    """The trails."""
    deviations: list[Deviation] = Field(default_factory=list)
    """The rules that gave way."""


class Undone(Event):
    """A seat took back its last placement. The dice stand."""

    type: Literal["undone"] = "undone"


class Completed(Event):
    """Every seat asked to finish, and the placer did the rest."""

    type: Literal["completed"] = "completed"
    rolls: list[Roll]
    """All the board's rolls."""
    pieces: list[Piece]
    """All its pieces."""
    trails: list[Trail]
    """All its trails."""
    deviations: list[Deviation]
    """The rules that gave way."""


SetupEvent = Rolled | Placed | ConsentAnswered | CrossingSited | Skipped | TrailsLaid | Undone | FinishAsked | Completed
