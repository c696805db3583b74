"""The `toxic-river` procedure."""

from functools import partial
from itertools import count

from tabletopo.battlefield import geometry
from tabletopo.dice.hand import HandDice
from tabletopo.games.toxic_river import moves, state
from tabletopo.games.toxic_river.actions import (
    EndTurnAction,
    FallAction,
    FallPlan,
    LandAction,
    RecordAction,
    RiverAction,
)
from tabletopo.games.toxic_river.course import RiverPlan, chart
from tabletopo.games.toxic_river.effects import EFFECTS
from tabletopo.games.toxic_river.options import RiverOptions, RiverRules
from tabletopo.games.toxic_river.state import Battle, BattleEvent
from tabletopo.games.toxic_river.view import BottleCount, RiverState
from tabletopo.games.toxic_river.work import landing_work
from tabletopo.generator.given import GivenBoard, given_board
from tabletopo.jobs import Job
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import Rulebook
from tabletopo.packs.inline import catalogue_for
from tabletopo.packs.library import Library
from tabletopo.packs.rolling import Roller
from tabletopo.procedures.actions import Action
from tabletopo.procedures.events import Event
from tabletopo.procedures.procedure import Choice, Opening, Procedure

RiverOpening = Opening[RiverRules]


class ToxicRiver(Procedure[RiverOptions, RiverRules, Battle]):
    name = "toxic-river"
    options_type = RiverOptions
    rules_type = RiverRules
    view_type = RiverState
    actions = RiverAction
    events = BattleEvent
    effects = EFFECTS
    actions_after_the_end = (RecordAction,)

    def plan(self, options: RiverOptions, library: Library, limits: Limits, /) -> Job[RiverRules]:
        catalogue = catalogue_for(options, library, limits)
        board = None
        if options.layout or options.parameters:
            board = given_board(options, options.pack, library, limits)
        book = catalogue.book.excerpt([catalogue.table(options.table).id])
        return Job(board.work if board else 0, partial(_settle_rules, options, book, board, limits))

    def start(self, rules: RiverRules, /) -> Battle:
        book = rules.book
        return Battle(rules.river, book.tables[rules.table], Roller(book.tables, book.external), rules.seats)

    def apply(self, battle: Battle, event: BattleEvent, /) -> Battle:
        return state.apply(battle, event)

    def waiting_for(self, battle: Battle, /) -> list[int]:
        """The owners of any fighters that must land, or else everyone."""
        if battle.ended:
            return []
        owners = {fighter.owner for fighter in battle.with_status("landing")}
        return sorted(owners or range(1, battle.seats + 1))

    def has_loose_ends(self, battle: Battle, /) -> bool:
        return any(roll.result is None for fighter in battle.fighters.values() for roll in fighter.due)

    def may_act(self, battle: Battle, seat: int, action: RiverAction, /) -> bool:
        return isinstance(action, RecordAction | LandAction) or seat in self.waiting_for(battle)

    def draws_dice(self, battle: Battle, action: Action, /) -> bool:
        """A landing can crowd another fighter off the board, whose recovery a pack may supply."""
        may_crowd = isinstance(action, LandAction) and len(battle.with_status("landing")) > 1
        has_further_tables = len(battle.roller.tables) > 1
        return action.draws_dice or (may_crowd and has_further_tables)

    def action_work(self, opening: RiverOpening, battle: Battle, action: RiverAction, /) -> float:
        match action:
            case FallAction():
                fighters = len(action.fighters)
            case LandAction():
                fighters = len(battle.with_status("landing"))
            case EndTurnAction():
                fighters = len(battle.with_status("stuck"))
            case RecordAction():
                return 0
        return landing_work(battle.river, fighters)

    def act(
        self, opening: RiverOpening, battle: Battle, seat: int, action: RiverAction, hand: HandDice | None, /
    ) -> Event:
        match action:
            case FallAction():
                return moves.fall(battle, seat, action, opening.key, hand)
            case LandAction():
                return moves.land(battle, seat, action, opening.key)
            case EndTurnAction():
                return moves.end_turn(battle, action, opening.key, hand)
            case RecordAction():
                return moves.record(battle, seat, action)

    def completion_work(self, opening: RiverOpening, battle: Battle, /) -> float:
        in_the_water = battle.with_status("landing") + battle.with_status("stuck")
        return landing_work(battle.river, len(in_the_water))

    def complete(self, opening: RiverOpening, battle: Battle, /) -> Event:
        return moves.end_battle(battle, opening.key)

    def choices(self, opening: RiverOpening, battle: Battle, finishes: list[Choice], /) -> list[Choice]:
        """A battle has no last turn of its own, so finishing comes before whatever could go on for ever."""
        if battle.with_status("landing"):
            return _landings(battle) + finishes
        return finishes + _turns(battle, opening.seats)

    def view(self, opening: RiverOpening, battle: Battle, /) -> RiverState:
        return RiverState(
            river=battle.river,
            turn=battle.turn,
            fighters=list(battle.fighters.values()),
            enemies=list(battle.enemies),
            bottle=[_bottle_count(battle, seat) for seat in opening.seats],
            hand_dice=opening.rules.hand_dice,
        )


def _settle_rules(options: RiverOptions, book: Rulebook, board: GivenBoard | None, limits: Limits) -> RiverRules:
    field = board.field() if board else None
    river = chart(options.river or RiverPlan(), field, limits)
    return RiverRules(book=book, table=options.table, river=river, seats=options.seats, hand_dice=options.hand_dice)


def _landings(battle: Battle) -> list[Choice]:
    return [
        Choice(
            id=f"land-{number}",
            seat=fighter.owner,
            label=f"Land {fighter.name} at the suggested point",
            action=LandAction(fighter=fighter.name),
        )
        for number, fighter in enumerate(battle.with_status("landing"), start=1)
    ]


def _turns(battle: Battle, seats: list[int]) -> list[Choice]:
    """For each seat: ending the turn, and the fall of a new fighter."""
    names = (f"Fighter {number}" for number in count(1))
    name = next(name for name in names if name.lower() not in battle.fighters)
    halfway = geometry.length(battle.river.path) / 2
    fall = FallAction(fighters=[FallPlan(name=name, along=halfway)])
    choices = []
    for seat in seats:
        choices.append(Choice(id=f"end-turn-{seat}", seat=seat, label="End the turn", action=EndTurnAction()))
        if len(battle.fighters) < moves.MOST_FIGHTERS:
            choices.append(Choice(id=f"fall-{seat}", seat=seat, label=f"{name} falls in, halfway along", action=fall))
    return choices


def _bottle_count(battle: Battle, seat: int) -> BottleCount:
    stuck = [fighter for fighter in battle.with_status("stuck") if fighter.owner == seat]
    out_of_action = [fighter for fighter in battle.with_status("outOfAction") if fighter.owner == seat]
    return BottleCount(seat=seat, seriously_injured=len(stuck), out_of_action=len(out_of_action))
