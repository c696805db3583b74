"""Reading dice notation.

text    = sum ["#" label]
sum     = product {("+" | "-") product}
product = factor {("*" | "x" | "/") factor}
factor  = ["-"] (number | pool | "(" sum ")")
pool    = [number] die [("kh" | "kl" | "k" | "dl" | "dh") [number] | "d" number] [["cs"] sign number]
die     = "d" (number ["%"] | "%") ["ro" target] ["min" number] ["max" number] [("!" | "!!") [target]]
target  = [sign] number
sign    = "=" | ">=" | "<="
"""

import re
from dataclasses import replace
from functools import lru_cache
from math import prod
from typing import NamedTuple

from tabletopo.dice.die import D66, Die, Sign, Target
from tabletopo.dice.expression import Arithmetic, Expression, Number, Pool
from tabletopo.dice.unread import unread_form
from tabletopo.faults import Refusal, quoted, refusal, refuse_over
from tabletopo.limits import DEFAULT_LIMITS, Limits

_TOKEN = re.compile(r"[0-9]+|k\s*[hl]|d[hl]|ro|min?|max?|cs|[<>]=|!!|!=|\S")
_SYMBOLS = str.maketrans(
    {
        "\N{MULTIPLICATION SIGN}": "*",
        "\N{CYRILLIC SMALL LETTER HA}": "*",
        "\N{DIVISION SIGN}": "/",
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{EM DASH}": "-",
        "\N{GREATER-THAN OR EQUAL TO}": ">=",
        "\N{LESS-THAN OR EQUAL TO}": "<=",
    }
)
_WORDS_FOR_DIE = ("d", "w", "\N{CYRILLIC SMALL LETTER KA}", "\N{CYRILLIC SMALL LETTER DE}")
_MEANT_AS_DICE = re.compile(rf"(?<![a-z])(?:[{''.join(_WORDS_FOR_DIE)}] ?[0-9%]|[0-9]+df\b)")
_SIGNS: tuple[Sign, ...] = ("=", ">=", "<=")
_POOL_WORDS = ("ro", "min", "mi", "max", "ma", "!", "!!", "k", "kh", "kl", "dh", "dl")
TOTALS = range(-(2**31), 2**31)


def parse_dice(text: str, limits: Limits = DEFAULT_LIMITS) -> Expression:
    """Read a caller's expression, in any letter case and spacing, within the limits."""
    refuse_over(len(text), limits.max_expression, "characters in a dice expression", "expression")
    expression = _Parser(text, limits.max_sides).parse()
    refuse_over(expression.dice, limits.max_dice, "dice in an expression", "expression")
    return expression


@lru_cache(maxsize=1024)
def parse_checked_dice(text: str) -> Expression:
    """Read an expression that has passed `parse_dice` before, such as a table's dice."""
    return _Parser(text, TOTALS[-1]).parse()


def looks_like_dice(text: str) -> bool:
    """Whether text is meant as dice, and not as a name. It may still be unreadable."""
    return bool(_MEANT_AS_DICE.search(without_label(text)))


def label_of(text: str) -> str | None:
    """What an expression says after `#`."""
    return text.partition("#")[2].strip() or None


def without_label(text: str) -> str:
    """The dice of an expression, in lower case and with plain symbols."""
    return text.partition("#")[0].lower().translate(_SYMBOLS)


@lru_cache(maxsize=256)
def _plain_die(sizes: tuple[int, ...]) -> Die:
    """Shared, since a die works out its bounds only once."""
    return Die(sizes)


class _Token(NamedTuple):
    word: str
    """With no space, so that "k h" is "kh"."""
    start: int


