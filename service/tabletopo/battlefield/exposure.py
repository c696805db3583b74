"""How much of one deployment zone can be seen from the front of the other."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tabletopo.battlefield.board import Edge
from tabletopo.battlefield.geometry import Floats, Points
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import Shape, shrunk
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.sampling import zone_lattice

VIEWPOINTS = 8
"""The points along a zone's front from which to look, and the points in each row that are looked at."""

# These shares are odd on purpose. They keep sight lines off the grid, where they would graze corners.
ROW_START = 0.001345
"""The share of a zone's length before the first point's cell."""
ROW_LENGTH = 0.99731
"""The share of a zone's length that the points' cells take up."""
BEHIND_FRONT = 0.00731
"""The share of its zone's depth by which a viewer stands behind the front."""
TARGET_DEPTHS = (0.17137, 0.5, 1 - 0.17137)
"""The shares of a zone's depth at which the rows of targets lie."""


class Screen(NamedTuple):
    """Ground that blocks sight. A hill or a ruin does not block it from or to a point of its own."""

    shape: Shape
    spares_own_points: bool = False


class SightLines(NamedTuple):
    eyes: Floats
    targets: Floats
    lines: NDArray[np.object_]


def screens_of(patches: list[Patch]) -> list[Screen]:
    """Ground that blocks sight outright, hills, ruins, and the cores of woods."""
    screens = []
    for patch in patches:
        traits = patch.traits
        if traits.sight == "blocked":
            screens.append(Screen(patch.shape))
        elif isinstance(traits, Piece) and (traits.raised or traits.sight == "blockedThrough"):
            screens.append(Screen(patch.shape, spares_own_points=True))
        elif traits.sight == "screened" and traits.sight_depth is not None:
            screens.append(Screen(shrunk(patch.shape, traits.sight_depth / 2, quad_segs=2)))
    return screens


def exposure(edge: Edge, zone: Points, enemy_zone: Points, screens: list[Screen]) -> float:
    """The share of sight lines that are clear, from the front of the enemy's zone into the zone along `edge`."""
    eyes, targets, lines = _sight_lines(edge, zone, enemy_zone)
    clear = np.ones(len(lines), dtype=bool)
    for shape, spares_own_points in screens:
        if not clear.any():
            break
        shapely.prepare(shape)
        at_risk = clear.copy()
        if spares_own_points:
            at_risk &= ~shapely.contains_xy(shape, *eyes.T)
            at_risk &= ~shapely.contains_xy(shape, *targets.T)
        clear[at_risk] = ~shapely.intersects(shape, lines[at_risk])
    return round(int(clear.sum()) / len(clear), 3)


@lru_cache(maxsize=16)
def _sight_lines(edge: Edge, zone: Points, enemy_zone: Points) -> SightLines:
    """A line from every viewpoint to every target."""
    along = (np.arange(VIEWPOINTS) + 0.5) / VIEWPOINTS * ROW_LENGTH + ROW_START
    enemy_front = BEHIND_FRONT if edge in ("north", "west") else 1 - BEHIND_FRONT
    viewpoints = zone_lattice(enemy_zone, edge, along, [enemy_front])
    zone_points = zone_lattice(zone, edge, along, TARGET_DEPTHS)
    eyes = np.repeat(viewpoints, len(zone_points), axis=0)
    targets = np.tile(zone_points, (len(viewpoints), 1))
    lines = shapely.linestrings(np.stack([eyes, targets], axis=1))
    return SightLines(eyes, targets, np.asarray(lines))
