"""Dealing a hall's collection to its tables on generator 2. An event's boards depend on it: see docs/collections.md."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tabletopo.battlefield.pieces import RealPiece
from tabletopo.faults import Fault, refuse_any, refuse_over
from tabletopo.setup.agreeing import shortfall_faults
from tabletopo.setup.naming import kind_named, why_unnamed
from tabletopo.setup.stock import StockItem
from tabletopo.setup.stock_rules import REAL_PIECES_GENERATOR, as_kind, item_faults
from tabletopo.setup.supply import totalled
from tabletopo.setup.terms import Terms
from tabletopo.tournaments import shortages
from tabletopo.tournaments.hands import Hand, Pile, deal_alike, deal_crossings, deal_hands

MOST_DEALT = 20_000
"""The pieces that one event's tables may be dealt in all."""

Share = tuple[StockItem, ...]


class Fit:
    """What a collection comes to in one theme, on one sort of board."""

    def __init__(self, stock: Sequence[StockItem], terms: Terms) -> None:
        self.terms = terms
        self._stock = stock
        self.kinds = {typed: kind_named(typed, terms.rules) for typed in dict.fromkeys(item.kind for item in stock)}
        """By the name as it was typed. None for one that the theme lacks."""
        self._judged: dict[StockItem, tuple[StockItem | None, list[Fault]]] = {}

    @cached_property
    def listed(self) -> list[str]:
        return sorted({kind for kind in self.kinds.values() if kind})

    def _judge(self, item: StockItem) -> tuple[StockItem | None, list[Fault]]:
        if item not in self._judged:
            kind = self.kinds[item.kind]
            named = as_kind(item, self.terms.rules, kind, REAL_PIECES_GENERATOR) if kind else None
            self._judged[item] = named, list(item_faults(named, self.terms, REAL_PIECES_GENERATOR)) if named else []
        return self._judged[item]

    @property
    def misfits(self) -> list[Fault]:
        """The first fault of each item whose size the theme's rules forbid."""
        return [fault for item in self._stock if item.count for fault in self._judge(item)[1][:1]]

    def usable(self, item: StockItem) -> StockItem | None:
        """The item under the theme's kind, if a board can take it."""
        named, faults = self._judge(item)
        return None if faults else named

    def stock_from(self, share: Share) -> list[StockItem]:
        """A kind that the club has and this table lacks is listed with none, or it would be unlimited."""
        items = [named for item in share if (named := self.usable(item))]
        held = {item.kind for item in items}
        return items + [StockItem(kind=kind, count=0) for kind in self.listed if kind not in held]


def _sort_of_board(terms: Terms) -> tuple[object, ...]:
    return terms.rules.theme.id, terms.line_room, terms.most_rolls


@dataclass(frozen=True)
class Deal:
    """Each table's share. Tables are numbered from 1."""

    fits: dict[tuple[object, ...], Fit]
    piles: Sequence[Pile]
    shares: Sequence[Share]
    """What each table's maps are drawn for. Their kinds are as they were typed."""
    hands: Sequence[Share]
    """What each table really has. It differs from its share only where tables are alike."""
    only: bool
    alike: bool

    @cached_property
    def _dealt_terms(self) -> dict[tuple[object, ...], Terms]:
        return {}

    def terms(self, table: int, round_terms: Terms) -> Terms:
        """A round's terms with a table's share as their stock, and no more rolls than that can build."""
        share = self.shares[table - 1]
        key = share, round_terms.rules.theme.id, round_terms.options.model_dump_json()
        if key not in self._dealt_terms:
            self._dealt_terms[key] = self._with_share(round_terms, share)
        return self._dealt_terms[key]

    def _with_share(self, round_terms: Terms, share: Share) -> Terms:
        stock = self.fits[_sort_of_board(round_terms)].stock_from(share)
        terms = replace(round_terms, options=round_terms.options.but(stock=stock, stock_only=self.only))
        supply = terms.placements_left(used=()) * terms.copies
        if terms.quota_kinds or supply >= terms.most_rolls:
            return terms
        return replace(terms, options=terms.options.but(rolls=int(supply)))

    def packed(self, table: int, table_terms: Terms, kinds: Iterable[str]) -> list[RealPiece]:
        """The real pieces with which a table builds a board that has these pieces and crossings."""
        if not self.alike:
            return table_terms.stock.taken(kinds)
        fit = next(fit for fit in self.fits.values() if fit.terms.rules.theme.id == table_terms.rules.theme.id)
        own = fit.stock_from(self.hands[table - 1])
        return replace(table_terms, options=table_terms.options.but(stock=own), match_twins=False).stock.taken(kinds)

    @cached_property
    def _pile_of(self) -> dict[str, Pile]:
        return {item.kind: pile for pile in self.piles for item in pile.items}

    def _real(self, items: Iterable[StockItem]) -> list[RealPiece]:
        features = ((item, self._pile_of[item.kind].feature) for item in items if item.count)
        return totalled(item.but(kind=feature.kind).real(item.count, feature.name) for item, feature in features)

    @property
    def boxes(self) -> list[list[RealPiece]]:
        """All that each table is dealt."""
        return [self._real(hand) for hand in self.hands]

    @property
    def cupboard(self) -> list[RealPiece]:
        """What a board could take and no table is dealt."""
        return self._real(item for _, spare in self._spare_by_pile for item in spare)

    @cached_property
    def _spare_by_pile(self) -> list[tuple[Pile, list[StockItem]]]:
        dealt = _counted(item for hand in self.hands for item in hand)
        return [(pile, _items_of(_counted(pile.items) - dealt)) for pile in self.piles]

    @cached_property
    def warnings(self) -> list[str]:
        """What is short or left over, and what would fix it."""
        warnings: list[str] = []
        for fit in self.fits.values():
            warnings += shortages.on_tables(fit.terms, self.terms_by_table(fit.terms))
        return list(dict.fromkeys([*warnings, *self.left_out]))

    @property
    def left_out(self) -> list[str]:
        """What no table can use, and why."""
        sizes = [line for fit in self.fits.values() for line in shortages.on_sizes(fit.terms, fit.misfits)]
        copies = max((fit.terms.copies for fit in self.fits.values()), default=1)
        return [*sizes, *shortages.on_cupboard(self._spare_by_pile, len(self.hands), copies, alike=self.alike)]

    def terms_by_table(self, round_terms: Terms) -> list[Terms]:
        return [self.terms(table, round_terms) for table in range(1, len(self.shares) + 1)]


