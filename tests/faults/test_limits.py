"""Every limit refuses, in a server whose memory is capped."""

import json
import os
import re
import signal
import socket
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.boards import area, box, position, strip
from tests.clients import Game, Refused, Rest
from tests.servers import PLAIN, Server, children_of, eventually, is_gone

CAPPED = """import resource, runpy
resource.setrlimit(resource.RLIMIT_DATA, (700 << 20, 700 << 20))
runpy.run_module("tabletopo", run_name="__main__")"""


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("capped"), command=[sys.executable, "-c", CAPPED], max_events=4) as server:
        yield server
        assert server.http.get("/v1/layouts?theme=jungle").is_success
    assert server.crashes() == []


def pack_of(*tables):
    return {
        "table": "t0",
        "pack": {
            "id": "p",
            "name": "P",
            "tables": [{"id": f"t{n}", "name": "T", **each} for n, each in enumerate(tables)],
        },
    }


def leading_to(number, times=1):
    return {
        "dice": "d1",
        "entries": [{"roll": 1, "name": "E", "followUps": [{"id": "f", "table": f"t{number}"}] * times}],
    }


LAST = {"dice": "d1", "entries": [{"roll": 1, "name": "E"}]}
SCREE = area("scree", box(1, 1, 9, 7))
LIMITS = {
    "rolls": ("/v1/tables/jungle/rolls?count=10001", None, "limit is 10,000"),
    "dice": ("/v1/dice/rolls?expression=1001d6", None, "limit is 1,000"),
    "sides": ("/v1/dice/rolls?expression=d10001", None, "limit is 10,000"),
    "expression": ("/v1/dice/rolls?expression=" + "1*" * 101, None, "limit is 200"),
    "totals": ("/v1/dice/rolls?expression=d9999*d9999*d9999", None, "32 bits"),
    "rolls times dice": ("/v1/dice/rolls?expression=1000d6&count=10000", None, "times the work"),
    "odds": ("/v1/dice/odds?expression=1000d10000", None, "too long"),
    "edge": ("/v1/layouts?theme=jungle&width=241", None, "20 to 240"),
    "rolls on a board": ("/v1/layouts?theme=jungle&rolls=101", None, "0 to 100"),
    "pixels": ("/v1/layouts?theme=deathburgh&format=uvtt&pixelsPerInch=999", None, "pixels"),
    "nesting": ("/v1/rolls", json.loads('{"pack": ' * 65 + "1" + "}" * 65), "more than 64 deep"),
    "values": ("/v1/rolls", {"table": [0] * 400_000}, "values in a document"),
    "faults": ("/v1/layouts/check", {"layout": {"rolls": [{"followUps": [{}] * 130_000}]}}, "too many to list"),
    "yaml nesting": ("/v1/rolls", {"table": "t", "pack": "a: " + "[" * 70 + "]" * 70}, "more than 64 deep"),
    "pieces": ("/v1/layouts/check", {"layout": position("underway", *[SCREE] * 201)}, "Too many pieces"),
    "points": (
        "/v1/layouts/check",
        {"layout": position("underway", strip("stream", [[n / 10, 9] for n in range(501)], 2))},
        "points in a path",
    ),
    "entries": (
        "/v1/rolls",
        pack_of({"dice": "2d6000", "entries": [{"roll": n, "name": "E"} for n in range(2, 10_003)]}),
        "limit is 10,000",
    ),
    "follow-ups": ("/v1/rolls", pack_of(*map(leading_to, range(1, 18)), LAST), "more than 16 deep"),
    "fan-out": ("/v1/rolls", pack_of(*(leading_to(n, 20) for n in range(1, 12)), LAST), "too many dice"),
    "unique": (
        "/v1/rolls",
        pack_of({"dice": "40d6", "entries": [{"roll": 40, "name": "A"}, {"roll": "41-240", "name": "B"}]})
        | {"count": 2, "unique": True},
        "times the work",
    ),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_limit_is_refused_by_name(capped, limit):
    path, body, cause = LIMITS[limit]
    answer = capped.http.request("POST" if body else "GET", path, json=body)
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True), answer.text[:300]


@pytest.mark.parametrize("header", ["Content-Length: 999999999999", "Transfer-Encoding: chunked"])
def test_a_large_body_is_refused_before_it_ends(capped, header):
    with socket.create_connection(("127.0.0.1", capped.port), timeout=10) as line:
        line.sendall(f"POST /v1/imports HTTP/1.1\r\nHost: x\r\n{header}\r\n\r\n".encode())
        if "chunked" in header:
            line.sendall((b"10000\r\n" + b"x" * 0x10000 + b"\r\n") * 32 + b"1\r\nx")
        assert line.recv(12) == b"HTTP/1.1 413"


