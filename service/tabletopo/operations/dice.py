"""Rolls and exact odds of dice expressions."""

from functools import partial

from tabletopo.dice.expression import Expression, pools_of
from tabletopo.dice.notation import label_of, parse_dice
from tabletopo.dice.odds import Odds, count_ways, odds_of, odds_work
from tabletopo.dice.remarks import remarks_on
from tabletopo.dice.seeds import readable_seed
from tabletopo.dice.stream import roll_stream, root
from tabletopo.jobs import Job
from tabletopo.links import link
from tabletopo.model import Model
from tabletopo.operations.operation import Route, kept_as_catalogue, kept_if_seeded, operation
from tabletopo.operations.resources import Resources
from tabletopo.operations.rolls import WORK_PER_COUNTING_STEP, Batch

WORK_PER_ROLL = 8
WORK_PER_CHARACTER = 0.1
WORK_PER_DIE = 0.4
WORK_PER_HANDLED_DIE = 0.6
"""On top of that, for one that may be dropped, rerolled or counted, or is a digit."""
BULK_PER_DIE = 7
"""Every face is also sent."""
WORK_TO_BEGIN = 100


class DiceOddsRequest(Model):
    expression: str
    """Such as `2d6+1`, `d66`, `d%`, `4d6kh3`, `10d6ro1>=4` or `1d6! # damage`, in any letter case and spacing.
    In a URL, write + as `%2B`, % as `%25` and # as `%23`."""


class DiceRollsRequest(Batch, DiceOddsRequest):
    pass


class DiceRoll(Model):
    """One roll of an expression."""

    index: int
    """Its place in the seed's stream, from 0."""
    dice: list[int]
    """The faces, left to right. A reroll or an extra die comes straight after the face that called for it."""
    dropped: list[int]
    """The places in `dice`, from 0, of the faces that were rerolled or not kept."""
    total: int
    """The total."""


class Reading(Model):
    expression: str
    """The expression in its usual spelling."""
    label: str | None
    """What it says after `#`."""
    remarks: list[str]
    """How it was read, where it may have been meant otherwise, such as that `d666` is one die."""


class DiceRolls(Reading):
    """Rolls of one expression from one seed."""

    seed: str
    """The seed."""
    link: str | None
    """A relative URL that gives these rolls again."""
    rolls: list[DiceRoll]
    """The rolls, in order."""


class TotalOdds(Model):
    """How often one total comes up."""

    total: int
    """The total."""
    odds: Odds
    """The chance of exactly that."""
    at_least: float
    """The chance of that or more, from 0 to 1."""


class DiceOdds(Reading):
    """The exact odds of an expression."""

    min: int
    """The lowest total."""
    max: int
    """The highest total."""
    mean: float
    """The average total."""
    totals: list[TotalOdds]
    """Every possible total, lowest first."""


@operation(
    "diceRolls",
    "Dice",
    routes=(Route("GET", "/v1/dice/rolls", "getDiceRolls"),),
    lifetime=kept_if_seeded,
    example={"expression": "2d6", "seed": "catachan"},
)
def dice_rolls(resources: Resources, request: DiceRollsRequest) -> Job[DiceRolls]:
    """Roll a dice expression."""
    expression = parse_dice(request.expression, resources.limits)
    indexes = request.indexes(resources.limits.max_rolls)
    seed = request.seed or readable_seed()
    reading = _reading(expression, request.expression)
    spelling = f"{reading.expression} # {reading.label}" if reading.label else reading.expression
    if len(spelling) > resources.limits.max_expression:
        # The usual spelling can be longer than the caller's, and the link must stay within the limit.
        spelling = request.expression
    url = link("/v1/dice/rolls", {"expression": spelling, "seed": seed, "count": len(indexes), "start": indexes.start})
    handled_dice = sum(pool.dice for pool in pools_of(expression) if not pool.is_plain)
    work_of_dice = WORK_PER_DIE * expression.dice + WORK_PER_HANDLED_DIE * handled_dice
    work_per_roll = WORK_PER_ROLL + WORK_PER_CHARACTER * len(reading.expression) + work_of_dice
    return Job(
        request.count * work_per_roll,
        partial(_roll, expression, reading, seed, indexes, url),
        bulk=request.count * BULK_PER_DIE * expression.dice,
    )


def _reading(expression: Expression, text: str) -> Reading:
    return Reading(expression=str(expression), label=label_of(text), remarks=remarks_on(expression, text))


def _roll(expression: Expression, reading: Reading, seed: str, indexes: range, url: str | None) -> DiceRolls:
    key = root(seed)
    rolls = []
    for index in indexes:
        faces: list[int] = []
        dropped: list[int] = []
        total = expression.roll(roll_stream(key, index), faces, dropped)
        rolls.append(DiceRoll(index=index, dice=faces, dropped=dropped, total=total))
    return DiceRolls(**reading.fields_of(Reading), seed=seed, link=url, rolls=rolls)


@operation(
    "diceOdds",
    "Dice",
    routes=(Route("GET", "/v1/dice/odds", "getDiceOdds"),),
    lifetime=kept_as_catalogue,
    example={"expression": "2d6"},
)
def dice_odds(resources: Resources, request: DiceOddsRequest) -> Job[DiceOdds]:
    """The exact odds of every total of a dice expression. One that would take too long is refused at once."""
    expression = parse_dice(request.expression, resources.limits)
    work = WORK_TO_BEGIN + WORK_PER_COUNTING_STEP * odds_work(expression)
    return Job(work, partial(_count_odds, expression, _reading(expression, request.expression)))


def _count_odds(expression: Expression, reading: Reading) -> DiceOdds:
    ways = count_ways(expression)
    outcomes = sum(ways.values())
    totals = []
    ways_of_at_least = outcomes
    for total, count in ways.items():
        totals.append(TotalOdds(total=total, odds=odds_of(count, outcomes), at_least=ways_of_at_least / outcomes))
        ways_of_at_least -= count
    mean = sum(total * count for total, count in ways.items()) / outcomes
    return DiceOdds(**reading.fields_of(Reading), min=min(ways), max=max(ways), mean=mean, totals=totals)
