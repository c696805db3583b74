"""Any spreadsheet as grids of text, for readers of things other than roll tables."""

from tabletopo.faults import refuse_over
from tabletopo.packs.decoding import decode
from tabletopo.tablefiles.archive import ZIP_MARK
from tabletopo.tablefiles.delimited import delimited_grid, separator_of
from tabletopo.tablefiles.detecting import refuse_other_files, uploaded_file
from tabletopo.tablefiles.found import MOST_LINES
from tabletopo.tablefiles.grid import Grid
from tabletopo.tablefiles.workbook import workbook_grids


def read_spreadsheet(content: bytes) -> list[Grid]:
    """A grid for each sheet of a workbook, or one without a name for CSV and its kin. Refuses any other file."""
    content = uploaded_file(content)
    refuse_other_files(content)
    if content.startswith(ZIP_MARK):
        return workbook_grids(content)
    text, _ = decode(content)
    refuse_over(text.count("\n"), MOST_LINES, "lines in a file")
    return [delimited_grid(text, separator_of(text, known_to_be_a_grid=True) or ",")]
