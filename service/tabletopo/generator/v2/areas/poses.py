"""Batches of poses: where a body's middle lies, and how it is turned."""

from functools import cached_property

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Floats, Points
from tabletopo.battlefield.pieces import Piece
from tabletopo.generator.v2.areas import hulls
from tabletopo.generator.v2.areas.bodies import EVEN_FACES, Body
from tabletopo.generator.v2.areas.hulls import Bools, Ints, Units

ROUNDING = 0.008
"""Inches by which a corner of a piece that stands askew can move, when it lands on the grid."""


class Poses:
    """Some poses of one body."""

    def __init__(self, body: Body, turns: Ints, xs: Floats, ys: Floats, main_reaches: Units | None = None) -> None:
        self.body = body
        self.turns = turns
        self.xs = xs
        self.ys = ys
        self.askew: Bools = turns % hulls.QUARTER_TURN != 0
        self.main_reaches = self._reaches(body.reach, hulls.MAIN_DIRECTIONS) if main_reaches is None else main_reaches
        """A row for each main direction, and a column for each pose."""

    def __len__(self) -> int:
        return len(self.turns)

    def take(self, numbers: Ints | list[int]) -> "Poses":
        reaches = self.main_reaches.take(numbers, axis=1)
        return Poses(self.body, self.turns[numbers], self.xs[numbers], self.ys[numbers], reaches)

    def with_twins(self, copies: int) -> "Poses":
        """These poses, and on a symmetric board then the twin of each."""
        return self if copies == 1 else _Twinned(self)

    @cached_property
    def reaches(self) -> Units:
        """As `main_reaches`, for every direction."""
        return self._reaches(self.body.reach, hulls.EVERY_DIRECTION)

    @cached_property
    def screening_hulls(self) -> list[tuple[Units, Ints]]:
        """The reaches and the faces of each hull that stops sight: the body's own, or else those of its parts."""
        if not self.body.screening_parts:
            return [(self.reaches, self._turned(self.body.faces))]
        faces = self._turned(EVEN_FACES)
        return [(self._reaches(part, hulls.EVERY_DIRECTION), faces) for part in self.body.screening_parts]

    def _turned(self, faces: Ints) -> Ints:
        return np.asarray((faces[:, None] + self.turns) % hulls.DIRECTIONS)

    def _reaches(self, reach: Floats, directions: Ints) -> Units:
        # A negative index counts from the end, which is just what a direction less a turn needs.
        inches = reach.take(directions[:, None] - self.turns)
        inches += hulls.along(directions, self.xs, self.ys)
        inches += ROUNDING * self.askew
        return hulls.units_up(inches)

    def carried(self, points: Floats) -> tuple[Floats, Floats]:
        """The xs and the ys at which some points of the body land: a row for a point, and a column for a pose."""
        cosines = hulls.COSINES[self.turns]
        sines = hulls.SINES[self.turns]
        xs, ys = points[:, :, None]
        return self.xs + xs * cosines - ys * sines, self.ys + xs * sines + ys * cosines

    def outline(self, number: int) -> Points:
        """The body's outline in one of the poses."""
        return geometry.moved(self.body.cutout.outline, self.middle(number), self._way(number))

    def middle(self, number: int) -> XY:
        return float(self.xs[number]), float(self.ys[number])

    def _way(self, number: int) -> XY:
        turn = self.turns[number]
        return float(hulls.COSINES[turn]), float(hulls.SINES[turn])

    def piece(self, number: int, centre: XY) -> Piece:
        """The piece in one of the poses, on a board with this centre."""
        x, y = self.middle(number)
        return self.body.cutout.stood((centre[0] + x, centre[1] + y), self._way(number))


class _Twinned(Poses):
    """Poses followed by their twins, whose reaches need not be worked out afresh."""

    def __init__(self, originals: Poses) -> None:
        turns = np.concatenate([originals.turns, (originals.turns + hulls.HALF_TURN) % hulls.DIRECTIONS])
        xs = np.concatenate([originals.xs, -originals.xs])
        ys = np.concatenate([originals.ys, -originals.ys])
        super().__init__(originals.body, turns, xs, ys, hulls.with_twins(originals.main_reaches))
        self._originals = originals

    @cached_property
    def reaches(self) -> Units:
        return hulls.with_twins(self._originals.reaches)
