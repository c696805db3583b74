"""A batch of possible trails from one source, and what each would be worth to the network as it stands."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.curves import (
    Floats,
    Gates,
    Indexes,
    best_first,
    distances,
    dots,
    norms,
    pairings,
    sharpest,
    sweeps,
    totals,
    uniform,
    units,
)
from tabletopo.generator.v2.lines.aims import Integers, nearest
from tabletopo.generator.v2.lines.courses import TWIN_ERROR, apart_from_twin
from tabletopo.generator.v2.lines.curves import curves_through, distances_along, inset, left_of, whole_inches
from tabletopo.generator.v2.trails import weights
from tabletopo.generator.v2.trails.network import BY_OBJECTIVE, Ends, Network
from tabletopo.packs.themes import TrailRule

LENGTH_MARGIN = 0.2
"""Inches that a trail keeps from a limit on its length, as its points are yet to be rounded."""
GRID_ERROR = 0.2
"""Inches by which the grid, read only at a trail's points, may overstate its clearance."""
DEPARTURE = 0.45
"""Inches that a trail must draw away from a piece or an edge at its end, for each inch from that end."""
SHARPEST = 0.8
"""The most that a trail may turn, in radians an inch."""
APART = 2.3
"""Inches of jungle between a trail's centre line and the rim of another way that keep the two distinct."""
JUNCTION = 4
"""Inches at the end of a trail in which it is expected to be near what it joins."""
ONE_CROSSING = 10
"""Inches that a trail is near a road that it crosses squarely. Any more is a tangle."""
MOST_ON_TOP = 6
"""Inches that a trail may lie on other ways, which is enough to cross a road a little aslant."""
SQUARE_JUNCTION = 0.75
"""The sine of the flattest angle at which a trail joins a way without leaving a sliver of jungle between."""
NEAR_HOME = 6
"""Inches from its own source within which the end of a trail is better reached through the jungle."""
EDGE_STRIP = 3.5
"""Inches from the board's edge within which a trail runs along it."""
FRESH_GROUND = 9
"""Inches from other ways beyond which ground is wholly new."""
BOW_AT_THIRDS = 8 / 9
"""How much of its greatest sideways shift a parabola has a third of the way along."""
PULL_OF_RIM = 0.7
"""How hard the end of a trail is turned square to the rim, way or edge that it meets."""
PULL_OF_BANK = 1.5
"""The same, where it leaves a crossing."""
EASE_OF_RIM = 1.5
"""How much more a trail's whole course heeds the straight way than the heading of its gate."""
EASE_OF_BANK = 0.4
"""The same, where it leaves a crossing."""
TURN_FROM_BANK = 0.5
"""How much less squarely, as a cosine, a trail's way may face a bank than a rim."""
LEAST_ARRIVAL = 0.1
"""The cosine below which a trail would come to its end from behind."""
FIRST_STEPS = 2
"""Inches in front of a gate at which there must be room for a trail."""
MOST_BOW = 0.25
"""The most that a trail swings aside for an objective, as a share of its length."""
SWING = 0.6
"""The size of a trail's S-bend, as a share of that of its bow."""
USUAL_SHARE = 0.35
"""How far from the least legal length to the greatest a trail is, when the cover asks for nothing."""


@dataclass(frozen=True)
class Wish:
    """What a player, or the band of cover, asks of a trail."""

    to: str | None = None
    near: XY | None = None
    stretch: float = 0
    """From -1 for as short as is legal, to 1 for as long."""


class Task(NamedTuple):
    """The trails of one source: where they may start and end, and what is asked of them."""

    rule: TrailRule
    source: Piece
    starts: Gates
    ends: Ends
    wish: Wish


class Search(NamedTuple):
    """How widely to look."""

    candidates: int
    least_facing: float
    """The cosine of the widest angle between a gate and the way to the other end."""
    sway: float
    """The most that a trail swings aside, as a share of its length."""
    any_length: bool = False


