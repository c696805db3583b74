"""The Warlord reveal: every deck is locked, and only then is the terrain rolled."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import StringConstraints

from tabletopo.dice.stream import roll_stream
from tabletopo.model import Model
from tabletopo.packs.rolling import Roll, Roller
from tabletopo.procedures.events import Event, FinishAsked


class LockAction(Model):
    """Lock one's deck. It needs no version, so that all seats can lock at once."""

    type: Literal["lock"] = "lock"
    deck_hash: Annotated[str, StringConstraints(min_length=1, max_length=200)] | None = None
    """A hash of the deck's list, by any method that the players agree on."""


class DeckLocked(Event):
    """A seat locked its deck, and others have yet to."""

    type: Literal["deck-locked"] = "deck-locked"
    deck_hash: str | None
    """The hash that it gave."""


class Revealed(Event):
    """The last deck was locked, or every seat asked to finish, and the terrain was rolled."""

    type: Literal["revealed"] = "revealed"
    deck_hash: str | None
    """The hash that the seat gave, if this was its lock."""
    roll: Roll
    """Roll 0 of the seed."""


@dataclass(frozen=True)
class Reveal:
    table: str
    roller: Roller
    seats: int
    locks: tuple[tuple[int, str | None], ...] = ()
    roll: Roll | None = None
    finishing: tuple[int, ...] = ()

    @property
    def unlocked(self) -> list[int]:
        return [] if self.roll else [seat for seat in range(1, self.seats + 1) if seat not in dict(self.locks)]


def lock(state: Reveal, action: LockAction, key: bytes) -> DeckLocked | Revealed:
    return DeckLocked(deck_hash=action.deck_hash) if len(state.unlocked) > 1 else reveal(state, key, action.deck_hash)


def reveal(state: Reveal, key: bytes, deck_hash: str | None = None) -> Revealed:
    return Revealed(deck_hash=deck_hash, roll=state.roller.roll(state.table, roll_stream(key, 0)))


def apply(state: Reveal, event: DeckLocked | Revealed | FinishAsked) -> Reveal:
    seat = event.seat or 0
    if isinstance(event, FinishAsked):
        return replace(state, finishing=(*state.finishing, seat))
    locks = (*state.locks, (seat, event.deck_hash)) if seat in state.unlocked else state.locks
    return replace(state, locks=locks, roll=event.roll if isinstance(event, Revealed) else None)
