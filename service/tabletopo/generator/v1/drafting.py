"""The first step of a layout: rolls, kinds, choices and sizes."""

from dataclasses import dataclass
from math import fsum

from tabletopo.battlefield.geometry import signed_area
from tabletopo.dice.stream import Stream, roll_stream
from tabletopo.generator.v1.cutouts import Cutout, Order, cut
from tabletopo.packs.features import kinds_of
from tabletopo.packs.rolling import Roll
from tabletopo.setup.moves import throw
from tabletopo.setup.state import Setup, addition, open_variants, rolled_trails, stocked_kinds
from tabletopo.setup.terms import Terms

USUAL_TRAIL = 21


@dataclass(frozen=True)
class Draft:
    """All that a set-up has still to roll and to place."""

    rolls: list[Roll]
    """Every roll of the board, with those already made."""
    cutouts: list[Cutout]


def draft(state: Setup, key: bytes) -> Draft:
    rolls = list(state.rolls)
    orders = _orders(state, key, rolls)
    lines = sum(bool(state.terms.rules[each.kind].line) for each in orders) + sum(
        bool(p.path) for p in state.field.pieces
    )

    def cutouts(lean: float) -> list[Cutout]:
        return [cut(state.terms, order, Stream(key, f"size/{order.id}"), lean, lines) for order in orders]

    usual = cutouts(0)
    lean = _lean(state, usual, sum(rolled_trails(roll) for roll in rolls))
    return Draft(rolls, cutouts(lean) if lean else usual)


def shopping_list(state: Setup, key: bytes) -> list[tuple[str, str | None]]:
    """The kind and the variant of each piece and crossing of a fresh board, with no shapes drawn."""
    terms, orders = state.terms, _orders(state, key, [])
    lines = [order for order in orders if terms.rules[order.kind].line]
    things = [(order.kind, order.variant) for order in orders for _ in range(1 if order.central else terms.copies)]
    for order in lines:
        crossings = cut(terms, order, Stream(key, f"size/{order.id}"), 0, len(lines)).crossings
        things += [(kind, None) for kind in crossings * terms.copies]
    return things


def _orders(state: Setup, key: bytes, rolls: list[Roll]) -> list[Order]:
    """What each turn to come calls for. Its rolls are added to `rolls`."""
    return _quota_orders(state, key, rolls) if state.terms.quota_kinds else _table_orders(state, key, rolls)


def _quota_orders(state: Setup, key: bytes, rolls: list[Roll]) -> list[Order]:
    terms, stream = state.terms, Stream(key, "quota")
    if (count := state.count) is None:
        rolls.append(throw(terms, 0, (), roll_stream(key, 0)))
        count = rolls[0].total
    splits = terms.splits(count, state.used)
    # The evenest splits make the best boards, and have a piece of every kind wherever the count allows it.
    varied = [split for split in splits if all(split.values())] or splits
    split = stream.pick(sorted(varied, key=lambda each: max(each.values()))[:2])
    wanted = {kind: number - state.used.count(kind) for kind, number in split.items()}
    central = [kind for kind, number in wanted.items() if number % terms.copies]
    kinds = stream.shuffled([kind for kind, number in wanted.items() for _ in range(number // terms.copies)])
    used, orders = list(state.used), []
    for turn, kind in enumerate([*kinds, *central], start=state.turn):
        forms, alone = open_variants(terms, None, kind), turn - state.turn == len(kinds)
        footprint = terms.stock.footprint(kind, used, 1 if alone else terms.copies)
        orders.append(
            Order(state.id_at(turn), kind, stream.pick(forms) if forms else None, None, footprint, central=alone)
        )
        used += [kind] * terms.copies
    return orders


def _table_orders(state: Setup, key: bytes, rolls: list[Roll]) -> list[Order]:
    terms, used = state.terms, list(state.used)
    standing = [Order(piece.id, piece.kind, anchor=piece.anchor) for piece in state.field.pieces]
    orders: list[Order] = []

    def order(turn: int, kind: str, anchor: str | None, stream: Stream, *, added: bool = False) -> None:
        forms = open_variants(terms, rolls[turn], kind)
        short_only = bool(turn == state.turn and state.due and state.due.short_only)
        footprint = terms.stock.footprint(kind, used, terms.copies)
        variant = stream.pick(forms) if forms else None
        trails = rolled_trails(rolls[turn])
        orders.append(
            Order(state.id_at(turn, added=added), kind, variant, anchor, footprint, short_only, trails=trails)
        )
        used.extend([kind] * terms.copies)

    last = state.turn + state.turns_left
    for turn in range(state.turn, last):
        stream = Stream(key, f"choice/{turn}")
        if turn == len(rolls):
            rolls.append(throw(terms, turn, used, roll_stream(key, turn)))
        if not (turn == state.turn and state.due and state.due.addition):
            order(turn, *_choose(terms, stocked_kinds(terms, rolls[turn], used), standing + orders, stream), stream)
        if kind := addition(terms, rolls[turn], used, last - turn - 1):
            order(turn, kind, state.id_at(turn), stream, added=True)
    return orders


def _choose(terms: Terms, kinds: list[str], earlier: list[Order], stream: Stream) -> tuple[str, str | None]:
    """A kind, and the earlier piece that it surrounds or leads to, if any."""
    options: list[tuple[str, str | None]] = []
    for kind in kinds:
        feature = terms.rules[kind]
        taken = [other.anchor for other in earlier if other.kind == kind]
        wanted = (
            feature.band.around
            if feature.band
            else feature.line.ends_at
            if feature.line and feature.line.bridges
            else []
        )
        anchors = [other.id for other in earlier if other.kind in kinds_of(wanted) and other.id not in taken]
        anchored: list[tuple[str, str | None]] = [(kind, stream.pick(anchors))] if anchors else []
        options += anchored if feature.band else [(kind, None), (kind, None), *anchored]
    return stream.pick(options)


def _lean(state: Setup, cutouts: list[Cutout], trails: int) -> float:
    """How to steer sizes: down on a crowded board, and towards the band of cover on a jungle."""
    terms, rules = state.terms, state.terms.rules
    gap, board = terms.options.gap, terms.board.area / terms.copies
    areas = [(abs(signed_area(each.outline)) if each.outline else each.width * each.length) for each in cutouts]
    margins = [gap * (3 * each.radius + gap if each.outline else each.length) for each in cutouts]
    standing = [(piece.kind, abs(signed_area(piece.outline))) for piece in state.field.pieces]
    crowding = fsum([*areas, *margins, *(1.4 * area for _, area in standing)]) / board
    lean = -min(1.0, max(0.0, (crowding - 0.36) * 5))
    if not (ground := rules.theme.ground):
        return lean
    sized = [*standing, *zip((each.order.kind for each in cutouts), areas, strict=True)]
    trails += sum(2 * len(each.crossings) for each in cutouts)
    cleared = fsum(area for kind, area in sized if not rules[kind].overgrown) + trails * USUAL_TRAIL * rules.trail_width
    cover = 1 - cleared / board
    if cover > ground.cover.max - 0.02 and ground.cover.max < 1 and not lean:
        return min(1.0, (cover - ground.cover.max + 0.02) * 50)
    return min(lean, max(-1.0, (cover - ground.cover.min - 0.05) * 10), 0.0)
