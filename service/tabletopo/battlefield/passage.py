"""Whether a model can walk from one deployment zone to the other."""

import numpy as np
import shapely

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.ground import Patch, impassable_patches
from tabletopo.battlefield.measures import Shape, grown, members, polygon, rounded, union
from tabletopo.battlefield.sampling import zone_lattice

WALKER_RADIUS = 1.0
"""Inches: half the width of the model that must be able to cross the board."""
CLEARANCE = WALKER_RADIUS + 0.0137
"""Inches that its middle keeps from a barrier. The odd part keeps a gap on the grid from being an exact fit."""
LANES = np.linspace(0.08, 0.92, 15)
"""The shares of a zone's length at which a straight walk is tried."""


def zones_connect(field: Battlefield) -> bool:
    """Whether a model 2 in wide can walk from one zone to the other."""
    return can_cross(field, [patch for piece in field.pieces for patch in impassable_patches(piece)])


def is_parted(field: Battlefield) -> bool:
    """The opposite, but that the model need only overlap each zone, which may be too shallow to hold it."""
    patches = [patch for piece in field.pieces for patch in impassable_patches(piece)]
    return not can_cross(field, patches, overhang=WALKER_RADIUS)


def can_cross(field: Battlefield, patches: list[Patch], overhang: float = 0) -> bool:
    """As `zones_connect`, for a caller who already has the patches of the field's pieces.

    The model's middle may stay `overhang` inches outside a zone.
    """
    barriers = [patch.shape for patch in patches if patch.traits.movement == "impassable" and not patch.shape.is_empty]
    if not barriers:
        return True
    board = field.board
    room = shapely.box(WALKER_RADIUS, WALKER_RADIUS, board.width - WALKER_RADIUS, board.depth - WALKER_RADIUS)
    zones: list[Shape] = [polygon(field.zone_outline(edge)) for edge in field.sides]
    if overhang:
        zones = [grown(zone, overhang) for zone in zones]

    # Most boards have a straight lane, which is far cheaper to find than a winding one.
    lane = _straight_lane(field, room, barriers)
    if lane is not None:
        return all(lane.intersects(zone) for zone in zones)

    blocked = union(grown(barrier, CLEARANCE, quad_segs=4) for barrier in barriers)
    for region in members(room.difference(blocked)):
        if all(rounded(region.intersection(zone).area) > 0 for zone in zones):
            return True
    return False


def _straight_lane(field: Battlefield, room: Shape, barriers: list[Shape]) -> Shape | None:
    """A free line from the middle row of one zone to that of the other, if one of the `LANES` is."""
    middle_rows = [zone_lattice(field.zone_outline(edge), edge, LANES, [0.5]) for edge in field.sides]
    for start, end in zip(*middle_rows, strict=True):
        lane = shapely.LineString([start, end])
        if not shapely.dwithin(lane, barriers, CLEARANCE).any() and room.covers(lane):
            return lane
    return None
