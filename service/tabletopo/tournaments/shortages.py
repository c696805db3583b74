"""What a deal leaves short or unused, and what would fix it, in an organiser's words."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tabletopo.faults import Fault, either
from tabletopo.packs.features import kind_of
from tabletopo.setup.near_sizes import are_near, square_inches
from tabletopo.setup.stock import StockItem
from tabletopo.setup.terms import Terms
from tabletopo.tournaments.hands import Pile

MOST_LISTED = 12
"""The things that one sentence names."""


def _listing(phrases: Iterable[str]) -> str:
    """As in "a, b and c"."""
    named = list(phrases)
    if len(named) > MOST_LISTED:
        named[MOST_LISTED:] = [f"{len(named) - MOST_LISTED} others"]
    *others, last = named
    return f"{', '.join(others)} and {last}" if others else last


def _some_tables(count: int, tables: int) -> str:
    return "every table" if count == tables else f"{count} of the {tables} tables"


def _lacking(by_table: Sequence[Terms], wanted: Mapping[str, int]) -> dict[str, int]:
    """By kind, how many more pieces it takes for every table to have so many."""
    lacking = {}
    for kind, count in wanted.items():
        if short := sum(max(0, count - terms.stock.owned(kind)) for terms in by_table):
            lacking[kind] = int(short)
    return lacking


def on_stranded_tables(round_terms: Terms, by_table: Sequence[Terms], stranded: int) -> str:
    """Why some tables can make no board at all."""
    tables = len(by_table)
    opening = f"In {round_terms.rules.theme.id}, the stock is too little for {_some_tables(stranded, tables)}."
    fewer = f", or play on {tables - stranded} tables" if stranded < tables else ""
    if not round_terms.quota_kinds:
        return f"{opening} Add {stranded * round_terms.copies} pieces that it rolls for{fewer}."
    counts = [round_terms.options.rolls] if round_terms.options.rolls else []
    counts = counts or [entry.min for entry in round_terms.rules.table.entries]
    splits = [split for count in counts for split in round_terms.splits(count)]
    if not splits:
        return opening
    nearest = min(splits, key=lambda split: sum(_lacking(by_table, split).values()))
    needs = _listing(f"{count} {kind}" for kind, count in nearest.items() if count)
    more = [f"{count} {kind}" for kind, count in _lacking(by_table, nearest).items()]
    return f"{opening} A board takes {needs}." + (f" Add {_listing(more)}, or play on fewer tables." if more else "")


def on_tables(round_terms: Terms, by_table: Sequence[Terms]) -> Iterator[str]:
    """Where boards will be barer than their theme would have them, or will ask for what is not listed."""
    yield from _on_rolls(round_terms, by_table)
    yield from _on_demanded_kinds(round_terms, by_table)
    yield from _on_crossings(by_table)
    first = by_table[0]
    unlimited = [kind for kind in first.opening_kinds if first.stock.owned(kind) == math.inf]
    if unlimited and first.options.stock:
        yield (
            f"The stock lists no {either(unlimited)}, so {first.rules.theme.id} may ask for any number of those. "
            'If the list is all there is, turn on "stock only".'
        )


def _on_rolls(round_terms: Terms, by_table: Sequence[Terms]) -> Iterator[str]:
    wanted = round_terms.turns(round_terms.most_rolls) * round_terms.copies
    rolls = [terms.most_rolls for terms in by_table]
    if min(rolls) < round_terms.most_rolls:
        had = f"{min(rolls)} to {max(rolls)}" if min(rolls) < max(rolls) else f"{min(rolls)}"
        more = sum(wanted - count for count in rolls if count < round_terms.most_rolls)
        yield (
            f"A full board of {round_terms.rules.theme.id} has {wanted} pieces, and the stock gives a table {had}. "
            f"{more} more would fill all {len(rolls)} tables."
        )


def _on_demanded_kinds(round_terms: Terms, by_table: Sequence[Terms]) -> Iterator[str]:
    theme = round_terms.rules.theme
    for count in theme.counts or ():
        kind = kind_of(count.feature)
        least = math.ceil(count.least / round_terms.copies) * round_terms.copies
        if more := _lacking(by_table, {kind: least}).get(kind):
            short = sum(terms.stock.owned(kind) < least for terms in by_table)
            yield (
                f"A board of {theme.id} should have at least {least} {kind}, and that is too many for "
                f"{_some_tables(short, len(by_table))}. {more} more would fix it."
            )


def _on_crossings(by_table: Sequence[Terms]) -> Iterator[str]:
    for kind in by_table[0].stock.lots:
        stocks = [terms.stock for terms in by_table if terms.stock.left(kind) < terms.stock.owned(kind)]
        if stocks:
            more = sum((stock.owned(kind) - stock.left(kind)) * stock.crossings_needed(kind) for stock in stocks)
            yield (
                f"A {kind} needs a {either(stocks[0].crossings_of(kind))}, so one stays in the box at "
                f"{_some_tables(len(stocks), len(by_table))}. {more:g} more of those would fix it."
            )


def on_sizes(round_terms: Terms, misfits: Sequence[Fault]) -> Iterator[str]:
    for fault in misfits[:MOST_LISTED]:
        yield f"{fault.message} In {round_terms.rules.theme.id} it stays in the cupboard."
    if len(misfits) > MOST_LISTED:
        yield f"{len(misfits) - MOST_LISTED} more items have sizes that {round_terms.rules.theme.id} cannot take."


def on_cupboard(
    spare_by_pile: Sequence[tuple[Pile, Sequence[StockItem]]], tables: int, copies: int, *, alike: bool
) -> Iterator[str]:
    """Pieces that are left because they do not go round. A surplus is worth no warning."""
    stuck = [(pile, spare) for pile, spare in spare_by_pile if spare and not _is_surplus(pile, spare, tables, alike)]
    if not stuck:
        return
    left = _listing(
        f"{item.count} x {item.real(1, pile.feature.name).label}" for pile, spare in stuck for item in spare
    )
    if not alike:
        cause = "having no twin of a near size or being" if copies == 2 else "being"
        yield f"These stay in the cupboard, {cause} too few sections for a line: {left}."
        return
    each = "a pair" if copies == 2 else "one"
    more = [_to_go_round(pile, spare, tables * copies) for pile, spare in stuck]
    yield (
        f"All {tables} tables share a map, so these stay in the cupboard: {left}. "
        f"To give every table {each} more of a kind, add {either(more[:MOST_LISTED])}. "
        "Or let one kind stand in for another. In standing mode, tables differ, and can use what does not go round."
    )


def _is_surplus(pile: Pile, spare: Sequence[StockItem], tables: int, alike: bool) -> bool:
    if pile.feature.fitting and not alike:
        return True
    dealt = sum(item.count for item in pile.items) - sum(item.count for item in spare)
    return dealt >= tables * pile.most


def _to_go_round(pile: Pile, spare: Sequence[StockItem], needed: int) -> str:
    """The fewest pieces that would make one more set."""

    def like(item: StockItem) -> int:
        if item.sections or not pile.feature.area:
            return item.count
        return sum(
            other.count for other in spare if are_near(item, other) and square_inches(other) <= square_inches(item)
        )

    best = max(spare, key=like)
    return f"{max(1, needed - like(best))} x {best.real(1, pile.feature.name).label}"
