import pytest

from tabletopo.tablefiles.spreadsheets import read_spreadsheet
from tests.worst_files import raw_workbook, sheet_row

FILES = {
    "commas": b'kind,length\nhill,"12,5"\n',
    "semicolons": b"kind;length\r\nhill; 12,5 \r\n;\r\n",
    "tabs in UTF-16": "kind\tlength\nhill\t12,5".encode("utf-16"),
    "workbook": raw_workbook(sheet_row("kind", "length") + sheet_row("hill", "12,5")),
}


@pytest.mark.parametrize("kind", FILES)
def test_any_spreadsheet_gives_its_numbered_rows_of_text(kind):
    (grid,) = read_spreadsheet(FILES[kind])
    assert grid.rows == [(1, ["kind", "length"]), (2, ["hill", "12,5"])]
