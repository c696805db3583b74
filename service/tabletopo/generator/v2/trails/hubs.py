"""Siting the areas that trails and lines start from, so that those have room and can link the zones."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.landmarks import landmarks_of
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.trails import mouths
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.curves import Floats, best_first, directions, norms, uniform
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v2.anchors import Anchors
from tabletopo.generator.v2.lines.aims import WELL_INSIDE, Goal, nearest
from tabletopo.generator.v2.lines.survey import Survey
from tabletopo.generator.v2.trails import weights
from tabletopo.generator.v2.trails.network import is_hub
from tabletopo.packs.features import Area, Span

SITES = 240
"""The places that are drawn for an area, and again several times over where none of those has room to spare."""
MOST_TESTED = 10
"""The most of them that are put to the exact test."""
TURNS = 24
"""An area stands at a multiple of 15 degrees."""
SQUARE_ODDS = 0.6
"""How often it stands square to the table."""
EASY_REACH = 0.82
"""The share of a trail's greatest length that it can cover as the crow flies."""
FULL_REACH = 0.9
"""The same, for a trail that need not turn at all."""
LATER_DESTINATIONS = 0.5
"""How many destinations the pieces and the trails that come later can be expected to bring."""
WAYS_OUT_PER_TRAIL = 0.19
"""The share of all directions that should be open for each trail, so that they can go to different places."""
ELBOW_ROOM = 6
"""Inches round an area, beyond the gap, that are better left free."""
ROOM_TO_PASS = 2
"""Inches that a model needs beside a point, such as an objective, to stand on it or get by."""
NARROW_SHARE = 0.8
"""The share of its disc's radius that an outline may be expected to need, where room is tight."""
LINE_RUN = Span(min=12, max=36)
"""Inches that stand in for a trail's length, in a theme where only a line starts from the area."""
_RAYS = directions(np.arange(12) / 12)
_ALONG_RAY = np.array([0.25, 0.6, 1])[:, None]


class _Hubs(NamedTuple):
    """The areas with trails that stand already, as discs."""

    centres: Floats
    radii: Floats


class Stance(NamedTuple):
    """One way for an area to be turned, and where it can then stand on whole inches."""

    way: XY
    corners: Floats
    anchors: Anchors
    board_centre: Floats
    low: Floats
    high: Floats
    """The least and the greatest coordinates of its middle that keep the area on the board."""

    def nearest_centres(self, points: Floats) -> Floats:
        """A row for each point."""
        return self.anchors.nearest(0, (points - self.board_centre).T).T + self.board_centre


def draw_stance(cutout: Cutout, area: Area, board_size: Floats, stream: Stream) -> Stance | None:
    """None if the area, so turned, does not fit on the board."""
    way = _turn(area, stream)
    corners = np.array(geometry.moved(cutout.outline, (0, 0), way))
    from_edges = area.spacing.from_edges if area.spacing else 0
    low = from_edges - corners.min(axis=0)
    high = board_size - corners.max(axis=0) - from_edges
    if (low > high).any():
        return None
    centre = board_size / 2
    anchors = Anchors(landmarks_of(cutout.outline), np.array(way)[:, None], (centre[0], centre[1]), from_edges)
    return Stance(way, corners, anchors, centre, low, high)


def hub_sites(survey: Survey, cutout: Cutout, area: Area, stream: Stream) -> Iterator[Piece]:
    """Legal places for an area, best first, each on whole inches. The survey is left as it was."""
    from_zones = area.spacing.from_zones if area.spacing else 0
    for is_tight in (False, True):
        stance = draw_stance(cutout, area, survey.size, stream)
        if stance is None:
            continue
        count = SITES * (3 if is_tight else 1)
        shares = uniform(stream, 2 * count).reshape(count, 2)
        centres = stance.nearest_centres(stance.low - 0.5 + shares * (stance.high - stance.low + 1))
        centres = centres[_has_room(survey, centres, stance.corners, cutout.radius, is_tight=is_tight)]
        if area.outside_zones or from_zones:
            for goal in survey.aims.goals:
                first, second = (zone.at(centres[:, None] + stance.corners) for zone in goal.zones)
                centres = centres[np.minimum(first, second).min(axis=1) > from_zones]
        costs = _site_costs(survey, cutout, centres) + weights.SITE_LUCK * uniform(stream, len(centres))
        refused = 0
        for number in best_first(-np.floor(costs)).tolist():
            piece = cutout.stood(geometry.snap(centres[number].tolist()), stance.way)
            if survey.accepts(piece):
                yield piece
                continue
            refused += 1
            if refused == MOST_TESTED:
                break


