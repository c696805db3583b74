"""No acknowledged action is lost or doubled, and a watcher gets every event once and in order."""

import os
import signal
import socket
import socketserver
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial

import httpx
import pytest
from websockets.sync.client import connect

from tests.clients import Game, Refused, Rest
from tests.faults.watching import patient, watcher
from tests.servers import PLAIN, Redis, Server
from tests.store.rigs import Cluster

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


def play_through(faults, *servers):
    """Plays a whole set-up. Each fault strikes while the action at its version is under way."""
    with patient(*servers) as api:
        game, versions = Game(api, seed="faults", theme="jungle", rolls=4), [1]
        with watcher(game.id, *servers) as watched:
            while game.now["status"] == "active":
                (strike := threading.Timer(0.003, faults.get(game.now["version"], lambda: None))).start()
                versions.append(game.take_first()["version"])
                strike.join()
        undisturbed = Game(api, seed="faults", theme="jungle", rolls=4).play_out()
    assert versions == watched == list(range(1, undisturbed["version"] + 1))
    assert game.state["layout"] | {"link": None} == undisturbed["state"]["layout"] | {"link": None}
    assert [server.crashes() for server in servers] == [[]] * len(servers)


def restart(process):
    return lambda: (process.kill(), process.start())


def test_a_worker_is_killed(tmp_path, redis_server):
    with Server(tmp_path, redis_url=redis_server.url) as one, Server(tmp_path, redis_url=redis_server.url) as other:
        play_through({2: restart(one), 5: one.kill}, one, other)


def test_a_server_on_sqlite_is_killed_and_restarts(tmp_path):
    with Server(tmp_path) as server:
        play_through({2: restart(server), 6: restart(server)}, server)


def test_redis_is_killed_and_restarts_from_its_append_only_file(tmp_path):
    with Redis(tmp_path / "redis", *DURABLE) as redis, Server(tmp_path, redis_url=redis.url) as server:
        play_through({2: restart(redis), 6: restart(redis)}, server)


@contextmanager
def lossy_proxy(port, dropped):
    """Passes commands on to Redis, but cuts the line in place of the reply to the first try of each append."""

    class Line(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as redis, suppress(OSError):
                self.cut = False
                threading.Thread(target=self.replies, args=[redis], daemon=True).start()
                while command := self.request.recv(1 << 20):
                    if b"RPUSH" in command and (mark := hash(command)) not in dropped:
                        self.cut = True
                        dropped.add(mark)
                    redis.sendall(command)

        def replies(self, redis):
            with suppress(OSError):
                while (reply := redis.recv(1 << 20)) and not self.cut:
                    self.request.sendall(reply)
                self.request.shutdown(socket.SHUT_RDWR)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Line) as proxy:
        proxy.daemon_threads, proxy.block_on_close = True, False
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"redis://127.0.0.1:{proxy.server_address[1]}"
        proxy.shutdown()


def test_rediss_reply_is_lost_after_it_has_committed(tmp_path, redis_server):
    with lossy_proxy(redis_server.port, dropped := set()) as url, Server(tmp_path, redis_url=url) as server:
        play_through({}, server)
    assert len(dropped) > 20


def test_sessions_run_on_a_three_node_cluster(tmp_path):
    with Cluster(tmp_path, *DURABLE) as cluster, Server(tmp_path, **cluster.settings) as server:
        nodes = cluster.nodes
        play_through({4: lambda: [restart(node)() for node in nodes]}, server)
        for _ in range(40):
            assert Game(Rest(server.http), "warlord-terrain").play_out()["seed"]
        assert all(node.command("DBSIZE") for node in nodes)


