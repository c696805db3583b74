"""Measuring shapes whose edges cross by the thousand, such as a heap of many-pointed stars.

GEOS builds a node for every crossing, which can take minutes. These methods build none, or few at a time. No board
that a placer makes comes near needing them.
"""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tabletopo.battlefield.geometry import Floats, Points

Indexes = NDArray[np.intp]

MOST_PLAIN_TURNS = 40
"""The full turns, left and right added together, along the rim of a plain shape. A convex one has 1."""
MOST_PLAIN_CROSSINGS = 50_000
"""The crossings of edges on a plain board. The largest that a placer makes has a few hundred."""
SAMPLED_EDGES = 600
"""The most edges that are tried against one another to estimate the crossings of all."""
LEAST_STRIDE = 7
"""At most one edge in so many is sampled, which keeps the estimate cheap on a small board."""
EDGES_IN_A_RUN = 4
"""How many edges of a rim are widened at once: few enough that they cross little, and enough to keep the runs few."""
EDGES_IN_A_BATCH = 32
"""How many edges are set against all of another polygon's at once. So few keep the arrays in the processor's cache."""
MOST_SCAN_LINES = 256
"""The lines along which an area is sampled."""
MOST_EDGE_TESTS = 25_000_000
"""Scan lines times edges. The very largest boards get fewer lines, to keep to this."""


def is_intricate(shape: BaseGeometry) -> bool:
    """Whether a line or a rim doubles back so often that widening it in one go would be slow."""
    return is_intricate_path(shapely.get_coordinates(shape))


def is_intricate_path(path: Points | Floats) -> bool:
    if len(path) <= 2 * MOST_PLAIN_TURNS:
        return False  # No corner is more than half a turn.
    legs = np.diff(path, axis=0)
    before = legs[:-1]
    after = legs[1:]
    angles = np.arctan2(_cross(before, after), (before * after).sum(axis=1))
    return bool(np.abs(angles).sum() > MOST_PLAIN_TURNS * math.tau)


def near_rim(shape: BaseGeometry, reach: float, quad_segs: int) -> BaseGeometry:
    """The ground within `reach` of a shape's rim. Short runs are widened and merged, so most crossings never arise."""
    runs = []
    for ring in shapely.get_rings(shapely.get_parts(shape)):
        corners = shapely.get_coordinates(ring)
        for first in range(0, len(corners) - 1, EDGES_IN_A_RUN):
            runs.append(shapely.LineString(corners[first : first + EDGES_IN_A_RUN + 1]))
    return shapely.union_all(shapely.buffer(runs, reach, quad_segs=quad_segs))


def shared_area(one: shapely.Polygon, other: shapely.Polygon) -> float:
    """The exact area that two polygons without holes share.

    A polygon is the signed sum of the trapezia under its edges, so the shared area is the signed sum, over each pair
    of edges, of the area under the lower of the two. As both rims are closed, all of that cancels but for half the
    area between the two edges.
    """
    ours = _SlopingEdges(one)
    theirs = _SlopingEdges(other)
    total = 0.0
    for first in range(0, len(ours.left), EDGES_IN_A_BATCH):
        batch = slice(first, first + EDGES_IN_A_BATCH)
        facing = (ours.left[batch, None] < theirs.right) & (ours.right[batch, None] > theirs.left)
        in_batch, their_edge = np.nonzero(facing)
        total += _signed_area_between(ours, first + in_batch, theirs, their_edge)
    return abs(total) / 2


class _SlopingEdges:
    """The edges of a polygon, each as y = intercept + slope * x. Upright ones have no area under them."""

    def __init__(self, shape: shapely.Polygon) -> None:
        corners = shapely.get_coordinates(shape)
        sloping = corners[:-1, 0] != corners[1:, 0]
        starts = corners[:-1][sloping]
        ends = corners[1:][sloping]
        run, rise = (ends - starts).T
        self.left = np.minimum(starts[:, 0], ends[:, 0])
        self.right = np.maximum(starts[:, 0], ends[:, 0])
        self.sign = np.sign(run)
        self.slope = rise / run
        self.intercept = starts[:, 1] - self.slope * starts[:, 0]


