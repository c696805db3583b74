"""The moves of a battle beside a toxic river. Each gives the event that it causes, or refuses."""

from bisect import bisect_left
from dataclasses import replace

from tabletopo.battlefield.geometry import XY
from tabletopo.dice.hand import HandDice
from tabletopo.dice.stream import Stream, roll_stream
from tabletopo.faults import either, find, refusal, refuse_any, refuse_over
from tabletopo.games.toxic_river.actions import (
    EndTurnAction,
    EnemyPlan,
    FallAction,
    FallPlan,
    LandAction,
    RecordAction,
    Spot,
)
from tabletopo.games.toxic_river.banks import Banks
from tabletopo.games.toxic_river.course import distance_along
from tabletopo.games.toxic_river.fates import come_ashore, destination_of, put_out_of_action, roll_for, shore_of
from tabletopo.games.toxic_river.river import Bank, Enemy, River
from tabletopo.games.toxic_river.state import Battle, BattleEnded, Fell, Fighter, Landed, Recorded, TurnEnded, apply
from tabletopo.packs.rolling import Roll

MOST_FIGHTERS = 200
MOST_LAST_ROLLS = 40
"""How often a fighter rolls to get free when the battle ends. A table of one's own may never free it."""
STUMBLE = 6
"""How many inches from the water a fighter may be said to fall in."""


def fall(battle: Battle, seat: int, action: FallAction, key: bytes, hand: HandDice | None) -> Fell:
    battle = _ready_to_roll(battle, action.enemies)
    names = [plan.name.lower() for plan in action.fighters]
    refuse_over(len({*battle.fighters, *names}), MOST_FIGHTERS, "fighters", "fighters")
    if len(set(names)) < len(names):
        raise refusal("invalid", "Two of these fighters have the same name.", rule="fighter", where="fighters")
    # All is checked before any die is thrown, or the time that a refusal takes would tell of the next roll.
    fallen = [_fallen_fighter(battle, seat, plan) for plan in action.fighters]
    banks = Banks(battle.river)
    rolls = battle.rolls
    injured = battle.injured
    fighters = []
    for plan, fighter in zip(action.fighters, fallen, strict=True):
        if plan.seriously_injured:
            fighter = fighter.with_reason("seriously-injured", "It was seriously injured, so it goes out of action.")
            fighters.append(put_out_of_action(battle, fighter, hand or Stream(key, f"injury/{injured}")))
            injured += 1
        else:
            fighters.append(_roll(battle, banks, fighter, rolls, key, hand))
            rolls += 1
    return Fell(fighters=fighters, enemies=list(battle.enemies))


def _fallen_fighter(battle: Battle, seat: int, plan: FallPlan) -> Fighter:
    river = battle.river
    known = battle.fighters.get(plan.name.lower())
    if known and known.status != "ashore":
        raise refusal("illegal", f"{known.name} is not ashore, so it cannot fall in.", rule="fighter", where="fighters")
    usual_owner = known.owner if known else seat
    owner = plan.owner or usual_owner
    refuse_over(owner, battle.seats, "seats", "owner")
    along = distance_along(river.path, river.width / 2 + STUMBLE, plan.at, plan.along, "A fall", "fighters")
    fighter = Fighter(name=plan.name, owner=owner, base=plan.base, fell_at=along, bank=_bank_of(river, plan))
    if known:
        fighter = fighter.but(due=known.due, experience=known.experience)
    message = "It loses its ready marker and all conditions, and its activation ends with the fall."
    return fighter.with_reason("fall", message)


def _bank_of(river: River, spot: Spot) -> Bank:
    if spot.bank:
        return spot.bank
    if spot.at:
        _, bank, _ = river.locate(spot.at)
        return bank
    return "left"


def _point_of(river: River, spot: Spot, base: float, what: str, where: str) -> XY:
    if spot.at and spot.along is None:
        return spot.at
    along = distance_along(river.path, 0, spot.at, spot.along, what, where)
    return river.beside(along, _bank_of(river, spot), base)


def _roll(battle: Battle, banks: Banks, fighter: Fighter, index: int, key: bytes, hand: HandDice | None) -> Fighter:
    fighter = roll_for(battle, banks, fighter, index, hand or roll_stream(key, index))
    if hand and fighter.roll:
        return fighter.but(roll=fighter.roll.but(by_hand=True))
    return fighter


def _ready_to_roll(battle: Battle, plans: list[EnemyPlan] | None) -> Battle:
    """The battle with its enemies in place, once every earlier fall is resolved."""
    waiting = battle.with_status("landing")
    if waiting:
        raise refusal("illegal", f"{waiting[0].name} must land first.", rule="phase")
    battle = replace(battle, landed=())
    if plans is None:
        return battle
    enemies = []
    for plan in plans:
        point = _point_of(battle.river, plan, plan.base, "An enemy", "enemies")
        enemies.append(Enemy(at=point, base=plan.base, seat=plan.seat))
    return replace(battle, enemies=tuple(enemies))


def end_turn(battle: Battle, action: EndTurnAction, key: bytes, hand: HandDice | None) -> TurnEnded:
    battle = _ready_to_roll(battle, action.enemies)
    banks = Banks(battle.river)
    fighters = []
    for index, fighter in enumerate(battle.with_status("stuck"), start=battle.rolls):
        fighters.append(_roll(battle, banks, fighter.but(reasons=[]), index, key, hand))
    return TurnEnded(fighters=fighters, enemies=list(battle.enemies))


