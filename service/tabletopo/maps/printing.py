"""PNG and PDF, made from SVG pages by Typst. The pages go in as data, never as Typst source."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from tabletopo.maps.lettering import FONTS, foreign_characters
from tabletopo.maps.svg import Page, plain

_POINTS_PER_INCH = 72
_SOURCE = b"""
#let job = json(bytes(sys.inputs.job))
#set document(title: job.title, date: none)
#for sheet in job.pages {
  let (width, height) = (sheet.width * 1pt, sheet.height * 1pt)
  page(width: width, height: height, margin: 0pt, image(bytes(sheet.svg), format: "svg", width: width, height: height))
}
"""


@cache
def _fonts(*, with_machine_fonts: bool) -> Any:
    """Ours alone give the same picture on every machine, so others are let in only for characters that ours lack."""
    import typst

    return typst.Fonts(include_system_fonts=with_machine_fonts, include_embedded_fonts=False, font_paths=[str(FONTS)])


def typeset(source: bytes, job: str, **options: Any) -> bytes:
    """What a Typst source of ours makes of a JSON text, which it reads from `sys.inputs.job`."""
    # Typst is large, so a process loads it only when it first draws.
    import typst

    fonts = _fonts(with_machine_fonts=bool(foreign_characters(job)))
    content: bytes = typst.compile(source, font_paths=fonts, sys_inputs={"job": job}, **options)
    return content


def _compiled(pages: Sequence[Page], **options: Any) -> bytes:
    sheets = [{"width": page.width, "height": page.height, "svg": page.document()} for page in pages]
    job = json.dumps({"title": plain(pages[0].title), "pages": sheets}, ensure_ascii=False)
    return typeset(_SOURCE, job, **options)


def png(page: Page, scale: float = 1) -> bytes:
    """`scale` pixels for each of the page's units."""
    return _compiled([page], format="png", ppi=_POINTS_PER_INCH * scale)


def pdf(pages: Sequence[Page]) -> bytes:
    """One point for each of the pages' units."""
    return _compiled(pages, format="pdf")
