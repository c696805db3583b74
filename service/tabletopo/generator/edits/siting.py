"""Finding a new piece a place, or a new line a course."""

from collections.abc import Iterator
from dataclasses import replace

from tabletopo.battlefield.deriving import with_piece
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.measures import gap, point_shape, polygon
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.forms import form_faults
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.dice.stream import Stream
from tabletopo.generator.edits.terms import setup_of
from tabletopo.generator.v1 import lines as first_generator
from tabletopo.generator.v1.cutouts import Cutout, Order, cut
from tabletopo.generator.v1.space import Space
from tabletopo.generator.v2.groundwork import site_cutout
from tabletopo.generator.v2.lines.siting import site_line
from tabletopo.generator.v2.lines.survey import Survey
from tabletopo.packs.features import Line
from tabletopo.setup.state import Setup

USUAL_LINES = 2
"""How many lines a board is expected to have, which sets how long a new one is drawn."""
LEAST_GAP = 0.25
"""Inches that a new piece keeps from others, where room is short."""


def cutout_of(state: Setup, order: Order, stream: Stream, lean: float = 0, line_count: int = 1) -> Cutout:
    footprint = state.terms.stock.footprint(order.kind, used=())
    return cut(state.terms, replace(order, footprint=footprint), stream, lean, line_count)


def sited_pieces(state: Setup, order: Order, stream: Stream, width: float | None = None) -> Iterator[Piece]:
    """Legal pieces at places of the placer's choosing. The first have room to spare, and the last are small."""
    if not state.field.rules[order.kind].line:
        for least_gap, lean in ((None, 0), (LEAST_GAP, -1)):
            survey = Survey(state.terms, state.field, least_gap)
            yield from filter(None, [site_cutout(survey, cutout_of(state, order, stream, lean), stream).piece])
        return
    for search in (quick_line, searched_line):
        yield from filter(None, [search(state, order, stream, None, width)])


def searched_line(state: Setup, order: Order, stream: Stream, through: XY | None, width: float | None) -> Piece | None:
    """A legal line by generator 2's search, which can make one pass through a point."""
    if through and _is_taken(state, _line_rule(state, order), through):
        return None
    cutout = cutout_of(state, order, stream, line_count=USUAL_LINES)
    survey = Survey(state.terms, state.field, LEAST_GAP)
    line = site_line(survey, replace(cutout, width=width or cutout.width), stream, through)
    return line.piece if line and width in (None, line.piece.width) else None


def _is_taken(state: Setup, rule: Line, point: XY) -> bool:
    """Whether a point lies in an area that such a line cannot enter, so that a search would be wasted."""
    features = [(piece, state.field.rules[piece.kind]) for piece in state.field.pieces]
    areas = [piece for piece, feature in features if feature.area and feature.id not in rule.ends_at]
    return any(gap(piece.shape, point_shape(point)) == 0 for piece in areas)


def quick_line(state: Setup, order: Order, stream: Stream, point: XY | None, width: float | None) -> Piece | None:
    """A legal line by generator 1's search, which is far quicker but only comes as near to a point as it happens to."""
    space = Space(setup_of(state.field).terms, state.field, 1)
    cutout = cutout_of(state, order, stream, line_count=USUAL_LINES)
    cutout = replace(cutout, width=width or cutout.width)
    piece = first_generator.site_line(space, cutout, _line_rule(state, order), stream, point)
    return piece if piece and _fits(state, piece) else None


def _line_rule(state: Setup, order: Order) -> Line:
    rule = state.field.rules[order.kind].line
    assert rule is not None, "Only a line is given a course."
    return rule


def _fits(state: Setup, piece: Piece) -> bool:
    """Whether a line is legal and, where it is to have a twin, keeps off that."""
    if any(form_faults(state.field.rules, piece)):
        return False
    field = with_piece(state.field, piece)
    mirrored = polygon(tuple(field.board.opposite(corner) for corner in piece.outline))
    if state.terms.copies == 2 and piece.shape.intersects(mirrored):
        return False
    return not any(piece_faults(field, field.pieces[-1], field.pieces))
