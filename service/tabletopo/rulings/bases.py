"""The shape of a model's base, and the places at which it touches a piece of ground."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import Shape, grown, union
from tabletopo.packs.traits import Traits
from tabletopo.rulings.figures import USUAL_BASE, Bystander, ModelFootprint

NORTH: XY = (0.0, -1.0)
SIDES_IN_A_QUARTER = 8
"""A round base is measured as a polygon with four times so many sides, which strays by 0.5% of its radius."""
LOOKOUTS_ON_A_RIM = 6
BYSTANDER = Traits(movement="impassable", sight="blocked")


@dataclass(frozen=True)
class RoundBase:
    diameter: float

    @property
    def widest(self) -> float:
        return self.diameter

    @property
    def narrowest(self) -> float:
        return self.diameter

    def extent(self, way: XY) -> float:
        """How far it reaches from its middle, measured along a unit vector."""
        return self.diameter / 2

    def resized(self, inches: float) -> "RoundBase":
        """With its rim moved outward."""
        return RoundBase(max(0, self.diameter + 2 * inches))

    def outline(self, at: XY) -> list[XY]:
        return geometry.circle(at, self.diameter / 2, 4 * SIDES_IN_A_QUARTER)

    def lookouts(self, at: XY) -> list[XY]:
        """The points of its rim from which it looks."""
        return geometry.circle(at, self.diameter / 2, LOOKOUTS_ON_A_RIM)

    def touching(self, ground: Shape) -> Shape:
        """Every place for its middle at which it overlaps the ground."""
        return grown(ground, self.diameter / 2, SIDES_IN_A_QUARTER) if self.diameter else ground


@dataclass(frozen=True)
class Regiment:
    """A rectangle that keeps its facing. Its methods are those of `RoundBase`."""

    width: float
    depth: float
    facing: XY

    @property
    def widest(self) -> float:
        return max(self.width, self.depth)

    @property
    def narrowest(self) -> float:
        return min(self.width, self.depth)

    @property
    def diagonal(self) -> float:
        return geometry.distance((0, 0), (self.width, self.depth))

    def extent(self, way: XY) -> float:
        ahead = abs(geometry.dot(way, self.facing)) * self.depth
        aside = abs(geometry.dot(way, geometry.left_of(self.facing))) * self.width
        return (ahead + aside) / 2

    def resized(self, inches: float) -> "Regiment":
        return Regiment(max(0, self.width + 2 * inches), max(0, self.depth + 2 * inches), self.facing)

    def outline(self, at: XY) -> list[XY]:
        front = geometry.step(at, self.facing, self.depth / 2)
        rear = geometry.step(at, self.facing, -self.depth / 2)
        left = geometry.left_of(self.facing)
        half = self.width / 2
        corners = ((front, half), (front, -half), (rear, -half), (rear, half))
        return [geometry.step(middle, left, aside) for middle, aside in corners]

    def lookouts(self, at: XY) -> list[XY]:
        return self.outline(at)

    def touching(self, ground: Shape) -> Shape:
        lengthened = _swept(ground, np.multiply(self.facing, self.depth / 2))
        return _swept(lengthened, np.multiply(geometry.left_of(self.facing), self.width / 2))


Base = RoundBase | Regiment


def base_of(footprint: ModelFootprint, usual_facing: XY = NORTH) -> Base:
    if footprint.width is None or footprint.depth is None:
        return RoundBase(footprint.diameter or USUAL_BASE)
    if footprint.facing is None:
        return Regiment(footprint.width, footprint.depth, usual_facing)
    facing = geometry.left_of(geometry.direction(footprint.facing / 360))
    return Regiment(footprint.width, footprint.depth, facing)


def shape_at(base: Base, at: XY) -> Shape:
    return shapely.polygons(base.outline(at))


def bystander_patches(models: Sequence[Bystander]) -> list[Patch]:
    """Other models, as ground that can be neither entered nor seen through."""
    patches = []
    for model in models:
        base = base_of(model.footprint) if model.footprint else RoundBase(USUAL_BASE)
        patches.append(Patch(model.id, "model", f"Model {model.id}", BYSTANDER, shape_at(base, model.at), model.height))
    return patches


def _swept(ground: Shape, half_stroke: Floats) -> Shape:
    """All that some ground passes over as it slides from `-half_stroke` to `half_stroke`."""
    if not half_stroke.any():
        return ground
    shapes = [shapely.transform(ground, lambda corners: corners - half_stroke)]
    for front in _fronts(ground, half_stroke):
        shapes.append(shapely.Polygon(np.concatenate([front - half_stroke, front[::-1] + half_stroke])))
    return union(shapes)


def _fronts(ground: Shape, way: Floats) -> Iterator[Floats]:
    """The corners of each unbroken part of a rim that faces one way."""
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(ground))):
        corners = shapely.get_coordinates(ring)
        sides = np.diff(corners, axis=0)
        faces_ahead = sides[:, 1] * way[0] - sides[:, 0] * way[1] > geometry.FLOAT_ERROR
        changes = np.flatnonzero(np.diff(faces_ahead, prepend=False, append=False))
        for first, last in changes.reshape(-1, 2):
            yield corners[first : last + 1]
