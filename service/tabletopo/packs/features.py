"""A feature: one kind of terrain, with its shape, its placement rules, its effects and its look."""

import math
from itertools import combinations
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tabletopo.model import AddedLater, Model, Named
from tabletopo.own_data import WithOwnData
from tabletopo.packs.looks import Look
from tabletopo.packs.traits import Traits
from tabletopo.packs.vocabulary import Id, Movement, Name, Prose, Reference
from tabletopo.points import Path, is_simple_outline

LATER_EFFECTS = ("tall", "reaches-ceiling")
"""The types of effect that version 1.0 of the service does not know."""


class Span(Model):
    """A range of inches, ends included."""

    min: float = Field(ge=0, le=1000)
    """The least."""
    max: float = Field(ge=0, le=1000)
    """The most."""

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.min > self.max:
            raise ValueError("min is above max")
        return self

    def __str__(self) -> str:
        if self.min == self.max:
            return f"{self.min:g}"
        return f"{self.min:g} to {self.max:g}" if self.min else f"at most {self.max:g}"

    def clamp(self, value: float) -> float:
        return max(self.min, min(self.max, value))


ANY_ACROSS = Span(min=0.5, max=1000)
ANY_WIDTH = Span(min=0.25, max=24)


class PartRule(Model):
    """One group of parts within an area, such as its buildings or its walls."""

    features: list[Reference] = Field(min_length=1, max_length=4)
    """What a part of this group may be."""
    layout: Annotated[
        Literal["scattered", "adjoining", "gapped", "sides", "enclosing", "entrance"],
        Named("PartLayout", "How a group of parts stands in its piece."),
    ]
    """`scattered` parts stand apart. `adjoining` walls touch those. `gapped` walls follow the rim and leave a gap in
    every side. `sides` make up the rim, with the first feature at least once. `enclosing` walls close the rim but for
    the board's edge and the `entrance`, which faces the board."""
    least: int = Field(0, ge=0, le=12)
    """The fewest parts."""
    most: int | None = Field(None, ge=1, le=40)
    """The most parts."""
    length: float | None = Field(None, gt=0, le=1000)
    """The most inches of wall in all."""


class KindSpacing(Model):
    """How far a piece keeps from pieces of certain kinds."""

    features: list[Reference] = Field(min_length=1, max_length=10)
    """Those kinds."""
    inches: float = Field(gt=0, le=48)
    """The least distance, from rim to rim."""


class Spacing(Model):
    """The least distances that the referee demands, in inches from a piece's rim."""

    from_pieces: float = Field(0, ge=0, le=48)
    """From every other piece but a band."""
    from_kinds: list[KindSpacing] = Field(default_factory=list, max_length=10)
    """From pieces of certain kinds."""
    from_edges: float = Field(0, ge=0, le=48)
    """From the board's edges."""
    from_zones: float = Field(0, ge=0, le=48)
    """From both deployment zones."""


class Area(Model):
    """The shape of a piece that covers a patch of ground."""

    form: Annotated[Literal["blob", "oval", "circle", "box"], Named("Form", "The outline of an area.")] = "blob"
    """The outline that the placer draws. A player may draw any."""
    across: Span = Span(min=6, max=12)
    """The legal distance between the two farthest points of the outline."""
    usual: Span | None = None
    """The sizes that the placer prefers."""
    aspect: float = Field(0.85, ge=0.15, le=1)
    """The placer's ratio of breadth to length."""
    round: bool = False
    """Whether the least size holds in every direction."""
    against_edge: bool = False
    """Whether one side must lie on a board edge."""
    outside_zones: bool = False
    """Whether it must keep out of the deployment zones."""
    height: Span | None = None
    """The heights that the placer gives it, where height matters."""
    parts: list[PartRule] = Field(default_factory=list, max_length=4)
    """What stands in it."""
    any_size: AddedLater[bool] = None
    """Whether every size is legal, so that `across` bounds only what the placer makes up."""
    footprint: AddedLater[Path] = Field(None, max_length=64)
    """The outline that the placer always gives it, drawn anywhere, unless the stock gives another."""
    spacing: AddedLater[Spacing] = None
    """How far it keeps from other pieces, edges and zones."""
    abuts: AddedLater[list[Reference]] = Field(None, max_length=20)
    """The areas that it may touch, whatever the `gap` and its spacing. It is enough that one of a pair says so."""
    longest_barrier: AddedLater[float] = Field(None, gt=0, le=1000)
    """The most inches across that pieces of this kind may measure together, where under 1 in parts them."""

    @property
    def legal_across(self) -> Span:
        return ANY_ACROSS if self.any_size else self.across

    @property
    def has_placement_rules(self) -> bool:
        """Whether it uses any rule that generator 1 does not know."""
        return any(rule is not None for rule in (self.footprint, self.spacing, self.abuts, self.longest_barrier))

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        smallest = 4 if self.parts else 0.5
        if self.across.max < smallest:
            raise ValueError("an area can be at least 0.5 across, or 4 if it has parts")
        if self.footprint and not is_simple_outline(self.footprint):
            raise ValueError("a footprint is an outline that does not cross itself")
        if self.footprint:
            across = round(max(math.dist(*corners) for corners in combinations(self.footprint, 2)), 2)
            if self.legal_across.clamp(across) != across:
                raise ValueError(f"its footprint is {across:g} across, and across allows {self.legal_across}")
        return self


