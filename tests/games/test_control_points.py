"""Deathburgh's control points: in a layout, and placed in turn in a session."""

import math
from collections import Counter
from itertools import combinations

import pytest
from shapely import Point, Polygon

from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.limits import DEFAULT_LIMITS
from tests.boards import LIBRARY, box
from tests.clients import Game, Refused

OPTIONS = {"theme": "deathburgh", "scenario": "control-points"}
TERRAIN = [
    ("obstacle", box(5, 12, 8, 13)),
    ("obstacle", box(28, 12, 31, 13)),
    ("obstacle", box(5, 23, 8, 24)),
    ("impassable", box(27, 22, 31, 26)),
    ("impassable", box(10, 28, 14, 32)),
]


def check_by_the_rules(layout):
    """On 36 x 36, whose zones end at y = 3 and begin at y = 33."""
    places = [objective["at"] for objective in layout["objectives"]]
    assert 3 <= len(places) <= 5
    assert min(math.dist(*pair) for pair in combinations(places, 2)) >= 7
    assert all(min(math.dist(at, other) for other in places if other != at) <= 20 for at in places)
    ys = sorted(y for _, y in places)
    assert ys[0] <= 3 + 7 and ys[-1] >= 33 - 7
    assert any(3 + 13 < y < 33 - 13 for y in ys)
    assert all(1.5 <= value <= 34.5 for at in places for value in at)
    walls = [Polygon(piece["outline"]) for piece in layout["pieces"] if piece["kind"] == "impassable"]
    assert all(wall.distance(Point(at)) >= 1.5 for wall in walls for at in places)
    if all(wall.distance(Point(18, 18)) > 1.6 for wall in walls):
        assert [18, 18] in places


def test_a_layouts_points_keep_the_rules_and_favour_nobody():
    counts = set()
    for seed in range(20):
        _, built = plan_layout(LayoutRequest(seed=str(seed), **OPTIONS), LIBRARY, DEFAULT_LIMITS).build()
        layout = built.model_dump(mode="json")
        check_by_the_rules(layout)
        counts.add(len(layout["objectives"]))
        from_north = sum(y - 3 for _, y in (objective["at"] for objective in layout["objectives"]))
        from_south = sum(33 - y for _, y in (objective["at"] for objective in layout["objectives"]))
        assert abs(from_north - from_south) <= 2
    assert counts == {3, 4, 5}


@pytest.mark.parametrize(
    "asked", [{"theme": "dead-cavern"}, {"theme": "ruins"}, {"width": 30, "depth": 22}, {"width": 120, "depth": 96}]
)
def test_they_suit_any_theme_and_board(rest, asked):
    layout = rest("layout", seed="s", **OPTIONS | asked)
    assert 3 <= len(layout["objectives"]) <= 5
    rules = [fault["rule"] for fault in rest("checkLayout", layout=layout)["faults"]]
    assert [rule for rule in rules if rule.startswith(("control-point", "objective"))] == []


def after_the_terrain(api, **options):
    game = Game(api, seed="s", handDice=True, rolls=5, **OPTIONS | options)
    for kind, outline in TERRAIN:
        game.act("place", kind=kind, outline=outline)
    return game


def refused_rules(game, sort, seat=None, **fields):
    with pytest.raises(Refused) as refused:
        game.act(sort, seat, **fields)
    return [fault["rule"] for fault in refused.value.faults]


