"""Brushes for ground that rises or falls."""

import numpy as np

from tabletopo.maps.painting import regions
from tabletopo.maps.painting.figures import Luck, Spots, blades, ring
from tabletopo.maps.painting.light import SHADOW, SUN, SUNLIGHT, facing, toned
from tabletopo.maps.painting.marks import curves, faces, fill, line, oval, polygons, polylines
from tabletopo.maps.painting.patch import Patch
from tabletopo.maps.painting.stamps.registry import CRACK, GRIT, STAIN
from tabletopo.maps.svg import mix

_ABYSS = "#07060b"
_MOST_CLIFF_FACETS = 200
_TOP_LIGHT = 0.18
"""Of a mesa, which the sides that are painted on it must match."""


def rock_face(luck: Luck, rims: list[Spots], depth: float, colour: str, contrast: float, step: float = 0.55) -> str:
    """Facets that climb inwards from some rings. A depth below 0 leads outwards, and such a contrast, down."""
    marks = []
    for rim in rims:
        foot = regions.paced(rim, step)
        normals = regions.outward(foot)
        foot = foot + normals * 0.05 * np.sign(depth)
        top = foot - normals * depth + normals * 1j * luck.uniform(-0.3, 0.3, len(foot)) * step
        facets = np.stack([foot, np.roll(foot, -1), np.roll(top, -1), top], axis=-1)
        tilts = normals * np.exp(1j * luck.uniform(-0.9, 0.9, len(foot)))
        marks.append(faces(facets, colour, facing(tilts) * contrast - 0.16))
    return "".join(marks)


def _weathering(patch: Patch) -> str:
    return (
        patch.strewn(STAIN, patch.accent, 1.8, 0.035)
        + patch.strewn(GRIT, SHADOW, 2.2, 0.09)
        + patch.strewn(CRACK, SHADOW, 1.7, 0.06)
    )


def hill(patch: Patch) -> str:
    """Gentle slopes in soft steps, from its colour at the foot to its accent at the top."""
    steps = 5
    rise = patch.half_width / (steps + 1)
    marks = [fill(patch.data, toned(patch.colour, -0.26))]
    for step in range(steps):
        rims = patch.inner(rise * (step + 0.25), rise * 0.45 * min(1, step + 0.3), 4)
        colour = mix(toned(patch.colour, -0.06), patch.accent, step / (steps - 1))
        marks.append(fill(curves([rim - SUN * rise * 0.75 for rim in rims]), SHADOW, 0.11))
        marks.append(fill(curves([rim - SUN * rise * 0.22 for rim in rims]), SHADOW, 0.14))
        marks.append(fill(curves([rim + SUN * rise * 0.3 for rim in rims]), toned(colour, 0.16)))
        marks.append(fill(curves(rims), colour))
    marks.append(patch.strewn(STAIN, toned(patch.colour, -0.15), 2, 0.04))
    return "".join(marks) + patch.strewn(GRIT, SHADOW, 2.2, 0.1)


def crag(patch: Patch) -> str:
    """Bare rock in three ledges."""
    rise = patch.half_width * 0.25
    face = min(0.6, rise * 0.55)
    marks = [fill(patch.data, toned(patch.colour, -0.3))]
    foot = [patch.outline]
    for step in range(3):
        colour = toned(patch.colour, -0.04 + 0.12 * step)
        if step:
            marks.append(fill(polygons([rim - SUN * face * 0.9 for rim in foot]), SHADOW, 0.14))
            marks.append(fill(polygons([rim - SUN * face * 0.45 for rim in foot]), SHADOW, 0.2))
            marks.append(line(polygons(foot), toned(colour, -0.62), 0.09))
        top = [regions.paced(rim, 0.5) for rim in foot]
        top = [
            rim - regions.outward(rim) * face * patch.luck.uniform(0.6, 1.1, len(rim)) + SUN * face * 0.2 for rim in top
        ]
        marks.append(fill(polygons(foot), toned(colour, -0.2)))
        marks.append(rock_face(patch.luck, foot, face * 1.4, toned(colour, -0.12), 0.28))
        marks.append(fill(polygons(top), colour))
        marks.append(line(polygons(top), SUNLIGHT, 0.04, 0.3))
        foot = patch.inner(rise * (step + 1.1), rise * 0.6, 3.6)
    return "".join(marks) + _weathering(patch)


def mesa(patch: Patch) -> str:
    """A flat top on a rim of rock."""
    face = min(0.9, patch.half_width * 0.4)
    top = toned(patch.colour, _TOP_LIGHT)
    return (
        fill(patch.data, toned(patch.colour, -0.25))
        + rock_face(patch.luck, [patch.outline], face * 1.2, patch.colour, 0.3)
        + fill(polygons(patch.inner(face)), top)
        + fill(curves(patch.inner(face * 2, 0.5)), toned(top, 0.05))
        + _weathering(patch)
    )


def ridge(patch: Patch) -> str:
    """A wall of rock with a broken crest."""
    reach = patch.half_width
    crest = patch.inner(reach * 0.62, reach * 0.4, 1.8)
    return (
        fill(patch.data, toned(patch.colour, -0.25))
        + rock_face(patch.luck, [patch.outline], reach, patch.colour, 0.32)
        + line(polygons(crest), toned(patch.colour, -0.55), 0.07)
        + fill(polygons(crest), toned(patch.colour, 0.16))
        + patch.strewn(STAIN, patch.accent, 1.4, 0.1)
    )


