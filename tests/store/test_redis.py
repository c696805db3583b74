"""What only Redis can do wrong. `check` must refuse whenever an append does, and name the cause."""

import asyncio
import os
import shutil
import signal
import subprocess

import pytest

from tabletopo.faults import Refusal
from tests.servers import Redis, eventually, free_port, program
from tests.store.rigs import Cluster, Sentinel, add_user, play


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path / "redis") as running:
        yield running


async def refuses_and_stores_nothing(store, redis, cause):
    with pytest.raises(Refusal, match=cause):
        await store.append("log", 0, b"a", "first", "1", 60)
    with pytest.raises(Refusal, match=cause):
        await store.hold("account", "log", 1, 60, 100)
    with pytest.raises(Refusal, match=cause):
        await store.check()
    assert redis.command("DBSIZE") == 0


async def works(store):
    await store.check()
    assert await store.append("log", 0, b"a", "first", "1", 60)


@pytest.mark.parametrize(
    ("setting", "bad", "good", "cause"),
    [("maxmemory", 1, 0, "out of memory"), ("min-replicas-to-write", 1, 0, "too few replicas")],
)
def test_a_redis_that_takes_no_writes_still_reads_and_recovers(redis, setting, bad, good, cause):
    async def scenario(store):
        await store.check()
        redis.command("CONFIG", "SET", setting, bad)
        await refuses_and_stores_nothing(store, redis, cause)
        assert await store.read("log") == (0, [], None)
        redis.command("CONFIG", "SET", setting, good)
        await works(store)

    play(scenario, {"redis_url": redis.url})


def test_a_full_redis_can_be_emptied(redis):
    async def scenario(store):
        await works(store)
        await store.hold("account", "log", 1, 60, 100)
        await store.hold("account", "other", 1, 60, 100)
        redis.command("CONFIG", "SET", "maxmemory", 1)
        await store.delete("log")
        await store.release("account", "log")
        await store.release("account", "other")
        assert redis.command("DBSIZE") == 0

    play(scenario, {"redis_url": redis.url})


def test_a_replica_is_neither_written_nor_read(redis, tmp_path):
    async def scenario(store):
        with Redis(tmp_path / "primary") as primary:
            redis.command("REPLICAOF", "127.0.0.1", primary.port)
            await refuses_and_stores_nothing(store, redis, "is a replica")
            with pytest.raises(Refusal, match="is a replica"):
                await store.read("log")
            redis.command("REPLICAOF", "NO", "ONE")
        await works(store)

    play(scenario, {"redis_url": redis.url})


def test_a_redis_that_cannot_write_to_its_disk(redis):
    async def scenario(store):
        redis.command("CONFIG", "SET", "save", "3600 1")
        shutil.rmtree(redis.folder)
        redis.command("BGSAVE")
        eventually(lambda: redis.command("INFO")["rdb_last_bgsave_status"] == "err")
        await refuses_and_stores_nothing(store, redis, "disk")
        redis.command("CONFIG", "SET", "save", "")
        await works(store)

    play(scenario, {"redis_url": redis.url})


@pytest.mark.parametrize("lost", ["-eval", "-rpush", "-hset", "-pexpire", "-pexpireat", "-time", "resetkeys"])
def test_a_user_who_lacks_a_right_stores_nothing(redis, lost):
    async def scenario(store):
        await refuses_and_stores_nothing(store, redis, "rights")

    play(scenario, {"redis_url": add_user(redis, "limited", lost)})


def test_a_wrong_password_is_named(redis):
    async def scenario(store):
        await refuses_and_stores_nothing(store, redis, "password")

    play(scenario, {"redis_url": add_user(redis, "other", "resetpass", ">another")})


@pytest.mark.parametrize("lost", ["-publish", "-subscribe"])
def test_watchers_poll_if_half_of_the_channel_is_forbidden(redis, lost):
    async def scenario(one, other):
        with one.watch("log") as changed:
            await changed.wait()
            changed.clear()
            await works(other)
            await changed.wait()
        assert redis.command("PUBSUB", "CHANNELS") == []

    settings = {"redis_url": add_user(redis, "limited", lost)}
    play(scenario, settings, settings)


