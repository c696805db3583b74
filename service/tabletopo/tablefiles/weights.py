"""Reading weights, such as `3`, `12.5%`, `1/6`, `1 in 6` or `1,000`."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Literal

from tabletopo.model import Named
from tabletopo.tablefiles.cells import tidy

DecimalMark = Annotated[Literal["point", "comma"], Named("DecimalMark", "What stands before a number's decimals.")]

_SIGNS: dict[DecimalMark, str] = {"point": ".", "comma": ","}
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}(?P<sign>[.,])[0-9]{3}")
"""A thousand or so, or a number with three decimals."""
_THOUSANDS = r"[1-9][0-9]{0,2}(?P<sign>[., '])[0-9]{3}(?:(?P=sign)[0-9]{3})?"
_GROUPED = re.compile(rf"(?P<whole>{_THOUSANDS})(?P<decimals>(?!(?P=sign))[.,][0-9]{{1,6}})?")
_DECIMAL = re.compile(r"[0-9]{0,9}(?P<sign>[.,])[0-9]{1,17}")
_PLAIN = re.compile(r"[0-9]{1,9}(?:/[1-9][0-9]{0,5})?|[0-9](?:\.[0-9]{1,6})?e[-+]0?[0-6]")
_TIMES = "x\N{MULTIPLICATION SIGN}"


def is_weight(cell: str) -> bool:
    return read_weight(cell, "point") is not None


def read_weight(cell: str, decimal_mark: DecimalMark) -> Fraction | None:
    """`decimal_mark` matters only to a number such as `1,000`."""
    words = tidy(cell).removesuffix("%").strip(f"{_TIMES} ").replace(" in ", "/")
    if _PLAIN.fullmatch(words):
        return Fraction(words)
    either_way = _EITHER_WAY.fullmatch(words)
    has_three_decimals = either_way and either_way["sign"] == _SIGNS[decimal_mark]
    grouped = _GROUPED.fullmatch(words)
    if grouped and not has_three_decimals:
        words = grouped["whole"].replace(grouped["sign"], "") + (grouped["decimals"] or "")
    elif not _DECIMAL.fullmatch(words):
        return None
    return Fraction(words.replace(",", "."))


def doubtful_weight(cells: Iterable[str]) -> str | None:
    """The first cell that the decimal mark matters to."""
    return next((cell for cell in cells if _EITHER_WAY.fullmatch(tidy(cell).rstrip("% "))), None)


def likely_decimal_mark(doubtful: str, cells: Iterable[str]) -> DecimalMark:
    """The one that another cell shows. Failing that, a percentage has decimals, and any other number thousands."""
    for cell in cells:
        words = tidy(cell).rstrip("% ")
        decimal = _DECIMAL.fullmatch(words)
        if decimal and not _EITHER_WAY.fullmatch(words):
            return "comma" if decimal["sign"] == "," else "point"
    if "%" in doubtful:
        return "comma" if "," in doubtful else "point"
    return "point" if "," in doubtful else "comma"
