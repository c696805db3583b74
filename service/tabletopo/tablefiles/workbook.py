"""Excel workbooks. Each sheet may hold tables."""

import re
import zipfile
import zlib
from xml.parsers.expat import ExpatError

from tabletopo.faults import refusal
from tabletopo.tablefiles.cells import dice_in
from tabletopo.tablefiles.found import refuse_too_many_parts
from tabletopo.tablefiles.grid import Grid, Part
from tabletopo.tablefiles.rolls import is_number
from tabletopo.tablefiles.splitting import split_grid
from tabletopo.tablefiles.stacking import with_halves_joined

DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, EOFError, LookupError, OverflowError, RuntimeError, ValueError)
"""What a damaged or encrypted workbook raises, in its archive, its XML, its references or its numbers."""
_DEFAULT_SHEET_NAME = re.compile(r"(Sheet|Tabelle|Feuil|Hoja) ?[0-9]*")


def workbook_grids(content: bytes) -> list[Grid]:
    """A grid for each sheet, under the sheet's name."""
    # openpyxl is large, so a process loads it only when it first meets a workbook.
    from tabletopo.tablefiles.worksheets import read_worksheets

    try:
        return list(read_worksheets(content))
    except DAMAGE:
        message = "This is not a sound .xlsx workbook. Save it again as .xlsx, or as CSV."
        raise refusal("invalid", message, rule="xlsx") from None


def read_workbook(content: bytes) -> list[Part]:
    """Where some tables have rolls or weights, a bare list is more likely a sheet of notes."""
    parts: list[Part] = []
    for grid in workbook_grids(content):
        if _DEFAULT_SHEET_NAME.fullmatch(grid.name):
            grid.name = ""
        parts += split_grid(grid)
        refuse_too_many_parts(len(parts))
    for part in parts:
        has_numbers = any(is_number(cell) for row in part.rows_as("header", "entry") for cell in row.cells)
        part.is_doubtful = not has_numbers and not dice_in(part.header.words)
    return with_halves_joined(parts)
