"""The end of a session: asking for it, previewing it, and what may follow it."""

import json
import time
from datetime import datetime

import pytest

from tests.clients import Game, Refused
from tests.servers import ROOT

STUCK = [1, 1]


def released_actions():
    """All that a typed client of version 1.0 can read among a session's choices."""
    schemas = json.loads((ROOT / "tests/promises/v1/openapi.json").read_text())["components"]["schemas"]
    return set(schemas["Action"]["discriminator"]["mapping"])


def wait_until(moment):
    time.sleep(max(0, datetime.fromisoformat(moment).timestamp() - time.time()))


def alone_at(game):
    return [player["canFinishAloneAt"] for player in game.now["players"]]


@pytest.mark.parametrize(
    ("procedure", "options"), [("terrain-setup", {"theme": "jungle"}), ("toxic-river", {}), ("warlord-terrain", {})]
)
def test_a_request_to_finish_is_withdrawn_or_declined(api, procedure, options):
    game = Game(api, procedure, **options)
    game.act("finish", 1)
    assert {choice["action"]["type"] for choice in game.now["choices"]} <= released_actions()
    assert game.send({"type": "withdraw-finish"}, 1, expectedVersion=None)["finishing"] == []
    assert game.act("finish", 2)["status"] == "active"
    assert game.act("decline-finish", 1)["finishing"] == []
    assert game.act("finish", 1)["status"] == "active"
    assert game.act("finish", 2)["status"] == "finished"
    events = api("sessionEvents", id=game.id)
    assert [event["type"] for event in events[2:5]] == ["finish-withdrawn", "finish-asked", "finish-declined"]
    assert [event["finished"] for event in events] == [False] * 6 + [True]


def test_only_a_request_that_stands_can_be_answered(rest):
    game = Game(rest, "warlord-terrain", seats=3)
    with pytest.raises(Refused, match="nothing to decline"):
        game.act("decline-finish", 1)
    game.act("finish", 1)
    game.act("finish", 2)
    with pytest.raises(Refused, match="no request"):
        game.act("withdraw-finish", 3)
    with pytest.raises(Refused, match="itself asked"):
        game.act("decline-finish", 1)
    assert game.act("withdraw-finish", 1)["finishing"] == [2]
    assert alone_at(game) == [None] * 3


def test_a_player_finishes_alone_once_the_other_has_kept_them_waiting(api):
    game = Game(api, theme="jungle", rolls=2, finishAloneAfter=1)
    assert alone_at(game)[0] is None
    wait_until(alone_at(game)[1])
    # Seat 2 has been as silent as seat 1, but had nothing to do.
    assert game.act("finish", 1)["status"] == "active"
    wait_until(alone_at(game)[0])
    game.act("finish", 1)
    assert (game.now["status"], game.now["finishedAloneBy"]) == ("finished", 1)
    assert len(game.state["layout"]["rolls"]) == 2


def test_a_seat_that_is_silent_on_its_turn_need_not_be_asked_first(rest):
    game = Game(rest, theme="jungle", rolls=1, finishAloneAfter=1)
    wait_until(alone_at(game)[1])
    assert game.act("finish", 2)["finishedAloneBy"] == 2


def test_any_action_breaks_a_silence(rest):
    game = Game(rest, "toxic-river", finishAloneAfter=3600)
    game.act("finish", 1)
    with pytest.raises(Refused, match="more seconds of silence") as refused:
        game.act("finish", 1)
    assert refused.value.faults[0]["limit"] == 3600
    first, second = alone_at(game)
    assert (datetime.fromisoformat(first).timestamp(), second) == (pytest.approx(time.time() + 3600, abs=30), None)
    time.sleep(1)
    game.act("end-turn", 1)
    assert alone_at(game)[0] == first
    game.act("end-turn", 2)
    assert alone_at(game)[0] > first
    assert game.act("finish", 2)["finishedAloneBy"] is None


@pytest.mark.parametrize("generator", [1, 2])
def test_the_last_placement_is_previewed_with_its_deviations_and_no_seed(api, generator):
    game = Game(api, seed="kept-back", theme="jungle", rolls=1, handDice=True, generator=generator)
    game.act("roll", dice=[4, 4])
    place = {"type": "place", "at": [30, 20]}
    preview = game.send(place, dryRun=True)
    assert "kept-back" not in json.dumps(preview)
    assert api("session", id=game.id) == game.now
    assert "jungle-cover" in [deviation["rule"] for deviation in preview["state"]["layout"]["deviations"]]
    layout = game.send(place)["state"]["layout"]
    assert (preview["status"], layout["seed"]) == ("finished", "kept-back")
    assert preview["state"]["layout"] == layout | {"seed": None, "link": None}


def finished_with_a_roll_due(api):
    """A stuck fighter rolls when the battle ends. With the first seed that serves, that makes a roll fall due."""
    for seed in range(20):
        game = Game(api, "toxic-river", seed=str(seed + 1), handDice=True)
        game.act("fall", 1, fighters=[{"name": "Vex", "along": 20}], dice=STUCK)
        assert game.state["fighters"][0]["due"] == []
        if len(game.play_out()["state"]["fighters"][0]["due"]) == 1:
            return game
    raise AssertionError("No seed left a roll due.")


def test_a_roll_that_falls_due_at_the_end_is_recorded(api):
    game = finished_with_a_roll_due(api)
    note = {"fighter": "Vex", "table": game.state["fighters"][0]["due"][0]["table"], "result": "Rash"}
    with pytest.raises(Refused, match="belongs to seat 1"):
        game.act("record", 2, **note)
    with pytest.raises(Refused, match="session-finished"):
        game.act("end-turn", 1)
    after = game.act("record", 1, **note)
    assert (after["status"], after["state"]["fighters"][0]["due"][0]["result"]) == ("finished", "Rash")
    assert [event["finished"] for event in api("sessionEvents", id=game.id)] == [False] * 3 + [True] * 2
    with pytest.raises(Refused, match="session-finished"):
        game.act("record", 1, **note)
