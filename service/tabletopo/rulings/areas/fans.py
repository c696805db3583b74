"""The last, straight leg of a move: a fan of rays from each point at which a cheapest way may bend."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from tabletopo.battlefield.geometry import Floats
from tabletopo.rulings.areas.rays import (
    COMPASS,
    FULL_TURN,
    Flags,
    Indexes,
    Rays,
    bearings,
    cast,
    cross,
    either_side,
    in_order,
    lengths,
    refuse_if_too_many,
    units,
)
from tabletopo.rulings.areas.search import Arrivals
from tabletopo.rulings.areas.waypoints import Waypoints
from tabletopo.rulings.areas.zones import Zones

LEAST_LEFT = 0.05
"""The Movement below which a fan adds nothing that shows."""
SHORTEST_RAY = 0.001
OVERSHOOT = 0.08
"""The inches that a ray runs on into a wall or an obstacle, so that the true rim can be cut from the fan afterwards."""
FIRST_WAYS = COMPASS[::8]
"""Every 2 degrees, for the fan from the start."""
LATER_WAYS = COMPASS[::24]
"""Every 6 degrees."""
LEAST_SPREAD = 0.03
"""How far a fan opens beyond the ways that can gain anything, in quarter turns."""
MOST_SPREAD = 1.0
TURN_PER_SHARPNESS = 1.2
CORNER_SPREAD = 0.1
"""With the last, more quarter turns than it takes to get round a corner."""


@dataclass(frozen=True)
class _Hubs:
    """The points from which fans open, and the state of the model at each."""

    points: Floats
    left: Floats
    holding: Flags
    is_slowed: Flags
    caps_left: Floats
    first_bearing: Floats
    opening: Floats
    """From the first bearing to the last."""


def fans(zones: Zones, stops: Waypoints, arrivals: Arrivals, movement: float, spacing: float) -> np.ndarray:
    """Polygons that together hold all that can be reached, with the start's first. None if it cannot move."""
    hubs = _hubs(zones, stops, arrivals, movement, spacing)
    if not len(hubs.points):
        return np.empty(0, dtype=object)
    rays = _rays(zones, hubs)
    ends = hubs.points[rays.origin] + rays.ways * _ranges(zones, hubs, rays)[:, None]
    wedges = np.flatnonzero(hubs.opening < FULL_TURN)
    places = np.searchsorted(rays.origin, wedges)
    corners = np.insert(ends, places, hubs.points[wedges], axis=0)
    rings = shapely.linearrings(corners, indices=np.insert(rays.origin, places, wedges))
    return np.asarray(shapely.polygons(rings))


def _hubs(zones: Zones, stops: Waypoints, arrivals: Arrivals, movement: float, spacing: float) -> _Hubs:
    """A way gains only by bending towards the zone that it passes or enters, so a fan need open no wider.

    On a slow rim it also spreads to meet its neighbours.
    """
    reached = np.flatnonzero(arrivals.cost < movement - LEAST_LEFT)
    reached = reached[np.argsort(arrivals.cost[reached], kind="stable")]
    waypoint = arrivals.waypoint(reached)
    points = stops.points[waypoint]
    left = movement - arrivals.cost[reached]
    caps_left = zones.caps - arrivals.inches_capped[reached]

    onward = points - stops.points[arrivals.waypoint(arrivals.before[reached])]
    inward = stops.inward[waypoint]
    straight_on = bearings(onward[:, 0], onward[:, 1])
    straight_in = bearings(inward[:, 0], inward[:, 1])
    turn = (straight_in - straight_on + FULL_TURN / 2) % FULL_TURN - FULL_TURN / 2
    round_a_corner = stops.sharpness[waypoint] * TURN_PER_SHARPNESS + CORNER_SPREAD
    turn = np.where(stops.is_on_slow_rim[waypoint], turn, np.clip(turn, -round_a_corner, round_a_corner))
    depth = np.minimum(left / (1 + zones.extra_pace.sum()), zones.caps.min(initial=np.inf))
    meeting = np.minimum(MOST_SPREAD, spacing / (2 * depth + spacing) + stops.sharpness[waypoint])
    spread = LEAST_SPREAD + np.where(stops.is_on_slow_rim[waypoint], meeting, 0)
    first_bearing = (straight_on + np.minimum(turn, 0) - spread) % FULL_TURN
    opening = np.where(waypoint == 0, FULL_TURN, np.minimum(np.abs(turn) + 2 * spread, FULL_TURN - LEAST_SPREAD))
    return _Hubs(points, left, stops.holding[waypoint], arrivals.is_slowed(reached), caps_left, first_bearing, opening)


