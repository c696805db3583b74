"""Making a whole piece of what a player sent, be that full geometry or only a point."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tabletopo.battlefield.geometry import XY, snap
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import illegal
from tabletopo.dice.stream import Stream
from tabletopo.faults import Refusal
from tabletopo.generator.v1 import shaping as first_generator
from tabletopo.generator.v1.cutouts import Order
from tabletopo.generator.v1.suggesting import order_for, placers_share
from tabletopo.generator.v2.advice.lengths import lines_of_length
from tabletopo.generator.v2.drafting import cut_from_stock
from tabletopo.generator.v2.lines.siting import site_line
from tabletopo.generator.v2.lines.survey import Survey
from tabletopo.generator.v2.trails.hubs import draw_stance
from tabletopo.packs.features import Area, Feature
from tabletopo.setup import moves
from tabletopo.setup.actions import PlaceAction
from tabletopo.setup.events import Placed
from tabletopo.setup.state import Setup, open_variants

LEANS = (0, 0, -0.35, -0.7, -1, -1)
"""The sizes at which an area is tried, from the usual to the least that is legal."""
LINES_EXPECTED = (1, 4)
"""A line is drawn first as if it had the board to itself, and then shorter."""


def shape_and_place(state: Setup, action: PlaceAction, stream: Stream) -> Placed:
    """Place a piece on whole inches at the player's point, if one fits there.

    All else is as in generator 1: a player's own geometry, a point at which only some other shape fits, and refusals.
    """
    for piece in _shapes_at_point(state, action, stream):
        try:
            return moves.place(state, piece.but(height=action.height or piece.height), bridge=action.bridge)
        except Refusal:
            continue
    if action.length:
        raise illegal(Rule.NO_ROOM, "at", "No course of that length was found through that point.")
    return first_generator.shape_and_place(state, action, stream)


def _shapes_at_point(state: Setup, action: PlaceAction, stream: Stream) -> Iterator[Piece]:
    feature = _feature_meant(state, action)
    if feature is None or action.at is None or state.field.board.overhang((action.at,)) > 0:
        return
    if any(given is not None for given in (action.outline, action.path, action.crossings, action.parts)):
        return
    variants = open_variants(state.terms, moves.due_now(state).roll, feature.kind)
    order = order_for(state, feature.kind, action.variant or next(iter(variants), None), action.anchor)
    if action.length:
        yield from lines_of_length(state, order, action.length, stream, width=action.width, through=action.at)
    elif feature.line:
        yield from _lines_through(state, order, action.at, action.width, stream)
    elif feature.area and not feature.area.against_edge and state.terms.snap:
        is_meant_for_a_line = any(given is not None for given in (action.width, action.bridge, action.anchor))
        if not is_meant_for_a_line:
            yield from _areas_at(state, order, feature.area, action.at, stream)


def _feature_meant(state: Setup, action: PlaceAction) -> Feature | None:
    """None unless the action names an open kind, or the turn leaves only one that stands at a point."""
    features = [state.terms.rules[kind] for kind in state.open_kinds()]
    if action.kind:
        meant = [feature for feature in features if feature.kind == action.kind]
    else:
        meant = [feature for feature in features if not feature.band]
    return meant[0] if state.phase == "place" and len(meant) == 1 else None


def _areas_at(state: Setup, order: Order, area: Area, at: XY, stream: Stream) -> Iterator[Piece]:
    """The area at the point, moved no more than keeps it on the board. Later tries are turned, and smaller."""
    board = state.field.board
    for lean in LEANS:
        cutout = cut_from_stock(state, order, stream, lean)
        stance = draw_stance(cutout, area, np.array([board.width, board.depth]), stream)
        if stance:
            (centre,) = stance.nearest_centres(np.array([at])).tolist()
            yield cutout.stood(snap(centre), stance.way)


def _lines_through(state: Setup, order: Order, at: XY, width: float | None, stream: Stream) -> Iterator[Piece]:
    """Players need not keep the placer's gap, so that is given up before the point is."""
    rule = state.terms.rules[order.kind].line
    if rule is None or (width is not None and width != rule.width.clamp(width)):
        return
    for gap in (None, 0):
        survey = Survey(state.terms, state.field, gap)
        for lines in LINES_EXPECTED:
            cutout = cut_from_stock(state, order, stream, lines=lines)
            line = site_line(survey, replace(cutout, width=width or cutout.width), stream, through=at)
            if line and width in (None, line.piece.width):
                yield placers_share(state, line.piece)
