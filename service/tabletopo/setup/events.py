"""The outcomes that a terrain set-up logs."""

from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.board import Objective
from tabletopo.battlefield.pieces import Deviation, Piece, Trail
from tabletopo.model import AddedLater, Model, Named
from tabletopo.packs.rolling import Roll
from tabletopo.procedures.events import Derived, Event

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


class ObjectivesRolled(Event):
    """A seat rolled for the number of control points."""

    type: Literal["objectives-rolled"] = "objectives-rolled"
    dice: list[int]
    """The faces."""
    count: int
    """How many are to be placed."""
    by_hand: bool = False
    """Whether a player rolled these dice, not the seed."""


class ObjectivePlaced(Event):
    """A seat placed a control point."""

    type: Literal["objective-placed"] = "objective-placed"
    objective: Objective
    """The control point."""


class RemovedItems(Model):
    """What an undo took off the board."""

    pieces: list[str] = Field(default_factory=list)
    """The ids of pieces, or of one that was only proposed."""
    trails: list[str] = Field(default_factory=list)
    """The ids of trails."""
    objectives: list[str] = Field(default_factory=list)
    """The ids of control points."""
    deviations: list[Deviation] = Field(default_factory=list)
    """The deviations that went with them."""


class Undone(Event):
    """A seat took back its last placement. The dice stand."""

    type: Literal["undone"] = "undone"
    removed: Derived[RemovedItems] = RemovedItems()
    """What is gone."""
    restored: Derived[list[Piece]] = Field(default_factory=list)
    """The pieces that the placement had changed, as they now are again, such as a stream without its bridge."""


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
    objectives: AddedLater[list[Objective]] = None
    """All its objectives, if it has a scenario."""


SetupEvent = (
    Rolled
    | Placed
    | ConsentAnswered
    | CrossingSited
    | Skipped
    | TrailsLaid
    | ObjectivesRolled
    | ObjectivePlaced
    | Undone
    | Completed
)
