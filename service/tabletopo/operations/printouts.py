"""An event's two documents, as steps that a server and the command line both run: build, draw and bind."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from tabletopo.faults import refusal, refuse_over
from tabletopo.files import File
from tabletopo.maps.event_sheets import sheet_tasks, sheets_pdf
from tabletopo.maps.handbook.event import handbook_pdf, handbook_tasks, handbook_work
from tabletopo.maps.paper import Paper
from tabletopo.maps.rendering import MapOptions, SheetOptions, drawing_work
from tabletopo.maps.sheets.qr import can_be_scanned
from tabletopo.operations import event_parts
from tabletopo.operations.event_parts import LEAST_WORK_PER_PAGE, SHARE_OF_BUDGET, Part, Price
from tabletopo.operations.resources import Resources
from tabletopo.operations.tournaments import hall_of
from tabletopo.tournaments import planning
from tabletopo.tournaments.boards import Boards, BoardTask, board_tasks
from tabletopo.tournaments.documents import Tournament
from tabletopo.tournaments.planning import PlannedRound

HANDBOOK_FRONT_WORK = 600_000
"""Units for the cover, the guide to the terrain and the proof."""
WORK_PER_HANDBOOK_ROUND = 40_000
WORK_PER_SAVED_BOARD = 60_000

PageTask = Callable[[], Any]
"""Draws some pages, in whatever form its document binds them. It can be pickled."""


class PrintRequest(Tournament, SheetOptions):
    round: int | None = Field(None, ge=1)
    """The one round to print. Left out, all."""
    table: int | None = Field(None, ge=1)
    """The one table to print. Left out, all."""
    part: int | None = Field(None, ge=1)
    """The one part to print, of those that `/v1/tournaments/parts` lists. Left out, all."""


class SheetsRequest(PrintRequest):
    """An event to print."""

    format: Literal["pdf", "csv"] = "pdf"
    """`csv` lists each round and table with its seed and link."""


class HandbookRequest(PrintRequest):
    """An event whose players' pack is to be printed. It shows no board unless it is told to."""

    round: int | None = Field(None, ge=1)
    """The one round whose boards it shows. Left out, all that are revealed."""
    revealed: int | None = Field(None, ge=0)
    """How many rounds have been revealed, and may be shown. Left out, none, or only the one in `round`."""
    publish_all: bool = False
    """Whether to show every round, revealed or not."""


Request = TypeVar("Request", bound=PrintRequest)


class Printout(ABC, Generic[Request]):
    """What a request asks to have printed. Refuses one that asks for what the event lacks."""

    def __init__(self, resources: Resources, request: Request) -> None:
        self.resources = resources
        self.request = request
        self.hall = hall_of(resources, request)
        if request.secret is None:
            raise refusal(
                "invalid", "Printing needs the event's secret. Plan the event first to get one.", where="secret"
            )
        refuse_over(request.round or 0, len(request.rounds), "rounds", "round")
        refuse_over(request.table or 0, request.tables, "tables", "table")
        self.reveals = planning.reveals(request, self.hall, request.secret)
        if self.whole.rounds and request.beacon_source and not request.beacon:
            raise refusal("invalid", "There are no boards until the announced beacon is passed.", where="beacon")

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the request travels between processes, since each has the packs."""
        return type(self), (self.resources, self.request)

    @abstractmethod
    def page_tasks(self, boards: Boards) -> list[PageTask]:
        """The work of drawing every page, in order."""

    @staticmethod
    @abstractmethod
    def bind(event_name: str, paper: Paper, drawn: Sequence[Any]) -> File:
        """One PDF of what the tasks gave."""

    @abstractmethod
    def _drawing_work(self, part: Part) -> float: ...

    @abstractmethod
    def _divided(self) -> Iterator[Part]:
        """The parts of a whole that does not fit in one."""

    @abstractmethod
    def _round_numbers(self) -> Sequence[int]:
        """The rounds whose boards it shows."""

    @cached_property
    def whole(self) -> Part:
        return Part(tuple(self._round_numbers()), self._tables(), has_front=self.request.table is None)

    def _tables(self) -> range:
        table = self.request.table
        return range(table, table + 1) if table else range(1, self.request.tables + 1)

    @cached_property
    def parts(self) -> list[Part]:
        return [self.whole] if self._fits(self.whole) else list(self._divided())

    def _fits(self, part: Part) -> bool:
        """The same on any machine, however many processes it has."""
        return self.price_of(part).work(processes=1) <= SHARE_OF_BUDGET * self.resources.limits.max_work

    @cached_property
    def part(self) -> Part:
        """The one that is asked for, or the whole."""
        number = self.request.part
        if number is None:
            return self.whole
        refuse_over(number, len(self.parts), "parts", "part")
        return self.parts[number - 1]

    def price_of(self, part: Part) -> Price:
        return Price(
            planning=event_parts.planning_work(self.hall.settings, self.resources.limits.max_pieces, part.rounds),
            placing=event_parts.placing_work(part, self.hall),
            drawing=self._drawing_work(part),
            pages=len(part.tables) * len(part.rounds),
        )

    def rounds_to_build(self) -> set[int]:
        return set(self.part.rounds)

    def planned_rounds(self) -> list[PlannedRound]:
        return planning.planned_rounds(self.hall, [self.reveals[number - 1] for number in self.part.rounds])


class Sheets(Printout[PrintRequest]):
    """The organiser's packing lists and set-up sheets."""

    def page_tasks(self, boards: Boards) -> list[PageTask]:
        part = self.part
        return list(sheet_tasks(self.hall, self.planned_rounds(), boards, self.request, part.tables, part.has_front))

    @staticmethod
    def bind(event_name: str, paper: Paper, drawn: Sequence[Any]) -> File:
        return sheets_pdf(event_name, drawn)

    def _drawing_work(self, part: Part) -> float:
        work = 0.0
        for number in part.rounds:
            drawn = event_parts.board_and_pieces(self.hall, number)
            work += drawing_work(*drawn, "pdf", MapOptions(style="print")) if drawn else LEAST_WORK_PER_PAGE
        saved = sum(1 if self.hall.has_one_map(number) else len(part.tables) for number in part.rounds)
        return work * len(part.tables) + (WORK_PER_SAVED_BOARD * saved if self._saves_boards else 0)

    @property
    def _saves_boards(self) -> bool:
        """Whether it is likely that no link can hold them."""
        has_outlines = any(item.footprint and item.footprint.outline for item in self.request.stock)
        return bool(self.request.origin) and (self.request.has_unsaved_pack or has_outlines)

    def _divided(self) -> Iterator[Part]:
        """The packing lists, and then each set-up's rounds on as many tables as fit."""
        if self.whole.has_front:
            yield Part(self.whole.rounds, range(0), has_front=True)
        for _, rounds in groupby(self.whole.rounds, key=self.hall.set_up_in):
            yield from event_parts.by_tables(Part(tuple(rounds), self.whole.tables, has_front=False), self._fits)

    def _round_numbers(self) -> Sequence[int]:
        return [self.request.round] if self.request.round else range(1, len(self.request.rounds) + 1)

    def rounds_to_build(self) -> set[int]:
        """Where terrain stands, a sheet shows what has changed since the round before."""
        before = {number - 1 for number in self.part.rounds if self.hall.set_up_in(number) < number}
        return {*self.part.rounds, *before}


