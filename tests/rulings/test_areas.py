"""Reach, view and route on boards simple enough to work out by hand. Each model stands at [20, 20]."""

import cmath
import math

import pytest
import shapely

from tests import worst_rulings
from tests.boards import area, box, position, shape_of, strip
from tests.clients import Refused

START = [20, 20]


def ask(api, operation, layout, **fields):
    return api(operation, layout=layout, **{"from": START} | fields)


def reach(api, layout, movement=6, **model):
    return shape_of(ask(api, "reach", layout, model={"movement": movement, **model})["area"])


def route(api, layout, to, movement=30, **model):
    return ask(api, "route", layout, to=to, model={"movement": movement, **model})


def across(kind, left, right, **more):
    return area(kind, box(left, 0, right, 48), **more)


def test_open_ground_gives_a_circle(api):
    (region,) = ask(api, "reach", position("underway"), model={"movement": 6})["area"]
    assert [math.dist(START, corner) for corner in region["outline"]] == pytest.approx(
        [6] * len(region["outline"]), abs=0.01
    )
    assert (shapely.Polygon(region["outline"]).area, region["holes"]) == (pytest.approx(36 * math.pi, rel=0.002), [])


@pytest.mark.parametrize(
    ("theme", "piece", "model", "farthest"),
    [
        ("fungal-forest", across("scree", 22, 40), {}, 4),
        ("fungal-forest", across("scree", 22, 40), {"footprint": {"diameter": 2}}, 3.5),
        ("fungal-forest", across("lake", 22, 23), {}, 2),
        ("fungal-forest", across("lake", 22, 23), {"traits": ["flying"]}, 6),
        ("fungal-forest", across("lake", 24, 25), {"footprint": {"width": 5, "depth": 2, "facing": 90}}, 3),
        ("fungal-forest", across("lake", 24, 25), {"footprint": {"width": 4, "depth": 3}}, 1.5),
        ("fungal-forest", across("stalagmites", 22, 23), {"traits": ["fanatic"]}, 2),
        ("putrid-pit", across("fungus-patch", 22, 40), {}, 3),
        ("putrid-pit", across("gas-pocket", 22, 23), {}, 5),
        ("putrid-pit", across("gas-pocket", 10, 23), {}, 5),
        ("deathburgh", across("obstacle", 21, 22), {}, 4),
        ("deathburgh", across("obstacle", 23.5, 24.5), {}, 3.5),
        ("deathburgh", across("difficult", 21, 30), {}, 3),
        ("deathburgh", across("difficult", 21, 22.5), {}, 6),
        ("deathburgh", across("difficult", 19, 30), {}, 6),
    ],
)
def test_how_far_east_a_move_of_six_gets(rest, theme, piece, model, farthest):
    _, _, east, _ = reach(rest, position(theme, piece), **model).bounds
    assert east - 20 == pytest.approx(farthest, abs=0.06)


def test_reach_bends_round_a_wall_and_leaves_a_hole_for_it(rest):
    """The near corner is 5 away and the wall is 1 thick, so 2 of 8 are left at the far one."""
    reached = reach(rest, position("deathburgh", area("impassable", box(23, 16, 24, 24))), 8)
    behind = reached.intersection(shapely.box(24, 20, 40, 24))
    assert behind.hausdorff_distance(shapely.Point(24, 24).buffer(2).intersection(shapely.box(24, 20, 40, 24))) < 0.15
    (region,) = ask(
        rest, "reach", position("deathburgh", area("obstacle", box(21, 19, 22, 21))), model={"movement": 6}
    )["area"]
    assert [shapely.Polygon(hole).bounds for hole in region["holes"]] == [(21, 19, 22, 21)]
    assert shapely.LinearRing(region["outline"]).is_ccw != shapely.LinearRing(region["holes"][0]).is_ccw


def test_a_model_that_cannot_move_reaches_nothing(api):
    ruling = ask(api, "reach", position("fungal-forest", across("lake", 15, 25)), model={"movement": 6})
    assert (ruling["area"], [reason["rule"] for reason in ruling["reasons"]]) == ([], ["impassable"])
    assert reach(api, position("underway"), 0).is_empty


