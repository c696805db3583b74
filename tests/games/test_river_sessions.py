"""The river runs east along y = 24 from 0 to 48, and is 4 wide. Its left bank is to the north."""

import pytest

from tests.clients import Game, Refused


def battle(api, **options):
    return Game(api, "toxic-river", handDice=True, **options)


def fall(game, dice, along=20, enemies=(), **fighter):
    game.act("fall", 1, fighters=[{"name": "Vex", "along": along, **fighter}], dice=dice, enemies=list(enemies))
    return game.state["fighters"][0]


def stretches(fighter):
    return [(stretch["bank"], stretch["start"], stretch["end"]) for stretch in fighter["landing"]["stretches"]]


def due(fighter):
    return [roll["table"] for roll in fighter["due"]]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ([5, 2, 1], [("right", 23, 25)]),
        ([5, 5, 4], [("left", 26, 28)]),
        ([6, 1, 3], [("right", 13, 15)]),
        ([6, 2], [("left", 14, 26), ("right", 14, 26)]),
        ([6, 3], [("right", 20, 20)]),
        ([6, 4], [("left", 20, 20)]),
    ],
)
def test_where_a_fighter_is_washed(api, dice, expected):
    fighter = fall(battle(api), dice)
    assert (stretches(fighter), fighter["stance"], fighter["readyMarker"]) == (expected, "pinned", False)


def test_an_enemy_makes_a_fighter_slide_just_past_26(api):
    fighter = fall(battle(api), [5, 2, 1], enemies=[{"along": 24, "bank": "right"}])
    assert (fighter["landing"]["suggested"], fighter["landing"]["slid"]) == ([26.01, 26.5], True)


def test_a_friend_takes_up_only_its_own_base(rest):
    assert stretches(fall(battle(rest), [5, 2, 1], enemies=[{"at": [25, 26.5], "seat": 1}])) == [("right", 23, 24)]


@pytest.mark.parametrize(("owner", "second"), [(2, 22.01), (1, 21)])
def test_fighters_who_fall_together_make_room_for_one_another(rest, owner, second):
    game = battle(rest)
    game.act(
        "fall", fighters=[{"name": "A", "along": 20}, {"name": "B", "along": 20, "owner": owner}], dice=[6, 3, 6, 3]
    )
    assert [fighter["at"] for fighter in game.play_out()["state"]["fighters"]] == [[20, 26.5], [second, 26.5]]


def test_terrain_makes_even_an_upstream_fighter_slide_downstream(rest):
    game = battle(rest, river={"terrain": [[[10, 26], [17, 26], [17, 30], [10, 30]]]})
    assert stretches(fall(game, [6, 1, 3])) == [("right", 17.5, 17.5)]


def test_sliding_off_the_board_is_out_of_action(rest):
    fighter = fall(battle(rest), [5, 2, 1], along=43, enemies=[{"along": 47, "bank": "right"}])
    assert (fighter["status"], due(fighter)) == ("outOfAction", ["toxic-recovery"])


@pytest.mark.parametrize(("along", "low", "usable"), [(24.8, True, True), (24.8, False, False), (25.5, True, False)])
def test_only_a_low_bridge_within_an_inch_can_be_used(api, along, low, usable):
    game = battle(api, river={"crossings": [{"along": along, "low": low}]})
    fighter = fall(game, [5, 2, 1])
    assert (stretches(fighter), bool(fighter["landing"]["crossings"])) == ([("right", 23, 25)], usable)
    if usable:
        assert game.act("land", fighter="vex", at=[24.8, 24])["state"]["fighters"][0]["at"] == [24.8, 24]


@pytest.mark.parametrize(
    ("along", "dice", "tables"),
    [
        (43, [5, 4, 3], ["toxic-recovery"]),
        (44, [6, 5, 6], ["river-mutation", "toxic-recovery"]),
        (3, [6, 1, 1], ["toxic-recovery"]),
    ],
)
def test_past_the_edge_is_out_of_action(api, along, dice, tables):
    fighter = fall(battle(api), dice, along)
    assert (fighter["status"], due(fighter)) == ("outOfAction", tables)


