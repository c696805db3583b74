"""An event's settings, checked and filled in, and the board that each table gets in a round."""

from collections.abc import Iterator
from dataclasses import dataclass

from tabletopo.dice.stream import roll_stream, root
from tabletopo.faults import Fault, Refusal, find, refuse_any, unknown
from tabletopo.generator.requests import Commission, LayoutRequest, check_generator
from tabletopo.limits import Limits
from tabletopo.links import link
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.rolling import Roll
from tabletopo.packs.tables import Table
from tabletopo.procedures.setup.stock import StockItem
from tabletopo.procedures.setup.terms import BoardOptions, BoardShape, Terms, agree_terms
from tabletopo.tournaments.derivation import seed_of
from tabletopo.tournaments.documents import EventSettings, Reveal, Round
from tabletopo.tournaments.sharing import shares

MAY_VARY = {"deployment", "deployment_depth", "balance"}
"""The settings that leave the pieces of a board as they are."""


@dataclass(frozen=True)
class TableRoll:
    """What a table gets in a round that rolls on a chart, and has no board."""

    table: Table
    seed: str
    roll: Roll
    link: str | None


class Hall:
    """Refuses settings under which some table could not be set up."""

    def __init__(self, settings: EventSettings, catalogue: Catalogue, limits: Limits) -> None:
        check_generator(settings.generator)
        self.settings, self._catalogue, self._limits = settings, catalogue, limits
        self._shares = shares(
            settings.stock, 1 + (settings.tables - 1) * bool(settings.stock), alike=settings.mode == "same-map"
        )
        self._terms: list[list[Terms]] = []
        faults: list[Fault] = []
        for number, each in enumerate(settings.rounds, start=1):
            try:
                self._terms.append(self._agree(each))
            except Refusal as refused:
                faults += [self._in_round(number, fault) for fault in refused.faults]
        refuse_any("invalid", faults)
        refuse_any("invalid", self._event_faults())

    def _agree(self, asked: Round) -> list[Terms]:
        """The terms for each share of the stock. There are none in a round without boards."""
        catalogue = self._catalogue
        find(
            {**catalogue.tables, **catalogue.book.themes}, asked.theme, "theme or table", code="invalid", where="theme"
        )
        if asked.theme not in catalogue.book.themes:
            if asked != Round(theme=asked.theme, balance=asked.balance):
                raise Refusal("invalid", [Fault(rule="invalid-field", message=f"{asked.theme} has no board to set.")])
            return []
        rules = catalogue.rules(asked.theme)
        agreed: dict[tuple[int, ...], Terms] = {}
        found = []
        for share in self._shares:
            stock: list[StockItem] = [item for item in share if item.kind in rules.piece_kinds]
            if (counts := tuple(item.count for item in stock)) not in agreed:
                options = asked.fields_of(
                    BoardShape, balance=asked.balance, stock=stock, stock_only=self.settings.stock_only
                )
                agreed[counts] = agree_terms(rules, BoardOptions(**options), self._limits)
            found.append(agreed[counts])
        return found

    def _in_round(self, number: int, fault: Fault) -> Fault:
        held = ", ".join(f"{item.count} {item.kind}" for item in self.settings.stock[:30]) or "nothing"
        shared = f", with {held} shared by {self.settings.tables} tables" * (fault.rule == "stock-shortfall")
        where = fault.where if fault.where == "stock" else f"rounds[{number - 1}].{fault.where or 'theme'}"
        return fault.but(message=f"Round {number}{shared}: {fault.message}", where=where)

    def _event_faults(self) -> Iterator[Fault]:
        boards = [(each, terms[0]) for each, terms in zip(self.rounds, self._terms, strict=True) if terms]
        kinds = {kind for _, terms in boards for kind in terms.rules.piece_kinds}
        parts = {kind for _, terms in boards for kind in terms.rules.kinds}
        for kind in dict.fromkeys(item.kind for item in self.settings.stock if item.kind not in kinds):
            cause = (
                f"{kind} is not counted, being only a part of a piece."
                if kind in parts
                else unknown("kind", kind, kinds)
            )
            yield Fault(rule="unknown-id", where="stock", message=f"In the stock for these rounds: {cause}")
        if self.settings.mode == "own-box" and len({each.model_dump_json(exclude=MAY_VARY) for each, _ in boards}) > 1:
            message = (
                "In own-box mode every round has the same theme and board. Only deployment and balance may differ."
            )
            yield Fault(rule="own-box", where="rounds", message=message)

    @property
    def unused(self) -> list[str]:
        """The kinds in stock that no table gets, since all must be alike and there are too few to go round."""
        dealt = {item.kind for share in self._shares for item in share if item.count}
        return list(dict.fromkeys(item.kind for item in self.settings.stock if item.count and item.kind not in dealt))

    @property
    def rounds(self) -> list[Round]:
        """The rounds with nothing left to a default."""
        return [
            each.but(**terms[0].options.fields_of(BoardShape)) if terms else each
            for each, terms in zip(self.settings.rounds, self._terms, strict=True)
        ]

    def terms(self, number: int) -> Terms | None:
        """The first table's terms in a round, if it has boards."""
        return next(iter(self._terms[number - 1]), None)

    def draws(self, reveal: Reveal) -> list[Commission | TableRoll]:
        """What each table gets in a round. Tables with the same map share one object."""
        if self.settings.mode == "same-map":
            return [self._draw(reveal, 0)] * self.settings.tables
        return [self._draw(reveal, table) for table in range(1, self.settings.tables + 1)]

    def _draw(self, reveal: Reveal, table: int) -> Commission | TableRoll:
        settings, seed = self.settings, seed_of(reveal.key, table, reveal.beacon)
        theme, by_share = settings.rounds[reveal.round - 1].theme, self._terms[reveal.round - 1]
        if not by_share:
            roll = self._catalogue.roller.roll(theme, roll_stream(root(seed), 0))
            url = link(f"/v1/tables/{theme}/rolls", {"seed": seed, "packVersion": settings.pack_version})
            return TableRoll(self._catalogue.table(theme), seed, roll, None if settings.pack else url)
        terms = by_share[max(0, table - 1) % len(by_share)]
        if reveal.box_key:
            terms = Terms(terms.rules, terms.options.but(arrangement=seed))
            seed = seed_of(reveal.box_key, table, reveal.beacon)
        pinned = {"generator": settings.generator, "pack_version": settings.pack_version, "pack": settings.pack}
        return Commission(
            terms, LayoutRequest(**terms.options.fields_of(BoardOptions, theme=theme, seed=seed, **pinned))
        )
