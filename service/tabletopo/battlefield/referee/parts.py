"""The rules for what stands in a piece: buildings, walls, columns, sides and openings."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import SLIVER, Shape, gap, grown, line, overlap, polygon, rounded, union
from tabletopo.battlefield.pieces import Part, Piece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import count_faults, fault
from tabletopo.faults import Fault, either
from tabletopo.packs.features import PartRule, kinds_of

OVERHANG = 0.5
"""Inches by which a part may reach beyond its piece, as a wall on the rim does."""
NEAR_RIM = 1.0
"""Inches from the rim within which a wall follows it."""
LEAST_GAP = 1.0
"""Inches of open side that count as a gap."""
CORNER = 0.5
"""Inches at each end of a side that never count towards a gap."""
ADJOINS = 0.25
"""Inches within which a wall adjoins a building."""
OPEN_RIM_SLACK = 0.5
"""Inches of a closed rim that may have no wall near them."""
MOST_SIDES = 8
"""An outline with more corners than this is a rounded one, and counts as four-sided."""
DIAGONALS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
"""Towards each corner of the board, clockwise from the north-west."""


def part_faults(field: Battlefield, piece: Piece) -> Iterator[Fault]:
    rules = field.rules[piece.kind].part_rules(piece.variant)
    yield from _stray_part_faults(piece, rules)
    for rule in rules:
        kinds = kinds_of(rule.features)
        parts = [part for part in piece.parts if part.kind in kinds]
        noun = f"parts of the kind {either(kinds)}"
        yield from count_faults(Rule.PARTS, piece.id, piece.title, len(parts), rule.least, rule.most, noun)
        if rule.layout == "scattered":
            yield from _scattered_faults(piece, parts)
        elif any(part.path is None for part in parts):
            yield fault(Rule.PARTS, piece.id, f"Each {either(kinds)} of {piece.title} needs a path.")
        elif parts:
            yield from _wall_length_faults(piece, rule, parts)
            yield from _wall_layout_faults(field.board, piece, rule, parts)


def _stray_part_faults(piece: Piece, rules: list[PartRule]) -> Iterator[Fault]:
    """Each part is of a kind that the piece can have, and stands within it."""
    allowed = [kind for rule in rules for kind in kinds_of(rule.features)]
    room: Shape | None = None
    for part in piece.parts:
        if part.kind not in allowed:
            yield fault(Rule.PARTS, piece.id, f"{piece.title} can have {either(allowed)} as a part, not {part.kind}.")
        elif not piece.shape.covers(part.shape):
            if room is None:
                room = grown(piece.shape, OVERHANG)
            outside = rounded(part.shape.difference(room).area)
            if outside > SLIVER:
                message = f"A {part.kind} has {outside:g} sq in outside {piece.title}."
                yield fault(Rule.PARTS, piece.id, message, outside, 0)


def _scattered_faults(piece: Piece, parts: list[Part]) -> Iterator[Fault]:
    shapes = [part.shape for part in parts]
    for first, second in combinations(range(len(parts)), 2):
        shared = overlap(shapes[first], shapes[second])
        if shared > SLIVER:
            message = f"Two {parts[first].kind} parts of {piece.title} overlap by {shared:g} sq in."
            yield fault(Rule.PARTS, piece.id, message, shared, 0)


def _wall_length_faults(piece: Piece, rule: PartRule, walls: list[Part]) -> Iterator[Fault]:
    if rule.length is None:
        return
    # Whole hundredths add up exactly.
    hundredths = sum(round(100 * geometry.length(wall.path or ())) for wall in walls)
    total = geometry.grid(hundredths / 100)
    if total > rule.length:
        message = f"{piece.title} has {total:g} in of {walls[0].kind}; it may have {rule.length:g} in."
        yield fault(Rule.WALL_LENGTH, piece.id, message, total, rule.length)


def _wall_layout_faults(board: Board, piece: Piece, rule: PartRule, walls: list[Part]) -> Iterator[Fault]:
    """Every layout of walls but `adjoining` follows the rim."""
    if rule.layout == "adjoining":
        yield from _adjoining_faults(piece, walls)
        return
    from_rim = _farthest_from_rim(piece, walls)
    if from_rim > NEAR_RIM:
        message = f"A {walls[0].kind} of {piece.title} stands {from_rim:g} in from the rim, which it must follow."
        yield fault(Rule.PARTS, piece.id, message, from_rim, NEAR_RIM)
    elif rule.layout == "gapped":
        yield from _wall_gap_faults(piece, walls)
    elif rule.layout == "entrance":
        yield from _entrance_faults(board, piece, walls[0])
    else:
        yield from _closed_rim_faults(board, piece, rule, walls)


def _farthest_from_rim(piece: Piece, walls: list[Part]) -> float:
    rim = polygon(piece.outline).exterior
    points = shapely.points([point for wall in walls for point in wall.path or ()])
    return rounded(shapely.distance(rim, points).max())


def _adjoining_faults(piece: Piece, walls: list[Part]) -> Iterator[Fault]:
    """Where a piece has buildings, each wall touches one, or a wall that does."""
    joined = [part.shape for part in piece.parts if part.path is None]
    if not joined:
        return
    loose = [wall.shape for wall in walls]
    to_visit = list(joined)
    while to_visit and loose:
        shape = to_visit.pop()
        touching = [wall for wall in loose if gap(wall, shape) <= ADJOINS]
        loose = [wall for wall in loose if wall not in touching]
        joined += touching
        to_visit += touching
    for wall in loose:
        apart = min(gap(wall, shape) for shape in joined)
        message = f"A {walls[0].kind} of {piece.title} stands {apart:g} in from the buildings, which it must adjoin."
        yield fault(Rule.PARTS, piece.id, message, apart, ADJOINS)


def _entrance_faults(board: Board, piece: Piece, entrance: Part) -> Iterator[Fault]:
    path = entrance.path or ()
    midpoint, _ = geometry.point_at(path, geometry.length(path) / 2)
    inset = board.inset(midpoint)
    if inset <= NEAR_RIM:
        yield fault(Rule.PARTS, piece.id, f"The {entrance.kind} of {piece.title} must face the board.", inset, NEAR_RIM)


def _closed_rim_faults(board: Board, piece: Piece, rule: PartRule, walls: list[Part]) -> Iterator[Fault]:
    """Walls close the whole rim. For `enclosing` walls, the board's edge does so too."""
    needed = kinds_of(rule.features)[0]
    if rule.layout == "sides" and all(wall.kind != needed for wall in walls):
        yield fault(Rule.PARTS, piece.id, f"{piece.title} needs at least one {needed}.", 0, 1)

    barriers = [line(part.path) for part in piece.parts if part.path]
    if rule.layout == "enclosing":
        barriers.append(line(tuple(geometry.closed(board.outline))))
    near_a_barrier = union(barriers).buffer(NEAR_RIM, quad_segs=4)
    open_rim = rounded(polygon(piece.outline).exterior.difference(near_a_barrier).length)
    if open_rim > OPEN_RIM_SLACK:
        message = f"{piece.title} has {open_rim:g} in of rim with no side or wall."
        yield fault(Rule.PARTS, piece.id, message, open_rim, 0)


