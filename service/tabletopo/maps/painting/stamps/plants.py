"""Stamps of what grows."""

import numpy as np

from tabletopo.maps.painting.figures import (
    Luck,
    any_way,
    blades,
    bursts,
    in_disc,
    lumps,
    placed,
    ring,
    spread_in_disc,
    way,
)
from tabletopo.maps.painting.light import SHADOW, SUN, SUNLIGHT, facing, toned
from tabletopo.maps.painting.marks import curves, faces, fill, line, oval, polygons, polylines
from tabletopo.maps.painting.stamps.stone import INK
from tabletopo.maps.svg import mix

_LEAF = np.array([-1, -0.55j, 1, 0.55j])
_STALK = "#e6dcc3"
_TOOTH = "#fbf3d9"


def tree(luck: Luck, colour: str, accent: str) -> str:
    """A crown of leafy clumps in two tiers. Those towards the light catch more of it."""
    lower = ring(7) * any_way(luck) * luck.uniform(0.52, 0.64, 7)
    upper = ring(3) * any_way(luck) * luck.uniform(0.16, 0.28, 3) + SUN * 0.1
    sunny = lower[np.argsort(-(lower * SUN.conjugate()).real)[:5]]
    glints = np.repeat(np.append(sunny[:2], upper), 2) + SUN * 0.13 + in_disc(luck, 10, 0.15)
    return (
        fill(polygons(lumps(luck, -SUN * 0.17, 1.06, 12, rough=0.1)), SHADOW, 0.3)
        + fill(polygons(bursts(luck, 0j, 1, 16, notch=0.07)), toned(colour, -0.55))
        + fill(polygons(bursts(luck, lower + SUN * 0.02, 0.35, 8, notch=0.16)), toned(colour, -0.2))
        + fill(polygons(bursts(luck, sunny + SUN * 0.08, 0.23, 6, notch=0.3)), mix(colour, accent, 0.14))
        + fill(polygons(bursts(luck, SUN * 0.01, 0.56, 9, notch=0.14)), toned(colour, -0.42))
        + fill(polygons(bursts(luck, upper, 0.35, 9, notch=0.16)), mix(colour, accent, 0.1))
        + fill(polygons(bursts(luck, upper + SUN * 0.08, 0.23, 7, notch=0.32)), mix(colour, accent, 0.38))
        + fill(polygons(placed(_LEAF, glints, any_way(luck, 10) * 0.06)), mix(colour, accent, 0.72))
    )


def bush(luck: Luck, colour: str, accent: str) -> str:
    """Whorls of broad leaves, in few strokes, for the hundreds that fill a jungle's gaps."""
    leaf = np.array([0, 0.62 - 0.25j, 1, 0.62 + 0.25j])
    outer = lumps(luck, 0j, 0.98, 8, rough=0.2)
    whorl = np.stack([outer, (outer + np.roll(outer, -1)) * 0.34], axis=-1).ravel()
    inner = lumps(luck, 0j, 0.66, 5, rough=0.2)
    return (
        fill(polygons(lumps(luck, 0j, 1, 10, rough=0.14)), toned(colour, -0.58))
        + fill(polygons(whorl), toned(colour, -0.16))
        + fill(polygons(placed(leaf, 0 * inner + SUN * 0.12, inner)), mix(colour, accent, 0.34))
    )


def sheaf(luck: Luck, colour: str, accent: str) -> str:
    """A stand of corn."""
    roots = 0.55j + luck.uniform(-0.45, 0.45, 7) + 1j * luck.uniform(-0.2, 0.2, 7)
    reaches = way(luck.uniform(-0.29, -0.19, 7)) * luck.uniform(0.8, 1.15, 7)
    ear = np.array([0.45, 0.7 - 0.1j, 1, 0.7 + 0.1j])
    return fill(polygons(placed(np.array([-0.13j, 0.8, 0.13j]), roots, reaches)), toned(colour, -0.3)) + fill(
        polygons(placed(ear, roots, reaches)), colour
    )


def palm(luck: Luck, colour: str, accent: str) -> str:
    return _fronds(luck, colour, accent, count=8, width=0.17) + oval(0j, 0.08, toned(colour, -0.55))


def fern(luck: Luck, colour: str, accent: str) -> str:
    heart = blades(0j, ring(6) * any_way(luck) * 0.42, 0.34, bend=0.3)
    return _fronds(luck, colour, accent, count=10, width=0.15) + fill(polygons(heart), accent)


