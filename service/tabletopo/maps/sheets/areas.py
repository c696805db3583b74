"""Measuring an area: two readings to one point of it, and a third only if it is turned."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import INWARD, Board, Edge
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.landmarks import ROUND_WITHIN, SQUARE_WITHIN, Figure, Landmarks, extent, landmarks_of
from tabletopo.battlefield.pieces import Piece
from tabletopo.maps.sheets.steps import Step
from tabletopo.maps.sheets.tape import Reading, length_words, nearest_edges, reading_from, size_words

LEVEL_WITHIN = 0.12
"""Inches. A reading is to the nearest quarter, so the ends of a side that are this nearly level read alike."""
GRID_SLACK = 0.05
"""Inches by which rounding a turned outline can change its measures."""
FILLS_ITS_BOX = 0.97
"""The share above which an outline is a rectangle."""


class _Hold(NamedTuple):
    """One way to fix an area's place and its lie."""

    across: Reading
    down: Reading
    far_end: XY | None = None
    """The other end of the side or the axis that begins where both readings end. None if they end on the rim."""


def measure_area(board: Board, piece: Piece, units: str) -> Step:
    landmarks = landmarks_of(piece.outline)
    hold = min(_holds(board, landmarks), key=partial(_awkwardness, board))
    heading = f"{piece.id} {piece.label}"
    if not has_real_size(piece):
        heading += f", {_size(landmarks, units)}"
    if piece.height:
        heading += f", {length_words(piece.height, units)} tall"
    arrows = [hold.across, hold.down]
    phrases = [f"{_landmark_name(landmarks, hold)} {hold.across.words(units)}, {hold.down.words(units)}."]
    turn = _turn_reading(board, hold)
    if turn:
        arrows.append(turn)
        end = "Other tip" if landmarks.figure is not Figure.CORNERED else f"{_side_name(landmarks)} ends"
        phrases.append(f"{end} to the {_bearing(hold.down.to, turn.to)}, at {turn.words(units)}.")
    else:
        phrases += _lie(landmarks)
    dots = [("", point) for point in dict.fromkeys(reading.to for reading in arrows)] if hold.far_end else []
    return Step(heading, phrases, arrows, dots, piece.kind)


def has_real_size(piece: Piece) -> bool:
    """Whether its label gives the size of the model."""
    return any(real.length for real in piece.made_of or ())


def _holds(board: Board, landmarks: Landmarks) -> Iterator[_Hold]:
    hull = landmarks.hull
    if landmarks.figure is Figure.CORNERED:
        for number, corner in enumerate(hull):
            neighbours = hull[number - 1], hull[(number + 1) % len(hull)]
            level = [neighbour for neighbour in neighbours if _offset(corner, neighbour) <= LEVEL_WITHIN]
            yield from _holds_at(board, hull, corner, _farthest_from(corner, level or neighbours))
        return
    if _is_round(landmarks) or _offset(*landmarks.tips) * landmarks.oblongness <= SQUARE_WITHIN + GRID_SLACK:
        yield from _holds_on_rim(board, hull)
    if landmarks.length - landmarks.breadth > ROUND_WITHIN - GRID_SLACK:
        for tip in _tips(landmarks):
            yield from _holds_at(board, hull, tip, _farthest_from(tip, hull))


def _tips(landmarks: Landmarks) -> Iterator[XY]:
    """Once an outline is rounded to the grid, a neighbour of the tip that stands on whole inches may reach farther."""
    yield from landmarks.tips
    for point in landmarks.hull:
        is_whole = all(abs(coordinate - round(coordinate)) < GRID_SLACK for coordinate in point)
        if is_whole and geometry.distance(point, _farthest_from(point, landmarks.hull)) > landmarks.length - GRID_SLACK:
            yield point


def _holds_at(board: Board, hull: list[XY], point: XY, far_end: XY) -> Iterator[_Hold]:
    """From the edges nearest to the point and, if those are others, from the ones nearest to the whole area."""
    for across, down in dict.fromkeys([nearest_edges(board, point), nearest_edges(board, geometry.middle(hull))]):
        yield _Hold(reading_from(board, across, point), reading_from(board, down, point), far_end)


def _holds_on_rim(board: Board, hull: list[XY]) -> Iterator[_Hold]:
    """Opposite edges are both offered if the area lies about halfway between them."""

    def to_rim(edges: Iterable[Edge]) -> list[Reading]:
        readings = []
        for edge in edges:
            x, y = INWARD[edge]
            readings.append(reading_from(board, edge, geometry.farthest(hull, (-x, -y))))
        least = min(reading.inches for reading in readings)
        return [reading for reading in readings if reading.inches <= least + 2 * ROUND_WITHIN]

    for across in to_rim(("west", "east")):
        for down in to_rim(("north", "south")):
            yield _Hold(across, down)


