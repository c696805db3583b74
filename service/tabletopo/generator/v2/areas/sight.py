"""The cost of what the armies see of each other from their zones."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tabletopo.generator.v2.areas import weights
from tabletopo.generator.v2.areas.bodies import Fixture
from tabletopo.generator.v2.areas.hulls import Bools, Ints
from tabletopo.generator.v2.areas.poses import Poses
from tabletopo.generator.v2.areas.screening import Counts, Screening, counts_by_point
from tabletopo.generator.v2.areas.sightlines import Lines, Sample, as_reported, between_zones, to_fronts
from tabletopo.generator.v2.areas.zones import ZoneMap
from tabletopo.packs.scenarios import SightAim
from tabletopo.setup.terms import Terms

ALL = 10_000
"""Shares are counted in hundredths of a percentage point."""
POINT = ALL // 100
CLEAR_MARGIN = 0.72
"""The share of an aim's clear lines that the sample may show. A search always does better on its sample."""
HIDDEN_MARGIN = 0.055
"""The share of a zone by which the sample must better an aim's hidden ground, for the same reason."""
ENOUGH = 0.7
"""The share of a limit below which sight costs nothing, so that spare pieces go where the board is bare."""
SEEN_TENTHS = np.array([0, 6, 8, 9] + [10] * 252, dtype=np.uint8)
"""How far a point counts as seen, by the lines that reach it. A slope leads the search on where a step would not."""


class View(NamedTuple):
    """Shares of `ALL`, with a row for each zone and a column for each pose."""

    clear: Ints
    """Of the lines from the zone's points."""
    seen: Ints
    """Of those points."""


class Sight:
    """One scenario's lines of sight. They are dear to test, so a step asks only about its better poses.

    Where screens are few, the lines from each zone to the enemy's front tell all that matters. Where they are dense,
    or the caller wants a certain openness, it takes the lines between all points of the two zones.
    """

    def __init__(
        self, terms: Terms, zones: ZoneMap, fixtures: Sequence[Fixture], aim: SightAim | None, *, is_dense: bool
    ) -> None:
        self._openness = terms.openness
        self._sides_differ = terms.copies == 1 or not zones.is_symmetric
        self._clear_weight = weights.CLEAR_LINES if is_dense else weights.OPEN_BOARD_LINES
        self._seen_weight = weights.SEEN_GROUND if is_dense else weights.OPEN_BOARD_SEEN
        if aim and is_dense:
            self._clear_weight = _aimed(weights.CLEAR_LINES, aim.clear_lines * CLEAR_MARGIN)
            self._seen_weight = _aimed(weights.SEEN_GROUND, (1 - aim.hidden) - min(HIDDEN_MARGIN, (1 - aim.hidden) / 2))
        self._is_overgrown = terms.rules.theme.ground is not None
        samples = []
        if is_dense or self._openness is not None:
            samples.append(between_zones(zones))
        if self._openness is not None:
            # A regular grid can stray several points from the truth, and the caller's wish should hold by both.
            samples.append(as_reported(zones))
        if self._sides_differ or not samples:
            samples.append(to_fronts(zones))
        self._screenings = [Screening(sample, fixtures, terms.copies, terms.board.centre) for sample in samples]
        """The first gives the clear lines and the ground that is seen, and the last gives each side's exposure."""
        self._standing: list[View] | None = None

    def costs(self, number: int, poses: Poses) -> Ints:
        """The whole board's cost with one body moved to each pose: a single number, if the body is no screen."""
        screen = poses.body.role.screen
        if screen is None:
            return self._price(self._standing_views())[:1]
        views = [
            _view(screening.sample, *screening.clear_with(number, screen, poses)) for screening in self._screenings
        ]
        return self._price(views)

    def stand(self, number: int, pose: Poses) -> None:
        if pose.body.role.screen:
            self._standing = None
            for screening in self._screenings:
                screening.stand(number, pose.body.role.screen, pose)

    def is_fair(self) -> bool:
        """A jungle hides both zones, by however much its source leaves unsaid, so no gap there is a grievance."""
        if self._is_overgrown or not self._sides_differ:
            return True
        return weights.EXPOSURE_GAP.allows(_gap(self._standing_views()[-1].clear), POINT)

    def is_open_as_wished(self) -> bool:
        """Whether it has the caller's openness or, with no such wish, betters the scenario's aim."""
        view = self._standing_views()[0]
        if self._openness is not None:
            return weights.OPENNESS.allows(_misses(self._standing_views(), self._openness), POINT)
        has_few_lines = self._clear_weight.allows(_root(_mean(view.clear)), POINT)
        return has_few_lines and self._seen_weight.allows(_root(_mean(view.seen)), POINT)

    def _standing_views(self) -> list[View]:
        if self._standing is None:
            self._standing = [_view(screening.sample, *screening.clear_now()) for screening in self._screenings]
        return self._standing

    def _price(self, views: list[View]) -> Ints:
        view = views[0]
        if self._openness is None:
            cost = self._clear_weight.of(_root(_mean(view.clear)), POINT)
            cost += self._seen_weight.of(_root(_mean(view.seen)), POINT)
        else:
            cost = weights.OPENNESS.of(_misses(views, self._openness), POINT).sum(axis=0)
        if self._sides_differ:
            cost += weights.HIDDEN_GAP.of(_gap(view.seen), POINT)
            cost += weights.EXPOSURE_GAP.of(_gap(views[-1].clear), POINT)
        return cost


def _aimed(weight: weights.Weight, share: float) -> weights.Weight:
    """A weight on the root of a percentage, with its limit at a share. Far below that, nothing more is gained."""
    limit = math.sqrt(100 * share)
    return weight._replace(free=ENOUGH * limit, limit=limit)


def _view(sample: Sample, lines: Lines, clear: Bools) -> View:
    first_count, second_count = sample.counts
    counts = counts_by_point(lines.starts, clear, first_count + second_count)
    if sample.joins_zones:
        by_end = np.argsort(lines.ends.astype(np.uint16), kind="stable")
        counts += counts_by_point(lines.ends[by_end], clear.take(by_end, axis=0), first_count + second_count)
    clear_shares = _sums_by_zone(counts, first_count) * ALL // sample.lines_from_zones
    seen_shares = _sums_by_zone(SEEN_TENTHS.take(counts), first_count) * (ALL // 10) // sample.points_in_zones
    return View(clear_shares, seen_shares)


def _sums_by_zone(counts: Counts, first_count: int) -> Ints:
    return np.asarray(np.add.reduceat(counts, [0, first_count], axis=0, dtype=np.int64))


def _mean(by_zone: Ints) -> Ints:
    return np.asarray((by_zone[0] + by_zone[1]) // 2)


def _root(shares: Ints) -> Ints:
    """The square roots of percentages, in hundredths."""
    return np.asarray(np.sqrt(shares * POINT), dtype=np.int64)


def _gap(by_zone: Ints) -> Ints:
    return np.asarray(np.abs(by_zone[0] - by_zone[1]))


def _misses(views: list[View], openness: float) -> Ints:
    """A row for the search's own sample, and one for the lines that are reported."""
    return np.array([np.abs(_mean(view.clear) - round(openness * ALL)) for view in views[:2]])
