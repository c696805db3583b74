"""Cutting a grid into its parts, each with its title, header and entries."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from tabletopo.faults import quoted
from tabletopo.tablefiles.cells import dice_in
from tabletopo.tablefiles.found import refuse_too_many_parts
from tabletopo.tablefiles.grid import MOST_COLUMNS, Grid, Part, PartRow
from tabletopo.tablefiles.headers import is_header, meaning_of
from tabletopo.tablefiles.margins import with_side_title_on_top, without_rulers
from tabletopo.tablefiles.remarks import Otherwise, if_it_is_an_entry
from tabletopo.tablefiles.rolls import RollsSoFar, Span, is_number, may_be_first, overlap, span_of, spans_of
from tabletopo.tablefiles.stacking import parted_by_label

_ROWS_SEARCHED_FOR_NUMBERS = 50
_FEWEST_ROWS_OF_A_LIST_BELOW = 4
"""Fewer rows under a table are its notes."""
_DRAWN_LINE = re.compile(r"[-=+_:─-╿ ]{3,}")
_LOOKS_LIKE_A_NOTE = re.compile(r"^(?:[*†(]|notes?\b|source\b)|\.$", re.IGNORECASE)


def split_grid(grid: Grid) -> list[Part]:
    """Its parts, from left to right and then from the top."""
    stripped = (PartRow(row.number, [cell.strip() for cell in row.cells]) for row in grid.rows)
    rows = [row for row in stripped if any(row.cells) and not _is_a_drawn_line(row)]
    parts: list[Part] = []
    for region in _side_by_side(with_side_title_on_top(without_rulers(rows))):
        read = _numbered_parts if _has_numbers(region) else _lists
        for part in read(region, grid):
            parts += parted_by_label(part)
            refuse_too_many_parts(len(parts))
    if parts:
        parts[-1].text = grid.footnotes
    return parts


def rolls_along(row: PartRow) -> list[Span]:
    """The rolls of a row that holds nothing else, but for a label before them. Otherwise none."""
    cells = row.filled
    if cells and not span_of(cells[0]):
        del cells[0]
    if len(cells) < 2 or not all(map(span_of, cells)):
        return []
    return spans_of(cells)


def _part(rows: list[PartRow], grid: Grid) -> Part:
    return Part(rows, name=grid.name, surroundings=grid.surroundings)


def _is_a_drawn_line(row: PartRow) -> bool:
    return all(_DRAWN_LINE.fullmatch(cell) for cell in row.filled)


def _holds_a_number(row: PartRow) -> bool:
    return any(is_number(cell) for cell in row.cells if cell)


def _first_roll(row: PartRow) -> Span | None:
    return next(filter(None, map(span_of, row.cells)), None)


def _has_numbers(rows: list[PartRow]) -> bool:
    """Whether rolls or weights mark the entries. A stray number in a list does not."""
    sample = rows[:_ROWS_SEARCHED_FOR_NUMBERS]
    numbered = [row for row in sample if _holds_a_number(row)]
    if not numbered:
        return False
    if any(map(rolls_along, numbered)):
        return True
    wide_rows = [row for row in sample if len(row.filled) > 1 and not is_header(row.cells)]
    return 3 * len(numbered) >= len(wide_rows or sample)


def _side_by_side(rows: list[PartRow]) -> Iterator[list[PartRow]]:
    """Cut at each blank column beyond which the rolls start again. The halves of one table stay together."""
    used = {column for row in rows for column, cell in enumerate(row.cells[: MOST_COLUMNS + 1]) if cell}
    columns = range(max(used, default=-1) + 1)
    stretches = [list(run) for is_used, run in groupby(columns, key=used.__contains__) if is_used]
    cuts = [0]
    earlier_rolls: list[Span] = []
    for stretch in stretches:
        rolls = _opening_rolls(rows, stretch)
        if earlier_rolls and rolls and may_be_first(rolls[0]) and _are_other_dice(earlier_rolls, rolls):
            cuts.append(stretch[0])
            earlier_rolls = []
        earlier_rolls += rolls
    if len(cuts) == 1:
        yield rows
        return
    for start, stop in pairwise([*cuts, None]):
        cut_rows = (PartRow(row.number, row.cells[start:stop]) for row in rows)
        yield [row for row in cut_rows if any(row.cells)]


def _opening_rolls(rows: list[PartRow], columns: list[int]) -> list[Span]:
    """The rolls of the topmost table in some columns."""
    if len(columns) < 2:
        return []
    for column in columns:
        if spans := spans_of(row.cell(column) for row in rows):
            rising = takewhile(lambda pair: pair[0].high < pair[1].low, pairwise(spans))
            return [spans[0], *(later for _, later in rising)]
    return []


def _are_other_dice(earlier: list[Span], later: list[Span]) -> bool:
    return later[0].low < earlier[0].low or overlap([*earlier, later[0]])


class _Stack:
    """Gathers the tables of a grid that stand one under another."""

    def __init__(self) -> None:
        self.tables: list[list[PartRow]] = [[]]
        self.waiting: list[PartRow] = []
        """The rows without a number since the last entry. What they are depends on what comes next."""
        self._header: PartRow | None = None
        self._rolls = RollsSoFar()
        self._runs_across = False

    def add(self, row: PartRow, row_below: PartRow | None) -> None:
        if self._heads_columns_with_rolls(row, row_below):
            self._add_row_of_rolls(row)
        elif self._runs_across and self._is_under_its_rolls(row):
            self.tables[-1].append(row)
        elif self._is_parted(row) and _heads_columns_with_odds(row, row_below):
            row.role = "header"
            self.waiting.append(row)
        elif _holds_a_number(row):
            self._add_entry(row)
        else:
            self.waiting.append(row)

    def _is_parted(self, row: PartRow) -> bool:
        """Whether words or a blank row stand between this row and the last entry."""
        return bool(self.waiting) or not self.tables[-1] or row.number > self.tables[-1][-1].number + 1

    def _heads_columns_with_rolls(self, row: PartRow, row_below: PartRow | None) -> bool:
        if row_below is None or len(row_below.filled) < 2 or not (self._runs_across or self._is_parted(row)):
            return False
        rolls = rolls_along(row)
        if not rolls or overlap(rolls):
            return False
        corner = row.cells[0]
        if meaning_of(corner) in ("roll", "name") or (not corner and span_of(row_below.cells[0])):
            return True
        is_under_a_header = bool(self.waiting) and _is_labelled(self.waiting[-1])
        numbers_below = sum(map(is_number, row_below.cells[1:]))
        return not is_under_a_header and 2 * numbers_below < len(rolls) - 1

    def _is_under_its_rolls(self, row: PartRow) -> bool:
        if self.waiting:
            return False
        is_first = self.tables[-1][-1].role == "header"
        return is_first or (len(row.filled) > 1 and not is_header(row.cells))

    def _add_row_of_rolls(self, row: PartRow) -> None:
        rolls = rolls_along(row)
        if self.waiting or not self._runs_across or not self._rolls.go_on_with(rolls[0]):
            self._start_table(with_header=False)
        row.role = "header"
        self.tables[-1].append(row)
        self._rolls.add(rolls[-1])
        self._runs_across = True

    def _add_entry(self, row: PartRow) -> None:
        roll = _first_roll(row)
        headers = [waiting for waiting in self.waiting if _is_labelled(waiting)]
        if not self.tables[-1] or self._runs_across or (self._is_parted(row) and self._starts_again(roll, headers)):
            self._start_table(with_header=True)
        else:
            for repeated in headers:
                repeated.role = "header"
        self.tables[-1] += [*self.waiting, row]
        self.waiting = []
        self._rolls.add(roll)

    def _starts_again(self, roll: Span | None, headers: list[PartRow]) -> bool:
        if not headers:
            return self._rolls.start_again_with(roll)
        # A header that is only repeated for a new page does not begin a new table.
        is_repeated = self._header is not None and headers[-1].filled == self._header.filled
        if is_repeated and self._rolls.go_on_with(roll):
            return False
        return not is_repeated or len(self.waiting) > 1 or self._rolls.start_again_with(roll)

    def _start_table(self, *, with_header: bool) -> None:
        """Share the waiting rows between the foot of the last table and the head of a new one."""
        above = self.tables[-1]
        # One row with a number, above the first header, is a title with a date or the like.
        has_one_entry = sum(row.role == "entry" for row in above) == 1
        is_a_title = has_one_entry and not self._header and not self._runs_across
        if is_a_title and any(map(_is_labelled, self.waiting)):
            self.waiting = self.tables.pop() + self.waiting
            self.tables.append([])
        elif above:
            footnotes = _footnotes(above[-1], self.waiting)
            above += footnotes
            del self.waiting[: len(footnotes)]
            self.tables.append([])
            refuse_too_many_parts(len(self.tables))
        self._header = _header_among(self.waiting) if with_header else None
        _mark_head(self.waiting, self._header)
        self.tables[-1] += self.waiting
        self.waiting = []
        self._rolls = RollsSoFar()
        self._runs_across = False


def _heads_columns_with_odds(row: PartRow, row_below: PartRow | None) -> bool:
    """Whether a row is like "Die, 1-2, 1-1, 2-1" over a column of rolls: its numbers are labels."""
    if row_below is None or not _holds_a_number(row):
        return False
    return meaning_of(row.cells[0]) == "roll" and span_of(row_below.cells[0]) is not None


def _numbered_parts(rows: list[PartRow], grid: Grid) -> Iterator[Part]:
    stack = _Stack()
    if grid.starts_with_header and _gives_the_span_of_its_column(rows):
        rows[0].role = "header"
        stack.waiting.append(rows.pop(0))
    for row, row_below in pairwise([*rows, None]):
        if row:
            stack.add(row, row_below)
    *earlier, last = stack.tables
    close_below = _touching(last[-1], stack.waiting) if last else []
    further_down = stack.waiting[len(close_below) :]
    is_a_list = len(further_down) >= _FEWEST_ROWS_OF_A_LIST_BELOW and not _LOOKS_LIKE_A_NOTE.search(
        further_down[-1].words
    )
    last += close_below if is_a_list else stack.waiting
    for table in [*earlier, last]:
        yield _part(table, grid)
    if is_a_list:
        for part in _lists(further_down, Grid(grid.name, [])):
            part.is_doubtful = True
            yield part


def _gives_the_span_of_its_column(rows: list[PartRow]) -> bool:
    """Whether the first row is like "1-10" over the rolls from 1 to 10."""
    top = span_of(rows[0].cells[0])
    below = spans_of(row.cells[0] for row in rows[1:])
    return len(below) > 1 and top == (below[0].low, below[-1].high)


def _is_labelled(row: PartRow) -> bool:
    return len(row.filled) > 1 and is_header(row.cells)


def _touching(entry: PartRow, rows: list[PartRow]) -> list[PartRow]:
    """The rows that follow an entry with no blank row between."""
    return [row for distance, row in enumerate(rows, start=1) if row.number == entry.number + distance]


def _footnotes(last_entry: PartRow, between: list[PartRow]) -> list[PartRow]:
    """Of the rows between two tables, those that belong to the upper."""
    touching = list(takewhile(lambda row: not _is_labelled(row), _touching(last_entry, between)))
    has_a_blank_row_below = len(touching) < len(between) and len(touching) == len(_touching(last_entry, between))
    if has_a_blank_row_below:
        return touching
    return list(takewhile(lambda row: _LOOKS_LIKE_A_NOTE.search(row.words), touching))


def _header_among(rows: list[PartRow]) -> PartRow | None:
    """The last with a known label, or else the last row if it has several cells and no mistyped roll."""
    for candidates in (
        [row for row in rows if row.role == "header"],
        [row for row in rows if _is_labelled(row)],
        [row for row in rows if is_header(row.cells)],
        [row for row in rows[-1:] if len(row.filled) > 1 and not _has_a_mistyped_roll(row)],
    ):
        if candidates:
            return candidates[-1]
    return None


def _has_a_mistyped_roll(row: PartRow) -> bool:
    return row.cells[0][:1].isdigit() and len(row.filled) > 1 and not dice_in(row.cells[0])


def _mark_head(rows: list[PartRow], header: PartRow | None) -> None:
    """Above the header stand a title and notes. Rows below a header of several cells are entries."""
    has_title = False
    for row in rows:
        if row is header:
            row.role = "header"
            if len(row.filled) > 1:
                return
        elif header is None and row is rows[-1] and _has_a_mistyped_roll(row):
            return
        elif not has_title and (len(row.filled) == 1 or _is_spread_out(row)):
            row.role = "title"
            has_title = True
        else:
            row.role = "note"


def _is_spread_out(row: PartRow) -> bool:
    """Whether no two of its cells touch, as the titles of tables side by side do not."""
    return not any(left and right for left, right in pairwise(row.cells))


def _lists(rows: list[PartRow], grid: Grid) -> Iterator[Part]:
    """Tables without rolls. One ends where a header stands after a blank row."""
    start = 0
    for index, (above, row) in enumerate(pairwise(rows), start=1):
        if row.number > above.number + 1 and index > start + 2 and is_header(row.cells):
            yield _list(rows[start:index], grid)
            start = index
    if rows:
        yield _list(rows[start:], grid)


def _list(rows: list[PartRow], grid: Grid) -> Part:
    part = _part(rows, grid)
    titles = [] if grid.starts_with_header else _titles_of_a_list(rows)
    _mark_head(titles, None)
    first, *others = rows[len(titles) :]
    where = part.where(first)
    is_labelled = is_header(first.cells) and not _is_one_of_its_kind(first, others)
    if is_labelled or (others and (grid.starts_with_header or _stands_out(first, others))):
        first.role = "header"
        is_plain = all(meaning_of(cell) in ("name", "roll", "text") for cell in first.filled)
        if not is_plain:
            message = f"{quoted(first.words)} was read as a header."
            part.remarks.warn("header", where, message, if_it_is_an_entry(first.number))
    elif len(first.filled) > 1:
        otherwise = Otherwise("If it is a header", "rows", f"{first.number}:header")
        part.remarks.warn("header", where, f"{quoted(first.words)} was read as an entry.", otherwise)
    return part


def _titles_of_a_list(rows: list[PartRow]) -> list[PartRow]:
    """The rows above a header, or the single cells above a list of several columns."""
    for index, row in enumerate(rows[:_FEWEST_ROWS_OF_A_LIST_BELOW]):
        if _is_labelled(row) and not dice_in(row.words):
            return rows[:index]
    singles = list(takewhile(lambda row: len(row.filled) == 1, rows))
    if len(singles) < len(rows):
        is_parted = bool(singles) and rows[len(singles)].number > singles[-1].number + 1
        is_otherwise_full = all(len(row.filled) > 1 for row in rows[len(singles) :])
        return singles if (is_parted or is_otherwise_full) and 2 * len(singles) < len(rows) else []
    is_parted = len(rows) > 2 and rows[1].number > rows[0].number + 1 and rows[2].number == rows[1].number + 1
    return rows[:1] if is_parted else []


def _is_one_of_its_kind(first: PartRow, others: list[PartRow]) -> bool:
    """Whether the dice in a first row are an amount, since rows below have dice in the same column."""
    columns = [column for column, cell in enumerate(first.cells) if meaning_of(cell)]
    return all(
        dice_in(first.cells[column]) and any(dice_in(row.cell(column)) for row in others[:_ROWS_SEARCHED_FOR_NUMBERS])
        for column in columns
    )


def _stands_out(first: PartRow, others: list[PartRow]) -> bool:
    """Whether a first row has a usual label, is alone in capitals, or is full where most rows are not."""
    if len(first.filled) > 1 and any(meaning_of(cell) in ("text", "index") for cell in first.filled):
        return True
    if first.words.isupper() and not any(row.words.isupper() for row in others):
        return True
    shorter = sum(len(row.filled) < len(first.filled) for row in others)
    return all(first.cells[: len(first.filled)]) and 2 * shorter > len(others)