@pytest.mark.parametrize("store", ["redis", "sqlite"])
def test_two_workers_serve_one_session_and_of_two_racing_actions_one_wins(tmp_path, request, store):
    settings = {"redis_url": request.getfixturevalue("redis_server").url} if store == "redis" else {}
    with Server(tmp_path, **settings) as one, Server(tmp_path, **settings) as other, ThreadPoolExecutor(3) as threads:
        game = Game(Rest(one.http), theme="jungle", rolls=3)

        def race(server, version, choice):
            fields = {"requestId": f"{server.port}-{version}", "expectedVersion": version, "action": choice["action"]}
            try:
                return Rest(server.http)("act", id=game.id, token=game.tokens[choice["seat"]], **fields)["version"]
            except Refused as refused:
                return refused.status

        while game.now["status"] == "active":
            version = game.now["version"]
            poll = threads.submit(Rest(other.http), "session", id=game.id, after=version, wait=30)
            racing = [threads.submit(race, server, version, game.now["choices"][0]) for server in (one, other)]
            assert sorted(each.result() for each in racing) == [version + 1, 409]
            game.now = poll.result()
            assert game.now == Rest(one.http)("session", id=game.id)


def test_a_worker_forgets_what_a_failover_has_lost(tmp_path, redis_server):
    with Server(tmp_path, redis_url=redis_server.url) as server:
        game = Game(Rest(server.http), theme="jungle")
        game.take_first()
        redis_server.command("RPOP", f"tabletopo:{{{game.id}}}:events")
        assert Rest(server.http)("session", id=game.id)["state"]["phase"] == "roll"


@pytest.mark.parametrize("outage", ["dead", "frozen"])
def test_without_redis_only_sessions_stop_and_all_recovers(tmp_path, outage):
    with Redis(tmp_path / "redis", *DURABLE) as redis, Server(tmp_path, redis_url=redis.url) as server:
        game, http = Game(Rest(server.http), theme="jungle"), server.http
        redis.kill() if outage == "dead" else os.kill(redis.process.pid, signal.SIGSTOP)
        try:
            refused = httpx.get(f"{server.url}/v1/sessions/{game.id}", timeout=2, **PLAIN)
            assert (refused.status_code, refused.json()["code"], refused.headers["retry-after"]) == (
                503,
                "store-unavailable",
                "1",
            )
            ready = http.get("/readyz")
            assert (ready.status_code, ready.json()["status"], "Redis" in ready.json()["reason"]) == (
                200,
                "degraded",
                True,
            )
            assert all(
                http.get(path).is_success
                for path in ("/v1/tables", "/v1/tables/jungle/rolls", "/v1/layouts?theme=jungle")
            )
        finally:
            redis.start() if outage == "dead" else os.kill(redis.process.pid, signal.SIGCONT)
        assert (game.take_first()["version"], http.get("/readyz").json()["status"]) == (2, "ok")


def test_a_locked_sqlite_file_gives_503_and_recovers(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(5) as threads:
        game = Game(Rest(server.http), "warlord-terrain")
        with closing(sqlite3.connect(tmp_path / "sessions.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            create = partial(server.http.post, "/v1/sessions", json={"procedure": "warlord-terrain"}, timeout=4)
            assert {each.status_code for each in threads.map(lambda _: create(), range(5))} == {503}
            assert server.http.get("/readyz").json()["status"] == "degraded"
        assert game.play_out()["seed"]


def test_sigterm_drains_with_streams_open(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(3) as threads:
        server.http.get("/v1/layouts?theme=deathburgh")
        path = f"{server.url}/v1/sessions/{Game(Rest(server.http), theme='jungle').id}"
        calls = [
            threads.submit(httpx.get, url, headers={"Accept": accept}, timeout=20, **PLAIN)
            for url, accept in (
                (f"{path}?after=1&wait=30", "*/*"),
                (f"{path}/events", "text/event-stream"),
                (f"{server.url}/v1/layouts?theme=jungle&balance=true&width=144&depth=96&format=png", "*/*"),
            )
        ]
        with connect(
            f"ws://127.0.0.1:{server.port}/graphql", subprotocols=["graphql-transport-ws"], proxy=None
        ) as idle:
            time.sleep(0.7)
            # A service manager signals the work processes too.
            for pid in (*server.children(), server.process.pid):
                os.kill(pid, signal.SIGTERM)
            poll, stream, picture = (call.result() for call in calls)
            server.process.wait(15)
            assert idle.close_code == 1012
    assert (poll.json()["version"], '"created"' in stream.text, picture.content[:4]) == (1, True, b"\x89PNG")
    assert server.crashes() == []
