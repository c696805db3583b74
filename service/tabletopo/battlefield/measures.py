"""Measuring with GEOS. Its last digits vary between versions, so every measure is rounded before it is compared."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry, BaseMultipartGeometry

from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.intricate import is_intricate, near_rim, shared_area

Shape = BaseGeometry

TOUCH = 0.05
"""How near two things must come to count as touching, in inches."""
SLIVER = 0.05
"""The square inches of overlap that rounding to the grid can cause."""
LEAST_AREA = 0.001
"""The square inches below which an outline encloses nothing."""
NUDGE = 1e-7
"""Added before rounding. It keeps a measure that is exactly halfway, as grid coordinates often give, off the edge."""
SHARE_NUDGE = 1e-9
"""The same, for a share from 0 to 1."""
MANY_EDGE_PAIRS = 4_000
"""Two polygons with more pairs of edges than this could cross often enough to make GEOS the slower way."""


def rounded(measure: float) -> float:
    """To a hundredth."""
    return round(float(measure) + NUDGE, 2)


def in_tenths(measure: float) -> float:
    return round(measure + NUDGE, 1)


def in_thousandths(share: float) -> float:
    return round(share + SHARE_NUDGE, 3)


@lru_cache(maxsize=1024)
def polygon(outline: Points) -> Polygon:
    """An empty polygon, if the outline has fewer than three different corners."""
    if len(set(outline)) < 3:
        return Polygon()
    return shapely.polygons(shapely.linearrings(outline))


@lru_cache(maxsize=1024)
def line(path: Points) -> LineString:
    return shapely.linestrings(path)


@lru_cache(maxsize=64)
def point_shape(point: XY) -> shapely.Point:
    return shapely.points(point)


@lru_cache(maxsize=256)
def trail_shape(path: Points, width: float) -> Shape:
    """The ground that a trail covers."""
    return line(path).buffer(width / 2, quad_segs=4, cap_style="flat")


def is_sound(outline: Points) -> bool:
    """Whether an outline encloses some ground and does not cross itself."""
    shape = polygon(outline)
    return not shape.is_empty and shape.is_valid and shape.area > LEAST_AREA


def gap(one: Shape, other: Shape) -> float:
    """The inches between two shapes."""
    return rounded(shapely.distance(one, other))


def overlap(one: Shape, other: Shape) -> float:
    """The square inches that two shapes share."""
    if not one.intersects(other):
        return 0.0
    if isinstance(one, Polygon) and isinstance(other, Polygon) and not (one.interiors or other.interiors):
        edge_pairs = shapely.get_num_coordinates(one) * shapely.get_num_coordinates(other)
        if edge_pairs > MANY_EDGE_PAIRS:
            return rounded(shared_area(one, other))
    return rounded(one.intersection(other).area)


def grown(shape: Shape, reach: float, quad_segs: int = 16) -> Shape:
    """Some ground, with all that lies within `reach` of it. A quarter circle has `quad_segs` sides."""
    if is_intricate(shape):
        return shape.union(near_rim(shape, reach, quad_segs))
    return shape.buffer(reach, quad_segs=quad_segs)


def shrunk(shape: Shape, reach: float, quad_segs: int = 16) -> Shape:
    """The part of some ground that lies more than `reach` from its rim."""
    if is_intricate(shape):
        return shape.difference(near_rim(shape, reach, quad_segs))
    return shape.buffer(-reach, quad_segs=quad_segs)


def across(outline: Points) -> float:
    """The distance between an outline's two farthest points."""
    xs, ys = np.array(outline).T
    dx = xs[:, None] - xs
    dy = ys[:, None] - ys
    return rounded(np.sqrt((dx * dx + dy * dy).max()))


def narrowest(outline: Points) -> float:
    """The width of the widest circle about an outline's centroid that stays within it."""
    shape = polygon(outline)
    if not shape.contains(shape.centroid):
        return 0.0
    return rounded(2 * shape.exterior.distance(shape.centroid))


def union(shapes: Iterable[Shape]) -> Shape:
    return shapely.union_all(list(shapes))


def members(shape: Shape) -> Iterator[Any]:
    """The single points, lines and polygons of a result."""
    if isinstance(shape, BaseMultipartGeometry):
        for part in shape.geoms:
            yield from members(part)
    elif not shape.is_empty:
        yield shape
