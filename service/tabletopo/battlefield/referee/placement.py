"""Whether one piece is legal where it stands."""

from collections.abc import Iterator, Sequence
from itertools import compress

import shapely

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.dressing import may_bridge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import (
    SLIVER,
    TOUCH,
    across,
    is_sound,
    narrowest,
    overlap,
    polygon,
    rounded,
    spot,
    union,
)
from tabletopo.battlefield.outlines import band_outline
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.lines import Awaiting, line_faults
from tabletopo.battlefield.referee.parts import edge_length, part_faults
from tabletopo.battlefield.referee.verdicts import fault, size_faults
from tabletopo.faults import Fault, either, unknown
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Area, Band, kinds_of

SIZE_SLACK = 0.02
"""What rounding both ends of a measure to the grid can add."""
EXACT_SIZE_SLACK = 0.1
ROUNDNESS = 0.9
SHORTEST_SIDE = 2


def form_faults(rules: ThemeRules, piece: Piece) -> Iterator[Fault]:
    """Why a piece cannot be measured at all: an unknown kind, or a shape that is none."""
    if piece.kind not in rules.piece_kinds:
        yield fault("unknown-kind", piece.id, f"{piece.id}: {unknown('kind', piece.kind, rules.piece_kinds)}")
        return
    fittings = [kind for kind, feature in rules.kinds.items() if feature.fitting]
    for kind in dict.fromkeys([*(part.kind for part in piece.parts), *(each.kind for each in piece.crossings)]):
        if kind not in fittings:
            yield fault("unknown-kind", piece.id, f"{piece.id}: {unknown('crossing or part', kind, fittings)}")
    if not is_sound(piece.outline):
        cause = (
            "crosses itself, or bends too sharply for its width" if piece.path else "crosses itself or encloses nothing"
        )
        yield fault("outline", piece.id, f"The outline of {piece.id} {cause}.")
    if rules[piece.kind].line and not (piece.path and piece.width):
        yield fault("outline", piece.id, f"{piece.id} is a {piece.kind}, which needs a path and a width.")
    if not rules[piece.kind].line and (piece.path or piece.width or piece.crossings):
        yield fault("outline", piece.id, f"{piece.id} is a {piece.kind}, which has no path, width or crossings.")
    for part in piece.parts:
        outline = g.strip(part.path, rules[part.kind].size) if part.path and part.kind in fittings else part.outline
        if part.kind in fittings and not (outline and is_sound(outline)):
            yield fault(
                "outline",
                piece.id,
                f"A {part.kind} of {piece.id} needs a path or an outline that does not cross itself.",
            )


def piece_faults(field: Battlefield, piece: Piece, others: Sequence[Piece], awaiting: Awaiting = ()) -> Iterator[Fault]:
    """The faults of a dressed piece on a field, with overlaps sought among `others`."""
    feature = field.rules[piece.kind]
    if (overhang := field.board.overhang(piece.outline)) > 0:
        yield fault("on-board", piece.id, f"{piece.title} reaches {overhang:g} in beyond the board.", overhang, 0)
    forms = [variant.id for variant in feature.variants]
    if piece.variant not in forms and (forms or piece.variant):
        yield fault("variant", piece.id, f"{piece.title} must have the variant {either(forms) if forms else 'null'}.")
    if feature.area:
        yield from _area_faults(field, piece, feature.area)
    elif feature.line:
        yield from line_faults(field, piece, feature.line, awaiting)
    elif feature.band:
        yield from _band_faults(field, piece, feature.band)
    yield from part_faults(field, piece)
    touching = shapely.intersects(piece.shape, [other.shape for other in others]) if others else ()
    for other in compress(others, touching):
        if other.id != piece.id and (shared := _shared_ground(field, piece, other)) > SLIVER:
            yield fault("overlap", piece.id, f"{piece.title} overlaps {other.title} by {shared:g} sq in.", shared, 0)


def _area_faults(field: Battlefield, piece: Piece, area: Area) -> Iterator[Fault]:
    slack = EXACT_SIZE_SLACK if area.across.min == area.across.max else SIZE_SLACK
    size = across(piece.outline)
    yield from size_faults("size", piece.id, piece.title, size, area.across, "across", slack)
    least = rounded(ROUNDNESS * area.across.min)
    if area.round and size >= area.across.min - slack and (narrow := narrowest(piece.outline)) < least:
        message = f"{piece.title} is {narrow:g} in across at its narrowest; it must be round, and {area.across} in."
        yield fault("size", piece.id, message, narrow, least)
    if area.against_edge and (touching := edge_length(field.board, piece.outline)) < SHORTEST_SIDE:
        message = f"{piece.title} has {touching:g} in of its rim on a board edge; one whole side must lie there."
        yield fault("against-edge", piece.id, message, touching, SHORTEST_SIDE)
    for zone in field.zones if area.outside_zones else ():
        if (shared := overlap(piece.shape, polygon(zone.outline))) > SLIVER:
            message = f"{piece.title} covers {shared:g} sq in of a deployment zone; it must stay outside."
            yield fault("in-zone", piece.id, message, shared, 0)


def _band_faults(field: Battlefield, piece: Piece, rule: Band) -> Iterator[Fault]:
    inner = field.piece(piece.anchor)
    if inner is None or inner.kind not in kinds_of(rule.around):
        yield fault(
            "anchor", piece.id, f"{piece.title} must have the id of a {either(kinds_of(rule.around))} as anchor."
        )
        return
    first = next(other for other in (*field.pieces, piece) if (other.kind, other.anchor) == (piece.kind, inner.id))
    if first.id != piece.id:
        yield fault("anchor", piece.id, f"{inner.title} is already surrounded by {first.title}.", 2, 1)
    if piece.outline != (usual := band_outline(inner.outline, rule.width, field.board)):
        exact = inner.shape.buffer(rule.width).intersection(polygon(field.board.outline))
        astray = min(
            rounded(piece.shape.hausdorff_distance(rim)) for rim in (exact, polygon(usual)) if not rim.is_empty
        )
        if astray > 0.25:
            message = f"{piece.title} strays {astray:g} in from a band {rule.width:g} in wide round {inner.title}."
            yield fault("size", piece.id, message, astray, 0.25)


def _shared_ground(field: Battlefield, piece: Piece, other: Piece) -> float:
    """The overlap of two pieces, less what the rules allow at a bridge or where a line ends at a piece."""
    rules = field.rules
    if rules[piece.kind].band or rules[other.kind].band:
        return 0
    allowed = []
    for one, two in ((piece, other), (other, piece)):
        line = rules[one.kind].line
        if may_bridge(rules, one, two):
            carrying = [crossing for crossing in two.crossings if crossing.road == one.id and crossing.outline]
            allowed += [polygon(crossing.outline).buffer(1) for crossing in carrying]
        if line and one.path and one.width and two.kind in kinds_of(line.ends_at):
            ends = [spot(end) for end in (one.path[0], one.path[-1])]
            allowed += [end.buffer(one.width) for end in ends if two.shape.distance(end) <= TOUCH]
    shared = piece.shape.intersection(other.shape)
    return rounded(shared.difference(union(allowed)).area if allowed else shared.area)
