"""The `warlord-terrain` procedure."""

from typing import ClassVar

from tabletopo.battlefield.field import Battlefield
from tabletopo.dice.hand import HandDice
from tabletopo.faults import refusal
from tabletopo.limits import Limits
from tabletopo.operations.sessions.documents import Choice, Deck, WarlordState
from tabletopo.operations.sessions.procedure import Opening, Procedure, Rules, SessionOptions
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.rolling import Roller
from tabletopo.procedures import warlord
from tabletopo.procedures.events import Event, FinishAsked
from tabletopo.procedures.warlord import DeckLocked, LockAction, Reveal, Revealed


class WarlordTerrain(Procedure[Reveal]):
    options: ClassVar = {"seats", "table"}
    actions = LockAction
    in_any_order = True

    def rules(self, options: SessionOptions, catalogue: Catalogue, field: Battlefield | None, limits: Limits) -> Rules:
        if options.seats < 2:
            raise refusal("invalid", "A Warlord reveal has 2 to 8 seats.", where="options.seats", measured=1, limit=2)
        table = catalogue.table(options.table or "warlord-terrain").id
        return Rules(book=catalogue.book.excerpt([table]), table=table, seats=options.seats)

    def start(self, rules: Rules) -> Reveal:
        return Reveal(rules.table or "", Roller(rules.book.tables, rules.book.external), rules.seats)

    def apply(self, state: Reveal, event: DeckLocked | Revealed | FinishAsked, /) -> Reveal:
        return warlord.apply(state, event)

    def waiting_for(self, state: Reveal, /) -> list[int]:
        return state.unlocked

    def draws_dice(self, state: Reveal, action: LockAction, /) -> bool:
        return len(state.unlocked) == 1

    def act(self, opening: Opening, state: Reveal, seat: int, action: LockAction, hand: HandDice | None, /) -> Event:
        return warlord.lock(state, action, opening.key)

    def complete(self, opening: Opening, state: Reveal, /) -> Event:
        return warlord.reveal(state, opening.key)

    def choices(self, opening: Opening, state: Reveal, finishes: list[Choice], /) -> list[Choice]:
        return [
            Choice(id=f"lock-{n}", seat=n, label="Lock the deck", action=LockAction()) for n in state.unlocked
        ] + finishes

    def view(self, opening: Opening, state: Reveal, /) -> WarlordState:
        hashes = dict(state.locks)
        decks = [
            Deck(seat=seat, locked=seat not in state.unlocked, deck_hash=hashes.get(seat)) for seat in opening.seats
        ]
        return WarlordState(decks=decks, terrain=state.roll)
