"""Guessing what each column of a part holds, from its label and from how its numbers run."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tabletopo.dice.notation import parse_dice
from tabletopo.faults import Refusal, quoted
from tabletopo.tablefiles.blocks import blocks_of
from tabletopo.tablefiles.cells import dice_in, is_placeholder
from tabletopo.tablefiles.grid import ColumnRole, Part, PartRow
from tabletopo.tablefiles.headers import Meaning, meaning_of
from tabletopo.tablefiles.remarks import Otherwise, Remarks
from tabletopo.tablefiles.rolls import (
    Span,
    follows,
    is_number,
    is_run,
    may_be_first,
    overlap,
    read_rolls,
    rises,
    spans_of,
)

_USUAL_LAST_ROLLS = (6, 8, 10, 12, 20, 66, 100)


@dataclass(eq=False)
class _Column:
    index: int
    label: str
    cells: list[str]
    """One for each entry."""
    role: ColumnRole = "text"

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_placeholder(cell)]

    @cached_property
    def meaning(self) -> Meaning | None:
        return meaning_of(self.label)

    @cached_property
    def holds_numbers(self) -> bool:
        """Some of its cells may be notes or mistakes."""
        return bool(self.filled) and 2 * sum(map(is_number, self.filled)) >= len(self.filled)

    @cached_property
    def spans(self) -> list[Span]:
        return spans_of(self.filled) if self.holds_numbers else []

    @property
    def has_ranges(self) -> bool:
        return any(span.low != span.high for span in self.spans)

    @property
    def counts_the_rows(self) -> bool:
        first = self.spans[0].low if self.spans else None
        return first in (0, 1) and not self.has_ranges and is_run(self.spans) and len(self.spans) == len(self.filled)

    @property
    def may_be_a_distance(self) -> bool:
        """Whether it is headed Range, and no dice start where its numbers do."""
        return self.label.casefold() == "range" and bool(self.spans) and not may_be_first(min(self.spans))

    @property
    def title(self) -> str:
        return f"The column {quoted(self.label)}" if self.label else f"Column {self.index + 1}"


def guess_columns(part: Part) -> list[ColumnRole]:
    """A role for each column. The part's remarks tell of every guess that could well be wrong."""
    return _Guess(part).roles()


