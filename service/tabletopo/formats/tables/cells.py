"""Reading one cell: a range of rolls, a weight, or the dice in a heading."""

import re
import unicodedata
from fractions import Fraction

from tabletopo.formats.tables.found import Ends
from tabletopo.packs.tables import DASHES

LONGEST_NAME = 200
_PLAIN = str.maketrans({**dict.fromkeys(DASHES + "~\xad", "-"), **dict.fromkeys("\u200b\u2060\ufeff*")})
_NUMBER = r"[-+]?[0-9]{1,9}"
_RANGE = re.compile(rf"({_NUMBER})(?:[.,]0+)?(?: ?(-{{1,2}}|to|\.\.\.?|[,/&]|or) ?({_NUMBER}))?")
_UP = re.compile(rf"({_NUMBER}) ?(?:\+|or (?:more|higher|above))|(?:>=|≥) ?({_NUMBER})")
_DOWN = re.compile(rf"({_NUMBER}) ?(?:or (?:less|lower|below))|(?:<=|≤) ?({_NUMBER})")
_MONTH = (
    r"(?:jan|feb|fév|m[aä]r|mrz|a[pvb]r|ma[yi]|jun|jui|jul|aug|aoû|ago|sep|o[ck]t|nov|d[eé][cz]|ene|dic)[a-zé]{0,6}\.?"
)
_DATE = re.compile(
    rf"[0-9]{{1,2}}(?:[-/]|\. ?){_MONTH}(?:[-/ ][0-9]{{2,4}})?|{_MONTH}[-/][0-9]{{1,4}}"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ t][0-9:]+)?"
)
_TERM = r"[0-9]{0,4}[dw](?:[0-9]{1,6}%?|%)(?:k[hl]?[0-9]*)?"
DICE = re.compile(rf"(?<![a-z0-9])\(*{_TERM}(?:\)* ?[-+*] ?\(*(?:{_TERM}|[0-9]{{1,9}}))*(?![a-z0-9])", re.IGNORECASE)


def tidy(cell: str) -> str:
    """A short cell in lower case, with plain digits and dashes, less a spreadsheet's quoting."""
    words = " ".join(unicodedata.normalize("NFKC", cell[:80]).translate(_PLAIN).lower().split())
    return words.removeprefix("=").strip("'\"`_ ")


def roll_ends(cell: str) -> Ends | None:
    """`7`, `01-10`, `91-00`, `-3 to -1`, `10+` or `2 or less`. None if the cell is no range."""
    words = tidy(cell).rstrip(".):%").strip()
    if match := _UP.fullmatch(words):
        return int(match[1] or match[2]), None
    if match := _DOWN.fullmatch(words):
        return None, int(match[1] or match[2])
    if not (match := _RANGE.fullmatch(words)):
        return None
    first, joint, last = match.groups()
    low, high = int(first), int(last or first)
    if joint == "--" and low < 0:
        high = -high
    # On percentile dice 00 is 100, and on a D10 0 is 10.
    if last in ("0", "00", "000") and low > 0:
        high = 10 ** len(last)
    elif last is None and first in ("00", "000"):
        low = high = 10 ** len(first)
    return None if joint in (",", "/", "&", "or") and high != low + 1 else (low, high)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(tidy(cell)))


def weight(cell: str) -> Fraction | None:
    """`3`, `12.5%`, `12,5` or `1/6`. A thousands separator would be ambiguous, and is not read."""
    words = tidy(cell).removesuffix("%").strip()
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", words):
        return None
    match = re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]{1,6}|/[1-9][0-9]{0,5})?|[0-9](?:\.[0-9]{1,6})?e[-+]0?[0-6]", words)
    return Fraction(words.replace(",", ".")) if match else None


def dice_in(heading: str) -> str | None:
    """The dice that a heading names, in our notation."""
    words = re.sub(rf"[{DASHES}]", "-", heading[:2000].lower())
    if not (match := DICE.search(words)):
        return None
    dice = re.sub(r"(?<=d66)%", "", match[0].replace("w", "d"))
    unclosed = dice.count("(") - dice.count(")")
    return dice[unclosed:] if dice.startswith("(") else dice + ")" * unclosed


def name_and_text(words: str, more: str = "") -> tuple[str, str]:
    """A name and a text, parted by `###` or a new line. A name that is too long is cut, and kept whole as text."""
    name, *rest = re.split(r"###|\n", words.strip(), maxsplit=1)
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME:
        sentence = re.match(r".{10,120}?[.!?](?= )", name)
        rest.insert(0, name)
        name = sentence[0] if sentence else name[:80].rsplit(" ", 1)[0] + "…"
    return name, "\n".join(part.strip() for part in (*rest, more) if part.strip())
