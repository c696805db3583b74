"""The searches for one line, from the strictest to the last resort."""

from collections.abc import Iterator
from dataclasses import replace

from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.pieces import Piece
from tabletopo.generator.v1.curves import Floats
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v2.areas.roles import is_hazard
from tabletopo.generator.v2.lines.aims import nearest
from tabletopo.generator.v2.lines.sketches import EDGE_TO_EDGE, Brief
from tabletopo.generator.v2.lines.survey import Survey
from tabletopo.packs.features import Line

SKETCHES = 160
"""The courses in a first search."""
WIDER = 3
"""How many times more a later search draws."""
LENGTH_SLACK = 0.4
"""Inches by which a line that we make up may miss its drafted length, so that its points can be whole inches."""
STOCK_SLACK = 0.04
"""The same, for a real piece."""
EXACT_SLACK = 0.005
"""The same, for a kind whose rule gives it one length."""
LIMIT_MARGIN = 0.06
"""Inches that a line keeps from a limit on its length, as its points are yet to be rounded."""
SHORTEST_SHARE = 0.45
"""The least of its drafted length that a line keeps where room is short."""
LONGEST_SHARE = 1.4
"""The most to which it grows."""
SHORTEST_LINE = 10
"""Inches below which a line that we make up is only a scrap."""
WINDING_GAIN = 0.07
"""The share of the board's breadth that the bends of the most winding line add to its length."""
SLANT = 1.06
"""How much longer than the shortest way a line across the board is drawn, so that it has many courses to take."""


def briefs_for(survey: Survey, cutout: Cutout, rule: Line, source: Piece | None, through: XY | None) -> Iterator[Brief]:
    """A real piece keeps its size. Another keeps it unless no good course has that size."""
    length = cutout.length
    if rule.length and rule.length.max - rule.length.min < 2 * LENGTH_SLACK:
        # No course on whole inches can be expected to meet so narrow a rule.
        middle = (rule.length.min + rule.length.max) / 2
        exact = Brief(rule, cutout.width, middle - EXACT_SLACK, middle + EXACT_SLACK, WIDER * SKETCHES, source, through)
        yield replace(exact, tight=True, on_whole_inches=False)
        return
    if cutout.order.footprint and not cutout.order.short_only:
        exact = Brief(rule, cutout.width, length - STOCK_SLACK, length + STOCK_SLACK, SKETCHES, source, through)
        yield replace(exact, count=2 * WIDER * SKETCHES)
        yield replace(exact, count=2 * WIDER * SKETCHES, tight=True, may_mend=True)
        yield replace(exact, count=WIDER * SKETCHES, tight=True, on_whole_inches=False)
        return

    least, most = _legal_lengths(survey, cutout, rule)
    if source is None:
        length = min(most, max(length, _length_to_cross(survey, cutout, rule)))
    if survey.rules[cutout.order.kind].movement == "impassable" and rule.ends in EDGE_TO_EDGE and not rule.long:
        # Down the length of the board, a barrier with one crossing would leave the armies a single bridge to fight for.
        length = max(least, min(length, _across(survey, rule)))
    shortest = max(least, length - LENGTH_SLACK)
    usual = Brief(rule, cutout.width, shortest, min(most, length + LENGTH_SLACK), SKETCHES, source, through)
    if through is None:
        yield usual
        yield replace(usual, count=WIDER * SKETCHES)
    shortest = max(least, min(length, max(SHORTEST_LINE, SHORTEST_SHARE * length)))
    any_length = replace(usual, shortest=shortest, longest=min(most, LONGEST_SHARE * length), count=WIDER * SKETCHES)
    yield replace(any_length, may_mend=True)
    shortest = max(least, min(shortest, SHORTEST_LINE))
    yield replace(any_length, shortest=shortest, width=(rule.usual_width or rule.width).min, tight=True)


def _legal_lengths(survey: Survey, cutout: Cutout, rule: Line) -> tuple[float, float]:
    """A short line stays short and a long one long, since their crossings and the need for consent differ."""
    least = rule.length.min if rule.length else 0
    most = rule.length.max if rule.length else float("inf")
    half = survey.board.longest / 2
    if rule.long and cutout.length > half:
        least = max(least, half)
    elif rule.long:
        most = min(most, half)
    return least + LIMIT_MARGIN, most - LIMIT_MARGIN


def _across(survey: Survey, rule: Line) -> float:
    """The length of a line that crosses the board the short way."""
    return (SLANT + WINDING_GAIN * rule.winding) * survey.board.shortest


def _length_to_cross(survey: Survey, cutout: Cutout, rule: Line) -> float:
    """A road must be able to reach both zones, and a deadly line to lie as near to one as to the other."""
    if rule.ends not in EDGE_TO_EDGE:
        return 0
    if rule.bridges and survey.aims.goals:
        first, second = survey.aims.goals[0].exits
        if len(first) and len(second):
            return _across(survey, rule) * max(1, _shortest_across(survey, first, second) / survey.board.shortest)
    if rule.bridges or (is_hazard(survey.rules[cutout.order.kind]) and survey.terms.copies == 1):
        return _across(survey, rule)
    return 0


def _shortest_across(survey: Survey, first: Floats, second: Floats) -> float:
    """The shortest distance from a point of the first set to one of the second on the opposite edge."""
    ways = [float("inf")]
    for axis, extent in enumerate(survey.size):
        for starts, ends in ((first, second), (second, first)):
            near_side = starts[starts[:, axis] == 0]
            ways += nearest(near_side, ends[ends[:, axis] == extent], float("inf")).tolist()
    return min(ways) if min(ways) < float("inf") else 0
