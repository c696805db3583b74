"""Logs and documents in Redis, which workers on many machines can share."""

import asyncio
from contextlib import suppress

from redis.asyncio.client import PubSub
from redis.exceptions import NoPermissionError

from tabletopo.faults import Refusal
from tabletopo.store import redis_scripts as scripts
from tabletopo.store.log import SWEEP_BATCH, Store, Tail
from tabletopo.store.redis_primaries import FAILURES, Primaries
from tabletopo.store.redis_scripts import CHANNEL, document_keys, log_keys, probe_keys, quota_keys

HEARTBEAT = 0.75
"""Seconds of silence on the channel after which a heartbeat is sent, and then the seconds that it has to arrive."""
POLL = 0.5
"""Seconds between two polls of the watched logs while the channel is not heard, and between two tries to hear it."""
FORBIDDEN_RETRY = 10
"""Seconds between two tries to hear the channel, for a user who has no right to it."""


def _milliseconds(seconds: float) -> int:
    return max(1, int(1000 * seconds))


class RedisStore(Store):
    """Watchers are woken through a channel. Whenever that is not proven to work, their logs are polled."""

    name = "Redis"

    def __init__(self, primaries: Primaries) -> None:
        super().__init__()
        self._primaries = primaries
        self._hearing = False

    async def read(self, log: str, skip: int = 0, request: str = "") -> Tail:
        length, records, receipt = await self._primaries.run(scripts.READ, log_keys(log), skip, request)
        return Tail(length, records, receipt.decode() if receipt else None)

    async def append(self, log: str, length: int, record: bytes, request: str, receipt: str, seconds: float) -> bool:
        values = (log, length, record, request, receipt, _milliseconds(seconds))
        added = bool(await self._primaries.run(scripts.APPEND, log_keys(log), *values))
        if added and not self._hearing:
            self._note_length(log, length + 1)
        return added

    async def delete(self, log: str) -> None:
        await self._primaries.run(scripts.DELETE, log_keys(log), log)
        self.wake(log)

    async def put_document(self, key: str, content: bytes, seconds: float) -> bool:
        values = (content, _milliseconds(seconds))
        return bool(await self._primaries.run(scripts.PUT_DOCUMENT, document_keys(key), *values))

    async def get_document(self, key: str, renew_for: float | None = None) -> bytes | None:
        milliseconds = "" if renew_for is None else _milliseconds(renew_for)
        content: bytes | None = await self._primaries.run(scripts.GET_DOCUMENT, document_keys(key), milliseconds)
        return content

    async def delete_document(self, key: str) -> None:
        await self._primaries.run(scripts.DELETE_DOCUMENT, document_keys(key))

    async def hold(self, account: str, item: str, size: int, seconds: float, most: int) -> bool:
        values = (item, size, _milliseconds(seconds), most, SWEEP_BATCH)
        return bool(await self._primaries.run(scripts.HOLD, quota_keys(account), *values))

    async def release(self, account: str, item: str) -> None:
        await self._primaries.run(scripts.RELEASE, quota_keys(account), item)

    async def close(self) -> None:
        await super().close()
        await self._primaries.close()

    async def _probe(self) -> None:
        probes = await self._primaries.probes()
        await asyncio.gather(*(self._primaries.run(scripts.PROBE, keys) for keys in probes))

    async def _listen(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_subscribed())
            tasks.create_task(self._poll_while_not_hearing())

    async def _keep_subscribed(self) -> None:
        while True:
            pause = POLL
            try:
                async with self._primaries.new_client() as client, client.pubsub() as subscription:
                    await subscription.subscribe(CHANNEL)
                    await self._relay(subscription)
            except NoPermissionError:
                pause = FORBIDDEN_RETRY
            except (Refusal, *FAILURES):
                pass
            self._hearing = False
            await asyncio.sleep(pause)

    async def _relay(self, subscription: PubSub) -> None:
        """Returns once a heartbeat has not arrived.

        A former primary still answers a ping, so the heartbeat goes the way of a move: through the present one.
        """
        awaiting_heartbeat = False
        while True:
            message = await subscription.get_message(timeout=HEARTBEAT)
            if message is None and awaiting_heartbeat:
                return
            awaiting_heartbeat = message is None or message["type"] != "message"
            if message is not None and message["type"] == "message":
                self._hear(message["data"].decode(errors="replace"))
                continue
            if message is not None:
                # The client has subscribed, perhaps anew, and what happened before that was not announced.
                self._hearing = False
            if not await self._primaries.run(scripts.HEARTBEAT, probe_keys(0)):
                raise NoPermissionError("This user may not publish.")

    def _hear(self, log: str) -> None:
        if self._hearing:
            self.wake(log)
        else:
            self._hearing = True
            self.wake()

    async def _poll_while_not_hearing(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            if not self._hearing:
                await asyncio.gather(*(self._poll(log) for log in self._watchers))

    async def _poll(self, log: str) -> None:
        length = None
        with suppress(Refusal):
            length = await self._primaries.run(scripts.LENGTH, log_keys(log))
        self._note_length(log, length)
