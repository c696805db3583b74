"""Carrying out each edit on the pieces. Nothing is judged here, and the trails are yet to be mended."""

from dataclasses import dataclass, replace
from dataclasses import field as declared

from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.deriving import twin_piece
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.lines import is_long
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import illegal
from tabletopo.battlefield.referee.whole import obstruction_faults, trails_allowed
from tabletopo.dice.stream import Stream, child
from tabletopo.faults import Refusal, quoted, refusal, unknown
from tabletopo.generator.edits import following, lines, making, motions, rerolling
from tabletopo.generator.edits.documents import AddEdit, Edit, MoveEdit, RemoveEdit, RerollEdit, TurnEdit
from tabletopo.generator.edits.terms import setup_of
from tabletopo.generator.edits.twin_trails import twin_trail
from tabletopo.generator.v1.cutouts import Order
from tabletopo.packs.rolling import Roll
from tabletopo.setup.state import TWIN_SUFFIX, open_variants, rolled_trails


@dataclass(frozen=True)
class Progress:
    """A board after some of its edits."""

    field: Battlefield
    rolls: tuple[Roll, ...]
    editors: dict[str, int] = declared(default_factory=dict)
    """By id, the number of the edit that last changed or removed each piece."""
    owed: dict[str, int] = declared(default_factory=dict)
    """By id, the trails that each new area is to have."""
    rerolled: dict[str, bytes] = declared(default_factory=dict)
    """By id, the key to the dice of each trail that is to be routed anew."""


@dataclass(frozen=True)
class Step:
    """One edit, with what it needs besides the board."""

    number: int
    edit: Edit
    board_key: bytes
    attempt: int = 0
    """After the first, a rerolled piece gives up its place. Its dice stay."""
    long_features: bool = False

    @property
    def key(self) -> bytes:
        seed = self.edit.seed if isinstance(self.edit, AddEdit | RerollEdit) else None
        subject = self.edit.kind if isinstance(self.edit, AddEdit) else self.edit.piece
        return child(child(self.board_key, f"edit/{self.number}/{subject}"), seed or "")


def take(before: Progress, step: Step) -> Progress:
    """Refuses an edit that names nothing on the board, or whose result cannot be measured."""
    edit = step.edit
    if isinstance(edit, AddEdit):
        after = _add(before, edit, step)
    elif isinstance(edit, RemoveEdit | RerollEdit) and (trail := before.field.trail(edit.piece)):
        after = _edit_trail(before, trail, step)
    elif isinstance(edit, RemoveEdit):
        after = replace(before, field=following.without(before.field, named_piece(before.field, edit.piece)))
    elif isinstance(edit, RerollEdit):
        after = _reroll(before, edit, step)
    else:
        after = replace(before, field=_carry(before.field, edit))
    changed = changed_ids(before.field.pieces, after.field.pieces)
    field = _with_consent(after.field, changed) if step.long_features else after.field
    return replace(after, field=field, editors=before.editors | dict.fromkeys(changed, step.number))


def changed_ids(before: tuple[Piece | Trail, ...], after: tuple[Piece | Trail, ...]) -> list[str]:
    """Of all that differs or is new, and then of all that has gone."""
    old = {thing.id: thing for thing in before}
    new = {thing.id: thing for thing in after}
    changed = [name for name, thing in new.items() if thing is not old.get(name) and thing != old.get(name)]
    return changed + [name for name in old if name not in new]


def named_piece(field: Battlefield, piece_id: str) -> Piece:
    piece = field.piece(piece_id)
    if piece is None and field.trail(piece_id):
        message = f"{quoted(piece_id)} is a trail, which follows its ends. It can only be rerolled or removed."
        raise refusal("invalid", message, rule="invalid-field", where="piece")
    if piece is None:
        message = unknown("piece", piece_id, [other.id for other in field.pieces])
        raise refusal("invalid", message, rule=Rule.UNKNOWN_ID, where="piece")
    return piece


