"""A table as it is found in a file, before it is fitted to dice, and the limits on what one file may hold."""

from dataclasses import dataclass, field
from fractions import Fraction

from tabletopo.faults import refuse_over
from tabletopo.tablefiles.grid import Link
from tabletopo.tablefiles.remarks import Remarks
from tabletopo.tablefiles.rolls import Ends

MOST_TABLES = 200
MOST_PARTS = 2_000
"""A long note has many lists that turn out to be no tables."""
MOST_LINES = 60_000
MOST_CHARACTERS = 8_000_000
"""In all the results of a file. A small file can pass it by repeating a heading, a shared cell or a merged row."""
MOST_ROWS_SIDE_BY_SIDE = 200_000
"""Rows that share lines escape the limit on a file's lines."""


@dataclass(slots=True)
class Row:
    where: str
    name: str
    text: str = ""
    ends: Ends | None = None
    weight: Fraction | None = None
    links: list[Link] = field(default_factory=list)

    @property
    def characters(self) -> int:
        return len(self.name) + len(self.text)


@dataclass
class FoundTable:
    name: str = ""
    text: str = ""
    dice: str | None = None
    dice_nearby: list[str] = field(default_factory=list)
    """Dice that are mentioned round it, nearest first. They count only if they fit its rolls."""
    keys: list[str] = field(default_factory=list)
    """The ids by which links may name it."""
    rows: list[Row] = field(default_factory=list)
    has_implied_ends: bool = False
    """Whether the file gives one end of each range, so that the other may be a total that the dice never give."""
    allows_overlaps_and_gaps: bool = False
    remarks: Remarks = field(default_factory=Remarks)

    def closed_ends(self) -> list[int]:
        """Every number at which a row's range begins or stops."""
        ranges = [row.ends for row in self.rows if row.ends]
        return [end for ends in ranges for end in ends if end is not None]


@dataclass
class Tally:
    """Counts what is made of a file, and refuses as soon as that passes a limit."""

    tables: int = 0
    rows: int = 0
    characters: int = 0

    def count_tables(self, tables: int) -> None:
        self.tables += tables
        refuse_over(self.tables, MOST_TABLES, "tables in a file")

    def count_notes(self, table: FoundTable) -> None:
        """Tables that share a part each repeat its notes."""
        self.characters += len(table.text)
        refuse_too_much_text(self.characters)

    def count_row(self, row: Row) -> None:
        self.rows += 1
        self.characters += row.characters
        refuse_too_many_rows(self.rows)
        refuse_too_much_text(self.characters)


def refuse_too_much_text(characters: int) -> None:
    refuse_over(characters, MOST_CHARACTERS, "characters in a file's results")


def refuse_too_many_rows(rows: int) -> None:
    refuse_over(rows, MOST_ROWS_SIDE_BY_SIDE, "rows in a file")


def refuse_too_many_parts(parts: int) -> None:
    refuse_over(parts, MOST_PARTS, "tables and lists in a file")
