"""Real workers, with a player on one and a watcher on the other, while Redis changes its primary."""

import asyncio
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from tests.clients import Game, Rest
from tests.faults.watching import patient, watcher
from tests.servers import Redis, Server, eventually
from tests.store.rigs import (
    QUICK_SYNC,
    Cluster,
    Sentinels,
    add_user,
    one_address,
    replication,
    wait_until_replicating,
)

pytestmark = pytest.mark.failover

RECOVERY = 5
"""The seconds that the manual allows, from the moment that Redis has a new primary."""


class Table:
    def __init__(self, game, watched, servers):
        self.game, self.watched, self.servers = game, watched, servers

    def plays_on(self):
        """A move is taken and its watcher told, and both workers are ready, in the time allowed."""
        deadline = time.monotonic() + RECOVERY
        version = self.game.take_first()["version"]
        eventually(lambda: self.watched[-1:] == [version])
        for server in self.servers:
            eventually(lambda server=server: server.http.get("/readyz").json()["status"] == "ok")
        assert time.monotonic() < deadline


@contextmanager
def table(folder, **settings):
    with Server(folder, **settings) as one, Server(folder, **settings) as other, patient(one) as api:
        game = Game(api, seed="failover", theme="jungle", rolls=4)
        with ThreadPoolExecutor(20) as threads:
            # Each worker is left with many connections to go stale.
            for server in (one, other):
                list(threads.map(server.http.get, [f"/v1/sessions/{game.id}"] * 100))
        with watcher(game.id, other) as watched:
            playing = Table(game, watched, [one, other])
            playing.plays_on()
            yield playing
            game.play_out()
        assert watched == list(range(1, game.now["version"] + 1))
        assert one.crashes() + other.crashes() == []


@contextmanager
def frozen(server):
    os.kill(server.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        server.kill()


def wait_until_copied(primary, replica):
    written = replication(primary)["master_repl_offset"]
    eventually(lambda: replication(replica)["master_repl_offset"] >= written)


@pytest.mark.parametrize("former_primary", ["follows", "is cut off", "is frozen"])
def test_a_failover_behind_one_address(tmp_path, former_primary):
    with ExitStack() as stack:
        old = stack.enter_context(Redis(tmp_path / "old", *QUICK_SYNC))
        new = stack.enter_context(Redis(tmp_path / "new", "--replicaof", "127.0.0.1", str(old.port)))
        wait_until_replicating(new)
        proxy = stack.enter_context(one_address(old))
        playing = stack.enter_context(table(tmp_path, redis_url=proxy.url))

        old.command("FAILOVER")
        eventually(lambda: replication(old)["master_failover_state"] == "no-failover")
        assert replication(new)["role"] == "master"
        if former_primary == "is cut off":
            # It answers on, but cannot log in to the new primary, and so hears of no move.
            old.command("CONFIG", "SET", "masteruser", "nobody", "masterauth", "wrong")
            new.command("CLIENT", "KILL", "TYPE", "replica")
        elif former_primary == "is frozen":
            stack.enter_context(frozen(old))
        proxy.target = new
        playing.plays_on()
        playing.plays_on()


@pytest.mark.parametrize("former_primary", ["is killed", "is frozen", "runs on"])
def test_sentinels_replace_the_primary(tmp_path, former_primary):
    with Sentinels(tmp_path) as rig, table(tmp_path, **rig.settings) as playing, ExitStack() as faults:
        wait_until_copied(rig.primary, rig.replica)
        # The Sentinel that the workers ask first is lost too.
        first, *others = rig.sentinels
        if former_primary == "is killed":
            first.kill()
            rig.primary.kill()
        elif former_primary == "is frozen":
            faults.enter_context(frozen(first))
            faults.enter_context(frozen(rig.primary))
        else:
            first.command("SENTINEL", "FAILOVER", rig.SERVICE)
        eventually(lambda: all(rig.view_of(sentinel)["port"] == rig.replica.port for sentinel in others), seconds=60)
        if former_primary == "runs on":
            # The manual allows a second for the workers to learn of it.
            time.sleep(1)
        playing.plays_on()
        version = playing.game.now["version"]
        rig.replica.url += "/1"
        assert rig.replica.command("LLEN", f"tabletopo:{{{playing.game.id}}}:events") == version


@pytest.mark.parametrize("former_primary", ["is killed", "is frozen"])
def test_a_cluster_replaces_a_primary(tmp_path, former_primary):
    with Cluster(tmp_path, replicas=1) as rig, table(tmp_path, **rig.settings) as playing, ExitStack() as faults:
        (old,) = [node for node in rig.nodes[:3] if node.command("KEYS", "*:events")]
        (new,) = [node for node in rig.nodes[3:] if replication(node)["master_port"] == old.port]
        wait_until_copied(old, new)
        if former_primary == "is killed":
            old.kill()
        else:
            faults.enter_context(frozen(old))
        assert playing.servers[0].http.get("/readyz").json()["status"] == "degraded"
        eventually(lambda: replication(new)["role"] == "master")
        playing.plays_on()

        with Server(tmp_path, **rig.settings) as late, patient(late) as api:
            assert api("session", id=playing.game.id) == playing.game.now


def test_a_worker_starts_while_its_only_seed_is_down(tmp_path):
    with Cluster(tmp_path) as rig:
        seed = rig.nodes[0]
        seed.kill()
        with Server(tmp_path, redis_url=seed.url, redis_cluster=True) as server:
            assert server.http.get("/readyz").json()["status"] == "degraded"
            seed.start()
            rig.wait_until_whole()
            eventually(lambda: server.http.get("/readyz").json()["status"] == "ok", seconds=RECOVERY)
            assert Game(Rest(server.http), "warlord-terrain").play_out()["seed"]


def test_a_user_with_only_keys_plays_across_workers(tmp_path, redis_server):
    with table(tmp_path, redis_url=add_user(redis_server, "keys-only", "+@all", "resetchannels")) as playing:
        playing.plays_on()


def test_500_long_polls_on_a_cluster_are_all_answered(tmp_path):
    async def poll(port, session, sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(f"GET /v1/sessions/{session}?after=1&wait=30 HTTP/1.1\r\nHost: test\r\n".encode())
        writer.write(b"Connection: close\r\n\r\n")
        await sent.wait()
        answer = await reader.read()
        writer.close()
        return answer.startswith(b"HTTP/1.1 200") and b'"version":2' in answer

    async def hall(port, game):
        sent = asyncio.Barrier(501)
        polls = asyncio.gather(*(poll(port, game.id, sent) for _ in range(500)))
        await sent.wait()
        await asyncio.sleep(1)
        await asyncio.to_thread(game.take_first)
        return await polls

    with Cluster(tmp_path) as rig, Server(tmp_path, **rig.settings) as one, Server(tmp_path, **rig.settings) as other:
        assert asyncio.run(hall(other.port, Game(Rest(one.http), theme="jungle"))) == [True] * 500
