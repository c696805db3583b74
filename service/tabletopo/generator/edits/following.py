"""What follows when a piece changes or goes: bands round it, lines that end at it, bridges, and its twin."""

from collections.abc import Iterator
from dataclasses import replace

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import INWARD, Board
from tabletopo.battlefield.deriving import twin_piece, with_derived_fields, with_piece
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import TOUCH
from tabletopo.battlefield.outlines import band_outline
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.forms import form_faults
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.faults import refuse_any
from tabletopo.generator.edits import lines
from tabletopo.packs.features import Line, kinds_of

_DRAWN_FIELDS = ("kind", "variant", "outline", "path", "width", "height", "crossings", "parts", "consent", "anchor")


def twin_ids(field: Battlefield) -> dict[str, str]:
    """For each piece of a pair, the id of the other."""
    kinds = {piece.id: piece.kind for piece in field.pieces}
    twins: dict[str, str] = {}
    for piece in field.pieces:
        original = piece.twin_of
        if original is None or original == piece.id or original in twins or piece.id in twins:
            continue
        if kinds.get(original) == piece.kind:
            twins[piece.id] = original
            twins[original] = piece.id
    return twins


def is_symmetric(field: Battlefield) -> bool:
    """Whether most of its pieces have twins. An empty board is as its theme's usually are."""
    if not field.pieces:
        return bool(field.rules.theme.symmetric)
    return 2 * len(twin_ids(field)) > len(field.pieces)


def is_central(board: Board, piece: Piece) -> bool:
    """Whether it is its own twin."""
    return geometry.distance(geometry.middle(piece.outline), board.centre) <= TOUCH


def stood(field: Battlefield, piece: Piece) -> Battlefield:
    """The field with one piece added or replaced, and its bridges built anew. Refuses one that cannot be measured."""
    refuse_any("illegal", form_faults(field.rules, piece))
    old = field.piece(piece.id)
    old_bridges = [crossing for crossing in old.crossings if crossing.road] if old else []
    old_bridges += [crossing for other in field.pieces for crossing in other.crossings if crossing.road == piece.id]
    bridge_kind = old_bridges[0].kind if old_bridges else None
    return with_piece(_without_bridges_of(field, piece.id), piece.but(crossings=piece.own_crossings), bridge_kind)


def _without_bridges_of(field: Battlefield, road_id: str) -> Battlefield:
    waters = [piece for piece in field.pieces if any(crossing.road == road_id for crossing in piece.crossings)]
    return field.with_pieces(
        *(water.but(crossings=[each for each in water.crossings if each.road != road_id]) for water in waters)
    )


def dependants(field: Battlefield, piece: Piece) -> Iterator[Piece]:
    """The bands round a piece, and the lines that end at it."""
    for other in field.pieces:
        feature = field.rules[other.kind]
        if feature.band and other.anchor == piece.id and other.id != piece.id:
            yield other
        elif feature.line and piece.kind in kinds_of(feature.line.ends_at):
            terminus = lines.terminus_of(field, other)
            if terminus and terminus.id == piece.id:
                yield other


def with_followers(field: Battlefield, piece: Piece) -> Battlefield:
    """The field with a piece added or replaced, and with all that hangs on it brought into line."""
    old = field.piece(piece.id)
    twins = twin_ids(field)
    followers = list(dependants(field, old)) if old else []
    field = stood(field, piece)
    for follower in followers:
        field = _after_following(field, follower, old or piece, piece)
    for changed_id in (piece.id, *(follower.id for follower in followers)):
        field = _with_twin_in_step(field, changed_id, twins)
    return field


def _after_following(field: Battlefield, follower: Piece, old: Piece, new: Piece) -> Battlefield:
    feature = field.rules[follower.kind]
    if feature.band and new.kind in kinds_of(feature.band.around):
        return stood(field, follower.but(outline=band_outline(new.outline, feature.band.width, field.board)))
    if feature.line and new.kind in kinds_of(feature.line.ends_at):
        followed = lines.following(field.board, follower, feature.line, old, new)
        return field if followed is follower else stood(field, followed)
    return _after_losing(field, follower, old)


def _with_twin_in_step(field: Battlefield, piece_id: str, twins: dict[str, str]) -> Battlefield:
    twin = field.piece(twins.get(piece_id))
    if twin is None:
        return field
    piece = field.piece(piece_id)
    if piece is None:
        return _without_one(field, twin.id)
    ids = {other.id: other.id for other in field.pieces} | twins
    image = twin_piece(field.board, piece.but(anchor=piece.anchor if piece.anchor in ids else None), ids)
    made_of = twin.made_of if piece.made_of else None
    return stood(field, drawn_as(twin, image).but(roll_index=piece.roll_index, made_of=made_of))


def drawn_as(piece: Piece, model: Piece) -> Piece:
    """A piece with another's kind, choices and geometry. It keeps its id, and whatever data its caller gave it."""
    return piece.but(**{name: getattr(model, name) for name in _DRAWN_FIELDS})


def without(field: Battlefield, piece: Piece) -> Battlefield:
    """The field less a piece, its twin and all that cannot stand without them. Their trails are left."""
    twins = twin_ids(field)
    followers = list(dependants(field, piece))
    field = _without_one(field, piece.id)
    for follower in followers:
        field = _after_losing(field, follower, piece)
    for changed_id in (piece.id, *(follower.id for follower in followers)):
        field = _with_twin_in_step(field, changed_id, twins)
    return field


def _without_one(field: Battlefield, piece_id: str) -> Battlefield:
    field = _without_bridges_of(field, piece_id)
    left = [piece.but(anchor=None) if piece.anchor == piece_id else piece for piece in field.pieces]
    return replace(field, pieces=tuple(piece for piece in left if piece.id != piece_id))


def _after_losing(field: Battlefield, follower: Piece, lost: Piece) -> Battlefield:
    """A line is run on to an edge. It goes, as a band does, if it came with the lost piece or has no way there."""
    rule = field.rules[follower.kind].line
    came_with_it = lost.roll_index is not None and follower.roll_index == lost.roll_index
    if rule and not came_with_it:
        for line in _run_on(field, follower, rule):
            if any(form_faults(field.rules, line)):
                continue
            trial = stood(field, line)
            if not any(piece_faults(trial, trial.piece(line.id) or line, trial.pieces)):
                return trial
    return _without_one(field, follower.id)


def _run_on(field: Battlefield, piece: Piece, rule: Line) -> list[Piece]:
    """The line with its loose end taken to each edge, the shortest first."""
    board = field.board
    path = piece.path or ()
    is_reversed = not board.edges_at(path[0])
    courses = [lines.run_to_edge(board, path[::-1] if is_reversed else path, (-x, -y)) for x, y in INWARD.values()]
    courses = [course[::-1] if is_reversed else course for course in sorted(courses, key=geometry.length)]
    loose = with_derived_fields(field.rules, piece.but(anchor=None, crossings=piece.own_crossings))
    return [lines.along(board, loose, rule, course) for course in courses]
