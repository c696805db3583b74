"""Every model walks east along y = 20, from x = 10 unless told otherwise."""

import pytest

from tests import worst_rulings
from tests.boards import area, box, circle, position, strip
from tests.clients import Refused


def walk(api, layout, movement=6, start=10, end=30, model=(), **more):
    return api(
        "move", layout=layout, model={"movement": movement, **dict(model)}, path=[[start, 20], [end, 20]], **more
    )


def across(kind, left, right, **more):
    return area(kind, box(left, 17, right, 23), **more)


@pytest.mark.parametrize(
    ("pieces", "distance", "stop"),
    [
        ([across("difficult", 11, 16)], 3, "capped"),
        ([across("difficult", 15, 20)], 6, "spent"),
        ([across("difficult", 9, 14)], 6, "spent"),
        ([across("obstacle", 11, 12)], 4, "spent"),
        ([across("difficult", 11, 12.5)], 6, "spent"),
        ([across("difficult", 9, 11), across("difficult", 12, 18)], 4, "capped"),
        ([across("obstacle", 13.5, 14.5)], 3.5, "obstacle"),
        ([across("impassable", 12, 16)], 2, "impassable"),
    ],
)
def test_deathburgh(api, pieces, distance, stop):
    ruling = walk(api, position("deathburgh", *pieces, width=36, depth=36))
    assert (ruling["distance"], ruling["stop"], ruling["end"]) == (distance, stop, [10 + distance, 20])


def river(kind, *crossings):
    return strip(kind, [[13, 0], [13, 48]], 2, crossings=[{"kind": crossing, "at": [13, 20]} for crossing in crossings])


RUIN = across("ruin", 11, 19, parts=[{"kind": "ruined-wall", "path": [[11.25, 17], [11.25, 23]]}])


@pytest.mark.parametrize(
    ("theme", "piece", "model", "distance", "stop"),
    [
        ("fungal-forest", across("scree", 12, 20), {}, 4, "spent"),
        ("fungal-forest", across("low-hill", 12, 20), {}, 6, "spent"),
        ("fungal-forest", RUIN, {}, 3, "spent"),
        ("fungal-forest", river("river"), {}, 2, "impassable"),
        ("fungal-forest", river("river", "bridge"), {}, 6, "spent"),
        ("fungal-forest", river("river", "ford"), {}, 4, "spent"),
        ("fungal-forest", across("stalagmites", 12, 20), {"traits": ["Fanatic"]}, 2, "removed"),
        ("fungal-forest", across("toadstools", 17, 20), {"traits": ["fanatic"]}, 6, "spent"),
        ("underway", across("pillars", 12, 20, variant="broken"), {}, 4, "spent"),
        ("underway", across("pillars", 12, 20, variant="intact"), {}, 6, "spent"),
        ("putrid-pit", across("fungus-patch", 12, 20), {}, 3, "spent"),
        ("putrid-pit", across("stalagmites", 12, 20), {}, 2, "impassable"),
        ("putrid-pit", across("gas-pocket", 12, 20), {}, 5, "spent"),
        ("putrid-pit", area("mine-head", circle(13, 20, 2)), {"base": 2}, 2, "removed"),
        ("putrid-pit", area("mine-head", circle(13, 20, 2)), {"base": 2.5}, 6, "spent"),
        ("putrid-pit", river("polluted-watercourse"), {"traits": ["infantry"]}, 1.5, "removed"),
        ("putrid-pit", river("polluted-watercourse", "bridge"), {"traits": ["infantry"]}, 6, "spent"),
        ("putrid-pit", river("polluted-watercourse"), {"traits": ["cavalry"]}, 4, "spent"),
    ],
)
def test_underground(rest, theme, piece, model, distance, stop):
    ruling = walk(rest, position(theme, piece), model=model)
    assert (ruling["distance"], ruling["stop"], ruling["survivors"]) == (distance, stop, int(stop != "removed"))


