"""The rules for areas, and for the bands that surround other pieces."""

from collections.abc import Iterator
from itertools import pairwise

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import SLIVER, across, grown, narrowest, overlap, polygon, rounded
from tabletopo.battlefield.outlines import band_outline
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault, size_faults
from tabletopo.faults import Fault, either
from tabletopo.packs.features import Area, Band, kinds_of

SIZE_SLACK = 0.02
"""Inches that rounding both ends of a measure to the grid can add."""
EXACT_SIZE_SLACK = 0.1
"""Inches by which a piece may miss a size that has no range, since a circle is drawn with corners."""
ROUNDNESS = 0.9
"""The share of its least size that a round piece must measure in every direction."""
SHORTEST_SIDE = 2
"""Inches of rim on a board edge that count as a whole side."""
BAND_SLACK = 0.25
"""Inches by which a band's rim may stray from the exact one."""


def area_faults(field: Battlefield, piece: Piece, area: Area) -> Iterator[Fault]:
    yield from _size_faults(piece, area)
    if area.against_edge:
        yield from _against_edge_faults(field.board, piece)
    if area.outside_zones:
        yield from _in_zone_faults(field, piece)


def _size_faults(piece: Piece, area: Area) -> Iterator[Fault]:
    slack = EXACT_SIZE_SLACK if area.across.min == area.across.max else SIZE_SLACK
    size = across(piece.outline)
    yield from size_faults(Rule.SIZE, piece.id, piece.title, size, area.legal_across, "across", slack)

    too_small = size < area.legal_across.min - slack
    if not area.round or too_small:
        return
    width = narrowest(piece.outline)
    least = rounded(ROUNDNESS * area.legal_across.min)
    if width < least:
        message = f"{piece.title} is {width:g} in across at its narrowest; it must be round, and {area.across} in."
        yield fault(Rule.SIZE, piece.id, message, width, least)


def _against_edge_faults(board: Board, piece: Piece) -> Iterator[Fault]:
    on_edge = 0.0
    for start, end in pairwise(geometry.closed(piece.outline)):
        if set(board.edges_at(start)) & set(board.edges_at(end)):
            on_edge += geometry.distance(start, end)
    on_edge = geometry.grid(on_edge)
    if on_edge < SHORTEST_SIDE:
        message = f"{piece.title} has {on_edge:g} in of its rim on a board edge; one whole side must lie there."
        yield fault(Rule.AGAINST_EDGE, piece.id, message, on_edge, SHORTEST_SIDE)


def _in_zone_faults(field: Battlefield, piece: Piece) -> Iterator[Fault]:
    for zone in field.zones:
        shared = overlap(piece.shape, polygon(zone.outline))
        if shared > SLIVER:
            message = f"{piece.title} covers {shared:g} sq in of a deployment zone; it must stay outside."
            yield fault(Rule.IN_ZONE, piece.id, message, shared, 0)


def band_faults(field: Battlefield, piece: Piece, band: Band) -> Iterator[Fault]:
    inner = field.piece(piece.anchor)
    if inner is None or inner.kind not in kinds_of(band.around):
        message = f"{piece.title} must have the id of a {either(kinds_of(band.around))} as anchor."
        yield fault(Rule.ANCHOR, piece.id, message)
        return
    yield from _anchor_faults(field, piece, inner)
    yield from _band_size_faults(field.board, piece, inner, band.width)


def _anchor_faults(field: Battlefield, piece: Piece, inner: Piece) -> Iterator[Fault]:
    """Of several like bands round one piece, the first on the board has the right to it."""
    like_bands = (other for other in field.pieces if other.kind == piece.kind and other.anchor == inner.id)
    first = next(like_bands, piece)
    if first.id != piece.id:
        yield fault(Rule.ANCHOR, piece.id, f"{inner.title} is already surrounded by {first.title}.", 2, 1)


def _band_size_faults(board: Board, piece: Piece, inner: Piece, width: float) -> Iterator[Fault]:
    """A band may follow either the piece within it or that piece's convex hull, as ours does."""
    ours = band_outline(inner.outline, width, board)
    if piece.outline == ours:
        return
    exact = grown(inner.shape, width).intersection(polygon(board.outline))
    models = [model for model in (exact, polygon(ours)) if not model.is_empty]
    astray = min(rounded(piece.shape.hausdorff_distance(model)) for model in models)
    if astray > BAND_SLACK:
        message = f"{piece.title} strays {astray:g} in from a band {width:g} in wide round {inner.title}."
        yield fault(Rule.SIZE, piece.id, message, astray, BAND_SLACK)
