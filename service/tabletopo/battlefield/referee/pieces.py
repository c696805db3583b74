"""Whether one piece is legal where it stands, and the rules that hold for a piece of any shape."""

from collections.abc import Iterator, Sequence
from itertools import compress

import shapely

from tabletopo.battlefield.deriving import may_bridge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.ground import impassable_patches
from tabletopo.battlefield.measures import SLIVER, TOUCH, Shape, members, overlap, point_shape, polygon, rounded, union
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.areas import area_faults, band_faults
from tabletopo.battlefield.referee.lines import Awaiting, line_faults
from tabletopo.battlefield.referee.objectives import blocked_objective_faults
from tabletopo.battlefield.referee.parts import part_faults
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.spacing import spacing_faults
from tabletopo.battlefield.referee.verdicts import fault
from tabletopo.faults import Fault, either
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Feature, kinds_of

BRIDGE_MARGIN = 1
"""Inches round a bridge within which its road may overlap the water, since neither runs quite straight."""


def piece_faults(field: Battlefield, piece: Piece, others: Sequence[Piece], awaiting: Awaiting = ()) -> Iterator[Fault]:
    """The faults of a piece that has a sound form and its derived fields. Overlaps are sought among `others`."""
    feature = field.rules[piece.kind]
    yield from _on_board_faults(field, piece)
    yield from _variant_faults(piece, feature)
    if feature.area:
        yield from area_faults(field, piece, feature.area)
    elif feature.line:
        yield from line_faults(field, piece, feature.line, awaiting)
    elif feature.band:
        yield from band_faults(field, piece, feature.band)
    yield from part_faults(field, piece)
    yield from _overlap_faults(field.rules, piece, others)
    yield from spacing_faults(field, piece, others)
    yield from blocked_objective_faults(field, piece, field.objectives)


def _on_board_faults(field: Battlefield, piece: Piece) -> Iterator[Fault]:
    overhang = field.board.overhang(piece.outline)
    if overhang > 0:
        yield fault(Rule.ON_BOARD, piece.id, f"{piece.title} reaches {overhang:g} in beyond the board.", overhang, 0)


def _variant_faults(piece: Piece, feature: Feature) -> Iterator[Fault]:
    variants = [variant.id for variant in feature.variants]
    if variants and piece.variant not in variants:
        yield fault(Rule.VARIANT, piece.id, f"{piece.title} must have the variant {either(variants)}.")
    elif not variants and piece.variant:
        yield fault(Rule.VARIANT, piece.id, f"{piece.title} must have the variant null.")


def _overlap_faults(rules: ThemeRules, piece: Piece, others: Sequence[Piece]) -> Iterator[Fault]:
    if rules[piece.kind].band:
        return
    rivals = [other for other in others if other.id != piece.id and not rules[other.kind].band]
    touching = shapely.intersects(piece.shape, [other.shape for other in rivals])
    for other in compress(rivals, touching):
        shared = _forbidden_overlap(rules, piece, other)
        if shared > SLIVER:
            message = f"{piece.title} overlaps {other.title} by {shared:g} sq in."
            yield fault(Rule.OVERLAP, piece.id, message, shared, 0)


def _forbidden_overlap(rules: ThemeRules, piece: Piece, other: Piece) -> float:
    """The square inches that two pieces share, less what the rules allow them to."""
    allowed = _ground_to_share(rules, piece, other) + _ground_to_share(rules, other, piece)
    if not allowed:
        return overlap(piece.shape, other.shape)
    shared = piece.shape.intersection(other.shape)
    return rounded(shared.difference(union(allowed)).area)


def _ground_to_share(rules: ThemeRules, piece: Piece, other: Piece) -> list[Shape]:
    """Where a line may lie on another piece: at the bridges that carry it, and where it ends at that piece."""
    allowed: list[Shape] = []
    if may_bridge(rules, piece, other):
        for crossing in other.crossings:
            if crossing.road == piece.id and crossing.outline:
                allowed.append(polygon(crossing.outline).buffer(BRIDGE_MARGIN))
    line = rules[piece.kind].line
    if line and piece.path and piece.width and other.kind in kinds_of(line.ends_at):
        for end in (point_shape(piece.path[0]), point_shape(piece.path[-1])):
            if other.shape.distance(end) <= TOUCH:
                allowed.append(end.buffer(piece.width))
            if line.bridges and other.shape.contains(end):
                allowed += _way_in(piece, other, end)
    return allowed


def _way_in(road: Piece, destination: Piece, end: Shape) -> list[Shape]:
    """The stretch by which a road reaches an end that lies within a piece, unless it runs over a building."""
    shared = members(road.shape.intersection(destination.shape))
    stretches = [stretch for stretch in shared if stretch.distance(end) <= TOUCH]
    buildings = [patch.shape for patch in impassable_patches(destination)]
    if any(overlap(stretch, building) > SLIVER for stretch in stretches for building in buildings):
        return []
    return stretches
