"""The moves of a terrain set-up. Each gives the event that it causes, or refuses with every fault."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import OPPOSITE
from tabletopo.battlefield.dressing import dressed, twin_piece, with_piece
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import TOUCH, gap, spot
from tabletopo.battlefield.pieces import Crossing, Deviation, DeviationRule, Piece, Trail
from tabletopo.battlefield.referee.lines import is_long, line_faults, open_sites
from tabletopo.battlefield.referee.placement import form_faults, piece_faults
from tabletopo.battlefield.referee.trails import trail_faults
from tabletopo.battlefield.referee.verdicts import count_faults, fault
from tabletopo.dice.stream import Dice
from tabletopo.faults import Fault, either, quoted, refusal, refuse_any
from tabletopo.packs.rolling import Roll
from tabletopo.procedures.setup import events as e
from tabletopo.procedures.setup.state import Due, Phase, Setup, open_variants, twin_id
from tabletopo.procedures.setup.terms import Terms

_NEXT: dict[Phase, str] = {
    "roll": "roll",
    "place": "place a piece",
    "consent": "agree to the long piece, or refuse it",
    "crossing": "site a crossing",
    "trails": "lay trails",
    "done": "do nothing more",
}


class Leeway(IntEnum):
    """How far the trail rules give way. Each step includes those before it."""

    NONE = 0
    LENGTH = 1
    DESTINATION = 2
    WAIVER = 3


CONCESSIONS: tuple[DeviationRule, ...] = ("trail-length", "trail-destination", "trail-waived")


def expect(state: Setup, phase: Phase) -> None:
    if state.phase != phase:
        raise refusal("illegal", f"It is time to {_NEXT[state.phase]}, not to {_NEXT[phase]}.", rule="phase")


def due_now(state: Setup) -> Due:
    expect(state, "place")
    return state.due or Due(None)


def throw(terms: Terms, index: int, used: Sequence[str], dice: Dice) -> Roll:
    """Roll on the theme's table until the stock can build the result."""
    table = terms.rules.table.id
    return terms.rules.roller.roll(
        table, dice, index, veto=lambda entry: None if terms.can_build(entry, used) else "stock"
    )


def roll(state: Setup, dice: Dice) -> e.Rolled:
    expect(state, "roll")
    return e.Rolled(roll=throw(state.terms, len(state.rolls), state.used, dice))


def check_kind(state: Setup, kind: str) -> None:
    if kind not in (kinds := state.open_kinds()):
        raise refusal("illegal", f"This turn can place {either(kinds)}, not {quoted(kind)}.", rule="kind", where="kind")


def place(state: Setup, piece: Piece, *, bridge: str | None = None, agreed: bool = False) -> e.Placed:
    """Place the piece that is due. `agreed` says that it comes with the other player's consent and crossing."""
    due, rules = due_now(state), state.terms.rules
    check_kind(state, piece.kind)
    piece = piece.but(
        id=state.next_id,
        roll_index=due.roll.index if due.roll else None,
        anchor=due.anchor or piece.anchor,
        consent=agreed and piece.consent,
    )
    refuse_any("illegal", form_faults(rules, piece))
    field = with_piece(state.field, piece, bridge)
    piece = field.pieces[-1]
    awaiting = [] if agreed else _steps(field, piece)
    faults = [*piece_faults(field, piece, field.pieces[:-1], awaiting), *_turn_faults(state, due, piece, awaiting)]
    if state.terms.copies == 2 and g.middle(piece.outline) != field.board.centre and not faults:
        others = field.pieces
        ids = {each.id: twin_id(each.id) for each in others}
        field = with_piece(field, twin_piece(field, piece, ids), bridge)
        faults += piece_faults(field, field.pieces[-1], field.pieces[:-1])
    refuse_any("illegal", faults)
    old = len(state.field.pieces)
    changed = [now for now, before in zip(field.pieces, state.field.pieces, strict=False) if now is not before]
    return e.Placed(pieces=[*field.pieces[old:], *changed], awaiting=awaiting)


def _steps(field: Battlefield, piece: Piece) -> list[e.Step]:
    line = field.rules[piece.kind].line
    if not (line and line.long and is_long(field.board, line, piece.path or ())):
        return []
    consent: list[e.Step] = ["consent"] if line.long.consent else []
    return [*consent, "crossing"] if "opponent" in line.long.crossings else consent


