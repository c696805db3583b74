"""Sifting a batch of courses: which of them have room, and what each would cost before its crossings are known."""

from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.curves import Floats, Indexes, distances, lengths, sharpest, totals, uniform
from tabletopo.generator.v2.areas.roles import is_hazard
from tabletopo.generator.v2.lines import weights
from tabletopo.generator.v2.lines.aims import Integers, nearest
from tabletopo.generator.v2.lines.curves import distances_along
from tabletopo.generator.v2.lines.sketches import Brief
from tabletopo.generator.v2.lines.survey import Survey
from tabletopo.packs.features import Feature

INNER_BANK = 1.0
"""The least radius, in inches, of the inner bank at a bend."""
SHORE = 1.5
"""Inches of ground that a line leaves between itself and an edge that it runs along."""
DEPARTURE = 0.45
"""Inches that a line must draw away from the edge for each inch from its end."""
ROOM_FOR_AREA = 9
"""Inches beside a line from which the ground is of use to an area."""
ROUND_OBJECTIVE = 3
"""Inches round an objective in which models must be able to stand."""
TWIN_ERROR = 0.2
"""Inches by which the distance between the points of two curves may overstate that between the curves."""
DOORSTEP = 6
"""Inches in front of a zone within which a line hems that army in."""
THROUGH_A_ZONE = 8
"""Inches well inside a zone from which a barrier probably parts it."""
ON_A_LINE = 0.5
"""Inches from a bank within which some point of a course that crosses the line must lie."""
FAIR_DISTANCE = 1
"""Inches by which a hazard may lie nearer to one zone at no cost."""
MOST_SLANT = 1.5
"""How much longer than the shortest way a road may take to pass over a line, and the gap on both its sides."""


class Costs(NamedTuple):
    """Points for each course of a batch."""

    faults: Integers
    """For what a player would object to."""
    total: Integers
    """For that, and for all that is a matter of taste or luck."""
    expected: Integers
    """For that, and for the zones that it looks likely to cut. Walking the board will tell."""

    def where(self, chosen: Indexes) -> "Costs":
        return Costs(self.faults[chosen], self.total[chosen], self.expected[chosen])


def crossable_lines(survey: Survey, feature: Feature) -> list[Piece]:
    """The lines that one of this kind may pass over or under."""
    own = feature.line
    found = []
    for piece in survey.field.pieces:
        other = survey.rules[piece.kind].line
        if own and other and ((own.bridges and other.crossings) or (other.bridges and own.crossings)):
            found.append(piece)
    return found


def with_room(survey: Survey, feature: Feature, brief: Brief, curves: Floats) -> Floats:
    """The curves that, by the grid, stay on the board, bend gently, and keep the gap from other pieces."""
    reach = brief.width / 2
    needed = reach + survey.gap
    crossable = crossable_lines(survey, feature)
    may_meet = [piece.id for piece in crossable]
    source = [brief.source.id] if brief.source else []
    curves = curves[survey.clearance_without(may_meet + source).at(curves).min(axis=1) >= needed]

    along = distances_along(curves)
    from_end = np.minimum(along, along[:, -1:] - along)
    fits = (survey.inset(curves) >= np.minimum(reach + SHORE, DEPARTURE * from_end) - 1e-6).all(axis=1)
    fits &= sharpest(curves) < 1 / (reach + INNER_BANK)
    if crossable:
        clearance = survey.clearance_without(source).at(curves)
        inches_near = (clearance < needed).sum(axis=1) * along[:, -1] / curves.shape[1]
        allowed = sum(MOST_SLANT * (2 * needed + (piece.width or 0)) for piece in crossable[:2])
        fits &= (inches_near == 0) | ((clearance.min(axis=1) < ON_A_LINE) & (inches_near < allowed))
    if not brief.tight:
        fits &= nearest(curves[:, ::2], survey.approach_ends(), np.inf).min(axis=1) > reach + SHORE
    if survey.terms.copies == 2:
        fits[fits] = apart_from_twin(curves[fits], survey.size).min(axis=1) >= brief.width + survey.gap + TWIN_ERROR
    return np.asarray(curves[fits])


def apart_from_twin(curves: Floats, board_size: Floats) -> Floats:
    """The inches from each point of a curve to that curve turned half round the board."""
    twins = board_size - curves[:, ::2]
    dx = curves[:, :, None, 0] - twins[:, None, :, 0]
    dy = curves[:, :, None, 1] - twins[:, None, :, 1]
    return np.asarray(np.sqrt((dx * dx + dy * dy).min(axis=2)))


