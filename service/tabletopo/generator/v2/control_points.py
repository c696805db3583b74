"""Placing control points fairly, once the terrain stands: for a whole layout, or for a player."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Edge
from tabletopo.battlefield.control_points import ControlGround, Hundredths, distances_from, hundredths
from tabletopo.battlefield.geometry import XY
from tabletopo.dice.notation import parse_checked_dice
from tabletopo.dice.stream import Dice, Stream
from tabletopo.generator.suggestions import Suggestion
from tabletopo.setup import control_points as moves
from tabletopo.setup.actions import ObjectiveAction, RollAction, SkipAction
from tabletopo.setup.events import ObjectivePlaced, ObjectivesRolled, Skipped
from tabletopo.setup.state import Setup, apply
from tabletopo.setup.terms import Terms

# A site's cost is in hundredths of an inch, times these weights.
LEAN_WEIGHT = 20
"""For each inch by which the points in all would lie nearer to one zone than to the other. Fairness comes first."""
TWIN_WEIGHT = 4
"""For each inch from the mirror image of the point that it answers, so that the walks match too."""
CROWDING_WEIGHT = 2
"""For each inch short of `ROOMY` from another point, and short of `INLAND` from an edge."""
ROOMY = 1200
INLAND = 500
UNSERVED_COST = 100_000
"""For standing far from every zone that still has no point. It outweighs all the rest."""
NO_TWIN_COST = 20_000
"""For opening a pair whose other half has no site."""
IN_ZONE_COST = 2_000
"""For standing in a zone, where one army holds it without a fight."""
MOST_JITTER = 800
"""A random cost up to this makes seeds differ."""

SUGGESTIONS = 3
DISTINCT = 400
"""The hundredths between two suggested sites."""
WORDS_PER_BLOCK = 8
SITE_CODE_BASE = 100_000
"""More inches than any board is deep."""

WORK_PER_BOARD = 12_000
"""Units to find the sites and to place a usual number of points."""
WORK_PER_POINT = 600


def control_points_work(terms: Terms) -> float:
    scenario = terms.empty_field.scenario
    if scenario is None or scenario.control_points is None:
        return 0
    _, most = parse_checked_dice(scenario.control_points.dice).bounds
    return WORK_PER_BOARD + WORK_PER_POINT * most


def count_dice(key: bytes) -> Dice:
    """The dice for the number of control points. They have their own stream, so a board's other rolls stay."""
    return Stream(key, "control-points/count")


def place_the_rest(state: Setup, key: bytes) -> Setup:
    """Roll for and place whatever control points are still due."""
    if state.phase != "objectives":
        return state
    ground = moves.ground_of(state)
    if state.objectives_left is None:
        state = apply(state, moves.roll_count(state, count_dice(key)))
    while state.phase == "objectives":
        sites = _best_sites(state, ground, key, 1)
        event = moves.place_point(state, ground, sites[0]) if sites else moves.skip_point(state, room_found=False)
        state = apply(state, event)
    return replace(state, history=())


def suggest(state: Setup, key: bytes) -> list[Suggestion]:
    """A few distinct moves, the fairest first. Each will succeed."""
    if state.objectives_left is None:
        return [Suggestion("roll", "Roll for the number of control points", RollAction())]
    sites = _best_sites(state, moves.ground_of(state), key, SUGGESTIONS)
    if not sites:
        return [Suggestion("skip", "Pass: there is no room for a control point", SkipAction())]
    return [
        Suggestion(f"objective-{number}", f"Place a control point at {x:g}, {y:g}", ObjectiveAction(at=(x, y)))
        for number, (x, y) in enumerate(sites, start=1)
    ]


def carry_out(
    state: Setup, action: RollAction | ObjectiveAction | SkipAction, key: bytes, dice: Dice
) -> ObjectivesRolled | ObjectivePlaced | Skipped:
    """The event that a player's action causes. It may refuse."""
    if isinstance(action, RollAction):
        return moves.roll_count(state, dice)
    moves.check_count_is_rolled(state)
    ground = moves.ground_of(state)
    if isinstance(action, ObjectiveAction) and action.at:
        return moves.place_point(state, ground, action.at)
    sites = _best_sites(state, ground, key, 1)
    if isinstance(action, ObjectiveAction) and sites:
        return moves.place_point(state, ground, sites[0])
    return moves.skip_point(state, room_found=bool(sites))


