"""What a Warlord player may propose to do."""

from typing import Annotated, Literal

from pydantic import Field

from tabletopo.model import Model, Named

Count = Annotated[int, Field(ge=0, le=1000)]
Bonus = Annotated[int, Field(ge=-1000, le=1000)]
StrikeKind = Annotated[Literal["melee", "ranged", "spell"], Named("StrikeKind", "How wounds are dealt.")]


class AdvanceAct(Model):
    """A character falls forward into a rank."""

    type: Literal["advance"] = "advance"
    rank_width: Count
    """The characters already in that rank."""


class PlayAct(Model):
    """A character is played."""

    type: Literal["play"] = "play"
    rank_width: Count = 0
    """The characters already in the rank that it enters."""
    played_this_turn: Count = 0
    """The characters that this player has played in this turn, the starting army aside."""


class MoveAct(Model):
    """A character, or its steed, is spent to change rank."""

    type: Literal["move"] = "move"
    ranks: Count = 1
    """How many ranks it could move on plain terrain."""
    steed: bool = False
    """Whether it is the steed that is spent."""
    rank_width: Count = 0
    """The characters already in the rank that it enters."""


class StrikeAct(Model):
    """A character strikes, or casts a spell that wounds."""

    type: Literal["strike"] = "strike"
    kind: StrikeKind = "melee"
    """How it deals its wounds."""
    bonus: Bonus = 0
    """Its bonus to the roll on plain terrain."""
    wounds: Count = 1
    """The wounds that it would inflict on plain terrain."""


class CheckAct(Model):
    """A character makes a difficulty check."""

    type: Literal["check"] = "check"
    bonus: Bonus = 0
    """Its bonus to the roll on plain terrain."""


class Character(Model):
    """A member of a starting army."""

    level: int = Field(ge=1, le=99)
    """Its level."""
    rank: int = Field(ge=1, le=99)
    """The rank in which it starts."""
    warlord: bool = False
    """Whether it is the Warlord."""
    added: bool = False
    """Whether it joins from the deck, once the armies are shown."""


class StartingArmyAct(Model):
    """An army is laid out. Only what a terrain changes is judged: width, level 3 and added characters."""

    type: Literal["starting-army"] = "starting-army"
    characters: list[Character] = Field(max_length=100)
    """Its members."""


class ReactAct(Model):
    """A card is discarded as the Mission of Death's React."""

    type: Literal["react"] = "react"
    kind: StrikeKind = "melee"
    """The strike that is about to be rolled."""
    target_spent: bool
    """Whether its target is spent."""
    used: bool = False
    """Whether this player has already used the React."""
    level: int | None = Field(None, ge=1, le=99)
    """The level of the character that reacts."""
    natural: int = Field(20, ge=19, le=20)
    """The natural roll that the player picks."""
    wounds: Count = 1
    """The wounds that the strike would inflict without it."""


class TextAct(Model):
    """A character uses its text."""

    type: Literal["text"] = "text"
    warlord: bool = False
    """Whether it is the Warlord."""
    factional_alignment: bool = False
    """Whether its text has a factional alignment."""


WarlordAct = Annotated[
    AdvanceAct | PlayAct | MoveAct | StrikeAct | CheckAct | StartingArmyAct | ReactAct | TextAct,
    Field(discriminator="type"),
    Named("WarlordAct", "Something that a Warlord player proposes to do."),
]
