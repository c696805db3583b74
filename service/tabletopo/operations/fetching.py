"""Fetching what a request names in the store. After that it is as if all had been sent, and planning needs no store."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from pydantic.alias_generators import to_camel
from pydantic_core import from_json

from tabletopo.faults import Refusal, read_as, refusal
from tabletopo.games.terrain_setup.procedure import TerrainSetup
from tabletopo.generator.kept.naming import check_kept, made_whole
from tabletopo.generator.requests import Layout, LayoutRequest
from tabletopo.jobs import COSTLY
from tabletopo.model import Model
from tabletopo.operations.browsing import Browsing
from tabletopo.operations.context import Context
from tabletopo.operations.naming import naming_fields
from tabletopo.saved.contents import board_id_in, pack_content, read_board
from tabletopo.saved.recovering import recovered_pack
from tabletopo.saved_ids import Names, Stored, content_id
from tabletopo.sessions.documents import SessionPack

Request = TypeVar("Request", bound=Model)

WORK_PER_LAYOUT_BYTE = 0.2
WORK_PER_RECOVERED_BYTE = 0.2
LARGE_LAYOUT = 64 * 1024
"""Bytes. Reading a larger one takes more than a few milliseconds."""


async def with_stored_things(request: Request, context: Context) -> Request:
    """At any depth, each id gains what it names: see `Names`."""
    fields = naming_fields(type(request))
    for name in fields.nested:
        value = getattr(request, name)
        if value:
            request = request.but(**{name: await _within(value, context)})
    for name, names in fields.ids.items():
        if names.sort is not Stored.PACK and getattr(request, name):
            request = await _with_layout(request, name, names, context)
    if isinstance(request, LayoutRequest) and request.keep_from:
        request = await _with_kept_pieces(request, context)
    # The pack comes last, since a layout may name it.
    if "pack_id" in fields.ids:
        request = await _with_pack(request, context)
    elif isinstance(request, Browsing) and request.pack_id:
        return request.with_pack_text(await fetch_pack(request.pack_id, "packId", context))
    return request


async def fetch_pack(pack_id: str, where: str, context: Context) -> str:
    content = await context.service.archive.fetch(Stored.PACK, pack_id, where)
    return content.decode()


async def fetch_board(board_id: str, where: str, context: Context) -> Layout:
    content = await context.service.archive.fetch(Stored.BOARD, board_id, where)
    return await _read_layout(partial(read_board, board_id), content, context)


async def _within(value: Any, context: Context) -> Any:
    if isinstance(value, list):
        return [await _within(item, context) for item in value]
    return await with_stored_things(value, context) if isinstance(value, Model) else value


async def _with_layout(request: Any, id_field: str, names: Names, context: Context) -> Any:
    where = to_camel(id_field)
    if getattr(request, names.into):
        raise refusal("invalid", f"This gives two boards. Leave out `{where}`, or the other.", where=where)
    if names.sort is Stored.BOARD:
        layout = await fetch_board(getattr(request, id_field), where, context)
    else:
        layout, pack = await _fetch_session_board(getattr(request, id_field), where, context)
        if pack and not (request.pack or request.pack_id):
            request = request.but(pack=pack, pack_id=layout.pack_id)
    return request.but(**{names.into: layout})


async def _fetch_session_board(session_id: str, where: str, context: Context) -> tuple[Layout, str | None]:
    """The board as a watcher sees it, and the session's own pack."""
    sessions = context.service.sessions
    try:
        snapshot = await sessions.load(session_id, context.address)
    except Refusal as refused:
        raise Refusal(refused.code, [fault.but(where=where) for fault in refused.faults]) from None
    if not isinstance(snapshot.procedure, TerrainSetup):
        raise refusal("not-found", f"A {snapshot.procedure.name} session has no layout.", where=where)
    layout = await _read_layout(_layout_in_view, snapshot.view(), context)
    pack = await sessions.history.own_pack(snapshot, context)
    known_themes = context.service.resources.library.catalogue(layout.pack_version).book.themes
    if pack is None and layout.theme not in known_themes:
        rules = await sessions.history.pack(snapshot, context)
        work = COSTLY + WORK_PER_RECOVERED_BYTE * len(rules)
        context.spend(work)
        pack = await context.service.workers.in_process(partial(_recover_pack, rules), context.address, work)
    return layout, pack


def _recover_pack(rules: bytes) -> str:
    return recovered_pack(read_as(SessionPack, from_json(rules)))


def _layout_in_view(view: bytes) -> Layout:
    return read_as(Layout, from_json(view)["state"]["layout"])


async def _with_kept_pieces(request: Any, context: Context) -> Any:
    """Where `keepFrom` is a saved board, it is as if the pieces had been sent whole, with the board's pack."""
    board_id = board_id_in(request.keep_from)
    if board_id is None or not request.keep:
        return request
    check_kept(request.keep, context.service.resources.limits)
    board = await fetch_board(board_id, "keepFrom", context)
    # Looking for the nearest of many unknown ids is too slow for the event loop.
    keep = await context.service.workers.in_thread(partial(made_whole, request.keep, board.pieces), context.address)
    if board.pack_id and not (request.pack or request.pack_id):
        request = request.but(pack_id=board.pack_id)
    return request.but(keep=keep, keep_from=None)


async def _with_pack(request: Any, context: Context) -> Any:
    if request.pack is not None:
        _refuse_two_packs(request.pack, request.pack_id)
        return request
    pack_id = request.pack_id
    layout = vars(request).get("layout")
    if layout and not pack_id and not layout.inline_packs():
        pack_id = layout.pack_id
    if not pack_id:
        return request
    return request.but(pack=await fetch_pack(pack_id, "packId", context), pack_id=pack_id)


def _refuse_two_packs(pack: str, pack_id: str | None) -> None:
    """A `replay` or an announcement holds a saved pack beside its id, so that it outlives the store."""
    if not pack_id or content_id(Stored.PACK, pack.encode(errors="replace")) == pack_id:
        return
    # JSON that is spaced or ordered otherwise is still the same pack.
    if content_id(Stored.PACK, pack_content(pack)) != pack_id:
        raise refusal("invalid", "Give either pack or packId: this pack is not the one of that id.", where="packId")


async def _read_layout(read: Callable[[bytes], Layout], content: bytes, context: Context) -> Layout:
    """It is charged as if the caller had sent it."""
    context.size += len(content)
    context.charge_for_reading(WORK_PER_LAYOUT_BYTE * len(content))
    if len(content) <= LARGE_LAYOUT:
        return read(content)
    return await context.service.workers.in_thread(partial(read, content), context.address)
