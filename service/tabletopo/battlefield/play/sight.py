"""Which points of one zone see which points of the other."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import Floats, Points
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.play.lattice import Indexes, Lattice, Mask
from tabletopo.packs.traits import Traits

# Just under 3 in, and unlike each way. No line then runs along the side of a snapped piece, or through its corner.
SPACING_ACROSS = 2.99873
SPACING_DOWN = 2.99911
GRAZE = 0.05
"""The inches of ground that a line may clip without passing through it, as in a ruling on sight."""
MOST_POINTS = 256
"""In one zone. A larger zone takes a wider grid."""
LEAST_POINTS = 16
MOST_TESTS = 20_000_000
"""Lines times the corners of all that blocks sight. A board with very many corners takes a wider grid."""
WIDENING = 1.25
"""By this much at a time."""
TESTS_IN_A_BATCH = 60_000
"""So few keep the arrays in the processor's cache."""


class Blocker(NamedTuple):
    """Ground that can block sight."""

    corners: Floats
    """Its outline, with the first corner again at the end."""
    depth: float
    """The inches of it that one can see through."""
    spares_ends: bool
    """Whether it never blocks a line that ends in it, as with a ruin or a hill."""


class Sight(NamedTuple):
    """Shares from 0 to 1. Each pair is in the order of the zones."""

    clear_lines: float
    hidden: tuple[float, float]
    exposure: tuple[float, float]


def blockers_of(pieces: Sequence[Piece]) -> list[Blocker]:
    blockers: list[Blocker] = []
    for piece in pieces:
        blockers += _blockers(piece, piece.outline, is_hill=piece.raised)
        for part in piece.parts:
            # A ruin's own walls do not hide those inside it.
            is_wall_of_ruin = part.sight == piece.sight == "blockedThrough"
            if part.outline and not is_wall_of_ruin:
                blockers += _blockers(part, part.outline, is_hill=False)
    return blockers


def _blockers(traits: Traits, outline: Points, *, is_hill: bool) -> Iterator[Blocker]:
    """A wooded hill blocks in two ways."""
    if traits.sight == "blocked":
        yield Blocker(_closed(outline), GRAZE, spares_ends=False)
        return
    if is_hill or traits.sight == "blockedThrough":
        yield Blocker(_closed(outline), GRAZE, spares_ends=True)
    if traits.sight == "screened" and traits.sight_depth is not None:
        yield Blocker(_closed(outline), max(GRAZE, traits.sight_depth), spares_ends=False)


def _closed(outline: Points) -> Floats:
    return np.array([*outline, outline[0]], dtype=float)


