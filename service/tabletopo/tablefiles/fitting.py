"""Fitting the rows found in a file to dice: every total once, and rows beyond the dice kept for a modifier."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from fractions import Fraction
from itertools import pairwise
from math import gcd, lcm
from typing import NamedTuple

from tabletopo.dice.odds import Ways
from tabletopo.faults import Refusal, quoted, refusal
from tabletopo.limits import Limits
from tabletopo.packs.entries import closed_ends, coverage_faults
from tabletopo.packs.rolling import ways_of
from tabletopo.packs.tables import DASHES, range_text, roll_text
from tabletopo.packs.vocabulary import LONGEST_NAME
from tabletopo.tablefiles.choosing import DiceChooser, flat_die
from tabletopo.tablefiles.found import FoundTable, Row, refuse_too_much_text
from tabletopo.tablefiles.remarks import Otherwise
from tabletopo.tablefiles.rolls import Ends

REROLL = "Roll again"
_LIKE_A_ROLL_OR_WEIGHT = re.compile(
    rf"\b[0-9]{{1,3}}(?:[{DASHES}][0-9]{{1,3}}\b| ?%|x\b)|(?:\bx|\^)[0-9]{{1,3}}\b", re.IGNORECASE
)
MOST_MERGED_ROWS = 20
_LARGEST_COMMON_DENOMINATOR = 10**30
"""Far beyond any die. Weights that need more are refused before their numbers grow long."""


class FittedRow(NamedTuple):
    ends: Ends
    """Open only at the outer end of a side on which rows run past the dice."""
    row: Row


class _ClosedRow(NamedTuple):
    low: int
    high: int
    row: Row


class Fitter:
    """Fits the tables of one file, which share its limits on work and text."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._chooser = DiceChooser(limits)
        self._merged_characters = 0

    def fit(self, table: FoundTable) -> list[FittedRow]:
        """The rows with their totals, lowest first. Sets the table's dice, and adds its faults."""
        self._check_rows(table)
        if table.remarks.faults:
            return []
        try:
            if table.rows[0].ends is None:
                self._number_rows(table)
            table.dice = self._chooser.dice_for(table)
        except Refusal as refused:
            table.remarks.fault(refused.faults[0].rule, None, str(refused))
            return []
        ways = ways_of(table.dice)
        closed = _with_closed_ends(table.rows, least=min(ways), most=max(ways))
        if table.has_implied_ends:
            closed = _on_possible_totals(closed, list(ways))
        if table.allows_overlaps_and_gaps:
            closed = self._merged(table, closed, ways)
        rows = _opened_past_the_dice(table, sorted(closed, key=lambda row: row.low), ways)
        for index, rule, message in coverage_faults([fitted.ends for fitted in rows], ways, table.dice):
            table.remarks.fault(rule, None if index is None else rows[index].row.where, message)
        return rows

    def _check_rows(self, table: FoundTable) -> None:
        if table.rows and not any(row.name for row in table.rows):
            table.remarks.fault("no-results", None, "It has rolls and no results.")
        most = self._limits.max_entries
        is_empty_for_no_reason = not table.rows and not table.remarks.faults
        if is_empty_for_no_reason or len(table.rows) > most:
            table.remarks.fault("limit", None, f"It has {len(table.rows):,} rows; a table has 1 to {most:,}.")
        for row in table.rows:
            low, high = row.ends or (None, None)
            if low is not None and high is not None and low > high:
                table.remarks.fault("roll", row.where, f"The range {low} to {high} runs backwards.")

    def _number_rows(self, table: FoundTable) -> None:
        """Give totals to rows that have only weights, or nothing."""
        is_weighted = table.rows[0].weight is not None
        if not is_weighted:
            _tell_of_unused_numbers(table)
        if not is_weighted and self._number_by_dice(table):
            return
        for row in table.rows:
            if row.weight == 0:
                table.remarks.warn("ignored", row.where, "Its weight is 0, so it was left out.")
        table.rows = [row for row in table.rows if row.weight != 0]
        if not table.rows:
            raise refusal("invalid", "Every weight is 0, so nothing can be rolled.", rule="weight")
        weights = [row.weight or Fraction(1) for row in table.rows]
        sides = 0
        for row, faces in zip(table.rows, self._faces_for(weights), strict=True):
            row.ends = sides + 1, sides + faces
            sides += faces
        source = "the weights" if is_weighted else "the count of rows, as none has a roll"
        message = f"The dice, {flat_die(sides)}, were inferred from {source}."
        if table.dice:
            message += f" {table.dice} was not used."
        table.remarks.warn("inferred-dice", None, message)
        table.dice = flat_die(sides)

    def _number_by_dice(self, table: FoundTable) -> bool:
        """Give a list the totals of its dice in turn, if it has a row for each."""
        named = [self._chooser.countable(table.dice)] if table.dice else self._chooser.mentioned_dice(table)
        for dice in named:
            ways = ways_of(dice)
            is_flat = len(set(ways.values())) == 1
            if is_flat and len(ways) == len(table.rows):
                for row, total in zip(table.rows, ways, strict=True):
                    row.ends = total, total
                table.dice = dice
                return True
        return False

    def _faces_for(self, weights: list[Fraction]) -> list[int]:
        """How many faces of one die each weight gets. Whole weights stay as they are, if a die can be so large."""
        denominator = 1
        for weight in weights:
            denominator = lcm(denominator, weight.denominator)
            if denominator > _LARGEST_COMMON_DENOMINATOR:
                message = f"Its weights need a die of more than {self._limits.max_sides:,} sides. Round them."
                raise refusal("invalid", message, rule="limit")
        faces = [int(weight * denominator) for weight in weights]
        if denominator == 1 and sum(faces) <= self._limits.max_sides:
            return faces
        common = gcd(*faces)
        return [count // common for count in faces]

    def _merged(self, table: FoundTable, rows: list[_ClosedRow], ways: Ways) -> list[_ClosedRow]:
        """Foundry's reading: a total gives every row that holds it, and one that none holds is rolled again."""
        totals = _totals_in_reach(rows, ways)
        # A place is an index into `totals`. The same rows hold every total from one boundary to the next.
        starting_at: defaultdict[int, set[int]] = defaultdict(set)
        stopping_at: defaultdict[int, set[int]] = defaultdict(set)
        for index, (low, high, row) in enumerate(rows):
            start = bisect_left(totals, low)
            stop = bisect_right(totals, high)
            if start == stop:
                table.remarks.warn("impossible-roll", row.where, f"{table.dice} never gives it, so it was left out.")
            else:
                starting_at[start].add(index)
                stopping_at[stop].add(index)
        boundaries = sorted({0, len(totals), *starting_at, *stopping_at})
        merged = []
        holding: set[int] = set()
        for start, stop in pairwise(boundaries):
            holding = (holding - stopping_at[start]) | starting_at[start]
            low = totals[start]
            high = totals[stop - 1]
            if len(holding) > MOST_MERGED_ROWS:
                table.remarks.fault("limit", None, f"More than {MOST_MERGED_ROWS} rows hold {range_text(low, high)}.")
                break
            if not holding:
                table.remarks.warn("gap", None, f"No row holds {range_text(low, high)}, which is rolled again.")
            row = _joined([rows[index].row for index in sorted(holding)])
            self._merged_characters += row.characters
            refuse_too_much_text(self._merged_characters)
            merged.append(_ClosedRow(low, high, row))
        return merged


def _tell_of_unused_numbers(table: FoundTable) -> None:
    """A list is read with even odds, which is wrong if its rolls or weights are written in a way that we missed."""
    found = [_LIKE_A_ROLL_OR_WEIGHT.search(f"{row.name}\n{row.text}") for row in table.rows]
    numbers = [match[0] for match in found if match]
    if 2 * len(numbers) >= len(found) > 1:
        message = (
            f"Every row was given the same odds, though many hold numbers such as {quoted(numbers[0])}. "
            "If those are rolls or weights, put them in a column headed Roll or Weight."
        )
        table.remarks.warn("weight", None, message)


def _totals_in_reach(rows: list[_ClosedRow], ways: Ways) -> list[int]:
    """Those of the dice and, on a side where a row lies wholly beyond them, those at and beside the ends of rows."""
    least = min(ways)
    most = max(ways)
    lowest = min(row.low for row in rows) if any(row.high < least for row in rows) else least
    highest = max(row.high for row in rows) if any(row.low > most for row in rows) else most
    edges = {least - 1, most + 1}
    for low, high, _ in rows:
        edges |= {low - 1, low, high, high + 1}
    return sorted([*ways, *(total for total in edges if lowest <= total < least or most < total <= highest)])


def _with_closed_ends(rows: list[Row], least: int, most: int) -> list[_ClosedRow]:
    """An open end runs to the least or the most that the dice can give, if they reach it."""
    return [_ClosedRow(*closed_ends(row.ends or (0, 0), least, most), row) for row in rows]


def _on_possible_totals(rows: list[_ClosedRow], totals: list[int]) -> list[_ClosedRow]:
    """Each range drawn in to totals that the dice give: on a D66, the range before 21 stops at 16."""
    drawn_in = []
    for low, high, row in rows:
        start = bisect_left(totals, low)
        stop = bisect_right(totals, high)
        if start < stop:
            low, high = totals[start], totals[stop - 1]
        drawn_in.append(_ClosedRow(low, high, row))
    return drawn_in


def _opened_past_the_dice(table: FoundTable, rows: list[_ClosedRow], ways: Ways) -> list[FittedRow]:
    """A pack keeps rows beyond its dice only if the outermost is open. Where the file's is not, a warning says so."""
    fitted = [FittedRow((low, high), row) for low, high, row in rows]
    if not rows:
        return fitted
    first = rows[0]
    last = rows[-1]
    opened = []
    if first.low < min(ways) and len(rows) > 1:
        fitted[0] = FittedRow((None, first.high), first.row)
        if first.row.ends and first.row.ends[0] is not None:
            opened.append(fitted[0])
    if last.high > max(ways) and len(rows) > 1:
        fitted[-1] = FittedRow((last.low, None), last.row)
        if last.row.ends and last.row.ends[1] is not None:
            opened.append(fitted[-1])
    for ends, row in opened:
        message = f"The rows run past {table.dice}, and were kept for a modifier. This one is now {roll_text(*ends)}."
        otherwise = Otherwise("If the dice are larger", "dice", flat_die(last.high)) if first.low == 1 else None
        table.remarks.warn("modifier-rows", row.where, message, otherwise)
    return fitted


def _joined(rows: list[Row]) -> Row:
    """Rows that share a roll, as one. Names that are too long together are kept whole in its text."""
    if not rows:
        return Row("", REROLL)
    if len(rows) == 1:
        return rows[0]
    name = " + ".join(row.name for row in rows)
    is_too_long = len(name) > LONGEST_NAME
    paragraphs = []
    links = []
    for row in rows:
        if is_too_long:
            paragraphs.append(row.name)
        paragraphs.append(row.text)
        links += row.links
    if is_too_long:
        name = name[: LONGEST_NAME - 1] + "…"
    text = "\n".join(paragraph for paragraph in paragraphs if paragraph)
    return Row(rows[0].where, name, text, links=links)
