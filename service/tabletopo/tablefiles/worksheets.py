"""The cells of a workbook's sheets, as text.

Only the parts that hold cells are read. openpyxl's own reader builds an object for every style, name and range in a
file, which a few kilobytes can make cost minutes, so it serves here only for number formats and dates.
"""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from tabletopo.faults import refuse_over
from tabletopo.tablefiles.archive import Archive, Attributes, PartReader, resolve_path
from tabletopo.tablefiles.found import refuse_too_much_text
from tabletopo.tablefiles.grid import MOST_COLUMNS, Grid, GridRow
from tabletopo.tablefiles.markup import from_html

MOST_SHEETS = 100
MOST_ROWS = 100_000
_LONGEST_NUMBER_FORMAT = 255
"""Excel's own limit."""
_MANIFEST = "[Content_Types].xml"
_USUAL_WORKBOOK = "xl/workbook.xml"
_STYLES = "xl/styles.xml"


def read_worksheets(content: bytes) -> Iterator[Grid]:
    """Each sheet's rows that hold anything. Raises the errors of zip, XML and numbers if the file is damaged."""
    archive = Archive(content)
    manifest = _Manifest()
    archive.read(_MANIFEST, manifest)
    contents = _Contents()
    archive.read(manifest.workbook, contents)
    sheets = _sheet_paths(archive, manifest.workbook, contents)
    refuse_over(len(sheets), MOST_SHEETS, "sheets")
    strings = _SharedStrings()
    if manifest.shared_strings:
        archive.read(manifest.shared_strings, strings)
    styles = _Styles()
    if _STYLES in archive.paths:
        archive.read(_STYLES, styles)
    cells = _Cells(strings, styles, counts_days_from_1904=contents.counts_days_from_1904)
    for name, path in sheets:
        archive.read(path, cells)
        yield Grid(name, cells.take_rows())


@dataclass
class _Manifest(PartReader):
    """Where the main parts are."""

    workbook: str = _USUAL_WORKBOOK
    shared_strings: str | None = None

    def start(self, name: str, parent: str, attributes: Attributes) -> None:
        if name != "Override":
            return
        path = attributes["PartName"].removeprefix("/")
        if attributes["ContentType"].endswith(".main+xml"):
            self.workbook = path
        elif attributes["ContentType"].endswith(".sharedStrings+xml"):
            self.shared_strings = path


@dataclass
class _Contents(PartReader):
    """The workbook's list of sheets."""

    sheets: list[tuple[str, str]] = field(default_factory=list)
    """The name of each, and the id of the relationship that leads to its part."""
    counts_days_from_1904: bool = False

    def start(self, name: str, parent: str, attributes: Attributes) -> None:
        if name == "workbookPr" and parent == "workbook":
            self.counts_days_from_1904 |= attributes.get("date1904") in ("1", "true")
        elif name == "sheet":
            for attribute, value in attributes.items():
                if attribute.endswith(":id") and value:
                    self.sheets.append((attributes["name"], value))


@dataclass
class _Relationships(PartReader):
    source: str
    paths: dict[str, str | None] = field(default_factory=dict)
    """By id. None for a sheet that is only a chart."""

    def start(self, name: str, parent: str, attributes: Attributes) -> None:
        if name == "Relationship":
            is_chart = "chartsheet" in attributes["Type"]
            self.paths[attributes["Id"]] = None if is_chart else resolve_path(attributes["Target"], self.source)


def _sheet_paths(archive: Archive, workbook: str, contents: _Contents) -> list[tuple[str, str]]:
    """The name and the part of each sheet that has cells."""
    folder, filename = posixpath.split(workbook)
    relationships = _Relationships(workbook)
    archive.read(posixpath.join(folder, "_rels", f"{filename}.rels"), relationships)
    sheets = []
    for name, relationship in contents.sheets:
        path = relationships.paths[relationship]
        if path is not None and path in archive.paths:
            sheets.append((name, path))
    return sheets


def _is_string_text(name: str, parent: str) -> bool:
    """Whether an element holds text of a string, and not the guide to its pronunciation."""
    return name == "t" and parent != "rPh"


@dataclass
class _SharedStrings(PartReader):
    _markup: list[str] = field(default_factory=list)
    _pieces: list[str] = field(default_factory=list)
    _plain: dict[int, str] = field(default_factory=dict)

    def text(self, text: str, name: str, parent: str) -> None:
        if _is_string_text(name, parent):
            self._pieces.append(text)

    def end(self, name: str) -> None:
        if name == "si":
            # `_x005F_` is an escaped underscore.
            self._markup.append("".join(self._pieces).replace("x005F_", ""))
            self._pieces.clear()

    def plain(self, index: int) -> str:
        if index not in self._plain:
            self._plain[index] = from_html(self._markup[index])
        return self._plain[index]


