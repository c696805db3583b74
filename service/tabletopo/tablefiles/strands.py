"""Which columns of a part make each of its tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabletopo.tablefiles.blocks import Block, Numbers, blocks_of
from tabletopo.tablefiles.cells import dice_in
from tabletopo.tablefiles.grid import Part
from tabletopo.tablefiles.rolls import may_be_first, overlap, spans_of


@dataclass
class Strand:
    """A column of rolls or weights, or none, with the columns of the results that it leads to."""

    block: Block
    numbers: Numbers | None
    name_column: int


def grouped_strands(part: Part) -> list[list[Strand]]:
    """The strands of each table. Blocks side by side are one table if their rolls go on."""
    groups: list[list[Strand]] = []
    was_single = False
    for block in blocks_of(part.columns):
        all_numbers: Sequence[Numbers | None] = block.numbers or [None]
        strands = [Strand(block, numbers, name) for numbers in all_numbers for name in block.names]
        if was_single and len(strands) == 1 and _goes_on(part, groups[-1], strands[0]):
            groups[-1] += strands
        else:
            groups += [[strand] for strand in strands]
        was_single = len(strands) == 1
    return groups


def _goes_on(part: Part, earlier: list[Strand], later: Strand) -> bool:
    first = earlier[0]
    if first.numbers is None or later.numbers is None or first.numbers.role != later.numbers.role:
        return False
    header = part.header
    if later.numbers.role == "weight":
        return header.cell(first.name_column) == header.cell(later.name_column)
    dice = {dice_in(header.cell(numbers.column)) for numbers in (first.numbers, later.numbers)}
    if len({named.removeprefix("1") for named in dice if named}) > 1:
        return False
    entries = part.rows_as("entry")
    opening = spans_of(row.cell(first.numbers.column) for row in entries)
    further = spans_of(row.cell(later.numbers.column) for row in entries)
    if not opening or not further:
        return True
    start = min(further)
    is_taken = any(overlap([span, start]) for span in opening)
    return not (start.low < min(opening).low or (is_taken and may_be_first(start)))
