"""Taking turns: a bounded queue in which no caller can take every place."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tabletopo.faults import refusal

FULL_QUEUES = 4
"""How many callers can fill their share of a queue before the next is turned away."""


@dataclass
class _Line:
    places: asyncio.Semaphore
    length: int = 0


class Lines:
    """A first-come line for each key. A line exists only while somebody is in it."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._lines: dict[str, _Line] = {}
        self.total = 0

    def length(self, key: str) -> int:
        """How many wait in a line, or have their turn."""
        return self._lines[key].length if key in self._lines else 0

    @asynccontextmanager
    async def turn(self, key: str) -> AsyncIterator[None]:
        if key not in self._lines:
            self._lines[key] = _Line(asyncio.Semaphore(self._places))
        line = self._lines[key]
        line.length += 1
        self.total += 1
        try:
            async with line.places:
                yield
        finally:
            line.length -= 1
            self.total -= 1
            if line.length == 0:
                del self._lines[key]


class FairQueue:
    """Each caller waits in a line of its own, and only the head of that line competes with other callers.

    There is one place more than a caller may hold, so a newcomer waits for nobody while just one caller is busy.
    """

    def __init__(self, places_per_caller: int, length_per_caller: int) -> None:
        self.places = places_per_caller + 1
        self._length_per_caller = length_per_caller
        self._lines = Lines(places_per_caller)
        self._places = asyncio.Semaphore(self.places)

    def length(self, caller: str) -> int:
        return self._lines.length(caller)

    @asynccontextmanager
    async def turn(self, caller: str) -> AsyncIterator[None]:
        """Waits for a place. Refuses with `overloaded` if the caller's line, or the whole queue, is full."""
        most = self._length_per_caller
        if self._lines.length(caller) >= most or self._lines.total >= FULL_QUEUES * most:
            raise refusal("overloaded", "The service has too much work in hand. Try again shortly.", limit=most)
        async with self._lines.turn(caller), self._places:
            yield
