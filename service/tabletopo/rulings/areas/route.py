"""The cheapest way to a point, and what happens on it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from tabletopo.battlefield.effects import CapsMove, Slows
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points, distance, grid, heading, snapped
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import members, union
from tabletopo.rulings.areas.documents import Journey, Way
from tabletopo.rulings.areas.search import search
from tabletopo.rulings.areas.waypoints import footing, spacing_for, waypoints
from tabletopo.rulings.areas.zones import BARRED, Zones, zones_of
from tabletopo.rulings.contacts import Body, Bounds, contact_patches, standing_room
from tabletopo.rulings.courses import Run, layers_of
from tabletopo.rulings.exposing import refuse_if_too_intricate
from tabletopo.rulings.going import Going
from tabletopo.rulings.move_documents import Move, Progress
from tabletopo.rulings.movement import check_deposits, going_on, rule_on_contacts, runs_of
from tabletopo.rulings.reasons import Reason

FIRST_DETOUR = 0.1
"""The share of the distance by which the first search lets a way be longer, besides `LEAST_DETOUR` inches."""
LEAST_DETOUR = 2
NEARLY = 0.25
"""The Movement by which a way may overrun, and still be sought as one of this move."""
WIDENING = 1.6
"""How many times as long a way may be in each later search, while none is found."""
MOST_WAYPOINTS_TO_IMPROVE = 700
"""A way of several moves stands as first found, if a search for a cheaper one would have about so many."""
NO_WAY = Reason(rule="no-way", message="No way leads there, so this is the straight line.", basis="ruling")


class _Found(NamedTuple):
    path: Points
    cost: float
    waypoints: int = 0
    """How many the search had."""


def rule_on_route(field: Battlefield, asked: Journey, key: bytes) -> Way:
    """Both ends must lie on the board. Any dice come from `key`."""
    check_deposits(field, asked.used_deposits)
    refuse_if_too_intricate(field)
    body = Body.facing(going_on(field, asked), asked.source, heading(asked.source, asked.to))
    planner = _Planner(field, body, asked)
    found = planner.cheapest() if asked.source != asked.to else _Found((asked.source, asked.to), 0)
    path = found.path if found else (asked.source, asked.to)
    runs = runs_of(field, body, planner.contacts, planner.layers, path)
    move = Move.model_construct(**asked.fields_of(Journey), path=path)
    progress = rule_on_contacts(field, body, move, runs, key)
    if found is None:
        return Way(**progress.fields_of(Progress, reasons=[NO_WAY, *progress.reasons]), path=list(path), cost=None)
    cost = progress.spent if progress.stop == "arrived" else _cost_of(body.going, runs)
    return Way(**progress.fields_of(Progress), path=list(path), cost=cost)


def _cost_of(going: Going, runs: Sequence[Run]) -> float:
    """The Movement that a whole path takes, with no cap."""
    if going.flies:
        return grid(sum(run.length for run in runs))
    cost = 0.0
    slowings = []
    before: Run | None = None
    for run in runs:
        entered = run.entered_from(before)
        cost += run.length * max(map(going.pace, run.touched)) + sum(map(going.toll, entered))
        slowings += [slows.cost for patch in entered for slows in Slows.among(patch.traits.effects)]
        before = run
    return grid(cost + sum(slowings[:1]))


class _Planner:
    """Searches no more of the board than it must. Every way up to some length lies in an ellipse about its ends."""

    def __init__(self, field: Battlefield, body: Body, asked: Journey) -> None:
        self.body = body
        self.asked = asked
        self.layers = layers_of(field)
        self.room = standing_room(body, field.board)
        self.span = distance(asked.source, asked.to)
        self.contacts: Sequence[Patch] = ()
        """All within the widest ellipse so far."""
        self.longest = 0.0
        """The longest way that they serve for."""

    def cheapest(self) -> _Found | None:
        """A way that can be finished in this move comes first. Only such a way is held to the caps."""
        movement = self.asked.model.movement
        has_caps = any(patch.traits.effect(CapsMove) for patch in self.layers)
        nearly = movement + NEARLY
        if has_caps and self.span <= nearly and (found := self.search(nearly, nearly, in_one_move=True)):
            return found

        length = self.span * (1 + FIRST_DETOUR) + LEAST_DETOUR
        found = self.search(length)
        if found is None and not self.has_any_way():
            return None
        while found is None and length < 2 * self.room.length:
            length *= WIDENING
            found = self.search(length)
        if found is None or found.cost <= length:
            return found
        is_beyond_this_move = self.span > movement
        if is_beyond_this_move and found.waypoints * found.cost / length > MOST_WAYPOINTS_TO_IMPROVE:
            return found
        # A longer way could still be cheaper, but not one that is longer than this one costs.
        return self.search(found.cost, found.cost) or found

    def search(self, length: float, budget: float = BARRED / 2, *, in_one_move: bool = False) -> _Found | None:
        """The cheapest way within the budget, of those in the ellipse of ways of this length."""
        source, to = self.asked.source, self.asked.to
        self.survey(length)
        spacing = spacing_for(length / 2, self.room)
        zones = Zones(zones_of(self.body, self.contacts, in_one_move=in_one_move), spacing)
        start = footing(zones, self.room, source)
        goal = footing(zones, self.room, to)
        if start is None or goal is None:
            return None
        stops = waypoints(zones, self.room, np.array([start, goal]), spacing, length)
        way = search(zones, stops, length, budget, goal=1).way_to(1)
        if way is None:
            return None
        numbers, cost = way
        return _Found(snapped([source, *stops.points[numbers].tolist(), to]), cost, len(stops))

    def survey(self, length: float) -> None:
        if length > self.longest:
            self.longest = length
            bounds = _bounds_of_ellipse(self.asked.source, self.asked.to, length)
            self.contacts = contact_patches(self.body, self.layers, self.asked.models, bounds)

    def has_any_way(self) -> bool:
        self.survey(2 * self.room.length)
        zones = Zones([zone for zone in zones_of(self.body, self.contacts) if zone.toll >= BARRED], spacing=1)
        start = footing(zones, self.room, self.asked.source)
        goal = footing(zones, self.room, self.asked.to)
        if start is None or goal is None:
            return False
        free = self.room.difference(union(zones.shapes))
        return any(shapely.intersects_xy(part, np.array([start, goal])).all() for part in members(free))


def _bounds_of_ellipse(one: XY, other: XY, length: float) -> Bounds:
    dx, dy = other[0] - one[0], other[1] - one[1]
    x, y = one[0] + dx / 2, one[1] + dy / 2
    half_width = math.sqrt(max(0, length * length - dy * dy)) / 2
    half_depth = math.sqrt(max(0, length * length - dx * dx)) / 2
    return x - half_width, y - half_depth, x + half_width, y + half_depth
