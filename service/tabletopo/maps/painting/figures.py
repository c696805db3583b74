"""Uneven figures, as arrays of points. Where a function is given several centres, it gives a row for each."""

import math
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

Spots = NDArray[Any]
"""Points, as complex numbers."""
Luck = np.random.Generator
Centres = Spots | complex
Sizes = NDArray[Any] | float

_WAVES = np.array([1 + 0.2j, -0.45 + 1.2j, 1.1 - 1.3j, -2.1 - 0.7j, 0.6 + 2.9j, 3.7 - 1.6j])
"""The directions and frequencies that make up noise. No two fall into step."""
_WAVE_HEIGHTS = 1 / np.abs(_WAVES) / np.sum(1 / np.abs(_WAVES))


def luck_of(*subject: object) -> Luck:
    """Random numbers that are always the same for one subject."""
    return np.random.default_rng(zlib.crc32(repr(subject).encode()))


def way(turns: Sizes) -> Any:
    """The point at distance 1, so many turns clockwise from east."""
    return np.exp(1j * math.tau * turns)


def any_way(luck: Luck, count: int | None = None) -> Any:
    return way(luck.random(count))


def in_disc(luck: Luck, count: int, radius: float = 1) -> Spots:
    spots: Spots = any_way(luck, count) * np.sqrt(luck.random(count)) * radius
    return spots


def spread_in_disc(luck: Luck, count: int, radius: float = 1) -> Spots:
    """Points that keep apart, as the seeds of a sunflower do. The first is nearest to the centre."""
    ranks = np.arange(count)
    golden_turn = 0.382
    spots: Spots = way(luck.random() + ranks * golden_turn + luck.uniform(-0.03, 0.03, count))
    spots *= np.sqrt((ranks + 0.2) / count) * radius
    return spots


def placed(figure: Spots, at: Centres, size: Sizes | Spots = 1) -> Spots:
    """A figure at each centre. A complex size also turns it."""
    moved: Spots = np.asarray(at)[..., None] + figure * np.asarray(size)[..., None]
    return moved


def ring(corners: int) -> Spots:
    spots: Spots = way(np.arange(corners) / corners)
    return spots


def lumps(luck: Luck, at: Centres, radius: Sizes, corners: int, rough: float = 0.25) -> Spots:
    """Uneven polygons. No corner is farther out than the radius, or nearer by more than the share `rough`."""
    shape = (*np.shape(at), corners)
    turns = (np.arange(corners) + luck.uniform(-rough, rough, shape)) / corners + luck.random((*np.shape(at), 1))
    return placed(way(turns) * luck.uniform(1 - rough, 1, shape), at, radius)


def bursts(luck: Luck, at: Centres, radius: Sizes, points: int, notch: float = 0.3) -> Spots:
    """Uneven stars, such as a clump of leaves."""
    figure = lumps(luck, np.zeros(np.shape(at), complex), 1, 2 * points, rough=0.16)
    figure[..., ::2] *= 1 - notch
    return placed(figure, at, radius)


def blades(start: Centres, reach: Spots, width: float, bend: Sizes = 0) -> Spots:
    """Pointed leaves. `reach` leads from root to tip, and `width` and `bend` are shares of it."""
    along = np.array([0, 0.3, 0.65, 1, 0.65, 0.3])
    across = np.array([0, -0.5, -0.42, 0, 0.42, 0.5]) * width
    figure = along + 1j * (across + np.asarray(bend)[..., None] * along * (1 - along))
    return placed(figure, start + 0 * reach, reach)


def noise(spots: Spots, wavelength: float, phase: float) -> Spots:
    """A smooth push at each point, in any direction and of length at most 1."""
    angles = (spots[..., None] * _WAVES.conj()).real * (math.tau / wavelength) + phase * np.arange(1, len(_WAVES) + 1)
    coarse = angles.astype(np.float32)  # Its sines are many times quicker.
    pushes: Spots = (np.cos(coarse) * _WAVE_HEIGHTS).sum(axis=-1) + 1j * (np.sin(coarse) * _WAVE_HEIGHTS).sum(axis=-1)
    return pushes


def wobbled(luck: Luck, spots: Spots, amount: float, wavelength: float) -> Spots:
    return spots + amount * noise(spots, wavelength, luck.uniform(0, 100))


def honeycomb(luck: Luck, corner: complex, far_corner: complex, spacing: float, jitter: float = 0.35) -> Spots:
    """Points all over a box, about so far apart."""
    xs = np.arange(corner.real, far_corner.real + 0.75 * spacing, spacing)
    ys = np.arange(corner.imag, far_corner.imag + 0.5 * spacing, spacing * math.sqrt(0.75))
    staggers = np.arange(len(ys))[:, None] % 2 * spacing / 2
    grid = (xs - staggers + 1j * ys[:, None]).ravel()
    spots: Spots = grid + in_disc(luck, len(grid), jitter * spacing)
    return spots