def _own_fighter(battle: Battle, seat: int, name: str) -> Fighter:
    fighter = find(battle.fighters, name, "fighter", code="illegal")
    if fighter.owner != seat:
        raise refusal("not-your-turn", f"{fighter.name} belongs to seat {fighter.owner}.", where="fighter")
    return fighter


def land(battle: Battle, seat: int, action: LandAction, key: bytes) -> Landed:
    """A landing, and what it does to the room of those who have yet to land."""
    fighter = _own_fighter(battle, seat, action.fighter)
    landing = fighter.landing
    if fighter.status != "landing" or landing is None:
        raise refusal("illegal", f"{fighter.name} is not waiting to land.", rule="phase", where="fighter")
    point = landing.suggested
    if action.at or action.along is not None:
        usual_bank = landing.stretches[0].bank if landing.stretches else fighter.bank
        spot = action.but(bank=action.bank or usual_bank)
        point = _point_of(battle.river, spot, fighter.base, "A landing", "at")
    banks = Banks(battle.river)
    refuse_any("illegal", shore_of(battle, banks, fighter).faults(landing, point))
    fighter = fighter.but(status="ashore", at=point)
    battle = apply(battle, Landed(fighters=[fighter]))
    crowded = []
    for other in battle.with_status("landing"):
        updated = _with_room_left(battle, banks, other, key)
        if updated != other:
            crowded.append(updated)
    return Landed(fighters=[fighter, *crowded])


def _with_room_left(battle: Battle, banks: Banks, fighter: Fighter, key: bytes) -> Fighter:
    """A fighter that waits to land, now that others have. It needs dice only if it is crowded off the board."""
    index = fighter.roll.index if fighter.roll else 0
    return come_ashore(battle, banks, fighter, Stream(key, f"crowded/{index}"))


def record(battle: Battle, seat: int, action: RecordAction) -> Recorded:
    fighter = _own_fighter(battle, seat, action.fighter)
    table = "-".join(action.table.split())
    due = list(fighter.due)
    for number, roll in enumerate(due):
        if roll.table == table and roll.result is None:
            due[number] = roll.but(result=action.result)
            return Recorded(fighters=[fighter.but(due=due)])
    latest_first = dict.fromkeys(roll.table for roll in reversed(due) if roll.result is None)
    message = f"{fighter.name} has a roll due on {either(latest_first)}, not on {action.table}."
    raise refusal("illegal", message, rule="not-due", where="table")


def end_battle(battle: Battle, key: bytes) -> BattleEnded:
    """Each fighter in turn takes its suggested point: those that wait to land, and then the stuck, once free."""
    banks = Banks(battle.river)
    landed_before = len(battle.landed)
    fighters = []
    rolls: list[Roll] = []
    for fighter in battle.with_status("landing") + battle.with_status("stuck"):
        if fighter.status == "landing":
            fighter = _after_landings(battle, banks, fighter, landed_before, key)
        else:
            fighter, its_rolls = _roll_until_free(battle, banks, fighter, battle.rolls + len(rolls), key)
            rolls += its_rolls
        if fighter.status == "landing" and fighter.landing:
            fighter = fighter.but(status="ashore", at=fighter.landing.suggested)
            battle = apply(battle, Landed(fighters=[fighter]))
        fighters.append(fighter)
    return BattleEnded(fighters=fighters, rolls=rolls)


def _after_landings(battle: Battle, banks: Banks, fighter: Fighter, landed_before: int, key: bytes) -> Fighter:
    """A waiting fighter as it would be if its room had been worked out again after each landing since then.

    Room only shrinks, so the last landing alone decides where it ends up. The others matter in one case: a fighter
    that ends with no place on the bank may have slid on the way, and then has that among its reasons.
    """
    if len(battle.landed) == landed_before:
        return fighter
    updated = _with_room_left(battle, banks, fighter, key)
    if updated.landing and updated.landing.stretches:
        return updated

    def battle_at(landings: int) -> Battle:
        return replace(battle, landed=battle.landed[:landings])

    def is_crowded_out(landings: int) -> bool:
        return not shore_of(battle_at(landings), banks, fighter).stretches_near(*destination_of(fighter))

    crowded_out_at = bisect_left(range(len(battle.landed)), True, lo=landed_before + 1, key=is_crowded_out)
    crowded_out = _with_room_left(battle_at(crowded_out_at), banks, fighter, key)
    if crowded_out.landing and crowded_out.landing.slid:
        return _with_room_left(battle, banks, crowded_out, key)
    return updated


def _roll_until_free(
    battle: Battle, banks: Banks, fighter: Fighter, first_index: int, key: bytes
) -> tuple[Fighter, list[Roll]]:
    rolls = []
    for index in range(first_index, first_index + MOST_LAST_ROLLS):
        fighter = fighter.but(reasons=[])
        fighter = fighter.with_reason("battle-end", "The battle is over, so it rolls until free.", "ruling")
        fighter = roll_for(battle, banks, fighter, index, roll_stream(key, index))
        if fighter.roll:
            rolls.append(fighter.roll)
        if fighter.status != "stuck":
            break
    return fighter, rolls
