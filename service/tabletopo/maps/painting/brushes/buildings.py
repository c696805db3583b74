"""Brushes for what was built."""

import numpy as np

from tabletopo.maps.painting.figures import Spots, blades, in_disc, lumps, placed, ring
from tabletopo.maps.painting.light import SHADOW, SUN, SUNLIGHT, facing, toned
from tabletopo.maps.painting.marks import curves, faces, fill, line, oval, polygons, polylines, scallops
from tabletopo.maps.painting.patch import Frame, Patch
from tabletopo.maps.painting.stamps.registry import CRACK, STAIN
from tabletopo.maps.painting.stamps.stone import INK, SQUARE
from tabletopo.maps.svg import mix

_MOST_COURSES = 60
_MOST_IN_A_COURSE = 200
_CHIMNEY = "#8d867c"


def _courses(patch: Patch, frame: Frame, length: float, width: float, joint: float) -> Spots:
    """Slabs of about that size, in rows along a frame, with their joints out of line."""
    rows = min(_MOST_COURSES, max(1, round(frame.width / width / patch.coarseness)))
    columns = min(_MOST_IN_A_COURSE, max(1, round(frame.length / length / patch.coarseness)))
    row = np.arange(rows)[:, None]
    cuts = np.arange(columns + 2) - 0.5 * (row % 2) + patch.luck.uniform(-0.2, 0.2, (rows, columns + 2))
    cuts = np.clip(cuts / columns, 0, 1) * frame.length
    cuts[:, 0] = 0
    starts = cuts[:, :-1] + joint / 2
    ends = cuts[:, 1:] - joint / 2
    gap = joint / 2 / frame.width
    slabs: Spots = frame.cells(starts, ends, row / rows - 0.5 + gap, (row + 1) / rows - 0.5 - gap)[ends > starts]
    return slabs


def _dressed(patch: Patch, slabs: Spots, bevel: float, spread: float) -> str:
    """Slabs in a few shades, each with a lit edge."""
    slabs = slabs + in_disc(patch.luck, slabs.size, bevel * 0.6).reshape(slabs.shape)
    middles = (slabs[:, :1] + slabs[:, 2:3]) / 2
    tops = slabs + np.exp(1j * np.angle(middles - slabs)) * bevel * 0.7 - SUN * bevel * 0.6
    lights = spread * np.array([-0.8, -0.2, 0.4])[patch.luck.integers(3, size=len(slabs))]
    return fill(polygons(slabs), toned(patch.colour, 0.24)) + faces(tops, patch.colour, lights)


def paving(patch: Patch) -> str:
    """Worn flagstones, a few of them lost, with stains in the accent."""
    slabs = _courses(patch, patch.frame, length=1.45, width=1.05, joint=0.07)
    kept = slabs[patch.luck.random(len(slabs)) > 0.05]
    return (
        fill(patch.data, mix(toned(patch.colour, -0.4), patch.accent, 0.45))
        + _dressed(patch, kept, bevel=0.05, spread=0.13)
        + patch.strewn(STAIN, patch.accent, 2.6, 0.055)
        + patch.strewn(CRACK, SHADOW, 1.7, 0.04)
    )


def masonry(patch: Patch) -> str:
    """The top of a wall."""
    blocks = [_courses(patch, stretch, length=0.8, width=0.55, joint=0.06) for stretch in patch.frame.stretches()]
    return fill(patch.data, toned(patch.colour, -0.6)) + _dressed(
        patch, np.concatenate(blocks), bevel=0.055, spread=0.2
    )


def column(patch: Patch) -> str:
    """A fluted shaft on its plinth, from above."""
    centre = patch.middle
    radius = patch.half_width
    rim = ring(28) * np.resize([0.88, 0.78], 28)
    following = np.roll(rim, -1)
    flutes = placed(np.stack([0 * rim, rim, following], axis=-1), centre, radius)
    return (
        fill(patch.data, toned(patch.colour, -0.45))
        + faces(flutes, patch.colour, facing(rim + following) * 0.2 + np.resize([-0.04, -0.22], 28))
        + oval(centre - SUN * radius * 0.04, radius * 0.66, toned(patch.colour, -0.55))
        + oval(centre + SUN * radius * 0.03, radius * 0.62, toned(patch.colour, 0.2))
        + oval(centre, radius * 0.4, toned(patch.colour, -0.28))
        + oval(centre - SUN * radius * 0.05, radius * 0.34, patch.colour)
    )


