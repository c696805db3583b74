"""What stands on a board: pieces with their crossings and parts, and trails."""

import re
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from tabletopo.battlefield.board import Inches
from tabletopo.battlefield.geometry import Path, Point
from tabletopo.battlefield.measures import Shape, polygon
from tabletopo.model import AddedLater, Model, NeverStored
from tabletopo.own_data import WithOwnData
from tabletopo.packs.traits import Traits

Label = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Kind = Annotated[str, StringConstraints(min_length=1, max_length=64, to_lower=True)]
Caption = Annotated[str, StringConstraints(max_length=200)]

_STATED_SIZE = re.compile(r"[0-9] ?[x\N{MULTIPLICATION SIGN}] ?[0-9]")


class RealPiece(Model):
    """Some like things from a club's collection."""

    kind: Kind
    """The kind that they are played as."""
    name: Caption
    """What their owner calls them."""
    length: Inches | None = None
    """The longer measure of each, if it is known."""
    width: Inches | None = None
    """The shorter."""
    count: int = Field(1, ge=1, le=2**31 - 1)
    """How many."""

    @property
    def label(self) -> str:
        """One of them, as in "Ruin 8 x 6"."""
        name = self.name[:1].upper() + self.name[1:]
        if self.length is None or self.width is None or _STATED_SIZE.search(name):
            return name
        return f"{name} {_as_on_a_tape(self.length)} x {_as_on_a_tape(self.width)}"


def _as_on_a_tape(inches: float) -> str:
    """Quarters as they are, and anything else to a tenth."""
    return f"{inches if 4 * inches % 1 == 0 else round(inches, 1):g}"


class Crossing(Traits):
    """A ford, a bridge or the like. A caller gives `kind` and `at`; the rest is worked out."""

    kind: Kind
    """What it is, such as `ford`."""
    feature: NeverStored[Caption] = None
    """Its feature's id, as `pack/kind`. `/v1/features` has it under the layout's `packVersion` and `packId`."""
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
    feature: NeverStored[Caption] = None
    """Its feature's id, as `pack/kind`. `/v1/features` has it under the layout's `packVersion` and `packId`."""
    outline: Path | None = None
    """The ground that it covers."""
    path: Path | None = None
    """The centre line of a wall, a side or a doorway."""
    name: Caption = ""
    """Its name for players."""

    @property
    def shape(self) -> Shape:
        return polygon(self.outline or ())


class Piece(Traits, WithOwnData):
    """A piece of terrain. Its name, traits, feature and layer always come from its kind, whatever a caller sends."""

    # The polygon is cached in a slot, which pydantic does not copy, compare, serialise or pickle.
    __slots__ = ("_polygon",)

    id: Label
    """Its id on this board."""
    kind: Kind
    """What it is, such as `clearing`."""
    feature: NeverStored[Caption] = None
    """Its feature's id, as `pack/kind`. `/v1/features` has it under the layout's `packVersion` and `packId`."""
    layer: NeverStored[int] = None
    """Draw pieces from the lowest layer up, each with its crossings and parts. Trails lie in layer 30."""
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
    made_of: AddedLater[list[RealPiece]] = Field(None, max_length=60)
    """The real piece that stands here, or its sections, where the stock gave a name or a size. Generator 2."""

    @property
    def label(self) -> str:
        """What to look for in the box, as in "Ruin 8 x 6" or "3 x River section 12 x 4"."""
        labels = [f"{real.count} x {real.label}" if real.count > 1 else real.label for real in self.made_of or ()]
        return " + ".join(labels) or self.name

    @property
    def shape(self) -> Shape:
        """Its outline as a polygon. A placer asks so often that even hashing the outline for a cache would show."""
        shape: Shape | None = getattr(self, "_polygon", None)
        if shape is None:
            shape = polygon(self.outline)
            object.__setattr__(self, "_polygon", shape)
        return shape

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

    @property
    def title(self) -> str:
        """How a message names it."""
        return f"Trail {self.id}"


DeviationRule = Literal[
    "trail-length",
    "trail-destination",
    "trail-waived",
    "jungle-cover",
    "no-room",
    "kind-count",
    "empty-quarter",
    "control-point-count",
    "control-point-centre",
    "control-point-zone",
]
"""The ids of the rules that may give way. They are plain strings here, as they are in both schemas."""


class Deviation(Model):
    """A rule that could not be met."""

    rule: DeviationRule
    """Which rule."""
    piece: Label | None = None
    """The id of the piece whose trail is meant, if any."""
    message: Annotated[str, StringConstraints(max_length=1000)]
    """What happened, in plain words."""
