"""A scenario: two deployment zones and some objectives, drawn on a board of any size."""

from typing import Self

from pydantic import Field, model_validator
from shapely import Polygon

from tabletopo.model import Model
from tabletopo.packs.tables import NumberOrText
from tabletopo.packs.vocabulary import Id, Name, Prose
from tabletopo.points import Path, Point, Points, grid, is_simple_outline

MOST_CORNERS = 64
"""In the outline of a scenario's zone."""
MOST_OBJECTIVES = 24
"""On a board."""
LEAST_ZONE_SHARE = 0.01
"""The share of its board that a zone must cover, so that it still holds a model on the smallest board."""
SHARED_SLIVER = 0.05
"""The square inches that rounding can make two zones share along a common border."""


class ControlPoints(Model):
    """Objectives that are rolled for, and placed in turn after the terrain. Distances are from their centres."""

    dice: NumberOrText
    """The dice that give their number. The first stands as near the board's centre as can be."""
    across: float = Field(gt=0, le=12)
    """The width of each."""
    least_apart: float = Field(ge=1, le=48)
    """The least distance between two."""
    most_apart: float = Field(ge=1, le=1000)
    """The most distance from each to the nearest other."""
    near_zone: float = Field(ge=0, le=1000)
    """Each zone has one within this distance."""
    far_from_zones: float = Field(ge=0, le=1000)
    """At least one is more than this distance from both zones."""

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.least_apart > self.most_apart:
            raise ValueError("leastApart is above mostApart")
        return self


class SightAim(Model):
    """What a board that is dense with sight blockers should better. Both are shares, as `play` measures them."""

    clear_lines: float = Field(gt=0, le=1)
    """The most lines between the zones that should be clear."""
    hidden: float = Field(ge=0, lt=1)
    """The least of each zone that should be hidden."""


class ScenarioSpec(Model):
    """A scenario as a pack declares it. It is scaled to each board, and turned where the long edges differ."""

    id: Id
    """Its id, unique among all packs."""
    name: Name
    """Its name for players."""
    text: Prose = ""
    """What it is, in a sentence or two."""
    width: float = Field(60, ge=1, le=1000)
    """The width of the board on which it is drawn."""
    depth: float = Field(44, ge=1, le=1000)
    """The depth of that board."""
    zones: list[Path] = Field(default_factory=list, max_length=2)
    """Two outlines, or one whose twin lies half a turn about the centre. With none, the theme's strips stand."""
    objectives: list[Point] = Field(default_factory=list, max_length=MOST_OBJECTIVES)
    """Every objective that has a fixed place."""
    control_points: ControlPoints | None = None
    """In place of `objectives`: the rules for those that players place."""
    sight_aim: SightAim | None = None
    """Where the search may stop on a dense board. Left out, it takes what a fixed effort gives."""
    rulings: list[Prose] = Field(default_factory=list, max_length=20)
    """What we decided where the source is silent."""

    @property
    def both_zones(self) -> list[Points]:
        if len(self.zones) != 1:
            return self.zones
        twin = tuple((grid(self.width - x), grid(self.depth - y)) for x, y in self.zones[0])
        return [self.zones[0], twin]

    @model_validator(mode="after")
    def _has_one_sort_of_objective(self) -> Self:
        if self.objectives and self.control_points:
            raise ValueError("a scenario has objectives or controlPoints, not both")
        if len(set(self.objectives)) < len(self.objectives):
            raise ValueError("two objectives stand on one point")
        return self

    @model_validator(mode="after")
    def _lies_on_its_board(self) -> Self:
        corners = [corner for zone in self.zones for corner in zone]
        for x, y in [*corners, *self.objectives]:
            if not (0 <= x <= self.width and 0 <= y <= self.depth):
                raise ValueError(f"[{x:g}, {y:g}] is off its board of {self.width:g} x {self.depth:g}")
        return self

    @model_validator(mode="after")
    def _has_sound_zones(self) -> Self:
        for zone in self.zones:
            if len(zone) > MOST_CORNERS:
                raise ValueError(f"a zone has at most {MOST_CORNERS} corners")
            if not is_simple_outline(zone):
                raise ValueError("a zone's outline crosses itself or encloses nothing")
            if Polygon(zone).area < LEAST_ZONE_SHARE * self.width * self.depth:
                raise ValueError(f"a zone covers at least {LEAST_ZONE_SHARE:.0%} of the board")
        shapes = [Polygon(zone) for zone in self.both_zones]
        if shapes and shapes[0].intersection(shapes[1]).area > SHARED_SLIVER:
            raise ValueError("the two zones overlap")
        return self


class Scenario(ScenarioSpec):
    """Two deployment zones and some objectives, for any theme and board."""

    pack: str
    """The pack that declares it."""