def test_a_trail_leads_farther_than_jungle_once_that_has_a_cost(api):
    layout = position("jungle", trails=[{"from": "west", "to": "east", "path": [[0, 20], [72, 20]]}])
    silent = ask(api, "reach", layout, model={"movement": 7})
    assert [reason["basis"] for reason in silent["reasons"]] == ["unspecified"]
    told = ask(api, "reach", layout, model={"movement": 7}, costs={"unspecified": 3})
    assert shape_of(told["area"]).bounds == pytest.approx((13, 17, 27, 23), abs=0.08)


def test_a_route_takes_the_bridge_and_says_how_far_this_move_gets(api):
    river = strip("river", [[26, 0], [26, 48]], 4, crossings=[{"kind": "bridge", "at": [26, 24.5]}])
    ruling = route(api, position("fungal-forest", river), [32, 20], movement=6)
    assert (ruling["cost"], ruling["distance"], ruling["stop"]) == (pytest.approx(5 + 4 + 5, abs=0.1), 6, "spent")
    assert (
        shapely.LineString(ruling["path"]).hausdorff_distance(shapely.LineString([START, [24, 23], [28, 23], [32, 20]]))
        < 0.1
    )
    moved = api("move", layout=position("fungal-forest", river), path=ruling["path"], model={"movement": 6})
    assert moved == {field: ruling[field] for field in moved}


def test_a_route_bends_into_slow_ground_as_light_does(rest):
    least = min(math.hypot(4, y / 100) + 2 * math.hypot(4, 10 - y / 100) for y in range(1000))
    assert route(rest, position("fungal-forest", across("scree", 24, 40)), [28, 30])["cost"] == pytest.approx(
        least, abs=0.1
    )


def test_a_route_rolls_on_the_fallen_tree(api):
    ravine = strip("ravine", [[26, 0], [26, 48]], 2, crossings=[{"kind": "fallen-tree", "at": [26, 30]}])
    ruling = ask(api, "route", position("jungle", ravine), to=[32, 20], model={"movement": 30, "count": 9}, seed="log")
    faces = [roll["total"] for roll in api("diceRolls", expression="d6", seed="log", count=9)["rolls"]]
    assert ([incident["totals"] for incident in ruling["incidents"]], ruling["seed"]) == ([faces], "log")


def test_a_route_goes_round_what_would_end_the_move_or_the_model(rest):
    """Round the square is 14. Only at a corner of mud can a little be saved."""
    for theme, kind, least in (("deathburgh", "difficult", 13.5), ("putrid-pit", "mine-head", 14)):
        for movement, stop in ((30, "arrived"), (8, "spent")):
            ruling = route(rest, position(theme, area(kind, box(24, 17, 28, 23))), [32, 20], movement)
            assert ruling["stop"] == stop
            assert least <= ruling["cost"] <= 14.15


def test_a_route_finds_a_long_way_round(rest):
    ruling = route(rest, position("fungal-forest", area("lake", box(21, 0, 22, 44))), [23, 20], movement=100)
    assert ruling["cost"] == pytest.approx(2 * math.hypot(1, 24) + 1, abs=0.15)


def test_where_no_way_leads_the_route_says_so(api):
    ruling = route(api, position("fungal-forest", across("lake", 24, 26)), [30, 20])
    assert (ruling["cost"], ruling["path"], ruling["distance"]) == (None, [START, [30, 20]], 4)
    assert [reason["rule"] for reason in ruling["reasons"]] == ["no-way", "impassable"]
    assert route(api, position("underway"), START)["cost"] == 0


def test_a_building_casts_a_shadow(api):
    ruling = ask(api, "view", position("deathburgh", area("impassable", box(24, 18, 26, 22))))
    shadow = shapely.Polygon([(24, 18), (60, 0), (72, 0), (72, 46), (24, 22)])
    assert shape_of(ruling["area"]).hausdorff_distance(shapely.box(0, 0, 72, 48).difference(shadow)) < 0.02
    assert (ruling["unspecified"], [reason["piece"] for reason in ruling["reasons"]]) == ([], ["p1"])


