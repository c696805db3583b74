"""One run of the search. A step lifts one body, scores a batch of legal poses for it, and stands it on the best."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v2.areas import weights
from tabletopo.generator.v2.areas.bodies import Body, Fixture
from tabletopo.generator.v2.areas.candidates import BATCH, Batch, Candidates
from tabletopo.generator.v2.areas.draws import below, draw
from tabletopo.generator.v2.areas.hulls import Ints
from tabletopo.generator.v2.areas.proposing import Proposer
from tabletopo.generator.v2.areas.room import NOBODY, Room
from tabletopo.generator.v2.areas.screening import LANES
from tabletopo.generator.v2.areas.sides import Sides
from tabletopo.generator.v2.areas.sight import Sight
from tabletopo.generator.v2.areas.spread import Spread
from tabletopo.generator.v2.areas.stance import Stance
from tabletopo.generator.v2.areas.term import Term, Weighing
from tabletopo.generator.v2.areas.walking import Barriers, Walking
from tabletopo.generator.v2.areas.zones import zone_maps
from tabletopo.setup.terms import Terms

DENSE_SCREENS = 0.19
"""The share of the board under screens from which sight is what makes or mars it."""
SHORTLIST = 16
DENSE_SHORTLIST = 32
"""The poses in one step for which sight is worked out: the cheapest by the other terms. An openness takes all."""
ROOMY_CENTRES = 0.45
CENTRE_ROOM = 2.5
"""The share of open boards whose centre may lie so many more inches from terrain. With few pieces, always having one
right there makes boards look alike."""
MOST_WALKS = 12
"""The poses in one step for which walks are worked out: the cheapest of the shortlist."""
ENOUGH_WALKS = 2
"""The same, once one of them has proved better than where the body stands."""
STAYING = 0
"""The index, in the batch of a body that stands, of the pose that it has."""


@dataclass(frozen=True)
class Problem:
    """What a search is given."""

    terms: Terms
    bodies: Sequence[Body]
    fixtures: Sequence[Fixture]
    keep_clear: Sequence[Points] = ()
    """Convex ground that bodies should stay off."""

    @property
    def is_dense(self) -> bool:
        screens = sum(round(body.square_inches) for body in self.bodies if body.role.screen) * self.terms.copies
        screens += sum(fixture.square_inches for fixture in self.fixtures if fixture.role.screen)
        return screens >= DENSE_SCREENS * self.terms.board.area


class Choice(NamedTuple):
    pose: int
    """Its index in its batch."""
    cost: int
    barriers: Barriers


class Search:
    def __init__(self, problem: Problem, stream: Stream) -> None:
        terms = problem.terms
        scenarios = zone_maps(terms)
        self._problem = problem
        self._copies = terms.copies
        self._stream = stream
        self._shortlist = DENSE_SHORTLIST if problem.is_dense else SHORTLIST
        if terms.openness is not None:
            self._shortlist = BATCH
        self._room = Room(terms, scenarios, problem.bodies, problem.fixtures)
        self._candidates = Candidates(self._room, Proposer(terms, stream), problem.bodies, problem.fixtures)
        self._walking = Walking(terms, scenarios, problem.fixtures)
        centre_room = CENTRE_ROOM if not problem.is_dense and stream.chance(ROOMY_CENTRES) else 0
        self._spread = Spread(terms.board, problem.bodies, problem.fixtures, terms.copies, centre_room)
        uneven = [zones for zones in scenarios if terms.copies == 1 or not zones.is_symmetric]
        self._sides = [Sides(zones, problem.bodies, problem.fixtures, terms.copies) for zones in uneven]
        stance = Stance(terms, scenarios[0], problem.bodies, problem.keep_clear, stream)
        self._terms: list[Term] = [self._spread, stance, *self._sides]
        aims = [scenario.sight_aim for scenario in terms.chosen] or [None]
        self._sights = [
            Sight(terms, zones, problem.fixtures, aim, is_dense=problem.is_dense)
            for zones, aim in zip(scenarios, aims, strict=True)
        ]
        self.steps = 0
        self.cost = 0
        """The board's, as of the last step that found a pose."""

    def is_standing(self, number: int) -> bool:
        return number in self._room.poses

    def pieces(self) -> list[Piece]:
        """The bodies that have found room, without their twins."""
        return [pose.piece(0, self._problem.terms.board.centre) for pose in self._room.poses.values()]

    def is_fair(self) -> bool:
        """Whether no side is favoured beyond a weight's limit, and nothing that matters is barred."""
        is_even = all(sides.is_fair() for sides in self._sides) and all(sight.is_fair() for sight in self._sights)
        return is_even and self._walking.is_fair()

    def lets_widest_base_through(self) -> bool:
        return self._walking.lets_widest_base_through()

    def is_open_as_wished(self) -> bool:
        return all(sight.is_open_as_wished() for sight in self._sights)

    def is_content(self) -> bool:
        """Whether the board is within the limit of every weight."""
        return self._spread.is_content() and self.is_open_as_wished() and self.is_fair()

    def step(self, number: int, heat: int) -> None:
        """Move a body, or stand it for the first time. Chance adds up to `heat` to the cost of each pose."""
        self.steps += 1
        batch = self._batch(number)
        if batch is None:
            return
        weighings = self._weigh(number, batch)
        luck = below(draw(self._stream, 1, len(batch.poses))[0], heat + 1)
        ranked, costs = self._ranked(number, batch, self._total(number, batch, weighings) + luck)
        choice = self._choose(number, batch, ranked, costs)
        if choice is None:
            return
        self.cost = choice.cost - int(luck[choice.pose])
        if choice.pose == STAYING and self.is_standing(number):
            return
        pose = batch.poses.take([choice.pose])
        self._room.stand(number, pose, int(batch.partners[choice.pose]))
        self._walking.stand(number, choice.barriers)
        for weighing in weighings:
            weighing.accept(choice.pose)
        for sight in self._sights:
            sight.stand(number, pose.with_twins(self._copies))

    def ranked_places(self, number: int) -> list[Piece]:
        """Legal places for a body that does not stand yet, from the best down."""
        batch = self._batch(number)
        if batch is None:
            return []
        ranked, costs = self._ranked(number, batch, self._total(number, batch, self._weigh(number, batch)))
        ranked.sort(
            key=lambda index: costs[index] + self._walking.cost(number, self._walking.barriers(batch.poses, index))
        )
        return [batch.poses.piece(index, self._problem.terms.board.centre) for index in ranked]

    def _batch(self, number: int) -> Batch | None:
        if self.is_standing(number):
            return self._candidates.moves(number)
        # Once others hem the centre in, it is seldom possible to bring a piece there.
        is_first_of_dense_board = self._problem.is_dense and not self._room.poses and not self._problem.fixtures
        central = self._candidates.central_places(number) if is_first_of_dense_board else None
        return central or self._candidates.first_places(number, self._spread.barest_spot())

    def _weigh(self, number: int, batch: Batch) -> list[Weighing]:
        poses = batch.poses.with_twins(self._copies)
        return [term.weigh(number, poses) for term in self._terms]

    def _total(self, number: int, batch: Batch, weighings: list[Weighing]) -> Ints:
        # Each joint is counted as a saving, so that bodies which cannot abut need not be told apart.
        joints = {frozenset(pair) for pair in self._room.partners.items()}
        other_joints = sum(number not in joint for joint in joints)
        costs = -weights.JOINT.each * (other_joints + (batch.partners != NOBODY))
        for weighing in weighings:
            costs += weighing.costs
        return np.asarray(costs)

    def _ranked(self, number: int, batch: Batch, costs: Ints) -> tuple[list[int], dict[int, int]]:
        """A shortlist from the cheapest up, and its costs with sight added. The batch's first pose is always on it."""
        others = 1 + np.argsort(costs[1:], kind="stable")
        shortlist = np.concatenate([[0], others[: self._shortlist - 1]])
        # Sight takes whole words of poses, so the first is repeated to fill the last word.
        shortlist = np.pad(shortlist, (0, -len(shortlist) % LANES))
        totals = costs[shortlist]
        # While bodies first stand nearly every line is open, so sight would be dear to test, and say little.
        if self.is_standing(number) or len(self._problem.bodies) == 1:
            poses = batch.poses.take(shortlist).with_twins(self._copies)
            for sight in self._sights:
                totals += sight.costs(number, poses)
        by_index = dict(zip(shortlist.tolist(), totals.tolist(), strict=True))
        return sorted(by_index, key=by_index.__getitem__), by_index

    def _choose(self, number: int, batch: Batch, ranked: list[int], costs: dict[int, int]) -> Choice | None:
        """The cheapest pose once walks are counted too, as far as a few trials can tell."""
        walking_now = self._walking.cost()
        least_walking = self._walking.least_cost if batch.poses.body.role.stops_wide_bases else walking_now
        best = None
        if self.is_standing(number):
            best = Choice(STAYING, costs[STAYING] + walking_now, Barriers())
            ranked = [index for index in ranked if index != STAYING]
        trials = 0
        most_trials = MOST_WALKS
        for index in ranked:
            cannot_win = best is not None and costs[index] + least_walking >= best.cost
            if cannot_win or trials >= most_trials:
                break
            if not self._room.joins(number, batch.poses, index, int(batch.partners[index])):
                continue
            trials += 1
            barriers = self._walking.barriers(batch.poses, index)
            walking = self._walking.cost(number, barriers)
            if best is None or costs[index] + walking < best.cost:
                best = Choice(index, costs[index] + walking, barriers)
                most_trials = ENOUGH_WALKS if walking <= walking_now else MOST_WALKS
        return best