def _downhill(patch: Patch) -> float:
    """1 if a strip falls to its right, away from the middle of its piece, and -1 if to its left."""
    frame = patch.frame
    left, right = frame.at(frame.length / 2, np.array([-0.5, 0.5]))
    top = left if patch.uphill is None else patch.uphill
    return 1 if abs(right - top) > abs(left - top) else -1


def _cuts(patch: Patch, step: float) -> np.ndarray:
    count = min(_MOST_CLIFF_FACETS, max(2, round(patch.frame.length / step)))
    cuts = np.linspace(0, patch.frame.length, count + 1)
    cuts[1:-1] += patch.luck.uniform(-0.3, 0.3, count - 1) * step
    return cuts


def cliff(patch: Patch) -> str:
    """The side of a height: buttresses of dark rock under a broken lip."""
    frame = patch.frame
    down = _downhill(patch)
    cuts = _cuts(patch, 0.42)
    lip = frame.at(cuts, -down * patch.luck.uniform(0.12, 0.46, len(cuts)))
    ledge = frame.at(cuts, down * patch.luck.uniform(0.05, 0.3, len(cuts)))
    foot = frame.at(cuts, down * 0.6)
    marks = [fill(patch.data, toned(patch.colour, _TOP_LIGHT))]
    for upper, lower, light in ((lip, foot, -0.52), (lip, ledge, -0.3)):
        facets = np.stack([upper[:-1], upper[1:], lower[1:], lower[:-1]], axis=-1)
        tilts = (foot - lip)[1:] * np.exp(1j * patch.luck.uniform(-1.3, 1.3, len(facets)))
        marks.append(faces(facets, patch.colour, facing(tilts) * 0.18 + light))
    marks.append(fill(polygons(blades(lip[::2], (foot - lip)[::2], 0.08)), SHADOW, 0.45))
    return "".join(marks) + line(polylines(lip), toned(patch.colour, -0.7), 0.06)


def slope(patch: Patch) -> str:
    """The side of a height that can be climbed, with runnels down it."""
    frame = patch.frame
    down = _downhill(patch)
    cuts = _cuts(patch, 0.3)
    foot = frame.at(cuts, down * 0.6)
    marks = [fill(patch.data, toned(patch.colour, _TOP_LIGHT))]
    for level, light in ((-0.36, 0.06), (-0.08, -0.06), (0.22, -0.18)):
        brow = frame.at(cuts, down * (level + patch.luck.uniform(-0.09, 0.09, len(cuts))))
        marks.append(fill(polygons(np.concatenate([brow, foot[::-1]])), toned(patch.colour, light)))
    heads = frame.at(cuts, -down * patch.luck.uniform(0, 0.45, len(cuts)))
    return "".join(marks) + fill(polygons(blades(heads, (foot - heads) * 0.85, 0.09)), SHADOW, 0.24)


def chasm(patch: Patch) -> str:
    """Walls that fall, ledge under ledge, into the dark. The accent is what shows at the bottom."""
    reach = min(patch.half_width, 2.5)
    abyss = patch.paint.accent or _ABYSS
    marks = [fill(patch.data, toned(patch.colour, -0.35))]
    marks.append(rock_face(patch.luck, [patch.outline], reach * 0.55, patch.colour, -0.28))
    ledge = patch.inner(reach * 0.32, reach * 0.2, 2)
    marks.append(fill(polygons(ledge), toned(patch.colour, -0.62)))
    marks.append(rock_face(patch.luck, ledge, reach * 0.35, toned(patch.colour, -0.42), -0.26, step=0.45))
    marks.append(line(polygons(ledge), SHADOW, 0.05, 0.5))
    marks.append(fill(polygons(patch.inner(reach * 0.5, reach * 0.16, 1.8)), abyss, 0.6))
    marks.append(fill(polygons(patch.inner(reach * 0.66, reach * 0.16, 2.2)), abyss))
    return "".join(marks) + patch.sunken(reach * 0.35, 0.25)


def shaft(patch: Patch) -> str:
    """A pit with a collar of timber in the accent, and a ladder."""
    reach = patch.half_width
    collar = min(0.32, reach * 0.22)
    centre = patch.middle
    marks = [fill(patch.data, toned(patch.colour, -0.35))]
    for share, light in ((0.74, -0.58), (0.6, -0.78), (0.46, -0.95)):
        marks.append(oval(centre + SUN * reach * (0.74 - share) * 0.4, reach * share, toned(patch.colour, light)))
    rails = centre + reach * np.array([[-0.2 + 0.9j, -0.1 + 0.05j], [0.2 + 0.9j, 0.1 + 0.05j]])
    rungs = np.linspace(rails[:, 0], rails[:, 1], 6)[1:-1]
    marks.append(line(polylines([rails, rungs]), toned(patch.accent, -0.25), reach * 0.05))
    posts = centre + ring(8) * reach * 1.1
    marks.append(line(patch.data, toned(patch.accent, -0.7), 2 * collar + 0.1))
    marks.append(line(patch.data, patch.accent, 2 * collar))
    marks.append(line(polylines(np.stack([posts, posts + (centre - posts) * 0.3], axis=-1)), SHADOW, 0.05, 0.6))
    return "".join(marks)
