"""A job that takes too long or too much is stopped, and no caller holds up another."""

import asyncio
import time
from functools import partial

import pytest

from tabletopo.faults import Refusal
from tabletopo.settings import Settings
from tabletopo.work.processes import ProcessSetup
from tabletopo.work.workers import Workers
from tests import worst_files
from tests.clients import Game, Refused, Rest
from tests.crowd import Client, call_once, tokens_of
from tests.hall.processes import LONG_JOB, at_work, ticks
from tests.servers import Server, eventually

BUSY_SECOND = "import time\nend = time.process_time() + 1\nwhile time.process_time() < end: pass"
LARGEST_JUNGLE = {"theme": "jungle", "width": 240, "depth": 240, "rolls": 100}


def test_a_job_past_its_deadline_is_too_costly(tmp_path):
    """The odds of large dice cost many times what a file of this size is priced at."""
    with Server(tmp_path, deadline=0.1) as server:
        refused = server.http.post("/v1/imports", content=worst_files.costly_dice()).json()
        assert (refused["status"], refused["code"], refused["faults"][0]["rule"]) == (422, "too-costly", "deadline")
        assert server.http.post("/v1/sessions", json={"procedure": "toxic-river"}).is_success
    assert server.crashes() == []


def test_a_job_past_its_memory_is_too_costly(tmp_path):
    with Server(tmp_path, process_memory=300) as server:
        largest_picture = "/v1/layouts?theme=deathburgh&seed=1&format=png&style=plain&pixelsPerInch=136"
        refused = server.http.get(largest_picture).json()
        assert (refused["status"], refused["code"], refused["faults"][0]["rule"]) == (422, "too-costly", "memory")
        assert server.http.get("/v1/layouts?theme=deathburgh").is_success


def test_only_a_higher_price_puts_the_deadline_off():
    async def work_for_a_second(work):
        workers = Workers(Settings(deadline=0.2, processes=1), ProcessSetup("time", time.time, megabytes=4096))
        try:
            await workers.in_process(partial(exec, BUSY_SECOND, {}), "caller", work)
        except Refusal as refused:
            return refused.faults[0].limit
        finally:
            workers.close()

    assert [asyncio.run(work_for_a_second(work)) for work in (1_000, 100_000, 2_000_000)] == [0.2, 0.3, None]


def test_one_caller_cannot_hold_every_process_nor_any_tables_move(tmp_path):
    """Not even by being the first to ask for a board that others want too."""
    public_board = "/v1/layouts?theme=deathburgh&seed=round-1"

    async def beside_a_greedy_caller(server, game):
        greedy = [asyncio.create_task(call_once(server, LONG_JOB.format(n), address="192.0.2.1")) for n in range(6)]
        await asyncio.to_thread(eventually, partial(at_work, server, ticks(server)))
        greedy.append(asyncio.create_task(call_once(server, public_board, address="192.0.2.1")))
        await asyncio.sleep(0.2)
        others_board = await call_once(server, public_board, address="192.0.2.2")
        async with Client(server, "192.0.2.1") as same_hall:
            move = await same_hall.take_first_choice(game.now, game.tokens)
        answered = sum(call.done() for call in greedy)
        for call in greedy:
            call.cancel()
        await asyncio.wait(greedy)
        return others_board.status, move.status, answered

    with Server(tmp_path, trusted_proxies="127.0.0.1") as server:
        game = Game(Rest(server.http), theme="jungle")
        assert asyncio.run(beside_a_greedy_caller(server, game)) == (200, 200, 0)


def test_slow_moves_hold_up_no_other_table_and_change_nothing_when_stopped(server):
    async def finish(session):
        async with Client(server) as client:
            path = f"/v1/sessions/{session['id']}/actions"
            for token in tokens_of(session).values():
                await client.call(path, {"requestId": "end", "action": {"type": "finish"}}, token)

    async def beside_slow_moves(slow_sessions, game):
        finishing = [asyncio.create_task(finish(session)) for session in slow_sessions]
        await asyncio.to_thread(eventually, partial(at_work, server, ticks(server)))
        async with Client(server) as client:
            move = await client.take_first_choice(game.now, game.tokens)
        answered = sum(call.done() for call in finishing)
        for call in finishing:
            call.cancel()
        await asyncio.wait(finishing)
        return move.status, answered

    rest = Rest(server.http)
    slow_sessions = [rest("createSession", procedure="terrain-setup", options=LARGEST_JUNGLE) for _ in range(4)]
    assert asyncio.run(beside_slow_moves(slow_sessions, Game(rest, theme="jungle"))) == (200, 0)
    assert [rest("session", id=session["id"])["version"] for session in slow_sessions] == [2] * 4


def test_a_finish_costs_the_same_however_it_is_sent(tmp_path):
    """Each session is one costly call, and each of their long finishes would be another."""
    ways = [{"type": "finish"}, {"type": "choose", "id": "finish-1"}, {"type": "choose", "id": "FINISH-1"}]
    with Server(tmp_path, rate_limit=len(ways)) as server:
        games = [Game(Rest(server.http), **LARGEST_JUNGLE) for _ in ways]
        for game, action in zip(games, ways, strict=True):
            game.act("finish", 2)
            with pytest.raises(Refused, match="rate-limited"):
                game.send(action, 1)


def test_a_finish_does_not_wait_behind_its_own_halls_boards(server):
    async def beside_long_jobs(game):
        boards = [asyncio.create_task(call_once(server, LONG_JOB.format(f"finish-{n}"))) for n in range(6)]
        await asyncio.to_thread(eventually, partial(at_work, server, ticks(server)))
        finished = await asyncio.to_thread(game.act, "finish", 2)
        answered = sum(call.done() for call in boards)
        for call in boards:
            call.cancel()
        await asyncio.wait(boards)
        return finished["status"], answered

    game = Game(Rest(server.http), theme="ruins")
    game.act("finish", 1)
    assert asyncio.run(beside_long_jobs(game)) == ("finished", 0)
