"""Suggestions for the player whose turn it is."""

from collections.abc import Iterator

from tabletopo.battlefield import geometry
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.suggestions import Suggestion
from tabletopo.generator.v1 import suggesting as first_generator
from tabletopo.generator.v1.suggesting import suggestion_stream, whereabouts
from tabletopo.generator.v2.advice.ideas import OFFERED, crossing_ideas, piece_ideas
from tabletopo.generator.v2.advice.lengths import long_idea
from tabletopo.generator.v2.trails.candidates import Wish
from tabletopo.generator.v2.trails.network import Network
from tabletopo.generator.v2.trails.planning import in_laying_order, route_turn, wish_for_cover
from tabletopo.generator.v2.trails.routing import Route
from tabletopo.setup import actions, moves
from tabletopo.setup.state import Setup


def suggest(state: Setup, key: bytes) -> list[Suggestion]:
    """A few good, distinct moves. Each will succeed, and the first always brings the end nearer."""
    stream = suggestion_stream(state, key)
    match state.phase:
        case "place":
            return list(_placements(state, stream))
        case "crossing":
            return list(_crossings(state, stream))
        case "trails":
            return list(_trails(state, key))
        case _:
            # To roll and to consent take no placer.
            return first_generator.suggest(state, key)


def trail_stream(key: bytes, source: Piece, version: int = 0) -> Stream:
    """The stream for a piece's trails. The first suggestion and the check of a player's leeway read the same one."""
    return Stream(key, f"suggestion/trails/{source.id}/{version}")


def free_wish(state: Setup) -> Wish:
    """What is asked of a trail that the player leaves to the server."""
    return wish_for_cover(state, sum(state.owed.values()))


def _placements(state: Setup, stream: Stream) -> Iterator[Suggestion]:
    pieces = piece_ideas(state, stream)
    if long_line := long_idea(state, pieces, stream):
        pieces.append(long_line)
    for number, piece in enumerate(pieces, start=1):
        yield Suggestion(f"place-{number}", _label(state, piece), _action_for(piece))
    if optional := moves.due_now(state).addition:
        yield Suggestion("skip", f"Add no {state.terms.rules[optional].name.lower()}", actions.SkipAction())
    elif not pieces:
        yield Suggestion("skip", "Pass: no room was found", actions.SkipAction())


def _label(state: Setup, piece: Piece) -> str:
    feature = state.terms.rules[piece.kind]
    name = (feature.variant(piece.variant) or feature).name
    inner = state.field.piece(piece.anchor)
    if feature.band and inner:
        return f"{name} round {inner.title}"
    if piece.path:
        length = geometry.length(piece.path)
        middle, _ = geometry.point_at(piece.path, length / 2)
        return f"{name} {whereabouts(state.field.board, middle)}, {round(length, 1):g} in long"
    return f"{name} {whereabouts(state.field.board, geometry.middle(piece.outline))}"


def _action_for(piece: Piece) -> actions.PlaceAction:
    action = actions.PlaceAction(kind=piece.kind, variant=piece.variant, height=piece.height, anchor=piece.anchor)
    if piece.path:
        crossings = [actions.CrossingPlan(kind=crossing.kind, at=crossing.at) for crossing in piece.crossings]
        return action.but(path=piece.path, width=piece.width, crossings=crossings)
    parts = [actions.PartPlan(kind=part.kind, outline=part.outline, path=part.path) for part in piece.parts]
    return action.but(outline=piece.outline, parts=parts or None)


def _crossings(state: Setup, stream: Stream) -> Iterator[Suggestion]:
    for number, crossing in enumerate(crossing_ideas(state, stream), start=1):
        label = f"{state.terms.rules[crossing.kind].name} {whereabouts(state.field.board, crossing.at)}"
        yield Suggestion(f"cross-{number}", label, actions.CrossAction(kind=crossing.kind, at=crossing.at))


def _trails(state: Setup, key: bytes) -> Iterator[Suggestion]:
    """One way for each of several sources, or several ways for the last."""
    sources = in_laying_order(state.field.pieces, state.owed)[:OFFERED]
    wish = free_wish(state)
    for source, count in sources:
        offered: list[list[str]] = []
        for version in range(OFFERED if len(sources) == 1 else 1):
            routes = route_turn(Network(state), source, count, wish, trail_stream(key, source, version), careful=True)
            ends = [route.trail.to if route.trail else "nowhere" for route in routes]
            if sorted(ends) in offered or (version and any(route.leeway for route in routes)):
                continue
            offered.append(sorted(ends))
            action = actions.TrailsAction(source=source.id, trails=[_plan_for(route) for route in routes])
            label = f"Trails from {source.title} to {', '.join(ends)}"
            yield Suggestion(f"trails-{source.id}-{len(offered)}", label, action)


def _plan_for(route: Route) -> actions.TrailPlan:
    if route.trail is None:
        return actions.TrailPlan(waive=True)
    return actions.TrailPlan(to=route.trail.to, path=route.trail.path)
