"""How we read an expression, wherever its writer may have meant something else."""

import re
from collections.abc import Iterator

from tabletopo.dice.die import MOST_EXPLOSIONS, Die
from tabletopo.dice.expression import Expression, Pool, is_division, parts_of, pools_of
from tabletopo.dice.notation import without_label

_LIKE_DIGIT_DICE = re.compile("[3468]{2,4}")
_HALF_BEFORE_DICE = re.compile(r"(?<![0-9])1\s?/\s?2\s?d")
_TIMES_ITS_SIDES = re.compile(r"d\s*([0-9]+)\s*x\s*\1(?![0-9])")


def remarks_on(expression: Expression, text: str) -> list[str]:
    """A sentence or two for each such form in an expression, which was parsed from `text`."""
    remarks = [remark for pool in pools_of(expression) for remark in _on_pool(pool)]
    for sides in _TIMES_ITS_SIDES.findall(without_label(text)):
        remarks.append(f"x{sides} multiplies by {sides}. For Foundry's x, which explodes, write d{sides}!")
    if _HALF_BEFORE_DICE.search(without_label(text)):
        remarks.append("1/2d6 divides 1 by 2d6. For half of one die, write d6/2.")
    if any(map(is_division, parts_of(expression))):
        remarks.append("Division rounds down. To round a half up, add 1 first, as in (d6+1)/2.")
    return list(dict.fromkeys(remarks))


def _on_pool(pool: Pool) -> Iterator[str]:
    die = pool.die
    if len(die.sizes) == 1 and _LIKE_DIGIT_DICE.fullmatch(str(die.sizes[0])):
        yield f"{die.name} is one die of {die.sizes[0]} sides. For a die for each digit, write {die.name}%."
    if pool.count > 1 and (die.least is not None or die.greatest is not None):
        yield "min and max bound each die, not the total."
    if die.explode:
        yield f"A die explodes at most {MOST_EXPLOSIONS} times."
    if pool.success:
        yield f"{pool.success} counts the dice that show that. It does not test a total."
    elif _may_mean_successes(die):
        mark = "!!" if die.compounds else "!"
        counting = f"{mark}{die.highest_face.number}{die.explode}"
        yield f"{mark}{die.explode} says which faces explode. To explode on the highest and count, write {counting}."


def _may_mean_successes(die: Die) -> bool:
    return die.explode is not None and die.explode.sign != "="
