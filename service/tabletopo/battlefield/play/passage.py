"""Where a base can go: whether a zone is cut, and whether a wide base gets through."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.board import Objective
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.play.lattice import Mask
from tabletopo.battlefield.play.regions import numbered_regions, numbers_in, widened
from tabletopo.battlefield.play.terrain import Terrain

USUAL_PASSAGE = 2.0
"""Inches across the widest base, where neither the caller nor the theme names one."""
LEAST_REGION = 40
"""Square inches. A smaller part of a zone is a scrap, and does not make it cut."""
WIDEST_BASE_IN_RUINS = 2
"""Inches. A wider base is taken for a vehicle or a monster, which must go round a ruin."""
HOLDING_RANGE = 3
"""Inches from a base's rim within which it is near an objective."""


class Cut(NamedTuple):
    """How impassable ground parts a zone."""

    areas: list[float]
    """The square inches of each region, from the largest down."""
    pieces: list[Piece]
    """What parts it. The piece that takes up most of the zone comes first."""


def cut_in(terrain: Terrain, zone: Mask) -> Cut | None:
    barriers = zone & terrain.impassable
    if not barriers.any():
        return None
    regions = numbered_regions(zone & ~barriers)
    sizes = np.bincount(regions[zone]) * terrain.cell * terrain.cell
    sizes[0] = 0
    large = np.flatnonzero(sizes > LEAST_REGION)
    # A zone may be drawn with a neck so thin that it is in two parts before any terrain stands.
    if len(large) < 2 or len(numbers_in(numbered_regions(zone), np.isin(regions, large))) == len(large):
        return None
    large = large[np.argsort(-sizes[large], kind="stable")]

    # A barrier that borders both of the two largest regions is one that parts them.
    separate_barriers = numbered_regions(barriers)
    bordering = [numbers_in(separate_barriers, widened(regions == number, 1)) for number in large[:2]]
    parting = bordering[0] & bordering[1] or bordering[1]
    return Cut(sizes[large].tolist(), terrain.pieces_on(np.isin(separate_barriers, sorted(parting))))


def standing_room(terrain: Terrain, base: float) -> Mask:
    """Where the middle of a base can stand. A gap that is up to two cells too narrow may let it by."""
    barriers = terrain.impassable | terrain.ruins if base > WIDEST_BASE_IN_RUINS else terrain.impassable
    return _on_table(terrain, base) & ~widened(barriers, _reach(terrain, base))


def _reach(terrain: Terrain, base: float) -> float:
    """A base's radius in cells. It is half a cell short, so that a gap just as wide as the base is never shut."""
    return max(0, base / 2 / terrain.cell - 0.5)


def _on_table(terrain: Terrain, base: float) -> Mask:
    """Where a base does not overhang the table's edge."""
    margin = math.floor(_reach(terrain, base))
    rows, columns = terrain.cells.shape
    on_table = np.zeros((rows, columns), dtype=bool)
    on_table[margin : max(0, rows - margin), margin : max(0, columns - margin)] = True
    return on_table


class Passage(NamedTuple):
    """How far a base gets."""

    crosses: bool
    """Whether it gets from zone to zone."""
    out_of_reach: list[Objective]
    """The objectives that it then cannot get near."""

    @property
    def is_open(self) -> bool:
        return self.crosses and not self.out_of_reach


class BaseRoom:
    """The separate regions in which a base of one width can move."""

    def __init__(self, terrain: Terrain, base: float) -> None:
        self._base = base
        self._cells = terrain.cells
        self._regions = numbered_regions(standing_room(terrain, base))
        self._on_table = _on_table(terrain, base)

    def passage(self, zones: Sequence[Mask], objectives: Sequence[Objective]) -> Passage:
        """By the region that joins the zones and comes near the most objectives."""
        joining = self._regions_in(zones[0]) & self._regions_in(zones[1])
        if not joining:
            return Passage(crosses=False, out_of_reach=[])
        nearby = [self._regions_near(objective.at) for objective in objectives]
        best = max(sorted(joining), key=lambda region: sum(region in regions for regions in nearby))
        out_of_reach = [objective for objective, regions in zip(objectives, nearby, strict=True) if best not in regions]
        return Passage(crosses=True, out_of_reach=out_of_reach)

    def _regions_in(self, zone: Mask) -> set[int]:
        """Where a zone along an edge is too thin to hold the base's middle, its rim will do."""
        if not (zone & self._on_table).any():
            zone = widened(zone, self._base / 2 / self._cells.rows.spacing)
        return numbers_in(self._regions, zone)

    def _regions_near(self, point: XY) -> set[int]:
        reach = self._base / 2 + HOLDING_RANGE + self._cells.rows.spacing / 2
        window = self._cells.around(point, reach)
        return numbers_in(self._regions[window], self._cells.squared_distances(point, window) <= reach * reach)
