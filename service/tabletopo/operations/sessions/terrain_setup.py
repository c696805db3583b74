"""The `terrain-setup` procedure."""

from typing import ClassVar

from tabletopo.battlefield import layout as documents
from tabletopo.battlefield.field import Battlefield
from tabletopo.dice.hand import HandDice
from tabletopo.dice.stream import roll_stream
from tabletopo.faults import Fault, refusal, refuse_any
from tabletopo.generator.assisting import carry_out
from tabletopo.generator.placer import complete
from tabletopo.generator.requests import Layout, LayoutRequest, check_generator
from tabletopo.generator.suggesting import suggest
from tabletopo.limits import Limits
from tabletopo.operations.sessions.documents import Choice, DuePiece, OwedTrails, SetupState
from tabletopo.operations.sessions.procedure import Opening, Procedure, Rules, SessionOptions
from tabletopo.packs.catalogue import Catalogue, ThemeRules
from tabletopo.procedures.events import Event
from tabletopo.procedures.setup import moves, state
from tabletopo.procedures.setup.actions import SetupAction, UndoAction
from tabletopo.procedures.setup.events import Completed, Rolled, SetupEvent
from tabletopo.procedures.setup.state import Setup
from tabletopo.procedures.setup.terms import BoardOptions, Terms, agree_terms


class TerrainSetup(Procedure[Setup]):
    options: ClassVar = {*BoardOptions.model_fields, "theme", "generator", "hand_dice"}
    actions = SetupAction

    def rules(self, options: SessionOptions, catalogue: Catalogue, field: Battlefield | None, limits: Limits) -> Rules:
        if options.theme is None:
            raise refusal("invalid", "options.theme is required.", rule="missing-field", where="options.theme")
        asked = {"balance": options.balance, "symmetry": options.symmetry != "none"}
        refuse_any(
            "invalid",
            (
                Fault(
                    rule="invalid-field",
                    where=f"options.{name}",
                    message=f"Players place the pieces, so a session has no {name}.",
                )
                for name in asked
                if asked[name]
            ),
        )
        check_generator(options.generator)
        terms = agree_terms(catalogue.rules(options.theme), options, limits)
        return Rules(
            book=terms.rules.book, theme=terms.rules.theme.id, generator=options.generator, board=terms.options
        )

    def start(self, rules: Rules) -> Setup:
        return state.start(
            Terms(ThemeRules(rules.book, rules.book.themes[rules.theme or ""]), rules.board or BoardOptions())
        )

    def apply(self, setup: Setup, event: SetupEvent, /) -> Setup:
        return state.apply(setup, event)

    def waiting_for(self, setup: Setup, /) -> list[int]:
        return [] if setup.phase == "done" else [setup.waiting_for]

    def may_act(self, setup: Setup, seat: int, action: SetupAction, /) -> bool:
        return seat == setup.waiting_for or isinstance(action, UndoAction)

    def act(self, opening: Opening, setup: Setup, seat: int, action: SetupAction, hand: HandDice | None, /) -> Event:
        event = carry_out(setup, seat, action, opening.key, hand or roll_stream(opening.key, len(setup.rolls)))
        return event.but(roll=event.roll.but(by_hand=True)) if hand and isinstance(event, Rolled) else event

    def complete(self, opening: Opening, setup: Setup, /) -> Completed:
        done = complete(setup, opening.seed)
        pieces, trails = list(done.field.pieces), list(done.field.trails)
        return Completed(rolls=list(done.rolls), pieces=pieces, trails=trails, deviations=list(done.deviations))

    def choices(self, opening: Opening, setup: Setup, finishes: list[Choice], /) -> list[Choice]:
        ideas = suggest(setup, opening.key)
        choices = [Choice(id=each.id, seat=setup.waiting_for, label=each.label, action=each.action) for each in ideas]
        if seat := moves.can_undo(setup):
            choices.append(Choice(id="undo", seat=seat, label="Undo the last placement", action=UndoAction()))
        return choices + finishes

    def view(self, opening: Opening, setup: Setup, /) -> SetupState:
        due = None
        if setup.due:
            optional, short = bool(setup.due.addition), setup.due.short_only
            due = DuePiece(roll=setup.due.roll, kinds=setup.open_kinds(), optional=optional, short_only=short)
        return SetupState(
            phase=setup.phase,
            layout=layout_so_far(opening, setup),
            turns_left=0 if setup.completed else setup.turns_left,
            due=due,
            proposal=setup.proposal.pieces[0] if setup.proposal else None,
            owed=[] if setup.completed else [OwedTrails(piece=piece, count=n) for piece, n in setup.owed.items()],
            hand_dice=opening.rules.hand_dice,
        )


def layout_so_far(opening: Opening, setup: Setup) -> Layout:
    """It has neither seed nor link until it is done. Only a board that no player touched is that of its seed alone."""
    rules = opening.rules
    versions = {"generator": rules.generator, "pack_version": rules.pack_version}
    layout = Layout(**setup.layout().fields_of(documents.Layout, **versions))
    if setup.phase != "done":
        return layout
    request = LayoutRequest(
        **setup.terms.options.fields_of(BoardOptions, theme=rules.theme, seed=opening.seed, **versions)
    )
    link = request.link if setup.unplayed and not rules.inline_pack else None
    return layout.but(seed=opening.seed, link=link or f"/v1/sessions/{opening.id}/layout")
