"""The zones and objectives of every scenario that a board is scored for, in the forms that lines and trails read."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.generator.v1.curves import Floats, distances, joined
from tabletopo.generator.v2.lines import weights
from tabletopo.generator.v2.lines.clearance import ClearanceGrid, Lattice
from tabletopo.generator.v2.lines.curves import gates_on_edges
from tabletopo.setup.terms import Terms

Integers = NDArray[np.int64]

WELL_INSIDE = 2
"""Inches within a zone that a way must reach before it counts as entering."""
CORNER_MARGIN = 4
"""Inches from a corner of the board within which no trail ends."""
EXIT_SPACING = 2
"""Inches between the places on an edge at which a trail may end."""


@dataclass(frozen=True)
class Goal:
    """One scenario. Zone `n` of all the scenarios' zones has the bit `1 << n` in a set of zones."""

    zones: tuple[ClearanceGrid, ClearanceGrid]
    """The distance to each zone."""
    exits: tuple[Floats, Floats]
    """The points of the board's edge that lie in each zone."""
    objectives: tuple[XY, ...]
    both_zones: int
    """The set of its two zones."""


@dataclass(frozen=True)
class Aims:
    goals: tuple[Goal, ...]
    """The scenarios that have zones."""
    objectives: Floats
    """Those of all scenarios, each once."""
    zone_sets: Integers
    """For each whole-inch point, the set of the zones that it lies well inside."""

    @property
    def flawed(self) -> int:
        """The points from which a line's faults, summed over all scenarios, are worth a wider search."""
        return weights.FLAWED * max(1, len(self.goals))

    def zones_at(self, points: Floats) -> Integers:
        return _read(self.zone_sets, points)

    def zones_entered(self, paths: Floats) -> Integers:
        """The set of the zones that each row of points enters."""
        return np.asarray(np.bitwise_or.reduce(self.zones_at(paths), axis=-1))

    def links(self, zone_sets: Integers) -> Integers:
        """For each set of zones, how many scenarios have both their zones in it."""
        count = np.zeros(np.shape(zone_sets), dtype=np.int64)
        for goal in self.goals:
            count += (zone_sets & goal.both_zones) == goal.both_zones
        return count


def nearest(points: Floats, targets: Floats, otherwise: float) -> Floats:
    """The inches from each point to the nearest target, or `otherwise` if there are none."""
    if not len(targets):
        return np.full(points.shape[:-1], otherwise)
    return np.asarray(distances(points, targets).min(axis=-1))


def aims_of(terms: Terms) -> Aims:
    scenarios = tuple(
        (tuple(zone.outline for zone in scenario.zones), tuple(objective.at for objective in scenario.objectives))
        for scenario in terms.scenarios
    )
    return _aims(terms.board, scenarios)


@lru_cache(maxsize=8)
def _aims(board: Board, scenarios: tuple[tuple[tuple[Points, ...], Points], ...]) -> Aims:
    lattice = Lattice.over(board, board.width + board.depth)
    rim = joined(list(gates_on_edges(board.width, board.depth, CORNER_MARGIN, EXIT_SPACING))).points
    zone_sets = np.zeros((lattice.rows, lattice.columns), dtype=np.int64)
    goals: list[Goal] = []
    for outlines, objectives in scenarios:
        if len(outlines) != 2:
            continue
        first, second = (ClearanceGrid(lattice, lattice.round_outline(outline)) for outline in outlines)
        first_bit = 1 << 2 * len(goals)
        second_bit = first_bit << 1
        zone_sets[_well_inside(first, board)] |= first_bit
        zone_sets[_well_inside(second, board)] |= second_bit
        at_rim = _read(zone_sets, rim)
        exits = (rim[at_rim & first_bit > 0], rim[at_rim & second_bit > 0])
        goals.append(Goal((first, second), exits, objectives, first_bit | second_bit))
    places = dict.fromkeys(place for _, objectives in scenarios for place in objectives)
    return Aims(tuple(goals), np.array(list(places), dtype=float).reshape(-1, 2), zone_sets)


def _well_inside(zone: ClearanceGrid, board: Board) -> NDArray[np.bool_]:
    """A zone less a strip along its front. It loses nothing at the board's edge, and a shallow zone loses nothing."""
    inside = zone.inches[: int(board.depth) + 1, : int(board.width) + 1] < 0.01
    core = inside
    for _ in range(WELL_INSIDE):
        padded = np.pad(core, 1, mode="edge")
        core = core & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
    return np.pad(core if core.any() else inside, ((0, 1), (0, 1)), mode="edge")


def _read(grid: Integers, points: Floats) -> Integers:
    """The value at the lattice point nearest to each point."""
    rows, columns = grid.shape
    column = np.minimum(np.maximum(points[..., 0] + 0.5, 0), columns - 1).astype(np.intp)
    row = np.minimum(np.maximum(points[..., 1] + 0.5, 0), rows - 1).astype(np.intp)
    return np.asarray(grid[row, column])
