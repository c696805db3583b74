"""What players and watchers see of a battle beside a toxic river."""

from typing import Literal

from tabletopo.games.toxic_river.river import Enemy, River
from tabletopo.games.toxic_river.state import Fighter
from tabletopo.model import Model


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
