"""Siting one line: the cheapest of a batch of courses, with the crossings that serve it best."""

import math
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import SLIVER, is_sound, overlap
from tabletopo.battlefield.outlines import line_outline
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.curves import Floats, as_path, norms
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v2.lines.briefs import briefs_for
from tabletopo.generator.v2.lines.courses import Costs, costs_of, crossable_lines, with_room
from tabletopo.generator.v2.lines.crossings import crossing_choices, openings_of
from tabletopo.generator.v2.lines.sketches import Brief, sketch
from tabletopo.generator.v2.lines.survey import Survey

FINALISTS = 8
"""The most courses of a batch that are tried with crossings."""
MOST_REFUSED = 12
"""The most that may fail an exact test before a batch is given up."""
CHOICES = 3
"""The ways to cross a barrier that are walked."""
GOOD_ENOUGH = 60
"""Points. A course is not tried unless it could beat the best so far by this much."""
DISTINCT = 1 / 6
"""The share of the longest edge that lies between the middles of two pieces that are offered as a choice."""
MOST_SLANT = 0.55
"""The cosine of the flattest angle at which a road crosses another line."""
BRIDGE_FROM_END = 6
"""Inches from the end of either line within which they may not cross."""
BRIDGE_FROM_FORD = 8
"""Inches from another crossing within which a road may not cross."""


class SitedLine(NamedTuple):
    piece: Piece
    faults: int
    """The points for what it makes worse that a player would object to."""
    cost: int


def site_line(survey: Survey, cutout: Cutout, stream: Stream, through: XY | None = None) -> SitedLine | None:
    """A legal line with its crossings and any consent, if there is room. The survey is left as it was."""
    return next(iter(good_lines(survey, cutout, stream, 1, through)), None)


def good_lines(
    survey: Survey, cutout: Cutout, stream: Stream, wanted: int, through: XY | None = None
) -> list[SitedLine]:
    """Up to so many legal lines that lie well apart, cheapest first."""
    rule = survey.rules[cutout.order.kind].line
    source = survey.field.piece(cutout.order.anchor)
    if rule is None:
        return []
    # A road that cannot reach its clearing still runs between edges. A waterfall's stream has no such choice.
    sources = [source] if source or not cutout.order.anchor else []
    if rule.bridges and cutout.order.anchor:
        sources.append(None)
    found: list[SitedLine] = []
    for start in sources:
        for brief in briefs_for(survey, cutout, rule, start, through):
            if found and (found[0].faults < survey.aims.flawed or through or not brief.may_mend):
                continue
            found = sorted(found + _best_of_batch(survey, cutout, brief, wanted, stream), key=lambda line: line.cost)
        if found:
            break
    return [line for line in found[:wanted] if line.faults < found[0].faults + survey.aims.flawed]


def _best_of_batch(survey: Survey, cutout: Cutout, brief: Brief, wanted: int, stream: Stream) -> list[SitedLine]:
    feature = survey.rules[cutout.order.kind]
    curves = with_room(survey, feature, brief, sketch(survey, brief, stream))
    if not len(curves):
        return []
    costs = costs_of(survey, feature, brief, curves, len(cutout.crossings), stream)
    middles = (curves.min(axis=1) + curves.max(axis=1)) / 2
    ranking = np.argsort(costs.expected, kind="stable")
    found: list[SitedLine] = []
    while len(found) < wanted:
        line = _best_of(survey, cutout, brief, curves[ranking], costs.where(ranking), stream)
        if line is None:
            break
        found.append(line)
        apart = norms(middles[ranking] - geometry.middle(line.piece.path or ()))
        ranking = ranking[apart > DISTINCT * survey.board.longest]
    return found


def _best_of(
    survey: Survey, cutout: Cutout, brief: Brief, curves: Floats, costs: Costs, stream: Stream
) -> SitedLine | None:
    """The best legal line along one of some curves, which come cheapest first."""
    crossable = crossable_lines(survey, survey.rules[cutout.order.kind])
    finalists: list[tuple[SitedLine, list[str]]] = []
    tried = 0
    for curve, faults, cost, expected in zip(curves[: FINALISTS + MOST_REFUSED], *costs, strict=False):
        # Crossings and walks add to a cost, so a course that starts as dear as a finalist ends cannot win.
        if tried == FINALISTS or any(expected + GOOD_ENOUGH > line.cost for line, _ in finalists):
            if accepted := _first_accepted(survey, finalists):
                return accepted
            finalists = []
            tried = 0
        path = as_path(curve)
        bridges = _bridges(path, crossable)
        if bridges is None:
            continue
        bare = SitedLine(_bare_line(survey, cutout, brief, path), int(faults), int(cost))
        to_beat = min((line.cost for line, _ in finalists), default=math.inf)
        tried += 1
        if line := _with_crossings(survey, cutout, bare, curve, list(bridges.values()), to_beat, stream):
            finalists.append((line, [*bridges, line.piece.anchor or ""]))
    return _first_accepted(survey, finalists)


