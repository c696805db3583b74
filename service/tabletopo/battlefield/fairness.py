"""How evenly a board treats its two players. The method is in docs/battlefields.md."""

from collections.abc import Callable
from functools import lru_cache
from math import fsum
from typing import Any

import numpy as np
import shapely
from pydantic import Field

from tabletopo.battlefield.board import INWARD, Edge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points, middle
from tabletopo.battlefield.ground import Patch, piece_patches
from tabletopo.battlefield.measures import Shape, members, polygon, rounded, union
from tabletopo.model import Model
from tabletopo.packs.traits import Traits

WALKER = 2.0
"""The width of the model that must be able to cross the board."""
CUSHION = 0.01
"""The share of the board added to both sides' total, so that a scrap of ground on one side counts for little."""
VIEWPOINTS = 8


class SideFairness(Model):
    """What one player's half of the board holds. Areas are in square inches."""

    side: Edge
    """The player's edge."""
    cover: float
    """Ground that gives cover."""
    slow: float
    """Difficult ground, very difficult ground and obstacles."""
    impassable: float
    """Impassable ground."""
    hills: int
    """The raised pieces whose middle lies in this half."""
    hill_area: float
    """Raised ground."""
    cleared: float | None = None
    """Ground that is free of jungle, in a theme that has it."""
    exposure: float
    """The share of this side's zone that a model on the front line of the other zone sees, on average."""


class Fairness(Model):
    """How evenly a board treats its two players."""

    sides: list[SideFairness] = Field(max_length=2)
    """The north or west side, then the other."""
    connected: bool
    """Whether a model 2 in wide can walk from one zone to the other."""
    imbalance: float
    """From 0, where the sides match, to 1. It is 1 where the zones do not connect."""


def gives_cover(traits: Traits, height: float | None) -> bool:
    tall = traits.effect("take-cover")
    return traits.cover != "none" or bool(tall and (height or 0) > tall.value)


AREAS: dict[str, Callable[[Traits, float | None], bool]] = {
    "cover": gives_cover,
    "slow": lambda traits, _: traits.movement in ("difficult", "veryDifficult", "obstacle"),
    "impassable": lambda traits, _: traits.movement == "impassable",
    "hill_area": lambda traits, _: traits.raised,
}


def fairness(field: Battlefield) -> Fairness:
    board, edges = field.board, field.sides
    grounds = [piece_patches(piece) for piece in field.pieces]
    layers = [patch for ground in grounds for patch in ground]
    cleared = field.cleared if field.rules.theme.ground else None
    zones = _zone_outlines(field)
    screens = _screens(layers)
    sides = []
    for edge, zone, other in zip(edges, zones, zones[::-1], strict=True):
        half = polygon(board.along(edge, board.extent(edge) / 2))
        hills = [middle(piece.outline) for piece in field.pieces if piece.raised]
        sides.append(
            SideFairness(
                side=edge,
                **_areas(grounds, half),
                hills=sum(board.distances(hill)[edge] < board.extent(edge) / 2 for hill in hills),
                cleared=None if cleared is None else round(cleared.intersection(half).area + 1e-7, 1),
                exposure=_exposure(edge, zone, other, screens),
            )
        )
    connected = _connected(field, zones, layers)
    return Fairness(sides=sides, connected=connected, imbalance=_imbalance(sides, board.area) if connected else 1.0)


def zones_connect(field: Battlefield) -> bool:
    barring = [piece for piece in field.pieces if "impassable" in (piece.movement, *(p.movement for p in piece.parts))]
    return _connected(field, _zone_outlines(field), [patch for piece in barring for patch in piece_patches(piece)])


def _zone_outlines(field: Battlefield) -> list[Points]:
    """Each side's zone. A side without one is measured by the usual strip."""
    given = {field.board.side_of(zone): zone.outline for zone in field.zones}
    depth = field.board.usual_zone_depth(field.rules.theme.zone_depth)
    return [given.get(edge) or field.board.along(edge, depth) for edge in field.sides]


def _areas(grounds: list[list[Patch]], half: Shape) -> dict[str, float]:
    shares: dict[str, list[float]] = {name: [] for name in AREAS}
    for ground in grounds:
        base = ground[0]
        for patch, area in ((patch, _area_within(patch.shape, half)) for patch in ground):
            is_part = patch is not base and not getattr(base.traits, "path", None)
            for name, counts in AREAS.items():
                # A part lies on its piece's ground, and takes the place of it.
                hidden = is_part and counts(base.traits, base.height)
                shares[name].append(area * (counts(patch.traits, patch.height) - hidden))
    return {name: max(0.0, round(fsum(areas) + 1e-7, 1)) for name, areas in shares.items()}


