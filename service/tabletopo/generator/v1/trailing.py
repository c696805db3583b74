"""Routing all the trails of one piece, which is one turn."""

from collections.abc import Sequence
from math import fsum

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.drafting import USUAL_TRAIL
from tabletopo.generator.v1.routing import Route, Wish, route
from tabletopo.setup.state import Setup
from tabletopo.setup.trails import with_trail


def route_all(state: Setup, source: Piece, streams: Sequence[Stream]) -> list[Route]:
    """One trail for each stream."""
    wish, routes = Wish(stretch=stretch(state)), []
    for stream in streams:
        routes.append(found := route(state, source, wish, stream))
        state = with_trail(state, found.trail) if found.trail else state
    return routes


def stretch(state: Setup) -> float:
    """How to steer the length of trails, so that the finished board has its band of cover."""
    field, ground = state.field, state.terms.rules.theme.ground
    if ground is None:
        return 0
    areas = [abs(g.signed_area(piece.outline)) for piece in field.pieces if not field.rules[piece.kind].overgrown]
    inches = [g.length(trail.path) for trail in field.trails] + [
        USUAL_TRAIL * state.terms.copies * sum(state.owed.values())
    ]
    cover = 1 - (fsum(areas) + fsum(inches) * field.rules.trail_width) / field.board.area
    if cover > ground.cover.max - 0.015:
        return min(1.0, (cover - ground.cover.max + 0.015) * 60)
    return max(-1.0, min(0.0, (cover - ground.cover.min - 0.05) * 15))


def hardest_first(state: Setup) -> list[tuple[Piece, int]]:
    """The pieces that owe trails, with how many. Those whose trails must start at one spot come first."""
    owed = state.owed
    pieces = [(piece, owed[piece.id]) for piece in state.field.pieces if piece.id in owed]
    return sorted(pieces, key=lambda each: (not each[0].path, -each[1]))
