"""A model's size, and the other models on the board."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tabletopo.battlefield.geometry import Point
from tabletopo.battlefield.pieces import Label
from tabletopo.model import Model

USUAL_BASE = 1
"""Inches across the base of a model that gives no size."""
USUAL_HEIGHT = 1
"""Inches from the ground to the top, and to the eyes, of a model that gives no height."""

Size = Annotated[float, Field(ge=0.1, le=24)]
Height = Annotated[float, Field(ge=0, le=100)]


class ModelFootprint(Model):
    """The ground that a model covers: a round base by its `diameter`, or a regiment by its `width` and `depth`."""

    diameter: Size | None = None
    """Inches across a round base."""
    width: Size | None = None
    """Inches along a regiment's front."""
    depth: Size | None = None
    """Inches from a regiment's front to its rear."""
    facing: float | None = Field(None, ge=-360, le=360)
    """The way that a regiment faces, in degrees clockwise from north. Left out, it faces where it is going, or
    north if it is not moving."""

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        is_round = self.diameter is not None and (self.width, self.depth, self.facing) == (None, None, None)
        is_regiment = self.diameter is None and self.width is not None and self.depth is not None
        if not (is_round or is_regiment):
            raise ValueError("a footprint has either a diameter alone, or a width and a depth")
        return self


class Figure(Model):
    """A model that looks, or is looked at."""

    footprint: ModelFootprint | None = None
    """The ground that it covers. Left out, it is a point."""
    height: Height | None = None
    """Inches from the ground under it to its top, and to its eyes. Where heights count, it is 1 if left out."""


class Bystander(Model):
    """Another model or regiment, which blocks movement and sight."""

    id: Label
    """What the answer calls it, under `piece`."""
    at: Point
    """The middle of its base."""
    footprint: ModelFootprint | None = None
    """The ground that it covers. Left out, it is a round base 1 in across."""
    height: Height | None = None
    """Inches from the ground under it to its top. Where heights count, it is 1 if left out."""


class AmongModels(Model):
    models: list[Bystander] = Field(default_factory=list, max_length=100)
    """The other models that are in the way. Leave out the one that acts, and its target."""
