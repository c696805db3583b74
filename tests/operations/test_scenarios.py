"""Scenarios, and the themes that came with them."""

import json
from collections import Counter

import pytest
from shapely import Point, Polygon, box
from shapely.affinity import rotate

from tests.boards import circle
from tests.clients import Refused

# One zone and two objectives of each on 60 x 44. The rest lie half a turn about the centre, or on it.
USUAL = {
    "long-edges": (box(0, 0, 60, 12), [(30, 6), (10, 22)]),
    "short-edges": (box(0, 0, 18, 44), [(10, 22), (30, 6)]),
    "stepped-long": (box(0, 0, 30, 8) | box(30, 0, 60, 14), [(42, 6), (10, 18)]),
    "stepped-short": (box(0, 0, 12, 22) | box(0, 22, 20, 44), [(14, 34), (22, 8)]),
    "diagonal": (Polygon([(0, 0), (30, 44), (0, 44)]), [(14, 32), (20, 8)]),
    "corners": (box(0, 22, 30, 44) - Point(30, 22).buffer(9), [(14, 32), (14, 10)]),
}
SIEGE = {
    "id": "siege",
    "name": "Siege",
    "width": 48,
    "depth": 48,
    "zones": [[[0, 0], [48, 0], [48, 6], [0, 6]], [[12, 30], [36, 30], [36, 48], [12, 48]]],
    "objectives": [[24, 36]],
}
THIN_SIEGE = SIEGE | {"zones": [[[0, 0], [48, 0], [48, 0.5], [0, 0.5]], SIEGE["zones"][1]]}


def pack(**parts):
    return {"id": "club", "name": "Club", **parts}


def bare(api, **fields):
    return api("layout", **{"theme": "underway", "seed": "s", "rolls": 0} | fields)


def test_the_list(api):
    assert {scenario["id"] for scenario in api("scenarios")} == {*USUAL, "control-points"}
    assert [scenario["name"] for scenario in api("scenarios", pack="deathburgh")] == ["Control points"]
    assert [scenario["id"] for scenario in api("scenarios", pack="usual-scenarios", q="triangle")] == ["diagonal"]


@pytest.mark.parametrize("scenario", USUAL)
def test_the_usual_six(api, scenario):
    zone, objectives = USUAL[scenario]
    layout = bare(api, scenario=scenario, width=60, depth=44)
    twin = rotate(zone, 180, origin=(30, 22))
    for expected in (zone, twin):
        assert min((expected ^ Polygon(given["outline"])).area for given in layout["zones"]) < 1
    twins = [(60 - x, 44 - y) for x, y in objectives]
    assert sorted(tuple(given["at"]) for given in layout["objectives"]) == sorted([(30, 22), *objectives, *twins])
    assert layout["scenario"] == scenario
    assert [zone["side"] for zone in layout["zones"]] in (["north", "south"], ["west", "east"])


def test_a_scenario_scales_and_follows_the_long_edges(api):
    half = bare(api, scenario="long-edges", width=30, depth=22)
    assert Polygon(half["zones"][0]["outline"]).bounds == (0, 0, 30, 6)
    assert [5, 11] in [objective["at"] for objective in half["objectives"]]
    upright = bare(api, scenario="long-edges", width=44, depth=60)
    assert [(zone["side"], Polygon(zone["outline"]).bounds) for zone in upright["zones"]] == [
        ("west", (0, 0, 12, 60)),
        ("east", (32, 0, 44, 60)),
    ]


def test_the_first_of_several_is_drawn_and_the_link_keeps_all(api):
    layout = bare(api, scenario="Diagonal, corners,diagonal")
    assert layout["scenario"] == "diagonal"
    assert "scenario=diagonal,corners&" in layout["link"]


def test_a_callers_own_with_unlike_zones(api, rest):
    layout = bare(rest, scenario="siege", pack=pack(scenarios=[SIEGE]), rolls=4)
    assert [Polygon(zone["outline"]).bounds for zone in layout["zones"]] == [(0, 0, 72, 6), (18, 30, 54, 48)]
    assert layout["objectives"] == [{"id": "o1", "at": [36, 36]}]
    assert rest("checkLayout", layout=layout)["faults"] == []
    assert api("layout", **layout["replay"])["pieces"] == layout["pieces"]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"scenario": "diagnal"}, "Did you mean diagonal"),
        ({"scenario": "diagonal,"}, 'no scenario ""'),
        ({"scenario": ",".join([*USUAL, "control-points"])}, "Too many scenarios"),
        ({"scenario": "corners", "deployment": "shortEdges"}, "has its own zones"),
        ({"scenario": "corners", "deploymentDepth": 5}, "has its own zones"),
        ({"theme": "ruins", "rolls": 8}, "fixed list of 16 pieces"),
        ({"theme": "ruins", "rolls": None, "stock": [{"kind": "large-ruin", "count": 3}]}, "cannot make 4 large-ruin"),
        ({"theme": "deathburgh", "rolls": 5, "generator": 2, "deploymentDepth": 6}, "24 in apart; they must be 30"),
        ({"scenario": "siege", "pack": json.dumps(pack(scenarios=[THIN_SIEGE]))}, "is nowhere 1 in deep"),
        ({"width": 19.9}, "20 to 240"),
        ({"openness": 4}, "openness"),
    ],
)
def test_refusals(api, asked, cause):
    with pytest.raises(Refused, match=cause):
        bare(api, **asked)


