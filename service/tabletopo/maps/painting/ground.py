"""The bare board, in layers: its colour, broad stains, what its brush adds, grit, and its litter."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from tabletopo.maps.painting.canvas import Canvas, Stamp
from tabletopo.maps.painting.figures import Luck, Spots, honeycomb, luck_of, lumps, noise, placed, way
from tabletopo.maps.painting.light import SHADOW, SUNLIGHT, toned
from tabletopo.maps.painting.marks import fill, polygons
from tabletopo.maps.painting.scattering import accent_of
from tabletopo.maps.painting.stamps.registry import CRACK, DUNE, SHELF, STAIN, STAMPS
from tabletopo.maps.svg import mix
from tabletopo.packs.looks import Paint, Scatter

_LARGEST_AREA_AT_FULL_DETAIL = 144 * 96
"""Square inches. On a larger board the marks grow, so that their number does not."""
_CLOSEST_LITTER = 2.6
_GRAIN_SIDE = 8
_DARK_SPECKS = 180
_LIGHT_SPECKS = 120
_DRIFT_WAVELENGTH = 34
"""Inches between one drift of stains or litter and the next."""


@dataclass(frozen=True)
class Ground:
    """A board and its margin, with the board's north-west corner at the origin."""

    canvas: Canvas
    luck: Luck
    paint: Paint
    size: complex
    margin: float

    @property
    def colour(self) -> str:
        assert self.paint.colour is not None, "A floor always has a colour."
        return self.paint.colour

    @property
    def accent(self) -> str:
        return self.paint.accent or toned(self.colour, 0.3)

    @property
    def coarseness(self) -> float:
        return max(1.0, math.sqrt(self.size.real * self.size.imag / _LARGEST_AREA_AT_FULL_DETAIL))

    def litter(self, closest: float) -> Iterator[tuple[Scatter, float]]:
        """Each sort that lies on the board, and the inches between two of it.

        All together, they cover the board once at most, and lie no closer than `closest`.
        """
        sorts = [scatter for scatter in self.paint.scatter if not scatter.at_rim]
        crowding = max(1, sum(scatter.cover for scatter in sorts))
        for scatter in sorts:
            wanted = scatter.across / 2 * math.sqrt(crowding / scatter.cover)
            yield scatter, max(wanted, closest * math.sqrt(len(sorts)))

    def box(self, beyond: float) -> Spots:
        """The corners of the board, grown by so many inches."""
        corners = np.array([0, self.size.real, self.size, 1j * self.size.imag])
        grown: Spots = corners + beyond * np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
        return grown

    def spots(self, spacing: float, share: float = 1) -> Spots:
        """Points about so far apart. A share under 1 keeps only those that lie in drifts."""
        corner, _, far_corner, _ = self.box(self.margin)
        spots = honeycomb(self.luck, corner, far_corner, spacing * self.coarseness, jitter=0.45)
        if share < 1:
            heights = noise(spots, _DRIFT_WAVELENGTH, self.luck.uniform(0, 100)).real
            spots = spots[np.argsort(heights)[: math.ceil(share * len(spots))]]
        return spots

    def layer(
        self, stamp: Stamp, colour: str, radius: float, spacing: float, share: float = 1, accent: str = ""
    ) -> str:
        spots = self.spots(spacing, share)
        radii = radius * self.coarseness * self.luck.uniform(0.55, 1, len(spots))
        return self.canvas.stamped(self.luck, stamp, colour, accent or colour, spots, radii)


def floor(ground: Ground) -> str:
    marks = [
        fill(polygons(ground.box(ground.margin)), ground.colour),
        ground.layer(STAIN, toned(mix(ground.colour, ground.accent, 0.25), -0.42), radius=11, spacing=11, share=0.36),
        ground.layer(STAIN, toned(ground.colour, 0.28), radius=10, spacing=11, share=0.3),
        _relief(ground),
        ground.layer(STAIN, ground.accent, radius=6.5, spacing=6.5, share=0.26),
        _detail(ground),
    ]
    marks += [_litter(ground, scatter, spacing) for scatter, spacing in ground.litter(_CLOSEST_LITTER)]
    return "".join(marks)


def _relief(ground: Ground) -> str:
    match ground.paint.brush:
        case "cavern":
            return ground.layer(SHELF, toned(ground.colour, 0.1), radius=5.5, spacing=8.5, share=0.5)
        case "sand":
            return ground.layer(DUNE, ground.colour, radius=4, spacing=5, share=0.7)
        case "paving":
            return ground.layer(STAMPS["flagstones"], toned(ground.colour, 0.06), radius=6.5, spacing=8.5, share=0.55)
    return ""


def _detail(ground: Ground) -> str:
    is_green = ground.paint.brush == "grass"
    grain = ground.canvas.tiled(polygons(ground.box(ground.margin)), _grain(is_green=is_green), _GRAIN_SIDE)
    if is_green:
        dark = toned(ground.colour, -0.22)
        return grain + ground.layer(STAMPS["tuft"], dark, 1.3, spacing=2.6, share=0.5, accent=toned(ground.colour, 0.2))
    if ground.paint.brush == "sand":
        return grain
    return grain + ground.layer(CRACK, SHADOW, radius=3.8, spacing=6.5, share=0.55)


@cache
def _grain(*, is_green: bool) -> str:
    """A tile of specks, or of blades of grass, darker and lighter than whatever it lies on."""
    luck = luck_of("grain")
    count = _DARK_SPECKS + _LIGHT_SPECKS
    spots = luck.uniform(0.1, _GRAIN_SIDE - 0.1, count) + 1j * luck.uniform(0.25, _GRAIN_SIDE - 0.1, count)
    if is_green:
        reaches = way(luck.uniform(-0.33, -0.17, count)) * luck.uniform(0.12, 0.24, count)
        specks = placed(np.array([-0.16j, 1, 0.16j]), spots, reaches)
    else:
        specks = lumps(luck, spots, 0.03 + 0.06 * luck.random(count) ** 3, 4, rough=0.4)
    dark, light = np.split(specks, [_DARK_SPECKS])
    return fill(polygons(dark), SHADOW, 0.17) + fill(polygons(light), SUNLIGHT, 0.2)


def _litter(ground: Ground, scatter: Scatter, spacing: float) -> str:
    """It lies in drifts, on half of the board."""
    radius = scatter.across / 2
    return ground.layer(STAMPS[scatter.stamp], scatter.colour, radius, spacing, share=0.5, accent=accent_of(scatter))
