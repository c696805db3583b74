"""Generator 1's rolls, kinds and sizes, with the real pieces and crossings that the stock has for them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import narrowest
from tabletopo.battlefield.pieces import RealPiece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1 import drafting
from tabletopo.generator.v1.cutouts import Cutout, Order, cut
from tabletopo.generator.v1.drafting import Draft
from tabletopo.generator.v2.centre import minding_the_centre
from tabletopo.setup.state import Setup
from tabletopo.setup.terms import Terms

NARROWEST_WITH_PARTS = 3.5
"""Inches."""


@dataclass(frozen=True)
class RealCutout(Cutout):
    made_of: tuple[list[RealPiece] | None, ...] = ()
    """For the piece, and then for any twin. None where the stock gives no name and no size."""


def draft(state: Setup, key: bytes) -> Draft:
    plan = drafting.draft(minding_the_centre(state), key)
    if not state.terms.options.stock:
        return plan
    cutouts = _with_crossings_at_hand(state, plan.cutouts, Stream(key, "short"))
    earlier = Counter(state.used)
    real_cutouts: list[Cutout] = []
    for cutout in cutouts:
        kind = cutout.order.kind
        copies = _copies(state.terms, cutout)
        made_of = tuple(_made_of(state.terms, kind, earlier[kind] + copy) for copy in range(copies))
        real_cutouts.append(RealCutout(**vars(_bare_if_narrow(state.terms, cutout)), made_of=made_of))
        earlier[kind] += copies
    return Draft(plan.rolls, real_cutouts)


def cut_from_stock(state: Setup, order: Order, stream: Stream, lean: float = 0, lines: int = 1) -> Cutout:
    """One piece for the turn that is due, as the stock can build it."""
    cutout = _bare_if_narrow(state.terms, cut(state.terms, order, stream, lean, lines))
    return _with_crossings_at_hand(state, [cutout], stream)[0]


def _bare_if_narrow(terms: Terms, cutout: Cutout) -> Cutout:
    """A real piece with no room for walls and their gaps is drawn without them, if its rules allow that."""
    order = cutout.order
    if not (order.footprint and cutout.parts) or narrowest(cutout.outline) >= NARROWEST_WITH_PARTS:
        return cutout
    needs_parts = any(rule.least for rule in terms.rules[order.kind].part_rules(order.variant))
    return cutout if needs_parts else replace(cutout, parts=())


def _copies(terms: Terms, cutout: Cutout) -> int:
    return 1 if cutout.order.central else terms.copies


def _made_of(terms: Terms, kind: str, earlier: int) -> list[RealPiece] | None:
    makeup = terms.stock.makeup(kind, earlier)
    if not any(item.name or item.size for item in makeup):
        return None
    return [item.real(item.count, terms.rules[kind].name) for item in makeup]


def with_real_pieces(field: Battlefield, plan: Draft) -> Battlefield:
    """The field with each piece of a draft marked with what it is made of."""
    made_of = {cutout.order.id: cutout.made_of for cutout in plan.cutouts if isinstance(cutout, RealCutout)}
    marked = []
    for piece in field.pieces:
        if own_and_twins := made_of.get(piece.twin_of or piece.id):
            marked.append(piece.but(made_of=own_and_twins[-1] if piece.twin_of else own_and_twins[0]))
    return field.with_pieces(*marked) if marked else field


def _with_crossings_at_hand(state: Setup, cutouts: Sequence[Cutout], stream: Stream) -> list[Cutout]:
    """Lines keep the crossings that were drawn for them, or take another kind, or go without, as the stock allows."""
    terms = state.terms
    stock = terms.stock
    if not stock.crossings:
        return list(cutouts)
    left = {kind: count // terms.copies for kind, count in stock.crossings_left(state.field.pieces).items()}

    def take(cutout: Cutout, wanted: Sequence[str]) -> list[str]:
        taken = []
        for drawn in wanted:
            choices = [drawn, *stock.crossings_of(cutout.order.kind)]
            kind = next((choice for choice in choices if left.get(choice, math.inf) > 0), None)
            if kind in left:
                left[kind] -= 1
            if kind:
                taken.append(kind)
        return taken

    # What the rules demand is served first, so that no optional bridge takes a river's only one.
    needs = [stock.crossings_needed(cutout.order.kind) for cutout in cutouts]
    vital = [take(cutout, cutout.crossings[:need]) for cutout, need in zip(cutouts, needs, strict=True)]
    served = []
    for cutout, need, first in zip(cutouts, needs, vital, strict=True):
        crossings = (*first, *take(cutout, cutout.crossings[need:]))
        served.append(_with_crossings(terms, cutout, crossings, stream))
    return served


def _with_crossings(terms: Terms, cutout: Cutout, crossings: tuple[str, ...], stream: Stream) -> Cutout:
    """A long line must have all its crossings, so one that lacks any is drawn again, short."""
    line = terms.rules[cutout.order.kind].line
    if line and line.long and len(crossings) < len(line.long.crossings) and not cutout.order.footprint:
        order = replace(cutout.order, short_only=True)
        is_long = cutout.length > terms.stock.long_from
        cutout = cut(terms, order, stream) if is_long else replace(cutout, order=order)
    return replace(cutout, crossings=crossings)


def shopping_list(state: Setup, key: bytes) -> list[tuple[str, str | None]]:
    """The kind and the variant of each piece and crossing of a fresh board."""
    if not state.terms.stock.crossings:
        return drafting.shopping_list(minding_the_centre(state), key)
    things: list[tuple[str, str | None]] = []
    for cutout in draft(state, key).cutouts:
        for_one = [(cutout.order.kind, cutout.order.variant), *((kind, None) for kind in cutout.crossings)]
        things += for_one * _copies(state.terms, cutout)
    return things
