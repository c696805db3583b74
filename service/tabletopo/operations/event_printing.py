"""Printing a tournament. Nothing is stored, but the boards whose QR codes no link can hold."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from tabletopo.files import File
from tabletopo.jobs import COSTLY, Job, Pickled, finished_job
from tabletopo.maps.event_sheets import seed_list
from tabletopo.model import Model, Named
from tabletopo.operations.context import Context
from tabletopo.operations.event_parts import Part, planning_work
from tabletopo.operations.operation import AsyncJob, Route, operation
from tabletopo.operations.print_runs import PrintRun
from tabletopo.operations.printouts import (
    Handbook,
    HandbookRequest,
    Printout,
    PrintRequest,
    Sheets,
    SheetsRequest,
)
from tabletopo.operations.resources import Resources
from tabletopo.operations.tournaments import EXAMPLE_EVENT, kept_if_it_has_its_secret

Request = TypeVar("Request", bound=PrintRequest)
EventDocument = Annotated[
    Literal["sheets", "handbook"], Named("EventDocument", "The organiser's set-up sheets, or the players' pack.")
]

ADVICE = (
    "Ask for one round at a time, or for each part that /v1/tournaments/parts lists, "
    "or run `tabletopo tournament` on the command line."
)


class PrintPartsRequest(HandbookRequest):
    """An event to print in parts."""

    round: int | None = Field(None, ge=1)
    """The one round to print. Left out, all that the document may show."""
    document: EventDocument = "sheets"
    """What is to be printed. `revealed` and `publishAll` concern only the handbook."""


class PrintPart(Model):
    """As much of a document as one request can print."""

    number: int
    """Give it as `part`, with the same event and options."""
    label: str
    """What it holds, in words."""
    rounds: list[int]
    """The rounds that it covers."""
    tables: list[int]
    """The tables whose boards it shows."""


class PrintParts(Model):
    """How to print an event of any size."""

    parts: list[PrintPart]
    """In the order of their pages. There is only one if the whole is quick to print."""


@operation(
    "sheets",
    "Tournaments",
    routes=(Route("POST", "/v1/tournaments/sheets", "printTournament", files=("pdf", "csv")),),
    lifetime=kept_if_it_has_its_secret,
    example=EXAMPLE_EVENT,
    slow_to_plan=True,
)
def sheets(resources: Resources, request: SheetsRequest) -> AsyncJob[File]:
    """Print an event or a part of it: packing lists, then a set-up sheet for each table. Or list its seeds as CSV."""
    printout = Sheets(resources, _with_base_url(resources, request))
    if request.format == "pdf":
        return _printing_job(printout, has_codes=printout.request.origin is not None)
    work = planning_work(request, resources.limits.max_pieces)
    return AsyncJob(work, partial(_list_seeds, Pickled(partial(_seed_list, printout)), work), advice=ADVICE)


@operation(
    "handbook",
    "Tournaments",
    routes=(Route("POST", "/v1/tournaments/handbook", "printHandbook", files=("pdf",)),),
    lifetime=kept_if_it_has_its_secret,
    example=EXAMPLE_EVENT,
    slow_to_plan=True,
)
def handbook(resources: Resources, request: HandbookRequest) -> AsyncJob[File]:
    """Print the players' pack: the schedule, the scenarios, the terrain's rules, and the maps of revealed rounds."""
    return _printing_job(Handbook(resources, _with_base_url(resources, request)), has_codes=False)


@operation(
    "tournamentParts",
    "Tournaments",
    routes=(Route("POST", "/v1/tournaments/parts", "listTournamentParts"),),
    lifetime=kept_if_it_has_its_secret,
    example=EXAMPLE_EVENT,
    slow_to_plan=True,
)
def parts(resources: Resources, request: PrintPartsRequest) -> Job[PrintParts]:
    """List the parts in which an event of any size can be printed, one request each."""
    request = _with_base_url(resources, request)
    printout = Sheets(resources, request) if request.document == "sheets" else Handbook(resources, request)
    listed = [
        PrintPart(number=number, label=_label(part), rounds=list(part.rounds), tables=list(part.tables))
        for number, part in enumerate(printout.parts, start=1)
    ]
    return finished_job(COSTLY, PrintParts(parts=listed))


def _label(part: Part) -> str:
    if not part.tables:
        return "Packing lists"
    if not part.rounds:
        return "Schedule and rules"
    return f"{_span('Round', part.rounds)}, {_span('table', part.tables)}"


def _span(noun: str, numbers: Sequence[int]) -> str:
    return f"{noun} {numbers[0]}" if len(numbers) == 1 else f"{noun}s {numbers[0]} to {numbers[-1]}"


def _with_base_url(resources: Resources, request: Request) -> Request:
    return request.but(base_url=request.base_url or resources.settings.public_url)


def _seed_list(printout: Sheets) -> File:
    return seed_list(printout.request.name, printout.planned_rounds(), printout.request.origin)


async def _list_seeds(list_seeds: Pickled[File], work: float, context: Context) -> File:
    return await context.service.workers.in_process(list_seeds, context.address, work)


def _printing_job(printout: Printout[Any], *, has_codes: bool) -> AsyncJob[File]:
    processes = printout.resources.settings.processes
    price = printout.price_of(printout.part)
    work = price.work(processes)
    run = PrintRun.of(printout, work, has_codes=has_codes)
    return AsyncJob(work, run, discount=work - price.charge(processes), advice=ADVICE)
