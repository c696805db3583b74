"""What a move costs, with the suggestions that follow it. A unit of work is about a microsecond."""

import math

from tabletopo.generator.reports import reporting_work
from tabletopo.generator.versions import SEARCHING_GENERATOR
from tabletopo.setup import actions
from tabletopo.setup.state import Setup
from tabletopo.setup.terms import Terms

REFEREE_WORK = 4_000
CONTROL_POINT_WORK = 12_000
"""To find fair places for the next control point."""
FIRST_GENERATOR_WORK = 12_000
"""For generator 1's suggestions on a usual board."""
TRAILS_FACTOR = 2
"""How much more those cost in a theme with trails, since each is tried with them."""
SEARCH_WORK = 30_000
"""For generator 2's."""
SEARCH_GROWTH = 0.75
"""The power of the board's length by which that grows."""
FURTHER_SCENARIO = 0.3
"""The share of that which each further scenario adds."""
OWN_SEARCH = 0.3
"""The share of the suggestions' work that it takes to find just what an action leaves open."""
WARM_REPORT = 0.5
"""The share of the report on play that is left to do once suggestions have sampled the scenarios."""
USUAL_EDGE = 72
"""Inches."""


def move_work(generator: int, setup: Setup, action: actions.SetupAction | actions.ObjectiveAction) -> float:
    if setup.phase == "objectives":
        return CONTROL_POINT_WORK
    searches = OWN_SEARCH if _leaves_a_search(action) else 0
    if _leads_to_suggestions(setup, action):
        searches += 1
    work = REFEREE_WORK + searches * _search_work(generator, setup.terms)
    may_be_last = setup.phase != "roll" and setup.turns_left <= 1 and len(setup.owed) <= 1
    return work + WARM_REPORT * reporting_work(generator, setup.terms) if may_be_last else work


def _leaves_a_search(action: actions.SetupAction | actions.ObjectiveAction) -> bool:
    """Whether the placer has to look for something in order to carry it out."""
    if isinstance(action, actions.PlaceAction):
        return action.at is not None
    return isinstance(action, actions.SkipAction | actions.TrailsAction)


def _leads_to_suggestions(setup: Setup, action: actions.SetupAction | actions.ObjectiveAction) -> bool:
    """Most placements lead only to the next roll."""
    if isinstance(action, actions.RollAction | actions.UndoAction | actions.ConsentAction):
        return True
    if setup.phase == "trails":
        return len(setup.owed) > 1
    if setup.turns_left > 1:
        return bool(setup.terms.quota_kinds)
    return setup.terms.rules.theme.trails is not None


def _search_work(generator: int, terms: Terms) -> float:
    size = max(1, terms.board.longest / USUAL_EDGE)
    if generator < SEARCHING_GENERATOR:
        return FIRST_GENERATOR_WORK * (TRAILS_FACTOR if terms.rules.theme.trails else 1) * math.sqrt(size)
    return SEARCH_WORK * (1 + FURTHER_SCENARIO * (len(terms.scenarios) - 1)) * math.pow(size, SEARCH_GROWTH)
