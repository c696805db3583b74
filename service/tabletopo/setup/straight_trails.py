"""The last resort where a placer finds no way for a trail: a straight one, or else what is in the way of that."""

from collections.abc import Iterator
from math import fsum

import shapely

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, distance, snap
from tabletopo.battlefield.measures import Shape, line, point_shape, rounded
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.trails import destination_of, mouth_of, mouths, trail_faults
from tabletopo.battlefield.referee.verdicts import fault
from tabletopo.faults import Fault, Refusal
from tabletopo.setup.trails import CONCESSIONS, next_trail_id

ENDS_TRIED = 16
"""Points spread along the destination's rim, besides the nearest."""


def straight_trail(field: Battlefield, source: Piece, to: str, near: XY | None) -> Trail:
    """Refuses, with the faults of the straight way that comes nearest to being legal, unless one is."""
    judged = [(trail, _faults(field, trail)) for trail in _straight_trails(field, source, to, near)]
    trail, faults = min(judged, key=lambda pair: shortfall(pair[1]), default=(None, []))
    if trail and not faults:
        return trail
    message = f"No way was found from {source.title} to {to}."
    if faults:
        message += " The straight way that comes nearest has the faults that follow."
    headline = fault(Rule.TRAIL_ROUTE, "to", f"{message} Pick another end, or send a path.")
    raise Refusal("illegal", [headline, *faults])


def shortfall(faults: list[Fault]) -> tuple[int, float]:
    """How far some faults are from none. Less is nearer."""
    return len(faults), rounded(fsum(abs((each.measured or 0) - (each.limit or 0)) for each in faults))


def _straight_trails(field: Battlefield, source: Piece, to: str, near: XY | None) -> Iterator[Trail]:
    """The shortest first."""
    destination = destination_of(field, to)
    if destination is None:
        return
    rim = destination.boundary if destination.area else destination
    ends = [_nearest_point(rim, point_shape(near) if near else source.shape)]
    if near is None:
        spread = [rim.interpolate((number + 0.5) / ENDS_TRIED, normalized=True) for number in range(ENDS_TRIED)]
        ends += [_on_grid(point.x, point.y) for point in spread]
    banks = _free_banks(field, source)
    paths = [(start, end) for end in ends for start in banks or [_nearest_point(source.shape, point_shape(end))]]
    for path in sorted(paths, key=lambda path: distance(*path)):
        if distance(*path) > 0:
            yield Trail(id=next_trail_id(field), source=source.id, to=to, path=path, width=field.rules.trail_width)


def _free_banks(field: Battlefield, source: Piece) -> list[XY]:
    """The mouths of a line's crossings that have no trail yet."""
    banks = mouths(field.rules, source)
    taken = {mouth_of(banks, trail.path[0])[0] for trail in field.trails if banks and trail.source == source.id}
    return [snap(point) for number, (point, _) in enumerate(banks) if number not in taken]


def _nearest_point(shape: Shape, other: Shape) -> XY:
    x, y = shapely.shortest_line(shape, other).coords[0]
    return _on_grid(x, y)


def _on_grid(x: float, y: float) -> XY:
    return rounded(x), rounded(y)


def _faults(field: Battlefield, trail: Trail) -> list[Fault]:
    """Less those that may give way. Where it runs right through an area, that is said in place of its clearance."""
    faults = [each for each in trail_faults(field, trail, field.trails) if each.rule not in CONCESSIONS]
    through = list(_areas_crossed(field, trail))
    if not through:
        return faults
    return through + [each for each in faults if (each.rule, each.measured) != (Rule.TRAIL_CLEARANCE, 0)]


def _areas_crossed(field: Battlefield, trail: Trail) -> Iterator[Fault]:
    for piece in field.pieces:
        if piece.path or piece.id in (trail.source, trail.to) or field.rules[piece.kind].trails_cross:
            continue
        inches = rounded(line(trail.path).intersection(piece.shape).length)
        if inches:
            message = f"{trail.title} runs {inches:g} in through {piece.title}, which it may not cross."
            yield fault(Rule.TRAIL_CLEARANCE, trail.id, message, inches, 0)
