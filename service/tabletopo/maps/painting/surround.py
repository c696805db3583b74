"""What frames a board: a cavern's gloom and walls, or the same ground dimmed. No wall stands on the board itself."""

import numpy as np

from tabletopo.maps.painting import regions
from tabletopo.maps.painting.brushes.heights import rock_face
from tabletopo.maps.painting.figures import Spots, in_disc, noise, wobbled
from tabletopo.maps.painting.ground import Ground
from tabletopo.maps.painting.light import SHADOW, SUN, toned
from tabletopo.maps.painting.marks import fill, line, polygons
from tabletopo.maps.painting.scattering import accent_of
from tabletopo.maps.painting.stamps.registry import STAMPS

_GLOOM = ((0.35, 0.2), (1.2, 0.09), (2.6, 0.08), (4.8, 0.07))
"""For each veil of darkness, the inches that it reaches from the edge of a board 48 in deep, and its strength."""
_USUAL_DEPTH = 48
_BAYS_PHASE = 7
"""The same for every ledge, so that they bend together."""
_BAY_DEPTH = 0.6
_MAT_WIDTH = 3000
"""More than any page."""
_NEAREST_WALL = 0.03
_USUAL_MARGIN = 2.8
"""Inches. Things in a wider margin are larger."""
_DIMMING_OUTSIDE = 0.38
_DIMMING_OUTSIDE_A_CAVERN = 0.12


def _all_but(ground: Ground, hole: Spots) -> str:
    return polygons([ground.box(ground.margin + 1), hole[::-1]])


def _rough_box(ground: Ground, beyond: float, amount: float) -> Spots:
    """A jagged ring round the board. Both lengths are shares of the margin."""
    margin = ground.margin
    rim = regions.paced(ground.box(beyond * margin), 0.3 * margin)
    bays = noise(rim, 4.5 * margin, _BAYS_PHASE).real * _BAY_DEPTH * (1 - beyond)
    crags = noise(rim, 1.3 * margin, ground.luck.uniform(0, 100)).real * amount
    offsets = np.clip(beyond + bays + crags, _NEAREST_WALL, 1) - beyond
    rough: Spots = rim + regions.outward(rim) * offsets * margin
    return rough


def mat(ground: Ground, paper: str) -> str:
    """Paper over all that was painted outside the picture. A clip would be far slower."""
    has_walls = ground.margin and ground.paint.brush == "cavern"
    edge = _rough_box(ground, 0.92, 0.22) if has_walls else ground.box(ground.margin)
    return fill(polygons([ground.box(_MAT_WIDTH), edge[::-1]]), paper)


def cavern_sides(ground: Ground) -> str:
    """Gloom, scree, and walls in the margin. They lie under the pieces, so that rivers cut their way out."""
    if ground.paint.brush != "cavern":
        return ""
    scale = min(ground.size.real, ground.size.imag) / _USUAL_DEPTH
    marks = []
    for depth, alpha in _GLOOM:
        rim = regions.paced(ground.box(-depth * scale), 1.1 * scale) - SUN * depth * scale * 0.2
        hole = wobbled(ground.luck, rim, (0.45 + depth * 0.3) * scale, (4 + depth) * scale)
        marks.append(fill(_all_but(ground, hole), SHADOW, alpha))
    feet = wobbled(ground.luck, regions.paced(ground.box(-0.25), 3.2), 1.6, 5)
    stone = toned(ground.colour, -0.22)
    radii = ground.luck.uniform(0.5, 1.1, len(feet))
    marks.append(ground.canvas.stamped(ground.luck, STAMPS["stones"], stone, stone, feet, radii))
    return "".join(marks) + (_walls(ground) if ground.margin else "")


def _walls(ground: Ground) -> str:
    """Two ledges of rock, and boulders that have fallen from them."""
    margin = ground.margin
    marks = []
    for beyond, amount, light in ((0.2, 0.26, 0), (0.52, 0.26, -0.3)):
        foot = _rough_box(ground, beyond, amount)
        stone = toned(ground.colour, light)
        marks.append(fill(_all_but(ground, foot), toned(stone, -0.3)))
        marks.append(rock_face(ground.luck, [foot], -0.36 * margin, stone, contrast=-0.3, step=0.36 * margin))
        marks.append(line(polygons(foot), toned(stone, -0.8), 0.05 * margin))
    marks.append(fill(_all_but(ground, _rough_box(ground, 0.76, 0.2)), toned(ground.colour, -0.7)))
    spots = wobbled(ground.luck, regions.paced(ground.box(0.36 * margin), 0.5 * margin), 0.3 * margin, 2 * margin)
    spots = spots[ground.luck.random(len(spots)) < 0.3]
    radii = np.minimum(margin * ground.luck.uniform(0.18, 0.5, len(spots)), _beyond_board(ground, spots))
    stone = toned(ground.colour, -0.22)
    return "".join(marks) + ground.canvas.stamped(ground.luck, STAMPS["boulder"], stone, ground.accent, spots, radii)


def border(ground: Ground) -> str:
    """What a floor's paint scatters at its rim, such as a hedge. It stands in the margin, clear of the board."""
    marks = []
    for scatter in reversed(ground.paint.scatter):
        if scatter.at_rim and ground.margin:
            radius = min(scatter.across / 2 * ground.margin / _USUAL_MARGIN, ground.margin)
            spots = regions.paced(ground.box(0.75 * radius + 0.2 * ground.margin), 1.1 * radius / scatter.cover)
            spots = spots + in_disc(ground.luck, len(spots), 0.6 * radius)
            radii = np.minimum(radius * ground.luck.uniform(0.65, 1, len(spots)), _beyond_board(ground, spots))
            stamp = STAMPS[scatter.stamp]
            marks.append(ground.canvas.stamped(ground.luck, stamp, scatter.colour, accent_of(scatter), spots, radii))
    return "".join(marks)


def dimmed_margin(ground: Ground) -> str:
    if not ground.margin:
        return ""
    alpha = _DIMMING_OUTSIDE_A_CAVERN if ground.paint.brush == "cavern" else _DIMMING_OUTSIDE
    return fill(_all_but(ground, ground.box(0)), SHADOW, alpha)


def _beyond_board(ground: Ground, spots: Spots) -> np.ndarray:
    nearest = np.clip(spots.real, 0, ground.size.real) + 1j * np.clip(spots.imag, 0, ground.size.imag)
    distances: np.ndarray = np.abs(spots - nearest)
    return distances
