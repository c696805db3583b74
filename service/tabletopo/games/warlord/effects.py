"""The special rules that a Warlord terrain may have."""

from pydantic import Field

from tabletopo.packs.effects import TypedEffect


class MaxWidth(TypedEffect):
    """A rank holds at most so many characters."""

    name = "max-width"
    characters: float = Field(alias="amount")


class NoSteedMove(TypedEffect):
    """A steed cannot be spent to change rank."""

    name = "no-steed-move"


class RangedModifier(TypedEffect):
    """Adds to the roll of a ranged attack."""

    name = "ranged-modifier"
    bonus: float = Field(alias="amount")


class ExtraRank(TypedEffect):
    """A character that is spent to move goes so many ranks further."""

    name = "extra-rank"
    ranks: float = Field(alias="amount")


class MaxPlays(TypedEffect):
    """A player plays at most so many characters in a turn."""

    name = "max-plays"
    characters: float = Field(alias="amount")


class CheckModifier(TypedEffect):
    """Adds to the roll of a difficulty check."""

    name = "check-modifier"
    bonus: float = Field(alias="amount")


class DeathReact(TypedEffect):
    """Once a game, a React of this level makes a melee strike at a spent target a natural 19 or 20."""

    name = "death-react"
    extra_wounds: float = Field(alias="amount")
    level: int


class BlankText(TypedEffect):
    """A character's text is blank, but for a Warlord's and for a factional alignment."""

    name = "blank-text"


class ExtraCharacters(TypedEffect):
    """So many characters of a level may join a starting army from the deck."""

    name = "extra-characters"
    count: float = Field(alias="amount")
    level: int


class StartingCharacter(TypedEffect):
    """So many characters of a level that could not otherwise start may do so, in this rank."""

    name = "starting-character"
    count: float = Field(alias="amount")
    level: int
    rank: int


class FixedWounds(TypedEffect):
    """A melee strike inflicts so many wounds, whatever else applies."""

    name = "fixed-wounds"
    wounds: float = Field(alias="amount")


EFFECTS: tuple[type[TypedEffect], ...] = (
    MaxWidth,
    NoSteedMove,
    RangedModifier,
    ExtraRank,
    MaxPlays,
    CheckModifier,
    DeathReact,
    BlankText,
    ExtraCharacters,
    StartingCharacter,
    FixedWounds,
)
