"""The rules for objectives, and for the control points that players place."""

from collections.abc import Iterator, Sequence

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Objective
from tabletopo.battlefield.control_points import ControlGround, control_ground
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.ground import impassable_patches
from tabletopo.battlefield.measures import gap, point_shape
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import count_faults, fault
from tabletopo.dice.notation import parse_checked_dice
from tabletopo.faults import Fault

CENTRE_SLACK = 0.5
"""Inches by which the central control point may lie farther from the centre than the best site does."""


def objective_faults(field: Battlefield) -> Iterator[Fault]:
    """The faults of each objective by itself and with its neighbours. Pieces on them are found with the pieces."""
    ground = control_ground(field)
    ids: set[str] = set()
    for number, objective in enumerate(field.objectives):
        if objective.id in ids:
            yield fault(Rule.DUPLICATE_ID, objective.id, f"The id {objective.id} is used for two objectives.")
        ids.add(objective.id)
        yield from off_board_faults(field, objective)
        if ground:
            others = field.objectives[:number] + field.objectives[number + 1 :]
            yield from too_near_faults(ground, objective, field.objectives[:number])
            yield from too_far_faults(ground, objective, others)


def _radius(field: Battlefield) -> float:
    """A fixed objective is only a point."""
    ground = control_ground(field)
    return ground.rules.across / 2 if ground else 0


def off_board_faults(field: Battlefield, objective: Objective) -> Iterator[Fault]:
    overhang = geometry.grid(_radius(field) - field.board.inset(objective.at))
    if overhang > 0:
        message = f"Objective {objective.id} reaches {overhang:g} in beyond the board."
        yield fault(Rule.OBJECTIVE, objective.id, message, overhang, 0)


def blocked_objective_faults(field: Battlefield, piece: Piece, objectives: Sequence[Objective]) -> Iterator[Fault]:
    """A fault for each objective that a piece's impassable ground lies on."""
    if not objectives:
        return
    radius = _radius(field)
    for patch in impassable_patches(piece):
        for objective in objectives:
            apart = gap(patch.shape, point_shape(objective.at))
            if apart < radius or apart == 0:
                message = f"Objective {objective.id} lies on impassable ground of {piece.title}."
                yield fault(Rule.OBJECTIVE, piece.id, message, apart, radius)


def _distance(one: XY, other: XY) -> float:
    return geometry.grid(geometry.distance(one, other))


def too_near_faults(ground: ControlGround, point: Objective, others: Sequence[Objective]) -> Iterator[Fault]:
    least = ground.rules.least_apart
    for other in others:
        apart = _distance(point.at, other.at)
        if apart < least:
            message = f"Control point {point.id} is {apart:g} in from {other.id}; it must be at least {least:g} in."
            yield fault(Rule.CONTROL_POINT_SPACING, point.id, message, apart, least)


def too_far_faults(ground: ControlGround, point: Objective, others: Sequence[Objective]) -> Iterator[Fault]:
    nearest = min((_distance(point.at, other.at) for other in others), default=0)
    most = ground.most_apart
    if nearest > most:
        message = f"Control point {point.id} is {nearest:g} in from the nearest other; it may be {most:g} in."
        yield fault(Rule.CONTROL_POINT_SPACING, point.id, message, nearest, most)


def control_point_faults(field: Battlefield) -> Iterator[Fault]:
    """What the control points lack as a set. Terrain can leave no way to meet these rules."""
    ground = control_ground(field)
    if ground is None:
        return
    points = [objective.at for objective in field.objectives]
    fewest, most = parse_checked_dice(ground.rules.dice).bounds
    yield from count_faults(Rule.CONTROL_POINT_COUNT, None, "The board", len(points), fewest, most, "control points")
    if not points:
        return
    yield from off_centre_faults(ground, points)
    yield from near_zones_faults(ground, points)
    for side in ground.unserved_sides(points):
        nearest = min(ground.from_zones(point)[side] for point in points)
        limit = ground.rules.near_zone
        message = f"The nearest control point is {nearest:g} in from the {side} zone; one must be within {limit:g} in."
        yield fault(Rule.CONTROL_POINT_ZONE, None, message, nearest, limit)


def off_centre_faults(ground: ControlGround, points: Sequence[XY]) -> Iterator[Fault]:
    centre = ground.field.board.centre
    nearest = min(_distance(point, centre) for point in points)
    if nearest <= CENTRE_SLACK or ground.central_site is None:
        return
    limit = geometry.grid(_distance(ground.central_site, centre) + CENTRE_SLACK)
    if nearest > limit:
        message = f"The central control point is {nearest:g} in from the centre; there is room within {limit:g} in."
        yield fault(Rule.CONTROL_POINT_CENTRE, None, message, nearest, limit)


def near_zones_faults(ground: ControlGround, points: Sequence[XY]) -> Iterator[Fault]:
    farthest = max(min(ground.from_zones(point).values()) for point in points)
    limit = ground.far_from_zones
    if farthest <= limit:
        message = f"No control point is more than {limit:g} in from both zones; the farthest is {farthest:g} in."
        yield fault(Rule.CONTROL_POINT_CENTRE, None, message, farthest, limit)
