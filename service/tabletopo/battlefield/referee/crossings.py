"""The rules for the fords and bridges of a line."""

from collections.abc import Iterator
from itertools import combinations

from tabletopo.battlefield import geometry
from tabletopo.battlefield.deriving import bridge_kinds, may_bridge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.pieces import Crossing, Piece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import count_faults, fault
from tabletopo.faults import Fault, either
from tabletopo.packs.features import CrossingRule, LongRule, kinds_of

ON_LINE = 0.25
"""Inches from the centre line within which a crossing lies on it."""
AT_MEETING = 0.5
"""Inches from both centre lines within which a bridge lies where a road meets the water."""
AT_MIDPOINT = 0.5
"""Inches along a line within which a crossing lies at its midpoint."""
SITES_PER_INCH = 4
SITE_MARGIN = 0.05
"""Inches that an offered site keeps from the limit near an end, so that rounding cannot carry it past."""


def crossing_faults(
    field: Battlefield, piece: Piece, rule: CrossingRule | None, long_rule: LongRule | None, *, awaiting_opponent: bool
) -> Iterator[Fault]:
    """The faults of all of a line's crossings. `long_rule` is None unless the line is long."""
    yield from _crossing_count_faults(piece, rule, long_rule, awaiting_opponent=awaiting_opponent)
    if rule:
        for crossing in piece.own_crossings:
            yield from _crossing_kind_faults(piece, crossing, kinds_of(rule.features))
            yield from _crossing_site_faults(piece, crossing, rule)
        yield from _crowded_site_faults(piece, rule)
    for crossing in piece.crossings:
        if crossing.road is not None:
            yield from _road_crossing_faults(field, piece, crossing)


def _crossing_count_faults(
    piece: Piece, rule: CrossingRule | None, long_rule: LongRule | None, *, awaiting_opponent: bool
) -> Iterator[Fault]:
    least = rule.least if rule else 0
    most = rule.most if rule else 0
    if long_rule and long_rule.crossings:
        least = long_rule.crossings.count("placer") if awaiting_opponent else len(long_rule.crossings)
        most = least
    noun = "crossings of the placing player's" if long_rule and awaiting_opponent else "crossings"
    yield from count_faults(Rule.CROSSING_COUNT, piece.id, piece.title, len(piece.own_crossings), least, most, noun)


def _crossing_kind_faults(piece: Piece, crossing: Crossing, kinds: list[str]) -> Iterator[Fault]:
    if crossing.kind not in kinds:
        message = f"{piece.title} is crossed by {either(kinds)}, not by {crossing.kind}."
        yield fault(Rule.CROSSING_KIND, piece.id, message)


def _crossing_site_faults(piece: Piece, crossing: Crossing, rule: CrossingRule) -> Iterator[Fault]:
    path = piece.path or ()
    length = geometry.length(path)
    location = geometry.locate(path, crossing.at)
    along = geometry.grid(location.along)
    off_line = geometry.grid(location.away)
    from_end = geometry.grid(min(along, length - along))
    from_midpoint = geometry.grid(abs(along - length / 2))

    title = f"The {crossing.kind} of {piece.title}"
    if off_line > ON_LINE:
        yield fault(Rule.CROSSING_SITE, piece.id, f"{title} is {off_line:g} in off the centre line.", off_line, ON_LINE)
    elif from_end < rule.from_end:
        message = f"{title} is {from_end:g} in from an end; it must be at least {rule.from_end:g} in."
        yield fault(Rule.CROSSING_SITE, piece.id, message, from_end, rule.from_end)
    elif rule.midpoint and from_midpoint > AT_MIDPOINT:
        message = f"{title} is {from_midpoint:g} in from the midpoint."
        yield fault(Rule.CROSSING_SITE, piece.id, message, from_midpoint, AT_MIDPOINT)


def _crowded_site_faults(piece: Piece, rule: CrossingRule) -> Iterator[Fault]:
    for one, other in combinations(piece.own_crossings, 2):
        apart = geometry.grid(geometry.distance(one.at, other.at))
        if apart < rule.apart:
            message = f"Two crossings of {piece.title} are {apart:g} in apart; they must be at least {rule.apart:g} in."
            yield fault(Rule.CROSSING_SITE, piece.id, message, apart, rule.apart)


def _road_crossing_faults(field: Battlefield, piece: Piece, crossing: Crossing) -> Iterator[Fault]:
    road = field.piece(crossing.road)
    if road is None or not may_bridge(field.rules, road, piece):
        message = f"A crossing of {piece.title} carries {crossing.road}, which is no road."
        yield fault(Rule.CROSSING_SITE, piece.id, message)
        return
    kinds = bridge_kinds(field.rules, road)
    if crossing.kind not in kinds:
        yield fault(Rule.CROSSING_KIND, piece.id, f"{road.title} crosses by {either(kinds)}, not by {crossing.kind}.")
        return
    from_water = geometry.locate(piece.path or (), crossing.at).away
    from_road = geometry.locate(road.path or (), crossing.at).away
    away = geometry.grid(max(from_water, from_road))
    if away > AT_MEETING:
        message = f"A {crossing.kind} lies {away:g} in from where {road.title} meets {piece.title}."
        yield fault(Rule.CROSSING_SITE, piece.id, message, away, AT_MEETING)


def open_sites(piece: Piece, rule: CrossingRule) -> list[XY]:
    """Points, every quarter inch along a line, at which one more crossing would be legal."""
    path = piece.path or ()
    length = geometry.stations(path)[-1]
    if rule.midpoint:
        distances = [length / 2]
    else:
        margin = rule.from_end + SITE_MARGIN
        count = int((length - 2 * margin) * SITES_PER_INCH) + 1
        distances = [margin + number / SITES_PER_INCH for number in range(count)]
    sites = [geometry.snap(point) for point, _ in geometry.walk(path, distances)]
    taken = [crossing.at for crossing in piece.own_crossings]
    return [site for site in sites if all(geometry.distance(site, other) >= rule.apart for other in taken)]
