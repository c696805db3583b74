"""A proposed move, and the report of how it went."""

from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.geometry import Path, Point
from tabletopo.battlefield.pieces import Label
from tabletopo.model import Model, Named
from tabletopo.packs.vocabulary import Id, Movement
from tabletopo.rulings.figures import AmongModels, ModelFootprint
from tabletopo.rulings.reasons import Reason

Stop = Annotated[
    Literal["arrived", "spent", "capped", "obstacle", "impassable", "removed"],
    Named("StopReason", "Why a move ends."),
]
IncidentType = Annotated[Literal["removed", "token", "roll"], Named("IncidentType", "What befalls a model.")]
FLYING_TRAITS = frozenset({"flying", "fly", "flies", "flyer", "flier", "flight"})
Cost = Annotated[float, Field(ge=1, le=100)]


class Mover(Model):
    """A model, or several like ones that take the same path."""

    movement: float = Field(ge=0, le=1000)
    """Its Movement, in inches."""
    base: float = Field(1, gt=0, le=24)
    """The width of its base, in inches. It counts at a mine-head, against other models and beside water that
    kills. To have it count everywhere, give a `footprint`."""
    footprint: ModelFootprint | None = None
    """The ground that it covers. It takes the place of `base`, and all that it touches counts."""
    traits: list[Id] = Field(default_factory=list, max_length=20)
    """What it is, such as `infantry`, `wizard`, `fanatic` or `flying`."""
    count: int = Field(1, ge=1, le=200)
    """How many models there are. Each rolls for itself where the ground calls for a roll."""

    @property
    def flies(self) -> bool:
        return not FLYING_TRAITS.isdisjoint(self.traits)


class Costs(Model):
    """What ground costs where the source gives no rule. Left out, such ground costs nothing extra."""

    difficult: Cost | None = None
    """Movement for each inch of difficult ground."""
    very_difficult: Cost | None = None
    """Movement for each inch of very difficult ground."""
    obstacle: float | None = Field(None, ge=0, le=1)
    """The share of a move that an obstacle takes."""
    unspecified: Cost | None = None
    """Movement for each inch of ground that has no class, such as jungle."""


class Moving(AmongModels):
    model: Mover
    """What moves."""
    costs: Costs = Costs()
    """Values for rules that the source does not give."""


class WithDeposits(Model):
    used_deposits: list[Label] = Field(default_factory=list, max_length=200)
    """The ids of the pieces from which this model already has a token."""


class Move(WithDeposits, Moving):
    """A proposed move."""

    path: Path
    """The line that the middle of its base follows."""


class Stretch(Model):
    """A part of a move over one sort of ground."""

    piece: str | None
    """The id of the piece or trail, if any."""
    kind: str
    """The kind of the piece, crossing or part, or `open`."""
    name: str
    """Its name for players."""
    movement: Movement
    """Its class for this model."""
    start: float
    """Inches along the path at which it begins."""
    end: float
    """Inches along the path at which it ends."""
    cost: float
    """The Movement that it takes."""


class Incident(Model):
    """Something that befalls the models on the way."""

    type: IncidentType
    """They are all removed, gain a token, or each roll to stay."""
    piece: str | None
    """The id of the piece."""
    at: Point
    """Where."""
    message: str
    """What happens, in plain words."""
    totals: list[int] = Field(default_factory=list)
    """For a roll, each model's total. The move's rolls are rolls 0, 1, 2 and so on of the seed."""
    removed: int = 0
    """How many models it removes."""


class Progress(Model):
    """How a move went."""

    distance: float
    """The inches travelled."""
    spent: float
    """The Movement spent."""
    end: Point
    """Where the move ends."""
    stop: Stop
    """`arrived` at the path's end, Movement `spent`, `capped` by the ground, short of an `obstacle` or of
    `impassable` ground, or `removed`."""
    survivors: int
    """The models that are left."""
    stretches: list[Stretch]
    """The ground covered, in order."""
    incidents: list[Incident]
    """What happened on the way."""
    reasons: list[Reason]
    """The rules applied, and those that the source does not give."""
