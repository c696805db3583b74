"""Saving and fetching packs and boards, each of which lives on for as long as it is used."""

import asyncio
from contextlib import suppress
from functools import partial

from cachetools import TTLCache

from tabletopo.faults import Refusal, quoted, refusal
from tabletopo.saved.records import Record, read_record, write_record
from tabletopo.saved_ids import Stored, content_id
from tabletopo.sessions.quota import NO_LIMIT, account_of
from tabletopo.settings import Settings
from tabletopo.store.log import Store
from tabletopo.work.sharing import SharedWork

SHARE_OF_QUOTA = 0.75
"""Saving stops at this share of an address's quota. What is saved cannot be deleted, and must not shut out sessions."""
BYTES_BESIDES_CONTENT = 1_000
"""What the records of a document take, in the store or in the cache."""
CACHE_BYTES = 16 * 1024 * 1024
LONGEST_CACHED = 60 * 60
"""Seconds. Only a fetch from the store renews a document, so a worker must not answer from memory for ever."""
CACHED_SHARE_OF_A_LIFE = 0.1


class Archive:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        cached_seconds = min(LONGEST_CACHED, CACHED_SHARE_OF_A_LIFE * settings.saved_seconds)
        # A document's last use may be the last moment at which it was cached.
        self._seconds = settings.saved_seconds + cached_seconds
        self._cache: TTLCache[str, bytes] = TTLCache(CACHE_BYTES, cached_seconds, getsizeof=_size_of)
        self._fetches: SharedWork[bytes | None] = SharedWork()

    async def save(self, sort: Stored, content: bytes, address: str) -> str:
        """Its id. What is there already is only renewed, and takes nothing of this address's quota."""
        saved_id = content_id(sort, content)
        key = _key(sort, saved_id)
        if await self._fetch_and_renew(key) is None:
            # A caller who left halfway would otherwise leave quota held for a document that is not there.
            await asyncio.shield(self._add(key, Record(account_of(address), content)))
        return saved_id

    async def fetch(self, sort: Stored, saved_id: str, where: str) -> bytes:
        """The content under an id, which counts as a use. `where` is the field that gave the id."""
        key = _key(sort, saved_id)
        content = self._cache.get(key) or await self._fetches.get(key, partial(self._fetch_and_renew, key))
        if content is None:
            message = f"There is no saved {sort} {quoted(saved_id)}. It may have expired."
            raise refusal("not-found", message, rule="unknown-id", where=where)
        return content

    async def _fetch_and_renew(self, key: str) -> bytes | None:
        stored = await self._store.get_document(key, renew_for=self._seconds)
        if stored is None:
            return None
        record = read_record(stored)
        # A store that takes no writes can still be read.
        with suppress(Refusal):
            await self._hold(key, record, NO_LIMIT)
        if _size_of(record.content) <= CACHE_BYTES:
            self._cache[key] = record.content
        return record.content

    async def _add(self, key: str, record: Record) -> None:
        most = int(SHARE_OF_QUOTA * self._settings.quota) if self._settings.quota else NO_LIMIT
        if not await self._hold(key, record, most):
            message = (
                f"What this address has stored leaves no room for this within {most:,} bytes, the part of its quota "
                "that saving may fill. Delete some sessions, or send the pack or the layout with each call."
            )
            raise refusal("over-quota", message, limit=most)
        is_stored = False
        try:
            is_stored = await self._store.put_document(key, write_record(record), self._seconds)
        finally:
            if not is_stored:
                with suppress(Refusal):
                    await self._store.release(record.account, key)
        if not is_stored:
            # The same was saved meanwhile, perhaps by this very address. A fetch holds it against whoever was first.
            await self._fetch_and_renew(key)

    async def _hold(self, key: str, record: Record, most: int) -> bool:
        return await self._store.hold(record.account, key, _size_of(record.content), self._seconds, most)


def _key(sort: Stored, saved_id: str) -> str:
    return f"{sort}:{saved_id}"


def _size_of(content: bytes) -> int:
    return BYTES_BESIDES_CONTENT + len(content)
