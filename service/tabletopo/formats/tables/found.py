"""A table as a reader finds it in a file, before it is fitted to dice."""

from dataclasses import dataclass, field
from fractions import Fraction

from tabletopo.faults import Fault

Ends = tuple[int | None, int | None]
"""The lowest and the highest total of a row. None is an open end, as in `10+`."""


@dataclass
class Link:
    """A row's reference to another table."""

    label: str
    target: str = ""


@dataclass
class Row:
    where: str
    name: str
    text: str = ""
    ends: Ends | None = None
    weight: Fraction | None = None
    links: list[Link] = field(default_factory=list)


@dataclass
class Found:
    line: int = 0
    """Where it starts, to keep a file's tables in order."""
    name: str = ""
    text: str = ""
    dice: str | None = None
    keys: list[str] = field(default_factory=list)
    """The ids by which links may name it."""
    rows: list[Row] = field(default_factory=list)
    loose: bool = False
    """Whether overlaps and gaps are deliberate, as in Foundry."""
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)

    def closed_ends(self) -> list[int]:
        """Every number at which a row's range begins or stops."""
        return [end for row in self.rows for end in row.ends or () if end is not None]

    def fault(self, rule: str, where: str | None, message: str) -> None:
        self.faults.append(_note(rule, where, message))

    def warn(self, rule: str, where: str | None, message: str) -> None:
        self.warnings.append(_note(rule, where, message))


def _note(rule: str, where: str | None, message: str) -> Fault:
    return Fault(rule=rule, where=where, message=f"{where[0].upper()}{where[1:]}: {message}" if where else message)
