"""Tables from rows of cells, wherever the cells came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from tabletopo.faults import quoted
from tabletopo.formats.tables import cells as c
from tabletopo.formats.tables.found import Found, Row

Line = tuple[int, list[str]]
"""A row's number in its file, and its cells."""

WIDEST = 60
ROLL = re.compile(r"(?:dice:? ?|die |roll:? ?)?(?:rolls?|range|dice|die|score|total|wurf)?")
WEIGHT = re.compile(r"(?:weights?|weighting|chances?|odds|probability|frequency|ways|percent|gewicht|%)(?: ?\(?%\)?)?")
LOW, HIGH = re.compile(r"(?:roll )?(?:min|minimum|from|low)"), re.compile(r"(?:roll )?(?:max|maximum|to|high)")
NAME = re.compile(r"name|results?|entry|item|outcome")
TEXT = re.compile(r"text|description|effects?|details?|rules?|notes?|")


def names_rolls(cell: str) -> bool:
    """Whether a cell heads a column of rolls, as `2D6`, `dice: d100` and `Roll (d20)` do."""
    words = c.tidy(cell.replace("*", "+"))
    rest = re.sub(r"[()`]|\bresults?\b", "", c.DICE.sub("", words)).strip()
    return bool(words and ROLL.fullmatch(rest) and (rest or c.DICE.search(words)))


def is_number(cell: str) -> bool:
    return c.roll_ends(cell) is not None or c.is_date(cell) or c.weight(cell) is not None


def is_header(cells: Sequence[str]) -> bool:
    labelled = any(
        names_rolls(cell) or any(label.fullmatch(c.tidy(cell)) for label in (WEIGHT, NAME, LOW)) for cell in cells
    )
    return labelled and not any(map(is_number, cells))


def read_grid(lines: Sequence[Line], name: str = "", *, headed: bool = False) -> Iterator[Found]:
    """Each table in a grid. `headed` says that the first row is a header, whatever it holds."""
    lines = [(number, [cell.strip() for cell in cells]) for number, cells in lines if any(map(str.strip, cells))]
    lines = _upright(lines)
    numbered = any(is_number(cell) for _, cells in lines[:50] for cell in cells)
    titles: list[Line] = []
    header: list[str] = []
    body: list[Line] = []
    for count, (number, cells) in enumerate(lines):
        filled = [cell for cell in cells if cell]
        under_header = body or (is_header(header) and not is_header(cells) and sum(map(bool, header)) > 1)
        if numbered and not under_header and not any(map(is_number, cells)):
            header = cells if len(filled) > 1 or is_header(cells) else header
            titles += [] if header is cells else [(number, filled)]
        elif not body and not header and (is_header(cells) or (headed and count == 0 and not numbered)):
            header = cells
        elif body and numbered and len(filled) > 1 and is_header(cells):
            notes = _trailing_notes(body)
            if cells != header or notes or _restarts(body, lines[count + 1 : count + 2]):
                yield _table(name, titles, header, body)
                titles, header, body = notes, cells, []
        else:
            body.append((number, cells))
    if body:
        notes = _trailing_notes(body) if numbered else []
        found = _table(name, titles, header, body)
        for number, cells in notes:
            found.warn("ignored", f"row {number}", f"{quoted(cells[0])} stands below the table, and was left out.")
        yield found


def _upright(lines: Sequence[Line]) -> Sequence[Line]:
    """A table with its rolls along the top row, turned so that they run down."""
    if not 2 <= len(lines) <= 3:
        return lines
    (number, top), below = lines[0], [cell for _, cells in lines[1:] for cell in cells]
    if sum(map(is_number, top)) < max(2, sum(map(bool, top)) - 1) or any(map(is_number, below)):
        return lines
    return [
        (number, list(column)) for column in zip_longest(*(cells for _, cells in lines), fillvalue="") if any(column)
    ]


def _trailing_notes(body: list[Line]) -> list[Line]:
    """Take from the end of a table the rows that hold a single remark, or its totals."""
    notes: list[Line] = []
    while len(body) > 1:
        filled = [cell for cell in body[-1][1] if cell]
        if not ((len(filled) == 1 and not re.match(r"\W*[0-9]", filled[0])) or c.tidy(filled[0]) in ("total", "sum")):
            break
        notes.insert(0, (body.pop()[0], filled))
    return notes


def _restarts(body: list[Line], following: Sequence[Line]) -> bool:
    """A header that is repeated for a new page does not begin a new table."""
    return any(cells[0] == later[0] for _, cells in body for _, later in following)


@dataclass
class _Columns:
    roll: int | None = None
    high: int | None = None
    weight: int | None = None