class CrossingRule(Model):
    """The fords and bridges of a line."""

    features: list[Reference] = Field(min_length=1, max_length=4)
    """What a crossing may be."""
    least: int = Field(0, ge=0, le=4)
    """The fewest crossings."""
    most: int | None = Field(None, ge=1, le=20)
    """The most crossings."""
    usual: float = Field(1, ge=0, le=1)
    """How often the placer adds one where it is optional."""
    midpoint: bool = False
    """Whether it lies halfway along."""
    apart: float = Field(0, ge=0, le=24)
    """The least distance between two crossings."""
    from_end: float = Field(0, ge=0, le=12)
    """The least distance from an end."""
    trails: bool = False
    """Whether a trail leaves from each side of it."""


class LongRule(Model):
    """What changes when a line is longer than half the board's longest edge."""

    consent: bool = False
    """Whether the other player must agree."""
    crossings: list[Annotated[Literal["placer", "opponent"], Named("Siter", "Who sites a crossing.")]] = Field(
        default_factory=list, max_length=2
    )
    """Its crossings, by who sites each."""


class Line(Model):
    """The shape of a piece that follows a centre line."""

    width: Span
    """The legal width."""
    usual_width: Span | None = None
    """The widths that the placer prefers."""
    length: Span | None = None
    """The legal length, along the centre line."""
    ends: Annotated[
        Literal["twoEdges", "anyEdges", "oneEdge", "free"], Named("Ends", "Where the ends of a line must lie.")
    ] = "free"
    """On two different edges, on any edges, one on an edge, or anywhere."""
    ends_at: list[Reference] = Field(default_factory=list, max_length=10)
    """Features that may stand for one of its edges."""
    tapers: bool = False
    """Whether an end in the open narrows to a point."""
    winding: float = Field(0.5, ge=0, le=1)
    """How much the placer bends it, from a road's 0 to a stream's 1."""
    bridges: list[Reference] = Field(default_factory=list, max_length=4)
    """The crossings by which it passes over other lines that have crossings. Without any, it may not."""
    crossings: CrossingRule | None = None
    """Its own crossings."""
    long: LongRule | None = None
    """Its rules when long."""
    any_width: AddedLater[bool] = None
    """Whether every width is legal, so that `width` bounds only what the placer makes up."""

    @property
    def legal_width(self) -> Span:
        return ANY_WIDTH if self.any_width else self.width

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        width_fits = self.width.min >= ANY_WIDTH.min and self.width.max <= ANY_WIDTH.max
        length_fits = self.length is None or self.length.max >= 2
        if not (width_fits and length_fits):
            raise ValueError("a line is 0.25 to 24 wide, and can be at least 2 long")
        if self.long and self.long.crossings and not self.crossings:
            raise ValueError("long.crossings needs crossings")
        return self


class Band(Model):
    """The shape of a piece that surrounds another. Other pieces may stand on it."""

    around: list[Reference] = Field(min_length=1, max_length=10)
    """What it may surround, once each."""
    width: float = Field(gt=0, le=24)
    """How far it reaches."""


