"""What stands round the edge of a grid and is no row or column of its table."""

from string import ascii_uppercase

from tabletopo.tablefiles.grid import PartRow
from tabletopo.tablefiles.rolls import is_number, span_of

_ROWS_SEARCHED_FOR_AN_AXIS = 3


def without_rulers(rows: list[PartRow]) -> list[PartRow]:
    """A spreadsheet that is saved as a web page shows its A, B, C along the top, and its row numbers down the side."""
    if len(rows) < 2:
        return rows
    top, *body = rows
    has_letters = not top.cell(0) and len(top.filled) > 1 and top.filled == list(ascii_uppercase[: len(top.filled)])
    is_numbered = all(row.cell(0) == str(number) for number, row in enumerate(body, start=1))
    # Without a header of its own, it is as likely a table with columns A, B and C.
    if not has_letters or not is_numbered or not any(span_of(cell) for row in body for cell in row.cells[1:3]):
        return rows
    return [PartRow(int(row.cell(0)), row.cells[1:]) for row in body if any(row.cells[1:])]


def with_side_title_on_top(rows: list[PartRow]) -> list[PartRow]:
    """A grid of two dice may have a title such as "First die" in a column of its own, left of its rolls."""
    axis = next(filter(_is_a_top_axis, rows[:_ROWS_SEARCHED_FOR_AN_AXIS]), None)
    if axis is None:
        return rows
    above = rows[: rows.index(axis)]
    body = rows[len(above) + 1 :]
    titles = {row.cell(0) for row in body} - {""}
    if len(titles) != 1 or any(map(is_number, titles)) or not all(span_of(row.cell(1)) for row in body):
        return rows
    title = PartRow(axis.number, [*titles])
    return [*above, title, *(PartRow(row.number, row.cells[1:]) for row in (axis, *body))]


def _is_a_top_axis(row: PartRow) -> bool:
    return not any(row.cells[:2]) and len(row.filled) > 1 and all(map(span_of, row.filled))