def _awkwardness(board: Board, hold: _Hold) -> tuple[float, ...]:
    """Whole inches come first, then few readings and near edges. The outermost point leaves the tape clear."""
    readings = hold.across, hold.down
    fractions = sum(not reading.is_whole for reading in readings)
    far_edges = sum(2 * reading.inches > board.extent(reading.edge) for reading in readings)
    is_turned = _turn_reading(board, hold) is not None
    return fractions > 0, is_turned, far_edges, round(hold.down.inches, 1), hold.across.inches


def _turn_reading(board: Board, hold: _Hold) -> Reading | None:
    """Of the two readings to the far end, the one that changes most as the area swings about its first point."""
    if hold.far_end is None or _offset(hold.down.to, hold.far_end) <= LEVEL_WITHIN:
        return None
    edge = hold.down.edge if _bearing(hold.down.to, hold.far_end) in ("east", "west") else hold.across.edge
    return reading_from(board, edge, hold.far_end)


def _landmark_name(landmarks: Landmarks, hold: _Hold) -> str:
    if hold.far_end is None:
        return "Rim"
    point = hold.down.to
    if landmarks.figure is not Figure.CORNERED:
        return f"{_bearing(hold.far_end, point).title()} tip"
    outermost = [edge for edge in ("north", "south", "west", "east") if _is_outermost(point, landmarks.hull, edge)]
    if _offset(point, hold.far_end) > LEVEL_WITHIN:
        return f"{outermost[0].title()} corner" if outermost else "Marked corner"
    return f"{'-'.join(outermost).capitalize()} corner" if len(outermost) == 2 else "Marked corner"


def _is_outermost(point: XY, hull: list[XY], edge: Edge) -> bool:
    inward = INWARD[edge]
    return geometry.dot(point, inward) <= min(geometry.dot(corner, inward) for corner in hull) + LEVEL_WITHIN


def _side_name(landmarks: Landmarks) -> str:
    """Only on a rectangle is it plain which side is meant."""
    length, breadth = _smallest_box(landmarks.hull)
    is_rectangle = geometry.signed_area(landmarks.hull) >= FILLS_ITS_BOX * length * breadth
    return "Long side" if is_rectangle and length - breadth > LEVEL_WITHIN else "Marked side"


def _lie(landmarks: Landmarks) -> list[str]:
    """Which way an area runs that is square to the table, where that matters."""
    if landmarks.figure is not Figure.CORNERED and _is_round(landmarks):
        return []
    across = extent(landmarks.hull, (1, 0))
    down = extent(landmarks.hull, (0, 1))
    if abs(across - down) <= LEVEL_WITHIN:
        return []
    return ["Lies east to west." if across > down else "Lies north to south."]


def _size(landmarks: Landmarks, units: str) -> str:
    """Nobody knows a ruin by its diagonal, nor a made-up hill to a quarter of an inch."""
    if landmarks.figure is Figure.CORNERED:
        return size_words(*_smallest_box(landmarks.hull), units)
    if _is_round(landmarks):
        return f"{length_words(_to_half_inches((landmarks.length + landmarks.breadth) / 2), units)} across"
    return size_words(_to_half_inches(landmarks.length), _to_half_inches(landmarks.breadth), units)


def _to_half_inches(inches: float) -> float:
    return max(1, round(2 * inches)) / 2


def _smallest_box(hull: list[XY]) -> tuple[float, float]:
    """The longer side and the shorter of the box with the least rim."""
    ways = [geometry.heading(start, end) for start, end in pairwise(geometry.closed(hull))]
    boxes = [(extent(hull, way), extent(hull, geometry.left_of(way))) for way in ways]
    sides = min(boxes, key=sum)
    return max(sides), min(sides)


def _is_round(landmarks: Landmarks) -> bool:
    return landmarks.length - landmarks.breadth <= ROUND_WITHIN + GRID_SLACK


def _farthest_from(point: XY, others: Iterable[XY]) -> XY:
    return max(others, key=partial(geometry.distance, point))


def _offset(start: XY, end: XY) -> float:
    """The inches by which two points miss lying square to the table."""
    return min(abs(end[0] - start[0]), abs(end[1] - start[1]))


def _bearing(start: XY, end: XY) -> Edge:
    east = end[0] - start[0]
    south = end[1] - start[1]
    if abs(east) >= abs(south):
        return "east" if east > 0 else "west"
    return "south" if south > 0 else "north"
