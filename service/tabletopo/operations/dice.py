"""Rolls and exact odds of dice expressions."""

from itertools import accumulate

from tabletopo.dice.notation import parse
from tabletopo.dice.odds import Odds, count_ways, odds_of, odds_work
from tabletopo.dice.seeds import readable_seed
from tabletopo.dice.stream import roll_stream, root
from tabletopo.links import link
from tabletopo.model import Model
from tabletopo.operations.context import Context
from tabletopo.operations.operation import Job, operation
from tabletopo.operations.rolls import Batch

WORK_PER_DIE = 8
"""Well above its time, since every face is also sent."""


class DiceOddsRequest(Model):
    expression: str
    """Such as `2d6+1`, `d66`, `d%` or `4d6kh3`, in any letter case and spacing. In a URL, write + as `%2B`."""


class DiceRollsRequest(Batch, DiceOddsRequest):
    pass


class DiceRoll(Model):
    """One roll of an expression."""

    index: int
    """Its place in the seed's stream, from 0."""
    dice: list[int]
    """The faces, left to right."""
    dropped: list[int]
    """The places in `dice`, from 0, of the faces that were not kept."""
    total: int
    """The total."""


class DiceRolls(Model):
    """Rolls of one expression from one seed."""

    expression: str
    """The expression in its usual spelling."""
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


class DiceOdds(Model):
    """The exact odds of an expression."""

    expression: str
    """The expression in its usual spelling."""
    min: int
    """The lowest total."""
    max: int
    """The highest total."""
    mean: float
    """The average total."""
    totals: list[TotalOdds]
    """Every possible total, lowest first."""


@operation("diceRolls")
def dice_rolls(context: Context, request: DiceRollsRequest) -> Job[DiceRolls]:
    """Roll a dice expression."""
    expression, seed = parse(request.expression, context.settings), request.seed or readable_seed()
    indexes, key = request.indexes(context.settings.max_rolls), root(seed)

    def roll(index: int) -> DiceRoll:
        faces: list[int] = []
        dropped: list[int] = []
        total = expression.roll(roll_stream(key, index), faces, dropped)
        return DiceRoll(index=index, dice=faces, dropped=dropped, total=total)

    def run() -> DiceRolls:
        # The usual spelling can be longer than the caller's, and so pass the limit.
        spelled = min(str(expression), request.expression, key=lambda text: len(text) > context.settings.max_expression)
        url = link(
            "/v1/dice/rolls", {"expression": spelled, "seed": seed, "count": len(indexes), "start": indexes.start}
        )
        return DiceRolls(expression=str(expression), seed=seed, link=url, rolls=list(map(roll, indexes)))

    return Job(request.count * (30 + len(request.expression) + WORK_PER_DIE * expression.dice), run)


@operation("diceOdds")
def dice_odds(context: Context, request: DiceOddsRequest) -> Job[DiceOdds]:
    """The exact odds of every total of a dice expression. One that would take too long is refused at once."""
    expression = parse(request.expression, context.settings)

    def run() -> DiceOdds:
        ways = count_ways(expression)
        outcomes = sum(ways.values())
        totals = [
            TotalOdds(total=total, odds=odds_of(count, outcomes), at_least=(outcomes - below) / outcomes)
            for (total, count), below in zip(ways.items(), accumulate(ways.values(), initial=0), strict=False)
        ]
        mean = sum(total * count for total, count in ways.items()) / outcomes
        return DiceOdds(expression=str(expression), min=min(ways), max=max(ways), mean=mean, totals=totals)

    return Job(100 + odds_work(expression), run)
