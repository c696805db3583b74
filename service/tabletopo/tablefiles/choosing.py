"""Choosing a table's dice: those that it names, those mentioned near it, or the usual ones that fit its rolls."""

import re
from collections.abc import Iterator

from tabletopo.dice.notation import parse_dice
from tabletopo.dice.odds import MOST_WORK, odds_work
from tabletopo.faults import Refusal, refusal
from tabletopo.limits import Limits
from tabletopo.packs.entries import coverage_faults
from tabletopo.packs.rolling import ways_of
from tabletopo.tablefiles.found import FoundTable
from tabletopo.tablefiles.remarks import Otherwise

_MOST_ODDS_WORK = 3 * MOST_WORK
"""For all the dice of a file: what a pack may have, and half as much again for tables that are left out."""
_MOST_WORK_FOR_A_MENTION = MOST_WORK // 1000
"""Dice that are only mentioned near a table are not worth long sums."""
_MOST_MENTIONS_TRIED = 4

_D666 = "1d6*100+1d6*10+1d6"
_OUR_SPELLINGS = {"1d6*10+1d6": "d66", "10*1d6+1d6": "d66"}
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_DICE_FOR_OPEN_ENDS = ("1d6", "2d6", "1d10", "1d8", "1d12", "3d6", "1d20", "2d10", "d66", "1d100")
"""An open end hides where the dice stop. These are tried in turn, the commonest in wargames first."""
_MOST_INFERRED_DICE = 4
_DIGIT_DICE = re.compile(r"[2-9]{2,4}")


def flat_die(sides: int) -> str:
    """A die on which every total is as likely. `d66` is taken, so 66 sides need another spelling."""
    return "(1d2-1)*33+1d33" if sides == 66 else f"1d{sides}"


class DiceChooser:
    """Chooses for the tables of one file, which share its limit on the work of their odds."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._odds_work_by_dice: dict[str, int] = {}

    def countable(self, dice: str) -> str:
        """Dice in their usual spelling. Refuses those whose odds would take too long, alone or with the file's rest."""
        expression = parse_dice(dice, self._limits)
        spelling = str(expression)
        work_by_dice = {**self._odds_work_by_dice, spelling: odds_work(expression)}
        if sum(work_by_dice.values()) > _MOST_ODDS_WORK:
            raise refusal("too-costly", "The odds of this file's tables would take too long to work out.")
        self._odds_work_by_dice = work_by_dice
        return spelling

    def dice_for(self, table: FoundTable) -> str:
        """For a table whose rows have their rolls. Refuses if it names none, and none fit."""
        ends = table.closed_ends()
        if not table.dice:
            return self._mentioned(table) or self._inferred(table, "It names no dice")
        named = self.countable(table.dice)
        is_flat_d66 = max(ends) == 66 or table.allows_overlaps_and_gaps
        if named == "d66" and min(ends) < 11 and not is_flat_d66 and not _has_rolls_by_digits(table):
            return self._inferred(table, f"It names a D66, which cannot roll {min(ends)}")
        if named == "2d6" and _digit_dice(ends) == "d66" and not table.allows_overlaps_and_gaps:
            return self._inferred(table, "It names 2D6, which cannot add up to 66")
        return _meant_by(named, table)

    def mentioned_dice(self, table: FoundTable) -> Iterator[str]:
        """Those near a table that can be read, and cheaply counted."""
        for mentioned in table.dice_nearby[:_MOST_MENTIONS_TRIED]:
            try:
                if odds_work(parse_dice(mentioned, self._limits)) <= _MOST_WORK_FOR_A_MENTION:
                    yield self.countable(mentioned)
            except Refusal:
                continue

    def _mentioned(self, table: FoundTable) -> str | None:
        for mentioned in self.mentioned_dice(table):
            dice = _meant_by(mentioned, table)
            if _fit(dice, table):
                return dice
        return None

    def _inferred(self, table: FoundTable, reason: str) -> str:
        ends = table.closed_ends()
        low = min(ends)
        high = max(ends)
        dice = _digit_dice(ends) or _dice_from(low, high)
        is_open = any(row.ends and None in row.ends for row in table.rows)
        if is_open and not (dice and _is_usual(dice) and low >= 1):
            dice = next((usual for usual in _DICE_FOR_OPEN_ENDS if _fit(usual, table)), dice)
        if dice is None:
            message = f"{reason}, and none of the usual ones rolls {low} to {high}. Pass `dice`."
            raise refusal("invalid", message, rule="dice")
        message = f"{reason}, so {dice} was inferred from its rolls, {low} to {high}."
        otherwise = None
        if table.dice_nearby and not table.dice:
            nearest = table.dice_nearby[0]
            otherwise = Otherwise(f"If it is rolled with the {nearest} near it", "dice", nearest)
        table.remarks.warn("inferred-dice", None, message, otherwise)
        return self.countable(dice)


