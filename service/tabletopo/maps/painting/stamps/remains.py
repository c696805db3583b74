"""Stamps of bones and of timber."""

import numpy as np

from tabletopo.maps.painting.figures import Luck, Spots, any_way, blades, placed, ring, way
from tabletopo.maps.painting.light import SHADOW, SUN, facing, toned
from tabletopo.maps.painting.marks import curves, faces, fill, line, oval, polygons, polylines
from tabletopo.maps.painting.stamps.stone import INK, SQUARE

_IRON = "#3a3a40"


def _bony(figures: Spots, colour: str) -> str:
    return (
        fill(curves(figures - SUN * 0.1), SHADOW, 0.4)
        + line(curves(figures), toned(colour, INK), 0.06)
        + fill(curves(figures), colour)
    )


def bone(luck: Luck, colour: str, accent: str) -> str:
    """Two long bones, one across the other."""
    end = np.array(
        [0.3 - 0.07j, 0.68 - 0.08j, 0.85 - 0.27j, 1.02 - 0.12j, 0.88, 1.02 + 0.12j, 0.85 + 0.27j, 0.68 + 0.08j]
    )
    figure = np.concatenate([end, -end])
    heading = any_way(luck)
    under = figure * heading * way(luck.uniform(0.12, 0.3)) * 0.65 + heading * 0.25
    return _bony(under, toned(colour, -0.14)) + _bony(figure * heading * 0.92, colour)


def skull(luck: Luck, colour: str, accent: str) -> str:
    tilt = way(luck.uniform(-0.2, 0.2))
    half = np.array([0.45 - 0.9j, 0.85 - 0.4j, 0.75 + 0.25j, 0.42 + 0.42j, 0.42 + 0.88j])
    figure = np.concatenate([half, -half[::-1].conj()]) * tilt
    sockets = placed(ring(6), np.array([-0.32 + 0.02j, 0.32 + 0.02j]), 0.23) * tilt
    nose = np.array([0.22j, 0.1 + 0.46j, -0.1 + 0.46j]) * tilt
    teeth = placed(np.array([0.6j, 0.84j]), np.array([-0.16, 0, 0.16])) * tilt
    return (
        _bony(figure, toned(colour, -0.14))
        + oval(complex(-0.3j * tilt) + SUN * 0.08, 0.52, colour)
        + fill(curves(sockets) + polygons(nose), toned(colour, -0.8))
        + line(polylines(teeth), toned(colour, INK), 0.05)
    )


def ribs(luck: Luck, colour: str, accent: str) -> str:
    """A beast's spine and ribcage."""
    heading = any_way(luck)
    roots = np.linspace(-0.55, 0.35, 6) + 0j
    reaches = np.array([0.42, 0.56, 0.62, 0.6, 0.5, 0.36]) * (0.35 + 1j)
    side = blades(roots, reaches, 0.17, bend=0.7)
    joints = placed(ring(5), np.linspace(-0.8, 0.9, 13) + 0j, np.linspace(0.11, 0.05, 13))
    return _bony(np.concatenate([side, side.conj()]) * heading, colour) + _bony(joints * heading, toned(colour, -0.08))


def crate(luck: Luck, colour: str, accent: str) -> str:
    heading = any_way(luck)
    box = SQUARE * heading * 0.68
    slats = placed(np.array([-0.52, 0.52]), np.array([-0.26j, 0, 0.26j])) * heading
    battens = polygons(box * 0.82) + polylines(box[::2] * 0.82)
    return (
        fill(polygons(box - SUN * 0.26), SHADOW, 0.36)
        + fill(polygons(box * 1.03), toned(colour, INK))
        + fill(polygons(box * 0.8), toned(colour, -0.2))
        + line(polylines(slats), toned(colour, -0.6), 0.03)
        + line(battens, toned(colour, INK), 0.24)
        + line(battens, toned(colour, 0.12), 0.16)
        + fill(polygons(placed(ring(4), box * 0.82, 0.05)), _IRON)
    )


def barrel(luck: Luck, colour: str, accent: str) -> str:
    rim = ring(14) * any_way(luck) * 0.88
    following = np.roll(rim, -1)
    staves = np.stack([0 * rim, rim, following], axis=-1)
    offsets = np.array([-0.3, 0, 0.3])
    seams = (np.sqrt(0.36 - offsets**2)[:, None] * np.array([-1, 1]) + 1j * offsets[:, None]) * any_way(luck)
    return (
        oval(-SUN * 0.28, 0.9, SHADOW, 0.36)
        + oval(0j, 0.95, toned(colour, INK))
        + faces(staves, colour, facing(rim + following) * 0.24 - 0.14)
        + oval(0j, 0.7, _IRON)
        + oval(0j, 0.6, toned(colour, 0.06))
        + line(polylines(seams), toned(colour, -0.55), 0.04)
    )


def beam(luck: Luck, colour: str, accent: str) -> str:
    """Two splintered planks, one across the other."""
    plank = np.array([-0.95 - 0.13j, 0.9 - 0.13j, 0.78 - 0.04j, 0.97 + 0.02j, 0.82 + 0.13j, -0.95 + 0.13j])
    grain = np.array([[-0.8 - 0.04j, 0.3 - 0.04j], [-0.3 + 0.05j, 0.7 + 0.05j]])
    heading = any_way(luck)
    marks = []
    for turn, light in ((heading * way(luck.uniform(0.08, 0.2)) * 0.85, -0.22), (heading, 0)):
        marks += [
            fill(polygons(plank * turn - SUN * 0.11), SHADOW, 0.38),
            line(polygons(plank * turn), toned(colour, INK), 0.05),
            fill(polygons(plank * turn), toned(colour, light)),
            line(polylines(grain * turn), toned(colour, -0.5), 0.02),
        ]
    return "".join(marks)
