"""The rows of one sheet as entries: what was typed, in numbers and inches, with no kind yet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tabletopo.collection.cells import is_blank, read_count, read_yes_or_no, tidied
from tabletopo.collection.columns import NAMING_ROLES, Columns, Role, columns_of, is_header
from tabletopo.faults import Fault, either, quoted
from tabletopo.setup.naming import words_of
from tabletopo.setup.sizes import read_measures, unit_in, without_size
from tabletopo.setup.stock_text import read_entry
from tabletopo.tablefiles.grid import Grid, GridRow

MOST_COLUMNS = 40
"""Any further ones are not read."""
_COUNTING_UNITS = {(), ("pc",), ("pcs",), ("piece",), ("count",), ("n",), ("no",)}
_SUMS = {("total",), ("sum",), ("subtotal",), ("grand", "total"), ("total", "piece"), ("in", "all"), ("summe",)}
_LEFT_OUT = {"skip", "ignore", "nothing", "leave out", "left out", "unused", "not used"}
_ROUND = re.compile(r"[\N{LATIN SMALL LETTER O WITH STROKE}\N{DIAMETER SIGN}]|round|diameter|dia\b\.?|across", re.I)
_ROUGHLY = re.compile(r"^(?:[~']|approx\.?|about|ca\.)|(?<=[ \"])(?:long|each)$", re.IGNORECASE)
_SCALE = re.compile(r"[0-9] ?[cm]m", re.IGNORECASE)
"""In a title, "28mm" is the scale of the models."""


class Unreadable(Exception):
    """What is wrong with a row, as the rest of a sentence."""


@dataclass
class Entry:
    where: str
    name: str
    count: int = 1
    kinds: list[str] = field(default_factory=list)
    """What else might tell its kind, the likeliest first."""
    stands_in: str | None = None
    measures: list[float] = field(default_factory=list)
    """None, one or two."""
    has_unit: bool = False
    sections: bool | None = None


@dataclass
class Findings:
    """All that the sheets of a file come to."""

    entries: list[Entry] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add_fault(self, where: str, cause: str) -> None:
        self.faults.append(Fault(rule="collection", where=where.lower(), message=f"{where}: {cause}."))


class Sheet:
    """Reads one grid into the findings."""

    def __init__(self, grid: Grid, findings: Findings, *, is_one_of_many: bool) -> None:
        self._name = grid.name
        rows = (GridRow(row.number, [tidied(cell) for cell in row.cells[:MOST_COLUMNS]]) for row in grid.rows)
        self._rows = [row for row in rows if not all(is_blank(cell) for cell in row.cells)]
        self._findings = findings
        self._is_one_of_many = is_one_of_many
        self._unit: str | None = None
        """That which a title names."""
        self._headers = [place for place, row in enumerate(self._rows) if is_header(row) and not _is_row_of_units(row)]

    @property
    def has_header(self) -> bool:
        return bool(self._headers)

    def _where(self, row: GridRow) -> str:
        return f"Row {row.number} of {quoted(self._name)}" if self._is_one_of_many else f"Row {row.number}"

    def _warn(self, row: GridRow, sentence: str) -> None:
        self._findings.warnings.append(f"{self._where(row)}: {sentence}")

    def read(self) -> None:
        if not self._headers:
            self._read_without_header()
            return
        for title in self._rows[: self._headers[0]]:
            self._note_unit(title)
        for start, end in zip(self._headers, [*self._headers[1:], len(self._rows)], strict=True):
            if rows := self._rows[start + 1 : end]:
                self._read_under(self._rows[start], rows)

    def _note_unit(self, row: GridRow) -> None:
        unit = unit_in(_SCALE.sub("", " ".join(row.filled)))
        if unit in ("cm", "mm"):
            self._unit = unit

    def _read_under(self, header: GridRow, rows: Sequence[GridRow]) -> None:
        columns = columns_of(header, rows)
        if columns.places.keys().isdisjoint(NAMING_ROLES):
            self._findings.add_fault(self._where(header), 'no column names the pieces. Head one with "Name"')
            return
        if columns.unknown:
            unknown = either(quoted(heading) for heading in columns.unknown)
            self._warn(header, f"no use was made of {unknown}. The columns are name, count, size and stands in for.")
        if not columns.places.keys() & {"count", "sections"}:
            self._warn(header, 'there is no column "Count", so each row is one piece.')
        above: Entry | None = None
        for row in rows:
            try:
                entry = self._entry(row, columns, above)
            except Unreadable as unreadable:
                self._findings.add_fault(self._where(row), str(unreadable))
                continue
            if entry:
                self._findings.entries.append(entry)
                above = entry

    def _entry(self, row: GridRow, columns: Columns, above: Entry | None) -> Entry | None:
        """None for a row that lists no piece: units, a subheading, a sum or a note."""
        kind, stands_in = columns.cell(row, "kind"), columns.cell(row, "stands in")
        typed = columns.cell(row, "name") or kind or stands_in
        if _is_row_of_units(row):
            self._note_unit(row)
            return None
        if words_of(row.filled[0]) in _SUMS or words_of(typed) in _SUMS or stands_in.lower() in _LEFT_OUT:
            return None
        if len(row.filled) == 1 and "count" in columns.places:
            self._warn(row, f"{quoted(row.filled[0])} stands alone, with no count or no name, and was left out.")
            return None

        unit = unit_in(columns.cell(row, "unit")) or self._unit
        name, size_in_name = without_size(typed, unit or columns.unit("size") or "in")
        measures = list(_measures(row, columns, unit)) or size_in_name or []
        entry = Entry(self._where(row), name, kinds=[each for each in (kind, name, self._name) if each])
        entry.stands_in = stands_in if stands_in.lower() not in ("", "none", "no") else None
        entry.measures = measures[:2]
        entry.has_unit = bool(unit or columns.units) or any(unit_in(cell) for cell in row.filled if cell != typed)
        if not name and above and measures:
            self._warn(row, f"it has no name, and was taken for more of {quoted(above.name)}.")
            entry.name, entry.kinds, entry.stands_in = above.name, above.kinds, above.stands_in
        elif not name:
            self._warn(row, "it has no name, and was left out.")
            return None
        self._count(entry, row, columns)
        return entry

    def _count(self, entry: Entry, row: GridRow, columns: Columns) -> None:
        """A number under "Sections" is that of each piece's, unless the count already is that number."""
        typed, sections = columns.cell(row, "count"), columns.cell(row, "sections")
        count = read_count(typed) if typed else 1
        if count is None:
            raise Unreadable(f"the count {quoted(typed)} is not a whole number")
        entry.count = count
        entry.sections = True if "section" in typed.lower() else read_yes_or_no(sections)
        if each := read_count(sections):
            entry.sections = True
            entry.count = count if count == each else count * each
        elif not typed and "count" in columns.places:
            self._warn(row, f"{quoted(entry.name)} has no count, and was taken for one piece.")

    def _read_without_header(self) -> None:
        """Each row says for itself what its cells are. Those without a count or a size are titles."""
        has_bare_sizes = False
        for row in self._rows:
            try:
                entry = self._entry_by_content(row)
            except Unreadable as unreadable:
                self._findings.add_fault(self._where(row), str(unreadable))
                continue
            if entry is None:
                self._note_unit(row)
                self._warn(row, f"{quoted(row.filled[0])} has no count, and was left out.")
            elif words_of(entry.name) not in _SUMS:
                self._findings.entries.append(entry)
                has_bare_sizes |= sum(read_measures(cell) is not None for cell in row.filled) > 2
        if has_bare_sizes:
            self._findings.warnings.append("There is no header, so three numbers were read as count, length and width.")

    def _entry_by_content(self, row: GridRow) -> Entry | None:
        cells = [cell for cell in row.filled if not is_blank(cell)]
        if len(cells) == 1:
            return self._entry_in_words(row, cells[0])
        unit = self._unit or "in"
        texts, numbers, sizes = [], [], []
        for cell in cells:
            size = read_measures(cell, unit) or []
            if len(size) > 1:
                sizes.append(size)
            elif size or read_count(cell) is not None:
                numbers.append(cell)
            else:
                texts.append(cell)
        if not texts or not (numbers or sizes):
            return None
        if len(numbers) == 3 and not sizes:
            sizes = [[measure for cell in numbers[1:] for measure in read_measures(cell, unit) or []]]
            numbers = numbers[:1]
        count = read_count(numbers[0]) if numbers else 1
        if len(numbers) > 1 or count is None:
            raise Unreadable("it is not plain which number is the count. Put a header above: name, count, size")
        name, size_in_name = without_size(texts[0], unit)
        measures = (sizes[0] if sizes else size_in_name or [])[:2]
        has_unit = bool(self._unit) or any(unit_in(cell) for cell in cells)
        return Entry(self._where(row), name, count, [name, *texts[1:]], measures=measures, has_unit=has_unit)

    def _entry_in_words(self, row: GridRow, text: str) -> Entry | None:
        """As in "2 hills"."""
        try:
            item = read_entry(text)
        except ValueError:
            return None
        name = item.get("name", item["kind"])
        measures = list(item.get("footprint", {}).values())
        return Entry(self._where(row), name, item["count"], [item["kind"]], measures=measures, has_unit=True)


