"""Tells a dead store from a long queue, and from a worker that is too busy to hear the answer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

TICK = 0.025
"""Seconds between two looks at the calls that wait."""
BUSY_TICK = 3 * TICK
"""A tick that takes this long was held up by the worker's own work, and is not counted against the store."""


class Patience:
    """A call gives up once the store has answered no call at all for so many seconds of its wait."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._clock = 0.0
        """Seconds for which calls have waited while the event loop was free."""
        self._last_answer = 0.0
        self._waiting_since: dict[asyncio.Timeout, float] = {}
        self._ticking = False

    @asynccontextmanager
    async def waiting(self) -> AsyncIterator[None]:
        """Cancels the block, and raises TimeoutError, if the store falls silent."""
        async with asyncio.timeout(None) as timeout:
            self._waiting_since[timeout] = self._clock
            self._keep_ticking()
            try:
                yield
            finally:
                self._waiting_since.pop(timeout, None)
        self._last_answer = self._clock

    def _keep_ticking(self) -> None:
        if self._waiting_since and not self._ticking:
            self._ticking = True
            loop = asyncio.get_running_loop()
            loop.call_later(TICK, self._tick, loop.time())

    def _tick(self, began: float) -> None:
        now = asyncio.get_running_loop().time()
        if now - began < BUSY_TICK:
            self._clock += now - began
        too_long_ago = self._clock - self._seconds
        if self._last_answer <= too_long_ago:
            overdue = [timeout for timeout, since in self._waiting_since.items() if since <= too_long_ago]
            for timeout in overdue:
                del self._waiting_since[timeout]
                timeout.reschedule(now)
        self._ticking = False
        self._keep_ticking()
