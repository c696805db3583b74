"""The outlines that follow from a centre line, a crossing point or a surrounded piece."""

from functools import lru_cache

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.pieces import Piece

ABUTMENT = 0.5
"""How far a crossing reaches onto each bank."""


def line_outline(path: Points, width: float, board: Board, *, tapers: bool = False) -> Points:
    """The footprint of a river or the like. An end on an edge is cut flush with it."""
    return _line_outline(path, width, board.width, board.depth, tapers)


@lru_cache(maxsize=256)
def _line_outline(path: Points, width: float, board_width: float, board_depth: float, tapers: bool) -> Points:
    board = Board(width=board_width, depth=board_depth)
    points, total = list(path), g.stations(path)[-1]
    on_edge = bool(board.edges_at(path[0])), bool(board.edges_at(path[-1]))
    tip = taper_length(width, total) if tapers and on_edge[0] != on_edge[1] else 0
    if tip:
        # A corner where the narrowing begins keeps it from spreading along a long, straight leg.
        shoulder = total - tip if on_edge[0] else tip
        if all(abs(mark - shoulder) > 0.8 for mark in g.stations(path)):
            points = g.stretch(path, 0, shoulder) + g.stretch(path, shoulder, total)[1:]
    to_tip = [total - mark if on_edge[0] else mark for mark in g.stations(points)]
    shares = [min(1.0, left / tip) if tip else 1.0 for left in to_tip]
    reaches = [width / 2 * (0.12 + 0.88 * share * (2 - share)) for share in shares]
    if on_edge[0]:
        points[0] = g.step(points[0], g.heading(points[1], points[0]), 2 * width)
    if on_edge[1]:
        points[-1] = g.step(points[-1], g.heading(points[-2], points[-1]), 2 * width)
    outline = g.ribbon(points, reaches)
    return g.snapped(g.clipped(outline, board.width, board.depth) or outline)


def taper_length(width: float, length: float) -> float:
    return min(1.5 * width, length / 4)


def crossing_outline(piece: Piece, at: XY, breadth: float, road: Piece | None = None) -> Points:
    """The ground of a crossing: square across its line, or along the road that it carries."""
    path, reach = piece.path or piece.outline, (piece.width or 0) / 2 + ABUTMENT
    _, way = g.point_at(path, g.locate(path, at)[0])
    if road is None or road.path is None or road.width is None:
        return g.snapped(g.box(at, g.left_of(way), 2 * reach, breadth))
    _, road_way = g.point_at(road.path, g.locate(road.path, at)[0])
    square, slant = max(0.3, abs(g.dot(road_way, g.left_of(way)))), abs(g.dot(road_way, way))
    return g.snapped(g.box(at, road_way, 2 * (reach + slant * road.width / 2) / square, road.width))


def banks(piece: Piece, at: XY) -> list[tuple[XY, XY]]:
    """Where a crossing meets the left bank and the right, each with the way that leads from the line."""
    return _banks(piece.path or piece.outline, piece.outline, (piece.width or 0) / 2, at)


@lru_cache(maxsize=256)
def _banks(path: Points, outline: Points, reach: float, at: XY) -> list[tuple[XY, XY]]:
    centre, way = g.point_at(path, g.locate(path, at)[0])
    left = g.left_of(way)
    found = []
    for outward in (left, (-left[0], -left[1])):
        rims = g.meetings((centre, g.step(centre, outward, 1.5 * reach)), g.closed(outline))
        found.append((rims[0] if rims else g.snap(g.step(centre, outward, reach)), outward))
    return found


def band_outline(inner: Points, width: float, board: Board) -> Points:
    """The outer rim of a band round a piece, cut at the board's edge."""
    corners = g.hull(inner)
    ways = [g.direction(number / 48) for number in range(48)]
    rim = [g.step(max(corners, key=lambda corner: g.dot(corner, way)), way, width) for way in ways]
    return g.snapped(g.clipped(rim, board.width, board.depth) or rim)