def handled_piece(field: Battlefield, piece_id: str) -> Piece:
    """The piece that moves when one is dragged: for a band, the one that it surrounds."""
    piece = named_piece(field, piece_id)
    inner = field.piece(piece.anchor) if field.rules[piece.kind].band else None
    return inner or piece


def _carry(field: Battlefield, edit: MoveEdit | TurnEdit) -> Battlefield:
    piece = handled_piece(field, edit.piece)
    feature = field.rules[piece.kind]
    if isinstance(edit, MoveEdit) and edit.by == (0, 0):
        return field
    if isinstance(edit, TurnEdit) and edit.degrees % motions.DEGREES_IN_A_TURN == 0:
        return field
    if feature.area and isinstance(edit, MoveEdit):
        piece = motions.moved_area(field.board, piece, feature.area, edit.by)
    elif feature.area and isinstance(edit, TurnEdit):
        piece = motions.turned_area(field.board, piece, feature.area, edit.degrees)
    elif feature.line and isinstance(edit, MoveEdit):
        piece = lines.moved_line(field, piece, feature.line, edit.by)
    elif feature.line and isinstance(edit, TurnEdit):
        piece = lines.turned_line(field, piece, feature.line, edit.degrees)
    return following.with_followers(field, piece)


def _with_consent(field: Battlefield, piece_ids: list[str]) -> Battlefield:
    for piece in filter(None, map(field.piece, piece_ids)):
        rule = field.rules[piece.kind].line
        if rule and rule.long and rule.long.consent and is_long(field.board, rule, piece.path or ()):
            field = field.with_pieces(piece.but(consent=True))
    return field


def _edit_trail(before: Progress, trail: Trail, step: Step) -> Progress:
    field = before.field
    twin = twin_trail(field, trail)
    ids = [trail.id, twin.id] if twin else [trail.id]
    if isinstance(step.edit, RerollEdit) and step.edit.kind:
        message = f"{quoted(trail.id)} is a trail, which cannot become a piece. Leave out `kind`."
        raise refusal("invalid", message, rule="invalid-field", where="kind")
    if isinstance(step.edit, RerollEdit):
        return replace(before, rerolled=before.rerolled | dict.fromkeys(ids, step.key))
    after = replace(field, trails=tuple(other for other in field.trails if other.id not in ids))
    source = field.piece(trail.source)
    least = trails_allowed(field.rules, source)[0] if source else 0
    left = sum(other.source == trail.source for other in after.trails)
    if source and left < least:
        message = f"Without trail {trail.id}, {source.title} has {left} trails; it must have {least}."
        raise illegal(Rule.TRAIL_COUNT, source.id, message, left, least)
    return replace(before, field=after)


def _add(before: Progress, edit: AddEdit, step: Step) -> Progress:
    field = before.field
    stream = Stream(step.key, "shape")
    making.check_variant(making.feature_of(field, edit.kind), edit.variant)
    taken = making.ids_on(field) | set(before.editors)
    if edit.piece and (edit.piece in EDGES or edit.piece in making.ids_on(field)):
        message = f"The id {edit.piece} is in use, or names an edge."
        raise refusal("invalid", message, rule=Rule.DUPLICATE_ID, where="piece")
    order = making.order_of(field, edit.piece or making.free_id(taken, "p"), edit.kind, edit.variant, stream)
    order = replace(order, trails=_trails_of(field, order, edit.trails, stream))
    is_twinned = following.is_symmetric(field) if edit.twin is None else edit.twin
    piece = making.made_piece(setup_of(field, twinned=is_twinned), edit, order, stream).with_own_data_of(edit)
    field = following.stood(field, piece)
    if is_twinned:
        field = _with_new_twin(field, piece, taken)
    return _owing(replace(before, field=field), order)


