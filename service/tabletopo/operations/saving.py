"""Saving packs and boards, and getting them back."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Any

from tabletopo.battlefield.pricing import judging_work
from tabletopo.faults import Code, Refusal
from tabletopo.files import File
from tabletopo.generator.given import GivenBoard, OnBoard, given_board, given_layout, points_in
from tabletopo.generator.requests import Layout
from tabletopo.generator.versions import SEARCHING_PACKS
from tabletopo.jobs import COSTLY, Pickled
from tabletopo.limits import Limits
from tabletopo.links import board_link
from tabletopo.maps.rendering import MapFormat, MapOptions, drawing_work
from tabletopo.model import Model
from tabletopo.operations.answers import Answer, Json, Lifetime, encoded
from tabletopo.operations.board_files import file_routes
from tabletopo.operations.context import Context
from tabletopo.operations.fetching import fetch_board, fetch_pack
from tabletopo.operations.layouts import EXAMPLE_LAYOUT, MAP_FILES, Drawing, draw
from tabletopo.operations.operation import STORE_ERRORS, AsyncJob, Route, operation
from tabletopo.operations.own_packs import EXAMPLE_PACK
from tabletopo.operations.resources import Resources, pack_work
from tabletopo.packs.document import read_yaml_or_json
from tabletopo.packs.inline import PackText, Versioned, WithPack
from tabletopo.saved.contents import pack_content, saved_contents
from tabletopo.saved_ids import AnyId, Stored

SAVING_ERRORS: tuple[Code, ...] = (*STORE_ERRORS, "over-quota")
FETCHING_WORK = 1_000
"""What more it takes hangs on the size of what is fetched, and is charged once that is known."""
WORK_PER_PARSED_CHARACTER = 0.6


class SavePackRequest(Versioned):
    """A pack to save."""

    pack: PackText
    """Its YAML text or, in a JSON body, the same as an object."""

    def inline_packs(self) -> list[str]:
        return [self.pack]


class SaveBoardRequest(OnBoard):
    """A board to save."""


class SavedRequest(Model):
    id: AnyId
    """The id that saving it gave."""


class BoardFileRequest(Drawing, SavedRequest):
    pass


class PackReceipt(Model):
    """Where a pack is saved."""

    id: str
    """Give it as `packId` wherever a `pack` is taken."""


class BoardReceipt(Model):
    """Where a board is saved."""

    id: str
    """Give it as `board` wherever a `layout` is taken."""
    link: str
    """A relative URL that gives its layout. Add `/map.svg` or the like for a file."""
    page_link: str
    """A relative URL that shows it to people."""


class SavedPack(PackReceipt):
    """A pack that has been saved."""

    pack: str
    """Its text, as YAML or JSON."""
    data: dict[str, Any]
    """The same as a JSON object, with its `x-` data."""


def _kept_for_a_day(request: object) -> Lifetime:
    """What is saved never changes. Yet a cache must ask again now and then, since only that keeps it alive."""
    return Lifetime.SEEDED


@operation(
    "savePack",
    "Packs",
    routes=(Route("POST", "/v1/packs", "savePack", status=201),),
    graphql="mutation",
    errors=SAVING_ERRORS,
    example={"pack": EXAMPLE_PACK},
)
def save_pack(resources: Resources, request: SavePackRequest) -> AsyncJob[PackReceipt]:
    """Save a pack of your own, if it has no fault. The same pack always gets the same id."""
    _check_pack(resources, request)
    return AsyncJob(COSTLY, partial(_save_pack, pack_content(request.pack)))


def _check_pack(resources: Resources, request: SavePackRequest) -> None:
    """With no version named, it is enough that the pack suits either generator's packs."""
    packs = WithPack(pack=request.pack, pack_version=request.pack_version)
    try:
        resources.catalogue(packs)
    except Refusal:
        if "pack_version" in request.model_fields_set:
            raise
        resources.catalogue(packs.but(pack_version=SEARCHING_PACKS))


async def _save_pack(content: bytes, context: Context) -> PackReceipt:
    return PackReceipt(id=await context.service.archive.save(Stored.PACK, content, context.address))


@operation(
    "pack",
    "Packs",
    routes=(Route("GET", "/v1/packs/{id}", "getPack"),),
    errors=STORE_ERRORS,
    lifetime=_kept_for_a_day,
)
def saved_pack(resources: Resources, request: SavedRequest) -> AsyncJob[Json[SavedPack]]:
    """A saved pack. The service's own packs are listed at `/v1/packs`, and cannot be fetched here."""
    return AsyncJob(FETCHING_WORK, partial(_read_pack, request.id), is_shared=False)


