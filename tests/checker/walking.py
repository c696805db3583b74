"""Where a base can go, and how far it must walk."""

import math

import numpy as np
import shapely
from shapely import Polygon

from tests.checker.ground import impassable_ground, is_ruin, objectives_of, table_of, zones_of

LEAST_REGION = 40
"""Square inches. A smaller part of a zone is a scrap, and does not make it cut."""
WALKER = 1
"""The width of the base whose walks are measured."""
WIDEST_BASE_IN_RUINS = 2
HOLDING_RANGE = 3
"""Inches from a base's rim within which it is near an objective."""
EXACT_FIT = 0.005
"""Inches taken off a radius, so that a gap exactly as wide as the base lets it by."""


def cut_zones(layout):
    """For each zone, whether impassable ground parts it."""
    impassable = impassable_ground(layout)
    cuts = []
    for zone in zones_of(layout):
        regions = shapely.get_parts(zone.difference(impassable))
        cuts.append(sum(region.area > LEAST_REGION for region in regions) > 1)
    return cuts


def room_for(layout, base, barriers):
    """Where the middle of a base can stand."""
    radius = base / 2 - EXACT_FIT
    return table_of(layout).buffer(-radius).difference(barriers.buffer(radius, quad_segs=8))


def gets_through(layout, base):
    """Whether a base gets from zone to zone, and near every objective."""
    barriers = [impassable_ground(layout)]
    if base > WIDEST_BASE_IN_RUINS:
        barriers += [Polygon(piece["outline"]) for piece in layout["pieces"] if is_ruin(piece)]
    for region in shapely.get_parts(room_for(layout, base, shapely.union_all(barriers))):
        joins_zones = all(region.intersects(zone) for zone in zones_of(layout))
        if joins_zones and all(region.distance(goal) <= base / 2 + HOLDING_RANGE for goal in objectives_of(layout)):
            return True
    return False


def objective_walks(layout):
    """For each zone, the inches to each objective. Infinite where there is no way."""
    floor = Floor(room_for(layout, WALKER, impassable_ground(layout)))
    goals = objectives_of(layout)
    return [floor.walks(zone, goals) for zone in zones_of(layout)]


class Floor:
    """Shortest paths in some open ground. They bend only at its corners."""

    def __init__(self, room):
        self.room = room.simplify(0.1)
        self.lenient_room = self.room.buffer(0.02, join_style="mitre")
        shapely.prepare(self.lenient_room)
        self.corners = np.unique(shapely.get_coordinates(self.room), axis=0)
        self.between_corners = self.straight_walks(self.corners, self.corners)

    def straight_walks(self, starts, ends):
        pairs = np.stack(np.broadcast_arrays(starts[:, None], ends[None, :]), axis=2)
        lengths = np.linalg.norm(pairs[:, :, 0] - pairs[:, :, 1], axis=2)
        is_open = shapely.covers(self.lenient_room, shapely.linestrings(pairs)) | (lengths == 0)
        return np.where(is_open, lengths, math.inf)

    def walks(self, start, goals):
        """From anywhere in a shape to each of some points, or to the standing room that is nearest to it."""
        starts = self._standing_points(start)
        to_corners = self.straight_walks(starts, self.corners).min(axis=0, initial=math.inf)
        while True:
            shorter = (to_corners[:, None] + self.between_corners).min(axis=0)
            if np.array_equal(shorter, to_corners):
                break
            to_corners = shorter
        walks = []
        for goal in goals:
            end = self._nearest_standing_point(goal)
            direct = self.straight_walks(starts, end).min(initial=math.inf)
            by_corners = (to_corners + self.straight_walks(self.corners, end)[:, 0]).min()
            walks.append(0.0 if start.covers(goal) else float(min(direct, by_corners)))
        return walks

    def _standing_points(self, shape):
        if shape.area == 0:
            return self._nearest_standing_point(shape)
        return shapely.get_coordinates(shape.intersection(self.room).segmentize(1.5))

    def _nearest_standing_point(self, point):
        return shapely.get_coordinates(shapely.shortest_line(self.room, point))[:1]
