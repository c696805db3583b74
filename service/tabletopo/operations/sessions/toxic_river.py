"""The `toxic-river` procedure."""

from typing import ClassVar

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.field import Battlefield
from tabletopo.dice.hand import HandDice
from tabletopo.limits import Limits
from tabletopo.operations.sessions.documents import BottleCount, Choice, RiverState
from tabletopo.operations.sessions.procedure import Opening, Procedure, Rules, SessionOptions
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.rolling import Roller
from tabletopo.procedures.events import Event
from tabletopo.procedures.river import actions as a
from tabletopo.procedures.river import moves, state
from tabletopo.procedures.river.course import RiverPlan, chart
from tabletopo.procedures.river.state import Battle, BattleEvent


class ToxicRiver(Procedure[Battle]):
    options: ClassVar = {"river", "layout", "parameters", "seats", "table", "hand_dice"}
    actions = a.RiverAction

    def rules(self, options: SessionOptions, catalogue: Catalogue, field: Battlefield | None, limits: Limits) -> Rules:
        table, river = (
            catalogue.table(options.table or "toxic-river").id,
            chart(options.river or RiverPlan(), field, limits),
        )
        return Rules(book=catalogue.book.excerpt([table]), table=table, seats=options.seats, river=river)

    def start(self, rules: Rules) -> Battle:
        if rules.river is None or rules.table is None:
            raise ValueError("The log opens with no river.")
        book = rules.book
        return Battle(rules.river, book.tables[rules.table], Roller(book.tables, book.external), rules.seats)

    def apply(self, battle: Battle, event: BattleEvent, /) -> Battle:
        return state.apply(battle, event)

    def waiting_for(self, battle: Battle, /) -> list[int]:
        """The owners of any fighters that must land, or else everyone."""
        owners = sorted({fighter.owner for fighter in battle.with_status("landing")})
        return [] if battle.ended else owners or list(range(1, battle.seats + 1))

    def may_act(self, battle: Battle, seat: int, action: a.RiverAction, /) -> bool:
        return isinstance(action, a.RecordAction | a.LandAction) or seat in self.waiting_for(battle)

    def draws_dice(self, battle: Battle, action: a.RiverAction, /) -> bool:
        """A landing can crowd another fighter off the board, whose recovery a pack may supply."""
        crowding = isinstance(action, a.LandAction) and len(battle.with_status("landing")) > 1
        return hasattr(action, "dice") or (crowding and len(battle.roller.tables) > 1)

    def act(
        self, opening: Opening, battle: Battle, seat: int, action: a.RiverAction, hand: HandDice | None, /
    ) -> Event:
        match action:
            case a.FallAction():
                return moves.fall(battle, seat, action, opening.key, hand)
            case a.LandAction():
                return moves.land(battle, seat, action, opening.key)
            case a.EndTurnAction():
                return moves.end_turn(battle, action, opening.key, hand)
            case a.RecordAction():
                return moves.record(battle, seat, action)

    def complete(self, opening: Opening, battle: Battle, /) -> Event:
        return moves.end_battle(battle, opening.key)

    def choices(self, opening: Opening, battle: Battle, finishes: list[Choice], /) -> list[Choice]:
        """A battle has no last turn of its own, so finishing comes before whatever could go on for ever."""
        landings = [
            Choice(
                id=f"land-{number}",
                seat=each.owner,
                label=f"Land {each.name} at the suggested point",
                action=a.LandAction(fighter=each.name),
            )
            for number, each in enumerate(battle.with_status("landing"), start=1)
        ]
        if landings:
            return landings + finishes
        name = next(
            name for n in range(1, moves.MOST_FIGHTERS + 2) if (name := f"Fighter {n}").lower() not in battle.fighters
        )
        fall = a.FallAction(fighters=[a.FallPlan(name=name, along=g.length(battle.river.path) / 2)])
        choices = list(finishes)
        for seat in opening.seats:
            choices.append(Choice(id=f"end-turn-{seat}", seat=seat, label="End the turn", action=a.EndTurnAction()))
            if len(battle.fighters) < moves.MOST_FIGHTERS:
                choices.append(
                    Choice(id=f"fall-{seat}", seat=seat, label=f"{name} falls in, halfway along", action=fall)
                )
        return choices

    def view(self, opening: Opening, battle: Battle, /) -> RiverState:
        stuck = [fighter.owner for fighter in battle.with_status("stuck")]
        out = [fighter.owner for fighter in battle.with_status("outOfAction")]
        return RiverState(
            river=battle.river,
            turn=battle.turn,
            fighters=list(battle.fighters.values()),
            enemies=list(battle.enemies),
            bottle=[
                BottleCount(seat=n, seriously_injured=stuck.count(n), out_of_action=out.count(n)) for n in opening.seats
            ],
            hand_dice=opening.rules.hand_dice,
        )
