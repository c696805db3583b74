"""Browsing tables, features, themes and packs."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import StringConstraints

from tabletopo.battlefield.pieces import Kind
from tabletopo.dice.notation import parse
from tabletopo.faults import find
from tabletopo.formats.files import File
from tabletopo.formats.tables.exporting import ExportFormat, export_table
from tabletopo.model import Model
from tabletopo.operations.context import Context
from tabletopo.operations.operation import Job, operation
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.features import Feature
from tabletopo.packs.inline import Versioned
from tabletopo.packs.pack import Pack
from tabletopo.packs.tables import Table
from tabletopo.packs.themes import Theme
from tabletopo.packs.traits import Cover, Movement, Sight

BROWSING = 2_000
Words = Annotated[str, StringConstraints(max_length=200)]


class Search(Versioned):
    pack: Kind | None = None
    """Only from the pack with this id."""
    q: Words | None = None
    """Words that must all occur, in any letter case."""

    def finds(self, pack: str, texts: Iterable[str]) -> bool:
        whole = " ".join(texts).casefold() if self.q else ""
        return self.pack in (None, pack) and all(word in whole for word in (self.q or "").casefold().split())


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
    def filters(self) -> bool:
        return any(getattr(self, name) is not None for name in FeatureFilter.model_fields.keys() - Search.model_fields)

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


class TableRequest(Versioned):
    id: Kind
    """The table's id."""


class TableFileRequest(TableRequest):
    format: Literal["json", ExportFormat] = "json"
    """`foundry` suits Foundry 9 and later, and `foundry13` has the newer shape. `roll20` is for TableExport."""


class TableList(Model):
    """Some tables."""

    tables: list[Table]
    """Those that match."""


class FeatureList(Model):
    """Some features."""

    features: list[Feature]
    """Those that match."""


class ThemeList(Model):
    """Some themes."""

    themes: list[Theme]
    """Those that match."""


class PackList(Model):
    """Some packs."""

    packs: list[Pack]
    """Those that match."""


def _searched(context: Context, request: Search) -> Catalogue:
    catalogue = context.service.library.catalogue(request.pack_version)
    if request.pack:
        find(catalogue.packs, request.pack, "pack")
    return catalogue


@operation("tables", "not-found")
def tables(context: Context, request: TablesRequest) -> Job[TableList]:
    """List and search the tables. A filter on features keeps the tables that offer such a feature."""
    catalogue = _searched(context, request)
    dice = None if request.dice is None else str(parse(request.dice, context.settings))

    def matches(table: Table) -> bool:
        texts = (table.id, table.name, table.text, *(f"{entry.name} {entry.text}" for entry in table.entries))
        offers = not request.filters or any(map(request.passes, catalogue.book.features_of(table.entries)))
        return dice in (None, table.dice) and offers and request.finds(table.pack, texts)

    return Job(BROWSING, lambda: TableList(tables=list(filter(matches, catalogue.tables.values()))))


@operation("table", "not-found")
def table(context: Context, request: TableRequest) -> Job[Table]:
    """One table, with the exact odds of each entry and each feature."""
    found = context.service.library.catalogue(request.pack_version).table(request.id)
    return Job(20 * len(found.entries), lambda: found)


@operation("tableFile", "not-found")
def table_file(context: Context, request: TableFileRequest) -> Job[Table | File]:
    """One table with its exact odds: as JSON, or as a file for another tool."""
    found = table.here(context, request)
    return Job(
        40 * len(found.entries), lambda: found if request.format == "json" else export_table(found, request.format)
    )


@operation("features", "not-found")
def features(context: Context, request: FeaturesRequest) -> Job[FeatureList]:
    """List and search the kinds of terrain. Ask with `table` and `movement` what is impassable on one table."""
    catalogue = _searched(context, request)
    book = catalogue.book
    offered = book.features_of(catalogue.table(request.table).entries) if request.table else book.features.values()
    found = (
        each for each in offered if request.passes(each) and request.finds(each.pack, (each.id, each.name, each.text))
    )
    return Job(BROWSING, lambda: FeatureList(features=list(found)))


@operation("themes", "not-found")
def themes(context: Context, request: Search) -> Job[ThemeList]:
    """List and search the kinds of battlefield."""
    known = _searched(context, request).book.themes.values()
    return Job(BROWSING, lambda: ThemeList(themes=[t for t in known if request.finds(t.pack, (t.id, t.name, t.text))]))


@operation("packs", "not-found")
def packs(context: Context, request: Search) -> Job[PackList]:
    """List and search the packs."""
    known = _searched(context, request).packs.values()
    return Job(BROWSING, lambda: PackList(packs=[p for p in known if request.finds(p.id, (p.id, p.name, p.game))]))
