"""Where a line's fords and bridges should lie."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.pieces import Crossing, Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.curves import Floats, Gates, along, best_first, norms, totals, uniform
from tabletopo.generator.v2.lines import weights
from tabletopo.generator.v2.lines.aims import nearest
from tabletopo.generator.v2.lines.survey import APPROACH, TRAIL_APPROACH, Survey
from tabletopo.generator.v2.lines.walks import Barriers
from tabletopo.packs.features import CrossingRule

SITES = 24
"""How many places along a line are tried."""
FROM_EDGE = 3
"""Inches along a line from an end on an edge within which a crossing would hang off the board."""
FROM_TIP = 9
"""Inches from a loose end within which a model would sooner walk round than queue for a crossing."""
SPREAD = 6
"""Inches between two choices for a crossing that make them different ways over."""
WELL_APART = 15
"""Inches between two crossings of one line at which each serves its own part of the battle."""
ROUNDING = 0.1
"""Inches that a site keeps from a limit, as it is yet to be rounded."""
FROM_ROAD = 8
"""Inches from a road's bridge within which another crossing adds nothing."""
ROOM_ON_BANK = 2
"""Inches of free ground wanted round the end of a crossing's approach."""
EASY_REACH = 0.75
"""The share of a trail's greatest length that it can cover as the crow flies, after turning from a bank."""


class Choice(NamedTuple):
    """One way to give a line its crossings."""

    cost: int
    crossings: list[Crossing]
    acrosses: list[XY]
    """The heading over each."""


def crossing_choices(
    survey: Survey, line: Piece, kinds: Sequence[str], stream: Stream, most: int, bridges: Sequence[XY] = ()
) -> list[Choice]:
    """Up to `most` different ways to add crossings of these kinds, cheapest first. `bridges` are those of roads."""
    shape = survey.rules[line.kind].line
    rule = shape.crossings if shape else None
    if rule is None or not kinds:
        return [Choice(0, [], [])]
    path = line.path or ()
    length = geometry.stations(path)[-1]
    marks = np.array([0.5]) * length if rule.midpoint else (np.arange(SITES) + 0.5) / SITES * length
    sites = along(path, lambda _: marks)
    is_legal = np.minimum(marks, length - marks) >= rule.from_end + ROUNDING
    is_legal &= nearest(sites.points, np.array(bridges).reshape(-1, 2), np.inf) >= FROM_ROAD
    for crossing in line.own_crossings:
        is_legal &= norms(sites.points - crossing.at) >= rule.apart + ROUNDING
    is_useful = is_legal & _is_worth_using(survey, path, marks, length)
    costs = _site_costs(survey, line, rule, sites) + weights.CROSSING_LUCK * uniform(stream, len(marks))

    choices = _choices(sites, np.where(is_useful, costs, np.inf), marks / length, kinds, rule, most)
    if choices:
        return choices
    is_long = shape and shape.long and shape.long.crossings and length > survey.board.longest / 2
    if rule.least == 0 and not is_long:
        return [Choice(weights.BRIDGE_LEFT_OUT, [], [])]
    return _choices(sites, np.where(is_legal, costs, np.inf), marks / length, kinds, rule, most)


def _is_worth_using(survey: Survey, path: Points, marks: Floats, length: float) -> np.ndarray:
    from_start, from_end = (FROM_EDGE if survey.board.edges_at(end) else FROM_TIP for end in (path[0], path[-1]))
    return (marks >= from_start) & (length - marks >= from_end)


def _site_costs(survey: Survey, line: Piece, rule: CrossingRule, sites: Gates) -> Floats:
    reach = (line.width or 0) / 2
    depths = reach + np.array([APPROACH, TRAIL_APPROACH] if rule.trails else [APPROACH])
    fronts = sites.points[:, None] + np.concatenate([depths, -depths])[:, None] * sites.ways[:, None]
    room = np.minimum(survey.clearance.at(fronts), survey.inset(fronts))
    costs = weights.BLOCKED_BANK * totals(np.maximum(0, ROOM_ON_BANK - room))

    goals = np.concatenate([survey.aims.objectives, [survey.board.centre]])
    costs += weights.CROSSING_FROM_OBJECTIVE * nearest(sites.points, goals, 0)
    trails = survey.rules.theme.trails
    if rule.trails and trails:
        costs += weights.STRANDED_CROSSING * np.maximum(0, survey.inset(sites.points) - EASY_REACH * trails.length.max)
        for goal in survey.aims.goals:
            for exits in goal.exits:
                too_far = nearest(sites.points, exits, 0) - EASY_REACH * trails.length.max
                costs += weights.ZONE_OUT_OF_REACH * np.clip(too_far, 0, trails.length.max)
    return costs


def _choices(
    sites: Gates, costs: Floats, shares: Floats, kinds: Sequence[str], rule: CrossingRule, most: int
) -> list[Choice]:
    """Each choice has its first crossing somewhere new, and the others at the best sites that are then left."""
    off_centre = np.abs(shares - (np.arange(len(kinds))[:, None] + 1) / (len(kinds) + 1))
    costs_by_crossing = costs + weights.CROSSING_OFF_CENTRE * off_centre
    apart = norms(sites.points[:, None] - sites.points)
    choices: list[Choice] = []
    firsts: list[int] = []
    for first in best_first(-costs_by_crossing[0]).tolist():
        if len(choices) == most or costs[first] == np.inf:
            break
        if any(apart[first, other] < SPREAD for other in firsts):
            continue
        firsts.append(first)
        chosen = [first]
        cost = costs_by_crossing[0, first]
        for later_costs in costs_by_crossing[1:]:
            to_others = apart[chosen].min(axis=0)
            crowding = weights.CROSSINGS_CROWDED * np.maximum(0, WELL_APART - to_others)
            open_costs = np.where(to_others >= max(rule.apart + ROUNDING, APPROACH), later_costs + crowding, np.inf)
            chosen.append(int(open_costs.argmin()))
            cost += open_costs[chosen[-1]]
        if cost < np.inf:
            places = sites.points[chosen].tolist()
            crossings = [Crossing(kind=kind, at=geometry.snap(at)) for kind, at in zip(kinds, places, strict=True)]
            choices.append(Choice(int(cost), crossings, [(x, y) for x, y in sites.ways[chosen].tolist()]))
    return sorted(choices, key=lambda choice: choice.cost)


def openings_of(survey: Survey, choice: Choice, width: float) -> Barriers:
    """The ways through a barrier that a choice makes, and through its twin."""
    openings = Barriers()
    for crossing, across in zip(choice.crossings, choice.acrosses, strict=True):
        for at in (crossing.at, survey.board.opposite(crossing.at))[: survey.terms.copies]:
            openings = openings.joined(survey.walk_grid.opening(at, across, width, survey.rules[crossing.kind].size))
    return openings
