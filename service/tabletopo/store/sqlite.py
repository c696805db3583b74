"""Logs in one SQLite file, which several workers on one machine can share."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from tabletopo.faults import Refusal
from tabletopo.store.log import Store, Tail

T = TypeVar("T")

POLL = 0.05
PATIENCE = 1.5
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS logs (id TEXT PRIMARY KEY, length INTEGER NOT NULL, expires REAL NOT NULL);
CREATE INDEX IF NOT EXISTS logs_by_expiry ON logs (expires);
CREATE TABLE IF NOT EXISTS records (
    log TEXT NOT NULL REFERENCES logs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record BLOB NOT NULL,
    request TEXT NOT NULL,
    receipt TEXT NOT NULL,
    PRIMARY KEY (log, number),
    UNIQUE (log, request)
);
"""


def _length(db: sqlite3.Connection, log: str) -> int:
    row = db.execute("SELECT length FROM logs WHERE id = ? AND expires > ?", (log, time.time())).fetchone()
    return int(row[0]) if row else 0


def _receipt(db: sqlite3.Connection, log: str, request: str) -> str | None:
    row = db.execute("SELECT receipt FROM records WHERE log = ? AND request = ?", (log, request)).fetchone()
    return str(row[0]) if row else None


class SqliteStore(Store):
    name = "SQLite"

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._path = folder / "sessions.sqlite3"
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._db: sqlite3.Connection | None = None

    def _open(self) -> sqlite3.Connection:
        # The file holds hidden seeds, so only its owner may read it.
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch(mode=0o600)
        db = sqlite3.connect(self._path, timeout=PATIENCE, isolation_level=None)
        try:
            # Two workers that start together may both try to turn on WAL, and SQLite does not wait for that lock.
            for _ in range(10):
                with suppress(sqlite3.OperationalError):
                    return db.executescript(_SCHEMA).connection
                time.sleep(POLL)
            return db.executescript(_SCHEMA).connection
        except sqlite3.Error:
            db.close()
            raise

    async def _run(self, work: Callable[[sqlite3.Connection], T], mode: str = "DEFERRED") -> T:
        def transaction() -> T:
            self._db = self._db or self._open()
            with self._db as db:
                db.execute(f"BEGIN {mode}")
                return work(db)

        try:
            async with asyncio.timeout(PATIENCE + 0.2):
                return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)
        except TimeoutError:
            raise self.unavailable("is locked, or too slow") from None
        except (sqlite3.Error, OSError) as error:
            raise self.unavailable(f"cannot be used ({getattr(error, 'strerror', error)})") from None

    async def read(self, log: str, skip: int = 0, request: str = "") -> Tail:
        def work(db: sqlite3.Connection) -> Tail:
            if not (length := _length(db, log)):
                return Tail(0, [], None)
            rows = db.execute("SELECT record FROM records WHERE log = ? AND number > ? ORDER BY number", (log, skip))
            return Tail(length, [row[0] for row in rows], _receipt(db, log, request))

        return await self._run(work)

    async def append(self, log: str, length: int, record: bytes, request: str, receipt: str, seconds: float) -> bool:
        def work(db: sqlite3.Connection) -> bool:
            if length == 0:
                db.execute(
                    "DELETE FROM logs WHERE id IN (SELECT id FROM logs WHERE expires <= ? LIMIT 20)", (time.time(),)
                )
            if _length(db, log) != length or _receipt(db, log, request):
                return False
            upsert = "INSERT INTO logs VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET length = ?, expires = ?"
            db.execute(upsert, (log, *(length + 1, time.time() + seconds) * 2))
            db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?)", (log, length + 1, record, request, receipt))
            return True

        if added := await self._run(work, "IMMEDIATE"):
            self.wake(log)
        return added

    async def check(self) -> None:
        await self._run(_data_version, "IMMEDIATE")

    async def _listen(self) -> None:
        lengths: dict[str, int] = {}
        seen = None
        while True:
            await asyncio.sleep(POLL)
            with suppress(Refusal):
                if self._watchers and seen != (stamp := await self._run(_data_version)):
                    before, lengths, seen = lengths, await self._lengths(), stamp
                    for log in (log for log, length in lengths.items() if before.get(log) != length):
                        self.wake(log)

    async def _lengths(self) -> dict[str, int]:
        watched = list(self._watchers)
        return await self._run(lambda db: {log: _length(db, log) for log in watched})

    async def close(self) -> None:
        await super().close()
        if self._db:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._db.close)
        self._thread.shutdown()


def _data_version(db: sqlite3.Connection) -> int:
    """A number that changes whenever another connection commits."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])
