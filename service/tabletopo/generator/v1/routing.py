"""Routing one jungle trail: a tidy one if possible, then any legal one, then one for which a rule gives way."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.outlines import banks
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.trails import mouth_of, mouths, trail_faults
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1 import curves as c
from tabletopo.generator.v1.curves import Floats, Gates, Indexes
from tabletopo.generator.v1.network import unreached_sides, worths
from tabletopo.generator.v1.space import Box, clearances, discs_of
from tabletopo.setup.state import Setup
from tabletopo.setup.trails import CONCESSIONS, Leeway, next_trail_id

POINTS = 15
BATCH = 12
JUDGED = 10
APART = 2.4
"""The jungle that a tidy trail leaves between its centre line and the rim of another trail."""

CROSSING = 8.5
"""The crowding of a trail that crosses one other squarely."""


class Search(NamedTuple):
    tidy: bool
    leeway: Leeway
    candidates: int


SEARCHES = (
    Search(True, Leeway.NONE, 96),
    Search(False, Leeway.NONE, 192),
    Search(False, Leeway.LENGTH, 144),
    Search(False, Leeway.DESTINATION, 96),
)


@dataclass(frozen=True)
class Route:
    trail: Trail | None
    leeway: Leeway
    crowding: float = 0
    """The inches for which it runs close to other trails and roads."""

    @property
    def tidy(self) -> bool:
        return self.leeway == Leeway.NONE and self.crowding <= CROSSING


@dataclass(frozen=True)
class Wish:
    """What a player, or the band of cover, asks of a trail."""

    to: str | None = None
    near: g.XY | None = None
    stretch: float = 0
    """From -1 for as short as is legal, to 1 for as long."""


def route(state: Setup, source: Piece, wish: Wish, stream: Stream) -> Route:
    """The best trail that the searches find, which the referee has passed but for its leeway."""
    router = _Router(state, source, wish, stream)
    field = state.field
    for search in SEARCHES:
        for to, path, crowding in islice(router.candidates(search), JUDGED * (3 if wish.to else 1)):
            trail = Trail(id=next_trail_id(field), source=source.id, to=to, path=path, width=field.rules.trail_width)
            if all(fault.rule in CONCESSIONS[: search.leeway] for fault in trail_faults(field, trail, field.trails)):
                return Route(trail, search.leeway, crowding)
    return Route(None, Leeway.WAIVER)


class _Router:
    """Numbers the places on a board, and holds the gates and the discs of each."""

    def __init__(self, state: Setup, source: Piece, wish: Wish, stream: Stream) -> None:
        field, rule = state.field, state.terms.rules.theme.trails
        if rule is None:
            raise ValueError("This theme has no trails.")
        self.field, self.rule, self.source, self.wish, self.stream = field, rule, source, wish, stream
        self.twinned = state.terms.copies == 2
        self.board = Box(np.zeros(2), np.array([field.board.width, field.board.depth]))
        self.places = [*EDGES, *(piece.id for piece in field.pieces), *(trail.id for trail in field.trails)]
        self.siblings = [trail for trail in field.trails if trail.source == source.id]
        self.starts = self._starts()
        self.ends, self.end_places = self._ends()
        self.discs, self.disc_places, self.solid, self.round = self._discs()
        worth = worths(field, source)
        self.worths = np.array([worth[place] for place in self.places])[self.end_places]
        for side in unreached_sides(field):
            zone = next(np.array(zone.outline) for zone in field.zones if zone.side == side)
            inside = Box(
                zone.min(axis=0) - 3 * (zone.min(axis=0) == 0),
                zone.max(axis=0) + 3 * (zone.max(axis=0) == self.board.high),
            )
            self.worths = self.worths + 3.5 * (inside.inside(self.ends.points) >= 2.5)
        if wish.near:
            self.worths = -0.8 * c.norms(self.ends.points - wish.near)

    def _starts(self) -> Gates:
        places = mouths(self.field.rules, self.source)
        if not places:
            return c.rim_gates(self.source.outline)
        used = [mouth_of(places, sibling.path[0])[0] for sibling in self.siblings]
        return c.gates_of([place for number, place in enumerate(places) if number not in used])

    def _ends(self) -> tuple[Gates, Indexes]:
        field, board = self.field, self.field.board
        gates = list(c.edge_gates(board.width, board.depth, 3.0, 3.0))
        nowhere = c.gates_of([])
        for piece in field.pieces:
            feature = field.rules[piece.kind]
            if piece.id == self.source.id or (feature.band and piece.id != self.wish.to):
                gates.append(nowhere)
            elif not piece.path:
                gates.append(c.rim_gates(piece.outline))
            elif feature.trails_cross or (piece.id == self.wish.to and not piece.crossings):
                gates.append(c.side_gates(piece.path, (piece.width or 0) / 2 - 0.02, 3.0))
            else:
                # A crossing has trails of its own, so another goes there only if a player asks.
                crossings = piece.crossings if piece.id == self.wish.to else []
                gates.append(c.gates_of([bank for crossing in crossings for bank in banks(piece, crossing.at)]))
        for trail in field.trails:
            gates.append(nowhere if trail in self.siblings else c.side_gates(trail.path, trail.width / 2 - 0.03, 4.5))
        places = np.repeat(np.arange(len(gates)), [len(each.points) for each in gates])
        ends = c.joined(gates)
        wanted = places == self.places.index(self.wish.to) if self.wish.to else places >= 0
        wanted &= (self.board.inside(ends.points) >= 1) | (places < len(EDGES))
        return ends.where(wanted), places[wanted]

    def _discs(self) -> tuple[Floats, Indexes, np.ndarray, np.ndarray]:
        """Every disc, its place, whether a trail must avoid it, and whether it stands for a whole area."""
        groups, places, solid, whole = [], [], [], []
        for number, piece in enumerate(self.field.pieces, start=len(EDGES)):
            feature = self.field.rules[piece.kind]
            if piece.path or not feature.trails_cross:
                groups.append(discs_of(piece.outline, piece.path, piece.width))
                places.append(number)
                solid.append(not feature.trails_cross)
                whole.append(not piece.path)
        for number, trail in enumerate(self.field.trails, start=len(EDGES) + len(self.field.pieces)):
            groups.append(discs_of((), trail.path, trail.width))
            places.append(number)
            solid.append(False)
            whole.append(False)
        counts, discs = [len(group) for group in groups], np.concatenate([np.empty((0, 3)), *groups])
        own = discs_of(self.source.outline, self.source.path, self.source.width)
        near = clearances(discs[:, :2], own) - discs[:, 2] < self.rule.length.max + 4
        return (
            discs[near],
            np.repeat(places, counts)[near],
            np.repeat(solid, counts)[near],
            np.repeat(whole, counts)[near],
        )

    def candidates(self, search: Search) -> Iterator[tuple[str, g.Points, float]]:
        """Paths that look legal by the discs, best first."""
        if search.leeway == Leeway.NONE and not search.tidy and self.wish.to:
            yield from self._over_crossings()
        starts, ends = self._pairs(search)
        for batch in (slice(BATCH), slice(BATCH, None)) if search.tidy else (slice(None),):
            if not len(starts[batch]):
                return
            curves = self._curves(self.starts.where(starts[batch]), self.ends.where(ends[batch]), search)
            places = self.end_places[ends[batch]]
            good = self._passable(curves, places, search)
            curves, places = curves[good], places[good]
            crowding = np.zeros(len(curves)) if search.tidy else self._crowding(curves, places)
            for number in c.best_first(-np.floor(crowding / 2)):
                yield self.places[places[number]], c.as_path(curves[number]), float(crowding[number])

    def _crowding(self, curves: Floats, places: Indexes) -> Floats:
        """The inches of each curve that lie close to a trail or a road, but for its way in to its own goal."""
        discs, lengths = self.discs[~self.solid], c.lengths(curves)
        close = c.distances(curves, discs) - discs[:, 2] < APART
        arriving = (lengths[:, None] * (1 - c.shares(POINTS)) < 4)[:, :, None]
        close &= ~(arriving & (self.disc_places[~self.solid] == places[:, None])[:, None])
        return np.asarray(close.any(axis=2).sum(axis=1) * lengths / (POINTS - 1))

    def _pairs(self, search: Search) -> tuple[Indexes, Indexes]:
        legal = self.rule.length
        chords, leaving, arriving = c.pairings(self.starts, self.ends)
        if search.tidy:
            fitting = (chords > legal.min) & (chords < legal.max - 3) & (leaving > 0.3) & (arriving > 0.4)
        elif search.leeway == Leeway.NONE:
            fitting = (chords > 0.55 * legal.min) & (chords < legal.max - 1) & (leaving > -0.3) & (arriving > 0.1)
        else:
            fitting = (chords > 1.5) & (leaving > 0) & (arriving > 0.3)
        free = (clearances(self.starts.points, self.discs[~self.solid]) > APART) | bool(self.source.path)
        if search.tidy or (search.leeway == Leeway.NONE and free.sum() > 3):
            fitting &= free[:, None]
        if search.leeway < Leeway.DESTINATION:
            for sibling in self.siblings:
                fitting &= self.end_places != self.places.index(sibling.to)
        starts, ends = np.nonzero(fitting)
        if not len(starts):
            return starts, ends
        ideal = legal.min + (legal.max - legal.min) * (
            0.3 + (0.55 if self.wish.stretch > 0 else 0.3) * self.wish.stretch
        )
        scores = self.worths[ends] + 1.2 * (leaving[fitting] + arriving[fitting])
        scores -= np.abs(chords[fitting] - ideal) * (0.05 + 0.25 * abs(self.wish.stretch) + 0.2 * (search.leeway > 0))
        luck = c.uniform(self.stream, 64)
        scores += 0.8 * luck[(ends * 37 + starts * 101) % 43] + 1.2 * luck[43 + self.end_places[ends] % 21]
        # Each further candidate for one place counts for less, so that a blocked favourite cannot use up the search.
        order = c.best_first(scores)
        by_place = np.argsort(self.end_places[ends[order]], kind="stable")
        grouped = self.end_places[ends[order[by_place]]]
        ranks = np.empty(len(order))
        ranks[by_place] = np.arange(len(order)) - np.searchsorted(grouped, grouped)
        order = order[c.best_first(scores[order] - 0.12 * ranks)]
        order = np.resize(order, search.candidates) if len(order) < BATCH else order[: search.candidates]
        return starts[order], ends[order]

    def _curves(self, starts: Gates, ends: Gates, search: Search) -> Floats:
        count = len(starts.points)
        sweeps = c.sweeps(starts, ends, POINTS, (0.15 if self.source.path else 0.8, 0.7))
        spans, draws = c.lengths(sweeps), c.uniform(self.stream, 3 * count).reshape(3, count)
        if search.tidy:
            waves, strength = 0.6 + spans / 40 + 0.4 * draws[0], spans * (0.025 + 0.045 * draws[1])
        else:
            waves, strength = (
                0.2 + 0.7 * draws[0],
                draws[1] * draws[1] * (np.minimum(spans, 20) * 0.3 + (spans < 13) * 3),
            )
        return np.asarray(sweeps + c.meanders(sweeps, waves, draws[2]) * strength[:, None, None])

    def _passable(self, curves: Floats, places: Indexes, search: Search) -> np.ndarray:
        lengths, legal = c.lengths(curves), self.rule.length
        good = c.sharpest(curves) < (0.45 if search.tidy else 0.9)
        if search.leeway == Leeway.NONE:
            # A tidy trail is legal even if it is measured on to the middle of a trail that it joins.
            good &= (lengths > legal.min + 0.15) & (lengths < legal.max - (1.2 if search.tidy else 0.15))
        t = c.shares(POINTS)
        gone, left = lengths[:, None] * t, lengths[:, None] * (1 - t)
        margin = np.minimum(2.5 if search.tidy else 1.0, 0.45 * np.minimum(gone, left))
        good &= (self.board.inside(curves) >= margin - 1e-6).all(axis=1)
        if self.twinned and search.tidy:
            mirrored = self.board.high - curves
            good &= c.norms(curves[:, :, None] - mirrored[:, None]).min(axis=(1, 2)) > APART + 1
        chosen = np.flatnonzero(good)
        counted = self.solid | search.tidy
        if not len(chosen) or not counted.any():
            return good
        discs, owners, whole = self.discs[counted], self.disc_places[counted], self.round[counted]
        wanted = np.where(self.solid[counted], self.rule.clearance + (0.5 if search.tidy else 0.05), APART)
        if not search.tidy:
            wanted = wanted - 0.25 * discs[:, 2] * whole
        squares, reach = c.squared_distances(curves[chosen], discs), wanted + discs[:, 2]
        hits = np.flatnonzero(squares < reach * reach)
        curve, point, disc = np.unravel_index(hits, squares.shape)
        curve, spare, owner = chosen[curve], np.sqrt(squares.ravel()[hits]) - discs[disc, 2], owners[disc]
        # A trail may touch its own two ends, and draws away from them as it goes. So may the two trails of one ford.
        starts = [self.source.id, *(sibling.id for sibling in self.siblings if self.source.path)]
        at_start = np.logical_or.reduce([owner == self.places.index(each) for each in starts])
        at_goal = owner == places[curve]
        drawn_away = np.where(at_goal, 0.55 * left[curve, point], 0.5 * gone[curve, point]) - 0.3
        excused = (at_goal | at_start) & (whole[disc] | (spare >= drawn_away))
        good[curve[~excused]] = False
        return good

    def _over_crossings(self) -> Iterator[tuple[str, g.Points, float]]:
        """Routes to a wished-for place that go by way of a ford or a bridge."""
        for piece in self.field.pieces if len(self.ends.points) and len(self.starts.points) else ():
            for crossing in piece.crossings if piece.id not in (self.source.id, self.wish.to) else ():
                both = banks(piece, crossing.at)
                for near, far in (both, both[::-1]):
                    into, onward = c.gates_of([near]), c.gates_of([far])
                    start = self.starts.where(c.best_first(-c.norms(self.starts.points - g.step(*near, 4)))[:1])
                    end = self.ends.where(c.best_first(-c.norms(self.ends.points - g.step(*far, 6)))[:1])
                    legs = c.sweeps(start, into, 9, (1, 0))[0], c.sweeps(onward, end, 9, (0, 1))[0]
                    if c.lengths(np.concatenate(legs)[None])[0] <= self.rule.length.max:
                        yield self.wish.to or "", c.as_path(np.concatenate(legs)), 0
