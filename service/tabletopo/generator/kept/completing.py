"""Laying out a board round pieces that stay put. Each stands in for one of the pieces that the dice call for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from tabletopo.battlefield.deriving import twin_piece, with_piece
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.pricing import judging_work
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import deviation_for, fault
from tabletopo.battlefield.referee.whole import obstruction_faults
from tabletopo.dice.stream import child, root
from tabletopo.generator.kept.drafting import draft_round
from tabletopo.generator.kept.standing import standing_field
from tabletopo.generator.v1.drafting import Draft
from tabletopo.generator.v2.control_points import place_the_rest
from tabletopo.generator.v2.placer import best_board
from tabletopo.setup.state import Setup, twin_id
from tabletopo.setup.terms import Terms

JUDGINGS = 2
"""Kept pieces are judged when they are stood, and measured again with the finished board."""


def keeping_work(terms: Terms, whole: Sequence[Piece]) -> float:
    """The units of work that pieces which a caller gave add to a layout."""
    if not whole:
        return 0
    return JUDGINGS * judging_work(Layout(theme=terms.rules.theme.id, board=terms.board, pieces=list(whole)))


def complete_round(terms: Terms, kept: Sequence[Piece], seed: str) -> Setup:
    """A finished set-up. Refuses kept pieces that are not legal on it."""
    key = root(seed)
    state, plan, roll_indexes = draft_round(terms, standing_field(terms, kept), key)
    search_key = child(key, f"keep/arrangement/{terms.options.arrangement or ''}")
    return place_the_rest(best_board(state, plan, search_key, partial(_stand_all, roll_indexes)), key)


def _stand_all(roll_indexes: dict[str, int], state: Setup, plan: Draft, pieces: dict[str, Piece]) -> Setup:
    """No turns are taken, since the kept pieces have had theirs out of order. The referee still sees each piece."""
    field = state.field
    deviations = []
    for order in (cutout.order for cutout in plan.cutouts):
        piece = pieces.get(order.id)
        is_twinned = state.terms.copies == 2 and not order.central
        after = _with_legal(field, piece.but(roll_index=roll_indexes.get(order.id)), is_twinned) if piece else None
        if after:
            field = after
        elif not (order.anchor and roll_indexes.get(order.anchor, -1) == roll_indexes.get(order.id)):
            deviations.append(deviation_for(fault(Rule.NO_ROOM, None, f"No room was found for {order.kind}.")))
    return replace(state, field=field, deviations=tuple(deviations))


def _with_legal(field: Battlefield, piece: Piece, is_twinned: bool) -> Battlefield | None:
    after = with_piece(field, piece)
    if is_twinned:
        names = [other.id for other in after.pieces]
        twin_ids = {name: twin_id(name) if twin_id(name) in names else name for name in names}
        anchored = piece if piece.anchor in names else piece.but(anchor=None)
        after = with_piece(after, twin_piece(field.board, anchored, twin_ids | {piece.id: twin_id(piece.id)}))
    added = after.pieces[len(field.pieces) :]
    faults = chain(*(piece_faults(after, each, after.pieces) for each in added), obstruction_faults(after))
    return None if any(faults) else after
