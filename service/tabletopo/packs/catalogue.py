"""Packs resolved against one another, ready to roll on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from tabletopo.faults import find
from tabletopo.model import Model
from tabletopo.packs.features import Feature
from tabletopo.packs.pack import Pack
from tabletopo.packs.rolling import Roller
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
        ids: list[str] = []
        for entry in entries:
            ids += [*entry.features, *(follow_up.adds for follow_up in entry.follow_ups if follow_up.adds)]
        ids += [fitting for feature_id in dict.fromkeys(ids) for fitting in self.features[feature_id].fittings()]
        return [self.features[feature_id] for feature_id in dict.fromkeys([*ids, *also])]

    def theme_features(self, theme: Theme) -> list[Feature]:
        also = [rule.feature for rule in (theme.trails, theme.ground) if rule]
        return self.features_of(self.tables[table_id_of(theme)].entries, also)

    def excerpt(self, table_ids: Iterable[str], theme: Theme | None = None) -> "Rulebook":
        """Only what these tables and this theme need."""
        return Rulebook(
            tables={table.id: table for table in self.reachable_tables(table_ids)},
            features={feature.id: feature for feature in self.theme_features(theme)} if theme else {},
            themes={theme.id: theme} if theme else {},
            external=self.external,
        )


def table_id_of(theme: Theme) -> str:
    """A theme's table. One with a quota has a table of its own for the count, under an id that no pack can take."""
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


@dataclass(frozen=True)
class Catalogue:
    """All the packs that a request can see."""

    packs: dict[str, Pack]
    book: Rulebook

    @cached_property
    def tables(self) -> dict[str, Table]:
        """The tables that callers can name."""
        return {table_id: table for table_id, table in self.book.tables.items() if "/" not in table_id}

    @cached_property
    def roller(self) -> Roller:
        return Roller(self.book.tables, self.book.external)

    @cached_property
    def _rules(self) -> dict[str, ThemeRules]:
        return {}

    def without(self, pack_id: str) -> "Catalogue":
        """Less the ids of one pack, so that a file of that pack can be checked by itself."""
        book = Rulebook(
            tables={key: table for key, table in self.book.tables.items() if table.pack != pack_id},
            features=self.book.features,
            themes={key: theme for key, theme in self.book.themes.items() if theme.pack != pack_id},
            external=self.book.external,
        )
        return Catalogue({key: pack for key, pack in self.packs.items() if key != pack_id}, book)

    def table(self, table_id: str) -> Table:
        return find(self.tables, table_id, "table")

    def rules(self, theme_id: str) -> ThemeRules:
        theme = find(self.book.themes, theme_id, "theme")
        if theme.id not in self._rules:
            self._rules[theme.id] = ThemeRules(self.book, theme)
        return self._rules[theme.id]
