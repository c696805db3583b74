"""How far each whole-inch point of a board lies from the things on it."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.measures import polygon
from tabletopo.battlefield.pieces import Piece
from tabletopo.generator.v1.curves import Floats

LEGS_PER_WINDOW = 8
"""A long path is measured in stretches, each only against the points near it."""
RIM_SLACK = 1e-6
"""Inches. Points are tested this far off the lattice, so that none lies exactly on an outline."""


class Window(NamedTuple):
    """The distances to one thing from a block of points."""

    rows: slice
    columns: slice
    inches: NDArray[np.float32]


class Lattice(NamedTuple):
    """The whole-inch points of a board, and the distance beyond which nothing needs measuring."""

    rows: int
    columns: int
    horizon: float

    @classmethod
    def over(cls, board: Board, horizon: float) -> "Lattice":
        # One more row and column let a point on the far edge be read like any other.
        return cls(math.floor(board.depth) + 2, math.floor(board.width) + 2, horizon)

    def block(self, points: Points, margin: float) -> tuple[slice, slice]:
        """The rows and the columns within a margin of the box round some points."""
        xs, ys = zip(*points, strict=True)
        rows = _within(min(ys) - margin, max(ys) + margin, self.rows)
        columns = _within(min(xs) - margin, max(xs) + margin, self.columns)
        return rows, columns

    def round_strip(self, path: Points, width: float) -> list[Window]:
        firsts = range(0, len(path) - 1, LEGS_PER_WINDOW)
        return [_round_legs(self, path[first : first + LEGS_PER_WINDOW + 1], width / 2) for first in firsts]

    def round_outline(self, outline: Points) -> list[Window]:
        return [*self.round_strip(tuple(geometry.closed(outline)), 0), _inside(self, outline)]

    def round_piece(self, piece: Piece) -> list[Window]:
        if piece.path:
            return self.round_strip(piece.path, piece.width or 0)
        return self.round_outline(piece.outline)


def _within(low: float, high: float, count: int) -> slice:
    start = min(count, max(0, math.floor(low)))
    return slice(start, max(start, min(count, math.ceil(high) + 1)))


@lru_cache(maxsize=192)
def _round_legs(lattice: Lattice, path: Points, reach: float) -> Window:
    rows, columns = lattice.block(path, lattice.horizon + reach)
    points = np.array(path, dtype=np.float32)[:, :, None, None]
    legs = points[1:] - points[:-1]
    leg_x = legs[:, 0]
    leg_y = legs[:, 1]
    squares = np.maximum(leg_x * leg_x + leg_y * leg_y, np.float32(1e-9))
    to_x = np.arange(columns.start, columns.stop, dtype=np.float32) - points[:-1, 0]
    to_y = np.arange(rows.start, rows.stop, dtype=np.float32)[:, None] - points[:-1, 1]
    share = to_x * (leg_x / squares) + to_y * (leg_y / squares)
    np.clip(share, 0, 1, out=share)
    off_x = to_x - share * leg_x
    off_y = to_y - share * leg_y
    nearest = (off_x * off_x + off_y * off_y).min(axis=0)
    return Window(rows, columns, np.sqrt(nearest) - np.float32(reach))


@lru_cache(maxsize=64)
def _inside(lattice: Lattice, outline: Points) -> Window:
    """Zero within an outline."""
    rows, columns = lattice.block(outline, 0)
    xs = np.arange(columns.start, columns.stop) + RIM_SLACK
    ys = np.arange(rows.start, rows.stop)[:, None] + math.pi * RIM_SLACK
    is_inside = shapely.contains_xy(polygon(outline), xs, ys)
    return Window(rows, columns, np.where(is_inside, 0, lattice.horizon).astype(np.float32))


class ClearanceGrid:
    """The inches from each point to the nearest thing added, up to the horizon. On a thing it is 0 or less."""

    def __init__(self, lattice: Lattice, windows: Iterable[Window] = ()) -> None:
        self.inches = np.full((lattice.rows, lattice.columns), lattice.horizon, dtype=np.float32)
        self.add(windows)

    def add(self, windows: Iterable[Window]) -> None:
        for window in windows:
            block = self.inches[window.rows, window.columns]
            np.minimum(block, window.inches, out=block)

    def at(self, points: Floats) -> Floats:
        """The clearance between the lattice's points, by interpolation. Off the board, it is that at the edge."""
        rows, columns = self.inches.shape
        x = np.minimum(np.maximum(points[..., 0], 0), columns - 1.001)
        y = np.minimum(np.maximum(points[..., 1], 0), rows - 1.001)
        column = x.astype(np.intp)
        row = y.astype(np.intp)
        x -= column
        y -= row
        corner = row * columns + column
        flat = self.inches.ravel()
        upper = flat[corner] * (1 - x) + flat[corner + 1] * x
        lower = flat[corner + columns] * (1 - x) + flat[corner + columns + 1] * x
        return np.asarray(upper + (lower - upper) * y)
