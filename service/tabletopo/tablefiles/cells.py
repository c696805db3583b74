"""Reading one cell as words: its plain spelling, the dice that it names, or a name and a text."""

import re
import unicodedata

from tabletopo.packs.tables import DASHES
from tabletopo.packs.vocabulary import LONGEST_NAME

LONGEST_SHORT_CELL = 120
"""Characters in a cell that may be a roll, a weight or a column's label."""
_LONGEST_CUT_NAME = 80
_LONGEST_HEADING = 2000
"""Characters that are searched for dice."""

_AS_HYPHENS = dict.fromkeys(DASHES + "~\N{SOFT HYPHEN}\N{WAVE DASH}", "-")
_LEFT_OUT = dict.fromkeys("\N{ZERO WIDTH SPACE}\N{WORD JOINER}\N{ZERO WIDTH NO-BREAK SPACE}*†‡")
_DIE_FACES = {face: str(pips) for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", start=1)}
_PLAIN = str.maketrans({**_AS_HYPHENS, **_LEFT_OUT, **_DIE_FACES})
_FROM_FULL_WIDTH = {ord("\N{FULLWIDTH EXCLAMATION MARK}") + offset: ord("!") + offset for offset in range(94)}
"""Narrower than NFKC, which would make the footnote of "d6²" a digit of its die."""
_PLACEHOLDERS = {"", *DASHES, "--", "---", "n/a", "N/A"}

# W is the D of German, K of Polish, T of Swedish, and the last two are Russian.
_OTHER_LETTERS_FOR_D = "wkt\N{CYRILLIC SMALL LETTER KA}\N{CYRILLIC SMALL LETTER DE}"
_USUAL_SIDES = "(?:100|666|66|20|12|10|[23468])"
_DIE = rf"(?:[dw](?:[0-9]{{1,6}}%?|%)|[{_OTHER_LETTERS_FOR_D}]{_USUAL_SIDES})"
_MODIFIER = r"(?:k[hl]?|d[hl])[0-9]{0,4}|(?:ro|min|max|!)?(?:[<>]?=)?[0-9]{1,6}|!"
_POOL = rf"[0-9]{{0,4}}{_DIE}(?:(?![0-9])(?:{_MODIFIER})){{0,4}}"
_FURTHER_TERM = rf"\)*(?: ?[-+*] ?\(*(?:{_POOL}|[0-9]{{1,9}})|/[0-9]{{1,9}})"
# The brackets are bounded, or a search would read a long run of them again and again.
DICE = re.compile(rf"(?<![^\W_])\({{0,100}}+{_POOL}(?:{_FURTHER_TERM})*(?![^\W_])", re.IGNORECASE)
_LETTER_OF_A_DIE = re.compile(rf"(^|[-+*(])([0-9]*)[{_OTHER_LETTERS_FOR_D}]")
_ANY_DASH = re.compile(f"[{DASHES}]")
_SPACED_DICE = re.compile(r"\b([0-9]{1,2}) ?[dw] (?=[0-9])|\b([0-9]{1,2}) [dw](?=[0-9])")

_FIRST_SENTENCE = re.compile(r".{10,120}?[.!?](?= )")


def tidy(cell: str) -> str:
    """A short cell in lower case, with plain digits and dashes, less a spreadsheet's quoting and footnote marks."""
    plain = unicodedata.normalize("NFKC", cell[:LONGEST_SHORT_CELL]).translate(_PLAIN)
    words = " ".join(plain.lower().split())
    return words.removeprefix("=").strip("'\"`_ ")


def is_placeholder(cell: str) -> bool:
    """Whether a cell is blank, or only says that it is."""
    return cell in _PLACEHOLDERS


def dice_in(heading: str) -> str | None:
    """The first dice that a heading names, in our notation."""
    words = _ANY_DASH.sub("-", heading[:_LONGEST_HEADING].translate(_FROM_FULL_WIDTH).lower())
    match = DICE.search(_SPACED_DICE.sub(r"\1\2d", words))
    if match is None:
        return None
    dice = _LETTER_OF_A_DIE.sub(r"\1\2d", match[0])
    unclosed = dice.count("(") - dice.count(")")
    if dice.startswith("("):
        return dice[unclosed:]
    return dice + ")" * unclosed


def name_and_text(words: str, more_text: str = "") -> tuple[str, str]:
    """A name and a text, parted by `###` or a new line. A name that is too long is cut, and kept whole as text."""
    first_line, *paragraphs = re.split(r"###|\n", words.strip(), maxsplit=1)
    name = " ".join(first_line.split())
    if len(name) > LONGEST_NAME:
        paragraphs.insert(0, name)
        name = _cut_short(name)
    paragraphs.append(more_text)
    return name, "\n".join(paragraph.strip() for paragraph in paragraphs if paragraph.strip())


def _cut_short(name: str) -> str:
    if sentence := _FIRST_SENTENCE.match(name):
        return sentence[0]
    whole_words = name[:_LONGEST_CUT_NAME].rsplit(" ", 1)[0]
    return f"{whole_words}…"
