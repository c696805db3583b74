"""A terrain set-up at one moment, and how each event moves it on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout, layout_of
from tabletopo.battlefield.pieces import Deviation, Piece
from tabletopo.battlefield.referee.trails import mouths
from tabletopo.model import Named
from tabletopo.packs.features import kind_of, kinds_of
from tabletopo.packs.rolling import Roll
from tabletopo.procedures.events import FinishAsked
from tabletopo.procedures.setup import events as e
from tabletopo.procedures.setup.terms import Terms

Phase = Annotated[
    Literal["roll", "place", "consent", "crossing", "trails", "done"],
    Named("SetupPhase", "What a terrain set-up is waiting for."),
]


@dataclass(frozen=True)
class Due:
    """The piece that must be placed next."""

    roll: Roll | None
    addition: str | None = None
    """The kind of an optional piece that starts from `anchor`."""
    anchor: str | None = None
    short_only: bool = False


@dataclass(frozen=True)
class Setup:
    terms: Terms
    field: Battlefield
    rolls: tuple[Roll, ...] = ()
    deviations: tuple[Deviation, ...] = ()
    due: Due | None = None
    proposal: e.Placed | None = None
    turn: int = 0
    """The turns that have ended, of placing and of trails."""
    used: tuple[str, ...] = ()
    """The kinds taken from the stock."""
    trailed: tuple[str, ...] = ()
    history: tuple["Setup", ...] = ()
    """The moments to which undo can return, oldest first."""
    finishing: tuple[int, ...] = ()
    completed: bool = False
    unplayed: bool = False
    """Whether the placer completed it before any player had rolled or placed."""

    @property
    def count(self) -> int | None:
        """How many rolls or pieces the board takes. A quota's is unknown until it is rolled."""
        return self.rolls[0].total if self.terms.quota_kinds and self.rolls else self.terms.options.rolls

    @property
    def turns_left(self) -> int:
        """The turns of placing still to end, this one included."""
        return 1 if self.count is None else max(0, self.terms.turns(self.count) - self.turn)

    @property
    def phase(self) -> Phase:
        if self.completed:
            return "done"
        if self.proposal:
            return self.proposal.awaiting[0]
        if self.due:
            return "place"
        if self.turns_left:
            return "roll"
        return "trails" if self.owed else "done"

    @property
    def placer(self) -> int:
        """The seat whose turn it is."""
        return self.turn % 2 + 1

    @property
    def waiting_for(self) -> int:
        return 3 - self.placer if self.proposal else self.placer

    @property
    def next_id(self) -> str:
        return piece_id(self.turn, added=bool(self.due and self.due.addition))

    @property
    def owed(self) -> dict[str, int]:
        """How many trails each piece still owes."""
        waiting = (piece for piece in self.field.pieces if piece.id not in self.trailed and not piece.twin_of)
        return {piece.id: count for piece in waiting if (count := self.trails_of(piece))}

    def trails_of(self, piece: Piece) -> int:
        if not self.terms.rules.theme.trails:
            return 0
        if not self.terms.rules[piece.kind].area:
            return len(mouths(self.terms.rules, piece))
        return rolled_trails(None if piece.roll_index is None else self.rolls[piece.roll_index])

    def open_kinds(self) -> list[str]:
        """What the placer may choose from."""
        if self.due is None:
            return []
        if self.due.addition:
            return [self.due.addition]
        if self.terms.quota_kinds:
            count = self.count or 0
            return [kind for kind in self.terms.quota_kinds if self.terms.splits(count, (*self.used, kind))]
        kinds = stocked_kinds(self.terms, self.due.roll, self.used)
        return [kind for kind in kinds if not self.terms.rules[kind].band or self.anchors(kind)]

    def anchors(self, kind: str) -> list[Piece]:
        """The pieces that a band of this kind could still surround."""
        band = self.terms.rules[kind].band
        taken = [piece.anchor for piece in self.field.pieces if piece.kind == kind]
        around = kinds_of(band.around) if band else []
        return [piece for piece in self.field.pieces if piece.kind in around and piece.id not in taken]

    def layout(self) -> Layout:
        return layout_of(self.field, self.rolls, self.deviations, done=self.phase == "done")


def piece_id(turn: int, *, added: bool = False) -> str:
    return f"p{turn + 1}{'a' if added else ''}"


