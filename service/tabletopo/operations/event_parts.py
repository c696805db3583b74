"""Dividing the printing of an event into parts that each fit in one request, and what a part costs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.pricing import judging_work
from tabletopo.generator.placers import finishing_work, placer_for
from tabletopo.generator.reports import reporting_work
from tabletopo.generator.requests import Layout
from tabletopo.generator.versions import SEARCHING_GENERATOR
from tabletopo.jobs import COSTLY
from tabletopo.tournaments.documents import EventSettings
from tabletopo.tournaments.hall import Hall

WORK_PER_ROLL = 40
USUAL_ROLLS = 12
WORK_PER_STOCK_ITEM = 10
WORK_PER_DEALT_TABLE = 1_500
WORK_PER_REPEATED_CHARACTER = 0.25
WORK_PER_REVEALED_CHARACTER = 0.5
"""For writing a hand-made board as text, and reading it back."""
USUAL_BOARD_CHARACTERS = 30_000
LEAST_WORK_PER_PAGE = 20_000
CHARGED_SHARE_OF_PLACING = 1 / 6
"""An event may take several budgets of work. With this share, every event that version 1.0 printed still fits."""
SHARE_OF_BUDGET = 0.75
"""What one part may take, with all its work in one process. The rest is for reading the request and its pack."""


@dataclass(frozen=True)
class Part:
    """Some rounds on some tables."""

    rounds: tuple[int, ...]
    tables: range
    has_front: bool
    """Whether it begins with the pages that concern the whole event."""


@dataclass(frozen=True)
class Price:
    planning: float
    placing: float
    drawing: float
    pages: int

    def work(self, processes: int) -> float:
        """Boards are shared out among the processes."""
        return self.planning + self.placing / processes + self.drawing

    def charge(self, processes: int) -> float:
        """The share of its work that is taken from a request's budget."""
        placing = CHARGED_SHARE_OF_PLACING * self.placing / processes
        return min(self.work(processes), self.planning + placing + self.pages * LEAST_WORK_PER_PAGE)


def planning_work(event: EventSettings, most_rolls: int, numbers: Sequence[int] | None = None) -> float:
    """Of listing what every table gets in these rounds, or in all."""
    rounds = event.rounds if numbers is None else [event.rounds[number - 1] for number in numbers]
    # A table's answer repeats an inline pack and its share of the stock, where no link can hold them.
    repeating = WORK_PER_REPEATED_CHARACTER * len(event.pack or "") + WORK_PER_STOCK_ITEM * len(event.stock)
    rolls = sum(min(most_rolls, each.rolls or USUAL_ROLLS) for each in rounds)
    hand_made = sum(_hand_made_work(each.layout) for each in rounds if each.layout)
    for_a_table = WORK_PER_ROLL * rolls + repeating * len(rounds)
    if event.stock and (event.generator >= SEARCHING_GENERATOR or event.mode == "standing"):
        for_a_table += WORK_PER_DEALT_TABLE
    return COSTLY + event.tables * for_a_table + hand_made


def _hand_made_work(layout: Layout) -> float:
    """It is refereed, so that the organiser hears of any fault."""
    return WORK_PER_REVEALED_CHARACTER * USUAL_BOARD_CHARACTERS + judging_work(layout)


def placing_work(part: Part, hall: Hall) -> float:
    """Of searching for its terrain and judging it, once for each set-up."""
    work = 0.0
    for first_round in dict.fromkeys(hall.set_up_in(number) for number in part.rounds):
        if terms := hall.terms(first_round):
            boards = min(1, len(part.tables)) if hall.has_one_map(first_round) else len(part.tables)
            generator = hall.settings.generator
            work += boards * (finishing_work(placer_for(generator), terms) + reporting_work(generator, terms))
    return work


def board_and_pieces(hall: Hall, number: int) -> tuple[Board, int] | None:
    """What decides the price of drawing a round. None if it has no boards."""
    layout = hall.settings.rounds[number - 1].layout
    if layout:
        return layout.board, len(layout.pieces)
    terms = hall.terms(number)
    return (terms.board, terms.most_rolls) if terms else None


def by_tables(part: Part, fits: Callable[[Part], bool]) -> Iterator[Part]:
    """Halves a part until each piece fits, or has but one table. The first keeps the front."""
    if len(part.tables) == 1 or fits(part):
        yield part
        return
    middle = (len(part.tables) + 1) // 2
    yield from by_tables(Part(part.rounds, part.tables[:middle], part.has_front), fits)
    yield from by_tables(Part(part.rounds, part.tables[middle:], has_front=False), fits)
