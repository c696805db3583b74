"""Measuring with GEOS. Its last digits vary between versions, so every measure is rounded before it is compared."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from tabletopo.battlefield.geometry import XY, Points

Shape = BaseGeometry

TOUCH = 0.05
"""How near two things must come to count as touching, in inches."""
SLIVER = 0.05
"""The square inches of overlap that rounding to the grid can cause."""


def rounded(measure: float) -> float:
    # The nudge keeps a measure that is exactly halfway, as grid coordinates often give, off the rounding edge.
    return round(float(measure) + 1e-7, 2)


@lru_cache(maxsize=1024)
def polygon(outline: Points) -> Polygon:
    return shapely.polygons(shapely.linearrings(outline)) if len(set(outline)) > 2 else Polygon()


@lru_cache(maxsize=1024)
def line(path: Points) -> LineString:
    return shapely.linestrings(path)


@lru_cache(maxsize=64)
def spot(point: XY) -> shapely.Point:
    return shapely.points(point)


@lru_cache(maxsize=256)
def band(path: Points, width: float) -> Shape:
    """The ground that a trail covers."""
    return line(path).buffer(width / 2, quad_segs=4, cap_style="flat")


def is_sound(outline: Points) -> bool:
    """Whether an outline encloses some ground and does not cross itself."""
    shape = polygon(outline)
    return not shape.is_empty and shape.is_valid and shape.area > 0.001


def gap(one: Shape, other: Shape) -> float:
    return rounded(shapely.distance(one, other))


def overlap(one: Shape, other: Shape) -> float:
    return rounded(one.intersection(other).area) if one.intersects(other) else 0.0


def across(outline: Points) -> float:
    """The distance between an outline's two farthest points."""
    points = np.array(outline)
    dx, dy = points[:, 0, None] - points[:, 0], points[:, 1, None] - points[:, 1]
    return rounded(np.sqrt((dx * dx + dy * dy).max()))


def narrowest(outline: Points) -> float:
    """The width of the widest circle about an outline's centroid that stays within it."""
    shape = polygon(outline)
    return rounded(2 * shape.exterior.distance(shape.centroid)) if shape.contains(shape.centroid) else 0.0


def union(shapes: Iterable[Shape]) -> Shape:
    return shapely.union_all(list(shapes))


def members(shape: Shape) -> Iterator[Any]:
    """The single points, lines and polygons of a result."""
    for part in getattr(shape, "geoms", ()):
        yield from members(part)
    if not hasattr(shape, "geoms") and not shape.is_empty:
        yield shape
