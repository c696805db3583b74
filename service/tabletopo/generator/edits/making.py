"""Making the piece that an `add` asks for."""

from dataclasses import replace
from itertools import count

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import INWARD
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import gap, is_sound, point_shape
from tabletopo.battlefield.outlines import band_outline, line_outline
from tabletopo.battlefield.pieces import Part, Piece
from tabletopo.battlefield.referee.forms import form_faults
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import illegal, size_faults
from tabletopo.dice.stream import Stream
from tabletopo.faults import either, refusal, refuse_any, unknown
from tabletopo.generator.edits import lines
from tabletopo.generator.edits.documents import AddEdit
from tabletopo.generator.edits.motions import Motion, against, offset, redrawn
from tabletopo.generator.edits.siting import cutout_of, searched_line, sited_pieces
from tabletopo.generator.v1.cutouts import Cutout, Order
from tabletopo.generator.v1.furnishing import furnished
from tabletopo.generator.v1.shaping import crossing_of
from tabletopo.packs.features import Area, Band, Feature, Line, kinds_of
from tabletopo.setup.state import Setup, twin_id

LONGEST_ID = 64
_FIELDS_OF_AREAS = ("outline", "parts", "trails")
_FIELDS_OF_LINES = ("path", "width", "crossings", "anchor")
_FIELDS_OF_BANDS = ("anchor",)


def feature_of(field: Battlefield, kind: str) -> Feature:
    """Refuses a kind that is no piece of the theme."""
    if kind not in field.rules.piece_kinds:
        raise refusal("invalid", unknown("kind", kind, field.rules.piece_kinds), rule=Rule.UNKNOWN_KIND, where="kind")
    return field.rules[kind]


def check_variant(feature: Feature, variant: str | None) -> None:
    known = [form.id for form in feature.variants]
    if variant is None or variant in known:
        return
    message = unknown("variant", variant, known) if known else f"A {feature.kind} has no variants."
    raise refusal("invalid", message, rule=Rule.VARIANT, where="variant")


def ids_on(field: Battlefield) -> set[str]:
    return {piece.id for piece in field.pieces} | {trail.id for trail in field.trails}


def free_id(taken: set[str], letter: str) -> str:
    """The id after the highest that is taken, such as `p7`. That of its twin is free too."""
    numbers = [name[1:] for name in taken if name.startswith(letter)]
    highest = max((int(number) for number in numbers if number.isdecimal() and len(number) < 10), default=0)
    names = (f"{letter}{number}" for number in count(highest + 1))
    return next(name for name in names if name not in taken and twin_id(name) not in taken)


def order_of(field: Battlefield, piece_id: str, kind: str, variant: str | None, stream: Stream) -> Order:
    """Left out, the variant is drawn."""
    feature = field.rules[kind]
    if variant is None and feature.variants:
        variant = stream.pick(feature.variants).id
    return Order(piece_id, kind, variant)


def made_piece(state: Setup, edit: AddEdit, order: Order, stream: Stream) -> Piece:
    """It may not be legal where it stands. Its shape does not depend on `at`, unless it is a line."""
    feature = state.field.rules[order.kind]
    _check_fields(edit, feature)
    if edit.anchor and state.field.piece(edit.anchor) is None:
        known = [piece.id for piece in state.field.pieces]
        raise refusal("invalid", unknown("piece", edit.anchor, known), rule=Rule.UNKNOWN_ID, where="anchor")
    if feature.line and edit.width is not None:
        title = f"The new {feature.kind}"
        refuse_any("illegal", size_faults(Rule.WIDTH, order.id, title, edit.width, feature.line.legal_width, "wide"))
    if feature.band:
        return band_round(state.field, order, feature.band, _inner(state.field, edit, feature.band))
    if feature.line and edit.path:
        piece = _drawn_line(state, edit, order, feature.line, edit.path)
    elif feature.area and edit.outline:
        piece = _drawn_area(state, edit, order, edit.outline, stream)
    elif feature.area and edit.at:
        piece = area_at(state.field, cutout_of(state, order, stream), feature.area, edit.at, (1.0, 0.0))
    else:
        piece = _sited(state, edit, replace(order, anchor=edit.anchor), stream)
    return piece.but(height=edit.height) if edit.height else piece


def _check_fields(edit: AddEdit, feature: Feature) -> None:
    takes = _FIELDS_OF_AREAS if feature.area else _FIELDS_OF_LINES if feature.line else _FIELDS_OF_BANDS
    for name in (*_FIELDS_OF_AREAS, *_FIELDS_OF_LINES):
        if getattr(edit, name) is not None and name not in takes:
            raise refusal("invalid", f"A {feature.kind} takes no {name}.", rule="invalid-field", where=name)
    for name, needed in (("parts", "outline"), ("crossings", "path")):
        if getattr(edit, name) is not None and getattr(edit, needed) is None:
            raise refusal("invalid", f"With {name}, give the {needed} too.", rule="missing-field", where=needed)


