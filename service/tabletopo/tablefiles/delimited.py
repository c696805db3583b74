"""CSV and its kin, with any of the usual separators."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from tabletopo.faults import refusal, refuse_over
from tabletopo.tablefiles.found import MOST_ROWS_SIDE_BY_SIDE
from tabletopo.tablefiles.grid import MOST_COLUMNS, Grid, GridRow, PartRow
from tabletopo.tablefiles.headers import is_header
from tabletopo.tablefiles.markup import from_html
from tabletopo.tablefiles.prose import ROW
from tabletopo.tablefiles.rolls import is_number, read_rolls
from tabletopo.tablefiles.splitting import rolls_along

SEPARATORS = "\t|;,\N{BOX DRAWINGS LIGHT VERTICAL}"
_SAMPLED_ROWS = 200
_CELLS_SEARCHED_FOR_A_NUMBER = 6
_ROWS_SEARCHED_FOR_A_HEADER = 4
_STRAY_ROWS = 3
"""How many titles and notes may stand round a grid."""
_SHARE_OF_NUMBERED_ROWS = 0.6
"""In a grid without a header, at least."""

_EXCELS_SEPARATOR_LINE = re.compile(r"\A\"?sep=.\"?[^\n]*")
_GUARDED_FORMULAS = ("'-", "'=", "'+", "'@")


class _Trial(NamedTuple):
    """How the start of a text reads with one separator."""

    rows: int
    split_rows: int
    """Those with more than one cell."""
    numbered_rows: int
    """Those of the split rows that have a roll or a weight."""
    has_header: bool
    is_unlike_prose: bool
    """Whether most rows are split, and not at signs that a space follows, as a comma or a semicolon in a sentence."""

    @property
    def looks_like_a_grid(self) -> bool:
        rows_in_grid = self.rows - _STRAY_ROWS
        if self.has_header and 2 * self.split_rows > rows_in_grid:
            return True
        if self.is_unlike_prose and not self.numbered_rows:
            return True
        enough = min(_SHARE_OF_NUMBERED_ROWS * self.rows, rows_in_grid)
        return self.numbered_rows >= max(1, enough)

    @property
    def score(self) -> tuple[int, int]:
        return self.numbered_rows + int(self.has_header), self.split_rows


def separator_of(text: str, *, known_to_be_a_grid: bool) -> str | None:
    """The separator that makes most rows of a roll and a result. None if there is none, or the text is no grid."""
    if not known_to_be_a_grid and _lists_its_rolls(text):
        return None
    best_score = (0, 0)
    best_separator = None
    for separator in SEPARATORS:
        try:
            trial = _try_separator(text, separator)
        except csv.Error:
            continue
        if (known_to_be_a_grid or trial.looks_like_a_grid) and trial.score > best_score:
            best_score = trial.score
            best_separator = separator
    return best_separator


def parts_most_lines(text: str, separator: str) -> bool:
    """Whether it stands in most lines, and none starts as a pasted row does."""
    lines = [line for line in text.split("\n", _SAMPLED_ROWS)[:_SAMPLED_ROWS] if line.strip()]
    return 2 * sum(separator in line for line in lines) > len(lines) and not any(map(ROW.match, lines))


def _lists_its_rolls(text: str) -> bool:
    """Whether lines such as "1,2,6 Bog" hold each total once. In "1,2 goblins" and "2,3 orcs" commas part cells."""
    rows = [ROW.match(line.strip()) for line in text.split("\n", _SAMPLED_ROWS)[:_SAMPLED_ROWS]]
    rolls = [row["roll"] for row in rows if row and row["words"][:1].isalpha() and row["mark"].endswith(" ")]
    if len(rolls) < 2 or len(rolls) < sum(map(bool, rows)):
        return False
    ranges = sorted((low or 0, high or low or 0) for roll in rolls for low, high in read_rolls(roll))
    holds_each_once = all(later[0] == earlier[1] + 1 for earlier, later in pairwise(ranges))
    return holds_each_once and any("," in roll for roll in rolls) and "\t" not in text


def _try_separator(text: str, separator: str) -> _Trial:
    sample = islice(_rows(text, separator), _SAMPLED_ROWS)
    rows = [[cell for cell in row.cells if cell.strip()] for row in sample]
    split_rows = [cells for cells in rows if len(cells) > 1]
    lines = [line for line in text.split("\n", _SAMPLED_ROWS)[:_SAMPLED_ROWS] if separator in line]
    is_unspaced = separator not in ",;" or not any(f"{separator} " in line for line in lines[:1])
    has_pasted_rows = any(ROW.match(cells[0]) and not all(map(ROW.match, cells)) for cells in rows)
    return _Trial(
        rows=len(rows),
        split_rows=len(split_rows),
        numbered_rows=sum(_is_numbered(cells) for cells in split_rows),
        has_header=any(_heads_columns(cells) for cells in split_rows[:_ROWS_SEARCHED_FOR_A_HEADER]),
        is_unlike_prose=is_unspaced and not has_pasted_rows and len(split_rows) > max(1, len(rows) / 2),
    )


def _heads_columns(cells: list[str]) -> bool:
    return is_header(cells) or len(rolls_along(PartRow(0, cells[:MOST_COLUMNS]))) > 2


def _is_numbered(cells: list[str]) -> bool:
    # In "3 Goblins, 2 wolves" the comma is no separator.
    is_pasted_row = not is_number(cells[0]) and ROW.match(cells[0])
    return not is_pasted_row and any(is_number(cell) for cell in cells[:_CELLS_SEARCHED_FOR_A_NUMBER])


def _rows(text: str, separator: str) -> Iterator[GridRow]:
    """The rows that are not blank, each numbered by the line on which it ends."""
    text = _EXCELS_SEPARATOR_LINE.sub("", text, count=1)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        refuse_over(len(cells), MOST_ROWS_SIDE_BY_SIDE, "cells on one line")
        if any(cell.strip() for cell in cells):
            yield GridRow(reader.line_num, cells)


def delimited_grid(text: str, separator: str) -> Grid:
    try:
        rows = list(_rows(text, separator))
    except csv.Error as error:
        raise refusal("invalid", f"This is not valid CSV: {error}.", rule="csv") from None
    first_line = 1
    for last_line, cells in rows:
        if any(_swallows_rows(cell, separator) for cell in cells if "\n" in cell):
            message = f"Row {first_line}: a quotation mark is never closed, so the rows after it run together."
            raise refusal("invalid", message, rule="csv", where=f"row {first_line}")
        first_line = last_line + 1
    grid = [GridRow(row.number, [_cell_text(cell) if cell else "" for cell in row.cells]) for row in rows]
    return Grid("", grid)


def _swallows_rows(cell: str, separator: str) -> bool:
    """Whether a later line of a cell looks like a row of its own."""
    later_lines = cell.split("\n")[1:]
    return any(separator in line and is_number(line.split(separator)[0]) for line in later_lines)


def _cell_text(cell: str) -> str:
    """A cell as text, less the apostrophe that keeps a spreadsheet from running it."""
    if cell.startswith(_GUARDED_FORMULAS):
        cell = cell[1:]
    return from_html(cell)
