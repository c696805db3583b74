"""What a player can send during a battle beside a toxic river."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from tabletopo.battlefield.board import Inches
from tabletopo.battlefield.geometry import Point
from tabletopo.battlefield.pieces import Kind, Label
from tabletopo.games.toxic_river.river import Bank
from tabletopo.model import Model
from tabletopo.procedures.actions import Action, DiceAction, HandFaces

Base = Annotated[float, Field(ge=0.1, le=12)]
SeatNumber = Annotated[int, Field(ge=1, le=8)]


class Spot(Model):
    """A place by the river: a point `at`, or a distance `along` it and a bank."""

    at: Point | None = None
    """A point on the board."""
    along: Inches | None = None
    """Inches from the river's upstream end."""
    bank: Bank | None = None
    """Which bank, facing downstream. Left out, the side on which `at` lies, or else the left."""


class EnemyPlan(Spot):
    """A model that may block a landing."""

    base: Base = 1
    """The width of its base."""
    seat: SeatNumber | None = None
    """Its owner, whose own fighters may land right beside it. Left out, it is everyone's enemy."""


Enemies = Annotated[list[EnemyPlan], Field(max_length=100)]


class FallPlan(Spot):
    """One fighter's fall."""

    name: Label
    """The fighter's name, by which later actions know it."""
    base: Base = 1
    """The width of its base."""
    owner: SeatNumber | None = None
    """Its owner's seat. Left out, the seat that acts."""
    seriously_injured: bool = False
    """Whether it is seriously injured as it falls."""


class FallAction(DiceAction):
    """Fighters fall into the river."""

    type: Literal["fall"] = "fall"
    fighters: list[FallPlan] = Field(min_length=1, max_length=40)
    """Who falls, and where."""
    enemies: Enemies | None = None
    """Where other models stand now. Left out, where they were last said to."""
    dice: HandFaces | None = None
    """Faces rolled by hand, fighter by fighter: tens, units, then any follow-up. The session must allow them."""


class LandAction(Spot, Action):
    """Place one's own fighter ashore. With no place given, it takes the suggested point."""

    type: Literal["land"] = "land"
    fighter: Label
    """The fighter's name."""


class EndTurnAction(DiceAction):
    """End the turn, once injury checks are done. Every stuck fighter rolls again."""

    type: Literal["end-turn"] = "end-turn"
    enemies: Enemies | None = None
    """Where other models stand now. Left out, where they were last said to."""
    dice: HandFaces | None = None
    """Faces rolled by hand, in the order of the state's fighters. The session must allow them."""


class RecordAction(Action):
    """Note what one's own fighter rolled on a table that the service does not have. It may follow the finish."""

    type: Literal["record"] = "record"
    fighter: Label
    """The fighter's name."""
    table: Kind
    """The id of the table that is due, such as `toxic-recovery`."""
    result: Annotated[str, StringConstraints(min_length=1, max_length=500)]
    """What was rolled, in the player's words."""


RiverAction = FallAction | LandAction | EndTurnAction | RecordAction
