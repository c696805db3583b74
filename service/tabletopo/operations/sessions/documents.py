"""What a session shows, and what can be sent to it."""

from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.pieces import Piece
from tabletopo.generator.requests import Layout
from tabletopo.model import Model, Named
from tabletopo.packs.rolling import Roll
from tabletopo.procedures.actions import ChooseAction, FinishAction
from tabletopo.procedures.events import Event
from tabletopo.procedures.river.actions import RiverAction
from tabletopo.procedures.river.state import BattleEvent, Fighter
from tabletopo.procedures.setup.actions import SetupAction
from tabletopo.procedures.setup.events import SetupEvent
from tabletopo.procedures.setup.state import Phase
from tabletopo.procedures.warlord import DeckLocked, LockAction, Revealed
from tabletopo.rulings.river import Enemy, River

ProcedureName = Literal["terrain-setup", "toxic-river", "warlord-terrain"]
SeedSource = Annotated[Literal["server", "creator"], Named("SeedSource", "Who chose a session's seed.")]

Action = Annotated[
    ChooseAction | FinishAction | SetupAction | RiverAction | LockAction,
    Field(discriminator="type"),
    Named("Action", "Something that a seat does. Each procedure takes its own, and all take `choose` and `finish`."),
]


class Created(Event):
    """The session began."""

    type: Literal["created"] = "created"
    procedure: ProcedureName
    """What is played."""
    commitment: str
    """The digest that pins its seed."""


SessionEvent = Annotated[
    Created | SetupEvent | BattleEvent | DeckLocked | Revealed,
    Field(discriminator="type"),
    Named("SessionEvent", "One step of a session."),
]


class DuePiece(Model):
    """What must be placed now."""

    roll: Roll | None
    """The roll that calls for it."""
    kinds: list[str]
    """The kinds from which the player picks."""
    optional: bool
    """Whether the player may skip it."""
    short_only: bool
    """Whether consent for a long piece was refused."""


class OwedTrails(Model):
    """The trails that a piece still owes."""

    piece: str
    """The piece's id."""
    count: int
    """How many."""


class SetupState(Model):
    """A terrain set-up so far."""

    procedure: Literal["terrain-setup"] = "terrain-setup"
    phase: Phase
    """What it waits for."""
    layout: Layout
    """The board so far."""
    turns_left: int
    """The turns of placing still to end, this one included."""
    due: DuePiece | None
    """What must be placed now, if anything."""
    proposal: Piece | None
    """A long piece that waits for the other player."""
    owed: list[OwedTrails]
    """The pieces that still owe trails."""
    hand_dice: bool
    """Whether dice may be rolled by hand."""


class BottleCount(Model):
    """What the river adds to one gang's bottle tests."""

    seat: int
    """The gang's seat."""
    seriously_injured: int
    """Its stuck fighters, who count as seriously injured."""
    out_of_action: int
    """Its fighters whom the river has put out of action."""


class RiverState(Model):
    """A battle beside a toxic river so far."""

    procedure: Literal["toxic-river"] = "toxic-river"
    river: River
    """The river."""
    turn: int
    """The game's turn, from 1."""
    fighters: list[Fighter]
    """All who have fallen in."""
    enemies: list[Enemy]
    """Where other models were last said to stand."""
    bottle: list[BottleCount]
    """For each seat, who counts in a bottle test."""
    hand_dice: bool
    """Whether dice may be rolled by hand."""


class Deck(Model):
    """One seat's deck."""

    seat: int
    """The seat."""
    locked: bool
    """Whether it is fixed."""
    deck_hash: str | None
    """The hash of its list, if the seat gave one."""


class WarlordState(Model):
    """A Warlord reveal so far."""

    procedure: Literal["warlord-terrain"] = "warlord-terrain"
    decks: list[Deck]
    """Every seat's deck."""
    terrain: Roll | None
    """The terrain: roll 0 of the seed. Null until the last deck is locked."""


State = Annotated[
    SetupState | RiverState | WarlordState,
    Field(discriminator="procedure"),
    Named("SessionState", "Where a procedure stands."),
]


class Choice(Model):
    """An action that will succeed at this version."""

    id: str
    """What to send in a `choose` action."""
    seat: int
    """The seat that may take it."""
    label: str
    """What it does, in plain words."""
    action: Action
    """The same as an action, which can be posted as it is."""


class Session(Model):
    """A procedure that is played turn by turn."""

    id: str
    """Its id. Anyone who has it can watch."""
    procedure: ProcedureName
    """What is played."""
    status: Annotated[Literal["active", "finished"], Named("SessionStatus", "Whether a session goes on.")]
    """Whether it goes on."""
    version: int
    """The number of its events."""
    waiting_for: list[int]
    """The seats whose turn it is. Seats count from 1."""
    finishing: list[int]
    """The seats that have asked to finish."""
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
    state: State
    """Where the procedure stands."""


class Seat(Model):
    """A place at a session."""

    seat: int
    """Its number, from 1."""
    token: str
    """What it acts with, as `Authorization: Bearer <token>`. It is shown only once."""


class NewSession(Session):
    """A session that has just begun."""

    seats: list[Seat]
    """Every seat's token, for the creator to pass on."""


class EventList(Model):
    """Some of a session's log."""

    events: list[SessionEvent]
    """The events, in order."""
