"""Where a body may stand: clear of the other pieces, and of all that its rules keep it from."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.measures import NUDGE, Shape
from tabletopo.generator.v2.areas import hulls
from tabletopo.generator.v2.areas.bodies import STRETCH, Body, Fixture
from tabletopo.generator.v2.areas.hulls import Bools, Ints, Units
from tabletopo.generator.v2.areas.joints import share_a_side
from tabletopo.generator.v2.areas.poses import Poses
from tabletopo.generator.v2.areas.zones import ZoneMap
from tabletopo.setup.terms import Terms

BARRIER_GAP = 1.05
"""Inches that surely part two pieces, so that they do not count as one barrier."""
OBJECTIVE_ROOM = 2
"""Inches between an objective and impassable ground: room for its marker."""
LONGEST_JOINT_OF_WALLS = 2
"""Inches."""
ROUNDING = 0.02
"""Inches by which an outline can move when it lands on the grid, and its measure when it is rounded."""
NOBODY = -1


class Fit(NamedTuple):
    """How each of some poses fits."""

    slack: Units
    """How much room it has to spare. It is legal where this is not negative."""
    partners: Ints
    """The number of the body that it abuts, or `NOBODY`."""


class Room:
    def __init__(
        self, terms: Terms, scenarios: Sequence[ZoneMap], bodies: Sequence[Body], fixtures: Sequence[Fixture]
    ) -> None:
        self._terms = terms
        self._copies = terms.copies
        self._bodies = bodies
        self._fixtures = fixtures
        self._with_zones = [zones for zones, scenario in zip(scenarios, terms.scenarios, strict=True) if scenario.zones]
        """A piece that must keep out of the zones does so in every scenario, since it stands for them all."""
        objectives = [[objective.at] for scenario in terms.scenarios for objective in scenario.objectives]
        self._objectives = hulls.reaches_of(objectives, terms.board.centre)[:: hulls.SNAP_TURN]
        self._standing = np.zeros((len(hulls.MAIN_DIRECTIONS), len(bodies) * self._copies), dtype=np.int16)
        """The reaches of the bodies, each followed by its twin's."""
        self._is_standing = np.zeros(len(bodies) * self._copies, dtype=bool)
        self._is_square = np.zeros(len(bodies) * self._copies, dtype=bool)
        self._gaps_by_kind: dict[str, tuple[Units, Bools]] = {}
        self._fixed_by_kind: dict[tuple[str, bool], Units] = {}
        self.poses: dict[int, Poses] = {}
        """Where each body stands, by its number."""
        self.partners: dict[int, int] = {}
        """The body that each abuts. None abuts two, or they would grow into long walls."""

    def stand(self, number: int, pose: Poses, partner: int) -> None:
        columns = slice(number * self._copies, (number + 1) * self._copies)
        self._standing[:, columns] = pose.with_twins(self._copies).main_reaches
        self._is_standing[columns] = True
        self._is_square[columns] = not pose.askew[0]
        self.poses[number] = pose
        if number in self.partners:
            self.partners.pop(self.partners.pop(number), None)
        if partner != NOBODY:
            self.partners[number] = partner
            self.partners[partner] = number

    def hosts(self, number: int) -> Units:
        """The main reaches of the other bodies that one may abut as they stand."""
        may_abut = self._may_abut_now(number) & self._is_standing
        may_abut[number * self._copies : (number + 1) * self._copies] = False
        return self._standing[:, may_abut]

    def _may_abut_now(self, number: int) -> Bools:
        """For each column: whether its kind may be abutted, and it is square and abuts no third body."""
        _, by_kind = self._gaps(self._bodies[number].kind)
        may_abut = by_kind & self._is_square
        for owner, partner in self.partners.items():
            if partner != number:
                may_abut[owner * self._copies : (owner + 1) * self._copies] = False
        may_abut[number * self._copies] = by_kind[number * self._copies]
        return may_abut

    def fit(self, number: int, poses: Poses) -> Fit:
        reaches = poses.main_reaches
        slack = self._slack_by_rules(poses)
        fixed = self._fixed(poses.body)
        if fixed.size:
            to_fixed = hulls.distances_between(reaches, fixed[:, _near(reaches, fixed)])
            slack = np.minimum(slack, to_fixed.min(axis=0, initial=hulls.FAR))

        gaps, may_abut = self._gaps(poses.body.kind)
        own_column = number * self._copies
        present = self._is_standing & _near(reaches, self._standing + gaps)
        present[own_column : own_column + self._copies] = False
        columns = np.flatnonzero(present)
        distances = hulls.distances_between(reaches, self._standing[:, columns])
        if self._copies == 2:
            # A hull and its own twin start equally far to either side of the centre.
            distances = np.concatenate([distances, -2 * reaches.min(axis=0, keepdims=True)])
            columns = np.append(columns, own_column)
        spare = distances - gaps[columns, None]

        partners = np.full(len(poses), NOBODY)
        if len(columns) and may_abut.any():
            owners = columns // self._copies
            touching = (distances == 0) & self._may_abut_now(number)[columns, None] & ~poses.askew
            touching &= touching.sum(axis=0) == 1
            spare[touching] = 0
            partners = np.where(touching.any(axis=0), owners[touching.argmax(axis=0)], NOBODY)
        return Fit(np.minimum(slack, spare.min(axis=0, initial=hulls.FAR)), partners)

    def joins(self, number: int, poses: Poses, index: int, partner: int) -> bool:
        """The exact test, for a pose whose hull touches a partner's, or that partner's twin's."""
        if partner == NOBODY:
            return True
        ours = poses.outline(index)
        theirs = ours if partner == number else self.poses[partner].outline(0)
        # Two walls may meet at their ends, but laid side by side they are only one thick wall.
        are_walls = poses.body.is_low_wall and self._bodies[partner].is_low_wall
        longest = LONGEST_JOINT_OF_WALLS if are_walls else math.inf
        if partner != number and share_a_side(ours, theirs, longest):
            return True
        return self._copies == 2 and share_a_side(ours, [(-x, -y) for x, y in theirs], longest)

    def nesting(self, number: int, poses: Poses) -> Bools:
        """Which poses are legal by their true outlines. It is slow, but finds room within a hollow of a hull."""
        body = poses.body
        xs, ys = poses.carried(np.array(body.cutout.outline).T)
        corners = np.stack([xs.T, ys.T], axis=-1)
        centre = np.array(self._terms.board.centre)
        shapes = shapely.polygons(centre + corners)
        kept_from = self._kept_from(body)
        legal = self._slack_by_rules(poses) >= 0
        legal &= hulls.distances_between(poses.main_reaches, kept_from).min(axis=0, initial=0) >= 0
        others: list[tuple[str, Shape]] = [(fixture.piece.kind, fixture.piece.shape) for fixture in self._fixtures]
        for other, pose in self.poses.items():
            if other != number:
                twins = pose.with_twins(self._copies)
                others += [(pose.body.kind, twins.piece(copy, tuple(centre)).shape) for copy in range(self._copies)]
        for kind, shape in others:
            legal[legal] = _hundredths(shapes[legal], shape) >= self._gap(body.kind, kind) + ROUNDING
        if self._copies == 2:
            twin_shapes = shapely.polygons(centre - corners[legal])
            legal[legal] = _hundredths(shapes[legal], twin_shapes) >= self._gap(body.kind, body.kind) + ROUNDING
        return np.asarray(legal)

    def _slack_by_rules(self, poses: Poses) -> Units:
        """The room to spare at the board's edges. A pose in a zone that it must keep out of has none."""
        area = poses.body.area
        slack = edge_room(self._terms, poses).min(axis=0)
        if area.spacing:
            slack -= hulls.units(area.spacing.from_edges)
        if _zone_gap(poses.body) is not None:
            # Its hull keeps clear of the zones' fronts, so any one point of it tells on which side of them it is.
            xs, ys = poses.with_twins(self._copies).carried(poses.body.heart)
            for zones in self._with_zones:
                depths = zones.depths(xs[0], ys[0]).reshape(2 * self._copies, -1).min(axis=0)
                slack = np.minimum(slack, depths - 1)
        return np.asarray(slack)

    def _gap(self, kind: str, other_kind: str) -> float:
        rules = self._terms.rules
        area = rules[kind].area
        forms_barriers = kind == other_kind and area is not None and area.longest_barrier is not None
        return max(self._terms.options.gap, rules.least_gap(kind, other_kind), BARRIER_GAP if forms_barriers else 0)

    def _gaps(self, kind: str) -> tuple[Units, Bools]:
        """For each column of the bodies: the gap that a piece of this kind keeps, and whether it may abut instead."""
        if kind not in self._gaps_by_kind:
            gaps = [hulls.units(self._gap(kind, body.kind)) for body in self._bodies]
            may_abut = [
                self._terms.rules.may_abut(kind, body.kind) and not (body.kind == kind and body.area.longest_barrier)
                for body in self._bodies
            ]
            self._gaps_by_kind[kind] = np.repeat(gaps, self._copies).astype(np.int16), np.repeat(may_abut, self._copies)
        return self._gaps_by_kind[kind]

    def _fixed(self, body: Body) -> Units:
        """The hulls that never move, each grown by the gap that a body keeps from it."""
        key = body.kind, body.role.has_barriers
        if key not in self._fixed_by_kind:
            grown = [
                fixture.reaches[:: hulls.SNAP_TURN] + hulls.units(self._gap(body.kind, fixture.piece.kind))
                for fixture in self._fixtures
            ]
            self._fixed_by_kind[key] = np.concatenate([*grown, self._kept_from(body)], axis=1)
        return self._fixed_by_kind[key]

    def _kept_from(self, body: Body) -> Units:
        """The grown hulls of the objectives and of the zones' fronts, where a body must keep from those."""
        grown = [self._objectives[:, :0]]
        if body.role.has_barriers:
            grown.append(self._objectives + hulls.units(OBJECTIVE_ROOM))
        zone_gap = _zone_gap(body)
        if self._with_zones and zone_gap is not None:
            fronts = [front for zones in self._with_zones for side in (0, 1) for front in zones.fronts(side)]
            stretches = [stretch for front in fronts for stretch in _front_stretches(front)]
            grown.append(hulls.reaches_of(stretches, (0, 0), zone_gap)[:: hulls.SNAP_TURN])
        reaches = np.concatenate(grown, axis=1)
        return hulls.with_twins(reaches) if self._copies == 2 else reaches


