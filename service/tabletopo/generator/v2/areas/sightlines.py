"""A sample of the lines of sight between two zones, and which of them a hull stops."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import Floats, Points
from tabletopo.battlefield.play.sight import grid_points
from tabletopo.dice.stream import Stream
from tabletopo.generator.v2.areas import hulls
from tabletopo.generator.v2.areas.draws import WHOLE, draw
from tabletopo.generator.v2.areas.hulls import Bools, Ints, Units
from tabletopo.generator.v2.areas.roles import Screen
from tabletopo.generator.v2.areas.zones import ZoneMap

MOST_POINTS = 255
"""In a zone, so that a byte can count the lines from one point."""
MOST_CELLS = 4_000
"""In the box round a zone. It bounds the work on a zone that is a mere sliver of its box."""
ZONE_POINTS = 140
"""In each zone, for the lines between them. With fewer, the search hides the sample and not the zone."""
EXPOSED_POINTS = 200
"""In each zone, for the lines to the enemy's front."""
FRONT_POINTS = 64
"""Along a zone's front, for the other zone's exposure. With few, the search stands screens on them."""
FRONT_STRIDE = 8
"""Each point of a zone has a line to one in so many of those."""
BEHIND_FRONT = 0.15
"""Inches. Snapped pieces often have a side right on the front, and a point on it would be neither in nor out."""
_BITS = (1 << np.arange(8)).astype(np.uint8)
_EVERY_FACE = np.uint8(0xFF)


@dataclass(frozen=True)
class Lines:
    """Some lines of a sample, in the order of their starts."""

    starts: Ints
    ends: Ints
    normals: Ints
    """The direction, within a half turn, that lies square to each."""
    levels: Units
    """How far each lies from the board's centre, in that direction."""

    def take(self, numbers: Ints) -> "Lines":
        return Lines(self.starts[numbers], self.ends[numbers], self.normals[numbers], self.levels[numbers])


class Sample:
    """Lines from the points of both zones: to each other or, given `fronts`, to points along the enemy's front.

    Points are numbered through the first zone, the second, and then the fronts in the same order.
    """

    def __init__(self, zones: list[Floats], fronts: list[Floats]) -> None:
        groups = [*zones, *fronts]
        sizes = [group.shape[1] for group in groups]
        self.counts = sizes[0], sizes[1]
        self.joins_zones = not fronts
        xs, ys = np.concatenate(groups, axis=1)
        self._points_along = hulls.units_up(hulls.along(hulls.EVERY_DIRECTION, xs, ys))

        if fronts:
            from_zones = [_thinned(_pairs(sizes, 0, 3)), _thinned(_pairs(sizes, 1, 2))]
            starts, ends = np.concatenate(from_zones, axis=1)
            lines_from_zones = [pairs.shape[1] for pairs in from_zones]
        else:
            starts, ends = _pairs(sizes, 0, 1)
            lines_from_zones = [len(starts), len(starts)]
        self.lines_from_zones = np.array(lines_from_zones)[:, None]
        self.points_in_zones = np.array(self.counts)[:, None]
        normals = hulls.nearest_direction(ys[ends] - ys[starts], xs[starts] - xs[ends]) % hulls.HALF_TURN
        # Rounding its direction swings a line a little about its middle, which is only some more jitter.
        levels = (self._points_along[normals, starts] + self._points_along[normals, ends]) // 2
        self.lines = Lines(starts, ends, normals, levels)

    def stopped(self, lines: Lines, screen: Screen, reaches: Units, faces: Ints) -> Bools:
        """Whether each hull stops each line: a row for a line, and a column for a hull.

        `faces` has a row for each side of the hulls, which holds the direction in which it looks.
        """
        flank = hulls.units(screen.flank)
        lows = flank - reaches[hulls.HALF_TURN :]
        breadths = np.maximum(reaches[: hulls.HALF_TURN] - flank - lows, 0).view(np.uint16)
        # Read as unsigned, a level below the hull's is huge, so that one comparison tests both bounds.
        above_low = (lines.levels[:, None] - lows.take(lines.normals, axis=0)).view(np.uint16)
        stopped = above_low < breadths.take(lines.normals, axis=0)

        # A line whose two ends lie beyond the same face stops short of the hull.
        beyond = self._faces_passed(screen, reaches, faces)
        stopped &= (beyond.take(lines.starts, axis=0) & beyond.take(lines.ends, axis=0)) == 0
        return np.asarray(stopped)

    def _faces_passed(self, screen: Screen, reaches: Units, faces: Ints) -> NDArray[np.uint8]:
        """A bit for each face that a point lies beyond: a row for a point, and a column for a hull."""
        limits = reaches[faces, np.arange(faces.shape[1])] - hulls.units(screen.fringe)
        is_beyond = self._points_along.take(faces, axis=0) > limits[:, :, None]
        bits = np.bitwise_or.reduce(is_beyond.view(np.uint8) * _BITS[: len(faces), None, None], axis=0)
        if screen.spares_ends:
            # A point inside then shares a face with every other, so that no line from it is stopped.
            bits |= (bits == 0).view(np.uint8) * _EVERY_FACE
        return np.ascontiguousarray(bits.T)


