"""Every store passes the same tests."""

import asyncio
import secrets

import pytest

from tabletopo.store.redis import RedisStore
from tabletopo.store.sqlite import SqliteStore


@pytest.fixture(params=["redis", "sqlite"])
def run(request, tmp_path):
    """Runs a scenario with a fresh log, and two connections to one store as two workers would have."""
    url = request.param == "redis" and request.getfixturevalue("redis_server").url

    async def whole(scenario):
        stores = [RedisStore(url) if url else SqliteStore(tmp_path / "new") for _ in range(2)]
        try:
            async with asyncio.timeout(20):
                await scenario(secrets.token_hex(8), *stores)
        finally:
            for store in stores:
                await store.close()

    return lambda scenario: asyncio.run(whole(scenario))


def test_records_and_receipts_come_back(run):
    async def scenario(log, one, other):
        assert await one.read(log) == (0, [], None)
        for length, record in enumerate([b"a", b"\x00\xff", b"c"]):
            assert await one.append(log, length, record, f"r{length}\0é", f"receipt {length}", 60)
        assert await other.read(log) == (3, [b"a", b"\x00\xff", b"c"], None)
        assert await other.read(log, 2, "r1\0é") == (3, [b"c"], "receipt 1")
        assert await other.read(log, 9) == (3, [], None)

    run(scenario)


def test_a_stale_or_repeated_append_changes_nothing(run):
    async def scenario(log, one, _):
        await one.append(log, 0, b"a", "first", "1", 60)
        for length, request in ((0, "second"), (2, "second"), (1, "first")):
            assert not await one.append(log, length, b"b", request, "2", 60)
        assert await one.read(log, 0, "second") == (1, [b"a"], None)

    run(scenario)


def test_of_many_racing_appends_one_wins(run):
    async def scenario(log, *stores):
        wins = await asyncio.gather(*(stores[n % 2].append(log, 0, b"%d" % n, str(n), "r", 60) for n in range(150)))
        assert wins.count(True) == 1
        assert (await stores[0].read(log)).records == [b"%d" % wins.index(True)]

    run(scenario)


def test_a_log_lives_from_its_last_append(run):
    async def scenario(log, one, _):
        await one.append(log, 0, b"a", "first", "1", 60)
        await one.append(log, 1, b"b", "second", "2", 0.05)
        await asyncio.sleep(0.15)
        assert await one.read(log, 0, "first") == (0, [], None)
        assert not await one.append(log, 2, b"c", "third", "3", 60)

    run(scenario)


def test_a_watcher_hears_of_another_workers_append(run):
    async def scenario(log, one, other):
        with one.watch(log) as changed:
            for length in range(3):
                await asyncio.sleep(0.2)
                changed.clear()
                await other.append(log, length, b"a", str(length), "r", 60)
                await changed.wait()
                assert (await one.read(log)).length == length + 1
        assert one.watching == 0

    run(scenario)