def _best_sites(state: Setup, ground: ControlGround, key: bytes, count: int) -> list[XY]:
    """Up to `count` legal places for the next point, the best first."""
    points = [objective.at for objective in state.field.objectives]
    if not points:
        return [ground.central_site] if ground.central_site else []
    from_nearest = np.min([distances_from(ground.sites, point) for point in points], axis=0)
    is_open = _is_legal(state, ground, from_nearest)
    costs = _fairness_costs(state, ground, from_nearest) + _siting_costs(ground, from_nearest)
    costs += _jitter(state, key, len(costs))
    best: list[XY] = []
    while is_open.any() and len(best) < count:
        candidates = np.flatnonzero(is_open)
        site = geometry.snap(ground.sites[candidates[costs[candidates].argmin()]].tolist())
        best.append(site)
        is_open &= distances_from(ground.sites, site) >= DISTINCT
    return best


def _is_legal(state: Setup, ground: ControlGround, from_nearest: Hundredths) -> NDArray[np.bool_]:
    rules = ground.rules
    is_legal = (from_nearest / 100 >= rules.least_apart) & (from_nearest / 100 <= ground.most_apart)
    owed = moves.sides_owed(state, ground)
    if owed:
        is_legal &= _is_near(ground, owed)
    return is_legal


def _is_near(ground: ControlGround, sides: list[Edge]) -> NDArray[np.bool_]:
    """For each site, whether it would serve the zone of one of these sides."""
    from_nearest_zone = np.min([ground.sites_from_zones[side] for side in sides], axis=0)
    return np.asarray(from_nearest_zone / 100 <= ground.rules.near_zone)


def _fairness_costs(state: Setup, ground: ControlGround, from_nearest: Hundredths) -> Hundredths:
    """Points go in pairs, half a turn apart, the zones' pair first. An odd one out evens up the whole."""
    points = [objective.at for objective in state.field.objectives]
    lean_so_far = sum(_lean(ground, point) for point in points)
    from_first, from_second = ground.sites_from_zones.values()
    lean_after = np.abs(lean_so_far + from_first - from_second)
    unserved = ground.unserved_sides(points)

    costs = np.zeros(len(ground.sites), dtype=np.int64)
    if unserved:
        costs += UNSERVED_COST * ~_is_near(ground, unserved)
    # The central point has no twin, so an even count leaves a pair open.
    if len(points) % 2 == 0:
        costs += LEAN_WEIGHT * lean_after
        costs += TWIN_WEIGHT * distances_from(ground.sites, state.field.board.opposite(points[-1]))
    elif state.objectives_left == 1:
        costs += LEAN_WEIGHT * lean_after
    else:
        costs += NO_TWIN_COST * ~_has_open_twin(ground, from_nearest)
    return costs


def _lean(ground: ControlGround, point: XY) -> int:
    """The hundredths by which a point is farther from the first zone than from the second."""
    first, second = ground.from_zones(point).values()
    return round(100 * first) - round(100 * second)


def _has_open_twin(ground: ControlGround, from_nearest: Hundredths) -> NDArray[np.bool_]:
    """For each site, whether the one half a turn about the centre would still be free."""
    least = ground.rules.least_apart
    centre = geometry.snap(ground.field.board.centre)
    offsets = np.rint(ground.sites - centre).astype(np.int64)
    # Turning half round negates both offsets, and so this one number.
    codes = offsets[:, 0] * SITE_CODE_BASE + offsets[:, 1]
    twin_is_free = np.isin(-codes, codes[from_nearest / 100 >= least])
    return twin_is_free & (2 * distances_from(ground.sites, centre) / 100 >= least)


def _siting_costs(ground: ControlGround, from_nearest: Hundredths) -> Hundredths:
    board = ground.field.board
    xs, ys = ground.sites.T
    inset = hundredths(np.min([xs, ys, board.width - xs, board.depth - ys], axis=0))
    crowding = np.maximum(0, ROOMY - from_nearest) + np.maximum(0, INLAND - inset)
    is_in_zone = np.minimum(*ground.sites_from_zones.values()) == 0
    return np.asarray(CROWDING_WEIGHT * crowding + IN_ZONE_COST * is_in_zone)


def _jitter(state: Setup, key: bytes, count: int) -> Hundredths:
    label = f"control-points/{state.terms.options.arrangement or ''}/{state.objectives_left}"
    words = np.frombuffer(Stream(key, label).blocks(count // WORDS_PER_BLOCK + 1), dtype=">u4")
    return words[:count].astype(np.int64) % MOST_JITTER
