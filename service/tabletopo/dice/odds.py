"""Exact odds, by counting the ways to roll each total."""

from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate
from math import comb, gcd
from operator import sub
from typing import NamedTuple

from tabletopo.dice.die import MOST_EXPLOSIONS, Die
from tabletopo.dice.expression import ARITHMETIC, Arithmetic, Expression, Number, Pool
from tabletopo.faults import refusal
from tabletopo.model import Model

Ways = dict[int, int]
"""For each total, the number of ways to roll it."""

MOST_WORK = 1_500_000

# The cost of counting. It is counted in small steps of like time, and longer counts take longer to add and print.
_WORK_PER_LISTED_TOTAL = 8
_LISTED_BITS_PER_UNIT = 16
_SLIDING_ADDITIONS_PER_UNIT = 12
_KEPT_TOTALS_PER_UNIT = 20
_WORK_PER_KEPT_STEP = 2
_WORK_PER_SIDE = 2
_RECURRENCE_TERMS_PER_UNIT = 4
_BITS_THAT_DOUBLE_A_STEP = 2000
_NANOSECONDS_PER_PAIR = 200
"""To combine two totals. Each bit of their counts adds one more."""


class Odds(Model):
    """An exact chance."""

    fraction: str
    """In lowest terms, such as `11/36`."""
    probability: float
    """The same, from 0 to 1."""


def odds_of(ways: int, outcomes: int) -> Odds:
    common = gcd(ways, outcomes)
    return Odds(fraction=f"{ways // common}/{outcomes // common}", probability=ways / outcomes)


NEVER = odds_of(0, 1)


