"""Doing identical work once, for all who want it."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

Result = TypeVar("Result")
Start = Callable[[], Coroutine[Any, Any, Result]]


@dataclass
class _InHand(Generic[Result]):
    task: asyncio.Task[Result]
    waiting: int = 0


class SharedWork(Generic[Result]):
    """Callers who ask for the same key at once share one run, which is cancelled when the last of them leaves."""

    def __init__(self) -> None:
        self._in_hand: dict[Hashable, _InHand[Result]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._in_hand

    async def get(self, key: Hashable, start: Start[Result]) -> Result:
        if key not in self._in_hand:
            self._in_hand[key] = _InHand(asyncio.create_task(start()))
        work = self._in_hand[key]
        work.waiting += 1
        try:
            return await asyncio.shield(work.task)
        finally:
            work.waiting -= 1
            if work.waiting == 0:
                work.task.cancel()
            if self._in_hand.get(key) is work and (work.waiting == 0 or work.task.done()):
                del self._in_hand[key]


class SharedResults(Generic[Result]):
    """Shared work whose results are kept, the most recently used first, up to a number of bytes."""

    def __init__(self, most_bytes: int, size_of: Callable[[Result], int]) -> None:
        self._work: SharedWork[Result] = SharedWork()
        self._results: LRUCache[Hashable, Result] = LRUCache(most_bytes, size_of)

    def would_share(self, key: Hashable, *, is_busy: bool) -> bool:
        """Whether the result is kept or on its way, so that asking for it makes no new work."""
        return key in self._results or self._run_for(key, is_busy) in self._work

    def _run_for(self, key: Hashable, is_busy: bool) -> Hashable:
        """A busy caller's work waits behind its other jobs, so only busy callers join that run."""
        return (key, "busy") if is_busy and key not in self._work else key

    def kept(self, key: Hashable) -> Result | None:
        return self._results.get(key)

    async def get(self, key: Hashable, start: Start[Result], *, is_busy: bool) -> Result:
        async def make_and_keep() -> Result:
            result = await start()
            if self._results.getsizeof(result) <= self._results.maxsize:
                self._results[key] = result
            return result

        kept = self.kept(key)
        return await self._work.get(self._run_for(key, is_busy), make_and_keep) if kept is None else kept