def _planks(patch: Patch, planks: Spots) -> str:
    """Each runs from its first corner to its second."""
    luck = patch.luck
    count = len(planks)
    starts = planks[:, 0] + (planks[:, 3] - planks[:, 0]) * luck.uniform(0.25, 0.75, count)
    lengths = planks[:, 1] - planks[:, 0]
    grain = starts[:, None] + lengths[:, None] * np.sort(luck.random((count, 2)))
    return (
        fill(patch.data, toned(patch.colour, INK))
        + faces(planks, patch.colour, luck.choice([-0.22, -0.12, -0.04, 0.06], count))
        + line(polylines(grain), SHADOW, 0.025, 0.28)
    )


def boards(patch: Patch) -> str:
    """A wooden floor, or a door."""
    planks = _courses(patch, patch.frame, length=2.6, width=0.4, joint=0.04)
    return _planks(patch, planks) + patch.strewn(STAIN, patch.paint.accent or SHADOW, 1.8, 0.05)


def bridge(patch: Patch) -> str:
    """Planks across the span, between two rails on posts."""
    frame = patch.frame
    cuts = np.linspace(0, frame.length, min(_MOST_IN_A_COURSE, max(3, round(frame.length / 0.42))) + 1)
    shortfalls = patch.luck.uniform(0, 0.03, (2, len(cuts) - 1))
    planks = frame.cells(cuts[:-1] + 0.025, cuts[1:] - 0.025, shortfalls[0] - 0.5, 0.5 - shortfalls[1])
    edge = 0.5 - min(0.2, 0.22 / frame.width)
    posts = frame.at(np.linspace(0.22, frame.length - 0.22, 3), np.array([[-edge], [edge]]))
    caps = placed(SQUARE * frame.heading(0), posts, 0.15)
    return (
        _planks(patch, np.roll(planks, 1, axis=1))
        + line(polylines(posts - SUN * 0.18), SHADOW, 0.18, 0.35)
        + line(polylines(posts), toned(patch.colour, INK), 0.24)
        + line(polylines(posts), toned(patch.colour, 0.14), 0.14)
        + line(polygons(caps), toned(patch.colour, INK), 0.1)
        + fill(polygons(caps), toned(patch.colour, 0.28))
    )


def log(patch: Patch) -> str:
    """A great trunk along the span, from its roots to a broken end, with boughs and with moss in the accent."""
    frame = patch.frame
    luck = patch.luck
    heading = frame.heading(0)
    along = np.array([0.04, 0.14, 0.3, 0.55, 0.8, 0.97]) * frame.length
    girths = np.array([0.42, 0.32, 0.29, 0.28, 0.26, 0.25]) * luck.uniform(0.94, 1.06, 6)
    edges = frame.at(along, np.sin(np.linspace(-np.pi / 2, np.pi / 2, 7))[:, None] * girths)
    strips = np.concatenate([edges[:-1], edges[1:, ::-1]], axis=1)
    trunk = np.concatenate([edges[0], edges[-1, ::-1]])
    slopes = np.linspace(-1, 1, 6)
    lean = float((heading * 1j * SUN.conjugate()).real)
    sides = np.array([-1, 1, -1, 1])
    forks = frame.at(np.array([0.3, 0.42, 0.62, 0.72]) * frame.length, sides * 0.15)
    boughs = blades(forks, heading * (0.25 + 0.33j * sides) * frame.width, 0.3, bend=0.3 * sides)
    roots = blades(frame.at(along[2], 0), frame.at(0, np.linspace(-0.5, 0.5, 6)) - frame.at(along[2], 0), 0.3)
    starts = frame.at(luck.uniform(0.08, 0.72, 24) * frame.length, luck.uniform(-0.22, 0.22, 24))
    furrows = blades(
        starts, heading * frame.length * luck.uniform(0.1, 0.24, 24), 0.06, bend=luck.uniform(-0.2, 0.2, 24)
    )
    moss = lumps(luck, starts[:7] + heading * 0.4, luck.uniform(0.04, 0.09, 7) * frame.width, 6)
    cut = placed((ring(12).real * 0.08 + 0.25j * ring(12).imag) * frame.width * heading, frame.at(along[-1] - 0.12, 0))
    ink = toned(patch.colour, INK)
    return (
        fill(polygons(trunk - SUN * 0.35), SHADOW, 0.4)
        + line(polygons([boughs, roots, trunk]), ink, 0.12)
        + fill(polygons([boughs, roots]), toned(patch.colour, -0.2))
        + faces(strips, patch.colour, 0.3 * slopes * lean - 0.3 * slopes**2 + 0.06)
        + fill(polygons(furrows), SHADOW, 0.4)
        + fill(scallops(moss), patch.accent, 0.85)
        + fill(curves(cut), toned(patch.colour, 0.55))
        + line(curves([cut, cut.mean() + (cut - cut.mean()) / 2]), ink, 0.04)
    )


