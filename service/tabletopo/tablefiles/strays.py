"""Lines of a rulebook that start with a number and are no rows of the table in which they stand."""

import re
from itertools import pairwise
from typing import Literal

from tabletopo.tablefiles.lines import Line, NumberedLine, leads_to
from tabletopo.tablefiles.lists import INDENT_OF_A_SUBLIST
from tabletopo.tablefiles.preambles import is_header, is_title
from tabletopo.tablefiles.rolls import is_signed, may_be_first

Stray = Literal["wrapped", "further roll", "modifier", "page number", "heading"]

_LONGEST_UNWRAPPED_LINE = 50
"""A longer line may have been broken at the edge of its page."""
_FEWEST_WORDS_OF_A_SENTENCE = 5
_ENDS_OF_A_SENTENCE = (".", "!", "?", ":", ";", ")", "…", "”", '"')
_ASKS_FOR_A_ROLL = re.compile(r"\broll\b|:$", re.IGNORECASE)
_LEAST_JUMP_TO_A_PAGE_NUMBER = 10


def find_strays(lines: list[Line], numbered: list[NumberedLine]) -> dict[Line, Stray]:
    """What each of them is instead. `numbered` are those of the lines that start with a number."""
    strays: dict[Line, Stray] = {}
    rows: list[NumberedLine] = []
    lines_above = {line: above for above, line in pairwise(lines)}
    run_ends = _run_ends(numbered)
    for index, line in enumerate(numbered):
        if line.line in strays:
            continue
        last_row = rows[-1] if rows else None
        line_above = lines_above.get(line.line)
        following = _at(numbered, index + 1)
        end = run_ends[index]
        is_in_turn = last_row is not None and leads_to(last_row, line)
        if last_row and end > index + 1 and _is_a_further_roll(line, last_row, _at(numbered, end)):
            strays |= {each.line: "further roll" for each in numbered[index:end]}
        elif last_row and not is_in_turn and _is_a_modifier(line, last_row):
            strays[line.line] = "modifier"
        elif _is_a_page_number(line, rows, following):
            strays[line.line] = "page number"
        elif line_above and _is_wrapped(line, line_above, last_row, following):
            strays[line.line] = "wrapped"
        elif following and not is_in_turn and _heads(line, following, numbered[run_ends[index + 1] - 1]):
            strays[line.line] = "heading"
        else:
            rows.append(line)
    return strays


def _is_wrapped(
    row: NumberedLine, line_above: Line, last_row: NumberedLine | None, following: NumberedLine | None
) -> bool:
    """Whether a line is the rest of the one above, and starts with a number only by chance."""
    is_straight_under = row.line.number == line_above.number + 1
    if not is_straight_under or is_header(line_above.text):
        return False
    if last_row and _hangs_under(row, last_row):
        return True
    if line_above.text.endswith(_ENDS_OF_A_SENTENCE):
        return False
    if last_row is None or last_row.span is None or row.span is None:
        # There are no rolls to compare, so only the look of the two lines can tell.
        is_under_a_long_line = len(line_above.text) > _LONGEST_UNWRAPPED_LINE
        return is_under_a_long_line and _reads_on(row) and not leads_to(row, following)
    return _is_prose(line_above.text) and _is_out_of_place(row, last_row, following)


def _hangs_under(row: NumberedLine, last_row: NumberedLine) -> bool:
    """Whether a line is indented under a row, and its number is not the next roll."""
    is_indented = row.line.indent >= last_row.line.indent + INDENT_OF_A_SUBLIST
    return is_indented and not leads_to(last_row, row)


def _reads_on(row: NumberedLine) -> bool:
    """Whether a number runs straight into a word in lower case, as in "3 inches away"."""
    return row.words[:1].islower() and not row.is_marked


def _is_prose(text: str) -> bool:
    """Whether a line is part of a sentence, and not a short name or title."""
    return len(text.split()) >= _FEWEST_WORDS_OF_A_SENTENCE or text[0].islower()


