"""A hall of 500 players on one address, with the default rate limit, queue and caches."""

import asyncio
import copy
import random
import secrets
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from statistics import median, quantiles

from tests import worst_rulings
from tests.benchmarks.rig import LOAD_CORE, SERVER_CORE, megabytes, report, tabletopo, timed, wrk
from tests.clients import Game, Rest
from tests.crowd import Client, all_at_once, call_once, tokens_of
from tests.servers import TABLETOPO, Redis, Server

PLAYERS = 500
TABLES = 250
JUNGLE = {"procedure": "terrain-setup", "options": {"theme": "jungle"}}
SECONDS_OF_PLAY = 60
SECONDS_BETWEEN_MOVES = (5, 15)
"""At each table. Placing a piece with a tape measure takes far longer."""


@contextmanager
def hall(folder):
    """One worker and its Redis, on both cores."""
    on_both_cores = ["taskset", "-c", f"{SERVER_CORE},{LOAD_CORE}", *TABLETOPO]
    with (
        Redis(folder / "redis") as redis,
        Server(folder, command=on_both_cores, redis_url=redis.url, rate_limit=1200, processes=2) as server,
    ):
        yield server, redis
    assert server.crashes() == []


def rate_of(folder, url):
    (folder / "get").write_text('wrk.headers["Accept-Encoding"] = "gzip"')
    return wrk(url, folder / "get", seconds=2)[0]


def reveal(folder):
    def picture(seed):
        return f"/v1/layouts?theme=jungle&format=png&seed={seed}"

    with tabletopo(folder, rate_limit=1200) as ours:
        first = timed(partial(ours.http.get, "/v1/layouts?theme=jungle&seed=first"))
        later = median(timed(partial(ours.http.get, f"/v1/layouts?theme=jungle&seed={n}")) for n in range(20))
        report("The first board after a start, to a later one", first / later, 5, note=f"{1000 * first:.0f} ms")

        alone = median(timed(partial(all_at_once, ours, [picture(seed)])) for seed in range(5))
        cached = timed(lambda: [all_at_once(ours, [picture(0)]) for _ in range(PLAYERS)])
        replies = []
        crowd = timed(lambda: replies.extend(all_at_once(ours, [picture("round-1")] * PLAYERS)))
        report("500 ask for one PNG: refusals", sum(reply.status != 200 for reply in replies), 0)
        note = f"{crowd:.1f} s; one alone {alone:.2f} s, 500 cached {cached:.1f} s"
        report("The last of them, to 3 made alone and 500 cached", crowd / (3 * alone + cached), 1, note=note)
        report("Peak memory of that worker, MB", megabytes(ours.process.pid), 150)

        paths = ("/v1/tables/jungle/rolls?seed=1", "/v1/layouts?theme=jungle&seed=1")
        turns = [[rate_of(folder, ours.url + path) for path in paths] for _ in range(3)]
        report("A cached layout, in rolls", median(rolls / layouts for rolls, layouts in turns), 5)


class Table:
    def __init__(self, created):
        self.session = created.json()
        self.tokens = tokens_of(self.session)
        self.path = f"/v1/sessions/{self.session['id']}"

    async def move(self, client):
        reply = await client.take_first_choice(self.session, self.tokens)
        if reply.status == 200:
            self.session = reply.json()
        return reply


async def open_tables(server, count, moves):
    async def open_one():
        async with Client(server) as client:
            table = Table(await client.call("/v1/sessions", JUNGLE))
            for _ in range(moves):
                await table.move(client)
        return table

    return await asyncio.gather(*(open_one() for _ in range(count)))


async def seconds_for(call):
    began = time.perf_counter()
    reply = await call
    assert reply.status == 200, reply.content
    return time.perf_counter() - began