def _wall_gap_faults(piece: Piece, walls: list[Part]) -> Iterator[Fault]:
    paths = [wall.path or () for wall in walls]
    for number, (start, end) in enumerate(sides_of(piece.outline), start=1):
        widest = _widest_gap(start, end, paths)
        if widest < LEAST_GAP:
            message = f"Side {number} of {piece.title} has a gap of {widest:g} in; every side needs {LEAST_GAP:g} in."
            yield fault(Rule.WALL_GAP, piece.id, message, widest, LEAST_GAP)


def sides_of(outline: Sequence[XY]) -> list[tuple[XY, XY]]:
    """An outline's sides, clockwise. One with many corners counts as four-sided."""
    corners = geometry.clockwise(outline)
    if len(corners) > MOST_SIDES:
        outermost = [geometry.farthest(corners, diagonal) for diagonal in DIAGONALS]
        corners = list(dict.fromkeys(outermost))
    return list(pairwise([*corners, corners[0]]))


def _widest_gap(start: XY, end: XY, walls: list[Points]) -> float:
    """The longest stretch of a side, corners aside, that has no wall behind it."""
    length = geometry.distance(start, end)
    last_open = length - CORNER
    far_corner = (last_open, length)
    widest = 0.0
    reached = CORNER
    for low, high in [*_walled_stretches(start, end, walls), far_corner]:
        widest = max(widest, min(low, last_open) - reached)
        reached = max(reached, high)
    return geometry.grid(widest)


def _walled_stretches(start: XY, end: XY, walls: list[Points]) -> list[tuple[float, float]]:
    """For each leg of wall that stands behind a side, how far along that side it begins and ends, in order."""
    forward = geometry.heading(start, end)
    outward = geometry.left_of(forward)
    stretches = []
    for wall in walls:
        offsets = [(x - start[0], y - start[1]) for x, y in wall]
        for one, other in pairwise(offsets):
            if geometry.dot(one, outward) >= -NEAR_RIM and geometry.dot(other, outward) >= -NEAR_RIM:
                ends = geometry.dot(one, forward), geometry.dot(other, forward)
                stretches.append((min(ends), max(ends)))
    return sorted(stretches)
