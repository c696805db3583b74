"""Excel workbooks. Each sheet may hold tables."""

import io
import re
import warnings
import zipfile
from datetime import date
from itertools import islice

from tabletopo.faults import Refusal, quoted, refusal, refuse_over
from tabletopo.formats.tables.found import Found
from tabletopo.formats.tables.grids import WIDEST, Line, read_grid
from tabletopo.formats.tables.markup import from_html

MOST_UNPACKED = 8 * 1024 * 1024
MOST_ROWS = 100_000
MOST_SHEETS = 100


def read_workbook(data: bytes) -> list[Found]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            refuse_over(sum(member.file_size for member in archive.infolist()), MOST_UNPACKED, "bytes once unzipped")
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(data)
    except Refusal:
        raise
    except Exception:
        # A damaged workbook fails deep within the zip, XML and openpyxl readers, with any sort of error.
        message = "This is not a sound .xlsx workbook. Save it again as .xlsx, or as CSV."
        raise refusal("invalid", message, rule="xlsx") from None
    tables = [found for name, lines in sheets for found in read_grid(lines, name)]
    numbered = [found for found in tables if found.faults or any(row.ends or row.weight for row in found.rows)]
    for notes in (found for found in tables if numbered and found not in numbered):
        numbered[0].warn("ignored", None, f"The sheet {quoted(notes.name)} has no rolls or weights, and was left out.")
    return numbered or tables


def _sheets(data: bytes) -> list[tuple[str, list[Line]]]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    refuse_over(len(book.worksheets), MOST_SHEETS, "sheets")
    sheets, count = [], 0
    for sheet in book.worksheets:
        # A sheet's own note of its size may be wrong, and would hide rows.
        sheet.reset_dimensions()
        lines = []
        for number, row in enumerate(islice(sheet.iter_rows(max_col=WIDEST + 1, values_only=True), MOST_ROWS + 1), 1):
            refuse_over(count := count + 1, MOST_ROWS, "rows in a workbook")
            cells = [_text(value) for value in row] if any(value is not None for value in row) else []
            while cells and not cells[-1]:
                cells.pop()
            lines.append((number, cells))
        sheets.append(("" if re.fullmatch(r"(Sheet|Tabelle|Feuil|Hoja) ?[0-9]*", sheet.title) else sheet.title, lines))
    return sheets


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    return "" if value is None else from_html(str(value))
