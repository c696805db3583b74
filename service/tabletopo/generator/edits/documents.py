"""What a caller can do to a board."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.board import Inches
from tabletopo.battlefield.geometry import Path, Point
from tabletopo.battlefield.pieces import Kind, Label
from tabletopo.dice.stream import Seed
from tabletopo.model import Model, Named
from tabletopo.own_data import WithOwnData
from tabletopo.packs.consistency import MOST_TRAILS
from tabletopo.setup.actions import CrossingPlan, PartPlan


class MoveEdit(Model):
    """Carry a piece to another place. A line keeps its ends on edges, and a band takes what it surrounds along."""

    type: Literal["move"] = "move"
    piece: Label
    """Its id."""
    by: Point
    """Inches to the east and to the south."""


class TurnEdit(Model):
    """Turn a piece about its middle, or a line with one fixed end about that end."""

    type: Literal["turn"] = "turn"
    piece: Label
    """Its id."""
    degrees: float = Field(ge=-360, le=360)
    """Clockwise, to the nearest quarter of a degree."""


class RemoveEdit(Model):
    """Take a piece off the board, with its trails and whatever cannot stand without it. A trail may go by itself."""

    type: Literal["remove"] = "remove"
    piece: Label
    """The id of a piece or a trail."""


class RerollEdit(Model):
    """Throw a piece's dice again, and stand the result as near to its place as it fits. A trail is routed anew."""

    type: Literal["reroll"] = "reroll"
    piece: Label
    """The id of a piece or a trail."""
    kind: Kind | None = None
    """What it is to be, in place of a throw. Its own kind gives it a new shape."""
    seed: Seed | None = None
    """Any text. Each gives another result on the same board."""


class AddEdit(WithOwnData):
    """Stand one more piece: by its own `outline` or `path`, `at` a point, or with neither wherever there is room."""

    type: Literal["add"] = "add"
    kind: Kind
    """What it is."""
    piece: Label | None = None
    """The id that it is to have. Left out, the next free one."""
    at: Point | None = None
    """The middle of an area, or a point that a line should pass. An `outline` or `path` is carried there."""
    outline: Path | None = None
    """An area's corners."""
    path: Path | None = None
    """A line's centre. Its ends are run on to the edges, if its kind calls for that."""
    width: Inches | None = None
    """A line's width. Left out, a usual one."""
    height: Inches | None = None
    """Its height, where the rules ask for it. Left out, a usual one."""
    variant: Kind | None = None
    """Its form. Left out, any."""
    anchor: Label | None = None
    """The id of the piece that a band surrounds, or that a line starts from."""
    crossings: list[CrossingPlan] | None = Field(None, max_length=20)
    """The fords and bridges of a `path`. Left out, those that the rules require."""
    parts: list[PartPlan] | None = Field(None, max_length=60)
    """The parts within an `outline`. Left out, the server adds them."""
    trails: int | None = Field(None, ge=0, le=MOST_TRAILS)
    """How many trails leave an area. Left out, as many as its dice show."""
    twin: bool | None = None
    """Whether it gets a mirror image. Left out, it does on a symmetric board."""
    seed: Seed | None = None
    """Any text. Each gives another shape on the same board."""

    def paths(self) -> list[Sequence[object]]:
        """Every line and outline that the caller drew."""
        drawn = [self.outline, self.path]
        for part in self.parts or ():
            drawn += [part.outline, part.path]
        return [path for path in drawn if path]


Edit = Annotated[
    MoveEdit | TurnEdit | RemoveEdit | RerollEdit | AddEdit,
    Field(discriminator="type"),
    Named("Edit", "One change to a board."),
]
