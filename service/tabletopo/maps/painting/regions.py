"""Between shapely's shapes and arrays of points. Work that an intricate outline would make slow is left undone."""

import numpy as np
import shapely

from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.intricate import is_intricate
from tabletopo.battlefield.measures import Shape, members
from tabletopo.maps.painting.figures import Luck, Spots, wobbled

NOTHING = shapely.Polygon()
_TOLERANCE = 0.02
_MOST_POINTS_IN_A_RING = 400


def spots_of(points: Points | np.ndarray) -> Spots:
    pairs = np.array(points, dtype=float).reshape(-1, 2)
    return pairs.view(complex).ravel()


def pairs_of(spots: Spots) -> np.ndarray:
    return np.stack([spots.real, spots.imag], axis=-1)


def as_points(spots: Spots) -> np.ndarray:
    return np.asarray(shapely.points(pairs_of(spots)))


def shape_of(outline: Spots) -> Shape:
    return shapely.Polygon(pairs_of(outline))


def rings(shape: Shape) -> list[Spots]:
    """The rims of a shape and of its holes, with the first point not repeated."""
    rims: list[Shape] = []
    for part in members(shape):
        if isinstance(part, shapely.Polygon):
            rims += list(shapely.get_rings(part)) if shapely.get_num_interior_rings(part) else [part]
    return [spots_of(shapely.get_coordinates(rim))[:-1] for rim in rims]


def inset(shape: Shape, inches: float) -> Shape:
    """What lies so far within a rim."""
    if shape.is_empty or is_intricate(shape):
        return NOTHING
    return shapely.simplify(shapely.buffer(shape, -inches, quad_segs=3), _TOLERANCE, preserve_topology=False)


def holds(shape: Shape, spots: Spots) -> np.ndarray:
    inside: np.ndarray = shapely.contains_xy(shape, spots.real, spots.imag)
    return inside


def distances_to(rim: Spots, spots: Spots) -> np.ndarray:
    """From each point to the nearest point of a ring."""
    sides = (np.concatenate([rim[1:], rim[:1]]) - rim).astype(np.complex64)
    lengths = np.abs(sides)
    # Seen from the start of each side, with that side pointing east.
    seen = (spots.astype(np.complex64)[:, None] - rim.astype(np.complex64)) * np.exp(-1j * np.angle(sides))
    past_an_end = seen.real - np.clip(seen.real, 0, lengths)
    distances: np.ndarray = np.sqrt((past_an_end**2 + seen.imag**2).min(axis=1)).astype(float)
    return distances


def paced(rim: Spots, step: float, most: int = _MOST_POINTS_IN_A_RING) -> Spots:
    """Points at even steps round a ring."""
    closed = np.append(rim, rim[0])
    stations = np.append(0, np.cumsum(np.abs(np.diff(closed))))
    count = int(min(most, max(5, stations[-1] / step)))
    spots: Spots = np.interp(np.arange(count) * stations[-1] / count, stations, closed)
    return spots


def ragged(luck: Luck, shape: Shape, amount: float, wavelength: float) -> list[Spots]:
    """The rings of a shape, each pushed about by at most an amount."""
    return [wobbled(luck, paced(rim, wavelength / 5), amount, wavelength) for rim in rings(shape)]


def outward(rim: Spots) -> Spots:
    """The direction out of a ring at each of its points."""
    following = np.roll(rim, -1)
    is_clockwise = (rim.conj() * following).imag.sum() > 0
    tangents = np.exp(1j * np.angle(following - np.roll(rim, 1)))
    normals: Spots = tangents * (-1j if is_clockwise else 1j)
    return normals
