"""Grouping columns by their roles: which rolls lead to which results."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletopo.tablefiles.grid import ColumnRole

NUMBER_ROLES = ("roll", "min", "max", "weight")


class Numbers(NamedTuple):
    """A column of rolls or weights."""

    role: ColumnRole
    column: int
    max_column: int | None = None
    """For a `min` that has its `max`."""


@dataclass
class Block:
    """Neighbouring columns. Each of its `numbers` makes a table with each of its `names`."""

    columns: list[int] = field(default_factory=list)
    numbers: list[Numbers] = field(default_factory=list)
    names: list[int] = field(default_factory=list)
    texts: list[int] = field(default_factory=list)
    links: list[int] = field(default_factory=list)

    def add(self, column: int, role: ColumnRole) -> None:
        self.columns.append(column)
        last = self.numbers[-1] if self.numbers else None
        if role == "max" and last and last.role == "min" and last.max_column is None:
            self.numbers[-1] = Numbers("min", last.column, column)
        elif role == "min" and last and last.role == "max":
            self.numbers[-1] = Numbers("min", column, last.column)
        elif role in NUMBER_ROLES:
            self.numbers.append(Numbers(role, column))
        elif role == "name":
            self.names.append(column)
        elif role == "text":
            self.texts.append(column)
        elif role == "link":
            self.links.append(column)


def blocks_of(roles: Sequence[ColumnRole]) -> list[Block]:
    """Rolls stand before their results or after them, as the first do. A block begins where that starts over."""
    telling = [role for role in roles if role == "name" or role in NUMBER_ROLES]
    openers: Sequence[str] = ("name",) if telling[:1] == ["name"] else NUMBER_ROLES
    blocks = [Block()]
    for column, role in enumerate(roles):
        rest = roles[column:]
        is_another_ahead = "name" in rest and any(later in NUMBER_ROLES for later in rest)
        if role in openers and blocks[-1].numbers and blocks[-1].names and is_another_ahead:
            blocks.append(Block())
        blocks[-1].add(column, role)
    return blocks
