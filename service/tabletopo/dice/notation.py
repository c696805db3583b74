"""Reading dice notation.

sum     = product {("+" | "-") product}
product = factor {("*" | "x") factor}
factor  = ["-"] (number | pool | "(" sum ")")
pool    = [number] "d" (number | "%") [("kh" | "kl" | "k") [number]]
"""

import re
from functools import lru_cache

from tabletopo.dice.expression import Arithmetic, Expression, Number, Pool
from tabletopo.faults import Refusal, quoted, refusal, refuse_over
from tabletopo.limits import DEFAULT_LIMITS, Limits

_TOKEN = re.compile(r"[0-9]+|k\s*[hl]|\S")
_SPELLINGS = str.maketrans({"x": "*", "\N{MULTIPLICATION SIGN}": "*", "\N{MINUS SIGN}": "-", "\N{EN DASH}": "-"})
_TOTALS = range(-(2**31), 2**31)


def parse(text: str, limits: Limits = DEFAULT_LIMITS) -> Expression:
    """Read a caller's expression, in any letter case and spacing, within the limits."""
    refuse_over(len(text), limits.max_expression, "characters in a dice expression", "expression")
    expression = _Parser(text, limits.max_sides).whole()
    refuse_over(expression.dice, limits.max_dice, "dice in an expression", "expression")
    return expression


@lru_cache(maxsize=1024)
def known(text: str) -> Expression:
    """Read an expression that has passed `parse` before, such as a table's dice."""
    return _Parser(text, _TOTALS[-1]).whole()


class _Parser:
    def __init__(self, text: str, most_sides: int) -> None:
        self.text = text
        self.most_sides = most_sides
        self.tokens = ["".join(token.split()) for token in _TOKEN.findall(text.lower().translate(_SPELLINGS))][::-1]

    def whole(self) -> Expression:
        expression = self.sum()
        if self.tokens:
            raise self.expected("+ (in a URL, %2B), - or *")
        return expression

    def sum(self) -> Expression:
        expression = self.product()
        while sign := self.take("+", "-"):
            expression = self.bounded(Arithmetic(sign, expression, self.product()))
        return expression

    def product(self) -> Expression:
        expression = self.factor()
        while self.take("*"):
            expression = self.bounded(Arithmetic("*", expression, self.factor()))
        return expression

    def factor(self) -> Expression:
        if self.take("-"):
            inner = self.factor()
            return self.bounded(
                Number(-inner.value) if isinstance(inner, Number) else Arithmetic("-", Number(0), inner)
            )
        if self.take("("):
            inner = self.sum()
            if not self.take(")"):
                raise self.expected("a closing bracket")
            return inner
        number = self.number()
        if self.take("d"):
            return self.bounded(self.pool(1 if number is None else number))
        if number is None:
            raise self.expected("a number or dice such as 2d6")
        return self.bounded(Number(number))

    def pool(self, count: int) -> Pool:
        sides = 100 if self.take("%") else self.number()
        if sides is None:
            raise self.expected("the number of sides")
        if count == 0 or sides == 0:
            raise self.fault("a roll needs at least one die, and a die at least one side")
        refuse_over(sides, self.most_sides, "sides on a die", "expression")
        if not (mode := self.take("kh", "kl", "k")):
            return Pool(count, sides, count)
        keep = self.number()
        if keep is not None and not 1 <= keep <= count:
            raise self.fault(f"it keeps {keep} of {count} dice")
        return Pool(count, sides, keep or 1, highest=mode != "kl")

    def number(self) -> int | None:
        return int(self.tokens.pop()) if self.tokens and self.tokens[-1][0] in "0123456789" else None

    def take(self, *wanted: str) -> str | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else None

    def bounded(self, expression: Expression) -> Expression:
        if not all(bound in _TOTALS for bound in expression.bounds):
            raise self.fault("its totals do not fit 32 bits")
        return expression

    def expected(self, wanted: str) -> Refusal:
        return self.fault(f"expected {wanted}, found {quoted(self.tokens[-1]) if self.tokens else 'the end'}")

    def fault(self, reason: str) -> Refusal:
        message = f"Cannot read {quoted(self.text)} as dice: {reason}."
        return refusal("invalid", message, rule="dice-notation", where="expression")
