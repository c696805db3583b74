"""Stamps of rock and of dressed stone."""

import numpy as np

from tabletopo.maps.painting.figures import Luck, any_way, blades, in_disc, lumps, placed, spread_in_disc, way
from tabletopo.maps.painting.light import SHADOW, SUN, SUNLIGHT, facing, toned
from tabletopo.maps.painting.marks import curves, faces, fill, line, oval, polygons, polylines

INK = -0.72
"""The light in which a colour serves as its own outline."""
SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


def boulder(luck: Luck, colour: str, accent: str) -> str:
    """A flat top and a ring of facets, with lichen in the accent."""
    rim = lumps(luck, 0j, 1, 7, rough=0.3)
    rim = (rim.real + 0.9j * rim.imag) * any_way(luck)
    foot = rim * 0.94
    top = foot * luck.uniform(0.4, 0.8, 7) + SUN * 0.13
    next_foot = np.roll(foot, -1)
    sides = np.stack([foot, next_foot, np.roll(top, -1), top], axis=-1)
    return (
        fill(polygons(rim * 1.02 - SUN * 0.22), SHADOW, 0.32)
        + fill(polygons(rim), toned(colour, INK))
        + fill(polygons(foot), toned(colour, -0.12))
        + faces(sides, colour, facing(foot + next_foot) * 0.3 - 0.12)
        + fill(polygons(top), toned(colour, 0.08))
        + fill(polygons(top[:4]), SUNLIGHT, 0.1)
        + fill(
            polygons(lumps(luck, in_disc(luck, 5, 0.3) + any_way(luck) * 0.3, luck.uniform(0.05, 0.16, 5), 5)),
            accent,
            0.5,
        )
    )


def stones(luck: Luck, colour: str, accent: str) -> str:
    """A handful of loose ones."""
    centres = spread_in_disc(luck, 6, 0.72) + in_disc(luck, 6, 0.2)
    radii = np.array([0.36, 0.27, 0.2, 0.16, 0.12, 0.1])[luck.permutation(6)]
    radii = np.minimum(radii, 1 - np.abs(centres))
    figures = lumps(luck, np.zeros(6, complex), 1, 5, rough=0.36)
    return (
        fill(polygons(placed(figures, centres - SUN * radii * 0.28, radii * 1.16)), SHADOW, 0.4)
        + fill(polygons(placed(figures, centres, radii)), toned(colour, -0.14))
        + fill(polygons(placed(figures, centres + SUN * radii * 0.24, radii * 0.68)), toned(colour, 0.12))
    )


def spike(luck: Luck, colour: str, accent: str) -> str:
    """A stalagmite and a stump beside it, seen a little from the south."""
    side = luck.choice([-1, 1])
    return (
        fill(polygons(np.array([0.1 + 0.3j, 1.05 + 0.9j, -0.15 + 0.8j])), SHADOW, 0.28)
        + oval(0.04 + 0.54j, 0.7, SHADOW, 0.22, squash=0.55)
        + _dripstone(luck, colour, foot=0.46j, height=1.42, width=0.56)
        + _dripstone(luck, colour, foot=side * 0.4 + 0.62j, height=luck.uniform(0.4, 0.7), width=0.24)
    )


def _dripstone(luck: Luck, colour: str, foot: complex, height: float, width: float) -> str:
    """A knobbly cone that flares at its foot, shaded in upright strips."""
    rises = np.array([0, 0.1, 0.26, 0.42, 0.6, 0.78, 0.94, 1])
    widths = width * np.array([1, 0.8, 0.58, 0.5, 0.34, 0.26, 0.13, 0.04]) * luck.uniform(0.86, 1.1, 8)
    axis = foot + height * (rises * (luck.uniform(-0.08, 0.08) - 1j) + luck.uniform(-0.015, 0.015, 8))

    def strip(left: float, right: float, margin: float = 0, ragged: float = 0) -> np.ndarray:
        """From the tip down one side, round the foot and up the other."""
        across = np.linspace(left, right, 5)[1:-1]
        hem = foot + across * widths[0] + 1j * (0.5 * width * np.sqrt(1 - across**2) + margin)
        rights = right + luck.uniform(-ragged, ragged, 8)
        return np.concatenate([(axis + left * widths - margin)[::-1], hem, axis + rights * widths + margin])

    return (
        fill(polygons(strip(-1, 1, margin=0.035)), toned(colour, INK))
        + fill(polygons(strip(-1, 1)), toned(colour, -0.42))
        + fill(polygons(strip(-1, 0.35, ragged=0.22)), toned(colour, -0.14))
        + fill(polygons(strip(-0.8, -0.25, ragged=0.25)), toned(colour, 0.12))
    )