def _signed_area_between(ours: _SlopingEdges, our_edge: Indexes, theirs: _SlopingEdges, their_edge: Indexes) -> float:
    """The area between each pair of edges, where one lies over the other, added if they run the same way."""
    left = np.maximum(ours.left[our_edge], theirs.left[their_edge])
    right = np.minimum(ours.right[our_edge], theirs.right[their_edge])

    slope = ours.slope[our_edge] - theirs.slope[their_edge]
    gap_at_zero = ours.intercept[our_edge] - theirs.intercept[their_edge]
    left_gap = gap_at_zero + slope * left
    right_gap = gap_at_zero + slope * right
    # Edges that do not cross have a trapezium between them. Those that do have two triangles, which is less.
    gaps = np.abs(left_gap) + np.abs(right_gap)
    crossed = np.minimum(left_gap * right_gap, 0)
    mean_gap = gaps / 2 + np.divide(crossed, gaps, out=np.zeros_like(gaps), where=gaps > 0)

    signs = ours.sign[our_edge] * theirs.sign[their_edge]
    return float((signs * mean_gap * (right - left)).sum())


def is_tangled(paths: Sequence[Points]) -> bool:
    """Whether these paths cross too often for GEOS to merge them quickly, going by an even sample of their edges."""
    edge_count = sum(len(path) - 1 for path in paths)
    if edge_count * edge_count / 2 <= MOST_PLAIN_CROSSINGS:
        return False
    stride = max(LEAST_STRIDE, math.ceil(edge_count / SAMPLED_EDGES))
    sample = []
    first = 0
    for path in paths:
        sample += [path[start : start + 2] for start in range(first, len(path) - 1, stride)]
        # The stride carries on into the next path, so that short paths are sampled no more than long ones.
        first = (first - (len(path) - 1)) % stride
    starts, ends = np.array(sample).transpose(1, 0, 2)

    # Two edges cross if the ends of each lie on opposite sides of the other.
    legs = (ends - starts)[:, None]
    straddles = _cross(legs, starts - starts[:, None]) * _cross(legs, ends - starts[:, None]) < 0
    crossings = int((straddles & straddles.T).sum()) / 2
    return crossings * stride * stride > MOST_PLAIN_CROSSINGS


def _cross(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def outline_edges(clockwise_outline: Sequence[Sequence[float]]) -> Floats:
    """An outline as rows of a start and an end, for `covered_area`."""
    corners = np.array(clockwise_outline)
    return np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)


def strip_edges(path: Points, width: float) -> Floats:
    """A clockwise rectangle about each leg of a path, for `covered_area`. Slivers outside bends are left out."""
    points = np.array(path)
    starts = points[:-1]
    ends = points[1:]
    legs = ends - starts
    headings = legs / np.linalg.norm(legs, axis=1, keepdims=True)
    left = np.column_stack([headings[:, 1], -headings[:, 0]]) * width / 2
    corners = np.stack([starts + left, ends + left, ends - left, starts - left], axis=1)
    return np.stack([corners, np.roll(corners, -1, axis=1)], axis=2).reshape(-1, 2, 2)


def covered_area(edges: Floats, bounds: tuple[float, float, float, float]) -> float:
    """An estimate of the area within a box that any of some clockwise outlines covers, from level lines across it."""
    west, north, east, south = bounds
    (start_x, start_y), (end_x, end_y) = edges.transpose(1, 2, 0).copy()
    top = max(north, float(start_y.min()))
    bottom = min(south, float(start_y.max()))
    if bottom <= top:
        return 0.0
    line_count = max(1, min(MOST_SCAN_LINES, MOST_EDGE_TESTS // len(edges)))
    spacing = (bottom - top) / line_count
    rise = end_y - start_y
    drift = np.divide(end_x - start_x, rise, out=np.zeros_like(rise), where=rise != 0)

    def met_by(level: float, chosen: NDArray[np.bool_]) -> Floats:
        found = np.flatnonzero(chosen)
        return np.sort(np.clip(start_x[found] + (level - start_y[found]) * drift[found], west, east))

    covered = 0.0
    for level in top + (np.arange(line_count) + 0.5) * spacing:
        starts_below = start_y > level
        ends_below = end_y > level
        # Going east, a line enters a clockwise outline at an edge that runs north, and leaves at one that runs south.
        entries = met_by(level, starts_below & ~ends_below)
        exits = met_by(level, ends_below & ~starts_below)
        # In order, each stretch counts only from where the one before it ended.
        entries[1:] = np.maximum(entries[1:], exits[:-1])
        covered += float((exits - entries).sum())
    return covered * spacing
