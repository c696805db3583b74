"""The Warlord reveal: every deck is locked, and only then is the terrain rolled."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import StringConstraints

from tabletopo.dice.stream import roll_stream
from tabletopo.packs.rolling import Roll, Roller
from tabletopo.procedures.actions import Action
from tabletopo.procedures.events import Event


class LockAction(Action):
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
    """A reveal at one moment."""

    table: str
    roller: Roller
    seats: int
    locks: tuple[tuple[int, str | None], ...] = ()
    """Each seat that has locked its deck, with the hash that it gave."""
    roll: Roll | None = None

    @property
    def unlocked(self) -> list[int]:
        """The seats that have yet to lock. There are none once the terrain is rolled."""
        if self.roll:
            return []
        locked = dict(self.locks)
        return [seat for seat in range(1, self.seats + 1) if seat not in locked]


def lock(state: Reveal, action: LockAction, key: bytes) -> DeckLocked | Revealed:
    if len(state.unlocked) > 1:
        return DeckLocked(deck_hash=action.deck_hash)
    return reveal(state, key, action.deck_hash)


def reveal(state: Reveal, key: bytes, deck_hash: str | None = None) -> Revealed:
    return Revealed(deck_hash=deck_hash, roll=state.roller.roll(state.table, roll_stream(key, 0)))


def apply(state: Reveal, event: DeckLocked | Revealed) -> Reveal:
    seat = event.seat or 0
    if seat in state.unlocked:
        state = replace(state, locks=(*state.locks, (seat, event.deck_hash)))
    if isinstance(event, Revealed):
        state = replace(state, roll=event.roll)
    return state
