"""A players' pack, as parts that can each be drawn in a process of its own, and then as one PDF."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from tabletopo.battlefield.board import Board
from tabletopo.files import File
from tabletopo.maps import printing
from tabletopo.maps.handbook import front
from tabletopo.maps.handbook import rounds as pages
from tabletopo.maps.handbook.rounds import AnnouncedRound
from tabletopo.maps.handbook.sections import Section
from tabletopo.maps.handbook.terrain import terrain_guide
from tabletopo.maps.lettering import font_warnings
from tabletopo.maps.paper import SIZES, Paper
from tabletopo.maps.rendering import MapOptions, SheetOptions, drawing_work
from tabletopo.maps.svg import plain
from tabletopo.setup.naming import kind_named
from tabletopo.tournaments.boards import Boards
from tabletopo.tournaments.documents import Announcement
from tabletopo.tournaments.draws import TableRoll
from tabletopo.tournaments.hall import Hall
from tabletopo.tournaments.planning import PlannedRound

Task = Callable[[], list[Section]]
"""Draws some sections. It can be pickled."""

_TEMPLATE = Path(__file__).with_name("handbook.typ")
_SHARE_OF_A_WHOLE_FILE = 0.3
"""A small map among many costs less than one in a PDF of its own."""


def handbook_tasks(
    hall: Hall,
    announcement: Announcement,
    rounds: Sequence[PlannedRound],
    boards: Boards,
    options: SheetOptions,
    tables: Sequence[int] | None = None,
    with_front: bool = True,
) -> Iterator[Task]:
    """The work of drawing every section, in order.

    `rounds` and `boards` are only those that may be shown. Of any other round, the pack says what the announcement
    does. A part without the front has nothing but the maps of its tables.
    """
    tables = tables or range(1, announcement.tables + 1)
    announced = pages.announced_rounds(hall, announcement)
    revealed = {planned.number: planned for planned in rounds}
    themes = _themes(hall, announced)
    if with_front:
        yield partial(front.cover, announcement, announced, set(revealed), themes)
    for each in announced:
        planned = revealed.get(each.number)
        if planned and (with_front or not hall.has_one_map(each.number)):
            yield _revealed_page(hall, each, planned, boards, tables, options.units)
        elif with_front:
            yield partial(pages.unrevealed_page, each, options.units)
    yield from _table_maps(hall, boards, tables, options.units)
    if with_front:
        yield from (partial(terrain_guide, *theme, announcement.stock) for theme in themes)
        yield partial(front.proof, announcement, options.origin)


def _themes(hall: Hall, announced: Sequence[AnnouncedRound]) -> list[front.Theme]:
    tables = {}
    kinds: dict[str, set[str]] = {}
    for each in announced:
        if each.bare_table:
            theme = each.bare_table.rules.theme.id
            tables[theme] = each.bare_table
            kinds.setdefault(theme, set()).update(_possible_kinds(hall, each))
    return [(tables[theme], kinds[theme]) for theme in tables]


def _possible_kinds(hall: Hall, announced: AnnouncedRound) -> list[str]:
    """All of the theme's, or where the hall has only its stock, those that it owns."""
    assert announced.bare_table
    rules = announced.bare_table.rules
    if announced.settings.hand_made or not hall.settings.stock_only:
        return rules.piece_kinds
    owned = {kind_named(item.kind, rules) for item in hall.settings.stock if item.count}
    return [kind for kind in rules.piece_kinds if kind in owned or rules[kind].band]


def _revealed_page(
    hall: Hall, announced: AnnouncedRound, planned: PlannedRound, boards: Boards, tables: Sequence[int], units: str
) -> Task:
    number = announced.number
    if announced.chart:
        return partial(pages.rolls_page, announced, _rolls(hall, planned, tables), units)
    if hall.has_one_map(number):
        return partial(pages.one_map_page, announced, boards[number, tables[0]], units)
    return partial(pages.many_maps_page, announced, [boards[number, table] for table in tables], units)


def _rolls(hall: Hall, planned: PlannedRound, tables: Sequence[int]) -> dict[str, TableRoll]:
    draws = [draw for draw in hall.draws(planned.reveal) if isinstance(draw, TableRoll)]
    if hall.has_one_map(planned.number):
        return {"Every table": draws[0]}
    return {f"Table {table}": draws[table - 1] for table in tables}


def _table_maps(hall: Hall, boards: Boards, tables: Sequence[int], units: str) -> Iterator[Task]:
    """A map for each table and set-up, but for those that all tables share."""
    set_ups = [played for first, played in hall.set_ups.items() if not hall.has_one_map(first)]
    for table in tables:
        for played in set_ups:
            shown = [boards[number, table] for number in played if (number, table) in boards]
            if shown:
                yield partial(pages.table_map, shown, units)


def handbook_pdf(event_name: str, sections: Sequence[Section], paper: Paper = "a4") -> File:
    width, height = SIZES[paper]
    listed = [{"type": type(section).__name__, **asdict(section)} for section in sections]
    document = {"event": event_name, "width": width, "height": height, "sections": listed}
    job = json.dumps(_printable(document), ensure_ascii=False)
    content = printing.typeset(_TEMPLATE.read_bytes(), job, format="pdf")
    return File(f"{event_name} players pack", "pdf", content, tuple(font_warnings(job)))


def _printable(value: object) -> object:
    """With no control character in any text, nor one that would reorder the text round it."""
    match value:
        case str():
            return plain(value)
        case list():
            return [_printable(item) for item in value]
        case dict():
            return {key: _printable(item) for key, item in value.items()}
    return value


def handbook_work(board: Board, pieces: int, *, is_painted: bool = True) -> float:
    """The price of one table's map in one round. Terrain that stands is painted only in its first."""
    work = drawing_work(board, pieces, "pdf", MapOptions(style="plainDiagram")) * _SHARE_OF_A_WHOLE_FILE
    if is_painted:
        work += drawing_work(board, pieces, "pdf", MapOptions(style="map"))
    return work
