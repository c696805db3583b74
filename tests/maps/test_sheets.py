"""Set-up sheets, read by a tape measure and a ruler that share no code with them."""

import io
import re
import subprocess
from functools import cache
from statistics import fmean
from xml.etree import ElementTree

import pytest
import shapely
import zxingcpp
from PIL import Image
from pypdf import PdfReader
from shapely import LineString, Point, Polygon

from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.links import page_link
from tabletopo.maps.sheets.setup import setup_sheet
from tabletopo.maps.sheets.sheet import Address
from tests.boards import LIBRARY, area, box, position
from tests.clients import Game
from tests.maps.ink import SVG, collisions, ink_of
from tests.maps.tape_measure import READING, number, set_up
from tests.maps.test_maps import render, texts
from tests.servers import Server, program

ORIGIN = "https://example.org"
CLUB = "Hill 12x8: 2, Wood 10x7: 2, Ruin 8x6: 1, Old mill 5x4 as building: 1, Wall 6x0.75: 3"
CLUB_BOARD = {"theme": "countryside", "stock": CLUB, "stockOnly": True, "rolls": 9}
SCENARIOS = (None, "diagonal", "stepped-long")
THEMES = list(LIBRARY.catalogue(2).book.themes)
SEARCHED = [
    *({"theme": theme, "seed": f"s{n}", "scenario": SCENARIOS[n]} for theme in THEMES for n in range(3)),
    *(CLUB_BOARD | {"seed": f"club{n}"} for n in range(4)),
    {"theme": "jungle", "seed": "twins", "symmetry": "rotational"},
    {"theme": "countryside", "seed": "metric", "width": 70.75, "depth": 47.25},
    {"theme": "ruins", "seed": "deep", "width": 44, "depth": 90},
]
SEARCHED = [board | {"generator": 2} for board in SEARCHED]
RELEASED = [{"theme": theme, "seed": "old"} for theme in LIBRARY.catalogue(1).book.themes]
SCREE = position("underway", area("scree", box(20, 20, 28, 26)))


def named(board):
    return f"{board['theme']}-{board['seed']}"


ON_BOTH_PAPERS = [
    *(pytest.param(board, "a4", "in", id=named(board)) for board in SEARCHED + RELEASED),
    *(pytest.param(board, "letter", "cm", id=f"{named(board)}-letter") for board in SEARCHED[1::3]),
]


def as_request(board):
    return LayoutRequest.model_validate(board).model_dump_json(exclude_unset=True)


@cache
def _built(request):
    return plan_layout(LayoutRequest.model_validate_json(request), LIBRARY, DEFAULT_LIMITS).build()


def built(board):
    return _built(as_request(board))


@cache
def _drawn(request, paper, units):
    (page,) = setup_sheet(*_built(request), Address(None, None), paper=paper, units=units)
    return ink_of(page.document())


def drawn(board, paper="a4", units="in"):
    return _drawn(as_request(board), paper, units)


def words_of(ink, on_plan=None):
    return [words.text for words in ink.words if on_plan in (None, words.is_on_plan)]


def pdf_lines(content):
    (page,) = PdfReader(io.BytesIO(content)).pages
    return page.extract_text().splitlines()


def scanned(pdf):
    """The codes on each page, at a resolution that any office printer has."""
    command = [program("pdftoppm"), "-r", "200", "-gray", "-x", "1200", "-W", "500", "-H", "400", "-singlefile"]
    pages = range(1, len(PdfReader(io.BytesIO(pdf)).pages) + 1)
    pictures = [subprocess.check_output([*command, "-f", str(page), "-"], input=pdf) for page in pages]
    return [[code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(each)))] for each in pictures]


@pytest.mark.parametrize(("board", "paper", "units"), ON_BOTH_PAPERS)
def test_a_sheet_is_one_page_with_all_named_and_no_label_on_a_line_or_a_label(board, paper, units):
    field, _ = built(board)
    ink = drawn(board, paper, units)
    assert collisions(ink) == []
    printable = shapely.box(14, 14, *{"a4": (581, 828), "letter": (598, 778)}[paper])
    assert all(printable.contains(words.box) for words in ink.words)
    on_plan = " ".join(words_of(ink, on_plan=True)).split()
    assert [thing.id for thing in (*field.pieces, *field.trails, *field.objectives) if thing.id not in on_plan] == []