def _roof_slopes(frame: Frame) -> tuple[Spots, Spots]:
    """The four slopes of a hipped roof, each from its eaves to its ridge, and the lines where they meet."""
    corners = frame.cells(0, frame.length, -0.5, 0.5)
    hip = min(0.42 * frame.width, frame.length / 2)
    start, end = frame.at(np.array([hip, frame.length - hip]), 0)
    peaks = np.array([start, end, end, start])
    slopes = np.stack([corners, np.roll(corners, -1), np.roll(peaks, -1), peaks], axis=-1)
    return slopes, np.append(np.stack([corners, peaks], axis=-1), [[start, end]], axis=0)


def _on_slope(slope: Spots, along: np.ndarray, up: np.ndarray) -> Spots:
    """Points so many inches along the eaves and such a share of the way up, kept between the hips."""
    heading = np.exp(1j * np.angle(slope[1] - slope[0]))
    left = slope[0] + (slope[3] - slope[0]) * up
    right = slope[1] + (slope[2] - slope[1]) * up
    indent = ((left - slope[0]) / heading).real
    spots: Spots = left + heading * np.clip(along - indent, 0, np.abs(right - left))
    return spots


def _slope_light(slope: Spots) -> float:
    return float(facing(slope[:2].mean() - slope[2:].mean())) * 0.26 - 0.08


def tiles(patch: Patch) -> str:
    """A hipped roof of tiles or slates, with a chimney and with moss in the accent."""
    frame = patch.frame
    slopes, ridges = _roof_slopes(frame)
    size = 0.42 * patch.coarseness
    rows = min(_MOST_COURSES, max(2, round(frame.width / 2 / size)))
    row = np.arange(rows)[:, None]
    marks = []
    for slope in slopes:
        colour = toned(patch.colour, _slope_light(slope))
        along = np.arange(-size, abs(slope[1] - slope[0]), size)[:_MOST_IN_A_COURSE] + row % 2 * size / 2
        bounds = ((0.02, 0.14), (size - 0.02, 0.14), (size - 0.02, 1), (0.02, 1))
        slates = np.stack([_on_slope(slope, along + x, (row + y) / rows) for x, y in bounds], axis=-1).reshape(-1, 4)
        slates = slates[np.abs(slates[:, 1] - slates[:, 0]) > 0.03]
        marks.append(fill(polygons(slope), toned(colour, -0.42)))
        marks.append(faces(slates, colour, patch.luck.choice([-0.09, 0, 0.07], len(slates))))
    marks.append(patch.strewn(STAIN, patch.accent, 1.5, 0.1))
    marks.append(_capping(ridges, patch.colour))
    stack = placed(SQUARE * frame.heading(0), frame.at(frame.length * 0.64, 0.17), min(0.34, frame.width * 0.08))
    middle = stack.mean()
    marks.append(fill(polygons(np.linspace(stack, stack - SUN * 0.5, 4)), SHADOW, 0.35))
    marks.append(line(polygons(stack), toned(_CHIMNEY, INK), 0.1) + fill(polygons(stack), _CHIMNEY))
    marks.append(fill(polygons(middle + (stack - middle) * 0.55), toned(_CHIMNEY, -0.85)))
    return "".join(marks)


def thatch(patch: Patch) -> str:
    """A hipped roof of straw, laid in courses."""
    slopes, ridges = _roof_slopes(patch.frame)
    marks = []
    for slope in slopes:
        colour = toned(patch.colour, _slope_light(slope))
        count = min(_MOST_IN_A_COURSE, int(abs(slope[1] - slope[0]) * 16) + 1)
        along = patch.luck.uniform(0, abs(slope[1] - slope[0]), count)
        foot = patch.luck.choice([0, 0.33, 0.66], count)
        roots = _on_slope(slope, along, foot)
        straws = blades(roots, _on_slope(slope, along, foot + 0.33) - roots, 0.14)[:, [0, 1, 3, 5]]
        courses = _on_slope(slope, np.array([0, abs(slope[1] - slope[0])]), np.array([[0.33], [0.66]]))
        marks.append(fill(polygons(slope), colour) + line(polylines(courses), SHADOW, 0.07, 0.2))
        marks.append(faces(straws, colour, patch.luck.choice([-0.22, 0.16], count)))
    return "".join(marks) + _capping(ridges, toned(patch.colour, -0.25))


def _capping(ridges: Spots, colour: str) -> str:
    data = polylines(ridges)
    return (
        line(data, toned(colour, INK), 0.22)
        + line(data, toned(colour, 0.05), 0.14)
        + line(polylines(ridges + SUN * 0.03), SUNLIGHT, 0.04, 0.35)
    )
