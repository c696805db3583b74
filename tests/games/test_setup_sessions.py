import json
from hashlib import sha256

import pytest

from tests.boards import circle
from tests.clients import Game, Refused


def rules_of(refused):
    return [(fault["rule"], fault["measured"], fault["limit"]) for fault in refused.value.faults]


def jungle(api, **options):
    return Game(api, theme="jungle", handDice=True, **options)


def test_two_players_set_up_a_jungle(api, http):
    game, seats, shown = Game(api, theme="jungle"), [], []
    while game.now["status"] == "active":
        shown += [json.dumps(game.now), http.get(f"/v1/sessions/{game.id}/events").text]
        shown += [http.get(f"/v1/sessions/{game.id}/layout", params={"format": "svg"}).text] * (len(seats) == 3)
        seats.append(game.now["waitingFor"][0])
        game.take_first()
    seed, layout = game.now["seed"], game.state["layout"]
    assert seats[:12] == [1, 1, 2, 2] * 3
    assert seats[12:] == [1, 2, 1, 2, 1, 2][: len(seats) - 12]
    assert not any(seed in text for text in shown)
    assert game.now["commitment"] == sha256(b"tabletopo/commit/1\0" + seed.encode()).hexdigest()
    assert layout["rolls"] == api("rolls", table="jungle", seed=seed, count=6)["rolls"]
    assert http.get(layout["link"]).json() == layout
    excused = {deviation["rule"] for deviation in layout["deviations"]}
    assert {fault["rule"] for fault in api("checkLayout", layout=layout)["faults"]} <= excused | {"trail-count"}
    assert [event["version"] for event in api("sessionEvents", id=game.id)] == list(range(1, len(seats) + 2))


@pytest.mark.parametrize("theme", ["jungle", "underway", "deathburgh"])
def test_finishing_before_any_roll_gives_the_layout_of_the_seed(api, theme):
    game = Game(api, seed="catachan", theme=theme, gap=3)
    assert game.act("finish", 2)["finishing"] == [2]
    with pytest.raises(Refused, match="already asked"):
        game.act("finish", 2)
    assert game.act("finish", 1)["state"]["layout"] == api("layout", theme=theme, seed="catachan", gap=3)
    assert (game.now["seedSource"], game.now["choices"]) == ("creator", [])
    with pytest.raises(Refused, match="session-finished"):
        game.act("roll", 1)


def test_finishing_midway_keeps_what_was_placed(rest):
    game = Game(rest, seed="midway", theme="jungle")
    for _ in range(5):
        game.take_first()
    placed = [piece["outline"] for piece in game.state["layout"]["pieces"]]
    game.act("finish", 1)
    layout = game.act("finish", 2)["state"]["layout"]
    assert [piece["outline"] for piece in layout["pieces"][:2]] == placed
    assert len(layout["rolls"]) == 6


def test_an_action_is_applied_once(api):
    game, roll = Game(api, theme="jungle"), {"type": "roll"}
    first = game.send(roll, requestId="a")
    game.take_first()
    assert game.send(roll, 1, requestId="a", expectedVersion=1) == first
    assert api("session", id=game.id)["version"] == 3
    with pytest.raises(Refused, match="request-reused"):
        game.send({"type": "finish"}, 1, requestId="a", expectedVersion=1)
    assert game.send(roll, 2, requestId="a", expectedVersion=3)["version"] == 4


def test_token_version_and_turn_are_checked_and_leave_no_receipt(api):
    game, roll = Game(api, theme="jungle"), {"type": "roll"}
    game.tokens[3] = "forged"
    for seat, version, code, status in (
        (3, 9, "bad-token", 401),
        (2, 9, "stale-version", 409),
        (2, 1, "not-your-turn", 409),
    ):
        with pytest.raises(Refused) as refused:
            game.send(roll, seat, requestId="a", expectedVersion=version)
        assert (refused.value.code, refused.value.status) == (code, status)
    with pytest.raises(Refused, match="for seat 1"):
        game.act("choose", 2, id="roll")
    assert game.send({"type": "finish"}, 2, requestId="a")["version"] == 2


