"""A session at one version, worked out from its log."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tabletopo.dice.stream import commitment
from tabletopo.limits import Limits
from tabletopo.procedures.actions import FinishAction
from tabletopo.procedures.events import Event
from tabletopo.procedures.procedure import Choice, Opening
from tabletopo.sessions.documents import Player, SeedSource, Session
from tabletopo.sessions.events import Renamed, SeatClaimed, SeatEvent
from tabletopo.sessions.records import AnyProcedure, Procedures, Record, procedure_of, read_record, time_text
from tabletopo.sessions.seating import Seating


@dataclass(frozen=True)
class Position:
    procedure: AnyProcedure
    opening: Opening[Any]
    seed_source: SeedSource
    has_own_pack: bool
    limits: Limits
    seating: Seating
    state: Any
    last_event: Event
    """With what the game derives for it."""
    version: int = 0
    size: int = 0
    """The bytes in its log."""
    expires_at: str = ""
    played_version: int = 1
    """Since this version, players have only joined or given their names."""
    explained_version: int = 0
    """That of the last event for which the game derived something."""
    finished_version: int | None = None

    @cached_property
    def waiting_for(self) -> list[int]:
        return self.procedure.waiting_for(self.state)

    @property
    def finished(self) -> bool:
        return self.finished_version is not None

    @property
    def closed(self) -> bool:
        """Whether nothing more can happen in its game. Players can still join, and give their names."""
        return self.finished and not self.procedure.has_loose_ends(self.state)

    @property
    def full(self) -> bool:
        """Whether only `finish` can still be logged."""
        return self.version >= self.limits.max_events or self.size >= self.limits.max_session_bytes

    @cached_property
    def choices(self) -> list[Choice]:
        """Withdrawing and declining are not offered: a client of version 1.0 could not read such an action."""
        if self.finished:
            return []
        finishes = [
            Choice(id=f"finish-{seat}", seat=seat, label="Ask to finish", action=FinishAction())
            for seat in self.opening.seats
            if seat not in self.seating.finishing
        ]
        return finishes if self.full else self.procedure.choices(self.opening, self.state, finishes)

    def view(self, *, hide_seed: bool = False) -> Session:
        """All that anyone may see. `hide_seed` is for the preview of an end that has not come."""
        opening = self.opening
        return Session(
            id=opening.id,
            procedure=self.procedure.name,
            status="finished" if self.finished else "active",
            version=self.version,
            players=[self._player(seat) for seat in opening.seats],
            waiting_for=self.waiting_for,
            finishing=[] if self.finished else list(self.seating.finishing),
            finish_alone_after=self.seating.finish_alone_after,
            finished_alone_by=self.seating.finished_alone,
            choices=self.choices,
            commitment=commitment(opening.seed),
            seed=opening.seed if self.finished and not hide_seed else None,
            seed_source=self.seed_source,
            expires_at=self.expires_at,
            state=self.procedure.view(replace(opening, seed="") if hide_seed else opening, self.state),
        )

    def event_json(self, event: Event) -> bytes:
        """One of its events so far, as watchers get it."""
        finished = self.finished_version is not None and event.version >= self.finished_version
        return self.procedure.shown(self.state, event).but(finished=finished).model_dump_json().encode()

    def _player(self, seat: int) -> Player:
        seating = self.seating
        alone_from = None if self.finished else seating.alone_from(seat)
        return Player(
            seat=seat,
            name=seating.names.get(seat),
            claimed=seat in seating.claimed,
            can_finish_alone_at=time_text(math.ceil(alone_from)) if alone_from else None,
        )

    def after(self, records: Sequence[bytes]) -> "Position":
        position = self
        for stored in records:
            record = read_record(self.procedure, stored)
            position = position._after_event(record.event)._with_record(record, len(stored))
        return position

    def _after_event(self, event: Event) -> "Position":
        version = self.version + 1
        if isinstance(event, Renamed | SeatClaimed):
            return replace(self, last_event=event)
        if isinstance(event, SeatEvent):
            return replace(self, last_event=event, played_version=version)
        explained = self.procedure.explained(self.state, event)
        return replace(
            self,
            state=self.procedure.apply(self.state, event),
            last_event=explained or event,
            played_version=version,
            explained_version=version if explained else self.explained_version,
        )

    def _with_record(self, record: Record, size: int) -> "Position":
        """Count a record whose event the game has already been given."""
        version = self.version + 1
        seating = self.seating.after(record)
        if record.clock is not None:
            seating = seating.awaiting(self.waiting_for, record.event.seat, record.clock)
        return replace(
            self,
            seating=seating,
            version=version,
            size=self.size + size,
            expires_at=record.expires_at,
            finished_version=self.finished_version or (None if self.waiting_for else version),
        )


def first_position(first_record: bytes, procedures: Procedures, limits: Limits) -> Position:
    procedure = procedure_of(first_record, procedures)
    record = read_record(procedure, first_record)
    stored = record.opening
    if stored is None:
        raise ValueError("The log has no opening.")
    position = Position(
        procedure=procedure,
        opening=Opening(stored.id, stored.seed, stored.rules),
        seed_source=stored.seed_source,
        has_own_pack=stored.pack is not None,
        limits=limits,
        seating=Seating(stored.token_hashes, stored.finish_alone_after),
        state=procedure.start(stored.rules),
        last_event=record.event,
    )
    return position._with_record(record, len(first_record))
