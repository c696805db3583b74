"""The ground as it is seen from above: each patch less all that lies on top of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import shapely

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.intricate import is_intricate_path, is_tangled
from tabletopo.battlefield.measures import Shape, members, union
from tabletopo.faults import refusal, refuse_over

MOST_CORNERS = 20_000
"""In the ground that one ruling reshapes. The largest jungle that a placer makes has about three quarters as many."""
LEAST_AREA = 1e-6
"""Square inches. Cutting one outline from another that shares its rim can leave less."""


def is_too_intricate(field: Battlefield) -> bool:
    """Outlines that zigzag by the hundred, or cross by the ten thousand, cannot be cut from one another quickly."""
    paths = _paths(field)
    return any(map(is_intricate_path, paths)) or is_tangled(paths)


def has_too_many_corners(layers: Sequence[Patch]) -> bool:
    return int(shapely.get_num_coordinates([patch.shape for patch in layers]).sum()) > MOST_CORNERS


def refuse_if_too_intricate(field: Battlefield) -> None:
    if is_too_intricate(field):
        message = "The board's outlines zigzag or cross too often for a ruling on bases or areas. Draw plainer ones."
        raise refusal("invalid", message, rule="limit", where="layout")


def _paths(field: Battlefield) -> list[Points]:
    paths = [piece.outline for piece in field.pieces] + [trail.path for trail in field.trails]
    return paths + [part.outline for piece in field.pieces for part in piece.parts if part.outline]


def exposed(layers: Sequence[Patch], is_wanted: Callable[[Patch], bool], window: Shape | None = None) -> list[Patch]:
    """The wanted patches from the bottom up, each cut to the part of it that is on top and within the window."""
    shapes = np.array([patch.shape for patch in layers], dtype=object)
    numbers = np.arange(len(layers))
    if window is not None:
        numbers = numbers[shapely.intersects(window, shapes)]
        shapes = shapes[numbers]
        protruding = ~shapely.contains(window, shapes)
        shapes[protruding] = shapely.intersection(shapes[protruding], window)
    refuse_over(int(shapely.get_num_coordinates(shapes).sum()), MOST_CORNERS, "corners within range", "layout")

    tree = shapely.STRtree(shapes)
    found = []
    for place, number in enumerate(numbers.tolist()):
        patch = layers[number]
        if not is_wanted(patch):
            continue
        shape = only_areas(shapes[place])
        # A theme's own ground, which has no owner, comes already cut round all that clears it.
        near = np.sort(tree.query(shape)) if patch.owner else numbers[:0]
        above = shapes[near[near > place]]
        above = above[shapely.intersects(shape, above)]
        if len(above):
            shape = only_areas(shape.difference(union(only_areas(cover) for cover in above)))
        if not shape.is_empty:
            found.append(replace(patch, shape=shape))
    return found


def only_areas(shape: Shape) -> Shape:
    """Less the points, lines and slivers that cutting leaves."""
    if isinstance(shape, shapely.Polygon):
        return shape if shape.area > LEAST_AREA else shapely.Polygon()
    return shapely.MultiPolygon([part for part in members(shape) if part.area > LEAST_AREA])