def _area_within(shape: Shape, box: Shape) -> float:
    (left, top, right, bottom), (west, north, east, south) = shape.bounds, box.bounds
    if left >= east or right <= west or top >= south or bottom <= north:
        return 0
    inside = west <= left and right <= east and north <= top and bottom <= south
    return shape.area if inside else shape.intersection(box).area


def _screens(layers: list[Patch]) -> list[tuple[Shape, bool]]:
    """What blocks sight, each with whether it is high ground."""
    screens = []
    for patch in layers:
        if patch.traits.sight == "blocked" or (patch.traits.raised and hasattr(patch.traits, "parts")):
            screens.append((patch.shape, patch.traits.sight != "blocked"))
        elif patch.traits.sight == "screened" and patch.traits.sight_depth is not None:
            screens.append((patch.shape.buffer(-patch.traits.sight_depth / 2, quad_segs=2), False))
    return screens


@lru_cache(maxsize=16)
def _sight_lines(edge: Edge, zone: Points, other: Points) -> tuple[np.ndarray, np.ndarray, Any]:
    # The odd shares keep sight lines off the grid, where they would graze corners.
    across = (np.arange(VIEWPOINTS) + 0.5) / VIEWPOINTS * 0.99731 + 0.001345
    front = 0.00731 if sum(INWARD[edge]) > 0 else 1 - 0.00731
    eyes = _spots(other, edge, across, [front])
    targets = _spots(zone, edge, across, [0.17137, 0.5, 1 - 0.17137])
    starts, ends = np.repeat(eyes, len(targets), axis=0), np.tile(targets, (len(eyes), 1))
    return starts, ends, shapely.linestrings(np.stack([starts, ends], axis=1))


def _exposure(edge: Edge, zone: Points, other: Points, screens: list[tuple[Shape, bool]]) -> float:
    starts, ends, lines = _sight_lines(edge, zone, other)
    seen = np.ones(len(starts), dtype=bool)
    for shape, is_hill in screens:
        shapely.prepare(shape)
        tested = (
            seen & ~(shapely.contains_xy(shape, *starts.T) | shapely.contains_xy(shape, *ends.T))
            if is_hill
            else seen.copy()
        )
        seen[tested] = ~shapely.intersects(shape, lines[tested])
    return round(int(seen.sum()) / len(seen), 3)


def _spots(zone: Points, edge: Edge, across: np.ndarray, deep: list[float]) -> np.ndarray:
    """A lattice over the box round a zone, by shares along the edge and of the zone's depth."""
    shares = np.array(
        [(along, depth) if edge in ("north", "south") else (depth, along) for depth in deep for along in across]
    )
    low, high = np.min(zone, axis=0), np.max(zone, axis=0)
    return np.asarray(low + shares * (high - low))


def _connected(field: Battlefield, zones: list[Points], layers: list[Patch]) -> bool:
    barriers = [patch.shape for patch in layers if patch.traits.movement == "impassable" and not patch.shape.is_empty]
    if not barriers:
        return True
    radius, board = WALKER / 2, field.board
    room = shapely.box(radius, radius, board.width - radius, board.depth - radius)
    first, second = (polygon(zone) for zone in zones)
    # Most boards have a straight lane, which is far cheaper to find than a winding one.
    lanes = np.linspace(0.08, 0.92, 15)
    ends = np.stack([_spots(zone, field.sides[0], lanes, [0.5]) for zone in zones], axis=1)
    for lane in shapely.linestrings(ends):  # type: ignore[union-attr]
        if not shapely.dwithin(lane, barriers, radius + 0.0137).any() and room.covers(lane):
            return bool(lane.intersects(first) and lane.intersects(second))
    free = room.difference(union(shapely.buffer(barriers, radius + 0.0137, quad_segs=4)))
    return any(all(rounded(part.intersection(zone).area) > 0 for zone in (first, second)) for part in members(free))


def _imbalance(sides: list[SideFairness], board_area: float) -> float:
    one, other = sides
    pairs = [(getattr(one, name), getattr(other, name)) for name in (*AREAS, "cleared")]
    gaps = [abs(a - b) / (a + b + CUSHION * board_area) for a, b in pairs if a is not None and a + b > 0]
    return round(fsum([*gaps, abs(one.exposure - other.exposure)]) / (len(gaps) + 1) + 1e-9, 3)
