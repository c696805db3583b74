"""Smooth curves through a few control points, in batches. A set-up sheet gives a line or a trail by those points."""

from functools import lru_cache

import numpy as np

from tabletopo.battlefield.board import EDGES, INWARD
from tabletopo.battlefield.geometry import Points
from tabletopo.generator.v1.curves import Floats, Gates, norms, units

LEGS_PER_SPAN = 8
"""The straight legs of a path from one control point to the next."""
MOST_CONTROL_POINTS = 5

_SHARES = (np.arange(LEGS_PER_SPAN) / LEGS_PER_SPAN)[:, None]
# The cubic Hermite basis: how much of the span, of the heading at its start and of that at its end each point takes.
_OF_SPAN = _SHARES * _SHARES * (3 - 2 * _SHARES)
_OF_START = _SHARES * (1 - _SHARES) * (1 - _SHARES)
_OF_END = _SHARES * _SHARES * (_SHARES - 1)


def control_points(path: Points) -> Points | None:
    """The points through which generator 2 drew a path. None for a path that cannot be one of its own."""
    spans, spare_legs = divmod(len(path) - 1, LEGS_PER_SPAN)
    if spare_legs or spans >= MOST_CONTROL_POINTS:
        return None
    return path[::LEGS_PER_SPAN]


def curves_through(controls: Floats, leaving: Floats | float = 0, arriving: Floats | float = 0) -> Floats:
    """A curve through each row of control points.

    `leaving` and `arriving` pull on the headings at its two ends. One of length 1 pulls as hard as the curve itself.
    """
    spans = controls[:, 1:] - controls[:, :-1]
    span_lengths = norms(spans)[:, :, None]
    ways = units(spans)
    headings = np.empty_like(controls)
    headings[:, 1:-1] = units(ways[:, :-1] + ways[:, 1:])
    # Left to itself, an end carries on the bend of the span next to it.
    headings[:, 0] = units(1.5 * ways[:, 0] - 0.5 * headings[:, 1] + leaving)
    headings[:, -1] = units(1.5 * ways[:, -1] - 0.5 * headings[:, -2] + arriving)

    points = controls[:, :-1, None] + _OF_SPAN * spans[:, :, None]
    points += _OF_START * (headings[:, :-1] * span_lengths)[:, :, None]
    points += _OF_END * (headings[:, 1:] * span_lengths)[:, :, None]
    legs = spans.shape[1] * LEGS_PER_SPAN
    return np.concatenate([points.reshape(len(controls), legs, 2), controls[:, -1:]], axis=1)


def whole_inches(points: Floats) -> Floats:
    return np.floor(points + 0.5)


def left_of(ways: Floats) -> Floats:
    """A quarter turn to the left, as seen on the board."""
    return ways[..., ::-1] * (1, -1)


def distances_along(curves: Floats) -> Floats:
    """How far along its curve each point lies."""
    along = np.zeros(curves.shape[:2])
    np.cumsum(norms(curves[:, 1:] - curves[:, :-1]), axis=1, out=along[:, 1:])
    return along


def inset(points: Floats, board_size: Floats) -> Floats:
    """How far within the board each point lies."""
    margins = np.minimum(points, board_size - points)
    return np.asarray(np.minimum(margins[..., 0], margins[..., 1]))


@lru_cache(maxsize=32)
def gates_on_edges(width: float, depth: float, margin: int, spacing: int) -> tuple[Gates, ...]:
    """Whole-inch gates on the north, east, south and west edges, facing in, and `margin` clear of the corners."""
    xs = np.arange(margin, int(width) - margin + 1, spacing, dtype=float)
    ys = np.arange(margin, int(depth) - margin + 1, spacing, dtype=float)
    points = {
        "north": np.column_stack([xs, np.zeros_like(xs)]),
        "east": np.column_stack([np.full_like(ys, width), ys]),
        "south": np.column_stack([xs, np.full_like(xs, depth)]),
        "west": np.column_stack([np.zeros_like(ys), ys]),
    }
    return tuple(Gates(points[edge], np.tile(INWARD[edge], (len(points[edge]), 1))) for edge in EDGES)
