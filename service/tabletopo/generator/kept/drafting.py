"""What is left to place, once each kept piece has taken the place of one that the dice call for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import illegal
from tabletopo.dice.stream import roll_stream
from tabletopo.generator.edits.following import is_central
from tabletopo.generator.edits.making import free_id, ids_on
from tabletopo.generator.v1.cutouts import Cutout, Order
from tabletopo.generator.v1.drafting import Draft
from tabletopo.generator.v2.drafting import draft
from tabletopo.packs.rolling import RerollReason, Roll
from tabletopo.packs.tables import Entry
from tabletopo.setup.state import Setup, piece_id, start, twin_id
from tabletopo.setup.terms import Terms


class Remainder(NamedTuple):
    state: Setup
    """It has the kept pieces and every roll, and no turn of placing is left."""
    plan: Draft
    roll_indexes: dict[str, int]
    """By id, the roll that called for each piece, kept or not."""


def draft_round(terms: Terms, field: Battlefield, key: bytes) -> Remainder:
    """The seed's own pieces, less one like each that is kept. Where there is none like it, one roll gives way."""
    kept = [piece for piece in field.pieces if not piece.twin_of]
    plan = draft(start(terms), key)
    stand_ins = _matched(terms, field, kept, plan)
    strangers = [piece for piece in kept if piece.id not in stand_ins.values()]
    if strangers and terms.quota_kinds:
        plan = _quota_round(terms, field, key)
        stand_ins = {}
        strangers = []

    rolls = list(plan.rolls)
    indexes = _roll_indexes(terms, plan)
    kept_indexes = {name: indexes[slot] for slot, name in stand_ins.items() if slot in indexes}
    if terms.quota_kinds and rolls:
        kept_indexes = {piece.id: 0 for piece in kept}
    cutouts = [cutout for cutout in plan.cutouts if cutout.order.id not in stand_ins]
    for piece in strangers:
        if not _is_rolled(terms, piece, field):
            kept_indexes |= {piece.id: kept_indexes[piece.anchor]} if piece.anchor in kept_indexes else {}
            continue
        taken = set(kept_indexes.values())
        index = _giving_way(piece, [cutout.order for cutout in cutouts], indexes, taken, otherwise=len(rolls))
        rolls[index : index + 1] = [_roll_for(terms, piece.kind, index, key)]
        cutouts = [cutout for cutout in cutouts if indexes[cutout.order.id] != index]
        kept_indexes[piece.id] = index

    names = _names(field, cutouts) | stand_ins
    pieces = [piece.but(roll_index=kept_indexes.get(piece.twin_of or piece.id)) for piece in field.pieces]
    state = Setup(terms, field.with_pieces(*pieces), rolls=tuple(rolls))
    new_indexes = {names[cutout.order.id]: indexes[cutout.order.id] for cutout in cutouts if cutout.order.id in indexes}
    plan = Draft(rolls, [_renamed(cutout, names) for cutout in cutouts])
    return Remainder(replace(state, turn=state.turns_left), plan, kept_indexes | new_indexes)


def _matched(terms: Terms, field: Battlefield, kept: list[Piece], plan: Draft) -> dict[str, str]:
    """For the id of each drafted piece that a kept one stands in for, the id of that one. Like ids go together."""
    stand_ins: dict[str, str] = {}
    orders = [cutout.order for cutout in plan.cutouts]

    def like(piece: Piece) -> Iterator[Order]:
        central = terms.copies == 2 and is_central(field.board, piece)
        for order in orders:
            if order.id not in stand_ins and order.kind == piece.kind and order.central == central:
                yield order

    for piece in kept:
        if any(order.id == piece.id for order in like(piece)):
            stand_ins[piece.id] = piece.id
    for piece in kept:
        if piece.id in stand_ins.values():
            continue
        # A piece that hangs on another can stand in only for one that hangs on the same.
        fitting = [order for order in like(piece) if stand_ins.get(order.anchor or "") == piece.anchor]
        fitting = [order for order in fitting if piece.anchor or not order.anchor]
        if fitting:
            stand_ins[min(fitting, key=lambda order: order.variant != piece.variant).id] = piece.id
    return stand_ins


def _quota_round(terms: Terms, field: Battlefield, key: bytes) -> Draft:
    """A quota or a list is shared out anew, with the kept pieces counted in."""
    used = tuple(piece.kind for piece in field.pieces)
    state = replace(start(terms), field=field, used=used)
    counts = [state.count] if state.count else [entry.min for entry in terms.rules.table.entries]
    if not any(terms.splits(count, used) for count in counts):
        held = ", ".join(f"{used.count(kind)} {kind}" for kind in terms.quota_kinds if kind in used)
        rule = Rule.KIND_COUNT if terms.listed else Rule.QUOTA
        raise illegal(rule, "keep", f"No board of this theme, with this stock, has {held}. Keep fewer.")
    if state.count is None:

        def reason_to_reroll(entry: Entry) -> RerollReason | None:
            return None if terms.splits(entry.min, used) else "keep"

        roll = terms.rules.roller.roll(terms.rules.table.id, roll_stream(key, 0), 0, veto=reason_to_reroll)
        state = replace(state, rolls=(roll,))
    return draft(state, key)


def _roll_indexes(terms: Terms, plan: Draft) -> dict[str, int]:
    if terms.quota_kinds:
        return {cutout.order.id: 0 for cutout in plan.cutouts if plan.rolls}
    return {piece_id(turn, added=added): turn for turn in range(len(plan.rolls)) for added in (False, True)}


def _is_rolled(terms: Terms, piece: Piece, field: Battlefield) -> bool:
    """Whether a piece takes a roll of its own, unlike one that came with another's."""
    anchor = field.piece(piece.anchor)
    came_with_it = anchor is not None and piece.roll_index is not None and piece.roll_index == anchor.roll_index
    return not came_with_it and any(piece.kind in each.kinds for each in terms.rules.table.entries if not each.reroll)


def _giving_way(piece: Piece, orders: list[Order], indexes: dict[str, int], taken: set[int], otherwise: int) -> int:
    """The roll that makes way for a piece: that of its own id, or else the last, but not one that others hang on."""
    anchors = {order.anchor for order in orders}
    free = [order for order in reversed(orders) if indexes[order.id] not in taken]
    if not free:
        return otherwise
    return indexes[min(free, key=lambda order: (order.id in anchors, order.id != piece.id)).id]


def _roll_for(terms: Terms, kind: str, index: int, key: bytes) -> Roll:
    def reason_to_reroll(entry: Entry) -> RerollReason | None:
        return None if kind in entry.kinds else "keep"

    return terms.rules.roller.roll(terms.rules.table.id, roll_stream(key, index), index, veto=reason_to_reroll)


def _names(field: Battlefield, cutouts: list[Cutout]) -> dict[str, str]:
    """For each drafted piece's id, the one that it is to have: the same, unless a kept piece has that."""
    kept = ids_on(field)
    taken = kept | {cutout.order.id for cutout in cutouts}
    names = {}
    for cutout in cutouts:
        name = cutout.order.id
        if name in kept or twin_id(name) in kept:
            name = free_id(taken, "p")
            taken.add(name)
        names[cutout.order.id] = name
    return names


def _renamed(cutout: Cutout, names: dict[str, str]) -> Cutout:
    order = cutout.order
    return replace(cutout, order=replace(order, id=names[order.id], anchor=names.get(order.anchor or "")))
