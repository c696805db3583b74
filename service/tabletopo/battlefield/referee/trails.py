"""The rules for jungle trails."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.intricate import is_intricate
from tabletopo.battlefield.measures import (
    TOUCH,
    Shape,
    gap,
    line,
    members,
    point_shape,
    polygon,
    rounded,
    trail_shape,
    union,
)
from tabletopo.battlefield.outlines import Bank, banks
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault, size_faults
from tabletopo.faults import Fault, quoted
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Span

MOUTH = 1.5
"""Inches from the middle of a crossing's bank within which its trail must start."""
BRUSH = 0.1
"""Inches of a trail that rounding may leave within a piece that it touches."""
APPROACH = 0.5
"""Inches beyond the clearance, round a crossing that a trail uses, in which it may still be near the water."""
SEAM = 1e-6
"""Inches within which two stretches of a path are one, which GEOS has cut at a corner."""
SHARED_STEP = 0.25
"""Inches between the points at which a trail is tested for lying on another."""
MOST_SHARED_STEPS = 400
"""A longer trail is tested in longer steps."""
INSIDE_RIM = 0.0137
"""Inches within another trail's rim from which a point lies on it. It is odd, so that no point is an exact fit."""


class Stretch(NamedTuple):
    """Part of a path, as inches along it."""

    start: float
    end: float


def trail_faults(field: Battlefield, trail: Trail, earlier: Sequence[Trail]) -> Iterator[Fault]:
    """The faults of one trail. It may not repeat the start or the destination of an `earlier` one from its source."""
    rule = field.rules.theme.trails
    source = field.piece(trail.source)
    if rule is None or source is None:
        yield _trail_source_fault(trail)
        return
    yield from _trail_width_faults(trail, field.rules.trail_width)
    yield from _on_board_faults(field, trail)
    yield from _trail_path_faults(trail)
    if _is_scribble(trail.path):
        return
    siblings = [other for other in earlier if other.source == source.id]
    yield from _trail_start_faults(field.rules, trail, source, siblings)
    yield from _trail_return_faults(trail, source)
    yield from _arrival_faults(field, trail, source, siblings, rule.length)
    yield from _passing_faults(field, trail, rule.clearance)
    if rule.longest_shared is not None:
        yield from _trail_overlap_faults(trail, earlier, rule.longest_shared)


def _is_scribble(path: Points) -> bool:
    """Whether a path crosses itself so wildly that more measures of it would cost much and tell nothing."""
    return is_intricate(line(path)) and not line(path).is_simple


def _trail_source_fault(trail: Trail) -> Fault:
    message = f"{trail.title} leaves {quoted(trail.source)}, which is no piece that has trails."
    return fault(Rule.TRAIL_SOURCE, trail.id, message)


def _trail_width_faults(trail: Trail, width: float) -> Iterator[Fault]:
    if trail.width != width:
        message = f"{trail.title} is {trail.width:g} in wide; it must be {width:g} in."
        yield fault(Rule.TRAIL_WIDTH, trail.id, message, trail.width, width)


def _on_board_faults(field: Battlefield, trail: Trail) -> Iterator[Fault]:
    overhang = field.board.overhang(trail.path)
    if overhang > 0:
        yield fault(Rule.ON_BOARD, trail.id, f"{trail.title} runs {overhang:g} in off the board.", overhang, 0)


def _trail_path_faults(trail: Trail) -> Iterator[Fault]:
    if not line(trail.path).is_simple:
        yield fault(Rule.TRAIL_PATH, trail.id, f"{trail.title} crosses itself.")


def _trail_start_faults(rules: ThemeRules, trail: Trail, source: Piece, siblings: list[Trail]) -> Iterator[Fault]:
    away = gap(source.shape, point_shape(trail.path[0]))
    if away > TOUCH:
        message = f"{trail.title} starts {away:g} in from {source.title}; it must touch it."
        yield fault(Rule.TRAIL_START, trail.id, message, away, 0)
        return
    source_mouths = mouths(rules, source)
    if not source_mouths:
        return
    mouth, from_mouth = mouth_of(source_mouths, _exit_point(trail, source))
    taken = (mouth_of(source_mouths, _exit_point(sibling, source))[0] for sibling in siblings)
    if from_mouth > MOUTH:
        message = f"{trail.title} leaves {source.title} {from_mouth:g} in from a crossing; it must start at one."
        yield fault(Rule.TRAIL_START, trail.id, message, from_mouth, MOUTH)
    elif mouth in taken:
        yield fault(
            Rule.TRAIL_START, trail.id, f"{trail.title} leaves a bank that has its trail; use the other side.", 2, 1
        )


