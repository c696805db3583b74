"""Convex hulls, each known by how far it reaches in every direction.

Turning such a hull shifts its list of reaches, moving it adds to them, and two hulls lie apart by the most that one
starts beyond the other's end. So a whole batch of poses is tested by a few operations on small integers.
Coordinates here run from the centre of the board, so that a twin's are the negatives of its original's.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Floats

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Units = NDArray[np.int16]
"""Lengths in 64ths of an inch. Sixteen bits hold 512 in, which is more than the diagonal of any board."""

UNITS_PER_INCH = 64
FAR = 400 * UNITS_PER_INCH
"""Farther than anything on a board."""
FLOAT_ERROR = 1e-3
"""Units by which arithmetic can carry a length that is exactly whole over to the next."""

DIRECTIONS = 240
"""In a full turn. A pose's turn is counted in these too."""
HALF_TURN = DIRECTIONS // 2
QUARTER_TURN = DIRECTIONS // 4
SNAP_TURN = DIRECTIONS // 24
"""Fifteen degrees."""
EAST, SOUTH, WEST, NORTH = range(0, DIRECTIONS, QUARTER_TURN)
EVERY_DIRECTION = np.arange(DIRECTIONS)
MAIN_DIRECTIONS = EVERY_DIRECTION[::SNAP_TURN]
"""Enough to measure distances by. They understate one by under 1%, plus a little beside a side that lies askew."""
COSINES, SINES = np.array([geometry.direction(number / DIRECTIONS) for number in range(DIRECTIONS)]).T.copy()


def units(inches: float) -> int:
    """A length in units, rounded up."""
    return math.ceil(inches * UNITS_PER_INCH - FLOAT_ERROR)


def units_up(inches: Floats) -> Units:
    """Lengths in units, rounded up, so that a hull is never smaller than its piece."""
    return np.ceil(inches * UNITS_PER_INCH - FLOAT_ERROR).astype(np.int16)


def along(directions: Ints, xs: Floats, ys: Floats) -> Floats:
    """How far each point lies in each direction: a row for a direction, and a column for a point."""
    return np.asarray(COSINES[directions, None] * xs + SINES[directions, None] * ys)


def reach_of(points: Sequence[XY]) -> Floats:
    """The inches that some points reach from the origin, in every direction."""
    xs, ys = np.array(points).T
    return np.asarray(along(EVERY_DIRECTION, xs, ys).max(axis=1))


def reaches_of(groups: Sequence[Sequence[XY]], centre: XY, margin: float = 0) -> Units:
    """A column of reaches for each group of points on a board, grown by a margin."""
    if not groups:
        return np.empty((DIRECTIONS, 0), dtype=np.int16)
    most = max(len(group) for group in groups)
    padded = np.array([[*group, *[group[0]] * (most - len(group))] for group in groups]) - centre
    xs, ys = padded.transpose(2, 1, 0).reshape(2, -1)
    by_point = along(EVERY_DIRECTION, xs, ys).reshape(DIRECTIONS, most, len(groups))
    return units_up(by_point.max(axis=1) + margin)


def turned_half_round(reaches: Units) -> Units:
    """The reaches of hulls' twins. The rows may be any directions that are evenly spread."""
    half = len(reaches) // 2
    return np.concatenate([reaches[half:], reaches[:half]])


def with_twins(reaches: Units) -> Units:
    """The columns of some hulls, and then those of their twins."""
    return np.concatenate([reaches, turned_half_round(reaches)], axis=1)


def distances_between(ours: Units, theirs: Units) -> Units:
    """A row for each of their hulls and a column for each of ours. A distance is negative where they overlap."""
    their_starts = -turned_half_round(theirs)
    return np.asarray((their_starts[:, :, None] - ours[:, None, :]).max(axis=0))


def nearest_direction(xs: Floats, ys: Floats) -> Ints:
    """The direction in which each vector points."""
    # Within a quarter turn, the share of a vector that lies along y rises with its angle.
    share = np.abs(ys) / np.maximum(np.abs(xs) + np.abs(ys), geometry.FLOAT_ERROR)
    in_quarter = np.searchsorted(_SHARES_BETWEEN_DIRECTIONS, share)
    in_half = np.where(xs < 0, HALF_TURN - in_quarter, in_quarter)
    return np.asarray(np.where(ys < 0, -in_half, in_half) % DIRECTIONS)


def _shares_between_directions() -> Floats:
    ways = [geometry.direction((number + 0.5) / DIRECTIONS) for number in range(QUARTER_TURN)]
    return np.array([y / (x + y) for x, y in ways])


_SHARES_BETWEEN_DIRECTIONS = _shares_between_directions()


def stretches(path: Sequence[XY], length: float) -> list[list[XY]]:
    """A path in even stretches of at most this length, each of which its hull follows closely."""
    total = geometry.stations(path)[-1]
    count = max(1, math.ceil(total / length))
    return [geometry.stretch(path, total * number / count, total * (number + 1) / count) for number in range(count)]


def depths_outside(outline: Sequence[XY], xs: Floats, ys: Floats) -> Floats:
    """The inches from each point to an outline's rim: negative inside it."""
    nearest = np.full(xs.shape, np.inf)
    inside = np.zeros(xs.shape, dtype=bool)
    corners = geometry.closed(outline)
    for (start_x, start_y), (end_x, end_y) in pairwise(corners):
        side_x = end_x - start_x
        side_y = end_y - start_y
        to_x = xs - start_x
        to_y = ys - start_y
        squared_length = max(side_x * side_x + side_y * side_y, geometry.FLOAT_ERROR)
        share = np.clip((to_x * side_x + to_y * side_y) / squared_length, 0, 1)
        off_x = to_x - share * side_x
        off_y = to_y - share * side_y
        nearest = np.minimum(nearest, off_x * off_x + off_y * off_y)
        inside ^= ((ys < start_y) != (ys < end_y)) & ((to_x * side_y < to_y * side_x) == (side_y > 0))
    inches = np.sqrt(nearest)
    return np.asarray(np.where(inside, -inches, inches))
