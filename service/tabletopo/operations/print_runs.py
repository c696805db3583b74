"""Running a printout's steps in a service's processes. The web worker passes them on, and loads none of them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

from tabletopo.faults import Refusal
from tabletopo.files import File
from tabletopo.generator.given import given_layout
from tabletopo.jobs import Pickled, PlannedJob
from tabletopo.operations.context import Context
from tabletopo.operations.printouts import Printout, boards_of, must_be_saved
from tabletopo.operations.resources import Resources
from tabletopo.operations.saving import contents_of
from tabletopo.saved_ids import Stored, content_id
from tabletopo.tournaments import planning
from tabletopo.tournaments.boards import BoardTask, TableBoard, by_round_and_table, with_saved_links

Result = TypeVar("Result")
SavedIds = dict[int, str]
"""By round, the id under which a board is saved."""


@dataclass(frozen=True)
class Built:
    """One arrangement of terrain, in all its rounds."""

    boards: Pickled[list[TableBoard]]
    page_links: set[str | None]

    def needs_saving(self, origin: str) -> bool:
        return any(must_be_saved(link, origin) for link in self.page_links)


@dataclass(frozen=True)
class ToSave:
    ids: SavedIds
    documents: list[tuple[Stored, bytes]]
    """A pack comes before any board that needs it."""


@dataclass(frozen=True)
class PrintRun:
    work: float
    file_suffix: str
    list_builds: Pickled[dict[bytes, Pickled[PlannedJob[Built]]]]
    origin: str | None
    """That of the QR codes of its boards, if it has any."""
    prepare_to_save: Pickled[ToSave]
    list_pages: Pickled[list[Pickled[Any]]]
    bind: Callable[[Sequence[Any]], File]

    @classmethod
    def of(cls, printout: Printout[Any], work: float, *, has_codes: bool) -> "PrintRun":
        request = printout.request
        return cls(
            work=work,
            file_suffix=f" part {request.part}" if request.part else "",
            list_builds=Pickled(partial(_list_builds, printout)),
            origin=request.origin if has_codes else None,
            prepare_to_save=Pickled(partial(_to_save, printout.resources, request.pack, request.origin)),
            list_pages=Pickled(partial(_list_pages, printout)),
            bind=partial(printout.bind, request.name, request.paper),
        )

    async def __call__(self, context: Context) -> File:
        in_process = partial(context.service.workers.in_process, caller=context.address, work=self.work)
        # Tasks queue here, so that one event does not fill the line of everyone on its address.
        places = asyncio.Semaphore(context.settings.processes)

        async def in_turn(task: Callable[[], Result]) -> Result:
            async with places:
                return await in_process(task)

        async def build(key: bytes, task: Pickled[PlannedJob[Built]]) -> Built:
            """The sheets and the players' pack show the same boards, so they are kept from one request to the next."""
            kept = await context.service.plans.get(key, partial(in_turn, task), is_busy=False)
            terrain: Built = kept.job
            return terrain

        builds = await in_process(self.list_builds)
        built = await _all_of([build(key, task) for key, task in builds.items()])
        saved_ids, warnings = await self._save(built, in_turn, context)
        tasks = await in_process(partial(self.list_pages, built, saved_ids))
        drawn = await _all_of([in_turn(task) for task in tasks])
        file: File = await in_process(partial(self.bind, drawn))
        return replace(file, stem=file.stem + self.file_suffix, warnings=(*warnings, *file.warnings))

    async def _save(
        self, built: list[Built], run: Callable[[Callable[[], ToSave]], Awaitable[ToSave]], context: Context
    ) -> tuple[dict[int, SavedIds], list[str]]:
        """The ids by place in `built`, and why the rest could not be saved. Those are printed without their codes."""
        origin = self.origin
        if origin is None:
            return {}, []
        unlinked = [index for index, terrain in enumerate(built) if terrain.needs_saving(origin)]
        prepared = await _all_of([run(partial(self.prepare_to_save, built[index])) for index in unlinked])
        saved_ids: dict[int, SavedIds] = {}
        try:
            for index, to_save in zip(unlinked, prepared, strict=True):
                for sort, content in to_save.documents:
                    await context.service.archive.save(sort, content, context.address)
                saved_ids[index] = to_save.ids
        except Refusal as refused:
            return saved_ids, [f"Some boards could not be saved for their QR codes. {refused.faults[0].message}"]
        return saved_ids, []


async def _all_of(steps: Sequence[Awaitable[Result]]) -> list[Result]:
    """If one fails, the others are cancelled."""
    running = [asyncio.ensure_future(step) for step in steps]
    try:
        return await asyncio.gather(*running)
    finally:
        for task in running:
            task.cancel()


def _list_builds(printout: Printout[Any]) -> dict[bytes, Pickled[PlannedJob[Built]]]:
    """Each under a digest of all that decides it."""
    commitments = planning.announcement(printout.hall, printout.reveals).commitments
    builds = {}
    for task in boards_of([printout]):
        reveals = [printout.reveals[number - 1] for number in task.draws]
        rounds = [(commitments[reveal.round - 1], reveal.beacon, reveal.board_id) for reveal in reveals]
        key = sha256(f"event boards {rounds} {list(task.tables)}".encode()).digest()
        builds[key] = Pickled(partial(_build, task))
    return builds


def _build(task: BoardTask) -> PlannedJob[Built]:
    boards = task()
    packed: Pickled[list[TableBoard]] = Pickled(partial(list, boards))
    return PlannedJob(Built(packed, {board.page_link for board in boards}), size=len(packed.content))


def _to_save(resources: Resources, pack: str | None, origin: str, built: Built) -> ToSave:
    unlinked = {board.round: board.layout for board in built.boards() if must_be_saved(board.page_link, origin)}
    ids = {}
    documents: list[tuple[Stored, bytes]] = []
    for number, layout in unlinked.items():
        given = given_layout(layout, pack, resources.library, resources.limits)
        content, pack_content = contents_of(given, resources.limits)
        if pack_content and not documents:
            documents.append((Stored.PACK, pack_content))
        documents.append((Stored.BOARD, content))
        ids[number] = content_id(Stored.BOARD, content)
    return ToSave(ids, documents)


def _list_pages(printout: Printout[Any], built: list[Built], saved_ids: dict[int, SavedIds]) -> list[Pickled[Any]]:
    boards = []
    for index, terrain in enumerate(built):
        boards += with_saved_links(terrain.boards(), saved_ids.get(index, {}))
    return [Pickled(task) for task in printout.page_tasks(by_round_and_table(boards))]
