"""Whether two pieces that stand square to the table abut."""

from collections.abc import Sequence
from itertools import pairwise

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY

SHORTEST_JOINT = 1
"""Inches along which two pieces must touch. A mere corner looks like an accident."""
SAME_LINE = 0.02
"""Inches within which two sides lie on one line."""


def share_a_side(one: Sequence[XY], other: Sequence[XY], longest: float) -> bool:
    """Whether two outlines meet, for no more than so many inches, along a side that is square to the table."""
    for axis in (0, 1):
        for level, start, end in _upright_sides(one, axis):
            for other_level, other_start, other_end in _upright_sides(other, axis):
                shared = min(end, other_end) - max(start, other_start)
                if abs(level - other_level) < SAME_LINE and shared > SHORTEST_JOINT - SAME_LINE:
                    return shared <= longest
    return False


def _upright_sides(outline: Sequence[XY], axis: int) -> list[tuple[float, float, float]]:
    """For each side on which one coordinate is constant: that coordinate, and the least and the most of the other."""
    sides = []
    for start, end in pairwise(geometry.closed(outline)):
        if start[axis] == end[axis]:
            low, high = sorted((start[1 - axis], end[1 - axis]))
            sides.append((start[axis], low, high))
    return sides
