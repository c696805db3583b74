"""What players and watchers see of a Warlord reveal."""

from typing import Literal

from tabletopo.model import Model
from tabletopo.packs.rolling import Roll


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
