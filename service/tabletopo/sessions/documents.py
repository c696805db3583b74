"""What any session shows, whichever game it is of."""

from typing import Annotated, Literal

from pydantic import SerializeAsAny

from tabletopo.model import Model, Named
from tabletopo.packs.features import Feature
from tabletopo.packs.tables import Table
from tabletopo.packs.themes import Theme
from tabletopo.procedures.procedure import Choice

SeedSource = Annotated[Literal["server", "creator"], Named("SeedSource", "Who chose a session's seed.")]


class Player(Model):
    """Whoever has a seat."""

    seat: int
    """The seat's number, from 1."""
    name: str | None
    """The name that was given, if any."""
    claimed: bool
    """Whether a device has taken the seat with a join code."""
    can_finish_alone_at: str | None
    """When this seat's `finish` will need no other, unless one of them acts first, in ISO 8601."""


class JoinCode(Model):
    """A code with which one device can claim a seat."""

    code: str
    """As in `K7QM-4XPD`. Letter case, spaces and dashes do not matter."""
    seat: int
    """The seat that it claims."""
    expires_at: str
    """When it stops working, in ISO 8601."""


class SessionPack(Model):
    """The rules by which a session is played."""

    pack: str | None
    """The text of its creator's own pack. Null if there was none, or if version 1.0 stored the session."""
    tables: list[Table]
    """The tables that it rolls on, from whichever pack."""
    features: list[Feature]
    """All that can stand on its board."""
    themes: list[Theme]
    """Its theme, if it has one."""


class Session(Model):
    """A procedure that is played turn by turn."""

    id: str
    """Its id. Anyone who has it can watch."""
    procedure: str
    """What is played."""
    status: Annotated[Literal["active", "finished"], Named("SessionStatus", "Whether a session goes on.")]
    """Whether it goes on."""
    version: int
    """The number of its events."""
    players: list[Player]
    """One for each seat."""
    waiting_for: list[int]
    """The seats whose turn it is. Seats count from 1."""
    finishing: list[int]
    """The seats that have asked to finish."""
    finish_alone_after: int | None
    """The seconds of the others' silence after which a seat can finish alone, if the session has that option."""
    finished_alone_by: int | None
    """The seat that did so, if any."""
    choices: list[Choice]
    """Some things that can be done now. Taking the first, again and again, ends the session."""
    commitment: str
    """SHA-256 of `tabletopo/commit/1`, a zero byte and the seed."""
    seed: str | None
    """Its seed. Null until it is finished."""
    seed_source: SeedSource
    """Only a seed from the server was secret."""
    expires_at: str
    """When it is deleted unless a seat acts, in ISO 8601."""
    state: SerializeAsAny[Model]
    """Where the procedure stands."""