def _turn_faults(state: Setup, due: Due, piece: Piece, awaiting: list[e.Step]) -> Iterator[Fault]:
    """What is wrong with a piece for this turn, though it might be legal on another."""
    forms = open_variants(state.terms, due.roll, piece.kind)
    if forms and piece.variant not in forms and state.terms.rules[piece.kind].variant(piece.variant):
        yield fault("variant", piece.id, f"The dice gave {either(forms)}, not {piece.variant}.")
    if due.short_only and "consent" in awaiting:
        length, half = g.length(piece.path or ()), state.field.board.longest / 2
        message = f"{piece.title} is {length:g} in long; consent was refused, so it may be {half:g} in."
        yield fault("consent", piece.id, message, length, half)
    line = state.terms.rules[piece.kind].line
    if "crossing" in awaiting and line and line.crossings and not open_sites(piece, line.crossings):
        yield fault("crossing-site", piece.id, f"{piece.title} leaves the other player no place for a crossing.")
    if (source := state.field.piece(due.anchor)) and piece.path:
        away = min(gap(source.shape, spot(end)) for end in (piece.path[0], piece.path[-1]))
        if away > TOUCH:
            yield fault(
                "ends", piece.id, f"{piece.title} starts {away:g} in from {source.title}; it must touch it.", away, 0
            )


def answer(state: Setup, *, agree: bool) -> e.ConsentAnswered:
    expect(state, "consent")
    return e.ConsentAnswered(agree=agree)


def proposed(state: Setup) -> Piece:
    """The long piece that awaits the other player's crossing."""
    expect(state, "crossing")
    return (state.proposal.pieces if state.proposal else [])[0]


def site_crossing(state: Setup, crossing: Crossing) -> e.CrossingSited:
    piece, rules = proposed(state), state.terms.rules
    piece = piece.but(crossings=[*piece.crossings, crossing])
    refuse_any("illegal", form_faults(rules, piece))
    field = state.field.with_pieces(piece)
    if line := rules[piece.kind].line:
        refuse_any("illegal", line_faults(field, piece, line, ()))
    return e.CrossingSited(piece=dressed(rules, piece, {other.id: other for other in field.pieces}))


def skip(state: Setup, *, room_found: bool) -> e.Skipped:
    due = due_now(state)
    if due.addition:
        return e.Skipped()
    kinds = either(state.open_kinds())
    if room_found:
        raise refusal("illegal", f"There is room for {kinds}, so it must be placed.", rule="no-room")
    return e.Skipped(
        deviations=[Deviation(rule="no-room", message=f"No room was found for {kinds} on turn {state.turn + 1}.")]
    )


def owing(state: Setup, source_id: str, count: int) -> Piece:
    """The piece whose `count` trails are about to be laid."""
    expect(state, "trails")
    owed, source = state.owed, state.field.piece(source_id)
    if source is None or source_id not in owed:
        message = f"Trails are still owed by {either(owed)}, not by {quoted(source_id)}."
        raise refusal("illegal", message, rule="trail-source", where="from")
    refuse_any(
        "illegal",
        count_faults("trail-count", source_id, source.title, count, owed[source_id], owed[source_id], "trails"),
    )
    return source


def next_trail_id(field: Battlefield) -> str:
    return f"t{sum(not trail.id.endswith('m') for trail in field.trails) + 1}"


def with_trail(state: Setup, trail: Trail) -> Setup:
    """The state with one more trail on the board, and on a symmetric board its twin."""
    trails = [trail]
    if state.terms.copies == 2:
        to = OPPOSITE[trail.to] if trail.to in OPPOSITE else twin_id(trail.to)
        path = tuple(state.field.board.opposite(point) for point in trail.path)
        trails.append(trail.but(id=twin_id(trail.id), source=twin_id(trail.source), to=to, path=path))
    return replace(state, field=state.field.with_trails(*trails))


def lay(state: Setup, source_id: str, trails: Sequence[tuple[Trail | None, Leeway]]) -> e.TrailsLaid:
    """Lay all of one piece's trails. None waives one. Each comes with the leeway that a search showed it to need."""
    source, before = owing(state, source_id, len(trails)), len(state.field.trails)
    faults: list[Fault] = []
    deviations: list[Deviation] = []
    for trail, leeway in trails:
        allowed = CONCESSIONS[:leeway]
        if trail is None:
            reason = "none fits" if "trail-waived" in allowed else "one can still be laid"
            found = [fault("trail-waived", source.id, f"A trail of {source.title} is waived, and {reason}.")]
        else:
            found = list(trail_faults(state.field, trail, state.field.trails))
            state = with_trail(state, trail)
        faults += [each for each in found if each.rule not in allowed]
        for rule, each in ((rule, each) for rule in allowed for each in found if each.rule == rule):
            owners = [source.id, twin_id(source.id)][: state.terms.copies]
            deviations += [Deviation(rule=rule, piece=owner, message=each.message) for owner in owners]
    refuse_any("illegal", faults)
    return e.TrailsLaid(source=source.id, trails=list(state.field.trails[before:]), deviations=deviations)


def can_undo(state: Setup) -> int | None:
    """The seat that may undo, if any."""
    return state.history[-1].placer if state.history and state.phase != "done" else None


def undo(state: Setup, seat: int) -> e.Undone:
    if can_undo(state) != seat:
        raise refusal(
            "illegal", "A seat can undo only its own last placement, and only until the next roll.", rule="undo"
        )
    return e.Undone()
