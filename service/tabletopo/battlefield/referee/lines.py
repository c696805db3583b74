"""The rules for rivers, chasms, walls and roads: width, length, ends, consent and crossings."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.dressing import bridge_kinds, may_bridge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import TOUCH, gap, line, polygon, rounded, spot
from tabletopo.battlefield.outlines import line_outline, taper_length
from tabletopo.battlefield.pieces import Crossing, Piece
from tabletopo.battlefield.referee.verdicts import count_faults, fault, size_faults
from tabletopo.faults import Fault, either
from tabletopo.packs.features import CrossingRule, Line, kinds_of

Awaiting = Sequence[Literal["consent", "crossing"]]
"""The other player's steps that are still to come, and so are not yet held against a piece."""

ON_LINE = 0.25
MIDPOINT = 0.5


def is_long(board: Board, rule: Line, path: Points) -> bool:
    return rule.long is not None and g.length(path) > board.longest / 2


def line_faults(field: Battlefield, piece: Piece, rule: Line, awaiting: Awaiting) -> Iterator[Fault]:
    path, width = piece.path or (), piece.width or 0
    length = g.length(path)
    yield from size_faults("width", piece.id, piece.title, width, rule.width, "wide")
    if rule.length:
        yield from size_faults("length", piece.id, piece.title, length, rule.length, "long")
    if (overhang := field.board.overhang(path)) > 0:
        yield fault("on-board", piece.id, f"The path of {piece.title} runs {overhang:g} in off the board.", overhang, 0)
    elif not line(path).is_simple:
        yield fault("outline", piece.id, f"The path of {piece.title} crosses itself.")
    elif not _outline_fits(field.board, piece, rule):
        yield fault("outline", piece.id, f"The outline of {piece.title} does not follow its path at its width.")
    yield from _end_faults(field, piece, rule)
    long = rule.long if is_long(field.board, rule, path) else None
    if long and long.consent and not piece.consent and "consent" not in awaiting:
        half = field.board.longest / 2
        message = f"{piece.title} is {length:g} in long; beyond {half:g} in it needs the consent of both players."
        yield fault("consent", piece.id, message, length, half)
    least, most = (rule.crossings.least, rule.crossings.most) if rule.crossings else (0, 0)
    if long and long.crossings:
        least = most = long.crossings.count("placer") if "crossing" in awaiting else len(long.crossings)
    noun = "crossings of the placing player's" if long and "crossing" in awaiting else "crossings"
    yield from count_faults("crossing-count", piece.id, piece.title, len(piece.own_crossings), least, most, noun)
    if rule.crossings:
        yield from _crossing_faults(piece, rule.crossings)
    for crossing in piece.crossings:
        if crossing.road is not None:
            yield from _road_crossing_faults(field, piece, crossing)


def _outline_fits(board: Board, piece: Piece, rule: Line) -> bool:
    """Ours fits. So does any that covers the middle of the strip and keeps close to it."""
    path, width = piece.path or (), piece.width or 0
    usual = line_outline(path, width, board, tapers=rule.tapers)
    if len(usual) == len(piece.outline) and all(
        g.distance(*pair) < TOUCH for pair in zip(usual, piece.outline, strict=True)
    ):
        return True
    total = g.length(path)
    tip = taper_length(width, total) if rule.tapers else 0.1
    core = line(tuple(g.stretch(path, tip, total - tip))).buffer(0.4 * width, cap_style="flat")
    halo = line(path).buffer(0.6 * width, cap_style="square", join_style="mitre")
    missing = core.intersection(polygon(board.outline)).difference(piece.shape).area
    return rounded(missing + piece.shape.difference(halo).area) <= 0.03 * width * total


