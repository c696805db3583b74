"""The cheapest ways from a start to every waypoint: Dijkstra's search over all the straight legs between them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.geometry import Floats
from tabletopo.faults import refuse_over
from tabletopo.rulings.areas.rays import Crossings, Flags, Indexes, Rays, cast, lengths, refuse_if_too_many
from tabletopo.rulings.areas.waypoints import Waypoints
from tabletopo.rulings.areas.zones import Zones

MOST_WAYPOINTS = 2_500
MOST_CROSSINGS_IN_ALL = 12_000_000
PAIRS_AT_ONCE = 100_000
"""Of a waypoint and a corner. This bounds the memory that a search needs."""
MISPLACEMENT = 0.05
"""The inches by which two waypoints may lie off the line through their corners."""
COST_OF_A_BEND = 0.002
"""Of two ways that cost the same, this prefers the plainer."""
SHORTEST_LEG = 0.005
CAP_MARGIN = 0.02
"""The inches of a cap that are left unused, since to use them all ends a move."""

SLOWED = 1
HAS_MET_A_CAP = 2
"""What a way has met changes what the rest of it costs. So each waypoint has a cheapest way for each sum of these."""


class Legs(NamedTuple):
    """Straight legs between waypoints, in the order of their starts."""

    start: Indexes
    end: Indexes
    cost: Floats
    slowing: Floats
    """More, for a model that has yet to be slowed."""
    inches_capped: Floats
    """A row for each leg, with the inches in each zone that has a cap."""


@dataclass(frozen=True)
class Arrivals:
    """Each is a cheapest way to a waypoint. Its number is the waypoint's, plus all the waypoints for each state."""

    waypoint_count: int
    cost: Floats
    """Infinite for one that was not found, or that is no better than another."""
    before: Indexes
    inches_capped: Floats

    def waypoint(self, arrivals: Indexes) -> Indexes:
        return arrivals % self.waypoint_count

    def is_slowed(self, arrivals: Indexes) -> Flags:
        return (arrivals // self.waypoint_count) & SLOWED > 0

    def way_to(self, waypoint: int) -> tuple[list[int], float] | None:
        """The waypoints of the cheapest way, and its cost."""
        arrival = waypoint + self.waypoint_count * int(self.cost[waypoint :: self.waypoint_count].argmin())
        cost = float(self.cost[arrival])
        if cost == np.inf:
            return None
        way = []
        while arrival >= 0:
            way.append(arrival % self.waypoint_count)
            arrival = int(self.before[arrival])
        return way[::-1], cost


def search(zones: Zones, stops: Waypoints, length: float, budget: float, goal: int | None = None) -> Arrivals:
    """From waypoint 0, as far as the budget goes or until the goal is reached. Ways over `length` may be missed."""
    count = len(stops)
    refuse_over(count, MOST_WAYPOINTS, "corners to steer by", "layout")
    to_go = np.zeros(count) if goal is None else lengths(stops.points - stops.points[goal])
    legs = _legs(zones, stops, length, budget, to_go)
    most_slowing = float(zones.slowing.max(initial=0))
    has_caps = len(zones.caps) > 0
    states = SLOWED + HAS_MET_A_CAP + 1 if has_caps else SLOWED + 1 if most_slowing else 1
    met = SLOWED * (legs.slowing > 0) + HAS_MET_A_CAP * (legs.inches_capped > SHORTEST_LEG).any(axis=1)
    ends = [(met | state) * count + legs.end for state in range(states)]
    costs = [legs.cost if state & SLOWED else legs.cost + legs.slowing for state in range(states)]
    first_legs = np.searchsorted(legs.start, np.arange(count + 1)).tolist()

    to_go = np.tile(to_go, states)
    best = budget - to_go
    queue = np.full(states * count, np.inf)
    found = Arrivals(count, queue.copy(), np.full(len(queue), -1), np.zeros((len(queue), len(zones.caps))))
    first_slowing = (stops.holding[0] * zones.slowing).max(initial=0)
    first = count * SLOWED if first_slowing else 0
    best[first] = queue[first] = first_slowing + (stops.holding[0] * zones.toll).sum()

    while queue[arrival := int(queue.argmin())] < np.inf:
        queue[arrival] = np.inf
        cost = best[arrival]
        state, waypoint = divmod(arrival, count)
        if state and found.cost[waypoint] + (most_slowing if state & SLOWED else 0) <= cost:
            continue  # The way here that has met nothing is as good, whatever follows.
        found.cost[arrival] = cost
        if waypoint == goal:
            break
        onward = slice(first_legs[waypoint], first_legs[waypoint + 1])
        end = ends[state][onward]
        total = costs[state][onward] + cost
        is_better = total < best[end]
        if has_caps:
            inches = legs.inches_capped[onward] + found.inches_capped[arrival]
            is_better &= (inches <= np.maximum(zones.caps - CAP_MARGIN, SHORTEST_LEG)).all(axis=1)
            found.inches_capped[end[is_better]] = inches[is_better]
        end = end[is_better]
        best[end] = total[is_better]
        queue[end] = best[end] + to_go[end]
        found.before[end] = arrival
    return found


def _legs(zones: Zones, stops: Waypoints, longest: float, budget: float, to_go: Floats) -> Legs:
    """All that could be a part of a way that is neither too long nor too dear."""
    so_far = lengths(stops.points - stops.points[0])
    at_once = max(1, PAIRS_AT_ONCE // max(len(stops), len(zones.rims.corners)))
    batches = []
    crossings = 0
    for first in range(0, len(stops), at_once):
        starts = slice(first, first + at_once)
        spans = stops.points - stops.points[starts, None]
        apart = lengths(spans)
        is_leg = (so_far[starts, None] + apart + to_go <= longest) & (apart > 0)
        origin, end = np.nonzero(is_leg)
        length = apart[origin, end]
        ways = spans[origin, end] / length[:, None]
        useful = np.flatnonzero(_may_bend(stops, first + origin, ways, length) & _may_bend(stops, end, ways, length))
        origin, end, length = origin[useful], end[useful], length[useful]

        crossed = cast(zones.rims, stops.points[starts], Rays(origin, ways[useful]))
        crossings += len(crossed.ray)
        refuse_over(crossings, MOST_CROSSINGS_IN_ALL, "crossings of lines and outlines within range", "layout")
        legs = _priced(zones, stops, first + origin, end, length, crossed)
        kept = np.flatnonzero(so_far[legs.start] + legs.cost + to_go[end] <= budget)
        batches.append([column[kept] for column in legs])
    return Legs(*(np.concatenate(columns) for columns in zip(*batches, strict=True)))


def _may_bend(stops: Waypoints, waypoint: Indexes, ways: Floats, length: Floats) -> Flags:
    """A cheapest way bends at a corner only to get round it, so its legs there do not point into the zone."""
    inward = stops.inward[waypoint]
    into_zone = np.abs(ways[:, 0] * inward[:, 0] + ways[:, 1] * inward[:, 1])
    passes_by = into_zone <= stops.sharpness[waypoint] / 2 + MISPLACEMENT / length
    return np.asarray(passes_by | stops.is_on_slow_rim[waypoint])


def _priced(zones: Zones, stops: Waypoints, start: Indexes, end: Indexes, length: Floats, crossed: Crossings) -> Legs:
    crossed = crossed.chosen(np.flatnonzero(crossed.distance < length[crossed.ray]))
    leg, zone = crossed.ray, crossed.shape

    # To enter a zone adds all the rest of the leg to the inches in it, and to leave takes the rest away again.
    rest = length[leg] - crossed.distance
    inches = np.where(crossed.enters, rest, -rest)
    charges = inches * zones.extra_pace[zone] + crossed.enters * zones.toll[zone]
    cost = length * zones.pace(stops.holding)[start] + np.bincount(leg, charges, len(start)) + COST_OF_A_BEND

    slowing = np.zeros(len(start))
    if zones.slowing.any():
        np.maximum.at(slowing, leg, zones.slowing[zone])
    refuse_if_too_many(len(start) * len(zones.capped))
    inches_capped = stops.holding[:, zones.capped][start] * length[:, None]
    for column, capped in enumerate(zones.capped):
        is_its = zone == capped
        inches_capped[:, column] += np.bincount(leg[is_its], inches[is_its], len(start))
    return Legs(start, end, cost, slowing, inches_capped)
