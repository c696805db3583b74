"""What an import has to say of a table: its faults, what was guessed, and how to ask for another reading."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Otherwise(NamedTuple):
    """A second likely reading, and the option that picks it."""

    reading: str
    """Such as "If it is an entry"."""
    option: str
    value: str


class Remark(NamedTuple):
    rule: str
    where: str | None
    message: str
    otherwise: Otherwise | None = None


@dataclass
class Remarks:
    faults: list[Remark] = field(default_factory=list)
    """Any one of them keeps the table out of the pack."""
    warnings: list[Remark] = field(default_factory=list)

    def fault(self, rule: str, where: str | None, message: str, otherwise: Otherwise | None = None) -> None:
        self.faults.append(Remark(rule, where, message, otherwise))

    def warn(self, rule: str, where: str | None, message: str, otherwise: Otherwise | None = None) -> None:
        self.warnings.append(Remark(rule, where, message, otherwise))


def if_it_is_an_entry(row_number: int) -> Otherwise:
    return Otherwise("If it is an entry", "rows", f"{row_number}:entry")
