"""The labels by which a header says what each column holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from tabletopo.tablefiles.cells import DICE, LONGEST_SHORT_CELL, tidy
from tabletopo.tablefiles.rolls import is_number

Meaning = Literal["roll", "min", "max", "weight", "name", "text", "index"]

_WORDS_FOR: dict[Meaning, str] = {
    "min": "min minimum from low lower lowest lo start first floor von",
    "max": "max maximum to high higher highest upper hi end last ceiling bis",
    "weight": "weight weights weighting chance chances odds probability prob frequency freq likelihood ways percent "
    "percentage % gewicht gewichtung poids peso вес",
    "roll": "roll rolls rolled range dice die score total throw wurf würfel würfelwurf jet dé dés tirada dado dados "
    "tiro rzut slag бросок кубик",
    "name": "name names result results entry item outcome title ergebnis résultat nom resultado nombre risultato "
    "wynik результат",
    "text": "text description desc effect effects detail details rule rules note notes comment comments "
    "beschreibung effekt effet descripción efecto описание",
    "index": "# no nr id index number row",
}
"""A label of several such words has the first meaning here, so "Min roll" is a `min` and "Dice result" a `roll`."""
_MEANINGS = {word: meaning for meaning, words in _WORDS_FOR.items() for word in words.split()}
_IDLE_WORDS = {"a", "the", "of", "value", "bound", "modified", "cont", "continued", "relative"}
_WORD = re.compile(r"[^\W_]+|[%#]")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_TELLING: set[Meaning | None] = {"roll", "weight", "name"}


def meaning_of(label: str) -> Meaning | None:
    """What a label such as `2D6`, `Roll (d20)` or `range_start` says. None if it has any word of its own."""
    return _meaning_of(label) if len(label) <= LONGEST_SHORT_CELL else None


@lru_cache(maxsize=1024)
def _meaning_of(label: str) -> Meaning | None:
    # `tidy` would drop the `*` of `1d6*10` as emphasis.
    words, dice = DICE.subn(" ", tidy(_HUMP.sub(" ", label).replace("*", "+")))
    meanings = {_MEANINGS.get(word) for word in _WORD.findall(words) if word not in _IDLE_WORDS}
    if None in meanings:
        return None
    if dice:
        meanings.add("roll")
    return next((meaning for meaning in _WORDS_FOR if meaning in meanings), None)


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row has a label that no result is likely to be, and no number."""
    if any(is_number(cell) for cell in cells):
        return False
    meanings = {meaning_of(cell) for cell in set(cells)}
    return bool(meanings & _TELLING) or {"min", "max"} <= meanings
