"""Looking back in a log: events, earlier versions and the opening. Long reads are shared, and counted once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from pydantic_core import from_json

from tabletopo.faults import Refusal, refusal
from tabletopo.jobs import COSTLY
from tabletopo.limits import Limits
from tabletopo.sessions import snapshots
from tabletopo.sessions.callers import Caller
from tabletopo.sessions.documents import SessionPack
from tabletopo.sessions.position import first_position
from tabletopo.sessions.processes import work_out
from tabletopo.sessions.records import (
    WORK_PER_LOG_BYTE,
    AnyProcedure,
    StoredOpening,
    no_such_session,
    read_record,
)
from tabletopo.sessions.snapshots import Snapshot
from tabletopo.settings import Settings
from tabletopo.store.log import Store
from tabletopo.work.sharing import SharedResults, Start
from tabletopo.work.workers import Workers

BYTES_PER_ENTRY = 1_000
BYTES_PER_EVENT = 50
"""These two are what the cache's own objects take."""
UNPICKLING_SHARE = 0.5
"""About how much of the work of a session's view it takes to load its position."""


class Update(NamedTuple):
    """What a watcher is sent: an event, or a whole session."""

    version: int
    json: bytes


@dataclass(frozen=True)
class Bookmark:
    """The last event that a watcher has. A store that fails over can lose it, and log another in its place."""

    version: int
    at: str | None = None
    """When it happened, if the watcher says."""
    record: bytes | None = None
    """Its record, if this worker read it."""

    def is_for(self, record: bytes) -> bool:
        if self.record is not None:
            return record == self.record
        return self.at is None or self.at == from_json(record)["event"]["at"]


@dataclass(frozen=True)
class _Excerpt:
    """The JSON of some of a log, and the record that comes before it."""

    documents: list[bytes]
    record_before: bytes = b""

    @property
    def size(self) -> int:
        return BYTES_PER_ENTRY + len(self.record_before) + sum(BYTES_PER_EVENT + len(each) for each in self.documents)


class _LogChanged(Exception):
    """The store no longer holds the version that was being read."""


