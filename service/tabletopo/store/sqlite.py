"""Logs and documents in one SQLite file, which several workers on one machine can share."""

import asyncio
from contextlib import suppress
from pathlib import Path

from tabletopo.faults import Refusal
from tabletopo.store import sqlite_tables as tables
from tabletopo.store.log import Store, Tail
from tabletopo.store.sqlite_connection import SqliteConnection

POLL = 0.05
"""Seconds between two looks for what other workers have written."""


class SqliteStore(Store):
    name = "SQLite"

    def __init__(self, folder: Path) -> None:
        super().__init__()
        path = folder / "sessions.sqlite3"
        # With a connection of their own, reads wait neither for the disk nor for another process's lock.
        self._reader = SqliteConnection(path, "DEFERRED")
        self._writer = SqliteConnection(path, "IMMEDIATE")

    async def read(self, log: str, skip: int = 0, request: str = "") -> Tail:
        return await self._reader.run(lambda db: tables.read(db, log, skip, request))

    async def append(self, log: str, length: int, record: bytes, request: str, receipt: str, seconds: float) -> bool:
        added = await self._writer.run(lambda db: tables.append(db, log, length, record, request, receipt, seconds))
        if added:
            self._note_length(log, length + 1)
        return added

    async def delete(self, log: str) -> None:
        await self._writer.run(lambda db: tables.delete(db, log))
        self.wake(log)

    async def put_document(self, key: str, content: bytes, seconds: float) -> bool:
        return await self._writer.run(lambda db: tables.put_document(db, key, content, seconds))

    async def get_document(self, key: str, renew_for: float | None = None) -> bytes | None:
        content = await self._reader.run(lambda db: tables.get_document(db, key))
        if content is not None and renew_for is not None:
            with suppress(Refusal):
                await self._writer.run(lambda db: tables.renew_document(db, key, renew_for))
        return content

    async def delete_document(self, key: str) -> None:
        await self._writer.run(lambda db: tables.delete_document(db, key))

    async def hold(self, account: str, item: str, size: int, seconds: float, most: int) -> bool:
        return await self._writer.run(lambda db: tables.hold(db, account, item, size, seconds, most))

    async def release(self, account: str, item: str) -> None:
        await self._writer.run(lambda db: tables.release(db, account, item))

    async def _probe(self) -> None:
        await self._writer.run(tables.probe)

    async def _listen(self) -> None:
        polled_version = None
        while True:
            await asyncio.sleep(POLL)
            if not self._watchers:
                continue
            with suppress(Refusal):
                version = await self._reader.run(tables.data_version)
                if version != polled_version:
                    await self._poll()
                    polled_version = version

    async def _poll(self) -> None:
        watched = list(self._watchers)
        lengths = await self._reader.run(lambda db: {log: tables.length_of(db, log) for log in watched})
        for log, length in lengths.items():
            self._note_length(log, length)

    async def close(self) -> None:
        await super().close()
        await self._reader.close()
        await self._writer.close()