@pytest.mark.parametrize("board", SEARCHED + RELEASED, ids=named)
def test_the_words_alone_rebuild_the_board(board):
    field, _ = built(board)
    table = set_up(words_of(drawn(board)))
    for piece in field.pieces:
        if piece.path:
            # A person would lay a curve through the points, which lies closer than these straight legs.
            assert table.lines[piece.id].hausdorff_distance(LineString(piece.path)) < 3
        elif len(piece.outline) == 4 and piece.shape.area > 0.97 * piece.shape.oriented_envelope.area:
            assert table.areas[piece.id].hausdorff_distance(piece.shape) < 0.5
        elif len(piece.outline) > 8 and not field.rules[piece.kind].band:
            # The tape takes a made-up blob for an oval.
            assert table.areas[piece.id].hausdorff_distance(piece.shape) < (0.5 if piece.made_of else 1.8)
    assert all(table.lines[trail.id].hausdorff_distance(LineString(trail.path)) < 3.5 for trail in field.trails)
    assert all(Point(table.objectives[each.id]).distance(Point(each.at)) < 0.2 for each in field.objectives)
    for marked, zone in zip(table.zones, field.zones, strict=True):
        assert marked.hausdorff_distance(Polygon(zone.outline)) < 0.5


@pytest.mark.parametrize("units", ["in", "cm"])
def test_a_printed_sheet_of_real_pieces_is_followed_to_half_an_inch(http, units):
    board = CLUB_BOARD | {"seed": "club0"}
    layout = http.get("/v1/layouts", params=board).json()
    table = set_up(pdf_lines(http.get("/v1/layouts/sheet.pdf", params=board | {"units": units}).content))
    misses = [table.areas[piece["id"]].hausdorff_distance(Polygon(piece["outline"])) for piece in layout["pieces"]]
    assert len(misses) == 9 and max(misses) < 0.5
    names = {heading.split(maxsplit=1)[1] for heading, _ in table.entries.values()}
    assert names == {"Hill 12 x 8", "Wood 10 x 7", "Ruin 8 x 6", "Old mill 5 x 4", "Wall 6 x 0.75"}


@pytest.mark.parametrize("board", SEARCHED, ids=named)
def test_a_piece_takes_two_whole_readings_and_a_line_five_points_at_most(board):
    table = set_up(words_of(drawn(board)))
    readings = [re.findall(READING, table.entries[name][1]) for name in table.areas]
    assert {len(each) for each in readings} <= {2, 3}
    assert [each for each in readings if number(each[0][2:]) % 1 or number(each[1][2:]) % 1] == []
    assert all(len(re.findall(r"\b[a-z]: ", table.entries[name][1])) <= 5 for name in table.lines)


def test_most_real_pieces_stand_square():
    tables = [set_up(words_of(drawn(board))) for board in SEARCHED if "stock" in board]
    assert fmean(len(re.findall(READING, words)) for table in tables for _, words in table.entries.values()) < 2.5


@pytest.mark.parametrize("board", [board for board in SEARCHED if "stock" in board], ids=named)
def test_each_arrow_ends_on_a_piece_and_has_its_length_beside_it(board):
    field, _ = built(board)
    ink = drawn(board)
    left, top, right, _ = ink.frame.bounds
    scale = (right - left) / 72
    rims = shapely.union_all([piece.shape.exterior for piece in field.pieces])
    figures = [words for words in ink.words if words.is_on_plan and re.fullmatch(r"[\d¼½¾]+", words.text)]
    assert len(ink.arrow_tips) >= 2 * len(field.pieces) - 2
    for tip in ink.arrow_tips:
        x, y = (tip.x - left) / scale, (tip.y - top) / scale
        assert rims.distance(Point(x, y)) < 0.02
        nearby = [number(words.text) for words in figures if words.box.distance(tip) < 75]
        assert any(abs(figure - inches) <= 0.13 for figure in nearby for inches in (x, y, 72 - x, 48 - y))


def test_kinds_differ_in_their_patterns():
    field, layout = built(SEARCHED[THEMES.index("ruins") * 3])
    (page,) = setup_sheet(field, layout, Address(None, None), paper="a4", units="in")
    patterns = {each[0].get("d") for each in ElementTree.fromstring(page.document()).iter(f"{SVG}pattern")}
    kinds = {piece.kind for piece in field.pieces}
    # One kind may be left blank.
    assert len(kinds) >= 5 and len(patterns) >= len(kinds) - 1


