"""How far a model must walk from its zone to each objective."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import point_shape, polygon
from tabletopo.battlefield.play.lattice import Mask
from tabletopo.battlefield.play.passage import standing_room
from tabletopo.battlefield.play.terrain import Terrain

WALKER = 1
"""Inches across the base whose walks are measured."""
EQUALLY_NEAR = 0.001
"""The most by which two squared distances differ, where the cells' squeeze alone sets them apart."""

# The cost of each move from square to square. With these three, a walk at any angle is right to 2%.
STRAIGHT = 5
DIAGONAL = 7
KNIGHT = 11


class Floor:
    """Where a walker can go. A walk that must bend is followed over squares of four cells.

    A set of squares is one integer, with a bit for each square and an empty one between rows.
    """

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._room = standing_room(terrain, WALKER)
        self._open_squares = ~_squares_touching(~self._room)
        self._squares = terrain.cells.halved()
        self._row = self._open_squares.shape[1] + 1
        self._inches_per_cost = 2 * terrain.cell / STRAIGHT

    def walks(self, outline: Points, zone: Mask, goals: Sequence[XY]) -> list[float | None]:
        """The inches to each goal, or to the standing room nearest to it.

        None where there is no way, or only one that is longer than the board's width and depth together.
        """
        walks: list[float | None] = []
        roundabout = {}
        for number, goal in enumerate(goals):
            start = _nearest_point(outline, goal)
            walks.append(geometry.distance(start, goal))
            if start != goal and not self._is_open_between(start, goal):
                roundabout[number] = self._squares_at(goal)
        costs = self._costs(_bits(_squares_touching(zone)), roundabout)
        for number in roundabout:
            walks[number] = costs[number] * self._inches_per_cost if number in costs else None
        return walks

    def _is_open_between(self, start: XY, end: XY) -> bool:
        cells = self._terrain.cells
        steps = min(math.ceil(2 * geometry.distance(start, end) / self._terrain.cell), 2 * sum(cells.shape))
        shares = np.arange(steps + 1) / steps
        columns = cells.columns.nearest(start[0] + shares * (end[0] - start[0]))
        rows = cells.rows.nearest(start[1] + shares * (end[1] - start[1]))
        return bool(self._room[rows, columns].all())

    def _squares_at(self, goal: XY) -> int:
        """The open squares that are nearest to a point. On a corner between squares there are four."""
        distances = self._squares.squared_distances(goal, (slice(None), slice(None)))
        distances[~self._open_squares] = np.inf
        return _bits(distances <= distances.min() + EQUALLY_NEAR)

    def _costs(self, start: int, goals: dict[int, int]) -> dict[int, int]:
        """The least cost of reaching each goal that can be reached, found by spreading out one unit at a time."""
        board = self._terrain.board
        row = self._row
        free = _bits(self._open_squares)
        waiting = dict(goals)
        costs = {}
        # What could be reached for each of the last few costs, and the same after one more straight move.
        reached = deque([0] * KNIGHT, maxlen=KNIGHT)
        stepped = deque([0] * KNIGHT, maxlen=KNIGHT)
        now = start & free
        for cost in range(math.ceil((board.width + board.depth) / self._inches_per_cost)):
            for number in [number for number, goal in waiting.items() if goal & now]:
                costs[number] = cost
                del waiting[number]
            if not waiting or now == reached[0]:
                break
            reached.append(now)
            stepped.append((now << 1 | now >> 1 | now << row | now >> row) & free)
            # A knight's move is a straight one and then a diagonal one, so it cannot jump a wall.
            before_diagonal = reached[-DIAGONAL] | stepped[-KNIGHT]
            sideways = before_diagonal << 1 | before_diagonal >> 1
            now |= stepped[-STRAIGHT] | (sideways << row | sideways >> row) & free
        return costs


def _nearest_point(outline: Points, goal: XY) -> XY:
    """Of a zone, inside or on its rim."""
    if polygon(outline).intersects(point_shape(goal)):
        return goal
    point, _ = geometry.nearest_on(geometry.closed(outline), goal)
    return point


def _squares_touching(cells: Mask) -> Mask:
    rows = cells[::2] | cells[1::2]
    return rows[:, ::2] | rows[:, 1::2]


def _bits(squares: Mask) -> int:
    spaced = np.zeros((squares.shape[0], squares.shape[1] + 1), dtype=bool)
    spaced[:, :-1] = squares
    return int.from_bytes(np.packbits(spaced, axis=None, bitorder="little").tobytes(), "little")
