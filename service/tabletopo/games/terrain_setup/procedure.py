"""The `terrain-setup` procedure."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tabletopo.battlefield import layout as documents
from tabletopo.battlefield.deriving import with_unstored_fields
from tabletopo.battlefield.scenarios import FittedScenario
from tabletopo.dice.hand import HandDice
from tabletopo.dice.stream import roll_stream
from tabletopo.faults import Refusal
from tabletopo.games.terrain_setup.options import SetupOptions, SetupRules
from tabletopo.games.terrain_setup.planning import plan_rules
from tabletopo.games.terrain_setup.view import DuePiece, OwedTrails, PieceForm, SetupState
from tabletopo.games.terrain_setup.work import move_work
from tabletopo.generator.edits.terms import GivenTerms
from tabletopo.generator.placers import finish, finishing_work, placer_for
from tabletopo.generator.reports import report_on, reporting_work
from tabletopo.generator.requests import Layout, LayoutRequest
from tabletopo.generator.straight_lines import check_length, finds_no_course, place_straight
from tabletopo.generator.v2 import control_points
from tabletopo.generator.versions import SEARCHING_GENERATOR
from tabletopo.jobs import Job
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.library import Library
from tabletopo.packs.rolling import Roll
from tabletopo.procedures.events import Event
from tabletopo.procedures.procedure import Choice, Opening, Procedure
from tabletopo.setup import moves, state
from tabletopo.setup.actions import ObjectiveAction, PlaceAction, RollAction, SetupAction, SkipAction, UndoAction
from tabletopo.setup.events import Completed, CrossingSited, ObjectivesRolled, Placed, Rolled, SetupEvent, Undone
from tabletopo.setup.standing import start_from
from tabletopo.setup.state import Setup
from tabletopo.setup.terms import BoardOptions, Terms

SetupOpening = Opening[SetupRules]


class TerrainSetup(Procedure[SetupOptions, SetupRules, Setup]):
    name = "terrain-setup"
    options_type = SetupOptions
    rules_type = SetupRules
    view_type = SetupState
    actions = SetupAction | ObjectiveAction
    events = SetupEvent

    def plan(self, options: SetupOptions, library: Library, limits: Limits, /) -> Job[SetupRules]:
        return plan_rules(options, library, limits)

    def start(self, rules: SetupRules, /) -> Setup:
        terms = _terms_of(rules)
        setup = start_from(terms, rules.standing) if rules.standing else state.start(terms)
        return replace(setup, review=bool(rules.review))

    def apply(self, setup: Setup, event: SetupEvent, /) -> Setup:
        return state.apply(setup, event)

    def shown(self, setup: Setup, event: Event, /) -> Event:
        whole = partial(with_unstored_fields, setup.terms.rules)
        match event:
            case Placed() | Completed():
                return event.but(pieces=[whole(piece) for piece in event.pieces])
            case CrossingSited():
                return event.but(piece=whole(event.piece))
            case Undone():
                return event.but(restored=[whole(piece) for piece in event.restored])
        return event

    def explained(self, before: Setup, event: SetupEvent, /) -> Undone | None:
        return moves.with_what_it_removes(before, event) if isinstance(event, Undone) else None

    def waiting_for(self, setup: Setup, /) -> list[int]:
        if setup.phase == "review":
            return [1, 2]
        return [] if setup.phase == "done" else [setup.waiting_for]

    def may_act(self, setup: Setup, seat: int, action: SetupAction | ObjectiveAction, /) -> bool:
        return seat in self.waiting_for(setup) or isinstance(action, UndoAction)

    def action_work(self, opening: SetupOpening, setup: Setup, action: SetupAction | ObjectiveAction, /) -> float:
        return move_work(opening.rules.generator, setup, action)

    def act(
        self,
        opening: SetupOpening,
        setup: Setup,
        seat: int,
        action: SetupAction | ObjectiveAction,
        hand: HandDice | None,
        /,
    ) -> Event:
        if isinstance(action, ObjectiveAction):
            return _act_on_control_points(opening, setup, action, hand)
        if setup.phase == "objectives" and isinstance(action, RollAction | SkipAction):
            return _act_on_control_points(opening, setup, action, hand)
        dice = hand or roll_stream(opening.key, len(setup.rolls))
        carry_out = partial(placer_for(opening.rules.generator).carry_out, setup, seat, key=opening.key, dice=dice)
        if isinstance(action, PlaceAction):
            return _place(opening.rules.generator, setup, action, carry_out)
        event = carry_out(action)
        if hand and isinstance(event, Rolled):
            return event.but(roll=event.roll.but(by_hand=True))
        return event

    def completion_work(self, opening: SetupOpening, setup: Setup, /) -> float:
        generator = opening.rules.generator
        terms = setup.terms
        if setup.is_full:
            return reporting_work(generator, terms)
        standing = opening.rules.standing
        if standing and not terms.quota_kinds:
            # Those pieces are in the way of the new ones, and their trails are laid again.
            terms = replace(terms, options=terms.options.but(rolls=terms.most_rolls + len(standing.pieces)))
        return finishing_work(placer_for(generator), terms) + reporting_work(generator, terms)

    def complete(self, opening: SetupOpening, setup: Setup, /) -> Completed:
        done = replace(setup, review=False)
        if not done.is_full:
            done = finish(placer_for(opening.rules.generator), done, opening.seed)
        return Completed(
            rolls=list(done.rolls),
            pieces=list(done.field.pieces),
            trails=list(done.field.trails),
            deviations=list(done.deviations),
            objectives=list(done.field.objectives) or None,
        )

    def choices(self, opening: SetupOpening, setup: Setup, finishes: list[Choice], /) -> list[Choice]:
        if setup.phase == "review":
            return finishes + _undoing(setup)
        if setup.phase == "objectives":
            suggestions = control_points.suggest(setup, opening.key)
        else:
            suggestions = placer_for(opening.rules.generator).suggest(setup, opening.key)
        choices = [
            Choice(id=suggestion.id, seat=setup.waiting_for, label=suggestion.label, action=suggestion.action)
            for suggestion in suggestions
        ]
        return choices + _undoing(setup) + finishes

    def view(self, opening: SetupOpening, setup: Setup, /) -> SetupState:
        owed = [OwedTrails(piece=piece, count=count) for piece, count in setup.owed.items()]
        return SetupState(
            phase=setup.phase,
            layout=layout_so_far(opening, setup),
            turns_left=0 if setup.completed else setup.turns_left,
            due=_due_piece(setup),
            proposal=with_unstored_fields(setup.terms.rules, setup.proposal.pieces[0]) if setup.proposal else None,
            owed=[] if setup.completed else owed,
            objectives_left=setup.objectives_left,
            hand_dice=opening.rules.hand_dice,
        )


def _terms_of(rules: SetupRules) -> Terms:
    theme_rules = ThemeRules(rules.book, rules.book.themes[rules.theme])
    chosen = tuple(rules.scenarios or ())
    given = rules.given_zones
    if given is None:
        return Terms(theme_rules, rules.board, chosen)
    drawn = FittedScenario(rules.board.scenario, tuple(given.zones), tuple(given.objectives))
    return GivenTerms(theme_rules, rules.board, chosen, drawn=drawn)


def _undoing(setup: Setup) -> list[Choice]:
    last_placer = moves.can_undo(setup)
    if last_placer is None:
        return []
    return [Choice(id="undo", seat=last_placer, label="Undo the last placement", action=UndoAction())]


def _place(generator: int, setup: Setup, action: PlaceAction, carry_out: Callable[[PlaceAction], SetupEvent]) -> Placed:
    if action.length:
        check_length(setup, action)
    if action.length and generator < SEARCHING_GENERATOR:
        # The first generator cannot bend a line to a length.
        placed = place_straight(setup, action, carry_out)
    else:
        placed = _place_by_any_course(setup, action, carry_out)
    assert isinstance(placed, Placed), "Placing causes nothing else."
    piece, *changed = placed.pieces
    return placed.but(pieces=[piece.with_own_data_of(action), *changed])


def _place_by_any_course(
    setup: Setup, action: PlaceAction, carry_out: Callable[[PlaceAction], SetupEvent]
) -> SetupEvent:
    try:
        return carry_out(action)
    except Refusal as refused:
        if not finds_no_course(refused):
            raise
        return place_straight(setup, action, carry_out)


def _act_on_control_points(
    opening: SetupOpening, setup: Setup, action: RollAction | ObjectiveAction | SkipAction, hand: HandDice | None
) -> Event:
    event = control_points.carry_out(setup, action, opening.key, hand or control_points.count_dice(opening.key))
    if hand and isinstance(event, ObjectivesRolled):
        return event.but(by_hand=True)
    return event


def _due_piece(setup: Setup) -> DuePiece | None:
    due = setup.due
    if due is None:
        return None
    kinds = setup.open_kinds()
    return DuePiece(
        roll=due.roll,
        kinds=kinds,
        forms=[form for kind in kinds for form in _forms_of(setup, due.roll, kind)],
        anchor=due.anchor,
        optional=bool(due.addition),
        short_only=due.short_only,
        longest_short=setup.field.board.longest / 2,
    )


def _forms_of(setup: Setup, roll: Roll | None, kind: str) -> list[PieceForm]:
    feature = setup.terms.rules[kind]
    allowed = state.open_variants(setup.terms, roll, kind)
    forms = [PieceForm(kind=kind, variant=each.id, name=each.name) for each in feature.variants if each.id in allowed]
    return forms or [PieceForm(kind=kind, variant=None, name=feature.name)]


def layout_so_far(opening: SetupOpening, setup: Setup) -> Layout:
    """It has no report on play until it is full, and no seed or link until the session is finished."""
    rules = opening.rules
    fields = setup.layout().fields_of(documents.Layout, generator=rules.generator, pack_version=rules.pack_version)
    layout = Layout(**fields).but(pack_id=rules.pack_id)
    if not setup.is_full:
        return layout
    layout = layout.but(play=report_on(rules.generator, setup))
    if setup.phase == "review" or not opening.seed:
        return layout
    link = _seeded_link(opening, setup) or f"/v1/sessions/{opening.id}/layout"
    return layout.but(seed=opening.seed, link=link)


def _seeded_link(opening: SetupOpening, setup: Setup) -> str | None:
    """Only a board that no player touched is that of its seed alone."""
    rules = opening.rules
    has_unsaved_pack = rules.inline_pack and not rules.pack_id
    if has_unsaved_pack or rules.standing or not setup.unplayed:
        return None
    request = LayoutRequest(
        **setup.terms.options.fields_of(BoardOptions),
        theme=rules.theme,
        seed=opening.seed,
        generator=rules.generator,
        pack_version=rules.pack_version,
        pack_id=rules.pack_id,
    )
    return request.link
