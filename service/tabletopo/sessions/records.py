"""The stored form of a session's log."""

import time
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Annotated, Any

from pydantic import Field, SerializeAsAny, create_model
from pydantic_core import from_json

from tabletopo.faults import Refusal, quoted, refusal
from tabletopo.model import AddedLater, Model, unused_later_fields
from tabletopo.procedures.events import Event
from tabletopo.procedures.procedure import Procedure, Rules
from tabletopo.sessions.documents import SeedSource
from tabletopo.sessions.events import Created, SeatEvent

AnyProcedure = Procedure[Any, Any, Any]
Procedures = dict[str, AnyProcedure]

FORMAT = 2
"""The newest version of the stored log. A release that changes it must still read every earlier one."""
TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"
WORK_PER_LOG_BYTE = 0.2


class StoredOpening(Model):
    """What the first record holds besides its event."""

    format: int
    id: str
    procedure: str
    seed: str
    seed_source: SeedSource
    token_hashes: list[str]
    rules: SerializeAsAny[Rules]
    finish_alone_after: AddedLater[int] = None
    pack: AddedLater[str] = None
    """The text of the creator's own pack, for guests to fetch. The rules hold all that play needs of it."""


class Record(Model):
    """One event as it is stored."""

    event: SerializeAsAny[Event]
    expires_at: str = ""
    opening: SerializeAsAny[StoredOpening] | None = None
    token_hash: AddedLater[str] = None
    """That of the new token, where a seat is claimed."""
    clock: AddedLater[float] = None
    """The exact Unix time, in a session that times silences."""
    alone: AddedLater[bool] = None
    """Whether the seat finished the session without the others."""


def no_such_session(session_id: str) -> Refusal:
    return refusal("not-found", f"There is no session {quoted(session_id)}. It may have expired.", where="id")


def time_text(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).strftime(TIME_FORMAT)


def write_record(record: Record, version: int, seat: int | None, days: float, *, is_timed: bool) -> bytes:
    """A record whose event happens now, in a session that then lives for so many days."""
    now = time.time()
    stamped = record.but(
        event=record.event.but(version=version, at=time_text(now), seat=seat),
        expires_at=time_text(now + timedelta(days=days).total_seconds()),
        clock=now if is_timed else None,
    )
    left_out = unused_later_fields(stamped)
    left_out["event"] = left_out.get("event", {}) | dict.fromkeys(record.event.derived_fields(), True)
    return stamped.model_dump_json(exclude=left_out).encode()


def read_record(procedure: AnyProcedure, record: bytes) -> Record:
    """A record with its game's own types of event and rules."""
    return _record_type(type(procedure)).model_validate_json(record)


def procedure_of(first_record: bytes, procedures: Procedures) -> AnyProcedure:
    opening = from_json(first_record)["opening"]
    if opening["format"] > FORMAT or opening["procedure"] not in procedures:
        raise refusal("store-unavailable", "This session was stored by a later release. Try again shortly.")
    return procedures[opening["procedure"]]


@cache
def _record_type(game: type[AnyProcedure]) -> type[Record]:
    procedure = game()
    event = Annotated[Created | SeatEvent | procedure.events, Field(discriminator="type")]  # type: ignore[name-defined]
    opening = create_model("StoredOpening", __base__=StoredOpening, rules=procedure.rules_type)
    return create_model("Record", __base__=Record, event=event, opening=(opening | None, None))
