"""The rules for deployment zones."""

from collections.abc import Iterator

from tabletopo.battlefield.board import LEAST_ZONE_DEPTH, Board, Zone
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import SLIVER, TOUCH, gap, overlap, polygon, shrunk
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault
from tabletopo.faults import Fault

BORDER_ERROR = 0.005
"""Inches by which rounding to the grid can carry a zone's border into the other zone."""


def zone_faults(field: Battlefield) -> Iterator[Fault]:
    if not field.zones:
        return
    if len(field.zones) == 1:
        yield fault(Rule.ZONES, "zones", "The board has one deployment zone; it must have two, or none.", 1, 2)
        return
    for zone, side in zip(field.zones, field.board.sides_of(field.zones), strict=True):
        yield from _zones_faults(field.board, zone, f"The {side} zone")
    first, second = (polygon(zone.outline) for zone in field.zones)
    shared = overlap(first, second)
    if shared > SLIVER + BORDER_ERROR * min(first.length, second.length):
        yield fault(Rule.ZONES, "zones", f"The zones overlap by {shared:g} sq in.", shared, 0)
    else:
        yield from zones_apart_faults(field)


def _zones_faults(board: Board, zone: Zone, title: str) -> Iterator[Fault]:
    overhang = board.overhang(zone.outline)
    if overhang > 0:
        yield fault(Rule.ZONES, "zones", f"{title} reaches {overhang:g} in beyond the board.", overhang, 0)
    if shrunk(polygon(zone.outline), (LEAST_ZONE_DEPTH - TOUCH) / 2, quad_segs=2).is_empty:
        yield fault(Rule.ZONES, "zones", f"{title} is nowhere {LEAST_ZONE_DEPTH} in deep.", limit=LEAST_ZONE_DEPTH)


def zones_apart_faults(field: Battlefield) -> Iterator[Fault]:
    """A scenario's own zones take the place of the theme's, and of this rule."""
    whole_board = field.rules.theme.whole_board
    if not (whole_board and whole_board.zones_apart and field.zones) or (field.scenario and field.scenario.zones):
        return
    side, _ = field.sides
    farthest_possible = field.board.extent(side) - 2 * LEAST_ZONE_DEPTH
    least = min(whole_board.zones_apart, farthest_possible)
    first, second = (polygon(zone.outline) for zone in field.zones)
    apart = gap(first, second)
    if apart < least - TOUCH:
        message = f"The zones are {apart:g} in apart; they must be {least:g} in."
        yield fault(Rule.ZONES_APART, "zones", message, apart, least)
