"""What a player can send during a terrain set-up."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from tabletopo.battlefield.board import Inches
from tabletopo.battlefield.geometry import Path, Point
from tabletopo.battlefield.pieces import Kind, Label
from tabletopo.model import Model
from tabletopo.own_data import WithOwnData
from tabletopo.procedures.actions import Action, DiceAction, HandFaces

LENGTH_TOLERANCE = 0.25
"""Inches by which a line that the server draws may miss the `length` that was asked."""


class RollAction(DiceAction):
    """Roll for the next piece, or for the count of pieces or of control points."""

    type: Literal["roll"] = "roll"
    dice: HandFaces | None = None
    """Faces rolled by hand: the table's dice, then each follow-up's. The session must allow them."""


class CrossingPlan(Model):
    """A ford or a bridge, as a player gives it."""

    kind: Kind | None = None
    """What it is. Left out, the first that the piece allows."""
    at: Point
    """Where it lies. A point on the piece is moved to the centre line."""


class PartPlan(Model):
    """A building, wall, column, side or opening, as a player gives it."""

    kind: Kind
    """What it is."""
    outline: Path | None = None
    """The corners of a building, a column or an opening."""
    path: Path | None = None
    """The centre line of a wall, a side or a doorway."""


class PlaceAction(Action, WithOwnData):
    """Place the piece that is due: by its own `outline` or `path`, or just `at` a point for the server to shape."""

    type: Literal["place"] = "place"
    kind: Kind | None = None
    """What to place. It may be left out where the geometry or the roll leaves one choice."""
    variant: Kind | None = None
    """Its form. Left out, the first that the roll allows."""
    at: Point | None = None
    """The middle of an area, or a point that a line should pass."""
    outline: Path | None = None
    """An area's corners."""
    path: Path | None = None
    """A line's centre."""
    width: Inches | None = None
    """A line's width. Left out, a usual one."""
    length: float | None = Field(None, ge=1, le=1000)
    """The inches that a line should run, to within 0.25, if it is placed `at` a point. Left out, a usual length."""
    height: Inches | None = None
    """The piece's height, where the rules ask for it."""
    anchor: Label | None = None
    """The id of the piece that a band surrounds."""
    crossings: list[CrossingPlan] | None = Field(None, max_length=20)
    """A line's fords and bridges. Left out, the server sites those that the rules require."""
    parts: list[PartPlan] | None = Field(None, max_length=60)
    """An area's parts. Left out, the server adds them."""
    bridge: Kind | None = None
    """How a road and a stream cross where this piece makes them meet: `bridge`, or `ford`."""

    def paths(self) -> list[Sequence[object]]:
        drawn = [self.outline, self.path]
        for part in self.parts or ():
            drawn += [part.outline, part.path]
        return [path for path in drawn if path]


class ConsentAction(Action):
    """Agree to the other player's long piece, or refuse it."""

    type: Literal["consent"] = "consent"
    agree: bool
    """The answer."""


class CrossAction(Action):
    """Site a crossing on the other player's long piece."""

    type: Literal["cross"] = "cross"
    kind: Kind | None = None
    """What it is. Left out, the first that the piece allows."""
    at: Point | None = None
    """Where it lies. Left out, the server picks a site."""


class SkipAction(Action):
    """Decline an optional piece, or pass where no room is found."""

    type: Literal["skip"] = "skip"


class TrailPlan(Model):
    """One trail. With no `path`, the server routes it; with nothing at all, it also picks the destination."""

    to: Label | None = None
    """The id of a piece or a trail, or an edge. Left out, the place nearest to `at` or to the path's end."""
    at: Point | None = None
    """A point near which it should end."""
    path: Path | None = None
    """Its centre line, from the source's rim or bank."""
    waive: bool = False
    """Whether to go without it, which is allowed only where none fits."""


class TrailsAction(Action):
    """Lay all the trails of one piece."""

    type: Literal["trails"] = "trails"
    source: Label = Field(alias="from")
    """The id of the piece."""
    trails: list[TrailPlan] | None = Field(None, max_length=40)
    """One for each trail that it owes. Left out, the server routes them all."""

    def paths(self) -> list[Sequence[object]]:
        return [trail.path for trail in self.trails or () if trail.path]


class ObjectiveAction(Action):
    """Place the next control point."""

    type: Literal["objective"] = "objective"
    at: Point | None = None
    """Its centre. Left out, the server picks a fair place."""


class UndoAction(Action):
    """Take back one's own last placement, until the next roll. The dice stand."""

    type: Literal["undo"] = "undo"


SetupAction = RollAction | PlaceAction | ConsentAction | CrossAction | SkipAction | TrailsAction | UndoAction
"""What a placer carries out. Control points need no placer."""
