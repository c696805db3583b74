"""Stamps that lie flat or float: stains, grit, cracks, liquids and vapour."""

import numpy as np

from tabletopo.maps.painting.figures import (
    Luck,
    Spots,
    any_way,
    blades,
    bursts,
    in_disc,
    lumps,
    placed,
    ring,
    way,
    wobbled,
)
from tabletopo.maps.painting.light import SHADOW, SUN, SUNLIGHT, toned
from tabletopo.maps.painting.marks import curves, fill, line, oval, polygons


def _splash(luck: Luck, radius: float, corners: int) -> Spots:
    """An outline with bays, and smaller bays in those."""
    figure = wobbled(luck, ring(corners) * 0.68, 0.4, 2.2)
    figure = wobbled(luck, figure, 0.1, 0.5)
    scaled: Spots = figure * radius / np.abs(figure).max()
    return scaled


def stain(luck: Luck, colour: str, accent: str) -> str:
    """Thin washes, one within another, and some spatter."""
    spatter = lumps(luck, any_way(luck, 5) * luck.uniform(0.5, 0.92, 5), luck.uniform(0.03, 0.07, 5), 5, rough=0.4)
    return fill(polygons(_splash(luck, 1, 52)), colour, 0.16) + fill(
        polygons([_splash(luck, 0.66, 40), spatter]), colour, 0.2
    )


def grit(luck: Luck, colour: str, accent: str) -> str:
    """Specks, darker and lighter than the ground."""
    specks = lumps(luck, in_disc(luck, 54, 0.97), luck.uniform(0.012, 0.032, 54), 3, rough=0.3)
    return fill(polygons(specks[:34]), SHADOW, 0.2) + fill(polygons(specks[34:]), SUNLIGHT, 0.24)


def crack(luck: Luck, colour: str, accent: str) -> str:
    """A fissure that forks and thins out, with a lit lip."""
    trunk = _fissure(luck, complex(any_way(luck)), 1.7, 11)
    trunk -= trunk.mean()
    heading = np.exp(1j * np.angle(trunk[-1] - trunk[0]))
    forks = [trunk[at] + _fissure(luck, heading * way(turn), 0.5, 6) for at, turn in ((3, 0.3), (5, -0.2), (7, 0.15))]
    slivers = [_sliver(trunk, 0.013), *(_sliver(fork, 0.008) for fork in forks)]
    return fill(polygons([each - SUN * 0.016 for each in slivers]), SUNLIGHT, 0.2) + fill(
        polygons(slivers), SHADOW, 0.42
    )


def _fissure(luck: Luck, heading: complex, length: float, points: int) -> Spots:
    legs = heading * way(luck.uniform(-0.15, 0.15, points - 1)) * luck.uniform(0.5, 1.5, points - 1) * length / points
    return np.append(0, np.cumsum(legs))


def _sliver(path: Spots, width: float) -> Spots:
    swell = np.sin(np.linspace(0.5, np.pi, len(path))) * width * 1j * np.exp(1j * np.angle(np.gradient(path)))
    return np.concatenate([path + swell, (path - swell)[::-1]])


def shelf(luck: Luck, colour: str, accent: str) -> str:
    """Plates of bedrock that stand a hair above the floor."""
    plates = [_splash(luck, 1, 22), _splash(luck, 0.55, 14) + SUN * 0.1]
    marks = []
    for plate in plates:
        marks.append(fill(polygons(plate - SUN * 0.028), SHADOW, 0.2))
        marks.append(fill(polygons(plate), colour, 0.5))
    return "".join(marks)


def dune(luck: Luck, colour: str, accent: str) -> str:
    """Ripples that the wind has left."""
    starts = np.linspace(-0.5j, 0.5j, 5) - 0.65 + luck.uniform(-0.15, 0.15, 5)
    crests = blades(starts, luck.uniform(1, 1.4, 5) * way(-0.04), 0.06, bend=luck.uniform(-0.5, -0.2, 5))
    return fill(curves(crests + 0.05j), toned(colour, -0.5), 0.2) + fill(curves(crests), SUNLIGHT, 0.26)


def scorch(luck: Luck, colour: str, accent: str) -> str:
    """Soot round a blast."""
    return "".join(fill(polygons(bursts(luck, 0j, radius, 15, notch=0.42)), colour, 0.13) for radius in (1, 0.72, 0.45))


def puddle(luck: Luck, colour: str, accent: str) -> str:
    rim = _splash(luck, 0.86, 16)
    return (
        fill(curves(rim * 1.16), SHADOW, 0.13)
        + fill(curves(rim), toned(colour, -0.28))
        + fill(curves(rim * 0.9 - SUN * 0.04), colour)
        + fill(curves(blades(np.array([-0.25, -0.05 + 0.13j]), np.array([0.4, 0.25]) * way(-0.04), 0.14)), accent, 0.6)
    )


def bubble(luck: Luck, colour: str, accent: str) -> str:
    """A blister in a thick liquid, and the rings that spread from it."""
    radius = luck.uniform(0.36, 0.55)
    ripples = placed(ring(10), np.zeros(2, complex), np.array([0.72, 0.98]))
    return (
        line(curves(ripples), accent, 0.04, 0.35)
        + oval(-SUN * 0.07, radius + 0.05, toned(colour, -0.55))
        + oval(0j, radius, colour)
        + oval(SUN * 0.1, radius * 0.68, toned(colour, 0.16))
        + oval(SUN * radius * 0.48, radius * 0.22, accent, squash=0.75)
    )


def puff(luck: Luck, colour: str, accent: str) -> str:
    """A billow of vapour, with a curl in it."""
    billows = ring(6) * any_way(luck) * 0.52
    radii = luck.uniform(0.36, 0.48, 6)
    progress = np.linspace(0, 1, 16)
    curl = way(luck.random() + progress * 1.4) * (0.6 - 0.52 * progress)
    return (
        fill(curves(placed(ring(7), billows, radii)), toned(colour, -0.25), 0.35)
        + fill(curves(placed(ring(7), billows * 0.85 + SUN * 0.1, radii * 0.85)), colour, 0.45)
        + fill(curves(placed(ring(7), billows * 0.5 + SUN * 0.25, radii * 0.6)), accent, 0.35)
        + fill(polygons(_sliver(curl, 0.035)), accent, 0.6)
    )