def _end_faults(field: Battlefield, piece: Piece, rule: Line) -> Iterator[Fault]:
    path = piece.path or ()
    ends = path[0], path[-1]
    first, last = (field.board.edges_at(end) for end in ends)
    short = [max(0.0, g.grid(min(field.board.distances(end).values()))) for end in ends]
    if rule.ends == "free" or field.board.overhang(ends) > TOUCH:
        return
    if not (first or last):
        message = f"{piece.title} must start on a board edge, and comes no nearer than {min(short):g} in."
        yield fault("ends", piece.id, message, min(short), 0)
    elif rule.ends == "oneEdge":
        return
    elif not (first and last):
        loose, kinds = spot(ends[1] if first else ends[0]), kinds_of(rule.ends_at)
        if not any(other.kind in kinds and gap(other.shape, loose) <= TOUCH for other in field.pieces):
            places = either(["another edge", *(f"a {kind}" for kind in kinds)])
            message = f"{piece.title} stops {max(short):g} in from the nearest edge; it must reach {places}."
            yield fault("ends", piece.id, message, max(short), 0)
    elif rule.ends == "twoEdges" and len({*first, *last}) < 2:
        yield fault("ends", piece.id, f"{piece.title} has both ends on the {first[0]} edge; it must join two.", 1, 2)


def _crossing_faults(piece: Piece, rule: CrossingRule) -> Iterator[Fault]:
    path, kinds = piece.path or (), kinds_of(rule.features)
    total = g.length(path)
    for crossing in piece.own_crossings:
        title = f"The {crossing.kind} of {piece.title}"
        along, away = (g.grid(measure) for measure in g.locate(path, crossing.at))
        if crossing.kind not in kinds:
            yield fault(
                "crossing-kind", piece.id, f"{piece.title} is crossed by {either(kinds)}, not by {crossing.kind}."
            )
        if away > ON_LINE:
            yield fault("crossing-site", piece.id, f"{title} is {away:g} in off the centre line.", away, ON_LINE)
        elif (from_end := g.grid(min(along, total - along))) < rule.from_end:
            message = f"{title} is {from_end:g} in from an end; it must be at least {rule.from_end:g} in."
            yield fault("crossing-site", piece.id, message, from_end, rule.from_end)
        elif rule.midpoint and (off := g.grid(abs(along - total / 2))) > MIDPOINT:
            yield fault("crossing-site", piece.id, f"{title} is {off:g} in from the midpoint.", off, MIDPOINT)
    for one, other in combinations(piece.own_crossings, 2):
        if (apart := g.grid(g.distance(one.at, other.at))) < rule.apart:
            message = f"Two crossings of {piece.title} are {apart:g} in apart; they must be at least {rule.apart:g} in."
            yield fault("crossing-site", piece.id, message, apart, rule.apart)


def _road_crossing_faults(field: Battlefield, piece: Piece, crossing: Crossing) -> Iterator[Fault]:
    road = field.piece(crossing.road)
    if road is None or not may_bridge(field.rules, road, piece):
        yield fault(
            "crossing-site", piece.id, f"A crossing of {piece.title} carries {crossing.road}, which is no road."
        )
    elif crossing.kind not in (kinds := bridge_kinds(field.rules, road)):
        yield fault("crossing-kind", piece.id, f"{road.title} crosses by {either(kinds)}, not by {crossing.kind}.")
    elif (away := g.grid(max(g.locate(each.path or (), crossing.at)[1] for each in (piece, road)))) > 2 * ON_LINE:
        message = f"A {crossing.kind} lies {away:g} in from where {road.title} meets {piece.title}."
        yield fault("crossing-site", piece.id, message, away, 2 * ON_LINE)


def open_sites(piece: Piece, rule: CrossingRule) -> list[XY]:
    """Points, every quarter inch along a line, at which one more crossing would be legal."""
    path = piece.path or ()
    total = g.stations(path)[-1]
    margin = rule.from_end + 0.05
    marks = [total / 2] if rule.midpoint else [margin + n / 4 for n in range(int((total - 2 * margin) * 4) + 1)]
    sites = [g.snap(point) for point, _ in g.walk(path, marks)]
    return [site for site in sites if all(g.distance(site, each.at) >= rule.apart for each in piece.own_crossings)]
