"""Join codes, names, and seats that move between devices."""

import math
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import uuid4

import pytest

from tabletopo.sessions.join_codes import ALPHABET, LENGTH
from tabletopo.settings import Settings
from tests.clients import Game, Graph, Refused, Rest
from tests.servers import Server


def join(api, code, **fields):
    return api("joinSession", **{"code": code, "requestId": str(uuid4())} | fields)


def code_for(game, seat):
    return game.api("createJoinCode", id=game.id, token=game.tokens[seat])["code"]


def refusal_of(call, *arguments, **fields):
    with pytest.raises(Refused) as refused:
        call(*arguments, **fields)
    return refused.value.code, refused.value.faults[0]["rule"]


def test_a_guest_claims_a_seat_and_the_creators_copy_of_it_stops_working(api):
    made = api("createSession", procedure="warlord-terrain", names=[" Red "], invite=[2])
    (invitation,) = made["joinCodes"]
    assert re.fullmatch(r"\w{4}-\w{4}", invitation["code"])
    joined = join(api, invitation["code"], name="Blue <b>")
    assert (joined["id"], joined["seat"]) == (made["id"], 2)
    assert [(each["name"], each["claimed"]) for each in joined["players"]] == [("Red", False), ("Blue <b>", True)]
    assert api("seat", id=made["id"], token=joined["token"]) == joined["players"][1]
    assert api("seat", id=made["id"], token=made["seats"][0]["token"])["seat"] == 1
    for token in (made["seats"][1]["token"], made["creatorToken"], None):
        assert refusal_of(api, "seat", id=made["id"], token=token) == ("bad-token", "bad-token")
    assert api("act", id=made["id"], token=joined["token"], requestId="1", action={"type": "lock"})["waitingFor"] == [1]
    events = api("sessionEvents", id=made["id"])
    assert (events[0]["names"], events[1]["type"], events[1]["playerName"]) == (["Red"], "seat-claimed", "Blue <b>")
    assert not any("token" in field.lower() for event in events for field in event)


@pytest.mark.parametrize("separator", ["", " ", " - ", "\N{EM DASH}", "\N{NO-BREAK SPACE}"])
def test_a_code_is_taken_however_it_is_typed(rest, separator):
    code = code_for(Game(rest, "warlord-terrain"), 2)
    assert join(rest, f" {separator.join(code.replace('-', '')).lower()}\n")["seat"] == 2


def test_a_wrong_code_is_refused_with_its_cause(api):
    assert refusal_of(join, api, "2222-2222") == ("not-found", "unknown-code")
    for code, cause in (("2222-222", "this has 7"), ("2222-222o", 'no "O"')):
        with pytest.raises(Refused, match=cause):
            join(api, code)
    with pytest.raises(Refused, match="requestId"):
        join(api, "2222-2222", requestId="1")


def test_a_retry_gets_the_same_token_and_nobody_else_gets_any(api):
    game = Game(api, "warlord-terrain")
    code, spare, request = code_for(game, 2), code_for(game, 2), str(uuid4())
    first = join(api, code, requestId=request)
    assert join(api, code.lower(), requestId=request) == first
    assert refusal_of(join, api, code) == refusal_of(join, api, spare) == ("not-found", "code-used")


def test_a_seat_moves_to_another_device_with_its_name(api):
    game = Game(api, theme="jungle")
    game.act("rename", 1, name="Red")
    old_token, code = game.tokens[1], code_for(game, 1)
    game.act("roll", 1)
    moved = join(api, code)
    assert moved["players"][0]["name"] == "Red"
    assert refusal_of(game.take_first)[0] == refusal_of(code_for, game, 1)[0] == "bad-token"
    game.tokens[1] = moved["token"]
    assert moved["token"] != old_token
    assert len(game.take_first()["state"]["layout"]["pieces"]) == 1


