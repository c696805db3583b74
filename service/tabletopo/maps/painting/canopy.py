"""A ground of trees, which stand back from all that is cleared."""

import numpy as np
import shapely

from tabletopo.battlefield.measures import Shape
from tabletopo.maps.painting import regions
from tabletopo.maps.painting.canvas import Stamp
from tabletopo.maps.painting.figures import Spots, in_disc, noise
from tabletopo.maps.painting.ground import Ground
from tabletopo.maps.painting.light import SHADOW, SUN, toned
from tabletopo.maps.painting.marks import fill, polygons
from tabletopo.maps.painting.scattering import OVERHANG, accent_of
from tabletopo.maps.painting.stamps.registry import BUSH, STAMPS
from tabletopo.maps.svg import mix

_DEEP_SHADE = "#12403f"
_TREE_RADIUS = 3.25
_TREE_SPACING = 4.6
_GAP_BUSH_RADIUS = 1.7
_GAP_BUSH_SPACING = 2.2
_FORMS_OF_A_GREEN = 2
_BUSH_RADIUS = 0.98
_BUSH_SPACING = 1.48
_MOST_BUSHES = 3000
_GROVE_WAVELENGTH = 26
"""Inches between one grove of light trees and the next."""
_SHADOW_LENGTH = 0.5
_LITTERED_SHARE = 0.7
_LITTER_THINNING = 1.22
"""What is scattered among trees lies on more of the board than on a bare floor, and so farther apart."""


def forest(ground: Ground, cleared: Shape) -> str:
    """The dark floor, bushes wherever no tree stands, the trees, and the paint's own scatter."""
    trees, tree_radii = _standing_clear(ground, ground.spots(_TREE_SPACING), _TREE_RADIUS, cleared)
    gaps = ground.spots(_GAP_BUSH_SPACING)
    gap_index = shapely.STRtree(regions.as_points(gaps))
    _, covered = gap_index.query(regions.as_points(trees), "dwithin", tree_radii)
    bushes, bush_radii = _standing_clear(ground, np.delete(gaps, covered), _GAP_BUSH_RADIUS, cleared)
    marks = [
        fill(polygons(ground.box(ground.margin)), toned(mix(ground.colour, _DEEP_SHADE, 0.4), -0.5)),
        _crowns(ground, BUSH, bushes, bush_radii, light=-0.2),
        _crowns(ground, STAMPS["tree"], trees, tree_radii, light=0),
    ]
    for scatter, spacing in ground.litter(_TREE_SPACING):
        wanted = ground.spots(spacing * _LITTER_THINNING, share=_LITTERED_SHARE)
        spots, radii = _standing_clear(ground, wanted, scatter.across / 2, cleared)
        marks.append(
            ground.canvas.stamped(ground.luck, STAMPS[scatter.stamp], scatter.colour, accent_of(scatter), spots, radii)
        )
    return "".join(marks)


def sample(ground: Ground) -> str:
    """A few crowns that fill a small square."""
    corners = ground.box(-0.2 * ground.size.real)
    return _crowns(ground, STAMPS["tree"], corners, np.full(len(corners), 0.45 * ground.size.real), light=0)


def undergrowth(ground: Ground, cleared: Shape) -> str:
    """What goes over the pieces: the shadow of the forest's edge, and bushes all along it."""
    if cleared.is_empty:
        return ""
    radius = _BUSH_RADIUS * max(1, cleared.length / _BUSH_SPACING / _MOST_BUSHES)
    verge = shapely.buffer(cleared, radius * 0.8, quad_segs=3)
    spots = np.concatenate([regions.paced(rim, _BUSH_SPACING, _MOST_BUSHES) for rim in regions.rings(verge)])
    spots = spots + in_disc(ground.luck, len(spots), radius * 0.35)
    corner, _, far_corner, _ = ground.box(ground.margin + radius)
    spots = spots[regions.holds(shapely.box(corner.real, corner.imag, far_corner.real, far_corner.imag), spots)]
    radii = _room_at(spots, cleared) + OVERHANG
    lit = shapely.transform(cleared, lambda points: points - (SUN.real * _SHADOW_LENGTH, SUN.imag * _SHADOW_LENGTH))
    shadow = fill(polygons(regions.rings(shapely.difference(cleared, lit))), SHADOW, 0.24)
    return shadow + _crowns(ground, BUSH, spots, radii, light=0)


def _room_at(spots: Spots, cleared: Shape) -> np.ndarray:
    """The inches from each point to the nearest cleared ground."""
    points = regions.as_points(spots)
    shapely.prepare(cleared)
    room: np.ndarray = shapely.length(shapely.shortest_line(cleared, points))
    return room


def _standing_clear(ground: Ground, spots: Spots, largest: float, cleared: Shape) -> tuple[Spots, np.ndarray]:
    """Those trees that have room, with their radii."""
    radii = largest * ground.coarseness * ground.luck.uniform(0.66, 1, len(spots))
    if cleared.is_empty:
        return spots, radii
    room = _room_at(spots, cleared)
    stands = room > radii * 0.5
    return spots[stands], np.minimum(radii, room)[stands]


def _crowns(ground: Ground, stamp: Stamp, spots: Spots, radii: np.ndarray, light: float) -> str:
    """In four greens, which gather in groves."""
    colour = ground.colour
    greens = [
        mix(colour, _DEEP_SHADE, 0.45),
        colour,
        mix(colour, ground.accent, 0.18),
        mix(colour, ground.accent, 0.38),
    ]
    groves = noise(spots, _GROVE_WAVELENGTH, ground.size.real).real * 2.6 + ground.luck.uniform(1.1, 2.7, len(spots))
    shades = np.clip(groves, 0, len(greens) - 1).astype(int)
    forms = [(toned(green, light), toned(ground.accent, light)) for green in greens for _ in range(_FORMS_OF_A_GREEN)]
    choices = shades * _FORMS_OF_A_GREEN + ground.luck.integers(_FORMS_OF_A_GREEN, size=len(spots))
    return ground.canvas.stamped_as(ground.luck, stamp, forms, choices, spots, radii)
