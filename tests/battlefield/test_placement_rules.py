"""The referee on shaped zones, objectives, and the rules that pack version 2 and callers' packs can state."""

import pytest
from shapely import Polygon

from tests.boards import area, box, circle, deathburgh, points, position, strip
from tests.clients import Refused

VILLAGE = """
id: village
name: Village
features:
  - {kind: hut, name: Hut, area: {across: {min: 2, max: 12}, abuts: [fence], spacing: {fromPieces: 3, fromEdges: 2}}}
  - {kind: fence, name: Fence, area: {across: {min: 2, max: 12}}}
  - {kind: pond, name: Pond, area: {across: {min: 2, max: 12}, spacing: {fromKinds: [{features: [hut], inches: 6}]}}}
tables:
  - id: village
    name: Village
    dice: d3
    entries: [{roll: 1, features: [hut]}, {roll: 2, features: [fence]}, {roll: 3, features: [pond]}]
themes:
  - {id: village, name: Village, table: village, counts: [{feature: pond, most: 1}]}
"""
HUT = area("hut", box(20, 20, 24, 24))


def faults(api, layout, *rules, **fields):
    """The faults of these rules, or of all, each as its rule, its measure and its limit."""
    found = api("checkLayout", layout=layout, **fields)["faults"]
    return [
        (fault["rule"], fault["measured"], fault["limit"]) for fault in found if not rules or fault["rule"] in rules
    ]


def zoned(*outlines, pieces=()):
    return position("fungal-forest", *pieces, width=60, depth=44) | {"zones": [{"outline": zone} for zone in outlines]}


WEST_TRIANGLE = [[0, 0], [30, 44], [0, 44]]
EAST_TRIANGLE = [[60, 44], [30, 0], [60, 0]]


@pytest.mark.parametrize(
    ("zones", "expected"),
    [
        ([WEST_TRIANGLE, EAST_TRIANGLE], []),
        ([box(0, 0, 60, 6), circle(30, 34, 12)], []),
        ([box(0, 0, 30, 44), box(30, 0, 60, 44)], []),
        ([box(0, 0, 31, 44), box(30, 0, 60, 44)], [("zones", 44, 0)]),
        ([box(0, -2, 60, 6), box(0, 38, 60, 44)], [("zones", 2, 0)]),
        ([box(0, 0, 60, 0.5), box(0, 43, 60, 44)], [("zones", None, 1)]),
    ],
)
def test_zones_of_any_outline(api, zones, expected):
    assert faults(api, zoned(*zones)) == expected


def test_no_zone_is_exposed_through_a_solid_wall(api):
    """The wall parts the two triangles, and cuts through the box round each."""
    wall = strip("rock-wall", [[15, 0], [45, 44]], 2)
    walled = zoned(WEST_TRIANGLE, EAST_TRIANGLE, pieces=[wall]) | {"theme": "living-cavern"}
    sides = api("checkLayout", layout=walled)["fairness"]["sides"]
    assert [(side["side"], side["exposure"]) for side in sides] == [("west", 0), ("east", 0)]
    bare = api("checkLayout", layout=zoned(WEST_TRIANGLE, EAST_TRIANGLE))["fairness"]["sides"]
    assert [side["exposure"] for side in bare] == [1, 1]


def test_a_wall_in_the_notch_of_a_zone_hides_nothing_that_is_not_in_it(rest):
    """All of the south zone lies behind the wall, though the box round it reaches past."""
    south = [[0, 40], [50, 40], [50, 30], [60, 30], [60, 44], [0, 44]]
    wall = strip("rock-wall", [[0, 38], [48, 38], [48, 28], [60, 28]], 1)
    layout = zoned(box(0, 0, 60, 8), south, pieces=[wall]) | {"theme": "living-cavern"}
    assert [side["exposure"] for side in rest("checkLayout", layout=layout)["fairness"]["sides"]] == [0, 0]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (area("hut", box(27, 20, 31, 24)), []),
        (area("hut", box(26.5, 20, 31, 24)), [("piece-distance", 2.5, 3)]),
        (area("hut", box(24, 20, 28, 24)), [("piece-distance", 0, 3)]),
        (area("fence", box(24, 20, 28, 21)), []),
        (area("fence", box(25, 20, 29, 21)), [("piece-distance", 1, 3)]),
        (area("pond", box(29, 20, 33, 24)), [("piece-distance", 5, 6)]),
        (area("pond", box(30, 20, 34, 24)), []),
        (area("hut", box(1.5, 20, 5, 24)), [("edge-distance", 1.5, 2)]),
        (area("hut", box(2, 20, 5, 24)), []),
    ],
)
def test_a_pack_spaces_its_pieces(api, other, expected):
    assert faults(api, position("village", HUT, other), pack=VILLAGE) == expected


