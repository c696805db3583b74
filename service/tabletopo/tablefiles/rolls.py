"""Reading rolls as people write them, and telling whether some follow on from others."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tabletopo.tablefiles.cells import LONGEST_SHORT_CELL, tidy
from tabletopo.tablefiles.weights import is_weight

Ends = tuple[int | None, int | None]
"""The lowest and the highest total of a row. None is an open end, as in `10+`."""

OR_MORE = (
    r"(?:or|and|&) (?:more|higher|above|over|greater|better|up)|oder (?:mehr|höher)|ou (?:plus|mais)"
    r"|et (?:plus|\+)|o (?:más|più)|или больше|以上"
)
OR_LESS = (
    r"(?:or|and|&) (?:less|lower|below|under|fewer|worse)|oder (?:weniger|niedriger)|ou (?:moins|menos)"
    r"|o (?:menos|meno)|или меньше|以下"
)
TO = r"to|through|thru|bis|à|a"

_NUMBER = r"[-+]?\d{1,9}"
_RANGE = re.compile(rf"(?P<first>{_NUMBER})(?: ?(?P<sign>-{{1,2}}|\.\.\.?|{TO}) ?(?P<last>{_NUMBER})(?P<plus> ?\+)?)?")
_AT_LEAST = re.compile(rf"({_NUMBER}) ?(?:\+|plus|{OR_MORE})|(?:>=|≥|at least|ab|\+ de) ?({_NUMBER})")
_AT_MOST = re.compile(rf"({_NUMBER}) ?(?:-|{OR_LESS})|(?:<=|=<|≤|at most|up to|bis) ?({_NUMBER})")
_ABOVE = re.compile(rf"(?:>|over|above|(?:more|greater|higher) than) ?({_NUMBER})")
_BELOW = re.compile(rf"(?:<|under|below|(?:less|lower) than) ?({_NUMBER})")
_BETWEEN_LISTED_ROLLS = re.compile(r" ?(?:, ?(?:or|and)|[,;/&]|or|and|oder|ou|[ouy]) ?(?=-?\d)")
_THOUSANDS = re.compile(r"(?<![\d,])(\d|10)[,' ](\d{3})(?![\d,])")
_AS_A_SPREADSHEET_WRITES_IT = re.compile(r"(?<![\d.,])(?:\d(?:\.\d{1,8})?e\+0?[0-5]|\d{1,9}[.,]0+)(?![\d.,])")
"""Such as `12.0` or `1.2E+01`."""
_FOOTNOTE_MARK = re.compile(r"(?<=\S) ?(?:[⁰¹²³⁴-⁹]{1,2}|\[\^?\w{1,9}\])$")
_DIGIT = re.compile(r"[\d⚀-⚅①-⑳]")

_MONTH = (
    r"(?:jan|feb|fév|m[aä]r|mrz|a[pvb]r|ma[yi]|jun|jui|jul|aug|aoû|ago|sep|o[ck]t|nov|d[eé][cz]|ene|dic)[a-zé]{0,6}\.?"
)
_DAY_THEN_MONTH = rf"[0-9]{{1,2}}(?:[-/]|\. ?){_MONTH}(?:[-/ ][0-9]{{2,4}})?"
_MONTH_THEN_NUMBER = rf"{_MONTH}[-/][0-9]{{1,4}}"
_DATE_IN_DIGITS = r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ t][0-9:]+)?"
_DATE = re.compile(f"{_DAY_THEN_MONTH}|{_MONTH_THEN_NUMBER}|{_DATE_IN_DIGITS}")
_THREE_FACES = re.compile(r"[0-9]/[0-9]/[0-9]")

_MOST_DIGIT_DICE = 4
_HIGHEST_FIRST_ROLL = 3
"""Of the usual dice, 3D6 starts highest."""


class Span(NamedTuple):
    """The lowest and the highest number that a roll names."""

    low: int
    high: int


def is_number(cell: str) -> bool:
    """Whether a cell is a roll, a weight, or a roll that a spreadsheet turned into a date."""
    # A grid asks this of every cell, and nearly all are settled by these two quick tests.
    if cell.isdecimal() and len(cell) <= 9:
        return True
    if len(cell) > LONGEST_SHORT_CELL or not _DIGIT.search(cell):
        return False
    return _is_number(cell)


@lru_cache(maxsize=4096)
def _is_number(cell: str) -> bool:
    return bool(read_rolls(cell)) or is_date(cell) or is_weight(cell)


def is_signed(roll: str) -> bool:
    """Whether it is written as a modifier is: `+1` or `-2`."""
    return tidy(roll).startswith(("+", "-"))


def is_date(cell: str) -> bool:
    words = tidy(cell)
    return bool(_DATE.fullmatch(words)) and not _THREE_FACES.fullmatch(words)


def read_rolls(cell: str) -> tuple[Ends, ...]:
    """The ranges of `7`, `91-00`, `-3 to -1`, `10+`, `2 or less` or `1,2,6`. None at all if the cell is no roll."""
    if len(cell) > LONGEST_SHORT_CELL or not _DIGIT.search(cell):
        return ()
    if cell.isdecimal() and len(cell) <= 9 and cell[0] != "0":
        return ((int(cell), int(cell)),)
    return _read_rolls(cell)


@lru_cache(maxsize=4096)
def _read_rolls(cell: str) -> tuple[Ends, ...]:
    if is_date(cell):
        return ()
    words = tidy(_FOOTNOTE_MARK.sub("", cell)).lstrip("([#").rstrip(".)]:%").strip()
    words = _THOUSANDS.sub(r"\1\2", words)
    words = _AS_A_SPREADSHEET_WRITES_IT.sub(_as_whole_number, words)
    if single := _read_range(words):
        return (single,)
    ranges: list[Ends] = []
    for listed in _BETWEEN_LISTED_ROLLS.split(words):
        ends = _read_range(listed)
        if ends is None:
            return ()
        low, high = ends
        if ranges and low is not None and ranges[-1][1] == low - 1:
            low = ranges.pop()[0]
        ranges.append((low, high))
    return () if (None, None) in ranges else tuple(ranges)


def _as_whole_number(written: re.Match[str]) -> str:
    number = Fraction(written[0].replace(",", "."))
    return str(number) if number.denominator == 1 else written[0]


def _read_range(words: str) -> Ends | None:
    if match := _AT_LEAST.fullmatch(words):
        return int(match[1] or match[2]), None
    if match := _AT_MOST.fullmatch(words):
        return None, int(match[1] or match[2])
    if match := _ABOVE.fullmatch(words):
        return int(match[1]) + 1, None
    if match := _BELOW.fullmatch(words):
        return None, int(match[1]) - 1
    match = _RANGE.fullmatch(words)
    if match is None:
        return None
    low, high = _closed_range(match["first"], match["sign"], match["last"])
    return low, None if match["plus"] else high


def _closed_range(first: str, sign: str | None, last: str | None) -> tuple[int, int]:
    low = int(first)
    high = int(last or first)
    # In `-3--1` the second dash is a minus sign.
    if sign == "--" and low < 0:
        high = -high
    # On percentile dice 00 is 100, and on a D10 0 is 10.
    if last in ("0", "00", "000") and low > 0:
        high = 10 ** len(last)
    elif last is None and first in ("00", "000"):
        low = high = 10 ** len(first)
    return low, high


def span_of(cell: str) -> Span | None:
    numbers = [end for ends in read_rolls(cell) for end in ends if end is not None]
    return Span(min(numbers), max(numbers)) if numbers else None


def spans_of(cells: Iterable[str]) -> list[Span]:
    """Those of the cells that are rolls. A last 0 after a 9 is the 10 of a D10."""
    spans = [span for span in map(span_of, cells) if span]
    if len(spans) > 1 and spans[-1] == (0, 0) and spans[-2].high == 9:
        spans[-1] = Span(10, 10)
    return spans


def totals_after(total: int) -> list[int]:
    """What may come next: one more or, on dice that are read by digits, such as 21 after 16."""
    following = [total + 1]
    if total % 10 > 1:
        for digits in range(1, min(len(str(total)), _MOST_DIGIT_DICE)):
            following.append((total // 10**digits + 1) * 10**digits + int("1" * digits))
    return following


def follows(earlier: Span, later: Span) -> bool:
    return later.low == earlier.high + 1 or (earlier.high > 10 and later.low in totals_after(earlier.high))


def is_run(spans: Sequence[Span]) -> bool:
    """Whether each roll follows the one before it, with no gap."""
    return all(follows(earlier, later) for earlier, later in pairwise(spans))


def rises(spans: Sequence[Span]) -> bool:
    return all(earlier.high < later.low for earlier, later in pairwise(spans))


def overlap(spans: Iterable[Span]) -> bool:
    return not rises(sorted(spans))


def may_be_first(span: Span) -> bool:
    """Whether usual dice start with this roll."""
    return span.low <= _HIGHEST_FIRST_ROLL or span.low in (11, 111)


class RollsSoFar:
    """The rolls of a table as its rows come by, to tell where another table begins."""

    def __init__(self) -> None:
        self.last: Span | None = None
        self._lows: set[int] = set()
        self._have_risen = True

    def add(self, span: Span | None) -> None:
        if span is None:
            return
        if self.last and span.low <= self.last.low:
            self._have_risen = False
        self._lows.add(span.low)
        self.last = span

    def go_on_with(self, span: Span | None) -> bool:
        return bool(span and self.last and follows(self.last, span))

    def start_again_with(self, span: Span | None) -> bool:
        """Whether a roll that something parts from these is the first of other dice."""
        if span is None or self.last is None or self.go_on_with(span) or not may_be_first(span):
            return False
        if self._have_risen and len(self._lows) > 1:
            is_first_of_digit_dice = span.low > 10 > self.last.high
            return span.low < self.last.low or is_first_of_digit_dice
        return span.low in self._lows
