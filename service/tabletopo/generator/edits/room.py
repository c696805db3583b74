"""Where a piece might fit: the places round a wanted one, nearest first, less those that are plainly taken."""

from collections.abc import Collection, Iterator
from functools import cache

import numpy as np
import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.deriving import may_bridge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.battlefield.measures import Shape, point_shape, polygon
from tabletopo.battlefield.pieces import Piece

FIRST_RING = 0.1
"""Inches from the wanted place to the nearest that are tried."""
RING_GROWTH = 1.22
"""How much farther out each ring of places lies than the last."""
RINGS = 41
"""Enough to reach across the largest board."""
PLACES_IN_A_RING = 24
RINGS_IN_A_BATCH = 4
FINE_RINGS = 6
OFF_THE_GRID = 0.0037
"""Inches added to a distance, so that no place is an exact fit."""


@cache
def _rings() -> Floats:
    """The offsets of the places from the wanted one, a row for each ring."""
    ways = np.array([geometry.direction(number / PLACES_IN_A_RING) for number in range(PLACES_IN_A_RING)])
    radii = [FIRST_RING]
    while len(radii) < RINGS:
        radii.append(radii[-1] * RING_GROWTH)
    return np.asarray(np.array(radii)[:, None, None] * ways)


class Room:
    """A quick test of many shifts of one piece at once. It only spares the referee work, and so may pass a bad one."""

    def __init__(self, field: Battlefield, piece: Piece, ignored: Collection[str] = (), spare: float = 0) -> None:
        """`ignored` are the ids of the pieces that go along with it. It keeps `spare` inches more than it must."""
        self._corners = np.array(piece.outline)
        self._obstacles = [(shape, least + spare) for shape, least in _obstacles(field, piece, ignored)]
        self._low, self._high = _shifts_on_board(field, piece)

    def near(self, wanted: XY) -> Iterator[XY]:
        """The shifts that seem free, from the nearest to the wanted one outwards."""
        if (self._low > self._high).any():
            return
        centre = np.clip(wanted, self._low, self._high)
        reach = float((self._high - self._low).sum())
        batches = [np.zeros((1, 2))]
        batches += [_rings()[ring : ring + RINGS_IN_A_BATCH] for ring in range(0, RINGS, RINGS_IN_A_BATCH)]
        for batch in batches:
            offsets = batch.reshape(-1, 2)
            if offsets[0, 0] > reach:
                return
            yield from self._free_of(centre + offsets, wanted)

    def inches_off_board(self, wanted: XY) -> float:
        """How far a shift is from any that leaves the piece on the board."""
        x, y = np.clip(wanted, self._low, self._high).tolist()
        return geometry.distance((x, y), wanted)

    def nearer(self, found: XY, wanted: XY) -> XY:
        """The nearest free shift between the ring of one that was found and the ring within that."""
        centre = np.clip(wanted, self._low, self._high)
        radius = geometry.distance((centre[0], centre[1]), found)
        shares = 1 - np.arange(1, FINE_RINGS + 1) / FINE_RINGS * (1 - 1 / RING_GROWTH)
        offsets = radius / FIRST_RING * shares[:, None, None] * _rings()[0]
        choices = [found, *self._free_of(centre + offsets.reshape(-1, 2), wanted)]
        return min(choices, key=lambda shift: geometry.distance(shift, wanted))

    def _free_of(self, shifts: Floats, wanted: XY) -> list[XY]:
        shifts = np.floor(np.clip(shifts, self._low, self._high) * 100 + 0.5) / 100
        shapes = np.asarray(shapely.polygons(self._corners + shifts[:, None]))
        for obstacle, least in self._obstacles:
            is_blocked = shapely.dwithin(obstacle, shapes, least) if least else shapely.intersects(obstacle, shapes)
            shifts = shifts[~is_blocked]
            shapes = shapes[~is_blocked]
        free = dict.fromkeys((x, y) for x, y in shifts.tolist())
        return sorted(free, key=lambda shift: geometry.distance(shift, wanted))


def _obstacles(field: Battlefield, piece: Piece, ignored: Collection[str]) -> Iterator[tuple[Shape, float]]:
    """What a piece must keep off, each with the inches that it must keep from it."""
    rules = field.rules
    area = rules[piece.kind].area
    found: list[tuple[Shape, float]] = []
    for other in field.pieces:
        may_meet = rules[other.kind].band or may_bridge(rules, piece, other) or may_bridge(rules, other, piece)
        if other.id != piece.id and other.id not in ignored and not may_meet:
            found.append((other.shape, rules.least_gap(piece.kind, other.kind)))
    from_zones = area.spacing.from_zones if area and area.spacing else 0
    if area and (area.outside_zones or from_zones):
        found += [(polygon(zone.outline), from_zones) for zone in field.zones]
    if area and piece.movement == "impassable":
        control_points = field.scenario.control_points if field.scenario else None
        radius = control_points.across / 2 if control_points else 0
        found += [(point_shape(objective.at), radius) for objective in field.objectives]
    for shape, least in found:
        shapely.prepare(shape)
        yield shape, least + OFF_THE_GRID if least else 0


def _shifts_on_board(field: Battlefield, piece: Piece) -> tuple[Floats, Floats]:
    """The least and the greatest shift along each axis. A line that the edges cut need only keep its middle on."""
    feature = field.rules[piece.kind]
    is_cut = feature.line is not None and feature.line.ends != "free"
    points = np.array([geometry.middle(piece.outline)] if is_cut else piece.outline)
    margin = feature.area.spacing.from_edges if feature.area and feature.area.spacing else 0
    size = np.array([field.board.width, field.board.depth])
    return margin - points.min(axis=0), size - margin - points.max(axis=0)