class Handbook(Printout[HandbookRequest]):
    """The players' pack."""

    def page_tasks(self, boards: Boards) -> list[PageTask]:
        part = self.part
        announcement = planning.announcement(self.hall, self.reveals)
        # The organiser's sheets may have been built along with it.
        shown = {place: board for place, board in boards.items() if board.round in part.rounds}
        rounds = self.planned_rounds()
        return list(handbook_tasks(self.hall, announcement, rounds, shown, self.request, part.tables, part.has_front))

    @staticmethod
    def bind(event_name: str, paper: Paper, drawn: Sequence[Any]) -> File:
        return handbook_pdf(event_name, [section for sections in drawn for section in sections], paper)

    @cached_property
    def whole(self) -> Part:
        """One table's pack is complete in itself."""
        return Part(tuple(self._round_numbers()), self._tables(), has_front=True)

    def _round_numbers(self) -> Sequence[int]:
        request = self.request
        refuse_over(request.revealed or 0, len(request.rounds), "rounds", "revealed")
        revealed = len(request.rounds) if request.publish_all else request.revealed
        if request.round is None:
            return range(1, (revealed or 0) + 1)
        if revealed is not None and request.round > revealed:
            raise refusal("invalid", f"Round {request.round} is not among the {revealed} revealed.", where="round")
        return [request.round]

    def _drawing_work(self, part: Part) -> float:
        work = float(HANDBOOK_FRONT_WORK + WORK_PER_HANDBOOK_ROUND * len(self.request.rounds))
        for number in part.rounds:
            if drawn := event_parts.board_and_pieces(self.hall, number):
                maps = 1 if self.hall.has_one_map(number) else len(part.tables)
                is_painted = number == part.rounds[0] or self.hall.set_up_in(number) == number
                work += maps * handbook_work(*drawn, is_painted=is_painted)
        return work

    def _divided(self) -> Iterator[Part]:
        """Maps that all tables share are in the front, so only a table's own maps can be left for a later part."""
        if all(self.hall.has_one_map(number) for number in self.whole.rounds):
            return iter([self.whole])
        return event_parts.by_tables(self.whole, self._fits)


def must_be_saved(page_link: str | None, origin: str) -> bool:
    """Whether a board's QR code can only lead to a saved copy."""
    return page_link is None or not can_be_scanned(origin + page_link)


def boards_of(printouts: Sequence[Printout[Any]]) -> list[BoardTask]:
    """The work of building what some printouts show. They are of one event, and of the same tables."""
    first = printouts[0]
    if not first.part.tables:
        return []
    numbers = sorted({number for printout in printouts for number in printout.rounds_to_build()})
    return list(board_tasks(first.hall, [first.reveals[number - 1] for number in numbers], first.part.tables))
