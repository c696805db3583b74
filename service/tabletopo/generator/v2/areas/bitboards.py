"""The board as whole-inch nodes, with any set of them as the bits of one integer. A walk is then a few shifts."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from tabletopo.generator.v2.areas import hulls
from tabletopo.generator.v2.areas.hulls import Bools, Units

DIAGONAL_STEPS = (False, True, False, True, False)
"""Which steps of a walk may also be diagonal. Two in five make its reach nearly round."""
_REVERSED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Nodes:
    def __init__(self, width: float, depth: float, margin: int) -> None:
        """`margin` is the rows and columns beyond each edge. They are never free, so no walk wraps round."""
        self._half_width = width / 2
        self._half_depth = depth / 2
        self._columns_each_way = math.floor(width / 2) + margin
        self._rows_each_way = math.floor(depth / 2) + margin
        across = np.arange(-self._columns_each_way, self._columns_each_way + 1.0)
        down = np.arange(-self._rows_each_way, self._rows_each_way + 1.0)
        self._row = len(across)
        self.xs, self.ys = np.meshgrid(across, down)
        self._across_along = hulls.units_up(hulls.COSINES[hulls.MAIN_DIRECTIONS, None] * across)
        self._down_along = hulls.units_up(hulls.SINES[hulls.MAIN_DIRECTIONS, None] * down)

    def where(self, chosen: Bools) -> int:
        """The set of the nodes that are true in some whole rows."""
        return int.from_bytes(np.packbits(chosen, axis=None, bitorder="little").tobytes(), "little")

    def on_board(self, radius: float) -> int:
        """Where a base can stand without overhanging."""
        within_ends = np.abs(self.xs) <= self._half_width - radius
        return self.where(within_ends & (np.abs(self.ys) <= self._half_depth - radius))

    def near_point(self, point: tuple[float, float], inches: float) -> int:
        across = self.xs - point[0]
        down = self.ys - point[1]
        return self.where(across * across + down * down <= inches * inches)

    def near_hulls(self, main_reaches: Units, inches: float) -> int:
        """The nodes that lie less than so far from any of some hulls."""
        near = 0
        for reach in main_reaches.T + hulls.units(inches):
            east, south, west, north = (reach[:: len(reach) // 4] // hulls.UNITS_PER_INCH).tolist()
            rows = slice(max(0, self._rows_each_way - north), max(0, self._rows_each_way + south + 1))
            columns = slice(max(0, self._columns_each_way - west), max(0, self._columns_each_way + east + 1))
            down = self._down_along[:, rows] - reach[:, None]
            chosen = np.zeros((down.shape[1], self._row), dtype=bool)
            chosen[:, columns] = (down[:, :, None] + self._across_along[:, None, columns]).max(axis=0) < 0
            near |= self.where(chosen) << (rows.start * self._row)
        return near

    def moved(self, nodes: int, east: int, south: int) -> int:
        places = south * self._row + east
        return nodes << places if places >= 0 else nodes >> -places

    def turned_half_round(self, nodes: int) -> int:
        """The twin of each node, which is the same bits in reverse."""
        count = int(self.xs.size)
        size = (count + 7) // 8
        backwards = int.from_bytes(nodes.to_bytes(size, "big").translate(_REVERSED_BYTES), "little")
        return backwards >> (8 * size - count)

    def flood(self, start: int, free: int) -> int:
        """All the free nodes that a walk from some of them reaches."""
        row = self._row
        while True:
            # Adding a node to its run of free nodes carries to the run's end, which walks all the way east at once.
            reached = start | (((free + start) ^ free) & free)
            reached = (reached | reached >> 1 | reached << row | reached >> row) & free
            if reached == start:
                return start
            start = reached

    def regions(self, seeds: int, free: int) -> Iterator[int]:
        """Each connected part of the free nodes that holds a seed."""
        seeds &= free
        while seeds:
            region = self.flood(seeds & -seeds, free)
            yield region
            seeds &= ~region

    def largest_region(self, seeds: int, free: int) -> int:
        largest = 0
        left = free.bit_count()
        for region in self.regions(seeds, free):
            largest = max(largest, region, key=int.bit_count)
            left -= region.bit_count()
            if left <= largest.bit_count():
                break
        return largest

    def walks(self, start: int, free: int, goals: list[int]) -> list[int | None]:
        """About how many inches it is from some nodes to each goal, or None where there is no way."""
        inches: list[int | None] = [None] * len(goals)
        unreached = 0
        for goal in goals:
            unreached |= goal & free
        reached = start & free
        walked = 0
        while unreached:
            if reached & unreached:
                unreached = 0
                for number, goal in enumerate(goals):
                    if inches[number] is None and reached & goal:
                        inches[number] = walked
                    if inches[number] is None:
                        unreached |= goal & free
            widened = (reached | reached << 1 | reached >> 1) & free
            turning = widened if DIAGONAL_STEPS[walked % len(DIAGONAL_STEPS)] else reached
            grown = (widened | turning << self._row | turning >> self._row) & free
            if grown == reached:
                break
            reached = grown
            walked += 1
        return inches


@lru_cache(maxsize=8)
def nodes_of(width: float, depth: float, margin: int) -> Nodes:
    return Nodes(width, depth, margin)
