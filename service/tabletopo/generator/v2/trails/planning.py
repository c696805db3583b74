"""A plan for all the trails that a board owes, and what is wrong with it."""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import NamedTuple

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v2.trails import weights
from tabletopo.generator.v2.trails.candidates import Wish
from tabletopo.generator.v2.trails.knots import crossings_in_knots
from tabletopo.generator.v2.trails.network import Network
from tabletopo.generator.v2.trails.routing import Route, Router
from tabletopo.setup.state import Setup

USUAL_LENGTH = 20
"""Inches of a trail that nothing stretches or shortens."""
COVER_MARGIN = 0.008
"""The share of the board by which cover is aimed inside its band, as trails and pieces overlap a little."""
STRETCH_RANGE = 10
"""Inches by which trails can, on average, be made longer or shorter than usual."""
HOPELESS = 2.3
"""A stretch that no legal trails could give."""
HOPELESS_STRETCH = 0.2
"""How far trails lean towards a band that they cannot reach. Any more would spoil them for nothing."""


class Flaws(NamedTuple):
    """What is wrong with a plan, gravest first. Of two plans, the one with the lesser flaws is the better."""

    concessions: int
    """The steps down the ladder of deviations, over all trails."""
    unlinked: int
    """The scenarios in which no way leads from zone to zone."""
    tangles: int
    clutter: int
    """The points by which trails are poor."""

    @property
    def are_grave(self) -> bool:
        return bool(self.concessions or self.unlinked or self.tangles or self.clutter > weights.GRAVE_CLUTTER)


NO_FLAWS = Flaws(0, 0, 0, 0)


class Plan(NamedTuple):
    turns: list[tuple[Piece, list[Route]]]
    """Each source with its trails, in the order that they are laid."""
    flaws: Flaws
    vital: int
    """How many of the turns it takes to link the zones, or all of them if they never do."""
    field: Battlefield
    """The board with all the trails laid."""
    candidates_drawn: int
    is_steered: bool
    """Whether the band of cover was near enough to be missed, and yet not out of reach."""


def in_laying_order(pieces: Sequence[Piece], owed: Mapping[str, int]) -> list[tuple[Piece, int]]:
    """The pieces that owe trails, with how many. Those whose trails must start at one spot come first."""
    sources = [(piece, owed[piece.id]) for piece in pieces if owed.get(piece.id)]
    return sorted(sources, key=lambda source: (not source[0].path, -source[1]))


def wish_for_cover(state: Setup, trails_to_come: int) -> Wish:
    """Trails of the length that gives the finished board its band of cover, or comes nearest."""
    needed = _stretch_needed(state, trails_to_come)
    most = 1.0 if abs(needed) < HOPELESS else HOPELESS_STRETCH
    return Wish(stretch=max(-most, min(most, needed)))


def _stretch_needed(state: Setup, trails_to_come: int) -> float:
    """Below -1 or above 1 where trails can hardly be short or long enough."""
    field = state.field
    ground = field.rules.theme.ground
    if ground is None or not trails_to_come:
        return 0
    pieces = [piece for piece in field.pieces if not field.rules[piece.kind].overgrown]
    # A band's outline takes in the piece that it surrounds.
    surrounded = {piece.anchor for piece in pieces if field.rules[piece.kind].band}
    cleared = fsum(abs(geometry.signed_area(piece.outline)) for piece in pieces if piece.id not in surrounded)
    cleared += fsum(geometry.length(trail.path) * trail.width for trail in field.trails)
    area_per_inch = trails_to_come * state.terms.copies * field.rules.trail_width
    shortest = ((1 - ground.cover.max + COVER_MARGIN) * field.board.area - cleared) / area_per_inch
    longest = ((1 - ground.cover.min - COVER_MARGIN) * field.board.area - cleared) / area_per_inch
    if shortest > USUAL_LENGTH - STRETCH_RANGE / 2:
        return (shortest - USUAL_LENGTH) / STRETCH_RANGE + 0.5
    return min(0.0, (longest - USUAL_LENGTH) / STRETCH_RANGE - 0.5)


def route_turn(
    network: Network, source: Piece, count: int, wish: Wish, stream: Stream, *, careful: bool
) -> list[Route]:
    """Route all the trails of one source, and add them to the network."""
    router = Router(network, source, wish, stream, careful=careful)
    routes = []
    for _ in range(count):
        route = router.route()
        routes.append(route)
        if route.trail:
            network.lay(route.trail)
    return routes


def plan_trails(
    state: Setup, owed: Mapping[str, int], stream: Stream, *, careful: bool = False, steer: bool = True
) -> Plan:
    """`steer` is for a board that has all its pieces, whose cover can therefore be foreseen."""
    network = Network(state)
    to_come = sum(owed.values())
    is_steered = steer and 0 < abs(_stretch_needed(state, to_come)) < HOPELESS
    turns = []
    vital = 0
    for source, count in in_laying_order(stream.shuffled(state.field.pieces), owed):
        vital += bool(network.unlinked())
        wish = wish_for_cover(network.state, to_come) if steer else Wish()
        turns.append((source, route_turn(network, source, count, wish, stream, careful=careful)))
        to_come -= count
    routes = [route for _, routes in turns for route in routes]
    flaws = Flaws(
        concessions=sum(route.leeway for route in routes),
        unlinked=len(network.unlinked()),
        tangles=sum(route.is_tangled for route in routes) + crossings_in_knots(network.state.field.trails),
        clutter=sum(max(0, route.cost - weights.POOR_TRAIL) for route in routes),
    )
    return Plan(turns, flaws, vital, network.state.field, network.candidates_drawn, is_steered)
