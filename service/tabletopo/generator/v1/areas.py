"""Siting areas."""

from collections.abc import Callable

import numpy as np

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import INWARD, Edge
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.curves import Floats, best_first, uniform
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v1.space import Box, Space
from tabletopo.packs.features import Area

Taste = Callable[[Floats], Floats]
"""Scores candidate centres, on a scale where the best for spread has 1."""

EXACT_TRIES = 12


def site_area(space: Space, cutout: Cutout, area: Area, stream: Stream, taste: Taste | None = None) -> Piece | None:
    """The best of some random places. Where none has room to spare, look harder among the tight ones."""
    if cutout.order.central:
        piece = cutout.stood(space.board.centre, (1.0, 0.0) if stream.chance(0.5) else (0.0, 1.0))
        return piece if space.keeps_gap(piece) else None
    radius = cutout.radius
    for tight, count in ((False, 64 if taste else 32), (True, 256)):
        edge = stream.pick(space.edges) if area.against_edge else None
        way = INWARD[edge] if edge else turning(area, stream)
        if (room := room_for(space, cutout, area, way, edge, margin=0 if tight else 1.5)) is None:
            continue
        shares = uniform(stream, 2 * count).reshape(count, 2)
        centres = room.low + (np.clip(1.3 * shares - 0.15, 0, 1) if tight else shares) * (room.high - room.low)
        spare = space.clearance(centres, tight=tight) - radius - space.gap
        if tight:
            # A piece is smaller than its disc, so it may fit where the discs overlap a little.
            scores, possible = np.minimum(spare, 1) + 0.3 * uniform(stream, count), spare > -0.6 * radius
        else:
            gains = space.gains(centres[:, None], radius)
            scores, possible = gains / max(1e-9, gains.max()), spare >= 0
            scores += taste(centres) if taste else 0.35 * uniform(stream, count)
            if (trails := cutout.order.trails) and possible.any():
                scores[possible] += 2.5 * np.minimum(
                    1, space.outlook(centres[possible], radius) / (0.07 + 0.19 * trails)
                )
        for number in [each for each in best_first(scores) if possible[each]][:EXACT_TRIES]:
            piece = cutout.stood(g.snap(centres[number].tolist()), way)
            if space.keeps_gap(piece):
                return piece
    return None


def turning(area: Area, stream: Stream) -> g.XY:
    """A way for a piece to lie. One whose size is exact is not turned, since that would round it again."""
    return (
        (1.0, 0.0) if area.form == "circle" or area.across.min == area.across.max else g.direction(stream.between(0, 1))
    )


def room_for(space: Space, cutout: Cutout, area: Area, way: g.XY, edge: Edge | None, margin: float = 0) -> Box | None:
    """Where a cutout's centre may lie, when it is turned this way."""
    corners = np.array(g.moved(cutout.outline, (0, 0), way))
    near, far = corners.min(axis=0), corners.max(axis=0)
    low, high = space.region.low + margin, space.region.high - margin
    if area.outside_zones and space.zones:
        axis = int(space.sides[0] == "north")
        low[axis] = max(low[axis], max(corner[axis] for corner in space.zones[0].outline))
        high[axis] = min(high[axis], min(corner[axis] for corner in space.zones[1].outline))
    low, high = np.ceil((low - near) * 100 - 1e-6) / 100, np.floor((high - far) * 100 + 1e-6) / 100
    if edge:
        axis = int(edge in ("north", "south"))
        on_far_edge = edge in ("east", "south")
        low[axis] = high[axis] = space.whole.high[axis] - far[axis] if on_far_edge else -near[axis]
    return Box(low, high) if (low <= high).all() else None
