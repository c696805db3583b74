"""Points and paths as documents hold them: in inches, on a grid of 0.01."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import AfterValidator, Field, Strict, WithJsonSchema
from shapely import Polygon

from tabletopo.model import Named

XY = tuple[float, float]
Points = tuple[XY, ...]


def grid(value: float) -> float:
    """To the nearest hundredth, with halves rounded up."""
    return math.floor(value * 100 + 0.5) / 100


def snap(point: Sequence[float]) -> XY:
    return grid(point[0]), grid(point[1])


def snapped(points: Iterable[Sequence[float]]) -> Points:
    """Points on the grid, with none twice in a row."""
    kept: list[XY] = []
    for x, y in points:
        point = grid(x), grid(y)
        if not kept or point != kept[-1]:
            kept.append(point)
    return tuple(kept)


def is_simple_outline(outline: Points) -> bool:
    """Whether points are the corners of a polygon that does not cross itself."""
    return len(set(outline)) >= 3 and Polygon(outline).is_valid


def _path(points: Points) -> Points:
    path = snapped(points)
    if len(path) == 1:
        raise ValueError("it needs at least two different points")
    return path


_Coordinate = Annotated[float, Field(ge=-10_000, le=10_000)]
_NUMBERS = {"type": "array", "items": {"type": "number", "minimum": -10_000, "maximum": 10_000}}
# Code generators make more of a plain array than of a tuple.
_Pair = Annotated[
    tuple[_Coordinate, _Coordinate], Strict(False), WithJsonSchema(_NUMBERS | {"minItems": 2, "maxItems": 2})
]
Point = Annotated[_Pair, AfterValidator(snap), Named("Point", "`[x, y]` in inches from the board's top-left corner.")]
Path = Annotated[
    tuple[_Pair, ...],
    Strict(False),
    Field(min_length=2),
    AfterValidator(_path),
    Named("Path", "A list of `[x, y]` points: a line, or the corners of a polygon."),
]