class _Parser:
    def __init__(self, text: str, most_sides: int) -> None:
        self.text = text
        self.most_sides = most_sides
        self.dice_text = without_label(text)
        # The next token is the last, so that taking it is a `pop`.
        self.tokens = [_Token("".join(found[0].split()), found.start()) for found in _TOKEN.finditer(self.dice_text)]
        self.tokens.reverse()

    def parse(self) -> Expression:
        expression = self.sum()
        if not self.tokens:
            if isinstance(expression, Number) and looks_like_dice(label_of(self.text) or ""):
                raise self.unreadable(
                    "we do not read # as a count of rolls. It starts a label, and count repeats a roll"
                )
            return expression
        if self.next.isdecimal() or self.next == "(" or re.match(r"d\s*[0-9%]", self.rest):
            raise self.expected("+ (in a URL, %2B), -, * or /")
        reason = f"{quoted(self.rest.strip())} is not a form that we read. If it is a label, put # before it"
        raise self.unreadable(unread_form(self.dice_text) or reason)

    def sum(self) -> Expression:
        expression = self.product()
        while sign := self.take("+", "-"):
            expression = self.within_32_bits(Arithmetic(sign, expression, self.product()))
        return expression

    def product(self) -> Expression:
        expression = self.factor()
        while sign := self.take("*", "x", "/"):
            if sign == "/":
                expression = self.within_32_bits(Arithmetic("/", expression, self.divisor()))
            else:
                expression = self.within_32_bits(Arithmetic("*", expression, self.factor()))
        if self.next in _SIGNS:
            raise self.unreadable(
                f"we do not read a test of a total. {self.next} goes straight after a pool, as in 10d6>=4, and counts "
                "its dice. The odds of an expression give the chance of each total or more"
            )
        if self.next in _POOL_WORDS:
            raise self.unreadable(
                unread_form(self.dice_text)
                or f"{self.next} is out of place. A pool takes each of these once, in this order: "
                "ro, min, max, !, keep or drop, >="
            )
        return expression

    def divisor(self) -> Expression:
        divisor = self.factor()
        lowest, highest = divisor.bounds
        if lowest <= 0 <= highest:
            raise self.unreadable("what it divides by must be always above 0, or always below")
        return divisor

    def factor(self) -> Expression:
        if self.take("-"):
            inner = self.factor()
            if isinstance(inner, Number):
                return self.within_32_bits(Number(-inner.value))
            return self.within_32_bits(Arithmetic("-", Number(0), inner))
        if self.take("("):
            inner = self.sum()
            if not self.take(")"):
                raise self.expected("a closing bracket")
            return inner
        number = self.number()
        if self.take(*_WORDS_FOR_DIE):
            return self.within_32_bits(self.pool(1 if number is None else number))
        if number is None:
            raise self.expected("a number or dice such as 2d6")
        return self.within_32_bits(Number(number))

    def pool(self, count: int) -> Pool:
        sizes = self.sizes()
        if count == 0 or 0 in sizes:
            raise self.unreadable("a roll needs at least one die, and a die at least one side")
        die = self.exploding(self.held(self.rerolled(_plain_die(sizes))))
        pool = self.kept(Pool(count, die, keep=count))
        if pool.keep < count and die.explode and not die.compounds:
            raise self.unreadable(
                "we do not read keeping or dropping among dice that explode with !. "
                "With !!, each die's extra dice are added to it first"
            )
        return self.counted(pool)

    def sizes(self) -> tuple[int, ...]:
        if self.take("%"):
            return (100,)
        sides = self.needed_number("the number of sides")
        if not self.take("%"):
            refuse_over(sides, self.most_sides, "sides on a die", "expression")
            return D66 if sides == 66 else (sides,)
        sizes = tuple(map(int, str(sides)))
        if len(sizes) < 2 or min(sizes) < 2:
            raise self.unreadable(
                "digit dice such as d36% have two or more digits, each a die of 2 to 9 sides. "
                "Percentile dice are d% or d100, and a D10 as the units is d6*10+d10-1"
            )
        refuse_over(min(prod(sizes), TOTALS[-1] + 1), self.most_sides, "results of digit dice", "expression")
        return sizes

    def rerolled(self, die: Die) -> Die:
        if not self.take("ro"):
            return die
        target = self.target()
        if target is None:
            raise self.expected("the faces to reroll, as in ro1 or ro<=2")
        die = replace(die, reroll=target)
        if not die.rerolled_sides:
            raise self.never_shown(die, target)
        return die

    def held(self, die: Die) -> Die:
        if self.take("min", "mi"):
            die = replace(die, least=self.face_within(die, "min"))
        if self.take("max", "ma"):
            die = replace(die, greatest=self.face_within(die, "max"))
        return die

    def face_within(self, die: Die, word: str) -> int:
        face = self.needed_number(f"a face after {word}")
        lowest, highest = die.bounds
        if not lowest <= face <= highest:
            raise self.unreadable(f"{word}{face} bounds each die, not the total, and each gives {lowest} to {highest}")
        return face

    def exploding(self, die: Die) -> Die:
        mark = self.take("!", "!!")
        if mark is None:
            return die
        target = self.target() or die.highest_face
        die = replace(die, explode=target, compounds=mark == "!!")
        if not die.exploding_sides:
            raise self.never_shown(die, target)
        if die.exploding_sides == die.sides:
            raise self.unreadable("every face would explode")
        return die

    def kept(self, pool: Pool) -> Pool:
        if mode := self.take("kh", "kl", "k"):
            keep = self.number()
            if keep is not None and not 1 <= keep <= pool.count:
                raise self.unreadable(f"it keeps {keep} of {pool.count} dice")
            return replace(pool, keep=keep or 1, highest=mode != "kl")
        # After a space, a lone d is more likely the next die of a sum, whose + was lost in a URL.
        if mode := self.take("dl", "dh") if self.follows_a_space else self.take("dl", "dh", "d"):
            drop = self.needed_number("how many dice to drop") if mode == "d" else self.number()
            drop = 1 if drop is None else drop
            if drop >= pool.count:
                raise self.unreadable(unread_form(self.dice_text) or f"it drops {drop} of {pool.count} dice")
            return replace(pool, keep=pool.count - drop, highest=mode != "dh")
        return pool

    def counted(self, pool: Pool) -> Pool:
        if self.take("cs") and self.next not in _SIGNS:
            raise self.expected(">=, <= or = after cs")
        target = self.target() if self.next in _SIGNS else None
        if target is None:
            return pool
        lowest, highest = pool.die.bounds
        if pool.die.compounds:
            is_in_reach = lowest <= target.number <= highest
        else:
            is_in_reach = bool(pool.die.sides_meeting(target)) and target.number <= pool.die.highest_face.number
        if not is_in_reach:
            raise self.unreadable(
                f"{target} counts dice one by one, and none shows {target.number}. We do not read a test of a "
                "total: the odds of an expression give the chance of each total or more"
            )
        return replace(pool, success=target)

    def target(self) -> Target | None:
        for sign in _SIGNS:
            if self.take(sign):
                return Target(sign, self.needed_number(f"a face after {sign}"))
        # After a space, a number is more likely the next term of a sum, whose + was lost in a URL.
        if self.follows_a_space and self.dice_text[: -len(self.rest)].rstrip().endswith("!"):
            return None
        number = self.number()
        return None if number is None else Target("=", number)

    def never_shown(self, die: Die, target: Target) -> Refusal:
        return self.unreadable(f"no face of its {die.name} is {target.after_a_word}")

    @property
    def next(self) -> str:
        """The next word. Empty at the end."""
        return self.tokens[-1].word if self.tokens else ""

    @property
    def rest(self) -> str:
        return self.dice_text[self.tokens[-1].start :] if self.tokens else ""

    @property
    def follows_a_space(self) -> bool:
        return bool(self.tokens) and self.dice_text[self.tokens[-1].start - 1].isspace()

    def number(self) -> int | None:
        if self.tokens and self.next[0] in "0123456789":
            return int(self.tokens.pop().word)
        return None

    def needed_number(self, wanted: str) -> int:
        number = self.number()
        if number is None:
            raise self.expected(wanted)
        return number

    def take(self, *wanted: str) -> str | None:
        """Consume the next token, if it is one of these."""
        token = self.next
        if token not in wanted:
            return None
        self.tokens.pop()
        return token

    def within_32_bits(self, expression: Expression) -> Expression:
        lowest, highest = expression.bounds
        if lowest not in TOTALS or highest not in TOTALS:
            raise self.unreadable("its totals do not fit 32 bits")
        return expression

    def expected(self, wanted: str) -> Refusal:
        found = quoted(self.next) if self.tokens else "the end"
        return self.unreadable(unread_form(self.dice_text) or f"expected {wanted}, found {found}")

    def unreadable(self, reason: str) -> Refusal:
        message = f"Cannot read {quoted(self.text)} as dice: {reason}."
        return refusal("invalid", message, rule="dice-notation", where="expression")
