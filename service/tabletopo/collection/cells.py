"""Counts and marks as people type them in a cell."""

import re
import unicodedata

_BLANKS = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "na", "#n/a", "null", "nan", "tbc", "tbd"}
_NUMBER_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = re.compile(
    r"(?:[x\N{MULTIPLICATION SIGN}] ?)?\+?(?P<digits>[0-9]{1,3}(?:[,.' ][0-9]{3})|[0-9]{1,9})(?:[.,]0{1,2})?"
    r"(?: ?(?:[x\N{MULTIPLICATION SIGN}]|pcs?\.?|pieces?|off|sections?))?"
)
_YES = {"yes", "y", "true", "x", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}", "ja", "oui", "wahr", "vrai"}
_NO = {"no", "n", "false", "nein", "non", "falsch", "faux"}
_WITH_AN_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,17})?e[+-]0?[0-9]", re.IGNORECASE)
_FULL_WIDTH = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFF01, 0xFF5F)}
"""Only these are made plain, since the same done to all would turn one and a half into eleven halves."""
LONGEST_CELL = 400
"""Characters. The rest of a longer cell can only be a note."""


def tidied(cell: str) -> str:
    """On one line, with single spaces, and with a number in its usual spelling."""
    text = " ".join(unicodedata.normalize("NFC", cell[:LONGEST_CELL]).translate(_FULL_WIDTH).split())
    if _WITH_AN_EXPONENT.fullmatch(text):
        return f"{float(text.replace(',', '.')):g}"
    return text


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def read_count(cell: str) -> int | None:
    """As in `12`, `x12`, `12 pcs` or `six`. None for anything else."""
    text = cell.lower().removeprefix("'")
    if text in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(text)
    match = _COUNT.fullmatch(text)
    return int(re.sub(r"[^0-9]", "", match["digits"])) if match else None


def read_yes_or_no(cell: str) -> bool | None:
    text = cell.lower()
    return text in _YES if text in _YES | _NO else None
