"""Where many rays cross many rims, all at once.

The rays from each origin are sorted by bearing. An edge then meets just those between the bearings of its two ends,
so the work goes by the crossings that there are, and not by rays times edges.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tabletopo.battlefield.geometry import SINES, STEPS_IN_A_TURN, Floats
from tabletopo.battlefield.measures import Shape
from tabletopo.faults import refuse_over

Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]

FULL_TURN = 4
"""A bearing rises with the angle from east through south, by 1 in each quarter, and needs no trigonometry."""
BEARINGS_OF_AN_ORIGIN = 2 * FULL_TURN
"""How far apart the bearings of two origins are put, to sort them all in one array."""
MOST_CROSSINGS = 2_000_000
"""Of rays and rims in one step of a ruling, which then needs some 200 MB."""
PAST_A_CORNER = 1e-6
"""The radians by which a ray is turned to pass on one side of a corner."""
OFF_THE_GRID = np.array([1.3e-7, 0.7e-7])
"""Added to a point, so that it lies on no rim and in line with no edge."""
TINY = 1e-300
"""Keeps a divisor from being 0."""

COMPASS = np.column_stack([np.roll(SINES, -STEPS_IN_A_TURN // 4), SINES])
"""A unit vector for each quarter of a degree."""


class Rims:
    """The corners of many shapes. Each edge runs from a corner to the next, clockwise round its shape on the board."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        oriented = shapely.orient_polygons(np.array(shapes, dtype=object))
        parts, shape_of_part = shapely.get_parts(oriented, return_index=True)
        rings, part_of_ring = shapely.get_rings(parts, return_index=True)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        is_corner = np.diff(ring, append=-1) == 0  # A ring ends with its first corner again.
        ring = ring[is_corner]
        self.corners: Floats = points[is_corner]
        self.shape: Indexes = shape_of_part[part_of_ring[ring]]
        """The number of each corner's shape."""
        is_last = np.diff(ring, append=-1) != 0
        self.next: Indexes = np.arange(len(ring)) + 1
        self.next[is_last] = np.searchsorted(ring, ring[is_last])
        self.previous: Indexes = np.argsort(self.next)
        self.edges: Floats = self.corners[self.next] - self.corners


class Rays(NamedTuple):
    origin: Indexes
    """The number of each ray's origin."""
    ways: Floats
    """Unit vectors."""


class Crossings(NamedTuple):
    """One item for each time that a ray crosses a rim, in no useful order."""

    ray: Indexes
    shape: Indexes
    distance: Floats
    enters: Flags

    def chosen(self, which: Flags | Indexes) -> "Crossings":
        return Crossings(self.ray[which], self.shape[which], self.distance[which], self.enters[which])


def bearings(dx: Floats, dy: Floats) -> Floats:
    eastward = dx / (np.abs(dx) + np.abs(dy) + TINY)
    return np.asarray(np.where(dy >= 0, 1 - eastward, 3 + eastward))


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(vectors[..., 0] * vectors[..., 0] + vectors[..., 1] * vectors[..., 1]))


def units(vectors: Floats) -> Floats:
    return np.asarray(vectors / (lengths(vectors)[..., None] + TINY))


def cross(one: Floats, other: Floats) -> Floats:
    """Positive where the turn from one vector to the other is clockwise on the board."""
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def quarter_turned(vectors: Floats) -> Floats:
    """Clockwise on the board."""
    return np.column_stack([-vectors[:, 1], vectors[:, 0]])


def either_side(ways: Floats) -> Floats:
    """Each way turned very slightly back, and then each turned as slightly on."""
    aside = quarter_turned(ways) * PAST_A_CORNER
    return np.concatenate([ways - aside, ways + aside])


def counted_out(counts: Indexes) -> tuple[Indexes, Indexes]:
    """For counts of 2 and 3, the groups 0 0 1 1 1 and the places 0 1 0 1 2."""
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (np.cumsum(counts) - counts)[groups]


def refuse_if_too_many(crossings: int) -> None:
    refuse_over(crossings, MOST_CROSSINGS, "crossings of lines and outlines within range", "layout")


def cast(rims: Rims, origins: Floats, rays: Rays) -> Crossings:
    """The rays have no end. No origin may lie on a rim."""
    refuse_if_too_many(len(origins) * len(rims.corners))
    keys = bearings(rays.ways[:, 0], rays.ways[:, 1]) + rays.origin * BEARINGS_OF_AN_ORIGIN
    order = np.argsort(keys)
    rays_from = np.bincount(rays.origin, minlength=len(origins))

    # These have a row for each origin, and a column for each corner and its edge.
    dx = rims.corners[:, 0] - origins[:, :1]
    dy = rims.corners[:, 1] - origins[:, 1:]
    corner_keys = bearings(dx, dy) + np.arange(len(origins))[:, None] * BEARINGS_OF_AN_ORIGIN
    rank = np.searchsorted(keys[order], corner_keys)
    next_rank = rank[:, rims.next]
    sweep = dx * rims.edges[:, 1] - dy * rims.edges[:, 0]
    faces_away = sweep > 0
    passes_east = np.abs(corner_keys - corner_keys[:, rims.next]) > FULL_TURN / 2
    lower = np.minimum(rank, next_rank)
    upper = np.maximum(rank, next_rank)
    counts = np.where(passes_east, rays_from[:, None] - (upper - lower), upper - lower).ravel()

    pairs = np.flatnonzero(counts)
    refuse_if_too_many(int(counts.sum()))
    origin, edge = np.divmod(pairs, max(1, len(rims.corners)))
    first = np.where(passes_east, upper, lower).ravel()[pairs]
    pair, place = counted_out(counts[pairs])
    place += first[pair]
    # An edge that passes east takes the last of its origin's rays, and then the first.
    place -= np.where(place >= np.cumsum(rays_from)[origin][pair], rays_from[origin][pair], 0)
    ray = order[place]
    edge = edge[pair]
    slant = rays.ways[:, 0][ray] * rims.edges[:, 1][edge] - rays.ways[:, 1][ray] * rims.edges[:, 0][edge]
    distance = np.abs(sweep.ravel()[pairs])[pair] / (np.abs(slant) + 1e-12)
    return Crossings(ray, rims.shape[edge], distance, ~faces_away.ravel()[pairs][pair])


def in_order(crossings: Crossings) -> Crossings:
    """Ray by ray, the nearest first."""
    beyond_all = crossings.distance.max(initial=0) + 1
    return crossings.chosen(np.argsort(crossings.ray * beyond_all + crossings.distance, kind="stable"))