def test_a_pack_counts_its_kinds(api):
    ponds = position("village", area("pond", box(5, 5, 9, 9)), area("pond", box(15, 5, 19, 9)))
    assert faults(api, ponds, pack=VILLAGE) == [("kind-count", 2, 1)]


@pytest.mark.parametrize(
    ("pieces", "rule", "expected"),
    [
        ([area("difficult", box(10, 7, 15, 11))], "zone-distance", []),
        ([area("difficult", box(10, 26, 15, 29.5))], "zone-distance", [(3.5, 4)]),
        # Together they measure 8 by 1, which is 8.06 from corner to corner.
        ([area("obstacle", box(10, 10, 13.5, 11)), area("obstacle", box(14.4, 10, 18, 11))], "barrier", [(8.06, 6)]),
        ([area("obstacle", box(10, 10, 13.5, 11)), area("obstacle", box(14.5, 10, 18, 11))], "barrier", []),
        ([area("obstacle", box(10, 10, 12.5, 11)), area("obstacle", box(12.5, 10, 15, 11))], "barrier", []),
        ([area("impassable", box(9, 9, 27, 23.4))], "impassable-cover", []),
        ([area("impassable", box(9, 9, 27, 27))], "impassable-cover", [(0.25, 0.2)]),
        ([area("impassable", box(0, 16, 33, 20))], "parted", []),
        ([area("impassable", box(0, 16, 34.5, 20))], "parted", [(None, None)]),
        ([area("impassable", box(16, 16, 20, 20))], "empty-quarter", []),
        ([area("impassable", box(16, 10, 20, 18))], "empty-quarter", [(0, 1), (0, 1)]),
    ],
)
def test_deathburgh_at_version_2(rest, pieces, rule, expected):
    assert faults(rest, deathburgh(*pieces), rule) == [(rule, *numbers) for numbers in expected]
    assert faults(rest, deathburgh(*pieces, packVersion=1), rule) == []


LEGAL_POINTS = [(18, 18), (18, 10), (18, 26)]


@pytest.mark.parametrize(
    ("places", "pieces", "expected"),
    [
        (LEGAL_POINTS, [], []),
        (LEGAL_POINTS[:2], [], [("control-point-count", 2, 3), ("control-point-zone", 15, 7)]),
        ([(18, 18), (18, 10.5), (18, 26)], [], [("control-point-zone", 7.5, 7)]),
        ([*LEGAL_POINTS, (24, 18)], [], [("control-point-spacing", 6, 7)]),
        ([(18, 18), (2, 2), (18, 26)], [], [("control-point-spacing", 22.63, 20)]),
        ([(21, 18), *LEGAL_POINTS[1:]], [], [("control-point-centre", 3, 0.5)]),
        ([*LEGAL_POINTS, (1, 18)], [], [("objective", 0.5, 0)]),
        (LEGAL_POINTS, [area("impassable", box(19, 16, 24, 20))], [("objective", 1, 1.5)]),
        ([(14, 18), *LEGAL_POINTS[1:]], [area("impassable", box(16, 16, 20, 20))], []),
    ],
)
def test_control_points(api, places, pieces, expected):
    layout = deathburgh(*pieces, scenario="control-points", objectives=points(*places))
    rules = ["objective", *(f"control-point-{rule}" for rule in ("count", "spacing", "centre", "zone"))]
    assert faults(api, layout, *rules) == expected


def test_a_layout_takes_what_it_leaves_out_from_its_scenario(api):
    lake = {"id": "p1", **area("lake", box(26, 19, 34, 25))}
    layout = {"theme": "fungal-forest", "board": {"width": 60, "depth": 44}, "pieces": [lake], "scenario": "diagonal"}
    verdict = api("checkLayout", layout=layout)
    assert [fault["message"] for fault in verdict["faults"]] == ["Objective o1 lies on impassable ground of Lake p1."]
    assert [side["side"] for side in verdict["fairness"]["sides"]] == ["west", "east"]
    assert faults(api, layout | {"objectives": []}) == []


def test_an_objective_may_stand_on_a_bridge(rest):
    chasm = strip("chasm", [[30, 0], [30, 30]], 3, crossings=[{"kind": "bridge", "at": [30, 20]}])
    assert faults(rest, position("fungal-forest", chasm) | {"objectives": points((30, 20))}) == []
    assert faults(rest, position("fungal-forest", chasm) | {"objectives": points((30, 10))}) == [("objective", 0, 0)]


