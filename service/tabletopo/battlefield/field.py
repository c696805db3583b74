"""A battlefield: a board and what stands on it so far, under one theme's rules."""

from dataclasses import dataclass, replace
from functools import cached_property

from tabletopo.battlefield.board import Board, Edge, Zone
from tabletopo.battlefield.measures import Shape, band, polygon, union
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.packs.catalogue import ThemeRules


@dataclass(frozen=True)
class Battlefield:
    rules: ThemeRules
    board: Board
    zones: tuple[Zone, ...]
    pieces: tuple[Piece, ...] = ()
    trails: tuple[Trail, ...] = ()

    def piece(self, piece_id: str | None) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == piece_id), None)

    def trail(self, trail_id: str) -> Trail | None:
        return next((trail for trail in self.trails if trail.id == trail_id), None)

    def with_pieces(self, *pieces: Piece) -> "Battlefield":
        """With these pieces added. One whose id is already here takes the place of the old."""
        by_id = {piece.id: piece for piece in (*self.pieces, *pieces)}
        return Battlefield(self.rules, self.board, self.zones, tuple(by_id.values()), self.trails)

    def with_trails(self, *trails: Trail) -> "Battlefield":
        return replace(self, trails=(*self.trails, *trails))

    @property
    def sides(self) -> tuple[Edge, Edge]:
        """The edges on which the two players sit."""
        if self.zones:
            return ("north", "south") if self.board.side_of(self.zones[0]) in ("north", "south") else ("west", "east")
        return self.board.sides("longEdges")

    @cached_property
    def cleared(self) -> Shape:
        """All that the theme's ground does not cover."""
        shapes = [piece.shape for piece in self.pieces if not self.rules[piece.kind].overgrown]
        shapes += [band(trail.path, trail.width) for trail in self.trails]
        return union(shapes).intersection(polygon(self.board.outline))

    def ground_cover(self) -> float | None:
        """The share of the board that is jungle, or the like. None in a theme with no such ground."""
        if not self.rules.theme.ground:
            return None
        return round(1 - self.cleared.area / self.board.area + 1e-9, 3)
