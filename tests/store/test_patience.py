import asyncio
import time

import pytest

from tabletopo.store.patience import Patience


def test_a_queue_may_be_longer_than_the_patience_while_it_moves():
    async def scenario():
        patience, turn = Patience(0.25), asyncio.Lock()

        async def call(number):
            async with patience.waiting(), turn:
                await asyncio.sleep(0.01)
                return number

        assert await asyncio.gather(*map(call, range(60))) == list(range(60))

    asyncio.run(scenario())


def test_only_a_free_event_loop_loses_patience():
    async def scenario():
        patience = Patience(0.2)
        async with patience.waiting():
            for _ in range(6):
                time.sleep(0.1)  # noqa: ASYNC251 - the worker's own work
                await asyncio.sleep(0)
        with pytest.raises(TimeoutError):
            async with patience.waiting():
                await asyncio.sleep(20)

    asyncio.run(scenario())