class _Guess:
    def __init__(self, part: Part) -> None:
        header = part.header
        entries = part.rows_as("entry")
        self._in_use = {index for row in part.rows_as("entry", "more") for index in _filled_columns(row)}
        # A row of one cell may be a note, so it says nothing of its column.
        entries = [row for row in entries if len(row.filled) > 1] or entries
        telling = {index for row in entries for index in _filled_columns(row)}
        telling |= self._in_use & set(_filled_columns(header))
        self._width = part.width
        self._columns = [
            _Column(index, header.cell(index), [row.cell(index) for row in entries]) for index in sorted(telling)
        ]
        self._remarks: Remarks = part.remarks
        headings = [row.words for row in (*part.rows_as("header"), *part.rows_as("title"))]
        self._dice = next(filter(None, [*map(dice_in, headings), part.dice]), None)
        self._doubts: list[tuple[str, str, str, dict[int, ColumnRole]]] = []
        """Each has a rule, a message, another reading, and the roles that would differ in that."""

    def roles(self) -> list[ColumnRole]:
        self._find_weights()
        if not self._find_both_ends():
            self._find_rolls()
        self._choose_between_rolls_and_weights()
        self._tell_of_rival_results()
        roles = self._roles_with({})
        for rule, message, reading, changes in self._doubts:
            otherwise = Otherwise(reading, "columns", ",".join(self._roles_with(changes)))
            report = self._remarks.fault if rule == "ambiguous" else self._remarks.warn
            report(rule, None, message, otherwise)
        return roles

    def _roles_with(self, changes: dict[int, ColumnRole]) -> list[ColumnRole]:
        """The roles so far, with a name for each block: the column that is labelled as one, or else its first."""
        roles: list[ColumnRole] = ["skip"] * self._width
        for column in self._columns:
            roles[column.index] = changes.get(column.index, column.role)
        labelled = {column.index for column in self._columns if column.meaning == "name"}
        grouping = self._grouping_columns()
        # Any result marks out a block as well as its name will.
        for block in blocks_of(["name" if role == "text" else role for role in roles]):
            if block.names and not any(roles[index] == "name" for index in block.names):
                roles[min(block.names, key=lambda index: (index not in labelled, index in grouping))] = "name"
        for index in self._in_use - {column.index for column in self._columns}:
            roles[index] = "text"
        return roles

    def _grouping_columns(self) -> set[int]:
        """A column before the rolls that repeats itself or has blanks sorts the results, if they follow the rolls."""
        if len(self._columns) < 3:
            return set()
        first, rolls, results = self._columns[:3]
        has_results = rolls.role == "roll" and results.meaning != "text" and not results.holds_numbers
        return {first.index} if has_results and len(set(first.filled)) < len(set(results.filled)) else set()

    def _with_role(self, *roles: ColumnRole) -> list[_Column]:
        return [column for column in self._columns if column.role in roles]

    def _find_weights(self) -> None:
        has_other_numbers = any(column.holds_numbers and column.meaning != "weight" for column in self._columns)
        for column in self._columns:
            if column.meaning != "weight" or len(self._columns) == 1:
                continue
            holds_rolls = any("-" in cell or "\N{EN DASH}" in cell for cell in column.filled) and column.has_ranges
            if not holds_rolls and (column.holds_numbers or not has_other_numbers):
                column.role = "weight"

    def _find_both_ends(self) -> bool:
        """Columns of lowest and highest rolls, by their labels or since each row goes on where the last stopped."""
        lows = [column for column in self._columns if column.meaning == "min" and column.holds_numbers]
        highs = [column for column in self._columns if column.meaning == "max"]
        pairs = [pair for pair in zip(lows, highs, strict=False) if not any(end.has_ranges for end in pair)]
        if pairs and self._has_rolls_and_results_before(pairs[0][0]):
            return False
        if not pairs and len(self._columns) > 2:
            pairs = [(low, high) for low, high in pairwise(self._columns) if _are_both_ends(low, high)]
            earlier = self._columns[: self._columns.index(pairs[0][0])] if pairs else []
            if any(column.holds_numbers or column.meaning == "roll" for column in earlier):
                return False
        for low, high in pairs:
            low.role = "min"
            high.role = "max"
        return bool(pairs)

    def _has_rolls_and_results_before(self, column: _Column) -> bool:
        """If so, a Min and a Max say how many there are of each result."""
        earlier = self._columns[: self._columns.index(column)]
        has_rolls = any(each.meaning == "roll" and each.holds_numbers for each in earlier)
        return has_rolls and not all(each.holds_numbers for each in earlier)

    def _find_rolls(self) -> None:
        first = self._first_roll_column()
        if first is None:
            return
        first.role = "roll"
        for column in self._columns[: self._columns.index(first)]:
            if column.role == "text" and column.counts_the_rows and not dice_in(column.label):
                self._leave_out(column, "only counts the rows", "text")
        rolls = list(first.spans)
        for column in self._columns:
            if column.role == "text" and column.spans and (column.index > first.index or column.meaning == "roll"):
                self._judge_further_numbers(column, first, rolls)
        if len(self._with_role("roll")) == 1:
            self._find_implied_ends(first)

    def _first_roll_column(self) -> _Column | None:
        free = self._with_role("text")
        for column in sorted(free, key=lambda column: column.may_be_a_distance):
            is_labelled = column.meaning in ("roll", "min", "max")
            if is_labelled and any(map(is_number, column.filled)):
                return column
        numbers = [column for column in free if column.holds_numbers and 2 * len(column.filled) >= len(column.cells)]
        if not numbers:
            return None
        first = numbers[0]
        if first is self._columns[0]:
            beside = numbers[1:2] if numbers[1:2] == self._columns[1:2] else []
            return beside[0] if beside and _is_an_index_to(first, beside[0]) else first
        if self._with_role("weight"):
            return None
        # Numbers after the names, under no telling label, may be rolls, weights or just more about each row.
        if dice_in(first.label) or (first.has_ranges and len(first.spans) == len(first.filled)):
            return first
        if all(cell.isdecimal() for cell in first.cells):
            message = f"{first.title} may hold rolls or weights. Head it Roll or Weight."
            self._doubts.append(("ambiguous", message, "If it holds weights", {first.index: "weight"}))
            self._doubts.append(("columns", "Its numbers may also be rolls.", "If so", {first.index: "roll"}))
        return None

    def _judge_further_numbers(self, column: _Column, first: _Column, rolls: list[Span]) -> None:
        """Another column of numbers is a second half, the rolls of another table, or part of the results."""
        is_labelled = column.meaning == "roll" or (column.label and column.label == first.label)
        has_own_results = self._has_own_results(column, first)
        goes_on = has_own_results and _goes_on(rolls, column.spans)
        is_whole = is_run(column.spans) and may_be_first(column.spans[0]) and len(column.spans) == len(column.filled)
        if has_own_results and column.cells == first.cells and (is_labelled or not column.label):
            self._judge_repeated_rolls(column, first)
        elif is_labelled and (goes_on or not (overlap(column.spans) or column.may_be_a_distance)):
            column.role = "roll"
            rolls += column.spans
        elif goes_on and not _fills_its_die(first):
            column.role = "roll"
            rolls += column.spans
            message = f"{column.title} was read as more rolls of the same table."
            self._doubts.append(("side-by-side", message, "If it is part of the results", {column.index: "text"}))
        elif is_whole and ((has_own_results and not column.label) or _is_another_region(column, first)):
            column.role = "roll"
            message = f"{column.title} was read as the rolls of another table."
            self._doubts.append(("side-by-side", message, "If it is part of the results", {column.index: "text"}))
        elif _may_be_rolls(column, first, has_own_results=has_own_results):
            message = f"{column.title} was read as part of the results."
            self._doubts.append(("side-by-side", message, "If it holds rolls", {column.index: "roll"}))

    def _has_own_results(self, column: _Column, first: _Column) -> bool:
        """Whether results stand between it and the last rolls, and also beyond it unless results come first."""
        position = self._columns.index(column)
        before = self._columns[position - 1]
        if position == 0 or before.role != "text":
            return False
        has_results_first = any(earlier.role == "text" for earlier in self._columns[: self._columns.index(first)])
        return not before.holds_numbers if has_results_first else position + 1 < len(self._columns)

    def _judge_repeated_rolls(self, column: _Column, first: _Column) -> None:
        if column.label != first.label:
            column.role = "roll"
            return
        column.role = "skip"
        message = "Its blocks have the same rolls, and were read as one table with more columns."
        repeats: dict[int, ColumnRole] = {other.index: "roll" for other in self._columns if other.cells == first.cells}
        if not any(message in doubt for doubt in self._doubts):
            self._doubts.append(("side-by-side", message, "If each is a table of its own", repeats))

    def _find_implied_ends(self, column: _Column) -> None:
        """Single rolls that mostly leave gaps are each one end of a range."""
        spans = column.spans
        gaps = sum(not follows(earlier, later) for earlier, later in pairwise(spans))
        is_plain = not column.has_ranges and all(
            None not in ends for cell in column.filled for ends in read_rolls(cell)
        )
        if not gaps or not is_plain or not rises(spans):
            return
        last_rolls = [_highest_total(self._dice)] if self._dice else _USUAL_LAST_ROLLS
        if column.meaning in ("min", "max"):
            column.role = "min" if column.meaning == "min" else "max"
        elif 2 * gaps < len(spans) - 1 or (gaps == 1 and len(spans) > 2):
            return
        elif spans[0].low <= 1 or (may_be_first(spans[0]) and spans[-1].high not in last_rolls):
            column.role = "min"
            message = "Each roll was read as the start of a range that runs up to the next."
            self._doubts.append(("ranges", message, "If each is the end of one", {column.index: "max"}))
        elif spans[-1].high in last_rolls:
            column.role = "max"
            message = "Each roll was read as the end of a range that starts after the one before."
            self._doubts.append(("ranges", message, "If each is the start of one", {column.index: "min"}))

    def _choose_between_rolls_and_weights(self) -> None:
        """Where a table has both, the rolls count, unless they only number the rows."""
        rolls = self._with_role("roll", "min", "max")
        weights = self._with_role("weight")
        if not rolls or not weights:
            return
        uses_weights = not self._dice and len(rolls) == 1 and rolls[0].counts_the_rows
        unused, used = (rolls, weights) if uses_weights else (weights, rolls)
        changes: dict[int, ColumnRole] = {column.index: column.role for column in unused}
        changes |= {column.index: "skip" for column in used}
        for column in unused:
            column.role = "skip"
        message = f"It has both rolls and weights. {unused[0].title} was not used."
        self._doubts.append(("ignored", message, "To use it", changes))

    def _tell_of_rival_results(self) -> None:
        """Full columns of words under names of their own, such as Forest and Desert, may each be a table."""
        results = self._with_role("text")
        if len(self._with_role("roll")) != 1 or len(results) < 2:
            return
        for column in results:
            is_full = len(column.filled) == len(column.cells)
            if not column.label or column.meaning in ("name", "text") or column.holds_numbers or not is_full:
                return
        message = f"{results[0].title} was read as the results, and the others as more about them."
        as_tables: dict[int, ColumnRole] = {column.index: "name" for column in results}
        self._doubts.append(("columns", message, "If each is a table of its own", as_tables))

    def _leave_out(self, column: _Column, reason: str, other_role: ColumnRole) -> None:
        column.role = "skip"
        message = f"{column.title} {reason}, and was left out."
        self._doubts.append(("ignored", message, "To keep it", {column.index: other_role}))


