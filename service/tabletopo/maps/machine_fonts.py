"""The fonts that are installed on this machine. They are read only for characters that ours lack."""

from functools import cache
from pathlib import Path

MOST_FONTS_READ = 24
"""The largest files, since a font with Chinese, Japanese or Korean in it is always among those."""


@cache
def _largest_fonts() -> list[tuple[str, int]]:
    """The file of one font from each family, and its number in that file."""
    import typst

    installed = typst.Fonts(include_system_fonts=True, include_embedded_fonts=False).fonts()
    by_family = {font.family: (font.path, font.index) for font in installed if font.path}
    one_from_each_file = dict(by_family.values())
    return sorted(one_from_each_file.items(), key=lambda font: -Path(font[0]).stat().st_size)[:MOST_FONTS_READ]


@cache
def _code_points(path: str, number: int) -> frozenset[int]:
    from fontTools.ttLib import TTFont, TTLibError

    try:
        with TTFont(path, fontNumber=number, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except (OSError, TTLibError):
        return frozenset()


def machine_has(character: str) -> bool:
    return any(ord(character) in _code_points(path, number) for path, number in _largest_fonts())
