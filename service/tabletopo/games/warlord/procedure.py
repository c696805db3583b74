"""The `warlord-terrain` procedure."""

from tabletopo.dice.hand import HandDice
from tabletopo.faults import refusal
from tabletopo.games.warlord import reveal
from tabletopo.games.warlord.effects import EFFECTS
from tabletopo.games.warlord.options import LEAST_SEATS, RevealOptions, RevealRules
from tabletopo.games.warlord.reveal import DeckLocked, LockAction, Reveal, Revealed
from tabletopo.games.warlord.view import Deck, WarlordState
from tabletopo.jobs import Job, finished_job
from tabletopo.limits import Limits
from tabletopo.packs.inline import catalogue_for
from tabletopo.packs.library import Library
from tabletopo.packs.rolling import Roller
from tabletopo.procedures.actions import Action
from tabletopo.procedures.events import Event
from tabletopo.procedures.procedure import Choice, Opening, Procedure

RevealEvent = DeckLocked | Revealed
RevealOpening = Opening[RevealRules]


class WarlordTerrain(Procedure[RevealOptions, RevealRules, Reveal]):
    name = "warlord-terrain"
    options_type = RevealOptions
    rules_type = RevealRules
    view_type = WarlordState
    actions = LockAction
    events = RevealEvent
    effects = EFFECTS
    in_any_order = True

    def plan(self, options: RevealOptions, library: Library, limits: Limits, /) -> Job[RevealRules]:
        catalogue = catalogue_for(options, library, limits)
        if options.seats < LEAST_SEATS:
            message = "A Warlord reveal has 2 to 8 seats."
            raise refusal("invalid", message, where="options.seats", measured=options.seats, limit=LEAST_SEATS)
        table = catalogue.table(options.table).id
        return finished_job(0, RevealRules(book=catalogue.book.excerpt([table]), table=table, seats=options.seats))

    def start(self, rules: RevealRules, /) -> Reveal:
        return Reveal(rules.table, Roller(rules.book.tables, rules.book.external), rules.seats)

    def apply(self, state: Reveal, event: RevealEvent, /) -> Reveal:
        return reveal.apply(state, event)

    def waiting_for(self, state: Reveal, /) -> list[int]:
        return state.unlocked

    def draws_dice(self, state: Reveal, action: Action, /) -> bool:
        """The last lock rolls the terrain."""
        return len(state.unlocked) == 1

    def act(
        self, opening: RevealOpening, state: Reveal, seat: int, action: LockAction, hand: HandDice | None, /
    ) -> Event:
        return reveal.lock(state, action, opening.key)

    def complete(self, opening: RevealOpening, state: Reveal, /) -> Event:
        return reveal.reveal(state, opening.key)

    def choices(self, opening: RevealOpening, state: Reveal, finishes: list[Choice], /) -> list[Choice]:
        locks = [
            Choice(id=f"lock-{seat}", seat=seat, label="Lock the deck", action=LockAction()) for seat in state.unlocked
        ]
        return locks + finishes

    def view(self, opening: RevealOpening, state: Reveal, /) -> WarlordState:
        hashes = dict(state.locks)
        decks = [
            Deck(seat=seat, locked=seat not in state.unlocked, deck_hash=hashes.get(seat)) for seat in opening.seats
        ]
        return WarlordState(decks=decks, terrain=state.roll)
