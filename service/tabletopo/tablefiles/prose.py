"""Rows that are lines of running text: where their rolls stand, and where a name ends and its text begins."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tabletopo.packs.tables import DASHES
from tabletopo.tablefiles.cells import DICE, dice_in, name_and_text
from tabletopo.tablefiles.rolls import OR_LESS, OR_MORE

TEXT_MARK = "###"
BULLET = r"[-*+•] "
LETTER = r"[^\W\d]"

_NUMBER = rf"[{DASHES}+]?\d{{1,9}}"
_JOINT = rf"(?: ?(?:[{DASHES}~]{{1,2}}|\.\.|to|or|bis|à|[/,&]) ?|, or )"
_OPEN_END = rf"\+| (?i:{OR_MORE}|{OR_LESS})"
_ROLL = rf"(?:(?:[<>]=?|[≤≥]|(?i:up to|less than|more than)) ?)?{_NUMBER}(?:{_JOINT}{_NUMBER}){{0,20}}(?:{_OPEN_END})?"
_ARROW = r" ?(?:[-=]>|→) ?"
_AFTER_A_ROLL = (
    rf"{_ARROW}|[.:)]? [{DASHES}:=] |[{DASHES}] |[.:)\]]?(?: |$)|[:)]|[{DASHES}.,;|](?={LETTER})|(?=[A-Z][a-z])"
)
ROW = re.compile(rf"(?:{BULLET})?[(\[]?(?P<roll>{_ROLL}|[⚀-⚅])(?P<mark>{_AFTER_A_ROLL})(?P<words>.*)")

PLAIN_ROLL = rf"\d{{1,9}}(?: ?[{DASHES}] ?\d{{1,9}}|\+)?"
ROLL_WITHIN_A_LINE = re.compile(
    rf"(?<=\S) \(?(?P<roll>{PLAIN_ROLL})(?:(?P<mark>[.:)]| [{DASHES}:=])? )(?=(?P<next>\S))"
)

_NAME_THEN_TEXT = re.compile(rf"(?P<name>.{{1,60}}?)(?: ?[{DASHES}] |: )(?P<text>.+)")
_RUN_IN_NAME = re.compile(
    r"(?P<name>[A-Z]\S*(?: (?:(?:of|the|and|or|in) )*[A-Z]\S*){0,5}?) "
    r"(?P<text>(?:(?:The|Your?|An?) |[A-Z][a-z]* (?!of |the [A-Z])[a-z]).*)"
)
"""A name in capitals that runs straight on into its first sentence."""
_DICE_IN_BRACKETS = re.compile(r"\s?\((?:roll )?\d*[^\W\d]\d+\)", re.IGNORECASE)


class Paragraph(NamedTuple):
    """The words after a roll, and the lines from there to the next."""

    words: str
    below: list[str]
    has_further_rolls: bool
    """Whether several of those lines are rows of a small table, which each keep their line."""


def paragraph_of(words: str, below: list[str]) -> Paragraph:
    rows = [row for row in map(ROW.fullmatch, below) if row and row["words"][:1].isupper()]
    return Paragraph(words, below, has_further_rolls=len(rows) > 1)


def names_and_texts(paragraphs: Sequence[Paragraph]) -> list[tuple[str, str]]:
    """The rows of one table are written alike, so they are judged together."""
    is_wrapped = any(_runs_on(line, paragraph) for paragraph in paragraphs for line in paragraph.below)
    has_run_in_names = is_wrapped and all(_RUN_IN_NAME.fullmatch(paragraph.words) for paragraph in paragraphs)
    name_then_text = _RUN_IN_NAME if has_run_in_names else _NAME_THEN_TEXT
    return [_name_and_text_of(paragraph, name_then_text, is_wrapped=is_wrapped) for paragraph in paragraphs]


def _runs_on(line: str, paragraph: Paragraph) -> bool:
    return line[0].islower() or (line[0].isdigit() and not paragraph.has_further_rolls)


def _name_and_text_of(paragraph: Paragraph, name_then_text: re.Pattern[str], *, is_wrapped: bool) -> tuple[str, str]:
    words = paragraph.words
    below = list(paragraph.below)
    if not words and below:
        words = below.pop(0)
    parted = None if TEXT_MARK in words else name_then_text.fullmatch(words)
    if parted:
        words = parted["name"]
        below.insert(0, parted["text"])
    elif below and _runs_on(below[0], paragraph):
        words = " ".join([words, *below])
        below = []
    line_break = " " if is_wrapped and not paragraph.has_further_rolls else "\n"
    return name_and_text(words, line_break.join(below))


def title_and_note(line: str) -> tuple[str, str]:
    """A table's name without its dice, from a line such as "Loot (D6)", "d100 Places" or "Loot: roll a D6"."""
    line = line.lstrip("# ")
    if leading_dice := DICE.match(line):
        return line[leading_dice.end() :].strip(" :-"), ""
    parted = _NAME_THEN_TEXT.fullmatch(line)
    if parted and dice_in(parted["text"]) and not _DICE_IN_BRACKETS.search(parted["text"]):
        return parted["name"], parted["text"]
    return _DICE_IN_BRACKETS.sub("", line), ""
