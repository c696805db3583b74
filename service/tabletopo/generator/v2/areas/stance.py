"""The cost of how each piece stands: askew, hard by an edge, out of play, or in the way."""

from collections.abc import Sequence

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import Points
from tabletopo.dice.stream import Stream
from tabletopo.generator.v2.areas import hulls, weights
from tabletopo.generator.v2.areas.bodies import Body
from tabletopo.generator.v2.areas.hulls import Ints
from tabletopo.generator.v2.areas.poses import Poses
from tabletopo.generator.v2.areas.room import edge_room
from tabletopo.generator.v2.areas.term import Weighing
from tabletopo.generator.v2.areas.zones import ZoneMap
from tabletopo.setup.terms import Terms

EDGE_LANE = 2
"""Inches that models need to pass between a piece and an edge."""
MIDFIELD = 5
"""Inches from the zones at which the armies meet."""
MUSTERING = 4
"""Inches in front of a zone that an army needs to move off."""
SMALL = 14
"""Square inches. A low piece any smaller does nothing for an army that deploys beside it."""
RIM = 0.6
"""Inches within which a side lies on a point."""
WHIM_SPAN = 0.7
"""The share of each edge, about its middle, within which a piece draws its whim."""
MOST_WITH_WHIMS = 12
"""A board with more areas than this has variety enough."""
MOST_ASKEW = 0.45
"""Each board draws the share of the pieces that show their turn which should stand askew, up to this."""


class Stance:
    def __init__(
        self, terms: Terms, zones: ZoneMap, bodies: Sequence[Body], keep_clear: Sequence[Points], stream: Stream
    ) -> None:
        self._terms = terms
        self._zones = zones
        centre = terms.board.centre
        self._approaches = hulls.reaches_of(keep_clear, centre)[:: hulls.SNAP_TURN]
        places = dict.fromkeys(objective.at for scenario in terms.scenarios for objective in scenario.objectives)
        self._objectives = hulls.reaches_of([[place] for place in places], centre)[:: hulls.SNAP_TURN]
        self._wanted_askew = int(stream.between(0, MOST_ASKEW) * sum(body.shows_its_turn for body in bodies))
        self._whims = {body: [half * stream.between(-WHIM_SPAN, WHIM_SPAN) for half in centre] for body in bodies}
        self._has_whims = len(bodies) * terms.copies <= MOST_WITH_WHIMS
        advance = np.array(geometry.heading(*(geometry.middle(zone) for zone in zones.zones)))
        self._advance = int(hulls.nearest_direction(advance[:1], advance[1:])[0]) // hulls.SNAP_TURN
        """The main direction from one zone to the other."""
        self._askew: set[int] = set()
        self._own_costs: dict[int, int] = {}

    def weigh(self, number: int, poses: Poses) -> Weighing:
        own_costs = self._own(poses)
        looks_askew = poses.askew[: len(own_costs)] & poses.body.shows_its_turn
        others_excess = len(self._askew - {number}) - self._wanted_askew
        others_cost = sum(self._own_costs.values()) - self._own_costs.get(number, 0)
        tilt_costs = np.where(looks_askew, _tilt_cost(others_excess + 1), _tilt_cost(others_excess))

        def accept(index: int) -> None:
            self._own_costs[number] = int(own_costs[index])
            self._askew.discard(number)
            if looks_askew[index]:
                self._askew.add(number)

        return Weighing(own_costs + tilt_costs + others_cost, accept)

    def _own(self, poses: Poses) -> Ints:
        """What a body's own pose costs, wherever the others stand. A twin's costs the same, or nearly."""
        body = poses.body
        count = len(poses) // self._terms.copies
        xs = poses.xs[:count]
        ys = poses.ys[:count]
        reaches = poses.main_reaches[:, :count]
        cost = np.zeros(count, dtype=np.int64)
        if not body.area.against_edge:
            too_near = hulls.units(EDGE_LANE) - edge_room(self._terms, poses)[:, :count].astype(np.int64)
            cost += weights.NEAR_EDGE.of(too_near, hulls.UNITS_PER_INCH).sum(axis=0)
        if self._has_whims:
            x, y = self._whims[body]
            cost += weights.WHIM.of((np.abs(xs - x) + np.abs(ys - y)).astype(np.int64))
        if _belongs_in_midfield(body):
            too_near = hulls.units(MIDFIELD) - self._zones.depths(xs, ys).min(axis=0).astype(np.int64)
            cost += weights.OUT_OF_PLAY.of(too_near, hulls.UNITS_PER_INCH)
        if body.area.outside_zones:
            to_middle = hulls.units(body.least_reach + MUSTERING)
            too_near = to_middle - self._zones.depths(xs, ys).min(axis=0).astype(np.int64)
            cost += weights.AT_THE_GATE.of(too_near, hulls.UNITS_PER_INCH)
        if body.is_low_wall:
            lengthwise = reaches[self._advance] + reaches[self._advance - len(reaches) // 2]
            cost += weights.END_ON.of(lengthwise.astype(np.int64), hulls.UNITS_PER_INCH)
        if self._approaches.size:
            cost += weights.IN_THE_WAY.each * (hulls.distances_between(reaches, self._approaches) < 0).any(axis=0)
        if self._objectives.size:
            to_objectives = hulls.distances_between(reaches, self._objectives)
            cost += weights.ON_RIM.each * (np.abs(to_objectives) < hulls.units(RIM)).any(axis=0)
            if _is_bare_hazard(body):
                cost += weights.IN_THE_WAY.each * (to_objectives < 0).any(axis=0)
        return cost


def _is_bare_hazard(body: Body) -> bool:
    """A wood may be a hazard to some, but it is also worth standing in."""
    return body.role.stake == "hazard" and not body.role.cover


def _belongs_in_midfield(body: Body) -> bool:
    is_small_and_low = body.square_inches < SMALL and body.role.screen is None
    return body.role.stake == "prize" or _is_bare_hazard(body) or is_small_and_low


def _tilt_cost(excess: int) -> int:
    """For a board on which so many more pieces stand askew than it wants."""
    return weights.ASKEW.times(excess) + weights.TOO_SQUARE.times(-excess)
