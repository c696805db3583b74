"""The fonts that ship with Tabletopo: which characters they have, and how wide a text is in them."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from tabletopo.maps.machine_fonts import machine_has
from tabletopo.maps.svg import plain

FONTS = Path(__file__).with_name("fonts")

_BOLD_WIDENING = 1.08
"""Only the regular fonts are measured, so bold gets an allowance."""
_UNKNOWN_WIDTH_EMS = 1.0
_MOST_CHARACTERS_IN_A_LINE = 400
"""More than any line has room for. The rest of a text is not measured."""
_INVISIBLE_CATEGORIES = ("Cf", "Zs")
"""Unicode's formatting characters and spaces, which need no glyph."""
_MOST_CHARACTERS_IN_A_WARNING = 5
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


@cache
def _widths_in_ems() -> dict[str, float]:
    """The width of each character that the fonts have."""
    from fontTools.ttLib import TTFont

    widths: dict[str, float] = {}
    # Where two fonts have a character, the one whose name comes first is read last, and counts.
    for path in sorted(FONTS.glob("*-Regular.ttf"), reverse=True):
        with TTFont(path, lazy=True) as font:
            units_per_em = font["head"].unitsPerEm
            metrics = font["hmtx"]
            for code_point, glyph in font.getBestCmap().items():
                advance, _ = metrics[glyph]
                widths[chr(code_point)] = advance / units_per_em
    return widths


def _em(size: float, *, bold: bool) -> float:
    return size * _BOLD_WIDENING if bold else size


def text_width(words: str, size: float, *, bold: bool = False) -> float:
    widths = _widths_in_ems()
    return _em(size, bold=bold) * sum(widths.get(character, _UNKNOWN_WIDTH_EMS) for character in words)


def shortened(words: str, width: float, size: float, *, bold: bool = False) -> str:
    """The text, cut to a width with an ellipsis."""
    words = plain(words[:_MOST_CHARACTERS_IN_A_LINE])
    if text_width(words, size, bold=bold) <= width:
        return words
    ellipsis_width = size
    end = _characters_that_fit(words, width - ellipsis_width, _em(size, bold=bold))
    return words[:end].rstrip() + "…"


def wrapped(words: str, width: float, size: float, most_lines: int = 12, *, bold: bool = False) -> list[str]:
    """The text as lines, broken at spaces where it has any. The last is cut short if need be."""
    rest = " ".join(plain(words[: _MOST_CHARACTERS_IN_A_LINE * most_lines]).split())
    lines: list[str] = []
    while rest and len(lines) < most_lines - 1:
        end = max(1, _characters_that_fit(rest, width, _em(size, bold=bold)))
        last_space = rest.rfind(" ", 0, end + 1)
        if end < len(rest) and last_space > 0:
            end = last_space
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    if rest:
        lines.append(shortened(rest, width, size, bold=bold))
    return lines


def _characters_that_fit(words: str, width: float, em: float) -> int:
    widths = _widths_in_ems()
    for count, character in enumerate(words):
        width -= em * widths.get(character, _UNKNOWN_WIDTH_EMS)
        if width < 0:
            return count
    return len(words)


def foreign_characters(*texts: str) -> list[str]:
    """Those that our own fonts lack."""
    unusual = dict.fromkeys(plain("".join(_NOT_ASCII.findall("".join(texts)))))
    return [character for character in unusual if _is_foreign(character)]


def font_warnings(*texts: str) -> list[str]:
    """A warning if some letters would print as boxes. It names them by number, so that it can itself be printed."""
    missing = [character for character in foreign_characters(*texts) if not machine_has(character)]
    if not missing:
        return []
    listed = ", ".join(f"U+{ord(character):04X}" for character in missing[:_MOST_CHARACTERS_IN_A_WARNING])
    if len(missing) > _MOST_CHARACTERS_IN_A_WARNING:
        listed += " and more"
    scripts = "Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari and Thai"
    remedy = "For others, install a font such as Noto Sans CJK where Tabletopo runs."
    return [f"Some characters will print as boxes ({listed}). The fonts cover {scripts}. {remedy}"]


def _is_foreign(character: str) -> bool:
    return character not in _widths_in_ems() and unicodedata.category(character) not in _INVISIBLE_CATEGORIES
