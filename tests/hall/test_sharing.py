"""Identical seeded work is done once, and costs the hall nothing more."""

import socket
from collections import Counter

import pytest

from tests.clients import Game, Rest
from tests.crowd import all_at_once
from tests.hall.processes import LONG_JOB, ticks, wait_until_at_work
from tests.servers import ROOT, Server, eventually, is_gone

DESERT = (ROOT / "docs/examples/desert.yaml").read_text()


def statuses(replies):
    return Counter(reply.status for reply in replies)


def test_a_hall_gets_one_map_for_one_costly_call(tmp_path):
    """With room for one job and five costly calls, any second piece of work would be refused."""
    picture = "/v1/layouts?theme=jungle&seed=round-1&format=png&style=plain&pixelsPerInch=8"
    with Server(tmp_path, queue=1, rate_limit=5) as server:
        replies = all_at_once(server, [picture] * 500)
        assert statuses(replies) == {200: 500}
        assert len({reply.content for reply in replies}) == 1

        # A pack is read in one call, and its board is built in another.
        own = {"theme": "desert", "seed": "round-2", "pack": DESERT}
        assert statuses(all_at_once(server, ["/v1/layouts"] * 50, own)) == {200: 50}

        game = Game(Rest(server.http), theme="deathburgh")
        assert statuses(all_at_once(server, [f"/v1/sessions/{game.id}/layout?format=svg"] * 50)) == {200: 50}

        assert server.http.get("/v1/layouts?theme=deathburgh").status_code == 429
        assert server.http.get(picture).content == replies[0].content
        assert game.take_first()["version"] == 2


def test_a_503_costs_no_rate_limit(tmp_path):
    with Server(tmp_path, queue=1, rate_limit=2) as server:
        before = ticks(server)
        with request_in_hand(server, LONG_JOB.format(1)):
            wait_until_at_work(server, before)
            assert {server.http.get("/v1/layouts?theme=deathburgh").status_code for _ in range(10)} == {503}
        eventually(lambda: server.http.get("/v1/layouts?theme=deathburgh").status_code == 200)
        assert server.http.get("/v1/layouts?theme=deathburgh").status_code == 429


def test_answers_are_kept_up_to_a_size_and_unseeded_ones_never(tmp_path):
    """An answer that is no longer kept costs a call, which the rate limit shows."""
    with Server(tmp_path, answer_cache=60_000, rate_limit=8) as server:

        def rolls(seed):
            return server.http.get("/v1/tables/jungle/rolls", params={"count": 1000, "seed": seed})

        def layout(**seed):
            return server.http.get("/v1/layouts", params={"theme": "jungle", **seed})

        assert layout().json()["seed"] != layout().json()["seed"]
        assert len(rolls("too large to keep").content) > 60_000
        boards = [layout(seed=seed) for seed in range(5)]
        assert len(boards[-1].content) < 40_000 < 60_000 < sum(len(board.content) for board in boards)
        assert server.http.get(boards[-1].url).status_code == 200
        assert server.http.get(boards[0].url).status_code == 429
        assert rolls("too large to keep").status_code == 429


def test_a_field_that_is_left_out_is_not_taken_for_an_empty_one(rest):
    layout = {"theme": "deathburgh", "board": {"width": 36, "depth": 36}}
    layout["pieces"] = [{"id": "p1", "kind": "impassable", "outline": [[1, 1], [5, 1], [5, 5], [1, 5]]}]

    def rules_broken(**zones):
        return {fault["rule"] for fault in rest("checkLayout", layout=layout | zones)["faults"]}

    assert rules_broken(zones=[]) < rules_broken()


def request_in_hand(server, path, body=None):
    """A connection whose request has been sent. Closing it is leaving."""
    line = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    method = "GET" if body is None else "POST"
    body = body or ""
    line.sendall(f"{method} {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    return line


LONG_QUERY = '{"query": "{ layout(theme: \\"jungle\\", width: 240, depth: 240, rolls: 100, balance: true) { seed } }"}'


@pytest.mark.parametrize("call", [(LONG_JOB.format(1),), ("/graphql", LONG_QUERY)], ids=["rest", "graphql"])
def test_work_stops_when_its_caller_leaves(server, call):
    before = ticks(server)
    with request_in_hand(server, *call):
        (worker,) = wait_until_at_work(server, before)
    assert eventually(lambda: is_gone(worker))
    assert server.http.get("/v1/layouts?theme=deathburgh").is_success


def test_shared_work_goes_on_while_anyone_waits_for_it(server):
    path = "/v1/layouts?theme=underway&width=240&depth=240&rolls=100&balance=true&seed=shared"
    before = ticks(server)
    with request_in_hand(server, path) as first:
        (worker,) = wait_until_at_work(server, before)
        with request_in_hand(server, path) as second:
            # Once this is answered, the server has read the second request too.
            server.http.get("/healthz")
            first.close()
            assert second.recv(12) == b"HTTP/1.1 200"
    assert not is_gone(worker)