def twin_id(one: str) -> str:
    """The id of a piece's or a trail's mirror image."""
    return one.removesuffix("m") if one.endswith("m") else one + "m"


def rolled_trails(roll: Roll | None) -> int:
    found = roll.follow_up("trails") if roll else None
    return (found.total or 0) if found else 0


def stocked_kinds(terms: Terms, roll: Roll | None, used: Sequence[str]) -> list[str]:
    return [kind for kind in (roll.entry.kinds if roll else ()) if terms.stock.left(kind, used) >= terms.copies]


def open_variants(terms: Terms, roll: Roll | None, kind: str) -> list[str]:
    """A feature's forms: those that the roll's follow-ups name, or else all."""
    forms = [variant.id for variant in terms.rules[kind].variants]
    entries = [roll.entry, *(each.entry for each in roll.follow_ups if each.entry)] if roll else []
    return [form for form in forms if any(form in entry.variants for entry in entries)] or forms


def addition(terms: Terms, roll: Roll | None, used: Sequence[str], turns_after: int) -> str | None:
    """The optional piece that a roll allows, if the stock can spare it."""
    for kind in (kind_of(each.adds) for each in (roll.follow_ups if roll else ()) if each.adds):
        if terms.stock.left(kind, used) >= terms.copies:
            return kind if terms.placements_left([*used, *[kind] * terms.copies]) >= turns_after else None
    return None


def start(terms: Terms) -> Setup:
    state = Setup(terms, terms.empty_field)
    return replace(state, due=Due(None)) if terms.quota_kinds and state.count else state


def apply(state: Setup, event: e.SetupEvent) -> Setup:
    """The state after an event that `moves` gave, now or in any earlier release."""
    match event:
        case e.Rolled():
            return replace(state, rolls=(*state.rolls, event.roll), due=Due(event.roll), history=())
        case e.Placed():
            return _settle(_remembered(state), event)
        case e.ConsentAnswered() | e.CrossingSited():
            return _answered(state, event)
        case e.Skipped():
            return _end_turn(replace(_remembered(state), deviations=(*state.deviations, *event.deviations)))
        case e.TrailsLaid():
            return replace(
                _remembered(state),
                field=state.field.with_trails(*event.trails),
                deviations=(*state.deviations, *event.deviations),
                trailed=(*state.trailed, event.source),
                turn=state.turn + 1,
            )
        case e.Undone():
            return replace(state.history[-1], history=state.history[:-1], finishing=state.finishing)
        case FinishAsked():
            return replace(state, finishing=(*state.finishing, event.seat or 0))
        case e.Completed():
            field = replace(state.field, pieces=tuple(event.pieces), trails=tuple(event.trails))
            unplayed = not (state.rolls or state.turn or state.proposal)
            rolls, deviations = tuple(event.rolls), tuple(event.deviations)
            return Setup(state.terms, field, rolls, deviations, completed=True, unplayed=unplayed)


def _remembered(state: Setup) -> Setup:
    return replace(state, history=(*state.history, replace(state, history=())))


def _answered(state: Setup, event: e.ConsentAnswered | e.CrossingSited) -> Setup:
    if state.proposal is None or state.due is None:
        raise ValueError("The log answers a proposal that was not made.")
    piece, *others = state.proposal.pieces
    if isinstance(event, e.ConsentAnswered) and not event.agree:
        return replace(state, proposal=None, due=replace(state.due, short_only=True), history=state.history[:-1])
    piece = event.piece if isinstance(event, e.CrossingSited) else piece.but(consent=True)
    return _settle(state, state.proposal.but(pieces=[piece, *others], awaiting=state.proposal.awaiting[1:]))


def _settle(state: Setup, placed: e.Placed) -> Setup:
    if placed.awaiting:
        return replace(state, proposal=placed)
    used = (*state.used, *(piece.kind for piece in placed.pieces if not state.field.piece(piece.id)))
    state = replace(state, field=state.field.with_pieces(*placed.pieces), used=used, proposal=None)
    roll = state.due.roll if state.due and not state.due.addition else None
    if kind := addition(state.terms, roll, used, state.turns_left - 1):
        return replace(state, due=Due(roll, kind, placed.pieces[0].id))
    return _end_turn(state)


def _end_turn(state: Setup) -> Setup:
    again = state.terms.quota_kinds and state.turns_left > 1
    return replace(state, turn=state.turn + 1, due=Due(state.rolls[0] if state.rolls else None) if again else None)