def test_each_stretch_has_its_cost(api):
    ruling = walk(api, position("fungal-forest", across("scree", 11, 13)), movement=8, end=15)
    stretches = [
        (stretch["kind"], stretch["start"], stretch["end"], stretch["cost"]) for stretch in ruling["stretches"]
    ]
    assert stretches == [("open", 0, 1, 1), ("scree", 1, 3, 4), ("open", 3, 5, 2)]
    assert (ruling["spent"], ruling["stop"], ruling["seed"]) == (7, "arrived", None)


def test_a_misspelt_trait_or_deposit_is_refused(api):
    with pytest.raises(Refused, match="Did you mean infantry"):
        walk(api, position("putrid-pit"), model={"traits": ["infantyr"]})
    with pytest.raises(Refused, match='no piece "p9"'):
        walk(api, position("putrid-pit"), usedDeposits=["p9"])


def test_gas_costs_one_in_a_move_however_many_pockets(rest):
    assert (
        walk(rest, position("putrid-pit", across("gas-pocket", 11, 12), across("gas-pocket", 13, 14)))["distance"] == 5
    )


def test_warpstone_gives_one_token_to_a_wizard_for_each_deposit(api):
    layout = position("putrid-pit", across("warpstone", 11, 12), across("warpstone", 13, 14))
    there_and_back = {"layout": layout, "path": [[10, 20], [15, 20], [10, 20]], "usedDeposits": ["p1"]}
    ruling = api("move", model={"movement": 10, "traits": ["wizard"]}, **there_and_back)
    assert [(incident["type"], incident["piece"]) for incident in ruling["incidents"]] == [("token", "p2")]
    assert api("move", model={"movement": 10}, **there_and_back)["incidents"] == []


def test_each_model_rolls_a_d6_on_the_fallen_tree(api):
    ravine = strip("ravine", [[13, 0], [13, 40]], 2, crossings=[{"kind": "fallen-tree", "at": [13, 20]}])
    ruling = walk(api, position("jungle", ravine), model={"count": 20}, seed="log")
    faces = [roll["total"] for roll in api("diceRolls", expression="d6", seed="log", count=20)["rolls"]]
    assert (ruling["incidents"][0]["totals"], ruling["survivors"], ruling["seed"]) == (
        faces,
        20 - faces.count(1),
        "log",
    )


def test_jungle_has_no_cost_in_the_source_until_the_caller_gives_one(api):
    silent, told = (walk(api, position("jungle"), **costs) for costs in ({}, {"costs": {"unspecified": 3}}))
    assert (silent["distance"], [reason["basis"] for reason in silent["reasons"]]) == (6, ["unspecified"])
    assert (told["distance"], [reason["basis"] for reason in told["reasons"]]) == (2, ["caller"])


def test_a_users_feature_with_the_same_effect_gets_the_same_ruling(api):
    pack = """{id: bog, name: Bog, themes: [{id: bog, name: Bog, table: bog}],
      features: [{kind: mire, name: Mire, movement: difficult, effects: [{type: caps-move, amount: 3}]}],
      tables: [{id: bog, name: Bog, dice: d1, entries: [{roll: 1, features: [mire]}]}]}"""
    assert walk(api, position("bog", across("mire", 11, 20)), pack=pack)["distance"] == 4


def test_parameters_stand_for_their_layout(api):
    parameters, move = {"theme": "underway", "seed": "m"}, {"model": {"movement": 99}, "path": [[0, 0], [72, 48]]}
    assert api("move", parameters=parameters, **move) == api("move", layout=api("layout", **parameters), **move)
    with pytest.raises(Refused, match="a layout, parameters"):
        api("move", **move)
    with pytest.raises(Refused, match="8 in beyond the board"):
        walk(api, position("jungle"), end=80)


def test_jungle_lies_between_outlines_that_cross_very_often(rest):
    """Every star has a spike to the east, along y = 115. The last ends at x = 225, and the jungle goes on from it."""
    outlines = [worst_rulings.rim(106 + number, 115, [110, 5]) for number in range(10)]
    board = worst_rulings.layout(outlines, "jungle", "clearing")
    ruling = rest("move", layout=board, model={"movement": 20}, path=[[220, 115], [230, 115]])
    assert [(stretch["piece"], stretch["end"]) for stretch in ruling["stretches"]] == [("p9", 5), (None, 10)]
