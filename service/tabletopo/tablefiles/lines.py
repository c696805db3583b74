"""Lines of plain text, made ready to be read: without markup, and with at most one roll, which comes first."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from tabletopo.packs.tables import DASHES
from tabletopo.tablefiles.cells import dice_in
from tabletopo.tablefiles.found import refuse_too_many_rows
from tabletopo.tablefiles.grid import PartRow, RowRole
from tabletopo.tablefiles.markup import MarkupReader
from tabletopo.tablefiles.prose import BULLET, LETTER, PLAIN_ROLL, ROLL_WITHIN_A_LINE, ROW
from tabletopo.tablefiles.rolls import Span, follows, is_date, is_run, span_of

_LONGEST_ROW_WITH_ROLL_LAST = 499
_ROW_WITH_ROLL_LAST = re.compile(rf"(?P<words>.*?{LETTER}\.?)[:,]? (?:[{DASHES}] )?\(?(?P<roll>{PLAIN_ROLL})\)?")
_DATED_ROW = re.compile(r"(?P<roll>\S+) (?P<words>.*)")
_GAP_BETWEEN_COLUMNS = re.compile(r"(?<=\S)(?:\s{3,}|\s?\t\s?)(?=[0-9])")
GAP = re.compile(r"\s{2,}|\t")
_LEADER = re.compile(r" ?\.{4,}+ ?")
_ROW_AS_A_SENTENCE = re.compile(
    rf"(?:{BULLET})?(?:on an?|(?:on an? )?roll(?: of)?) (?P<roll>{PLAIN_ROLL}(?: or \d{{1,9}})?)"
    rf"(?:[:,]| [{DASHES}=]) (?P<words>.+)",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-=_*\s]{3,}")


class Line(NamedTuple):
    number: int
    text: str
    indent: int = 0

    def as_row(self, role: RowRole) -> PartRow:
        return PartRow(self.number, [self.text], role)


@dataclass
class NumberedLine:
    """A line that starts with a roll."""

    line: Line
    roll: str
    words: str
    mark: str
    """What stands between the roll and the words."""
    below: list[Line] = field(default_factory=list)
    """The lines between it and the next row."""

    @property
    def is_marked(self) -> bool:
        """Whether a sign such as `.` or `:` follows the roll."""
        return bool(self.mark.strip())

    @cached_property
    def span(self) -> Span | None:
        return span_of(self.roll)


def filled_lines(numbered_lines: Iterable[tuple[int, str]], markup: MarkupReader) -> list[Line]:
    """The lines that hold words, without markup. Rows that stand side by side get a line each, and so do titles."""
    filled = [(number, line.replace("**", "")) for number, line in numbered_lines if not _RULE.fullmatch(line)]
    filled = [(number, line) for number, line in filled if line.strip()]
    side_by_side = []
    count = 0
    for _, line in filled:
        side_by_side.append(_rows_on(line))
        count += len(side_by_side[-1])
        refuse_too_many_rows(count)
    lines: list[Line] = []
    for (number, line), (rows, rows_below) in zip(filled, pairwise([*side_by_side, []]), strict=True):
        titles = GAP.split(line.strip()) if len(rows) == 1 and _start_several_tables(rows_below) else []
        for column in titles if len(titles) == len(rows_below) > 1 else rows:
            words = " ".join(_LEADER.sub(" ", markup.words_of(column)).split())
            indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip()) if len(rows) == 1 else 0
            lines += [Line(number, text, indent) for text in _heading_and_rows(words) if text]
    return _one_column_after_another(lines)


def _rows_on(line: str) -> list[str]:
    columns = _GAP_BETWEEN_COLUMNS.split(line)
    refuse_too_many_rows(len(columns))
    are_rows = len(columns) > 1 and all(_is_row_with_words(" ".join(column.split())) for column in columns)
    return columns if are_rows else [line]


def _start_several_tables(rows: list[str]) -> bool:
    return len(rows) > 1 and len({row.split()[0].partition("-")[0] for row in rows}) == 1


def _heading_and_rows(line: str) -> list[str]:
    """Part a line such as "Roll a D6: 1-3 Bog, 4-6 Crag" at its colon."""
    heading, colon, rows = line.partition(": ")
    if not colon or not _is_row_with_words(rows) or ROW.match(heading) or not dice_in(heading):
        return [line]
    return [f"{heading}:", rows] if ROLL_WITHIN_A_LINE.search(rows) else [line]


def _is_row_with_words(text: str) -> bool:
    match = ROW.fullmatch(text)
    return bool(match and match["words"])


def _one_column_after_another(lines: list[Line]) -> list[Line]:
    """Where rows stand side by side, put those of each column together, so that two tables come apart."""
    ordered = []
    columns: list[list[Line]] = []
    for _, group in groupby(lines, key=lambda line: line.number):
        beside = list(group)
        if columns and not _is_next_in_column(columns[0][-1], beside[0]):
            ordered += [line for column in columns for line in column]
            columns = []
        if len(beside) == 1 and not columns:
            ordered += beside
            continue
        columns += [[] for _ in range(len(beside) - len(columns))]
        for column, line in zip(columns, beside, strict=False):
            column.append(line)
    return ordered + [line for column in columns for line in column]


def _is_next_in_column(above: Line, line: Line) -> bool:
    row = as_numbered(line)
    row_above = as_numbered(above)
    if row is None or row_above is None:
        return row is not None
    return line.number == above.number + 1 or leads_to(row_above, row)


def with_headings_as_rows(lines: list[Line]) -> list[Line]:
    """Where each result has a heading such as "### 1-2 Dead", drop the marks. Numbered chapters have no ranges."""
    bare = {line: line._replace(text=line.text.lstrip("# ")) for line in lines if line.text.startswith("#")}
    rows = {line: row for line, unmarked in bare.items() if (row := as_numbered(unmarked))}
    spans = [row.span for row in rows.values() if row.span]
    if len(spans) < 2 or all(span.low == span.high for span in spans) or not is_run(spans[:2]):
        return lines
    return [bare[line] if line in rows else line for line in lines]


def with_rolls_first(lines: list[Line]) -> list[Line]:
    """Turn rows such as "Goblins (1-3)" or "On a 4-6, rats" round, if most lines are so and one has a range."""
    turned = []
    spans = []
    for line in lines:
        may_end_in_a_roll = len(line.text) <= _LONGEST_ROW_WITH_ROLL_LAST and not ROW.fullmatch(line.text)
        match = _ROW_WITH_ROLL_LAST.fullmatch(line.text) if may_end_in_a_roll else None
        match = _ROW_AS_A_SENTENCE.fullmatch(line.text) or match
        if match:
            spans.append(span_of(match["roll"]))
            turned.append(Line(line.number, f"{match['roll']} {match['words']}"))
        else:
            turned.append(line)
    has_a_range = any(span and span.low != span.high for span in spans)
    return turned if has_a_range and 2 * len(spans) > len(lines) else lines


def as_numbered(line: Line) -> NumberedLine | None:
    dated = _DATED_ROW.match(line.text)
    if dated and is_date(dated["roll"]):
        return NumberedLine(line, dated["roll"], dated["words"], mark=" ")
    match = ROW.fullmatch(line.text)
    if match is None or not (span_of(match["roll"]) or is_date(match["roll"])):
        return None
    return NumberedLine(line, match["roll"], match["words"], match["mark"])


def leads_to(row: NumberedLine, following: NumberedLine | None) -> bool:
    return bool(row.span and following and following.span and follows(row.span, following.span))
