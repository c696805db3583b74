"""Random courses for a line: each has the right ends and the right length, and takes no notice of other pieces."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.curves import (
    Floats,
    Gates,
    best_first,
    directions,
    dots,
    joined,
    lengths,
    norms,
    rim_gates,
    shares,
    uniform,
    units,
)
from tabletopo.generator.v2.lines.curves import curves_through, gates_on_edges, left_of, whole_inches
from tabletopo.generator.v2.lines.survey import Survey
from tabletopo.packs.features import Line, Span

EDGE_TO_EDGE = ("twoEdges", "anyEdges")
FIVE_POINTS_FROM = 26
"""Inches of length from which a line has five control points."""
FOUR_POINTS_FROM = 13
"""The same, for four. A shorter line has three."""
GATES_ALONG_BOARD = 48
"""About how many places on the longest edge are tried for a line's end."""
LEAST_SQUARENESS = 0.4
"""The sine of the flattest angle at which a line heads away from an edge."""
LEAST_SQUARENESS_AT_PIECE = 0.8
"""The same, from the rim of a piece, where a square end must lie flat."""
USUAL_STRAIGHTNESS = (Span(min=0.975, max=0.998), Span(min=0.815, max=0.948))
"""How far apart a line's ends lie, as shares of its length: for the straightest kind, and for the most winding."""
TIGHT_STRAIGHTNESS = (Span(min=0.93, max=0.999), Span(min=0.73, max=0.989))
"""The same, where room is short."""
LOOP_SPAN = Span(min=0.6, max=0.82)
"""How far apart the ends of a line that returns to its own edge lie, as shares of its length."""
MOST_SLANT = 1.2
"""The inches that a line with one end on an edge may head along that edge for each inch away from it."""
LOOP_BOW = 4
"""How many times more a line that returns to its edge bows than it swings."""
MOST_SLIDE = 0.07
"""The share of its chord by which a line's middle control point may lie off centre."""
PULL_OF_EDGE = 0.4
"""How hard an end is turned square to its edge."""
PULL_OF_PIECE = 20.0
"""How hard an end is turned square to the rim of its piece."""
CURVE_GAIN = 1.2
"""How much more length a curve's bends add than do the corners of its control points."""
NEAREST_SHARE = 4
"""Where a line should pass a point, one in so many sketches is kept: those that come nearest."""

# The sideways shifts of the control points that make a bow, an S and a meander, by the count of those points.
_BENDS = {
    3: np.array([[0, 1, 0], [0, 0, 0], [0, 0, 0]]),
    4: np.array([[0, 0.8, 0.8, 0], [0, 0.8, -0.8, 0], [0, 0, 0, 0]]),
    5: np.array([[0, 0.7, 1, 0.7, 0], [0, 1, 0, -1, 0], [0, 0.8, -0.8, 0.8, 0]]),
}


@dataclass(frozen=True)
class Brief:
    """What is wanted of one batch of courses."""

    rule: Line
    width: float
    shortest: float
    longest: float
    count: int
    source: Piece | None = None
    """The piece at whose rim they start."""
    through: XY | None = None
    """A point that they must pass."""
    tight: bool = False
    """Whether room is so short that any straightness will do, and the approaches to crossings may be built on."""
    on_whole_inches: bool = True
    may_mend: bool = False
    """Whether it is worth drawing where a line has been found already, but a flawed one."""


class _Chords(NamedTuple):
    """The ends of some courses. The heading at a gate is how hard, and which way, that end is pulled."""

    starts: Gates
    ends: Gates
    lengths: Floats
    """The length that each course should have."""


