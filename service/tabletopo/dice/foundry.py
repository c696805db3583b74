"""Foundry's dice formulas, where they differ from ours."""

import re

from tabletopo.dice.die import Die
from tabletopo.dice.expression import Arithmetic, Expression, Number, Pool
from tabletopo.faults import quoted, refusal

_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_STRICT_TARGET = re.compile(r"([<>])([0-9]{1,9})")
_EXPLODE = re.compile(r"(?<=[0-9%])x(?!o)=?")
_ALTERED_THEN_EXPLODED = re.compile(r"(?:r|min|max)[<>=0-9]*!")
_REROLL = re.compile(r"(?<=[0-9%])r(?![ro])(?P<target>[<>]?=?[0-9]+)?")
_FLOOR_OF_ONE_DIVISION = re.compile(r"floor(?=\((?:[^()/+-]*|\([^()/]*\))/ ?[0-9]+\))")


def from_foundry(formula: str) -> str:
    """A formula in our notation, to be parsed. What we do not read is left for the parser to refuse."""
    text = _FLAVOUR.sub("", formula.lower())
    text = _STRICT_TARGET.sub(_inclusive_target, text)
    text = _EXPLODE.sub("!", text)
    if _ALTERED_THEN_EXPLODED.search(text):
        message = f"We do not read {quoted(formula)}: Foundry leaves extra dice as they fall, and we treat all alike."
        raise refusal("invalid", message, rule="dice-notation", where="expression")
    text = _REROLL.sub(lambda reroll: f"ro{reroll['target'] or 1}", text)
    return _FLOOR_OF_ONE_DIVISION.sub("", text)


def _inclusive_target(strict: re.Match[str]) -> str:
    number = int(strict[2])
    return f">={number + 1}" if strict[1] == ">" else f"<={number - 1}"


def to_foundry(expression: Expression) -> str | None:
    """A formula with the same odds, but that Foundry sets no bound of ours on explosions. None if there is none."""
    match expression:
        case Number():
            return str(expression)
        case Pool():
            return _digits_formula(expression) if len(expression.die.sizes) > 1 else _pool_formula(expression)
        case Arithmetic():
            return _arithmetic_formula(expression)


def _arithmetic_formula(expression: Arithmetic) -> str | None:
    left = to_foundry(expression.left)
    right = to_foundry(expression.right)
    if left is None or right is None:
        return None
    if expression.left_needs_brackets:
        left = f"({left})"
    if expression.right_needs_brackets:
        right = f"({right})"
    formula = f"{left}{expression.sign}{right}"
    return f"floor({formula})" if expression.sign == "/" else formula


def _digits_formula(pool: Pool) -> str | None:
    sizes = pool.die.sizes
    if pool.count > 1 or pool.success or pool.die != Die(sizes):
        return None
    terms = [f"1d{size}*{10**power}" for power, size in enumerate(reversed(sizes))]
    return f"({'+'.join(reversed(terms)).removesuffix('*1')})"


def _pool_formula(pool: Pool) -> str | None:
    die = pool.die
    words = [f"{pool.count}{die.name}"]
    if die.reroll:
        words.append(f"r{die.reroll.after_a_word}")
    if die.least is not None:
        words.append(f"min{die.least}")
    if die.greatest is not None:
        words.append(f"max{die.greatest}")
    if die.explode:
        # Foundry does nothing to an extra die but explode it, and has no dice that compound.
        alters_extra_dice = len(words) > 1
        needs_compounding = die.compounds and (pool.keep < pool.count or pool.success)
        if alters_extra_dice or needs_compounding:
            return None
        words.append(f"x{die.explode.after_a_word}")
    if pool.keep < pool.count:
        words.append(f"kh{pool.keep}" if pool.highest else f"kl{pool.keep}")
    if pool.success:
        words.append(f"cs{pool.success}")
    return "".join(words)
