"""Making a whole piece of what a player sent, be that full geometry or only a point."""

from collections.abc import Iterator

import numpy as np

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import INWARD
from tabletopo.battlefield.measures import gap, is_sound, point_shape
from tabletopo.battlefield.outlines import band_outline, line_outline
from tabletopo.battlefield.pieces import Crossing, Part, Piece
from tabletopo.battlefield.referee.crossings import ON_LINE
from tabletopo.battlefield.referee.lines import is_long
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import illegal
from tabletopo.dice.stream import Stream
from tabletopo.faults import Refusal, either, refusal
from tabletopo.generator.v1 import curves as c
from tabletopo.generator.v1.areas import room_for, turning
from tabletopo.generator.v1.cutouts import Order, cut
from tabletopo.generator.v1.furnishing import furnished
from tabletopo.generator.v1.lines import site_line, with_crossings
from tabletopo.generator.v1.space import Space
from tabletopo.generator.v1.suggesting import order_for, placers_share, without_gap
from tabletopo.packs.features import Area, Feature, Line, kinds_of
from tabletopo.setup import moves
from tabletopo.setup.actions import CrossingPlan, PlaceAction
from tabletopo.setup.events import Placed
from tabletopo.setup.state import Setup, open_variants

REACH = 6.0
"""How far from a player's point the server's line may pass."""


def shape_and_place(state: Setup, action: PlaceAction, stream: Stream) -> Placed:
    """Place the first shape for the action that is legal, or refuse with the faults of the first one tried."""
    feature = _feature(state, action)
    forms = open_variants(state.terms, moves.due_now(state).roll, feature.kind)
    order = order_for(state, feature.kind, action.variant or (forms[0] if forms else None), action.anchor)
    first: Refusal | None = None
    for piece in _shapes(state, action, feature, order, stream):
        try:
            return moves.place(state, piece, bridge=action.bridge)
        except Refusal as refused:
            first = first or refused
    message = f"No course for a {feature.kind} was found through that point. Try another, or send a path."
    raise first or illegal(Rule.NO_ROOM, "at", message)


def _feature(state: Setup, action: PlaceAction) -> Feature:
    rules = state.terms.rules
    moves.due_now(state)
    if action.kind:
        moves.check_kind(state, action.kind)
        return rules[action.kind]
    offered = [rules[kind] for kind in state.open_kinds()]
    if action.path:
        fitting = [feature for feature in offered if feature.line]
    elif action.anchor:
        fitting = [feature for feature in offered if not feature.area]
    else:
        fitting = [feature for feature in offered if feature.area or (feature.line and not action.outline)]
    if len(fitting := fitting or offered) > 1:
        message = f"Say which kind to place: {either(feature.kind for feature in fitting)}."
        raise refusal("invalid", message, rule="missing-field", where="kind")
    return fitting[0]


def _shapes(state: Setup, action: PlaceAction, feature: Feature, order: Order, stream: Stream) -> Iterator[Piece]:
    takes = (
        {"path", "width", "crossings", "bridge", "anchor"}
        if feature.line
        else {"parts"}
        if feature.area
        else {"anchor"}
    )
    for name in ("path", "width", "crossings", "bridge", "anchor", "parts"):
        if getattr(action, name) is not None and name not in takes:
            raise refusal("invalid", f"A {feature.kind} takes no {name}.", rule="invalid-field", where=name)
    if action.at and (action.path or action.outline or action.crossings or action.parts):
        raise refusal(
            "invalid", "Send either a point or geometry of your own, not both.", rule="invalid-field", where="at"
        )
    if action.at and (outside := state.field.board.overhang((action.at,))) > 0:
        raise illegal(Rule.ON_BOARD, "at", f"That point is {outside:g} in off the board.", outside, 0)
    bare = Piece(
        id=order.id, kind=order.kind, variant=order.variant, outline=state.field.board.outline, height=action.height
    )
    if feature.band:
        yield _band(state, action, bare, feature.band.width)
    elif feature.area and action.outline:
        yield _own_area(state, action, bare.but(outline=action.outline), stream)
    elif feature.line and action.path:
        yield _own_line(state, action, bare.but(path=action.path, anchor=action.anchor), feature.line, stream)
    elif feature.area and action.at:
        pieces = _areas_at(state, order, feature.area, action.at, stream)
        yield from (piece.but(height=action.height or piece.height) for piece in pieces)
    elif feature.line and action.at:
        yield from _lines_at(state, order, feature.line, action, stream)
    else:
        message = f"A {feature.kind} needs a point `at`, or its own {'path' if feature.line else 'outline'}."
        raise refusal("invalid", message, rule="missing-field", where="at")