class History:
    def __init__(self, store: Store, workers: Workers, settings: Settings) -> None:
        self._store = store
        self._workers = workers
        self._limits = settings.limits
        self._excerpts: SharedResults[_Excerpt] = SharedResults(settings.session_cache // 2, _size_of)

    async def events_after(self, session: Snapshot, bookmark: Bookmark, caller: Caller) -> list[Update]:
        """The events from a bookmark up to a snapshot. Refuses a bookmark whose event the log no longer holds."""
        after = bookmark.version
        if after > session.version:
            raise _start_again(session, bookmark)
        read = partial(self._read_events, session, after, caller.address)
        try:
            excerpt = await self._shared(_key(session, f"events {after}"), read, events_work(session, after), caller)
        except _LogChanged:
            raise _start_again(session, bookmark) from None
        if after and not bookmark.is_for(excerpt.record_before):
            raise _start_again(session, bookmark)
        return [Update(version, json) for version, json in enumerate(excerpt.documents, start=after + 1)]

    async def _read_events(self, session: Snapshot, after: int, address: str) -> _Excerpt:
        if after == session.version:
            return _Excerpt([], session.last_record)
        needs_replay = _needs_replay(session, after)
        first = 1 if needs_replay else max(1, after)
        records = await self._records_from(session, first)
        record_before = records[after - first] if after else b""
        if after == session.version - 1:
            return _Excerpt([session.last_event], record_before)
        if needs_replay:
            read = partial(_replayed_events, session.procedure, records, after, self._limits)
        else:
            read = partial(_plain_events, session, records[after - first + 1 :])
        return _Excerpt(await work_out(self._workers, read, events_work(session, after), address), record_before)

    async def view_at(self, session: Snapshot, version: int, caller: Caller) -> bytes:
        """The JSON of a session as it was."""
        if version == session.version:
            return session.view()
        work = WORK_PER_LOG_BYTE * session.log_sizes[version] + session.whole_view_work
        look = partial(_view_after, session.procedure, self._limits)
        return await self._worked_out(session, version, look, _key(session, f"view {version}"), work, caller)

    async def pack(self, session: Snapshot, caller: Caller) -> bytes:
        """The JSON of a session's `SessionPack`."""
        return await self._from_opening(session, _pack_json, caller)

    async def own_pack(self, session: Snapshot, caller: Caller) -> str | None:
        """The text of the pack that a session's creator gave, if any."""
        if not session.has_own_pack:
            return None
        return (await self._from_opening(session, _pack_text, caller)).decode()

    async def _from_opening(self, session: Snapshot, take: Callable[[StoredOpening], bytes], caller: Caller) -> bytes:
        # An opening never changes, so one read serves every version.
        key = f"{session.id} {take.__name__}".encode()
        make = partial(_taken_from_opening, session.procedure, take)
        return await self._worked_out(session, 1, make, key, WORK_PER_LOG_BYTE * session.log_sizes[1], caller)

    async def _worked_out(
        self,
        session: Snapshot,
        version: int,
        make: Callable[[list[bytes]], bytes],
        key: bytes,
        work: float,
        caller: Caller,
    ) -> bytes:
        """What `make` makes of the log up to a version."""

        async def read() -> _Excerpt:
            records = await self._records_from(session, 1)
            return _Excerpt([await work_out(self._workers, partial(make, records[:version]), work, caller.address)])

        caller.spend(work)
        try:
            excerpt = await self._shared(key, read, max(COSTLY, work), caller)
        except _LogChanged:
            raise refusal("store-unavailable", "The session's log has just changed. Try again.") from None
        return excerpt.documents[0]

    async def _shared(self, key: bytes, read: Start[_Excerpt], work: float, caller: Caller) -> _Excerpt:
        if work < COSTLY:
            return await read()
        return await caller.share(self._excerpts, key, read, work)

    async def _records_from(self, session: Snapshot, first: int) -> list[bytes]:
        """From one version up to the snapshot's."""
        if first == session.version:
            return [session.last_record]
        tail = await self._store.read(session.id, first - 1)
        if tail.length == 0:
            raise no_such_session(session.id)
        records = tail.records[: session.version - first + 1]
        if records[-1:] != [session.last_record]:
            raise _LogChanged
        return records


def events_work(session: Snapshot, after: int) -> float:
    """The units of work in reading the events after a version. The snapshot has the last one ready."""
    if after >= session.version - 1:
        return 0
    skipped = 0 if _needs_replay(session, after) else session.log_sizes[after]
    return WORK_PER_LOG_BYTE * (session.log_size - skipped) + UNPICKLING_SHARE * session.view_work


def _needs_replay(session: Snapshot, after: int) -> bool:
    return after < session.explained_version and after < session.version - 1


def _key(session: Snapshot, name: str) -> bytes:
    return sha256(f"{session.id} {name} ".encode() + session.last_record).digest()


def _size_of(excerpt: _Excerpt) -> int:
    return excerpt.size


def _plain_events(session: Snapshot, records: list[bytes]) -> list[bytes]:
    position = session.position()
    return [position.event_json(read_record(session.procedure, record).event) for record in records]


def _replayed_events(procedure: AnyProcedure, records: list[bytes], after: int, limits: Limits) -> list[bytes]:
    """The events after a version, with what the game derives for them from all that came before."""
    first_wanted = after + 1
    position = first_position(records[0], {procedure.name: procedure}, limits).after(records[1:first_wanted])
    events = [position.event_json(position.last_event)]
    for record in records[first_wanted:]:
        position = position.after([record])
        events.append(position.event_json(position.last_event))
    return events


def _view_after(procedure: AnyProcedure, limits: Limits, records: list[bytes]) -> bytes:
    return snapshots.replay(records, {procedure.name: procedure}, limits).view()


def _taken_from_opening(procedure: AnyProcedure, take: Callable[[StoredOpening], bytes], records: list[bytes]) -> bytes:
    opening = read_record(procedure, records[0]).opening
    if opening is None:
        raise ValueError("The log has no opening.")
    return take(opening)


def _pack_text(opening: StoredOpening) -> bytes:
    return (opening.pack or "").encode()


def _pack_json(opening: StoredOpening) -> bytes:
    book = opening.rules.book
    document = SessionPack(
        pack=opening.pack,
        tables=list(book.tables.values()),
        features=list(book.features.values()),
        themes=list(book.themes.values()),
    )
    return document.model_dump_json().encode()


def _start_again(session: Snapshot, bookmark: Bookmark) -> Refusal:
    message = (
        f"The log does not hold your event {bookmark.version}, as can happen when its store fails over. "
        f"Forget what you have, and start again from 0. The session is at version {session.version}."
    )
    return refusal(
        "stale-version", message, rule="start-again", where="after", measured=bookmark.version, limit=session.version
    )
