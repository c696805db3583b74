"""The moves of a terrain set-up, but for laying trails. Each gives the event that it causes, or refuses."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from tabletopo.battlefield import geometry
from tabletopo.battlefield.deriving import twin_piece, with_derived_fields, with_piece
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import TOUCH, gap, point_shape
from tabletopo.battlefield.pieces import Crossing, Piece
from tabletopo.battlefield.referee.crossings import open_sites
from tabletopo.battlefield.referee.forms import form_faults
from tabletopo.battlefield.referee.lines import is_long, line_faults
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import deviation_for, fault, illegal
from tabletopo.battlefield.referee.whole import obstruction_faults
from tabletopo.dice.stream import Dice
from tabletopo.faults import MOST_FAULTS, Fault, either, quoted, refuse_any
from tabletopo.packs.rolling import RerollReason, Roll
from tabletopo.packs.tables import Entry
from tabletopo.setup.events import ConsentAnswered, CrossingSited, Placed, RemovedItems, Rolled, Skipped, Step, Undone
from tabletopo.setup.state import Due, Phase, Setup, open_variants, twin_id
from tabletopo.setup.terms import Terms

_TASK_OF_PHASE: dict[Phase, str] = {
    "roll": "roll",
    "place": "place a piece",
    "consent": "agree to the long piece, or refuse it",
    "crossing": "site a crossing",
    "trails": "lay trails",
    "objectives": "place control points",
    "review": "finish, or undo",
    "done": "do nothing more",
}


def check_phase(state: Setup, phase: Phase) -> None:
    """Refuse a move that belongs to another phase."""
    if state.phase != phase:
        raise illegal(Rule.PHASE, None, f"It is time to {_TASK_OF_PHASE[state.phase]}, not to {_TASK_OF_PHASE[phase]}.")


def due_now(state: Setup) -> Due:
    """The piece to place. Refuses in any other phase."""
    check_phase(state, "place")
    return state.due or Due(None)


def throw(terms: Terms, index: int, used: Sequence[str], dice: Dice) -> Roll:
    """Roll on the theme's table until the stock can build the result, and the theme's counts allow it."""

    def reason_to_reroll(entry: Entry) -> RerollReason | None:
        if terms.can_build(entry, index, used):
            return None
        kinds = [kind for kind in entry.kinds if not terms.rules[kind].band]
        is_at_hand = any(terms.stock.left(kind, used) >= terms.copies for kind in kinds)
        return "count" if terms.rules.theme.table and is_at_hand else "stock"

    return terms.rules.roller.roll(terms.rules.table.id, dice, index, veto=reason_to_reroll)


def roll(state: Setup, dice: Dice) -> Rolled:
    check_phase(state, "roll")
    return Rolled(roll=throw(state.terms, len(state.rolls), state.used, dice))


def check_kind(state: Setup, kind: str) -> None:
    """Refuse a kind that this turn cannot place."""
    kinds = state.open_kinds()
    if kind not in kinds:
        raise illegal(Rule.KIND, "kind", f"This turn can place {either(kinds)}, not {quoted(kind)}.")


def place(state: Setup, piece: Piece, *, bridge: str | None = None, agreed: bool = False) -> Placed:
    """Place the piece that is due. `agreed` says that it comes with the other player's consent and crossing."""
    due = due_now(state)
    check_kind(state, piece.kind)
    piece = piece.but(
        id=state.next_id,
        roll_index=due.roll.index if due.roll else None,
        anchor=due.anchor or piece.anchor,
        consent=agreed and piece.consent,
    )
    refuse_any("illegal", form_faults(state.terms.rules, piece))

    field = with_piece(state.field, piece, bridge)
    *others, piece = field.pieces
    awaiting = [] if agreed else _opponent_steps(field, piece)
    faults = chain(piece_faults(field, piece, others, awaiting), _turn_faults(state, due, piece, awaiting))
    refuse_any("illegal", islice(faults, MOST_FAULTS))

    # A piece on the very centre of a symmetric board is its own twin.
    if state.terms.copies == 2 and geometry.middle(piece.outline) != field.board.centre:
        field = _with_twin(field, piece, bridge)
    refuse_any("illegal", obstruction_faults(field))
    refuse_any("illegal", state.terms.stock.crossing_faults(field.pieces, state.field.pieces))
    return Placed(pieces=_added_and_changed(state.field, field), awaiting=awaiting)


def _with_twin(field: Battlefield, piece: Piece, bridge: str | None) -> Battlefield:
    twin_ids = {other.id: twin_id(other.id) for other in field.pieces}
    field = with_piece(field, twin_piece(field.board, piece, twin_ids), bridge)
    *others, twin = field.pieces
    refuse_any("illegal", piece_faults(field, twin, others))
    return field


def _added_and_changed(before: Battlefield, after: Battlefield) -> list[Piece]:
    added = after.pieces[len(before.pieces) :]
    changed = [new for old, new in zip(before.pieces, after.pieces, strict=False) if new is not old]
    return [*added, *changed]


