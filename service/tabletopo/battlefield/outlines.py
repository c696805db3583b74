"""The outlines that follow from a centre line, a crossing point or a surrounded piece."""

from functools import lru_cache

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.pieces import Piece

Bank = tuple[XY, XY]
"""Where a crossing meets one side of its line, and the heading that leads away from the line there."""

ABUTMENT = 0.5
"""Inches that a crossing reaches onto each bank."""
LEAST_SQUARENESS = 0.3
"""The sine of the flattest angle for which a bridge is lengthened. Flatter still, it would grow without bound."""
TAPER_WIDTHS = 1.5
"""The length of a tapered end, in widths of its line."""
TIP_SHARE = 0.12
"""The share of its width that a tapered line keeps at the very tip."""
TAPERED_SHARE = 0.88
"""The rest of its width."""
NEAR_SHOULDER = 0.8
"""Inches within which a point of the path can serve as the place where a taper begins."""
RUN_OFF_WIDTHS = 2
"""How far an end on an edge is carried off the board, in widths, so that the edge cuts its whole breadth."""
BANK_SEARCH = 1.5
"""How far from the centre line a bank is sought, in half widths."""
BAND_CORNERS = 48


def line_outline(path: Points, width: float, board: Board, *, tapers: bool = False) -> Points:
    """The footprint of a river or the like. An end on an edge is cut flush with it."""
    return _line_outline(path, width, board.width, board.depth, tapers)


@lru_cache(maxsize=256)
def _line_outline(path: Points, width: float, board_width: float, board_depth: float, tapers: bool) -> Points:
    board = Board(width=board_width, depth=board_depth)
    starts_on_edge = bool(board.edges_at(path[0]))
    ends_on_edge = bool(board.edges_at(path[-1]))
    if tapers and starts_on_edge != ends_on_edge:
        points, reaches = _tapered(path, width, tip_at_end=starts_on_edge)
    else:
        points = list(path)
        reaches = [width / 2] * len(path)

    run_off = RUN_OFF_WIDTHS * width
    if starts_on_edge:
        points[0] = geometry.step(points[0], geometry.heading(points[1], points[0]), run_off)
    if ends_on_edge:
        points[-1] = geometry.step(points[-1], geometry.heading(points[-2], points[-1]), run_off)
    return _cut_to_board(geometry.ribbon(points, reaches), board)


def _tapered(path: Points, width: float, *, tip_at_end: bool) -> tuple[list[XY], list[float]]:
    """The points of a line that narrows to a tip, and how far it reaches to each side at each."""
    stations = geometry.stations(path)
    length = stations[-1]
    taper = taper_length(width, length)
    points = list(path)
    # A corner where the narrowing begins keeps it from spreading along a long, straight leg.
    shoulder = length - taper if tip_at_end else taper
    if all(abs(station - shoulder) > NEAR_SHOULDER for station in stations):
        points = geometry.stretch(path, 0, shoulder) + geometry.stretch(path, shoulder, length)[1:]

    reaches = []
    for station in geometry.stations(points):
        to_tip = length - station if tip_at_end else station
        share = min(1.0, to_tip / taper)
        reaches.append(width / 2 * (TIP_SHARE + TAPERED_SHARE * share * (2 - share)))
    return points, reaches


def taper_length(width: float, length: float) -> float:
    """The inches over which a line narrows to its tip: at most a quarter of it."""
    return min(TAPER_WIDTHS * width, length / 4)


def _cut_to_board(outline: list[XY], board: Board) -> Points:
    """An outline that lies wholly off the board is left as it is, for the referee to name."""
    return geometry.snapped(geometry.clipped(outline, board.width, board.depth) or outline)


def crossing_outline(piece: Piece, at: XY, breadth: float, road: Piece | None = None) -> Points:
    """The ground of a crossing: square across its line, or along the road that it carries."""
    reach = (piece.width or 0) / 2 + ABUTMENT
    _, downstream = geometry.nearest_on(piece.path or piece.outline, at)
    across = geometry.left_of(downstream)
    if road is None or road.path is None or road.width is None:
        return geometry.snapped(geometry.box(at, across, 2 * reach, breadth))

    _, along_road = geometry.nearest_on(road.path, at)
    squareness = max(LEAST_SQUARENESS, abs(geometry.dot(along_road, across)))
    slant = abs(geometry.dot(along_road, downstream))
    length = 2 * (reach + slant * road.width / 2) / squareness
    return geometry.snapped(geometry.box(at, along_road, length, road.width))


def banks(piece: Piece, at: XY) -> list[Bank]:
    """The left bank and the right of a crossing."""
    return _banks(piece.path or piece.outline, piece.outline, (piece.width or 0) / 2, at)


@lru_cache(maxsize=256)
def _banks(path: Points, outline: Points, reach: float, at: XY) -> list[Bank]:
    centre, downstream = geometry.nearest_on(path, at)
    left = geometry.left_of(downstream)
    right = (-left[0], -left[1])
    rim = geometry.closed(outline)
    found = []
    for outward in (left, right):
        ray = (centre, geometry.step(centre, outward, BANK_SEARCH * reach))
        on_rim = geometry.meetings(ray, rim)
        point = on_rim[0] if on_rim else geometry.snap(geometry.step(centre, outward, reach))
        found.append((point, outward))
    return found


def band_outline(inner: Points, width: float, board: Board) -> Points:
    """The outer rim of a band round a piece, cut at the board's edge."""
    corners = geometry.hull(inner)
    rim = []
    for number in range(BAND_CORNERS):
        outward = geometry.direction(number / BAND_CORNERS)
        rim.append(geometry.step(geometry.farthest(corners, outward), outward, width))
    return _cut_to_board(rim, board)
