"""Knots: places where several trails cross close together. No one trail makes one, so only a whole plan shows it."""

from collections.abc import Sequence

import numpy as np
import shapely

from tabletopo.battlefield.pieces import Trail

KNOT_RADIUS = 8
"""Inches."""
CROSSINGS_IN_A_KNOT = 3


def crossings_in_knots(trails: Sequence[Trail]) -> int:
    """How many crossings of two trails have enough others close by to make a knot."""
    if len(trails) < CROSSINGS_IN_A_KNOT:
        return 0
    lines = np.array([shapely.LineString(trail.path) for trail in trails])
    ones, others = shapely.STRtree(lines).query(lines, predicate="intersects")
    is_first_mention = ones < others
    meetings = shapely.intersection(lines[ones[is_first_mention]], lines[others[is_first_mention]])
    xs, ys = shapely.get_coordinates(meetings).round(2).T
    east = xs[:, None] - xs
    south = ys[:, None] - ys
    neighbours = (east * east + south * south <= KNOT_RADIUS * KNOT_RADIUS).sum(axis=1)
    return int((neighbours >= CROSSINGS_IN_A_KNOT).sum())
