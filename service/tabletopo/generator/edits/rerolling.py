"""Throwing one piece's dice again, and finding the result a place."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from tabletopo.battlefield import geometry
from tabletopo.battlefield.deriving import with_derived_fields
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.measures import gap
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.edits import making, siting
from tabletopo.generator.edits.motions import Motion, redrawn
from tabletopo.generator.edits.room import Room
from tabletopo.generator.v1.cutouts import Order
from tabletopo.packs.features import Area
from tabletopo.packs.rolling import RerollReason, Roll
from tabletopo.packs.tables import Entry
from tabletopo.setup.state import Setup

LEANS = (0, -1)
"""The sizes at which an area is tried: the usual, and then the least that is legal."""
PLACES_PER_SIZE = 2
TURNS = 24
"""An area stands at a multiple of 15 degrees."""
ELBOW_ROOM = 0.5
"""Inches that a new area keeps from its neighbours."""


def open_kinds(state: Setup, entry: Entry) -> list[str]:
    """The kinds of an entry that the board can take. It is given without the piece that is rerolled."""
    field = state.field
    used = [piece.kind for piece in field.pieces]
    kinds = []
    for kind in entry.kinds:
        band = field.rules[kind].band
        if state.terms.in_stock(kind, used) and (band is None or making.bare_pieces(field, kind, band)):
            kinds.append(kind)
    return kinds


def throw_again(state: Setup, index: int, stream: Stream) -> Roll:
    def reason_to_reroll(entry: Entry) -> RerollReason | None:
        return None if open_kinds(state, entry) else "count"

    rules = state.terms.rules
    return rules.roller.roll(rules.table.id, stream, index, veto=reason_to_reroll)


def successors(state: Setup, old: Piece, order: Order, stream: Stream, *, in_place: bool) -> Iterator[Piece]:
    """Pieces that might take another's place: there or nearby if `in_place`, and then wherever there is room."""
    field = state.field
    feature = field.rules[order.kind]
    if feature.band:
        for inner in sorted(making.bare_pieces(field, order.kind, feature.band), key=lambda p: gap(p.shape, old.shape)):
            yield making.band_round(field, order, feature.band, inner)
        return
    place = _place_of(field, old)
    has_no_other_shape = bool(feature.area and feature.area.footprint) and order.kind == old.kind
    if feature.line and in_place:
        order = replace(order, anchor=old.anchor if order.kind == old.kind else None)
        yield from filter(None, [siting.quick_line(state, order, stream, place, None)])
    elif feature.area and in_place and not has_no_other_shape:
        yield from chain.from_iterable(_areas_near(state, order, feature.area, place, lean, stream) for lean in LEANS)
    yield from siting.sited_pieces(state, order, stream)


def _place_of(field: Battlefield, piece: Piece) -> XY:
    middle = geometry.point_at(piece.path, geometry.length(piece.path) / 2)[0] if piece.path else None
    x, y = middle or geometry.middle(piece.outline)
    return geometry.snap((min(max(x, 0), field.board.width), min(max(y, 0), field.board.depth)))


def _areas_near(state: Setup, order: Order, area: Area, place: XY, lean: float, stream: Stream) -> Iterator[Piece]:
    field = state.field
    turns_freely = area.form != "circle" and area.across.min != area.across.max
    way = geometry.direction(stream.die(TURNS) / TURNS if turns_freely else 0)
    piece = making.area_at(field, siting.cutout_of(state, order, stream, lean), area, place, way)
    if area.against_edge:
        yield piece
        return
    room = Room(field, with_derived_fields(field.rules, piece), spare=ELBOW_ROOM)
    for shift in islice(room.near((0, 0)), PLACES_PER_SIZE):
        yield redrawn(piece, Motion(shift))
