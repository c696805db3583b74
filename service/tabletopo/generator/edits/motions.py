"""Carrying and turning an area, with all that stands in it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import EDGES, INWARD, Board, Edge
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import across
from tabletopo.battlefield.pieces import Piece
from tabletopo.packs.features import Area

DEGREES_IN_A_TURN = 360
QUARTER_TURN = 90


@dataclass(frozen=True)
class Motion:
    """A turn about a pivot, and then a shift."""

    by: XY = (0.0, 0.0)
    degrees: float = 0
    pivot: XY = (0.0, 0.0)

    def __call__(self, points: Points) -> Points:
        x, y = self.pivot
        about_pivot = [(point[0] - x, point[1] - y) for point in points]
        way = geometry.direction(self.degrees / DEGREES_IN_A_TURN)
        return geometry.moved(about_pivot, (x + self.by[0], y + self.by[1]), way)


def offset(start: XY, end: XY) -> XY:
    """The shift from one point to another, on the grid."""
    return geometry.snap((end[0] - start[0], end[1] - start[1]))


def centroid(outline: Points) -> XY:
    """Unlike the middle of a box round it, this stays put while a piece turns about it."""
    sides = list(pairwise(geometry.closed(outline)))
    weights = [start[0] * end[1] - start[1] * end[0] for start, end in sides]
    moments = [
        ((start[0] + end[0]) * weight, (start[1] + end[1]) * weight)
        for (start, end), weight in zip(sides, weights, strict=True)
    ]
    total = 3 * math.fsum(weights)
    return geometry.snap((math.fsum(x for x, _ in moments) / total, math.fsum(y for _, y in moments) / total))


def redrawn(piece: Piece, redraw: Callable[[Points], Points]) -> Piece:
    """A piece with the same change made to all its points."""
    parts = [
        part.but(path=redraw(part.path)) if part.path else part.but(outline=redraw(part.outline or ()))
        for part in piece.parts
    ]
    return piece.but(
        outline=redraw(piece.outline),
        path=redraw(piece.path) if piece.path else None,
        parts=parts,
        crossings=[crossing.but(at=redraw((crossing.at,))[0]) for crossing in piece.own_crossings],
    )


def moved_area(board: Board, piece: Piece, area: Area, by: XY) -> Piece:
    """One that belongs against an edge slides along it, or goes over to whichever edge it is carried nearest to."""
    carried = redrawn(piece, Motion(by))
    if not area.against_edge:
        return carried
    home = _edge_behind(board, piece)
    wanted = centroid(carried.outline)
    choices = []
    for quarters in range(len(EDGES)):
        edge = EDGES[(EDGES.index(home) + quarters) % len(EDGES)]
        facing_inward = redrawn(carried, Motion(degrees=quarters * QUARTER_TURN, pivot=wanted))
        choices.append(against(board, facing_inward, edge))
    return min(choices, key=lambda choice: geometry.distance(centroid(choice.outline), wanted))


def turned_area(board: Board, piece: Piece, area: Area, degrees: float) -> Piece:
    turned = redrawn(piece, Motion(degrees=degrees, pivot=centroid(piece.outline)))
    turned = _in_legal_size(turned, area, across(piece.outline))
    return against(board, turned, _edge_behind(board, piece)) if area.against_edge else turned


def against(board: Board, piece: Piece, edge: Edge) -> Piece:
    """The piece pushed straight to an edge."""
    inset = min(board.distances(corner)[edge] for corner in piece.outline)
    return redrawn(piece, Motion(geometry.step((0, 0), INWARD[edge], -inset)))


def _edge_behind(board: Board, piece: Piece) -> Edge:
    """The edge on which most of a piece's rim lies, or else the nearest."""
    rim_on_edge = dict.fromkeys(EDGES, 0.0)
    for start, end in pairwise(geometry.closed(piece.outline)):
        for edge in set(board.edges_at(start)) & set(board.edges_at(end)):
            rim_on_edge[edge] += geometry.distance(start, end)
    if not any(rim_on_edge.values()):
        return board.nearest_edge(geometry.middle(piece.outline))
    return max(rim_on_edge, key=rim_on_edge.__getitem__)


def _in_legal_size(piece: Piece, area: Area, size_before: float) -> Piece:
    """Each turn rounds the corners again, which must not add up to an illegal size."""
    size = across(piece.outline)
    legal = area.legal_across
    if legal.clamp(size) == size or size == size_before:
        return piece
    wanted = legal.clamp(size) if legal.clamp(size_before) == size_before else size_before
    x, y = centroid(piece.outline)
    scale = wanted / size

    def scaled(points: Points) -> Points:
        return geometry.snapped((x + (point[0] - x) * scale, y + (point[1] - y) * scale) for point in points)

    return redrawn(piece, scaled)