def test_a_real_ruin_of_12_by_6(api):
    wall = {"kind": "ruined-wall", "path": [[10.3, 10.3], [14, 10.3]]}
    layout = position("lost-dwarf-realm", area("ruin", box(10, 10, 22, 16), parts=[wall]))
    assert faults(api, layout) == [("size", 13.42, 12)]
    assert faults(api, layout | {"packVersion": 2}) == []

    stock = [{"kind": "ruin", "count": 1, "footprint": {"length": 12, "width": 6}}]
    asked = {"theme": "lost-dwarf-realm", "seed": "club", "rolls": 1, "stock": stock, "stockOnly": True}
    with pytest.raises(Refused, match=r"13\.42 in across"):
        api("layout", **asked)
    made = api("layout", **asked, generator=2)
    (ruin,) = made["pieces"]
    assert Polygon(ruin["outline"]).area == pytest.approx(72, abs=0.2)


def test_a_size_from_the_source_still_holds_at_version_2(rest):
    layout = position("putrid-pit", area("mine-head", circle(20, 20, 4))) | {"packVersion": 2}
    assert faults(rest, layout) == [("size", pytest.approx(4, abs=0.02), 2)]


def test_a_road_may_run_into_its_clearing_but_not_over_a_building(api):
    road = strip("road", [[30, 0], [30, 24]], 4)
    assert faults(api, position("jungle", area("clearing", circle(30, 24, 12)), road), "overlap") == []
    assert faults(api, position("jungle", road, area("clearing", circle(30, 24, 12))), "overlap") == []

    def settlement(*buildings):
        parts = [{"kind": "building", "outline": building} for building in buildings]
        return position("jungle", area("settlement", circle(30, 24, 12), parts=parts), road)

    assert faults(api, settlement(box(25, 23, 27.5, 25), box(32.5, 23, 35, 25)), "overlap") == []
    assert faults(api, settlement(box(25, 23, 27.5, 25), box(29, 18.5, 31, 20)), "overlap") != []
    passing = strip("road", [[30, 0], [30, 48]], 4)
    assert faults(api, position("jungle", area("clearing", circle(30, 24, 12)), passing), "overlap") != []


def test_trails_may_cross_but_from_version_2_not_lie_on_each_other(api):
    def jungle(second_path, to):
        clearings = [area("clearing", circle(10, 24, 12)), area("clearing", circle(30, 24, 12))]
        trails = [
            {"from": "p1", "to": "south", "path": [[10, 30], [10, 48]]},
            {"from": "p2", "to": to, "path": second_path},
        ]
        return position("jungle", *clearings, trails=trails) | {"packVersion": 2}

    on_top = jungle([[30, 30], [30, 34], [10, 34], [10, 48]], "south")
    # It runs on the first for 14 in, and for 1 in more as it comes in from the side.
    assert faults(api, on_top, "trail-overlap") == [("trail-overlap", 15, 6)]
    assert faults(api, on_top | {"packVersion": 1}, "trail-overlap") == []
    assert faults(api, jungle([[30, 30], [30, 34], [0, 34]], "west"), "trail-overlap") == []


@pytest.mark.parametrize(
    ("eye", "target", "sight"),
    [
        ([10, 23], [40, 23], "blocked"),
        ([10, 23], [30, 23], "clear"),
        ([21, 23], [40, 23], "clear"),
        ([21, 23], [50, 23], "blocked"),
        ([21, 23], [44, 23], "clear"),
        ([10, 19], [50, 19], "clear"),
    ],
)
def test_one_sees_into_and_out_of_a_ruin_but_not_through_it(api, eye, target, sight):
    wall = {"kind": "ruined-wall", "path": [[20.3, 20.3], [20.3, 25]]}
    ruins = [area("large-ruin", box(20, 20, 31.5, 27), parts=[wall]), area("small-ruin", box(42, 20, 48, 24))]
    ruling = api("sight", layout=position("ruins", *ruins), to=target, **{"from": eye})
    assert ruling["sight"] == sight
    if eye == [10, 23] and sight == "blocked":
        assert ruling["blockedBy"] == {"piece": "p1", "kind": "large-ruin", "name": "Large ruin", "at": [31.5, 23]}


def test_the_pits_stalagmites_block_sight_from_version_2(api):
    layout = position("putrid-pit", area("stalagmites", box(20, 20, 28, 26)))
    line = {"from": [10, 23], "to": [40, 23]}
    assert api("sight", layout=layout, **line)["sight"] == "unspecified"
    assert api("sight", layout=layout | {"packVersion": 2}, **line)["sight"] == "blocked"
