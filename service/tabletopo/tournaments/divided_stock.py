"""A hall's stock on generator 1, divided row by row as version 1.0 did."""

from collections.abc import Iterator, Sequence

from tabletopo.faults import Fault
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.setup.agreeing import agree_terms
from tabletopo.setup.naming import kind_named, why_unnamed
from tabletopo.setup.stock import StockItem
from tabletopo.setup.terms import BoardOptions, Terms
from tabletopo.tournaments.documents import EventSettings
from tabletopo.tournaments.sharing import share_stock

_MOST_KINDS_IN_A_MESSAGE = 30


class DividedStock:
    def __init__(self, settings: EventSettings, themes: Sequence[ThemeRules]) -> None:
        self._settings = settings
        self._themes = themes
        # Without a stock every table has the same terms, so one share stands for all.
        share_count = settings.tables if settings.stock else 1
        self._shares = share_stock(settings.stock, share_count, alike=settings.mode == "same-map")

    def _kinds_in(self, rules: ThemeRules) -> dict[str, str]:
        """The theme's kind for each name that it knows. The id of a kind stands for no other, in any round."""
        ids = {kind for theme in self._themes for kind in theme.piece_kinds}
        kinds = {}
        for typed in dict.fromkeys(item.kind for item in self._settings.stock):
            kind = typed if typed in ids else kind_named(typed, rules)
            if kind in rules.piece_kinds:
                kinds[typed] = kind
        return kinds

    def terms_by_table(self, rules: ThemeRules, options: BoardOptions, limits: Limits) -> list[Terms]:
        """Refuses if some table's share cannot make a board."""
        kinds = self._kinds_in(rules)
        agreed: dict[tuple[StockItem, ...], Terms] = {}
        terms_by_share = []
        for share in self._shares:
            stock = tuple(item.but(kind=kinds[item.kind]) for item in share if item.kind in kinds)
            if stock not in agreed:
                share_options = options.but(stock=list(stock), stock_only=self._settings.stock_only)
                agreed[stock] = agree_terms(rules, share_options, limits)
            terms_by_share.append(agreed[stock])
        return terms_by_share * (self._settings.tables // len(terms_by_share))

    def unknown_kind_faults(self) -> Iterator[Fault]:
        """One for each name that is no piece in any round."""
        known = {typed for rules in self._themes for typed in self._kinds_in(rules)}
        for typed in dict.fromkeys(item.kind for item in self._settings.stock):
            if typed not in known:
                yield Fault(rule="unknown-id", where="stock", message=self._why_unknown(typed))

    def _why_unknown(self, typed: str) -> str:
        if not self._themes:
            return f"No round has a board, so none can use {typed}."
        if any(kind_named(typed, rules) for rules in self._themes):
            return f"On generator 1, an event's stock counts no crossings. Leave out {typed}, or use generator 2."
        return why_unnamed(typed, self._themes)

    @property
    def in_words(self) -> str:
        listed = [f"{item.count} {item.kind}" for item in self._settings.stock[:_MOST_KINDS_IN_A_MESSAGE]]
        return f"{', '.join(listed) or 'nothing'} shared by {self._settings.tables} tables"

    @property
    def warnings(self) -> list[str]:
        """On the kinds that no table gets, since all must be alike and there are too few to go round."""
        dealt = {item.kind for share in self._shares for item in share if item.count}
        stocked = dict.fromkeys(item.kind for item in self._settings.stock if item.count)
        unused = [kind for kind in stocked if kind not in dealt]
        if not unused:
            return []
        return [
            f"There are too few like pieces for all {self._settings.tables} tables to have one, so no map uses: "
            f"{', '.join(unused)}. The modes own-box and all-different can use them."
        ]
