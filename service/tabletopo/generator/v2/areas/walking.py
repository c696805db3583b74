"""The cost of where models cannot go. It is dear to work out, so a step asks it only of its best few poses."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.outlines import banks
from tabletopo.battlefield.pieces import Crossing
from tabletopo.generator.v2.areas import hulls, weights
from tabletopo.generator.v2.areas.bitboards import Nodes, nodes_of
from tabletopo.generator.v2.areas.bodies import Fixture
from tabletopo.generator.v2.areas.hulls import Units
from tabletopo.generator.v2.areas.poses import Poses
from tabletopo.generator.v2.areas.roles import Role
from tabletopo.generator.v2.areas.zones import ZoneMap
from tabletopo.setup.terms import Terms

WALKER_RADIUS = 0.5
"""Inches: the base by which walks to objectives are measured."""
BETWEEN_NODES = 0.08
"""Inches added to a radius, for the corner of a piece that juts between two free nodes."""
NARROWEST_WAY = 0.75
"""Inches to each side of a crossing's axis that always hold an unbroken row of nodes."""
AT_OBJECTIVE = 0.75
"""Inches within which a node stands for an objective."""
NEAR_OBJECTIVE = 2.9
"""Inches within which the rim of the widest base must come."""
NOOK = 25
"""The most nodes in a part of a zone that is too small to count as cut off."""
LANE = 0.28
"""The share of the board's breadth, to each side of the line between the zones, that counts as its middle."""


class Barriers(NamedTuple):
    """The nodes on which a base cannot stand."""

    walker: int = 0
    wide: int = 0


class Course(NamedTuple):
    """The nodes of one scenario."""

    zones: tuple[int, int]
    wide_zones: list[int]
    at_objectives: list[int]
    near_objectives: list[int]
    lane: int


