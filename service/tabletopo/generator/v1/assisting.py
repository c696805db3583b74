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
from tabletopo.generator.v1.routing import Wish, route
from tabletopo.generator.v1.shaping import crossing_of, shape_and_place
from tabletopo.generator.v1.suggesting import crossing_ideas, piece_ideas, suggestion_stream, trail_stream
from tabletopo.generator.v1.trailing import stretch
from tabletopo.setup import actions as a
from tabletopo.setup import moves
from tabletopo.setup.events import SetupEvent, TrailsLaid
from tabletopo.setup.state import Setup
from tabletopo.setup.straight_trails import straight_trail
from tabletopo.setup.trails import CONCESSIONS, Leeway, as_spelled, lay_trails, next_trail_id, trail_source, with_trail


def carry_out(state: Setup, seat: int, action: a.SetupAction, key: bytes, dice: Dice) -> SetupEvent:
    match action:
        case a.RollAction():
            return moves.roll(state, dice)
        case a.PlaceAction():
            return shape_and_place(state, action, Stream(key, f"shape/{state.next_id}"))
        case a.ConsentAction():
            return moves.answer(state, agree=action.agree)
        case a.CrossAction():
            at = action.at or crossing_ideas(state, suggestion_stream(state, key))[0].at
            plan = a.CrossingPlan(kind=action.kind, at=at)
            return moves.site_crossing(state, crossing_of(state, moves.proposed(state), plan))
        case a.SkipAction():
            optional = moves.due_now(state).addition
            return moves.skip(
                state, room_found=not optional and bool(piece_ideas(state, suggestion_stream(state, key)))
            )
        case a.TrailsAction():
            return _lay(state, action, key)
        case a.UndoAction():
            return moves.undo(state, seat)


def _lay(state: Setup, action: a.TrailsAction, key: bytes) -> TrailsLaid:
    source_id = as_spelled(state.field, action.source)
    plans = [a.TrailPlan()] * state.owed.get(source_id, 0) if action.trails is None else action.trails
    source = trail_source(state, source_id, len(plans))
    free = Wish(stretch=stretch(state))
    trails: list[tuple[Trail | None, Leeway]] = []
    now = state
    for number, plan in enumerate(plans):
        trail = None if plan.waive else _trail(now, source, plan, free, trail_stream(key, source, number))
        faults = [] if trail is None else list(trail_faults(now.field, trail, now.field.trails))
        leeway = Leeway.NONE
        if trail is None or any(fault.rule in CONCESSIONS for fault in faults):
            # A rule gives way only as far as the placer's own search needs it to.
            leeway = route(now, source, free, trail_stream(key, source, number)).leeway
        trails.append((trail, leeway))
        now = with_trail(now, trail) if trail else now
    return lay_trails(state, source.id, trails)


def _trail(state: Setup, source: Piece, plan: a.TrailPlan, free: Wish, stream: Stream) -> Trail | None:
    field = state.field
    end = plan.path[-1] if plan.path else plan.at
    to = as_spelled(field, plan.to) if plan.to else _nearest_place(field, source, end) if end else None
    if plan.path:
        trail_id = next_trail_id(field)
        return Trail(id=trail_id, source=source.id, to=to or "", path=plan.path, width=field.rules.trail_width)
    if to is None:
        return route(state, source, free, stream).trail
    if to not in _places(field):
        raise illegal(Rule.TRAIL_END, "to", unknown("edge, piece or trail", to, _places(field)))
    return route(state, source, Wish(to, plan.at), stream).trail or straight_trail(field, source, to, plan.at)


def _places(field: Battlefield) -> list[str]:
    return [*EDGES, *(piece.id for piece in field.pieces), *(trail.id for trail in field.trails)]


def _nearest_place(field: Battlefield, source: Piece, point: XY) -> str:
    """What a player means by a point. Of several that it touches, ground that trails merely cross comes last."""

    def remoteness(place: str) -> tuple[float, bool]:
        piece, goal = field.piece(place), destination_of(field, place)
        away = max(TOUCH, gap(goal, point_shape(point))) if goal else 0
        return away, bool(piece and field.rules[piece.kind].trails_cross and not piece.path)

    own = [source.id, *(trail.id for trail in field.trails if trail.source == source.id)]
    return min((place for place in _places(field) if place not in own), key=remoteness)
