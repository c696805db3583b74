"""The points of an area that a person can find on the model, and so can measure to."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Points

MOST_CORNERS = 8
"""A hull with more is a rounded one, whose corners nobody could find."""
ROUND_WITHIN = 1.0
"""Inches. A rounded area that is no more than this longer than it is broad may be turned any way."""
SQUARE_WITHIN = 0.6
"""Inches. An oblong area counts as square to the table if its tips are this nearly level, once that is multiplied by
its `oblongness`. To lay it square then moves its rim by about half as much."""


class Figure(Enum):
    CORNERED = auto()
    OBLONG = auto()
    ROUND = auto()


class Landmarks(NamedTuple):
    figure: Figure
    hull: list[XY]
    tips: tuple[XY, XY]
    """The two points that lie farthest apart."""
    length: float
    breadth: float
    """Along the line between the tips, and across it."""

    @property
    def oblongness(self) -> float:
        """From 0 for a circle to 1 for a line."""
        return 1 - self.breadth / self.length


def landmarks_of(outline: Points) -> Landmarks:
    hull = geometry.hull(outline)
    xs, ys = np.array(hull).T
    dx = xs[:, None] - xs
    dy = ys[:, None] - ys
    first, second = divmod(int((dx * dx + dy * dy).argmax()), len(hull))
    tips = hull[first], hull[second]
    length = geometry.distance(*tips)
    breadth = extent(hull, geometry.left_of(geometry.heading(*tips)))
    if len(hull) <= MOST_CORNERS:
        figure = Figure.CORNERED
    elif length - breadth <= ROUND_WITHIN:
        figure = Figure.ROUND
    else:
        figure = Figure.OBLONG
    return Landmarks(figure, hull, tips, length, breadth)


def extent(points: list[XY], way: XY) -> float:
    """How far some points spread along a unit vector."""
    distances = [geometry.dot(point, way) for point in points]
    return max(distances) - min(distances)
