"""A dice expression as a tree that can be rolled."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tabletopo.dice.stream import Dice

ARITHMETIC: dict[str, Callable[[int, int], int]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
D66_FACES = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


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
    """`count` like dice, of which the highest or lowest `keep` are added. 66 sides means tens and units."""

    count: int
    sides: int
    keep: int
    highest: bool = True

    @property
    def dice(self) -> int:
        return self.count * (2 if self.sides == 66 else 1)

    @property
    def values(self) -> Sequence[int]:
        """What one die of the pool can show."""
        return D66_FACES if self.sides == 66 else range(1, self.sides + 1)

    @property
    def bounds(self) -> tuple[int, int]:
        return self.keep * self.values[0], self.keep * self.values[-1]

    def roll(self, source: Dice, faces: list[int], dropped: list[int]) -> int:
        """The total. Each face joins `faces`, and the place of each face that is not kept joins `dropped`."""
        first = len(faces)
        if self.keep == self.count and self.sides != 66:
            total = 0
            for _ in range(self.count):
                faces.append(face := source.die(self.sides))
                total += face
            return total
        if self.sides == 66:
            faces += [source.die(6) for _ in range(2 * self.count)]
            values = [10 * faces[at] + faces[at + 1] for at in range(first, len(faces), 2)]
        else:
            values = [source.die(self.sides) for _ in range(self.count)]
            faces += values
        ranked = sorted(range(self.count), key=values.__getitem__, reverse=self.highest)
        each = self.dice // self.count
        dropped += [first + each * place + part for place in sorted(ranked[self.keep :]) for part in range(each)]
        return sum(values[place] for place in ranked[: self.keep])

    def __str__(self) -> str:
        pool = "d66" if (self.count, self.sides) == (1, 66) else f"{self.count}d{self.sides}"
        return pool if self.keep == self.count else f"{pool}k{'h' if self.highest else 'l'}{self.keep}"


@dataclass(frozen=True, slots=True)
class Arithmetic:
    sign: str
    left: "Expression"
    right: "Expression"

    @property
    def dice(self) -> int:
        return self.left.dice + self.right.dice

    @property
    def bounds(self) -> tuple[int, int]:
        lefts, rights = self.left.bounds, self.right.bounds
        corners = [ARITHMETIC[self.sign](left, right) for left in lefts for right in rights]
        return min(corners), max(corners)

    def roll(self, source: Dice, faces: list[int], dropped: list[int]) -> int:
        return ARITHMETIC[self.sign](self.left.roll(source, faces, dropped), self.right.roll(source, faces, dropped))

    def __str__(self) -> str:
        left = f"({self.left})" if self.sign == "*" and _is_sum(self.left) else str(self.left)
        right = f"({self.right})" if self.sign != "+" and _is_sum(self.right) else str(self.right)
        return f"{left}{self.sign}{right}"


Expression = Number | Pool | Arithmetic


def _is_sum(expression: Expression) -> bool:
    return isinstance(expression, Arithmetic) and expression.sign != "*"
