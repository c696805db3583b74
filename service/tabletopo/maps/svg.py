"""Writing SVG. Text and attribute values are always escaped."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from html import escape

from tabletopo.battlefield.geometry import XY

BLACK = "#000"
WHITE = "#fff"

_ID_BYTES = 4
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(words: str) -> str:
    """Text on one line, less the characters that XML bars or that would reorder the text round it."""
    return _NOT_TEXT.sub(" ", words)


def number(value: float) -> str:
    """To three places, with no trailing zeros."""
    # Adding 0 turns -0.0 into 0.0.
    return f"{round(value, 3) + 0:.7g}"


def tag(name: str, /, *children: str, **attributes: str | float | None) -> str:
    """An element. Children are markup; an underscore in an attribute's name is a hyphen."""
    written = "".join([_attribute(key, value) for key, value in attributes.items() if value is not None])
    if not children:
        return f"<{name}{written}/>"
    return f"<{name}{written}>{''.join(children)}</{name}>"


def _attribute(key: str, value: str | float) -> str:
    written = escape(plain(value)) if isinstance(value, str) else number(value)
    return f' {key.replace("_", "-")}="{written}"'


def text(words: str, x: float, y: float, size: float, *, bold: bool = False, **attributes: str | float | None) -> str:
    weight = "bold" if bold else None
    return tag("text", escape(plain(words)), x=x, y=y, font_size=size, font_weight=weight, **attributes)


def path_data(points: Iterable[XY], *, closed: bool = False) -> str:
    """Points as the `d` of a path."""
    coordinates = " ".join([f"{round(x, 2):.6g},{round(y, 2):.6g}" for x, y in points])
    return f"M{coordinates}Z" if closed else f"M{coordinates}"


def shape(outline: Iterable[XY], **attributes: str | float | None) -> str:
    return tag("path", d=path_data(outline, closed=True), **attributes)


def stroke(path: Iterable[XY], colour: str, width: float, **attributes: str | float | None) -> str:
    return tag("path", d=path_data(path), fill="none", stroke=colour, stroke_width=width, **attributes)


def placed(markup: str, x: float, y: float, scale: float = 1) -> str:
    """Markup scaled, with its origin moved to a point."""
    return tag("g", markup, transform=f"translate({number(x)} {number(y)}) scale({scale:.9g})")


def clipped(outline: Iterable[XY], markup: str) -> str:
    """Only so much of the markup as lies within an outline."""
    figure = shape(outline)
    name = id_of(figure)
    return tag("clipPath", figure, id=name) + tag("g", markup, clip_path=f"url(#{name})")


def id_of(content: str) -> str:
    """An id comes from what it names, so that two maps can stand in one page."""
    return "a" + blake2b(content.encode(), digest_size=_ID_BYTES).hexdigest()


def mix(colour: str, other: str, share: float) -> str:
    """A colour moved some way towards another. Both are written `#rrggbb`."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    mixed = bytes(round(start + (end - start) * share) for start, end in channels)
    return f"#{mixed.hex()}"


@dataclass(frozen=True)
class Page:
    title: str
    width: float
    height: float
    body: str

    def document(self) -> str:
        return tag(
            "svg",
            tag("title", escape(plain(self.title))),
            self.body,
            xmlns="http://www.w3.org/2000/svg",
            width=self.width,
            height=self.height,
            viewBox=f"0 0 {number(self.width)} {number(self.height)}",
            role="img",
            font_family="'Noto Sans', Arial, sans-serif",
            stroke_linejoin="round",
        )


def stacked(pages: Sequence[Page]) -> Page:
    """Pages of one size, each below the last."""
    first = pages[0]
    if len(pages) == 1:
        return first
    body = "".join(placed(page.body, 0, index * first.height) for index, page in enumerate(pages))
    return Page(first.title, first.width, first.height * len(pages), body)