class Batch(NamedTuple):
    """Trails that have room, with what is known of each whatever else is laid."""

    curves: Floats
    along: Floats
    starts: Indexes
    places: Indexes
    costs: Floats
    from_twin: Floats
    """The inches from each point to the rim of the trail's own twin, if it has one."""


def draw_batch(network: Network, task: Task, search: Search, stream: Stream) -> Batch:
    rule, source, starts, ends, wish = task
    start_numbers, end_numbers = _pairs(network, task, search, stream)
    places = ends.places[end_numbers]
    curves = _curves(network, source, starts.where(start_numbers), ends.gates.where(end_numbers), search, stream)
    along = distances_along(curves)
    bends = sharpest(curves)
    fits = (bends < SHARPEST) & _has_room(network, rule, curves, along)
    if not search.any_length:
        fits &= _out_of_rule(rule, along[:, -1]) == 0
    curves = curves[fits]
    along = along[fits]

    length = along[:, -1]
    leg = length / (curves.shape[1] - 1)
    costs = weights.TRAIL_LUCK * uniform(stream, len(curves)) + weights.SHARP_BEND * bends[fits]
    costs += weights.ROUNDABOUT * (length - norms(curves[:, -1] - curves[:, 0]))
    costs += _length_costs(rule, wish, length)
    by_edge = inset(curves, network.size) < EDGE_STRIP
    costs += weights.ALONG_THE_EDGE * (by_edge & (along < length[:, None] - JUNCTION)).sum(axis=1) * leg
    costs += weights.CREEPS * (2 * by_edge.sum(axis=1) > curves.shape[1])
    if not source.path:
        costs += weights.COMES_BACK * (nearest(curves[:, -1], starts.points, np.inf) < NEAR_HOME)
    from_twin = np.full(along.shape, np.inf)
    if network.state.terms.copies == 2:
        from_twin = apart_from_twin(curves, network.size) - network.rules.trail_width / 2 - TWIN_ERROR
    return Batch(curves, along, start_numbers[fits], places[fits], costs, from_twin)


def _out_of_rule(rule: TrailRule, length: Floats) -> Floats:
    too_short = rule.length.min + LENGTH_MARGIN - length
    too_long = length - rule.length.max + LENGTH_MARGIN
    return np.maximum(0, np.maximum(too_short, too_long))


def _length_costs(rule: TrailRule, wish: Wish, length: Floats) -> Floats:
    share = USUAL_SHARE + wish.stretch * (1 - USUAL_SHARE if wish.stretch > 0 else USUAL_SHARE)
    wanted = rule.length.min + share * (rule.length.max - rule.length.min)
    per_inch = weights.OFF_LENGTH + weights.OFF_LENGTH_FOR_COVER * abs(wish.stretch)
    return per_inch * np.abs(length - wanted) + weights.OUT_OF_RULE * _out_of_rule(rule, length)


def _has_room(network: Network, rule: TrailRule, curves: Floats, along: Floats) -> np.ndarray:
    """A trail may touch a piece or an edge at its two ends, and must draw away as it goes."""
    drawn_away = DEPARTURE * np.minimum(along, along[:, -1:] - along)
    clear = network.obstacles.at(curves) >= np.minimum(rule.clearance + GRID_ERROR, drawn_away - GRID_ERROR)
    on_board = inset(curves, network.size) >= np.minimum(network.rules.trail_width / 2, drawn_away) - 1e-6
    return np.asarray((clear & on_board).all(axis=1))


