"""An event's settings, checked and filled in, and the board that each table gets in a round."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from tabletopo.battlefield.play.documents import MOST_SCENARIOS
from tabletopo.dice.stream import roll_stream, root
from tabletopo.faults import Fault, Refusal, find, refusal, refuse_any
from tabletopo.generator.given import given_layout
from tabletopo.generator.placers import placer_for
from tabletopo.generator.requests import Layout, LayoutPlan, LayoutRequest
from tabletopo.generator.versions import SEARCHING_GENERATOR, placement_rule_faults
from tabletopo.limits import Limits
from tabletopo.links import board_link, link
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.inline import catalogue_for
from tabletopo.packs.library import Library
from tabletopo.packs.scenarios import Scenario
from tabletopo.setup.agreeing import agree_terms
from tabletopo.setup.naming import kind_named
from tabletopo.setup.stock import StockItem
from tabletopo.setup.terms import BoardOptions, BoardShape, Terms
from tabletopo.tournaments import handmade
from tabletopo.tournaments.dealing import Deal, deal_collection
from tabletopo.tournaments.derivation import seed_of
from tabletopo.tournaments.divided_stock import DividedStock
from tabletopo.tournaments.documents import Announcement, EventSettings, Reveal, Round
from tabletopo.tournaments.draws import Draw, HandMadeBoard, TableRoll

Result = TypeVar("Result")

MAY_VARY = {"deployment", "deployment_depth", "balance", "name", "time"}
"""The settings that leave the pieces of a board as they are, on generator 1."""
_BOARD_OPTIONS = (*BoardShape.model_fields, "openness", "passage", "snap")
_OF_A_SCENARIO = {"scenario", "zones", "objectives", "fairness", "play"}
_EVERY_TABLE = 0
"""The table number from which a map is derived that all tables share."""


class Hall:
    """Takes a settled event or an announcement. Refuses settings under which some table could not be set up."""

    def __init__(self, settings: EventSettings, library: Library, limits: Limits) -> None:
        placer_for(settings.generator)
        self.settings = settings
        self.catalogue = catalogue_for(settings, library, limits)
        self.library = library
        self._limits = limits
        self._for_each_round(range(1, len(settings.rounds) + 1), self._check_names)
        generated = [number for number in self.set_ups if self.has_boards(number) and not self._round(number).hand_made]
        self._announced: dict[int, Terms] = {}
        """By set-up, its terms before any stock is dealt."""
        self._terms_by_table: dict[int, list[Terms]] = {}
        self.deal: Deal | None = None
        """On generator 2, what each table gets of the stock, if there is one."""
        self.stock_warnings: list[str] = []
        if settings.generator < SEARCHING_GENERATOR:
            self._divide_stock(generated)
            refuse_any("invalid", self._own_box_faults())
        else:
            self._deal_stock(generated)

    def _for_each_round(
        self, numbers: Iterable[int], work: Callable[[int], Result], stock: str = ""
    ) -> dict[int, Result]:
        """Refuses with the faults of all, each told once. `stock` is in words, for a round that it cannot supply."""
        results = {}
        faults: dict[str, Fault] = {}
        for number in numbers:
            try:
                results[number] = work(number)
            except Refusal as refused:
                for fault in refused.faults:
                    faults.setdefault(fault.message, _in_round(number, fault, stock))
        refuse_any("invalid", faults.values())
        return results

    def _divide_stock(self, generated: list[int]) -> None:
        stock = DividedStock(self.settings, [self._theme(number) for number in generated])
        refuse_any("invalid", stock.unknown_kind_faults())

        def terms_by_table(number: int) -> list[Terms]:
            rules = self._theme(number)
            refuse_any("invalid", placement_rule_faults(rules, self.settings.pack_version))
            return stock.terms_by_table(rules, self._options(number), self._limits)

        self._terms_by_table = self._for_each_round(generated, terms_by_table, stock.in_words)
        self._announced = {number: by_table[0] for number, by_table in self._terms_by_table.items()}
        self.stock_warnings = stock.warnings

    def _deal_stock(self, generated: list[int]) -> None:
        settings = self.settings

        def agreed(number: int) -> Terms:
            scenarios = self.catalogue.scenarios
            return agree_terms(self._theme(number), self._options(number), self._limits, scenarios, settings.generator)

        self._announced = self._for_each_round(generated, agreed)
        if generated and (settings.stock or settings.stock_only):
            rounds = list(self._announced.values())
            alike = settings.mode == "same-map"
            stock = self._stock_to_deal(generated)
            self.deal = deal_collection(stock, rounds, settings.tables, alike=alike, only=settings.stock_only)
            self.stock_warnings = self.deal.warnings
        for number, terms in self._announced.items():
            self._terms_by_table[number] = self.deal.terms_by_table(terms) if self.deal else [terms] * settings.tables

    def _stock_to_deal(self, generated: list[int]) -> list[StockItem]:
        """Less what only hand-made boards can use."""
        themes = {self._theme(number) for number in generated}
        hand_made = {self._theme(number) for number in self.set_ups if self._round(number).hand_made}
        stock = []
        for item in self.settings.stock:
            is_set_aside = _is_known(item, hand_made) and not _is_known(item, themes)
            if not is_set_aside:
                stock.append(item if len(themes) == 1 else _named(item))
        return stock

    def _theme(self, number: int) -> ThemeRules:
        return self.catalogue.rules(self._round(number).theme)

    def _round(self, number: int) -> Round:
        return self.settings.rounds[number - 1]

    def has_boards(self, number: int) -> bool:
        """False for a round that rolls on a chart."""
        return self._round(number).theme in self.catalogue.book.themes

    def has_one_map(self, number: int) -> bool:
        """Whether all tables are alike in a round."""
        return self.settings.mode == "same-map" or bool(self._round(number).hand_made)

    def set_up_in(self, number: int) -> int:
        """The round for which a round's terrain is set up: itself, unless the terrain stands from an earlier one."""
        while self.settings.mode == "standing" and number > 1 and not self._round(number).reset:
            number -= 1
        return number

    @property
    def set_ups(self) -> dict[int, list[int]]:
        """For each round in which the tables are set up, the rounds that are played on that terrain."""
        played: dict[int, list[int]] = {}
        for number in range(1, len(self.settings.rounds) + 1):
            played.setdefault(self.set_up_in(number), []).append(number)
        return played

    def rules(self, number: int) -> ThemeRules | None:
        """Those of a round's theme, if it has boards."""
        return self._theme(number) if self.has_boards(number) else None

    def scenario(self, number: int) -> Scenario | None:
        """None where a round has plain strips, or no boards."""
        named = self._round(number).scenario
        if named:
            return self.catalogue.scenario(named)
        terms = self.terms(number)
        return terms.chosen[0] if terms and terms.chosen else None

    def terms(self, number: int) -> Terms | None:
        """The first table's terms in a round, if its boards are generated."""
        by_table = self._terms_by_table.get(self.set_up_in(number))
        return by_table[0] if by_table else None

    def _check_names(self, number: int) -> None:
        game_round = self._round(number)
        theme = game_round.theme
        themes = self.catalogue.book.themes
        find({**self.catalogue.tables, **themes}, theme, "theme or table", code="invalid", where="theme")
        if game_round.scenario:
            find(self.catalogue.scenarios, game_round.scenario, "scenario", code="invalid")
        boardless = {"theme", "balance", "name", "time", "reset"}
        if theme not in themes and game_round.model_dump(exclude=boardless, exclude_defaults=True):
            raise refusal("invalid", f"{theme} has no board to set.", rule="invalid-field")

    def _options(self, number: int) -> BoardOptions:
        """Those of a set-up, with no stock."""
        game_round = self._round(number)
        # An announcement leaves nothing to a theme's defaults, even where a reader has dropped a field.
        stated = _BOARD_OPTIONS if isinstance(self.settings, Announcement) else game_round.model_fields_set
        options = {name: getattr(game_round, name) for name in _BOARD_OPTIONS if name in stated}
        scenarios = self._scenarios_of(number)
        return BoardOptions(**options, balance=game_round.balance, scenario=scenarios)

    def _scenarios_of(self, number: int) -> str | None:
        """Those that a set-up must suit, in the order of its rounds and with commas."""
        named = [self._round(played).scenario for played in self.set_ups[number]]
        ids = list(dict.fromkeys(scenario for scenario in named if scenario))
        if len(ids) > MOST_SCENARIOS:
            message = f"Its terrain can suit {MOST_SCENARIOS} scenarios, not {len(ids)}. Give a later round a reset."
            raise refusal("invalid", message, rule="standing", where="scenario")
        return ",".join(ids) or None

    def _own_box_faults(self) -> Iterator[Fault]:
        if self.settings.mode != "own-box":
            return
        boards = {
            game_round.model_dump_json(exclude=MAY_VARY)
            for number, game_round in enumerate(self.rounds, start=1)
            if self.terms(number)
        }
        if len(boards) > 1:
            message = (
                "In own-box mode on generator 1, every round has the same theme and board, and only deployment and "
                "balance may differ. With generator: 2, any rounds will do."
            )
            yield Fault(rule="own-box", where="rounds", message=message)

    @property
    def rounds(self) -> list[Round]:
        """The rounds as they are announced: with nothing left to a default, and no hand-made board."""
        filled_in = []
        for number, game_round in enumerate(self.settings.rounds, start=1):
            if terms := self._announced.get(self.set_up_in(number)):
                scenario = self.scenario(number)
                game_round = game_round.but(**terms.options.fields_of(BoardShape), scenario=scenario and scenario.id)
            filled_in.append(game_round.but(board=None, layout=None))
        return filled_in

    def draws(self, reveal: Reveal) -> list[Draw]:
        """What each table gets in a round. Tables with the same map share one object."""
        if self.has_one_map(reveal.round):
            return [self._draw(reveal, _EVERY_TABLE)] * self.settings.tables
        return [self._draw(reveal, table) for table in range(1, self.settings.tables + 1)]

    def _draw(self, reveal: Reveal, table: int) -> Draw:
        game_round = self._round(reveal.round)
        if game_round.hand_made:
            return self._hand_made(game_round, reveal)
        seed = seed_of(reveal.key, table, reveal.beacon)
        theme = game_round.theme
        if not self.has_boards(reveal.round):
            return self._roll_on(theme, seed)
        by_table = self._terms_by_table[self.set_up_in(reveal.round)]
        terms = by_table[0 if table == _EVERY_TABLE else table - 1]
        if self.settings.mode == "own-box":
            # The box's key picks the pieces, and the round's key only places them.
            terms = replace(terms, options=terms.options.but(arrangement=seed))
        if reveal.box_key:
            seed = seed_of(reveal.box_key, table, reveal.beacon)
        scenario = self.scenario(reveal.round)
        parameters = terms.options.fields_of(
            BoardOptions,
            theme=theme,
            seed=seed,
            generator=self.settings.generator,
            pack_version=self.settings.pack_version,
            pack=self.settings.pack,
            pack_id=self.settings.pack_id,
            drawn=scenario.id if scenario and len(terms.chosen) > 1 else None,
        )
        return LayoutPlan(terms, LayoutRequest(**parameters))

    def _hand_made(self, game_round: Round, reveal: Reveal) -> HandMadeBoard:
        text = reveal.layout_text or ""
        layout = handmade.read_board_text(text)
        url = board_link(reveal.board_id) if reveal.board_id else None
        if game_round.scenario not in (None, layout.scenario):
            # A layout without zones or objectives gets its scenario's.
            terrain = {name: getattr(layout, name) for name in layout.model_fields_set - _OF_A_SCENARIO}
            layout = Layout(**terrain, scenario=game_round.scenario)
            url = None
        given = given_layout(layout, self.settings.pack, self.library, self._limits)
        return HandMadeBoard(given, handmade.board_id(text), url)

    def _roll_on(self, table_id: str, seed: str) -> TableRoll:
        roll = self.catalogue.roller.roll(table_id, roll_stream(root(seed), 0))
        url = None
        if not self.settings.has_unsaved_pack:
            path = f"/v1/tables/{table_id}/rolls"
            url = link(path, {"seed": seed, "packVersion": self.settings.pack_version, "packId": self.settings.pack_id})
        return TableRoll(self.catalogue.table(table_id), seed, roll, url)


def _is_known(item: StockItem, themes: Iterable[ThemeRules]) -> bool:
    return any(kind_named(item.kind, rules) for rules in themes)


def _named(item: StockItem) -> StockItem:
    """A piece without a name would have another in each theme, and be packed once under each."""
    return item.but(name=item.name or item.kind.replace("-", " "))


def _in_round(number: int, fault: Fault, stock: str) -> Fault:
    """A board's fault, as a fault of one of the event's rounds."""
    subject = f"Round {number}, with {stock}" if fault.rule == "stock-shortfall" and stock else f"Round {number}"
    where = "stock" if fault.where == "stock" else f"rounds[{number - 1}].{fault.where or 'theme'}"
    return fault.but(message=f"{subject}: {fault.message}", where=where)
