"""Plane geometry that gives the same coordinates on every machine.

Every returned coordinate is built here, from the operations that IEEE 754 rounds exactly (+, -, *, / and the square
root), and lands on a grid of 0.01. Sines come from a rounded table. GEOS only measures: see `measures`.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Packs hold points too, so these are defined beneath both. Code that does geometry takes them from here.
from tabletopo.points import XY as XY
from tabletopo.points import Path as Path
from tabletopo.points import Point as Point
from tabletopo.points import Points as Points
from tabletopo.points import grid as grid
from tabletopo.points import snap as snap
from tabletopo.points import snapped as snapped

Floats = NDArray[np.float64]

STEPS_IN_A_TURN = 1440
# Adding 0.0 turns a -0.0 into 0.0.
SINES = tuple(round(math.sin(2 * math.pi * step / STEPS_IN_A_TURN), 9) + 0.0 for step in range(STEPS_IN_A_TURN))
FLOAT_ERROR = 1e-9
"""What rounding can leave of a product or a share that should be exactly 0."""
SHORTEST_LEG = 0.02
"""Inches. A leg any shorter could vanish, or turn round, when its ends land on the grid."""
LEAST_MITRE_DIVISOR = 0.5
"""It stops the mitre of a very sharp corner from growing without bound."""


def direction(turns: float) -> XY:
    """The unit vector at a share of a full turn from the x axis."""
    steps = math.floor(turns * STEPS_IN_A_TURN + 0.5)
    cosine = SINES[(steps + STEPS_IN_A_TURN // 4) % STEPS_IN_A_TURN]
    sine = SINES[steps % STEPS_IN_A_TURN]
    return cosine, sine


def distance(one: XY, other: XY) -> float:
    dx = other[0] - one[0]
    dy = other[1] - one[1]
    return math.sqrt(dx * dx + dy * dy)


def heading(start: XY, end: XY) -> XY:
    """The unit vector from one point to another, or east if they are the same."""
    span = distance(start, end)
    if span == 0:
        return 1.0, 0.0
    return (end[0] - start[0]) / span, (end[1] - start[1]) / span


def step(point: XY, way: XY, inches: float) -> XY:
    """The point that lies so far along a unit vector."""
    return point[0] + way[0] * inches, point[1] + way[1] * inches


def left_of(way: XY) -> XY:
    """A quarter turn to the left, as seen on the board, where y runs down."""
    return way[1], -way[0]


def dot(one: XY, other: XY) -> float:
    return one[0] * other[0] + one[1] * other[1]


def farthest(points: Iterable[XY], way: XY) -> XY:
    """The first of the points that lie farthest in a direction."""
    return max(points, key=lambda point: dot(point, way))


def moved(points: Iterable[XY], to: XY, way: XY = (1.0, 0.0)) -> Points:
    """Points drawn about the origin, turned so that their x axis lies along `way`, and carried to a place."""
    cosine, sine = way
    return snapped((to[0] + x * cosine - y * sine, to[1] + x * sine + y * cosine) for x, y in points)


def stations(path: Sequence[XY]) -> list[float]:
    """How far along the path each of its points lies."""
    return list(_stations(tuple(path)))


@lru_cache(maxsize=64)
def _stations(path: Points) -> tuple[float, ...]:
    leg_lengths = (distance(start, end) for start, end in pairwise(path))
    return tuple(accumulate(leg_lengths, initial=0.0))


def length(path: Sequence[XY]) -> float:
    return grid(stations(path)[-1])


def walk(path: Sequence[XY], distances: Iterable[float]) -> list[tuple[XY, XY]]:
    """The point and the heading at each distance along a path. Beyond an end, the path runs straight on."""
    leg_starts = stations(path)
    last_leg = len(path) - 2
    found = []
    for along in distances:
        leg = max(0, min(last_leg, bisect_right(leg_starts, along) - 1))
        way = heading(path[leg], path[leg + 1])
        found.append((step(path[leg], way, along - leg_starts[leg]), way))
    return found


def point_at(path: Sequence[XY], along: float) -> tuple[XY, XY]:
    """The point and the heading at one distance along a path."""
    return walk(path, [along])[0]


def stretch(path: Sequence[XY], start: float, end: float) -> list[XY]:
    """The part of a path between two distances along it."""
    (first, _), (last, _) = walk(path, (start, end))
    between = []
    for point, along in zip(path, stations(path), strict=True):
        if start + SHORTEST_LEG < along < end - SHORTEST_LEG:
            between.append(point)
    return [first, *between, last]


class _Legs(NamedTuple):
    """Where each leg of a path starts, and how far it goes along each axis."""

    x: Floats
    y: Floats
    dx: Floats
    dy: Floats


@lru_cache(maxsize=64)
def _legs(path: Points) -> _Legs:
    xs, ys = np.array(path, dtype=float).reshape(-1, 2).T
    return _Legs(xs[:-1], ys[:-1], xs[1:] - xs[:-1], ys[1:] - ys[:-1])


class Location(NamedTuple):
    """Where a point lies, as seen from a path."""

    along: float
    """Inches along the path to its nearest point."""
    away: float
    """Inches from there."""


def locate(path: Sequence[XY], point: XY) -> Location:
    """Of several nearest points on the path, the first counts."""
    if len(path) < 2:
        return Location(0.0, math.inf)
    legs = _legs(tuple(path))
    spans = np.sqrt(legs.dx * legs.dx + legs.dy * legs.dy)
    divisors = np.where(spans > 0, spans, 1.0)
    way_x = legs.dx / divisors
    way_y = legs.dy / divisors
    projected = (point[0] - legs.x) * way_x + (point[1] - legs.y) * way_y
    along_leg = np.maximum(0.0, np.minimum(spans, projected))
    off_x = point[0] - (legs.x + way_x * along_leg)
    off_y = point[1] - (legs.y + way_y * along_leg)
    away = np.sqrt(off_x * off_x + off_y * off_y)
    nearest = int(away.argmin())
    return Location(stations(path)[nearest] + float(along_leg[nearest]), float(away[nearest]))


def nearest_on(path: Sequence[XY], point: XY) -> tuple[XY, XY]:
    """The point of a path that is nearest to another point, and the path's heading there."""
    return point_at(path, locate(path, point).along)


