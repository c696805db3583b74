"""What impassable ground does to the two armies, on a coarse grid whose cells are the bits of one integer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import XY
from tabletopo.generator.v1.curves import Floats
from tabletopo.generator.v2.lines import weights
from tabletopo.generator.v2.lines.aims import Aims
from tabletopo.generator.v2.lines.clearance import ClearanceGrid

MOST_COLUMNS = 80
"""A larger board has larger cells, so that a walk costs about the same on any."""
LARGE_PART = 30
"""Square inches from which a part of a zone counts. The rule says 40, and the rest allows for the grid."""
NEAR_OBJECTIVE = 3
"""Inches within which a base must be able to come."""
WALKER = 1
"""Inches across the base whose walks are measured."""
FAIR_WALK = 1
"""Steps of difference between the sides that the grid cannot tell from none."""
_BETWEEN = (np.arange(4) / 4)[:, None, None]


class Barriers(NamedTuple):
    """Impassable ground, as sets of cells."""

    walls: int = 0
    wide_walls: int = 0
    """Where the middle of the widest base cannot be."""
    openings: tuple[int, ...] = ()
    """The line across each crossing, from bank to bank."""
    wide_openings: int = 0
    """The crossings that the widest base can use."""

    def joined(self, other: "Barriers") -> "Barriers":
        return Barriers(
            self.walls | other.walls,
            self.wide_walls | other.wide_walls,
            self.openings + other.openings,
            self.wide_openings | other.wide_openings,
        )


class WalkCost(NamedTuple):
    """In points."""

    faults: int
    detours: int


class _Scenario(NamedTuple):
    zones: list[int]
    cores: list[int]
    """Each zone less a cell along its front."""
    halos: list[int]
    """Each zone with a cell more."""
    objectives: list[int]
    surroundings: list[int]
    """The cells near each objective."""
    steps_in_the_open: int
    """The walks from both cores to every objective on an empty board."""


class WalkGrid:
    """The cells of a board. Each row ends with a spare bit, so that a step sideways never wraps round."""

    def __init__(self, board: Board, aims: Aims, passage: float) -> None:
        self.cell = math.ceil(board.longest / MOST_COLUMNS)
        self._passage = passage
        self._rows = int(board.depth) // self.cell + 1
        self._columns = int(board.width) // self.cell + 1
        self._stride = self._columns + 1
        self._all = self._cells_where(np.ones((self._rows, self._columns), dtype=bool))
        self.costings = 0
        """How many scenarios `cost` has walked in all, by which a search bounds its work."""
        self._scenarios = []
        for goal in aims.goals:
            objectives = [self._cells_under(np.array([place])) for place in goal.objectives]
            surroundings = [self._grown(cell, NEAR_OBJECTIVE + passage / 2 - 1) for cell in objectives]
            zones = [self._cells_within(zone, 0.01) for zone in goal.zones]
            cores = [zone & ~self._grown(self._all & ~zone, 0) or zone for zone in zones]
            halos = [self._grown(zone, 0) for zone in zones]
            _, steps = self._compare_walks(cores, objectives, self._all)
            self._scenarios.append(_Scenario(zones, cores, halos, objectives, surroundings, steps))

    def _cells_where(self, chosen: NDArray[np.bool_]) -> int:
        padded = np.zeros((self._rows, self._stride), dtype=bool)
        padded[:, :-1] = chosen
        return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")

    def _cells_within(self, grid: ClearanceGrid, inches: float) -> int:
        sampled = grid.inches[:: self.cell, :: self.cell]
        return self._cells_where(sampled[: self._rows, : self._columns] < inches)

    def _cells_under(self, points: Floats) -> int:
        places = (points.reshape(-1, 2) / self.cell + 0.5).astype(np.intp)
        places = np.minimum(np.maximum(places, 0), (self._columns - 1, self._rows - 1))
        chosen = np.zeros((self._rows, self._columns), dtype=bool)
        chosen[places[:, 1], places[:, 0]] = True
        return self._cells_where(chosen)

    def _step(self, cells: int, number: int) -> int:
        """The cells and their neighbours. Two steps in five may be diagonal, which makes a spread nearly round."""
        sideways = cells | cells << 1 | cells >> 1
        upright = sideways if number % 5 in (1, 3) else cells
        return sideways | upright << self._stride | upright >> self._stride

    def _grown(self, cells: int, inches: float) -> int:
        """Grown by at least one cell, so that no diagonal step slips through a line."""
        for number in range(max(1, int(inches / self.cell))):
            cells = self._step(cells, number) & self._all
        return cells

    def area_barrier(self, distance: ClearanceGrid) -> Barriers:
        return Barriers(self._cells_within(distance, 0.5), self._cells_within(distance, self._passage / 2))

    def line_barrier(self, path: Floats, width: float) -> Barriers:
        points = path
        while np.abs(points[1:] - points[:-1]).max() > self.cell:
            between = points[:-1] + _BETWEEN * (points[1:] - points[:-1])
            points = np.concatenate([between.swapaxes(0, 1).reshape(-1, 2), points[-1:]])
        centre_line = self._cells_under(points)
        walls = self._grown(centre_line, (width + WALKER) / 2)
        return Barriers(walls, self._grown(centre_line, (width + max(WALKER, self._passage)) / 2))

    def opening(self, at: XY, across: XY, width: float, breadth: float) -> Barriers:
        """A crossing `breadth` wide, over a line `width` wide."""
        shares = np.arange(-8, 9)[:, None] / 8
        reach = max((width + WALKER) / 2, self.cell) + self.cell / 2
        deck = self._cells_under(at + shares * reach * np.array(across))
        if breadth < self._passage:
            return Barriers(openings=(deck,))
        approaches = self._cells_under(at + shares * (reach + self._passage / 2) * np.array(across))
        return Barriers(openings=(deck,), wide_openings=self._grown(approaches, 0))

    def cost(self, barriers: Barriers, limit: float = math.inf) -> WalkCost:
        """The points for all that barriers do in every scenario. Counting stops once they come to the limit."""
        self.costings += max(1, len(self._scenarios))
        decks = [self._grown(opening, 0) for opening in barriers.openings]
        faults = 0
        for scenario in self._scenarios:
            cut_zones = sum(self._is_cut(zone, barriers, decks) for zone in scenario.zones)
            faults += (0, weights.ONE_ZONE_CUT, weights.BOTH_ZONES_CUT)[cut_zones]

        free = self._all & ~barriers.walls
        for deck in decks:
            free |= deck
        roomy = (self._all & ~barriers.wide_walls) | barriers.wide_openings
        detours = 0
        for scenario in self._scenarios:
            if faults + detours >= limit:
                break
            gap, steps = self._compare_walks(scenario.cores, scenario.objectives, free)
            detours += weights.DETOUR * self.cell * (steps - scenario.steps_in_the_open)
            if faults + detours + self._gap_cost(gap) < limit:
                # Whether a sliver of a zone lies beyond a barrier is too fine for the grid, so both cases must be fair.
                gap = max(gap, self._compare_walks(scenario.halos, scenario.objectives, free)[0])
            faults += self._gap_cost(gap)
            if faults + detours < limit and not self._has_passage(scenario, roomy):
                faults += weights.NO_PASSAGE
        return WalkCost(faults, detours)

    def _gap_cost(self, steps: int) -> int:
        return weights.WALK_GAP * self.cell * max(0, steps - FAIR_WALK)

    def _compare_walks(self, zones: Sequence[int], objectives: Sequence[int], free: int) -> tuple[int, int]:
        """The most steps by which the sides' walks differ, nearest against nearest and so on, and the steps in all."""
        first, second = (self._walks(zone, objectives, free) for zone in zones)
        gap = max((abs(one - other) for one, other in zip(first, second, strict=True)), default=0)
        return gap, sum(first + second)

    def _region(self, seed: int, free: int) -> int:
        """All of `free` that can be reached from `seed`."""
        while True:
            # Adding carries each bit to the far end of its run of free cells, which saves most steps along a row.
            spread = (self._step(seed, 0) | (free + seed) ^ free) & free
            if spread == seed:
                return seed
            seed = spread

    def _is_cut(self, zone: int, barriers: Barriers, decks: Sequence[int]) -> bool:
        if not zone & barriers.walls:
            return False
        left = zone & ~barriers.walls
        for opening, deck in zip(barriers.openings, decks, strict=True):
            if opening & zone == opening:
                left |= deck & zone
        large_parts = 0
        while left:
            part = self._region(left & -left, left)
            large_parts += part.bit_count() * self.cell * self.cell > LARGE_PART
            left ^= part
        return large_parts > 1

    def _has_passage(self, scenario: _Scenario, roomy: int) -> bool:
        """Whether one region touches both zones, and comes near every objective."""
        first, second = scenario.zones
        starts = first & roomy
        while starts:
            region = self._region(starts & -starts, roomy)
            if region & second and all(region & near for near in scenario.surroundings):
                return True
            starts &= ~region
        return False

    def _walks(self, zone: int, objectives: Sequence[int], free: int) -> list[int]:
        """The steps from a zone to each objective, shortest first. One out of reach counts as very far."""
        walks: list[int] = []
        waiting = 0
        for objective in objectives:
            waiting |= objective
        reached = zone & free
        steps = 0
        while waiting:
            if arrived := reached & waiting:
                walks += [steps] * arrived.bit_count()
                waiting ^= arrived
            spread = self._step(reached, steps) & free
            if spread == reached:
                break
            reached = spread
            steps += 1
        return walks + [self._rows + self._columns] * (len(objectives) - len(walks))