def _is_out_of_place(row: NumberedLine, last_row: NumberedLine, following: NumberedLine | None) -> bool:
    """Whether a line does not belong between its neighbours: by its roll, or failing that by its look."""
    is_in_turn = leads_to(last_row, row)
    leads_on = leads_to(row, following)
    rolls_run_on_without_it = leads_to(last_row, following)
    if rolls_run_on_without_it:
        return not (is_in_turn and leads_on)
    if leads_on:
        return False
    is_alone_in_lower_case = _reads_on(row) and not last_row.words[:1].islower()
    lacks_the_usual_mark = last_row.is_marked and not row.is_marked
    if is_alone_in_lower_case or lacks_the_usual_mark:
        return True
    return not is_in_turn and (_reads_on(row) or not row.words)


def _at(numbered: list[NumberedLine], index: int) -> NumberedLine | None:
    return numbered[index] if index < len(numbered) else None


def _run_ends(numbered: list[NumberedLine]) -> list[int]:
    """For each line, the index after the last that follows on from it and is set in no less."""
    ends = list(range(1, len(numbered) + 1))
    for index in reversed(range(len(numbered) - 1)):
        line, following = numbered[index : index + 2]
        if leads_to(line, following) and not _is_set_in(line, following):
            ends[index] = ends[index + 1]
    return ends


def _is_set_in(line: NumberedLine, other: NumberedLine) -> bool:
    """The lengths of the rolls count too, since some lists align them on the right."""
    padding = max(0, len(other.roll) - len(line.roll))
    return line.line.indent - padding >= other.line.indent + INDENT_OF_A_SUBLIST


def _is_a_further_roll(first: NumberedLine, last_row: NumberedLine, after: NumberedLine | None) -> bool:
    """Whether a run of rolls is a small table within a result: set in, asked for, or followed by the next row."""
    if not first.span or not last_row.span or not may_be_first(first.span) or first.span.low > last_row.span.low:
        return False
    is_straight_under = first.line.number == last_row.line.number + 1
    if is_straight_under:
        return _is_set_in(first, last_row) or bool(_ASKS_FOR_A_ROLL.search(last_row.words))
    if after is None or first.line.number < last_row.line.number:
        return False
    return leads_to(last_row, after) and after.words[:1].islower() == last_row.words[:1].islower()


def _is_a_modifier(line: NumberedLine, last_row: NumberedLine) -> bool:
    """As in "+1 Leadership", unless it is the -1 below a 0, or the first row of another table."""
    if not is_signed(line.roll) or not line.roll[1:].isdecimal() or is_signed(last_row.roll):
        return False
    is_parted = line.line.number > last_row.line.number + 1
    return not leads_to(line, last_row) and not (is_parted and line.is_marked)


def _is_a_page_number(line: NumberedLine, rows: list[NumberedLine], following: NumberedLine | None) -> bool:
    """Whether a lone number is far beyond rows that run in turn, and they go on without it or are at their end."""
    if len(rows) < 2 or not leads_to(rows[-2], rows[-1]) or not line.roll.isdecimal() or line.is_marked:
        return False
    last_roll = rows[-1].span
    if last_roll is None or int(line.roll) < last_roll.high + _LEAST_JUMP_TO_A_PAGE_NUMBER:
        return False
    is_parted = line.line.number > rows[-1].line.number + 1
    if following is None:
        return is_parted and int(line.roll) > 2 * last_roll.high
    return leads_to(rows[-1], following) and (is_parted or not line.words)


def _heads(line: NumberedLine, first_row: NumberedLine, last_row: NumberedLine) -> bool:
    """Whether a line is like "3. Weather" or "20 Omens", and stands apart above a table that has no place for it."""
    is_parted = first_row.line.number > line.line.number + 1
    if not is_parted or first_row is last_row:
        return False
    is_a_numbered_title = line.roll.isdecimal() and line.words and is_title(line.words)
    if not is_a_numbered_title:
        return False
    starts_again = first_row.span is not None and may_be_first(first_row.span) and first_row.span.low <= int(line.roll)
    return starts_again and not leads_to(last_row, line)
