"""Plain text, as pasted from a rulebook: numbered rows among paragraphs, or bare lists."""

import re
from collections.abc import Iterable
from itertools import pairwise

from tabletopo.faults import quoted
from tabletopo.packs.tables import DASHES
from tabletopo.tablefiles.aligned import grid_in, one_column_after_another
from tabletopo.tablefiles.found import refuse_too_many_parts
from tabletopo.tablefiles.grid import Part, PartRow
from tabletopo.tablefiles.lines import (
    Line,
    NumberedLine,
    as_numbered,
    filled_lines,
    leads_to,
    with_headings_as_rows,
    with_rolls_first,
)
from tabletopo.tablefiles.lists import bare_lists
from tabletopo.tablefiles.markup import BLOCK_ID, MarkupReader
from tabletopo.tablefiles.preambles import (
    LINES_SEARCHED_FOR_DICE,
    is_dice_heading,
    is_title,
    part_under,
)
from tabletopo.tablefiles.prose import TEXT_MARK
from tabletopo.tablefiles.remarks import if_it_is_an_entry
from tabletopo.tablefiles.rolls import RollsSoFar, follows
from tabletopo.tablefiles.splitting import split_grid
from tabletopo.tablefiles.strays import Stray, find_strays

_READ_AS: dict[Stray, str] = {
    "wrapped": "the rest of the line above",
    "heading": "a heading within the result above",
    "page number": "a page number, and left out",
    "further roll": "a further roll within the result above",
    "modifier": "more of the result above",
}
_DASH_FOR_OR_LESS = "- "
_SPACED_DASH = re.compile(f" [{DASHES}] ")


def read_pasted(text: str) -> list[Part]:
    lines = list(enumerate(text.split("\n"), start=1))
    if grid := grid_in(lines):
        return split_grid(grid)
    return read_lines(one_column_after_another(lines), MarkupReader(is_markdown=False))


def read_lines(numbered_lines: Iterable[tuple[int, str]], markup: MarkupReader) -> list[Part]:
    lines = filled_lines(numbered_lines, markup)
    block_ids = [line for line in lines if BLOCK_ID.fullmatch(line.text)]
    lines = [line for line in lines if not BLOCK_ID.fullmatch(line.text)]
    lines = with_rolls_first(with_headings_as_rows(lines))
    parts = []
    for part in _PastedTables(lines).parts() or bare_lists(lines):
        part.surroundings.links = markup.links
        parts.append(part)
    # A block id names what stands above it.
    for part in reversed(parts):
        while block_ids and block_ids[-1].number > part.rows[0].number:
            part.surroundings.keys.append(block_ids.pop().text.removeprefix("^"))
    return parts


