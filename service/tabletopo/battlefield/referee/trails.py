"""The rules for jungle trails."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import shapely

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.measures import TOUCH, Shape, band, gap, line, members, polygon, rounded, spot, union
from tabletopo.battlefield.outlines import banks
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.verdicts import fault, size_faults
from tabletopo.faults import Fault, quoted
from tabletopo.packs.catalogue import ThemeRules

MOUTH = 1.5
"""How near the middle of a crossing's bank its trail must start."""
BRUSH = 0.1
"""The inches of a trail that rounding may leave within a piece that it touches."""


def mouths(rules: ThemeRules, piece: Piece) -> list[tuple[XY, XY]]:
    """The banks from which a line's trails must leave, each with the way out."""
    rule = rules[piece.kind].line
    if not (rule and rule.crossings and rule.crossings.trails):
        return []
    return [bank for crossing in piece.own_crossings for bank in banks(piece, crossing.at)]


def mouth_of(places: Sequence[tuple[XY, XY]], start: XY) -> tuple[int, float]:
    """Which mouth a trail starts nearest to, and how near."""
    near, number = min((g.grid(g.distance(point, start)), number) for number, (point, _) in enumerate(places))
    return number, near


def destination_of(field: Battlefield, to: str) -> Shape | None:
    """The ground that a trail must touch to reach a place."""
    if to in EDGES:
        number = EDGES.index(to)
        return line(tuple(g.closed(field.board.outline)[number : number + 2]))
    if piece := field.piece(to):
        return piece.shape
    return band(trail.path, trail.width) if (trail := field.trail(to)) else None


def trail_length(trail: Trail, source: Shape, goal: Shape) -> float:
    """Along the centre line, from leaving the source to first contact with the destination."""
    path = line(trail.path)
    start = next((high for low, high in _spans(path, source) if low <= TOUCH), 0.0)
    end = next((max(low, start) for low, high in _spans(path, goal) if high >= start), path.length)
    return rounded(end - start)


@lru_cache(maxsize=256)
def _spans(path: shapely.LineString, shape: Shape) -> list[tuple[float, float]]:
    """The stretches of a path that lie in a shape, as distances along it."""
    spans: list[tuple[float, float]] = []
    parts = members(path.intersection(shape)) if path.intersects(shape) else ()
    for low, high in sorted(sorted(path.project(spot(part.coords[end])) for end in (0, -1)) for part in parts):
        if spans and low <= spans[-1][1] + 1e-6:
            spans[-1] = spans[-1][0], high
        else:
            spans.append((low, high))
    return spans


def trail_faults(field: Battlefield, trail: Trail, earlier: Sequence[Trail]) -> Iterator[Fault]:
    """The faults of one trail. It may not repeat the start or the destination of an `earlier` one from its source."""
    title, rule = f"Trail {trail.id}", field.rules.theme.trails
    source, goal, path = field.piece(trail.source), destination_of(field, trail.to), line(trail.path)
    if rule is None or source is None:
        yield fault(
            "trail-source", trail.id, f"{title} leaves {quoted(trail.source)}, which is no piece that has trails."
        )
        return
    if trail.width != (width := field.rules.trail_width):
        yield fault(
            "trail-width", trail.id, f"{title} is {trail.width:g} in wide; it must be {width:g} in.", trail.width, width
        )
    if (overhang := field.board.overhang(trail.path)) > 0:
        yield fault("on-board", trail.id, f"{title} runs {overhang:g} in off the board.", overhang, 0)
    if not path.is_simple:
        yield fault("trail-path", trail.id, f"{title} crosses itself.")
    siblings = [other for other in earlier if other.source == source.id]
    yield from _start_faults(field, trail, source, siblings)
    ends_on = field.trail(trail.to)
    if goal is None:
        yield fault("trail-end", trail.id, f"{title} leads to {quoted(trail.to)}, which is no edge, piece or trail.")
    elif trail.to in (source.id, trail.id) or (ends_on and ends_on.source == source.id):
        yield fault("trail-return", trail.id, f"{title} ends on {source.title} or on another of its trails.")
    else:
        if (short := gap(goal, spot(trail.path[-1]))) > TOUCH:
            yield fault("trail-end", trail.id, f"{title} stops {short:g} in short of {trail.to}.", short, 0)
        yield from size_faults(
            "trail-length", trail.id, title, trail_length(trail, source.shape, goal), rule.length, "long"
        )
        if twin := next((other for other in siblings if other.to == trail.to), None):
            message = (
                f"{title} and trail {twin.id} both lead from {source.title} to {trail.to}; each needs its own end."
            )
            yield fault("trail-destination", trail.id, message, 2, 1)
    yield from _clearance_faults(field, trail, rule.clearance)


def _start_faults(field: Battlefield, trail: Trail, source: Piece, siblings: list[Trail]) -> Iterator[Fault]:
    title, start = f"Trail {trail.id}", trail.path[0]
    if (away := gap(source.shape, spot(start))) > TOUCH:
        yield fault(
            "trail-start", trail.id, f"{title} starts {away:g} in from {source.title}; it must touch it.", away, 0
        )
    elif places := mouths(field.rules, source):
        mouth, near = mouth_of(places, _way_out(trail, source))
        if near > MOUTH:
            message = f"{title} leaves {source.title} {near:g} in from a crossing; it must start at one."
            yield fault("trail-start", trail.id, message, near, MOUTH)
        elif any(mouth_of(places, _way_out(other, source))[0] == mouth for other in siblings):
            yield fault("trail-start", trail.id, f"{title} leaves a bank that has its trail; use the other side.", 2, 1)
    again = rounded(sum(high - low for low, high in _spans(line(trail.path), source.shape) if low > TOUCH))
    if again > BRUSH and not source.crossings:
        yield fault("trail-return", trail.id, f"{title} runs back through {source.title} for {again:g} in.", again, 0)


def _way_out(trail: Trail, source: Piece) -> XY:
    """Where a trail that may start within its source leaves it."""
    along = next((high for low, high in _spans(line(trail.path), source.shape) if low <= TOUCH), 0.0)
    return g.point_at(trail.path, rounded(along))[0]


def _clearance_faults(field: Battlefield, trail: Trail, clearance: float) -> Iterator[Fault]:
    path = line(trail.path)
    pieces = [piece for piece in field.pieces if not field.rules[piece.kind].trails_cross]
    for piece, distance in zip(pieces, shapely.distance(path, [piece.shape for piece in pieces]), strict=True):
        own = piece.id in (trail.source, trail.to)
        if rounded(distance) >= clearance or (own and not piece.path):
            continue
        spans = [polygon(crossing.outline) for crossing in piece.crossings if crossing.outline]
        ends = [
            spot(trail.path[end]).buffer(BRUSH)
            for end, place in ((0, trail.source), (-1, trail.to))
            if place == piece.id
        ]
        wet = rounded(path.intersection(piece.shape).difference(union(spans + ends)).length) if piece.path else 0
        if wet > BRUSH:
            message = f"Trail {trail.id} runs {wet:g} in through {piece.title}, away from any crossing."
            yield fault("trail-crossing", trail.id, message, wet, 0)
        elif not own:
            used = [span.buffer(clearance + 0.5) for span in spans if span.intersects(path)]
            rest = path.difference(union(used)) if used else path
            if not rest.is_empty and (near := gap(rest, piece.shape)) < clearance:
                message = f"Trail {trail.id} passes {near:g} in from {piece.title}; it must keep {clearance:g} in away."
                yield fault("trail-clearance", trail.id, message, near, clearance)
