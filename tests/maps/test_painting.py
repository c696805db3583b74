"""Painted boards, judged by their pixels."""

import io
import re
import subprocess
from colorsys import rgb_to_hsv
from dataclasses import replace
from typing import get_args
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import yaml
from PIL import Image
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.deriving import with_derived_fields
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Piece
from tabletopo.maps import printing
from tabletopo.maps.battle_map import bare_map
from tabletopo.maps.painting.board import PaintedBoard
from tabletopo.maps.painting.brushes.registry import BRUSHES
from tabletopo.maps.painting.light import toned
from tabletopo.maps.painting.palette import floor_of, paint_of
from tabletopo.maps.painting.stamps.registry import STAMPS
from tabletopo.maps.svg import Page, placed
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.looks import BrushName, Look, Paint, Scatter, StampName, Texture
from tests.boards import LIBRARY, area, box, circle, finished, position, strip
from tests.maps.test_maps import CAVE, SVG, get, render
from tests.page.conftest import QUIET
from tests.servers import ROOT, program

MOST_STRAY = 0.15
LONGEST_SHADOW = 0.6
PIXELS_PER_INCH = 24
BLUR = 0.71 / PIXELS_PER_INCH
"""From a pixel's centre to its corner."""
SIDE = 11
NEWEST = LIBRARY.catalogue(2)
KIDNEY = [[2, 2], [6, 1.5], [9, 3], [9.5, 7], [7, 9.5], [5.5, 6], [3, 9], [1.5, 6]]
BEND = [[1.5, 3.5], [5.5, 4.5], [8, 8.5]]


def picture(field, pixels_per_inch=PIXELS_PER_INCH):
    size = round(field.board.width * pixels_per_inch), round(field.board.depth * pixels_per_inch)
    return pixels(printing.png(bare_map(field, "s", pixels_per_inch, size, flat=False)))