def test_every_fault_of_a_placement_is_listed_with_its_measure(api):
    game = jungle(api)
    assert game.act("roll", dice=[4, 4])["state"]["due"]["roll"]["byHand"]
    game.act("place", outline=[[10, 10], [18, 10], [18, 16], [10, 16]])
    game.act("roll", dice=[3, 3])
    with pytest.raises(Refused) as refused:
        game.act("place", outline=[[-1, 10], [11, 10], [11, 15], [-1, 15]])
    assert rules_of(refused) == [("on-board", 1, 0), ("size", 13, 12), ("overlap", 5, 0)]


def test_hand_dice_need_the_option_and_must_fit(api):
    with pytest.raises(Refused, match="not created with handDice"):
        Game(api, theme="jungle").act("roll", dice=[3, 3])
    for dice, cause in (([3, 4], "add a D3"), ([3, 7], "cannot show 7"), ([3, 3, 1], "takes 2 dice")):
        with pytest.raises(Refused, match=cause):
            jungle(api).act("roll", dice=dice)


def test_a_dry_run_changes_nothing_and_draws_nothing(api):
    game = jungle(api, rolls=2)
    for action in ({"type": "roll"}, {"type": "choose", "id": "roll"}):
        with pytest.raises(Refused, match="dry run"):
            game.send(action, dryRun=True)
    game.act("roll", dice=[4, 4])
    preview = game.send({"type": "place", "at": [30, 20]}, dryRun=True, requestId="same")
    assert api("session", id=game.id) == game.now
    assert game.send({"type": "place", "at": [30, 20]}, requestId="same")["state"] == preview["state"]
    game.act("finish", 1)
    with pytest.raises(Refused, match="dry run"):
        game.send({"type": "finish"}, 2, dryRun=True)


def test_undo_keeps_the_dice_and_closes_at_the_next_roll(api):
    game = Game(api, theme="jungle")
    due = game.act("roll")["state"]
    game.take_first()
    with pytest.raises(Refused, match="only its own"):
        game.act("undo", 2)
    assert game.act("undo", 1)["state"] == due
    game.take_first()
    game.act("roll")
    with pytest.raises(Refused, match="until the next roll"):
        game.act("undo", 1)


def test_trails_by_path_and_by_destination(api):
    game = jungle(api, rolls=1)
    game.act("roll", dice=[3, 4, 2])
    game.act("place", kind="clearing", outline=circle(24, 15.5, 12))
    assert (game.state["owed"], game.now["waitingFor"]) == ([{"piece": "p1", "count": 2}], [2])
    west = {"path": [[18, 15.5], [0, 15.5]]}
    for second, fault in (
        ({"to": "north", "path": [[24, 9.5], [24, 0]]}, ("trail-length", 9.5, 12)),
        ({"path": [[24, 21.5], [20, 26], [0, 26]]}, ("trail-destination", 2, 1)),
        ({"waive": True}, ("trail-waived", None, None)),
    ):
        with pytest.raises(Refused) as refused:
            game.act("trails", **{"from": "p1"}, trails=[west, second])
        assert rules_of(refused) == [fault]
    layout = game.act("trails", **{"from": "p1"}, trails=[west, {"to": "south"}])["state"]["layout"]
    assert [(trail["to"], trail["path"][-1][1]) for trail in layout["trails"]] == [("west", 15.5), ("south", 48)]
    assert [deviation["rule"] for deviation in layout["deviations"]] == ["jungle-cover"]


