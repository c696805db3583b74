"""Plane geometry that gives the same coordinates on every machine.

Every returned coordinate is built here, from the operations that IEEE 754 rounds exactly (+, -, *, / and the square
root), and lands on a grid of 0.01. Sines come from a rounded table. GEOS only measures: see `measures`.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Annotated

from pydantic import AfterValidator, Field, Strict, WithJsonSchema

from tabletopo.model import Named

XY = tuple[float, float]
Points = tuple[XY, ...]

STEPS_IN_A_TURN = 1440
SINES = tuple(round(math.sin(2 * math.pi * step / STEPS_IN_A_TURN), 9) + 0.0 for step in range(STEPS_IN_A_TURN))


def grid(value: float) -> float:
    return math.floor(value * 100 + 0.5) / 100


def snap(point: Sequence[float]) -> XY:
    return grid(point[0]), grid(point[1])


def snapped(points: Iterable[Sequence[float]]) -> Points:
    """Points on the grid, with none twice in a row."""
    floor = math.floor
    placed = [(floor(x * 100 + 0.5) / 100, floor(y * 100 + 0.5) / 100) for x, y in points]
    return tuple(placed[:1] + [point for last, point in pairwise(placed) if point != last])


def _path(points: Points) -> Points:
    path = snapped(points)
    if len(path) == 1:
        raise ValueError("it needs at least two different points")
    return path


_Coordinate = Annotated[float, Field(ge=-10_000, le=10_000)]
_NUMBERS = {"type": "array", "items": {"type": "number", "minimum": -10_000, "maximum": 10_000}}
# Code generators make more of a plain array than of a tuple.
_Pair = Annotated[
    tuple[_Coordinate, _Coordinate], Strict(False), WithJsonSchema(_NUMBERS | {"minItems": 2, "maxItems": 2})
]
Point = Annotated[_Pair, AfterValidator(snap), Named("Point", "`[x, y]` in inches from the board's top-left corner.")]
Path = Annotated[
    tuple[_Pair, ...],
    Strict(False),
    Field(min_length=2),
    AfterValidator(_path),
    Named("Path", "A list of `[x, y]` points: a line, or the corners of a polygon."),
]


def direction(turns: float) -> XY:
    """The unit vector at a share of a full turn from the x axis."""
    step = math.floor(turns * STEPS_IN_A_TURN + 0.5)
    return SINES[(step + STEPS_IN_A_TURN // 4) % STEPS_IN_A_TURN], SINES[step % STEPS_IN_A_TURN]


def distance(one: XY, other: XY) -> float:
    dx, dy = other[0] - one[0], other[1] - one[1]
    return math.sqrt(dx * dx + dy * dy)


def heading(start: XY, end: XY) -> XY:
    """The unit vector from one point to another."""
    span = distance(start, end)
    return ((end[0] - start[0]) / span, (end[1] - start[1]) / span) if span else (1.0, 0.0)


def step(point: XY, way: XY, inches: float) -> XY:
    return point[0] + way[0] * inches, point[1] + way[1] * inches


def left_of(way: XY) -> XY:
    """A quarter turn to the left, as seen on the board, where y runs down."""
    return way[1], -way[0]


def dot(one: XY, other: XY) -> float:
    return one[0] * other[0] + one[1] * other[1]


def moved(points: Iterable[XY], to: XY, way: XY = (1.0, 0.0)) -> Points:
    """Points drawn about the origin, turned so that their x axis lies along `way`, and carried to a place."""
    return snapped((to[0] + x * way[0] - y * way[1], to[1] + x * way[1] + y * way[0]) for x, y in points)


def stations(path: Sequence[XY]) -> list[float]:
    """How far along the path each of its points lies."""
    return [0.0, *accumulate(distance(one, other) for one, other in pairwise(path))]


def length(path: Sequence[XY]) -> float:
    return grid(stations(path)[-1])


def walk(path: Sequence[XY], distances: Iterable[float]) -> list[tuple[XY, XY]]:
    """The point and the heading at each distance along a path. Beyond an end, the path runs straight on."""
    marks, found = stations(path), []
    for along in distances:
        leg = max(0, min(len(path) - 2, bisect_right(marks, along) - 1))
        way = heading(path[leg], path[leg + 1])
        found.append((step(path[leg], way, along - marks[leg]), way))
    return found


def point_at(path: Sequence[XY], along: float) -> tuple[XY, XY]:
    return walk(path, [along])[0]


def stretch(path: Sequence[XY], start: float, end: float) -> list[XY]:
    """The part of a path between two distances along it."""
    (first, _), (last, _) = walk(path, (start, end))
    between = [point for point, at in zip(path, stations(path), strict=True) if start + 0.02 < at < end - 0.02]
    return [first, *between, last]


def locate(path: Sequence[XY], point: XY) -> tuple[float, float]:
    """How far along a path its nearest point to `point` lies, and how far away that is."""
    best, travelled = (0.0, math.inf), 0.0
    for start, end in pairwise(path):
        span, way = distance(start, end), heading(start, end)
        along = max(0.0, min(span, dot((point[0] - start[0], point[1] - start[1]), way)))
        if (away := distance(step(start, way, along), point)) < best[1]:
            best = travelled + along, away
        travelled += span
    return best


def meetings(one: Sequence[XY], other: Sequence[XY]) -> list[XY]:
    """Where two paths cross, in order along the first."""
    found: list[XY] = []
    for (ax, ay), (bx, by) in pairwise(one):
        for (cx, cy), (dx, dy) in pairwise(other):
            if turn := (bx - ax) * (dy - cy) - (by - ay) * (dx - cx):
                t = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / turn
                u = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / turn
                if -1e-9 <= t <= 1 + 1e-9 and -1e-9 <= u <= 1 + 1e-9:
                    found.append((ax + t * (bx - ax), ay + t * (by - ay)))
    return list(snapped(found))


def closed(outline: Sequence[XY]) -> list[XY]:
    """An outline as a path that returns to its start."""
    return [*outline, outline[0]] if outline[0] != outline[-1] else list(outline)


def signed_area(outline: Sequence[XY]) -> float:
    """Positive where the outline runs clockwise on the board."""
    return math.fsum(ax * by - ay * bx for (ax, ay), (bx, by) in pairwise(closed(outline))) / 2


def clockwise(outline: Sequence[XY]) -> list[XY]:
    """The outline's corners in the order that has the outside on the left."""
    corners = closed(outline)[:-1]
    return corners if signed_area(corners) >= 0 else corners[::-1]


