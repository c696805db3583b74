"""A table's name, notes and dice, from what stands round its entries."""

from collections.abc import Sequence

from tabletopo.tablefiles.cells import dice_in
from tabletopo.tablefiles.found import FoundTable
from tabletopo.tablefiles.grid import Part, PartRow
from tabletopo.tablefiles.headers import meaning_of
from tabletopo.tablefiles.prose import title_and_note
from tabletopo.tablefiles.rolls import is_number
from tabletopo.tablefiles.strands import Strand

_MOST_NOTES_SEARCHED_FOR_DICE = 6


class Heading:
    """A table's name and notes, from the titles of its part and the labels that its results do not repeat."""

    def __init__(self, part: Part, titles: list[PartRow], own_columns: Sequence[int]) -> None:
        self.titles: list[str] = []
        self.notes: list[str] = []
        self.has_own_title = False
        """Whether a title stands over its columns, and others over those of its neighbours."""
        for row in titles:
            cells = row.filled
            if len(cells) > 1 and (own := [row.cell(column) for column in own_columns if row.cell(column)]):
                self.has_own_title = own != cells
                cells = own + [cell for cell in row.cells[len(part.columns) :] if cell]
            self.titles += cells
        name, *self.notes = self.titles or [part.name]
        if part.is_prose:
            name, note = title_and_note(name)
            self.notes.append(note)
        self.name = name.lstrip("# ").rstrip(": ")

    def add_label(self, label: str, *, tells_tables_apart: bool) -> None:
        if not label or label.casefold() in self.name.casefold():
            return
        if not self.name:
            self.name = label.rstrip(": ")
        elif tells_tables_apart and not self.has_own_title:
            self.name = f"{self.name}: {label}"
        elif label not in self.notes:
            self.notes.append(label)


def headed_table(part: Part, strands: list[Strand], *, is_alone: bool) -> FoundTable:
    first = strands[0]
    header = part.header
    own_columns = [column for strand in strands for column in strand.block.columns]
    heading = Heading(part, part.rows_as("title"), [] if is_alone else own_columns)
    number_columns = [strand.numbers.column for strand in strands if strand.numbers]
    has_rival_rolls = len(first.block.numbers) > 1
    labelled = [strand.name_column for strand in strands]
    labelled = number_columns + labelled if has_rival_rolls else labelled + number_columns
    labelled += [column for column in own_columns if not any(row.cell(column) for row in part.rows_as("entry"))]
    for position, column in enumerate(labelled):
        is_telling = not is_alone and (position == 0 or (has_rival_rolls and len(first.block.names) > 1))
        for row in part.rows_as("header"):
            is_the_span_of_its_rolls = column in number_columns and not has_rival_rolls and is_number(row.cell(column))
            # Over results, Low is a name and not the end of a range.
            meaning = meaning_of(row.cell(column))
            says_only_its_role = meaning and (column != first.name_column or meaning not in ("min", "max"))
            if not is_the_span_of_its_rolls and not says_only_its_role:
                heading.add_label(row.cell(column), tells_tables_apart=is_telling)
    notes = [_note_text(part, row) for row in part.rows_as("note")]
    roll_labels = [header.cell(column) for column in number_columns[:1]]
    if not number_columns and meaning_of(header.cell(0)) == "roll":
        roll_labels = [header.cell(0)]
    named_dice = [*map(dice_in, [*roll_labels, *heading.titles]), part.dice]
    nearby = [*(header.cell(column) for column in labelled), *part.surroundings.lines, part.name]
    nearby += notes[-_MOST_NOTES_SEARCHED_FOR_DICE:]
    return FoundTable(
        name=heading.name,
        text="\n".join(filter(None, [part.text, *heading.notes, *notes])),
        dice=next(filter(None, named_dice), None),
        dice_nearby=list(dict.fromkeys(filter(None, map(dice_in, nearby)))),
        keys=part.surroundings.keys,
        allows_overlaps_and_gaps=part.allows_overlaps_and_gaps,
    )


def _note_text(part: Part, row: PartRow) -> str:
    words = row.words.lstrip("# ")
    return words.replace("\\n", "\n") if part.is_prose else words
