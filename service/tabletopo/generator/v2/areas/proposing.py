"""Drawing the poses that a step will try. All lie on the board, and with `snap` on whole inches."""

from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.dice.stream import Stream
from tabletopo.generator.v2.anchors import Anchors
from tabletopo.generator.v2.areas import hulls
from tabletopo.generator.v2.areas.bodies import Body
from tabletopo.generator.v2.areas.draws import WHOLE, below, draw
from tabletopo.generator.v2.areas.hulls import Ints, Units
from tabletopo.generator.v2.areas.joints import SHORTEST_JOINT
from tabletopo.generator.v2.areas.poses import ROUNDING, Poses
from tabletopo.setup.terms import Terms

ROAM = 72
"""Inches to either side within which a piece may jump. On a huge board, this keeps a step's neighbours few."""
ASKEW_SHARE = 0.35
"""Of the jumps of a piece that shows its turn. The score decides how many such pieces stay askew."""
NUDGES = np.array([1.4, 1.4, 2.4, 2.4, 3.4, 5.4])
"""The inches to either side within which a nudge lands, each as likely as the next."""
TWISTS = hulls.SNAP_TURN * np.array([0, 0, 0, 0, 0, 0, 0, 1, -1, 2, -2, 3, -3, 6, -6, 12])
"""How a nudge turns a piece, each as likely as the next."""
SQUARING_SHARE = 0.2
"""The share of nudges that turn a piece square to the table."""
_SQUARED = (hulls.EVERY_DIRECTION + hulls.QUARTER_TURN // 2) // hulls.QUARTER_TURN % 4 * hulls.QUARTER_TURN
"""For each turn, the nearest that is square to the table."""
_WAYS = np.array([hulls.COSINES, hulls.SINES])
_SECOND_HALF = hulls.EVERY_DIRECTION >= hulls.HALF_TURN
_MARGINS = ROUNDING * (hulls.EVERY_DIRECTION % hulls.QUARTER_TURN != 0)
"""For each turn, the inches that a piece keeps from the edges."""


class _Rough(NamedTuple):
    """Bare poses. Until they are fitted, they are not on the grid, or even wholly on the board."""

    turns: Ints
    xs: Floats
    ys: Floats


class Proposer:
    def __init__(self, terms: Terms, stream: Stream, *, far_corner: bool = False) -> None:
        self._terms = terms
        self._far_corner = far_corner
        self._half_width, self._half_depth = terms.board.centre
        self._snap = terms.snap
        self._stream = stream
        self._marks_per_inch = 1 if terms.snap else 100
        self._anchors: dict[Body, Anchors] = {}

    def by_far_corners(self) -> "Proposer":
        """One whose poses lie between those of this one, wherever a body's size is not whole."""
        return Proposer(self._terms, self._stream, far_corner=True)

    def jumps(self, body: Body, focus: XY, count: int, roam: float = ROAM) -> Poses:
        """Poses anywhere within so many inches of a point, turned any way."""
        return Poses(body, *self._fitted(body, *self._jumps(body, focus, count, roam)))

    def moves(self, pose: Poses, jumps: int, nudges: int, hosts: Units | None = None) -> Poses:
        """A single pose itself, then so many jumps from it, and then so many poses near to it.

        Given the main reaches of some `hosts`, every other jump lands against a side of one of them.
        """
        far = self._jumps(pose.body, pose.middle(0), jumps, ROAM)
        if hosts is not None and hosts.size:
            for coordinates, landed in zip(far, self._landings(pose.body, hosts, jumps // 2), strict=True):
                coordinates[1::2] = landed
        near = self._nudges(pose, nudges)
        others = self._fitted(pose.body, *_joined(far, near))
        return Poses(pose.body, *_joined(_Rough(pose.turns, pose.xs, pose.ys), others))

    def _jumps(self, body: Body, focus: XY, count: int, roam: float) -> _Rough:
        across, down, spin, squaring = draw(self._stream, 4, count)
        step = hulls.SNAP_TURN if self._snap else 1
        turns = below(spin, hulls.DIRECTIONS // step) * step
        if body.shows_its_turn:
            turns = np.where(squaring < ASKEW_SHARE * WHOLE, turns, _SQUARED[turns])
        # A middle nearer to an edge than this is pushed back from it, so a few poses touch the edge, and not many.
        xs = _between(across, focus[0], roam, self._half_width - body.least_reach)
        ys = _between(down, focus[1], roam, self._half_depth - body.least_reach)
        return _Rough(turns, xs, ys)

    def _landings(self, body: Body, hosts: Units, count: int) -> _Rough:
        """Square poses in which the upright box round a body touches that of a host."""
        host, side, spin, slide = draw(self._stream, 4, count)
        turns = below(spin, 4) * hulls.QUARTER_TURN
        sides = below(side, 4)
        boxes = hosts[:: len(hosts) // 4] / hulls.UNITS_PER_INCH
        hosts_chosen = below(host, hosts.shape[1])

        def touching(towards: Ints) -> Floats:
            """How far in a direction the body's middle lies when it touches its host on that side."""
            behind = (towards + 2) % 4 * hulls.QUARTER_TURN
            return np.asarray(boxes[towards % 4, hosts_chosen] + body.reach[behind - turns])

        outwards = touching(sides)
        first = SHORTEST_JOINT - touching(sides + 3)
        last = touching(sides + 1) - SHORTEST_JOINT
        sideways = first + (last - first) * slide / WHOLE
        cosines = hulls.COSINES[sides * hulls.QUARTER_TURN]
        sines = hulls.SINES[sides * hulls.QUARTER_TURN]
        return _Rough(turns, outwards * cosines - sideways * sines, outwards * sines + sideways * cosines)

    def _nudges(self, pose: Poses, count: int) -> _Rough:
        across, down, size, twist, squaring = draw(self._stream, 5, count)
        spans = NUDGES[below(size, len(NUDGES))]
        twists = TWISTS[below(twist, len(TWISTS))]
        if not self._snap:
            twists = np.where(twists == 0, 0, twists + twist % hulls.SNAP_TURN - hulls.SNAP_TURN // 2)
        turns = (pose.turns + twists) % hulls.DIRECTIONS
        if pose.body.shows_its_turn:
            turns = np.where(squaring < SQUARING_SHARE * WHOLE, _SQUARED[turns], turns)
        x, y = pose.middle(0)
        return _Rough(turns, x + spans * (across / (WHOLE / 2) - 1), y + spans * (down / (WHOLE / 2) - 1))

    def _fitted(self, body: Body, turns: Ints, xs: Floats, ys: Floats) -> _Rough:
        """The nearest poses that the board and the body's rules allow. One that is too large still overhangs."""
        if body.area.against_edge:
            turns = self._facing_inwards(xs, ys)
        elif not body.turns_freely:
            turns = _SQUARED[turns]
        if body not in self._anchors:
            centre = self._half_width, self._half_depth
            # A pack's own footprints fill dense boards, whose lanes close only if both offsets are tried.
            is_packs_own = body.area.footprint is not None and not self._terms.options.stock
            far_corner = self._far_corner or (_SECOND_HALF if is_packs_own else False)
            self._anchors[body] = Anchors(
                body.landmarks, _WAYS, centre, _MARGINS, self._marks_per_inch, far_corner=far_corner
            )
        xs, ys = self._anchors[body].nearest(turns, np.array([xs, ys]))
        if body.area.against_edge:
            to_back = body.reach[hulls.HALF_TURN]
            across = self._half_width - to_back
            down = self._half_depth - to_back
            xs = np.select([turns == hulls.EAST, turns == hulls.WEST], [-across, across], xs)
            ys = np.select([turns == hulls.SOUTH, turns == hulls.NORTH], [-down, down], ys)
        return _Rough(turns, xs, ys)

    def _facing_inwards(self, xs: Floats, ys: Floats) -> Ints:
        """The turns that put a body's back to the nearest edge."""
        nearer_an_end = self._half_width - np.abs(xs) < self._half_depth - np.abs(ys)
        from_an_end = np.where(xs < 0, hulls.EAST, hulls.WEST)
        from_a_side = np.where(ys < 0, hulls.SOUTH, hulls.NORTH)
        return np.where(nearer_an_end, from_an_end, from_a_side)


def _joined(first: _Rough, second: _Rough) -> _Rough:
    turns = np.concatenate([first.turns, second.turns])
    return _Rough(turns, np.concatenate([first.xs, second.xs]), np.concatenate([first.ys, second.ys]))


def _between(draws: Ints, focus: float, roam: float, limit: float) -> Floats:
    low = max(-limit, focus - roam)
    high = min(limit, focus + roam)
    return low + (high - low) / WHOLE * draws