def _pairs(network: Network, task: Task, search: Search, stream: Stream) -> tuple[Indexes, Indexes]:
    """The most promising starts and ends, by their numbers. Where there are few, each comes several times."""
    rule, source, starts, ends, wish = task
    spans, leaving, arriving = pairings(starts, ends.gates)
    # A trail from a bank has one gate, so it must be free to turn along the water.
    fits = (leaving > search.least_facing - (TURN_FROM_BANK if source.path else 0)) & (
        arriving > max(LEAST_ARRIVAL, search.least_facing)
    )
    if search.any_length:
        fits &= spans > JUNCTION / 2
    else:
        fits &= (spans > rule.length.min * (1 - 2 * search.sway)) & (spans < rule.length.max - LENGTH_MARGIN)
    fits &= _is_open(network, starts)[:, None] & _is_open(network, ends.gates)
    start_numbers, end_numbers = np.nonzero(fits)
    if not len(start_numbers):
        return start_numbers, end_numbers

    end_points = ends.gates.points
    end_zones = network.aims.zones_at(end_points)
    end_costs = _end_costs(network, source, wish, ends.places, end_points, end_zones)
    start_costs = weights.BESIDE_A_WAY * JUNCTION * (network.ways.at(starts.points) < APART)
    costs = end_costs[end_numbers] + start_costs[start_numbers] + _length_costs(rule, wish, spans[fits])
    costs += weights.ASKEW * (2 - leaving[fits] - arriving[fits])
    costs += weights.PAIR_LUCK * uniform(stream, len(end_points))[end_numbers]
    if len(network.unserved) and not wish.near:
        origins = starts.points[start_numbers]
        bows = _bows_to_objectives(network, origins, end_points[end_numbers] - origins)
        costs += weights.PASSES_OBJECTIVE * (np.abs(bows) < search.sway * spans[fits])

    order = best_first(-costs)
    places = ends.places[end_numbers[order]]
    if source.path:
        places = places * len(starts.points) + start_numbers[order]
    order = order[best_first(-costs[order] - weights.SAME_PLACE * _repeats(places))]
    order = np.resize(order, search.candidates)
    return start_numbers[order], end_numbers[order]


def _is_open(network: Network, gates: Gates) -> np.ndarray:
    """Whether a trail could take its first steps from each gate."""
    ahead = gates.points + FIRST_STEPS * gates.ways
    room = np.minimum(network.obstacles.at(ahead), inset(ahead, network.size))
    return (room > FIRST_STEPS / 2) & (inset(gates.points, network.size) >= 0)


def _repeats(values: Indexes) -> Indexes:
    """How many times each value has come before."""
    by_value = np.argsort(values, kind="stable")
    grouped = values[by_value]
    repeats = np.empty(len(values), dtype=np.intp)
    repeats[by_value] = np.arange(len(values)) - np.searchsorted(grouped, grouped)
    return repeats


def _curves(network: Network, source: Piece, starts: Gates, ends: Gates, search: Search, stream: Stream) -> Floats:
    """A curve through four control points for each pair of gates. Every other one bends to an objective, if it can."""
    count = len(starts.points)
    controls = sweeps(starts, ends, 4, (EASE_OF_BANK if source.path else EASE_OF_RIM, EASE_OF_RIM))
    chords = ends.points - starts.points
    spans = norms(chords)
    left = left_of(units(chords))
    bow, swing = (2 * uniform(stream, 2 * count).reshape(2, count) - 1) * search.sway * spans
    if len(network.unserved):
        to_objective = _bows_to_objectives(network, starts.points, chords)
        bow[::2] = np.where(np.abs(to_objective) < MOST_BOW * spans, to_objective, bow)[::2]
    controls[:, 1] += (bow + SWING * swing)[:, None] * left
    controls[:, 2] += (bow - SWING * swing)[:, None] * left
    controls[:, 1:3] = whole_inches(controls[:, 1:3])
    controls[:, -1] = ends.points
    return curves_through(
        controls, (PULL_OF_BANK if source.path else PULL_OF_RIM) * starts.ways, -PULL_OF_RIM * ends.ways
    )


def _bows_to_objectives(network: Network, starts: Floats, chords: Floats) -> Floats:
    """The bow that takes each chord through the unserved objective that needs the least."""
    spans = norms(chords)[:, None]
    ways = units(chords)[:, None]
    offsets = network.unserved - starts[:, None]
    share = np.clip(dots(offsets, ways) / spans, 0.001, 0.999)
    bows = BOW_AT_THIRDS * dots(offsets, left_of(ways)) / (4 * share * (1 - share))
    return np.asarray(bows[np.arange(len(bows)), np.abs(bows).argmin(axis=1)])


