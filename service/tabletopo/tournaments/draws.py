"""What a table is drawn in a round, before any board is built."""

from dataclasses import dataclass

from tabletopo.generator.given import GivenBoard
from tabletopo.generator.requests import LayoutPlan
from tabletopo.packs.rolling import Roll
from tabletopo.packs.tables import Table


@dataclass(frozen=True)
class TableRoll:
    """What a table gets in a round that rolls on a chart, and has no board."""

    table: Table
    seed: str
    roll: Roll
    link: str | None


@dataclass(frozen=True)
class HandMadeBoard:
    """The organiser's own board, with the round's scenario."""

    given: GivenBoard
    id: str
    """Of the board as it was committed to."""
    link: str | None
    """That of the saved board, if it is one and has the round's scenario."""


Draw = LayoutPlan | HandMadeBoard | TableRoll
