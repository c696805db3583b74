"""One picture's definitions: the stamps and the clips that its marks refer to."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tabletopo.maps.painting.figures import Luck, Sizes, Spots, any_way, luck_of
from tabletopo.maps.painting.light import toned
from tabletopo.maps.painting.marks import UNITS_PER_INCH, fill
from tabletopo.maps.svg import id_of

_SHADES = (0, -0.09, 0.06)
"""The forms of a stamp take these lights in turn."""


class Stamp(NamedTuple):
    """A small picture that is drawn once and placed many times."""

    draw: Callable[[Luck, str, str], str]
    """Draws it about the origin from a colour and an accent. All but its shadow lies within a radius of 1."""
    forms: int = 4
    """How many different ones are drawn."""
    room: float = 0.85
    """The share of its radius that others keep out of."""
    turns: bool = False
    """Whether it may be turned, as one with no light and shade of its own may."""


class Canvas:
    def __init__(self) -> None:
        self._definitions: dict[str, str] = {}

    def definitions(self) -> str:
        return f"<defs>{''.join(self._definitions.values())}</defs>"

    def clipped(self, data: str, markup: str) -> str:
        """Only so much of the markup as lies within an outline."""
        name = id_of(data)
        self._definitions[name] = f'<clipPath id="{name}"><path d="{data}"/></clipPath>'
        return f'<g clip-path="url(#{name})">{markup}</g>'

    def tiled(self, data: str, tile: str, side: float) -> str:
        """An outline filled with a square tile."""
        name = id_of(tile)
        units = round(side * UNITS_PER_INCH)
        size = f'width="{units}" height="{units}" patternUnits="userSpaceOnUse"'
        self._definitions[name] = f'<pattern id="{name}" {size}>{tile}</pattern>'
        return fill(data, f"url(#{name})")

    def stamped(self, luck: Luck, stamp: Stamp, colour: str, accent: str, spots: Spots, radii: Sizes) -> str:
        """The stamp at each point, from north to south, in any of its forms."""
        forms = [(toned(colour, _SHADES[form % len(_SHADES)]), accent) for form in range(stamp.forms)]
        return self.stamped_as(luck, stamp, forms, luck.integers(stamp.forms, size=len(spots)), spots, radii)

    def stamped_as(
        self, luck: Luck, stamp: Stamp, forms: list[tuple[str, str]], choices: np.ndarray, spots: Spots, radii: Sizes
    ) -> str:
        """The same, given the colour and the accent of each form, and the number of the form at each point."""
        sizes = radii * (any_way(luck, len(spots)) if stamp.turns else np.ones(len(spots), complex))
        names = {}
        for choice in sorted(set(choices.tolist())):
            names[choice], definition = _drawn(stamp, *forms[choice], choice)
            self._definitions[names[choice]] = definition
        order = np.argsort(spots.imag, kind="stable")
        placings = zip(choices[order].tolist(), spots[order].tolist(), sizes[order].tolist(), strict=True)
        return "".join(_use(names[choice], spot * UNITS_PER_INCH, size) for choice, spot, size in placings)


def _use(name: str, at: complex, size: complex) -> str:
    if size.imag:
        matrix = f"{size.real:.2f} {size.imag:.2f} {-size.imag:.2f} {size.real:.2f}"
    else:
        matrix = f"{size.real:.2f} 0 0 {size.real:.2f}"
    return f'<use href="#{name}" transform="matrix({matrix} {at.real:.0f} {at.imag:.0f})"/>'


@lru_cache(maxsize=2048)
def _drawn(stamp: Stamp, colour: str, accent: str, form: int) -> tuple[str, str]:
    """The id and the definition of one form."""
    markup = stamp.draw(luck_of(stamp.draw.__name__, colour, form), colour, accent)
    name = id_of(markup)
    return name, f'<g id="{name}">{markup}</g>'