def crystal(luck: Luck, colour: str, accent: str) -> str:
    """A cluster of prisms that glows."""
    reaches = way(luck.random() + np.arange(6) / 6 + luck.uniform(-0.05, 0.05, 6)) * luck.uniform(0.6, 0.97, 6)
    roots = np.zeros(6, complex)
    half = np.array([0, 0.2 + 0.15j, 0.72 + 0.19j, 1])
    whole = np.concatenate([half, half[2:0:-1].conj()])
    lights = facing(reaches * 1j) * 0.3
    return (
        oval(0j, 1, colour, 0.14)
        + oval(0j, 0.75, colour, 0.2)
        + line(polygons(placed(whole, roots, reaches)), toned(colour, INK), 0.06)
        + faces(placed(half, roots, reaches), colour, lights - 0.1)
        + faces(placed(half.conj(), roots, reaches), colour, -lights - 0.1)
        + fill(polygons(blades(reaches * 0.3, reaches * 0.6, 0.08)), accent)
        + fill(polygons(lumps(luck, 0j, 0.22, 6, rough=0.1)), accent)
    )


def block(luck: Luck, colour: str, accent: str) -> str:
    """A fallen ashlar, with one corner broken off."""
    depth = luck.uniform(0.42, 0.58)
    corners = np.array([-0.78 - depth * 1j, 0.78 - depth * 1j, 0.78 + 0.05j, 0.45 + depth * 1j, -0.78 + depth * 1j])
    rim = corners * any_way(luck)
    return (
        fill(polygons(rim - SUN * 0.24), SHADOW, 0.34)
        + fill(polygons(rim * 1.04), toned(colour, INK))
        + fill(polygons(rim * 0.95), toned(colour, -0.34))
        + fill(polygons(rim * 0.83 + SUN * 0.08), toned(colour, 0.06))
        + fill(polygons(lumps(luck, in_disc(luck, 2, 0.35), 0.15, 5)), accent, 0.45)
    )


def drum(luck: Luck, colour: str, accent: str) -> str:
    """A length of fluted column, on its side."""
    heading = any_way(luck)
    edges = 0.4 * np.sin(np.linspace(-1.5, 1.5, 7))
    starts = (-0.8 + luck.uniform(-0.08, 0.08, 7) + 1j * edges) * heading
    ends = (0.8 + luck.uniform(-0.08, 0.08, 7) + 1j * edges) * heading
    flutes = np.stack([starts[:-1], ends[:-1], ends[1:], starts[1:]], axis=-1)
    rim = np.concatenate([starts, ends[::-1]])
    lean = float((heading * 1j * SUN.conjugate()).real)
    slopes = np.linspace(-1, 1, 6)
    return (
        fill(polygons(rim - SUN * 0.22), SHADOW, 0.36)
        + line(polygons(rim), toned(colour, INK), 0.08)
        + faces(flutes, colour, 0.3 * slopes * lean - 0.25 * slopes**2 + 0.05)
        + line(polylines(np.stack([starts, ends], axis=-1)[1:-1]), toned(colour, -0.5), 0.025, 0.7)
        + fill(polygons(lumps(luck, in_disc(luck, 3, 0.25), 0.1, 5)), accent, 0.4)
    )


def flagstones(luck: Luck, colour: str, accent: str) -> str:
    """What is left of a paved floor. It lies flat, and fades out towards its edge."""
    slabs = _courses(luck, 0.26 + 0.2j, joint=0.012)
    return fill(polygons(slabs - SUN * 0.016), SHADOW, 0.17) + faces(
        slabs, colour, luck.choice([-0.04, 0.05], len(slabs)), alpha=0.6
    )


def cobbles(luck: Luck, colour: str, accent: str) -> str:
    """The same, of small round setts."""
    setts = _courses(luck, 0.17 + 0.13j, joint=0.008)
    shades = luck.integers(2, size=len(setts))
    return (
        fill(curves(setts - SUN * 0.018), SHADOW, 0.22)
        + fill(curves(setts[shades == 0]), colour, 0.75)
        + fill(curves(setts[shades == 1]), toned(colour, 0.08), 0.75)
    )


def _courses(luck: Luck, size: complex, joint: float) -> np.ndarray:
    rows = np.arange(-1, 1, size.imag)
    columns = np.arange(-1, 1, size.real)
    centres = (columns + np.arange(len(rows))[:, None] % 2 * size.real / 2 + 1j * rows[:, None]).ravel()
    centres = centres[np.abs(centres) < luck.uniform(0.45, 0.92, len(centres))]
    slab = SQUARE.real * (size.real / 2 - joint) + 1j * SQUARE.imag * (size.imag / 2 - joint)
    corners: np.ndarray = placed(slab, centres) + in_disc(luck, 4 * len(centres), joint).reshape(-1, 4)
    return corners
