"""Looking back in a log counts against the caller once, and a deleted session counts for nothing."""

import asyncio
from uuid import uuid4

import pytest
from pydantic_core import from_json

from tabletopo.faults import Refusal, validated
from tabletopo.operations.context import Context
from tabletopo.operations.registry import OPERATIONS
from tabletopo.operations.running import accept, carry_out
from tabletopo.operations.service import Service
from tabletopo.sessions.quota import BLOCK
from tabletopo.settings import Settings

CROWDED_TURN = {"type": "end-turn", "enemies": [{"along": number / 4} for number in range(100)]}


class Caller:
    """Calls a service in this process, so that a test can step in between its calls to the store."""

    def __init__(self, service, address):
        self.service, self.address = service, address

    async def __call__(self, name, token=None, **fields):
        operation, context = OPERATIONS[name], Context(self.service, self.address, token)
        accepted = await accept(operation, context, validated(operation.request, fields))
        return from_json((await carry_out(accepted, context)).content)

    async def end_turn(self, made, version):
        fields = {"requestId": str(version), "expectedVersion": version, "action": CROWDED_TURN}
        return await self("act", made["seats"][0]["token"], id=made["id"], **fields)


def run(scenario, **settings):
    async def with_service():
        service = Service(Settings(processes=1, **settings))
        try:
            await scenario(service)
        finally:
            await service.close()

    asyncio.run(with_service())


def test_long_reads_and_join_codes_count_towards_the_rate_limit_and_repeats_do_not(tmp_path):
    async def scenario(service):
        player = Caller(service, "player")
        made = await player("createSession", procedure="toxic-river")
        answers = [await player.end_turn(made, version) for version in range(1, 13)]
        reads = {
            "retries": lambda caller, number: caller.end_turn(made, number + 1),
            "events": lambda caller, number: caller("sessionEvents", id=made["id"], after=number),
        }
        for name, read in reads.items():
            first, second = Caller(service, f"first {name}"), Caller(service, f"second {name}")
            await asyncio.gather(*(read(first, number) for number in (0, 0, 0, 0, 0, 1, 1, 1)))
            with pytest.raises(Refusal, match="2 costly calls"):
                await read(first, 2)
            for number in (0, 1, 0, 1, 2, 3):
                await read(second, number)
        assert await Caller(service, "first retries").end_turn(made, 2) == answers[1]

        guesser, codes = Caller(service, "guesser"), []
        for _ in range(3):
            with pytest.raises(Refusal) as refused:
                await guesser("joinSession", code="22222222", requestId=str(uuid4()))
            codes.append(refused.value.code)
        assert codes == ["not-found", "not-found", "rate-limited"]

    run(scenario, data_dir=tmp_path, rate_limit=2)


@pytest.mark.parametrize("store", ["redis", "sqlite"])
def test_a_move_that_races_a_delete_holds_no_quota(request, tmp_path, store):
    async def race(caller, step, first, second):
        """`second` runs whole just before `first` takes a step in the store."""
        store, original = caller.service.store, getattr(caller.service.store, step)

        async def interrupted(*arguments):
            delattr(store, step)
            await second()
            return await original(*arguments)

        setattr(store, step, interrupted)
        await first()

    async def one_race(caller, step):
        made = await caller("createSession", procedure="toxic-river")

        async def grow():
            for version in range(1, 9):
                await caller.end_turn(made, version)

        async def delete():
            await caller("deleteSession", made["creatorToken"], id=made["id"])

        if step == "hold":
            with pytest.raises(Refusal, match="no session"):
                await race(caller, step, grow, delete)
        else:
            await race(caller, step, delete, grow)
        for _ in range(3):
            await caller("createSession", procedure="toxic-river")
        with pytest.raises(Refusal, match="quota"):
            await caller("createSession", procedure="toxic-river")

    async def scenario(service):
        for step in ("hold", "delete"):
            await one_race(Caller(service, f"racing {step}"), step)

    settings = {"redis_url": request.getfixturevalue("redis_server").url} if store == "redis" else {}
    run(scenario, data_dir=tmp_path, quota=3 * BLOCK, **settings)


def test_the_move_that_leads_to_a_long_search_is_the_one_that_is_counted(tmp_path):
    async def scenario(service):
        player = Caller(service, "player")
        scenarios = "long-edges,short-edges,stepped-long,stepped-short,diagonal,corners"
        options = {"theme": "jungle", "width": 240, "depth": 240, "scenario": scenarios, "handDice": True}
        made = await player("createSession", procedure="terrain-setup", options=options)

        async def act(version, seat, **action):
            token = made["seats"][seat - 1]["token"]
            await player("act", token, id=made["id"], requestId=str(version), expectedVersion=version, action=action)

        await act(1, 1, type="roll", dice=[4, 4])
        await act(2, 1, type="choose", id="place-1")
        with pytest.raises(Refusal, match="2 costly calls"):
            await act(3, 2, type="roll", dice=[4, 4])

    run(scenario, data_dir=tmp_path, rate_limit=2)


def test_a_read_that_a_move_overtakes_gives_the_version_that_it_read(tmp_path):
    async def scenario(service):
        player = Caller(service, "player")
        made = await player("createSession", procedure="toxic-river")
        read = service.store.read

        async def overtaken(*arguments):
            del service.store.read
            tail = await read(*arguments)
            await player.end_turn(made, 1)
            return tail

        service.store.read = overtaken
        assert (await player("session", id=made["id"]))["version"] == 1
        assert (await player("session", id=made["id"]))["version"] == 2

    run(scenario, data_dir=tmp_path)
