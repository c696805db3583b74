"""The sheet of a board that no link can hold. The board is saved, so that the sheet can have a QR code."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tabletopo.faults import Refusal
from tabletopo.files import File
from tabletopo.generator.given import GivenBoard
from tabletopo.jobs import Pickled
from tabletopo.links import board_link, page_link
from tabletopo.maps.rendering import MapFormat, MapOptions, drawing_work, render
from tabletopo.maps.sheets.sheet import Address
from tabletopo.operations.context import Context
from tabletopo.operations.operation import AsyncJob
from tabletopo.operations.resources import Resources
from tabletopo.saved.contents import saved_contents
from tabletopo.saved_ids import Stored, content_id


class _Draft(NamedTuple):
    file: File
    documents: list[tuple[Stored, bytes]]
    """What must be saved before its QR code leads anywhere. A pack comes before the board that needs it."""


def needs_saving(resources: Resources, link: str | None, wanted: MapFormat, options: MapOptions) -> bool:
    """Whether a sheet is asked for, and only its board's `link` keeps it from having a code."""
    origin = _with_base_url(resources, options).origin
    is_a_sheet = options.style == "print" and wanted in ("pdf", "png", "svg")
    return is_a_sheet and origin is not None and not Address(origin, page_link(link)).has_code


def saved_sheet(resources: Resources, board: GivenBoard, wanted: MapFormat, options: MapOptions) -> AsyncJob[File]:
    """If the board cannot be saved, the sheet comes with no code and a warning."""
    drawing = drawing_work(board.size, board.pieces, wanted, options, resources.limits.max_pixels, board.points)
    work = board.work + board.price_judging() + drawing
    draft = Pickled(partial(_draft, resources, board, wanted, _with_base_url(resources, options)))
    return AsyncJob(work, partial(_draw_and_save, draft, work))


def _with_base_url(resources: Resources, options: MapOptions) -> MapOptions:
    return options.but(base_url=options.base_url or resources.settings.public_url)


def _draft(resources: Resources, board: GivenBoard, wanted: MapFormat, options: MapOptions, is_saved: bool) -> _Draft:
    field, layout = board.measured()
    documents = []
    link = None
    if is_saved:
        content, pack = saved_contents(layout, board.pack, resources.limits)
        documents = [(Stored.PACK, pack)] if pack else []
        documents.append((Stored.BOARD, content))
        link = board_link(content_id(Stored.BOARD, content))
    return _Draft(render(field, layout, wanted, options, resources.limits.max_pixels, link), documents)


async def _draw_and_save(draft: Pickled[_Draft], work: float, context: Context) -> File:
    in_process = partial(context.service.workers.in_process, caller=context.address, work=work)
    drafted: _Draft = await in_process(partial(draft, True))
    try:
        for sort, content in drafted.documents:
            await context.service.archive.save(sort, content, context.address)
    except Refusal as refused:
        drafted = await in_process(partial(draft, False))
        reason = f"The board could not be saved for its QR code. {refused.faults[0].message}"
        return replace(drafted.file, warnings=(reason, *drafted.file.warnings))
    return drafted.file
