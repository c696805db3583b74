"""Any board as any file."""

import json
import math
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StringConstraints

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout
from tabletopo.faults import refuse_over
from tabletopo.files import File
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.links import BASE_URL, page_link
from tabletopo.maps import printing, vtt
from tabletopo.maps.battle_map import bare_map, battle_map
from tabletopo.maps.foundry.scene import FoundryVersion, scene
from tabletopo.maps.lettering import font_warnings
from tabletopo.maps.naming import board_name, png_link
from tabletopo.maps.paper import Paper
from tabletopo.maps.sheets.setup import setup_sheet
from tabletopo.maps.sheets.sheet import Address
from tabletopo.maps.svg import Page, stacked
from tabletopo.model import Model

MapFormat = Literal["svg", "png", "pdf", "uvtt", "dd2vtt", "foundry"]
BaseUrl = Annotated[str, StringConstraints(pattern=BASE_URL, max_length=200)]

USUAL_PIXELS_PER_INCH = 50
FEWEST_PIXELS_PER_INCH = 4
UNIVERSAL_VTT = ("uvtt", "dd2vtt")
RELEASED_FOUNDRY_VERSION: FoundryVersion = 12
"""What `format=foundry` gives unless told otherwise, since its scenes have always suited Foundry 10 and later."""
_WORDS_FOR_STYLES = {
    "map": "map",
    "print": "sheet",
    "plain": "plain",
    "diagram": "diagram",
    "plainDiagram": "plain diagram",
}
"""How the name of a file ends."""
PNG_SCALES = {"map": 1.5, "diagram": 1.5, "print": 2.5}
"""Pixels to each unit of a page."""
_ROUNDING_ALLOWANCE = 0.99
"""A picture that is shrunk to the limit on pixels stays this far within it, as its sides are rounded up."""


class _Work(NamedTuple):
    """What a step of drawing takes, in units of about a microsecond. A piece's share includes its trails."""

    per_board: int
    per_piece: int

    def of(self, pieces: int) -> int:
        return self.per_board + self.per_piece * pieces


_WALLS_WORK = _Work(per_board=1_000, per_piece=800)
_SCENE_WORK = _Work(per_board=2_000, per_piece=1_800)
_PAINTED_SVG_WORK = _Work(per_board=15_000, per_piece=5_000)
_FLAT_SVG_WORK = _Work(per_board=5_000, per_piece=2_000)
_SHEET_SVG_WORK = _Work(per_board=5_000, per_piece=1_500)
_SHEET_WORK_PER_POINT = 40
"""Where a caller drew the outlines, which can then be long and tangled."""
_TYPST_WORK = _Work(per_board=20_000, per_piece=3_000)
"""To turn an SVG into a PDF, or to make it ready for painting pixels."""
_WORK_PER_PAINTED_PIXEL = 0.14
_WORK_PER_FLAT_PIXEL = 0.07
_WORK_PER_SHEET_PIXEL = 0.05
"""Less than in colour, as most of a sheet is blank."""
_PIXELS_IN_A_PAGE = 3_100_000
"""Of a map or a sheet, at `PNG_SCALES`."""
_PIECES_ON_A_SHEET_PAGE = 80


class SheetOptions(Model):
    """How a set-up sheet is printed."""

    paper: Paper = "a4"
    """The size of a printed sheet."""
    units: Literal["in", "cm"] = "in"
    """What rulers and tape measurements show."""
    base_url: BaseUrl | None = None
    """The service's public address, for QR codes and a scene's picture. Left out, the operator's; with neither, links
    print as text."""

    @property
    def origin(self) -> str | None:
        return self.base_url and self.base_url.rstrip("/")


class MapOptions(SheetOptions):
    """How a board is drawn."""

    style: Literal["map", "print", "plain", "diagram", "plainDiagram"] = "map"
    """A painted map with a legend, a black-and-white set-up sheet, or the bare painted board for a VTT. `diagram` and
    `plainDiagram` are the first and the last in flat colours, for small screens and for ink."""
    pixels_per_inch: int | None = Field(None, ge=FEWEST_PIXELS_PER_INCH, le=1000)
    """For a bare board and VTT files. Left out, 50, or as many as the limit on pixels allows."""
    wall_impassable: bool = False
    """For Universal VTT: whether to wall off impassable ground, with gaps at crossings. The walls stop sight too."""
    wall_woods: bool = False
    """For Universal VTT: whether to wall off woods and jungle, with gaps for trails. The walls stop tokens too."""
    foundry_version: FoundryVersion | None = None
    """The Foundry that a scene is for. 12 also suits 10 and 11, and has no costs of movement. Left out, 13 for
    `scene.json` and 12 for `format=foundry`."""

    @property
    def is_bare(self) -> bool:
        return self.style in ("plain", "plainDiagram")

    @property
    def is_flat(self) -> bool:
        return self.style in ("diagram", "plainDiagram")


