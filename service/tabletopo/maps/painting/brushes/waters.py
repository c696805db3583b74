"""Brushes for liquids. The colour is that of the depths, and the accent that of the shallows."""

from tabletopo.maps.painting import regions
from tabletopo.maps.painting.figures import any_way, blades, bursts, in_disc, lumps, way
from tabletopo.maps.painting.light import SHADOW, SUN, toned
from tabletopo.maps.painting.marks import curves, fill, line, polygons
from tabletopo.maps.painting.patch import Patch
from tabletopo.maps.svg import mix

_WIDEST_SHELF = 2.6
"""Inches from a shore to where the water is deepest."""
_DEPTHS = (0.16, 0.34, 0.56, 0.8)
"""Where each step down lies, as shares of the shelf."""
_MOST_RIPPLES = 400
_FOAM = "#f2fbf8"


def water(patch: Patch) -> str:
    shelf = min(_WIDEST_SHELF, patch.half_width)
    marks = [fill(patch.data, patch.accent)]
    for step, share in enumerate(_DEPTHS, start=1):
        colour = mix(patch.accent, patch.colour, step / len(_DEPTHS))
        marks.append(fill(polygons(patch.inner(share * shelf, 0.15 * shelf, 2.2 + shelf)), colour))
    glint = toned(patch.accent, 0.5)
    marks.append(line(polygons(patch.inner(0.13)), glint, 0.05, 0.7, dashes=(1.3, 0.35, 0.4, 0.3, 2.1, 0.6)))
    marks.append(_ripples(patch, glint))
    return "".join(marks)


def _ripples(patch: Patch, colour: str) -> str:
    """Streaks along a current, or from west to east on still water."""
    luck = patch.luck
    if spine := patch.spine:
        count = min(_MOST_RIPPLES, int(spine.length * spine.width * 0.8) + 1)
        along = luck.uniform(0, spine.length, count)
        across = luck.uniform(-0.36, 0.36, count)
        starts = spine.at(along, across)
        reaches = spine.at(along + luck.uniform(0.4, 1.3, count), across) - starts
    else:
        starts = patch.spots(0.5)
        count = len(starts)
        reaches = luck.uniform(0.4, 1.2, count) * way(-0.02)
    streaks = blades(starts, reaches, 0.07, bend=luck.uniform(-0.4, 0.4, count))
    streaks = streaks[regions.holds(patch.shape, streaks).all(axis=1)]
    return fill(polygons(streaks[::2]), colour, 0.55) + fill(polygons(streaks[1::2]), colour, 0.28)


def falls(patch: Patch) -> str:
    """A plunge pool, with white water where the fall strikes it."""
    luck = patch.luck
    reach = patch.half_width
    centre = patch.middle + SUN * reach * 0.12
    radii = luck.uniform(0.35, 0.85, 34) * reach
    headings = any_way(luck, 34)
    waves = blades(centre + headings * radii, headings * (0.7j - 0.25) * radii, 0.05, bend=-0.35)
    spray = lumps(luck, centre + in_disc(luck, 60, reach * 0.58), luck.uniform(0.04, 0.12, 60), 4)
    marks = [water(patch), fill(curves(waves), _FOAM, 0.5), fill(polygons(spray), _FOAM, 0.75)]
    for share, alpha in ((0.55, 0.2), (0.44, 0.35), (0.33, 0.55), (0.2, 0.9)):
        marks.append(fill(curves(bursts(luck, centre, share * reach, 13, notch=0.3)), _FOAM, alpha))
    return "".join(marks)


def shallows(patch: Patch) -> str:
    """A bar of gravel in the accent, under a film of water. What it lies on shows through at its ends."""
    spots = patch.spots(per_square_inch=9)
    pebbles = lumps(patch.luck, spots, patch.luck.uniform(0.06, 0.17, len(spots)), 5)
    return (
        fill(patch.data, patch.accent, 0.35)
        + fill(curves(patch.inner(0.25, 0.2, 1.6)), patch.colour, 0.6)
        + fill(polygons(pebbles - SUN * 0.05), SHADOW, 0.2)
        + fill(polygons(pebbles), patch.accent, 0.8)
    )