def _filled_columns(row: PartRow) -> list[int]:
    return [index for index, cell in enumerate(row.cells) if cell]


def _are_both_ends(low: _Column, high: _Column) -> bool:
    if low.role != "text" or high.role != "text" or low.has_ranges or high.has_ranges:
        return False
    if len(low.spans) != len(high.spans) or len(low.spans) < 2 or (high.label and high.meaning != "roll"):
        return False
    ranges = [Span(start.low, stop.high) for start, stop in zip(low.spans, high.spans, strict=True)]
    return all(span.low <= span.high for span in ranges) and is_run(ranges)


def _is_an_index_to(first: _Column, beside: _Column) -> bool:
    """Whether a column only numbers the rows, and the ranges beside it are the rolls."""
    if (first.label and first.meaning != "index") or not first.counts_the_rows:
        return False
    return beside.has_ranges and is_run(beside.spans) and may_be_first(beside.spans[0])


def _goes_on(rolls: list[Span], further: list[Span]) -> bool:
    """Whether some rolls carry on from others, or fill the gaps between them. A mistake among them is allowed for."""
    if not rolls:
        return False
    if follows(max(rolls), min(further)):
        return rises(further) or is_run(further[:2])
    together = sorted([*rolls, *further])
    steps = [follows(earlier, later) for earlier, later in pairwise(together)]
    is_interleaved = not is_run(rolls) and all(steps[: len(rolls)])
    starts_near = len(further) > 1 and is_run(further) and abs(further[0].low - max(rolls).high) <= 2
    return is_interleaved or (starts_near and further[0].low > min(rolls).low + 2)


def _fills_its_die(column: _Column) -> bool:
    """Whether a column runs up to the highest total of the dice that head it."""
    dice = dice_in(column.label)
    return dice is not None and is_run(column.spans) and _highest_total(dice) == column.spans[-1].high


def _highest_total(dice: str) -> int | None:
    try:
        return parse_dice(dice).bounds[1]
    except Refusal:
        return None


def _may_be_rolls(column: _Column, first: _Column, *, has_own_results: bool) -> bool:
    """Whether numbers that do not make a table might do so but for a mistake."""
    if column.has_ranges:
        return rises(column.spans) or column.index == first.index + 1
    return rises(column.spans) and has_own_results and not column.label


def _is_another_region(column: _Column, first: _Column) -> bool:
    """Whether a column has other ranges over the same dice, or is headed like the first by a name of its own."""
    if not first.spans or column.spans == first.spans:
        return False
    if dice_in(column.label):
        return True
    is_headed_alike = (first.meaning == "roll") == (column.meaning == "roll") or not column.label
    has_same_ends = (column.spans[0].low, column.spans[-1].high) == (first.spans[0].low, first.spans[-1].high)
    return is_headed_alike and (has_same_ends or column.has_ranges)
