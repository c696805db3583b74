"""The special rules that a feature of any theme may have."""

from pydantic import Field

from tabletopo.packs.effects import TypedEffect
from tabletopo.packs.vocabulary import Movement


class Kills(TypedEffect):
    """Contact removes a model that has the trait."""

    name = "kills"
    trait: str


class BarsOnly(TypedEffect):
    """The ground's own class holds only for models that have the trait."""

    name = "bars-only"
    trait: str
    movement_for_others: Movement = Field(alias="movement")


class Swallows(TypedEffect):
    """A model whose base is no wider than this falls in, and is removed with no roll."""

    name = "swallows"
    widest_base: float = Field(alias="amount")


class Slows(TypedEffect):
    """Passing through costs Movement, once in a move however many such patches it meets."""

    name = "slows"
    cost: float = Field(alias="amount")


class Toll(TypedEffect):
    """Entering costs Movement, on top of the distance."""

    name = "toll"
    cost: float = Field(alias="amount")


class CapsMove(TypedEffect):
    """A model that enters moves at most so far inside. One that starts inside is not slowed."""

    name = "caps-move"
    inches: float = Field(alias="amount")


class Risk(TypedEffect):
    """Each model that enters rolls the dice, and is removed on this total or less."""

    name = "risk"
    dice: str
    removed_on: float = Field(alias="amount")


class GrantsToken(TypedEffect):
    """A model that has the trait gains a token, once for each piece."""

    name = "grants-token"
    trait: str
    token: str = Field(alias="text")


class Obscures(TypedEffect):
    """A shot into or out of the ground is modified, once."""

    name = "obscures"
    to_hit: float = Field(alias="amount")


class TakeCover(TypedEffect):
    """A piece taller than this gives Take Cover. A lower one gives it only by agreement."""

    name = "take-cover"
    taller_than: float = Field(alias="amount")


class Ambush(TypedEffect):
    """A model hidden behind the piece can spring an Ambush."""

    name = "ambush"


class Canopy(TypedEffect):
    """The ground is not seen into from high ground, nor high ground from it."""

    name = "canopy"


class Tall(TypedEffect):
    """The feature's usual height, for a piece that gives none. A model on high ground stands so far up."""

    name = "tall"
    inches: float = Field(alias="amount")


class ReachesCeiling(TypedEffect):
    """Nothing sees or flies over it."""

    name = "reaches-ceiling"


class Unspecified(TypedEffect):
    """The source names a rule for the ground, but does not give it."""

    name = "unspecified"
    missing_rule: str = Field(alias="text")


EFFECTS: tuple[type[TypedEffect], ...] = (
    Kills,
    BarsOnly,
    Swallows,
    Slows,
    Toll,
    CapsMove,
    Risk,
    GrantsToken,
    Obscures,
    TakeCover,
    Ambush,
    Canopy,
    Tall,
    ReachesCeiling,
    Unspecified,
)

MOVING_EFFECTS = frozenset(
    effect.name for effect in (Kills, BarsOnly, Swallows, Slows, Toll, CapsMove, Risk, GrantsToken, ReachesCeiling)
)
"""The names of those that can change how a move goes."""
