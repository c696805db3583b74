"""A board as the walls of a virtual tabletop."""

from collections.abc import Callable, Iterator

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.ground import patches
from tabletopo.battlefield.measures import members, polygon, union
from tabletopo.battlefield.pieces import Part
from tabletopo.packs.traits import Traits


def is_door(traits: Traits) -> bool:
    """A wall that blocks sight and lets a model through."""
    return isinstance(traits, Part) and bool(traits.path) and traits.sight == "blocked" and traits.movement == "open"


def doors(field: Battlefield) -> list[Points]:
    """The two ends of each door."""
    return [
        (part.path[0], part.path[-1]) for piece in field.pieces for part in piece.parts if part.path and is_door(part)
    ]


def rims(field: Battlefield, wanted: Callable[[Traits], bool]) -> Iterator[Points]:
    """The closed outlines of all the ground that has some trait."""
    ground = union(patch.shape for patch in patches(field) if wanted(patch.traits) and not is_door(patch.traits))
    for area in members(ground.intersection(polygon(field.board.outline))):
        for ring in (area.exterior, *area.interiors) if area.area > 0.01 else ():
            if len(points := g.snapped(ring.simplify(0.01).coords)) > 3:
                yield points
