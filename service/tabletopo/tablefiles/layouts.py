"""Setting a part upright, with one roll to a row, however its rolls stand in the file."""

import re
from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

from tabletopo.packs.tables import range_text
from tabletopo.tablefiles.cells import dice_in, is_placeholder
from tabletopo.tablefiles.found import refuse_too_many_rows
from tabletopo.tablefiles.grid import Layout, Part, PartRow
from tabletopo.tablefiles.headers import meaning_of
from tabletopo.tablefiles.prose import ROLL_WITHIN_A_LINE, ROW
from tabletopo.tablefiles.remarks import Otherwise
from tabletopo.tablefiles.rolls import Span, is_run, may_be_first, span_of, spans_of, totals_after
from tabletopo.tablefiles.splitting import rolls_along
from tabletopo.tablefiles.weights import is_weight, read_weight

_MOST_FACES_ON_AN_AXIS = 10
_FEWEST_REPEATED_ROLLS = 3
_CHANCE = re.compile(r"^([0-9.]{1,6} ?%):? |[:,]? \(?([0-9.]{1,6} ?%)\)?$")
_WHOLE_IN_PERCENT = range(99, 102)
"""Rounded chances may not add up to 100."""
_PLAIN_DIE = re.compile(r"1?d(?P<sides>[0-9]+)")


def set_upright(part: Part, layout: Layout | None) -> None:
    """Rewrite the part's rows. Without a `layout`, it is guessed."""
    if part.columns:
        return
    if layout is None and rolls_along(part.header):
        layout = _layout_under_rolls(part)
    if layout == "across":
        _turn(part)
    elif layout in ("grid", "flipped"):
        _unroll(part, layout)
    elif layout == "digits" or (layout is None and _has_a_column_for_each_digit(part)):
        _join_digits(part, is_asked_for=layout is not None)
    elif layout != "down":
        _part_rolls_from_results(part)
        _part_a_second_roll(part)
        _part_at_repeated_rolls(part)
        _part_chances_from_results(part)
        _break_lines(part, is_asked_for=layout == "inline")


def _layout_under_rolls(part: Part) -> Layout:
    """For a header of rolls."""
    corner = part.header.cell(0)
    entries = part.rows_as("entry")
    side = spans_of(row.cell(0) for row in entries)
    if meaning_of(corner) == "name":
        return "down"
    if 2 * len(side) <= len(entries):
        return "across"
    if span_of(corner):
        return "down"
    plain_die = _PLAIN_DIE.fullmatch(dice_in(corner) or "")
    top = rolls_along(part.header)
    is_for_the_side_alone = plain_die and int(plain_die["sides"]) == side[-1].high != top[-1].high
    if is_for_the_side_alone or not _is_an_axis(top) or not _is_an_axis(side):
        return "down"
    message = "It was read as a grid, with the tens down its side and the units along its top."
    part.remarks.warn("layout", None, message, Otherwise("If the tens run along the top", "layout", "flipped"))
    return "grid"


def _is_an_axis(spans: list[Span]) -> bool:
    digits = [_as_digits(span) for span in spans]
    return digits[0].low <= 1 and digits[-1].high <= _MOST_FACES_ON_AN_AXIS and is_run(digits)


