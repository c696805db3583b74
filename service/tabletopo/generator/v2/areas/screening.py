"""Which of a sample's lines the pieces stop. A step tests only those that the other pieces leave open."""

from collections.abc import Sequence
from functools import reduce
from itertools import product
from operator import or_

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield.geometry import XY
from tabletopo.generator.v2.areas import hulls
from tabletopo.generator.v2.areas.bodies import EVEN_FACES, Fixture
from tabletopo.generator.v2.areas.hulls import Bools, Ints
from tabletopo.generator.v2.areas.poses import Poses
from tabletopo.generator.v2.areas.roles import Screen
from tabletopo.generator.v2.areas.sightlines import Lines, Sample

LANES = 8
"""The bytes in one word. A batch has a multiple of this many poses, so that their counts are summed by the word."""

Counts = NDArray[np.uint8]


class Screening:
    def __init__(self, sample: Sample, fixtures: Sequence[Fixture], copies: int, centre: XY) -> None:
        self.sample = sample
        self._copies = copies
        self._stops = np.zeros(len(sample.lines.starts), dtype=np.uint8)
        """How many bodies stop each line, and one more if any fixture does."""
        self._stopped_by: dict[int, Counts] = {}
        for fixture in fixtures:
            if fixture.role.screen:
                self._stops |= self._stopped_by_fixture(fixture, fixture.role.screen, centre)

    def _stopped_by_fixture(self, fixture: Fixture, screen: Screen, centre: XY) -> Bools:
        reaches = hulls.reaches_of(screen.parts, centre) if screen.parts else fixture.reaches
        faces = EVEN_FACES if screen.parts else fixture.faces
        faces = faces[:, None].repeat(reaches.shape[1], axis=1)
        return np.asarray(self.sample.stopped(self.sample.lines, screen, reaches, faces).any(axis=1))

    def clear_with(self, number: int, screen: Screen, poses: Poses) -> tuple[Lines, Bools]:
        """The lines that only one body could stop, and whether each is clear with that body in each pose."""
        lines = self.sample.lines.take(np.flatnonzero(self._stops == self._stopped_by.get(number, 0)))
        stopped = reduce(or_, (self.sample.stopped(lines, screen, *hull) for hull in poses.screening_hulls))
        if self._copies == 2:
            words = stopped.view(np.uint64)
            half = words.shape[1] // 2
            stopped = (words[:, :half] | words[:, half:]).view(bool)
        return lines, ~stopped

    def clear_now(self) -> tuple[Lines, Bools]:
        """The same for the board as it stands, which fills every column."""
        lines = self.sample.lines.take(np.flatnonzero(self._stops == 0))
        return lines, np.ones((len(lines.starts), LANES), dtype=bool)

    def stand(self, number: int, screen: Screen, pose: Poses) -> None:
        stopped = np.zeros(len(self._stops), dtype=np.uint8)
        # One long column is far quicker for numpy than many short rows.
        for (reaches, faces), copy in product(pose.screening_hulls, range(len(pose))):
            column = slice(copy, copy + 1)
            stopped |= self.sample.stopped(self.sample.lines, screen, reaches[:, column], faces[:, column])[:, 0]
        self._stops += stopped - self._stopped_by.get(number, 0)
        self._stopped_by[number] = stopped


def counts_by_point(points: Ints, clear: Bools, count: int) -> Counts:
    """How many lines are clear at each of so many points, in each column. `points` are the lines', in order."""
    counts = np.zeros((count, clear.shape[1]), dtype=np.uint8)
    if len(points):
        firsts = np.flatnonzero(np.concatenate([[True], points[1:] != points[:-1]]))
        counts[points[firsts]] = np.add.reduceat(clear.view(np.uint64), firsts, axis=0).view(np.uint8)
    return counts
