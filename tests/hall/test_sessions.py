"""A hall's sessions: all loaded at once, within a quota, and through a store that loses events."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.test_graphql import exchange, socket
from tests.clients import Game, Refused, Rest
from tests.crowd import all_at_once
from tests.servers import Server, eventually

BLOCK = 32 * 1024
"""What a short session counts for."""


@pytest.fixture(params=["redis", "sqlite"])
def store(request):
    return {"redis_url": request.getfixturevalue("redis_server").url} if request.param == "redis" else {}


def test_500_players_load_their_sessions_at_once_from_a_fresh_worker(tmp_path, store):
    with Server(tmp_path, **store) as creator, Server(tmp_path, session_cache=200_000, **store) as fresh:
        body = {"procedure": "terrain-setup", "options": {"theme": "deathburgh"}}
        created = all_at_once(creator, ["/v1/sessions"] * 250, body)
        assert Counter(reply.status for reply in created) == {201: 250}
        ids = [reply.json()["id"] for reply in created] * 2
        loaded = all_at_once(fresh, [f"/v1/sessions/{session}" for session in ids])
        assert [reply.json().get("id") for reply in loaded] == ids


def test_an_address_has_a_quota_and_deleting_frees_it(tmp_path, store):
    with Server(tmp_path, quota=2 * BLOCK, trusted_proxies="127.0.0.1", **store) as server:
        http = server.http

        def create(address):
            return http.post("/v1/sessions", json={"procedure": "toxic-river"}, headers={"X-Forwarded-For": address})

        first = create("2001:db8::1").json()
        assert create("2001:db8::2").status_code == 201
        refused = create("2001:db8::3").json()
        assert (refused["status"], refused["code"]) == (403, "over-quota")
        assert create("2001:db8:0:1::1").status_code == 201
        http.delete(f"/v1/sessions/{first['id']}", headers={"Authorization": f"Bearer {first['creatorToken']}"})
        assert create("2001:db8::1").status_code == 201


def test_a_session_cannot_grow_past_the_quota_but_can_finish(tmp_path):
    with Server(tmp_path, quota=BLOCK) as server:
        game = Game(Rest(server.http), "toxic-river")
        crowd = [{"along": number / 4} for number in range(100)]
        with pytest.raises(Refused, match="over-quota"):
            for _ in range(20):
                game.act("end-turn", 1, enemies=crowd)
        assert game.now["version"] > 2
        assert game.play_out()["status"] == "finished"


def test_only_its_creator_deletes_a_session(api, rest):
    game = Game(api, "warlord-terrain")
    for token in (None, game.tokens[1], Game(api, "warlord-terrain").creator_token):
        with pytest.raises(Refused, match="bad-token"):
            api("deleteSession", id=game.id, token=token)
    with ThreadPoolExecutor(1) as thread:
        watching = thread.submit(rest, "session", id=game.id, after=1, wait=30)
        assert api("deleteSession", id=game.id.upper(), token=game.creator_token) == {"id": game.id}
        assert watching.exception(10).code == "not-found"
    with pytest.raises(Refused, match="not-found"):
        game.act("lock", 1)


@pytest.fixture(scope="module")
def on_redis(tmp_path_factory, redis_server):
    with Server(tmp_path_factory.mktemp("lossy"), redis_url=redis_server.url) as server:
        yield server
    assert server.crashes() == []


def lose_the_last_event(redis_server, game):
    """As a replica that takes over does. Its receipts go too."""
    redis_server.command("RPOP", f"tabletopo:{{{game.id}}}:events")
    redis_server.command("DEL", f"tabletopo:{{{game.id}}}:receipts")


def test_a_poll_from_ahead_of_the_log_is_told_to_start_again(on_redis, redis_server):
    rest = Rest(on_redis.http)
    game = Game(rest, "warlord-terrain", seats=3)
    game.act("lock", 1)
    lose_the_last_event(redis_server, game)
    with pytest.raises(Refused, match=r"stale-version.*start again") as refused:
        rest("sessionEvents", id=game.id, after=2, wait=30)
    assert (refused.value.status, refused.value.faults[0]["limit"]) == (409, 1)
    assert rest("session", id=game.id, after=2, wait=30)["version"] == 1


def test_a_poll_that_says_when_its_event_happened_learns_that_it_was_replaced(api):
    game = Game(api, "warlord-terrain")
    (created,) = api("sessionEvents", id=game.id)
    game.act("lock", 1)
    assert len(api("sessionEvents", id=game.id, after=1, afterAt=created["at"])) == 1
    with pytest.raises(Refused, match="start again"):
        api("sessionEvents", id=game.id, after=1, afterAt="2001-01-01T00:00:00Z")


def test_a_stream_and_a_subscription_are_told_when_their_events_were_replaced(on_redis, redis_server):
    game = Game(Rest(on_redis.http), "warlord-terrain", seats=3)
    game.act("lock", 1)
    follow = {"query": f'subscription {{ sessionEvents(id: "{game.id}", after: 1) {{ version }} }}'}
    events = f"/v1/sessions/{game.id}/events"
    with on_redis.http.stream("GET", events, headers={"Accept": "text/event-stream"}) as stream, socket(on_redis) as ws:
        lines = stream.iter_lines()
        eventually(lambda: next(lines) == "id: 2")
        exchange(ws, type="connection_init")
        assert exchange(ws, type="subscribe", id="1", payload=follow)["type"] == "next"
        lose_the_last_event(redis_server, game)
        assert game.act("lock", 2)["version"] == 2
        ending = [line for line in lines if line][-3:]
        told = json.loads(ws.recv(10))
    assert ending[:2] == ["id: 0", "event: start-again"]
    assert json.loads(ending[2].removeprefix("data: "))["code"] == "stale-version"
    assert (told["type"], told["payload"][0]["extensions"]["code"]) == ("error", "stale-version")