def _bare_line(survey: Survey, cutout: Cutout, brief: Brief, path: Points) -> Piece:
    """A line whose outline is only its path, since drawing the true one is wasted on all but the winner."""
    order = cutout.order
    long_rule = brief.rule.long
    return Piece.model_construct(
        id=order.id,
        kind=order.kind,
        variant=order.variant,
        outline=path,
        path=path,
        width=brief.width,
        crossings=[],
        parts=[],
        effects=[],
        anchor=brief.source.id if brief.source else None,
        consent=bool(long_rule and long_rule.consent and geometry.length(path) > survey.board.longest / 2),
    )


def _with_crossings(
    survey: Survey, cutout: Cutout, bare: SitedLine, curve: Floats, bridges: list[XY], to_beat: float, stream: Stream
) -> SitedLine | None:
    """The line with its best crossings. A barrier is judged by walking the board, and dropped if it is too dear."""
    width = bare.piece.width or 0
    is_barrier = survey.rules[bare.piece.kind].movement == "impassable"
    choices = crossing_choices(survey, bare.piece, cutout.crossings, stream, CHOICES if is_barrier else 1, bridges)
    if not choices:
        return None
    if not is_barrier:
        return SitedLine(bare.piece.but(crossings=choices[0].crossings), bare.faults, bare.cost + choices[0].cost)

    grid = survey.walk_grid
    barriers = survey.barriers().joined(grid.line_barrier(curve, width))
    if survey.terms.copies == 2:
        barriers = barriers.joined(grid.line_barrier(survey.size - curve, width))
    before = survey.walk_cost()
    best = None
    for choice in choices:
        unwalked = bare.cost + choice.cost - sum(before)
        after = grid.cost(barriers.joined(openings_of(survey, choice, width)), to_beat - unwalked)
        if unwalked + sum(after) < to_beat:
            to_beat = unwalked + sum(after)
            faults = bare.faults + after.faults - before.faults
            best = SitedLine(bare.piece.but(crossings=choice.crossings), faults, int(to_beat))
        if after == before:
            break
    return best


def _first_accepted(survey: Survey, finalists: list[tuple[SitedLine, list[str]]]) -> SitedLine | None:
    """The cheapest that passes the exact test. Each comes with the ids of the pieces that it may meet."""
    for line, may_meet in sorted(finalists, key=lambda finalist: finalist[0].cost):
        piece = line.piece
        rule = survey.rules[piece.kind].line
        outline = line_outline(piece.path or (), piece.width or 0, survey.board, tapers=bool(rule and rule.tapers))
        piece = piece.but(outline=outline)
        if is_sound(outline) and _lies_flush(survey, piece) and survey.accepts(piece, may_meet):
            return line._replace(piece=piece)
    return None


def _lies_flush(survey: Survey, piece: Piece) -> bool:
    """A line may run into the piece that it starts from, but real pieces cannot be stacked."""
    source = survey.field.piece(piece.anchor)
    return source is None or overlap(piece.shape, source.shape) < SLIVER


def _bridges(path: Points, crossable: list[Piece]) -> dict[str, XY] | None:
    """Where a path meets each line that it may. None if it does so aslant, twice, or near a ford or an end."""
    bridges = {}
    for other in crossable:
        other_path = other.path or ()
        meetings = geometry.meetings(path, other_path)
        if not meetings:
            continue
        at = meetings[0]
        slant = abs(geometry.dot(geometry.nearest_on(path, at)[1], geometry.nearest_on(other_path, at)[1]))
        ends = (path[0], path[-1], other_path[0], other_path[-1])
        if len(meetings) > 1 or slant > MOST_SLANT or min(geometry.distance(at, end) for end in ends) < BRIDGE_FROM_END:
            return None
        if any(geometry.distance(at, crossing.at) < BRIDGE_FROM_FORD for crossing in other.crossings):
            return None
        bridges[other.id] = at
    return bridges
