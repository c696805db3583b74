"""Reaches the primary that holds a key: behind one address, through Sentinels, or in a Cluster."""

import asyncio
import random
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis import exceptions
from redis.asyncio import Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from tabletopo.faults import Refusal
from tabletopo.redis_settings import RedisUrl
from tabletopo.store.log import unavailable
from tabletopo.store.patience import Patience
from tabletopo.store.redis_scripts import probe_keys

PATIENCE = 1.25
"""Seconds without any answer from a primary after which its calls are refused."""
SOCKET_TIMEOUT = 1.0
"""Seconds after which one silent connection is given up. Below PATIENCE, so that the client looks for a new primary."""
DISCOVERY_TIMEOUT = 0.5
"""Seconds after which a silent Sentinel, or a Cluster's node that takes no connection, is passed over for the next."""
SENTINEL_POLL = 0.5
"""Seconds between two questions to the Sentinels."""
CONNECTIONS = 32
"""Calls under way at once to one primary, unless the URL has `max_connections`."""
TRIES = 3
"""One may meet a stale connection, and one a timeout that a busy worker caused itself."""

FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
_CAUSES: dict[type[Exception], str] = {
    TimeoutError: "does not answer",
    exceptions.TimeoutError: "does not answer",
    exceptions.AuthenticationError: "refuses the user or the password",
    exceptions.NoPermissionError: "has not given this user the rights that it needs",
    exceptions.OutOfMemoryError: "is out of memory",
    exceptions.ReadOnlyError: "is a replica",
    exceptions.BusyLoadingError: "is loading its data",
    exceptions.ClusterDownError: "has a part of its Cluster down",
}
_CAUSES_BY_CODE = {"MISCONF": "cannot write to its disk", "NOREPLICAS": "has too few replicas"}
"""For the errors that redis-py has no class for."""


def _refusal_for(error: Exception) -> Refusal:
    """Callers see it, so it never quotes the error, which may name hosts and keys."""
    for kind, cause in _CAUSES.items():
        if isinstance(error, kind):
            return unavailable(f"Redis {cause}")
    if isinstance(error, exceptions.ResponseError):
        code = str(error).partition(" ")[0]
        return unavailable(f"Redis {_CAUSES_BY_CODE.get(code, 'refuses the request')}")
    return unavailable(f"Redis cannot be reached ({type(error).__name__})")


class _Queue:
    """The calls for one primary. Each has its own, so that a dead one holds up no other."""

    def __init__(self, connections: int) -> None:
        self.turn = asyncio.Semaphore(connections)
        self.patience = Patience(PATIENCE)


class Primaries(ABC):
    _client: Any

    def __init__(self, url: RedisUrl) -> None:
        self._options = {"socket_timeout": SOCKET_TIMEOUT, "socket_connect_timeout": SOCKET_TIMEOUT, **url.options}
        self._options["retry"] = Retry(NoBackoff(), 0)
        # Calls wait in our queues, where they can be told from a dead Redis, and never in the client's pool.
        # That has room for two queues, since a Cluster's calls have one more until its primaries are known.
        connections = self._options.pop("max_connections", CONNECTIONS)
        self._options["max_connections"] = 2 * connections + 1
        for name in ("timeout", "retry_on_timeout", "retry_on_error"):
            self._options.pop(name, None)
        self._queues: defaultdict[str, _Queue] = defaultdict(lambda: _Queue(connections))

    @abstractmethod
    def new_client(self) -> Redis:
        """A client of one server, which hears whatever a primary publishes. The caller closes it."""

    async def run(self, script: str, keys: Sequence[str], *values: str | bytes | int) -> Any:
        """The result of a script that is safe to run twice, or a refusal."""
        queue = self._queues[self._primary_of(keys[0])]
        try:
            async with queue.patience.waiting(), queue.turn:
                for _ in range(TRIES - 1):
                    client = self._client
                    try:
                        return await client.eval(script, len(keys), *keys, *values)
                    except (exceptions.ConnectionError, exceptions.TimeoutError, exceptions.ReadOnlyError):
                        await self._replace(client)
                return await self._client.eval(script, len(keys), *keys, *values)
        except FAILURES as error:
            raise _refusal_for(error) from None

    async def probes(self) -> list[list[str]]:
        """Keys for a probe of each primary."""
        return [probe_keys(0)]

    async def close(self) -> None:
        await self._client.aclose()

    def _primary_of(self, key: str) -> str:
        return "the only one"

    async def _replace(self, client: Any) -> None:
        """If one of a client's connections leads to a former primary, so do its others. Its calls may finish."""
        if client is self._client:
            self._client = self.new_client()
            await client.connection_pool.update_active_connections_for_reconnect()
            await client.connection_pool.disconnect(inuse_connections=False)


