"""A line of sight, and the report of what is seen along it."""

from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.geometry import Point
from tabletopo.model import Model, Named
from tabletopo.packs.vocabulary import Cover
from tabletopo.rulings.figures import AmongModels, Figure
from tabletopo.rulings.reasons import Reason

Visibility = Annotated[Literal["clear", "blocked", "unspecified"], Named("Visibility", "Whether a target is seen.")]


class Looking(AmongModels):
    source: Point = Field(alias="from")
    """Where the viewer stands."""
    model: Figure | None = None
    """The viewer's size."""
    sight_depth: float | None = Field(None, ge=0, le=1000)
    """How many inches can be seen through ground for which the source gives no depth, such as jungle."""
    unspecified_blocks: bool | None = None
    """Whether other ground blocks sight where the source has no rule for it."""


class SightLine(Looking):
    """A line of sight."""

    to: Point
    """Where the target stands."""
    target: Figure | None = None
    """The target's size."""
    cover_between: bool = False
    """Whether ground that lies between the two gives the target its cover."""
    agreed_cover: bool = False
    """Whether the players agreed that low terrain gives Take Cover."""


class Blocker(Model):
    """What ends a line of sight."""

    piece: str | None
    """The id of the piece, trail or model, if any."""
    kind: str
    """The kind of the piece or part, or `model`."""
    name: str
    """Its name for players."""
    at: Point
    """Where sight ends."""


class SightRuling(Model):
    """What a viewer sees of a target."""

    sight: Visibility
    """`unspecified` means that it hangs on a rule which the source does not give."""
    distance: float
    """Inches from the viewer to the target, between the nearest points of any footprints."""
    line: list[Point]
    """The two ends of the line that was judged. A footprint may give a better line than the middles do."""
    blocked_by: Blocker | None
    """The nearest thing that blocks sight."""
    cover: Cover
    """The cover of the ground on which the target stands, or with `coverBetween` of any better ground between."""
    take_cover: bool
    """Whether the target may Take Cover."""
    ambush: bool
    """Whether the target is hidden so that it can spring an Ambush."""
    to_hit: float
    """The modifier for a shot."""
    reasons: list[Reason]
    """The rules applied, and those that the source does not give."""
