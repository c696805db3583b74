"""Building an event's boards. Terrain that stands for several rounds, or on several tables, is searched for once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tabletopo.battlefield.field import Battlefield
from tabletopo.generator.requests import Layout, LayoutPlan
from tabletopo.generator.versions import SEARCHING_GENERATOR
from tabletopo.links import board_link, page_link
from tabletopo.tournaments.documents import Reveal
from tabletopo.tournaments.draws import Draw, HandMadeBoard
from tabletopo.tournaments.hall import Hall
from tabletopo.tournaments.unevenness import unevenness


@dataclass(frozen=True)
class TableBoard:
    """One table in one round. Tables with the same map share their `field` and their `layout`."""

    round: int
    table: int
    field: Battlefield
    """Its terrain, with the zones and the objectives of the round's scenario."""
    layout: Layout
    stands_since: int | None
    """The earlier round for which this terrain was set up, if it still stands."""
    unevenness: str | None
    """Its verdict, if it was searched for and still clearly favours a side."""

    @property
    def page_link(self) -> str | None:
        """A relative URL that shows it to people. None where no link can hold it, and it is not saved."""
        return page_link(self.layout.link)

    def saved_as(self, board_id: str) -> "TableBoard":
        return replace(self, layout=self.layout.but(link=board_link(board_id), replay=None))


Boards = Mapping[tuple[int, int], TableBoard]
"""By round and table. A round that rolls on a chart has none."""


@dataclass(frozen=True)
class BoardTask:
    """Builds one arrangement of terrain, for all the rounds and tables that have it. It can be pickled."""

    draws: Mapping[int, Draw]
    """By round."""
    tables: Sequence[int]
    set_up_in: int

    def __call__(self) -> list[TableBoard]:
        return _build(self.draws, self.tables, self.set_up_in)


def board_tasks(hall: Hall, reveals: Iterable[Reveal], tables: Sequence[int] | None = None) -> Iterator[BoardTask]:
    """The work of building these rounds, on some tables or on all."""
    if tables is None:
        tables = range(1, hall.settings.tables + 1)
    with_boards = [reveal for reveal in reveals if hall.has_boards(reveal.round)]
    for first_round, group in groupby(with_boards, key=lambda reveal: hall.set_up_in(reveal.round)):
        draws = {reveal.round: hall.draws(reveal) for reveal in group}
        alike = [tables] if hall.has_one_map(first_round) else [[table] for table in tables]
        for numbers in alike:
            by_round = {number: by_table[numbers[0] - 1] for number, by_table in draws.items()}
            yield BoardTask(by_round, numbers, first_round)


def by_round_and_table(boards: Iterable[TableBoard]) -> Boards:
    return {(board.round, board.table): board for board in boards}


def with_saved_links(boards: Iterable[TableBoard], ids: Mapping[int, str]) -> list[TableBoard]:
    """The boards of one task, given the id under which some of its rounds are saved."""
    return [board.saved_as(ids[board.round]) if board.round in ids else board for board in boards]


def _build(draws: Mapping[int, Draw], tables: Sequence[int], first_round: int) -> list[TableBoard]:
    boards = []
    searched = None
    for number, draw in draws.items():
        verdict = None
        if isinstance(draw, LayoutPlan):
            searched = searched or draw.searched()
            field, layout = draw.document(draw.as_drawn(searched), with_play=False)
            if layout.generator >= SEARCHING_GENERATOR:
                verdict = unevenness(field)
        else:
            assert isinstance(draw, HandMadeBoard), "A round that rolls on a chart has no boards."
            field, layout = draw.given.laid_out()
            layout = layout.but(link=draw.link)
        stands_since = None if number == first_round else first_round
        boards += [TableBoard(number, table, field, layout, stands_since, verdict) for table in tables]
    return boards
