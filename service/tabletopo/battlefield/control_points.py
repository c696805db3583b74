"""Where control points can stand on a board."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Edge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.battlefield.ground import impassable_patches
from tabletopo.battlefield.measures import NUDGE, Shape, gap, point_shape, polygon
from tabletopo.packs.scenarios import ControlPoints

Hundredths = NDArray[np.int64]
"""Distances in whole hundredths of an inch, which compare alike on every machine."""

MOST_SITES_IN_A_ROW = 48
"""Sites lie 1 in apart, or on a board longer than this as many whole inches as keep to it."""
OFF_THE_GRID = 0.0137
"""Inches added to a clearance, so that no site is an exact fit."""
MIDDLE_BAND = 2
"""Inches to each side of the midline that count as far from both zones, however near those are."""


def hundredths(inches: Floats) -> Hundredths:
    return np.floor((inches + NUDGE) * 100 + 0.5).astype(np.int64)


def distances_from(points: Floats, other: XY) -> Hundredths:
    dx = points[:, 0] - other[0]
    dy = points[:, 1] - other[1]
    return hundredths(np.sqrt(dx * dx + dy * dy))


@dataclass(frozen=True)
class ControlGround:
    """A board's terrain and zones, as they bear on its control points."""

    field: Battlefield
    rules: ControlPoints

    @cached_property
    def zones(self) -> dict[Edge, Shape]:
        return {side: polygon(self.field.zone_outline(side)) for side in self.field.sides}

    @cached_property
    def _between_zones(self) -> float:
        return gap(*self.zones.values())

    @property
    def far_from_zones(self) -> float:
        """The scenario's distance, or less where the zones are too near each other for it."""
        return max(0, min(self.rules.far_from_zones, geometry.grid(self._between_zones / 2 - MIDDLE_BAND)))

    @property
    def most_apart(self) -> float:
        """The scenario's distance, or more where it would not reach from the centre to a zone."""
        return max(self.rules.most_apart, geometry.grid(self._between_zones / 2))

    def from_zones(self, point: XY) -> dict[Edge, float]:
        return {side: gap(zone, point_shape(point)) for side, zone in self.zones.items()}

    def is_far_from_zones(self, point: XY) -> bool:
        return min(self.from_zones(point).values()) > self.far_from_zones

    def unserved_sides(self, points: list[XY]) -> list[Edge]:
        """The sides whose zones have none of these points near them."""
        distances = [self.from_zones(point) for point in points]
        return [side for side in self.zones if all(away[side] > self.rules.near_zone for away in distances)]

    @cached_property
    def sites(self) -> Floats:
        """The points of a lattice about the board's centre at which a control point is clear of edges and terrain."""
        board = self.field.board
        radius = self.rules.across / 2
        step = math.ceil(board.longest / MOST_SITES_IN_A_ROW)
        centre_x, centre_y = geometry.snap(board.centre)
        xs = centre_x + _steps_within(board.width / 2 - radius - NUDGE, step)
        ys = centre_y + _steps_within(board.depth / 2 - radius - NUDGE, step)
        lattice = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
        barriers = [patch.shape for piece in self.field.pieces for patch in impassable_patches(piece)]
        if not barriers or not len(lattice):
            return lattice
        tree = shapely.STRtree(np.asarray(shapely.points(lattice)))
        _, blocked = tree.query(barriers, predicate="dwithin", distance=radius + OFF_THE_GRID)
        return np.delete(lattice, blocked, axis=0)

    @cached_property
    def sites_from_zones(self) -> dict[Edge, Hundredths]:
        points = np.asarray(shapely.points(self.sites))
        return {side: hundredths(shapely.distance(zone, points)) for side, zone in self.zones.items()}

    @cached_property
    def central_site(self) -> XY | None:
        """The site nearest to the centre: of those that are far from both zones, if any is."""
        if not len(self.sites):
            return None
        from_centre = distances_from(self.sites, self.field.board.centre)
        is_far = np.minimum(*self.sites_from_zones.values()) > round(100 * self.far_from_zones)
        candidates = np.flatnonzero(is_far) if is_far.any() else np.arange(len(self.sites))
        return geometry.snap(self.sites[candidates[from_centre[candidates].argmin()]].tolist())


def _steps_within(reach: float, step: int) -> Floats:
    count = math.floor(reach / step)
    return np.arange(-count, count + 1, dtype=np.float64) * step


def control_ground(field: Battlefield) -> ControlGround | None:
    """None unless the field's scenario has control points."""
    if field.scenario is None or field.scenario.control_points is None:
        return None
    return ControlGround(field, field.scenario.control_points)
