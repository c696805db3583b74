"""A roll table, as a pack declares it and as the service gives it."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from tabletopo.dice.odds import Odds
from tabletopo.model import FlagAddedLater, Model
from tabletopo.own_data import WithOwnData
from tabletopo.packs.effects import Effect, EffectT
from tabletopo.packs.vocabulary import Id, Name, Prose, Reference

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
_TOTAL = "(-?[0-9]{1,10})"
_RANGE = re.compile(rf"{_TOTAL}\s*(?:(?:[{DASHES}]|to)\s*{_TOTAL})?")
_OR_MORE = re.compile(rf"{_TOTAL}\s*(?:\+|or more)")
_OR_LESS = re.compile(rf"{_TOTAL}\s*or less")

OpenEnds = tuple[int | None, int | None]
"""The lowest and the highest total of a row. None is an open end."""


def open_ends(rolls: str) -> OpenEnds:
    """The ends of a range such as `7`, `21-46`, `-3 to -1`, `7+` or `0 or less`."""
    words = rolls.strip().lower()
    if match := _OR_MORE.fullmatch(words):
        return int(match[1]), None
    if match := _OR_LESS.fullmatch(words):
        return None, int(match[1])
    match = _RANGE.fullmatch(words)
    if not match:
        raise ValueError("write a roll as 7, 2-4, -3 to -1, 7+ or 0 or less")
    low = int(match[1])
    high = int(match[2] or match[1])
    if low > high:
        raise ValueError(f"the range {low} to {high} runs backwards")
    return low, high


def roll_text(low: int | None, high: int | None) -> str:
    """A row's range as a pack writes it."""
    if high is None:
        return f"{low}+"
    if low is None:
        return f"{high} or less"
    return range_text(low, high)


def range_text(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low}-{high}" if low >= 0 else f"{low} to {high}"


def number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


NumberOrText = Annotated[
    str, BeforeValidator(number_as_text), WithJsonSchema({"type": ["string", "integer"]}, mode="validation")
]
Rolls = Annotated[NumberOrText, AfterValidator(lambda rolls: roll_text(*open_ends(rolls)))]


class FollowUp(Model):
    """A further roll that an entry calls for: plain dice, or another table."""

    id: Id
    """What the roll decides. Procedures read `trails` and `distance`."""
    dice: NumberOrText | None = None
    """The dice to roll, unless it is on a table."""
    table: Reference | None = None
    """The table to roll on."""
    deferred: Name | None = None
    """When it is rolled, if not at once."""
    adds: Reference | None = None
    """A feature that the player may add, starting from this one."""
    when: Rolls | None = None
    """The totals on which `adds` applies. Left out, all do."""

    @model_validator(mode="after")
    def _rolls_one_thing(self) -> Self:
        if (self.dice is None) == (self.table is None):
            raise ValueError("a follow-up has either dice or a table")
        return self


class Outcome(WithOwnData):
    """What an entry says."""

    name: Name
    """The result's name."""
    text: Prose = ""
    """What it means, in a sentence or two."""
    features: list[Reference] = Field(default_factory=list, max_length=10)
    """The ids of the features that it places. With several, the player picks one."""
    variants: list[Id] = Field(default_factory=list, max_length=20)
    """The forms that it gives the feature of the roll before it. With several, the player picks one."""
    follow_ups: list[FollowUp] = Field(default_factory=list, max_length=20)
    """Further rolls, in order."""
    effects: list[Effect] = Field(default_factory=list, max_length=20)
    """Its special rules."""
    rulings: list[Prose] = Field(default_factory=list, max_length=20)
    """What we decided where the source is silent."""
    reroll: bool = False
    """Whether this result is rolled again at once."""

    def effect(self, wanted: type[EffectT]) -> EffectT | None:
        """Its first effect of a type."""
        return wanted.first_among(self.effects)


class EntrySpec(Outcome):
    """A row of a table, as a pack declares it."""

    roll: Rolls
    """The totals that give it, such as `7`, `6-7` or `-3 to -1`. The first row may be open, as `0 or less`, and so
    may the last, as `7+`. Rows may then run past the dice on that side, where only a modifier reaches them."""
    name: Name = ""
    """The result's name. Left out, it is that of its features."""


class TableSpec(Model):
    """A table as a pack declares it."""

    id: Id
    """Its id, unique among all packs."""
    name: Name
    """Its name for players."""
    text: Prose = ""
    """When and how it is used."""
    dice: NumberOrText | None = None
    """The dice to roll. A variant may leave them out."""
    variant_of: Reference | None = None
    """A table whose entries stand wherever this one has none."""
    rulings: list[Prose] = Field(default_factory=list, max_length=40)
    """What we decided where the source is silent."""
    entries: list[EntrySpec]
    """Its rows. Together they hold every total once."""


class ExternalTable(Model):
    """A table that the rules name but the source does not give. Another pack may supply it."""

    id: Id
    """The id under which a pack can supply it."""
    name: Name
    """Its name for players."""


class Entry(Outcome):
    """A row of a table."""

    min: int
    """The lowest total that gives it, but see the table's `openBelow`."""
    max: int
    """The highest total that gives it, but see the table's `openAbove`."""
    odds: Odds
    """The chance that one throw of the dice gives it. It is `0/1` for a row that only a modifier reaches."""
    kinds: list[str] = Field(default_factory=list)
    """The kinds of its features."""
    choice: bool = False
    """Whether the player picks among its kinds or variants."""


class FeatureOdds(Model):
    """How often a table offers a feature."""

    id: str
    """The feature's id."""
    kind: str
    """Its kind."""
    name: str
    """Its name."""
    odds: Odds
    """The chance that a roll offers it, alone or as a choice."""


class Table(Model):
    """A roll table with its exact odds."""

    id: str
    """Its id."""
    name: str
    """Its name for players."""
    text: str
    """When and how it is used."""
    pack: str
    """The pack that declares it."""
    dice: str
    """The dice to roll, such as `2d6` or `d66`."""
    variant_of: str | None
    """The table of which it is a variant."""
    rulings: list[str]
    """What we decided where the source is silent."""
    entries: list[Entry]
    """Its rows, lowest first."""
    open_below: FlagAddedLater = False
    """Whether the first row also holds every lower total, as `0 or less` does."""
    open_above: FlagAddedLater = False
    """Whether the last row also holds every higher total, as `7+` does."""
    features: list[FeatureOdds]
    """The features that its rows offer."""

    @property
    def is_of_first_format(self) -> bool:
        """Whether it says only what version 1.0 of the service can read."""
        has_own_data = any(entry.own_data for entry in self.entries)
        return not (self.open_below or self.open_above or has_own_data)

    def ends_of(self, entry: Entry) -> OpenEnds:
        is_open_below = self.open_below and entry.min == self.entries[0].min
        is_open_above = self.open_above and entry.max == self.entries[-1].max
        return None if is_open_below else entry.min, None if is_open_above else entry.max

    def roll_of(self, entry: Entry) -> str:
        """An entry's range as a pack writes it, such as `2-4` or `7+`."""
        return roll_text(*self.ends_of(entry))
