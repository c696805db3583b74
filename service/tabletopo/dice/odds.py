"""Exact odds, by counting the ways to roll each total."""

from collections import defaultdict
from itertools import accumulate
from math import comb, gcd
from operator import sub
from typing import NamedTuple

from tabletopo.dice.expression import ARITHMETIC, Arithmetic, Expression, Number, Pool
from tabletopo.faults import refusal
from tabletopo.model import Model

Ways = dict[int, int]

MOST_WORK = 1_500_000


class Odds(Model):
    """An exact chance."""

    fraction: str
    """In lowest terms, such as `11/36`."""
    probability: float
    """The same, from 0 to 1."""


def odds_of(ways: int, outcomes: int) -> Odds:
    common = gcd(ways, outcomes)
    return Odds(fraction=f"{ways // common}/{outcomes // common}", probability=ways / outcomes)


def odds_work(expression: Expression) -> int:
    """About the microseconds that counting and listing an expression's odds take. Refuses too many."""
    size = _size(expression)
    work = size.work + size.totals * (8 + size.bits // 16)
    if work > MOST_WORK:
        message = f"The exact odds of {expression} would take too long. Use fewer dice or fewer sides."
        raise refusal("too-costly", message, where="expression", measured=min(work, 1e18), limit=MOST_WORK)
    return work


def count_ways(expression: Expression) -> Ways:
    """The ways to roll each possible total, lowest total first. Ask `odds_work` beforehand."""
    match expression:
        case Number(value):
            return {value: 1}
        case Pool() if _is_plain(expression):
            return _plain_sum(expression)
        case Pool():
            return _kept_sum(expression)
        case Arithmetic(sign, left, right):
            ways: Ways = defaultdict(int)
            combine, rights = ARITHMETIC[sign], count_ways(right).items()
            for one, one_ways in count_ways(left).items():
                for other, other_ways in rights:
                    ways[combine(one, other)] += one_ways * other_ways
            return dict(sorted(ways.items()))


def _is_plain(pool: Pool) -> bool:
    return pool.keep == pool.count and pool.sides != 66


def _plain_sum(pool: Pool) -> Ways:
    """Adding a die is a sliding sum over the ways so far."""
    ways, padding = [1], [0] * pool.sides
    for _ in range(pool.count):
        running = list(accumulate(ways + padding[1:]))
        ways = list(map(sub, running, padding + running))
    return dict(enumerate(ways, start=pool.count))


def _kept_sum(pool: Pool) -> Ways:
    """Go through the faces from best to worst, choosing how many dice show each, until enough are kept."""
    faces = sorted(pool.values, reverse=pool.highest)
    done: Ways = defaultdict(int)
    open_hands: list[Ways] = [defaultdict(int) for _ in range(pool.keep)]
    open_hands[0][0] = 1
    for rank, face in enumerate(faces, start=1):
        worse = len(faces) - rank
        for held in reversed(range(pool.keep)):
            loose, wanted = pool.count - held, pool.keep - held
            picks = [comb(loose, showing) for showing in range(wanted)]
            short = sum(pick * worse ** (loose - showing) for showing, pick in enumerate(picks))
            filling = (worse + 1) ** loose - short
            for total, ways in open_hands[held].items():
                done[total + wanted * face] += ways * filling
                for showing in range(1, wanted):
                    open_hands[held + showing][total + showing * face] += ways * picks[showing]
    return dict(sorted(done.items()))


class _Size(NamedTuple):
    totals: int
    bits: int
    work: int


def _size(expression: Expression) -> _Size:
    low, high = expression.bounds
    span = high - low + 1
    match expression:
        case Number():
            return _Size(1, 0, 0)
        case Pool(count, sides, keep):
            bits = count * sides.bit_length()
            steps = count * span // 12 if _is_plain(expression) else sides * keep * keep * (span // 20 + 2)
            return _Size(span, bits, steps + steps * bits // 2000)
        case Arithmetic(_, left, right):
            one, other = _size(left), _size(right)
            pairs, bits = one.totals * other.totals, one.bits + other.bits
            return _Size(min(span, pairs), bits, one.work + other.work + pairs * (200 + bits) // 1000)
