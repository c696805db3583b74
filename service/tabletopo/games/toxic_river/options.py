"""What the creator of a battle beside a toxic river chooses, and what is stored of it."""

from pydantic import Field

from tabletopo.battlefield.pieces import Kind
from tabletopo.games.toxic_river.course import RiverPlan
from tabletopo.games.toxic_river.river import River
from tabletopo.generator.given import OnBoard
from tabletopo.packs.inline import WithPack
from tabletopo.procedures.procedure import Rules


class RiverOptions(OnBoard, WithPack):
    river: RiverPlan | None = None
    """The river."""
    seats: int = Field(2, ge=1, le=8)
    """How many play."""
    table: Kind = "toxic-river"
    """A table to roll on in place of the usual one."""
    hand_dice: bool = False
    """Whether dice may be rolled by hand."""


class RiverRules(Rules):
    table: str
    river: River