def odds_work(expression: Expression) -> int:
    """About the microseconds that counting and listing an expression's odds take. Refuses too many."""
    size = _size(expression)
    work = size.work + size.totals * (_WORK_PER_LISTED_TOTAL + size.bits // _LISTED_BITS_PER_UNIT)
    if work > MOST_WORK:
        message = f"The exact odds of {expression} would take too long. Use fewer dice or fewer sides."
        raise refusal("too-costly", message, where="expression", measured=min(work, 1e18), limit=MOST_WORK)
    return work


def count_ways(expression: Expression) -> Ways:
    """The ways to roll each possible total, lowest total first. Ask `odds_work` beforehand."""
    match expression:
        case Number(value):
            return {value: 1}
        case Pool() if expression.is_plain:
            return _plain_sum(expression)
        case Pool() if expression.keep == expression.count:
            return _repeated_sum(_scores_of_one_die(expression), expression.count)
        case Pool():
            return _kept_sum(expression)
        case Arithmetic():
            return _combined(expression)


def _combined(expression: Arithmetic) -> Ways:
    combine = ARITHMETIC[expression.sign]
    right_side = count_ways(expression.right).items()
    ways: Ways = defaultdict(int)
    for left_total, left_ways in count_ways(expression.left).items():
        for right_total, right_ways in right_side:
            ways[combine(left_total, right_total)] += left_ways * right_ways
    return dict(sorted(ways.items()))


def _plain_sum(pool: Pool) -> Ways:
    """Adding a die is a sliding sum over the ways so far."""
    ways = [1]
    padding = [0] * len(pool.die.sides)
    for _ in range(pool.count):
        running = list(accumulate(ways + padding[1:]))
        ways = list(map(sub, running, padding + running))
    return dict(enumerate(ways, start=pool.count))


def _one_throw(die: Die) -> Ways:
    """The ways to get each value from a die and its reroll, before any explosion."""
    ways_to_stand = len(die.sides) if die.reroll else 1
    ways: Ways = defaultdict(int)
    for side in die.sides:
        at_once = 0 if side in die.rerolled_sides else ways_to_stand
        ways[die.value(side)] += at_once + len(die.rerolled_sides)
    return ways


def _with_extra_dice(die: Die, score: Callable[[int], int]) -> Ways:
    """The ways to reach each sum of the scores of a die and its extra dice."""
    throw = _one_throw(die)
    exploding: Ways = defaultdict(int)
    standing: Ways = defaultdict(int)
    ways: Ways = defaultdict(int)
    for value, count in throw.items():
        group = exploding if die.explode and die.explode.is_met_by(value) else standing
        group[score(value)] += count
        ways[score(value)] += count
    # Start from the last extra die, which cannot explode, and put one more throw before it each time.
    for _ in range(MOST_EXPLOSIONS if die.explode else 0):
        later = ways
        later_outcomes = sum(later.values())
        ways = defaultdict(int, {total: count * later_outcomes for total, count in standing.items()})
        for first_total, first_ways in exploding.items():
            for later_total, later_ways in later.items():
                ways[first_total + later_total] += first_ways * later_ways
    return ways


def _values_of(die: Die) -> Ways:
    return _with_extra_dice(die, score=lambda value: value)


def _scores_of_one_die(pool: Pool) -> Ways:
    if not pool.die.compounds:
        return _with_extra_dice(pool.die, pool.score)
    scores: Ways = defaultdict(int)
    for value, count in _values_of(pool.die).items():
        scores[pool.score(value)] += count
    return scores


def _repeated_sum(one: Ways, count: int) -> Ways:
    """The ways for the sum of `count` like dice.

    They are the coefficients of a polynomial's power, and J. C. P. Miller's recurrence gives each from those before it.
    """
    if count == 1:
        return dict(sorted(one.items()))
    lowest = min(one)
    steps = [(total - lowest, ways) for total, ways in one.items() if total > lowest]
    sums = [one[lowest] ** count]
    for place in range(1, count * (max(one) - lowest) + 1):
        terms = [((count + 1) * step - place) * ways * sums[place - step] for step, ways in steps if step <= place]
        sums.append(sum(terms) // (place * one[lowest]))
    return {total: ways for total, ways in enumerate(sums, start=count * lowest) if ways}


def _kept_sum(pool: Pool) -> Ways:
    """Go through the values from best to worst, choosing how many dice show each, until enough are kept."""
    values = _values_of(pool.die)
    ways_to_be_worse = sum(values.values())
    finished: Ways = defaultdict(int)
    # For each count of dice that are kept so far, the ways to reach each total with them.
    unfinished: list[Ways] = [defaultdict(int) for _ in range(pool.keep)]
    unfinished[0][0] = 1
    for value, ways_to_show in sorted(values.items(), reverse=pool.highest):
        score = pool.score(value)
        ways_to_be_worse -= ways_to_show
        for kept in reversed(range(pool.keep)):
            undecided = pool.count - kept
            wanted = pool.keep - kept
            choices = [comb(undecided, showing) * ways_to_show**showing for showing in range(wanted)]
            ways_to_fall_short = sum(
                choices[showing] * ways_to_be_worse ** (undecided - showing) for showing in range(wanted)
            )
            ways_to_finish = (ways_to_be_worse + ways_to_show) ** undecided - ways_to_fall_short
            for total, ways in unfinished[kept].items():
                finished[total + wanted * score] += ways * ways_to_finish
                for showing in range(1, wanted):
                    unfinished[kept + showing][total + showing * score] += ways * choices[showing]
    return dict(sorted(finished.items()))


class _Size(NamedTuple):
    totals: int
    """How many totals there may be."""
    bits: int
    """The length of a count of ways."""
    work: int
    """What counting them takes."""


def _size(expression: Expression) -> _Size:
    lowest, highest = expression.bounds
    span = highest - lowest + 1
    match expression:
        case Number():
            return _Size(totals=1, bits=0, work=0)
        case Pool():
            return _pool_size(expression, span)
        case Arithmetic():
            left = _size(expression.left)
            right = _size(expression.right)
            pairs = left.totals * right.totals
            bits = left.bits + right.bits
            combining = pairs * (_NANOSECONDS_PER_PAIR + bits) // 1000
            return _Size(totals=min(span, pairs), bits=bits, work=left.work + right.work + combining)


def _pool_size(pool: Pool, span: int) -> _Size:
    one = _die_size(pool.die)
    bits = pool.count * one.bits
    if pool.is_plain:
        steps = pool.count * span // _SLIDING_ADDITIONS_PER_UNIT
    elif pool.keep < pool.count:
        steps = one.totals * pool.keep * pool.keep * (span // _KEPT_TOTALS_PER_UNIT + _WORK_PER_KEPT_STEP)
    elif pool.count > 1:
        scores = min(one.totals, span // pool.count + 1)
        steps = span * scores // _RECURRENCE_TERMS_PER_UNIT + span
    else:
        steps = 0
    totals = min(span, one.totals) if pool.keep == 1 and not pool.success else span
    return _Size(totals, bits, work=one.work + steps + steps * bits // _BITS_THAT_DOUBLE_A_STEP)


def _die_size(die: Die) -> _Size:
    sides = len(die.sides)
    bits = sides.bit_length() * (2 if die.reroll else 1)
    if die.is_plain:
        return _Size(sides, bits, work=0)
    work = sides * _WORK_PER_SIDE
    if not die.explode:
        return _Size(sides, bits, work)
    lowest, highest = die.bounds
    totals = highest - lowest + 1
    pairs = MOST_EXPLOSIONS * (len(die.exploding_sides) * totals + sides)
    return _Size(totals, bits * (MOST_EXPLOSIONS + 1), work + pairs * _NANOSECONDS_PER_PAIR // 1000)
