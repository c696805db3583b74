"""A board while its lines are being sited: what stands on it, and the room that is left."""

from collections.abc import Collection
from itertools import compress

import numpy as np
import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.deriving import twin_piece, with_piece
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.measures import gap
from tabletopo.battlefield.outlines import banks
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.generator.v1.curves import Floats
from tabletopo.generator.v2.lines.aims import aims_of
from tabletopo.generator.v2.lines.clearance import ClearanceGrid, Lattice, Window
from tabletopo.generator.v2.lines.curves import inset
from tabletopo.generator.v2.lines.walks import Barriers, WalkCost, WalkGrid
from tabletopo.setup.state import twin_id
from tabletopo.setup.terms import Terms

HORIZON = 10
"""Inches beyond the gap within which a piece can matter to the siting of another."""
APPROACH = 3
"""Inches in front of a crossing that are kept free for those who use it."""
TRAIL_APPROACH = 7
"""The same, where a trail must leave the crossing and turn."""
LEAST_GAP = 0.01
"""Inches. Even with no gap asked for, pieces that are not meant to meet do not touch."""


def lattice_for(terms: Terms) -> Lattice:
    return Lattice.over(terms.board, HORIZON + terms.options.gap)


class Survey:
    """It grows as pieces are added. On a symmetric board, each brings its twin."""

    def __init__(self, terms: Terms, field: Battlefield, gap: float | None = None) -> None:
        self.terms = terms
        self.rules = terms.rules
        self.board = terms.board
        self.gap = max(LEAST_GAP, terms.options.gap if gap is None else gap)
        self.aims = aims_of(terms)
        self.field = field
        self.size = np.array([self.board.width, self.board.depth])
        self.lattice = lattice_for(terms)
        self.clearance = ClearanceGrid(self.lattice)
        self.approaches: list[tuple[XY, XY]] = []
        """From each bank of each crossing, the stretch of ground that should stay free."""
        self._windows: dict[str, list[Window]] = {}
        self._walk_grid: WalkGrid | None = None
        self._barriers = Barriers()
        self._barriers_to_add: list[Piece] = []
        self._walk_cost: WalkCost | None = None
        for piece in field.pieces:
            self._measure(piece)

    @property
    def walk_grid(self) -> WalkGrid:
        if self._walk_grid is None:
            self._walk_grid = WalkGrid(self.board, self.aims, self.terms.passage)
        return self._walk_grid

    def add(self, piece: Piece) -> None:
        before = len(self.field.pieces)
        self.field = self._with(piece)
        for added in self.field.pieces[before:]:
            self._measure(added)

    def _with(self, piece: Piece) -> Battlefield:
        field = with_piece(self.field, piece)
        if self.terms.copies == 1 or geometry.middle(piece.outline) == self.board.centre:
            return field
        twin_ids = {other.id: twin_id(other.id) for other in field.pieces}
        return with_piece(field, twin_piece(self.board, piece, twin_ids))

    def _measure(self, piece: Piece) -> None:
        feature = self.rules[piece.kind]
        if feature.band:
            return
        self._windows[piece.id] = self.lattice.round_piece(piece)
        self.clearance.add(self._windows[piece.id])
        if piece.movement == "impassable":
            self._barriers_to_add.append(piece)
            self._walk_cost = None
        if feature.line and feature.line.crossings:
            depth = TRAIL_APPROACH if feature.line.crossings.trails else APPROACH
            for crossing in piece.own_crossings:
                for bank, outward in banks(piece, crossing.at):
                    self.approaches.append((bank, geometry.step(bank, outward, depth)))

    def clearance_without(self, piece_ids: Collection[str]) -> ClearanceGrid:
        if not piece_ids:
            return self.clearance
        grid = ClearanceGrid(self.lattice)
        for piece_id, windows in self._windows.items():
            if piece_id not in piece_ids:
                grid.add(windows)
        return grid

    def inset(self, points: Floats) -> Floats:
        return inset(points, self.size)

    def approach_ends(self) -> Floats:
        return np.array([end for _, end in self.approaches], dtype=float).reshape(-1, 2)

    def barriers(self) -> Barriers:
        """The impassable ground so far. It is worked out only when asked for, as many boards never need it."""
        for piece in self._barriers_to_add:
            self._barriers = self._barriers.joined(self.barrier_of(piece))
        self._barriers_to_add.clear()
        return self._barriers

    def walk_cost(self) -> WalkCost:
        """What the impassable ground so far does to the armies."""
        if self._walk_cost is None:
            self._walk_cost = self.walk_grid.cost(self.barriers())
        return self._walk_cost

    @property
    def costings(self) -> int:
        """How many times the board has been walked."""
        return self._walk_grid.costings if self._walk_grid else 0

    def barrier_of(self, piece: Piece) -> Barriers:
        if not piece.path:
            return self.walk_grid.area_barrier(ClearanceGrid(self.lattice, self._windows[piece.id]))
        width = piece.width or 0
        barrier = self.walk_grid.line_barrier(np.array(piece.path), width)
        for crossing in piece.crossings:
            _, across = banks(piece, crossing.at)[0]
            barrier = barrier.joined(self.walk_grid.opening(crossing.at, across, width, self.rules[crossing.kind].size))
        return barrier

    def accepts(self, piece: Piece, may_meet: Collection[str] = ()) -> bool:
        """The exact test: whether a piece keeps the gap from all but those it may meet, and the referee passes it."""
        field = self._with(piece)
        placed = field.pieces[len(self.field.pieces)]
        others = [other for other in field.pieces if other.id != piece.id]
        solid = [other.shape for other in others if other.id not in may_meet and not self.rules[other.kind].band]
        close = compress(solid, shapely.dwithin(placed.shape, solid, self.gap + 0.1))
        if any(gap(placed.shape, shape) < self.gap for shape in close):
            return False
        if any(self.terms.stock.crossing_faults(field.pieces, self.field.pieces)):
            return False
        return not any(piece_faults(field, placed, others))
