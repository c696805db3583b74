"""A dice expression as a tree that can be rolled."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from tabletopo.dice.die import D66, MOST_EXPLOSIONS, Die, Target
from tabletopo.dice.stream import Dice

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    @property
    def dice(self) -> int:
        return 0

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def roll(self, source: Dice, faces: list[int], dropped: list[int]) -> int:
        return self.value

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Pool:
    """`count` like dice, of which the highest or lowest `keep` are added, or are counted if they meet `success`."""

    count: int
    die: Die
    keep: int
    highest: bool = True
    success: Target | None = None

    @property
    def dice(self) -> int:
        """How many faces a roll draws: on average, where dice are rerolled or explode."""
        return ceil(self.count * self.die.usual_faces)

    @property
    def is_plain(self) -> bool:
        """Whether every die is added as it falls."""
        return self.die.is_plain and self.keep == self.count and self.success is None

    @property
    def bounds(self) -> tuple[int, int]:
        if self.success is None:
            lowest, highest = self.die.bounds
            return self.keep * lowest, self.keep * highest
        if self.die.explode and not self.die.compounds:
            return 0, self.keep * (MOST_EXPLOSIONS + 1)
        return 0, self.keep

    def score(self, value: int) -> int:
        """What a die that is kept adds to the total."""
        return value if self.success is None else int(self.success.is_met_by(value))

    def roll(self, source: Dice, faces: list[int], dropped: list[int]) -> int:
        """The total. Each face joins `faces`, and the place of each that is rerolled or not kept joins `dropped`."""
        if self.is_plain:
            return self._roll_plain(source, faces)
        if self.keep < self.count:
            return self._roll_and_keep(source, faces, dropped)
        total = 0
        for _ in range(self.count):
            for value in self.die.roll(source, faces, dropped):
                total += self.score(value)
        return total

    def _roll_plain(self, source: Dice, faces: list[int]) -> int:
        sides = self.die.sizes[0]
        total = 0
        for _ in range(self.count):
            face = source.die(sides)
            faces.append(face)
            total += face
        return total

    def _roll_and_keep(self, source: Dice, faces: list[int], dropped: list[int]) -> int:
        values = []
        places = []
        left_out: list[int] = []
        for _ in range(self.count):
            first_place = len(faces)
            # Each gives one value, since dice that explode are kept or dropped only if they compound.
            values += self.die.roll(source, faces, left_out)
            places.append(range(first_place, len(faces)))
        best_first = sorted(range(self.count), key=values.__getitem__, reverse=self.highest)
        for index in best_first[self.keep :]:
            left_out += places[index]
        dropped += sorted(set(left_out))
        return sum([self.score(values[index]) for index in best_first[: self.keep]])

    def __str__(self) -> str:
        die = self.die
        words = [die.name if self.count == 1 and die.sizes == D66 else f"{self.count}{die.name}"]
        if die.reroll:
            words.append(f"ro{die.reroll.after_a_word}")
        if die.least is not None:
            words.append(f"min{die.least}")
        if die.greatest is not None:
            words.append(f"max{die.greatest}")
        if die.explode:
            words.append("!!" if die.compounds else "!")
            # Straight after a bare `!`, the target of a success would be read as that of the explosion.
            if die.explode != die.highest_face or self.success:
                words.append(die.explode.after_a_word)
        if self.keep < self.count:
            words.append(f"kh{self.keep}" if self.highest else f"kl{self.keep}")
        if self.success:
            words.append(str(self.success))
        return "".join(words)


@dataclass(frozen=True)
class Arithmetic:
    sign: str
    left: "Expression"
    right: "Expression"

    @property
    def dice(self) -> int:
        return self.left.dice + self.right.dice

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """Kept, since the parser asks at each term of a long sum."""
        combine = ARITHMETIC[self.sign]
        left_bounds = self.left.bounds
        right_bounds = self.right.bounds
        extremes = [combine(left, right) for left in left_bounds for right in right_bounds]
        return min(extremes), max(extremes)

    def roll(self, source: Dice, faces: list[int], dropped: list[int]) -> int:
        left = self.left.roll(source, faces, dropped)
        right = self.right.roll(source, faces, dropped)
        return ARITHMETIC[self.sign](left, right)

    def __str__(self) -> str:
        left = f"({self.left})" if self.left_needs_brackets else str(self.left)
        right = f"({self.right})" if self.right_needs_brackets else str(self.right)
        return f"{left}{self.sign}{right}"

    @property
    def left_needs_brackets(self) -> bool:
        return self.sign in "*/" and _is_sum(self.left)

    @property
    def right_needs_brackets(self) -> bool:
        if self.sign == "/":
            return isinstance(self.right, Arithmetic)
        if self.sign == "*":
            return _is_sum(self.right) or any(map(is_division, parts_of(self.right)))
        return self.sign == "-" and _is_sum(self.right)


Expression = Number | Pool | Arithmetic


def parts_of(expression: Expression) -> Iterator[Expression]:
    """An expression and everything within it."""
    yield expression
    if isinstance(expression, Arithmetic):
        yield from parts_of(expression.left)
        yield from parts_of(expression.right)


def pools_of(expression: Expression) -> list[Pool]:
    """Its pools, left to right."""
    return [part for part in parts_of(expression) if isinstance(part, Pool)]


def explodes(expression: Expression) -> bool:
    return any(pool.die.explode for pool in pools_of(expression))


def is_division(expression: Expression) -> bool:
    return isinstance(expression, Arithmetic) and expression.sign == "/"


def _is_sum(expression: Expression) -> bool:
    return isinstance(expression, Arithmetic) and expression.sign in "+-"
