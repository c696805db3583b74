"""What every store does: it keeps append-only logs, with a receipt for each request that added to one."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tabletopo.faults import Refusal, refusal


class Tail(NamedTuple):
    length: int
    """The records in the whole log: 0 if there is no such log, or it has expired."""
    records: list[bytes]
    receipt: str | None


class Store(ABC):
    """Any method may refuse with `store-unavailable`. An `append` that does so may still have happened."""

    name: str

    def __init__(self) -> None:
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self._listener: asyncio.Task[None] | None = None
        self.watching = 0

    @abstractmethod
    async def read(self, log: str, skip: int = 0, request: str = "") -> Tail:
        """The records after the first `skip`, and the receipt of a request, as of one moment."""

    @abstractmethod
    async def append(self, log: str, length: int, record: bytes, request: str, receipt: str, seconds: float) -> bool:
        """In one atomic step, add a record and its receipt, and keep the log for so many more seconds.

        False, with nothing changed, unless the log has exactly `length` records and no receipt for the request.
        """

    @abstractmethod
    async def check(self) -> None:
        """Refuse unless the store can be used."""

    @abstractmethod
    async def _listen(self) -> None:
        """Until cancelled, wake the watchers of any log that another process may have changed."""

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])

    @contextmanager
    def watch(self, log: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever the log may have grown. Clear it, read, then wait for it."""
        self._listener = self._listener or asyncio.create_task(self._listen())
        changed = asyncio.Event()
        self._watchers.setdefault(log, set()).add(changed)
        self.watching += 1
        try:
            yield changed
        finally:
            self.watching -= 1
            self._watchers[log].discard(changed)
            if not self._watchers[log]:
                del self._watchers[log]

    def wake(self, log: str | None = None) -> None:
        """Wake the watchers of one log, or of all."""
        for watchers in self._watchers.values() if log is None else [self._watchers.get(log, set())]:
            for changed in watchers:
                changed.set()

    def unavailable(self, cause: str) -> Refusal:
        return refusal("store-unavailable", f"Sessions are unavailable, since {self.name} {cause}. Try again shortly.")