def edge_room(terms: Terms, poses: Poses) -> Units:
    """How far each pose lies within the nearer end of the board, and within the nearer side."""
    east, south, west, north = poses.main_reaches[:: len(hulls.MAIN_DIRECTIONS) // 4]
    half_width, half_depth = (hulls.units(half) for half in terms.board.centre)
    return np.array([half_width - np.maximum(east, west), half_depth - np.maximum(south, north)])


def _zone_gap(body: Body) -> float | None:
    """The inches that a body keeps from the zones, or None if it may stand in them."""
    inches = body.area.spacing.from_zones if body.area.spacing else 0
    return inches if inches or body.area.outside_zones else None


def _front_stretches(front: Points) -> list[list[geometry.XY]]:
    (start_x, start_y), (end_x, end_y) = front
    is_upright = start_x == end_x or start_y == end_y
    return [list(front)] if is_upright else hulls.stretches(front, STRETCH)


def _near(ours: Units, theirs: Units) -> Bools:
    """Which of their hulls come within the upright box round all of ours."""
    quarter = len(ours) // 4
    box = ours[::quarter].max(axis=1, keepdims=True)
    return np.asarray((box + hulls.turned_half_round(theirs[::quarter]) >= 0).all(axis=0))


def _hundredths(shapes: Shape, others: Shape) -> geometry.Floats:
    return np.asarray(np.round(shapely.distance(shapes, others) + NUDGE, 2))
