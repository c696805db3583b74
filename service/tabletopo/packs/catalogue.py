"""Packs resolved against one another, ready to roll on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import Field

from tabletopo.faults import find
from tabletopo.model import Model
from tabletopo.packs.effects import KnownEffects
from tabletopo.packs.features import Feature, kinds_of
from tabletopo.packs.pack import Pack
from tabletopo.packs.rolling import Roller
from tabletopo.packs.scenarios import Scenario
from tabletopo.packs.tables import Entry, ExternalTable, Table
from tabletopo.packs.themes import Theme


class Rulebook(Model):
    """Resolved rules by id. A session stores the part that it needs, so that no later pack can change it."""

    tables: dict[str, Table] = Field(default_factory=dict)
    features: dict[str, Feature] = Field(default_factory=dict)
    themes: dict[str, Theme] = Field(default_factory=dict)
    external: dict[str, ExternalTable] = Field(default_factory=dict)

    def reachable_tables(self, table_ids: Iterable[str]) -> list[Table]:
        """These tables and all that their follow-ups lead to."""
        found = [table_id for table_id in dict.fromkeys(table_ids) if table_id in self.tables]
        seen = set(found)
        for table_id in found:
            for entry in self.tables[table_id].entries:
                for follow_up in entry.follow_ups:
                    if follow_up.table in self.tables and follow_up.table not in seen:
                        seen.add(follow_up.table)
                        found.append(follow_up.table)
        return [self.tables[table_id] for table_id in found]

    def features_of(self, entries: Iterable[Entry], also: Iterable[str] = ()) -> list[Feature]:
        """The features that these entries can put on a board, with their crossings and parts."""
        pieces: list[str] = []
        for entry in entries:
            pieces += entry.features
            pieces += [follow_up.adds for follow_up in entry.follow_ups if follow_up.adds]
        fittings = [fitting for feature_id in dict.fromkeys(pieces) for fitting in self.features[feature_id].fittings()]
        return [self.features[feature_id] for feature_id in dict.fromkeys([*pieces, *fittings, *also])]

    def theme_features(self, theme: Theme) -> list[Feature]:
        trail_and_ground = [rule.feature for rule in (theme.trails, theme.ground) if rule]
        return self.features_of(self.tables[table_id_of(theme)].entries, trail_and_ground)

    def excerpt(self, table_ids: Iterable[str], theme: Theme | None = None) -> "Rulebook":
        """Only what these tables and this theme need."""
        return Rulebook(
            tables={table.id: table for table in self.reachable_tables(table_ids)},
            features={feature.id: feature for feature in self.theme_features(theme)} if theme else {},
            themes={theme.id: theme} if theme else {},
            external=self.external,
        )


def table_id_of(theme: Theme) -> str:
    """A theme's table. One without has a table for its count of pieces, under an id that no pack can take."""
    return theme.table or f"{theme.id}/count"


class ThemeRules:
    """One theme with all that it refers to: enough to set up a board and to judge it."""

    def __init__(self, book: Rulebook, theme: Theme) -> None:
        self.theme = theme
        self.book = book.excerpt([table_id_of(theme)], theme)
        self.table = self.book.tables[table_id_of(theme)]
        self.roller = Roller(self.book.tables, self.book.external)
        self.kinds = {feature.kind: feature for feature in self.book.features.values()}

    def __getitem__(self, kind_or_id: str) -> Feature:
        return self.kinds.get(kind_or_id) or self.book.features[kind_or_id]

    @property
    def trail_width(self) -> float:
        return self[self.theme.trails.feature].size if self.theme.trails else 0

    @cached_property
    def piece_kinds(self) -> list[str]:
        return [kind for kind, feature in self.kinds.items() if not feature.fitting]

    @cached_property
    def has_placement_rules(self) -> bool:
        """Whether the theme or any of its areas uses a rule that generator 1 does not know."""
        areas = [feature.area for feature in self.kinds.values() if feature.area]
        return self.theme.has_placement_rules or any(area.has_placement_rules for area in areas)

    @cached_property
    def spaces_pieces(self) -> bool:
        """Whether the referee demands a distance between any two kinds."""
        return any(feature.area and feature.area.spacing for feature in self.kinds.values())

    def may_abut(self, kind: str, other_kind: str) -> bool:
        """Whether pieces of two kinds may touch. If they do not, they keep their distance like any others."""
        return other_kind in self._kinds_abutted_by(kind) or kind in self._kinds_abutted_by(other_kind)

    def _kinds_abutted_by(self, kind: str) -> list[str]:
        area = self[kind].area
        return kinds_of(area.abuts) if area and area.abuts else []

    def least_gap(self, kind: str, other_kind: str) -> float:
        """The inches that the referee demands between pieces of two kinds that do not abut."""
        if self[kind].band or self[other_kind].band:
            return 0
        return max(self._gap_asked_by(kind, other_kind), self._gap_asked_by(other_kind, kind))

    def _gap_asked_by(self, kind: str, other_kind: str) -> float:
        area = self[kind].area
        if not (area and area.spacing):
            return 0
        by_kind = [rule.inches for rule in area.spacing.from_kinds if other_kind in kinds_of(rule.features)]
        return max([area.spacing.from_pieces, *by_kind])


@dataclass(frozen=True)
class Catalogue:
    """All the packs that a request can see."""

    packs: dict[str, Pack]
    book: Rulebook
    known_effects: KnownEffects
    """The types of effect that these packs, and any that is added to them, may use."""
    scenarios: dict[str, Scenario] = field(default_factory=dict)

    @cached_property
    def tables(self) -> dict[str, Table]:
        """The tables that callers can name."""
        return {table_id: table for table_id, table in self.book.tables.items() if "/" not in table_id}

    @cached_property
    def roller(self) -> Roller:
        return Roller(self.book.tables, self.book.external)

    @cached_property
    def _rules_by_theme(self) -> dict[str, ThemeRules]:
        return {}

    def without(self, pack_id: str) -> "Catalogue":
        """Less the ids of one pack, so that a file of that pack can be checked by itself."""
        book = Rulebook(
            tables={key: table for key, table in self.book.tables.items() if table.pack != pack_id},
            features=self.book.features,
            themes={key: theme for key, theme in self.book.themes.items() if theme.pack != pack_id},
            external=self.book.external,
        )
        packs = {key: pack for key, pack in self.packs.items() if key != pack_id}
        scenarios = {key: scenario for key, scenario in self.scenarios.items() if scenario.pack != pack_id}
        return Catalogue(packs, book, self.known_effects, scenarios)

    def scenario(self, scenario_id: str) -> Scenario:
        return find(self.scenarios, scenario_id, "scenario")

    def table(self, table_id: str) -> Table:
        return find(self.tables, table_id, "table")

    def rules(self, theme_id: str) -> ThemeRules:
        theme = find(self.book.themes, theme_id, "theme")
        if theme.id not in self._rules_by_theme:
            self._rules_by_theme[theme.id] = ThemeRules(self.book, theme)
        return self._rules_by_theme[theme.id]