class Walking:
    def __init__(self, terms: Terms, scenarios: Sequence[ZoneMap], fixtures: Sequence[Fixture]) -> None:
        self._terms = terms
        self._nodes = nodes_of(terms.board.width, terms.board.depth, math.ceil(terms.passage / 2 + BETWEEN_NODES))
        self._wide_radius = terms.passage / 2
        self._courses = [_course(zones, self._nodes, self._wide_radius) for zones in scenarios]
        self._walker_room = self._nodes.on_board(WALKER_RADIUS)
        self._wide_room = self._nodes.on_board(max(WALKER_RADIUS, self._wide_radius))
        self._standing: dict[int, Barriers] = {}
        self._stencils: dict[tuple[str, int, int, int], tuple[list[Barriers], int, int]] = {}
        self._walker_costs: dict[int, int] = {}
        self._wide_costs: dict[int, int] = {}
        for fixture in fixtures:
            barriers = self._fixed_barriers(fixture)
            self._walker_room &= ~barriers.walker
            self._wide_room &= ~barriers.wide
        self.least_cost = self._wide_cost(self._wide_room)
        """What the fixtures alone cost the widest base, which no body can mend."""

    def _fixed_barriers(self, fixture: Fixture) -> Barriers:
        walker, wide = self._barred_by(fixture.role, fixture.reaches[:: hulls.SNAP_TURN])
        for crossing in fixture.piece.crossings if walker or wide else ():
            walker &= ~self._way_over(fixture, crossing, WALKER_RADIUS)
            wide &= ~self._way_over(fixture, crossing, self._wide_radius)
        return Barriers(walker, wide)

    def _way_over(self, fixture: Fixture, crossing: Crossing, radius: float) -> int:
        spare = self._terms.rules[crossing.kind].size / 2 - radius
        if spare < 0 or crossing.movement == "impassable":
            return 0
        ends = [geometry.step(bank, away, radius + 1) for bank, away in banks(fixture.piece, crossing.at)]
        axis = hulls.reaches_of([ends], self._terms.board.centre)
        return self._nodes.near_hulls(axis[:: hulls.SNAP_TURN], max(NARROWEST_WAY, spare))

    def barriers(self, poses: Poses, index: int) -> Barriers:
        """What a body bars in one pose of a batch, with its twin."""
        if not poses.body.role.stops_wide_bases:
            return Barriers()
        stencils, east, south = self._stencil(poses, index)
        walker = wide = 0
        for stencil, sign in zip(stencils, (1, -1), strict=False):
            walker |= self._nodes.moved(stencil.walker, sign * east, sign * south)
            wide |= self._nodes.moved(stencil.wide, sign * east, sign * south)
        return Barriers(walker, wide)

    def _stencil(self, poses: Poses, index: int) -> tuple[list[Barriers], int, int]:
        """The barriers of an earlier pose and its twin, and the whole inches east and south from there to this one."""
        x, y = poses.middle(index)
        east, east_hundredths = divmod(round(100 * x), 100)
        south, south_hundredths = divmod(round(100 * y), 100)
        key = poses.body.cutout.order.id, int(poses.turns[index]), east_hundredths, south_hundredths
        if key not in self._stencils:
            barriers = self._barred_by(poses.body.role, poses.main_reaches[:, index : index + 1])
            stencils = [barriers]
            if self._terms.copies == 2:
                stencils.append(Barriers(*map(self._nodes.turned_half_round, barriers)))
            self._stencils[key] = stencils, east, south
        stencils, first_east, first_south = self._stencils[key]
        return stencils, east - first_east, south - first_south

    def _barred_by(self, role: Role, main_reaches: Units) -> Barriers:
        walker = wide = 0
        if role.stops_walkers:
            walker = self._nodes.near_hulls(main_reaches, WALKER_RADIUS + BETWEEN_NODES)
        if role.stops_wide_bases:
            wide = self._nodes.near_hulls(main_reaches, self._wide_radius + BETWEEN_NODES)
        return Barriers(walker, wide)

    def stand(self, number: int, barriers: Barriers) -> None:
        self._standing[number] = barriers

    def cost(self, number: int | None = None, barriers: Barriers | None = None) -> int:
        """The whole board's cost: as it stands, or with one body's barriers replaced."""
        walker, wide = self._with_the_others(number, barriers or Barriers())
        if walker not in self._walker_costs:
            free = self._walker_room & ~walker
            self._walker_costs[walker] = sum(self._walker_cost(course, free) for course in self._courses)
        if wide not in self._wide_costs:
            self._wide_costs[wide] = self._wide_cost(self._wide_room & ~wide)
        return self._walker_costs[walker] + self._wide_costs[wide]

    def _with_the_others(self, number: int | None, barriers: Barriers) -> Barriers:
        walker, wide = barriers
        for other, standing in self._standing.items():
            if other != number:
                walker |= standing.walker
                wide |= standing.wide
        return Barriers(walker, wide)

    def lets_widest_base_through(self) -> bool:
        """Whether it gets to both zones and near every objective."""
        free = self._wide_room & ~self._with_the_others(None, Barriers()).wide
        return self._wide_cost(free) < weights.NO_PASSAGE.each

    def is_fair(self) -> bool:
        """Whether the bodies bar nothing that matters, and the walks are fair. Lines may cut zones beyond its help."""
        walker, wide = self._with_the_others(None, Barriers())
        if self._wide_cost(self._wide_room & ~wide) - self.least_cost >= weights.FENCE.each:
            return False
        free = self._walker_room & ~walker
        for course in self._courses:
            unreached, gaps = self._walks(course, free)
            if unreached or not weights.WALK_GAP.allows(max(gaps, default=0)):
                return False
        return True

    def _walker_cost(self, course: Course, free: int) -> int:
        cost = weights.CUT_ZONE.times(sum(self._is_cut(zone, free) for zone in course.zones))
        unreached, gaps = self._walks(course, free)
        return cost + weights.NO_WAY.times(unreached) + sum(weights.WALK_GAP.times(gap) for gap in gaps)

    def _walks(self, course: Course, free: int) -> tuple[int, list[int]]:
        """How many goals a side cannot reach, and the gaps between the sides' walks, from the shortest up."""
        unreached = 0
        walks = []
        for ours, theirs in (course.zones, course.zones[::-1]):
            *to_objectives, to_enemy = self._nodes.walks(ours, free, [*course.at_objectives, theirs])
            unreached += [*to_objectives, to_enemy].count(None)
            walks.append(sorted(inches for inches in to_objectives if inches is not None))
        return unreached, [abs(first - second) for first, second in zip(*walks, strict=False)]

    def _is_cut(self, zone: int, free: int) -> bool:
        if not zone & self._walker_room & ~free:
            return False
        regions = self._nodes.regions(zone, zone & free)
        return sum(region.bit_count() > NOOK for region in regions) > 1

    def _wide_cost(self, free: int) -> int:
        nodes = self._nodes
        floor = nodes.largest_region(self._courses[0].wide_zones[0], free)
        cost = weights.POCKETS.times(100 - 100 * floor.bit_count() // max(1, free.bit_count()))
        for course in self._courses:
            missed = sum(not floor & goal for goal in (*course.wide_zones, *course.near_objectives))
            cost += weights.NO_PASSAGE.times(missed)
            lane = floor & course.lane
            if not nodes.flood(course.wide_zones[0] & lane, lane) & course.wide_zones[1]:
                cost += weights.FENCE.times(1)
        return cost


@lru_cache(maxsize=16)
def _course(zones: ZoneMap, nodes: Nodes, wide_radius: float) -> Course:
    # A zone may be too shallow to hold the widest base, and then it is enough for that base to overlap it.
    depths = [hulls.depths_outside(zone, nodes.xs, nodes.ys) for zone in zones.zones]
    first, second = (nodes.where(depth <= 0) for depth in depths)
    wide_room = nodes.on_board(wide_radius)
    wide_zones = [
        zone if zone & wide_room else nodes.where(depth <= wide_radius)
        for zone, depth in zip((first, second), depths, strict=True)
    ]
    return Course(
        zones=(first, second),
        wide_zones=wide_zones,
        at_objectives=[nodes.near_point(objective, AT_OBJECTIVE) for objective in zones.objectives],
        near_objectives=[nodes.near_point(objective, wide_radius + NEAR_OBJECTIVE) for objective in zones.objectives],
        lane=_lane(zones, nodes),
    )


def _lane(zones: ZoneMap, nodes: Nodes) -> int:
    sideways = geometry.left_of(geometry.heading(*(geometry.middle(zone) for zone in zones.zones)))
    breadth = abs(sideways[0]) * zones.board.width + abs(sideways[1]) * zones.board.depth
    return nodes.where(np.abs(nodes.xs * sideways[0] + nodes.ys * sideways[1]) <= LANE * breadth)
