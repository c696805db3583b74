"""Changing sessions in the store. Each action is applied exactly once."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from tabletopo.faults import Refusal, refusal
from tabletopo.jobs import Job
from tabletopo.procedures.procedure import Rules
from tabletopo.sessions import join_codes, quota, snapshots, tokens
from tabletopo.sessions.beginning import Arrangements, Begun, begin
from tabletopo.sessions.callers import Caller
from tabletopo.sessions.documents import JoinCode
from tabletopo.sessions.join_codes import Joining
from tabletopo.sessions.processes import make_move, work_out
from tabletopo.sessions.reader import Reader
from tabletopo.sessions.records import AnyProcedure, no_such_session
from tabletopo.sessions.snapshots import Claim, Snapshot
from tabletopo.sessions.turns import Move
from tabletopo.settings import Settings
from tabletopo.store.log import Store
from tabletopo.work.queue import Lines
from tabletopo.work.workers import Workers

Result = TypeVar("Result")

TOKEN_DIGITS_IN_A_RECEIPT = 16
MOST_WAITING_MOVES = 64
"""In one session. Its seats take turns, so more than a few are all retries or all stale."""
SECONDS_IN_A_MINUTE = 60
PAST_EVERY_RECORD = 2**31


class Ledger:
    def __init__(self, store: Store, reader: Reader, workers: Workers, settings: Settings) -> None:
        self._store = store
        self._reader = reader
        self._workers = workers
        self._settings = settings
        self._moves = Lines(places=1)

    async def create(
        self, procedure: AnyProcedure, rules: Job[Rules], asked: Arrangements, address: str
    ) -> tuple[Begun, list[JoinCode]]:
        call = partial(begin, procedure, rules.run, asked, self._settings)
        begun = await work_out(self._workers, call, rules.work, address)
        # The codes come first, so that nothing can fail once the session is stored.
        codes = [await self.invite(begun.session, seat) for seat in asked.invited]
        creator = quota.Creator(quota.account_of(address), tokens.token_hash(begun.creator_token))
        # A caller who left halfway would otherwise leave quota held for a session that is not there.
        await asyncio.shield(self._store_new(begun.session, creator))
        return begun, codes

    async def _store_new(self, session: Snapshot, creator: quota.Creator) -> None:
        await quota.hold(self._store, creator, session, self._settings, may_refuse=True)
        try:
            # The id is new, so the log has moved on only where a first try was stored and its reply was lost.
            await self._append(session, quota.CREATION, creator.receipt)
        except Refusal:
            with suppress(Refusal):
                await self._store.release(creator.account, session.id)
            raise

    async def delete(self, session_id: str, token: str | None) -> None:
        creator = await self._creator_of(session_id)
        if creator is None or not tokens.matches(token, creator.token_hash):
            message = "Deleting a session needs its creatorToken, as `Authorization: Bearer <token>`."
            raise refusal("bad-token", message)
        await asyncio.shield(self._remove(session_id, creator))

    async def _remove(self, session_id: str, creator: quota.Creator) -> None:
        # Were this first release left out and the second to fail, a retry would find no session to free.
        await self._store.release(creator.account, session_id)
        await self._store.delete(session_id)
        self._reader.forget(session_id)
        # A move may have held the quota again meanwhile. One that does so from now on finds the log gone.
        await self._store.release(creator.account, session_id)

    async def invite(self, session: Snapshot, seat: int) -> JoinCode:
        seconds = self._settings.join_code_minutes * SECONDS_IN_A_MINUTE
        return await join_codes.invite(self._store, session, seat, seconds)

    async def join(self, joining: Joining, name: str | None, caller: Caller) -> Snapshot:
        """The session once the seat is this device's. A retry gets it as it then stands."""
        return await self._in_turn(joining.invitation.session_id, partial(self._try_to_join, joining, name, caller))

    async def _try_to_join(self, joining: Joining, name: str | None, caller: Caller) -> Snapshot | None:
        seat = joining.invitation.seat
        before = await self._reader.load(joining.invitation.session_id, caller.address)
        if tokens.matches(joining.token, before.token_hashes[seat - 1]):
            return before
        joining.check(before)
        claim = Claim(seat, tokens.token_hash(joining.token), name)
        play = partial(snapshots.claim, before, claim, self._settings.session_days)
        after = await make_move(self._workers, play, caller)
        stored = await self._store_move(before, after, f"claim/{after.version}", str(after.version))
        return after if stored else None

    async def act(self, move: Move, caller: Caller) -> bytes:
        """The JSON of the session after a move."""
        return await self._in_turn(move.session_id, partial(self._try_to_act, move, caller))

    async def _in_turn(self, session_id: str, attempt: Callable[[], Awaitable[Result | None]]) -> Result:
        """A table makes one move at a time, so it never holds more than one process.

        An attempt gives None if another worker's move was stored first.
        """
        if self._moves.length(session_id) >= MOST_WAITING_MOVES:
            message = "Too many actions wait in this session. Try again shortly."
            raise refusal("overloaded", message, limit=MOST_WAITING_MOVES)
        async with self._moves.turn(session_id):
            while True:
                result = await attempt()
                if result is not None:
                    return result

    async def _try_to_act(self, move: Move, caller: Caller) -> bytes | None:
        # The receipt is filed under the token's hash, so that it can be read along with the log.
        request = f"{tokens.token_hash(caller.token)[:TOKEN_DIGITS_IN_A_RECEIPT]}/{move.request_id}"
        before, receipt = await self._reader.load_with_receipt(move.session_id, request, caller.address)
        seat = tokens.seat_of(caller.token, before.token_hashes)
        if receipt:
            return await self._first_answer(before, move, receipt, caller)
        # The answer is made first, so that nothing can fail once the move is stored.
        play = partial(snapshots.play, before, seat, move, self._settings.session_days)
        after = await make_move(self._workers, play, caller)
        if move.dry_run or await self._store_move(before, after, request, f"{after.version} {move.digest}"):
            return after.view()
        return None

    async def _first_answer(self, session: Snapshot, move: Move, receipt: str, caller: Caller) -> bytes:
        version, digest = receipt.split()
        if digest != move.digest:
            message = "This requestId was already used for another action. Use a new one."
            raise refusal("request-reused", message, where="requestId")
        return await self._reader.history.view_at(session, int(version), caller)

    async def _store_move(self, before: Snapshot, after: Snapshot, request: str, receipt: str) -> bool:
        creator = await self._creator_of(before.id) if quota.needs_holding(before, after) else None
        if creator is None:
            return await self._append(after, request, receipt)
        return await asyncio.shield(self._hold_and_append(creator, after, request, receipt))

    async def _hold_and_append(self, creator: quota.Creator, session: Snapshot, request: str, receipt: str) -> bool:
        await quota.hold(self._store, creator, session, self._settings, may_refuse=not session.is_ending)
        stored = await self._append(session, request, receipt)
        if not stored and (await self._store.read(session.id, PAST_EVERY_RECORD)).length == 0:
            # It was deleted meanwhile.
            await self._store.release(creator.account, session.id)
        return stored

    async def _creator_of(self, session_id: str) -> quota.Creator | None:
        tail = await self._store.read(session_id, PAST_EVERY_RECORD, quota.CREATION)
        if tail.length == 0:
            raise no_such_session(session_id)
        return quota.creator_in(tail.receipt)

    async def _append(self, session: Snapshot, request: str, receipt: str) -> bool:
        """Store a session's last record, unless the log has moved on."""
        seconds = self._settings.session_seconds
        length = session.version - 1
        with self._reader.storing(session):
            stored = await self._store.append(session.id, length, session.last_record, request, receipt, seconds)
        if stored:
            self._reader.remember(session)
        return stored
