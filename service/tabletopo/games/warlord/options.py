"""What the creator of a Warlord reveal chooses, and what is stored of it."""

from pydantic import Field

from tabletopo.battlefield.pieces import Kind
from tabletopo.packs.inline import WithPack
from tabletopo.procedures.procedure import Rules

LEAST_SEATS = 2


class RevealOptions(WithPack):
    seats: int = Field(2, ge=1, le=8)
    """How many play."""
    table: Kind = "warlord-terrain"
    """A table to roll on in place of the usual one."""


class RevealRules(Rules):
    table: str
