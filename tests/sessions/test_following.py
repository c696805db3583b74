"""A client stays in step without fetching again."""

import json

import pytest

from tests.api.test_graphql import exchange, socket
from tests.clients import Game
from tests.sessions.test_finishing import finished_with_a_roll_due

STREAM = {"Accept": "text/event-stream"}


def messages(response):
    return (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line.startswith("data: "))


def test_a_stream_gives_the_session_at_each_move_and_ends_with_it(rest, http):
    game = Game(rest, theme="jungle", rolls=2)
    with http.stream("GET", f"/v1/sessions/{game.id}", headers=STREAM) as response:
        sessions = messages(response)
        assert next(sessions) == game.now
        while game.now["status"] == "active":
            assert game.take_first() == next(sessions)
        assert list(sessions) == []
    resumed = {"Last-Event-ID": str(game.now["version"])}
    assert http.get(f"/v1/sessions/{game.id}", headers=STREAM | resumed).status_code == 204
    assert list(messages(http.get(f"/v1/sessions/{game.id}?after=1", headers=STREAM))) == [game.now]


def test_a_subscription_gives_the_session_after_a_version(server, rest):
    game = Game(rest, "warlord-terrain")
    query = f'subscription {{ session(id: "{game.id}", after: 1) {{ ...S }} }}'
    query += "fragment S on AnySession { waitingFor }"
    with socket(server) as ws:
        exchange(ws, type="connection_init")
        ws.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))
        for seat, waiting in ((1, [2]), (2, [])):
            game.act("lock", seat)
            assert json.loads(ws.recv(10))["payload"] == {"data": {"session": {"waitingFor": waiting}}}
        assert json.loads(ws.recv(10))["type"] == "complete"


def test_a_stream_that_is_resumed_at_the_end_waits_for_a_roll_that_is_due(rest, http):
    game = finished_with_a_roll_due(rest)
    table = game.state["fighters"][0]["due"][0]["table"]
    with http.stream("GET", f"/v1/sessions/{game.id}?after={game.now['version']}", headers=STREAM) as response:
        recorded = game.act("record", 1, fighter="Vex", table=table, result="Rash")
        assert list(messages(response)) == [recorded]


def board_after(events):
    """What a client makes of the log alone."""
    board = {"pieces": {}, "trails": {}, "objectives": {}}
    for event in events:
        added = {"pieces": event.get("pieces", []) + event.get("restored", []), "trails": event.get("trails", [])}
        added["objectives"] = [event["objective"]] if "objective" in event else []
        for sort, things in board.items():
            things.update({thing["id"]: thing for thing in added[sort]})
            for gone in event["removed"][sort] if event["type"] == "undone" else ():
                del things[gone]
    return {sort: list(things.values()) for sort, things in board.items()}


def test_the_log_alone_gives_the_board_through_every_undo(rest):
    game = Game(rest, theme="jungle", rolls=1, scenario="control-points", handDice=True, seed="undoing")
    game.act("roll", dice=[3, 4, 2])
    live, undone = rest("sessionEvents", id=game.id), set()
    while game.now["status"] == "active":
        undo = next((choice for choice in game.now["choices"] if choice["id"] == "undo"), None)
        if undo and "undone" not in [event["type"] for event in live[-2:]]:
            game.send(undo["action"], undo["seat"])
        else:
            game.take_first()
        live += rest("sessionEvents", id=game.id, after=len(live))
        assert board_after(live) == {sort: game.state["layout"][sort] for sort in board_after([])}
        undone |= {sort for sort, gone in live[-1].get("removed", {}).items() if gone}
    assert undone >= {"pieces", "trails", "objectives"}
    for after in range(len(live)):
        assert rest("sessionEvents", id=game.id, after=after) == live[after:]


def test_undoing_a_road_restores_the_stream_without_its_bridge(api):
    game = Game(api, theme="jungle", handDice=True)
    game.act("roll", dice=[2, 2])
    (stream,) = game.act("place", path=[[54, 0], [54, 48]], crossings=[{"at": [54, 40]}])["state"]["layout"]["pieces"]
    game.act("roll", dice=[5, 5])
    assert len(game.act("place", path=[[0, 12], [72, 12]])["state"]["layout"]["pieces"][0]["crossings"]) == 2
    game.act("undo", 2)
    game.act("finish", 1)
    undone = api("sessionEvents", id=game.id)[-2]
    assert undone["removed"] == {"pieces": ["p2"], "trails": [], "objectives": [], "deviations": []}
    assert undone["restored"] == [stream]


@pytest.mark.parametrize("accept", ["application/json", "*/*"])
def test_a_client_that_asks_for_no_stream_gets_none(rest, http, accept):
    game = Game(rest, "warlord-terrain")
    assert http.get(f"/v1/sessions/{game.id}", headers={"Accept": accept}).json() == game.now
