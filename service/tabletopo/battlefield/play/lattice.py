"""Evenly spaced points over a board, and which of them lie in an outline."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import XY, Floats, Points

Mask = NDArray[np.bool_]
"""A yes or a no for each point of a lattice, by row and then by column."""
Indexes = NDArray[np.intp]
Window = tuple[slice, slice]
"""Some rows and columns of a lattice."""

# Cells are a hair smaller than their side, and unlike each way. Otherwise a side at 45 degrees would run through their
# middles, and a piece would get them where its twin did not.
SQUEEZE_ACROSS = 1 - 1e-7
SQUEEZE_DOWN = 1 - 2.718e-7


class Axis(NamedTuple):
    """The places of a lattice's rows, or of its columns."""

    first: float
    spacing: float
    size: int

    @classmethod
    def centred(cls, length: float, spacing: float, size: int) -> Self:
        return cls(length / 2 - spacing * (size - 1) / 2, spacing, size)

    def reversed_in(self, length: float) -> "Axis":
        return self._replace(first=length - self.first - self.spacing * (self.size - 1))

    def places(self, indexes: Indexes) -> Floats:
        return self.first + indexes * self.spacing

    def count_before(self, places: Floats) -> Indexes:
        """How many rows or columns lie before each place."""
        counts = np.ceil((places - self.first) / self.spacing)
        return np.minimum(np.maximum(counts, 0), self.size).astype(np.intp)

    def nearest(self, places: Floats) -> Indexes:
        return np.minimum(self.count_before(places - self.spacing / 2), self.size - 1)


class Stamp(NamedTuple):
    """The points in an outline, as a mask of just the box round them."""

    window: Window
    mask: Mask


class Lattice(NamedTuple):
    """Rows and columns of points."""

    columns: Axis
    rows: Axis

    @classmethod
    def of_points(cls, board: Board, across: float, down: float) -> Self:
        """Points so many inches apart, each way. The first is half as far from the north-west corner."""
        columns = Axis(across / 2, across, round(board.width / across))
        rows = Axis(down / 2, down, round(board.depth / down))
        return cls(columns, rows)

    @classmethod
    def of_cells(cls, board: Board, side: float) -> Self:
        """The middles of square cells that cover the board. Half a turn carries each to another."""
        columns = Axis.centred(board.width, side * SQUEEZE_ACROSS, 2 * math.ceil(board.width / side / 2))
        rows = Axis.centred(board.depth, side * SQUEEZE_DOWN, 2 * math.ceil(board.depth / side / 2))
        return cls(columns, rows)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.size, self.columns.size

    def opposite(self, board: Board) -> "Lattice":
        """As it lies when the board is turned half round."""
        return Lattice(self.columns.reversed_in(board.width), self.rows.reversed_in(board.depth))

    def halved(self) -> "Lattice":
        """The middles of the squares of four points each."""
        columns, rows = (Axis(axis.first + axis.spacing / 2, 2 * axis.spacing, axis.size // 2) for axis in self)
        return Lattice(columns, rows)

    def points(self, mask: Mask) -> Floats:
        """The x and y of each chosen point."""
        rows, columns = np.nonzero(mask)
        return np.column_stack([self.columns.places(columns), self.rows.places(rows)])

    def around(self, point: XY, reach: float) -> Window:
        """The points that are within `reach` of a place, each way."""
        left, right = self.columns.count_before(np.array([point[0] - reach, point[0] + reach])).tolist()
        top, bottom = self.rows.count_before(np.array([point[1] - reach, point[1] + reach])).tolist()
        return slice(top, bottom), slice(left, right)

    def squared_distances(self, point: XY, window: Window) -> Floats:
        """From a place to each point of a window."""
        dx = self.columns.places(np.arange(self.columns.size)[window[1]]) - point[0]
        dy = self.rows.places(np.arange(self.rows.size)[window[0]]) - point[1]
        return (dx * dx)[None, :] + (dy * dy)[:, None]

    def inside(self, outline: Points) -> Mask:
        window, mask = self.stamp(outline)
        whole = np.zeros(self.shape, dtype=bool)
        whole[window] = mask
        return whole

    def stamp(self, outline: Points) -> Stamp:
        """A point is inside if an odd number of the outline's edges cross its row to the west of it."""
        rows, columns = self._crossings(outline)
        if not len(rows):
            return Stamp((slice(0, 0), slice(0, 0)), np.zeros((0, 0), dtype=bool))
        top = int(rows.min())
        left = int(columns.min())
        height = int(rows.max()) + 1 - top
        width = int(columns.max()) + 1 - left
        crossings = np.bincount((rows - top) * width + columns - left, minlength=height * width)
        is_odd = (crossings.astype(np.uint8) & 1).view(bool).reshape(height, width)
        # Each row's last crossing leads out again, so the last column is empty. It may lie off the board.
        mask = np.logical_xor.accumulate(is_odd, axis=1)[:, :-1]
        return Stamp((slice(top, top + height), slice(left, left + width - 1)), mask)

    def _crossings(self, outline: Points) -> tuple[Indexes, Indexes]:
        """Wherever an edge crosses a row: that row, and the first column to the east."""
        xs, ys = np.array([*outline, outline[0]], dtype=float).T
        rows_above = self.rows.count_before(ys)
        first_rows = np.minimum(rows_above[:-1], rows_above[1:])
        row_counts = np.abs(rows_above[1:] - rows_above[:-1])
        edges = np.repeat(np.arange(len(outline)), row_counts)
        earlier_crossings = np.cumsum(row_counts) - row_counts
        rows = np.arange(len(edges)) + (first_rows - earlier_crossings)[edges]
        share_of_edge = (self.rows.places(rows) - ys[edges]) / (ys[1:] - ys[:-1])[edges]
        return rows, self.columns.count_before(xs[edges] + share_of_edge * (xs[1:] - xs[:-1])[edges])
