"""A terrain set-up at one moment, and how each event moves it on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout, layout_of
from tabletopo.battlefield.pieces import Deviation, Piece
from tabletopo.battlefield.referee.trails import mouths
from tabletopo.model import Named
from tabletopo.packs.features import kind_of, kinds_of
from tabletopo.packs.rolling import Roll
from tabletopo.setup.events import (
    Completed,
    ConsentAnswered,
    CrossingSited,
    ObjectivePlaced,
    ObjectivesRolled,
    Placed,
    Rolled,
    SetupEvent,
    Skipped,
    TrailsLaid,
    Undone,
)
from tabletopo.setup.terms import Terms

Phase = Annotated[
    Literal["roll", "place", "consent", "crossing", "trails", "objectives", "review", "done"],
    Named("SetupPhase", "What a terrain set-up is waiting for."),
]

TWIN_SUFFIX = "m"
"""Ends the id of a mirror image on a symmetric board."""


@dataclass(frozen=True)
class Due:
    """The piece that must be placed next."""

    roll: Roll | None
    """None where the options gave a quota's count, so that nothing was rolled."""
    addition: str | None = None
    """The kind of an optional piece that starts from `anchor`."""
    anchor: str | None = None
    short_only: bool = False
    """Whether the other player has refused a long one."""


@dataclass(frozen=True)
class Setup:
    terms: Terms
    field: Battlefield
    rolls: tuple[Roll, ...] = ()
    deviations: tuple[Deviation, ...] = ()
    due: Due | None = None
    proposal: Placed | None = None
    """A long piece that waits for the other player."""
    turn: int = 0
    """The turns that have ended, of placing, of trails and of control points."""
    used: tuple[str, ...] = ()
    """The kinds taken from the stock."""
    trailed: tuple[str, ...] = ()
    """The ids of the pieces whose trails are laid."""
    objectives_left: int | None = None
    """The control points still to place, once their number is rolled."""
    numbers_skipped: int = 0
    """How far the numbers in new pieces' ids run ahead of their turns, on a board that did not start empty."""
    given_trails: Mapping[str, int] | None = None
    """On such a board: how many trails each piece owes that no roll called for."""
    history: tuple["Setup", ...] = ()
    """The moments to which undo can return, oldest first."""
    review: bool = False
    """Whether a full board waits for the players to accept it."""
    completed: bool = False
    unplayed: bool = False
    """Whether the placer completed it before any player had rolled or placed."""

    @property
    def count(self) -> int | None:
        """How many rolls or pieces the board takes. A quota's is unknown until it is rolled."""
        if self.terms.quota_kinds and self.rolls:
            return self.rolls[0].total
        return self.terms.options.rolls

    @property
    def turns_left(self) -> int:
        """The turns of placing still to end, this one included."""
        if self.count is None:
            return 1
        return max(0, self.terms.turns(self.count) - self.turn)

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
        if any(self._owing()):
            return "trails"
        has_control_points = self.field.scenario is not None and self.field.scenario.control_points is not None
        if has_control_points and self.objectives_left != 0:
            return "objectives"
        return "review" if self.review else "done"

    @property
    def is_full(self) -> bool:
        """Whether nothing is left to place."""
        return self.phase in ("review", "done")

    @property
    def placing_seat(self) -> int:
        """The seat whose turn it is."""
        return self.turn % 2 + 1

    @property
    def waiting_for(self) -> int:
        """The seat that must act next."""
        opponent = 2 if self.placing_seat == 1 else 1
        return opponent if self.proposal else self.placing_seat

    @property
    def next_id(self) -> str:
        return self.id_at(self.turn, added=bool(self.due and self.due.addition))

    def id_at(self, turn: int, *, added: bool = False) -> str:
        return piece_id(turn + self.numbers_skipped, added=added)

    @property
    def owed(self) -> dict[str, int]:
        """How many trails each piece still owes."""
        return dict(self._owing())

    def _owing(self) -> Iterator[tuple[str, int]]:
        for piece in self.field.pieces:
            if piece.id in self.trailed or piece.twin_of:
                continue
            if count := self.trails_of(piece):
                yield piece.id, count

    def trails_of(self, piece: Piece) -> int:
        """How many trails a piece has in all: as rolled for an area, and one from each bank for a line."""
        rules = self.terms.rules
        if not rules.theme.trails:
            return 0
        if not rules[piece.kind].area:
            return len(mouths(rules, piece))
        if piece.roll_index is None:
            return (self.given_trails or {}).get(piece.id, 0)
        return rolled_trails(self.rolls[piece.roll_index])

    def open_kinds(self) -> list[str]:
        """What the placing seat may choose from."""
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
        return layout_of(self.field, self.rolls, self.deviations, done=self.is_full)


def piece_id(turn: int, *, added: bool = False) -> str:
    """The first turn places p1. An optional piece that it adds is p1a."""
    suffix = "a" if added else ""
    return f"p{turn + 1}{suffix}"


def twin_id(original: str) -> str:
    """The id of a piece's or a trail's mirror image."""
    if original.endswith(TWIN_SUFFIX):
        return original.removesuffix(TWIN_SUFFIX)
    return original + TWIN_SUFFIX


