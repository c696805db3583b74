"""The cost of bare ground: far from any piece, at the centre, or in a whole quarter."""

import math
from collections.abc import Sequence

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.generator.v2.areas import hulls, weights
from tabletopo.generator.v2.areas.bodies import Body, Fixture
from tabletopo.generator.v2.areas.hulls import Ints, Units
from tabletopo.generator.v2.areas.poses import Poses
from tabletopo.generator.v2.areas.term import Weighing

SPOTS = 110
"""About so many stand for the ground, unless there are many pieces."""
SPOTS_PER_PIECE = 4
MIDDLE = 0.86
"""The share of each edge that the spots span. Spots in the very corners would lure pieces there."""
HORIZON = 1.0
"""In sides of the square that each piece has to itself. Ground that is farther from any piece is no barer."""
NEAR_ENOUGH = 0.15
"""In the same sides. Ground that is nearer to a piece is not bare at all, which leaves many layouts equally good."""
USUAL_WORTH = 16
CORNER_WORTH = 1
"""How much a spot counts. A piece in a corner does nothing, so the spots there count for little."""
EVERY_OTHER = slice(None, None, 2)
"""The main directions that are enough for a spot: they understate a distance by 3% at most."""


class Spread:
    def __init__(
        self, board: Board, bodies: Sequence[Body], fixtures: Sequence[Fixture], copies: int, centre_room: float
    ) -> None:
        self._centre_room = hulls.units(centre_room)
        self._copies = copies
        self._pieces = max(1, len(bodies) * copies + len(fixtures))
        self._share_of_side = hulls.units(math.sqrt(board.area / self._pieces))
        self._xs, self._ys = _spots(board, max(SPOTS, SPOTS_PER_PIECE * self._pieces))
        self._spots_along = hulls.units_up(hulls.along(hulls.MAIN_DIRECTIONS[EVERY_OTHER], self._xs, self._ys))
        horizon = round(HORIZON * self._share_of_side)
        self._distances = np.full((len(bodies) + 1, len(self._xs)), horizon, dtype=np.int16)
        """From each body to each spot. The last row is for all the fixtures."""
        self._horizon = horizon
        self._near_enough = round(NEAR_ENOUGH * self._share_of_side)
        across = self._xs / self._xs.max()
        down = self._ys / self._ys.max()
        towards_corner = np.abs(across * down)
        self._worths = np.rint(USUAL_WORTH + (CORNER_WORTH - USUAL_WORTH) * towards_corner).astype(np.int64)
        self._all_worth = int(self._worths.sum())
        self._to_centre = np.full(len(bodies) + 1, hulls.FAR, dtype=np.int64)
        self._in_quarters = np.zeros((len(bodies) + 1, 4), dtype=np.int64)
        for fixture in fixtures:
            reaches = fixture.reaches[:: hulls.SNAP_TURN]
            self._distances[-1] = np.minimum(self._distances[-1], self._distances_from(reaches).min(axis=0))
            self._to_centre[-1] = min(self._to_centre[-1], -int(reaches.min(axis=0).max()))
            square_inches = fixture.square_inches / reaches.shape[1]
            self._in_quarters[-1] += _in_quarters(reaches, square_inches).sum(axis=1)
        all_ground = self._in_quarters.sum() + copies * sum(round(body.square_inches) for body in bodies)
        self._all_ground = max(1, int(all_ground))

    def barest_spot(self) -> geometry.XY:
        barest = int(self._distances.min(axis=0).argmax())
        return float(self._xs[barest]), float(self._ys[barest])

    def weigh(self, number: int, poses: Poses) -> Weighing:
        is_other = np.arange(len(self._distances)) != number
        distances = self._own_distances(poses)
        nearest = np.maximum(np.minimum(distances, self._distances[is_other].min(axis=0)), 0).astype(np.int64)
        beyond_reach = np.maximum(nearest - self._near_enough, 0)
        bareness = (beyond_reach * beyond_reach * self._worths).sum(axis=1) * self._pieces // self._all_worth
        costs = weights.BARE_GROUND.of(bareness, self._share_of_side * self._share_of_side)
        own_to_centre = -poses.main_reaches[:, : len(distances)].min(axis=0).astype(np.int64)
        to_centre = np.minimum(own_to_centre, self._to_centre[is_other].min()) - self._centre_room
        costs += weights.BARE_CENTRE.of(to_centre, hulls.UNITS_PER_INCH)
        costs += weights.OPEN_CENTRE.each * weights.BARE_CENTRE.is_passed(to_centre, hulls.UNITS_PER_INCH)

        own_quarters = self._own_quarters(poses)
        in_quarters = self._in_quarters[is_other].sum(axis=0)[:, None] + own_quarters
        costs += weights.THIN_QUARTER.of(self._shortfalls(in_quarters)).sum(axis=0)

        def accept(index: int) -> None:
            self._distances[number] = np.minimum(distances[index], self._horizon)
            self._to_centre[number] = own_to_centre[index]
            self._in_quarters[number] = own_quarters[:, index]

        return Weighing(costs, accept)

    def is_content(self) -> bool:
        to_centre = int(self._to_centre.min()) - self._centre_room
        shortfalls = self._shortfalls(self._in_quarters.sum(axis=0))
        return weights.BARE_CENTRE.allows(to_centre, hulls.UNITS_PER_INCH) and weights.THIN_QUARTER.allows(shortfalls)

    def _shortfalls(self, in_quarters: Ints) -> Ints:
        """The percentage points by which each quarter holds less than its share of the terrain."""
        return np.asarray(25 - in_quarters * 100 // self._all_ground)

    def _own_distances(self, poses: Poses) -> Units:
        """A row for each pose. The spots are symmetric, so a twin's distances are its original's in reverse."""
        distances = self._distances_from(poses.main_reaches[:, : len(poses) // self._copies])
        return np.minimum(distances, distances[:, ::-1]) if self._copies == 2 else distances

    def _distances_from(self, reaches: Units) -> Units:
        return np.asarray((self._spots_along[:, None, :] - reaches[EVERY_OTHER, :, None]).max(axis=0))

    def _own_quarters(self, poses: Poses) -> Ints:
        in_quarters = _in_quarters(poses.main_reaches, poses.body.square_inches)
        return np.asarray(in_quarters.reshape(4, self._copies, -1).sum(axis=1))


def _spots(board: Board, count: int) -> tuple[geometry.Floats, geometry.Floats]:
    """The xs and the ys of a grid that is the same turned half round."""
    spacing = math.sqrt(board.area / count)
    marks = []
    for edge in (board.width, board.depth):
        each_way = max(1, int(edge / spacing / 2))
        marks.append(np.arange(-each_way, each_way + 1) / each_way * (MIDDLE * edge / 2))
    xs, ys = np.meshgrid(*marks)
    return xs.ravel(), ys.ravel()


def _in_quarters(reaches: Units, square_inches: float) -> Ints:
    """About how many square inches of each hull lie in each quarter, going by the upright box round it."""
    east, south, west, north = reaches[:: len(reaches) // 4].astype(float)
    eastern = np.minimum(np.maximum(east / (east + west), 0), 1)
    southern = square_inches * np.minimum(np.maximum(south / (south + north), 0), 1)
    northern = square_inches - southern
    western = 1 - eastern
    return np.array([northern * western, northern * eastern, southern * western, southern * eastern]).astype(np.int64)
