"""Fitting the rows found in a file to dice, named or inferred."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from math import gcd, lcm

from tabletopo.dice.notation import parse
from tabletopo.dice.odds import Ways, odds_work
from tabletopo.faults import Refusal
from tabletopo.formats.tables.cells import LONGEST_NAME
from tabletopo.formats.tables.found import Found, Row
from tabletopo.limits import Limits
from tabletopo.packs.entries import coverage_faults
from tabletopo.packs.rolling import ways_of
from tabletopo.packs.tables import range_text

Fitted = list[tuple[int, int, Row]]

REROLL = "Roll again"
MOST_MERGED = 20
_SPELLINGS = {"1d6*10+1d6": "d66", "10*1d6+1d6": "d66", "1d666": "1d6*100+1d6*10+1d6"}


def flat(sides: int) -> str:
    """A die on which every total is as likely. `d66` is taken, so 66 sides need another spelling."""
    return "(1d2-1)*33+1d33" if sides == 66 else f"1d{sides}"


def fit(found: Found, limits: Limits) -> Fitted:
    """The rows with their totals. Sets the table's dice, and adds its faults."""
    if found.rows and not any(row.name for row in found.rows):
        found.fault("no-results", None, "It has rolls and no results.")
    if not (found.rows or found.faults) or len(found.rows) > limits.max_entries:
        found.fault("limit", None, f"It has {len(found.rows):,} rows; a table has 1 to {limits.max_entries:,}.")
    for row in found.rows:
        if row.ends and None not in row.ends and (row.ends[0] or 0) > (row.ends[1] or 0):
            found.fault("roll", row.where, f"The range {row.ends[0]} to {row.ends[1]} runs backwards.")
    if found.faults:
        return []
    try:
        if found.rows[0].ends is None:
            _number(found, limits)
        if not (dice := _dice(found, limits)):
            return []
    except Refusal as refused:
        found.fault(refused.faults[0].rule, None, str(refused))
        return []
    found.dice, ways = dice, ways_of(dice)
    least, most = min(ways), max(ways)
    rows = [
        (min(least, high or least) if low is None else low, max(most, low or most) if high is None else high, row)
        for row in found.rows
        for low, high in [row.ends or (0, 0)]
    ]
    if found.loose:
        return _merged(found, rows, ways)
    for number, rule, message in coverage_faults([(low, high) for low, high, _ in rows], ways, dice):
        found.fault(rule, None if number is None else found.rows[number].where, message)
    return rows


def _counted(dice: str, limits: Limits) -> str:
    odds_work(expression := parse(dice, limits))
    return str(expression)


def _number(found: Found, limits: Limits) -> None:
    """Give totals to rows that have only weights, or nothing."""
    weighted = found.rows[0].weight is not None
    ways = ways_of(_counted(found.dice, limits)) if found.dice and not weighted else {}
    if len(ways) == len(found.rows) and len(set(ways.values())) == 1:
        for row, total in zip(found.rows, ways, strict=True):
            row.ends = total, total
        return
    for row in found.rows:
        if row.weight == 0:
            found.warn("ignored", row.where, "Its weight is 0, so it was left out.")
    found.rows = [row for row in found.rows if row.weight != 0]
    scale = lcm(*((row.weight or 1).denominator for row in found.rows))
    counts = [int((row.weight or 1) * scale) for row in found.rows]
    common, last = gcd(*counts) if scale > 1 or sum(counts) > limits.max_sides else 1, 0
    for row, count in zip(found.rows, counts, strict=True):
        row.ends = last + 1, (last := last + count // common)
    named, found.dice = found.dice, flat(last)
    source = "the weights" if weighted else "the count of rows, as none has a roll"
    found.warn(
        "inferred-dice",
        None,
        f"The dice, {found.dice}, were inferred from {source}." + f" {named} was not used." * bool(named),
    )


def _dice(found: Found, limits: Limits) -> str | None:
    ends = found.closed_ends()
    low, high = min(ends), max(ends)
    by_digits = all(set(str(end)) <= set("123456") and len(str(end)) == len(str(high)) for end in ends)
    if found.dice:
        dice = _counted(found.dice, limits)
        if dice == "d66" and low < 11:
            return flat(66)
        if dice == "1d10" and (low, high) == (0, 9) and found.rows[-1].ends == (0, 0):
            found.rows[-1].ends = 10, 10
        # Percentile tables run either from 01 to 00 or from 00 to 99.
        if dice == "1d100" and (low, high) == (0, 99):
            return "1d100-1"
        return _SPELLINGS.get(dice, dice) if by_digits or dice != "1d666" else dice
    if by_digits and (low, high) in ((11, 66), (111, 666)):
        dice = "d66" if high == 66 else _SPELLINGS["1d666"]
    elif low <= 1:
        dice = flat(high - low + 1) + (f"{low - 1}" if low < 1 else "")
    elif low <= 4 and high in [low * sides for sides in (4, 6, 8, 10, 12, 20)]:
        dice = f"{low}d{high // low}"
    else:
        found.fault("dice", None, f"It names no dice, and none of the usual ones rolls {low} to {high}. Pass `dice`.")
        return None
    found.warn("inferred-dice", None, f"It names no dice, so {dice} was inferred from its rolls, {low} to {high}.")
    return _counted(dice, limits)


def _merged(found: Found, rows: Fitted, ways: Ways) -> Fitted:
    """Foundry's reading: a total gives every row that holds it, and one that none holds is rolled again."""
    totals = list(ways)
    spans = [(bisect_left(totals, low), bisect_right(totals, high)) for low, high, _ in rows]
    opening: dict[int, list[int]] = {}
    for number, (first, end) in enumerate(spans):
        if first == end:
            found.warn("impossible-roll", rows[number][2].where, f"{found.dice} never gives it, so it was left out.")
        else:
            opening.setdefault(first, []).append(number)
    merged: Fitted = []
    held: list[int] = []
    for first, end in pairwise(sorted({0, len(totals), *(at for span in spans if span[0] < span[1] for at in span)})):
        held = sorted([number for number in held if spans[number][1] > first] + opening.get(first, []))
        rolls, group = range_text(totals[first], totals[end - 1]), [rows[number][2] for number in held]
        if len(group) > MOST_MERGED:
            found.fault("limit", None, f"More than {MOST_MERGED} rows hold {rolls}.")
            break
        if not group:
            found.warn("gap", None, f"No row holds {rolls}, which is rolled again.")
        merged.append((totals[first], totals[end - 1], _joined(group)))
    return merged


def _joined(group: list[Row]) -> Row:
    if len(group) < 2:
        return group[0] if group else Row("", REROLL)
    name = " + ".join(row.name for row in group)
    text = "\n".join(part for row in group for part in (row.name * (len(name) > LONGEST_NAME), row.text) if part)
    name = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
    return Row(group[0].where, name, text, links=[link for row in group for link in row.links])
