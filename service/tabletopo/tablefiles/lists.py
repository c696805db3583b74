"""Lists in plain text, with one result to a line and no rolls."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tabletopo.faults import quoted
from tabletopo.packs.vocabulary import LONGEST_NAME
from tabletopo.tablefiles.cells import DICE
from tabletopo.tablefiles.found import refuse_too_many_parts
from tabletopo.tablefiles.grid import Part, PartRow
from tabletopo.tablefiles.headers import meaning_of
from tabletopo.tablefiles.lines import Line
from tabletopo.tablefiles.preambles import is_dice_heading, part_under
from tabletopo.tablefiles.prose import BULLET, TEXT_MARK
from tabletopo.tablefiles.remarks import if_it_is_an_entry

INDENT_OF_A_SUBLIST = 2
_FEWEST_ROWS_OF_A_GROUP = 3
_BULLET_POINT = re.compile(rf"{BULLET}(?:\[[ xX]\] )?")
_MARKED_AS_TITLE = re.compile(r"^#|:$|\((?:roll )?\d*[^\W\d]\d+\)$", re.IGNORECASE)


def bare_lists(lines: list[Line]) -> Iterator[Part]:
    """One result to a line. A marked title after a blank line starts another list, and paragraphs are none."""
    long_lines = sum(len(line.text) > LONGEST_NAME and TEXT_MARK not in line.text for line in lines)
    if 2 * long_lines >= len(lines):
        return
    has_bullets = _are_bullets_the_results(lines)
    start = 0
    lists = 0
    for index, (above, line) in enumerate(pairwise(lines), start=1):
        is_parted = line.number > above.number + 1 or has_bullets or line.text.startswith("#")
        has_results = index > start + 1 and not _is_marked_title(above.text)
        if is_parted and has_results and _is_marked_title(line.text) and index + 2 < len(lines):
            yield _bare_list(lines[start:index], has_bullets=has_bullets)
            start = index
            lists += 1
            refuse_too_many_parts(lists)
    last = _bare_list(lines[start:], has_bullets=has_bullets)
    if lists or len(last.rows_as("entry")) > 1:
        yield last


def _are_bullets_the_results(lines: list[Line]) -> bool:
    """Whether they all stand together, or are most of the lines."""
    bullets = [index for index, line in enumerate(lines) if _BULLET_POINT.match(line.text)]
    stand_together = len(bullets) > 1 and bullets[-1] - bullets[0] == len(bullets) - 1
    return stand_together or 2 * len(bullets) >= len(lines)


def _is_marked_title(text: str) -> bool:
    return bool(_MARKED_AS_TITLE.search(text)) and not _BULLET_POINT.match(text)


def _bare_list(lines: list[Line], *, has_bullets: bool) -> Part:
    if has_bullets:
        first_result = next((index for index, line in enumerate(lines) if _BULLET_POINT.match(line.text)), len(lines))
    else:
        first_result = 1 if _starts_with_a_title(lines) else 0
        while first_result < len(lines) and lines[first_result].text.startswith("#"):
            first_result += 1
    part = part_under(lines[:first_result])
    for row in part.rows_as("header"):
        row.cells = [row.words]
        row.role = "header" if meaning_of(row.words) or part.rows_as("title") else "title"
    if first_result and not has_bullets and not _MARKED_AS_TITLE.search(lines[0].text):
        message = f"{quoted(lines[0].text)} was read as a heading."
        part.remarks.warn("header", f"line {lines[0].number}", message, if_it_is_an_entry(lines[0].number))
    for above, line in pairwise([lines[0], *lines[first_result:]]):
        is_set_in = has_bullets and line.indent >= lines[first_result].indent + INDENT_OF_A_SUBLIST
        if is_set_in:
            part.rows.append(line.as_row("more"))
        elif bullet := _BULLET_POINT.match(line.text):
            part.rows.append(PartRow(line.number, [line.text[bullet.end() :]], is_settled=True))
        elif has_bullets:
            goes_on = line.number == above.number + 1 and part.rows[-1].role != "note"
            part.rows.append(line.as_row("more" if goes_on else "note"))
        else:
            part.rows.append(PartRow(line.number, [line.text], is_settled=True))
    _tell_of_a_blank_line(part)
    return part


def _tell_of_a_blank_line(part: Part) -> None:
    """Where results mostly stand close together, one may part two lists."""
    rows = part.rows_as("entry", "more")
    parted = [row for above, row in pairwise(rows) if row.number > above.number + 1]
    if parted and _FEWEST_ROWS_OF_A_GROUP * len(parted) < len(rows):
        message = (
            f"{quoted(parted[0].words)} follows a blank line, and was read as one more result. "
            "If it is the title of another list, end each title with a colon."
        )
        part.remarks.warn("header", part.where(parted[0]), message)


def _starts_with_a_title(lines: list[Line]) -> bool:
    """A list's title is marked as one, or a blank line parts it from results that stand close together."""
    first = lines[0]
    if _MARKED_AS_TITLE.search(first.text) or meaning_of(first.text) in ("name", "roll"):
        return True
    counts_the_results = first.text.startswith(f"{len(lines) - 1} ")
    if counts_the_results and not any(line.text[0].isdigit() for line in lines[1:]):
        return len(lines) - 1 > _FEWEST_ROWS_OF_A_GROUP
    if dice := DICE.match(first.text):
        # "1d6 goblins" is a result.
        is_an_amount = first.text[0].isdigit() and first.text[dice.end() :].strip()[:1].islower()
        has_its_like = any(DICE.match(line.text) for line in lines[1:])
        return is_dice_heading(first.text) and not is_an_amount and not has_its_like
    return len(lines) > 2 and lines[1].number > first.number + 1 and lines[2].number == lines[1].number + 1