def deal_collection(
    stock: Sequence[StockItem], rounds: Sequence[Terms], tables: int, *, alike: bool, only: bool
) -> Deal:
    """One deal for the whole event. `rounds` have no stock. Tables that are `alike` share each round's map.

    It refuses kinds that no round knows, and then a deal that leaves some table unable to make a board.
    """
    fits = {sort: Fit(stock, terms) for sort, terms in {_sort_of_board(terms): terms for terms in rounds}.items()}
    refuse_any("invalid", _unknown_kind_faults(list(fits.values())))
    piles = _piles(stock, list(fits.values()))
    to_deal = sum(min(sum(item.count for item in pile.items), tables * pile.most) for pile in piles)
    refuse_over(to_deal, MOST_DEALT, "pieces to deal", "stock")
    copies = max((terms.copies for terms in rounds), default=1)

    if alike:
        shared, hands = deal_alike(piles, tables, copies)
        deal = Deal(fits, piles, [tuple(shared)] * tables, [tuple(hand.items) for hand in hands], only, alike)
    else:
        hands = deal_hands([pile for pile in piles if not pile.feature.fitting], tables, copies)
        if not only:
            _add_unlisted_lines(hands, list(fits.values()))
        deal_crossings([pile for pile in piles if pile.feature.fitting], hands, copies)
        shares = [tuple(_items_of(_counted(hand.items))) for hand in hands]
        deal = Deal(fits, piles, shares, shares, only, alike)
    if shortfalls := list(_shortfalls(deal)):
        messages = dict.fromkeys([*shortfalls, *deal.left_out])
        refuse_any("invalid", [Fault(rule="stock-shortfall", where="stock", message=message) for message in messages])
    return deal


def _counted(items: Iterable[StockItem]) -> Counter[StockItem]:
    counts: Counter[StockItem] = Counter()
    for item in items:
        counts[item.but(count=1)] += item.count
    return counts


def _items_of(counts: Counter[StockItem]) -> list[StockItem]:
    return [item.but(count=count) for item, count in counts.items()]


def _unknown_kind_faults(fits: Sequence[Fit]) -> Iterator[Fault]:
    themes = [fit.terms.rules for fit in fits]
    unknown = [typed for typed in fits[0].kinds if not any(fit.kinds[typed] for fit in fits)] if fits else []
    for typed in unknown:
        yield Fault(rule="unknown-id", where="stock", message=why_unnamed(typed, themes))


def _piles(stock: Sequence[StockItem], fits: Sequence[Fit]) -> list[Pile]:
    """Items go together if every round takes them for the same kind."""
    groups: defaultdict[tuple[str | None, ...], list[StockItem]] = defaultdict(list)
    for item in stock:
        named = [fit.usable(item) for fit in fits]
        if item.count and (first := next((each for each in named if each), None)):
            groups[tuple(each.kind if each else None for each in named)].append(first.but(kind=item.kind))
    piles = []
    for kinds, items in groups.items():
        users = [(fit.terms, kind) for fit, kind in zip(fits, kinds, strict=True) if kind]
        most = max(terms.listed.get(kind, terms.most_rolls) for terms, kind in users)
        terms, kind = users[0]
        piles.append(Pile(terms.rules[kind], items, terms.line_room, most))
    return piles


def _add_unlisted_lines(hands: Sequence[Hand], fits: Sequence[Fit]) -> None:
    """Any table may roll a line that the stock does not count, so all want crossings for one."""
    for fit in fits:
        for kind in fit.terms.rules.piece_kinds:
            for hand in hands:
                if kind not in fit.listed and kind not in hand.lines:
                    hand.add_line(fit.terms.rules[kind])


def _shortfalls(deal: Deal) -> Iterator[str]:
    for fit in deal.fits.values():
        by_table = deal.terms_by_table(fit.terms)
        if stranded := sum(_cannot_make_a_board(terms, fit.terms) for terms in by_table):
            yield shortages.on_stranded_tables(fit.terms, by_table, stranded)


def _cannot_make_a_board(terms: Terms, round_terms: Terms) -> bool:
    return any(shortfall_faults(terms)) or terms.most_rolls == 0 < round_terms.most_rolls
