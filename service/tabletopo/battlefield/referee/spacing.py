"""The rules for how far pieces keep from edges, zones and one another."""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.measures import TOUCH, across, gap, polygon
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault
from tabletopo.faults import Fault
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import kinds_of

BREAK = 1.0
"""Inches between two pieces that break a barrier."""
HALF_A_STEP = 0.005
"""Inches by which rounding to the grid can lift a measure."""
BARRIER_SLACK = 0.02
"""Inches that rounding both ends of a barrier to the grid can add."""


def spacing_faults(field: Battlefield, piece: Piece, others: Sequence[Piece]) -> Iterator[Fault]:
    if not field.rules.spaces_pieces:
        return
    area = field.rules[piece.kind].area
    if area and area.spacing:
        yield from _edge_distance_faults(field, piece, area.spacing.from_edges)
        yield from _zone_distance_faults(field, piece, area.spacing.from_zones)
    yield from _piece_distance_faults(field.rules, piece, others)


def _edge_distance_faults(field: Battlefield, piece: Piece, least: float) -> Iterator[Fault]:
    inset = max(0, min(field.board.inset(corner) for corner in piece.outline))
    if inset < least:
        message = f"{piece.title} stands {inset:g} in from an edge; it must keep {least:g} in away."
        yield fault(Rule.EDGE_DISTANCE, piece.id, message, inset, least)


def _zone_distance_faults(field: Battlefield, piece: Piece, least: float) -> Iterator[Fault]:
    for zone, side in zip(field.zones, field.board.sides_of(field.zones), strict=True):
        apart = gap(piece.shape, polygon(zone.outline))
        if apart < least:
            message = f"{piece.title} stands {apart:g} in from the {side} zone; it must keep {least:g} in away."
            yield fault(Rule.ZONE_DISTANCE, piece.id, message, apart, least)


def _piece_distance_faults(rules: ThemeRules, piece: Piece, others: Sequence[Piece]) -> Iterator[Fault]:
    least_by_kind = {kind: rules.least_gap(piece.kind, kind) for kind in {other.kind for other in others}}
    rivals = [other for other in others if other.id != piece.id and least_by_kind[other.kind]]
    if not rivals:
        return
    nearby = shapely.dwithin(piece.shape, [other.shape for other in rivals], max(least_by_kind.values()))
    for other in compress(rivals, nearby):
        apart = gap(piece.shape, other.shape)
        least = least_by_kind[other.kind]
        if apart >= least or (apart <= TOUCH and _may_touch(rules, piece.kind, other.kind)):
            continue
        message = f"{piece.title} stands {apart:g} in from {other.title}; it must keep {least:g} in away."
        yield fault(Rule.PIECE_DISTANCE, piece.id, message, apart, least)


def _may_touch(rules: ThemeRules, kind: str, other_kind: str) -> bool:
    return rules.may_abut(kind, other_kind) or _ends_at(rules, kind, other_kind) or _ends_at(rules, other_kind, kind)


def _ends_at(rules: ThemeRules, kind: str, other_kind: str) -> bool:
    line = rules[kind].line
    return line is not None and other_kind in kinds_of(line.ends_at)


def barrier_faults(field: Battlefield) -> Iterator[Fault]:
    """Each fault names the last piece of its barrier."""
    for kind, feature in field.rules.kinds.items():
        longest = feature.area.longest_barrier if feature.area else None
        if longest is None:
            continue
        for barrier in _barriers([piece for piece in field.pieces if piece.kind == kind]):
            length = barrier_length([piece.outline for piece in barrier])
            if length > longest + BARRIER_SLACK:
                last = barrier[-1]
                message = f"{last.title} is part of an unbroken barrier of {length:g} in; it may be {longest:g} in."
                yield fault(Rule.BARRIER, last.id, message, length, longest)


def barrier_length(outlines: Sequence[Points]) -> float:
    """From end to end. A lone piece with four sides is as long as its longest, so that a 6 in wall is 6 in."""
    if len(outlines) == 1 and len(outlines[0]) == 4:
        return geometry.grid(max(geometry.distance(*side) for side in pairwise(geometry.closed(outlines[0]))))
    return across(tuple(geometry.hull(corner for outline in outlines for corner in outline)))


def _barriers(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """The groups in which each piece is less than `BREAK` from another, each in the order of the board."""
    unseen = list(range(len(pieces)))
    while unseen:
        group = [unseen.pop(0)]
        for number in group:
            if not unseen:
                break
            shapes = [pieces[other].shape for other in unseen]
            joins = shapely.dwithin(pieces[number].shape, shapes, BREAK - HALF_A_STEP)
            group.extend(compress(unseen, joins))
            unseen = list(compress(unseen, ~joins))
        yield [pieces[number] for number in sorted(group)]