def meetings(one: Sequence[XY], other: Sequence[XY]) -> list[XY]:
    """Where two paths cross, in the order of the first one's legs."""
    ours = _legs(tuple(one))
    theirs = _legs(tuple(other))
    # Each array below has a row for each of our legs, and a column for each of theirs.
    our_dx = ours.dx[:, None]
    our_dy = ours.dy[:, None]
    to_x = theirs.x - ours.x[:, None]
    to_y = theirs.y - ours.y[:, None]
    turn = our_dx * theirs.dy - our_dy * theirs.dx
    turn[turn == 0] = np.nan  # Parallel legs never meet, and every comparison with NaN is false.
    our_share = (to_x * theirs.dy - to_y * theirs.dx) / turn
    their_share = (to_x * our_dy - to_y * our_dx) / turn

    meet = _is_within_leg(our_share) & _is_within_leg(their_share)
    legs, _ = np.nonzero(meet)
    xs = ours.x[legs] + our_share[meet] * ours.dx[legs]
    ys = ours.y[legs] + our_share[meet] * ours.dy[legs]
    return list(snapped(zip(xs.tolist(), ys.tolist(), strict=True)))


def _is_within_leg(shares: Floats) -> NDArray[np.bool_]:
    return (shares >= -FLOAT_ERROR) & (shares <= 1 + FLOAT_ERROR)


def closed(outline: Sequence[XY]) -> list[XY]:
    """An outline as a path that returns to its start."""
    if outline[0] == outline[-1]:
        return list(outline)
    return [*outline, outline[0]]


