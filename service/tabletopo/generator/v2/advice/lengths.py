"""Lines of a length that a player chooses, and a long one to offer where the placer would draw only short ones."""

from collections.abc import Iterator
from dataclasses import replace

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.faults import Refusal
from tabletopo.generator.v1.cutouts import Order
from tabletopo.generator.v1.suggesting import order_for, placers_share
from tabletopo.generator.v2.drafting import cut_from_stock
from tabletopo.generator.v2.lines.siting import site_line
from tabletopo.generator.v2.lines.survey import Survey
from tabletopo.setup import moves
from tabletopo.setup.actions import LENGTH_TOLERANCE
from tabletopo.setup.state import Setup
from tabletopo.setup.stock import Footprint

CLEARLY_LONG = 1.2
"""The length of a long line that is offered, as a multiple of the most that a short one may have."""


def lines_of_length(
    state: Setup, order: Order, length: float, stream: Stream, *, width: float | None = None, through: XY | None = None
) -> Iterator[Piece]:
    """Courses that keep the placer's gap, and then any that do not. They have yet to be put to the referee."""
    width = width or cut_from_stock(state, order, stream).width
    # A footprint is what binds the placer to a length.
    sized = replace(order, footprint=Footprint.model_construct(length=length, width=width), short_only=False)
    for gap in (None, 0):
        survey = Survey(state.terms, state.field, gap)
        line = site_line(survey, cut_from_stock(state, sized, stream), stream, through)
        if line is None or line.piece.width != width:
            continue
        if abs(geometry.length(line.piece.path or ()) - length) <= LENGTH_TOLERANCE:
            yield placers_share(state, line.piece)


def long_idea(state: Setup, offered: list[Piece], stream: Stream) -> Piece | None:
    """A legal long line, if all that are offered are short, though the other player might agree to more."""
    most_short = state.field.board.longest / 2
    paths = [piece.path for piece in offered if piece.path]
    if moves.due_now(state).short_only or any(geometry.length(line) > most_short for line in paths):
        return None
    for kind, variant in dict.fromkeys((piece.kind, piece.variant) for piece in offered):
        rule = state.terms.rules[kind].line
        order = order_for(state, kind, variant, None)
        if rule is None or rule.long is None or order.footprint:
            continue
        for line in lines_of_length(state, order, round(CLEARLY_LONG * most_short), stream):
            try:
                moves.place(state, line)
            except Refusal:
                continue
            return line
    return None