def rolled_trails(roll: Roll | None) -> int:
    """How many trails a roll's follow-up gave, if it has one."""
    follow_up = roll.follow_up("trails") if roll else None
    if follow_up is None:
        return 0
    return follow_up.total or 0


def stocked_kinds(terms: Terms, roll: Roll | None, used: Sequence[str]) -> list[str]:
    """The kinds that a roll offers and that the stock still has."""
    if roll is None:
        return []
    return terms.kinds_allowed(roll.entry, roll.index, used)


def open_variants(terms: Terms, roll: Roll | None, kind: str) -> list[str]:
    """A feature's variants: those that the roll or its follow-ups name, or else all."""
    variants = [variant.id for variant in terms.rules[kind].variants]
    if roll is None:
        return variants
    entries = [roll.entry] + [follow_up.entry for follow_up in roll.follow_ups if follow_up.entry]
    named = [variant for variant in variants if any(variant in entry.variants for entry in entries)]
    return named or variants


def addition(terms: Terms, roll: Roll | None, used: Sequence[str], turns_after: int) -> str | None:
    """The kind of the optional piece that a roll allows, if the stock can spare it from the turns still to come."""
    if roll is None:
        return None
    offered = [kind_of(follow_up.adds) for follow_up in roll.follow_ups if follow_up.adds]
    kind = next((kind for kind in offered if terms.in_stock(kind, used)), None)
    if kind is None:
        return None
    used_after = list(used) + [kind] * terms.copies
    return kind if terms.placements_left(used_after) >= turns_after else None


def start(terms: Terms) -> Setup:
    """An empty board. Where the options give a quota's count there is nothing to roll, and a piece is due at once."""
    state = Setup(terms, terms.empty_field)
    if terms.quota_kinds and state.count:
        return replace(state, due=Due(None))
    return state


def apply(state: Setup, event: SetupEvent) -> Setup:
    """The state after an event that `moves` gave, now or in any earlier release."""
    match event:
        case Rolled():
            return replace(state, rolls=(*state.rolls, event.roll), due=Due(event.roll), history=())
        case Placed():
            return _settle(_with_undo_point(state), event)
        case ConsentAnswered() | CrossingSited():
            return _answered(state, event)
        case Skipped():
            skipped = replace(_with_undo_point(state), deviations=(*state.deviations, *event.deviations))
            return _end_objective_turn(skipped) if state.objectives_left else _end_turn(skipped)
        case TrailsLaid():
            return replace(
                _with_undo_point(state),
                field=state.field.with_trails(*event.trails),
                deviations=(*state.deviations, *event.deviations),
                trailed=(*state.trailed, event.source),
                turn=state.turn + 1,
            )
        case ObjectivesRolled():
            return replace(state, objectives_left=event.count, history=())
        case ObjectivePlaced():
            field = replace(state.field, objectives=(*state.field.objectives, event.objective))
            return _end_objective_turn(replace(_with_undo_point(state), field=field))
        case Undone():
            return replace(state.history[-1], history=state.history[:-1])
        case Completed():
            return Setup(
                terms=state.terms,
                field=replace(
                    state.field,
                    pieces=tuple(event.pieces),
                    trails=tuple(event.trails),
                    objectives=tuple(event.objectives or ()),
                ),
                rolls=tuple(event.rolls),
                deviations=tuple(event.deviations),
                completed=True,
                unplayed=not (state.rolls or state.turn or state.proposal),
            )


def _with_undo_point(state: Setup) -> Setup:
    moment = replace(state, history=())
    return replace(state, history=(*state.history, moment))


def _answered(state: Setup, event: ConsentAnswered | CrossingSited) -> Setup:
    """The state after the other player has taken the next step of a proposal."""
    if state.proposal is None or state.due is None:
        raise ValueError("The log answers a proposal that was not made.")
    if isinstance(event, ConsentAnswered) and not event.agree:
        return replace(state, proposal=None, due=replace(state.due, short_only=True), history=state.history[:-1])
    piece, *others = state.proposal.pieces
    piece = event.piece if isinstance(event, CrossingSited) else piece.but(consent=True)
    return _settle(state, state.proposal.but(pieces=[piece, *others], awaiting=state.proposal.awaiting[1:]))


def _settle(state: Setup, placed: Placed) -> Setup:
    """Stand the pieces on the board, unless they still wait for the other player."""
    if placed.awaiting:
        return replace(state, proposal=placed)
    new_kinds = [piece.kind for piece in placed.pieces if state.field.piece(piece.id) is None]
    state = replace(state, field=state.field.with_pieces(*placed.pieces), used=(*state.used, *new_kinds), proposal=None)
    if state.due and not state.due.addition:
        optional_kind = addition(state.terms, state.due.roll, state.used, state.turns_left - 1)
        if optional_kind:
            return replace(state, due=Due(state.due.roll, addition=optional_kind, anchor=placed.pieces[0].id))
    return _end_turn(state)


def _end_turn(state: Setup) -> Setup:
    """A quota's one roll serves every turn, so its next piece is due at once."""
    due = None
    if state.terms.quota_kinds and state.turns_left > 1:
        due = Due(state.rolls[0] if state.rolls else None)
    return replace(state, turn=state.turn + 1, due=due)


def _end_objective_turn(state: Setup) -> Setup:
    return replace(state, turn=state.turn + 1, objectives_left=(state.objectives_left or 1) - 1)
