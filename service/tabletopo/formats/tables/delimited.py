"""CSV and its kin, with any of the usual separators."""

import csv
import io
import re
from itertools import islice

from tabletopo.faults import refusal
from tabletopo.formats.tables.found import Found
from tabletopo.formats.tables.grids import Line, is_header, is_number, read_grid
from tabletopo.formats.tables.markup import from_html
from tabletopo.formats.tables.pasted import ROW

SEPARATORS = "\t|;,"
SAMPLE = 200


def _lines(text: str, separator: str, most: int | None = None) -> list[Line]:
    text = re.sub(r"\A\"?sep=.\"?[^\n]*", "", text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return [(reader.line_num, cells) for cells in islice((row for row in reader if any(map(str.strip, row))), most)]


def separator_of(text: str, *, sure: bool) -> str | None:
    """The separator that makes most rows of a roll and a result. Unless `sure`, None if the text is no grid."""
    best, choice = (0, 0), None
    for separator in SEPARATORS:
        try:
            rows = [[cell for cell in cells if cell.strip()] for _, cells in _lines(text, separator, SAMPLE)]
        except csv.Error:
            continue
        wide = [cells for cells in rows if len(cells) > 1]
        numbered = sum(any(map(is_number, cells[:6])) and not _is_sentence(cells[0]) for cells in wide)
        headed = any(map(is_header, wide[:4]))
        likely = (2 * len(wide) > len(rows) - 3 and headed) or numbered >= max(1, min(0.6 * len(rows), len(rows) - 3))
        if (sure or likely) and (score := (numbered + headed, len(wide))) > best:
            best, choice = score, separator
    return choice or ("," if sure else None)


def _is_sentence(cell: str) -> bool:
    """Whether a first cell is a whole pasted row, such as "3 Goblins"."""
    return not is_number(cell) and bool(ROW.match(cell))


def read_delimited(text: str, separator: str) -> list[Found]:
    try:
        lines = _lines(text, separator)
    except csv.Error as error:
        raise refusal("invalid", f"This is not valid CSV: {error}.", rule="csv") from None
    start = 1
    for end, cells in lines:
        if any(_swallows_rows(cell, separator) for cell in cells):
            message = f"Row {start}: a quotation mark is never closed, so the rows after it run together."
            raise refusal("invalid", message, rule="csv", where=f"row {start}")
        start = end + 1
    return list(read_grid([(number, [_unguarded(cell) for cell in cells]) for number, cells in lines]))


def _swallows_rows(cell: str, separator: str) -> bool:
    return any(separator in line and is_number(line.split(separator)[0]) for line in cell.split("\n")[1:])


def _unguarded(cell: str) -> str:
    """A cell as text, less the apostrophe that keeps a spreadsheet from running it."""
    return from_html(re.sub(r"\A'(?=[-=+@])", "", cell))
