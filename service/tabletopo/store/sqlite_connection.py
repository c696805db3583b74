"""A connection to SQLite on a thread of its own, which is opened anew after any failure."""

import asyncio
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

from tabletopo.store.log import unavailable
from tabletopo.store.patience import Patience
from tabletopo.store.sqlite_tables import SCHEMA

T = TypeVar("T")

LOCK_WAIT = 1.5
"""Seconds for which SQLite waits for another process's lock."""
PATIENCE = LOCK_WAIT + 0.2
"""Seconds without any answer after which calls are refused."""
WAL_RETRY = 0.05
"""Seconds between tries to turn on the write-ahead log."""

_creating = threading.Lock()
"""Closing any descriptor of a file drops all of the process's locks on it, so no thread opens it during its making."""


class SqliteConnection:
    def __init__(self, path: Path, transactions: Literal["DEFERRED", "IMMEDIATE"]) -> None:
        self._path = path
        self._begin = f"BEGIN {transactions}"
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._patience = Patience(PATIENCE)
        self._db: sqlite3.Connection | None = None

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do the work in one transaction, after the calls that came before it."""
        abandoned = threading.Event()
        try:
            async with self._patience.waiting():
                return await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work, abandoned)
        except TimeoutError:
            abandoned.set()
            raise unavailable("SQLite is locked, or too slow") from None
        except OSError as error:
            raise unavailable(f"SQLite cannot be used ({error.strerror})") from None
        except sqlite3.Error as error:
            raise unavailable(f"SQLite cannot be used ({error})") from None

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._disconnect)
        self._thread.shutdown()

    def _transact(self, work: Callable[[sqlite3.Connection], T], abandoned: threading.Event) -> T:
        try:
            if self._db is None:
                self._db = _connect(self._path)
            with self._db:
                self._db.execute(self._begin)
                if abandoned.is_set():
                    # The lock came too late. The caller has been refused, so nothing may be stored.
                    raise CancelledError
                return work(self._db)
        except sqlite3.Error:
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    with _creating, suppress(FileExistsError):
        # The file holds hidden seeds, so only its owner may read it.
        path.touch(mode=0o600, exist_ok=False)
    _refuse_read_only(path)

    db = sqlite3.connect(path, timeout=LOCK_WAIT, isolation_level=None)
    try:
        _turn_on_wal(db)
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")
        db.executescript(SCHEMA)
    except sqlite3.Error:
        db.close()
        raise
    return db


def _refuse_read_only(path: Path) -> None:
    """SQLite would open it read-only for good, and leave side files that stay so once the file is writable again."""
    for suffix in ("", "-wal", "-shm"):
        file = path.with_name(path.name + suffix)
        if file.exists() and not os.access(file, os.W_OK):
            raise sqlite3.OperationalError(f"{file.name} is read-only")


def _turn_on_wal(db: sqlite3.Connection) -> None:
    """Two connections may try this at once on a new file, and SQLite does not wait for that lock."""
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(WAL_RETRY)
