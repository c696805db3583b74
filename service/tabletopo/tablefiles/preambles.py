"""The lines above a table in plain text: its title, its header and its notes."""

import re

from tabletopo.tablefiles.cells import DICE, dice_in
from tabletopo.tablefiles.grid import Part, Surroundings
from tabletopo.tablefiles.headers import meaning_of
from tabletopo.tablefiles.lines import Line
from tabletopo.tablefiles.prose import TEXT_MARK

_LONGEST_TITLE = 60
LINES_SEARCHED_FOR_A_TITLE = 4
LINES_SEARCHED_FOR_DICE = 2
_ORDER_TO_ROLL = re.compile(r"\broll(?:s|ing)? (?:an? |one )?(?P<dice>\S+)", re.IGNORECASE)


def is_title(text: str) -> bool:
    ends_a_clause = text.endswith((".", ",", ";", "!", "?"))
    is_a_key = text.endswith(":") and " " not in text
    return len(text) <= _LONGEST_TITLE and not ends_a_clause and (is_a_key or not text[0].islower())


def is_dice_heading(text: str) -> bool:
    """Whether a line is like "2D6 Result" or "d100 This place is..."."""
    is_sentence = text.endswith(".") and not text.endswith("...")
    return len(text) <= _LONGEST_TITLE and not is_sentence and bool(DICE.match(text))


def is_header(text: str) -> bool:
    """Whether a line is a dice heading, or is like "Roll Result"."""
    return is_dice_heading(text) or (meaning_of(text) == "roll" and not text.endswith("."))


def part_under(preamble: list[Line]) -> Part:
    """A part with the lines above its entries: a title, a header and notes."""
    part = Part([line.as_row("note") for line in preamble], row_noun="line", is_prose=True)
    near = [row for row in part.rows if not row.words.startswith(TEXT_MARK)][-LINES_SEARCHED_FOR_A_TITLE:]
    nearest_first = near[::-1][:LINES_SEARCHED_FOR_DICE]
    part.surroundings = Surroundings(lines=[row.words for row in reversed(near)])
    header = next((row for row in nearest_first if is_header(row.words)), None)
    titles = [row for row in near if is_title(row.words) and not is_header(row.words)]
    if header is None and near and ": " in near[-1].words[:_LONGEST_TITLE] and dice_in(near[-1].words):
        titles.append(near[-1])
    if titles:
        titles[-1].role = "title"
    if header:
        header.role = "header"
        if dice := DICE.match(header.words):
            header.cells = [dice[0], header.words[dice.end() :].strip(" :-")]
    # Dice that a sentence merely mentions count only if they fit, but those that it tells you to roll are the table's.
    for row in reversed(nearest_first):
        if order := _ORDER_TO_ROLL.search(row.words):
            part.dice = dice_in(order["dice"]) or part.dice
    return part