def test_players_place_them_in_turn(api):
    game = after_the_terrain(api)
    assert (game.state["phase"], game.state["objectivesLeft"], game.now["waitingFor"]) == ("objectives", None, [2])
    assert refused_rules(game, "objective", at=[18, 18]) == ["phase"]
    game.act("roll", dice=[2])
    assert game.state["objectivesLeft"] == 4
    assert refused_rules(game, "roll") == refused_rules(game, "place", at=[18, 18]) == ["phase"]
    assert refused_rules(game, "skip") == ["no-room"]
    assert refused_rules(game, "objective", at=[20, 18]) == ["control-point-centre"]
    game.act("objective", 2, at=[18, 18])

    assert refused_rules(game, "objective", 2, at=[8, 18]) == ["not-your-turn"]
    assert refused_rules(game, "objective", at=[12, 18]) == ["control-point-spacing"]
    assert refused_rules(game, "objective", at=[2, 2]) == ["control-point-spacing"]
    assert refused_rules(game, "objective", at=[26, 24]) == ["objective"]
    game.act("objective", 1, at=[18, 8])
    game.act("undo", 1)
    assert (game.state["objectivesLeft"], len(game.state["layout"]["objectives"])) == (3, 1)
    game.act("objective", 1, at=[8, 18])

    # Two are left, and neither zone has one.
    assert refused_rules(game, "objective", at=[28, 18]) == ["control-point-zone"]
    game.act("objective", 2, at=[18, 8])
    assert refused_rules(game, "objective", at=[28, 8]) == ["control-point-zone"]
    game.act("objective", 1)
    assert (game.now["status"], game.state["layout"]["deviations"]) == ("finished", [])
    check_by_the_rules(game.state["layout"])

    events = api("sessionEvents", id=game.id)
    (rolled,) = (event for event in events if event["type"] == "objectives-rolled")
    assert (rolled["dice"], rolled["count"], rolled["byHand"]) == ([2], 4, True)
    assert [event["seat"] for event in events if event["type"] == "objective-placed"] == [2, 1, 1, 2, 1]


def test_every_choice_succeeds(rest):
    game = after_the_terrain(rest)
    game.take_first()
    while game.state["objectivesLeft"] > 1:
        for choice in game.now["choices"]:
            if choice["action"]["type"] == "objective":
                after = game.send(choice["action"], dryRun=True)
                assert after["state"]["layout"]["objectives"][-1]["at"] == choice["action"]["at"]
        game.take_first()
    check_by_the_rules(game.play_out()["state"]["layout"])


@pytest.mark.parametrize("steps", [0, 1, 3])
def test_finish_places_the_rest(api, steps):
    game = after_the_terrain(api)
    for _ in range(steps):
        game.take_first()
    before = game.state["layout"]
    game.act("finish", 1)
    game.act("finish", 2)
    layout = game.state["layout"]
    check_by_the_rules(layout)
    assert layout["pieces"] == before["pieces"]
    assert layout["objectives"][: len(before["objectives"])] == before["objectives"]


def test_an_untouched_session_is_the_layout_of_its_seed(api, http):
    game = Game(api, seed="s", **OPTIONS)
    game.act("finish", 1)
    game.act("finish", 2)
    layout = game.state["layout"]
    linked = http.get(layout["link"]).json()
    assert (linked["pieces"], linked["objectives"]) == (layout["pieces"], layout["objectives"])


def test_a_point_with_no_room_is_a_deviation(rest):
    wide = {"dice": "d1+2", "across": 3, "leastApart": 40, "mostApart": 50, "nearZone": 7, "farFromZones": 13}
    pack = {"id": "club", "name": "Club", "scenarios": [{"id": "wide", "name": "Wide", "controlPoints": wide}]}
    layout = after_the_terrain(rest, scenario="wide", pack=pack).play_out()["state"]["layout"]
    assert Counter(deviation["rule"] for deviation in layout["deviations"]) == {
        "no-room": 2,
        "control-point-count": 1,
        "control-point-zone": 2,
    }


def test_a_session_refuses_a_piece_that_breaks_a_rule_of_version_2(api):
    game = Game(api, theme="deathburgh", generator=2, rolls=7)
    assert refused_rules(game, "place", kind="difficult", outline=box(10, 5, 15, 9)) == ["zone-distance"]
    assert refused_rules(game, "place", kind="impassable", outline=box(0, 16, 36, 20)) == ["parted"]
    game.act("place", kind="obstacle", outline=box(10, 10, 13.5, 11))
    assert refused_rules(game, "place", kind="obstacle", outline=box(13.5, 10, 17, 11)) == ["barrier"]


def test_a_session_of_ruins_has_its_scenario_and_no_twins(api):
    game = Game(api, seed="s", theme="ruins", scenario="diagonal", width=30, depth=22)
    assert (game.state["phase"], game.state["turnsLeft"], len(game.state["layout"]["objectives"])) == ("place", 8, 5)
    layout = game.play_out()["state"]["layout"]
    assert (layout["generator"], layout["scenario"]) == (2, "diagonal")
    assert [piece["twinOf"] for piece in layout["pieces"]] == [None] * 8
