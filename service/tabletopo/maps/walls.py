"""A board as the walls of a virtual tabletop."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.ground import Patch, patches
from tabletopo.battlefield.intricate import MOST_PLAIN_CROSSINGS, is_tangled
from tabletopo.battlefield.measures import Shape, members, point_shape, polygon, union
from tabletopo.battlefield.pieces import Part, Piece
from tabletopo.faults import refusal
from tabletopo.packs.traits import Traits

_SMALLEST_SQUARE_INCHES = 0.01
_TOLERANCE_INCHES = 0.01
_FEWEST_RING_POINTS = 4
"""A triangle, with its first corner again."""


def refuse_a_tangle(field: Battlefield, wanted: Callable[[Traits], bool] | None = None) -> None:
    """Refuse outlines that would take minutes to merge: those of the `wanted` ground, or else all."""
    grounds: list[Piece | Part] = [*field.pieces, *(part for piece in field.pieces for part in piece.parts)]
    # A theme's own ground is what all the rest leaves, so there every outline is merged.
    if wanted and not field.rules.theme.ground:
        grounds = [ground for ground in grounds if wanted(ground)]
    outlines = [ground.outline for ground in grounds if ground.outline]
    if is_tangled(outlines + [trail.path for trail in field.trails]):
        message = (
            f"This board's outlines cross one another more than about {MOST_PLAIN_CROSSINGS:,} times, which is too "
            "often to make walls of them. Move its pieces apart, or give them fewer points."
        )
        raise refusal("invalid", message, rule="limit", where="layout", limit=MOST_PLAIN_CROSSINGS)


def layers_of(field: Battlefield) -> list[Patch]:
    """All ground from the bottom up, with the theme's own cut back from crossings and from the ends of trails.

    A trail ends square, and so leaves a wedge of jungle where it meets anything aslant. A model walks through that, but
    a wall round it would close the trail.
    """
    ends = [(end, trail.width) for trail in field.trails for end in (trail.path[0], trail.path[-1])]
    mouths = [point_shape(end).buffer(width / 2, quad_segs=4) for end, width in ends]
    mouths += [polygon(crossing.outline or ()) for piece in field.pieces for crossing in piece.crossings]
    return [
        patch if patch.owner else replace(patch, shape=patch.shape.difference(union(mouths)))
        for patch in patches(field)
    ]


def is_door(traits: Traits) -> bool:
    """A wall that blocks sight and lets a model through."""
    return isinstance(traits, Part) and bool(traits.path) and traits.sight == "blocked" and traits.movement == "open"


def doors(field: Battlefield) -> list[Points]:
    """The two ends of each door."""
    parts = [part for piece in field.pieces for part in piece.parts]
    return [(part.path[0], part.path[-1]) for part in parts if part.path and is_door(part)]


def blocks_movement(traits: Traits) -> bool:
    return traits.movement == "impassable"


def blocks_sight(traits: Traits) -> bool:
    return traits.sight == "blocked"


def is_wood(traits: Traits) -> bool:
    """Woods, jungle, and whatever else one sees only a little way into."""
    return traits.sight == "screened"


def limits_sight(traits: Traits) -> bool:
    """Whether a model can see into it or on to it, and not past it."""
    return is_wood(traits) or (traits.raised and not blocks_sight(traits) and not is_ruin(traits))


def is_ruin(traits: Traits) -> bool:
    return traits.sight == "blockedThrough"


def ruin_rims(field: Battlefield) -> Iterator[Points]:
    """The closed outline of each ruin. Two that abut stay two, and a ruin's own walls add nothing to it."""
    for piece in field.pieces:
        grounds: list[Piece | Part] = [piece] if is_ruin(piece) else [part for part in piece.parts if is_ruin(part)]
        for ground in grounds:
            yield from rims(ground.shape, field)


def ground_with(layers: Sequence[Patch], wanted: Callable[[Traits], bool]) -> Shape:
    """All the ground that has some trait, doors apart."""
    return union(patch.shape for patch in layers if wanted(patch.traits) and not is_door(patch.traits))


def with_covers(layers: Sequence[Patch], wanted: Callable[[Traits], bool]) -> Iterator[tuple[Patch, list[Patch]]]:
    """Each patch that has some trait, with those that may lie on it: a bridge, a road, a trail or another piece."""
    tree = shapely.STRtree([patch.shape for patch in layers])
    for index, patch in enumerate(layers):
        if wanted(patch.traits):
            # The theme's own ground has no owner, and already leaves out all that lies on it.
            near = sorted(tree.query(patch.shape)) if patch.owner else []
            yield patch, [layers[other] for other in near if other > index]


def uncovered(patch: Patch, covers: Sequence[Patch]) -> Shape:
    """What is left of a patch in view."""
    if not covers:
        return patch.shape
    return patch.shape.difference(union(cover.shape for cover in covers))


def ground_underfoot(layers: Sequence[Patch], wanted: Callable[[Traits], bool]) -> Shape:
    """Where a model would stand on ground that has some trait."""
    shapes = []
    for patch, covers in with_covers(layers, wanted):
        shapes.append(uncovered(patch, [cover for cover in covers if not wanted(cover.traits)]))
    return union(shapes)


def rims(ground: Shape, field: Battlefield) -> Iterator[Points]:
    """The closed outlines of some ground, and of its holes."""
    for area in areas_on_board(ground, field):
        yield from rings(area)


def areas_on_board(ground: Shape, field: Battlefield) -> list[shapely.Polygon]:
    """Its separate areas, slivers apart."""
    on_board = ground.intersection(polygon(field.board.outline))
    return [area for area in members(on_board) if area.area > _SMALLEST_SQUARE_INCHES]


def rings(area: shapely.Polygon) -> list[Points]:
    """Its closed outline, and then that of each hole. One that is too thin to draw has none."""
    outline, *holes = (
        geometry.snapped(ring.simplify(_TOLERANCE_INCHES).coords) for ring in (area.exterior, *area.interiors)
    )
    if len(outline) < _FEWEST_RING_POINTS:
        return []
    return [outline, *(hole for hole in holes if _encloses_ground(hole))]


def _encloses_ground(ring: Points) -> bool:
    return polygon(ring).area > _SMALLEST_SQUARE_INCHES
