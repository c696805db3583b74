"""The placer's quick picture of a board: every piece as a few discs, and how far each spot is from any."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import gap
from tabletopo.battlefield.outlines import banks
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.trails import mouths
from tabletopo.generator.v1.curves import Floats, along, directions, distances, shares, totals
from tabletopo.setup.terms import Terms

FAR = 1000.0
LARGE = 40_000
"""Larger batches are split, which keeps them within the processor's cache."""
_NO_DISCS = np.empty((0, 3))
_RAYS = directions(np.arange(12) / 12)


class Box(NamedTuple):
    low: Floats
    high: Floats

    def inside(self, points: Floats) -> Floats:
        """How far within the box each point lies."""
        margins = np.minimum(points - self.low, self.high - points)
        return np.minimum(margins[..., 0], margins[..., 1])


@lru_cache(maxsize=512)
def discs_of(outline: g.Points, path: g.Points | None, width: float | None) -> Floats:
    """Rows of x, y and radius that cover a piece or a trail."""
    if path is None:
        centre = g.middle(outline)
        return np.array([(*centre, max(g.distance(centre, corner) for corner in outline))])
    spots = along(path, lambda total: total * shares(min(80, int(total / 1.6) + 2))).points
    return np.column_stack([spots, np.full(len(spots), (width or 0) / 2 + 0.1)])


def clearances(points: Floats, discs: Floats) -> Floats:
    """How far each point lies outside the nearest disc."""
    if not len(discs):
        return np.full(points.shape[:-1], FAR)
    size = points.size * len(discs)
    if size <= LARGE:
        return _clearances_at_once(points, discs)
    rows = max(1, LARGE * len(points) // size)
    return np.concatenate([_clearances_at_once(points[at : at + rows], discs) for at in range(0, len(points), rows)])


def _clearances_at_once(points: Floats, discs: Floats) -> Floats:
    reach = distances(points, discs)
    reach -= discs[:, 2]
    return np.asarray(reach.min(axis=-1))


@lru_cache(maxsize=16)
def _lattice(width: float, depth: float) -> tuple[Floats, Floats]:
    """Spots all over a board, and weights that favour its middle, where the fighting is."""
    spacing = max(4.0, (width + depth) / 22)
    across, down = (np.arange(count := int(edge / spacing)) / count + 0.5 / count for edge in (width, depth))
    spots = np.array([(x, y) for x in across for y in down])
    central = (1 - 2 * np.abs(spots - 0.5)).min(axis=1)
    return spots * (width, depth), 1 + 1.5 * central


def emptiness(field: Battlefield) -> float:
    """The mean distance from a spot on the board to the nearest piece. Less means better spread."""
    spots, _ = _lattice(field.board.width, field.board.depth)
    discs = np.concatenate([_NO_DISCS, *(discs_of(each.outline, each.path, each.width) for each in field.pieces)])
    return float(totals(np.maximum(0, clearances(spots, discs)))) / len(spots)


class Space:
    """What stands on a board while pieces are being sited. On a symmetric board, twins are counted too."""

    def __init__(self, terms: Terms, field: Battlefield, expected: int) -> None:
        self.terms = terms
        self.board = field.board
        self.zones = field.zones
        self.sides = field.sides
        self.gap = terms.options.gap
        self.pieces: dict[str, Piece] = {}
        self._discs: dict[str, Floats] = {}
        self._reserved: dict[str, Floats] = {}
        self._reach: dict[str, Floats] = {}
        self._size = np.array([self.board.width, self.board.depth])
        self._spots, self._weights = _lattice(self.board.width, self.board.depth)
        self._horizon = 0.75 * float(np.sqrt(self.board.area / max(1, expected * terms.copies)))
        self.whole = self.region = Box(np.zeros(2), self._size)
        self.edges = list(EDGES)
        if terms.copies == 2:
            high = self._size.copy()
            axis = int(self.board.depth > self.board.width)
            high[axis] = (high[axis] - self.gap) / 2 - 0.02
            self.region = Box(np.zeros(2), high)
            self.edges.remove("south" if axis else "east")
        for piece in field.pieces:
            self.add(piece)

    def add(self, piece: Piece) -> None:
        self.pieces[piece.id] = piece
        if self.terms.rules[piece.kind].band:
            return
        self._discs[piece.id] = self._twinned(discs_of(piece.outline, piece.path, piece.width))
        self._reserved[piece.id] = self._twinned(self._approaches(piece))
        self._reach[piece.id] = np.maximum(0, clearances(self._spots, self._discs[piece.id]))

    def remove(self, piece_id: str) -> None:
        for table in (self.pieces, self._discs, self._reserved, self._reach):
            del table[piece_id]

    def _twinned(self, discs: Floats) -> Floats:
        if self.terms.copies == 1:
            return discs
        return np.concatenate([discs, np.column_stack([self._size - discs[:, :2], discs[:, 2]])])

    def _approaches(self, piece: Piece) -> Floats:
        """Ground kept free in front of each crossing, and farther out where a trail must leave it."""
        if not piece.crossings:
            return _NO_DISCS
        spots = [g.step(*bank, 1.5) for crossing in piece.crossings for bank in banks(piece, crossing.at)]
        spots += [g.step(*mouth, reach) for mouth in mouths(self.terms.rules, piece) for reach in (4.0, 6.5)]
        return np.array([(x, y, 1.0) for x, y in spots])

    def clearance(self, points: Floats, *, tight: bool = False, ignoring: Collection[str] = ()) -> Floats:
        """How far each point lies from any piece and, unless room is tight, from any approach to a crossing."""
        discs = [each for piece_id, each in self._discs.items() if piece_id not in ignoring]
        return clearances(points, np.concatenate([_NO_DISCS, *discs, *([] if tight else self._reserved.values())]))

    def gains(self, points: Floats, radius: float) -> Floats:
        """For each row of points, how much nearer a piece over them would bring terrain to the empty ground."""
        now = np.min([np.full(len(self._spots), self._horizon), *self._reach.values()], axis=0)
        then = np.maximum(0, distances(points, self._spots).min(axis=1) - radius)
        return totals(np.maximum(0, now * now - then * then) * self._weights)

    def keeps_gap(self, piece: Piece, ignoring: Collection[str] = ()) -> bool:
        """The exact test, for a candidate that the discs have passed or cannot settle."""
        others = [each.shape for key, each in self.pieces.items() if key in self._discs and key not in ignoring]
        least = max(self.gap, 0.01)
        near = shapely.dwithin(piece.shape, others, least + 0.1) if others else ()
        return all(gap(piece.shape, other) >= least for other, close in zip(others, near, strict=True) if close)

    def outlook(self, centres: Floats, radius: float) -> Floats:
        """The share of the ways out of a disc along which a trail could run far enough to be legal."""
        rules = self.terms.rules
        run = rules.theme.trails.length.min - 0.5 if rules.theme.trails else 0
        marks = radius + run * np.array([0.2, 0.6, 1])
        spots = centres[:, None, None] + _RAYS[:, None] * marks[:, None]
        barring = [piece for piece in self.pieces.values() if piece.path or not rules[piece.kind].trails_cross]
        discs = np.concatenate([_NO_DISCS, *(discs_of(each.outline, each.path, each.width)[::2] for each in barring)])
        free = (self.whole.inside(spots[:, :, -1]) > 0) & (clearances(spots, discs) > 1.4).all(axis=2)
        return np.asarray(free.sum(axis=1) / len(_RAYS))