def _rays(zones: Zones, hubs: _Hubs) -> Rays:
    """Even steps, and more where a rim would make the fan's outline jump or bend. They come in order round each hub."""
    rims = zones.rims
    refuse_if_too_many(len(hubs.points) * len(rims.corners))
    to_corners = rims.corners - hubs.points[:, None]
    is_near = lengths(to_corners) < hubs.left[:, None]
    faces_away = cross(to_corners, rims.edges) > 0
    is_skyline = faces_away != faces_away[:, rims.previous]
    is_nook = cross(rims.edges[rims.previous], rims.edges) < 0
    passing_hub, passed = np.nonzero(is_near & is_skyline)
    aiming_hub, nook = np.nonzero(is_near & ~is_skyline & is_nook & ~zones.bends_ways[rims.shape])

    every_hub = np.arange(len(hubs.points))
    later_hubs = every_hub[1:]
    origins_and_ways = [
        (np.zeros(len(FIRST_WAYS), dtype=np.intp), FIRST_WAYS),
        (np.repeat(later_hubs, len(LATER_WAYS)), np.tile(LATER_WAYS, (len(later_hubs), 1))),
        (np.tile(passing_hub, 2), either_side(units(to_corners[passing_hub, passed]))),
        (aiming_hub, units(to_corners[aiming_hub, nook])),
        *_where_rims_run_out(zones, hubs, to_corners),
    ]
    for share in (0.001, 0.5, 0.999):
        origins_and_ways.append((later_hubs, _ways(hubs.first_bearing[1:] + share * hubs.opening[1:])))
    origin = np.concatenate([origins for origins, _ in origins_and_ways])
    ways = np.concatenate([ways for _, ways in origins_and_ways])

    turned = (bearings(ways[:, 0], ways[:, 1]) - hubs.first_bearing[origin]) % FULL_TURN
    within = np.flatnonzero(turned <= hubs.opening[origin])
    order = within[np.argsort(origin[within] * 2 * FULL_TURN + turned[within], kind="stable")]
    return Rays(origin[order], ways[order])


def _where_rims_run_out(zones: Zones, hubs: _Hubs, to_corners: Floats) -> Iterator[tuple[Indexes, Floats]]:
    """The hubs and ways of the points at which an edge passes out of range, if nothing else is in the way."""
    edge_ways = units(zones.rims.edges)
    edge_lengths = lengths(zones.rims.edges)
    aside = cross(to_corners, edge_ways)
    nearest = -(to_corners[..., 0] * edge_ways[:, 0] + to_corners[..., 1] * edge_ways[:, 1])
    radius = (hubs.left / zones.pace(hubs.holding))[:, None]
    half_chord = np.sqrt(np.maximum(radius * radius - aside * aside, 0))
    for along in (nearest - half_chord, nearest + half_chord):
        hub, edge = np.nonzero((half_chord > 0) & (along > 0) & (along < edge_lengths))
        yield hub, units(to_corners[hub, edge] + edge_ways[edge] * along[hub, edge][:, None])


def _ways(of_bearings: Floats) -> Floats:
    bearing = of_bearings % FULL_TURN
    is_southward = bearing <= FULL_TURN / 2
    dx = np.where(is_southward, 1 - bearing, bearing - 3)
    return units(np.column_stack([dx, np.where(is_southward, 1, -1) * (1 - np.abs(dx))]))


def _ranges(zones: Zones, hubs: _Hubs, rays: Rays) -> Floats:
    """How far the model gets along each ray. The arrays have a row for each ray, and a column for each step of it."""
    left = hubs.left[rays.origin]
    crossings = cast(zones.rims, hubs.points, rays)
    crossings = in_order(crossings.chosen(np.flatnonzero(crossings.distance < left[crossings.ray])))
    ray, zone, enters = crossings.ray, crossings.shape, crossings.enters
    step: Indexes = np.arange(len(ray)) - np.searchsorted(ray, ray) + 1
    size = (len(left), int(step.max(initial=0)) + 1)
    refuse_if_too_many(size[0] * size[1] * (1 + len(zones.capped)))

    def by_step(at_start: Floats | Flags | float, at_crossings: Floats | Indexes | Flags) -> Floats:
        table = np.zeros(size)
        table[:, 0] = at_start
        table[ray, step] = at_crossings
        return table

    ends = np.repeat(left[:, None], size[1], axis=1)
    ends[ray, step - 1] = crossings.distance
    inches = np.diff(ends, axis=1, prepend=0)
    inward = np.where(enters, 1, -1)
    pace = by_step(zones.pace(hubs.holding)[rays.origin], inward * zones.extra_pace[zone]).cumsum(axis=1)
    pace = np.maximum(pace, 1)
    tolls = by_step(0, enters * zones.toll[zone]).cumsum(axis=1)
    if zones.slowing.any():
        slowing = by_step(0, zones.slowing[zone] * ~hubs.is_slowed[rays.origin][ray])
        tolls += np.maximum.accumulate(slowing, axis=1)
    costs = inches * pace
    left_at_step = left[:, None] - tolls - (costs.cumsum(axis=1) - costs)
    covered = np.clip(left_at_step / pace, 0, inches)

    for column, capped in enumerate(zones.capped):
        is_inside = by_step(hubs.holding[rays.origin, capped], inward * (zone == capped)).cumsum(axis=1) > 0
        inside = inches * is_inside
        cap_left = hubs.caps_left[rays.origin, column][:, None] - (inside.cumsum(axis=1) - inside)
        covered = np.minimum(covered, np.where(is_inside | (cap_left < 0), np.maximum(cap_left, 0), inches))

    ranges = covered.sum(axis=1)
    is_turned_away = by_step(0, enters & zones.is_no_place_to_end[zone]) * (left_at_step <= 0) > 0
    meets_a_wall = (is_turned_away & (ends - inches < ranges[:, None] + SHORTEST_RAY)).any(axis=1)
    return np.asarray(np.maximum(ranges + OVERSHOOT * meets_a_wall, SHORTEST_RAY))