def _band(state: Setup, action: PlaceAction, bare: Piece, width: float) -> Piece:
    near = point_shape(action.at or g.middle(action.outline or state.field.board.outline))
    inner = min(state.anchors(bare.kind), key=lambda piece: gap(piece.shape, near))
    inner = state.field.piece(action.anchor) or inner
    outline = action.outline or band_outline(inner.outline, width, state.field.board)
    return bare.but(outline=outline, anchor=action.anchor or inner.id)


def _own_area(state: Setup, action: PlaceAction, piece: Piece, stream: Stream) -> Piece:
    if action.parts is not None:
        return piece.but(parts=[Part(kind=part.kind, outline=part.outline, path=part.path) for part in action.parts])
    if not is_sound(piece.outline):
        return piece
    front = INWARD[state.field.board.nearest_edge(g.middle(piece.outline))]
    return piece.but(parts=furnished(state.terms.rules, piece.kind, piece.variant, piece.outline, front, stream))


def _own_line(state: Setup, action: PlaceAction, piece: Piece, line: Line, stream: Stream) -> Piece:
    path, board, usual = piece.path or (), state.field.board, line.usual_width or line.width
    width = g.grid((usual.min + usual.max) / 2) if action.width is None else action.width
    piece = piece.but(
        width=width, outline=action.outline or line_outline(path, max(width, 0.1), board, tapers=line.tapers)
    )
    if action.crossings is not None:
        return piece.but(crossings=[crossing_of(state, piece, plan) for plan in action.crossings])
    count = line.crossings.least if line.crossings else 0
    if line.long and line.long.crossings and is_long(board, line, path):
        count = line.long.crossings.count("placer")
    kinds = kinds_of(line.crossings.features)[:1] * count if line.crossings else []
    return with_crossings(Space(state.terms, state.field, 1), piece, line.crossings, kinds, stream)


def crossing_of(state: Setup, piece: Piece, plan: CrossingPlan) -> Crossing:
    """A player's crossing. A point anywhere on the piece means the nearest point of its centre line."""
    path, line = piece.path or (), state.terms.rules[piece.kind].line
    along, away = g.locate(path, plan.at)
    at = g.snap(g.point_at(path, along)[0]) if ON_LINE < away <= (piece.width or 0) / 2 + 1 else plan.at
    kinds = kinds_of(line.crossings.features) if line and line.crossings else ["bridge"]
    return Crossing(kind=plan.kind or kinds[0], at=at)


def _areas_at(state: Setup, order: Order, area: Area, at: g.XY, stream: Stream) -> Iterator[Piece]:
    """The area at the point, moved no more than keeps it on the board. Later tries are turned, and smaller."""
    space = Space(state.terms, state.field, 1)
    edge = space.board.nearest_edge(at) if area.against_edge else None
    for lean in (0, 0, -0.35, -0.7, -1, -1):
        cutout, way = cut(state.terms, order, stream, lean), INWARD[edge] if edge else turning(area, stream)
        room = room_for(space, cutout, area.but(outside_zones=False), way, edge)
        yield cutout.stood(g.snap(np.clip(at, *room).tolist()) if room else at, way)


def _lines_at(state: Setup, order: Order, line: Line, action: PlaceAction, stream: Stream) -> Iterator[Piece]:
    """Courses of several lengths that pass near the point. Each is first tried bent to pass right through it."""
    at, found = action.at or (0, 0), []
    for terms in (state.terms, without_gap(state)):
        space = Space(terms, state.field, 1)
        for lines in (1, 1, 2, 4, 6, 8):
            cutout = cut(terms, order, stream, lines=lines)
            piece = site_line(space, cutout, line, stream, near=at)
            if piece and piece.path and (away := g.locate(piece.path, at)[1]) <= REACH:
                found.append((away, piece))
        if found:
            break
    for away, piece in sorted(found, key=lambda each: each[0]):
        paths = [_bent_through(piece.path or (), at)] if away > 0.1 else []
        for path in [*paths, piece.path]:
            plan = PlaceAction(path=path, width=action.width or piece.width)
            shaped = _own_line(state, plan, piece.but(path=path, crossings=[], consent=False), line, stream)
            kinds = [crossing.kind for crossing in piece.crossings]
            shaped = with_crossings(space, shaped.but(crossings=[]), line.crossings, kinds, stream)
            yield placers_share(state, shaped)


def _bent_through(path: g.Points, at: g.XY) -> g.Points:
    points = np.array(path)
    nearest = min(len(path) - 3, max(2, int(np.argmin(c.norms(points - at)))))
    numbers = np.arange(len(path))
    share = np.clip(np.minimum(numbers / nearest, (len(path) - 1 - numbers) / (len(path) - 1 - nearest)), 0, 1)
    return c.as_path(points + (share * share * (3 - 2 * share))[:, None] * (at - points[nearest]))
