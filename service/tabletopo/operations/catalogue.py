"""Browsing tables, features, themes, scenarios and packs."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal

from pydantic import StringConstraints

from tabletopo.battlefield.pieces import Kind
from tabletopo.dice.notation import parse_dice
from tabletopo.faults import find
from tabletopo.files import File
from tabletopo.jobs import Job, finished_job
from tabletopo.operations.browsing import Browsing
from tabletopo.operations.operation import STORE_ERRORS, Listing, Route, kept_as_catalogue, operation
from tabletopo.operations.resources import Resources
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.features import Feature
from tabletopo.packs.pack import Pack
from tabletopo.packs.rolling import RollPrice
from tabletopo.packs.scenarios import Scenario
from tabletopo.packs.tables import Table
from tabletopo.packs.themes import Theme
from tabletopo.packs.vocabulary import Cover, Movement, Sight
from tabletopo.tablefiles.exporting import ExportFormat, export_table

SEARCH_WORK = 800
WORK_PER_ENTRY = 20
WORK_PER_EXPORTED_ENTRY = 40

Words = Annotated[str, StringConstraints(max_length=200)]


class Search(Browsing):
    pack: Kind | None = None
    """Only from the pack with this id."""
    q: Words | None = None
    """Words that must all occur, in any letter case."""

    def finds(self, pack: str, texts: Iterable[str]) -> bool:
        if self.pack not in (None, pack):
            return False
        if not self.q:
            return True
        whole = " ".join(texts).casefold()
        return all(word in whole for word in self.q.casefold().split())


class FeatureFilter(Search):
    kind: Kind | None = None
    """Only features of this kind."""
    movement: Movement | None = None
    """Only features with this class of movement, in any of their forms."""
    cover: Cover | None = None
    """Only features with this cover."""
    sight: Sight | None = None
    """Only features that do this to sight."""
    raised: bool | None = None
    """Only high ground, or only the rest."""
    effect: Kind | None = None
    """Only features with an effect of this type, such as `kills`."""

    @property
    def filters_features(self) -> bool:
        filters = (self.kind, self.movement, self.cover, self.sight, self.raised, self.effect)
        return any(value is not None for value in filters)

    def passes(self, feature: Feature) -> bool:
        return (
            self.kind in (None, feature.kind)
            and self.movement in (None, feature.movement, *(variant.movement for variant in feature.variants))
            and self.cover in (None, feature.cover)
            and self.sight in (None, feature.sight)
            and self.raised in (None, feature.raised)
            and self.effect in (None, *(effect.type for effect in feature.effects))
        )


class TablesRequest(FeatureFilter):
    dice: Words | None = None
    """Only tables rolled with these dice, such as `2d6`."""


class FeaturesRequest(FeatureFilter):
    table: Kind | None = None
    """Only what this table can put on a board, with its crossings and parts."""


class TableRequest(Browsing):
    id: Kind
    """The table's id."""


class TableFileRequest(TableRequest):
    format: Literal["json", ExportFormat] = "json"
    """`foundry` suits Foundry 9 and later, and `foundry13` has the newer shape. `roll20` is for TableExport."""


class TableList(Listing):
    """Some tables."""

    tables: list[Table]
    """Those that match."""


class FeatureList(Listing):
    """Some features."""

    features: list[Feature]
    """Those that match."""


class ThemeList(Listing):
    """Some themes."""

    themes: list[Theme]
    """Those that match."""


class ScenarioList(Listing):
    """Some scenarios."""

    scenarios: list[Scenario]
    """Those that match."""


class PackList(Listing):
    """Some packs."""

    packs: list[Pack]
    """Those that match."""


def _searched(resources: Resources, request: Search) -> Catalogue:
    catalogue = request.catalogue(resources)
    if request.pack:
        find(catalogue.packs, request.pack, "pack")
    return catalogue


@operation(
    "tables",
    "Tables",
    routes=(Route("GET", "/v1/tables", "listTables"),),
    errors=STORE_ERRORS,
    lifetime=kept_as_catalogue,
)
def tables(resources: Resources, request: TablesRequest) -> Job[TableList]:
    """List and search the tables. A filter on features keeps the tables that offer such a feature."""
    catalogue = _searched(resources, request)
    dice = None if request.dice is None else str(parse_dice(request.dice, resources.limits))
    usual = resources.library.catalogue(request.pack_version).tables
    size = _price_of_size(catalogue, [table for table in catalogue.tables.values() if table.id not in usual])
    return Job(SEARCH_WORK + size.work, partial(_find_tables, catalogue, request, dice), size.bulk)


