"""The mirror images of trails. A trail does not name its twin, so that is told by its course."""

from tabletopo.battlefield.board import OPPOSITE
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.pieces import Trail
from tabletopo.generator.edits.following import twin_ids


def _mirrored(field: Battlefield, path: Points) -> Points:
    return tuple(field.board.opposite(point) for point in path)


def twin_trail(field: Battlefield, trail: Trail) -> Trail | None:
    start = field.board.opposite(trail.path[0])
    for other in field.trails:
        if other.path[0] == start and other.id != trail.id and other.path == _mirrored(field, trail.path):
            return other
    return None


def mirror_image(field: Battlefield, trail: Trail, trail_id: str) -> Trail:
    """The trail as it runs from its source's twin. Where its destination has no twin, both lead there."""
    twins = twin_ids(field)
    joined = field.trail(trail.to)
    joined_twin = twin_trail(field, joined) if joined else None
    if trail.to in OPPOSITE:
        to: str = OPPOSITE[trail.to]
    else:
        to = joined_twin.id if joined_twin else twins.get(trail.to, trail.to)
    source = twins.get(trail.source, trail.source)
    return trail.but(id=trail_id, source=source, to=to, path=_mirrored(field, trail.path))
