"""Turning a player's action into a move, with the placer's help wherever the player left something open."""

from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.measures import TOUCH, gap, point_shape
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.trails import destination_of, trail_faults
from tabletopo.battlefield.referee.verdicts import illegal
from tabletopo.dice.stream import Dice, Stream
from tabletopo.faults import unknown
from tabletopo.generator.v1 import assisting as first_generator
from tabletopo.generator.v1.suggesting import suggestion_stream
from tabletopo.generator.v2.advice.ideas import crossing_ideas, piece_ideas
from tabletopo.generator.v2.advice.shaping import shape_and_place
from tabletopo.generator.v2.advice.suggesting import free_wish, trail_stream
from tabletopo.generator.v2.trails.candidates import Wish
from tabletopo.generator.v2.trails.network import Network
from tabletopo.generator.v2.trails.routing import Router
from tabletopo.setup import actions, moves
from tabletopo.setup.events import SetupEvent, TrailsLaid
from tabletopo.setup.state import Setup
from tabletopo.setup.straight_trails import straight_trail
from tabletopo.setup.trails import CONCESSIONS, Leeway, as_spelled, lay_trails, next_trail_id, trail_source


def carry_out(state: Setup, seat: int, action: actions.SetupAction, key: bytes, dice: Dice) -> SetupEvent:
    """The event that an action causes. It may refuse."""
    match action:
        case actions.PlaceAction():
            return shape_and_place(state, action, Stream(key, f"shape/{state.next_id}"))
        case actions.CrossAction(at=None):
            at = crossing_ideas(state, suggestion_stream(state, key))[0].at
            return carry_out(state, seat, action.but(at=at), key, dice)
        case actions.CrossAction(kind=None) if state.terms.stock.crossings:
            piece = moves.proposed(state)
            kind = state.terms.stock.crossings_at_hand(piece.kind, (*state.field.pieces, piece))[0]
            return first_generator.carry_out(state, seat, action.but(kind=kind), key, dice)
        case actions.SkipAction():
            is_optional = bool(moves.due_now(state).addition)
            has_room = not is_optional and bool(piece_ideas(state, suggestion_stream(state, key)))
            return moves.skip(state, room_found=has_room)
        case actions.TrailsAction():
            return _lay(state, action, key)
        case _:
            # These leave nothing to a placer.
            return first_generator.carry_out(state, seat, action, key, dice)


def _lay(state: Setup, action: actions.TrailsAction, key: bytes) -> TrailsLaid:
    source_id = as_spelled(state.field, action.source)
    plans = [actions.TrailPlan()] * state.owed.get(source_id, 0) if action.trails is None else action.trails
    source = trail_source(state, source_id, len(plans))
    network = Network(state)
    router = Router(network, source, free_wish(state), trail_stream(key, source), careful=True)
    trails: list[tuple[Trail | None, Leeway]] = []
    for plan in plans:
        # A rule gives way only as far as the placer's own search needs it to.
        own = router.route()
        trail = None if plan.waive else _trail_for(network, source, plan, own.trail, trail_stream(key, source))
        trails.append((trail, own.leeway))
        if trail is None:
            continue
        field = network.state.field
        if any(fault.rule not in CONCESSIONS for fault in trail_faults(field, trail, field.trails)):
            network.lay_unsound(trail)
        else:
            network.lay(trail)
    return lay_trails(state, source.id, trails)


def _trail_for(
    network: Network, source: Piece, plan: actions.TrailPlan, own: Trail | None, stream: Stream
) -> Trail | None:
    """The trail that a plan means. `own` is the one that the placer would lay."""
    field = network.state.field
    end = plan.path[-1] if plan.path else plan.at
    if plan.to:
        to = as_spelled(field, plan.to)
    elif end:
        to = _nearest_place(field, source, end)
    else:
        return own
    if plan.path:
        return Trail(id=next_trail_id(field), source=source.id, to=to, path=plan.path, width=field.rules.trail_width)
    if to not in network.places:
        raise illegal(Rule.TRAIL_END, "to", unknown("edge, piece or trail", to, network.places))
    route = Router(network, source, Wish(to, plan.at), stream, careful=True).route()
    return route.trail or straight_trail(field, source, to, plan.at)


def _nearest_place(field: Battlefield, source: Piece, point: XY) -> str:
    """What a player means by a point. Of several places that it touches, ground that trails merely cross is last."""
    crossed = {piece.id for piece in field.pieces if field.rules[piece.kind].trails_cross and not piece.path}
    places = [*EDGES, *(piece.id for piece in field.pieces if piece.id != source.id)]
    places += [trail.id for trail in field.trails if trail.source != source.id]
    remoteness = {}
    for place in places:
        if ground := destination_of(field, place):
            remoteness[place] = max(TOUCH, gap(ground, point_shape(point))), place in crossed
    return min(remoteness, key=remoteness.__getitem__)
