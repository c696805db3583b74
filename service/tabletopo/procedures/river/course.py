"""The river of a battle, from a player's own line or from a piece of a layout."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import Board, Inches
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Path, Point
from tabletopo.battlefield.measures import is_sound, line
from tabletopo.battlefield.pieces import Label, Piece
from tabletopo.faults import Refusal, find, refusal, refuse_over
from tabletopo.limits import Limits
from tabletopo.model import Model, Named
from tabletopo.rulings.river import River, RiverCrossing

STRAIGHT = ((0.0, 24.0), (48.0, 24.0))
USUAL_WIDTH = 4.0
LONGEST = 1000


class RiverCrossingPlan(Model):
    """A bridge or the like: at a point, or at a distance along the river."""

    at: Point | None = None
    """A point on it."""
    along: Inches | None = None
    """Inches from the river's upstream end."""
    low: bool = True
    """Whether it is no higher than the bank."""


class RiverPlan(Model):
    """A river. With nothing given, it runs straight from `[0, 24]` to `[48, 24]`."""

    path: Path | None = None
    """Its centre line."""
    piece: Label | None = None
    """In place of `path`, the id of a piece of the session's layout. Left out, the layout's first line."""
    width: Annotated[Inches, Field(ge=0.25, le=24)] | None = None
    """Its width. Left out, the piece's, or 4."""
    flow: Annotated[Literal["forward", "reverse"], Named("Flow", "Which way a river runs along its path.")] = "forward"
    """`forward` flows from the path's first point to its last."""
    crossings: list[RiverCrossingPlan] | None = Field(None, max_length=20)
    """Its crossings. Left out, the piece's, all taken as low."""
    terrain: list[Path] = Field(default_factory=list, max_length=100)
    """Outlines on which nobody may land, besides the layout's other pieces."""
    board: Board | None = None
    """The table top, if there is no layout."""


def chart(plan: RiverPlan, field: Battlefield | None, limits: Limits) -> River:
    piece = _piece(plan, field)
    path = (piece.path if piece else plan.path) or STRAIGHT
    path = path[::-1] if plan.flow == "reverse" else path
    refuse_over(max(map(len, (path, *plan.terrain))), limits.max_points, "points in a path", "river")
    refuse_over(g.length(path), LONGEST, "inches of river", "river.path")
    board = field.board if field else plan.board
    if not line(path).is_simple or (board and board.overhang(path) > 0):
        raise _wrong("The river must lie on the board, and not cross itself.", "path")
    if not all(map(is_sound, plan.terrain)):
        raise _wrong("An outline of terrain crosses itself or encloses nothing.", "terrain")
    width = plan.width or (piece and piece.width) or USUAL_WIDTH
    own = [RiverCrossingPlan(at=crossing.at) for crossing in piece.crossings] if piece else []
    crossings = [_crossing(path, width, each) for each in (own if plan.crossings is None else plan.crossings)]
    others = [each for each in field.pieces if each is not piece and not field.rules[each.kind].band] if field else []
    terrain = [*plan.terrain, *(other.outline for other in others)]
    return River(path=path, width=width, crossings=crossings, terrain=terrain, board=board)


def _piece(plan: RiverPlan, field: Battlefield | None) -> Piece | None:
    if plan.piece and (plan.path or field is None):
        raise _wrong("A river's piece needs a layout, and takes the place of a path.", "piece")
    if field is None or plan.path:
        return None
    lines = {piece.id.lower(): piece for piece in field.pieces if piece.path}
    if not lines:
        raise _wrong("This layout has no piece with a centre line. Give the river's own path.", "path")
    return find(lines, plan.piece or next(iter(lines)), "line piece", code="invalid", where="river.piece")


def _crossing(path: g.Points, width: float, plan: RiverCrossingPlan) -> RiverCrossing:
    along = distance_along(path, width, plan.at, plan.along, "A crossing", "river.crossings")
    return RiverCrossing(along=along, at=g.snap(g.point_at(path, along)[0]), low=plan.low)


def distance_along(
    path: Sequence[XY], reach: float, at: XY | None, along: float | None, what: str, where: str
) -> float:
    """Where on a river something lies, whichever way it was given. A point may be `reach` from the centre line."""
    if (at is None) == (along is None):
        raise refusal("invalid", f"{what} takes either `at` or `along`.", rule="invalid-field", where=where)
    measured, limit, sense = along or 0, g.length(path), "along the river"
    if at is not None:
        along, measured = (g.grid(each) for each in g.locate(path, at))
        limit, sense = reach, "from the river's centre line"
    if measured > limit:
        message = f"{what} lies {measured:g} in {sense}; it may be {limit:g} in."
        raise refusal("illegal", message, rule="on-river", where=where, measured=measured, limit=limit)
    return along or 0


def _wrong(message: str, where: str) -> Refusal:
    return refusal("invalid", message, rule="river", where=f"river.{where}")
