"""The cost of what one side has and the other lacks: cover, high ground, and prizes and hazards near at hand."""

from collections.abc import Sequence

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.measures import gap, overlap, polygon
from tabletopo.generator.v2.areas import hulls, weights
from tabletopo.generator.v2.areas.bodies import Body, Fixture
from tabletopo.generator.v2.areas.hulls import Ints
from tabletopo.generator.v2.areas.poses import Poses
from tabletopo.generator.v2.areas.roles import Role, Stake
from tabletopo.generator.v2.areas.term import Weighing
from tabletopo.generator.v2.areas.zones import ZoneMap

BLUR = hulls.units(1.2)
"""The breadth of ground that one of a body's points stands for. A point this near a zone's rim counts in part."""
ZONE_SHARE = 0.7
"""How thickly terrain should lie in a zone, as a share of how thickly it lies on the whole board."""
_NO_DISTANCES = np.empty((2, 0, 1), dtype=np.int64)
STAKE_WEIGHTS: dict[Stake, weights.Weight] = {"prize": weights.PRIZE_GAP, "hazard": weights.HAZARD_GAP}


class Sides:
    """One scenario's leads. A lead is the square inches that the first side has, less those of the second."""

    def __init__(self, zones: ZoneMap, bodies: Sequence[Body], fixtures: Sequence[Fixture], copies: int) -> None:
        count = len(bodies)
        self._pair_openers: set[int] = set()
        for stake in STAKE_WEIGHTS:
            numbers = [number for number, body in enumerate(bodies) if body.role.stake == stake]
            self._pair_openers.update(numbers[:-1:2])
        self._is_only_body = count == 1
        self._standing: set[int] = set()
        self._zones = zones
        self._copies = copies
        self._zone_leads = np.zeros((count + 1, 2), dtype=np.int64)
        """Each body's lead within the zones, in cover and in high ground. The last row is for all the fixtures."""
        self._half_leads = np.zeros((count + 1, 4), dtype=np.int64)
        """The same for the halves of the board, and for every sort of ground."""
        self._in_zones = np.zeros((count + 1, 2), dtype=np.int64)
        """Each body's square inches in each zone."""
        self._zone_areas = np.array([[max(1, round(abs(geometry.signed_area(zone))))] for zone in zones.zones])
        free_to_stand = sum(round(body.square_inches) for body in bodies if not body.area.outside_zones) * copies
        self._wanted_in_zones = self._zone_areas * round(ZONE_SHARE * free_to_stand) // round(zones.board.area)
        self._stakes: dict[Stake, dict[int, Ints]] = {"prize": {}, "hazard": {}}
        """The distances from each zone to each piece, by its body's number. A fixture has a negative number."""
        for number, fixture in enumerate(fixtures, start=1):
            self._add_fixture(-number, fixture)

    def _add_fixture(self, number: int, fixture: Fixture) -> None:
        piece = fixture.piece
        role = fixture.role
        zones = [polygon(outline) for outline in self._zones.outlines]
        first, second = (round(overlap(piece.shape, zone)) for zone in zones)
        self._zone_leads[-1] += _sorts(role)[:2] * (first - second)
        if _is_of_use(role) and not piece.path:
            self._in_zones[-1] += first, second
        if role.stake:
            self._stakes[role.stake][number] = np.array([[hulls.units(gap(piece.shape, zone))] for zone in zones])
        xs, ys = np.array(self._zones.centred(piece.outline)).T
        first_depths, second_depths = self._zones.depths(xs, ys)
        lead = int(np.sign(second_depths - first_depths).sum()) / len(xs)
        self._half_leads[-1] += _sorts(role) * round(lead * fixture.square_inches)

    def weigh(self, number: int, poses: Poses) -> Weighing:
        role = poses.body.role
        sorts = _sorts(role)[:, None]
        half_lead, in_zones = self._by_middles(poses)
        half_leads = sorts * half_lead
        in_zones *= _is_of_use(role)
        zone_leads = sorts[:2] * self._zone_lead(poses)
        costs = weights.HALF_GROUND_GAP.of(np.abs(_without(self._half_leads, number) + half_leads)).sum(axis=0)
        # The first piece into a zone is always unfair. If that counted at once, both zones would stay bare.
        if number in self._standing or self._is_only_body:
            costs += weights.ZONE_GROUND_GAP.of(np.abs(_without(self._zone_leads, number) + zone_leads)).sum(axis=0)
        shortfalls = self._wanted_in_zones - _without(self._in_zones, number) - in_zones
        costs += weights.BARE_ZONE.of(shortfalls * 10_000 // self._zone_areas, 100).sum(axis=0)
        distances = self._distances(poses) if role.stake else _NO_DISTANCES
        for stake, weight in STAKE_WEIGHTS.items():
            others = [standing for other, standing in self._stakes[stake].items() if other != number]
            # The first of a pair stands freely and the second answers it, or all would line up along the midline.
            opens_a_pair = role.stake == stake and number in self._pair_openers and number not in self._standing
            if (others or role.stake == stake) and not opens_a_pair:
                gaps = _widest_gap(others, distances if role.stake == stake else _NO_DISTANCES)
                costs += weight.of(gaps, hulls.UNITS_PER_INCH)

        def accept(index: int) -> None:
            self._standing.add(number)
            self._half_leads[number] = half_leads[:, index]
            self._zone_leads[number] = zone_leads[:, index]
            self._in_zones[number] = in_zones[:, index]
            if role.stake:
                self._stakes[role.stake][number] = distances[:, :, index]

        return Weighing(costs, accept)

    def is_fair(self) -> bool:
        for stake, weight in STAKE_WEIGHTS.items():
            standing = list(self._stakes[stake].values())
            if standing and not weight.allows(_widest_gap(standing, _NO_DISTANCES), hulls.UNITS_PER_INCH):
                return False
        return weights.ZONE_GROUND_GAP.allows(np.abs(self._zone_leads.sum(axis=0)))

    def _zone_lead(self, poses: Poses) -> Ints:
        body = poses.body
        if not (body.role.cover or body.role.high_ground):
            return np.zeros(len(poses) // self._copies, dtype=np.int64)
        depths = self._zones.depths(*poses.carried(body.ground))
        first, second = np.minimum(np.maximum(BLUR // 2 - depths, 0), BLUR).sum(axis=1, dtype=np.int64)
        return self._summed_over_twins((first - second) * (body.square_inches / BLUR / body.ground.shape[1]))

    def _by_middles(self, poses: Poses) -> tuple[Ints, Ints]:
        """Roughly, as if the body were a disc: its lead between the halves, and its square inches in each zone."""
        radii_outside = self._zones.depths(poses.xs, poses.ys) / hulls.units(poses.body.radius)
        lead = np.minimum(np.maximum((radii_outside[1] - radii_outside[0]) / 2, -1), 1)
        shares_inside = np.minimum(np.maximum((1 - radii_outside) / 2, 0), 1)
        square_inches = poses.body.square_inches
        return self._summed_over_twins(lead * square_inches), self._summed_over_twins(shares_inside * square_inches)

    def _summed_over_twins(self, square_inches: geometry.Floats) -> Ints:
        whole = np.rint(square_inches).astype(np.int64)
        if self._copies == 1:
            return whole
        originals, twins = np.split(whole, 2, axis=-1)
        return np.asarray(originals + twins)

    def _distances(self, poses: Poses) -> Ints:
        """By zone, by copy and by pose."""
        depths = self._zones.depths(*poses.carried(poses.body.rim))
        return np.asarray(np.maximum(depths.min(axis=1), 0), dtype=np.int64).reshape(2, self._copies, -1)


def _sorts(role: Role) -> Ints:
    """A 1 for each sort of ground that a piece is."""
    return np.array([role.cover, role.high_ground, role.slow, role.impassable], dtype=np.int64)


def _is_of_use(role: Role) -> bool:
    """Whether an army gains by deploying beside a piece. A lake only takes up its room."""
    return role.screen is not None or not role.impassable


def _without(leads: Ints, number: int) -> Ints:
    """A column of the leads of all but one body."""
    return np.asarray((leads.sum(axis=0) - leads[number])[:, None])


def _widest_gap(others: list[Ints], own: Ints) -> Ints:
    """Each side's nearest piece is compared with the other's nearest, then the next nearest, and so on."""
    distances = own
    if others:
        standing = np.concatenate(others, axis=1)[:, :, None].repeat(own.shape[2], axis=2)
        distances = np.sort(np.concatenate([standing, own], axis=1), axis=1)
    return np.asarray(np.abs(distances[0] - distances[1]).max(axis=0))