def _as_digits(span: Span) -> Span:
    """Tens may be written as 10, 20 and 30, and start at 00."""
    if span.low == span.high and span.low % 10 == 0 and span.low > 10:
        return Span(span.low // 10 % 10, span.low // 10 % 10)
    return span


def _with_body(part: Part, body: list[PartRow], layout: Layout) -> None:
    """Put new rows in place of the header and the entries."""
    refuse_too_many_rows(len(body))
    first = next((index for index, row in enumerate(part.rows) if row.role in ("header", "entry")), 0)
    below = [row for row in part.rows[first:] if row.role not in ("header", "entry")]
    part.rows = [*part.rows[:first], *body, *below]
    part.layout = layout


def _take_notes_below(part: Part) -> None:
    """A single cell under the last full row is no row of results."""
    entries = part.rows_as("entry")
    while len(entries) > 1 and len(entries[-1].filled) == 1 and not span_of(entries[-1].words):
        entries.pop().role = "note"


def _turn(part: Part) -> None:
    """Each column becomes a row. The rolls may go on in further bands below."""
    _take_notes_below(part)
    bands: list[list[PartRow]] = []
    for row in part.rows_as("header", "entry"):
        if row.role == "header" or not bands:
            bands.append([])
        bands[-1].append(row)
    body = []
    for band in bands:
        width = max(len(row.cells) for row in band)
        refuse_too_many_rows(width * len(band) // 3)
        columns = zip_longest(*(row.cells for row in band), fillvalue="")
        turned = [PartRow(band[0].number, list(column)) for column in columns if any(column)]
        if not span_of(turned[0].cells[0]):
            turned[0].role = "header"
        body += turned
    _with_body(part, body, "across")


def _unroll(part: Part, layout: Layout) -> None:
    """Each cell becomes a row, whose roll has its tens from one edge and its units from the other."""
    _take_notes_below(part)
    header = part.header
    dice = dice_in(header.cell(0))
    # A corner such as "D6" names the die of one edge.
    is_for_both_edges = dice is not None and len(dice.partition("d")[2]) > 1 and dice not in ("d10", "1d10")
    corner = header.cell(0) if is_for_both_edges or not dice else "Roll"
    body = []
    tops = [span_of(cell) for cell in header.cells]
    for row in part.rows_as("entry"):
        side = span_of(row.cell(0))
        for column, cell in enumerate(row.cells[1:], start=1):
            top = tops[column] if column < len(tops) else None
            if side and top and max(side.high - side.low, top.high - top.low) < _MOST_FACES_ON_AN_AXIS:
                tens, units = (side, top) if layout == "grid" else (top, side)
                body.append(PartRow(row.number, [_roll_of(_as_digits(tens), units), cell], is_settled=True))
            elif cell:
                body.append(PartRow(row.number, ["" if side else row.cell(0), cell], is_settled=True))
        refuse_too_many_rows(len(body))
    _with_body(part, [PartRow(header.number, [corner, ""], "header"), *body], layout)
    part.columns = ["roll", "name"]


def _roll_of(tens: Span, units: Span) -> str:
    digits = [1] if tens == (10, 10) else range(tens.low, tens.high + 1)
    return ", ".join(range_text(10 * digit + units.low, 10 * digit + units.high) for digit in digits)


def _has_a_column_for_each_digit(part: Part) -> bool:
    """Whether the second column runs through the same die once for each roll of the first."""
    rounds: list[tuple[Span, list[Span]]] = []
    for row in part.rows_as("entry"):
        tens = span_of(row.cell(0))
        units = span_of(row.cell(1))
        if tens and (not rounds or tens != rounds[-1][0]):
            rounds.append((tens, []))
        if units and rounds:
            rounds[-1][1].append(units)
        elif len(row.filled) > 1:
            return False
    all_units = [units for _, units in rounds]
    if part.width < 3 or len(rounds) < 2 or not all(all_units) or all(len(units) == 1 for units in all_units):
        return False
    is_one_die = len({(units[0].low, units[-1].high) for units in all_units}) == 1
    return is_one_die and _is_an_axis([tens for tens, _ in rounds]) and all(map(_is_an_axis, all_units))


def _join_digits(part: Part, *, is_asked_for: bool) -> None:
    """The first two columns become one of rolls. A blank for the tens repeats those above."""
    tens = None
    for row in part.rows_as("entry"):
        tens = span_of(row.cell(0)) or tens
        units = span_of(row.cell(1))
        if tens and units and tens.high - tens.low < _MOST_FACES_ON_AN_AXIS:
            row.cells[:2] = [_roll_of(_as_digits(tens), units)]
    for row in part.rows_as("header"):
        row.cells[:2] = ["Roll"]
    part.layout = "digits"
    if not is_asked_for:
        message = "Its first two columns were read as the tens and the units of one roll."
        part.remarks.warn("layout", None, message, Otherwise("If they are not", "layout", "down"))


def _part_a_second_roll(part: Part) -> None:
    """Where lines are like "1-3 1-2 Bog", with other ranges over the same dice, give those a column of their own."""
    entries = part.rows_as("entry")
    if not part.is_prose or part.width != 2 or part.rows_as("more"):
        return
    parted = [row.cell(1).partition(" ")[::2] for row in entries]
    if not all(words and (span_of(roll) or is_placeholder(roll)) for roll, words in parted):
        return
    first = spans_of(row.cell(0) for row in entries)
    second = spans_of(roll for roll, _ in parted)
    if not first or not second or first == second or not is_run(second):
        return
    if (first[0].low, first[-1].high) == (second[0].low, second[-1].high):
        for row, cells in zip(entries, parted, strict=True):
            row.cells[1:] = cells
        for row in part.rows_as("header", "title"):
            if len(row.words.split()) == part.width:
                row.cells = row.words.split()
                row.role = "header"


def _part_at_repeated_rolls(part: Part) -> None:
    """Where every line is like "1 Rain 1 Axe", give the second roll and its result columns of their own."""
    entries = part.rows_as("entry")
    if not part.is_prose or part.width != 2 or part.rows_as("more") or len(entries) < _FEWEST_REPEATED_ROLLS:
        return
    parted = [row.cell(1).partition(f" {row.cell(0)} ") for row in entries]
    if all(left and right[:1].isupper() for left, _, right in parted):
        for row, (left, _, right) in zip(entries, parted, strict=True):
            row.cells[1:] = [left, row.cell(0), right]


def _part_chances_from_results(part: Part) -> None:
    """Where every result is like "Bog (50%)", and the chances make a whole, they are its weights."""
    entries = part.rows_as("entry")
    if part.width != 1 or not all(_CHANCE.search(row.cell(0)) for row in entries):
        return
    parted = [_result_and_chance(row.cell(0)) for row in entries]
    percent_in_all = sum(read_weight(cells[-1], "point") or 0 for cells in parted)
    if round(percent_in_all) in _WHOLE_IN_PERCENT:
        for row, cells in zip(entries, parted, strict=True):
            row.cells = cells
        part.columns = ["name", "weight"]


def _result_and_chance(cell: str) -> list[str]:
    """In that order, whichever was written first."""
    pieces = [piece for piece in _CHANCE.split(cell, maxsplit=1) if piece]
    return sorted(pieces, key=is_weight)


def _part_rolls_from_results(part: Part) -> None:
    """Where every cell is like "1. Bog", and the numbers make a table's rolls, give those columns of their own."""
    entries = part.rows_as("entry")
    matches = []
    for row in entries:
        for cell in row.filled:
            match = ROW.fullmatch(cell)
            if not match or not match["words"] or span_of(cell):
                return
            matches.append(match)
    spans = sorted(spans_of(match["roll"] for match in matches))
    if len(spans) < 2 or not may_be_first(spans[0]) or not is_run(spans):
        return
    for row in entries:
        parted = [ROW.fullmatch(cell) for cell in row.cells]
        row.cells = [text for match in parted for text in ((match["roll"], match["words"]) if match else ("", ""))]
    for row in part.rows_as("header"):
        row.cells = [text for cell in row.cells for text in ((cell, "") if meaning_of(cell) == "roll" else ("", cell))]


class _Place(NamedTuple):
    """Where a roll stands: in which entry, and from which character of its words to which."""

    entry: int
    start: int
    stop: int
    roll: str


def _break_lines(part: Part, *, is_asked_for: bool) -> None:
    """Begin a row at each roll that the table lacks and its words hold, as in "1 Bog 4 Wood" or "1 Bog, 2 Crag"."""
    entries = part.rows_as("entry")
    if part.width != 2:
        return
    places = _missing_rolls_within(entries, is_asked_for=is_asked_for)
    if not places or not (is_asked_for or _are_surely_rolls(places, entries)):
        return
    by_entry = defaultdict(list)
    for place in sorted(places):
        by_entry[id(entries[place.entry])].append(place)
    rows = []
    for row in part.rows:
        rows += _broken(row, by_entry[id(row)]) if id(row) in by_entry else [row]
    part.rows = rows
    part.layout = "inline"
    if not is_asked_for:
        message = f"Numbers within its lines were read as rolls, from {places[0].roll} on."
        part.remarks.warn("layout", None, message, Otherwise("If they belong to the results", "layout", "down"))


def _are_surely_rolls(places: list[_Place], entries: list[PartRow]) -> bool:
    """One number that happens to be the next roll is more likely an amount, unless it is a range on the first line."""
    first = places[0]
    return len(places) > 1 or (first.entry == 0 and not first.roll.isdecimal() and not entries[0].cell(0).isdecimal())


def _missing_rolls_within(entries: list[PartRow], *, is_asked_for: bool) -> list[_Place]:
    """Follow the rolls upwards. The next stands later on the same line, on the next line, or on the first."""
    opening: dict[int, _Place] = {}
    within: dict[tuple[int, int], _Place] = {}
    for index, row in enumerate(entries):
        if span := span_of(row.cell(0)):
            opening[span.low] = _Place(index, 0, 0, row.cell(0))
        for match in ROLL_WITHIN_A_LINE.finditer(row.cell(1)):
            span = span_of(match["roll"])
            is_marked = match["mark"] or not match["next"].islower() or row.cell(1)[0].islower()
            if span and (is_marked or is_asked_for):
                within.setdefault((index, span.low), _Place(index, match.start(), match.end(), match["roll"]))
                refuse_too_many_rows(len(within))
    if not opening or not within:
        return []
    places = []
    place: _Place | None = opening[min(opening)]
    while place and (span := span_of(place.roll)):
        lows = totals_after(span.high)
        candidates = [opening.get(low) for low in lows]
        candidates += [within.get((entry, low)) for low in lows for entry in (place.entry, place.entry + 1, 0)]
        place = next(filter(None, candidates), None)
        if place and place.stop:
            places.append(place)
    return places


def _broken(row: PartRow, places: list[_Place]) -> list[PartRow]:
    words = row.cell(1)
    rolls = [row.cell(0), *(place.roll for place in places)]
    starts = [0, *(place.stop for place in places)]
    stops = [*(place.start for place in places), len(words)]
    return [
        PartRow(row.number, [roll, words[start:stop].strip(" ,;|")])
        for roll, start, stop in zip(rolls, starts, stops, strict=True)
    ]