class Fitting(Model):
    """The shape of a crossing, a part or a trail."""

    size: float = Field(3, ge=0.2, le=12)
    """A crossing's or a trail's width, a wall's thickness, or the distance across a scattered part."""
    round: bool = False
    """Whether the placer draws a scattered part as a circle, not a box."""


class Variant(Model):
    """One of the forms that a feature takes, by choice or by a follow-up roll."""

    id: Id
    """Its id within the feature."""
    name: Name
    """The name of a piece in this form."""
    movement: Movement | None = None
    """Replaces the feature's movement."""
    parts: list[PartRule] | None = Field(None, max_length=4)
    """Replaces the feature's parts."""
    look: Look | None = None
    """Replaces the feature's look."""


class FeatureSpec(Traits, WithOwnData):
    """A feature as a pack declares it. It has at most one of `area`, `line`, `band` and `fitting`."""

    kind: Id
    """What layouts and stock call it. The same kind may differ from pack to pack."""
    name: Name
    """Its name for players."""
    also_called: AddedLater[list[Name]] = Field(None, max_length=20)
    """Other names by which a stock finds it, such as `forest` for a wood."""
    text: Prose = ""
    """Its rules in a sentence or two."""
    rulings: list[Prose] = Field(default_factory=list, max_length=20)
    """What we decided where the source is silent. These are not rules of the game."""
    area: Area | None = None
    """Its shape, if it covers a patch of ground. A feature with no shape is a default area."""
    line: Line | None = None
    """Its shape, if it follows a centre line."""
    band: Band | None = None
    """Its shape, if it surrounds another piece."""
    fitting: Fitting | None = None
    """Its shape, if it is a crossing, a part, a trail or a theme's ground."""
    variants: list[Variant] = Field(default_factory=list, max_length=20)
    """Its forms."""
    overgrown: bool = False
    """Whether the theme's ground, such as jungle, still covers it."""
    trails_cross: bool = False
    """Whether a trail may run over it."""
    look: Look = Look()
    """How it is drawn."""

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        shapes = [shape for shape in (self.area, self.line, self.band, self.fitting) if shape is not None]
        if len(shapes) > 1:
            raise ValueError("a feature has only one of area, line, band and fitting")
        return self


class Feature(FeatureSpec):
    """One kind of terrain, or a crossing or part of one. It has exactly one of `area`, `line`, `band` and `fitting`."""

    id: str
    """The pack's id, a slash, and the kind."""
    pack: str
    """The pack that declares it."""

    @property
    def size(self) -> float:
        """The size of a fitting."""
        return self.fitting.size if self.fitting else 0

    @property
    def is_of_first_format(self) -> bool:
        """Whether it says only what version 1.0 of the service can read."""
        if self.own_data or self.also_called is not None:
            return False
        if self.sight == "blockedThrough" or (self.line and self.line.any_width is not None):
            return False
        if any(effect.type in LATER_EFFECTS for effect in self.effects):
            return False
        looks = [self.look, *(variant.look for variant in self.variants if variant.look)]
        if not all(look.is_of_first_format for look in looks):
            return False
        return self.area is None or not (self.area.has_placement_rules or self.area.any_size is not None)

    def variant(self, wanted: str | None) -> Variant | None:
        return next((variant for variant in self.variants if variant.id == wanted), None)

    def part_rules(self, variant: str | None) -> list[PartRule]:
        form = self.variant(variant)
        if form and form.parts is not None:
            return form.parts
        return self.area.parts if self.area else []

    def fittings(self) -> list[str]:
        """The ids of the crossings and parts that come with it."""
        ids: list[str] = []
        variant_ids = [variant.id for variant in self.variants]
        for variant_id in [None, *variant_ids]:
            for rule in self.part_rules(variant_id):
                ids += rule.features
        if self.line and self.line.crossings:
            ids += self.line.crossings.features
        if self.line:
            ids += self.line.bridges
        return list(dict.fromkeys(ids))


def kind_of(feature_id: str) -> str:
    return feature_id.rpartition("/")[2]


def kinds_of(feature_ids: list[str]) -> list[str]:
    return [kind_of(feature_id) for feature_id in feature_ids]
