"""What stands on a board: pieces with their crossings and parts, and trails."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from tabletopo.battlefield.board import Inches
from tabletopo.battlefield.geometry import Path, Point
from tabletopo.battlefield.measures import Shape, polygon
from tabletopo.model import Model
from tabletopo.packs.traits import Traits

Label = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Kind = Annotated[str, StringConstraints(min_length=1, max_length=64, to_lower=True)]
Caption = Annotated[str, StringConstraints(max_length=200)]


class Crossing(Traits):
    """A ford, a bridge or the like. A caller gives `kind` and `at`; the rest is worked out."""

    kind: Kind
    """What it is, such as `ford`."""
    at: Point
    """Its middle, on the centre line of what it crosses."""
    road: Label | None = None
    """The id of the road that it carries. Such a crossing owes no trails."""
    name: Caption = ""
    """Its name for players."""
    outline: Path | None = None
    """The ground that it covers."""


class Part(Traits):
    """A building, wall, column, side or opening. A caller gives `kind`, and a wall's `path` or another's `outline`."""

    kind: Kind
    """What it is, such as `building`."""
    outline: Path | None = None
    """The ground that it covers."""
    path: Path | None = None
    """The centre line of a wall, a side or a doorway."""
    name: Caption = ""
    """Its name for players."""


class Piece(Traits):
    """A piece of terrain. Its name and traits always come from its kind, whatever a caller sends."""

    id: Label
    """Its id on this board."""
    kind: Kind
    """What it is, such as `clearing`."""
    name: Caption = ""
    """Its name for players."""
    roll_index: int | None = Field(None, ge=0, le=2**31 - 1)
    """The roll that called for it."""
    outline: Path
    """Its whole footprint."""
    path: Path | None = None
    """The centre line of a watercourse, chasm, ravine, road or rock wall."""
    width: Inches | None = None
    """The width of a piece that has a centre line."""
    height: Inches | None = None
    """Its height, where the rules ask for it."""
    crossings: list[Crossing] = Field(default_factory=list, max_length=120)
    """Its fords and bridges."""
    parts: list[Part] = Field(default_factory=list, max_length=60)
    """Its buildings, walls, columns, sides or openings."""
    variant: Kind | None = None
    """The form chosen or rolled for it, such as `broken`."""
    consent: bool = False
    """Whether both players agreed to its length."""
    anchor: Label | None = None
    """The id of the piece that it surrounds, starts from or ends at."""
    twin_of: Label | None = None
    """On a symmetric board, the id of the piece that it mirrors."""

    @property
    def shape(self) -> Shape:
        return polygon(self.outline)

    @property
    def title(self) -> str:
        """How a message names it."""
        return f"{self.name or self.kind} {self.id}"

    @property
    def own_crossings(self) -> list[Crossing]:
        """The crossings that carry no road."""
        return [crossing for crossing in self.crossings if crossing.road is None]


class Trail(Model):
    """A path through the jungle."""

    id: Label
    """Its id on this board."""
    source: Label = Field(alias="from")
    """The id of the piece that it leaves."""
    to: Label
    """The id of a piece or a trail, or `north`, `east`, `south` or `west`."""
    path: Path
    """Its centre line, from its source's rim to its destination."""
    width: Inches = 2
    """Its width."""


DeviationRule = Literal["trail-length", "trail-destination", "trail-waived", "jungle-cover", "no-room"]


class Deviation(Model):
    """A rule that could not be met."""

    rule: DeviationRule
    """Which rule."""
    piece: Label | None = None
    """The id of the piece whose trail is meant, if any."""
    message: Annotated[str, StringConstraints(max_length=1000)]
    """What happened, in plain words."""