def sketch(survey: Survey, brief: Brief, stream: Stream) -> Floats:
    """Up to `brief.count` curves, of the lengths asked for."""
    count = brief.count * (NEAREST_SHARE if brief.through else 1)
    if brief.source or brief.rule.ends in EDGE_TO_EDGE:
        chords = _between_gates(survey, brief, count, stream)
    else:
        chords = _with_a_loose_end(survey, brief, count, stream)
    straight, sway = _control_points(chords, brief, stream)
    leaving = chords.starts.ways
    arriving = -chords.ends.ways

    # The length that a sway adds grows about as its square, so a few corrections find the sway that fits.
    span = norms(chords.ends.points - chords.starts.points)
    wanted = np.maximum(chords.lengths - span, 0)
    for _ in range(3):
        sway *= _correction(wanted / CURVE_GAIN, lengths(straight + sway) - span)
    for _ in range(1 if brief.on_whole_inches else 4):
        sway *= _correction(wanted, lengths(curves_through(straight + sway, leaving, arriving)) - span)
    controls = straight + sway

    if brief.through:
        controls, kept = _bent_through(controls, np.array(brief.through), brief.count)
        leaving = leaving[kept]
        arriving = arriving[kept]
    if brief.on_whole_inches:
        controls[:, 1:-1] = whole_inches(controls[:, 1:-1])
    curves = curves_through(controls, leaving, arriving)
    found = lengths(curves)
    return curves[(found >= brief.shortest) & (found <= brief.longest)]


def _correction(wanted: Floats, added: Floats) -> Floats:
    return np.sqrt(np.clip(wanted / np.maximum(added, 1e-6), 0.05, 20))[:, None, None]


def _straightness(brief: Brief) -> tuple[float, float]:
    """The least and the most that the distance between a course's ends may be, as shares of its length."""
    straight, winding = TIGHT_STRAIGHTNESS if brief.tight else USUAL_STRAIGHTNESS
    least = straight.min + (winding.min - straight.min) * brief.rule.winding
    most = straight.max + (winding.max - straight.max) * brief.rule.winding
    return least, most


def _rim(survey: Survey, brief: Brief, stream: Stream) -> tuple[Gates, np.ndarray]:
    """The gates on the board's edge that no piece blocks, and the number of each one's edge."""
    board = survey.board
    spacing = max(1, round(board.longest / GATES_ALONG_BOARD))
    # Starting a little later or sooner keeps boards from sharing the same few river mouths.
    margin = int(min(brief.width + 2, board.shortest / 4)) + stream.die(spacing) - 1
    by_edge = gates_on_edges(board.width, board.depth, margin, spacing)
    edges = np.repeat(np.arange(len(by_edge)), [len(gates.points) for gates in by_edge])
    rim = joined(list(by_edge))
    is_free = survey.clearance.at(rim.points) >= brief.width / 2 + survey.gap
    return rim.where(is_free), edges[is_free]


def _between_gates(survey: Survey, brief: Brief, count: int, stream: Stream) -> _Chords:
    rim, edges = _rim(survey, brief, stream)
    starts = rim_gates(brief.source.outline) if brief.source else rim
    least, most = _straightness(brief)
    chords = rim.points - starts.points[:, None]
    spans = norms(chords)
    fits = (spans >= least * brief.shortest) & (spans <= most * brief.longest)
    fits &= -dots(chords, rim.ways) > LEAST_SQUARENESS * spans
    if brief.source:
        fits &= dots(chords, starts.ways[:, None]) > LEAST_SQUARENESS_AT_PIECE * spans
    else:
        fits &= (dots(chords, starts.ways[:, None]) > LEAST_SQUARENESS * spans) & (edges[:, None] < edges)
    is_loop = np.full(fits.shape, False)
    if brief.rule.ends == "anyEdges" and not brief.source:
        is_loop = np.triu(edges[:, None] == edges) & (brief.rule.winding > 0)
        is_loop &= (spans >= LOOP_SPAN.min * brief.shortest) & (spans <= LOOP_SPAN.max * brief.longest)
    pairs = np.argwhere(fits | is_loop)
    pair_draws, length_draws = uniform(stream, 2 * count).reshape(2, count)[:, : count if len(pairs) else 0]
    first, last = pairs[(pair_draws * len(pairs)).astype(np.intp)].T

    loops = is_loop[first, last]
    shortest = np.maximum(brief.shortest, spans[first, last] / np.where(loops, LOOP_SPAN.max, most))
    longest = np.minimum(brief.longest, spans[first, last] / np.where(loops, LOOP_SPAN.min, least))
    pull = PULL_OF_PIECE if brief.source else PULL_OF_EDGE * brief.rule.winding
    return _Chords(
        Gates(starts.points[first], pull * starts.ways[first]),
        Gates(rim.points[last], PULL_OF_EDGE * brief.rule.winding * rim.ways[last]),
        shortest + (longest - shortest) * length_draws,
    )


