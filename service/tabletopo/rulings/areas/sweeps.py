"""Rays that go once round a point, and the polygons that distances along them make."""

from dataclasses import dataclass

import numpy as np
import shapely

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.battlefield.measures import Shape
from tabletopo.rulings.areas.rays import (
    COMPASS,
    OFF_THE_GRID,
    Flags,
    Indexes,
    Rims,
    bearings,
    cross,
    either_side,
    lengths,
    units,
)
from tabletopo.rulings.areas.regions import mended

STRAY = 0.004
"""The inches by which an outline may stray, for the sake of fewer corners."""
FEW_WAYS = COMPASS[::8]
"""Every 2 degrees."""
SPARE_ANGLE = 0.05
"""Radians. More than any two neighbouring rays lie apart."""
SHORTEST_RAY = 1e-4


@dataclass(frozen=True)
class Sweep:
    origin: Floats
    ways: Floats
    """Clockwise from east."""
    limits: Floats
    """The inches along each to the board's edge."""

    @classmethod
    def about(cls, point: XY, rims: Rims, board: Board, *, is_fine: bool) -> "Sweep":
        """With a ray at each corner, and one either side of each that stands against the sky.

        A fine sweep has one every quarter of a degree too, for the curved edge of sight in a wood.
        """
        origin = point + OFF_THE_GRID
        to_corners = rims.corners - origin
        faces_away = cross(to_corners, rims.edges) > 0
        is_skyline = faces_away != faces_away[rims.previous]
        at_rims = [either_side(units(to_corners[is_skyline])), units(to_corners[~is_skyline])]
        at_board = units(np.array(board.outline) - origin)
        just_short_of_east = either_side(COMPASS[:1])[:1]
        ways = np.concatenate([COMPASS if is_fine else FEW_WAYS, *at_rims, at_board, just_short_of_east])
        ways = ways[np.argsort(bearings(ways[:, 0], ways[:, 1]), kind="stable")]
        to_edges = np.where(ways > 0, (board.width, board.depth) - origin, origin)
        return cls(origin, ways, (np.maximum(to_edges, SHORTEST_RAY) / (np.abs(ways) + 1e-12)).min(axis=1))

    def toward(self, shape: Shape | None) -> Flags:
        """All the rays that meet a shape, and some beside them. With no shape, all."""
        if shape is None:
            return np.ones(len(self.ways), dtype=bool)
        north_west, south_east = np.reshape(shape.bounds, (2, 2))
        to_middle = (north_west + south_east) / 2 - self.origin
        away = lengths(to_middle)
        radius = lengths(south_east - north_west) / 2 + away * SPARE_ANGLE
        is_ahead = (self.ways * to_middle).sum(axis=1) > 0
        return np.asarray((away <= radius) | (is_ahead & (np.abs(cross(self.ways, to_middle)) <= radius)))

    def star(self, limits: Floats) -> Shape:
        """All that lies within a distance along each ray."""
        corners = self.origin + self.ways * np.maximum(limits, SHORTEST_RAY)[:, None]
        rim = shapely.linestrings(np.concatenate([corners, corners[:1]]))
        corners = shapely.get_coordinates(shapely.simplify(rim, STRAY, preserve_topology=False))
        if len(corners) < 4:
            return shapely.Polygon()
        star: Shape = mended(np.array([shapely.polygons(corners)]))[0]
        return star

    def bands(self, group: Indexes, ray: Indexes, near: Floats, far: Floats) -> np.ndarray:
        """A polygon between two distances, for each run of neighbouring rays in a group."""
        far = np.minimum(far, self.limits.max() + 1)
        near = np.minimum(near, far)
        breaks = np.flatnonzero((np.diff(group) != 0) | (np.diff(ray) != 1)) + 1
        polygons = []
        for run in np.split(np.arange(len(ray)), breaks):
            ways, inner, outer = self.ways[ray[run]], near[run], far[run]
            if len(ways) > 1:
                corners = np.concatenate([ways * inner[:, None], (ways * outer[:, None])[::-1]])
                polygons.append(shapely.polygons(self.origin + corners))
        return mended(shapely.simplify(np.array(polygons, dtype=object), STRAY, preserve_topology=False))