def _fronds(luck: Luck, colour: str, accent: str, count: int, width: float) -> str:
    """Toothed leaves round a centre, each with a lit half."""
    reaches = way(luck.random() + (np.arange(count) + luck.uniform(-0.25, 0.25, count)) / count)
    reaches *= luck.uniform(0.8, 1, count)
    along = np.array([0, 0.3, 0.3, 0.52, 0.5, 0.73, 0.69, 0.89, 1])
    teeth = np.array([0, 0.8, 0.4, 1, 0.45, 0.85, 0.3, 0.5, 0]) * width
    rib = along + 0.3j * along * (1 - along)
    roots = np.zeros(count, complex)
    whole = placed(np.concatenate([rib - 1j * teeth, (rib + 1j * teeth)[-2:0:-1]]), roots, reaches)
    right = placed(np.append(rib + 1j * teeth, rib[4]), roots, reaches)
    left = placed(np.append(rib - 1j * teeth, rib[4]), roots, reaches)
    lit_halves = np.where((facing(reaches * 1j) > 0)[:, None], right, left)
    return (
        fill(polygons(blades(-SUN * 0.16, reaches, 2.2 * width, bend=0.3)), SHADOW, 0.36)
        + fill(polygons(whole), toned(colour, -0.22))
        + fill(polygons(lit_halves), mix(colour, accent, 0.4))
    )


def tuft(luck: Luck, colour: str, accent: str) -> str:
    """A few tussocks of grass."""
    roots = np.repeat(spread_in_disc(luck, 4, 0.62) + 0.15j, 4)
    leans = np.tile([-0.12, -0.04, 0.04, 0.12], 4) + luck.uniform(-0.03, 0.03, 16)
    leaves = placed(np.array([-0.13j, 1, 0.13j]), roots + leans * 0.6, way(leans - 0.25) * luck.uniform(0.24, 0.4, 16))
    is_lit = np.arange(16) % 4 == 1
    return fill(polygons(leaves[~is_lit]), colour) + fill(polygons(leaves[is_lit]), accent)


def reeds(luck: Luck, colour: str, accent: str) -> str:
    """A clump of rushes, with heads in the accent."""
    leans = np.linspace(-0.17, 0.17, 9) + luck.uniform(-0.02, 0.02, 9)
    roots = 0.6j + leans * 1.3
    reaches = way(leans * 0.8 - 0.25) * luck.uniform(0.85, 1.1, 9) * (1.4 - 3.6 * np.abs(leans))
    heads = blades(roots + reaches * 0.68, reaches * 0.26, 0.42)[[2, 4, 6]]
    return (
        oval(0.1 + 0.6j, 0.5, SHADOW, 0.28, squash=0.4)
        + faces(blades(roots, reaches, 0.1, bend=-leans * 2), colour, np.resize([-0.35, 0.15, -0.1], 9))
        + fill(curves(heads), accent)
    )


def flowers(luck: Luck, colour: str, accent: str) -> str:
    blooms = in_disc(luck, 7, 0.85)
    return fill(polygons(bursts(luck, blooms, 0.13, 4, 0.45)), colour) + fill(
        polygons(lumps(luck, blooms, 0.04, 4)), accent
    )


def lily(luck: Luck, colour: str, accent: str) -> str:
    """Three floating pads and a bloom."""
    centres = ring(3) * any_way(luck) * 0.52
    pad = np.append(way(np.linspace(0.05, 0.95, 11)), 0.1)
    pads = placed(pad, centres, any_way(luck, 3) * np.array([0.46, 0.38, 0.28]))
    return (
        fill(polygons(pads - SUN * 0.07), SHADOW, 0.3)
        + faces(pads, colour, np.array([0, -0.15, 0.15]))
        + fill(polygons(bursts(luck, centres[0], 0.22, 6, notch=0.5)), accent)
    )


def toadstool(luck: Luck, colour: str, accent: str) -> str:
    """A spotted cap, seen a little from the south, so that some stalk shows."""
    cap = lumps(luck, 0j, 1, 12, rough=0.06)
    cap = cap.real * 0.93 + 0.76j * cap.imag
    crown = -0.16j
    stalk = np.array([-0.17 + 0.3j, 0.17 + 0.3j, 0.27 + 0.9j, 0.98j, -0.27 + 0.9j])
    dots = spread_in_disc(luck, 9, 0.74)
    dots = dots.real + 0.74j * dots.imag + crown - 0.04j
    return (
        fill(curves(cap + 0.2 + 0.3j), SHADOW, 0.32)
        + fill(polygons(stalk), _STALK)
        + fill(
            polygons(np.array([stalk[0], stalk[1], stalk[2], 0.06 + 0.96j, 0.04 + 0.76j, -0.23 + 0.7j])), SHADOW, 0.35
        )
        + fill(curves(cap * 1.04 + crown), toned(colour, INK))
        + fill(curves(cap * 0.98 + crown), toned(colour, -0.3))
        + fill(curves(cap * 0.86 + crown + SUN * 0.08), colour)
        + fill(curves(cap * 0.55 + crown + SUN * 0.22), toned(colour, 0.12))
        + fill(curves(lumps(luck, dots, luck.uniform(0.06, 0.15, 9), 5, rough=0.15)), accent)
    )


