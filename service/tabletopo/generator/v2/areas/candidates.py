"""The legal poses among which a step chooses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.landmarks import Figure
from tabletopo.generator.v2.areas.bodies import Body, Fixture
from tabletopo.generator.v2.areas.hulls import Bools, Ints
from tabletopo.generator.v2.areas.poses import Poses
from tabletopo.generator.v2.areas.proposing import Proposer
from tabletopo.generator.v2.areas.room import NOBODY, Room

BATCH = 64
"""The most poses that a step scores."""
ROOMY_DRAWS = 64
CROWDED_DRAWS = 176
"""The jumps that a step draws, and as many nudges. A body takes more if few were legal last time."""
HARD_JUMPS = 768
"""The poses drawn for a body that has found no room among the usual."""
NEAR_MISSES = 4
"""So many of those are then nudged, in the hope that they slip in."""
ABOUT_CENTRE = 4
"""Inches beyond its own radius within which a body is drawn, to stand by the centre."""
NESTING_JUMPS = 192
"""The poses tested by their true outlines, as a last resort where a piece is concave."""


class Batch(NamedTuple):
    poses: Poses
    partners: Ints
    """The body that each abuts, or `NOBODY`."""


class Candidates:
    def __init__(self, room: Room, proposer: Proposer, bodies: Sequence[Body], fixtures: Sequence[Fixture]) -> None:
        self._room = room
        self._proposer = proposer
        self._tight_proposer = proposer.by_far_corners()
        self._bodies = bodies
        self._has_hollows = any(body.is_concave for body in bodies) or any(fixed.is_concave for fixed in fixtures)
        self._draws = [ROOMY_DRAWS] * len(bodies)

    def moves(self, number: int) -> Batch:
        """Where a body stands, and then some legal poses far from there and near."""
        pose = self._room.poses[number]
        draws = self._draws[number]
        drawn = self._proposer.moves(pose, draws, draws, self._room.hosts(number))
        fit = self._room.fit(number, drawn)
        is_new = (drawn.xs != drawn.xs[0]) | (drawn.ys != drawn.ys[0]) | (drawn.turns != drawn.turns[0])
        legal = np.flatnonzero((fit.slack >= 0) & is_new)
        jumps = legal[legal <= draws]
        self._note_room(number, len(jumps), draws)
        chosen = np.concatenate([[0], jumps[: BATCH // 2], legal[len(jumps) :]])[:BATCH]
        fit.partners[0] = self._room.partners.get(number, NOBODY)
        return Batch(drawn.take(chosen), fit.partners[chosen])

    def central_places(self, number: int) -> Batch | None:
        """Some legal poses about the centre of the board, in which a body abuts nothing."""
        body = self._bodies[number]
        drawn = self._proposer.jumps(body, (0, 0), CROWDED_DRAWS, roam=body.radius + ABOUT_CENTRE)
        legal = self._slack_alone(number, drawn) >= 0
        return _alone(drawn, legal) if legal.any() else None

    def first_places(self, number: int, focus: XY) -> Batch | None:
        """Some legal poses in which a body abuts nothing, if any can be found."""
        places = self._first_places(number, focus, self._proposer)
        if places is None and self._bodies[number].landmarks.figure is Figure.CORNERED:
            return self._first_places(number, focus, self._tight_proposer)
        return places

    def _first_places(self, number: int, focus: XY, proposer: Proposer) -> Batch | None:
        body = self._bodies[number]
        for draws in (CROWDED_DRAWS, HARD_JUMPS):
            drawn = proposer.jumps(body, focus, draws)
            slack = self._slack_alone(number, drawn)
            legal = slack >= 0
            self._note_room(number, int(legal.sum()), draws)
            if legal.any():
                return _alone(drawn, legal)
        for near_miss in np.argsort(-slack, kind="stable")[:NEAR_MISSES].tolist():
            nudged = proposer.moves(drawn.take([near_miss]), 0, CROWDED_DRAWS)
            legal = self._slack_alone(number, nudged) >= 0
            if legal.any():
                return _alone(nudged, legal)
        if self._has_hollows:
            drawn = drawn.take(np.arange(NESTING_JUMPS))
            legal = self._room.nesting(number, drawn)
            if legal.any():
                return _alone(drawn, legal)
        return None

    def _note_room(self, number: int, legal_jumps: int, draws: int) -> None:
        enough = draws * (BATCH // 2) // max(1, legal_jumps)
        self._draws[number] = max(ROOMY_DRAWS, min(CROWDED_DRAWS, enough))

    def _slack_alone(self, number: int, poses: Poses) -> Ints:
        fit = self._room.fit(number, poses)
        return np.where(fit.partners == NOBODY, fit.slack, -1)


def _alone(poses: Poses, legal: Bools) -> Batch:
    chosen = np.flatnonzero(legal)[:BATCH]
    return Batch(poses.take(chosen), np.full(len(chosen), NOBODY))