async def _read_pack(pack_id: str, context: Context) -> Any:
    text = await fetch_pack(pack_id, "id", context)
    describe = partial(_describe_pack, pack_id, text, context.service.resources.limits)
    return await _shared_answer(f"saved pack {pack_id}", describe, WORK_PER_PARSED_CHARACTER * len(text), context)


def _describe_pack(pack_id: str, text: str, limits: Limits) -> Answer:
    return encoded(SavedPack(id=pack_id, pack=text, data=read_yaml_or_json(text, "pack", limits).data))


async def _shared_answer(name: str, make: Callable[[], Answer], work: float, context: Context) -> Answer:
    """Made in a process, once for all who ask under this name."""
    service = context.service
    context.spend(work)
    start = partial(service.workers.in_process, make, context.address, work)
    return await context.share(service.answers, sha256(name.encode()).digest(), start, max(COSTLY, work))


@operation(
    "saveBoard",
    "Layouts",
    routes=(Route("POST", "/v1/boards", "saveBoard", status=201),),
    graphql="mutation",
    errors=(*SAVING_ERRORS, "illegal"),
    example={"layout": EXAMPLE_LAYOUT},
)
def save_board(resources: Resources, request: SaveBoardRequest) -> AsyncJob[BoardReceipt]:
    """Save any board, legal or not, along with its pack. Within a release, the same board gets the same id."""
    board = given_board(request, request.pack, resources.library, resources.limits)
    work = board.work + board.price_judging()
    prepare = Pickled(partial(contents_of, board, resources.limits))
    return AsyncJob(work, partial(_save_board, prepare, work))


def contents_of(board: GivenBoard, limits: Limits) -> tuple[bytes, bytes | None]:
    """What is saved of a board, and of its pack."""
    _, layout = board.measured()
    return saved_contents(layout, board.pack, limits)


async def _save_board(prepare: Pickled[tuple[bytes, bytes | None]], work: float, context: Context) -> BoardReceipt:
    service = context.service
    content, pack = await service.workers.in_process(prepare, context.address, work)
    # The pack goes first, so that no board is ever there without it.
    if pack:
        await service.archive.save(Stored.PACK, pack, context.address)
    board_id = await service.archive.save(Stored.BOARD, content, context.address)
    return BoardReceipt(id=board_id, link=board_link(board_id), page_link=f"/?board={board_id}")


@operation("board", "Layouts", errors=STORE_ERRORS, lifetime=_kept_for_a_day)
def saved_board(resources: Resources, request: SavedRequest) -> AsyncJob[Layout]:
    """A saved board. Add `/map.svg` or the like to its link for a file."""
    return AsyncJob(FETCHING_WORK, partial(_read_board, BoardFileRequest(id=request.id)), is_shared=False)


@operation(
    "boardFile",
    "Layouts",
    routes=(
        Route("GET", "/v1/boards/{id}", "getBoard", files=MAP_FILES),
        *file_routes("/v1/boards/{id}", "getBoard", "A saved board"),
    ),
    graphql=None,
    errors=STORE_ERRORS,
    lifetime=_kept_for_a_day,
)
def board_file(resources: Resources, request: BoardFileRequest) -> AsyncJob[Layout | File]:
    """A saved board: as JSON, or as a map, a set-up sheet or a VTT file."""
    return AsyncJob(FETCHING_WORK, partial(_read_board, request), is_shared=False)


async def _read_board(request: BoardFileRequest, context: Context) -> Any:
    layout = await fetch_board(request.id, "id", context)
    # Even where its text is not needed, the pack must live as long as the board.
    pack = await fetch_pack(layout.pack_id, "id", context) if layout.pack_id else None
    if request.format == "json":
        return layout
    work = drawing_work(
        layout.board, len(layout.pieces), request.format, request, context.settings.max_pixels, points_in(layout)
    )
    work += judging_work(layout) + (pack_work([pack]) if pack else 0)
    drawing = partial(_draw_board, context.service.resources, layout, pack, request.format, request)
    return await _shared_answer(f"saved board {request.model_dump_json()}", drawing, work, context)


def _draw_board(
    resources: Resources, layout: Layout, pack: str | None, wanted: MapFormat, options: MapOptions
) -> Answer:
    field = given_layout(layout, pack, resources.library, resources.limits).field()
    return draw(field, layout, wanted, options, resources.settings)