class _PastedTables:
    """Gathers numbered lines into tables."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        numbered = [row for row in map(as_numbered, lines) if row]
        self._numbered = {row.line: row for row in numbered}
        self._strays = find_strays(lines, numbered)

    def parts(self) -> list[Part]:
        """None if the lines are a bare list, in which a few results may start with a number."""
        if not self._numbered or self._are_amounts(list(self._numbered.values())):
            return []
        parts: list[Part] = []
        preamble: list[Line] = []
        rows: list[NumberedLine] = []
        rolls = RollsSoFar()
        for line in self._lines:
            row = None if line in self._strays else self._numbered.get(line)
            if row is None:
                (rows[-1].below if rows else preamble).append(line)
                continue
            if rows and _starts_another_table(row, rows[-1], rolls):
                next_preamble = _take_what_follows(rows[-1], is_before_a_table=True)
                parts.append(self._part(preamble, rows, []))
                refuse_too_many_parts(len(parts))
                preamble, rows, rolls = next_preamble, [], RollsSoFar()
            rows.append(row)
            rolls.add(row.span)
        if rows:
            parts.append(self._part(preamble, rows, _take_what_follows(rows[-1], is_before_a_table=False)))
        return parts

    def _are_amounts(self, numbered: list[NumberedLine]) -> bool:
        """As in "2 wolves" among results that have no number."""
        if len(numbered) == len(self._lines):
            return False
        spans = [line.span for line in numbered if line.span]
        is_plain = all(not line.is_marked and line.words[:1].islower() for line in numbered)
        if len(numbered) == 1 and numbered[0].roll.isdecimal() and numbered[0].words:
            return is_plain or int(numbered[0].roll) > 1
        steps = sum(follows(earlier, later) for earlier, later in pairwise(spans))
        is_a_sequence = steps > 1 or (steps == 1 and spans[0].low <= 1)
        starts_a_range = bool(spans) and spans[0].low == 1 < spans[0].high
        return is_plain and not is_a_sequence and not starts_a_range

    def _part(self, preamble: list[Line], numbered: list[NumberedLine], left_over: list[Line]) -> Part:
        part = part_under(preamble)
        # Markdown lets every item of a list be "1.", and counts them itself.
        is_counted_for_it = all(row.line.text.startswith("1. ") for row in numbered)
        has_a_line_for_each_cell = all(row.below and not row.words for row in numbered)
        _read_a_lone_dash_as_or_less(numbered)
        _tell_amounts_from_ranges(part, numbered)
        for count, row in enumerate(numbered, start=1):
            roll = str(count) if is_counted_for_it else row.roll
            words = row.below.pop(0).text if has_a_line_for_each_cell else row.words
            part.rows.append(PartRow(row.line.number, [roll, words], is_settled=True))
            for line in row.below:
                part.rows.append(self._carried_on(part, line))
        part.rows += [line.as_row("skip") for line in left_over]
        part.surroundings.lines += [line.text for line in left_over[:LINES_SEARCHED_FOR_DICE]]
        if left_over:
            message = f"The text from {quoted(left_over[0].text)} on is no part of the table, and was left out."
            part.remarks.warn("ignored", f"line {left_over[0].number}", message)
        return part

    def _carried_on(self, part: Part, line: Line) -> PartRow:
        """A line below a row. If it starts with a number, a warning says why it is no row itself."""
        numbered = self._numbered.get(line)
        if numbered is None:
            return PartRow(line.number, ["", line.text], "more")
        stray = self._strays[line]
        is_left_out = stray == "page number"
        message = f"{quoted(line.text)} was read as {_READ_AS[stray]}."
        rule = "ignored" if is_left_out else "wrapped"
        part.remarks.warn(rule, f"line {line.number}", message, if_it_is_an_entry(line.number))
        roll = line.text.removesuffix(numbered.words).strip()
        return PartRow(line.number, [roll, numbered.words], "skip" if is_left_out else "more")


def _read_a_lone_dash_as_or_less(rows: list[NumberedLine]) -> None:
    """If just one row of several is like "2- Rout", its dash belongs to the roll."""
    with_bare_dash = [row for row in rows if row.mark == _DASH_FOR_OR_LESS]
    if len(with_bare_dash) == 1 and len(rows) > 1:
        with_bare_dash[0].roll += "-"


def _tell_amounts_from_ranges(part: Part, rows: list[NumberedLine]) -> None:
    """Where other rows are like "3 - Bog", a row like "4 - 6 wolves" may be a roll and an amount, and no range."""
    spaced = [row for row in rows if _SPACED_DASH.search(row.roll) and not row.is_marked]
    marked = [row for row in rows if _SPACED_DASH.fullmatch(row.mark) and row.roll.isdecimal()]
    if len(marked) <= len(spaced) or len(marked) + len(spaced) < len(rows):
        return
    for row, following in pairwise([*rows, None]):
        if row is None or row.is_marked or leads_to(row, following):
            continue
        roll, amount = _SPACED_DASH.split(row.roll, maxsplit=1)
        is_a_range = following is None and not row.words[:1].islower()
        reading = "a range" if is_a_range else "a roll and an amount"
        message = f"{quoted(row.roll)} was read as {reading}. Write a range as 4-6, and an amount as 4: 6 wolves."
        part.remarks.warn("ranges", f"line {row.line.number}", message)
        if not is_a_range:
            row.roll = roll
            row.words = f"{amount} {row.words}"


def _starts_another_table(row: NumberedLine, last_row: NumberedLine, rolls: RollsSoFar) -> bool:
    """Whether something parts a row from those before it, and either the rolls start again or new dice are named."""
    if last_row.below and is_dice_heading(last_row.below[-1].text):
        return not rolls.go_on_with(row.span)
    is_parted = bool(last_row.below) or row.line.number != last_row.line.number + 1
    return is_parted and rolls.start_again_with(row.span)


def _take_what_follows(last_row: NumberedLine, *, is_before_a_table: bool) -> list[Line]:
    """Take from a table's last row the lines from the first title on. A table that follows gets at least one line."""
    lines = last_row.below
    start = max(0, len(lines) - 1) if is_before_a_table else len(lines)
    for index, line in enumerate(lines):
        may_be_a_title = is_before_a_table if index == 0 else not lines[index - 1].text[-1].isalnum()
        is_a_heading = line.text.startswith("#") and not line.text.startswith(TEXT_MARK)
        if is_a_heading or (may_be_a_title and is_title(line.text)):
            start = index
            break
    last_row.below = lines[:start]
    return lines[start:]
