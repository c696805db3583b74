"""What players and watchers see of a terrain set-up."""

from typing import Literal

from tabletopo.battlefield.pieces import Piece
from tabletopo.generator.requests import Layout
from tabletopo.model import Model
from tabletopo.packs.rolling import Roll
from tabletopo.setup.state import Phase


class PieceForm(Model):
    """One thing that a turn can place."""

    kind: str
    """Its kind."""
    variant: str | None
    """Its form, if its kind has several."""
    name: str
    """Its name for players."""


class DuePiece(Model):
    """What must be placed now."""

    roll: Roll | None
    """The roll that calls for it."""
    kinds: list[str]
    """The kinds from which the player picks."""
    forms: list[PieceForm]
    """The same, with each variant that the dice allow."""
    anchor: str | None
    """The id of the piece from which it must start, if any."""
    optional: bool
    """Whether the player may skip it."""
    short_only: bool
    """Whether consent for a long piece was refused."""
    longest_short: float
    """The inches beyond which a line is long, and its feature's `line.long` applies."""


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
    objectives_left: int | None
    """The control points still to place, once their number is rolled."""
    hand_dice: bool
    """Whether dice may be rolled by hand."""