def most_points(corners: int) -> int:
    """How many points a zone may have, where all that blocks sight has so many corners."""
    return max(LEAST_POINTS, min(MOST_POINTS, math.isqrt(MOST_TESTS // max(1, corners))))


def sight_between(board: Board, zones: Sequence[Points], blockers: list[Blocker]) -> Sight:
    most = most_points(sum(len(blocker.corners) for blocker in blockers))
    # Each player lays the grid from their own corner, so a symmetric board measures the same for both.
    first = _stand_in(board, zones[0], most, is_opposite=False)
    second = _stand_in(board, zones[1], most, is_opposite=True)
    clear = _clear_lines(first.points, second.points, blockers)
    return Sight(
        clear_lines=_share(clear),
        hidden=(_share(~clear.any(axis=1)), _share(~clear.any(axis=0))),
        exposure=(_share(clear[:, second.in_front]), _share(clear[first.in_front])),
    )


def grid_points(board: Board, zones: Sequence[Points]) -> list[Floats]:
    """The points of each zone between which sight is measured, unless the blockers have very many corners.

    Generator 2 aims a wanted openness at them, so its boards depend on where they lie.
    """
    first = _stand_in(board, zones[0], MOST_POINTS, is_opposite=False)
    second = _stand_in(board, zones[1], MOST_POINTS, is_opposite=True)
    return [first.points, second.points]


def _share(answers: Mask | np.bool_) -> float:
    return int(np.count_nonzero(answers)) / answers.size


class _Army(NamedTuple):
    """The points of a zone, and whether each is in its front rank."""

    points: Floats
    in_front: Mask


def _stand_in(board: Board, zone: Points, most: int, *, is_opposite: bool) -> _Army:
    scale = 1.0
    while True:
        lattice = Lattice.of_points(board, scale * SPACING_ACROSS, scale * SPACING_DOWN)
        if is_opposite:
            lattice = lattice.opposite(board)
        inside = lattice.inside(zone)
        if np.count_nonzero(inside) <= most:
            break
        scale *= WIDENING
    if not inside.any():
        return _along_the_rim(zone, most)
    in_front = _borders_open_table(inside)[inside]
    return _Army(lattice.points(inside), in_front if in_front.any() else ~in_front)


def _borders_open_table(inside: Mask) -> Mask:
    outside = np.pad(~inside, 1)
    return outside[:-2, 1:-1] | outside[2:, 1:-1] | outside[1:-1, :-2] | outside[1:-1, 2:]


def _along_the_rim(zone: Points, most: int) -> _Army:
    """For a zone so thin that the grid misses it."""
    rim = geometry.closed(zone)
    length = geometry.length(rim)
    count = max(1, min(most, round(length / SPACING_ACROSS)))
    places = geometry.walk(rim, [length * (number + 0.5) / count for number in range(count)])
    return _Army(np.array([point for point, _ in places]), np.ones(count, dtype=bool))


def _clear_lines(viewers: Floats, targets: Floats, blockers: list[Blocker]) -> Mask:
    """Whether each viewer, by row, sees each target, by column."""
    lines = _Lines.between(viewers, targets)
    clear = np.ones(len(lines.x), dtype=bool)
    for blocker in blockers:
        at_risk = np.flatnonzero(clear & lines.pass_near(blocker.corners))
        batch_size = max(1, TESTS_IN_A_BATCH // len(blocker.corners))
        for first in range(0, len(at_risk), batch_size):
            batch = at_risk[first : first + batch_size]
            clear[batch] = ~lines.chosen(batch).are_blocked_by(blocker)
    return clear.reshape(len(viewers), len(targets))


class _Lines(NamedTuple):
    """Each line starts at (x, y), and runs for `length` along the unit vector (east, south)."""

    x: Floats
    y: Floats
    east: Floats
    south: Floats
    length: Floats
    level: Floats
    """`east * y - south * x`, which is the same for every point of the line and greater on its right."""

    @classmethod
    def between(cls, viewers: Floats, targets: Floats) -> "_Lines":
        x = np.repeat(viewers[:, 0], len(targets))
        y = np.repeat(viewers[:, 1], len(targets))
        dx = np.tile(targets[:, 0], len(viewers)) - x
        dy = np.tile(targets[:, 1], len(viewers)) - y
        # Zones that overlap have lines of no length.
        length = np.maximum(np.sqrt(dx * dx + dy * dy), geometry.FLOAT_ERROR)
        east = dx / length
        south = dy / length
        return cls(x, y, east, south, length, east * y - south * x)

    def chosen(self, indexes: Indexes) -> "_Lines":
        return _Lines(*(values[indexes] for values in self))

    def pass_near(self, corners: Floats) -> Mask:
        """Whether each line, run on without end, meets the circle round these corners."""
        middle_x, middle_y = (corners.min(axis=0) + corners.max(axis=0)) / 2
        dx = corners[:, 0] - middle_x
        dy = corners[:, 1] - middle_y
        radius = math.sqrt((dx * dx + dy * dy).max())
        near: Mask = np.abs(self.east * middle_y - self.south * middle_x - self.level) <= radius
        return near

    def are_blocked_by(self, blocker: Blocker) -> Mask:
        lines, along, turns = self._crossings(blocker.corners)
        count = len(self.x)
        # A line enters across edges that run one way and leaves across those that run the other. So the signed sum
        # of where it does so is its length inside, whatever the outline's shape.
        on_line = np.minimum(np.maximum(along, 0), self.length[lines])
        blocked: Mask = np.abs(np.bincount(lines, turns * on_line, count)) > blocker.depth
        if blocker.spares_ends:
            starts_inside = np.bincount(lines[along < 0], minlength=count) % 2 == 1
            ends_inside = np.bincount(lines[along > self.length[lines]], minlength=count) % 2 == 1
            blocked &= ~(starts_inside | ends_inside)
        return blocked

    def _crossings(self, corners: Floats) -> tuple[Indexes, Floats, Floats]:
        """Wherever an edge crosses a line run on without end: which line, how far along it, and 1 or -1 for the way."""
        xs, ys = corners.T
        # These have a row for each corner, and a column for each line.
        offsets = ys[:, None] * self.east - xs[:, None] * self.south - self.level
        on_right = offsets > 0
        edges, lines = np.divmod(np.flatnonzero(on_right[:-1] != on_right[1:]), len(self.x))
        before = offsets[edges, lines]
        share_of_edge = before / (before - offsets[edges + 1, lines])
        x = xs[edges] + share_of_edge * (xs[1:] - xs[:-1])[edges]
        y = ys[edges] + share_of_edge * (ys[1:] - ys[:-1])[edges]
        along = (x - self.x[lines]) * self.east[lines] + (y - self.y[lines]) * self.south[lines]
        return lines, along, np.where(before > 0, 1.0, -1.0)
