"""Keeping watchers in step with a session: by long polls, by its events, or by the session itself."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress

from tabletopo.faults import Refusal, refusal
from tabletopo.sessions.callers import Caller
from tabletopo.sessions.history import Bookmark, Update
from tabletopo.sessions.reader import Reader
from tabletopo.sessions.snapshots import Snapshot
from tabletopo.store.log import Store

SECONDS_BETWEEN_LOOKS = 30
"""After this long a watcher reads the log unasked, in case it has expired."""
SECONDS_BETWEEN_RETRIES = 0.5
PASSING_TROUBLE = ("store-unavailable", "overloaded", "rate-limited")

Look = Callable[[], Awaitable[tuple[list[Update], bool]]]
"""Gives what is new to one watcher, and whether that is the last."""


class Watching:
    def __init__(self, store: Store, reader: Reader, most_watchers: int) -> None:
        self._store = store
        self._reader = reader
        self._most_watchers = most_watchers
        self.draining = False

    def drain(self) -> None:
        """End every wait, so that the server can stop."""
        self.draining = True
        self._store.wake()

    def check_room(self) -> None:
        if self._store.watching >= self._most_watchers:
            message = "Too many are watching sessions. Try again shortly."
            raise refusal("overloaded", message, limit=self._most_watchers)

    async def wait(self, session_id: str, after: int | None, seconds: float, address: str) -> Snapshot:
        """The session once it is no longer at version `after`, or has finished, or the time is up."""
        if after is None or not seconds:
            return await self._reader.load(session_id, address)
        deadline = asyncio.get_running_loop().time() + seconds
        self.check_room()
        with self._store.watch(session_id) as changed:
            seen = None
            while True:
                changed.clear()
                session = await self._reader.load(session_id, address)
                was_replaced = seen is not None and seen != session.last_record
                if session.version != after or was_replaced or session.finished or self.draining:
                    return session
                seen = session.last_record
                if not await _is_set_by(changed, deadline):
                    return session

    def follow_events(self, session_id: str, bookmark: Bookmark, caller: Caller) -> AsyncGenerator[Update, None]:
        """Every later event, once and in order, until the session is finished."""

        async def look() -> tuple[list[Update], bool]:
            nonlocal bookmark
            session = await self._reader.load(session_id, caller.address)
            events = await self._reader.history.events_after(session, bookmark, caller)
            bookmark = Bookmark(session.version, record=session.last_record)
            return events, session.finished

        return self._follow(session_id, look)

    def follow_session(self, session_id: str, after: int | None, address: str) -> AsyncGenerator[Update, None]:
        """The session unless it is at version `after`, and again whenever it has changed, until it is sent as finished.

        Whoever already has it finished waits for the next of any loose ends.
        """
        seen: bytes | None = None

        async def look() -> tuple[list[Update], bool]:
            nonlocal seen
            session = await self._reader.load(session_id, address)
            is_news = session.version != after if seen is None else session.last_record != seen
            seen = session.last_record
            if is_news:
                return [Update(session.version, session.view())], session.finished
            return [], session.closed

        return self._follow(session_id, look)

    async def _follow(self, session_id: str, look: Look) -> AsyncGenerator[Update, None]:
        """It sits out an outage of the store."""
        loop = asyncio.get_running_loop()
        with self._store.watch(session_id) as changed:
            while not self.draining:
                changed.clear()
                try:
                    updates, is_over = await look()
                except Refusal as refused:
                    if refused.code not in PASSING_TROUBLE:
                        raise
                    await asyncio.sleep(SECONDS_BETWEEN_RETRIES)
                    continue
                # An idle watcher must keep nothing alive after the cache has let it go.
                updates.reverse()
                while updates:
                    yield updates.pop()
                if is_over:
                    return
                await _is_set_by(changed, loop.time() + SECONDS_BETWEEN_LOOKS)


async def _is_set_by(changed: asyncio.Event, deadline: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            return await changed.wait()
    return False