def test_joining_and_naming_make_no_move_stale(rest):
    game = Game(rest, theme="jungle")
    game.send({"type": "rename", "name": "Blue"}, 2, expectedVersion=None)
    join(rest, code_for(game, 2))
    assert game.send({"type": "roll"}, 1, expectedVersion=1)["version"] == 4
    for version in (3, 5):
        assert refusal_of(game.send, {"type": "place", "at": [30, 20]}, expectedVersion=version)[0] == "stale-version"


@pytest.mark.parametrize("fields", [{"names": ["A", "B", "C"]}, {"invite": [3]}, {"names": [" "]}, {"names": ["a\nb"]}])
def test_names_and_invitations_must_fit_the_seats(rest, fields):
    with pytest.raises(Refused, match=f"invalid: {next(iter(fields))}"):
        rest("createSession", procedure="warlord-terrain", **fields)


@pytest.mark.parametrize("name", ["a\x85b", "a\u2028b", "\u202eAna", "\u200b \u200b"])
def test_a_name_cannot_break_a_line_turn_the_text_or_be_unseen(api, name):
    assert refusal_of(Game(api, "warlord-terrain").act, "rename", 1, name=name)[0] == "invalid"


@pytest.mark.parametrize("name", ["<b>&", "\U0001f469\u200d\U0001f680", "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"])
def test_a_name_may_have_markup_joiners_and_any_script(rest, name):
    assert Game(rest, "warlord-terrain").act("rename", 1, name=name)["players"][0]["name"] == name


def test_a_guest_can_join_a_session_that_was_finished_from_the_start(api):
    options = {"parameters": {"theme": "underway", "seed": "whole"}}
    made = api("createSession", procedure="terrain-setup", options=options, invite=[2])
    joined = join(api, made["joinCodes"][0]["code"])
    assert (joined["id"], joined["status"], joined["state"]) == (made["id"], "finished", made["state"])

    moved = join(api, api("createJoinCode", id=made["id"], token=joined["token"])["code"])
    act = partial(api, "act", id=made["id"], token=moved["token"], requestId="1")
    assert refusal_of(act, action={"type": "finish"})[0] == "session-finished"
    assert act(action={"type": "rename", "name": "Blue"})["players"][1]["name"] == "Blue"


def test_nobody_joins_a_session_that_is_deleted(rest):
    game = Game(rest, "warlord-terrain")
    code = code_for(game, 2)
    rest("deleteSession", id=game.id, token=game.creator_token)
    assert refusal_of(join, rest, code)[0] == "not-found"


@pytest.mark.parametrize("store", ["redis", "sqlite"])
def test_of_a_crowd_on_two_workers_one_claims_the_seat(request, tmp_path, store):
    settings = {"redis_url": request.getfixturevalue("redis_server").url} if store == "redis" else {}
    with Server(tmp_path, **settings) as one, Server(tmp_path, join_code_minutes=0.001, **settings) as other:
        apis = [Rest(one.http), Graph(other.http)]
        game = Game(apis[0], "warlord-terrain")
        code, requests = code_for(game, 2), [str(uuid4()) for _ in range(5)]
        brief = apis[1]("createJoinCode", id=game.id, token=game.tokens[1])["code"]
        expired_by = time.time() + 1.1

        def attempt(number):
            try:
                return join(apis[number % 2], code, requestId=requests[number // 2])["token"]
            except Refused as refused:
                return refused.faults[0]["rule"]

        with ThreadPoolExecutor(10) as threads:
            outcomes = Counter(threads.map(attempt, range(10)))
        assert outcomes.pop("code-used") == 8
        (token,) = outcomes
        assert [api("seat", id=game.id, token=token)["seat"] for api in apis] == [2, 2]
        assert apis[1]("session", id=game.id)["version"] == 2
        time.sleep(max(0, expired_by - time.time()))
        assert refusal_of(join, apis[0], brief) == ("not-found", "code-expired")


def test_guessing_one_of_a_halls_codes_takes_over_a_year_at_the_rate_limit():
    live_codes, minutes_in_a_year = 1000, 365 * 24 * 60
    guesses = Settings.model_fields["rate_limit"].default * minutes_in_a_year
    assert math.pow(len(set(ALPHABET)), LENGTH) / live_codes > guesses
