"""Zones and objectives, drawn on the scene for all to see."""

import math
from collections.abc import Iterator

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.maps import markings
from tabletopo.maps.foundry.values import Document, in_pixels, plain_text

# Foundry's numbers.
_POLYGON = "p"
_ELLIPSE = "e"
_SOLID_FILL = 1
_LARGEST_FONT = 256

_OBJECTIVE_OPACITY = 0.6
_STROKE_INCHES = 0.1
_LETTERING_INCHES = 0.8


def drawings(field: Battlefield, grid: int) -> list[Document]:
    return [*_zone_drawings(field, grid), *_objective_drawings(field, grid)]


def _zone_drawings(field: Battlefield, grid: int) -> Iterator[Document]:
    """A polygon's points are counted from the corner of the box round it."""
    for zone, name, colour in zip(field.zones, markings.zone_names(field), markings.ZONE_COLOURS, strict=False):
        corners = in_pixels(geometry.closed(zone.outline), grid)
        xs, ys = zip(*corners, strict=True)
        left = min(xs)
        top = min(ys)
        points = [offset for x, y in corners for offset in (x - left, y - top)]
        shape = {"type": _POLYGON, "width": max(xs) - left, "height": max(ys) - top, "points": points}
        style = _drawing_style(colour, markings.ZONE_OPACITY, grid)
        yield {"x": left, "y": top, "shape": shape, "text": name, **style}


def _objective_drawings(field: Battlefield, grid: int) -> Iterator[Document]:
    width = max(1, round(markings.objective_inches(field) * grid))
    style = _drawing_style(markings.OBJECTIVE_COLOUR, _OBJECTIVE_OPACITY, grid)
    for objective in field.objectives:
        x, y = (round(inches * grid - width / 2) for inches in objective.at)
        shape = {"type": _ELLIPSE, "width": width, "height": width}
        yield {"x": x, "y": y, "shape": shape, "text": plain_text(objective.id), **style}


def _drawing_style(colour: str, opacity: float, grid: int) -> Document:
    return {
        "fillType": _SOLID_FILL,
        "fillColor": colour,
        "fillAlpha": opacity,
        "strokeColor": colour,
        "strokeWidth": math.ceil(_STROKE_INCHES * grid),
        "fontSize": min(_LARGEST_FONT, round(_LETTERING_INCHES * grid)),
        "bezierFactor": 0,
        "locked": True,
    }
