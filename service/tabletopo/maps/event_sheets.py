"""A tournament on paper: packing lists, then a sheet for each table and round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tabletopo.battlefield.field import Battlefield
from tabletopo.files import File, spreadsheet
from tabletopo.generator.versions import SEARCHING_GENERATOR
from tabletopo.links import page_link
from tabletopo.maps.lettering import font_warnings
from tabletopo.maps.paper import Paper
from tabletopo.maps.printing import pdf
from tabletopo.maps.rendering import SheetOptions
from tabletopo.maps.sheets.packing import packing_pages
from tabletopo.maps.sheets.setup import setup_sheet
from tabletopo.maps.sheets.sheet import Address, Heading, Sheet
from tabletopo.maps.svg import Page
from tabletopo.tournaments.boards import Boards, TableBoard
from tabletopo.tournaments.draws import TableRoll
from tabletopo.tournaments.hall import Hall
from tabletopo.tournaments.planning import Packing, PlannedRound, packing

# Type sizes on the sheet of a round that has no board, in points.
_RESULT_SIZE = 20
_RULES_SIZE = 13
_REMARK_SIZE = 10

_MOST_UNEVEN_NAMED = 10
_TRAILS = "Bring trails as well. The lists have a bridge for each line that a road might cross, so some will be spare."
_TRAILS_AND_BRIDGES = "Bring trails, and bridges for roads, as well."


class Printed(NamedTuple):
    pages: list[Page]
    warnings: tuple[str, ...] = ()
    uneven_board: str | None = None
    """Its round and table, if it clearly favours a side."""


Task = Callable[[], Printed]
"""Draws some pages. It can be pickled."""


def sheet_tasks(
    hall: Hall,
    rounds: Sequence[PlannedRound],
    boards: Boards,
    options: SheetOptions,
    tables: Sequence[int] | None = None,
    with_packing: bool = True,
) -> Iterator[Task]:
    """The work of drawing every page, in order, in parts that can each run in a process of its own.

    Where terrain stands, `boards` also has the round before.
    """
    event_name = hall.settings.name
    if with_packing:
        yield _packing_task(hall, rounds, options)
    for planned in rounds:
        draws = [] if hall.has_boards(planned.number) else hall.draws(planned.reveal)
        remark = " · ".join(filter(None, [planned.name, planned.time]))
        for table in range(1, hall.settings.tables + 1) if tables is None else tables:
            heading = Heading(f"Round {planned.number}, table {table}", event_name, remark)
            if draws and isinstance(roll := draws[table - 1], TableRoll):
                yield partial(_roll_sheet, heading, roll, options)
                continue
            board = boards[planned.number, table]
            before = boards[planned.number - 1, table].field if planned.stands_since else None
            if hall.settings.mode == "standing" and planned.number > 1 and before is None:
                heading = replace(heading, notices=("Clear the table, and set it up anew.",))
            place = f"round {planned.number}" + ("" if hall.has_one_map(planned.number) else f" on table {table}")
            yield partial(_table_sheet, heading, place, board, before, options)


def _packing_task(hall: Hall, rounds: Sequence[PlannedRound], options: SheetOptions) -> Task:
    covered = f"round {rounds[0].number}" if len(rounds) == 1 else f"all {len(rounds)} rounds"
    notices = font_warnings(hall.settings.name)
    themes = [rules.theme for planned in rounds if (rules := hall.rules(planned.number))]
    if any(theme.trails for theme in themes):
        is_searched = hall.settings.generator >= SEARCHING_GENERATOR
        notices.append(_TRAILS if is_searched else _TRAILS_AND_BRIDGES)
    heading = Heading(f"Packing lists for {covered}", hall.settings.name, notices=tuple(notices))
    return partial(_packing_lists, heading, packing(rounds, hall), hall.stock_warnings, options.paper)


def _packing_lists(heading: Heading, lists: Packing, shortages: list[str], paper: Paper) -> Printed:
    return Printed(packing_pages(heading, lists, shortages, paper))


def _table_sheet(
    heading: Heading, place: str, board: TableBoard, before: Battlefield | None, options: SheetOptions
) -> Printed:
    if board.unevenness:
        heading = replace(heading, notices=(*heading.notices, board.unevenness))
    address = Address(options.origin, board.page_link)
    # Generator 2 does not search for a low imbalance, so that figure would only mislead.
    layout = board.layout.but(fairness=None) if board.layout.generator >= SEARCHING_GENERATOR else board.layout
    pages = setup_sheet(
        board.field, layout, address, paper=options.paper, units=options.units, heading=heading, before=before
    )
    return Printed(pages, address.warnings, place if board.unevenness else None)


def _roll_sheet(heading: Heading, draw: TableRoll, options: SheetOptions) -> Printed:
    address = Address(options.origin, page_link(draw.link))
    sheet = Sheet(options.paper, heading, f"{draw.table.name} · seed {draw.seed}", address)
    entry = draw.roll.entry
    sheet.note(f"{draw.table.dice.upper()} shows {draw.roll.total}: {entry.name}", _RESULT_SIZE, bold=True)
    sheet.note(entry.text, _RULES_SIZE)
    for ruling in entry.rulings:
        sheet.note(f"Our ruling: {ruling}", _REMARK_SIZE)
    sheet.note("Keep this sheet face down until every deck is fixed.", _REMARK_SIZE)
    return Printed(sheet.pages(), address.warnings)


def sheets_pdf(event_name: str, drawn: Sequence[Printed]) -> File:
    """All of an event's pages as one PDF. A warning that many sheets share is given once."""
    pages = [page for printed in drawn for page in printed.pages]
    warnings = font_warnings(*(page.body for page in pages))
    warnings += dict.fromkeys(warning for printed in drawn for warning in printed.warnings)
    warnings += _on_uneven_boards(drawn)
    return File(f"{event_name} sheets", "pdf", pdf(pages), tuple(warnings))


def _on_uneven_boards(drawn: Sequence[Printed]) -> Iterator[str]:
    places = list(dict.fromkeys(printed.uneven_board for printed in drawn if printed.uneven_board))
    if len(places) > _MOST_UNEVEN_NAMED:
        places[_MOST_UNEVEN_NAMED:] = [f"and {len(places) - _MOST_UNEVEN_NAMED} more"]
    if places:
        yield (
            f"These boards are not even, and their sheets say why: {', '.join(places)}. "
            "Symmetric boards, or fewer scenarios for one set-up, come out more even."
        )


def seed_list(event_name: str, rounds: Sequence[PlannedRound], origin: str | None) -> File:
    """A CSV with a row for each round and table."""
    rows: list[list[object]] = [["round", "table", "seed", "link", "theme", "event"]]
    for planned in rounds:
        for table in planned.tables:
            url = f"{origin or ''}{table.link}" if table.link else ""
            rows.append([planned.number, table.number, table.seed, url, planned.theme, event_name])
    return spreadsheet(f"{event_name} seeds", rows)
