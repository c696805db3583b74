"""A battlefield: a board and what stands on it so far, under one theme's rules."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from tabletopo.battlefield import geometry, intricate
from tabletopo.battlefield.board import Board, Edge, Objective, Zone
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.measures import Shape, in_thousandths, polygon, trail_shape, union
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.scenarios import Scenario


@dataclass(frozen=True)
class Battlefield:
    rules: ThemeRules
    board: Board
    zones: tuple[Zone, ...]
    pieces: tuple[Piece, ...] = ()
    trails: tuple[Trail, ...] = ()
    objectives: tuple[Objective, ...] = ()
    scenario: Scenario | None = None
    """What gave the zones and the objectives, if anything did."""

    def __getstate__(self) -> dict[str, object]:
        """A pickle leaves out cached geometry, which can be far larger than the pieces themselves."""
        return {declared.name: getattr(self, declared.name) for declared in fields(self)}

    def piece(self, piece_id: str | None) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == piece_id), None)

    def trail(self, trail_id: str) -> Trail | None:
        return next((trail for trail in self.trails if trail.id == trail_id), None)

    def with_pieces(self, *pieces: Piece) -> "Battlefield":
        """With these pieces added. One whose id is already here takes the place of the old."""
        by_id = {piece.id: piece for piece in (*self.pieces, *pieces)}
        return replace(self, pieces=tuple(by_id.values()))

    def with_trails(self, *trails: Trail) -> "Battlefield":
        return replace(self, trails=(*self.trails, *trails))

    @property
    def sides(self) -> tuple[Edge, Edge]:
        """The edges on which the two players sit."""
        if not self.zones:
            return self.board.sides("longEdges")
        if self.board.sides_of(self.zones)[0] in ("north", "south"):
            return "north", "south"
        return "west", "east"

    def zone_outline(self, side: Edge) -> Points:
        """A side's zone. A side without one is measured by the theme's usual strip."""
        given = dict(zip(self.board.sides_of(self.zones), self.zones, strict=True))
        if side in given:
            return given[side].outline
        return self.board.along(side, self.board.usual_zone_depth(self.rules.theme))

    @property
    def cleared_pieces(self) -> list[Piece]:
        return [piece for piece in self.pieces if not self.rules[piece.kind].overgrown]

    @cached_property
    def cleared(self) -> Shape:
        """All that the theme's ground does not cover."""
        shapes = [piece.shape for piece in self.cleared_pieces]
        shapes += [trail_shape(trail.path, trail.width) for trail in self.trails]
        return union(shapes).intersection(polygon(self.board.outline))

    @cached_property
    def is_tangled(self) -> bool:
        outlines = [piece.outline for piece in self.cleared_pieces]
        return intricate.is_tangled(outlines + [trail.path for trail in self.trails])

    def cleared_area(self, box: Shape) -> float:
        """The square inches of `cleared` in an upright box on the board. On a tangled board it is an estimate."""
        if not self.is_tangled:
            return self.cleared.intersection(box).area
        edges = [intricate.outline_edges(geometry.clockwise(piece.outline)) for piece in self.cleared_pieces]
        edges += [intricate.strip_edges(trail.path, trail.width) for trail in self.trails]
        return intricate.covered_area(np.concatenate(edges), box.bounds)

    @cached_property
    def _cleared_in_all(self) -> float:
        if self.is_tangled:
            return self.cleared_area(polygon(self.board.outline))
        return self.cleared.area

    def ground_cover(self) -> float | None:
        """The share of the board that is jungle, or the like. None in a theme with no such ground."""
        if not self.rules.theme.ground:
            return None
        return in_thousandths(1 - self._cleared_in_all / self.board.area)
