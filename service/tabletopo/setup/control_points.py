"""The moves that roll for control points and place them. Each gives the event that it causes, or refuses."""

from collections.abc import Iterator

from tabletopo.battlefield.board import Edge, Objective
from tabletopo.battlefield.control_points import ControlGround, control_ground
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.referee.objectives import (
    blocked_objective_faults,
    near_zones_faults,
    off_board_faults,
    off_centre_faults,
    too_far_faults,
    too_near_faults,
)
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import deviation_for, fault, illegal
from tabletopo.battlefield.scenarios import objective_id
from tabletopo.dice.notation import parse_checked_dice
from tabletopo.dice.stream import Dice
from tabletopo.faults import Fault, either, refuse_any
from tabletopo.setup.events import ObjectivePlaced, ObjectivesRolled, Skipped
from tabletopo.setup.moves import check_phase
from tabletopo.setup.state import Setup


def ground_of(state: Setup) -> ControlGround:
    """Refuses in any other phase."""
    check_phase(state, "objectives")
    ground = control_ground(state.field)
    assert ground is not None, "Only a scenario with control points leads to this phase."
    return ground


def check_count_is_rolled(state: Setup) -> None:
    check_phase(state, "objectives")
    if state.objectives_left is None:
        raise illegal(Rule.PHASE, None, "It is time to roll for the number of control points, not to place one.")


def roll_count(state: Setup, dice: Dice) -> ObjectivesRolled:
    rules = ground_of(state).rules
    if state.objectives_left is not None:
        raise illegal(Rule.PHASE, None, "It is time to place control points, not to roll.")
    faces: list[int] = []
    count = parse_checked_dice(rules.dice).roll(dice, faces, [])
    return ObjectivesRolled(dice=faces, count=count)


def sides_owed(state: Setup, ground: ControlGround) -> list[Edge]:
    """The sides near one of whose zones this control point must stand, since too few are left to wait. Often none."""
    unserved = ground.unserved_sides([objective.at for objective in state.field.objectives])
    return unserved if len(unserved) >= (state.objectives_left or 0) else []


def place_point(state: Setup, ground: ControlGround, at: XY) -> ObjectivePlaced:
    """`ground` is that of this board's terrain, which no control point changes."""
    check_count_is_rolled(state)
    point = Objective(id=objective_id(len(state.field.objectives)), at=at)
    refuse_any("illegal", _faults(state, ground, point))
    return ObjectivePlaced(objective=point)


def _faults(state: Setup, ground: ControlGround, point: Objective) -> Iterator[Fault]:
    field = state.field
    yield from off_board_faults(field, point)
    for piece in field.pieces:
        yield from blocked_objective_faults(field, piece, [point])
    if field.objectives:
        yield from too_near_faults(ground, point, field.objectives)
        yield from too_far_faults(ground, point, field.objectives)
        yield from _owed_zone_faults(state, ground, point)
        return
    yield from off_centre_faults(ground, [point.at])
    if ground.central_site and ground.is_far_from_zones(ground.central_site):
        yield from near_zones_faults(ground, [point.at])


def _owed_zone_faults(state: Setup, ground: ControlGround, point: Objective) -> Iterator[Fault]:
    owed = sides_owed(state, ground)
    if not owed:
        return
    from_zones = ground.from_zones(point.at)
    nearest = min(from_zones[side] for side in owed)
    limit = ground.rules.near_zone
    if nearest > limit:
        message = (
            f"Control point {point.id} is {nearest:g} in from the {either(owed)} zone, which has none; "
            f"it must be within {limit:g} in."
        )
        yield fault(Rule.CONTROL_POINT_ZONE, point.id, message, nearest, limit)


def skip_point(state: Setup, *, room_found: bool) -> Skipped:
    """Go without a control point for which no room was found."""
    check_count_is_rolled(state)
    if room_found:
        raise illegal(Rule.NO_ROOM, None, "There is room for a control point, so it must be placed.")
    no_room = fault(Rule.NO_ROOM, None, f"No room was found for a control point on turn {state.turn + 1}.")
    return Skipped(deviations=[deviation_for(no_room)])
