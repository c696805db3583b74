"""Planning, printing and verifying a tournament. Nothing is stored."""

import asyncio
from functools import partial
from typing import Literal

from pydantic import Field

from tabletopo.faults import refusal, refuse_over
from tabletopo.formats.event_sheets import Task, bound, seed_list, sheet_tasks
from tabletopo.formats.files import File
from tabletopo.formats.lettering import font_warnings
from tabletopo.formats.maps.rendering import SheetOptions
from tabletopo.formats.svg import Page
from tabletopo.generator.placer import layout_work
from tabletopo.model import Model
from tabletopo.operations.context import COSTLY, Context
from tabletopo.operations.operation import Errand, Job, operation
from tabletopo.tournaments import planning
from tabletopo.tournaments.documents import Announcement, EventSettings, Reveal, Tournament
from tabletopo.tournaments.hall import Hall
from tabletopo.tournaments.planning import PlannedRound, TournamentPlan, Verification

WORK_PER_ROLL = 40
WORK_PER_SHEET = 20_000
ADVICE = "Ask for one round at a time, or run `tabletopo tournament` on the command line."


class SheetsRequest(Tournament, SheetOptions):
    """An event to print."""

    round: int | None = Field(None, ge=1)
    """The one round to print. Left out, all."""
    format: Literal["pdf", "csv"] = "pdf"
    """`csv` lists each round and table with its seed and link."""


class VerifyRequest(Model):
    """A round to check."""

    announcement: Announcement
    """What the organiser published before the event."""
    reveal: Reveal
    """What the organiser published for the round."""


def hall_of(context: Context, settings: EventSettings) -> Hall:
    return Hall(settings, context.catalogue(settings), context.settings)


def _planning_work(settings: EventSettings) -> float:
    """A table's answer repeats an inline pack and its share of the stock, where no link can hold them."""
    each = len(settings.pack or "") / 4 + 10 * len(settings.stock)
    return COSTLY + settings.tables * sum(each + WORK_PER_ROLL * min(100, r.rolls or 12) for r in settings.rounds)


def planned(event: Tournament, hall: Hall) -> TournamentPlan:
    made = planning.plan(event, hall)
    return made.but(warnings=[*made.warnings, *font_warnings(event.name)])


@operation("plan")
def plan(context: Context, request: Tournament) -> Job[TournamentPlan]:
    """Plan a whole event from one secret: the announcement, each round's reveal and links, and the packing lists."""
    return Job(_planning_work(request), lambda: planned(request, hall_of(context, request)), heavy=True, advice=ADVICE)


@operation("verify")
def verify(context: Context, request: VerifyRequest) -> Job[Verification]:
    """Check that a round was fixed when the event was announced, and get its boards."""

    def run() -> Verification:
        if reason := planning.flaw(request.announcement, request.reveal):
            return Verification(valid=False, reason=reason)
        return planning.verified(hall_of(context, request.announcement), request.reveal)

    return Job(_planning_work(request.announcement), run, heavy=True)


def printable_rounds(request: SheetsRequest, hall: Hall) -> list[PlannedRound]:
    if request.secret is None:
        raise refusal("invalid", "Sheets need the event's secret. Plan the event first to get one.", where="secret")
    if request.beacon_source and not request.beacon:
        raise refusal("invalid", "There are no boards until the announced beacon is passed.", where="beacon")
    refuse_over(request.round or 0, len(request.rounds), "rounds", "round")
    return [each for each in planning.plan(request, hall).rounds if request.round in (None, each.number)]


@operation("sheets")
def sheets(context: Context, request: SheetsRequest) -> Errand[File]:
    """Print an event or one round: packing lists, then a set-up sheet for each table. Or list its seeds as CSV."""
    request = request.but(base_url=request.base_url or context.settings.public_url)
    workshop, processes = context.service.workshop, context.settings.processes

    async def run() -> File:
        hall = await workshop.in_thread(partial(hall_of, context, request))
        if request.format == "pdf":
            context.charge(_drawing_work(request, hall, processes), ADVICE)
        rounds = await workshop.in_thread(partial(printable_rounds, request, hall))
        if request.format == "csv":
            return seed_list(request.name, rounds, request.origin)
        turns = asyncio.Semaphore(processes)

        async def draw(task: Task) -> list[Page]:
            async with turns:
                return await workshop.in_process(task)

        drawing = [asyncio.create_task(draw(task)) for task in sheet_tasks(hall, rounds, request)]
        try:
            pages = [page for part in await asyncio.gather(*drawing) for page in part]
        finally:
            for each in drawing:
                each.cancel()
        return await workshop.in_process(partial(bound, request.name, pages))

    return Errand(_planning_work(request), run, ADVICE)


def _drawing_work(request: SheetsRequest, hall: Hall, processes: int) -> float:
    """The boards are shared out among the processes, and the pages are bound by one."""
    numbers = [number for number in range(1, len(request.rounds) + 1) if request.round in (None, number)]
    boards = sum(layout_work(terms) for terms in map(hall.terms, numbers) if terms)
    boards *= 1 if request.mode == "same-map" else request.tables
    return boards / processes + len(numbers) * request.tables * WORK_PER_SHEET
