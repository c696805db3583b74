"""What every store does: it keeps append-only logs with a receipt for each request, documents, and quotas."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tabletopo.faults import Refusal, refusal

SWEEP_BATCH = 20
"""Expired entries that are removed in one step. More than a step adds, and too few to hold the store up."""


class Tail(NamedTuple):
    length: int
    """The records in the whole log: 0 if there is no such log, or it has expired."""
    records: list[bytes]
    receipt: str | None


def unavailable(cause: str) -> Refusal:
    return refusal("store-unavailable", f"Sessions and saved things are unavailable, since {cause}. Try again shortly.")


class Store(ABC):
    """Any method may refuse with `store-unavailable`. If the store's answer was lost, a write may still have happened.

    A call waits its turn for as long as the store keeps answering others.
    """

    name: str

    def __init__(self) -> None:
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self._polled_lengths: dict[str, int | None] = {}
        self._listener: asyncio.Task[None] | None = None
        self._probing: asyncio.Task[None] | None = None
        self.watching = 0
        """How many are inside `watch`."""

    @abstractmethod
    async def read(self, log: str, skip: int = 0, request: str = "") -> Tail:
        """The records after the first `skip`, and the receipt of a request, as of one moment."""

    @abstractmethod
    async def append(self, log: str, length: int, record: bytes, request: str, receipt: str, seconds: float) -> bool:
        """In one atomic step, add a record and its receipt, and keep the log for so many more seconds.

        False, with nothing changed, unless the log has exactly `length` records and no receipt for the request.
        So it is False too if the call had to be sent again, and its first try was stored: the receipt tells.
        """

    @abstractmethod
    async def delete(self, log: str) -> None:
        """Remove a log and its receipts, if there is one, and wake its watchers in every worker."""

    @abstractmethod
    async def put_document(self, key: str, content: bytes, seconds: float) -> bool:
        """In one atomic step, keep a document for so many seconds from now, unless its key holds another.

        False, with nothing changed, if it does. Putting the same content again renews it, and is True.
        """

    @abstractmethod
    async def get_document(self, key: str, renew_for: float | None = None) -> bytes | None:
        """None if there is no such document, or it has expired. `renew_for` keeps it for so many seconds from now.

        A store that takes no writes still gives the document, and does not renew it.
        """

    @abstractmethod
    async def delete_document(self, key: str) -> None:
        """Remove a document, if there is one."""

    @abstractmethod
    async def hold(self, account: str, item: str, size: int, seconds: float, most: int) -> bool:
        """In one atomic step, record that an item takes `size` bytes of an account's quota, for so many seconds.

        This replaces the item's earlier size and expiry. False, with nothing changed, if it would grow the total of
        the account's live items past `most`. An item that does not grow is always held.
        """

    @abstractmethod
    async def release(self, account: str, item: str) -> None:
        """Stop counting an item towards an account's quota."""

    @abstractmethod
    async def _probe(self) -> None:
        """Make a real write, which fails wherever an append would."""

    @abstractmethod
    async def _listen(self) -> None:
        """Until cancelled, wake the watchers of any log that another process may have changed."""

    async def check(self) -> None:
        """Refuse if an append would be refused. Callers share one probe, so that many cannot crowd out the moves."""
        if self._probing is None or self._probing.done():
            self._probing = asyncio.create_task(self._probe())
        await asyncio.shield(self._probing)

    async def close(self) -> None:
        tasks = [task for task in (self._listener, self._probing) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @contextmanager
    def watch(self, log: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever the log may have changed. Clear it, read, then wait for it."""
        if self._listener is None or self._listener.done():
            self._listener = asyncio.create_task(self._listen())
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
                self._polled_lengths.pop(log, None)

    def wake(self, log: str | None = None) -> None:
        """Wake the watchers of one log, or of all."""
        logs = list(self._watchers) if log is None else [log]
        for name in logs:
            # Its watchers may now read another length than was polled, so the next poll must wake them too.
            self._polled_lengths.pop(name, None)
            for changed in self._watchers.get(name, ()):
                changed.set()

    def _note_length(self, log: str, length: int | None) -> None:
        """Wake a log's watchers, unless the last poll found the same. None means that it could not be read."""
        if log not in self._watchers:
            return
        if log not in self._polled_lengths or self._polled_lengths[log] != length:
            self.wake(log)
            self._polled_lengths[log] = length
