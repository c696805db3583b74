"""What only SQLite can do wrong. `/readyz` must say so whenever a session cannot be stored."""

import asyncio
import os
import resource
import sqlite3
from contextlib import closing

import pytest

from tabletopo.faults import Refusal
from tests.servers import TABLETOPO, Server, program
from tests.store.rigs import play


def readiness_and_create(server):
    ready = server.http.get("/readyz").json()["status"]
    return ready, server.http.post("/v1/sessions", json={"procedure": "warlord-terrain"}).status_code


def test_a_read_only_file_is_used_once_it_is_writable(tmp_path):
    play(lambda store: store.check(), {"data_dir": tmp_path})
    file = tmp_path / "sessions.sqlite3"
    file.chmod(0o400)
    # Root may write to any file, unless it gives that up.
    bound_by_modes = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    with Server(tmp_path, command=[*bound_by_modes, *TABLETOPO]) as server:
        assert readiness_and_create(server) == ("degraded", 503)
        assert "read-only" in server.http.get("/readyz").json()["reason"]
        file.chmod(0o600)
        assert readiness_and_create(server) == ("ok", 201)


def test_a_full_disk_is_reported_until_there_is_room(tmp_path):
    """A limit on the size of files stands in for the end of the disk."""
    with Server(tmp_path, log_level="error") as server:
        assert readiness_and_create(server) == ("ok", 201)
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (200_000, usual[1]))
        # After a first refusal, SQLite can make room by emptying its write-ahead log.
        statuses = []
        while statuses[-3:] != [503] * 3:
            statuses.append(server.http.post("/v1/sessions", json={"procedure": "warlord-terrain"}).status_code)
            assert len(statuses) < 2000
        assert readiness_and_create(server) == ("degraded", 503)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert readiness_and_create(server) == ("ok", 201)


def test_a_lock_stops_only_writes_and_none_that_was_refused_is_stored_later(tmp_path):
    async def scenario(store):
        await store.append("old", 0, b"a", "first", "1", 60)
        with closing(sqlite3.connect(tmp_path / "sessions.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            appends = [store.append(str(number), 0, b"a", "first", "1", 60) for number in range(5)]
            writes = asyncio.gather(store.check(), *appends, return_exceptions=True)
            assert (await store.read("old")).length == 1
            assert all(isinstance(answer, Refusal) for answer in await writes)
        await store.check()
        assert [(await store.read(str(number))).length for number in range(5)] == [0] * 5

    play(scenario, {"data_dir": tmp_path})


def test_what_has_expired_is_removed(tmp_path):
    async def scenario(store):
        for number in range(10):
            await store.append(str(number), 0, b"a", "first", "1", 0.05)
            await store.put_document(str(number), b"a", 0.05)
            await store.hold(str(number), "item", 10, 0.05, 100)
        await asyncio.sleep(0.1)
        await store.check()

    play(scenario, {"data_dir": tmp_path})
    with closing(sqlite3.connect(tmp_path / "sessions.sqlite3")) as db:
        for table in ("logs", "records", "documents", "holds", "accounts"):
            assert db.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


def test_a_file_that_is_no_database_is_named(tmp_path):
    async def scenario(store):
        with pytest.raises(Refusal, match="not a database"):
            await store.check()

    (tmp_path / "sessions.sqlite3").write_text("A shopping list, and long enough to be taken for a header.")
    play(scenario, {"data_dir": tmp_path})