def test_a_large_websocket_message_is_refused(capped):
    with connect(f"ws://127.0.0.1:{capped.port}/graphql", subprotocols=["graphql-transport-ws"], proxy=None) as line:
        with pytest.raises(ConnectionClosed) as closed:
            line.send(" " * 50_000_000)
            line.recv(10)
        assert closed.value.rcvd.code == 1009


def test_a_full_session_can_still_finish(capped):
    game = Game(Rest(capped.http), theme="jungle")
    for _ in range(3):
        game.take_first()
    with pytest.raises(Refused, match="log is full"):
        game.act("place", at=[30, 20])
    assert (game.play_out()["version"], len(game.state["layout"]["rolls"])) == (6, 6)


def test_overload_gives_503_and_not_a_queue(tmp_path):
    with Server(tmp_path, queue=2, max_watchers=1) as server, ThreadPoolExecutor(12) as threads:
        answers = list(threads.map(server.http.get, ["/v1/layouts?theme=jungle&balance=true"] * 12))
        statuses = Counter((each.status_code, each.headers.get("retry-after")) for each in answers)
        assert set(statuses) == {(200, None), (503, "1")} and statuses[503, "1"] >= 6
        poll = f"/v1/sessions/{Game(Rest(server.http), 'warlord-terrain').id}?after=1&wait=1"
        assert sorted(each.status_code for each in threads.map(server.http.get, [poll] * 2)) == [200, 503]
        with socket.create_connection(("127.0.0.1", server.port)) as leaving:
            leaving.sendall(f"GET {poll}9 HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            time.sleep(0.3)
            stream = server.http.get(poll.replace("?", "/events?"), headers={"Accept": "text/event-stream"})
        time.sleep(0.3)
        assert (stream.status_code, server.http.get(poll).status_code) == (503, 200)


@pytest.mark.parametrize(("proxies", "last"), [("", 429), ("10.0.0.0/8", 429), ("127.0.0.1", 200)])
def test_a_forwarded_address_is_believed_only_from_a_named_proxy(tmp_path, proxies, last):
    with Server(tmp_path, rate_limit=2, trusted_proxies=proxies) as server:

        def status(forwarded, count=500):
            return server.http.get(
                f"/v1/tables/jungle/rolls?count={count}", headers={"X-Forwarded-For": forwarded}
            ).status_code

        assert [status("192.0.2.1"), status("192.0.2.1"), status("192.0.2.9, 192.0.2.1")] == [200, 200, 429]
        assert (status("192.0.2.2"), status("192.0.2.1", count=1)) == (last, 200)


def test_lost_work_processes_are_replaced_and_none_outlives_its_server(tmp_path):
    with Server(tmp_path) as server:
        lost = server.children()
        for pid in lost:
            os.kill(pid, signal.SIGKILL)
        eventually(lambda: server.http.get("/v1/layouts?theme=jungle").is_success)
        eventually(lambda: server.http.post("/v1/sessions", json={"procedure": "toxic-river"}).is_success)
        game = Game(Rest(server.http), theme="ruins")
        game.act("finish", 1)
        eventually(lambda: game.act("finish", 2), Refused)
        replacements = server.children()
        assert len(replacements) == len(lost) and set(replacements).isdisjoint(lost)
        everyone = replacements + children_of(server.process.pid)
        server.kill()
    assert eventually(lambda: all(is_gone(pid) for pid in everyone))
    assert server.crashes() == []


def test_metrics_add_up_across_workers(tmp_path):
    with Server(tmp_path, "--workers", 2) as server, ThreadPoolExecutor(8) as threads:
        eventually(lambda: server.log.read_text().count('"started"') == 2)
        ids = threads.map(
            lambda n: httpx.get(f"{server.url}/v1/tables/x{n}", **PLAIN).headers["x-request-id"],
            range(200),
        )
        assert len({each.split("-")[0] for each in ids}) == 2
        counted = r'_count\{method="GET",route="/v1/tables/\{id\}",status="404"\} (.*)'
        assert eventually(lambda: re.findall(counted, server.http.get("/metrics").text) == ["200.0"])


def test_many_watchers_share_one_redis_subscription(tmp_path, redis_server):
    with Server(tmp_path, redis_url=redis_server.url) as server, ExitStack() as stack:
        games = [Game(Rest(server.http), "warlord-terrain") for _ in range(2)]
        lines = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=20)) for _ in range(200)
        ]
        for number, line in enumerate(lines):
            line.sendall(
                f"GET /v1/sessions/{games[number % 2].id}?after=1&wait=30 HTTP/1.1\r\nHost: x\r\n\r\n".encode()
            )
        assert eventually(lambda: redis_server.command("PUBSUB", "NUMSUB", "tabletopo:changes")[1]) == 1
        for game in games:
            game.take_first()
        assert {line.recv(12) for line in lines} == {b"HTTP/1.1 200"}