def render(
    field: Battlefield,
    layout: Layout,
    wanted: MapFormat,
    options: MapOptions,
    most_pixels: int,
    served_at: str | None = None,
) -> File:
    """`served_at` is the route of a board whose layout may have no link, such as a session's."""
    name = board_name(field, layout.seed)
    if wanted == "foundry":
        return _foundry_scene(field, name, layout.link or served_at, options, most_pixels)
    pixels_per_inch = _pixels_per_inch(field.board, options, most_pixels)
    if wanted in UNIVERSAL_VTT:
        walled = vtt.walled_ground(field, impassable=options.wall_impassable, woods=options.wall_woods)
        # The format has no field for zones or objectives, so they can only be painted on.
        page = _bare_page(field, layout, options, pixels_per_inch, marked=bool(field.scenario or field.objectives))
        image = _png([page], "plain", most_pixels)
        return File(name, wanted, json.dumps(vtt.universal_vtt(field, walled, image, pixels_per_inch)).encode())
    stem = f"{name} {_WORDS_FOR_STYLES[options.style]}"
    address = Address(options.origin, page_link(layout.link or served_at))
    pages = _pages(field, layout, options, pixels_per_inch, address)
    warnings = address.warnings if options.style == "print" else ()
    if wanted == "svg":
        return File(stem, "svg", stacked(pages).document().encode(), warnings)
    content = printing.pdf(pages) if wanted == "pdf" else _png(pages, options.style, most_pixels)
    if not options.is_bare:
        warnings = (*font_warnings(*(page.body for page in pages)), *warnings)
    return File(stem, wanted, content, warnings)


def drawing_work(
    board: Board,
    pieces: int,
    format: MapFormat,
    options: MapOptions,
    most_pixels: int = DEFAULT_LIMITS.max_pixels,
    points: int = 0,
) -> float:
    """About the microseconds that `render` takes for a board of so many pieces and points. It refuses nothing."""
    if format == "foundry":
        return _SCENE_WORK.of(pieces)
    style = "plain" if format in UNIVERSAL_VTT or options.is_bare else options.style
    if style == "print":
        svg_work, work_per_pixel = _SHEET_SVG_WORK, _WORK_PER_SHEET_PIXEL
    elif options.is_flat:
        svg_work, work_per_pixel = _FLAT_SVG_WORK, _WORK_PER_FLAT_PIXEL
    else:
        svg_work, work_per_pixel = _PAINTED_SVG_WORK, _WORK_PER_PAINTED_PIXEL
    work: float = svg_work.of(pieces)
    if style == "print":
        work += _SHEET_WORK_PER_POINT * points
    if format != "svg":
        work += _TYPST_WORK.of(pieces)
    if format in UNIVERSAL_VTT:
        work += _WALLS_WORK.of(pieces)
    if format in ("svg", "pdf"):
        return work
    if style == "plain":
        across, down = vtt.cells(board)
        pixels: float = across * down * _pixels_per_inch(board, options, most_pixels) ** 2
    elif style == "print":
        pixels = _PIXELS_IN_A_PAGE * (1 + pieces // _PIECES_ON_A_SHEET_PAGE)
    else:
        pixels = _PIXELS_IN_A_PAGE
    return work + work_per_pixel * min(pixels, most_pixels)


def _pixels_per_inch(board: Board, options: MapOptions, most_pixels: int) -> int:
    if options.pixels_per_inch:
        return options.pixels_per_inch
    return max(1, min(USUAL_PIXELS_PER_INCH, _finest_that_fits(board, most_pixels)))


def _finest_that_fits(board: Board, most_pixels: int) -> int:
    across, down = vtt.cells(board)
    return math.isqrt(most_pixels // (across * down))


def _pages(
    field: Battlefield, layout: Layout, options: MapOptions, pixels_per_inch: int, address: Address
) -> list[Page]:
    match options.style:
        case "map" | "diagram":
            return [battle_map(field, layout, options.units, flat=options.is_flat)]
        case "print":
            return setup_sheet(field, layout, address, paper=options.paper, units=options.units)
        case "plain" | "plainDiagram":
            return [_bare_page(field, layout, options, pixels_per_inch)]


def _bare_page(
    field: Battlefield, layout: Layout, options: MapOptions, pixels_per_inch: int, *, marked: bool = False
) -> Page:
    across, down = vtt.cells(field.board)
    size = across * pixels_per_inch, down * pixels_per_inch
    return bare_map(field, layout.seed, pixels_per_inch, size, flat=options.is_flat, marked=marked)


def _foundry_scene(field: Battlefield, name: str, link: str | None, options: MapOptions, most_pixels: int) -> File:
    """Its picture is a link to this service if there can be one, or else the name under which the PNG is saved."""
    pixels_per_inch = _pixels_per_inch(field.board, options, most_pixels)
    style = "plainDiagram" if options.is_flat else "plain"
    warnings = []
    if options.origin and link:
        finest = max(FEWEST_PIXELS_PER_INCH, _finest_that_fits(field.board, most_pixels))
        image = options.origin + png_link(link, f"style={style}&pixelsPerInch={min(pixels_per_inch, finest)}")
    else:
        image = File(f"{name} {_WORDS_FOR_STYLES[style]}", "png", b"").name
        warnings.append(f"Put this board's PNG in the style {style} in Foundry's data folder, as {image}.")
    document = scene(field, image, pixels_per_inch, options.foundry_version or RELEASED_FOUNDRY_VERSION)
    return File(f"{name} scene", "json", json.dumps(document).encode(), tuple(warnings))


def _png(pages: list[Page], style: str, most_pixels: int) -> bytes:
    """A map or a sheet is made smaller to fit the limit. A plain board is drawn exactly, or refused."""
    page = stacked(pages)
    area = page.width * page.height
    if style not in PNG_SCALES:
        refuse_over(area, most_pixels, "pixels", "pixelsPerInch")
        return printing.png(page)
    largest_scale = _ROUNDING_ALLOWANCE * math.sqrt(most_pixels / area)
    return printing.png(page, min(PNG_SCALES[style], largest_scale))
