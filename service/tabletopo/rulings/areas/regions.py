"""An area as the outlines that an app shades."""

import numpy as np
import shapely

from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.measures import Shape, members
from tabletopo.rulings.areas.documents import Region

GRID = 0.01
LEAST_AREA = 0.02
"""The square inches below which a part or a hole is a speck."""
LEAST_BREADTH = 0.015
"""The inches, on average, below which a part or a hole is a crack."""


def regions(area: Shape) -> list[Region]:
    """Valid polygons on the grid, the largest first."""
    on_the_grid = shapely.set_precision(area, GRID)
    parts = [part for part in members(shapely.orient_polygons(on_the_grid)) if _shows(part)]
    parts.sort(key=lambda part: (-round(part.area, 2), part.bounds))
    found = []
    for part in parts:
        holes = [_corners(hole) for hole in part.interiors if _shows(shapely.Polygon(hole))]
        found.append(Region.model_construct(outline=_corners(part.exterior), holes=sorted(holes)))
    return found


def mended(polygons: np.ndarray) -> np.ndarray:
    """Rounding can make a rim that doubles back along a ray cross itself."""
    is_broken = ~shapely.is_valid(polygons)
    polygons[is_broken] = shapely.buffer(polygons[is_broken], 0)
    return polygons


def _shows(shape: Shape) -> bool:
    return bool(shape.area > max(LEAST_AREA, LEAST_BREADTH * shape.length / 2))


def _corners(ring: Shape) -> Points:
    """From the most westerly."""
    points = shapely.get_coordinates(ring)[:-1].round(2) + 0.0
    first = int(np.lexsort((points[:, 1], points[:, 0]))[0])
    return tuple((x, y) for x, y in np.roll(points, -first, axis=0).tolist())
