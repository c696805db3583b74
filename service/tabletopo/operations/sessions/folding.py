"""A stored log, folded into the session that it describes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from tabletopo.dice.stream import commitment
from tabletopo.faults import refusal
from tabletopo.model import Model
from tabletopo.operations.sessions.documents import Choice, ProcedureName, Session, SessionEvent
from tabletopo.operations.sessions.procedure import FORMAT, Opening, Procedure
from tabletopo.operations.sessions.terrain_setup import TerrainSetup
from tabletopo.operations.sessions.toxic_river import ToxicRiver
from tabletopo.operations.sessions.warlord_terrain import WarlordTerrain
from tabletopo.procedures.actions import FinishAction
from tabletopo.procedures.events import Event
from tabletopo.settings import Settings

PROCEDURES: dict[ProcedureName, Procedure[Any]] = {
    "terrain-setup": TerrainSetup(),
    "toxic-river": ToxicRiver(),
    "warlord-terrain": WarlordTerrain(),
}


class Record(Model):
    """One event as it is stored."""

    event: SessionEvent
    expires_at: str
    opening: Opening | None = None


def record_of(
    event: Event, version: int, seat: int | None, settings: Settings, opening: Opening | None = None
) -> bytes:
    now = datetime.now(UTC)
    at, expires = (f"{each:%Y-%m-%dT%H:%M:%S}Z" for each in (now, now + timedelta(days=settings.session_days)))
    stamped: Any = event.but(version=version, at=at, seat=seat)
    record = Record(event=stamped, expires_at=expires, opening=opening)
    return record.model_dump_json().encode()


@dataclass(frozen=True)
class Folded:
    """A session at one version."""

    opening: Opening
    state: Any
    version: int
    size: int
    last: bytes
    expires_at: str
    settings: Settings

    @property
    def procedure(self) -> Procedure[Any]:
        return PROCEDURES[self.opening.procedure]

    @cached_property
    def waiting_for(self) -> list[int]:
        return self.procedure.waiting_for(self.state)

    @property
    def finished(self) -> bool:
        return not self.waiting_for

    @property
    def full(self) -> bool:
        """Whether only `finish` can still be logged."""
        return self.version >= self.settings.max_events or self.size >= self.settings.max_session_bytes

    @cached_property
    def choices(self) -> list[Choice]:
        undecided = [seat for seat in self.opening.seats if seat not in self.state.finishing and not self.finished]
        finishes = [Choice(id=f"finish-{n}", seat=n, label="Ask to finish", action=FinishAction()) for n in undecided]
        return finishes if self.finished or self.full else self.procedure.choices(self.opening, self.state, finishes)

    @cached_property
    def view(self) -> Session:
        """All that anyone may see. It takes geometry, so it is worked out off the event loop."""
        opening = self.opening
        return Session(
            id=opening.id,
            procedure=opening.procedure,
            status="finished" if self.finished else "active",
            version=self.version,
            waiting_for=self.waiting_for,
            finishing=[] if self.finished else list(self.state.finishing),
            choices=self.choices,
            commitment=commitment(opening.seed),
            seed=opening.seed if self.finished else None,
            seed_source=opening.seed_source,
            expires_at=self.expires_at,
            state=self.procedure.view(opening, self.state),
        )

    def then(self, records: Sequence[bytes]) -> "Folded":
        if not records:
            return self
        state, expires_at = self.state, self.expires_at
        for record in map(Record.model_validate_json, records):
            state, expires_at = self.procedure.apply(state, record.event), record.expires_at
        size = self.size + sum(map(len, records))
        return Folded(self.opening, state, self.version + len(records), size, records[-1], expires_at, self.settings)


def fold(records: Sequence[bytes], settings: Settings) -> Folded:
    first = Record.model_validate_json(records[0])
    if (opening := first.opening) is None or opening.format > FORMAT:
        raise refusal("store-unavailable", "This session was stored by a later release. Try again shortly.")
    state = PROCEDURES[opening.procedure].start(opening.rules)
    return Folded(opening, state, 1, len(records[0]), records[0], first.expires_at, settings).then(records[1:])
