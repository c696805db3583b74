"""A scenario as the search measures it: its zones and objectives, and how far each spot lies from each zone."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import XY, Floats, Points
from tabletopo.generator.v2.areas import hulls
from tabletopo.generator.v2.areas.hulls import Units
from tabletopo.setup.terms import Terms

FINEST_CELL = 0.5
"""Inches between the spots whose distances are tabulated."""
MOST_CELLS = 160
"""Along the longest edge. A larger board gets larger cells."""


class ZoneMap:
    """Its coordinates run from the centre of the board. Like all that is cached, it is never changed."""

    def __init__(self, board: Board, outlines: tuple[Points, ...], objectives: Points) -> None:
        self.board = board
        self.outlines = outlines
        """The two zones, in the board's own coordinates."""
        self.zones = [self.centred(outline) for outline in outlines]
        self.objectives = self.centred(objectives)
        first, second = outlines
        zones_are_twins = {board.opposite(corner) for corner in first} == set(second)
        objectives_are_twins = {board.opposite(objective) for objective in objectives} == set(objectives)
        self.is_symmetric = zones_are_twins and objectives_are_twins
        """Whether a symmetric board treats both sides alike."""
        self._cell = max(FINEST_CELL, board.longest / MOST_CELLS)
        self._columns_each_way = math.ceil(board.width / 2 / self._cell)
        self._rows_each_way = math.ceil(board.depth / 2 / self._cell)

    def centred(self, points: Points) -> Points:
        x, y = self.board.centre
        return tuple((point[0] - x, point[1] - y) for point in points)

    def depths(self, xs: Floats, ys: Floats) -> Units:
        """For each zone, about how far each point on the board lies outside it: negative inside."""
        columns = np.rint(xs / self._cell) + self._columns_each_way
        rows = np.rint(ys / self._cell) + self._rows_each_way
        cells = rows * (2 * self._columns_each_way + 1) + columns
        return np.asarray(self._depths.take(cells.astype(np.intp), axis=1, mode="clip"))

    @cached_property
    def _depths(self) -> Units:
        across = np.arange(-self._columns_each_way, self._columns_each_way + 1) * self._cell
        down = np.arange(-self._rows_each_way, self._rows_each_way + 1) * self._cell
        xs, ys = np.meshgrid(across, down)
        return np.array([hulls.units_up(hulls.depths_outside(zone, xs, ys).ravel()) for zone in self.zones])

    def fronts(self, side: int) -> Iterator[tuple[XY, XY]]:
        """The sides of a zone that do not lie along an edge of the board."""
        for start, end in pairwise(geometry.closed(self.outlines[side])):
            if not set(self.board.edges_at(start)) & set(self.board.edges_at(end)):
                centred_start, centred_end = self.centred((start, end))
                yield centred_start, centred_end


def zone_maps(terms: Terms) -> list[ZoneMap]:
    """One for each scenario. Where there are no zones, the theme's usual strips stand for them."""
    field = terms.empty_field
    maps = []
    for scenario in terms.scenarios:
        outlines = [zone.outline for zone in scenario.zones] or [field.zone_outline(side) for side in field.sides]
        objectives = tuple(objective.at for objective in scenario.objectives)
        maps.append(_zone_map(terms.board.width, terms.board.depth, tuple(outlines), objectives))
    return maps


@lru_cache(maxsize=32)
def _zone_map(width: float, depth: float, outlines: tuple[Points, ...], objectives: Points) -> ZoneMap:
    return ZoneMap(Board(width=width, depth=depth), outlines, objectives)