def costs_of(survey: Survey, feature: Feature, brief: Brief, curves: Floats, crossings: int, stream: Stream) -> Costs:
    faults = _objective_costs(survey, feature, brief, curves)
    if is_hazard(feature) and survey.terms.copies == 1:
        faults += _hazard_costs(survey, curves)
    taste = weights.LUCK * uniform(stream, len(curves))
    taste += weights.SHARP_BEND * sharpest(curves)
    beside = np.minimum(survey.clearance.at(curves) - survey.gap, survey.inset(curves)) - brief.width / 2
    taste += weights.CRAMPED * totals(np.maximum(0, ROOM_FOR_AREA - beside)) / curves.shape[1]
    if feature.movement == "open" and brief.rule.bridges:
        taste += _road_costs(survey, brief, curves)
    else:
        taste += _zone_costs(survey, curves)
    if survey.terms.copies == 2 and brief.rule.crossings and brief.rule.crossings.trails:
        taste += _parting_costs(survey, curves)
    total = (faults + taste).astype(np.int64)
    cuts = _likely_cuts(survey, curves, crossings) if feature.movement == "impassable" else 0
    return Costs(faults.astype(np.int64), total, total + weights.BOTH_ZONES_CUT * cuts)


def _likely_cuts(survey: Survey, curves: Floats, crossings: int) -> Integers:
    """The scenarios in which a barrier runs through more zones than it has crossings."""
    zones = survey.aims.zones_at(curves)
    inches_per_point = lengths(curves) / curves.shape[1]
    cuts = np.zeros(len(curves), dtype=np.int64)
    for number in range(len(survey.aims.goals)):
        inches = [(zones >> bit & 1).sum(axis=1) * inches_per_point for bit in (2 * number, 2 * number + 1)]
        cuts += (np.array(inches) > THROUGH_A_ZONE).sum(axis=0) > crossings
    return cuts


def _from_objectives(survey: Survey, brief: Brief, curves: Floats) -> Floats:
    """The inches from each curve's bank to each objective."""
    return np.asarray(distances(curves, survey.aims.objectives).min(axis=1) - brief.width / 2)


def _objective_costs(survey: Survey, feature: Feature, brief: Brief, curves: Floats) -> Floats:
    if not len(survey.aims.objectives) or (feature.movement == "open" and not is_hazard(feature)):
        return np.zeros(len(curves))
    is_barrier = feature.movement == "impassable" or is_hazard(feature)
    intrusion = totals(np.maximum(0, ROUND_OBJECTIVE - _from_objectives(survey, brief, curves)))
    return intrusion * (weights.BARRIER_ON_OBJECTIVE if is_barrier else weights.LINE_ON_OBJECTIVE)


def _hazard_costs(survey: Survey, curves: Floats) -> Floats:
    costs = np.zeros(len(curves))
    for goal in survey.aims.goals:
        first, second = (zone.at(curves).min(axis=1) for zone in goal.zones)
        costs += weights.HAZARD_GAP * np.maximum(0, np.abs(first - second) - FAIR_DISTANCE)
    return costs


def _road_costs(survey: Survey, brief: Brief, curves: Floats) -> Floats:
    zones = survey.aims.zones_entered(curves)
    if brief.source:
        zones |= survey.aims.zones_entered(np.array(brief.source.outline))
    passed = (_from_objectives(survey, brief, curves) < ROUND_OBJECTIVE).sum(axis=1)
    return np.asarray(weights.ROAD_BETWEEN_ZONES * survey.aims.links(zones) + weights.ROAD_PAST_OBJECTIVE * passed)


def _parting_costs(survey: Survey, curves: Floats) -> Floats:
    """For running from edge to opposite edge between the zones, where a line and its twin would leave only a strip."""
    spans_the_board = (np.abs(curves[:, -1] - curves[:, 0]) >= survey.size).any(axis=1)
    parted = len(survey.aims.goals) - survey.aims.links(survey.aims.zones_entered(curves[:, [0, -1]]))
    return np.asarray(weights.TWINS_PART_ZONES * parted * spans_the_board)


def _zone_costs(survey: Survey, curves: Floats) -> Floats:
    """For the room that a line takes from the armies, and for taking more from one, earlier lines included."""
    costs = np.zeros(len(curves))
    inches = _inches_in_zones(survey, curves)
    earlier = np.zeros(len(inches))
    for piece in survey.field.pieces:
        if piece.path and piece.movement != "open":
            earlier += _inches_in_zones(survey, np.array([piece.path]))[:, 0]
    for first in range(0, len(inches), 2):
        second = first + 1
        costs += weights.IN_ZONE * (inches[first] + inches[second])
        if survey.terms.copies == 1:
            costs += weights.UNEVEN_ZONES * np.abs(inches[first] + earlier[first] - inches[second] - earlier[second])
    return costs


def _inches_in_zones(survey: Survey, curves: Floats) -> Floats:
    """A row for each zone of each scenario, and a column for each curve. Inches just outside a zone count in part."""
    points = curves[:, ::2]
    shares = [np.maximum(0, 1 - zone.at(points) / DOORSTEP) for goal in survey.aims.goals for zone in goal.zones]
    points_inside = totals(np.array(shares).reshape(-1, *points.shape[:2]))
    return np.asarray(points_inside * lengths(curves) / points.shape[1])