def _opponent_steps(field: Battlefield, piece: Piece) -> list[Step]:
    """What the other player must do before a piece stands."""
    line = field.rules[piece.kind].line
    if not (line and line.long and is_long(field.board, line, piece.path or ())):
        return []
    steps: list[Step] = []
    if line.long.consent:
        steps.append("consent")
    if "opponent" in line.long.crossings:
        steps.append("crossing")
    return steps


def _turn_faults(state: Setup, due: Due, piece: Piece, awaiting: list[Step]) -> Iterator[Fault]:
    """What is wrong with a piece for this turn, though it might be legal on another."""
    feature = state.terms.rules[piece.kind]
    variants = open_variants(state.terms, due.roll, piece.kind)
    if feature.variant(piece.variant) and piece.variant not in variants:
        yield fault(Rule.VARIANT, piece.id, f"The dice gave {either(variants)}, not {piece.variant}.")

    if due.short_only and "consent" in awaiting:
        length = geometry.length(piece.path or ())
        half = state.field.board.longest / 2
        message = f"{piece.title} is {length:g} in long; consent was refused, so it may be {half:g} in."
        yield fault(Rule.CONSENT, piece.id, message, length, half)

    crossing_rule = feature.line.crossings if feature.line else None
    if "crossing" in awaiting and crossing_rule and not open_sites(piece, crossing_rule):
        yield fault(Rule.CROSSING_SITE, piece.id, f"{piece.title} leaves the other player no place for a crossing.")

    if "crossing" in awaiting and not state.terms.stock.crossings_at_hand(piece.kind, (*state.field.pieces, piece)):
        yield fault(Rule.STOCK, piece.id, f"{piece.title} is long, and the stock has no crossing left for it.")

    source = state.field.piece(due.anchor)
    if source and piece.path:
        away = min(gap(source.shape, point_shape(piece.path[0])), gap(source.shape, point_shape(piece.path[-1])))
        if away > TOUCH:
            message = f"{piece.title} starts {away:g} in from {source.title}; it must touch it."
            yield fault(Rule.ENDS, piece.id, message, away, 0)


def answer(state: Setup, *, agree: bool) -> ConsentAnswered:
    check_phase(state, "consent")
    return ConsentAnswered(agree=agree)


def proposed(state: Setup) -> Piece:
    """The long piece that awaits the other player's crossing. Refuses in any other phase."""
    check_phase(state, "crossing")
    assert state.proposal is not None, "Only a proposal leads to this phase."
    return state.proposal.pieces[0]


def site_crossing(state: Setup, crossing: Crossing) -> CrossingSited:
    rules = state.terms.rules
    piece = proposed(state)
    piece = piece.but(crossings=[*piece.crossings, crossing])
    refuse_any("illegal", form_faults(rules, piece))
    field = state.field.with_pieces(piece)
    if line := rules[piece.kind].line:
        refuse_any("illegal", line_faults(field, piece, line, awaiting=()))
    refuse_any("illegal", state.terms.stock.crossing_faults(field.pieces, state.field.pieces))
    pieces_by_id = {other.id: other for other in field.pieces}
    return CrossingSited(piece=with_derived_fields(rules, piece, pieces_by_id))


def skip(state: Setup, *, room_found: bool, kind: str | None = None) -> Skipped:
    """Decline an optional piece, or go without one for which a placer found no room.

    `kind` is the one that the placer tried, unless it tried all that are open.
    """
    if due_now(state).addition:
        return Skipped()
    kinds = kind or either(state.open_kinds())
    if room_found:
        raise illegal(Rule.NO_ROOM, None, f"There is room for {kinds}, so it must be placed.")
    no_room = fault(Rule.NO_ROOM, None, f"No room was found for {kinds} on turn {state.turn + 1}.")
    return Skipped(deviations=[deviation_for(no_room)])


def can_undo(state: Setup) -> int | None:
    """The seat that may undo, if any."""
    if not state.history or state.phase == "done":
        return None
    return state.history[-1].placing_seat


def undo(state: Setup, seat: int) -> Undone:
    if can_undo(state) != seat:
        raise illegal(Rule.UNDO, None, "A seat can undo only its own last placement, and only until the next roll.")
    return Undone()


def with_what_it_removes(state: Setup, undone: Undone) -> Undone:
    """`state` is that before the undo."""
    earlier = state.history[-1]
    earlier_pieces = {piece.id: piece for piece in earlier.field.pieces}
    proposed_pieces = state.proposal.pieces if state.proposal else []
    removed = RemovedItems(
        pieces=[piece.id for piece in (*state.field.pieces, *proposed_pieces) if piece.id not in earlier_pieces],
        trails=[trail.id for trail in state.field.trails[len(earlier.field.trails) :]],
        objectives=[objective.id for objective in state.field.objectives[len(earlier.field.objectives) :]],
        deviations=list(state.deviations[len(earlier.deviations) :]),
    )
    restored = [old for old, new in zip(earlier.field.pieces, state.field.pieces, strict=False) if old is not new]
    return undone.but(removed=removed, restored=restored)