def _trail_return_faults(trail: Trail, source: Piece) -> Iterator[Fault]:
    """A trail may pass over its own source again only if that has crossings."""
    if source.crossings:
        return
    returns = [stretch for stretch in _stretches_within(trail.path, source.shape) if stretch.start > TOUCH]
    inches = rounded(sum(stretch.end - stretch.start for stretch in returns))
    if inches > BRUSH:
        message = f"{trail.title} runs back through {source.title} for {inches:g} in."
        yield fault(Rule.TRAIL_RETURN, trail.id, message, inches, 0)


def _arrival_faults(
    field: Battlefield, trail: Trail, source: Piece, siblings: list[Trail], legal_length: Span
) -> Iterator[Fault]:
    """The faults that depend on where a trail leads."""
    joined = field.trail(trail.to)
    if joined and _is_scribble(joined.path):
        return
    destination = destination_of(field, trail.to)
    if destination is None:
        message = f"{trail.title} leads to {quoted(trail.to)}, which is no edge, piece or trail."
        yield fault(Rule.TRAIL_END, trail.id, message)
    elif trail.to in (source.id, trail.id) or (joined and joined.source == source.id):
        yield fault(Rule.TRAIL_RETURN, trail.id, f"{trail.title} ends on {source.title} or on another of its trails.")
    else:
        yield from _trail_end_faults(trail, destination)
        yield from _trail_length_faults(trail, source, destination, legal_length)
        yield from _trail_destination_faults(trail, source, siblings)


def _trail_end_faults(trail: Trail, destination: Shape) -> Iterator[Fault]:
    short = gap(destination, point_shape(trail.path[-1]))
    if short > TOUCH:
        yield fault(Rule.TRAIL_END, trail.id, f"{trail.title} stops {short:g} in short of {trail.to}.", short, 0)


def _trail_length_faults(trail: Trail, source: Piece, destination: Shape, legal: Span) -> Iterator[Fault]:
    """A trail is measured along its centre line, from leaving the source to first contact with the destination."""
    leaves = _leaves_after(trail, source)
    arrives = line(trail.path).length
    for stretch in _stretches_within(trail.path, destination):
        if stretch.end >= leaves:
            arrives = max(stretch.start, leaves)
            break
    yield from size_faults(Rule.TRAIL_LENGTH, trail.id, trail.title, rounded(arrives - leaves), legal, "long")


def _trail_destination_faults(trail: Trail, source: Piece, siblings: list[Trail]) -> Iterator[Fault]:
    rival = next((sibling for sibling in siblings if sibling.to == trail.to), None)
    if rival:
        message = (
            f"{trail.title} and trail {rival.id} both lead from {source.title} to {trail.to}; each needs its own end."
        )
        yield fault(Rule.TRAIL_DESTINATION, trail.id, message, 2, 1)


def _passing_faults(field: Battlefield, trail: Trail, clearance: float) -> Iterator[Fault]:
    """The faults of a trail against each piece that bars trails, and that it comes near."""
    path = line(trail.path)
    barring = [piece for piece in field.pieces if not field.rules[piece.kind].trails_cross]
    nearby = shapely.dwithin(path, [piece.shape for piece in barring], clearance + TOUCH)
    for piece in compress(barring, nearby):
        if gap(path, piece.shape) >= clearance:
            continue
        crossing_faults = list(_trail_crossing_faults(trail, piece))
        if crossing_faults:
            yield from crossing_faults
        elif piece.id not in (trail.source, trail.to):
            yield from _trail_clearance_faults(trail, piece, clearance)


def _trail_crossing_faults(trail: Trail, piece: Piece) -> Iterator[Fault]:
    if not piece.path:
        return
    allowed = _crossing_shapes(piece)
    if trail.source == piece.id:
        allowed.append(point_shape(trail.path[0]).buffer(BRUSH))
    if trail.to == piece.id:
        allowed.append(point_shape(trail.path[-1]).buffer(BRUSH))
    within = line(trail.path).intersection(piece.shape)
    inches = rounded(within.difference(union(allowed)).length)
    if inches > BRUSH:
        message = f"{trail.title} runs {inches:g} in through {piece.title}, away from any crossing."
        yield fault(Rule.TRAIL_CROSSING, trail.id, message, inches, 0)