def _price_of_size(catalogue: Catalogue, tables: Iterable[Table]) -> RollPrice:
    """A small pack can have large tables, since each variant repeats the entries of its parent."""
    work = bulk = 0.0
    for table in tables:
        longest_entry = catalogue.roller.price(table.id)
        work += longest_entry.work * len(table.entries)
        bulk += longest_entry.bulk * len(table.entries)
    return RollPrice(work, bulk)


def _find_tables(catalogue: Catalogue, request: TablesRequest, dice: str | None) -> TableList:
    found = []
    for table in catalogue.tables.values():
        if dice not in (None, table.dice):
            continue
        if request.filters_features:
            offered = catalogue.book.features_of(table.entries)
            if not any(request.passes(feature) for feature in offered):
                continue
        entries = [f"{entry.name} {entry.text}" for entry in table.entries]
        if request.finds(table.pack, [table.id, table.name, table.text, *entries]):
            found.append(table)
    return TableList(tables=found)


@operation("table", "Tables", errors=STORE_ERRORS, lifetime=kept_as_catalogue, example={"id": "jungle"})
def table(resources: Resources, request: TableRequest) -> Job[Table]:
    """One table, with the exact odds of each entry and each feature."""
    found = request.catalogue(resources).table(request.id)
    return finished_job(WORK_PER_ENTRY * len(found.entries), found)


@operation(
    "tableFile",
    "Tables",
    routes=(Route("GET", "/v1/tables/{id}", "getTable", files=("csv", "md", "txt", "json")),),
    graphql=None,
    errors=STORE_ERRORS,
    lifetime=kept_as_catalogue,
    example={"id": "jungle"},
)
def table_file(resources: Resources, request: TableFileRequest) -> Job[Table | File]:
    """One table with its exact odds: as JSON, or as a file for another tool."""
    found = table.here(resources, request)
    if request.format == "json":
        return finished_job(WORK_PER_ENTRY * len(found.entries), found)
    return Job(WORK_PER_EXPORTED_ENTRY * len(found.entries), partial(export_table, found, request.format))


@operation(
    "features",
    "Packs",
    routes=(Route("GET", "/v1/features", "listFeatures"),),
    errors=STORE_ERRORS,
    lifetime=kept_as_catalogue,
)
def features(resources: Resources, request: FeaturesRequest) -> Job[FeatureList]:
    """List and search the kinds of terrain. Ask with `table` and `movement` what is impassable on one table."""
    catalogue = _searched(resources, request)
    offered = list(catalogue.book.features.values())
    if request.table:
        offered = catalogue.book.features_of(catalogue.table(request.table).entries)
    return Job(SEARCH_WORK, partial(_find_features, offered, request))


def _find_features(offered: list[Feature], request: FeaturesRequest) -> FeatureList:
    found = [
        feature
        for feature in offered
        if request.passes(feature) and request.finds(feature.pack, (feature.id, feature.name, feature.text))
    ]
    return FeatureList(features=found)


@operation(
    "themes",
    "Packs",
    routes=(Route("GET", "/v1/themes", "listThemes"),),
    errors=STORE_ERRORS,
    lifetime=kept_as_catalogue,
)
def themes(resources: Resources, request: Search) -> Job[ThemeList]:
    """List and search the kinds of battlefield. Those that are new with generator 2 need `packVersion=2`."""
    known = _searched(resources, request).book.themes.values()
    found = [theme for theme in known if request.finds(theme.pack, (theme.id, theme.name, theme.text))]
    return finished_job(SEARCH_WORK, ThemeList(themes=found))


@operation(
    "scenarios",
    "Packs",
    routes=(Route("GET", "/v1/scenarios", "listScenarios"),),
    errors=STORE_ERRORS,
    lifetime=kept_as_catalogue,
)
def scenarios(resources: Resources, request: Search) -> Job[ScenarioList]:
    """List and search the sets of deployment zones and objectives. Each suits any theme and board."""
    catalogue = request.catalogue(resources)
    known = catalogue.scenarios.values()
    # A scenario may come from a pack that is newer than the version asked for.
    if request.pack and all(scenario.pack != request.pack for scenario in known):
        find(catalogue.packs, request.pack, "pack")
    found = [
        scenario for scenario in known if request.finds(scenario.pack, (scenario.id, scenario.name, scenario.text))
    ]
    return finished_job(SEARCH_WORK, ScenarioList(scenarios=found))


@operation(
    "packs",
    "Packs",
    routes=(Route("GET", "/v1/packs", "listPacks"),),
    errors=STORE_ERRORS,
    lifetime=kept_as_catalogue,
)
def packs(resources: Resources, request: Search) -> Job[PackList]:
    """List and search the packs."""
    known = _searched(resources, request).packs.values()
    found = [pack for pack in known if request.finds(pack.id, (pack.id, pack.name, pack.game))]
    return finished_job(SEARCH_WORK, PackList(packs=found))