def _table(name: str, titles: list[Line], header: list[str], body: list[Line]) -> Found:
    heading = [cells[0].lstrip("# ") for _, cells in titles]
    found = Found(body[0][0], heading[0] if heading else name, "\n".join(heading[1:]))
    if (width := max(len(cells) for cells in (header, *(cells for _, cells in body)))) > WIDEST:
        found.fault("limit", None, f"It has {width:,} columns; the limit is {WIDEST}.")
        return found
    header = header + [""] * (width - len(header))
    body = [(number, cells + [""] * (width - len(cells))) for number, cells in body]
    header, body = _unfolded(found, header, body)
    columns = _columns(found, header, body)
    named = [] if columns.roll is None else [header[columns.roll]]
    found.dice = next(filter(None, map(c.dice_in, [*named, *heading, *filter(names_rolls, header[:1])])), None)
    taken = (columns.roll, columns.high, columns.weight)
    if columns.roll is not None and columns.weight is not None:
        counted = [cells[columns.roll] for _, cells in body] == [str(n + 1) for n in range(len(body))]
        unused = columns.roll if counted and not found.dice else columns.weight
        found.warn("ignored", None, f"It has both rolls and weights. The column {quoted(header[unused])} was not used.")
        columns = _Columns(weight=columns.weight) if unused == columns.roll else columns
    rest = [at for at in range(len(header)) if at not in taken and any(cells[at] for _, cells in body)]
    # A column of row numbers before the rolls is no result.
    rest = [at for at in rest if at > (columns.roll or 0) or not all(is_number(cells[at]) for _, cells in body)]
    rest.sort(key=lambda at: not NAME.fullmatch(c.tidy(header[at])))
    if not rest:
        found.fault("no-results", None, "It has rolls and no results.")
    for number, cells in body if rest else ():
        extras = [(header[at], cells[at]) for at in rest[1:] if cells[at]]
        more = "\n".join(cell if TEXT.fullmatch(c.tidy(label)) else f"{label}: {cell}" for label, cell in extras)
        found.rows.append(_row(found, Row(f"row {number}", *c.name_and_text(cells[rest[0]], more)), cells, columns))
    if not found.name and rest and not NAME.fullmatch(c.tidy(header[rest[0]])):
        found.name = header[rest[0]]
    return found


def _unfolded(found: Found, header: list[str], body: list[Line]) -> tuple[list[str], list[Line]]:
    """A table printed in several blocks side by side, as one block."""
    starts = [at for at, cell in enumerate(header) if names_rolls(cell) and cell == header[0]]
    if len(starts) < 2:
        return header, body
    if all(cells[at] == cells[0] for _, cells in body for at in starts):
        found.warn(
            "side-by-side", None, "Its blocks have the same rolls, and were read as one table with more columns."
        )
        kept = [at for at in range(len(header)) if at not in starts[1:]]
        return [header[at] for at in kept], [(number, [cells[at] for at in kept]) for number, cells in body]
    width = starts[1]
    blocks = [(number, (cells + [""] * width)[at : at + width]) for at in starts for number, cells in body]
    return header[:width], [(number, cells) for number, cells in blocks if any(cells)]


def _columns(found: Found, header: list[str], body: list[Line]) -> _Columns:
    def labelled(label: re.Pattern[str]) -> int | None:
        return next((at for at, cell in enumerate(header) if label.fullmatch(c.tidy(cell))), None)

    numeric = [at for at in range(len(header)) if 2 * sum(is_number(cells[at]) for _, cells in body) >= len(body)]
    weight, low, high = labelled(WEIGHT), labelled(LOW), labelled(HIGH)
    if low is not None and high is not None:
        return _Columns(low, high, weight)
    some = [at for at, cell in enumerate(header) if names_rolls(cell) and any(is_number(row[at]) for _, row in body)]
    roll = next(iter(some or [at for at in numeric if at != weight and (at == 0 or weight is None)]), None)
    if roll is None or some or not any(cells[at] for _, cells in body for at in range(roll)):
        return _Columns(roll, None, weight)
    # Numbers after the names, under no telling header, may be rolls, weights or just more about each row.
    cells = [row[roll] for _, row in body]
    if not all(cell.isdecimal() for cell in cells):
        return _Columns(roll) if all(c.roll_ends(cell) for cell in cells) else _Columns()
    found.fault("ambiguous", None, f"Column {roll + 1} may hold rolls or weights. Head it Roll or Weight.")
    return _Columns(roll)


def _row(found: Found, row: Row, cells: list[str], columns: _Columns) -> Row:
    if columns.roll is not None:
        cell = cells[columns.roll]
        cell += f" to {cells[columns.high]}" if columns.high is not None and cells[columns.high] else ""
        row.ends = None if c.is_date(cell) else c.roll_ends(cell)
        if c.is_date(cell):
            advice = "Format the column as text, and type the range again."
            found.fault("date", row.where, f"{quoted(cell)} is a range that a spreadsheet turned into a date. {advice}")
        elif row.ends is None:
            found.fault(
                "roll", row.where, f"{quoted(cell)} is no roll such as 7, 2-4 or 10+." if cell else "It has no roll."
            )
    elif columns.weight is not None:
        row.weight = c.weight(cells[columns.weight])
        if row.weight is None:
            found.fault("weight", row.where, f"{quoted(cells[columns.weight])} is no weight such as 3 or 12.5%.")
    return row
