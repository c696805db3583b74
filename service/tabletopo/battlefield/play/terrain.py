"""A board's terrain as small square cells, for measuring areas and walks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.fairness import gives_cover
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.play.lattice import Lattice, Mask
from tabletopo.packs.traits import Traits

FINE_CELL = 0.25
"""Inches along a cell's side. No middle of such a cell lies on a whole hundredth, where outlines do."""
COARSE_CELL = 0.5
LARGEST_FINE_BOARD = 96 * 72
"""Square inches. A larger board takes coarse cells."""
THINNEST_WALL = 1.5
"""In cells. A thinner wall is drawn this thick, or a slanting one would have holes."""


def cell_for(board: Board) -> float:
    return FINE_CELL if board.area <= LARGEST_FINE_BOARD else COARSE_CELL


class Ground(NamedTuple):
    """A piece's own ground, or one of its crossings or parts."""

    piece: Piece
    traits: Traits
    outline: Points


class Terrain:
    """What lies on each cell, whatever the zones are."""

    def __init__(self, field: Battlefield) -> None:
        self.board = field.board
        self.cell = cell_for(field.board)
        self.cells = Lattice.of_cells(field.board, self.cell)
        self._grounds = list(self._from_the_bottom_up(field))
        # For each cell, the number of its topmost ground. They count from 1, and bare table is 0.
        self._topmost = np.zeros(self.cells.shape, dtype=np.int32)
        for number, ground in enumerate(self._grounds, start=1):
            window, mask = self.cells.stamp(ground.outline)
            self._topmost[window][mask] = number

        self.covered: Mask = self._topmost > 0
        self.impassable = self._where(lambda ground: ground.traits.movement == "impassable")
        self.ruins = self._where(lambda ground: ground.piece.sight == "blockedThrough")
        self.cover = self._where(_gives_cover)
        self.high_ground = self._where(lambda ground: ground.traits.raised)

    def area(self, mask: Mask) -> float:
        """In square inches."""
        return int(np.count_nonzero(mask)) * self.cell * self.cell

    def pieces_on(self, mask: Mask) -> list[Piece]:
        """The pieces that cover some of these cells. The one that covers most comes first."""
        cells_by_ground = np.bincount(self._topmost[mask], minlength=len(self._grounds) + 1).tolist()
        cells_by_id: dict[str, int] = {}
        pieces = {}
        for ground, cells in zip(self._grounds, cells_by_ground[1:], strict=True):
            if cells:
                pieces[ground.piece.id] = ground.piece
                cells_by_id[ground.piece.id] = cells_by_id.get(ground.piece.id, 0) + cells
        return sorted(pieces.values(), key=lambda piece: -cells_by_id[piece.id])

    def _where(self, is_wanted: Callable[[Ground], bool]) -> Mask:
        wanted = np.array([False] + [is_wanted(ground) for ground in self._grounds])
        return wanted.take(self._topmost)

    def _from_the_bottom_up(self, field: Battlefield) -> Iterator[Ground]:
        thinnest = THINNEST_WALL * self.cell
        for piece in sorted(field.pieces, key=lambda piece: _layer(field, piece)):
            yield Ground(piece, piece, piece.outline)
            if piece.path and piece.width and piece.width < thinnest:
                yield Ground(piece, piece, geometry.strip(piece.path, thinnest))
            for crossing in piece.crossings:
                if crossing.outline:
                    yield Ground(piece, crossing, crossing.outline)
            for part in piece.parts:
                if _plays_alike(part, piece):
                    continue
                if part.path and field.rules[part.kind].size < thinnest:
                    yield Ground(piece, part, geometry.strip(part.path, thinnest))
                elif part.outline:
                    yield Ground(piece, part, part.outline)


def _layer(field: Battlefield, piece: Piece) -> int:
    """Ground that other pieces may stand on is lowest. Roads come next, since a stream lists their bridges."""
    feature = field.rules[piece.kind]
    if feature.band or feature.overgrown:
        return 0
    if feature.line and feature.line.bridges:
        return 1
    return 2


def _plays_alike(part: Traits, piece: Traits) -> bool:
    return all(getattr(part, trait) == getattr(piece, trait) for trait in Traits.model_fields)


def _gives_cover(ground: Ground) -> bool:
    height = ground.piece.height if ground.traits is ground.piece else None
    return gives_cover(ground.traits, height)
