"""The river of a battle, from a player's own line or from a piece of a layout."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.board import Board, Inches
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Path, Point, Points, grid, length, locate, point_at, snap
from tabletopo.battlefield.measures import is_sound, line
from tabletopo.battlefield.pieces import Label, Piece
from tabletopo.faults import Refusal, find, refusal, refuse_over
from tabletopo.games.toxic_river.river import River, RiverCrossing
from tabletopo.limits import Limits
from tabletopo.model import Model, Named

STRAIGHT = ((0.0, 24.0), (48.0, 24.0))
USUAL_WIDTH = 4.0
LONGEST_RIVER = 1000
"""In inches."""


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
    """The river that a plan describes, on a layout if there is one. Refuses one that cannot be played on."""
    piece = _river_piece(plan, field)
    drawn = piece.path if piece else plan.path
    path = drawn or STRAIGHT
    if plan.flow == "reverse":
        path = path[::-1]
    most_points = max(len(points) for points in (path, *plan.terrain))
    refuse_over(most_points, limits.max_points, "points in a path", "river")
    refuse_over(length(path), LONGEST_RIVER, "inches of river", "river.path")
    board = field.board if field else plan.board
    if not line(path).is_simple or (board and board.overhang(path) > 0):
        raise _river_refusal("The river must lie on the board, and not cross itself.", "path")
    if not all(map(is_sound, plan.terrain)):
        raise _river_refusal("An outline of terrain crosses itself or encloses nothing.", "terrain")
    piece_width = piece.width if piece else None
    width = plan.width or piece_width or USUAL_WIDTH
    crossings = [_crossing(path, width, crossing) for crossing in _crossing_plans(plan, piece)]
    terrain = list(plan.terrain)
    if field:
        terrain += [other.outline for other in field.pieces if other is not piece and not field.rules[other.kind].band]
    return River(path=path, width=width, crossings=crossings, terrain=terrain, board=board)


def _river_piece(plan: RiverPlan, field: Battlefield | None) -> Piece | None:
    if plan.piece and (plan.path or field is None):
        raise _river_refusal("A river's piece needs a layout, and takes the place of a path.", "piece")
    if field is None or plan.path:
        return None
    lines = {piece.id.lower(): piece for piece in field.pieces if piece.path}
    if not lines:
        raise _river_refusal("This layout has no piece with a centre line. Give the river's own path.", "path")
    return find(lines, plan.piece or next(iter(lines)), "line piece", code="invalid", where="river.piece")


def _crossing_plans(plan: RiverPlan, piece: Piece | None) -> list[RiverCrossingPlan]:
    if plan.crossings is not None:
        return plan.crossings
    if piece is None:
        return []
    return [RiverCrossingPlan(at=crossing.at) for crossing in piece.crossings]


def _crossing(path: Points, width: float, plan: RiverCrossingPlan) -> RiverCrossing:
    along = distance_along(path, width, plan.at, plan.along, "A crossing", "river.crossings")
    middle, _ = point_at(path, along)
    return RiverCrossing(along=along, at=snap(middle), low=plan.low)


def distance_along(
    path: Sequence[XY], reach: float, at: XY | None, along: float | None, what: str, where: str
) -> float:
    """Where on a river something lies, whichever way it was given. A point may be `reach` from the centre line."""
    if at is not None and along is None:
        along, away = locate(path, at)
        _refuse_off_river(what, grid(away), "from the river's centre line", reach, where)
        return grid(along)
    if along is not None and at is None:
        _refuse_off_river(what, along, "along the river", length(path), where)
        return along
    raise refusal("invalid", f"{what} takes either `at` or `along`.", rule="invalid-field", where=where)


def _refuse_off_river(what: str, inches: float, direction: str, limit: float, where: str) -> None:
    if inches > limit:
        message = f"{what} lies {inches:g} in {direction}; it may be {limit:g} in."
        raise refusal("illegal", message, rule="on-river", where=where, measured=inches, limit=limit)


def _river_refusal(message: str, where: str) -> Refusal:
    return refusal("invalid", message, rule="river", where=f"river.{where}")
