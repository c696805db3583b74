"""Logs in Redis or a Redis Cluster. Each is a list and a hash of receipts, under one hash tag."""

import asyncio
from contextlib import suppress
from itertools import count
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError, RedisClusterException, RedisError, ResponseError

from tabletopo.store.log import Store, Tail

CHANNEL = "tabletopo:changes"
PATIENCE = 1.25
HEARTBEAT = 5
FAILURES = (RedisError, RedisClusterException, OSError)

_READ = """
return {redis.call('LLEN', KEYS[1]), redis.call('LRANGE', KEYS[1], ARGV[1], -1), redis.call('HGET', KEYS[2], ARGV[2])}
"""
_APPEND = f"""
if redis.call('LLEN', KEYS[1]) ~= tonumber(ARGV[1]) or redis.call('HEXISTS', KEYS[2], ARGV[3]) == 1 then return 0 end
redis.call('RPUSH', KEYS[1], ARGV[2])
redis.call('HSET', KEYS[2], ARGV[3], ARGV[4])
redis.call('PEXPIRE', KEYS[1], ARGV[5])
redis.call('PEXPIRE', KEYS[2], ARGV[5])
redis.call('PUBLISH', '{CHANNEL}', ARGV[6])
return 1
"""


def keys_of(log: str) -> tuple[str, str]:
    return f"tabletopo:{{{log}}}:events", f"tabletopo:{{{log}}}:receipts"


class RedisStore(Store):
    name = "Redis"

    def __init__(self, url: str, *, cluster: bool = False) -> None:
        super().__init__()
        self._url = url
        self._client: Any
        if cluster:
            self._client = RedisCluster.from_url(url, retry=Retry(NoBackoff(), 1), socket_connect_timeout=0.5)
        else:
            self._client = Redis.from_pool(BlockingConnectionPool.from_url(url, max_connections=32))

    async def _run(self, script: str, log: str, *values: str | bytes | int) -> Any:
        try:
            async with asyncio.timeout(PATIENCE):
                # A pooled connection fails once after Redis restarts. Both scripts are safe to run twice.
                with suppress(ConnectionError):
                    return await self._client.eval(script, 2, *keys_of(log), *values)
                if isinstance(self._client, Redis):
                    await self._client.connection_pool.disconnect(inuse_connections=False)
                return await self._client.eval(script, 2, *keys_of(log), *values)
        except TimeoutError:
            raise self.unavailable("does not answer") from None
        except ResponseError as error:
            raise self.unavailable(f"refuses the request ({type(error).__name__})") from None
        except FAILURES as error:
            raise self.unavailable(f"cannot be reached ({type(error).__name__})") from None

    async def read(self, log: str, skip: int = 0, request: str = "") -> Tail:
        length, records, receipt = await self._run(_READ, log, skip, request)
        return Tail(length, records, receipt.decode() if receipt else None)

    async def append(self, log: str, length: int, record: bytes, request: str, receipt: str, seconds: float) -> bool:
        return bool(await self._run(_APPEND, log, length, record, request, receipt, max(1, int(1000 * seconds)), log))

    async def check(self) -> None:
        """By a write, which a full Redis or a replica refuses."""
        await self._run("return redis.call('SET', KEYS[1], '', 'PX', 1000)", "is ready")

    async def _listen(self) -> None:
        for attempt in count():
            with suppress(*FAILURES):
                async with self._any_node(attempt) as node, node.pubsub() as subscription:
                    await subscription.subscribe(CHANNEL)
                    await self._relay(subscription)
            self.wake()
            await asyncio.sleep(0.5)

    def _any_node(self, attempt: int) -> Any:
        """A cluster carries each message to all its nodes."""
        node = Redis.from_url(self._url, socket_connect_timeout=PATIENCE)
        if isinstance(self._client, RedisCluster) and (nodes := self._client.get_nodes()):
            chosen = nodes[attempt % len(nodes)]
            node.connection_pool.connection_kwargs.update(host=chosen.host, port=chosen.port)
        return node

    async def _relay(self, subscription: Any) -> None:
        """Returns once Redis has been silent even to a ping."""
        silent = False
        while (message := await subscription.get_message(timeout=HEARTBEAT)) or not silent:
            if silent := message is None:
                await subscription.ping()
            elif message["type"] == "message":
                self.wake(message["data"].decode(errors="replace"))
            elif message["type"] == "subscribe":
                # Whatever happened before the subscription began was not announced.
                self.wake()

    async def close(self) -> None:
        await super().close()
        await self._client.aclose()
