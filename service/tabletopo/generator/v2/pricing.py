"""What a searched board costs. Prices draw nothing, so unlike the rest of a generator they may be refitted."""

import math

from tabletopo.generator.v2.areas.placing import SWEEPS, step_count
from tabletopo.setup.terms import Terms

WORK_PER_STEP = 1_500
"""Units for one step of the search, on a usual board with one scenario."""
FURTHER_SCENARIO = 0.5
"""The share of that which each further scenario adds."""
USUAL_ATTEMPTS = 1.6
"""With the steps that polish a board. Most take one attempt, and a hard one takes three or more."""
OPENNESS_STEPS = 150
"""What a wish for openness adds. Its steps are dearer, and a wish that cannot be met takes every attempt."""
WORK_PER_SCENARIO = 25_000
"""Units to sample a scenario's zones, the first time that a process meets it on a board of some size."""
WORK_PER_PIECE = 3_000
"""Units to draft one piece and have it judged, with its share of the lines."""
WORK_PER_PIECE_WITH_TRAILS = 9_000
USUAL_EDGE = 72
"""Inches. On a larger board walks are longer, and more of the pieces find room."""


def layout_work(terms: Terms) -> float:
    """The units of work that a layout may take."""
    pieces = max(1, terms.most_rolls)
    bodies = math.ceil(pieces / terms.copies)
    steps = USUAL_ATTEMPTS * (bodies + step_count(bodies, SWEEPS))
    if terms.openness is not None:
        steps += OPENNESS_STEPS
    scenarios = 1 + FURTHER_SCENARIO * (len(terms.scenarios) - 1)
    per_piece = WORK_PER_PIECE_WITH_TRAILS if terms.rules.theme.trails else WORK_PER_PIECE
    size = math.sqrt(max(1, terms.board.longest / USUAL_EDGE))
    search = WORK_PER_STEP * terms.copies * steps * scenarios + WORK_PER_SCENARIO * len(terms.scenarios)
    return round((search + per_piece * pieces) * size)
