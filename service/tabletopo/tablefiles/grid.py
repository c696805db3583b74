"""Rows of text cells: what every file is turned into, whatever its format.

A `Grid` is a sheet as it stands. A `Part` is a stretch of one that holds a table, with roles for its rows and columns.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from tabletopo.model import Named
from tabletopo.tablefiles.remarks import Remarks

MOST_COLUMNS = 60

RowRole = Literal["title", "header", "entry", "more", "note", "skip"]
ColumnRole = Literal["roll", "min", "max", "weight", "name", "text", "link", "skip"]
Layout = Literal["down", "across", "grid", "flipped", "digits", "inline"]

NamedRowRole = Annotated[RowRole, Named("RowRole", "What a row of a file is. `more` carries on the entry above it.")]
NamedColumnRole = Annotated[ColumnRole, Named("ColumnRole", "What a column of a file holds.")]
NamedLayout = Annotated[Layout, Named("TableLayout", "How the rolls of a table stand in its file.")]


class Link(NamedTuple):
    """A result's reference to another table."""

    label: str
    target: str


class GridRow(NamedTuple):
    number: int
    """Its number in its file or sheet, from 1."""
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Surroundings:
    """What a file says of a table outside its cells."""

    lines: list[str] = field(default_factory=list)
    """The text round it that may name its dice, nearest first."""
    keys: list[str] = field(default_factory=list)
    """The ids by which links may name it."""
    links: dict[str, list[Link]] = field(default_factory=dict)
    """The links that stood in its cells, by the text that is left of each cell."""


@dataclass
class Grid:
    """The rows that are not blank. They may differ in length."""

    name: str
    rows: list[GridRow]
    starts_with_header: bool = False
    """Whether the format marks the first row as a header."""
    footnotes: str = ""
    surroundings: Surroundings = field(default_factory=Surroundings)


@dataclass(slots=True)
class PartRow:
    number: int
    cells: list[str]
    role: RowRole = "entry"
    is_settled: bool = False
    """Whether its role is the caller's word or the format's, and so is not guessed at again."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def words(self) -> str:
        return " ".join(self.filled)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass
class Part:
    """The rows of one table, or of several that share them."""

    rows: list[PartRow]
    name: str = ""
    """That of its sheet or heading. A title among its rows comes first."""
    text: str = ""
    dice: str | None = None
    """Those that the format states, or that a sentence tells you to roll."""
    columns: list[ColumnRole] = field(default_factory=list)
    layout: Layout = "down"
    surroundings: Surroundings = field(default_factory=Surroundings)
    row_noun: str = "row"
    """What its format calls a row."""
    is_prose: bool = False
    """Whether its rows are lines of running text, which may wrap, and hold a name and a text in one."""
    is_doubtful: bool = False
    """Whether it may well be no table. It is then read only if the file has no other, or the caller corrects it."""
    allows_overlaps_and_gaps: bool = False
    """Whether they are deliberate, as in Foundry."""
    remarks: Remarks = field(default_factory=Remarks)

    def rows_as(self, *roles: RowRole) -> list[PartRow]:
        return [row for row in self.rows if row.role in roles]

    @property
    def width(self) -> int:
        """Its columns, as far as the last in which the header or an entry holds anything."""
        width = 0
        for row in self.rows_as("header", "entry", "more"):
            length = len(row.cells)
            while length > width and not row.cells[length - 1]:
                length -= 1
            width = max(width, length)
        return width

    @property
    def header(self) -> PartRow:
        """The first, since it may be repeated for a new page. Without one, a row of no cells."""
        return next((row for row in self.rows if row.role == "header"), PartRow(0, [], "header"))

    def where(self, row: PartRow) -> str:
        return f"{self.row_noun} {row.number}"
