"""The fonts that ship with Tabletopo: which characters they have, and how wide a text is in them."""

import unicodedata
from functools import cache
from pathlib import Path

from tabletopo.formats.svg import plain

FONTS = Path(__file__).with_name("fonts")


@cache
def _advances() -> dict[str, float]:
    from fontTools.ttLib import TTFont

    advances: dict[str, float] = {}
    for path in sorted(FONTS.glob("*-Regular.ttf"), reverse=True):
        with TTFont(path, lazy=True) as font:
            em, metrics = font["head"].unitsPerEm, font["hmtx"]
            advances |= {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
    return advances


def _em(size: float, *, bold: bool) -> float:
    """Only the regular fonts are measured, so bold gets an allowance."""
    return size * (1.08 if bold else 1)


def text_width(words: str, size: float, *, bold: bool = False) -> float:
    advances = _advances()
    return _em(size, bold=bold) * sum(advances.get(letter, 1.0) for letter in words)


def shortened(words: str, width: float, size: float, *, bold: bool = False) -> str:
    """The text, cut to a width with an ellipsis."""
    words = plain(words[:400])
    if text_width(words, size, bold=bold) <= width:
        return words
    return words[: _fitting(words, width - size, _em(size, bold=bold))].rstrip() + "…"


def wrapped(words: str, width: float, size: float, most: int = 12, *, bold: bool = False) -> list[str]:
    """The text as at most `most` lines, broken at spaces where it has any."""
    rest, lines = " ".join(plain(words[: 400 * most]).split()), list[str]()
    while rest and len(lines) < most - 1:
        end = max(1, _fitting(rest, width, _em(size, bold=bold)))
        if end < len(rest) and (space := rest.rfind(" ", 0, end + 1)) > 0:
            end = space
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, shortened(rest, width, size, bold=bold)] if rest else lines


def _fitting(words: str, width: float, size: float) -> int:
    advances = _advances()
    for count, letter in enumerate(words):
        if (width := width - size * advances.get(letter, 1.0)) < 0:
            return count
    return len(words)


def font_warnings(*texts: str) -> list[str]:
    """A warning if some letters would print as boxes. It names them by number, so that it can itself be printed."""
    letters = dict.fromkeys(plain("".join(texts)))
    missing = [each for each in letters if each not in _advances() and unicodedata.category(each) not in ("Cf", "Zs")]
    if not missing:
        return []
    listed = ", ".join(f"U+{ord(letter):04X}" for letter in missing[:5]) + (" and more" if len(missing) > 5 else "")
    scripts = "Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari and Thai"
    return [f"Some characters will print as boxes ({listed}). The fonts cover {scripts}."]
