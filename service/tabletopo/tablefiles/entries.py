"""The tables of one part, once its rows and columns have their roles."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from tabletopo.faults import quoted
from tabletopo.tablefiles.blocks import Numbers, blocks_of
from tabletopo.tablefiles.cells import DICE, is_placeholder, name_and_text, tidy
from tabletopo.tablefiles.columns import guess_columns
from tabletopo.tablefiles.corrections import PartCorrections
from tabletopo.tablefiles.found import FoundTable, Row, Tally
from tabletopo.tablefiles.grid import MOST_COLUMNS, Link, Part, PartRow, RowRole
from tabletopo.tablefiles.headers import meaning_of
from tabletopo.tablefiles.headings import Heading, headed_table
from tabletopo.tablefiles.layouts import set_upright
from tabletopo.tablefiles.prose import Paragraph, names_and_texts, paragraph_of
from tabletopo.tablefiles.remarks import Otherwise, Remarks
from tabletopo.tablefiles.rolls import Ends, is_date, is_number, is_run, is_signed, read_rolls, spans_of
from tabletopo.tablefiles.strands import Strand, grouped_strands
from tabletopo.tablefiles.weights import DecimalMark, doubtful_weight, likely_decimal_mark, read_weight

_WORDS_FOR_A_SUM = ("total", "totals", "sum", "summe", "gesamt")
_OPEN_END = re.compile(r"\+|or more|and (?:up|above)|∞")
_MARKED_AS_A_NOTE = re.compile(r"[*†]|# |(?:notes?|n\.?b|source)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]{3}")
_DITTO_MARKS = {'"', "\N{RIGHT DOUBLE QUOTATION MARK}", "\N{DITTO MARK}", "ditto", "Ditto"}
_LONGEST_AMOUNT = 40


def read_part(part: Part, corrections: PartCorrections, tally: Tally) -> list[FoundTable]:
    """At least one table. Leaves in the part how it was read, and what concerns all its tables."""
    for row in part.rows:
        if row.number in corrections.rows:
            row.role = corrections.rows[row.number]
            row.is_settled = True
    # A warning about a row is answered by the caller's word on it.
    answered = {f"{part.row_noun} {number}" for number in corrections.rows}
    part.remarks.warnings = [warning for warning in part.remarks.warnings if warning.where not in answered]
    set_upright(part, corrections.layout)
    _give_columns_their_roles(part, corrections)
    if part.remarks.faults:
        tally.count_tables(1)
        return [
            FoundTable(name=Heading(part, part.rows_as("title"), range(0)).name, remarks=Remarks(part.remarks.faults))
        ]
    _find_modifiers(part)
    _find_notes(part)
    _repeat_at_ditto_marks(part)
    _tell_of_overflow(part)
    groups = grouped_strands(part)
    tally.count_tables(len(groups))
    decimal_mark = corrections.decimal_mark or _decimal_mark(part)
    tables = []
    for strands in groups:
        table = headed_table(part, strands, is_alone=len(groups) == 1)
        tally.count_notes(table)
        table.dice = corrections.dice or table.dice
        for strand in strands:
            _StrandReader(part, strand, table, decimal_mark).add_rows(tally)
        tables.append(table)
    return tables


def _give_columns_their_roles(part: Part, corrections: PartCorrections) -> None:
    width = part.width
    if width > MOST_COLUMNS:
        part.remarks.fault("limit", None, f"It has {width:,} columns; the limit is {MOST_COLUMNS}.")
        return
    if not part.rows_as("entry"):
        part.remarks.fault("limit", None, "It has no rows.")
    elif len(corrections.columns) > width:
        part.remarks.fault("columns", None, f"It has {width} columns, and `columns` names {len(corrections.columns)}.")
    elif corrections.columns:
        part.columns = [*corrections.columns]
        part.columns += ["text"] * (width - len(part.columns))
    elif not part.columns:
        part.columns = guess_columns(part)
    if "name" not in part.columns and not part.remarks.faults:
        part.remarks.fault("no-results", None, "It has rolls and no results.")


def _find_modifiers(part: Part) -> None:
    """Rows such as "+1, if outnumbered" under a table of plain rolls are notes on it."""
    if part.columns[0] != "roll":
        return
    entries = part.rows_as("entry")
    signed = list(takewhile(lambda row: is_signed(row.cell(0)) and not row.is_settled, reversed(entries)))
    if is_signed(entries[0].cell(0)) or is_run(sorted(spans_of(row.cell(0) for row in entries))):
        return
    for row in reversed(signed):
        _recast(part, row, "note", "is like a modifier, and was read as a note on the table")


def _repeat_at_ditto_marks(part: Part) -> None:
    for above, row in pairwise(part.rows_as("entry")):
        if not _DITTO_MARKS.isdisjoint(row.cells):
            row.cells = [above.cell(column) if cell in _DITTO_MARKS else cell for column, cell in enumerate(row.cells)]


def _tell_of_overflow(part: Part) -> None:
    """A separator within a result cuts it in two, so that its row is longer than the header and the others."""
    width = len(part.header.cells)
    entries = part.rows_as("entry")
    if part.is_prose or width < 2 or set(part.columns[width:]) != {"text"}:
        return
    longer = [row for row in entries if any(row.cells[width:])]
    if longer and len(longer) < len(entries):
        message = (
            f"{quoted(' '.join(longer[0].cells[width:]))} stands past the last heading, and was read as text. "
            "If a separator has cut a cell in two, put that cell in quotation marks."
        )
        part.remarks.warn("columns", part.where(longer[0]), message)


def _find_notes(part: Part) -> None:
    """Among the entries, tell notes, totals, and rows that only carry on the one above."""
    numbers = [numbers for block in blocks_of(part.columns) for numbers in block.numbers]
    if not numbers:
        return
    entries = part.rows_as("entry")
    numbered = [any(is_number(row.cell(each.column)) for each in numbers) for row in entries]
    last_numbered = max((index for index, has_number in enumerate(numbered) if has_number), default=0)
    is_weighted = numbers[0].role == "weight"
    for index, (above, row) in enumerate(pairwise([PartRow(0, [], "header"), *entries])):
        if row.is_settled:
            continue
        number_cells = [row.cell(each.column) for each in numbers]
        is_below = index > last_numbered
        lacks_its_weight = is_weighted and not is_below and not _MARKED_AS_A_NOTE.match(row.words)
        if index >= last_numbered and index and tidy(row.filled[0]).rstrip(":") in _WORDS_FOR_A_SUM:
            if is_weighted or not numbered[index]:
                _recast(part, row, "skip", "only sums up the rows, and was left out")
        elif numbered[index] or any(cell[:1].isdigit() for cell in number_cells) or lacks_its_weight:
            continue
        elif not any(number_cells) and not row.cells[0] and above.role in ("entry", "more") and not is_weighted:
            _recast(part, row, "more", "has no roll, and was read as more of the row above")
        elif is_below or len(row.filled) == 1 or not any(number_cells) or _MARKED_AS_A_NOTE.match(row.words):
            _recast(part, row, "note", "was read as a note on the table")


def _recast(part: Part, row: PartRow, role: RowRole, what_it_does: str) -> None:
    row.role = role
    otherwise = None if role == "skip" else Otherwise("To leave it out", "rows", f"{row.number}:skip")
    rule = "ignored" if role == "skip" else "note"
    part.remarks.warn(rule, part.where(row), f"{quoted(row.words)} {what_it_does}.", otherwise)


def _decimal_mark(part: Part) -> DecimalMark:
    columns = [column for column, role in enumerate(part.columns) if role == "weight"]
    weights = [row.cell(column) for row in part.rows_as("entry") for column in columns]
    doubtful = doubtful_weight(weights)
    if doubtful is None:
        return "point"
    mark = likely_decimal_mark(doubtful, weights)
    other: DecimalMark = "comma" if mark == "point" else "point"
    message = f"The weight {quoted(doubtful)} was read as {float(read_weight(doubtful, mark) or 0):g}."
    otherwise = Otherwise(f"If it is {float(read_weight(doubtful, other) or 0):g}", "decimalMark", other)
    part.remarks.warn("weight", None, message, otherwise)
    return mark


class _StrandReader:
    """Adds the rows of one strand to a table."""

    def __init__(self, part: Part, strand: Strand, table: FoundTable, decimal_mark: DecimalMark) -> None:
        self._part = part
        self._strand = strand
        self._table = table
        self._decimal_mark = decimal_mark
        self._columns = [strand.name_column, *strand.block.texts]
        header = part.header
        self._prefixes = {column: _prefix(header.cell(column)) for column in self._columns}
        self._has_labelled_texts = any(self._prefixes[column] for column in strand.block.texts)

    def add_rows(self, tally: Tally) -> None:
        entries = self._entries()
        if self._part.is_prose and self._strand.numbers and not self._strand.block.texts:
            wordings = iter(names_and_texts([self._paragraph(entry) for entry in entries]))
        else:
            wordings = (self._name_and_text(entry) for entry in entries)
        firsts = [entry[0] for entry in entries]
        for entry, (name, text), all_ends in zip(entries, wordings, self._ends(firsts), strict=True):
            links = self._links(entry, name)
            ranges: Sequence[Ends | None] = all_ends
            for ends in ranges or [None]:
                row = Row(self._part.where(entry[0]), name, text, ends, links=links)
                tally.count_row(row)
                self._table.rows.append(row)
            self._set_weight(self._table.rows[-1], entry[0])

    def _entries(self) -> list[list[PartRow]]:
        """Each entry of this strand, with the rows that carry it on."""
        numbers = self._strand.numbers
        has_neighbours = len(self._strand.block.columns) < len(self._part.columns)
        has_rivals = len(self._strand.block.numbers) > 1
        entries: list[list[PartRow]] = []
        is_passed_over = False
        for row in self._part.rows_as("entry", "more"):
            number = row.cell(numbers.column) if numbers else ""
            has_results = any(not is_placeholder(row.cell(column)) for column in self._columns)
            goes_on = row.role == "more" or (has_neighbours and has_results and not number)
            if goes_on and (entries or is_passed_over):
                if not is_passed_over:
                    entries[-1].append(row)
                    self._tell_of_carrying_on(row)
            elif has_rivals and is_placeholder(number) and self._is_in_another_table(row):
                is_passed_over = True
            elif has_results or not is_placeholder(number) or (numbers and not has_neighbours):
                entries.append([row])
                is_passed_over = False
        return entries

    def _is_in_another_table(self, row: PartRow) -> bool:
        return any(not is_placeholder(row.cell(numbers.column)) for numbers in self._strand.block.numbers)

    def _tell_of_carrying_on(self, row: PartRow) -> None:
        if row.role == "entry":
            message = (
                f"{quoted(row.cell(self._strand.name_column))} has no roll, and was read as more of the row above."
            )
            self._table.remarks.warn("note", self._part.where(row), message)

    def _paragraph(self, entry: list[PartRow]) -> Paragraph:
        first, *more = entry
        return paragraph_of(first.cell(self._strand.name_column), [row.words for row in more])

    def _name_and_text(self, entry: list[PartRow]) -> tuple[str, str]:
        """Where the name's cell is blank, the next result is the name."""
        first, *more = entry
        filled = [column for column in self._columns if first.cell(column)]
        telling = [column for column in filled if not is_placeholder(first.cell(column))]
        name_column = (telling or filled or self._columns)[0]
        name = first.cell(name_column)
        needs_its_label = name_column != self._strand.name_column or (self._has_labelled_texts and _is_amount(name))
        if needs_its_label:
            name = self._prefixes[name_column] + name
        others = [column for column in filled if column not in (name_column, self._strand.name_column)]
        lines = [self._prefixes[column] + first.cell(column) for column in others]
        for row in more:
            if self._part.is_prose or row.cell(self._strand.numbers.column if self._strand.numbers else 0):
                lines.append(row.words)
            else:
                lines += [self._text_of(row, column) for column in self._columns if row.cell(column)]
        return name_and_text(name, "\n".join(lines))

    def _text_of(self, row: PartRow, column: int) -> str:
        return row.cell(column) if column == self._strand.name_column else self._prefixes[column] + row.cell(column)

    def _links(self, entry: list[PartRow], name: str) -> list[Link]:
        known = self._part.surroundings.links
        links = [
            Link(name, row.cell(column)) for row in entry for column in self._strand.block.links if row.cell(column)
        ]
        if known:
            cells = [row.cell(column) for row in entry for column in self._columns]
            links += [link for cell in cells for link in known.get(cell, [])]
        return links

    def _ends(self, rows: list[PartRow]) -> list[Sequence[Ends]]:
        """The ranges of each row. It has none if there are no rolls, or its own is at fault."""
        numbers = self._strand.numbers
        if numbers is None or numbers.role == "weight":
            return [()] * len(rows)
        all_ends: list[Sequence[Ends]] = [self._read_roll(row, numbers) for row in rows]
        if numbers.role == "roll" or numbers.max_column is not None or not all(all_ends):
            return all_ends
        self._table.has_implied_ends = True
        return [[ends] for ends in _with_implied_ends([listed[0] for listed in all_ends], numbers.role)]

    def _read_roll(self, row: PartRow, numbers: Numbers) -> Sequence[Ends]:
        cell = row.cell(numbers.column)
        if numbers.max_column is not None:
            cell = _both_ends(cell, row.cell(numbers.max_column))
        rolls = read_rolls(cell)
        if not rolls and is_date(cell):
            message = (
                f"{quoted(cell)} is a range that a spreadsheet turned into a date. "
                "Format the column as text, and type the range again."
            )
            self._table.remarks.fault("date", self._part.where(row), message)
        elif not rolls:
            message = f"{quoted(cell)} is no roll such as 7, 2-4 or 10+." if cell else "It has no roll."
            self._table.remarks.fault("roll", self._part.where(row), message, self._if_it_is_a_note(row))
        return rolls

    def _set_weight(self, found: Row, row: PartRow) -> None:
        numbers = self._strand.numbers
        if numbers and numbers.role == "weight":
            cell = row.cell(numbers.column)
            found.weight = read_weight(cell, self._decimal_mark)
            if found.weight is None:
                message = f"{quoted(cell)} is no weight such as 3 or 12.5%."
                self._table.remarks.fault("weight", found.where, message, self._if_it_is_a_note(row))

    def _if_it_is_a_note(self, row: PartRow) -> Otherwise | None:
        return None if row.is_settled else Otherwise("If it is a note", "rows", f"{row.number}:note")


def _prefix(label: str) -> str:
    """What stands before a column's cell in a row's text."""
    return "" if not label or meaning_of(label) in ("name", "text") else f"{label.rstrip(': ')}: "


def _is_amount(cell: str) -> bool:
    """Whether a cell is like `12` or `5d6 x 10`, and says nothing without its label."""
    return len(cell) <= _LONGEST_AMOUNT and cell[:1].isdigit() and not _WORD.search(DICE.sub("", cell))


def _both_ends(low: str, high: str) -> str:
    if _OPEN_END.fullmatch(high):
        return f"{low}+"
    if is_placeholder(low) and not is_placeholder(high):
        return f"{high} or less"
    return low if is_placeholder(high) else f"{low} to {high}"


def _with_implied_ends(given: list[Ends], role: str) -> list[Ends]:
    """Ranges from their starts alone, or their ends alone. The outermost is open."""
    numbers = [(low if low is not None else high) or 0 for low, high in given]
    ordered = sorted(set(numbers))
    if role == "min":
        highs = {number: following - 1 for number, following in pairwise(ordered)}
        return [(number, highs.get(number)) for number in numbers]
    lows = {following: number + 1 for number, following in pairwise(ordered)}
    return [(lows.get(number), number) for number in numbers]