@lru_cache(maxsize=16)
def between_zones(zones: ZoneMap) -> Sample:
    stream = Stream(b"between zones")
    return Sample([_scattered(zone, ZONE_POINTS, stream) for zone in zones.zones], [])


@lru_cache(maxsize=16)
def as_reported(zones: ZoneMap) -> Sample:
    """The lines by which `play` reports a board."""
    points = [(grid - zones.board.centre)[:MOST_POINTS].T for grid in grid_points(zones.board, zones.outlines)]
    return Sample(points, [])


@lru_cache(maxsize=16)
def to_fronts(zones: ZoneMap) -> Sample:
    stream = Stream(b"to fronts")
    first, second = (_scattered(zone, EXPOSED_POINTS, stream) for zone in zones.zones)
    if zones.is_symmetric:
        # With like samples, the luck of the draw favours neither side.
        second = -first
    return Sample([first, second], [_along_front(zones, side) for side in (0, 1)])


def _pairs(sizes: list[int], group: int, other: int) -> Ints:
    """A row of starts and a row of ends, for a line from each point of one group to each of another."""
    starts, ends = np.divmod(np.arange(sizes[group] * sizes[other]), sizes[other])
    return np.array([starts + sum(sizes[:group]), ends + sum(sizes[:other])])


def _thinned(pairs: Ints) -> Ints:
    """Some of the lines to a front. Neighbours in a zone take different points of it, so that all are used alike."""
    starts, ends = pairs - pairs[:, :1]
    return pairs[:, (starts + ends) % FRONT_STRIDE == 0]


def _scattered(zone: Points, count: int, stream: Stream) -> Floats:
    """About so many points, each somewhere in a cell of a grid. A search would learn to hide a regular grid."""
    low = np.min(zone, axis=0)
    width, depth = (np.max(zone, axis=0) - low).tolist()
    spacing = math.sqrt(max(abs(geometry.signed_area(zone)) / count, width * depth / MOST_CELLS, geometry.FLOAT_ERROR))
    columns = max(1, round(width / spacing))
    rows = max(1, round(depth / spacing))
    row, column = np.divmod(np.arange(rows * columns), columns)
    across, down = draw(stream, 2, rows * columns) / WHOLE
    xs = low[0] + (column + across) / columns * width
    ys = low[1] + (row + down) / rows * depth
    inside = hulls.depths_outside(zone, xs, ys) < 0
    points = np.array([xs[inside], ys[inside]]) if inside.any() else np.array(zone).T
    return points[:, :: math.ceil(points.shape[1] / MOST_POINTS)]


def _along_front(zones: ZoneMap, side: int) -> Floats:
    legs = list(zones.fronts(side)) or list(pairwise(zones.zones[side]))
    lengths = np.array([geometry.distance(start, end) for start, end in legs])
    leg_ends = np.cumsum(lengths)
    marks = (np.arange(FRONT_POINTS) + 0.5) / FRONT_POINTS * leg_ends[-1]
    leg = np.searchsorted(leg_ends, marks)
    starts, ends = np.array(legs)[leg].transpose(1, 2, 0)
    on_front = ends + (starts - ends) * (leg_ends[leg] - marks) / lengths[leg]
    inwards = np.array([starts[1] - ends[1], ends[0] - starts[0]]) / lengths[leg]
    inwards *= math.copysign(1, geometry.signed_area(zones.zones[side]))
    return np.asarray(on_front + BEHIND_FRONT * inwards)
