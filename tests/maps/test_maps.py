import base64
import io
import re
from itertools import combinations
from xml.etree import ElementTree

import jsonschema
import pytest
import shapely
import zxingcpp
from PIL import Image
from pypdf import PdfReader

from tests.boards import THEMES, area, box, circle, position, strip
from tests.clients import Game

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '</text><script>alert(1)</script> #read("x") $&\x07'
CHAMBER = area("side-chamber", box(10, 0, 18, 6), parts=[{"kind": "door", "path": [[13, 5.7], [15, 5.7]]}])
CAVE = position(
    "underway",
    area("pillars", box(40, 20, 48, 26), variant="intact", parts=[area("column", box(42, 22, 44, 24))]),
    strip("torrent", [[30, 0], [30, 48]], 3, crossings=[{"kind": "bridge", "at": [30, 10]}]),
    area("stalagmites", circle(60, 38, 10)),
    CHAMBER,
)


def get(http, **parameters):
    return http.get("/v1/layouts", params={"theme": "jungle", "seed": "catachan"} | parameters).raise_for_status()


def render(http, layout, **options):
    return http.post("/v1/layouts/render", json={"layout": layout, **options}).raise_for_status()


def texts(svg):
    return [each.text or "" for each in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def pdf_text(content):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)


@pytest.mark.parametrize("theme", THEMES)
def test_a_map_labels_each_piece_and_no_labels_collide(http, theme):
    svg, pieces = get(http, theme=theme, format="svg").content, get(http, theme=theme).json()["pieces"]
    assert {f"{piece['id']} {piece['name']}" for piece in pieces} <= set(texts(svg))
    pills = [
        [float(each.get(key)) for key in ("x", "y", "width", "height")]
        for each in ElementTree.fromstring(svg).iter(f"{SVG}rect")
        if each.get("rx") == "5"
    ]
    assert len(pills) >= len(pieces)
    assert not any(
        a.intersection(b).area for a, b in combinations((shapely.box(x, y, x + w, y + h) for x, y, w, h in pills), 2)
    )


def test_the_legend_has_each_pieces_rules(http):
    assert "Impassable except at a bridge or stepping stones" in " ".join(texts(render(http, CAVE).content))


@pytest.mark.parametrize("style", ["map", "print", "plain"])
def test_users_text_stays_text(http, style):
    answer = get(http, seed=HOSTILE, format="svg", style=style)
    assert not list(ElementTree.fromstring(answer.content).iter(f"{SVG}script"))
    assert re.fullmatch(r'inline; filename="[a-z0-9-]+\.svg"', answer.headers["content-disposition"])
    assert (HOSTILE[:-1] in pdf_text(get(http, seed=HOSTILE, format="pdf", style=style).content)) == (style != "plain")


@pytest.mark.parametrize(
    ("units", "points"),
    [("in", ["North-east corner E 24, N 20.", "Rim E 7, S 5.", "Bridge at N 10."]), ("cm", ["Bridge at N 25.5."])],
)
def test_a_sheet_measures_from_the_two_nearest_edges(http, units, points):
    printed = " ".join(texts(render(http, CAVE, style="print", units=units).content))
    assert [words for words in points if words not in printed] == []


def test_a_sheet_is_grey_and_its_qr_code_opens_the_page(http):
    sheet = Image.open(
        io.BytesIO(get(http, format="png", style="print", baseUrl="https://example.org/").content)
    ).convert("RGB")
    assert all(red == green == blue for _, (red, green, blue) in sheet.getcolors(1000))
    query = get(http).json()["link"].removeprefix("/v1/layouts?")
    assert [code.text for code in zxingcpp.read_barcodes(sheet)] == [f"https://example.org/?{query}"]


def test_a_qr_code_never_comes_from_the_host_header(http):
    answer = http.get("/v1/layouts?theme=jungle&seed=1&format=svg&style=print", headers={"Host": "example.org"})
    assert ("example.org" in answer.text, "crispEdges" in answer.text, "/?theme=jungle" in answer.text) == (
        False,
        False,
        True,
    )


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_sizes(http, paper, size):
    page = PdfReader(io.BytesIO(get(http, format="pdf", style="print", paper=paper).content)).pages[0]
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size


def required(**fields):
    return {"type": "object", "required": list(fields), "properties": fields}


def test_universal_vtt_has_walls_that_lie_on_its_image(http):
    file = render(http, CAVE, format="uvtt").json()
    point = required(
        x={"type": "number", "minimum": 0, "maximum": 72}, y={"type": "number", "minimum": 0, "maximum": 48}
    )
    walls = {"type": "array", "items": {"type": "array", "minItems": 2, "items": point}}
    portal = required(position=point, bounds={"items": point}, rotation={"type": "number"}, closed={"const": True})
    jsonschema.validate(
        file, required(format={"const": 0.3}, line_of_sight=walls, portals={"items": portal}, lights={"const": []})
    )
    assert file["resolution"] == {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 72, "y": 48}, "pixels_per_grid": 50}
    (wall,) = file["line_of_sight"]
    assert (wall[0] == wall[-1], {(each["x"], each["y"]) for each in wall}) == (
        True,
        set(map(tuple, box(42, 22, 44, 24))),
    )
    assert [portal["position"] for portal in file["portals"]] == [{"x": 14, "y": 5.7}]
    image = Image.open(io.BytesIO(base64.b64decode(file["image"]))).convert("L")
    assert image.size == (3600, 2400)
    # The column is pale, with a dark rim just where its wall runs.
    assert image.getpixel((2100, 1150)) < 90 < 160 < image.getpixel((2110, 1150))


def test_a_foundry_scene_has_separate_walls_for_sight_and_movement(http):
    scene = render(http, CAVE, format="foundry", pixelsPerInch=100).json()
    assert (scene["width"], scene["height"], scene["padding"], scene["grid"]["size"]) == (7200, 4800, 0, 100)

    def crossed(start, end):
        walls = (
            each
            for each in scene["walls"]
            if shapely.LineString([each["c"][:2], each["c"][2:]]).intersects(shapely.LineString([start, end]))
        )
        return {(each["move"], each["sight"], each["door"]) for each in walls}

    assert crossed((2000, 3000), (3500, 3000)) == {(20, 0, 0)}
    assert crossed((2000, 1000), (3500, 1000)) == set()
    assert crossed((4100, 2300), (4300, 2300)) == {(20, 0, 0), (0, 20, 0)}
    assert crossed((5000, 3800), (6000, 3800)) == {(0, 10, 0)}
    assert crossed((1400, 300), (1400, 900)) == {(20, 20, 1)}


def test_images_have_a_pixel_limit(http):
    refused = http.get("/v1/layouts?theme=jungle&format=png&style=plain&pixelsPerInch=1000").json()
    assert (refused["status"], refused["faults"][0]["measured"]) == (422, 72_000 * 48_000)


def test_a_sessions_board_exports_at_any_turn(rest, http):
    game = Game(rest, theme="deathburgh")
    game.take_first()
    game.take_first()
    drawn = http.get(f"/v1/sessions/{game.id}/layout", params={"format": "png", "style": "plain", "pixelsPerInch": 10})
    assert (Image.open(io.BytesIO(drawn.content)).size, drawn.headers["cache-control"]) == ((360, 360), "no-store")
