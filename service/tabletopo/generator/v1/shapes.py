"""Outlines of areas, drawn about the origin with their length along x."""

import math

import numpy as np

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.measures import across
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.curves import directions, sine
from tabletopo.packs.features import Area
from tabletopo.setup.stock import Footprint

CORNERS = 24


def area_outline(area: Area, size: float, stream: Stream) -> g.Points:
    """An outline `size` across. Like all from here, it is the same when turned half round, unless it is a blob."""
    if area.form == "circle" or area.round:
        return oval(size, size)
    aspect = min(1.0, area.aspect * stream.between(0.92, 1.1))
    if area.form == "oval":
        return oval(size, size * aspect)
    if area.form == "box":
        length = size / math.sqrt(1 + aspect * aspect)
        return rectangle(length, length * aspect)
    turns = np.arange(CORNERS) / CORNERS
    radii = np.ones(CORNERS)
    for lobes, strength in ((3, 0.075), (4, 0.04), (5, 0.03), (7, 0.015)):
        radii += strength * stream.between(0.3, 1) * sine(lobes * turns + stream.between(0, 1))
    rough = directions(turns) * radii[:, None] * (size / 2, size / 2 * aspect)
    return g.snapped((rough * (size / across(g.snapped(rough.tolist())))).tolist())


def oval(length: float, width: float) -> g.Points:
    ways = (g.direction(corner / 32) for corner in range(32))
    return g.snapped((_inward(x * length / 2), _inward(y * width / 2)) for x, y in ways)


def rectangle(length: float, width: float) -> g.Points:
    x, y = _inward(length / 2), _inward(width / 2)
    return (-x, -y), (x, -y), (x, y), (-x, y)


def real_outline(area: Area, footprint: Footprint) -> g.Points:
    if footprint.outline:
        x, y = g.snap(g.middle(footprint.outline))
        return g.moved(footprint.outline, (-x, -y))
    return rectangle(*footprint.measures) if area.form == "box" else oval(*footprint.measures)


def _inward(coordinate: float) -> float:
    """Onto the grid, towards the origin, so that rounding never makes a piece too large."""
    return math.trunc(round(coordinate * 100, 6)) / 100
