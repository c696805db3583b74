"""Writing SVG. Text and attribute values are always escaped."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from tabletopo.battlefield.geometry import XY

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(words: str) -> str:
    """Text on one line, less the characters that XML bars or that would reorder the text round it."""
    return _NOT_TEXT.sub(" ", words)


def number(value: float) -> str:
    return f"{round(value, 3) + 0:.7g}"


def tag(name: str, /, *children: str, **attributes: str | float | None) -> str:
    """An element. Children are markup; an underscore in an attribute's name is a hyphen."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(plain(value)) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(words: str, x: float, y: float, size: float, *, bold: bool = False, **attributes: str | float | None) -> str:
    weight = "bold" if bold else None
    return tag("text", escape(plain(words)), x=x, y=y, font_size=size, font_weight=weight, **attributes)


def course(points: Iterable[XY], *, closed: bool = False) -> str:
    """Points as the `d` of a path."""
    return "M" + " ".join(f"{x:.6g},{y:.6g}" for x, y in ((round(x, 2), round(y, 2)) for x, y in points)) + "Z" * closed


def shape(outline: Iterable[XY], **attributes: str | float | None) -> str:
    return tag("path", d=course(outline, closed=True), **attributes)


def stroke(path: Iterable[XY], colour: str, width: float, **attributes: str | float | None) -> str:
    return tag("path", d=course(path), fill="none", stroke=colour, stroke_width=width, **attributes)


def placed(markup: str, x: float, y: float, scale: float = 1) -> str:
    return tag("g", markup, transform=f"translate({number(x)} {number(y)}) scale({scale:.9g})")


def mix(colour: str, other: str, share: float) -> str:
    """A colour moved some way towards another."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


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
    body = "".join(placed(page.body, 0, count * first.height) for count, page in enumerate(pages))
    return Page(first.title, first.width, first.height * len(pages), body) if len(pages) > 1 else first
