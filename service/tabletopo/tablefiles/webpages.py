"""The tables and lists of an HTML page."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from tabletopo.faults import refusal, refuse_over
from tabletopo.tablefiles.cells import dice_in
from tabletopo.tablefiles.found import MOST_LINES, refuse_too_many_parts
from tabletopo.tablefiles.grid import MOST_COLUMNS, Grid, GridRow, Part, Surroundings
from tabletopo.tablefiles.markup import BLOCKS, tidy_lines, with_raised_digits
from tabletopo.tablefiles.preambles import is_header, is_title
from tabletopo.tablefiles.rolls import is_number
from tabletopo.tablefiles.splitting import split_grid
from tabletopo.tablefiles.stacking import with_halves_joined

MOST_CELLS = 500_000
"""Counting each place that a merged cell covers."""
_LINES_NEAR_A_TABLE = 3
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_HIDDEN = ("script", "style", "title", "template")
_BOLD = ("b", "strong")
_MOST_PIECES_OF_A_TITLE = 9
_LISTS = ("ol", "ul")
_LAST_TAG = "<hr last>"

Attributes = dict[str, str | None]


def read_html(text: str) -> list[Part]:
    """A page has many lists, so one counts as a table only where dice are named just above it."""
    page = _read_page(text)
    parts: list[Part] = []
    for grid, is_list in page.grids:
        for part in split_grid(grid):
            part.is_doubtful = is_list and not any(map(dice_in, grid.surroundings.lines[:1]))
            parts.append(part)
        refuse_too_many_parts(len(parts))
    return with_halves_joined(parts)


def html_grids(text: str) -> list[Grid]:
    return [grid for grid, _ in _read_page(text).grids]


@dataclass
class _OpenGrid:
    """A table or a list whose end has not yet come."""

    tag: str
    grid: Grid
    next_number: int = 1
    """Of a numbered list."""
    cell: list[str] | None = None
    """The pieces of the open cell's text."""
    attributes: Attributes = field(default_factory=dict)
    """Those of the open cell."""
    merged_down: dict[int, tuple[int, str]] = field(default_factory=dict)
    """By column: the last row that a cell from above covers, and what stands for it there."""

    def start_row(self) -> None:
        self.end_row()
        self.grid.rows.append(GridRow(len(self.grid.rows) + 1, []))

    def start_cell(self, attributes: Attributes) -> None:
        self.end_cell()
        if not self.grid.rows:
            self.start_row()
        self.cell = []
        self.attributes = attributes

    def end_cell(self) -> None:
        if self.cell is None:
            return
        text = tidy_lines("".join(self.cell))
        self.cell = None
        number, cells = self.grid.rows[-1]
        self._fill_from_above()
        # A result holds for each row that it covers. Beside a roll, the lower rows are more of the upper.
        below = "" if is_number(text) or (self.grid.starts_with_header and number == 1) else text
        self.merged_down[len(cells)] = number + _count(self.attributes.get("rowspan")) - 1, below
        cells.append(text)
        cells += [""] * min(_count(self.attributes.get("colspan")) - 1, MOST_COLUMNS - len(cells))

    def end_row(self) -> None:
        self.end_cell()
        if self.grid.rows:
            self._fill_from_above()

    def _fill_from_above(self) -> None:
        number, cells = self.grid.rows[-1]
        while len(cells) < MOST_COLUMNS and self.merged_down.get(len(cells), (0, ""))[0] >= number:
            cells.append(self.merged_down[len(cells)][1])


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.grids: list[tuple[Grid, bool]] = []
        """Each with whether it is a list."""
        self.has_ended = False
        self._open: list[_OpenGrid] = []
        self._lists_in_cells = 0
        self._pieces: list[str] = []
        """Of the text outside any cell, since the last block began."""
        self._lines: list[str] = []
        self._heading = ""
        self._bold_start_of_line = ""
        self._is_hidden = False
        self._rows = 0
        self._cells = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        self.has_ended = self.get_starttag_text() == _LAST_TAG
        self._is_hidden = tag in _HIDDEN
        innermost = self._open[-1] if self._open else None
        if tag in BLOCKS:
            self._break_line()
        if tag in _LISTS and innermost:
            self._lists_in_cells += 1
        elif tag == "table" or tag in _LISTS:
            self._start_grid(tag, attributes)
        elif innermost and innermost.tag == "table":
            self._start_within_table(innermost, tag, attributes)
        elif innermost and tag == "li" and not self._lists_in_cells:
            self._start_row(innermost)
            if innermost.tag == "ol":
                number = _count(attributes["value"]) if "value" in attributes else innermost.next_number
                innermost.grid.rows[-1].cells.append(str(number))
                innermost.next_number = number + 1
            innermost.start_cell({})
        elif tag == "img" and attributes.get("alt"):
            self.handle_data(f" {attributes['alt']} ")

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        innermost = self._open[-1] if self._open else None
        if tag in _HEADINGS and not innermost:
            self._heading = " ".join("".join(self._pieces).split())
        elif tag == "caption" and innermost:
            innermost.grid.name = " ".join("".join(self._pieces).split())
        elif tag in _BOLD:
            self._bold_start_of_line = "".join(self._pieces[:_MOST_PIECES_OF_A_TITLE]).strip()
        if tag in BLOCKS or tag == "caption":
            self._break_line()
        if tag in _LISTS and self._lists_in_cells:
            self._lists_in_cells -= 1
        elif innermost and tag == innermost.tag:
            self.end_grid()
        elif innermost and tag in ("td", "th"):
            innermost.end_cell()

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            cell = self._open[-1].cell if self._open else None
            (self._pieces if cell is None else cell).append(data.replace("\n", " "))

    def end_grid(self) -> bool:
        """End the innermost, if any is open."""
        if not self._open:
            return False
        self._open.pop().end_row()
        self._lines = []
        return True

    def _start_grid(self, tag: str, attributes: Attributes) -> None:
        near = [*reversed(self._lines[-_LINES_NEAR_A_TABLE:] or [""]), self._heading]
        above = near[0]
        has_bold_title = above and above == self._bold_start_of_line and is_title(above) and not is_header(above)
        grid = Grid(above if has_bold_title else self._heading, [], surroundings=Surroundings(lines=near))
        self._open.append(_OpenGrid(tag, grid, next_number=_count(attributes.get("start"))))
        self.grids.append((grid, tag in _LISTS))
        refuse_too_many_parts(len(self.grids))

    def _start_within_table(self, table: _OpenGrid, tag: str, attributes: Attributes) -> None:
        if tag == "tr":
            self._start_row(table)
        elif tag in ("td", "th"):
            table.start_cell(attributes)
            if len(table.grid.rows) == 1:
                table.grid.starts_with_header = tag == "th"
        elif tag == "img" and attributes.get("alt"):
            self.handle_data(f" {attributes['alt']} ")

    def _start_row(self, within: _OpenGrid) -> None:
        within.start_row()
        self._rows += 1
        self._cells += len(within.grid.rows[-2].cells) if len(within.grid.rows) > 1 else 0
        refuse_over(self._rows, MOST_LINES, "rows in a page")
        refuse_over(self._cells, MOST_CELLS, "cells in a page")

    def _break_line(self) -> None:
        if self._open and self._open[-1].cell is not None:
            self._open[-1].cell.append("\n")
        elif line := "".join(self._pieces).strip():
            self._lines.append(line)
        self._pieces = []


def _read_page(text: str) -> _Page:
    page = _Page()
    # The parser raises an error at a marked section that it does not know, and is slow to give up on a tag that is
    # never closed. Feeding stops at such a tag, which a last one of our own then shows.
    page.feed(re.sub(r"<!\[", "<!-[", with_raised_digits(text)) + _LAST_TAG)
    if not page.has_ended:
        line, _ = page.getpos()
        message = f"Line {line}: a tag or a comment is never closed, so the rest of the page cannot be read."
        raise refusal("invalid", message, rule="html", where=f"line {line}")
    while page.end_grid():
        pass
    return page


def _count(attribute: str | None) -> int:
    """One, unless it is a number above that."""
    digits = (attribute or "").strip()
    return max(1, int(digits)) if digits.isdecimal() and len(digits) <= 6 else 1