def middle(points: Sequence[XY]) -> XY:
    """The centre of the smallest upright box round the points."""
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def hull(points: Iterable[XY]) -> list[XY]:
    """The convex hull, clockwise."""

    def half(ordered: list[XY]) -> list[XY]:
        chain: list[XY] = []
        for x, y in ordered:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 1e-9:
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    ordered = sorted(set(points))
    return half(ordered) + half(ordered[::-1])


def clipped(outline: Sequence[XY], width: float, depth: float) -> list[XY]:
    """A polygon cut to the board (Sutherland and Hodgman)."""
    corners = list(outline)
    for axis, bound, side in ((0, 0.0, 1), (0, width, -1), (1, 0.0, 1), (1, depth, -1)):
        inside = [(corner[axis] - bound) * side for corner in corners]
        if not inside or min(inside) >= 0:
            continue
        kept = []
        for at, corner in enumerate(corners):
            if (inside[at - 1] >= 0) != (inside[at] >= 0):
                last, share = corners[at - 1], inside[at - 1] / (inside[at - 1] - inside[at])
                kept.append((last[0] + share * (corner[0] - last[0]), last[1] + share * (corner[1] - last[1])))
            if inside[at] >= 0:
                kept.append(corner)
        corners = kept
    return corners


def offset(path: Sequence[XY], reaches: Sequence[float]) -> list[XY]:
    """A path moved to its left by a reach at each point, with mitred corners."""
    normals = [left_of(heading(one, other)) for one, other in pairwise(path)]
    shifted = []
    for point, reach, before, after in zip(path, reaches, [normals[0], *normals], [*normals, normals[-1]], strict=True):
        mitre = reach / max(0.5, 1 + dot(before, after))
        shifted.append((point[0] + (before[0] + after[0]) * mitre, point[1] + (before[1] + after[1]) * mitre))
    return shifted


def ribbon(path: Sequence[XY], reaches: Sequence[float]) -> list[XY]:
    """The outline of a strip with square ends, reaching so far to each side at each point."""
    return offset(path, reaches) + offset(path[::-1], reaches[::-1])


def strip(path: Sequence[XY], width: float) -> Points:
    return snapped(ribbon(path, [width / 2] * len(path)))


def box(centre: XY, way: XY, along: float, across: float) -> list[XY]:
    return ribbon([step(centre, way, -along / 2), step(centre, way, along / 2)], [across / 2] * 2)


def circle(centre: XY, radius: float, corners: int = 32) -> list[XY]:
    return [step(centre, direction(corner / corners), radius) for corner in range(corners)]