def test_a_rule_gives_way_where_no_legal_trail_fits(rest):
    game = jungle(rest, rolls=1, width=96, depth=96)
    game.act("roll", dice=[3, 4, 1])
    game.act("place", kind="clearing", at=[48, 48])
    layout = game.act("trails", **{"from": "p1"}, trails=[{"path": [[48, 42], [48, 0]]}])["state"]["layout"]
    assert (layout["deviations"][0]["rule"], layout["deviations"][0]["piece"]) == ("trail-length", "p1")


def test_cleared_ground_goes_once_round_a_settlement(api):
    game = jungle(api)
    assert game.act("roll", dice=[3, 4, 1])["state"]["due"]["kinds"] == ["clearing"]
    game.act("place", at=[60, 10])
    game.act("roll", dice=[1, 2, 1])
    game.act("place", at=[20, 24])
    game.act("roll", dice=[3, 4, 3])
    game.act("place", kind="cleared-ground", anchor="p2")
    assert [each["piece"] for each in game.state["owed"]] == ["p1", "p2"]
    assert game.act("roll", dice=[3, 4, 1])["state"]["due"]["kinds"] == ["clearing"]


LONG_RIVER = {"kind": "river", "path": [[30, 0], [30, 48]], "width": 3, "crossings": [{"kind": "ford", "at": [30, 10]}]}


def test_a_long_river_needs_consent_and_a_crossing_from_each_player(api):
    game = Game(api, theme="fungal-forest", handDice=True)
    game.act("roll", dice=[1, 1])
    assert game.act("place", **LONG_RIVER)["waitingFor"] == [2]
    assert game.act("consent", agree=True)["state"]["phase"] == "crossing"
    with pytest.raises(Refused) as refused:
        game.act("cross", at=[30, 15])
    assert rules_of(refused) == [("crossing-site", 5, 6)]
    (river,) = game.act("cross", kind="bridge", at=[30, 16])["state"]["layout"]["pieces"]
    assert (river["consent"], [each["kind"] for each in river["crossings"]]) == (True, ["ford", "bridge"])
    assert (game.state["phase"], game.now["waitingFor"]) == ("roll", [2])


def test_refused_consent_keeps_the_roll_and_asks_for_a_short_piece(api):
    game = Game(api, theme="dead-cavern", handDice=True)
    game.act("roll", dice=[4, 4])
    game.act("place", path=[[30, 0], [30, 37]], width=3)
    assert game.act("consent", agree=False)["state"]["due"]["shortOnly"]
    with pytest.raises(Refused) as refused:
        game.act("place", path=[[30, 0], [30, 37]], width=3)
    assert rules_of(refused) == [("consent", 37, 36)]
    assert game.act("place", path=[[30, 0], [30, 36]], width=3)["state"]["phase"] == "roll"


def test_a_long_torrent_needs_no_consent_and_takes_no_ford(rest):
    game = Game(rest, theme="underway", handDice=True)
    game.act("roll", dice=[1, 1])
    with pytest.raises(Refused, match="not by ford"):
        game.act("place", **LONG_RIVER | {"kind": "torrent"})
    assert game.act("place", path=LONG_RIVER["path"], width=3)["state"]["phase"] == "crossing"
    assert len(game.act("cross")["state"]["layout"]["pieces"][0]["crossings"]) == 2


def test_a_waterfall_may_add_a_stream_at_no_roll(rest):
    game = Game(rest, theme="underway", handDice=True)
    game.act("roll", dice=[1, 2, 2])
    due = game.act("place", at=[36, 24])["state"]["due"]
    assert (due["kinds"], due["optional"], game.now["waitingFor"]) == (["stream"], True, [1])
    layout = game.take_first()["state"]["layout"]
    assert ([piece["kind"] for piece in layout["pieces"]], len(layout["rolls"])) == (["waterfall", "stream"], 1)


@pytest.mark.parametrize("options", [{"balance": True}, {"symmetry": "rotational"}, {"seats": 3}])
def test_a_set_up_refuses_options_that_are_not_for_it(api, options):
    with pytest.raises(Refused, match=next(iter(options))):
        Game(api, theme="jungle", **options)
