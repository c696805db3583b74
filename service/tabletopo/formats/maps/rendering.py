"""Any board as any file."""

import json
import math
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout
from tabletopo.faults import refusal, refuse_over
from tabletopo.formats import printing
from tabletopo.formats.files import File
from tabletopo.formats.lettering import font_warnings
from tabletopo.formats.maps import vtt
from tabletopo.formats.maps.battle_map import bare_map, battle_map
from tabletopo.formats.maps.setup_sheet import setup_sheet
from tabletopo.formats.paper import Paper
from tabletopo.formats.svg import Page, stacked
from tabletopo.links import BASE_URL
from tabletopo.model import Model

MapFormat = Literal["svg", "png", "pdf", "uvtt", "foundry"]
BaseUrl = Annotated[str, StringConstraints(pattern=BASE_URL, max_length=200)]

USUAL_PIXELS_PER_INCH = 50
SMALLEST_FOUNDRY_GRID = 20
PNG_SCALES = {"map": 1.5, "print": 2.5}


class SheetOptions(Model):
    """How a set-up sheet is printed."""

    paper: Paper = "a4"
    """The size of a printed sheet."""
    units: Literal["in", "cm"] = "in"
    """What rulers and tape measurements show."""
    base_url: BaseUrl | None = None
    """The service's public address, for QR codes. Left out, the operator's; with neither, links print as text."""

    @property
    def origin(self) -> str | None:
        return self.base_url and self.base_url.rstrip("/")


class MapOptions(SheetOptions):
    """How a board is drawn."""

    style: Literal["map", "print", "plain"] = "map"
    """A colour map with a legend, a black-and-white set-up sheet, or the bare board for a VTT."""
    pixels_per_inch: int | None = Field(None, ge=4, le=1000)
    """For the `plain` style and VTT files. Left out, 50, or as many as the limit on pixels allows."""


def render(field: Battlefield, layout: Layout, wanted: MapFormat, options: MapOptions, most_pixels: int) -> File:
    file = File(f"{layout.theme} {layout.seed or ''}", "json" if wanted == "foundry" else wanted, b"")
    style = "plain" if wanted in ("uvtt", "foundry") else options.style
    across, down = vtt.cells(field)
    fitting = max(1, min(USUAL_PIXELS_PER_INCH, math.isqrt(most_pixels // (across * down))))
    grid = options.pixels_per_inch or fitting
    if wanted == "foundry":
        if grid < SMALLEST_FOUNDRY_GRID:
            message = f"Foundry needs at least {SMALLEST_FOUNDRY_GRID} pixels to an inch, and this has {grid}."
            raise refusal("invalid", message, where="pixelsPerInch", measured=grid, limit=SMALLEST_FOUNDRY_GRID)
        image = replace(file, extension="png").name
        if options.origin and layout.link:
            joiner = "&" if "?" in layout.link else "?"
            image = f"{options.origin}{layout.link}{joiner}format=png&style=plain&pixelsPerInch={grid}"
        return replace(file, content=json.dumps(vtt.foundry_scene(field, field.rules.theme.name, image, grid)).encode())
    if style == "plain":
        pages = [bare_map(field, grid, across * grid, down * grid)]
    elif style == "print":
        pages = setup_sheet(field, layout, paper=options.paper, units=options.units, base_url=options.origin)
    else:
        pages = [battle_map(field, layout, options.units)]
    if wanted == "svg":
        return replace(file, content=stacked(pages).document().encode())
    if style != "plain":
        file = replace(file, warnings=tuple(font_warnings(*(page.body for page in pages))))
    if wanted == "pdf":
        return replace(file, content=printing.pdf(pages))
    content = _png(stacked(pages), PNG_SCALES.get(style), most_pixels)
    if wanted == "uvtt":
        content = json.dumps(vtt.universal_vtt(field, content, grid)).encode()
    return replace(file, content=content)


def _png(page: Page, scale: float | None, most_pixels: int) -> bytes:
    """A page with a scale is made smaller to fit the limit. One without is drawn exactly, or refused."""
    if scale is None:
        refuse_over(page.width * page.height, most_pixels, "pixels", "pixelsPerInch")
        return printing.png(page)
    return printing.png(page, min(scale, 0.99 * math.sqrt(most_pixels / (page.width * page.height))))