def bare_pieces(field: Battlefield, kind: str, band: Band) -> list[Piece]:
    """Those that a band of this kind could still surround."""
    taken = [piece.anchor for piece in field.pieces if piece.kind == kind]
    return [piece for piece in field.pieces if piece.kind in kinds_of(band.around) and piece.id not in taken]


def _inner(field: Battlefield, edit: AddEdit, band: Band) -> Piece:
    if named := field.piece(edit.anchor):
        return named
    bare = bare_pieces(field, edit.kind, band)
    if not bare:
        message = f"The board has no {either(kinds_of(band.around))} that a {edit.kind} could still surround."
        raise illegal(Rule.ANCHOR, "anchor", message, 0, 1)
    near = point_shape(edit.at or geometry.middle(bare[0].outline))
    return min(bare, key=lambda piece: gap(piece.shape, near))


def band_round(field: Battlefield, order: Order, band: Band, inner: Piece) -> Piece:
    outline = band_outline(inner.outline, band.width, field.board)
    return Piece(id=order.id, kind=order.kind, variant=order.variant, outline=outline, anchor=inner.id)


def area_at(field: Battlefield, cutout: Cutout, area: Area, at: XY, way: XY) -> Piece:
    """One that belongs against an edge goes to the nearest, and faces the board."""
    edge = field.board.nearest_edge(at)
    # It is drawn on the board and then carried, so that its corners are rounded alike wherever it stands.
    piece = cutout.stood(geometry.snap(field.board.centre), INWARD[edge] if area.against_edge else way)
    piece = redrawn(piece, Motion(offset(geometry.middle(piece.outline), at)))
    return against(field.board, piece, edge) if area.against_edge else piece


def _to_its_place(edit: AddEdit, drawn: Points) -> Motion:
    return Motion(offset(geometry.middle(drawn), edit.at)) if edit.at else Motion()


def _drawn_area(state: Setup, edit: AddEdit, order: Order, outline: Points, stream: Stream) -> Piece:
    field = state.field
    parts = [Part(kind=part.kind, outline=part.outline, path=part.path) for part in edit.parts or ()]
    piece = Piece(id=order.id, kind=order.kind, variant=order.variant, outline=outline, parts=parts)
    refuse_any("illegal", form_faults(field.rules, piece))
    piece = redrawn(piece, _to_its_place(edit, outline))
    if edit.parts is None and is_sound(piece.outline):
        front = INWARD[field.board.nearest_edge(geometry.middle(piece.outline))]
        piece = piece.but(parts=furnished(field.rules, order.kind, order.variant, piece.outline, front, stream))
    area = field.rules[order.kind].area
    heights = area.height if area else None
    return piece.but(height=geometry.grid((heights.min + heights.max) / 2)) if heights else piece


def _drawn_line(state: Setup, edit: AddEdit, order: Order, rule: Line, path: Points) -> Piece:
    field = state.field
    usual = rule.usual_width or rule.width
    width = geometry.grid((usual.min + usual.max) / 2) if edit.width is None else edit.width
    outline = line_outline(path, width, field.board, tapers=rule.tapers)
    piece = Piece(id=order.id, kind=order.kind, variant=order.variant, outline=path, path=path, width=width)
    piece = piece.but(outline=outline, crossings=[crossing_of(state, piece, plan) for plan in edit.crossings or ()])
    piece = redrawn(piece, _to_its_place(edit, path))
    terminus = field.piece(edit.anchor) or lines.terminus_of(field, piece)
    return lines.fitted_line(field.board, piece.but(anchor=terminus.id if terminus else None), rule, terminus)


def _sited(state: Setup, edit: AddEdit, order: Order, stream: Stream) -> Piece:
    outside = state.field.board.overhang((edit.at,)) if edit.at else 0
    if outside > 0:
        raise illegal(Rule.ON_BOARD, order.id, f"That point is {outside:g} in off the board.", outside, 0)
    if edit.at:
        piece = searched_line(state, order, stream, edit.at, edit.width)
    else:
        piece = next(sited_pieces(state, order, stream, edit.width), None)
    if piece is None:
        place = f" through {edit.at[0]:g}, {edit.at[1]:g}" if edit.at else ""
        raise illegal(Rule.NO_ROOM, order.id, f"No room was found for a {order.kind}{place}.", 0, 1)
    return piece