def test_watchers_who_hear_the_channel_do_not_poll(redis):
    async def scenario(store):
        with store.watch("log") as changed:
            await changed.wait()
            await asyncio.sleep(0.6)
            redis.command("CONFIG", "RESETSTAT")
            await asyncio.sleep(1.6)
        assert "cmdstat_llen" not in redis.command("INFO", "commandstats")

    play(scenario, {"redis_url": add_user(redis, "hearing")})


def test_a_quota_leaves_nothing_behind_and_is_swept_a_little_at_a_time(redis):
    async def scenario(store):
        await store.hold("crowded", "lasting", 1, 60, 10**6)
        await asyncio.gather(*(store.hold("crowded", str(number), 1, 1, 10**6) for number in range(500)))
        await store.hold("brief", "item", 1, 0.01, 100)
        await asyncio.sleep(1.05)
        redis.command("CONFIG", "RESETSTAT")
        await store.hold("crowded", "lasting", 2, 0.01, 10**6)
        assert redis.command("INFO", "commandstats")["cmdstat_zrem"]["calls"] < 50
        eventually(lambda: redis.command("KEYS", "*") == [])

    play(scenario, {"redis_url": redis.url})


def test_a_whole_queue_is_refused_when_redis_freezes(redis):
    async def scenario(store):
        await works(store)
        os.kill(redis.process.pid, signal.SIGSTOP)
        try:
            # One by one, they would take a minute.
            async with asyncio.timeout(10):
                answers = await asyncio.gather(*(store.read("log") for _ in range(500)), return_exceptions=True)
        finally:
            os.kill(redis.process.pid, signal.SIGCONT)
        assert all("does not answer" in str(answer) for answer in answers)
        assert (await store.read("log")).length == 1

    play(scenario, {"redis_url": redis.url})


def test_a_unix_socket(tmp_path):
    with Redis(tmp_path / "redis", "--unixsocket", "socket") as redis:
        play(works, {"redis_url": f"unix://{redis.folder}/socket?db=2&max_connections=1&timeout=5"})


def test_tls_to_redis_and_to_its_sentinel(tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    new_key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", key]
    subprocess.run([program("openssl"), "req", "-x509", *subject, *new_key, "-out", certificate], check=True)
    tls = {"tls-cert-file": certificate, "tls-key-file": key, "tls-ca-cert-file": certificate, "tls-replication": "yes"}
    query = f"?ssl_ca_certs={certificate}&ssl_certfile={certificate}&ssl_keyfile={key}"
    redis_port, sentinel_port = free_port(), free_port()

    redis = Redis(tmp_path / "redis", f"--tls-port {redis_port}", *(f"--{name} {value}" for name, value in tls.items()))
    sentinel = Sentinel(
        tmp_path / "sentinel",
        *(f"{name} {value}" for name, value in tls.items()),
        f"tls-port {sentinel_port}",
        "requirepass watchword",
        "user asker on >other +sentinel|masters",
        f"sentinel monitor main 127.0.0.1 {redis_port} 1",
    )

    async def scenario(direct, through_sentinel, distrustful):
        await works(direct)
        assert (await through_sentinel.read("log")).length == 1
        with pytest.raises(Refusal, match="cannot be reached"):
            await distrustful.check()

    asker = {"redis_sentinel_service": "main", "redis_sentinel_username": "asker", "redis_sentinel_password": "other"}
    with redis, sentinel:
        play(
            scenario,
            {"redis_url": f"rediss://127.0.0.1:{redis_port}{query}"},
            {"redis_url": f"rediss://127.0.0.1:{sentinel_port}{query}", **asker},
            {"redis_url": f"rediss://127.0.0.1:{redis_port}"},
        )


def test_a_cluster_is_ready_only_if_every_primary_takes_writes(tmp_path):
    async def scenario(store):
        for node in cluster.nodes:
            await store.check()
            node.command("CONFIG", "SET", "maxmemory", 1)
            with pytest.raises(Refusal, match="out of memory"):
                await store.check()
            node.command("CONFIG", "SET", "maxmemory", 0)

        cluster.nodes[1].kill()
        with pytest.raises(Refusal):
            await store.check()
        answers = await asyncio.gather(*(store.read(str(number)) for number in range(30)), return_exceptions=True)
        assert 0 < answers.count((0, [], None)) < 30, "The other primaries serve on."

    with Cluster(tmp_path, "--cluster-require-full-coverage", "no") as cluster:
        play(scenario, cluster.settings)