HUT = {"kind": "hut", "name": "Hut"}
HUTS = {"id": "huts", "name": "Huts", "pieces": [{"feature": "hut", "count": 2}]}
POINTS = {"dice": "d3", "across": 3, "leastApart": 7, "mostApart": 20, "nearZone": 7, "farFromZones": 13}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"scenarios": [SIEGE | {"zones": [[[0, 0], [48, 0], [48, 30], [0, 30]]]}]}, "zones overlap"),
        ({"scenarios": [SIEGE | {"zones": [[[0, 0], [9, 9], [9, 0], [0, 9]]]}]}, "crosses itself"),
        ({"scenarios": [SIEGE | {"zones": [[[0, 0], [1, 0], [1, 1]]]}]}, "at least 1% of the board"),
        ({"scenarios": [SIEGE | {"objectives": [[49, 1]]}]}, "[49, 1] is off its board"),
        ({"scenarios": [SIEGE | {"controlPoints": POINTS}]}, "not both"),
        ({"scenarios": [SIEGE | {"objectives": [], "controlPoints": POINTS | {"dice": "d100"}}]}, "roll 1 to 24"),
        ({"scenarios": [SIEGE | {"id": "corners"}]}, "already taken"),
        ({"features": [HUT], "themes": [HUTS | {"scenario": "seige"}]}, 'no scenario "seige"'),
        ({"features": [HUT], "themes": [HUTS | {"table": "jungle"}]}, "either a table or a quota"),
        ({"features": [HUT], "themes": [HUTS | {"pieces": HUTS["pieces"] * 2}]}, "counted twice"),
        ({"features": [HUT | {"area": {"footprint": circle(0, 0, 8) * 3}}]}, "at most 64"),
        ({"features": [HUT | {"area": {"abuts": ["shed"]}}]}, 'no feature "shed"'),
        ({"features": [HUT | {"area": {"footprint": [[0, 0], [20, 0], [0, 15]]}}]}, "footprint is 25 across"),
        (
            {
                "features": [HUT],
                "themes": [{"id": "x", "name": "X", "table": "underway", "counts": [{"feature": "hut"}]}],
            },
            "never places",
        ),
    ],
)
def test_a_pack_at_fault(rest, parts, cause):
    (fault,) = rest("checkPack", pack=pack(**parts))["faults"]
    assert cause in fault["message"]


def test_ruins_is_the_sixteen_footprints_in_pairs(api):
    layout = api("layout", theme="ruins", seed="s")
    areas = Counter(round(2 * Polygon(piece["outline"]).area) / 2 for piece in layout["pieces"])
    assert areas == {11.5 * 7: 4, 6 * 4: 4, 6 * 2: 4, 10 * 2.5: 2, (8 + 2) / 2 * 11.5: 2}
    assert sum(piece["twinOf"] is not None for piece in layout["pieces"]) == 8
    assert (layout["board"], layout["scenario"], layout["rolls"]) == ({"width": 60, "depth": 44}, "long-edges", [])


def test_a_quarter_of_the_board_takes_a_quarter_of_the_ground_in_its_shorter_pieces(rest):
    layout = rest("layout", theme="ruins", seed="s", width=30, depth=22)
    assert {piece["kind"] for piece in layout["pieces"]} == {"small-ruin", "short-wall"}
    # The sixteen cover 631 sq in. The nearest whole pair is at most one piece from a quarter of that.
    assert sum(Polygon(piece["outline"]).area for piece in layout["pieces"]) == pytest.approx(631 / 4, abs=25)
    assert rest("checkLayout", layout=layout)["faults"] == []


def test_strips_take_the_place_of_a_themes_usual_scenario(rest, http):
    layout = bare(rest, theme="countryside", deployment="shortEdges")
    assert (layout["scenario"], layout["objectives"], layout["zones"][0]["side"]) == (None, [], "west")
    assert http.get(layout["link"]).json() == layout


@pytest.mark.parametrize(("size", "depth"), [(36, 3), (48, 9), (24, 1)])
def test_deathburgh_keeps_its_zones_30_apart(rest, size, depth):
    layout = rest("layout", theme="deathburgh", seed="s", generator=2, width=size, depth=size)
    assert Polygon(layout["zones"][0]["outline"]).bounds == (0, 0, size, depth)


def test_counts_of_a_kind_steer_the_rolls_in_the_open(rest):
    counts = [{"feature": "underground/pillars", "most": 1}, {"feature": "underground/waterfall", "least": 2}]
    own = pack(themes=[{"id": "falls", "name": "Falls", "table": "underway", "counts": counts}])
    for seed in range(4):
        layout = rest("layout", theme="falls", seed=seed, pack=own, rolls=5)
        kinds = Counter(roll["entry"]["kinds"][0] for roll in layout["rolls"])
        assert kinds["pillars"] <= 1 and kinds["waterfall"] >= 2
        assert {reroll["reason"] for roll in layout["rolls"] for reroll in roll["rerolls"]} == {"count"}


def test_a_count_that_the_stock_cannot_meet_is_a_deviation(rest):
    layout = rest("layout", theme="countryside", seed="s", stock="hill:0", rolls=3)
    assert [deviation["message"] for deviation in layout["deviations"]] == [
        "The board has 0 hill pieces; it must have at least 1."
    ]


def test_the_referee_judges_a_layout_for_all_that_it_was_made_for(rest):
    layout = rest("layout", theme="ruins", seed="a", scenario="diagonal,corners", passage=12, openness=0.9)
    play = rest("checkLayout", layout=layout)["play"]
    assert (play["passage"], play["openness"]) == (12, 0.9)
    assert [other["scenario"] for other in play["otherScenarios"]] == ["corners"]
    assert play == layout["play"]