def _trail_clearance_faults(trail: Trail, piece: Piece, clearance: float) -> Iterator[Fault]:
    path = line(trail.path)
    used = [crossing for crossing in _crossing_shapes(piece) if crossing.intersects(path)]
    approaches = [crossing.buffer(clearance + APPROACH) for crossing in used]
    elsewhere = path.difference(union(approaches)) if approaches else path
    if elsewhere.is_empty:
        return
    apart = gap(elsewhere, piece.shape)
    if apart < clearance:
        message = f"{trail.title} passes {apart:g} in from {piece.title}; it must keep {clearance:g} in away."
        yield fault(Rule.TRAIL_CLEARANCE, trail.id, message, apart, clearance)


def _trail_overlap_faults(trail: Trail, earlier: Sequence[Trail], longest: float) -> Iterator[Fault]:
    """A fault for the first earlier trail on which this one runs for too long."""
    if not earlier:
        return
    reach = trail.width / 2 - INSIDE_RIM
    path = line(trail.path)
    shapely.prepare(path)
    met = list(compress(earlier, shapely.dwithin(path, [line(other.path) for other in earlier], reach)))
    if not met:
        return
    length = geometry.length(trail.path)
    steps = min(MOST_SHARED_STEPS, math.ceil(length / SHARED_STEP))
    middles = [(number + 0.5) * length / steps for number in range(steps)]
    points = shapely.points([point for point, _ in geometry.walk(trail.path, middles)])
    for other in met:
        other_path = line(other.path)
        shapely.prepare(other_path)
        shared = rounded(int(shapely.dwithin(other_path, points, reach).sum()) * length / steps)
        if shared > longest:
            message = f"{trail.title} runs on trail {other.id} for {shared:g} in; it may do so for {longest:g} in."
            yield fault(Rule.TRAIL_OVERLAP, trail.id, message, shared, longest)
            return


def _crossing_shapes(piece: Piece) -> list[Shape]:
    return [polygon(crossing.outline) for crossing in piece.crossings if crossing.outline]


def mouths(rules: ThemeRules, piece: Piece) -> list[Bank]:
    """The banks from which a line's trails must leave."""
    rule = rules[piece.kind].line
    if not (rule and rule.crossings and rule.crossings.trails):
        return []
    return [bank for crossing in piece.own_crossings for bank in banks(piece, crossing.at)]


def mouth_of(source_mouths: Sequence[Bank], start: XY) -> tuple[int, float]:
    """The index of the mouth that a trail starts nearest to, and how near."""
    distances = [geometry.grid(geometry.distance(point, start)) for point, _ in source_mouths]
    nearest = min(distances)
    return distances.index(nearest), nearest


def destination_of(field: Battlefield, to: str) -> Shape | None:
    """The ground that a trail must touch to reach a place, if there is such a place."""
    if to in EDGES:
        corners = geometry.closed(field.board.outline)
        first = EDGES.index(to)
        return line((corners[first], corners[first + 1]))
    if piece := field.piece(to):
        return piece.shape
    if trail := field.trail(to):
        return trail_shape(trail.path, trail.width)
    return None


def _leaves_after(trail: Trail, source: Piece) -> float:
    """The inches for which a trail that starts within its source stays there."""
    stretches = _stretches_within(trail.path, source.shape)
    if stretches and stretches[0].start <= TOUCH:
        return stretches[0].end
    return 0.0


def _exit_point(trail: Trail, source: Piece) -> XY:
    point, _ = geometry.point_at(trail.path, rounded(_leaves_after(trail, source)))
    return point


@lru_cache(maxsize=256)
def _stretches_within(path: Points, shape: Shape) -> list[Stretch]:
    """The stretches of a path that lie in a shape, in order."""
    centre_line = line(path)
    if not centre_line.intersects(shape):
        return []
    fragments = []
    for fragment in members(centre_line.intersection(shape)):
        first = centre_line.project(point_shape(fragment.coords[0]))
        last = centre_line.project(point_shape(fragment.coords[-1]))
        fragments.append(Stretch(min(first, last), max(first, last)))
    stretches: list[Stretch] = []
    for fragment in sorted(fragments):
        if stretches and fragment.start <= stretches[-1].end + SEAM:
            stretches[-1] = Stretch(stretches[-1].start, fragment.end)
        else:
            stretches.append(fragment)
    return stretches