def many_sessions(folder):
    async def costs(server, live):
        """Every session is read in turn, so that none stays remembered for being the only one in use."""
        all_loaded = await asyncio.gather(*(call_once(server, table.path) for table in live))
        assert {reply.status for reply in all_loaded} == {200}
        async with Client(server) as client:
            reads = [await seconds_for(client.call(live[n % len(live)].path)) for n in range(2000)]
            moves = [await seconds_for(table.move(client)) for table in live[:10] for _ in range(4)]
        return sum(reads) / len(reads), sum(moves) / len(moves)

    async def compare(server, redis):
        originals = await open_tables(server, 10, moves=8)
        ten, thousand = ([copy_of(originals[n % 10], redis) for n in range(count)] for count in (10, 1000))
        with_ten = await costs(server, ten)
        with_a_thousand = await costs(server, thousand)
        for what, few, many in zip(("read", "move"), with_ten, with_a_thousand, strict=True):
            note = f"{1000 * many:.1f} and {1000 * few:.1f} ms"
            report(f"A {what} with 1,000 live sessions, to 10", many / few, 2, note=note)

    with hall(folder) as (server, redis):
        asyncio.run(compare(server, redis))
        report("Peak memory of that worker, MB", megabytes(server.process.pid), 150)


def copy_of(table, redis):
    """Another session at the same point of the same game, so that both runs time the same moves."""
    twin = copy.copy(table)
    old_id, new_id = table.session["id"], secrets.token_hex(16)
    records = redis.command("LRANGE", f"tabletopo:{{{old_id}}}:events", 0, -1)
    records[0] = records[0].replace(old_id.encode(), new_id.encode())
    redis.command("RPUSH", f"tabletopo:{{{new_id}}}:events", *records)
    twin.session = table.session | {"id": new_id}
    twin.path = f"/v1/sessions/{new_id}"
    return twin


def playing(folder):
    statuses = Counter()
    waits = []
    luck = random.Random(1)

    async def play(server, table):
        async with Client(server) as client:
            await asyncio.sleep(luck.uniform(0, SECONDS_BETWEEN_MOVES[1]))
            while table.session["status"] == "active":
                began = time.perf_counter()
                statuses[(await table.move(client)).status] += 1
                waits.append(time.perf_counter() - began)
                await asyncio.sleep(luck.uniform(*SECONDS_BETWEEN_MOVES))

    async def watch(server, table):
        async with Client(server) as client:
            reply = await client.call(table.path)
            while reply.status == 200 and reply.json()["status"] == "active":
                reply = await client.call(f"{table.path}?after={reply.json()['version']}&wait=25")
                statuses[reply.status] += 1

    async def run(server):
        tables = await open_tables(server, TABLES, moves=0)
        everyone = [play(server, table) for table in tables] + [watch(server, table) for table in tables * 2]
        done, still_playing = await asyncio.wait(map(asyncio.create_task, everyone), timeout=SECONDS_OF_PLAY)
        for task in still_playing:
            task.cancel()
        assert [task.exception() for task in done if task.exception()] == []

    with hall(folder) as (server, _):
        asyncio.run(run(server))
        note = f"{len(waits)} moves, p99 {1000 * quantiles(waits, n=100)[-1]:.0f} ms, {dict(statuses)}"
        report("250 tables and 500 watchers: refusals", statuses.total() - statuses[200], 0, note=note)
        report("Peak memory of that worker, MB", megabytes(server.process.pid), 150)


def slow_moves(folder):
    """From the same address as the table that waits: the worst falls in eight sessions, and the largest boards."""

    async def run(server, rivers):
        async def fall(river):
            async with Client(server) as client:
                body = {"requestId": "1", "expectedVersion": 1, "action": worst_rulings.fall()}
                return await client.call(f"/v1/sessions/{river.id}/actions", body, river.tokens[1])

        largest = "/v1/layouts?theme=jungle&width=240&depth=240&rolls=100"
        tables = await open_tables(server, 40, moves=0)
        greedy = asyncio.gather(*map(fall, rivers), *(call_once(server, largest) for _ in range(4)))
        waits = []
        async with Client(server) as client:
            for table in tables * 10:
                if not greedy.done():
                    waits.append(await seconds_for(table.move(client)))
        assert [reply.content for reply in await greedy if reply.status != 200] == []
        report("The longest wait for a move beside slow ones, seconds", max(waits), 1, note=f"of {len(waits)} moves")

    with hall(folder) as (server, _):
        options = worst_rulings.river_session()["options"]
        asyncio.run(run(server, [Game(Rest(server.http), "toxic-river", **options) for _ in range(8)]))
