"""The points at which a cheapest way may bend: beside corners, and along the rims of slow ground."""

from dataclasses import dataclass

import numpy as np
import shapely

from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.battlefield.measures import Shape
from tabletopo.rulings.areas.rays import (
    COMPASS,
    OFF_THE_GRID,
    Flags,
    Indexes,
    counted_out,
    cross,
    lengths,
    quarter_turned,
    units,
)
from tabletopo.rulings.areas.zones import Zones

LEAST_SPACING = 0.75
SPACING_PER_INCH = 0.1
CLOSE = 3
"""The inches from a slow rim within which the nearest point of it matters to an end."""
CLEARANCE = 0.012
"""The inches between a waypoint and its rim: enough that it stays outside when it is put on the grid."""
NOOK_CLEARANCE = 0.1
"""The same inside a zone, where it must also be past the zone's margin."""
SIDESTEPS = np.concatenate([inches * COMPASS[:: len(COMPASS) // 16] for inches in (0.02, 0.04, 0.07, 0.12)])
"""The steps, the shortest first, by which a model may leave the margin of a zone that it is not truly in."""


@dataclass(frozen=True)
class Waypoints:
    points: Floats
    inward: Floats
    """The unit vector from each into its zone."""
    sharpness: Floats
    """How much the rim turns there: 0 if it is straight, and 2 if it turns right back."""
    is_on_slow_rim: Flags
    holding: Flags
    """A row for each, with a flag for each zone that it lies in."""

    def __len__(self) -> int:
        return len(self.points)

    def chosen(self, which: Flags) -> "Waypoints":
        fields = (self.points, self.inward, self.sharpness, self.is_on_slow_rim, self.holding)
        return Waypoints(*(field[which] for field in fields))  # type: ignore[arg-type]


def spacing_for(movement: float, room: Shape) -> float:
    """The inches between waypoints on a slow rim. A longer move has them farther apart, and so not many more."""
    west, north, east, south = room.bounds
    return float(max(LEAST_SPACING, min(movement, east - west + south - north) * SPACING_PER_INCH))


def waypoints(zones: Zones, room: Shape, ends: Floats, spacing: float, length: float) -> Waypoints:
    """The one or two ends, and then each point within the room by which a way of at most this length can pass."""
    rims = zones.rims
    ahead = units(rims.edges)
    behind = ahead[rims.previous]
    bends_ways = zones.bends_ways[rims.shape]
    is_nook = cross(behind, ahead) < 0
    # A way that has paid a toll keeps inside the zone, and so bends within its nooks.
    is_passed_inside = is_nook & (zones.toll[rims.shape] > 0) & ~zones.is_barred[rims.shape]
    corners = np.flatnonzero(bends_ways | ~is_nook | is_passed_inside)
    along_rim = units(behind + ahead) * np.where(is_passed_inside, -1, 1)[:, None]

    edge, share = _along_slow_rims(zones, ends, spacing)
    between = rims.corners[edge] + rims.edges[edge] * share[:, None]

    inward = quarter_turned(np.concatenate([along_rim[corners], ahead[edge]]))
    clearance = np.concatenate(
        [np.where(is_passed_inside, NOOK_CLEARANCE, CLEARANCE)[corners], np.full(len(edge), CLEARANCE)]
    )
    points = _on_the_grid(np.concatenate([rims.corners[corners], between]) - inward * clearance[:, None])
    sharpness = np.concatenate([lengths(ahead - behind)[corners], np.zeros(len(edge))])
    is_on_slow_rim = bends_ways[np.concatenate([corners, edge])]

    detour = lengths(points[:, None] - ends).sum(axis=1)
    near = np.flatnonzero((detour < length) & shapely.contains_xy(room, points))
    blank = np.zeros(len(ends))
    points = np.concatenate([ends, points[near]])
    found = Waypoints(
        points,
        np.concatenate([np.zeros_like(ends), inward[near]]),
        np.concatenate([blank, sharpness[near]]),
        np.concatenate([blank.astype(bool), is_on_slow_rim[near]]),
        zones.holding(points),
    )
    is_barred = (found.holding & zones.is_barred).any(axis=1)
    return found.chosen(np.logical_not(is_barred))


def _along_slow_rims(zones: Zones, ends: Floats, spacing: float) -> tuple[Indexes, Floats]:
    """Edges, and shares of the way along them: at even steps, and straight across from an end that is close by."""
    rims = zones.rims
    edges = np.flatnonzero(zones.bends_ways[rims.shape])
    spans = lengths(rims.edges[edges])
    gaps = np.ceil(spans / spacing).astype(np.intp)
    stepped, place = counted_out(np.maximum(gaps - 1, 0))

    to_ends = ends[:, None] - rims.corners[edges]
    across = (to_ends * rims.edges[edges]).sum(axis=2) / (spans * spans)
    is_close = np.abs(cross(to_ends, rims.edges[edges])) < CLOSE * spans
    end, faced = np.nonzero((across > 0) & (across < 1) & is_close)
    return edges[np.concatenate([stepped, faced])], np.concatenate([(place + 1) / gaps[stepped], across[end, faced]])


def footing(zones: Zones, room: Shape, point: XY) -> Floats | None:
    """The point, or the nearest beside it, that lies in no zone but those that it is truly in. None if it is barred."""
    itself = _on_the_grid(np.array([point]))
    if shapely.intersects_xy(room, *point) and not zones.holding(itself).any():
        return np.asarray(itself[0])
    if zones.truly_bars(point) or not shapely.dwithin(room, shapely.points(point), CLEARANCE):
        return None
    candidates = np.concatenate([itself, _on_the_grid(point + SIDESTEPS)])
    holding = zones.holding(candidates)
    is_free = ~(holding & zones.is_barred).any(axis=1) & shapely.intersects_xy(room, candidates.round(2))
    is_true = is_free & ~(holding & ~zones.truly_holding(point)).any(axis=1)
    if not is_free.any():
        return None
    return np.asarray(candidates[is_true.argmax() if is_true.any() else is_free.argmax()])


def _on_the_grid(points: Floats) -> Floats:
    return np.asarray(np.floor(points * 100 + 0.5) / 100 + OFF_THE_GRID)
