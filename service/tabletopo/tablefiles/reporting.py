"""Telling the caller how a file was read: its warnings in words, and each part as a grid that can be corrected."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tabletopo.faults import MOST_FAULTS, Fault, quoted
from tabletopo.model import Model
from tabletopo.tablefiles.found import FoundTable
from tabletopo.tablefiles.grid import MOST_COLUMNS, NamedColumnRole, NamedLayout, NamedRowRole, Part, PartRow
from tabletopo.tablefiles.remarks import Otherwise, Remark, Remarks

MOST_WARNINGS = 200
MOST_ROWS_SHOWN = 200
"""Of one part."""
MOST_CELLS_SHOWN = 20_000
"""Of one file. Past this, each part shows only its first rows."""
FEWEST_ROWS_SHOWN = 3
LONGEST_CELL_SHOWN = 200
_MOST_OTHER_READINGS = 20
_OPTIONS_FOR_THE_WHOLE_FILE = ("decimalMark",)


class ShownRow(Model):
    """A row of a file."""

    number: int
    """Its number in its file or sheet, by which the option `rows` names it."""
    role: NamedRowRole
    """What it was read as."""
    cells: list[str]
    """Its text, without markup. A long cell is cut short."""


class OtherReading(Model):
    """A second likely way to read a part."""

    message: str
    """What was done."""
    label: str
    """When to pick the other, such as "If it is a header"."""
    option: str
    """The option that picks it."""
    value: str
    """That option's value. To hold for this part alone, it takes `@` and the part's number after it."""


class FilePart(Model):
    """A stretch of a file that holds a table, or several that share their rows."""

    number: int
    """Its place in the file, from 1. An option that ends in `@2` is for part 2 alone."""
    name: str
    """That of its first table."""
    tables: list[str]
    """The ids of the tables that it gave. None if it was left out."""
    dice: str | None
    """Those of its first table, if it names any or they could be inferred."""
    layout: NamedLayout
    """Unless it is `down`, the rows are shown as they were rearranged, and several may share a number."""
    columns: list[NamedColumnRole]
    """What each column was read as. Joined by commas, they are a value for the option `columns`."""
    rows: list[ShownRow]
    """Its rows from the top, but for blank ones."""
    rows_not_shown: int
    """How many more it has."""
    faults: list[Fault]
    """Why a table of it was left out."""
    other_readings: list[OtherReading]
    """Where it could well be read another way."""


@dataclass
class ReadPart:
    number: int
    part: Part
    tables: list[FoundTable]
    """Sound or not. None if the part was passed over."""

    @cached_property
    def name(self) -> str:
        titles = (row.words for row in self.part.rows_as("title"))
        return self.tables[0].name if self.tables else next(titles, self.part.name)

    def faults(self) -> Iterator[tuple[str, Remark]]:
        """Each with the name of its table."""
        for remark in self.part.remarks.faults[:MOST_FAULTS]:
            yield self.name, remark
        for table in self.tables:
            # A table that was stopped by its part's faults has the same ones.
            if table.remarks.faults is not self.part.remarks.faults:
                yield from ((table.name, remark) for remark in table.remarks.faults[:MOST_FAULTS])

    def warnings(self) -> Iterator[tuple[str, Remark]]:
        for remark in self.part.remarks.warnings:
            yield self.name, remark
        for table in self.tables:
            if not table.remarks.faults:
                yield from ((table.name, remark) for remark in table.remarks.warnings)


class Report:
    """`ids` are those of the sound tables, by the identity of each."""

    def __init__(self, parts: list[ReadPart], of_the_file: Remarks, ids: dict[int, str]) -> None:
        self._parts = parts
        self._of_the_file = of_the_file
        self._ids = ids

    def faults(self) -> list[Fault]:
        """Why tables could not be read."""
        return [fault for read in self._parts for fault in self._faults_of(read)]

    def doubts(self) -> list[Fault]:
        """The warnings that name another reading, which may be the cure of a fault."""
        return [
            self._in_words(remark, name, read)
            for read in self._parts
            for name, remark in read.warnings()
            if remark.otherwise
        ]

    def warnings(self) -> list[Fault]:
        """The faults first. If there are too many, the last says how many more."""
        listed = self.faults() + [_as_fault(remark, "") for remark in self._of_the_file.warnings]
        listed += [self._in_words(remark, name, read) for read in self._parts for name, remark in read.warnings()]
        if len(listed) <= MOST_WARNINGS:
            return listed
        more = Fault(rule="limit", message=f"There are {len(listed) - MOST_WARNINGS + 1:,} more warnings.")
        return [*listed[: MOST_WARNINGS - 1], more]

    def parts(self) -> list[FilePart]:
        shown = []
        cells_left = MOST_CELLS_SHOWN
        for read in self._parts:
            part = read.part
            width = min(MOST_COLUMNS, max(1, len(part.columns) or part.width))
            count = min(MOST_ROWS_SHOWN, max(FEWEST_ROWS_SHOWN, cells_left // width))
            rows = [_shown_row(row, width) for row in part.rows[:count]]
            cells_left -= width * len(rows)
            shown.append(
                FilePart(
                    number=read.number,
                    name=read.name[:LONGEST_CELL_SHOWN],
                    tables=[self._ids[id(table)] for table in read.tables if id(table) in self._ids],
                    dice=read.tables[0].dice if read.tables else None,
                    layout=part.layout,
                    columns=part.columns or ["skip"] * width,
                    rows=rows,
                    rows_not_shown=len(part.rows) - len(rows),
                    faults=self._faults_of(read)[:_MOST_OTHER_READINGS],
                    other_readings=_other_readings(read),
                )
            )
        return shown

    def _faults_of(self, read: ReadPart) -> list[Fault]:
        fate = " was left out" if self._ids else ""
        return [self._in_words(remark, name, read, fate) for name, remark in read.faults()]

    def _in_words(self, remark: Remark, name: str, read: ReadPart, fate: str = "") -> Fault:
        fault = _as_fault(remark, f"Table {quoted(name)}{fate}. " if read.tables else "")
        if remark.otherwise is None:
            return fault
        return fault.but(message=f"{fault.message} {self._advice(remark.otherwise, read)}")

    def _advice(self, otherwise: Otherwise, read: ReadPart) -> str:
        is_for_all = len(self._parts) == 1 or otherwise.option in _OPTIONS_FOR_THE_WHOLE_FILE
        part = "" if is_for_all else f"@{read.number}"
        return f"{otherwise.reading}, pass `{otherwise.option}={otherwise.value}{part}`."


def _located(remark: Remark) -> str:
    return f"{remark.where.capitalize()}: {remark.message}" if remark.where else remark.message


def _as_fault(remark: Remark, opening: str) -> Fault:
    return Fault(rule=remark.rule, where=remark.where, message=opening + _located(remark))


def _other_readings(read: ReadPart) -> list[OtherReading]:
    remarks = [remark for _, remark in (*read.faults(), *read.warnings()) if remark.otherwise]
    return [
        OtherReading(message=_located(remark), label=other.reading, option=other.option, value=other.value)
        for remark in remarks[:_MOST_OTHER_READINGS]
        if (other := remark.otherwise)
    ]


def _shown_row(row: PartRow, width: int) -> ShownRow:
    """A title or a note is one cell. Any other row has one for each column."""
    is_in_columns = row.role not in ("title", "note") and not any(row.cells[width:])
    cells = [row.cell(column) for column in range(width)] if is_in_columns else [row.words]
    shortened = [cell if len(cell) <= LONGEST_CELL_SHOWN else f"{cell[: LONGEST_CELL_SHOWN - 1]}…" for cell in cells]
    return ShownRow(number=row.number, role=row.role, cells=shortened)
