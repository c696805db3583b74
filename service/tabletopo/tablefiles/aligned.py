"""Plain text whose columns are lined up with spaces."""

import re
from itertools import pairwise

from tabletopo.tablefiles.grid import MOST_COLUMNS, Grid, GridRow, PartRow
from tabletopo.tablefiles.lines import GAP
from tabletopo.tablefiles.preambles import LINES_SEARCHED_FOR_A_TITLE
from tabletopo.tablefiles.prose import ROW
from tabletopo.tablefiles.rolls import is_run, span_of
from tabletopo.tablefiles.splitting import rolls_along

_WIDEST_PAGE = 250
"""Characters. Longer lines were not lined up by hand."""
_SPACE = re.compile(" ")
_WORDS_UP_TO_A_GAP = re.compile(r"\S+(?: \S+)*")

NumberedText = tuple[int, str]


def grid_in(lines: list[NumberedText]) -> Grid | None:
    """The text as a grid, if it has rolls along its top, or a column of rolls and two others."""
    filled = _filled(lines)
    return _under_rolls(filled) or _between_gutters(filled)


def one_column_after_another(lines: list[NumberedText]) -> list[NumberedText]:
    """A page of two columns as a page of one, if rows wrap within them. Any other page stays as it is."""
    titles, rows = _cut_at_gutters(_filled(lines))
    if not rows or len(rows[0].cells) != 2:
        return lines
    columns = [[(row.number, row.cells[side]) for row in rows if row.cells[side]] for side in (0, 1)]
    are_rows = [[bool(ROW.fullmatch(text)) and not span_of(text) for _, text in column] for column in columns]
    first_rows = [column.index(True) for column in are_rows if any(column)]
    if len(first_rows) < 2 or first_rows[0] != first_rows[1]:
        return lines
    has_wrapped_rows = any(not all(column[first_rows[0] :]) for column in are_rows)
    return [*titles, *columns[0], *columns[1]] if has_wrapped_rows else lines


def _filled(lines: list[NumberedText]) -> list[NumberedText]:
    return [(number, line.rstrip()) for number, line in lines if line.strip()]


def _under_rolls(lines: list[NumberedText]) -> Grid | None:
    """For a line near the top that is only rolls, if spaces part the next into a cell for each."""
    lines = [(number, line.strip()) for number, line in lines]
    for index, ((number, line), (_, below)) in enumerate(pairwise(lines[: LINES_SEARCHED_FOR_A_TITLE + 1])):
        top = line.split(maxsplit=MOST_COLUMNS)
        rolls = rolls_along(PartRow(number, top))
        gap = GAP if GAP.search(below) else _SPACE
        width = len(gap.split(below, maxsplit=MOST_COLUMNS))
        if len(rolls) > 2 and is_run(rolls) and width - len(rolls) in (0, 1):
            header = GridRow(number, [""] * (width - len(top)) + top)
            body = [GridRow(number, gap.split(row, maxsplit=MOST_COLUMNS)) for number, row in lines[index + 1 :]]
            return Grid("", [*_as_rows(lines[:index]), header, *body])
    return None


def _between_gutters(lines: list[NumberedText]) -> Grid | None:
    titles, rows = _cut_at_gutters(lines)
    full_rows = [row for row in rows if len(row.filled) > 2 and span_of(row.cells[0])]
    if len(full_rows) < 2 or 2 * len(full_rows) < sum(bool(row.cells[0]) for row in rows):
        return None
    return Grid("", [*_as_rows(titles), *rows])


def _cut_at_gutters(lines: list[NumberedText]) -> tuple[list[NumberedText], list[GridRow]]:
    """The titles, and the lines below them cut wherever all have two spaces or more."""
    near_the_top = enumerate(lines[: LINES_SEARCHED_FOR_A_TITLE + 1])
    start = next((index for index, (_, line) in near_the_top if "  " in line.strip()), None)
    if start is None or any(len(line) > _WIDEST_PAGE for _, line in lines[start:]):
        return lines, []
    # With all lines printed over one another, only the gaps that they share stay blank.
    overprinted = [" "] * _WIDEST_PAGE
    for _, line in lines[start:]:
        for words in _WORDS_UP_TO_A_GAP.finditer(line):
            overprinted[words.start() : words.end()] = "x" * len(words[0])
    columns = [slice(*words.span()) for words in _WORDS_UP_TO_A_GAP.finditer("".join(overprinted))]
    rows = [GridRow(number, [line[column].strip() for column in columns]) for number, line in lines[start:]]
    return lines[:start], rows


def _as_rows(titles: list[NumberedText]) -> list[GridRow]:
    return [GridRow(number, [title]) for number, title in titles]
