"""Every store passes the same tests."""

import asyncio
import secrets
import time

import pytest

from tabletopo.faults import Refusal
from tabletopo.saved.archive import Archive
from tabletopo.saved_ids import Stored
from tabletopo.sessions.quota import account_of
from tabletopo.settings import Settings
from tests.store.rigs import Cluster, Sentinels, add_user, play


@pytest.fixture(scope="module", params=["sqlite", "redis", "redis without channels", "sentinel", "cluster"])
def settings(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    if request.param == "sqlite":
        yield {"data_dir": folder / "new"}
    elif request.param == "redis":
        yield {"redis_url": add_user(request.getfixturevalue("redis_server"), "hearing")}
    elif request.param == "redis without channels":
        yield {"redis_url": add_user(request.getfixturevalue("redis_server"), "polling", "resetchannels")}
    else:
        with Cluster(folder) if request.param == "cluster" else Sentinels(folder, replicated=False) as servers:
            yield servers.settings


@pytest.fixture
def run(settings):
    """Runs a scenario with a fresh log, and the store opened twice, as two workers would have it."""
    return lambda scenario: play(lambda *stores: scenario(secrets.token_hex(8), *stores), settings, settings)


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
            for length in range(2):
                await asyncio.sleep(0.1)
                changed.clear()
                await other.append(log, length, b"a", str(length), "r", 60)
                await changed.wait()
                assert (await one.read(log)).length == length + 1
        assert one.watching == 0

    run(scenario)


def test_an_expired_log_can_begin_again(run):
    async def scenario(log, one, _):
        for number in range(50):
            await one.append(f"{log}-{number}", 0, b"old", "first", "1", 0.2)
        await asyncio.sleep(0.25)
        assert await one.append(f"{log}-49", 0, b"new", "first", "2", 60)
        assert await one.read(f"{log}-49", 0, "first") == (1, [b"new"], "2")

    run(scenario)


def test_deleting_removes_a_log_and_its_receipts_and_wakes_every_worker(run):
    async def scenario(log, one, other):
        await one.append(log, 0, b"a", "first", "1", 60)
        await one.append(f"{log}-kept", 0, b"a", "first", "1", 60)
        with one.watch(log) as here, other.watch(log) as there:
            await asyncio.sleep(0.3)
            here.clear()
            there.clear()
            await one.delete(log)
            await here.wait()
            await there.wait()
        assert await other.read(log, 0, "first") == (0, [], None)
        assert (await other.read(f"{log}-kept")).length == 1
        await other.delete(log)
        assert await other.append(log, 0, b"b", "first", "2", 60)

    run(scenario)


def test_a_key_keeps_its_first_document_until_that_is_deleted(run):
    async def scenario(key, one, other):
        assert await one.get_document(key, renew_for=60) is None
        assert await one.put_document(key, b"\x00\xff", 60)
        assert await other.put_document(key, b"\x00\xff", 60)
        assert not await other.put_document(key, b"another", 60)
        assert await other.get_document(key) == b"\x00\xff"
        assert await other.read(key) == (0, [], None), "A log of the same name is another thing."
        await one.delete_document(key)
        await one.delete_document(key)
        assert await other.get_document(key) is None
        assert await other.put_document(key, b"another", 60)

    run(scenario)


def test_of_many_racing_documents_one_is_kept(run):
    async def scenario(key, *stores):
        wins = await asyncio.gather(*(stores[n % 2].put_document(key, b"%d" % n, 60) for n in range(50)))
        assert wins.count(True) == 1
        assert await stores[0].get_document(key) == b"%d" % wins.index(True)

    run(scenario)


def test_a_document_lives_from_its_last_renewal(run):
    async def scenario(key, one, other):
        for name in ("read", "shortened", "put again"):
            await one.put_document(f"{key} {name}", b"a", 60)
        await other.get_document(f"{key} read")
        await other.get_document(f"{key} shortened", renew_for=0.05)
        await other.put_document(f"{key} put again", b"a", 0.05)
        await asyncio.sleep(0.15)
        assert await one.get_document(f"{key} read") == b"a"
        assert await one.get_document(f"{key} shortened", renew_for=60) is None
        assert await one.get_document(f"{key} shortened") is None
        assert await one.put_document(f"{key} put again", b"b", 60)

    run(scenario)


def test_saving_counts_once_and_leaves_room_for_sessions(run):
    async def scenario(address, one, other):
        here, there = (Archive(store, Settings(quota=4000)) for store in (one, other))
        first, second = (f"{address} {number}".encode().ljust(1000) for number in (1, 2))
        saved_id = await here.save(Stored.PACK, first, address)
        assert await there.save(Stored.PACK, first, address) == saved_id
        assert await there.fetch(Stored.PACK, saved_id, "id") == first
        with pytest.raises(Refusal, match="within 3,000 bytes"):
            await there.save(Stored.PACK, second, address)
        assert await one.hold(account_of(address), "a session", 2000, 60, most=4000)
        assert not await one.hold(account_of(address), "another", 1, 60, most=4000)
        await here.save(Stored.PACK, first, f"{address} neighbour")
        await here.save(Stored.PACK, second, f"{address} neighbour")

    run(scenario)


def test_an_account_holds_up_to_its_quota(run):
    async def scenario(account, one, other):
        assert await one.hold(account, "a", 60, 60, most=100)
        assert not await other.hold(account, "b", 41, 60, most=100)
        assert await other.hold(account, "b", 40, 60, most=100)
        assert await other.hold(f"{account}-neighbour", "b", 100, 60, most=100)
        assert not await one.hold(account, "a", 61, 60, most=100)
        assert not await one.hold(account, "c", 1, 60, most=100)
        assert await one.hold(account, "a", 50, 60, most=10), "Shrinking is allowed above the quota."
        await one.release(account, "b")
        await one.release(account, "never held")
        assert not await other.hold(account, "c", 51, 60, most=100)
        assert await other.hold(account, "c", 50, 60, most=100)

    run(scenario)


def test_expired_items_stop_counting(run):
    async def scenario(account, one, _):
        await one.hold(account, "renewed", 10, 0.01, most=100)
        await one.hold(account, "renewed", 10, 60, most=100)
        for number in range(90):
            assert await one.hold(account, str(number), 1, 0.3, most=100)
        await asyncio.sleep(0.35)
        assert await one.hold(account, "large", 90, 60, most=100)
        assert not await one.hold(account, "89", 1, 60, most=100)

    run(scenario)


def test_racing_holds_never_pass_the_quota(run):
    async def scenario(account, *stores):
        held = await asyncio.gather(*(stores[n % 2].hold(account, str(n), 10**10, 60, 30 * 10**10) for n in range(80)))
        assert held.count(True) == 30

    run(scenario)


def test_any_text_can_name_a_log(run):
    async def scenario(log, one, _):
        for name in ("", "}", f"}}{log}", f"%7D{log}", f"{{{log}}} é"):
            assert await one.read(name) == (0, [], None)
            assert await one.append(name, 0, b"a", "first", "1", 60)
        for name in ("", "}"):
            await one.delete(name)

    run(scenario)


def test_a_burst_waits_its_turn(run):
    async def scenario(log, one, other):
        await other.append(log, 0, b"a", "first", "1", 60)
        reads = [one.read(log) for _ in range(500)]
        checks = [one.check() for _ in range(100)]
        answers = await asyncio.gather(*reads, *checks)
        assert answers[:500] == [(1, [b"a"], None)] * 500

    run(scenario)


def test_a_busy_worker_does_not_blame_the_store(run):
    async def scenario(log, one, _):
        reads = asyncio.gather(*(one.read(log) for _ in range(100)))
        await asyncio.sleep(0)
        time.sleep(1.8)  # noqa: ASYNC251 - longer than any store's patience
        assert await reads == [(0, [], None)] * 100

    run(scenario)