def test_after_an_edit_only_that_piece_is_measured():
    field, layout = built(CLUB_BOARD | {"seed": "club0", "generator": 2})
    moved, gone = field.pieces[:2]
    before = field.with_pieces(moved.but(outline=tuple((x + 1, y) for x, y in moved.outline)))
    before = before.with_pieces(gone.but(id="p99", outline=tuple(map(tuple, box(1, 1, 3, 3)))))
    (page,) = setup_sheet(field, layout, Address(None, None), paper="a4", units="in", before=before)
    printed = words_of(ink_of(page.document()), on_plan=False)
    assert list(set_up(printed).entries) == [moved.id]
    assert printed[printed.index("Take off") + 1] == f"{moved.id} {moved.label}; p99 {gone.label}."
    assert not any("o1" in line or "zone" in line for line in printed)


def test_eighty_pieces_fit_on_one_page_and_more_lose_no_reading(http):
    def sheet(count):
        tiles = [area("scree", box(x, y, x + 8, y + 6)) for x in range(5, 230, 15) for y in range(5, 230, 15)]
        layout = position("underway", *tiles[:count], width=240, depth=240)
        return PdfReader(io.BytesIO(render(http, layout, format="pdf", style="print").content)).pages

    assert len(sheet(80)) == 1
    assert sum(page.extract_text().count("Lies east to west.") for page in sheet(200)) == 200


def test_the_code_of_a_clubs_board_opens_its_page(http):
    board = CLUB_BOARD | {"seed": "club0"}
    answer = http.get("/v1/layouts/sheet.pdf", params=board | {"baseUrl": ORIGIN})
    ((url,),) = scanned(answer.content)
    assert "tabletopo-warning" not in answer.headers
    assert http.get(url.removeprefix(ORIGIN)).headers["content-type"].startswith("text/html")
    assert http.get(url.replace(f"{ORIGIN}/?", "/v1/layouts?")).json() == http.get("/v1/layouts", params=board).json()


ELL = {"kind": "ruin", "footprint": {"outline": [[0, 0], [9, 0], [9, 3], [3, 3], [3, 8], [0, 8]]}}
LONG_NAMES = [{"kind": "hill", "name": f"{'Холм' * 8} {number}"} for number in range(6)]


@pytest.mark.parametrize(
    "body",
    [
        {"layout": SCREE},
        {"parameters": {"theme": "countryside", "seed": "a", "stock": [ELL]}},
        {"parameters": {"theme": "countryside", "seed": "a", "stock": LONG_NAMES}},
    ],
    ids=["sent", "no link", "too long to scan"],
)
def test_a_board_that_no_link_can_hold_is_saved_for_its_code(http, body):
    ((url,),) = scanned(http.post("/v1/layouts/sheet.pdf", json=body | {"baseUrl": ORIGIN}).content)
    board_id = url.removeprefix(f"{ORIGIN}/?board=")
    assert http.get(f"/v1/boards/{board_id}").status_code == 200
    assert http.post("/v1/boards", json=body).json()["id"] == board_id
    if "parameters" in body:
        options = {"format": "pdf", "style": "print", "baseUrl": ORIGIN}
        assert scanned(http.post("/v1/layouts", json=body["parameters"] | options).content) == [[url]]


def test_the_code_of_a_session_opens_its_game(rest, http):
    game = Game(rest, theme="deathburgh")
    sheet = http.get(f"/v1/sessions/{game.id}/sheet.pdf", params={"baseUrl": ORIGIN}).content
    assert scanned(sheet) == [[f"{ORIGIN}/?view=play&session={game.id}"]]


def test_a_sheet_with_no_code_says_why(http):
    answer = render(http, SCREE, style="print")
    assert "TABLETOPO_PUBLIC_URL" in answer.headers["tabletopo-warning"]
    assert "No QR code" in " ".join(texts(answer.content))


def test_a_board_that_cannot_be_saved_is_printed_with_a_warning(tmp_path):
    with Server(tmp_path, quota=1000, public_url=ORIGIN) as server:
        answer = render(server.http, SCREE, style="print")
    assert "could not be saved" in answer.headers["tabletopo-warning"]
    assert "crispEdges" not in answer.text and "North-west corner W 20, N 20." in answer.text


@pytest.mark.parametrize(
    ("link", "page"),
    [
        ("/v1/boards/abc", "/?board=abc"),
        ("/v1/tables/jungle/rolls?seed=a&packVersion=1", "/?view=tables&table=jungle&seed=a&packVersion=1"),
        ("/v1/dice?seed=a", None),
        (None, None),
    ],
)
def test_the_page_of_a_link(link, page):
    assert page_link(link) == page