def _meant_by(dice: str, table: FoundTable) -> str:
    """The dice that a table means by those that it names, to judge by its rolls."""
    ends = table.closed_ends()
    span = min(ends), max(ends)
    if dice == "d66" and min(ends) < 11 and not _has_rolls_by_digits(table):
        return flat_die(66)
    sides = dice.removeprefix("1d")
    if sides != dice and _DIGIT_DICE.fullmatch(sides) and _are_digits_of(ends, sides):
        return _spelling_of_digit_dice(sides)
    # Percentile tables run either from 01 to 00 or from 00 to 99.
    if dice == "1d100" and span == (0, 99):
        return "1d100-1"
    if dice == "1d10" and span == (0, 9) and table.rows[-1].ends == (0, 0):
        table.rows[-1].ends = 10, 10
    elif dice == "1d10" and span == (0, 9) and not table.allows_overlaps_and_gaps:
        return "1d10-1"
    return _OUR_SPELLINGS.get(dice, dice)


def _has_rolls_by_digits(table: FoundTable) -> bool:
    """Whether a table is a D66 but for a row such as "10 or less"."""
    closed = [end for row in table.rows if row.ends and None not in row.ends for end in row.ends if end is not None]
    return bool(closed) and _are_digits_of(closed, "66")


def _fit(dice: str, table: FoundTable) -> bool:
    """Whether the rows hold every total of some dice, and only an open row lies beyond them."""
    ways = ways_of(dice)
    least = min(ways)
    most = max(ways)
    ranges = [row.ends for row in table.rows if row.ends]
    closed = [(low, high) for low, high in ranges if low is not None and high is not None]
    if any(low < least or high > most for low, high in closed):
        return False
    rules = {rule for _, rule, _ in coverage_faults(ranges, ways, dice)}
    if table.has_implied_ends:
        return "gap" not in rules and all(least <= end <= most for end in table.closed_ends())
    return rules <= {"overlap"}


def _is_usual(dice: str) -> bool:
    return dice in ("1d3", "1d4", *_DICE_FOR_OPEN_ENDS)


def _dice_from(low: int, high: int) -> str | None:
    if low == 1:
        return flat_die(high)
    if low < 1:
        return f"{flat_die(high - low + 1)}-{1 - low}"
    if low <= _MOST_INFERRED_DICE and any(high == low * sides for sides in _USUAL_SIDES):
        return f"{low}d{high // low}"
    return None


def _digit_dice(ends: list[int]) -> str | None:
    """Dice that give a digit each, if the rolls run as theirs do, such as from 11 to 36."""
    sizes = str(max(ends))
    if _DIGIT_DICE.fullmatch(sizes) and set(str(min(ends))) == {"1"} and _are_digits_of(ends, sizes):
        return _spelling_of_digit_dice(sizes)
    return None


def _spelling_of_digit_dice(sizes: str) -> str:
    return {"66": "d66", "666": _D666}.get(sizes, f"1d{sizes}%")


def _are_digits_of(ends: list[int], sizes: str) -> bool:
    """Whether each digit of each roll could be the die of its place."""
    for digits in map(str, ends):
        if len(digits) != len(sizes):
            return False
        if not all("1" <= digit <= size for digit, size in zip(digits, sizes, strict=True)):
            return False
    return True
