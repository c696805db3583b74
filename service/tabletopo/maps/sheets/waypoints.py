"""The few points of a path through which straight lines keep closest to it."""

import math

import numpy as np
import shapely

from tabletopo.battlefield.geometry import FLOAT_ERROR, XY, Floats, Points

MOST_CANDIDATES = 40
"""The work grows with the cube of this."""
NO_BEND = 0.05
"""Inches. A point that lies closer than this to the line between its neighbours is no candidate."""


def waypoints(path: Points, most: int, stray: float) -> list[XY]:
    """The ends, and the fewest points between that miss by no more than `stray` inches, or else the best `most`."""
    candidates = _candidates(path)
    misses = _misses(np.array(candidates))
    # For each candidate, the best course to it with the legs allowed so far, and how far that misses at worst.
    courses = [[0, number] for number in range(len(candidates))]
    worst = misses[0]
    while worst[-1] > stray and len(courses[-1]) < most:
        by_last_bend = np.maximum(worst[:, None], misses)
        courses = [[*courses[bend], number] for number, bend in enumerate(by_last_bend.argmin(axis=0))]
        worst = by_last_bend.min(axis=0)
    return [candidates[number] for number in courses[-1]]


def _candidates(path: Points) -> list[XY]:
    simplified = shapely.linestrings(path).simplify(NO_BEND, preserve_topology=False)
    *points, last = [(x, y) for x, y in simplified.coords] or [path[0], path[-1]]
    return [*points[:: math.ceil(len(points) / MOST_CANDIDATES)], last]


def _misses(points: Floats) -> Floats:
    """By start and end, how far a straight leg misses the points between. A leg that does not go on is infinite."""
    legs = (points - points[:, None])[:, :, None]
    offsets = (points - points[:, None])[:, None]
    shares = (legs * offsets).sum(axis=3) / ((legs * legs).sum(axis=3) + FLOAT_ERROR)
    distances = np.linalg.norm(offsets - shares.clip(0, 1)[..., None] * legs, axis=3)
    start, end, between = np.indices(distances.shape, sparse=True)
    misses = np.where((start < between) & (between < end), distances, 0).max(axis=2)
    return np.where(start[..., 0] < end[..., 0], misses, np.inf)
