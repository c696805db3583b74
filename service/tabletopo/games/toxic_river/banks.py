"""Where the river, the terrain and the board's edge leave room for a base on a bank."""

from functools import cached_property, partial
from itertools import pairwise

import numpy as np

from tabletopo.battlefield.geometry import XY, heading, length, stations
from tabletopo.games.toxic_river.clearance import Areas, Lines, clearances
from tabletopo.games.toxic_river.river import Bank, River

MARKS_PER_INCH = 100
"""A bank is tried at marks along the centre line. Mark 0 is the upstream end."""
TOUCHING = 1e-6
"""A base that overlaps something by less than so many inches only touches it."""
OVERHANG = 0.1137
"""The inches that a base may hang over the water. It is off the grid, so that no rounding error decides a tie."""
SNAPPING = 0.015
"""The most that snapping two points to the grid can change the distance between them, in inches."""


def mark_at(along: float) -> int:
    return round(along * MARKS_PER_INCH)


class Banks:
    """A river's banks, with what has been learnt of them. It serves one move, and is never stored or shared."""

    def __init__(self, river: River) -> None:
        self.river = river
        self.length = length(river.path)
        self._corners = np.array(river.path)
        self._stations = np.array(stations(river.path))
        self._headings = np.array([heading(start, end) for start, end in pairwise(river.path)])
        # A wider base that touches the bank at a mark covers all that a narrower one does. So what blocks one fighter
        # is remembered for the next, as a width of base from which none fits.
        marks = mark_at(self.length) + 1
        self._too_wide: dict[Bank, np.ndarray] = {"left": np.full(marks, np.inf), "right": np.full(marks, np.inf)}

    @cached_property
    def _terrain(self) -> Areas:
        return Areas(self.river.terrain)

    @cached_property
    def _centre_line(self) -> Lines:
        return Lines([self.river.path])

    def points(self, along: np.ndarray, bank: Bank, base: float) -> np.ndarray:
        """`River.beside` for many distances at once, with the same arithmetic."""
        legs = np.clip(np.searchsorted(self._stations, along, side="right") - 1, 0, len(self._headings) - 1)
        ways = self._headings[legs]
        centres = self._corners[legs] + ways * (along - self._stations[legs])[:, None]
        lefts = np.column_stack([ways[:, 1], -ways[:, 0]])
        unsnapped = centres + lefts * self.river.offset_to(bank, base)
        return np.asarray(np.floor(unsnapped * 100 + 0.5) / 100)

    def point(self, along: float, bank: Bank, base: float) -> XY:
        x, y = self.points(np.array([along]), bank, base)[0].tolist()
        return x, y

    def marks_to_try(self, first: int, last: int, bank: Bank, base: float) -> np.ndarray:
        """The marks from one to another, less those at which such a base is already known not to fit."""
        return first + np.flatnonzero(self._too_wide[bank][first : last + 1] > base)

    def is_clear_of_terrain(self, marks: np.ndarray, points: np.ndarray, bank: Bank, base: float) -> np.ndarray:
        """For a base at each mark, whose middle is the point given."""
        room = clearances(points, partial(self.terrain_clearance, base=base))
        self._remember(marks, room, bank, base)
        return room > 0

    def is_dry(self, marks: np.ndarray, points: np.ndarray, bank: Bank, base: float) -> np.ndarray:
        """For a base at each mark, whose middle is the point given."""
        room = clearances(points, partial(self._water_clearance, base=base))
        self._remember(marks, room, bank, base)
        return room > 0

    def _remember(self, marks: np.ndarray, room: np.ndarray, bank: Bank, base: float) -> None:
        # A base that is narrower by some amount gains at most that much clearance.
        blocked = room < -SNAPPING
        self._too_wide[bank][marks[blocked]] = base + room[blocked] + SNAPPING

    def terrain_clearance(self, points: np.ndarray, base: float) -> np.ndarray:
        return np.asarray(self._terrain.distances(points) - (base / 2 - TOUCHING))

    def _water_clearance(self, points: np.ndarray, base: float) -> np.ndarray:
        """On the inside of a bend, a base beside one leg can hang over the next."""
        return np.asarray(self._centre_line.distances(points) - ((self.river.width + base) / 2 - OVERHANG))

    def on_board(self, points: np.ndarray) -> np.ndarray:
        board = self.river.board
        if board is None:
            return np.ones(len(points), dtype=bool)
        xs, ys = points.T
        return np.asarray((xs >= 0) & (xs <= board.width) & (ys >= 0) & (ys <= board.depth))