def _trails_of(field: Battlefield, order: Order, asked: int | None, stream: Stream) -> int:
    """For a new area that no roll called for. A line's trails follow from its crossings."""
    if not (field.rules[order.kind].area and field.rules.theme.trails):
        return 0
    least, most = trails_allowed(field.rules, Piece(id=order.id, kind=order.kind, outline=field.board.outline))
    if asked is not None and not least <= asked <= most:
        message = f"A {order.kind} has {least} to {most} trails, not {asked}."
        raise illegal(Rule.TRAIL_COUNT, order.id, message, asked, least if asked < least else most)
    thrown = least - 1 + stream.die(most - least + 1)
    return thrown if asked is None else asked


def _with_new_twin(field: Battlefield, piece: Piece, taken: set[str]) -> Battlefield:
    """A piece on the centre is its own twin and gets no other, nor does a band round a piece without one."""
    twins = following.twin_ids(field)
    if following.is_central(field.board, piece) or (field.rules[piece.kind].band and piece.anchor not in twins):
        return field
    name = piece.id + TWIN_SUFFIX
    if name in taken or len(name) > making.LONGEST_ID:
        name = making.free_id(taken | {piece.id}, "p")
    ids = {other.id: other.id for other in field.pieces} | twins | {piece.id: name}
    return following.stood(field, twin_piece(field.board, piece, ids))


def _owing(progress: Progress, order: Order) -> Progress:
    """A new piece, and its twin, start with no trails but are owed them."""
    field = progress.field
    ids = [order.id, following.twin_ids(field).get(order.id, order.id)]
    field = replace(field, trails=tuple(trail for trail in field.trails if trail.source not in ids))
    return replace(progress, field=field, owed=progress.owed | dict.fromkeys(ids, order.trails))


def _reroll(before: Progress, edit: RerollEdit, step: Step) -> Progress:
    """A theme without a table has no dice for one piece, which therefore keeps its kind."""
    field = before.field
    old = named_piece(field, edit.piece)
    is_twinned = old.id in following.twin_ids(field)
    state = setup_of(following.without(field, old), twinned=is_twinned)
    dice = Stream(step.key, "dice")
    own_roll = next((roll for roll in before.rolls if roll.index == old.roll_index), None)
    is_addition = own_roll is not None and old.kind not in own_roll.entry.kinds and old.anchor is not None
    roll = None
    if edit.kind or is_addition or not field.rules.theme.table:
        kind = making.feature_of(field, edit.kind or old.kind).kind
        order = making.order_of(field, old.id, kind, old.variant if kind == old.kind else None, dice)
        laid = sum(trail.source == old.id for trail in field.trails)
        order = replace(order, trails=laid if kind == old.kind else _trails_of(field, order, None, dice))
    else:
        roll = rerolling.throw_again(state, old.roll_index or 0, dice)
        kind = dice.pick(rerolling.open_kinds(state, roll.entry))
        variants = open_variants(state.terms, roll, kind)
        order = Order(old.id, kind, dice.pick(variants) if variants else None, trails=rolled_trails(roll))

    stream = Stream(step.key, f"place/{step.attempt}")
    roll_index = old.roll_index if roll or kind == old.kind else None
    for piece in rerolling.successors(state, old, order, stream, in_place=step.attempt == 0):
        after = _replaced(field, old, piece, roll_index)
        if after is not None:
            rolls = tuple(roll if roll and other is own_roll else other for other in before.rolls)
            return _owing(replace(before, field=after, rolls=rolls), order)
    raise illegal(Rule.NO_ROOM, old.id, f"No room was found for a {kind} in place of {old.title}.")


def _replaced(field: Battlefield, old: Piece, new: Piece, roll_index: int | None) -> Battlefield | None:
    """None unless all that changes is legal. The caller's own data stays with the id, and its real piece does not."""
    piece = following.drawn_as(old, new).but(roll_index=roll_index, made_of=None)
    try:
        after = following.with_followers(field, piece)
    except Refusal:
        return None
    changed = filter(None, map(after.piece, changed_ids(field.pieces, after.pieces)))
    if any(fault for each in changed for fault in piece_faults(after, each, after.pieces)):
        return None
    if any(obstruction_faults(after)) and not any(obstruction_faults(field)):
        return None
    return after
