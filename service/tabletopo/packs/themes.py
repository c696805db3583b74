"""A theme: which table makes a battlefield, how often it is rolled, and on what board."""

from typing import Self

from pydantic import Field, model_validator

from tabletopo.model import Model
from tabletopo.packs.features import Look, Span
from tabletopo.packs.tables import NumberOrText
from tabletopo.packs.traits import Id, Name, Prose, Reference


class Quota(Model):
    """A count of pieces, in place of a table."""

    dice: NumberOrText
    """The dice that give the number of pieces. They are roll 0."""
    features: list[Reference] = Field(min_length=1, max_length=4)
    """What players choose from. A board has more of each than of the next."""


class TrailRule(Model):
    """The trails that link a theme's features."""

    feature: Reference
    """The fitting that gives a trail its width, effects and look."""
    length: Span
    """A trail's legal length."""
    clearance: float = Field(1, ge=0.1, le=6)
    """How far its centre line keeps from other features."""


class GroundRule(Model):
    """What covers the board wherever nothing else stands."""

    feature: Reference
    """The fitting that gives the ground its effects and look."""
    cover: Span = Span(min=0, max=1)
    """The share of the board that it should cover."""


class Pace(Model):
    """What the classes of ground cost in a theme's game."""

    difficult: float = Field(2, ge=1, le=100)
    """Movement spent for each inch of difficult ground."""
    very_difficult: float = Field(4, ge=1, le=100)
    """Movement spent for each inch of very difficult ground."""
    obstacle: float = Field(0.5, ge=0, le=1)
    """The share of a move that an obstacle takes."""


class ThemeSpec(Model):
    """A theme as a pack declares it. It has either a `table` or a `quota`."""

    id: Id
    """Its id, unique among all packs."""
    name: Name
    """Its name for players."""
    text: Prose = ""
    """What sort of battlefield it makes."""
    table: Reference | None = None
    """The table that gives its pieces."""
    quota: Quota | None = None
    """The count of its pieces, where it has no table."""
    inches_per_roll: float = Field(9, ge=3, le=240)
    """One roll is made for each this many inches of the longest edge, rounded up."""
    width: float = Field(72, ge=1, le=1000)
    """The default board's width."""
    depth: float = Field(48, ge=1, le=1000)
    """The default board's depth."""
    zone_depth: float = Field(12, gt=0, le=120)
    """How deep the deployment zones are, unless a quarter of the short edge is less."""
    trails: TrailRule | None = None
    """Its trails, if it has any."""
    ground: GroundRule | None = None
    """What covers the rest of the board, if that is not open ground."""
    pace: Pace | None = Pace()
    """What the classes of ground cost. Null where the source does not say."""
    look: Look = Look(fill="#cfc6b4", ink="#a79d89")
    """How the bare board is drawn."""
    rulings: list[Prose] = Field(default_factory=list, max_length=40)
    """What we decided where the source is silent."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.table is None) == (self.quota is None):
            raise ValueError("a theme has either a table or a quota")
        return self


class Theme(ThemeSpec):
    """A kind of battlefield."""

    pack: str
    """The pack that declares it."""