def _end_costs(network: Network, source: Piece, wish: Wish, places: Indexes, points: Floats, zones: Integers) -> Floats:
    """The points for trails that end at these places and points, having entered these sets of zones."""
    if wish.near:
        return weights.FROM_WISH * norms(points - wish.near)
    reached = network.zones_reached(source.id)
    after = zones | network.zones_beyond()[places] | reached
    scenarios = max(1, len(network.aims.goals))
    costs = network.place_costs(source)[places]
    costs += weights.REACHES_ZONE * np.bitwise_count(after & ~reached).astype(float) / scenarios
    for pair in network.unlinked():
        costs += weights.LINKS_ZONES * (after & pair == pair)
    if network.aims.goals:
        at_source = network.aims.zones_entered(np.array(source.outline)) if not source.path else 0
        costs += weights.ENTERS_ZONE * (zones & ~at_source > 0)
        costs += weights.TO_FLANK * ((places < len(EDGES)) & (network.aims.zones_at(points) == 0))
    return costs


def current_costs(
    network: Network, source: Piece, wish: Wish, batch: Batch, is_open: np.ndarray
) -> tuple[Floats, np.ndarray]:
    """The points for each trail of a batch, given all that has been laid, and whether each would make a tangle."""
    curves = batch.curves
    leg = batch.along[:, -1] / (curves.shape[1] - 1)
    from_ways = np.minimum(network.ways.at(curves), batch.from_twin)
    # A trail may come squarely up to the way that it joins, and at a crossing it starts opposite its fellow.
    to_go = batch.along[:, -1:] - batch.along
    is_joining = (from_ways[:, -1:] < GRID_ERROR) & (from_ways > SQUARE_JUNCTION * to_go - 2 * GRID_ERROR)
    is_leaving = (batch.along < JUNCTION / 2) & bool(source.path)
    is_passing = ~(is_joining | is_leaving)
    is_near = (from_ways < APART) & is_passing
    inches_near = is_near.sum(axis=1) * leg
    is_tangled = (inches_near > ONE_CROSSING) | ((from_ways < 0).sum(axis=1) * leg > MOST_ON_TOP)
    # A trail that meets its twin once meets it twice, or else runs along it.
    is_tangled |= batch.from_twin.min(axis=1) < 1

    zones = network.aims.zones_entered(curves)
    costs = batch.costs + _end_costs(network, source, wish, batch.places, curves[:, -1], zones)
    costs += weights.BESIDE_A_WAY * inches_near + weights.TANGLED * is_tangled
    costs += weights.SHADOWS_A_WAY * ((from_ways < 2 * APART) & is_passing).sum(axis=1) * leg
    costs += weights.CROWDS_AN_END * (is_near & (np.minimum(batch.along, to_go) < JUNCTION)).sum(axis=1) * leg
    costs += weights.NEW_GROUND * totals(np.minimum(from_ways, FRESH_GROUND)) / curves.shape[1]
    if len(network.unserved):
        served = (distances(curves, network.unserved).min(axis=1) < BY_OBJECTIVE).sum(axis=1)
        costs += weights.PASSES_OBJECTIVE * served
    if source.path and not wish.near:
        costs += _partner_costs(network, source, batch, zones, ~is_tangled & is_open)
    return costs, is_tangled


def _partner_costs(network: Network, source: Piece, batch: Batch, zones: Integers, is_usable: np.ndarray) -> Floats:
    """For each trail from one bank of a crossing, whether one from another bank could then link the zones."""
    after = zones | network.zones_beyond()[batch.places] | network.zones_reached(source.id)
    costs = np.zeros(len(after))
    for pair in network.unlinked():
        can_follow = (batch.starts[:, None] != batch.starts) & (batch.places[:, None] != batch.places) & is_usable
        costs += weights.PREPARES_LINK * (can_follow & ((after[:, None] | after) & pair == pair)).any(axis=1)
    return costs
