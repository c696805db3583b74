"""Measuring rivers, roads, trails and the like: by as few points as keep their course, and never more than five."""

from itertools import combinations
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import polygon
from tabletopo.battlefield.pieces import Crossing, Piece, Trail
from tabletopo.generator.v2.lines.curves import control_points
from tabletopo.maps.sheets.areas import has_real_size
from tabletopo.maps.sheets.steps import Step, punctuated
from tabletopo.maps.sheets.tape import length_words, point_words, readings_to
from tabletopo.maps.sheets.waypoints import waypoints

MOST_POINTS = 5
STRAY = 0.75
"""Inches by which straight lines between the points given may miss a course, before another point is worth taking."""
END_STRAY = 1.5
"""Inches by which the shortest way to what a trail joins may miss its end. A trail is usually 2 wide."""
AT_A_CROSSING = 1.0
"""Inches from a crossing within which a trail ends at it."""


class _Junction(NamedTuple):
    """What a trail leaves or joins."""

    name: str
    rim: Points
    is_crossing: bool = False
    """A crossing is so small that it fixes an end by itself."""


def measure_line(board: Board, piece: Piece, path: Points, units: str) -> Step:
    heading = f"{piece.id} {piece.label}"
    if not has_real_size(piece):
        heading += f", {length_words(piece.width or 0, units)} wide, {length_words(geometry.length(path), units)} long"
    if piece.height:
        heading += f", {length_words(piece.height, units)} tall"
    dots = list(zip(ascii_lowercase, _courses(path, _bends_and_ends(path))[0], strict=False))
    phrases = punctuated([f"{letter}: {point_words(board, point, units)}" for letter, point in dots])
    phrases += [f"{_crossing_words(board, path, crossing, units)}." for crossing in piece.crossings]
    return Step(heading, phrases, dots=dots, kind=piece.kind)


def measure_trail(field: Battlefield, trail: Trail, units: str) -> Step:
    """An end needs no readings if the trail takes the shortest way from its last bend to what it joins."""
    path = trail.path
    points = _bends_and_ends(path)
    source = _junction(field, trail.source, path[0])
    goal = _junction(field, trail.to, path[-1])
    given = min((_measured(source, goal, course) for course in _courses(path, points)), key=_effort)
    dots = list(zip(ascii_lowercase, given, strict=False))
    phrases = [f"{letter}: {point_words(field.board, point, units)}" for letter, point in dots]
    if source and given[0] != path[0]:
        phrases.insert(0, f"From {source.name}")
    if goal and given[-1] != path[-1]:
        phrases.append(f"on to {goal.name}")
    heading = f"{trail.id} Trail from {trail.source} to {trail.to}, {length_words(trail.width, units)} wide"
    return Step(heading, punctuated(phrases), dots=dots)


def _bends_and_ends(path: Points) -> list[XY]:
    """Those that the generator put on whole inches, if it did."""
    controls = control_points(path)
    if controls and len(controls) > 2 and all(map(_is_whole, controls[1:-1])):
        return list(controls)
    return waypoints(path, MOST_POINTS, STRAY)


def _courses(path: Points, points: list[XY]) -> list[list[XY]]:
    """Each choice of the bends that keeps close to the path, shortest first. To take them all is always one."""
    first, *bends, last = points
    choices = [[first, *chosen, last] for count in range(len(bends)) for chosen in combinations(bends, count)]
    on_path = shapely.points(path)
    close = [course for course in choices if np.max(shapely.distance(on_path, shapely.linestrings(course))) <= STRAY]
    return [*close, points]


def _junction(field: Battlefield, target_id: str, end: XY) -> _Junction | None:
    """None for an edge of the board."""
    trail = field.trail(target_id)
    if trail:
        return _Junction(trail.id, trail.path)
    piece = field.piece(target_id)
    if piece is None:
        return None
    for crossing in piece.crossings:
        rim = tuple(geometry.closed(crossing.outline)) if crossing.outline else None
        if rim and shapely.dwithin(polygon(rim), shapely.points(end), AT_A_CROSSING):
            return _Junction(f"the {crossing.name.lower()} of {piece.id}", rim, is_crossing=True)
    return _Junction(piece.id, tuple(geometry.closed(piece.outline)))


def _measured(source: _Junction | None, goal: _Junction | None, course: list[XY]) -> list[XY]:
    """The points of a course that need readings. At least one does."""
    if _is_shortest_way(source, course[1], course[0]):
        course = course[1:]
    if len(course) > 1 and _is_shortest_way(goal, course[-2], course[-1]):
        course = course[:-1]
    return course


def _effort(points: list[XY]) -> tuple[int, int]:
    """How many there are, and how many of them are not on whole inches."""
    return len(points), sum(not _is_whole(point) for point in points)


def _is_whole(point: XY) -> bool:
    return all(coordinate % 1 == 0 for coordinate in point)


def _is_shortest_way(junction: _Junction | None, bend: XY, end: XY) -> bool:
    if junction is None:
        return False
    nearest, _ = geometry.nearest_on(junction.rim, bend)
    return junction.is_crossing or geometry.distance(nearest, end) <= END_STRAY


def _crossing_words(board: Board, path: Points, crossing: Crossing, units: str) -> str:
    """One reading along the line will do, if the line comes to it only once."""
    if crossing.road:
        return f"{crossing.name} where {crossing.road} crosses"
    _, way = geometry.nearest_on(path, crossing.at)
    axis = 0 if abs(way[0]) >= abs(way[1]) else 1
    is_beyond = np.array(path)[:, axis] > crossing.at[axis]
    if np.count_nonzero(is_beyond[1:] != is_beyond[:-1]) == 1:
        return f"{crossing.name} at {readings_to(board, crossing.at)[axis].words(units)}"
    return f"{crossing.name} at {point_words(board, crossing.at, units)}"
