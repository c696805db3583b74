"""The ways through a jungle so far: what is joined to what, which zones that reaches, and where a new trail may end."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.generator.v1.curves import Floats, Gates, Indexes, joined, rim_gates, side_gates
from tabletopo.generator.v2.areas.roles import is_hazard
from tabletopo.generator.v2.lines.aims import CORNER_MARGIN, EXIT_SPACING, Integers, aims_of, nearest
from tabletopo.generator.v2.lines.clearance import ClearanceGrid
from tabletopo.generator.v2.lines.curves import gates_on_edges
from tabletopo.generator.v2.lines.survey import lattice_for
from tabletopo.generator.v2.trails import weights
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.setup.state import Setup
from tabletopo.setup.trails import with_trail

JUNCTION_FROM_END = 4.5
"""Inches from either end of a way within which no trail joins it."""
BITE = 0.03
"""Inches that a trail runs into the way that it joins, so that rounding cannot leave it short."""
BY_OBJECTIVE = 2.5
"""Inches from a way's centre line, or from a clearing's rim, within which it serves an objective."""


class Ends(NamedTuple):
    """Gates at which trails may end, each with the number of its place."""

    gates: Gates
    places: Indexes


def is_hub(rules: ThemeRules, piece: Piece) -> bool:
    """Whether a piece is open ground at which trails meet: a road, or an area that the table gives trails."""
    line = rules[piece.kind].line
    if line:
        return bool(line.bridges)
    entries = (entry for entry in rules.table.entries if piece.kind in entry.kinds)
    has_trails = any(follow_up.id == "trails" for entry in entries for follow_up in entry.follow_ups)
    return has_trails and not rules[piece.kind].band


class Network:
    """It grows as trails are added. Each edge, piece and trail is a place, and has a number."""

    def __init__(self, state: Setup) -> None:
        self.state = state
        self.rules = state.terms.rules
        self.aims = aims_of(state.terms)
        board = state.terms.board
        self.size = np.array([board.width, board.depth])
        self._lattice = lattice_for(state.terms)
        self.obstacles = ClearanceGrid(self._lattice)
        """The distance to the pieces that bar a trail."""
        self.ways = ClearanceGrid(self._lattice)
        """The distance to the trails and the roads."""
        self.unserved = self.aims.objectives
        """The objectives that no way comes near."""
        self.candidates_drawn = 0
        """How many trails have been looked at, by which a search bounds its work."""
        self.places: list[str] = []
        self.numbers: dict[str, int] = {}
        self._gates: list[Gates | None] = []
        self._group_of: dict[str, str] = {}
        """For each way, the one that stands for all that are joined to it."""
        self._zones_of: dict[str, int] = {}
        """For each group, the set of the zones that it reaches."""
        self._piece_costs: dict[str, int] = {}
        self._arrivals: Counter[str] = Counter()

        edge_gates = gates_on_edges(board.width, board.depth, CORNER_MARGIN, EXIT_SPACING)
        for edge, gates in zip(EDGES, edge_gates, strict=True):
            self._add_place(edge, gates)
        for piece in state.field.pieces:
            self._add_piece(piece)
        for piece in state.field.pieces:
            if piece.anchor and piece.id in self._group_of:
                self._join(piece.id, piece.anchor)
        for trail in state.field.trails:
            self._add_trail(trail)

    def lay(self, trail: Trail) -> None:
        """Add a trail, and on a symmetric board its twin."""
        before = len(self.state.field.trails)
        self.state = with_trail(self.state, trail)
        for laid in self.state.field.trails[before:]:
            self._add_trail(laid)

    def lay_unsound(self, trail: Trail) -> None:
        """Give a trail that the referee will refuse its id and no more, since it may be any scribble."""
        self.state = with_trail(self.state, trail)
        self._add_place(trail.id, None)

    def _add_place(self, place: str, gates: Gates | None) -> None:
        self.numbers[place] = len(self.places)
        self.places.append(place)
        self._gates.append(gates)

    def _add_way(self, place: str, points: Floats) -> None:
        self._group_of[place] = place
        self._zones_of[place] = int(self.aims.zones_entered(points))
        self.unserved = self.unserved[nearest(self.unserved, points, np.inf) > BY_OBJECTIVE]

    def _add_piece(self, piece: Piece) -> None:
        feature = self.rules[piece.kind]
        windows = [] if feature.band else self._lattice.round_piece(piece)
        if not feature.trails_cross:
            self.obstacles.add(windows)
        if feature.band:
            self._add_place(piece.id, None)
        elif piece.path and feature.trails_cross:
            self.ways.add(windows)
            self._add_place(piece.id, side_gates(piece.path, (piece.width or 0) / 2 - BITE, JUNCTION_FROM_END))
            self._add_way(piece.id, np.array(piece.path))
        elif piece.path:
            # A crossing has trails of its own, and a bank is a dead end.
            self._add_place(piece.id, None)
            self._add_way(piece.id, np.array([crossing.at for crossing in piece.own_crossings]).reshape(-1, 2))
        else:
            gates = rim_gates(piece.outline)
            self._add_place(piece.id, None if piece.movement == "impassable" else gates)
            self._add_area(piece, gates.points)

    def _add_area(self, piece: Piece, rim: Floats) -> None:
        if is_hub(self.rules, piece):
            centre = (rim.min(axis=0) + rim.max(axis=0)) / 2
            self._add_way(piece.id, np.concatenate([rim, (rim + centre) / 2, [centre]]))
        elif is_hazard(piece) or self.rules[piece.kind].overgrown or piece.movement not in ("open", "difficult"):
            self._piece_costs[piece.id] = weights.TO_USELESS_PIECE
        else:
            self._piece_costs[piece.id] = weights.TO_USEFUL_PIECE

    def _add_trail(self, trail: Trail) -> None:
        self.ways.add(self._lattice.round_strip(trail.path, trail.width))
        self._add_place(trail.id, side_gates(trail.path, trail.width / 2 - BITE, JUNCTION_FROM_END))
        self._add_way(trail.id, np.array(trail.path))
        self._join(trail.id, trail.source)
        self._join(trail.id, trail.to)
        self._arrivals[trail.to] += 1
        if trail.to in self._piece_costs:
            self._piece_costs[trail.to] = weights.TO_USELESS_PIECE

    def _join(self, one: str, other: str) -> None:
        kept = self._group_of.get(one)
        merged = self._group_of.get(other)
        if kept is None or merged is None or kept == merged:
            return
        self._zones_of[kept] |= self._zones_of.pop(merged)
        for place, group in self._group_of.items():
            if group == merged:
                self._group_of[place] = kept

    def zones_reached(self, place: str) -> int:
        """The set of the zones to which ways lead from a place."""
        return self._zones_of[self._group_of[place]] if place in self._group_of else 0

    def zones_beyond(self) -> Integers:
        """The same, for each place by its number."""
        return np.array([self.zones_reached(place) for place in self.places])

    def unlinked(self) -> list[int]:
        """The two zones, as a set, of each scenario in which no way leads from one to the other."""
        pairs = [goal.both_zones for goal in self.aims.goals]
        return [pair for pair in pairs if not any(zones & pair == pair for zones in self._zones_of.values())]

    def ends_for(self, source: Piece) -> Ends:
        """The gates of every place at which a trail from a source may end."""
        own = {source.id, *(trail.id for trail in self.state.field.trails if trail.source == source.id)}
        usable = {number: gates for number, gates in enumerate(self._gates) if gates and self.places[number] not in own}
        counts = [len(gates.points) for gates in usable.values()]
        return Ends(joined(list(usable.values())), np.repeat(list(usable), counts))

    def place_costs(self, source: Piece) -> Floats:
        """The points for ending a trail from a source at each place."""
        touching = [trail for trail in self.state.field.trails if source.id in (trail.source, trail.to)]
        neighbours = {place for trail in touching for place in (trail.id, trail.source, trail.to)}
        neighbours |= {piece.id for piece in self.state.field.pieces if piece.anchor == source.id}
        # A trail to the source's own twin has a twin that runs between the same two places.
        neighbours |= {piece.id for piece in self.state.field.pieces if piece.twin_of == source.id}
        costs = []
        for place in self.places:
            if place in EDGES:
                costs.append(weights.TO_USED_EDGE * self._arrivals[place])
            elif place in neighbours:
                costs.append(weights.DOUBLES_A_WAY)
            elif place not in self._group_of:
                costs.append(self._piece_costs.get(place, 0))
            elif self._group_of[place] == self._group_of.get(source.id):
                costs.append(weights.MAKES_LOOP)
            else:
                costs.append(weights.JOINS_NETWORKS)
        return np.array(costs, dtype=float)