@pytest.mark.parametrize(
    ("theme", "piece", "more", "farthest"),
    [
        ("fungal-forest", across("toadstools", 24, 30), {}, 26),
        ("fungal-forest", across("low-hill", 24, 30), {}, 30),
        ("ruins", across("large-ruin", 24, 30), {}, 30),
        ("ruins", across("large-ruin", 18, 30), {}, 72),
        ("jungle", across("clearing", 0, 24), {}, 24),
        ("jungle", across("clearing", 0, 24), {"sightDepth": 6}, 30),
        ("deathburgh", across("impassable", 24, 26, height=2), {"targetHeight": 4}, 32),
    ],
)
def test_how_far_east_one_sees(rest, theme, piece, more, farthest):
    _, _, east, _ = shape_of(ask(rest, "view", position(theme, piece), **more)["area"]).bounds
    assert east == pytest.approx(farthest, abs=0.03)


def test_from_high_up_only_the_ground_just_behind_a_wall_is_hidden(rest):
    layout = position("deathburgh", across("impassable", 24, 26, height=3))
    seen = shape_of(ask(rest, "view", layout, model={"height": 7})["area"])
    assert seen.hausdorff_distance(shapely.box(0, 0, 72, 48).difference(shapely.box(24, 0, 29, 48))) < 0.03


def test_what_hangs_on_a_missing_rule_is_given_apart(api):
    ruling = ask(api, "view", position("jungle", across("clearing", 0, 24)))
    assert shape_of(ruling["unspecified"]).bounds == pytest.approx((24, 0, 72, 48), abs=0.02)
    assert "Supply sightDepth" in ruling["reasons"][0]["message"]


@pytest.mark.parametrize(
    ("operation", "fields"),
    [("reach", {"model": {"movement": 500}}), ("view", {}), ("route", {"model": {"movement": 6}, "to": [239, 239]})],
)
def test_what_is_refused(rest, operation, fields):
    with pytest.raises(Refused, match="`from` reaches 8 in beyond the board"):
        ask(rest, operation, position("underway"), **fields, **{"from": [80, 20]})
    discs = [worst_rulings.rim(12 + 24 * (number % 7), 12 + 24 * (number // 7), [9]) for number in range(49)]
    with pytest.raises(Refused, match="Too many corners within range"):
        ask(rest, operation, worst_rulings.layout(discs), **fields)


def test_a_saved_board_stands_for_its_layout(api):
    layout = api("layout", theme="putrid-pit", seed="saved")
    saved = api("saveBoard", layout=layout)["id"]
    moving = {"from": START, "model": {"movement": 12}}
    for operation, fields in (("reach", moving), ("view", {"from": START}), ("route", moving | {"to": [60, 40]})):
        assert api(operation, board=saved, **fields) == api(operation, layout=layout, **fields)


@pytest.mark.parametrize("degrees", range(0, 90, 8))
@pytest.mark.parametrize(("spare", "passes"), [(0.1, True), (-0.05, False)])
def test_a_route_passes_between_two_models_with_a_tenth_of_an_inch_to_spare(rest, degrees, spare, passes):
    def turned(ahead, aside):
        place = complex(ahead, aside) * cmath.rect(1, math.radians(degrees))
        return [round(30 + place.real, 2), round(20 + place.imag, 2)]

    aside = (1 + 1.25 + spare) / 2
    models = [{"id": "left", "at": turned(0, -aside)}, {"id": "right", "at": turned(0, aside)}]
    journey = {"from": turned(-2, 0.5), "to": turned(2, 0.5), "model": {"movement": 6, "footprint": {"diameter": 1.25}}}
    way = rest("route", layout=position("underway"), models=models, **journey)
    assert (way["stop"], way["cost"] < 4.5) == ("arrived", passes)