def spores(luck: Luck, colour: str, accent: str) -> str:
    """Tiny caps in a pool of their own light."""
    caps = in_disc(luck, 8, 0.38)
    radii = luck.uniform(0.025, 0.07, 8)
    glow = "".join(
        fill(curves(lumps(luck, 0j, radius, 9, rough=0.36)), colour, 0.085) for radius in (1, 0.78, 0.58, 0.4)
    )
    return (
        glow
        + fill(curves(lumps(luck, caps - SUN * 0.02, radii * 1.3, 4, rough=0.1)), toned(colour, -0.55))
        + fill(curves(lumps(luck, caps, radii, 4, rough=0.1)), accent)
    )


def cactus(luck: Luck, colour: str, accent: str) -> str:
    """A ribbed barrel from above, with spines and a bloom."""
    rim = ring(18) * any_way(luck) * np.resize([0.8, 0.66], 18)
    following = np.roll(rim, -1)
    ribs = np.stack([0 * rim + SUN * 0.08, rim, following], axis=-1)
    tips = rim[::2]
    spines = blades(
        np.concatenate([tips * 0.85, tips * 0.5]), np.tile(tips, 2) * 0.38 * way(luck.uniform(-0.08, 0.08, 18)), 0.13
    )
    return (
        oval(-SUN * 0.25, 0.8, SHADOW, 0.32)
        + fill(polygons(rim * 1.08), toned(colour, INK))
        + faces(ribs, colour, facing(rim + following) * 0.14 + np.resize([0.08, -0.24], 18))
        + fill(polygons(spines), _TOOTH)
        + fill(polygons(bursts(luck, SUN * 0.08, 0.26, 6, notch=0.45)), accent)
    )


def maw(luck: Luck, colour: str, accent: str) -> str:
    """A flytrap's open jaws, on a rosette of leaves."""
    heading = any_way(luck)
    rim = ring(16)
    lips = (rim.real * 0.66 + 1j * rim.imag * (0.4 + 0.24 * np.abs(rim.imag))) * heading
    teeth = placed(np.array([-0.22j, 1, 0.22j]), lips * 0.86, -lips * 0.42)
    leaves = blades(0j, ring(7) * any_way(luck), 0.42, bend=0.2)
    return (
        fill(polygons(leaves - SUN * 0.12), SHADOW, 0.3)
        + faces(leaves, colour, np.resize([-0.35, -0.18], 7))
        + fill(curves(lips * 1.12), toned(colour, INK))
        + fill(curves(lips * 1.04), toned(colour, 0.2))
        + fill(curves(lips * 0.86), accent)
        + fill(curves(lips * 0.55), toned(accent, -0.35))
        + fill(polygons(blades(-heading * 0.5, np.array(heading), 0.2)), toned(accent, -0.8))
        + fill(polygons(teeth), _TOOTH)
    )


def vine(luck: Luck, colour: str, accent: str) -> str:
    """Three coiling creepers, with leaves in the accent."""
    progress = np.linspace(0, 1, 20)
    curl = progress * 0.62 + 0.36 * progress * way(progress**2 * 1.3 - 0.2) * (1.25 - 0.75 * progress**3)
    curl *= 0.86 / np.abs(curl).max()
    stems = placed(curl, in_disc(luck, 3, 0.04), ring(3) * way(luck.uniform(0, 0.12, 3)) * any_way(luck))
    nodes = stems[:, 3:16:3].ravel()
    leaves = blades(nodes, any_way(luck, len(nodes)) * np.minimum(0.3, 1 - np.abs(nodes)), 0.6)
    return (
        line(polylines(stems - SUN * 0.08), SHADOW, 0.13, 0.32)
        + fill(polygons(leaves), accent)
        + line(polylines(stems), toned(colour, INK), 0.14)
        + line(polylines(stems), colour, 0.085)
        + line(polylines(stems + SUN * 0.02), SUNLIGHT, 0.02, 0.4)
    )