def signed_area(outline: Sequence[XY]) -> float:
    """Positive where the outline runs clockwise on the board."""
    sides = pairwise(closed(outline))
    return math.fsum(start_x * end_y - start_y * end_x for (start_x, start_y), (end_x, end_y) in sides) / 2


def clockwise(outline: Sequence[XY]) -> list[XY]:
    """The outline's corners in the order that has the outside on the left."""
    corners = closed(outline)[:-1]
    return corners if signed_area(corners) >= 0 else corners[::-1]


def middle(points: Sequence[XY]) -> XY:
    """The centre of the smallest upright box round the points."""
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def hull(points: Iterable[XY]) -> list[XY]:
    """The convex hull, clockwise (Andrew's monotone chain)."""
    ordered = sorted(set(points))
    return _half_hull(ordered) + _half_hull(ordered[::-1])


def _half_hull(ordered: list[XY]) -> list[XY]:
    chain: list[XY] = []
    for point in ordered:
        while len(chain) > 1 and not _turns_right(chain[-2], chain[-1], point):
            chain.pop()
        chain.append(point)
    return chain[:-1]


def _turns_right(start: XY, corner: XY, end: XY) -> bool:
    turn = (corner[0] - start[0]) * (end[1] - start[1]) - (corner[1] - start[1]) * (end[0] - start[0])
    return turn > FLOAT_ERROR


def clipped(outline: Sequence[XY], width: float, depth: float) -> list[XY]:
    """A polygon cut to the board, one edge at a time (Sutherland and Hodgman)."""
    corners = list(outline)
    corners = _cut(corners, [x for x, _ in corners])
    corners = _cut(corners, [width - x for x, _ in corners])
    corners = _cut(corners, [y for _, y in corners])
    return _cut(corners, [depth - y for _, y in corners])


def _cut(corners: list[XY], insets: list[float]) -> list[XY]:
    """The part of a polygon on one side of a line, given how far each corner lies on that side."""
    kept = []
    for index, corner in enumerate(corners):
        inset = insets[index]
        previous_inset = insets[index - 1]
        if (previous_inset >= 0) != (inset >= 0):
            x, y = corners[index - 1]
            share = previous_inset / (previous_inset - inset)
            kept.append((x + share * (corner[0] - x), y + share * (corner[1] - y)))
        if inset >= 0:
            kept.append(corner)
    return kept


def offset(path: Sequence[XY], reaches: Sequence[float]) -> list[XY]:
    """A path moved to its left by a reach at each point, with mitred corners."""
    normals = [left_of(heading(start, end)) for start, end in pairwise(path)]
    normals_before = [normals[0], *normals]
    normals_after = [*normals, normals[-1]]
    shifted = []
    for point, reach, before, after in zip(path, reaches, normals_before, normals_after, strict=True):
        bisector = before[0] + after[0], before[1] + after[1]
        mitre = reach / max(LEAST_MITRE_DIVISOR, 1 + dot(before, after))
        shifted.append(step(point, bisector, mitre))
    return shifted


def ribbon(path: Sequence[XY], reaches: Sequence[float]) -> list[XY]:
    """The outline of a strip with square ends, reaching so far to each side at each point."""
    return offset(path, reaches) + offset(path[::-1], reaches[::-1])


def strip(path: Sequence[XY], width: float) -> Points:
    """The outline of a strip of even width, on the grid."""
    return snapped(ribbon(path, [width / 2] * len(path)))


def box(centre: XY, way: XY, along: float, across: float) -> list[XY]:
    """A rectangle that measures `along` in the direction `way`."""
    centre_line = [step(centre, way, -along / 2), step(centre, way, along / 2)]
    return ribbon(centre_line, [across / 2, across / 2])


def circle(centre: XY, radius: float, corners: int = 32) -> list[XY]:
    return [step(centre, direction(corner / corners), radius) for corner in range(corners)]
