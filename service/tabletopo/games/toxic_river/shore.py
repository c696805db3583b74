"""Where one fighter may come ashore, among the models that stand by the river."""

from collections.abc import Iterator, Sequence

import numpy as np

from tabletopo.battlefield.geometry import XY, grid
from tabletopo.faults import Fault
from tabletopo.games.toxic_river.banks import MARKS_PER_INCH, TOUCHING, Banks, mark_at
from tabletopo.games.toxic_river.clearance import Crowd, clearances
from tabletopo.games.toxic_river.river import Bank, BankStretch, Enemy, Landing, RiverCrossing

LEEWAY = 1.0
"""How near its distance a washed fighter lands, and how near that a crossing must be, in inches."""
KEEP_OFF = 1.0
"""No fighter lands within so many inches of an enemy, base to base."""
FOOTING = 0.5
"""How many inches an owner's point may be from touching the bank."""
HALF_DECK = 1.5
"""Half the width of a crossing, in inches."""
STRETCH_TOLERANCE = 0.015
"""How many inches past the end of a stretch an owner's point may lie, since it was snapped to the grid."""
FIRST_SLIDE = 6 * MARKS_PER_INCH
LONGEST_SLIDE = 100 * MARKS_PER_INCH
"""The marks that are searched at once. Room is usually near, so a slide starts short and doubles."""


