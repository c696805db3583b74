"""Trails that a player wants taken over water, by way of a ford or a bridge."""

from collections.abc import Iterator

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.outlines import Bank, banks
from tabletopo.generator.v1.curves import Floats, Gates, as_path, dots, norms, units
from tabletopo.generator.v2.lines.curves import curves_through

RUN_UP = 2.5
"""Inches in front of each bank over which a trail heads straight for the crossing."""
ASKEW = 6
"""Inches of extra length that are worth it to leave or reach a gate squarely, not along its rim."""


def paths_over_crossings(field: Battlefield, starts: Gates, ends: Gates, longest: float) -> list[Points]:
    """For each way over each crossing, the path between the handiest gates, shortest first. None is judged."""
    if not (len(starts.points) and len(ends.points)):
        return []
    paths = [_path(starts, near, far, ends) for near, far in _ways_over(field)]
    return sorted((path for path in paths if geometry.length(path) <= longest), key=geometry.length)


def _ways_over(field: Battlefield) -> Iterator[tuple[Bank, Bank]]:
    for piece in field.pieces:
        for crossing in piece.crossings:
            left, right = banks(piece, crossing.at)
            yield left, right
            yield right, left


def _path(starts: Gates, near: Bank, far: Bank, ends: Gates) -> Points:
    before = np.array(geometry.step(*near, RUN_UP))
    after = np.array(geometry.step(*far, RUN_UP))
    controls = [
        _handiest(starts, before),
        before,
        np.array(geometry.middle([near[0], far[0]])),
        after,
        _handiest(ends, after),
    ]
    return as_path(curves_through(np.array([controls]))[0])


def _handiest(gates: Gates, point: Floats) -> Floats:
    ways = point - gates.points
    return np.asarray(gates.points[(norms(ways) - ASKEW * dots(units(ways), gates.ways)).argmin()])
