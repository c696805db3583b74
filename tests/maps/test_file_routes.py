"""Each file of a board has routes of its own, and a name of its own."""

import io
import json
import re
from urllib.parse import urlsplit

import pytest
from PIL import Image

from tests.boards import area, box, position
from tests.servers import ROOT

OPENAPI = json.loads((ROOT / "schema/openapi.json").read_text())
SMALL = {"theme": "underway", "seed": "v1.2", "width": 24, "depth": 24, "rolls": 2}
FILES = {
    "map.svg": ("image/svg+xml", {"format": "svg"}),
    "map.png": ("image/png", {"format": "png"}),
    "map.pdf": ("application/pdf", {"format": "pdf"}),
    "map.uvtt": ("application/vnd.tabletopo.uvtt+json", {"format": "uvtt"}),
    "map.dd2vtt": ("application/vnd.tabletopo.uvtt+json", {"format": "uvtt"}),
    "sheet.pdf": ("application/pdf", {"format": "pdf", "style": "print"}),
    "scene.json": ("application/vnd.tabletopo.foundry+json", {"format": "foundry", "foundryVersion": 13}),
    "layout.json": ("application/json", {}),
}
"""The media type of each, and how to ask for it by `format`."""
ORIGIN = "https://tables.example"


def get(http, file, **options):
    return http.get(f"/v1/layouts/{file}", params=SMALL | options).raise_for_status()


def post(http, file, **body):
    return http.post(f"/v1/layouts/{file}", json=body).raise_for_status()


def name_of(answer):
    return re.search(r'filename="(.*)"', answer.headers["content-disposition"])[1]


@pytest.fixture
def stored(rest):
    """The ids of a saved board, and of a set-up that has only begun."""
    session = rest("createSession", procedure="terrain-setup", options={"theme": "underway", "width": 24, "depth": 24})
    return {"board": rest("saveBoard", parameters=SMALL)["id"], "session": session["id"]}


@pytest.mark.parametrize("file", FILES)
def test_a_route_gives_what_its_format_does(http, file):
    media_type, by_format = FILES[file]
    answer = get(http, file)
    assert answer.headers["content-type"] == media_type
    assert answer.content == http.get("/v1/layouts", params=SMALL | by_format).content


@pytest.mark.parametrize("file", FILES)
def test_the_schema_gives_each_route_one_media_type(file):
    places = [("/v1/layouts", "get"), ("/v1/layouts", "post"), ("/v1/boards/{id}", "get"), ("/v1/sessions/{id}", "get")]
    for folder, method in places:
        assert list(OPENAPI["paths"][f"{folder}/{file}"][method]["responses"]["200"]["content"]) == [FILES[file][0]]


@pytest.mark.parametrize(
    ("file", "option"),
    [("map.svg", {"format": "png"}), ("sheet.pdf", {"style": "map"}), ("scene.json", {"wallWoods": True})],
)
def test_an_option_of_another_file_is_refused_by_name(http, file, option):
    path = f"/v1/layouts/{file}"
    for answer in (http.get(path, params=SMALL | option), http.post(path, json={"parameters": SMALL} | option)):
        assert [(fault["rule"], fault["where"]) for fault in answer.json()["faults"]] == [("unknown-field", *option)]


def test_an_unknown_file_gets_the_nearest(http):
    answer = http.get("/v1/layouts/map.pgn")
    assert (answer.status_code, "/v1/layouts/map.png" in answer.json()["detail"]) == (404, True)


def test_names_tell_the_sorts_of_file_apart_and_have_one_dot(http):
    names = [name_of(get(http, file)) for file in FILES if file != "layout.json"]
    names += [name_of(get(http, "map.svg", style=style)) for style in ("print", "plain", "diagram", "plainDiagram")]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch(r"underway-v1-2-[a-z0-9-]+\.[a-z2]+", name) for name in names)
    assert name_of(get(http, "map.dd2vtt")).endswith(".dd2vtt")
    assert name_of(get(http, "sheet.pdf", seed="long " * 12)).endswith("-sheet.pdf")


@pytest.mark.parametrize("parameters", [SMALL, {"theme": "jungle", "seed": "catachan", "generator": 2}])
def test_a_board_keeps_its_name_until_it_is_edited(http, rest, parameters):
    layout = rest("layout", **parameters)
    board = rest("saveBoard", layout=layout)["id"]
    original = name_of(http.get("/v1/layouts/scene.json", params=parameters))
    assert name_of(post(http, "scene.json", layout=layout)) == original
    assert name_of(http.get(f"/v1/boards/{board}/scene.json")) == original
    last = layout["pieces"][-1]
    last["outline"] = [[x + 0.01, y] for x, y in last["outline"]]
    assert name_of(post(http, "scene.json", layout=layout)) != original


def test_a_scenes_picture_is_served_at_a_path_that_ends_in_png(http, stored):
    options = {"baseUrl": ORIGIN, "pixelsPerInch": 10}
    answers = [
        get(http, "scene.json", **options),
        http.get("/v1/layouts", params=SMALL | options | {"format": "foundry"}),
        http.get(f"/v1/boards/{stored['board']}/scene.json", params=options),
        http.get(f"/v1/sessions/{stored['session']}/scene.json", params=options),
        post(http, "scene.json", parameters=SMALL, **options),
        post(http, "scene.json", board=stored["board"], **options),
        post(http, "scene.json", session=stored["session"], **options),
    ]
    for answer in answers:
        url = answer.json()["background"]["src"]
        assert url.startswith(f"{ORIGIN}/v1/") and urlsplit(url).path.endswith("/map.png")
        picture = http.get(url.removeprefix(ORIGIN)).raise_for_status()
        assert Image.open(io.BytesIO(picture.content)).size == (240, 240)
        assert name_of(picture) == name_of(answer).replace("-scene.json", "-plain.png")


def test_a_posted_layouts_scene_names_the_file_of_its_picture(http):
    layout = position("underway", area("scree", box(2, 8, 8, 12)), width=24, depth=24) | {"link": "/v1/layouts?seed=x"}
    answer = post(http, "scene.json", layout=layout, baseUrl=ORIGIN)
    picture = name_of(post(http, "map.png", layout=layout, style="plain", pixelsPerInch=4))
    assert answer.json()["background"]["src"] == picture
    assert picture in answer.headers["tabletopo-warning"]
