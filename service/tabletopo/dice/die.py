"""One die of a pool, with what is done to it: a reroll, a least or greatest face, and explosions."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Literal

from tabletopo.dice.stream import Dice

D66 = (6, 6)
MOST_EXPLOSIONS = 9
"""The extra dice that one die can bring. The last of them stands, whatever it shows. Seeded rolls hang on this."""

Sign = Literal["=", ">=", "<="]


@dataclass(frozen=True)
class Target:
    """The values that are rerolled, explode or succeed."""

    sign: Sign
    number: int

    def is_met_by(self, value: int) -> bool:
        if self.sign == ">=":
            return value >= self.number
        if self.sign == "<=":
            return value <= self.number
        return value == self.number

    @property
    def after_a_word(self) -> str:
        """Its spelling after `ro` or `!`, where `=` goes without saying."""
        return str(self).removeprefix("=")

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


@dataclass(frozen=True)
class Die:
    """A die is thrown, perhaps rerolled, held between `least` and `greatest`, and then may explode, in that order.

    What it can land on is numbered from 0, lowest first. Such a number is called a side, on digit dice too.
    """

    sizes: tuple[int, ...]
    """Its count of sides. Digit dice have one for each digit, as a D66 has 6 and 6."""
    reroll: Target | None = None
    least: int | None = None
    greatest: int | None = None
    explode: Target | None = None
    compounds: bool = False
    """Whether its extra dice are added to it, and so are kept or counted with it as one die."""

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is one die that counts as it falls."""
        return self == Die(self.sizes[:1])

    @cached_property
    def sides(self) -> range:
        return range(prod(self.sizes))

    def natural(self, side: int) -> int:
        """The number that a side shows."""
        number = 0
        for power, size in enumerate(reversed(self.sizes)):
            side, digit = divmod(side, size)
            number += (digit + 1) * 10**power
        return number

    def value(self, side: int) -> int:
        """What a side counts as."""
        return self._held(self.natural(side))

    @cached_property
    def rerolled_sides(self) -> range:
        return Die(self.sizes).sides_meeting(self.reroll) if self.reroll else range(0)

    @cached_property
    def exploding_sides(self) -> range:
        return self.sides_meeting(self.explode) if self.explode else range(0)

    def sides_meeting(self, target: Target) -> range:
        start = 0 if target.sign == "<=" else bisect_left(self.sides, target.number, key=self.value)
        stop = len(self.sides) if target.sign == ">=" else bisect_right(self.sides, target.number, key=self.value)
        return range(start, stop)

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The least and the most that it adds up to, with its extra dice."""
        lowest = self.value(0)
        highest = self.value(self.sides[-1])
        exploding = self.exploding_sides
        if not exploding:
            return lowest, highest
        if 0 in exploding:
            lowest_that_stands = self.value(exploding.stop)
            lowest = min(lowest_that_stands, lowest * (MOST_EXPLOSIONS + 1))
        return lowest, MOST_EXPLOSIONS * self.value(exploding[-1]) + highest

    @cached_property
    def usual_faces(self) -> float:
        """How many faces it draws on average."""
        rerolled = self.rerolled_sides
        exploding = self.exploding_sides
        chance_to_reroll = len(rerolled) / len(self.sides)
        both = range(max(rerolled.start, exploding.start), min(rerolled.stop, exploding.stop))
        chance_to_explode = (len(exploding) - len(both) + chance_to_reroll * len(exploding)) / len(self.sides)
        throws = sum(chance_to_explode**explosions for explosions in range(MOST_EXPLOSIONS + 1))
        return len(self.sizes) * (1 + chance_to_reroll) * throws

    def roll(self, source: Dice, faces: list[int], dropped: list[int]) -> list[int]:
        """The values of the die and its extra dice, or their sum alone if it compounds."""
        values = [self._throw(source, faces, dropped)]
        while self.explode and self.explode.is_met_by(values[-1]) and len(values) <= MOST_EXPLOSIONS:
            values.append(self._throw(source, faces, dropped))
        return [sum(values)] if self.compounds else values

    def _throw(self, source: Dice, faces: list[int], dropped: list[int]) -> int:
        number = self._draw(source, faces)
        if self.reroll and self.reroll.is_met_by(number):
            dropped.extend(range(len(faces) - len(self.sizes), len(faces)))
            number = self._draw(source, faces)
        return self._held(number)

    def _draw(self, source: Dice, faces: list[int]) -> int:
        number = 0
        for size in self.sizes:
            face = source.die(size)
            faces.append(face)
            number = 10 * number + face
        return number

    def _held(self, number: int) -> int:
        if self.least is not None and number < self.least:
            return self.least
        if self.greatest is not None and number > self.greatest:
            return self.greatest
        return number

    @property
    def name(self) -> str:
        """Such as `d6`, `d66` or `d36%`."""
        digits = "".join(map(str, self.sizes))
        return f"d{digits}" if len(self.sizes) == 1 or self.sizes == D66 else f"d{digits}%"

    @property
    def highest_face(self) -> Target:
        """What `!` explodes on unless it is told."""
        return Target("=", self.value(self.sides[-1]))
