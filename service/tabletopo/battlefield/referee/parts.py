"""The rules for what stands in a piece: buildings, walls, columns, sides and openings."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import SLIVER, Shape, gap, line, overlap, polygon, rounded, spot, union
from tabletopo.battlefield.pieces import Part, Piece
from tabletopo.battlefield.referee.verdicts import count_faults, fault
from tabletopo.faults import Fault, either
from tabletopo.packs.features import PartRule, kinds_of

NEAR_RIM = 1.0
LEAST_GAP = 1.0
ADJOINS = 0.25


def part_faults(field: Battlefield, piece: Piece) -> Iterator[Fault]:
    rules = field.rules[piece.kind].part_rules(piece.variant)
    allowed = [kind for rule in rules for kind in kinds_of(rule.features)]
    for part in piece.parts:
        if part.kind not in allowed:
            yield fault("parts", piece.id, f"{piece.title} can have {either(allowed)} as a part, not {part.kind}.")
        elif not piece.shape.covers(_shape(part)):
            outside = rounded(_shape(part).difference(piece.shape.buffer(0.5)).area)
            if outside > SLIVER:
                yield fault(
                    "parts", piece.id, f"A {part.kind} has {outside:g} sq in outside {piece.title}.", outside, 0
                )
    for rule in rules:
        kinds = kinds_of(rule.features)
        parts = [part for part in piece.parts if part.kind in kinds]
        noun = f"parts of the kind {either(kinds)}"
        yield from count_faults("parts", piece.id, piece.title, len(parts), rule.least, rule.most, noun)
        if rule.layout == "scattered":
            yield from _scattered_faults(piece, parts)
        elif any(part.path is None for part in parts):
            yield fault("parts", piece.id, f"Each {either(kinds)} of {piece.title} needs a path.")
        elif parts:
            yield from _wall_faults(field.board, piece, rule, parts)


def _shape(part: Part) -> Shape:
    return polygon(part.outline or ())


def _scattered_faults(piece: Piece, parts: list[Part]) -> Iterator[Fault]:
    for one, other in combinations(parts, 2):
        if (shared := overlap(_shape(one), _shape(other))) > SLIVER:
            yield fault(
                "parts", piece.id, f"Two {one.kind} parts of {piece.title} overlap by {shared:g} sq in.", shared, 0
            )


def _wall_faults(board: Board, piece: Piece, rule: PartRule, walls: list[Part]) -> Iterator[Fault]:
    paths = [wall.path or () for wall in walls]
    total = g.grid(sum(round(100 * g.length(path)) for path in paths) / 100)
    if rule.length is not None and total > rule.length:
        message = f"{piece.title} has {total:g} in of {walls[0].kind}; it may have {rule.length:g} in."
        yield fault("wall-length", piece.id, message, total, rule.length)
    if rule.layout == "adjoining":
        yield from _adjoining_faults(piece, walls)
        return
    rim = polygon(piece.outline).exterior
    if (inward := max(gap(rim, spot(point)) for path in paths for point in path)) > NEAR_RIM:
        message = f"A {walls[0].kind} of {piece.title} stands {inward:g} in from the rim, which it must follow."
        yield fault("parts", piece.id, message, inward, NEAR_RIM)
    elif rule.layout == "gapped":
        for number, side in enumerate(sides_of(piece.outline), start=1):
            if (widest := _widest_gap(side, paths)) < LEAST_GAP:
                message = (
                    f"Side {number} of {piece.title} has a gap of {widest:g} in; every side needs {LEAST_GAP:g} in."
                )
                yield fault("wall-gap", piece.id, message, widest, LEAST_GAP)
    elif rule.layout == "entrance":
        opening, _ = g.point_at(paths[0], g.length(paths[0]) / 2)
        if (inside := g.grid(min(board.distances(opening).values()))) <= NEAR_RIM:
            yield fault(
                "parts", piece.id, f"The {walls[0].kind} of {piece.title} must face the board.", inside, NEAR_RIM
            )
    else:
        yield from _rim_faults(board, piece, rule, walls)


def _adjoining_faults(piece: Piece, walls: list[Part]) -> Iterator[Fault]:
    """Where a piece has buildings, each wall touches one, or a wall that does."""
    joined = [_shape(part) for part in piece.parts if part.path is None]
    loose = [_shape(wall) for wall in walls] if joined else []
    for shape in joined:
        touching = [wall for wall in loose if gap(wall, shape) <= ADJOINS]
        loose = [wall for wall in loose if wall not in touching]
        joined += touching
    for wall in loose:
        apart = min(gap(wall, shape) for shape in joined)
        message = f"A {walls[0].kind} of {piece.title} stands {apart:g} in from the buildings, which it must adjoin."
        yield fault("parts", piece.id, message, apart, ADJOINS)


def _rim_faults(board: Board, piece: Piece, rule: PartRule, walls: list[Part]) -> Iterator[Fault]:
    needed = kinds_of(rule.features)[0]
    if rule.layout == "sides" and all(wall.kind != needed for wall in walls):
        yield fault("parts", piece.id, f"{piece.title} needs at least one {needed}.", 0, 1)
    closers = [line(part.path) for part in piece.parts if part.path]
    if rule.layout == "enclosing":
        closers.append(line(tuple(g.closed(board.outline))))
    bare = polygon(piece.outline).exterior.difference(union(closers).buffer(NEAR_RIM, quad_segs=4))
    if (unclosed := rounded(bare.length)) > 0.5:
        yield fault("parts", piece.id, f"{piece.title} has {unclosed:g} in of rim with no side or wall.", unclosed, 0)


def sides_of(outline: Sequence[XY]) -> list[tuple[XY, XY]]:
    """An outline's sides, clockwise. One with many corners counts as four-sided."""
    corners = g.clockwise(outline)
    if len(corners) > 8:
        slants = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        corners = list(dict.fromkeys(max(corners, key=lambda corner: g.dot(corner, slant)) for slant in slants))
    return list(pairwise([*corners, corners[0]]))


def _widest_gap(side: tuple[XY, XY], walls: list[Points]) -> float:
    """The longest stretch of a side, corners aside, that has no wall behind it."""
    start, span, way = side[0], g.distance(*side), g.heading(*side)
    blocked = []
    for leg in (leg for wall in walls for leg in pairwise(wall)):
        offsets = [(x - start[0], y - start[1]) for x, y in leg]
        if all(g.dot(offset, g.left_of(way)) >= -NEAR_RIM for offset in offsets):
            blocked.append(sorted(g.dot(offset, way) for offset in offsets))
    reached, widest = 0.5, 0.0
    for low, high in [*sorted(blocked), [span - 0.5, span]]:
        widest, reached = max(widest, min(low, span - 0.5) - reached), max(reached, high)
    return g.grid(widest)


def edge_length(board: Board, outline: Points) -> float:
    """How much of an outline lies on the board's edges."""
    total = 0.0
    for start, end in pairwise(g.closed(outline)):
        if set(board.edges_at(start)) & set(board.edges_at(end)):
            total += g.distance(start, end)
    return g.grid(total)
