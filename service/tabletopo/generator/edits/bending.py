"""Bending a trail after its ends, so that a small move changes little."""

from collections.abc import Iterator

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.trails import destination_of, mouth_of, mouths
from tabletopo.generator.edits import paths
from tabletopo.generator.v2.trails.network import BITE

MOST_SHIFT = 0.45
"""The share of its length by which a trail's ends may shift against each other, and still look well."""
LEAST_SQUARENESS = 0.45
"""The cosine of the widest angle between a trail's end and the straight way out of what it meets there."""


def bent_trails(before: Battlefield, after: Battlefield, trail: Trail) -> Iterator[Trail]:
    """The trail with each end where it was on its source and its destination, or else at their nearest points."""
    old_source = before.piece(trail.source)
    source = after.piece(trail.source)
    if old_source is None or source is None or destination_of(after, trail.to) is None:
        return
    start = _start(before, after, old_source, source, trail.path[0])
    shift = start[0] - trail.path[0][0], start[1] - trail.path[0][1]
    destination = after.piece(trail.to) or after.trail(trail.to)
    end = trail.path[-1]
    for wanted_end in dict.fromkeys([_end_carried(before, after, trail), end, geometry.step(end, shift, 1)]):
        end = _end(after, trail.to, wanted_end)
        strain = geometry.distance(geometry.step(trail.path[-1], shift, 1), end)
        if strain > MOST_SHIFT * geometry.length(trail.path):
            continue
        path = paths.bent(trail.path, start, end)
        if len(path) > 1 and _leaves_squarely(source, path) and _leaves_squarely(destination, path[::-1]):
            yield trail.but(path=path)


def _start(before: Battlefield, after: Battlefield, old_source: Piece, source: Piece, start: XY) -> XY:
    old_banks = mouths(before.rules, old_source)
    banks = mouths(after.rules, source)
    if old_banks and len(banks) == len(old_banks):
        return banks[mouth_of(old_banks, start)[0]][0]
    return paths.nearest_on_rim(source.outline, _carried(start, old_source, source))


def _carried(point: XY, old: Piece, new: Piece) -> XY:
    old_x, old_y = geometry.middle(old.outline)
    new_x, new_y = geometry.middle(new.outline)
    return point[0] + new_x - old_x, point[1] + new_y - old_y


def _end_carried(before: Battlefield, after: Battlefield, trail: Trail) -> XY:
    """A trail keeps its place on the rim of an area. On a line, a trail or an edge, any place is as good."""
    old = before.piece(trail.to)
    new = after.piece(trail.to)
    return _carried(trail.path[-1], old, new) if old and new and not new.path else trail.path[-1]


def _end(field: Battlefield, to: str, wanted: XY) -> XY:
    """The point on the rim of a destination that is nearest to a wanted one."""
    if piece := field.piece(to):
        return paths.nearest_on_rim(piece.outline, wanted)
    if joined := field.trail(to):
        centre, _ = geometry.nearest_on(joined.path, wanted)
        return geometry.snap(geometry.step(centre, geometry.heading(centre, wanted), joined.width / 2 - BITE))
    corners = geometry.closed(field.board.outline)
    first = EDGES.index(to)
    return geometry.snap(geometry.nearest_on(corners[first : first + 2], wanted)[0])


def _leaves_squarely(place: Piece | Trail | None, path: Points) -> bool:
    if place is None:
        return True
    if isinstance(place, Piece) and not place.path:
        centre = geometry.middle(place.outline)
    else:
        centre, _ = geometry.nearest_on(place.path or (), path[0])
    return geometry.dot(geometry.heading(centre, path[0]), geometry.heading(path[0], path[1])) >= LEAST_SQUARENESS
