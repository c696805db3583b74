"""Tables that stand one under another: one that a page break cut in two, and several that a column names."""

from dataclasses import replace

from tabletopo.tablefiles.cells import dice_in
from tabletopo.tablefiles.found import refuse_too_many_parts
from tabletopo.tablefiles.grid import Part, PartRow
from tabletopo.tablefiles.rolls import Span, follows, is_number, may_be_first, rises, span_of, spans_of

_MOST_SHARED_ROWS = 10
"""Titles, notes and headers, which each table repeats."""


def with_halves_joined(parts: list[Part]) -> list[Part]:
    """A part whose rolls go on from those of the part before is more of the same table."""
    joined: list[Part] = []
    last_roll = None
    for part in parts:
        rolls = _rolls_of(part)
        if last_roll and rolls and follows(last_roll, rolls[0]) and _are_headed_alike(joined[-1], part, rolls[0]):
            _append(joined[-1], part)
        else:
            joined.append(part)
        last_roll = rolls[-1] if rolls else None
    return joined


def _rolls_of(part: Part) -> list[Span]:
    """None unless the first cells of its entries are rolls that rise."""
    entries = part.rows_as("entry")
    if part.is_prose or not entries or not span_of(entries[0].cell(0)):
        return []
    rolls = spans_of(row.cell(0) for row in entries)
    return rolls if rises(rolls) else []


def _are_headed_alike(upper: Part, lower: Part, next_roll: Span) -> bool:
    """A roll that other dice start with, such as the 11 after a D10, needs the same name and header."""
    if may_be_first(next_roll) and (lower.name != upper.name or lower.header.filled != upper.header.filled):
        return False
    dice = dice_in(lower.header.cell(0))
    return dice is None or dice == dice_in(upper.header.cell(0))


def _append(upper: Part, lower: Part) -> None:
    # Each table of a page or a workbook numbers its own rows from 1.
    last_number = upper.rows[-1].number
    shift = last_number if lower.rows[0].number <= last_number else 0
    for row in lower.rows:
        upper.rows.append(replace(row, number=row.number + shift, role="note" if row.role == "title" else row.role))
    upper.surroundings.keys += lower.surroundings.keys
    own_name = "" if lower.name == upper.name else lower.name
    upper.text = "\n".join(filter(None, [upper.text, own_name, lower.text]))


def parted_by_label(part: Part) -> list[Part]:
    """Where the first column names each row's table, and the rolls beside it start again with each name."""
    entries = part.rows_as("entry")
    if not entries or not entries[0].cell(0) or not entries[0].cell(2) or is_number(entries[0].cell(0)):
        return [part]
    head = part.rows[: part.rows.index(entries[0])]
    if len(head) > _MOST_SHARED_ROWS:
        return [part]
    rows_by_label: dict[str, list[PartRow]] = {}
    label = ""
    for row in part.rows[len(head) :]:
        if row.role == "entry" and row.cell(0) and span_of(row.cell(1)):
            label = row.cell(0)
        rows_by_label.setdefault(label, []).append(row)
    if len(rows_by_label) < 2 or not _start_again(list(rows_by_label.values())):
        return [part]
    refuse_too_many_parts(len(rows_by_label))
    return [_labelled(part, label, [*head, *rows]) for label, rows in rows_by_label.items()]


def _start_again(groups: list[list[PartRow]]) -> bool:
    """Whether each has rolls of its own, which begin within those of the first."""
    all_rolls = [spans_of(row.cell(1) for row in rows) for rows in groups]
    if not all(len(rolls) > 1 and rises(rolls) for rolls in all_rolls):
        return False
    first, *others = all_rolls
    return any(rolls[0].low <= first[-1].high and first[0].low <= rolls[-1].high for rolls in others)


def _labelled(part: Part, label: str, rows: list[PartRow]) -> Part:
    """The label becomes the name, and a title that the tables share a note on each."""
    own_rows = []
    for row in rows:
        if row.role == "header" or row.cell(0) == label:
            own_rows.append(replace(row, cells=["", *row.cells[1:]]))
        else:
            own_rows.append(replace(row, cells=[*row.cells], role="note" if row.role == "title" else row.role))
    return Part(own_rows, name=label, surroundings=part.surroundings)