def _with_a_loose_end(survey: Survey, brief: Brief, count: int, stream: Stream) -> _Chords:
    """Chords from an edge, or from anywhere, to a point in the open."""
    length_draws, straightness_draws, way_draws, x_draws, y_draws = uniform(stream, 5 * count).reshape(5, count)
    least, most = _straightness(brief)
    wanted = brief.shortest + (brief.longest - brief.shortest) * length_draws
    spans = (wanted * (least + (most - least) * straightness_draws))[:, None]
    margin = brief.width / 2 + 1
    no_pull = np.zeros((count, 2))
    rim, _ = _rim(survey, brief, stream)
    if brief.rule.ends == "oneEdge" and len(rim.points):
        gates = rim.where((x_draws * len(rim.points)).astype(np.intp))
        ways = units(gates.ways + left_of(gates.ways) * (MOST_SLANT * (2 * way_draws[:, None] - 1)))
        starts = Gates(gates.points, PULL_OF_EDGE * brief.rule.winding * gates.ways)
        fits = np.full(count, True)
    else:
        ways = directions(way_draws)
        middles = np.array(brief.through) if brief.through else np.column_stack([x_draws, y_draws]) * survey.size
        starts = Gates(whole_inches(middles - ways * spans / 2), no_pull)
        fits = (survey.inset(starts.points) > margin) & (brief.rule.ends == "free")
    tips = starts.points + ways * spans
    ends = Gates(whole_inches(tips) if brief.on_whole_inches else tips, no_pull)
    fits &= survey.inset(ends.points) > margin
    return _Chords(starts.where(fits), ends.where(fits), wanted[fits])


def _control_points(chords: _Chords, brief: Brief, stream: Stream) -> tuple[Floats, Floats]:
    """Points along each chord, and for each a sideways shift of about an inch."""
    points = 3 + (brief.longest >= FOUR_POINTS_FROM) + (brief.longest >= FIVE_POINTS_FROM)
    count = len(chords.lengths)
    bow, swing, meander, slide = 2 * uniform(stream, 4 * count).reshape(4, count, 1) - 1
    bows, swings, meanders = _BENDS[points]
    chord = chords.ends.points - chords.starts.points
    left = left_of(units(chord))
    # A line that returns to its own edge must bow inwards, and more than it winds.
    is_loop = dots(units(chords.starts.ways), units(chords.ends.ways)) > 0.99
    bow = np.where(is_loop, LOOP_BOW * np.sign(dots(left, chords.starts.ways)), bow[:, 0])[:, None]
    sideways = bow * bows + swing * swings + brief.rule.winding * meander * meanders
    # Bends that are evenly spaced look made, so all of them slide a little towards one end.
    along = shares(points) + MOST_SLIDE * slide * bows
    straight = chords.starts.points[:, None] + along[:, :, None] * chord[:, None]
    straight[:, -1] = chords.ends.points
    return straight, sideways[:, :, None] * left[:, None]


def _bent_through(controls: Floats, point: Floats, count: int) -> tuple[Floats, np.ndarray]:
    """The courses with an inner control point nearest to a point, each bent to put it there, and their numbers."""
    away = norms(controls[:, 1:-1] - point)
    kept = best_first(-away.min(axis=1))[:count]
    controls = controls[kept]
    moved = away[kept].argmin(axis=1) + 1
    shift = point - controls[np.arange(len(kept)), moved]
    # Its inner neighbours follow it halfway.
    follows = np.maximum(0, 1 - np.abs(np.arange(controls.shape[1]) - moved[:, None]) / 2)
    follows[:, [0, -1]] = 0
    return controls + follows[:, :, None] * shift[:, None], kept
