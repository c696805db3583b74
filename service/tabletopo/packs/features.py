"""A feature: one kind of terrain, with its shape, its placement rules, its effects and its look."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from tabletopo.model import Model, Named
from tabletopo.packs.traits import Id, Movement, Name, Prose, Reference, Traits

Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Texture = Annotated[
    Literal[
        "plain", "canopy", "grass", "water", "rocks", "scree", "toadstools", "spikes", "bones", "contours", "depths",
        "paving", "planks", "stones", "log", "roof", "cloud", "crystals", "fronds", "reeds", "bubbles", "dunes",
        "crates", "hatch",
    ],
    Named("Texture", "A way to fill a shape on the map."),
]  # fmt: skip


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


class Look(Model):
    """How a feature is drawn. Pictures are not frozen."""

    fill: Colour = "#b9b2a4"
    """The ground colour."""
    ink: Colour = "#5b554b"
    """The colour of the rim and the symbols."""
    accent: Colour | None = None
    """A second colour for symbols."""
    texture: Texture = "plain"
    """The symbols that fill the shape."""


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

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if self.across.max < (4 if self.parts else 0.5):
            raise ValueError("an area can be at least 0.5 across, or 4 if it has parts")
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

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        if not 0.25 <= self.width.min <= self.width.max <= 24 or (self.length and self.length.max < 2):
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


class FeatureSpec(Traits):
    """A feature as a pack declares it. It has at most one of `area`, `line`, `band` and `fitting`."""

    kind: Id
    """What layouts and stock call it. The same kind may differ from pack to pack."""
    name: Name
    """Its name for players."""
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
        if sum(shape is not None for shape in (self.area, self.line, self.band, self.fitting)) > 1:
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

    def variant(self, wanted: str | None) -> Variant | None:
        return next((variant for variant in self.variants if variant.id == wanted), None)

    def part_rules(self, variant: str | None) -> list[PartRule]:
        form = self.variant(variant)
        if form and form.parts is not None:
            return form.parts
        return self.area.parts if self.area else []

    def fittings(self) -> list[str]:
        """The ids of the crossings and parts that come with it."""
        rules = [rule for variant in (None, *(each.id for each in self.variants)) for rule in self.part_rules(variant)]
        ids = [feature for rule in rules for feature in rule.features]
        if self.line:
            ids += (self.line.crossings.features if self.line.crossings else []) + self.line.bridges
        return list(dict.fromkeys(ids))


def kind_of(feature_id: str) -> str:
    return feature_id.rpartition("/")[2]


def kinds_of(feature_ids: list[str]) -> list[str]:
    return [kind_of(feature_id) for feature_id in feature_ids]