def _is_row_of_units(row: GridRow) -> bool:
    if any(re.search("[0-9]", cell) or len(words_of(cell)) > 1 for cell in row.filled):
        return False
    return all(unit_in(cell) or words_of(cell) in _COUNTING_UNITS for cell in row.filled)


def _measures(row: GridRow, columns: Columns, unit: str | None) -> Iterator[float]:
    """Those of the first columns that give any. A nought stands for none."""
    groups: tuple[tuple[Role, ...], ...] = (("length", "width", "depth"), ("size",), ("diameter",))
    for roles in groups:
        cells = {role: cell for role in roles if (cell := columns.cell(row, role))}
        unit = next((named for cell in cells.values() if len(cells) > 1 and (named := unit_in(cell))), unit)
        found = [
            inches for role, cell in cells.items() for inches in _cell_measures(cell, role, unit or columns.unit(role))
        ]
        if any(found):
            yield from (inches for inches in found if inches)
            return


def _cell_measures(cell: str, role: Role, unit: str | None) -> list[float]:
    bare, round_marks = _ROUND.subn("", cell)
    measures = read_measures(_ROUGHLY.sub("", bare.strip()), unit or "in")
    if measures is None and role == "size" and not re.search("[0-9]", cell):
        return []  # A word such as "large" is no measure, and no mistake.
    if measures is None:
        example = "12x8" if role == "size" else "7.5"
        raise Unreadable(f"the {role} {quoted(cell)} is not a measure, such as {example} or 30 cm")
    is_round = len(measures) == 1 and (round_marks or role == "diameter")
    return measures * 2 if is_round else measures