def pixels(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB")).astype(float)


def alone(rules, *pieces):
    derived = [
        with_derived_fields(rules, Piece.model_validate({"id": "p1", **piece}, strict=False)) for piece in pieces
    ]
    return Battlefield(rules, Board(width=SIDE, depth=SIDE), (), tuple(derived))


def on_a_plain_floor(rules, **changes):
    """The same rules without a forest, whose trees move when a piece is added."""
    look = Look(paint=Paint(brush="sand", colour="#6080c0"))
    book = rules.book.but(features=rules.book.features | changes)
    plain = ThemeRules(book, rules.theme.but(look=look, ground=None))
    plain.kinds |= {feature.kind: feature for feature in book.features.values()}
    return plain


def inches_outside(shape):
    """For each pixel. Within the shape it is below 0."""
    centres = (np.arange(SIDE * PIXELS_PER_INCH) + 0.5) / PIXELS_PER_INCH
    xs, ys = np.meshgrid(centres, centres)
    distances = shapely.distance(shapely.points(xs, ys), shape.boundary)
    return np.where(shapely.contains_xy(shape, xs, ys), -distances, distances)


AREA_OUTSIDE = inches_outside(shapely.Polygon(KIDNEY))
LINE = strip("", BEND, 2.5)
LINE_OUTSIDE = inches_outside(shapely.Polygon(LINE["outline"]))
BARE = picture(alone(on_a_plain_floor(NEWEST.rules("ruins"))))


def faults_of(rules, kind, variant=None):
    """How a piece's picture breaks the bound. Shade is not art: it only dims the floor, and alike in every channel."""
    is_line = bool(rules[kind].line)
    piece = LINE | {"kind": kind} if is_line else area(kind, KIDNEY, variant=variant)
    outside = LINE_OUTSIDE if is_line else AREA_OUTSIDE
    rules.theme = rules.theme.but(id="ruins")
    painted = picture(alone(rules, piece))
    dimming = np.minimum(1, painted.sum(axis=2) / BARE.sum(axis=2))[..., None]
    is_art = (np.abs(painted - BARE * dimming).max(axis=2) > 5) | (dimming[..., 0] < 0.3)
    is_changed = np.abs(painted - BARE).max(axis=2) > 3
    faults = []
    if outside[is_art].max() > MOST_STRAY + BLUR:
        faults.append(f"art strays {outside[is_art].max():.2f} in")
    if outside[is_changed].max() > LONGEST_SHADOW + BLUR:
        faults.append(f"shade reaches {outside[is_changed].max():.2f} in")
    if is_changed[(outside < 0) & (outside > -MOST_STRAY)].mean() < 0.8:
        faults.append("it falls short of its outline")
    if painted[outside < -0.3].std(axis=0).max() < 4:
        faults.append("it is a flat slab")
    return faults


def sorts():
    """Each kind and variant of our packs, with the rules of one theme that has it."""
    found = {}
    for theme in NEWEST.book.themes:
        rules = NEWEST.rules(theme)
        for feature in rules.kinds.values():
            for variant in [None, *(form.id for form in feature.variants)]:
                found.setdefault((feature.id, variant), rules)
    return found


def test_every_kind_is_painted_to_its_outline_and_no_farther():
    faults = {}
    for (feature_id, variant), rules in sorts().items():
        if not rules[feature_id].fitting:
            faults[feature_id, variant] = faults_of(on_a_plain_floor(rules), rules[feature_id].kind, variant)
    assert len(faults) > 50
    assert {sort: found for sort, found in faults.items() if found} == {}


def restyled(look):
    rules = NEWEST.rules("underway")
    feature = rules["scree"]
    return on_a_plain_floor(rules, **{feature.id: feature.but(look=look)})


def test_every_brush_and_stamp_keeps_to_the_outline():
    assert (set(BRUSHES), set(STAMPS)) == (set(get_args(BrushName.__origin__)), set(get_args(StampName.__origin__)))
    brushes = list(BRUSHES)
    faults = {}
    for number, stamp in enumerate(STAMPS):
        scatter = [Scatter(stamp=stamp, colour="#c04020", across=5, cover=0.4)]
        paint = Paint(brush=brushes[number % len(brushes)], colour="#a09040", scatter=scatter)
        faults[paint.brush, stamp] = faults_of(restyled(Look(paint=paint)), "scree")
    assert {pair: found for pair, found in faults.items() if found} == {}


def test_a_look_with_only_a_texture_is_painted_too():
    textures = get_args(Texture.__origin__)
    faults = {texture: faults_of(restyled(Look(fill="#c0a060", texture=texture)), "scree") for texture in textures}
    assert {texture: found for texture, found in faults.items() if found} == {}


def test_the_forest_stands_back_from_a_clearing():
    rules = NEWEST.rules("jungle")
    clearing = rules["clearing"].but(look=Look(paint=Paint(brush="earth", colour="#c030c0")))
    rules = ThemeRules(rules.book.but(features=rules.book.features | {clearing.id: clearing}), rules.theme)
    red, green, _ = np.moveaxis(picture(alone(rules, area("clearing", KIDNEY))), 2, 0)
    is_leaf = green > red + 10
    assert -AREA_OUTSIDE[is_leaf].min() <= MOST_STRAY + BLUR
    assert is_leaf[AREA_OUTSIDE > MOST_STRAY].mean() > 0.95


def test_our_packs_name_every_paint_and_released_ones_borrow_them():
    released = LIBRARY.catalogue(1)
    for (feature_id, variant), rules in sorts().items():
        feature = rules[feature_id]
        form = feature.variant(variant)
        named = (form.look if form and form.look else feature.look).paint
        assert named, feature_id
        if feature_id in released.book.features:
            assert paint_of(released.book.features[feature_id], variant) == named
    for theme in released.book.themes:
        assert floor_of(released.rules(theme)) == floor_of(NEWEST.rules(theme))


def test_no_two_jungle_hazards_look_alike():
    hazard = NEWEST.rules("jungle")["dangerous-terrain"]
    assert len({paint_of(hazard, form.id).model_dump_json() for form in hazard.variants}) == 8


@pytest.mark.parametrize("theme", ["fungal-forest", "underway", "living-cavern", "putrid-pit"])
def test_a_cavern_is_light_enough_for_miniatures_and_darker_at_its_walls(theme):
    grey = picture(Battlefield(NEWEST.rules(theme), Board(width=72, depth=48), ()), 4).mean(axis=2)
    assert grey[24:-24, 24:-24].mean() > 110
    assert 60 < grey[:4].mean() < 0.8 * grey[24:-24, 24:-24].mean()


def test_a_piece_keeps_its_picture_when_it_is_moved():
    rules = on_a_plain_floor(NEWEST.rules("underway"))
    here, there = (picture(alone(rules, area("boulders", circle(x, 5, 6)))) for x in (4, 7))
    shift = 3 * PIXELS_PER_INCH
    inside = np.s_[80:160, 56:136]
    assert np.abs(here[inside] - np.roll(there, -shift, axis=1)[inside]).mean() < 1


@pytest.mark.parametrize("style", ["map", "plain", "diagram", "plainDiagram"])
def test_each_piece_has_a_named_group(http, style):
    groups = ElementTree.fromstring(render(http, CAVE, style=style).content).iter(f"{SVG}g")
    named = {
        (each.get("id"), each.get("data-piece"), each.get("data-kind")) for each in groups if each.get("data-piece")
    }
    assert named == {(f"piece-{piece['id']}", piece["id"], piece["kind"]) for piece in CAVE["pieces"]}


@pytest.mark.parametrize("theme", ["jungle", "underway"])
def test_the_svg_is_small_and_has_nothing_that_would_make_a_pdf_a_bitmap(http, theme):
    svg = get(http, theme=theme, format="svg").text
    assert len(svg) <= 400_000
    assert not re.search(r"<filter|<mask|<image| opacity=", svg)


def test_a_large_boards_svg_grows_no_faster_than_its_area():
    usual = finished("underway", "s").field
    sizes = []
    for times in (1, 2, 3):
        field = replace(usual, board=Board(width=72 * times, depth=48 * times))
        sizes.append(len(bare_map(field, "s", 4, (1, 1), flat=False).body) / times**2)
    assert sizes == sorted(sizes, reverse=True)


def test_odd_outlines_are_drawn(http):
    sliver = area("boulders", [[5, 5], [60, 5.02], [60, 5.05]])
    speck = area("pillars", box(10, 10, 10.1, 10.1), variant="broken")
    vast = area("stalagmites", box(0, 12, 72, 48))
    outside = area("scree", box(-30, -30, -20, -20))
    pieces = [{"id": f"p{number}", **piece} for number, piece in enumerate((sliver, speck, vast, outside))]
    svg = render(http, CAVE | {"pieces": pieces}).text
    assert (svg.count("data-piece"), svg.count("data-label"), "nan" in svg) == (4, 4, False)


def coarse(image, times_as_large=1):
    """Averaged over squares of 4 pixels, since each renderer smooths an edge in its own way."""
    board = Image.open(io.BytesIO(image)).convert("RGB").crop((0, 0, 720 * times_as_large, 480 * times_as_large))
    return np.asarray(board.reduce(4 * times_as_large)).astype(float)


@pytest.fixture(scope="module")
def page():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()


@pytest.mark.parametrize("theme", ["jungle", "fungal-forest"])
def test_chromium_the_png_and_the_pdf_give_one_picture(http, page, theme):
    options = {"theme": theme, "width": 36, "depth": 24, "style": "plain", "pixelsPerInch": 20}
    svg, png, pdf = (get(http, **options, format=wanted) for wanted in ("svg", "png", "pdf"))
    page.set_content(f'<body style="margin:0">{svg.text}')
    # Poppler smooths edges crudely, so it draws three times as large.
    command = [program("pdftoppm"), "-png", "-r", "216", "-aaVector", "no"]
    printed = subprocess.run(command, input=pdf.content, capture_output=True, check=True).stdout
    for other in (coarse(page.screenshot()), coarse(printed, times_as_large=3)):
        difference = np.abs(other - coarse(png.content))
        assert difference.mean() < 4
        assert np.percentile(difference, 99.9) < 30
    assert not PdfReader(io.BytesIO(pdf.content)).pages[0].images


def test_in_a_page_a_click_finds_the_piece(http, page):
    page.set_content(f'<body style="margin:0">{render(http, CAVE, style="plain", pixelsPerInch=10).text}')
    found = "([x, y]) => document.elementFromPoint(x, y).closest('[data-piece]')?.dataset.piece ?? null"
    column, bridge, floor = (page.evaluate(found, point) for point in ([430, 230], [300, 100], [100, 300]))
    assert (column, bridge, floor) == ("p1", "p2", None)


def test_in_a_heap_only_the_largest_pieces_lose_their_paint(http):
    heap = [area("boulders", box(0, 0, 72, 48))] * 20
    svg = render(http, position("underway", *heap, area("boulders", circle(9, 9, 6))), style="plain").content
    groups = [each for each in ElementTree.fromstring(svg).iter(f"{SVG}g") if each.get("data-piece")]
    painted = [each.get("data-piece") for each in groups if each.find(f".//{SVG}use") is not None]
    assert (len(groups), painted) == (21, ["p1", "p2", "p3", "p21"])


def with_floor(paint):
    rules = NEWEST.rules("underway")
    return ThemeRules(rules.book, rules.theme.but(look=Look(paint=paint)))


@pytest.mark.parametrize("brush", ["earth", "canopy"])
@pytest.mark.parametrize("across", [0.3, 12])
def test_five_sorts_of_litter_share_the_floor_that_one_would_fill(brush, across):
    counts = []
    for sorts_of_litter in (0, 1, 5):
        scatter = [Scatter(stamp="tree", colour="#305020", across=across, cover=1)] * sorts_of_litter
        field = Battlefield(with_floor(Paint(brush=brush, scatter=scatter)), Board(width=144, depth=96), ())
        counts.append(bare_map(field, "s", 4, (1, 1), flat=False).body.count("<use"))
    bare, one, five = counts
    assert 0 < five - bare < 1.5 * (one - bare)


def test_a_cover_too_small_to_draw_is_refused(http):
    pack = yaml.safe_load((ROOT / "docs/examples/desert.yaml").read_text())
    scatter = {"stamp": "tree", "colour": "#305020", "cover": 5e-324}
    pack["themes"][0]["look"]["paint"] = {"brush": "sand", "scatter": [scatter]}
    answer = http.post("/v1/layouts/map.svg", json={"parameters": {"theme": "desert", "seed": "s", "pack": pack}})
    assert (answer.status_code, "scatter[0].cover" in answer.json()["detail"]) == (422, True)


def test_pale_sand_keeps_its_hue_in_the_light():
    before, after = (rgb_to_hsv(*bytes.fromhex(colour[1:])) for colour in ("#e8c37c", toned("#e8c37c", 0.5)))
    assert after[0] == pytest.approx(before[0], abs=0.01)
    assert (after[1] < before[1], after[2] > before[2]) == (True, True)


def test_a_river_runs_out_through_the_hedge_round_a_map():
    hedge = Scatter(stamp="boulder", colour="#ff0000", across=4, cover=1, at_rim=True)
    field = alone(with_floor(Paint(brush="sand", scatter=[hedge])), strip("stream", [[0, 5.5], [SIDE, 5.5]], 3))
    board = PaintedBoard(field, "s", "#000000", margin=3)
    terrain = placed(board.terrain(), 30, 0, 10)
    red, _, blue = np.moveaxis(pixels(printing.png(Page("", 30, 110, board.definitions() + terrain))), 2, 0)
    is_hedge = red > blue + 60
    assert (is_hedge[:35].any(), is_hedge[45:65].any()) == (True, False)
