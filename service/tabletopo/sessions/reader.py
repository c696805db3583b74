"""Reading sessions from the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from operator import attrgetter

from cachetools import LRUCache

from tabletopo.sessions import snapshots
from tabletopo.sessions.history import History
from tabletopo.sessions.processes import work_out
from tabletopo.sessions.records import WORK_PER_LOG_BYTE, Procedures, no_such_session
from tabletopo.sessions.snapshots import Snapshot
from tabletopo.settings import Settings
from tabletopo.store.log import Store
from tabletopo.work.sharing import SharedWork
from tabletopo.work.workers import Workers


def reading_work(records: list[bytes]) -> float:
    return WORK_PER_LOG_BYTE * sum(len(record) for record in records)


class Reader:
    """What it remembers only saves work: it is checked against the store on every use."""

    def __init__(self, store: Store, workers: Workers, procedures: Procedures, settings: Settings) -> None:
        self._store = store
        self._workers = workers
        self._procedures = procedures
        self._limits = settings.limits
        self._known: LRUCache[str, Snapshot] = LRUCache(settings.session_cache, attrgetter("size"))
        self._being_stored: dict[tuple[str, bytes], Snapshot] = {}
        self._replays: SharedWork[Snapshot] = SharedWork()
        self.history = History(store, workers, settings)

    async def load(self, session_id: str, address: str) -> Snapshot:
        session, _ = await self.load_with_receipt(session_id, "", address)
        return session

    async def load_with_receipt(self, session_id: str, request: str, address: str) -> tuple[Snapshot, str | None]:
        """A session and the receipt of a request, as of one moment."""
        known = self._known.get(session_id)
        tail = await self._store.read(session_id, known.version - 1 if known else 0, request)
        if known and tail.records[:1] != [known.last_record]:
            # The store has lost what was remembered, as after a failover.
            self.forget(session_id)
            known = None
            tail = await self._store.read(session_id, 0, request)
        if tail.length == 0:
            raise no_such_session(session_id)
        key = (session_id, tail.records[-1])
        # While the store answered, what is remembered may have caught up with that answer, or passed it.
        for at_hand in (known, self._being_stored.get(key), self._known.get(session_id)):
            if at_hand and at_hand.last_record == tail.records[-1]:
                return at_hand, tail.receipt
        latest = await self._replays.get(key, partial(self._bring_up_to_date, known, tail.records, address))
        return latest, tail.receipt

    async def _bring_up_to_date(self, known: Snapshot | None, records: list[bytes], address: str) -> Snapshot:
        """`records` start with the last one that is known, or else are the whole log."""
        if known:
            catch_up = partial(snapshots.catch_up, known, records[1:])
            session = await work_out(self._workers, catch_up, known.whole_view_work + reading_work(records), address)
        else:
            replay = partial(snapshots.replay, records, self._procedures, self._limits)
            session = await work_out(self._workers, replay, reading_work(records), address)
        self.remember(session)
        return session

    @contextmanager
    def storing(self, session: Snapshot) -> Iterator[None]:
        """Watchers can hear of a record before its writer does. Meanwhile they need not work the session out again."""
        self._being_stored[session.id, session.last_record] = session
        try:
            yield
        finally:
            self._being_stored.pop((session.id, session.last_record), None)

    def remember(self, session: Snapshot) -> None:
        known = self._known.get(session.id)
        is_news = known is None or known.version < session.version
        if is_news and session.size <= self._known.maxsize:
            self._known[session.id] = session

    def forget(self, session_id: str) -> None:
        self._known.pop(session_id, None)
