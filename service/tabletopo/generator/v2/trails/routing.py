"""Routing the trails of one source: tidy ones if possible, then any legal ones, then those that bend a rule."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.outlines import banks
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.trails import mouth_of, mouths, trail_faults
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.curves import as_path, best_first, gates_of, rim_gates, side_gates
from tabletopo.generator.v2.trails import weights
from tabletopo.generator.v2.trails.candidates import Batch, Search, Task, Wish, current_costs, draw_batch
from tabletopo.generator.v2.trails.fording import paths_over_crossings
from tabletopo.generator.v2.trails.network import BITE, JUNCTION_FROM_END, Ends, Network
from tabletopo.setup.trails import CONCESSIONS, Leeway, next_trail_id, with_trail

TIDY = Search(candidates=200, least_facing=0.45, sway=0.09)
WIDE = Search(candidates=450, least_facing=-0.2, sway=0.25)
ANY_LENGTH = Search(candidates=300, least_facing=0.1, sway=0.1, any_length=True)
MOST_JUDGED = 8
"""The most trails of one search that are put to the referee."""


class Route(NamedTuple):
    trail: Trail | None
    """None where it is waived."""
    leeway: Leeway
    is_tangled: bool = False
    cost: int = 0


class Router:
    """Finds the trails of one source, one after another, from one batch of candidates.

    The grid all but ensures that a tidy trail is legal, so the referee sees one only if the router is `careful`.
    """

    def __init__(self, network: Network, source: Piece, wish: Wish, stream: Stream, *, careful: bool = False) -> None:
        rule = network.rules.theme.trails
        if rule is None:
            raise ValueError("This theme has no trails.")
        self._network = network
        self._source = source
        self._stream = stream
        self._careful = careful
        self._mouths = mouths(network.rules, source)
        starts = gates_of(self._mouths) if self._mouths else rim_gates(source.outline)
        ends = self._wished_ends(wish.to) if wish.to else network.ends_for(source)
        self._task = Task(rule, source, starts, ends, wish)
        self._batches: dict[Search, Batch] = {}

    def route(self) -> Route:
        """The best next trail. It is not laid."""
        tidy = self._best(TIDY, Leeway.NONE)
        good_enough = weights.GOOD_WHILE_UNLINKED if self._network.unlinked() else weights.GOOD_ENOUGH
        if tidy and not tidy.is_tangled and tidy.cost < good_enough:
            return tidy
        legal = [route for route in (tidy, self._best(WIDE, Leeway.NONE)) if route]
        if legal:
            return min(legal, key=lambda route: route.cost)
        return (
            self._over_a_crossing()
            or self._best(ANY_LENGTH, Leeway.LENGTH)
            or self._best(ANY_LENGTH, Leeway.DESTINATION)
            or Route(None, Leeway.WAIVER)
        )

    def _over_a_crossing(self) -> Route | None:
        """A crossing has trails of its own, so another goes that way only to a place that a player asks for."""
        task = self._task
        if task.wish.to is None:
            return None
        paths = paths_over_crossings(self._network.state.field, task.starts, task.ends.gates, task.rule.length.max)
        for path in paths[:MOST_JUDGED]:
            trail = self._trail(task.wish.to, path)
            if self._is_passed(trail, Leeway.NONE):
                return Route(trail, Leeway.NONE)
        return None

    def _trail(self, to: str, path: Points) -> Trail:
        field = self._network.state.field
        return Trail(id=next_trail_id(field), source=self._source.id, to=to, path=path, width=field.rules.trail_width)

    def _is_passed(self, trail: Trail, leeway: Leeway) -> bool:
        """Whether the referee passes a trail but for its leeway, and on a symmetric board its twin too."""
        state = self._network.state
        trails = with_trail(state, trail).field.trails
        for number in range(len(state.field.trails), len(trails)):
            faults = trail_faults(state.field, trails[number], trails[:number])
            if any(fault.rule not in CONCESSIONS[:leeway] for fault in faults):
                return False
        return True

    def _wished_ends(self, place: str) -> Ends:
        """A player may ask for places that the placer would never choose."""
        number = self._network.numbers[place]
        piece = self._network.state.field.piece(place)
        if piece is None:
            ends = self._network.ends_for(self._source)
            gates = ends.gates.where(ends.places == number)
        elif piece.path and piece.crossings:
            gates = gates_of([bank for crossing in piece.crossings for bank in banks(piece, crossing.at)])
        elif piece.path:
            gates = side_gates(piece.path, (piece.width or 0) / 2 - BITE, JUNCTION_FROM_END)
        else:
            gates = rim_gates(piece.outline)
        return Ends(gates, np.full(len(gates.points), number))

    def _best(self, search: Search, leeway: Leeway) -> Route | None:
        for to, path, cost, is_tangled in self._ranked(search, leeway):
            trail = self._trail(to, path)
            is_trusted = search == TIDY and not (is_tangled or self._careful)
            if is_trusted or self._is_passed(trail, leeway):
                return Route(trail, leeway, is_tangled, cost)
        return None

    def _ranked(self, search: Search, leeway: Leeway) -> Iterator[tuple[str, Points, int, bool]]:
        """The cheapest candidates that the trails already laid from the source leave open."""
        network = self._network
        if search not in self._batches:
            network.candidates_drawn += search.candidates
            self._batches[search] = draw_batch(network, self._task, search, self._stream)
        batch = self._batches[search]
        is_open = np.full(len(batch.curves), True)
        for sibling in network.state.field.trails:
            if sibling.source != self._source.id:
                continue
            if leeway < Leeway.DESTINATION:
                is_open &= batch.places != network.numbers.get(sibling.to, -1)
            if self._mouths:
                is_open &= batch.starts != mouth_of(self._mouths, sibling.path[0])[0]
        if not is_open.any():
            return
        costs, is_tangled = current_costs(network, self._source, self._task.wish, batch, is_open)
        ranking = best_first(-np.floor(costs))
        for number in ranking[is_open[ranking]][:MOST_JUDGED].tolist():
            to = network.places[batch.places[number]]
            yield to, as_path(batch.curves[number]), int(costs[number]), bool(is_tangled[number])