class Shore:
    """A river as one fighter finds it."""

    def __init__(self, banks: Banks, base: float, enemies: Sequence[Enemy], friends: Sequence[Enemy]) -> None:
        self._banks = banks
        self._river = banks.river
        self._base = base
        self._enemies = Crowd(enemies)
        self._friends = Crowd(friends)

    def landing(self, along: float, banks: Sequence[Bank], leeway: float, *, by_crossing: bool) -> Landing | None:
        """Places within `leeway` of `along`, or else the first downstream. None if the fighter leaves the board."""
        if not 0 <= along <= self._banks.length:
            return None
        crossings = self._crossings_near(along) if by_crossing else []
        stretches = self.stretches_near(along, banks, leeway)
        slid = not stretches
        if slid:
            stretches = self._slide(along + leeway, banks[0])
        if stretches:
            suggested = self._nearest_point(stretches, along)
            return Landing(stretches=stretches, crossings=crossings, suggested=suggested, slid=slid)
        if crossings:
            return Landing(stretches=[], crossings=crossings, suggested=crossings[0].at, slid=False)
        return None

    def stretches_near(self, along: float, banks: Sequence[Bank], leeway: float) -> list[BankStretch]:
        """The legal stretches within `leeway` of `along`."""
        first = mark_at(max(0, along - leeway))
        last = mark_at(min(self._banks.length, along + leeway))
        stretches = []
        for bank in banks:
            marks = self._legal_marks(first, last, bank)
            if len(marks):
                breaks = np.flatnonzero(np.diff(marks) > 1) + 1
                stretches += [self._stretch(bank, int(run[0]), int(run[-1])) for run in np.split(marks, breaks)]
        return stretches

    def _slide(self, start: float, bank: Bank) -> list[BankStretch]:
        """The first legal mark downstream, as a stretch of no length."""
        first = mark_at(start)
        span = FIRST_SLIDE
        while first <= mark_at(self._banks.length):
            marks = self._legal_marks(first, first + span - 1, bank)
            if len(marks):
                return [self._stretch(bank, int(marks[0]), int(marks[0]))]
            first += span
            span = min(2 * span, LONGEST_SLIDE)
        return []

    def _legal_marks(self, first: int, last: int, bank: Bank) -> np.ndarray:
        """Each test sees only the marks that are left. Terrain is first, since what it blocks is remembered."""
        marks = self._banks.marks_to_try(first, last, bank, self._base)
        if not len(marks):
            return marks
        points = self._banks.points(marks / MARKS_PER_INCH, bank, self._base)
        free = self._banks.on_board(points)
        free[free] = self._banks.is_clear_of_terrain(marks[free], points[free], bank, self._base)
        free[free] = clearances(points[free], self._model_clearance) > 0
        free[free] = self._banks.is_dry(marks[free], points[free], bank, self._base)
        return np.asarray(marks[free])

    def _stretch(self, bank: Bank, first: int, last: int) -> BankStretch:
        start = first / MARKS_PER_INCH
        end = last / MARKS_PER_INCH
        points = [self._banks.point(along, bank, self._base) for along in (start, end)]
        return BankStretch(bank=bank, start=start, end=end, points=points)

    def _nearest_point(self, stretches: Sequence[BankStretch], along: float) -> XY:
        def nearest_along(stretch: BankStretch) -> float:
            return max(stretch.start, min(stretch.end, along))

        best = min(stretches, key=lambda stretch: abs(nearest_along(stretch) - along))
        return self._banks.point(nearest_along(best), best.bank, self._base)

    def _crossings_near(self, along: float) -> list[RiverCrossing]:
        usable = []
        for crossing in self._river.crossings:
            is_in_reach = crossing.low and grid(abs(crossing.along - along)) <= LEEWAY
            if is_in_reach and self._model_clearance(np.array([crossing.at]))[0] > 0:
                usable.append(crossing)
        return usable

    def _model_clearance(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(np.minimum(self._enemy_clearance(points), self._friend_clearance(points)))

    def _enemy_clearance(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(self._enemies.gaps(points, self._base) - (KEEP_OFF + TOUCHING))

    def _friend_clearance(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(self._friends.gaps(points, self._base) + TOUCHING)

    def faults(self, landing: Landing, point: XY) -> Iterator[Fault]:
        """Why an owner may not land a fighter on a point."""
        if point == landing.suggested or any(point in stretch.points for stretch in landing.stretches):
            return
        points = np.array([point])
        if self._enemy_clearance(points)[0] <= 0:
            gap = grid(self._enemies.gaps(points, self._base)[0])
            message = f"That is {gap:g} in from an enemy; it must be more than {KEEP_OFF:g} in."
            yield Fault(rule="enemy", message=message, where="at", measured=gap, limit=KEEP_OFF)
        if self._friend_clearance(points)[0] <= 0:
            yield Fault(rule="friend", message="Another model already stands there.", where="at")
        along, bank, away = self._river.locate(point)
        is_over_water = away <= self._river.width / 2
        if is_over_water and any(abs(crossing.along - along) <= HALF_DECK for crossing in landing.crossings):
            return
        if self._banks.terrain_clearance(points, self._base)[0] <= 0:
            yield Fault(rule="terrain", message="A fighter cannot land on terrain.", where="at")
        if not self._banks.on_board(points)[0]:
            yield Fault(rule="on-board", message="That point is off the board.", where="at")
        touching = (self._river.width + self._base) / 2
        if abs(away - touching) > FOOTING:
            message = f"That is {away:g} in from the centre line; a base that touches the bank is {touching:g} in."
            yield Fault(rule="bank", message=message, where="at", measured=away, limit=touching)
        if not any(_holds(stretch, bank, along) for stretch in landing.stretches):
            yield _outside_the_stretches(landing.stretches, bank, along)


def _holds(stretch: BankStretch, bank: Bank, along: float) -> bool:
    return stretch.bank == bank and stretch.start - STRETCH_TOLERANCE <= along <= stretch.end + STRETCH_TOLERANCE


def _outside_the_stretches(stretches: Sequence[BankStretch], bank: Bank, along: float) -> Fault:
    legal = [f"{stretch.start:g} to {stretch.end:g} in on the {stretch.bank} bank" for stretch in stretches]
    message = f"That is {along:g} in along the {bank} bank; it must be {' or '.join(legal) or 'on the crossing'}."
    ends = [end for stretch in stretches for end in (stretch.start, stretch.end)]
    nearest_end = min(ends, key=lambda end: abs(end - along), default=None)
    return Fault(rule="landing", message=message, where="at", measured=along, limit=nearest_end)
