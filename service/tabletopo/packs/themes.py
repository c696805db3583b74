"""A theme: which table makes a battlefield, how often it is rolled, and on what board."""

from typing import Self

from pydantic import Field, model_validator

from tabletopo.model import AddedLater, Model
from tabletopo.packs.features import Span
from tabletopo.packs.looks import Look
from tabletopo.packs.tables import NumberOrText
from tabletopo.packs.vocabulary import Id, Name, Prose, Reference

MOST_LISTED_PIECES = 100
"""The most pieces that a fixed list comes to, however large the board."""


class Quota(Model):
    """A count of pieces, in place of a table."""

    dice: NumberOrText
    """The dice that give the number of pieces. They are roll 0."""
    features: list[Reference] = Field(min_length=1, max_length=4)
    """What players choose from. A board has more of each than of the next."""


class ListedPieces(Model):
    """Some like pieces of a fixed list."""

    feature: Reference
    """The feature that they are."""
    count: int = Field(ge=1, le=MOST_LISTED_PIECES)
    """How many stand on the theme's default board."""


class KindCount(Model):
    """How many pieces of one kind a board may have."""

    feature: Reference
    """The feature that is counted."""
    least: int = Field(0, ge=0, le=100)
    """The fewest."""
    most: int | None = Field(None, ge=0, le=1000)
    """The most. Left out, any number."""

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.most is not None and self.least > self.most:
            raise ValueError("least is above most")
        return self


class BoardRules(Model):
    """What the referee demands of the board as a whole."""

    most_impassable: float | None = Field(None, ge=0, le=1)
    """The share of the board that impassable pieces may cover."""
    never_parted: bool = False
    """Whether a model 2 in wide must be able to walk from zone to zone."""
    every_quarter: bool = False
    """Whether each quarter of the board must hold some terrain."""
    zones_apart: float | None = Field(None, gt=0, le=1000)
    """The inches between the theme's strips. It sets their depth on any board, in place of `zoneDepth`."""


class TrailRule(Model):
    """The trails that link a theme's features."""

    feature: Reference
    """The fitting that gives a trail its width, effects and look."""
    length: Span
    """A trail's legal length."""
    clearance: float = Field(1, ge=0.1, le=6)
    """How far its centre line keeps from other features."""
    longest_shared: AddedLater[float] = Field(None, ge=0, le=1000)
    """The most inches for which a trail's centre line may run on another trail. Left out, any."""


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
    """A theme as a pack declares it. It has one of `table`, `quota` and `pieces`."""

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
    pieces: AddedLater[list[ListedPieces]] = Field(None, min_length=1, max_length=10)
    """A fixed list of areas, with nothing to roll. Another size of board takes them in proportion to its area,
    less any that are too long for it."""
    counts: AddedLater[list[KindCount]] = Field(None, max_length=20)
    """How many of a kind a table or a quota may give. A roll that would break one is rolled again."""
    whole_board: AddedLater[BoardRules] = None
    """What the referee demands of the board as a whole."""
    scenario: AddedLater[Id] = None
    """The id of its usual scenario. Left out, its zones are strips and it has no objectives."""
    symmetric: AddedLater[bool] = None
    """Whether its layouts have rotational symmetry unless a caller says otherwise."""
    passage: AddedLater[float] = Field(None, ge=1, le=12)
    """The widest base that must get through, unless a caller says otherwise. Left out, 2."""

    @property
    def has_placement_rules(self) -> bool:
        """Whether it uses any rule that generator 1 does not know."""
        if self.trails and self.trails.longest_shared is not None:
            return True
        rules = (self.pieces, self.counts, self.whole_board, self.scenario, self.symmetric, self.passage)
        return any(rule is not None for rule in rules)

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        sources = [source for source in (self.table, self.quota, self.pieces) if source is not None]
        if len(sources) != 1:
            raise ValueError("a theme has either a table or a quota, or else a list of pieces")
        if self.pieces and self.counts:
            raise ValueError("a list of pieces gives its own counts")
        return self


class Theme(ThemeSpec):
    """A kind of battlefield."""

    pack: str
    """The pack that declares it."""
