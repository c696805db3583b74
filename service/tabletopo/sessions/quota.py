"""How much of the store one address may fill. A session counts against the address that created it."""

import math
from dataclasses import dataclass
from hashlib import sha256

from tabletopo.faults import refusal
from tabletopo.sessions.snapshots import Snapshot
from tabletopo.settings import Settings
from tabletopo.store.log import Store

BLOCK = 32 * 1024
"""A log is counted in whole blocks, so that most moves need no call to the store for its quota."""
SECONDS_IN_A_DAY = 24 * 60 * 60
ACCOUNT_DIGITS = 16
NO_LIMIT = 2**53

CREATION = "created"
"""The request under which the receipt of a log's first record is filed."""


@dataclass(frozen=True)
class Creator:
    """Who made a session. It is kept in the first record's receipt, which version 1.0 stores and never reads."""

    account: str
    token_hash: str

    @property
    def receipt(self) -> str:
        return f"1 {self.account} {self.token_hash}"


def creator_in(receipt: str | None) -> Creator | None:
    """None for a session of version 1.0."""
    words = (receipt or "").split()[1:]
    return Creator(*words) if words else None


def account_of(address: str) -> str:
    return sha256(address.encode()).hexdigest()[:ACCOUNT_DIGITS]


def needs_holding(before: Snapshot, after: Snapshot) -> bool:
    """Whether a move took the log into another block, or its expiry into another day."""
    return _counted_size(before) != _counted_size(after) or _day_of_expiry(before) != _day_of_expiry(after)


async def hold(store: Store, creator: Creator, session: Snapshot, settings: Settings, *, may_refuse: bool) -> None:
    """Count a session's size until the end of its last day."""
    most = settings.quota if settings.quota and may_refuse else NO_LIMIT
    seconds = settings.session_seconds + min(settings.session_seconds, SECONDS_IN_A_DAY)
    if not await store.hold(creator.account, session.id, _counted_size(session), seconds, most):
        message = (
            f"The sessions, packs and boards from this address fill its quota of {most:,} bytes. "
            "Delete some sessions, or wait until they expire. Every session can still finish."
        )
        raise refusal("over-quota", message, limit=most)


def _counted_size(session: Snapshot) -> int:
    return BLOCK * math.ceil(session.log_size / BLOCK)


def _day_of_expiry(session: Snapshot) -> str:
    return session.expires_at.partition("T")[0]
