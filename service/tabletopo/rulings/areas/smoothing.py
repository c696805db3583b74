"""Taking the ripples out of a rim that was merged from many arcs."""

import numpy as np
import shapely

from tabletopo.battlefield.geometry import Floats
from tabletopo.battlefield.measures import Shape, members
from tabletopo.rulings.areas.rays import TINY, lengths

STEP = 0.1
"""The inches between the points at which a rim is taken."""
WEIGHTS = np.array([1, 2, 3, 4, 5, 4, 3, 2, 1]) / 25
"""Of a point's neighbours, in the mean that it is drawn to."""
STRAY = 0.006
"""The inches by which the smooth rim may stray, for the sake of fewer corners."""
MOST_SHIFT = 0.06
"""The inches that a point may be moved, which keeps a true corner a corner."""


def smoothed(area: Shape) -> Shape:
    parts = []
    for part in members(area):
        holes = [_smoothed_ring(hole) for hole in part.interiors if hole.length > STEP * len(WEIGHTS)]
        parts.append(shapely.Polygon(_smoothed_ring(part.exterior), holes))
    smooth = shapely.simplify(shapely.MultiPolygon(parts), STRAY, preserve_topology=False)
    return smooth if smooth.is_valid else smooth.buffer(0)


def _smoothed_ring(ring: Shape) -> Floats:
    corners = shapely.get_coordinates(ring)
    along = np.concatenate([[0], lengths(np.diff(corners, axis=0)).cumsum()])
    count = int(along[-1] / STEP)
    if count < 4 * len(WEIGHTS):
        return corners
    side = len(WEIGHTS) // 2
    stations = np.arange(-side, count + side) % count * (along[-1] / count)
    points = np.column_stack([np.interp(stations, along, corners[:, axis]) for axis in (0, 1)])
    means = np.zeros((count, 2))
    for offset, weight in enumerate(WEIGHTS):
        means += weight * points[offset : offset + count]
    points = points[side:-side]
    shifts = means - points
    return np.asarray(points + shifts * np.minimum(1, MOST_SHIFT / (lengths(shifts) + TINY))[:, None])
