"""What a ruling costs once its board is laid out, in units of about a microsecond."""

from typing import NamedTuple

from tabletopo.battlefield.geometry import distance
from tabletopo.rulings.areas.documents import Journey, Reach
from tabletopo.rulings.bases import base_of
from tabletopo.rulings.exposing import MOST_CORNERS
from tabletopo.rulings.move_documents import Moving
from tabletopo.rulings.scene import base_for_sight
from tabletopo.rulings.sight_documents import Looking, SightLine

WORK_PER_RULING = 1_000
WORK_PER_LAYOUT_POINT = 2
"""Building the ground from one point of a layout, and crossing its rim once."""
WORK_PER_LEG = 100
"""Cutting one leg of a path into runs, on an empty board."""
WORK_PER_LEG_AND_POINT = 0.1
"""Each leg may cross any rim. This suits outlines that overlap, which take far longer than a legal board."""
WORK_PER_WIDENED_POINT = 15
WORK_PER_MODEL = 200

WORK_PER_SEARCH = 2_000
WORK_PER_CORNER = 60
WORK_PER_PAIR_OF_CORNERS = 0.08
CORNERS_PER_MODEL = 24
CROWDING = 3
"""How many times its fair share of the board's corners the ground within range is taken to have."""
MOST_SEARCH_WORK = 1_500_000
"""A search that would take much longer passes a limit, and is refused."""

WORK_PER_LOOKOUT = 1_000
WORK_PER_POINT_IN_VIEW = 12
WORK_PER_SHADOW = 500


class BoardSize(NamedTuple):
    area: float
    pieces: int
    points: int


def move_work(layout_points: int, path_points: int) -> float:
    legs = path_points - 1
    work_per_leg = WORK_PER_LEG + layout_points * WORK_PER_LEG_AND_POINT
    return WORK_PER_RULING + layout_points * WORK_PER_LAYOUT_POINT + legs * work_per_leg


def contact_work(board: BoardSize, moving: Moving) -> float:
    """More, for a move in which the base may count. Only a model with a trait can be killed by a bank."""
    if not (moving.model.footprint or moving.models or moving.model.traits):
        return 0
    return WORK_PER_WIDENED_POINT * min(board.points, MOST_CORNERS) + WORK_PER_MODEL * len(moving.models)


def reach_work(board: BoardSize, asked: Reach) -> float:
    return _search_work(board, asked, across=2 * asked.model.movement)


def route_work(board: BoardSize, asked: Journey) -> float:
    return _search_work(board, asked, across=distance(asked.source, asked.to))


def _search_work(board: BoardSize, moving: Moving, across: float) -> float:
    footprint = moving.model.footprint
    across += 2 * (base_of(footprint).widest if footprint else 1)
    share = min(1, CROWDING * across * across / board.area)
    corners = board.points * share + CORNERS_PER_MODEL * len(moving.models)
    work = WORK_PER_SEARCH + WORK_PER_CORNER * corners + WORK_PER_PAIR_OF_CORNERS * corners * corners
    return min(work, MOST_SEARCH_WORK)


def view_work(board: BoardSize, asked: Looking) -> float:
    work = WORK_PER_LOOKOUT + WORK_PER_POINT_IN_VIEW * min(board.points, MOST_CORNERS)
    return _lookouts(asked) * (work + WORK_PER_SHADOW * (board.pieces + len(asked.models)))


def sight_work(board: BoardSize, asked: SightLine) -> float:
    """A line is traced like a path of one leg. Any part of a footprint may be seen, which takes a whole view."""
    lines = _lookouts(asked) * move_work(board.points, path_points=2) + WORK_PER_MODEL * len(asked.models)
    return lines + (view_work(board, asked) if asked.target and asked.target.footprint else 0)


def _lookouts(asked: Looking) -> int:
    base = base_for_sight(asked.model)
    return 1 + len(base.lookouts(asked.source)) if base else 1
