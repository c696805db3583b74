"""Brushes for ground that is level."""

import numpy as np

from tabletopo.maps.painting import regions
from tabletopo.maps.painting.figures import blades, wobbled
from tabletopo.maps.painting.light import SHADOW, SUN, toned
from tabletopo.maps.painting.marks import curves, fill, line, polygons, polylines
from tabletopo.maps.painting.patch import Patch
from tabletopo.maps.painting.stamps.registry import DUNE, GRIT, SHEAF, STAIN, STAMPS
from tabletopo.maps.svg import mix

_MOST_PATHS = 6
_CROP_ROW_SPACING = 0.9
_CROP_SPACING = 0.5


def mottling(patch: Patch) -> str:
    """Stains in the accent, and grit."""
    return patch.strewn(STAIN, patch.accent, 2.6, 0.06) + patch.strewn(GRIT, SHADOW, 2.2, 0.1)


def _bed(patch: Patch, edge_light: float) -> str:
    """Its colour, fading to a darker one at the rim."""
    belt = min(0.9, patch.half_width * 0.4)
    return (
        fill(patch.data, toned(patch.colour, edge_light))
        + fill(curves(patch.inner(belt * 0.4, belt * 0.3, 2)), toned(patch.colour, edge_light / 2))
        + fill(curves(patch.inner(belt, belt * 0.5, 2.6)), patch.colour)
    )


def earth(patch: Patch) -> str:
    return _bed(patch, -0.2) + mottling(patch) + _paths(patch, toned(patch.colour, 0.16))


def sand(patch: Patch) -> str:
    return _bed(patch, -0.12) + mottling(patch) + patch.strewn(DUNE, patch.colour, 2, 0.16)


def grass(patch: Patch) -> str:
    tufts = patch.spots(0.3)
    return (
        _bed(patch, -0.2)
        + patch.strewn(STAIN, toned(patch.colour, -0.3), 2.8, 0.04)
        + patch.strewn(STAIN, patch.accent, 3.2, 0.07)
        + patch.strewn(GRIT, SHADOW, 2.4, 0.07)
        + _paths(patch, mix(patch.accent, "#a3875a", 0.75))
        + patch.canvas.stamped(
            patch.luck, STAMPS["tuft"], toned(patch.colour, -0.26), patch.accent, tufts, 0.85 * patch.coarseness
        )
    )


def _paths(patch: Patch, colour: str) -> str:
    """Where feet have worn a way from each trail to the middle."""
    if not patch.entrances:
        return ""
    starts = np.array(patch.entrances[:_MOST_PATHS])
    reaches = patch.middle - starts
    marks = []
    for width, length in ((2.3, 1.25), (1.6, 1.1), (0.9, 0.95)):
        along = np.linspace(-0.1, length, 12)
        taper = width / 2 * np.sqrt(np.linspace(1, 0.04, 12))
        middles = starts[:, None] + reaches[:, None] * along
        sides = 1j * np.exp(1j * np.angle(reaches))[:, None] * taper
        worn = np.concatenate([middles - sides, (middles + sides)[:, ::-1]], axis=1)
        marks.append(fill(curves(wobbled(patch.luck, worn, 0.4, 3.5)), colour, 0.5))
    return "".join(marks)


def track(patch: Patch) -> str:
    """A dirt road: verges in the accent, and two ruts."""
    frame = patch.frame
    along = np.linspace(0, frame.length, int(frame.length / patch.coarseness) + 2)
    ruts = wobbled(patch.luck, np.stack([frame.at(along, -0.17), frame.at(along, 0.17)]), 0.14, 5)
    verge = min(0.5, patch.half_width * 0.3)
    return (
        fill(patch.data, mix(patch.colour, patch.accent, 0.7))
        + fill(curves(patch.inner(verge * 0.6, verge * 0.6, 2.4)), toned(patch.colour, -0.14))
        + fill(curves(patch.inner(verge * 1.4, verge * 0.7, 3)), patch.colour)
        + line(polylines(ruts - SUN * 0.08), toned(patch.colour, 0.16), frame.width * 0.1)
        + line(polylines(ruts), toned(patch.colour, -0.13), frame.width * 0.1)
        + line(polylines(ruts), toned(patch.colour, -0.26), frame.width * 0.03, dashes=(2.6, 0.9, 1.1, 1.6))
        + patch.strewn(GRIT, SHADOW, 1.8, 0.12)
    )


def crops(patch: Patch) -> str:
    """Rows of plants in the accent, on furrows."""
    frame = patch.frame
    rows = max(1, round(frame.width / _CROP_ROW_SPACING / patch.coarseness))
    row_width = frame.width / rows
    across = ((np.arange(rows) + 0.5) / rows - 0.5)[:, None]
    along = np.linspace(0.35, frame.length - 0.35, max(2, int(frame.length / _CROP_SPACING / patch.coarseness)))
    ridges = frame.at(np.linspace(0.15, frame.length - 0.15, 8), across)
    plants = frame.at(along + patch.luck.uniform(-0.1, 0.1, (rows, len(along))), across).ravel()
    return (
        fill(patch.data, patch.colour)
        + line(polylines(ridges - SUN * 0.12), toned(patch.colour, -0.3), row_width * 0.66)
        + line(polylines(ridges), mix(patch.colour, patch.accent, 0.55), row_width * 0.6)
        + patch.canvas.stamped(patch.luck, SHEAF, patch.accent, patch.accent, plants, 0.52 * patch.coarseness)
    )


def mist(patch: Patch) -> str:
    """A haze through which the floor shows, thickest in the middle."""
    layers = [fill(patch.data, patch.colour, 0.3)]
    for share in (0.14, 0.34, 0.58):
        layers.append(fill(curves(patch.inner(share * patch.half_width, 0.45, 3)), patch.accent, 0.1))
    rims = regions.rings(regions.inset(patch.shape, 0.5))
    for rim in rims[:1]:
        starts = regions.paced(rim, 1.6)
        layers.append(fill(polygons(blades(starts, np.roll(starts, -1) - starts, 0.09, bend=0.5)), patch.accent, 0.4))
    return "".join(layers)
