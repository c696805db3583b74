"""Sessions in the store: each action applied exactly once, and each watcher told of every event."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial

from tabletopo.faults import Refusal, quoted, refusal
from tabletopo.operations.sessions import turns
from tabletopo.operations.sessions.documents import Session, SessionEvent
from tabletopo.operations.sessions.folding import Folded, Record, fold, record_of
from tabletopo.operations.workshop import Workshop
from tabletopo.settings import Settings
from tabletopo.store.log import Store

REMEMBERED = 128
REMEMBERED_BYTES = 4 * 1024 * 1024
LOOK_AGAIN = 30
"""Seconds after which a watcher reads the log unasked, in case it has expired."""
QUICK_FOLD = 30_000
"""The bytes of log that may be folded on the event loop."""


class Ledger:
    """What it remembers only saves work: it is checked against the store on every use."""

    def __init__(self, store: Store, workshop: Workshop, settings: Settings) -> None:
        self._store, self._workshop, self._settings = store, workshop, settings
        self._known: OrderedDict[str, Folded] = OrderedDict()
        self._viewing: dict[int, asyncio.Task[Session]] = {}
        self._seconds = settings.session_days * 24 * 60 * 60
        self.draining = False

    def drain(self) -> None:
        """End every wait, so that the server can stop."""
        self.draining = True
        self._store.wake()

    async def create(self, first: bytes) -> Session:
        session = await self._workshop.at_table(partial(fold, [first], self._settings))
        view = await self.view(session)
        await self._store.append(session.opening.id, 0, first, "created", "1", self._seconds)
        self._remember(session)
        return view

    async def load(self, session_id: str) -> Folded:
        return (await self._read(session_id))[0]

    async def _read(self, session_id: str, request: str = "") -> tuple[Folded, str | None]:
        known = self._known.get(session_id)
        tail = await self._store.read(session_id, known.version - 1 if known else 0, request)
        if known and tail.records[:1] != [known.last]:
            # The store has lost what was remembered, as after a failover.
            known, tail = None, await self._store.read(session_id, 0, request)
            self._known.pop(session_id, None)
        if not tail.length:
            raise refusal("not-found", f"There is no session {quoted(session_id)}. It may have expired.", where="id")
        if (latest := self._known.get(session_id)) and latest.last == tail.records[-1]:
            return self._remember(latest), tail.receipt
        work = partial(known.then, tail.records[1:]) if known else partial(fold, tail.records, self._settings)
        session = work() if sum(map(len, tail.records)) < QUICK_FOLD else await self._workshop.at_table(work)
        return self._remember(session), tail.receipt

    def _remember(self, session: Folded) -> Folded:
        key = session.opening.id
        if (known := self._known.get(key)) is None or known.version < session.version:
            self._known[key] = session
            while len(self._known) > 1 and (
                len(self._known) > REMEMBERED or sum(each.size for each in self._known.values()) > REMEMBERED_BYTES
            ):
                self._known.pop(next(other for other in self._known if other != key))
        self._known.move_to_end(key)
        return known if known and known.last == session.last else session

    async def view(self, session: Folded) -> Session:
        """Many watchers wake at once, and share one working-out."""
        if "view" in vars(session):
            return session.view
        if (key := id(session)) not in self._viewing:
            self._viewing[key] = asyncio.create_task(self._workshop.at_table(lambda: session.view))
            self._viewing[key].add_done_callback(lambda _: self._viewing.pop(key))
        return await asyncio.shield(self._viewing[key])

    async def act(self, request: turns.ActRequest, token: str | None) -> Session:
        # The receipt is filed under the token's hash, so that it can be read along with the log.
        filed = f"{turns.token_hash(token or '')[:16]}/{request.request_id}"
        while True:
            session, receipt = await self._read(request.id, filed)
            seat = turns.seat_of(session, token)
            if receipt:
                return await self._repeat(session, request, receipt)
            after = await self._after(session, seat, request)
            # The answer is made first, so that nothing can fail once the action is stored.
            view = await self.view(after)
            if request.dry_run:
                return view
            receipt = f"{after.version} {request.digest}"
            if await self._store.append(request.id, session.version, after.last, filed, receipt, self._seconds):
                self._remember(after)
                return view

    async def _after(self, session: Folded, seat: int, request: turns.ActRequest) -> Folded:
        settings, version = self._settings, session.version + 1

        def step() -> Folded | None:
            if turns.completes(session, action := turns.action_meant(session, seat, request)):
                return None
            after = session.then([record_of(turns.event_for(session, seat, action), version, seat, settings)])
            if request.dry_run and after.finished:
                raise refusal("illegal", "A dry run cannot finish a session.", rule="dry-run", where="dryRun")
            return after

        if after := await self._workshop.at_table(step):
            return after
        event = await self._workshop.in_process(partial(session.procedure.complete, session.opening, session.state))
        return await self._workshop.at_table(partial(session.then, [record_of(event, version, seat, settings)]))

    async def _repeat(self, session: Folded, request: turns.ActRequest, receipt: str) -> Session:
        version, digest = receipt.split()
        if digest != request.digest:
            message = "This requestId was already used for another action. Use a new one."
            raise refusal("request-reused", message, where="requestId")
        if session.version != int(version):
            records = (await self._store.read(request.id)).records[: int(version)]
            session = await self._workshop.at_table(partial(fold, records, self._settings))
        return await self.view(session)

    async def events(self, session: Folded, after: int) -> list[SessionEvent]:
        if after >= session.version:
            return []
        records = [session.last]
        if after < session.version - 1:
            records = (await self._store.read(session.opening.id, after)).records[: session.version - after]

        def parsed() -> list[SessionEvent]:
            return [Record.model_validate_json(record).event for record in records]

        return parsed() if sum(map(len, records)) < QUICK_FOLD else await self._workshop.in_thread(parsed)

    def check_room_to_watch(self) -> None:
        if self._store.watching >= self._settings.max_watchers:
            raise refusal(
                "overloaded", "Too many are watching sessions. Try again shortly.", limit=self._store.watching
            )

    async def wait(self, session_id: str, after: int | None, seconds: float) -> Folded:
        """The session once it has passed a version, or has finished, or the time is up."""
        if after is None or not seconds:
            return await self.load(session_id)
        deadline = asyncio.get_running_loop().time() + seconds
        self.check_room_to_watch()
        with self._store.watch(session_id) as changed:
            while True:
                changed.clear()
                session = await self.load(session_id)
                if session.version > after or session.finished or self.draining or not await _woken(changed, deadline):
                    return session

    async def follow(self, session_id: str, after: int) -> AsyncGenerator[SessionEvent, None]:
        """Every later event, once and in order, until the session ends. It sits out an outage of the store."""
        clock = asyncio.get_running_loop().time
        with self._store.watch(session_id) as changed:
            while not self.draining:
                changed.clear()
                try:
                    session = await self.load(session_id)
                    events = await self.events(session, after)
                except Refusal as refused:
                    if refused.code == "not-found":
                        raise
                    await asyncio.sleep(0.5)
                    continue
                for event in events:
                    yield event
                    after = event.version
                if session.finished:
                    return
                await _woken(changed, clock() + LOOK_AGAIN)


async def _woken(changed: asyncio.Event, deadline: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            return await changed.wait()
    return False
