"""Our points and words, as Foundry takes them."""

from collections.abc import Iterable
from typing import Any

from tabletopo.battlefield.geometry import XY

Document = dict[str, Any]

_HARMLESS_BRACKETS = str.maketrans(
    "<>", "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}"
)


def in_pixels(points: Iterable[XY], grid: int) -> list[tuple[int, int]]:
    """`grid` is the pixels to an inch."""
    return [(round(x * grid), round(y * grid)) for x, y in points]


def plain_text(words: str) -> str:
    """Foundry paints a name on its canvas, where `&lt;` would show, and also puts it in HTML, where `<` would act."""
    return words.translate(_HARMLESS_BRACKETS)
