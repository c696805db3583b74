"""How much room a base has at each of many points, found without measuring at them all.

A clearance is in inches. It is positive where the base fits, and its size is how far the base could be moved without
changing that. So one measurement settles every point that lies within its clearance.
"""

from collections.abc import Callable, Sequence

import numpy as np
import shapely

from tabletopo.battlefield.geometry import Points
from tabletopo.games.toxic_river.river import Enemy

Measure = Callable[[np.ndarray], np.ndarray]
"""Gives the clearance at each of some points. It may understate the size, but never gets the sign wrong."""

GROUP_SIZES = (256, 64, 16, 4)
"""How many neighbouring points share one measurement, in each pass over those that are not yet settled."""
FEW_POINTS = 16
"""So few points are quicker to measure than to group."""
TRUSTED_SHARE = 0.75
"""A measurement settles only the points within this share of it, so that what is left over serves for like bases."""
ROUNDING_ERROR = 1e-9
SIDES_IN_A_SECTION = 8
"""A line is indexed in sections. Shorter ones are quicker to search, and slower to build."""


def clearances(points: np.ndarray, measure: Measure) -> np.ndarray:
    """What `measure` would say of each point, perhaps understated. It is quick where the points lie in a row."""
    found = np.empty(len(points))
    unsettled = np.arange(len(points))
    for size in GROUP_SIZES:
        count = len(unsettled)
        if count <= FEW_POINTS:
            break
        middles = np.minimum(np.arange(0, count, size) + size // 2, count - 1)
        probes = points[unsettled[middles]]
        at_probe = np.repeat(measure(probes), size)[:count]
        offsets = points[unsettled] - np.repeat(probes, size, axis=0)[:count]
        away = _lengths(offsets[:, 0], offsets[:, 1])
        found[unsettled] = np.copysign(np.abs(at_probe) - away, at_probe)
        unsettled = unsettled[away + ROUNDING_ERROR >= TRUSTED_SHARE * np.abs(at_probe)]
    if len(unsettled):
        found[unsettled] = measure(points[unsettled])
    return found


def _lengths(dx: np.ndarray, dy: np.ndarray) -> np.ndarray:
    return np.asarray(np.sqrt(dx * dx + dy * dy))


class Crowd:
    """Some models, for measuring to the nearest of their bases."""

    def __init__(self, models: Sequence[Enemy]) -> None:
        self._xs = np.array([model.at[0] for model in models])
        self._ys = np.array([model.at[1] for model in models])
        self._bases = np.array([model.base for model in models])

    def gaps(self, points: np.ndarray, base: float) -> np.ndarray:
        """From a base on each point to the nearest model, base to base. Infinite if there is none."""
        between_centres = _lengths(points[:, :1] - self._xs, points[:, 1:] - self._ys)
        return np.asarray((between_centres - (self._bases + base) / 2).min(axis=1, initial=np.inf))


class Lines:
    """Some lines, indexed for measuring to the nearest."""

    def __init__(self, lines: Sequence[Points]) -> None:
        sections: list[shapely.LineString] = []
        for line in lines:
            corners = np.array(line)
            starts = np.arange(0, len(corners) - 1, SIDES_IN_A_SECTION)
            # The last section is filled up by repeating the line's end.
            numbers = np.minimum(starts[:, None] + np.arange(SIDES_IN_A_SECTION + 1), len(corners) - 1)
            sections.extend(np.asarray(shapely.linestrings(corners[numbers])))
        self._tree = shapely.STRtree(sections)

    def distances(self, points: np.ndarray) -> np.ndarray:
        """From each point to the nearest line. Infinite if there is none."""
        found = np.full(len(points), np.inf)
        pairs, distances = self._tree.query_nearest(shapely.points(points), return_distance=True, all_matches=False)
        found[pairs[0]] = distances
        return found


class Areas:
    """Some outlines, indexed for measuring to the nearest ground that they enclose."""

    def __init__(self, outlines: Sequence[Points]) -> None:
        self._polygons = [shapely.Polygon(np.array(outline)) for outline in outlines]
        self._tree = shapely.STRtree(self._polygons)
        self._rims = Lines([(*outline, outline[0]) for outline in outlines])

    def distances(self, points: np.ndarray) -> np.ndarray:
        """From each point to the nearest area: 0 within one, and infinite if there is none."""
        outside = np.ones(len(points), dtype=bool)
        point_numbers, polygon_numbers = self._tree.query(shapely.points(points))
        for number in np.unique(polygon_numbers):
            in_bounds = point_numbers[polygon_numbers == number]
            in_doubt = in_bounds[outside[in_bounds]]
            outside[in_doubt] = ~shapely.intersects_xy(self._polygons[number], points[in_doubt])
        found = np.zeros(len(points))
        found[outside] = self._rims.distances(points[outside])
        return found
