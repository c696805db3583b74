"""The rules for rivers, chasms, walls and roads: width, length, outline, ends and consent."""

from collections.abc import Iterator, Sequence
from typing import Literal

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import TOUCH, gap, line, point_shape, polygon, rounded
from tabletopo.battlefield.outlines import line_outline, taper_length
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.crossings import crossing_faults
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault, size_faults
from tabletopo.faults import Fault, either
from tabletopo.packs.features import Line, kinds_of

Awaiting = Sequence[Literal["consent", "crossing"]]
"""The other player's steps that are still to come, and so are not yet held against a piece."""

CORE_REACH = 0.4
"""An outline must cover the ground within this share of the line's width from its path."""
HALO_REACH = 0.6
"""An outline must stay within this share of the line's width from its path."""
MISFIT_SHARE = 0.03
"""The share of a line's area that may break either of those, as it does at a bend."""
SQUARE_END = 0.1
"""Inches at an end that does not taper which an outline need not cover."""


def is_long(board: Board, rule: Line, path: Points) -> bool:
    """Whether a line is so long that its kind's rules for a long one apply."""
    return rule.long is not None and geometry.length(path) > board.longest / 2


def line_faults(field: Battlefield, piece: Piece, rule: Line, awaiting: Awaiting) -> Iterator[Fault]:
    long_rule = rule.long if is_long(field.board, rule, piece.path or ()) else None
    yield from _width_faults(piece, rule)
    yield from _length_faults(piece, rule)
    yield from _outline_faults(field.board, piece, rule)
    yield from _ends_faults(field, piece, rule)
    if long_rule and long_rule.consent and "consent" not in awaiting:
        yield from _consent_faults(field.board, piece)
    yield from crossing_faults(field, piece, rule.crossings, long_rule, awaiting_opponent="crossing" in awaiting)


def _width_faults(piece: Piece, rule: Line) -> Iterator[Fault]:
    yield from size_faults(Rule.WIDTH, piece.id, piece.title, piece.width or 0, rule.legal_width, "wide")


def _length_faults(piece: Piece, rule: Line) -> Iterator[Fault]:
    if rule.length:
        length = geometry.length(piece.path or ())
        yield from size_faults(Rule.LENGTH, piece.id, piece.title, length, rule.length, "long")


def _outline_faults(board: Board, piece: Piece, rule: Line) -> Iterator[Fault]:
    """An outline is compared only with a path that is on the board and does not cross itself."""
    path = piece.path or ()
    overhang = board.overhang(path)
    if overhang > 0:
        message = f"The path of {piece.title} runs {overhang:g} in off the board."
        yield fault(Rule.ON_BOARD, piece.id, message, overhang, 0)
    elif not line(path).is_simple:
        yield fault(Rule.OUTLINE, piece.id, f"The path of {piece.title} crosses itself.")
    elif not (_has_our_outline(board, piece, rule) or _follows_its_path(board, piece, rule)):
        yield fault(Rule.OUTLINE, piece.id, f"The outline of {piece.title} does not follow its path at its width.")


def _has_our_outline(board: Board, piece: Piece, rule: Line) -> bool:
    ours = line_outline(piece.path or (), piece.width or 0, board, tapers=rule.tapers)
    if len(ours) != len(piece.outline):
        return False
    return all(geometry.distance(one, other) < TOUCH for one, other in zip(ours, piece.outline, strict=True))


def _follows_its_path(board: Board, piece: Piece, rule: Line) -> bool:
    """Whether an outline covers the middle of the strip, and keeps close to it."""
    path = piece.path or ()
    width = piece.width or 0
    length = geometry.length(path)
    tip = taper_length(width, length) if rule.tapers else SQUARE_END
    without_tips = tuple(geometry.stretch(path, tip, length - tip))
    core = line(without_tips).buffer(CORE_REACH * width, cap_style="flat")
    halo = line(path).buffer(HALO_REACH * width, cap_style="square", join_style="mitre")
    uncovered = core.intersection(polygon(board.outline)).difference(piece.shape).area
    astray = piece.shape.difference(halo).area
    return rounded(uncovered + astray) <= MISFIT_SHARE * width * length


def _ends_faults(field: Battlefield, piece: Piece, rule: Line) -> Iterator[Fault]:
    board = field.board
    path = piece.path or ()
    start, end = path[0], path[-1]
    if rule.ends == "free" or board.overhang((start, end)) > TOUCH:
        return
    start_edges = board.edges_at(start)
    end_edges = board.edges_at(end)

    if not start_edges and not end_edges:
        short = min(_short_of_edge(board, start), _short_of_edge(board, end))
        message = f"{piece.title} must start on a board edge, and comes no nearer than {short:g} in."
        yield fault(Rule.ENDS, piece.id, message, short, 0)
    elif rule.ends == "oneEdge":
        return
    elif not start_edges or not end_edges:
        yield from _loose_end_faults(field, piece, rule, end if start_edges else start)
    elif rule.ends == "twoEdges" and len({*start_edges, *end_edges}) < 2:
        message = f"{piece.title} has both ends on the {start_edges[0]} edge; it must join two."
        yield fault(Rule.ENDS, piece.id, message, 1, 2)


def _loose_end_faults(field: Battlefield, piece: Piece, rule: Line, loose_end: XY) -> Iterator[Fault]:
    """An end that is on no edge must touch a piece that may stand for one."""
    kinds = kinds_of(rule.ends_at)
    if any(other.kind in kinds and gap(other.shape, point_shape(loose_end)) <= TOUCH for other in field.pieces):
        return
    short = _short_of_edge(field.board, loose_end)
    places = ["another edge"] + [f"a {kind}" for kind in kinds]
    message = f"{piece.title} stops {short:g} in from the nearest edge; it must reach {either(places)}."
    yield fault(Rule.ENDS, piece.id, message, short, 0)


def _short_of_edge(board: Board, point: XY) -> float:
    return max(0.0, board.inset(point))


def _consent_faults(board: Board, piece: Piece) -> Iterator[Fault]:
    if not piece.consent:
        length = geometry.length(piece.path or ())
        half = board.longest / 2
        message = f"{piece.title} is {length:g} in long; beyond {half:g} in it needs the consent of both players."
        yield fault(Rule.CONSENT, piece.id, message, length, half)
