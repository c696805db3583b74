"""A club's terrain: reading its spreadsheet, and the kinds that it may name."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.pieces import Kind
from tabletopo.collection.reading import Collection, all_themes, read_collection
from tabletopo.generator.versions import SEARCHING_PACKS
from tabletopo.jobs import COSTLY, Job, finished_job
from tabletopo.model import Model, Named
from tabletopo.operations.browsing import Browsing
from tabletopo.operations.operation import STORE_ERRORS, Listing, Route, kept_as_catalogue, operation
from tabletopo.operations.resources import Resources
from tabletopo.operations.uploads import Upload
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Feature
from tabletopo.packs.inline import WithPack
from tabletopo.saved_ids import PackId
from tabletopo.setup.naming import stock_kinds
from tabletopo.tablefiles.pricing import import_work

WORK_PER_LISTED_KIND = 10

Shape = Annotated[Literal["area", "line", "band", "crossing"], Named("StockShape", "How a kind lies on a board.")]


class CollectionOptions(Model):
    theme: Kind | None = None
    """The theme whose kinds the names are to be found among. Left out, they are checked against every theme's."""
    pack_version: int = Field(SEARCHING_PACKS, ge=1, le=9999)
    """The version of the service's packs. Left out, it is 2, which generator 2 takes."""
    pack_id: PackId | None = None
    """The id of a saved pack that has the theme."""


class CollectionRequest(Upload, CollectionOptions, WithPack):
    """A spreadsheet of terrain."""


class StockKindsRequest(Browsing):
    """A theme."""

    theme: Kind
    """The theme's id."""
    pack_version: int = Field(SEARCHING_PACKS, ge=1, le=9999)
    """The version of the service's packs. Left out, it is 2, which generator 2 takes."""


class StockKind(Model):
    """Something that a stock can count."""

    kind: str
    """Its id."""
    name: str
    """Its name for players."""
    shape: Shape
    """A `line` may come in sections. Those and a `crossing` are counted on generator 2."""
    also_called: list[str]
    """Other names that find it."""


class StockKindList(Listing):
    """The kinds that a stock can name."""

    kinds: list[StockKind]
    """Pieces, and then crossings."""


@operation(
    "collection",
    "Tournaments",
    routes=(Route("POST", "/v1/collections", "readCollection", upload=CollectionOptions),),
    errors=STORE_ERRORS,
    lifetime=kept_as_catalogue,
    example={"text": "Name,Count,Size\nHills,20,12x8\nStone wall,40,6x1\n"},
)
def collection(resources: Resources, request: CollectionRequest) -> Job[Collection]:
    """Read a club's terrain from a CSV or Excel file, and give it as a stock."""
    content = request.content()
    _themes(resources, request)
    without_file = request.but(text=None, base64=None)
    return Job(max(COSTLY, import_work(content)), partial(_read, resources, without_file, content))


def _themes(resources: Resources, request: CollectionRequest) -> list[ThemeRules]:
    catalogue = resources.catalogue(request)
    return [catalogue.rules(request.theme)] if request.theme else all_themes(catalogue)


def _read(resources: Resources, request: CollectionRequest, content: bytes) -> Collection:
    return read_collection(content, _themes(resources, request))


@operation(
    "stockKinds",
    "Packs",
    routes=(Route("GET", "/v1/themes/{id}/kinds", "listStockKinds", id_field="theme"),),
    errors=STORE_ERRORS,
    lifetime=kept_as_catalogue,
    example={"theme": "countryside"},
)
def kinds(resources: Resources, request: StockKindsRequest) -> Job[StockKindList]:
    """List the kinds that a stock can name in a theme."""
    rules = request.catalogue(resources).rules(request.theme)
    listed = [_stock_kind(rules[kind]) for kind in stock_kinds(rules)]
    return finished_job(WORK_PER_LISTED_KIND * len(listed), StockKindList(kinds=listed))


def _stock_kind(feature: Feature) -> StockKind:
    shape: Shape = "area" if feature.area else "line" if feature.line else "band" if feature.band else "crossing"
    others = [*(variant.name for variant in feature.variants), *(feature.also_called or ())]
    return StockKind(kind=feature.kind, name=feature.name, shape=shape, also_called=others)