class AddressedPrimary(Primaries):
    """One address, which a proxy or DNS may move to another server."""

    def __init__(self, url: RedisUrl) -> None:
        super().__init__(url)
        if url.addresses:
            self._options.update(url.addresses[0]._asdict())
        self._client = self.new_client()

    def new_client(self) -> Redis:
        return Redis(**self._options)


class SentinelPrimary(Primaries):
    def __init__(self, url: RedisUrl, service: str, username: str | None, password: str | None) -> None:
        super().__init__(url)
        tls = {name: value for name, value in self._options.items() if name.startswith("ssl")}
        sentinel_options = {
            "username": username,
            "password": password,
            "socket_timeout": DISCOVERY_TIMEOUT,
            "socket_connect_timeout": DISCOVERY_TIMEOUT,
            "max_connections": 2 * self._options["max_connections"],
            **tls,
        }
        self._service = service
        self._sentinels = Sentinel(url.addresses, sentinel_kwargs=sentinel_options, **self._options)
        self._client = self.new_client()
        self._following: asyncio.Task[None] | None = None

    def new_client(self) -> Redis:
        client: Redis = self._sentinels.master_for(self._service)
        return client

    async def run(self, script: str, keys: Sequence[str], *values: str | bytes | int) -> Any:
        if self._following is None:
            self._following = asyncio.create_task(self._follow())
        return await super().run(script, keys, *values)

    async def _follow(self) -> None:
        """A replaced primary takes writes for many more seconds, and loses them, so an error would come too late."""
        while True:
            await asyncio.sleep(SENTINEL_POLL)
            with suppress(*FAILURES):
                address = await self._sentinels.discover_master(self._service)
                if self._client.connection_pool.master_address not in (None, address):
                    await self._replace(self._client)

    async def close(self) -> None:
        if self._following:
            self._following.cancel()
            await asyncio.wait([self._following])
        await super().close()
        await self._sentinels.aclose()


class ClusterPrimaries(Primaries):
    def __init__(self, url: RedisUrl) -> None:
        super().__init__(url)
        self._options["socket_connect_timeout"] = url.options.get("socket_connect_timeout", DISCOVERY_TIMEOUT)
        self._seeds = [ClusterNode(host, port) for host, port in url.addresses]
        # The seeds are kept, as they may be names that outlive every address which the Cluster has reported.
        self._client = RedisCluster(startup_nodes=self._seeds, dynamic_startup_nodes=False, **self._options)

    def new_client(self) -> Redis:
        # A Cluster carries each message to all its nodes.
        node = random.choice(self._client.get_nodes() or self._seeds)
        return Redis(host=node.host, port=int(node.port), **self._options)

    async def probes(self) -> list[list[str]]:
        # The first call tells the client which primaries there are.
        await self.run("return 1", probe_keys(0))
        primaries = len(self._client.get_primaries())
        keys_by_primary: dict[str, list[str]] = {}
        for number in range(REDIS_CLUSTER_HASH_SLOTS):
            keys = probe_keys(number)
            keys_by_primary.setdefault(self._primary_of(keys[0]), keys)
            if len(keys_by_primary) >= primaries:
                break
        return list(keys_by_primary.values())

    def _primary_of(self, key: str) -> str:
        try:
            return str(self._client.get_node_from_key(key).name)
        except exceptions.SlotNotCoveredError:
            return "not yet known"

    async def _replace(self, client: Any) -> None:
        """The Cluster's client asks for the new primaries by itself."""