def test_stuck_over_two_turn_ends_and_then_out(api):
    game = battle(api)
    fall(game, [1, 3])
    assert game.act("end-turn", dice=[1, 6])["state"]["bottle"][0] == {
        "seat": 1,
        "seriouslyInjured": 1,
        "outOfAction": 0,
    }
    with pytest.raises(Refused, match="not ashore"):
        fall(game, [1, 1])
    assert game.act("end-turn", dice=[3, 4])["state"]["bottle"][0] == {
        "seat": 1,
        "seriouslyInjured": 0,
        "outOfAction": 1,
    }
    assert game.state["turn"] == 3


def test_a_heroic_effort(rest):
    fighter = fall(battle(rest), [6, 6], bank="right")
    assert stretches(fighter) == [("right", 20, 20)]
    assert (fighter["stance"], fighter["readyMarker"], fighter["experience"]) == ("standing", True, 1)


def test_drift_follows_a_bend_and_the_flow(rest):
    river = {"path": [[20, 48], [20, 10], [0, 10]], "flow": "reverse", "width": 2}
    # 7 on from x = 18 is 2 to the corner and 5 south. Facing south, the left bank is to the east.
    assert fall(battle(rest, river=river), [5, 5, 4], along=18)["landing"]["suggested"] == [21.5, 15]


def test_the_owners_point_is_checked(api):
    game = battle(api)
    fall(game, [5, 2, 1], enemies=[{"at": [22, 26.5]}], owner=2)
    assert game.now["waitingFor"] == [2]
    for point, rule in (
        ([24.5, 21.5], "landing"),
        ([25.5, 26.5], "landing"),
        ([24.5, 30], "bank"),
        ([23.5, 26.5], "enemy"),
    ):
        with pytest.raises(Refused) as refused:
            game.act("land", fighter="Vex", at=point)
        assert refused.value.faults[0]["rule"] == rule
    with pytest.raises(Refused, match="belongs to seat 2"):
        game.act("land", 1, fighter="Vex")
    assert game.act("land", fighter="Vex", along=24.5)["state"]["fighters"][0]["at"] == [24.5, 26.5]


def test_the_ith_d66_is_roll_i_and_a_serious_injury_takes_none(api):
    game = Game(api, "toxic-river", seed="sump")
    fighters = [{"name": f"F{n}", "along": 20, "seriouslyInjured": n == 0} for n in range(13)]
    injured, *others = game.act("fall", fighters=fighters)["state"]["fighters"]
    assert (injured["status"], injured["roll"], due(injured)) == ("outOfAction", None, ["toxic-recovery"])
    assert [fighter["roll"] for fighter in others] == api("rolls", table="toxic-river", seed="sump", count=12)["rolls"]
    assert "stuck" in {fighter["status"] for fighter in others}
    assert {fighter["status"] for fighter in game.play_out()["state"]["fighters"]} == {"ashore", "outOfAction"}


def test_a_table_that_is_due_is_recorded_or_supplied(api):
    game = battle(api)
    fall(game, [2, 1])
    with pytest.raises(Refused, match="due on toxic-recovery, not on river-loot"):
        game.act("record", 1, fighter="Vex", table="river-loot", result="A boot")
    game.act("record", 1, fighter="Vex", table="toxic-recovery", result="Rash")
    assert game.state["fighters"][0]["due"][0]["result"] == "Rash"
    pack = """{id: house, name: House, tables: [{id: toxic-recovery, name: Recovery, dice: d2,
               entries: [{roll: 1, name: Fine}, {roll: 2, name: Rash}]}]}"""
    for dice, along in (([2, 1, 2], 20), ([5, 4, 3, 2], 43)):
        fighter = fall(battle(api, pack=pack), dice, along)
        assert (fighter["recovery"]["entry"]["name"], fighter["due"]) == ("Rash", [])


def test_a_river_can_be_a_piece_of_a_layout(api):
    parameters = {
        "theme": "putrid-pit",
        "seed": "x",
        "rolls": 1,
        "stockOnly": True,
        "stock": [{"kind": "river", "count": 1}],
    }
    layout = api("layout", **parameters)
    for board in ({"layout": layout}, {"parameters": parameters}):
        river = Game(api, "toxic-river", river={"piece": "p1"}, **board).state["river"]
        assert (river["path"], len(river["crossings"])) == (layout["pieces"][0]["path"], 1)