def _turn(area: Area, stream: Stream) -> XY:
    """One whose size is exact is not turned, since that would round its corners again."""
    if area.form == "circle" or area.across.min == area.across.max:
        return 1.0, 0.0
    if stream.chance(SQUARE_ODDS):
        return geometry.direction(stream.die(4) / 4)
    return geometry.direction(stream.die(TURNS) / TURNS)


def _has_room(survey: Survey, centres: Floats, corners: Floats, radius: float, *, is_tight: bool) -> np.ndarray:
    """By the disc round an outline or, where room is tight, by the outline itself."""
    if is_tight:
        rim = np.concatenate([corners, (corners + np.roll(corners, 1, axis=0)) / 2, corners / 2])
        fits = survey.clearance.at(centres[:, None] + rim[:: 1 + len(rim) // 32]).min(axis=1) >= survey.gap
    else:
        fits = survey.clearance.at(centres) >= min(radius + survey.gap, survey.lattice.horizon - 0.01)
    if survey.terms.copies == 2:
        fits &= norms(2 * centres - survey.size) >= 2 * radius * (NARROW_SHARE if is_tight else 1) + survey.gap
    return np.asarray(fits)


def _standing_hubs(survey: Survey) -> _Hubs:
    outlines = [piece.outline for piece in survey.field.pieces if not piece.path and is_hub(survey.rules, piece)]
    centres = [geometry.middle(outline) for outline in outlines]
    radii = [geometry.distance(centre, outline[0]) for centre, outline in zip(centres, outlines, strict=True)]
    return _Hubs(np.array(centres).reshape(-1, 2), np.array(radii))


def _site_costs(survey: Survey, cutout: Cutout, centres: Floats) -> Floats:
    radius = cutout.radius
    trails = cutout.order.trails
    trail_rule = survey.rules.theme.trails
    run = trail_rule.length if trail_rule else LINE_RUN
    hubs = _standing_hubs(survey)

    spare = np.minimum(survey.clearance.at(centres) - survey.gap, survey.inset(centres)) - radius
    costs = weights.NEAR_A_PIECE * np.maximum(0, ELBOW_ROOM - spare)
    costs += weights.ON_APPROACH * (nearest(centres, survey.approach_ends(), np.inf) < radius + ROOM_TO_PASS)
    ways_out = _ways_out(survey, centres, radius, run.min) / (WAYS_OUT_PER_TRAIL * max(1, trails))
    costs += weights.HEMMED_IN * np.maximum(0, 1 - ways_out)

    from_objective = nearest(centres, survey.aims.objectives, np.inf)
    if cutout.parts or survey.rules[cutout.order.kind].movement != "open":
        costs += weights.BUILT_ON_OBJECTIVE * (from_objective < radius + ROOM_TO_PASS / 2)
    else:
        costs += weights.HOLDS_OBJECTIVE * (from_objective < radius - ROOM_TO_PASS)

    between = _from_hubs(hubs, centres) - radius
    if survey.terms.copies == 2:
        between = np.minimum(between, norms(2 * centres - survey.size) - 2 * radius)
    costs += weights.NEAR_ANOTHER * np.maximum(0, run.min + 1 - between)
    if len(hubs.centres):
        costs += weights.STRANDED * np.maximum(0, between - EASY_REACH * run.max)
    destinations = _destinations(survey, hubs, centres, radius + FULL_REACH * run.max)
    costs += weights.LACKS_A_DESTINATION * np.maximum(0, trails - destinations - LATER_DESTINATIONS)
    for bank, ahead in _stranded_banks(survey, hubs, run):
        is_in_reach = norms(centres - ahead) - radius < EASY_REACH * run.max - run.min
        costs += weights.SERVES_A_CROSSING * (is_in_reach & (norms(centres - bank) - radius > run.min))
    for goal in survey.aims.goals:
        if survey.terms.copies == 1:
            lead = np.cumsum([0, *_lead(goal, hubs.centres)])[-1] + _lead(goal, centres)
            costs += weights.FAVOURS_A_SIDE * np.abs(lead) / (survey.board.longest * len(survey.aims.goals))
        if trails and not _has_a_road(survey, goal):
            shortfall = _link_shortfall(goal, hubs, centres, radius, trails, EASY_REACH * run.max)
            costs += weights.LINK_OUT_OF_REACH * shortfall
    return costs


def _destinations(survey: Survey, hubs: _Hubs, centres: Floats, reach: float) -> Floats:
    """How many edges, roads and other hubs lie within reach of each site."""
    count = np.zeros(len(centres))
    count += (centres < reach).sum(axis=1) + (survey.size - centres < reach).sum(axis=1)
    count += (norms(centres[:, None] - hubs.centres) - hubs.radii < reach).sum(axis=1)
    for piece in survey.field.pieces:
        if piece.path and is_hub(survey.rules, piece):
            count += nearest(centres, np.array(piece.path), np.inf) < reach
    return count


def _stranded_banks(survey: Survey, hubs: _Hubs, run: Span) -> Iterator[tuple[XY, XY]]:
    """Each bank whose trail may have nowhere to go, with the point that the shortest trail from it would reach."""
    for piece in survey.field.pieces:
        for bank, outward in mouths(survey.rules, piece):
            ahead = geometry.step(bank, outward, run.min)
            count = _destinations(survey, hubs, np.array([ahead]), FULL_REACH * run.max - run.min)[0]
            # The two banks of a crossing may see the same place, and only one trail can end there.
            if count < 2:
                yield bank, ahead


def _from_hubs(hubs: _Hubs, points: Floats) -> Floats:
    """The inches from each point to the nearest rim."""
    return np.asarray((norms(points[:, None] - hubs.centres) - hubs.radii).min(axis=1, initial=np.inf))


def _lead(goal: Goal, points: Floats) -> Floats:
    """How much nearer each point is to the second zone than to the first."""
    first, second = goal.zones
    return first.at(points) - second.at(points)


def _ways_out(survey: Survey, centres: Floats, radius: float, run: float) -> Floats:
    """The share of the directions from a disc in which a trail could run far enough to be legal."""
    points = centres[:, None, None] + _RAYS[:, None] * (radius + run * _ALONG_RAY)
    is_free = (survey.clearance.at(points[:, :, :-1]) > 1).all(axis=2) & (survey.inset(points[:, :, -1]) > 0)
    return np.asarray(is_free.sum(axis=1) / len(_RAYS))


def _has_a_road(survey: Survey, goal: Goal) -> bool:
    """Whether a road links the scenario's zones already."""
    roads = [piece.path for piece in survey.field.pieces if piece.path and is_hub(survey.rules, piece)]
    return any(survey.aims.zones_entered(np.array(path)) & goal.both_zones == goal.both_zones for path in roads)


def _link_shortfall(goal: Goal, hubs: _Hubs, centres: Floats, radius: float, trails: int, reach: float) -> Floats:
    """The inches by which a chain of areas that ends at each site would fail to link the zones.

    The first area is tied to one zone, and each later one carries the chain towards the other until that is in reach.
    """

    def short_of_standing_in(side: int, points: Floats) -> Floats:
        return np.maximum(0, goal.zones[side].at(points) - radius + WELL_INSIDE + 1)

    def short_of_reaching(side: int, points: Floats) -> Floats:
        beyond_reach = np.maximum(0, nearest(points, goal.exits[side], np.inf) - radius - reach)
        return np.minimum(beyond_reach, short_of_standing_in(side, points))

    if not len(hubs.centres):
        tie = short_of_standing_in if trails == 1 else short_of_reaching
        from_first, from_second = (
            weights.BROKEN_CHAIN * tie(side, centres) + short_of_reaching(1 - side, centres) for side in (0, 1)
        )
        return np.asarray(np.minimum(from_first, from_second))
    remaining = [short_of_reaching(side, hubs.centres).min() for side in (0, 1)]
    if max(remaining) == 0:
        return np.zeros(len(centres))
    far_side = int(remaining[1] > remaining[0])
    return np.asarray(
        weights.BROKEN_CHAIN * np.maximum(0, _from_hubs(hubs, centres) - radius - reach)
        + short_of_reaching(far_side, centres)
    )
