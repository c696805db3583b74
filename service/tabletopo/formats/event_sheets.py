"""A tournament on paper: packing lists, then a sheet for each table and round."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tabletopo.formats.files import File, spreadsheet
from tabletopo.formats.lettering import font_warnings
from tabletopo.formats.maps.rendering import SheetOptions
from tabletopo.formats.maps.setup_sheet import setup_sheet
from tabletopo.formats.paper import Sheet
from tabletopo.formats.printing import pdf
from tabletopo.formats.svg import Page
from tabletopo.generator.requests import Commission
from tabletopo.tournaments.hall import Hall, TableRoll
from tabletopo.tournaments.planning import PackedItem, PlannedRound, packing

Task = Callable[[], list[Page]]


def sheet_tasks(hall: Hall, rounds: Sequence[PlannedRound], options: SheetOptions) -> Iterator[Task]:
    """The work of drawing every page, in order, in parts that can each run in a process of its own."""
    name = hall.settings.name
    yield partial(_packing_pages, name, list(rounds), options)
    for each in rounds:
        tables: dict[int, tuple[Commission | TableRoll, list[str]]] = {}
        for number, draw in enumerate(hall.draws(each.reveal), start=1):
            tables.setdefault(id(draw), (draw, []))[1].append(f"Round {each.number}, table {number}")
        for draw, titles in tables.values():
            yield partial(_table_pages, name, draw, titles, options)


def _packing_pages(name: str, rounds: list[PlannedRound], options: SheetOptions) -> list[Page]:
    def lines(pieces: list[PackedItem]) -> list[str]:
        return [f"{piece.count} \N{MULTIPLICATION SIGN} {piece.name}" for piece in pieces] or ["Nothing"]

    covered = f"round {rounds[0].number}" if len(rounds) == 1 else f"all {len(rounds)} rounds"
    sheet, lists = Sheet(options.paper, name, f"Packing lists for {covered}"), packing(rounds)
    sheet.note(
        "Each list holds the most of a kind that is needed at once. Bring trails, and bridges for roads, as well."
    )
    for warning in font_warnings(name):
        sheet.note(warning, bold=True)
    sheet.section("The hall")
    sheet.block("", lines(lists.hall))
    sheet.section("Each table")
    for box in lists.tables:
        sheet.block(f"Table {box.number}", [", ".join(lines(box.pieces))])
    return sheet.pages()


def _table_pages(name: str, draw: Commission | TableRoll, titles: list[str], options: SheetOptions) -> list[Page]:
    if isinstance(draw, TableRoll):
        return [page for title in titles for page in _roll_pages(name, title, draw, options)]
    field, layout = draw.build()
    draft = partial(setup_sheet, field, layout, paper=options.paper, units=options.units, base_url=options.origin)
    return [page for title in titles for page in draft(title=title, event=name)]


def _roll_pages(name: str, title: str, draw: TableRoll, options: SheetOptions) -> list[Page]:
    url, roll = draw.link and f"{options.origin or ''}{draw.link}", draw.roll
    sheet = Sheet(options.paper, title, f"{draw.table.name} · seed {draw.seed}", above=name, qr=options.origin and url)
    sheet.note(url or "", 6)
    sheet.note(f"{draw.table.dice.upper()} shows {roll.total}: {roll.entry.name}", 20, bold=True)
    sheet.note(roll.entry.text, 13)
    for ruling in roll.entry.rulings:
        sheet.note(f"Our ruling: {ruling}", 10)
    sheet.note("Keep this sheet face down until every deck is fixed.", 10)
    return sheet.pages()


def bound(name: str, pages: Sequence[Page]) -> File:
    return File(f"{name} sheets", "pdf", pdf(pages), tuple(font_warnings(name)))


def seed_list(name: str, rounds: Sequence[PlannedRound], origin: str | None) -> File:
    rows = [
        [each.number, table.number, table.seed, f"{origin or ''}{table.link}" if table.link else "", each.theme, name]
        for each in rounds
        for table in each.tables
    ]
    return spreadsheet(f"{name} seeds", [["round", "table", "seed", "link", "theme", "event"], *rows])
