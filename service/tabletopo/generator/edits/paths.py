"""Cutting, lengthening and bending the centre line of a piece or a trail."""

import math
from itertools import pairwise

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import INWARD, Board
from tabletopo.battlefield.geometry import XY, Points

SHORTEST_END_LEG = 0.4
"""Inches. A shorter leg at an end has no true heading once it is rounded, and would fold an outline."""


def cut_to_board(board: Board, path: Points) -> Points | None:
    """The longest stretch of a path that lies on the board. None if there is none to speak of."""
    if board.overhang(path) == 0:
        return path
    stretches: list[list[XY]] = []
    for start, end in pairwise(path):
        leg = _leg_on_board(board, start, end)
        if leg is None:
            continue
        if stretches and stretches[-1][-1] == leg[0] == start:
            stretches[-1].append(leg[1])
        else:
            stretches.append(list(leg))
    longest = max(stretches, key=geometry.length, default=None)
    if longest is None or geometry.length(longest) < SHORTEST_END_LEG:
        return None
    return without_stubs(geometry.snapped(longest))


def _leg_on_board(board: Board, start: XY, end: XY) -> tuple[XY, XY] | None:
    enters = 0.0
    leaves = 1.0
    for before, after in zip(board.distances(start).values(), board.distances(end).values(), strict=True):
        if before < 0 and after < 0:
            return None
        if before < 0:
            enters = max(enters, before / (before - after))
        elif after < 0:
            leaves = min(leaves, before / (before - after))
    if enters >= leaves:
        return None
    return _between(start, end, enters), _between(start, end, leaves)


def _between(start: XY, end: XY, share: float) -> XY:
    return geometry.snap((start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])))


def without_stubs(path: Points) -> Points:
    points = list(path)
    if len(points) > 2 and geometry.distance(points[0], points[1]) < SHORTEST_END_LEG:
        del points[1]
    if len(points) > 2 and geometry.distance(points[-1], points[-2]) < SHORTEST_END_LEG:
        del points[-2]
    return tuple(points)


def inches_to_edge(board: Board, point: XY, way: XY) -> float:
    """How far a point on the board is from its rim, going one way."""
    runs = [math.inf]
    for edge, inset in board.distances(point).items():
        closing = -geometry.dot(way, INWARD[edge])
        if closing > 0:
            runs.append(inset / closing)
    return min(runs)


def last_heading(path: Points) -> XY:
    return geometry.heading(path[-2], path[-1])


def bent(path: Points, start: XY, end: XY) -> Points:
    """The path with its ends at these points. Each point between goes the more with an end the nearer it is to it."""
    stations = geometry.stations(path)
    start_x, start_y = start[0] - path[0][0], start[1] - path[0][1]
    end_x, end_y = end[0] - path[-1][0], end[1] - path[-1][1]
    points = []
    for (x, y), station in zip(path, stations, strict=True):
        share = station / stations[-1]
        points.append((x + start_x + share * (end_x - start_x), y + start_y + share * (end_y - start_y)))
    return geometry.snapped(points)


def up_to(path: Points, outline: Points) -> Points:
    """The path as far as its first meeting with a rim, or all of it if there is none."""
    meetings = geometry.meetings(path, geometry.closed(outline))
    alongs = [along for along in (geometry.locate(path, at).along for at in meetings) if along > SHORTEST_END_LEG]
    if not alongs:
        return path
    return without_stubs(geometry.snapped(geometry.stretch(path, 0, min(alongs))))


def nearest_on_rim(outline: Points, point: XY) -> XY:
    on_rim, _ = geometry.nearest_on(geometry.closed(outline), point)
    return geometry.snap(on_rim)
