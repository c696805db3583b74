"""PNG and PDF, made from SVG pages by Typst. The pages go in as data, never as Typst source."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from tabletopo.formats.lettering import FONTS
from tabletopo.formats.svg import Page, plain

_SOURCE = b"""
#let job = json(bytes(sys.inputs.job))
#set document(title: job.title, date: none)
#for each in job.pages {
  let (width, height) = (each.width * 1pt, each.height * 1pt)
  page(width: width, height: height, margin: 0pt, image(bytes(each.svg), format: "svg", width: width, height: height))
}
"""


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[str(FONTS)])


def _compiled(pages: Sequence[Page], **options: Any) -> bytes:
    # Typst is large, so a process loads it only when it first draws.
    import typst

    sheets = [{"width": page.width, "height": page.height, "svg": page.document()} for page in pages]
    job = json.dumps({"title": plain(pages[0].title), "pages": sheets})
    content: bytes = typst.compile(_SOURCE, font_paths=_fonts(), sys_inputs={"job": job}, **options)
    return content


def png(page: Page, scale: float = 1) -> bytes:
    """`scale` pixels for each of the page's units."""
    return _compiled([page], format="png", ppi=72 * scale)


def pdf(pages: Sequence[Page]) -> bytes:
    """One point for each of the pages' units."""
    return _compiled(pages, format="pdf")
