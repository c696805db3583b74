import base64
import io

import pytest
import shapely
from PIL import Image

from tests.boards import area, box, circle, position
from tests.maps.tape_measure import set_up
from tests.maps.test_maps import HOSTILE, get, render, texts

WALL = {"kind": "ruined-wall", "path": [[20.3, 20.3], [25.7, 20.3]]}
CITY = {
    "theme": "ruins",
    "scenario": "stepped-long",
    "board": {"width": 60, "depth": 44},
    "pieces": [
        {"id": "p1", **area("small-ruin", box(20, 20, 26, 24), parts=[WALL])},
        {"id": "p2", **area("short-wall", box(20, 24, 26, 26))},
        # Turned 30 degrees about its third corner.
        {"id": "p3", **area("small-ruin", [[46.8, 13.54], [52, 16.54], [50, 20], [44.8, 17]])},
    ],
}


def test_a_map_names_the_scenario_and_gives_the_verdict(http):
    layout = get(http, theme="ruins", scenario="diagonal").json()
    shown = texts(get(http, theme="ruins", scenario="diagonal", format="svg").content)
    assert {"o1", "o2", "o3", "o4", "o5", "West deployment zone", "East deployment zone"} <= set(shown)
    assert f"Verdict: {layout['play']['verdict']}" in shown
    assert any(words.startswith("Scenario: Diagonal") for words in shown)


def test_a_drawn_layout_is_measured_anew(http):
    forged = get(http, theme="ruins").json() | {"pieces": []}
    assert "Verdict: Even, but the board is bare." in texts(render(http, forged).content)


def test_a_sheet_measures_shaped_zones_and_objectives(http):
    table = set_up(texts(render(http, CITY, style="print").content))
    north = {(0, 0), (60, 0), (60, 14), (30, 14), (30, 8), (0, 8)}
    south = {(60 - x, 44 - y) for x, y in north}
    assert [set(zone.exterior.coords) for zone in table.zones] == [north, south]
    assert set(table.objectives.values()) == {(30, 22), (42, 6), (18, 38), (10, 18), (50, 26)}


def test_plain_strips_take_one_figure(http):
    printed = texts(render(http, position("underway"), style="print").content)
    assert "12 in deep, from the north and the south." in printed


def test_a_sheet_measures_a_turned_piece_from_its_whole_inch_corner(http):
    printed = " ".join(texts(render(http, CITY, style="print").content))
    assert "p3 Small ruin, 6 × 4 in South corner E 10, N 20. Long side ends to the west, at N 17." in printed


def test_a_sheet_measures_a_round_piece_to_its_rim(http):
    layout = position("underway", area("scree", circle(20, 15, 9)))
    assert "Rim W 15½, N 10½." in texts(render(http, layout, style="print").content)


@pytest.mark.parametrize("style", ["map", "print"])
def test_an_objectives_id_stays_text(http, style):
    layout = CITY | {"objectives": [{"id": HOSTILE, "at": [30, 22]}]}
    assert b"<script" not in render(http, layout, style=style).content


def test_a_foundry_scene_draws_zones_and_objectives(http):
    drawings = {
        drawing["text"]: drawing
        for drawing in render(http, CITY, format="foundry", pixelsPerInch=100).json()["drawings"]
    }
    south = drawings.pop("South deployment zone")
    offsets = south["shape"]["points"]
    corners = {(south["x"] + x, south["y"] + y) for x, y in zip(offsets[::2], offsets[1::2], strict=True)}
    assert corners == {(0, 3000), (3000, 3000), (3000, 3600), (6000, 3600), (6000, 4400), (0, 4400)}
    assert (south["shape"]["type"], south["shape"]["width"], south["shape"]["height"]) == ("p", 6000, 1400)
    del drawings["North deployment zone"]
    centres = {
        (drawing["x"] + drawing["shape"]["width"] / 2, drawing["y"] + drawing["shape"]["height"] / 2)
        for drawing in drawings.values()
    }
    assert centres == {(3000, 2200), (4200, 600), (1800, 3800), (1000, 1800), (5000, 2600)}


@pytest.mark.parametrize(
    ("target", "is_seen"), [((2300, 2200), True), ((2300, 2500), False), ((2300, 3000), False), ((2800, 2200), False)]
)
def test_in_foundry_one_sees_into_a_ruin_but_not_through_it(http, target, is_seen):
    walls = render(http, CITY, format="foundry", pixelsPerInch=100).json()["walls"]
    assert {(wall["sight"], wall["move"]) for wall in walls} == {(10, 0)}
    line = shapely.LineString([(2200, 1900), target])
    crossed = sum(shapely.LineString([wall["c"][:2], wall["c"][2:]]).intersects(line) for wall in walls)
    # Sight passes one limited wall, and stops at a second.
    assert (crossed < 2) is is_seen


def test_universal_vtt_has_its_objectives_painted_on_and_no_walls_for_ruins(http):
    file = render(http, CITY, format="uvtt", pixelsPerInch=20).json()
    assert file["line_of_sight"] == []
    image = Image.open(io.BytesIO(base64.b64decode(file["image"]))).convert("RGB")
    assert image.getpixel((600, 427)) == (0xF5, 0xC5, 0x18)
    # Just within each zone's line.
    red, _, blue = image.getpixel((1100, 275))
    southern_red, _, southern_blue = image.getpixel((100, 605))
    assert blue - red > southern_blue - southern_red + 15
