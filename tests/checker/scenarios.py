"""The six usual scenarios, written out apart from the pack that ships them."""

import numpy as np
import shapely
from shapely import Point, Polygon

WIDTH = 60
DEPTH = 44
ZONES = {
    "long-edges": shapely.box(0, 0, 60, 12),
    "short-edges": shapely.box(0, 0, 18, 44),
    "stepped-long": Polygon([(0, 0), (60, 0), (60, 14), (30, 14), (30, 8), (0, 8)]),
    "stepped-short": Polygon([(0, 0), (12, 0), (12, 22), (20, 22), (20, 44), (0, 44)]),
    "diagonal": Polygon([(0, 0), (30, 44), (0, 44)]),
    "corners": shapely.box(0, 22, 30, 44).difference(Point(30, 22).buffer(9)),
}
OBJECTIVES = {
    "long-edges": [(30, 6), (10, 22)],
    "short-edges": [(10, 22), (30, 6)],
    "stepped-long": [(42, 6), (10, 18)],
    "stepped-short": [(14, 34), (22, 8)],
    "diagonal": [(14, 32), (20, 8)],
    "corners": [(14, 32), (14, 10)],
}


def usual_scenario(name, board):
    """The `zones` and `objectives` of a layout on this board."""
    size = np.array([board["width"], board["depth"]])
    scale = size / [WIDTH, DEPTH]
    zone = shapely.get_coordinates(ZONES[name])[:-1] * scale
    ours = np.array(OBJECTIVES[name]) * scale
    points = [*ours, *(size - ours), size / 2]
    return {
        "zones": [{"outline": zone.tolist()}, {"outline": (size - zone).tolist()}],
        "objectives": [{"id": f"o{number}", "at": at.tolist()} for number, at in enumerate(points, start=1)],
    }
