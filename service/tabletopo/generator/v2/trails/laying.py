"""Laying all the trails that a board still owes."""

from tabletopo.battlefield.referee.whole import jungle_cover_faults
from tabletopo.dice.stream import Stream
from tabletopo.faults import Refusal
from tabletopo.generator.v2.trails.planning import Plan, plan_trails
from tabletopo.setup.state import Setup, apply
from tabletopo.setup.trails import lay_trails

MOST_PLANS = 4
ENOUGH_CANDIDATES = 2500
"""No further plan is begun once so many trails have been looked at, so that a large or cramped board stays cheap."""
EFFORT_TO_UNTANGLE = 4
"""How many times that work a board may take whose best plan has a tangle. Few need it."""


def lay_all_trails(state: Setup, stream: Stream) -> Setup:
    """The set-up after its trail phase. Plans are made on the grid alone, and the referee judges only the best."""
    if state.phase != "trails":
        return state
    owed = state.owed
    best = plan_trails(state, owed, stream)
    best_rank = _rank(best)
    drawn = best.candidates_drawn
    for _ in range(1, MOST_PLANS):
        enough = ENOUGH_CANDIDATES * (EFFORT_TO_UNTANGLE if best.flaws.tangles else 1)
        if not any(best_rank) or drawn >= enough:
            break
        plan = plan_trails(state, owed, stream)
        drawn += plan.candidates_drawn
        rank = _rank(plan)
        if rank < best_rank:
            best = plan
            best_rank = rank
    try:
        return _played(state, best)
    except Refusal:
        # The grid can miss by a hair. A careful plan puts every trail to the referee as it goes.
        return _played(state, plan_trails(state, owed, stream, careful=True))


def _rank(plan: Plan) -> tuple[int, ...]:
    flaws = plan.flaws
    misses_cover = plan.is_steered and any(jungle_cover_faults(plan.field))
    return flaws.concessions, flaws.unlinked, flaws.tangles, misses_cover, flaws.clutter


def _played(state: Setup, plan: Plan) -> Setup:
    for source, routes in plan.turns:
        state = apply(state, lay_trails(state, source.id, [(route.trail, route.leeway) for route in routes]))
    return state
