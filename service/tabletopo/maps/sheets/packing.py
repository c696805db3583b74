"""An event's packing lists: what is short, what the hall needs in all, and what each table needs."""

from collections.abc import Sequence

from tabletopo.maps.paper import Paper
from tabletopo.maps.sheets.columns import MARKER_UNITS, Entry, Section, Setting
from tabletopo.maps.sheets.sheet import Heading, Sheet
from tabletopo.maps.sheets.tape import TIMES
from tabletopo.maps.svg import BLACK, Page, tag
from tabletopo.tournaments.packed_items import PackedItem
from tabletopo.tournaments.planning import Packing

_SETTINGS = (Setting(size=10, columns=3), Setting(size=9, columns=3), Setting(size=8, columns=4))
"""The first is taken in which the lists fit on one page, or else the last."""
_NOTE_SIZE = 9.5
_MOST_SHORTAGES = 10
_TICK_BOX_SHARE = 0.6
_TICK_BOX = tag(
    "rect",
    width=_TICK_BOX_SHARE * MARKER_UNITS,
    height=_TICK_BOX_SHARE * MARKER_UNITS,
    fill="none",
    stroke=BLACK,
    stroke_width=0.6,
)


def packing_pages(heading: Heading, lists: Packing, shortages: Sequence[str], paper: Paper) -> list[Page]:
    sheet = Sheet(paper, heading, "Each list holds the most of a piece that is needed at once.")
    if shortages:
        sheet.skip(_NOTE_SIZE)
        sheet.note("What is short, or spare", _NOTE_SIZE, bold=True)
    for shortage in shortages[:_MOST_SHORTAGES]:
        sheet.note(shortage, _NOTE_SIZE, most_lines=4)
    if len(shortages) > _MOST_SHORTAGES:
        sheet.note(f"The plan's warnings have {len(shortages) - _MOST_SHORTAGES} more.", _NOTE_SIZE)
    sheet.skip(_NOTE_SIZE)
    tables = [_entry(f"Table {box.number}", box.pieces) for box in lists.tables]
    cupboard = lists.cupboard
    sections = [
        Section("In all", [_entry("The hall", lists.hall)]),
        Section("Left in the cupboard", [Entry(phrases=_counted(cupboard), is_list=True)] if cupboard else []),
        Section("By table", tables),
    ]
    for setting in _SETTINGS:
        blocks = [block for section in sections for block in sheet.blocks(section, setting)]
        if sheet.fits(blocks, setting, sheet.room):
            break
    return sheet.pages(blocks, setting)


def _counted(pieces: Sequence[PackedItem]) -> list[str]:
    return [f"{piece.count} {TIMES} {piece.label}" for piece in pieces]


def _entry(name: str, pieces: Sequence[PackedItem]) -> Entry:
    total = sum(piece.count for piece in pieces)
    heading = f"{name}: {total} piece" if total == 1 else f"{name}: {total} pieces"
    return Entry(heading, _counted(pieces), _TICK_BOX, is_list=True)