@dataclass
class _Styles(PartReader):
    """Number formats, which are all that tells a date from a number."""

    _formats: dict[int, str] = field(default_factory=lambda: dict(BUILTIN_FORMATS))
    _format_ids: list[int] = field(default_factory=list)
    _date_formats: dict[int, str | None] = field(default_factory=dict)

    def start(self, name: str, parent: str, attributes: Attributes) -> None:
        if name == "numFmt" and parent == "numFmts":
            self._formats[int(attributes["numFmtId"])] = attributes["formatCode"][:_LONGEST_NUMBER_FORMAT]
        elif name == "xf" and parent == "cellXfs":
            self._format_ids.append(int(attributes.get("numFmtId", 0)))

    def date_format(self, style: int) -> str | None:
        """A style's number format, if it is one for dates or times."""
        if not 0 <= style < len(self._format_ids):
            return None
        format_id = self._format_ids[style]
        if format_id not in self._date_formats:
            code = self._formats.get(format_id, "")
            self._date_formats[format_id] = code if is_date_format(code) else None
        return self._date_formats[format_id]


class _Cells(PartReader):
    """Reads one sheet after another. A sheet's own note of its size may be wrong, and is ignored."""

    def __init__(self, strings: _SharedStrings, styles: _Styles, *, counts_days_from_1904: bool) -> None:
        self._strings = strings
        self._styles = styles
        self._epoch = MAC_EPOCH if counts_days_from_1904 else WINDOWS_EPOCH
        self._rows_in_earlier_sheets = 0
        self._characters = 0
        self._rows: list[GridRow] = []
        self._last_row_number = 0
        self._row = GridRow(0, [])
        self._column = 0
        self._cell: Attributes = {}
        self._pieces: list[str] = []

    def take_rows(self) -> list[GridRow]:
        """The rows of the sheet that was just read."""
        rows = self._rows
        self._rows_in_earlier_sheets += self._last_row_number
        self._rows = []
        self._last_row_number = 0
        self._row = GridRow(0, [])
        return rows

    def start(self, name: str, parent: str, attributes: Attributes) -> None:
        if name == "c":
            self._column = coordinate_to_tuple(attributes["r"])[1] if attributes.get("r") else self._column + 1
            self._cell = attributes
            self._pieces = []
        elif name == "row":
            number = int(float(attributes["r"])) if "r" in attributes else self._row.number + 1
            refuse_over(self._rows_in_earlier_sheets + number, MOST_ROWS, "rows in a workbook")
            self._row = GridRow(number, [])
            self._column = 0

    def text(self, text: str, name: str, parent: str) -> None:
        is_inline = self._cell.get("t") == "inlineStr"
        is_value = _is_string_text(name, parent) if is_inline else name == "v"
        if is_value:
            self._pieces.append(text)

    def end(self, name: str) -> None:
        # One column past the limit is kept, so that a table that is too wide is seen to be.
        if name == "c" and self._pieces and self._column <= MOST_COLUMNS + 1:
            self._put(self._cell_text("".join(self._pieces)))
        elif name == "row" and self._row.number > self._last_row_number:
            self._last_row_number = self._row.number
            if self._row.cells:
                self._rows.append(self._row)

    def _put(self, text: str) -> None:
        if not text:
            return
        self._characters += len(text)
        refuse_too_much_text(self._characters)
        cells = self._row.cells
        cells += [""] * (self._column - len(cells))
        cells[self._column - 1] = text

    def _cell_text(self, value: str) -> str:
        match self._cell.get("t", "n"):
            case "s":
                return self._strings.plain(int(value))
            case "n":
                return self._number_text(value)
            case "b":
                return str(bool(int(value)))
            case "d":
                return _date_text(from_ISO8601(value))
        return from_html(value)

    def _number_text(self, value: str) -> str:
        number = float(value) if any(sign in value for sign in ".eE") else int(value)
        date_format = self._styles.date_format(int(self._cell.get("s") or 0))
        if date_format:
            try:
                return _date_text(from_excel(number, self._epoch, timedelta=is_timedelta_format(date_format)))
            except (OverflowError, ValueError):
                return "#VALUE!"
        if isinstance(number, float):
            return f"{number:.6f}".rstrip("0").rstrip(".")
        return str(number)


def _date_text(moment: object) -> str:
    """A date without its time of day. A time alone, or a duration, stays whole."""
    return f"{moment:%Y-%m-%d}" if isinstance(moment, date) else str(moment)
