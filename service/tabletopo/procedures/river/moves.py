"""The moves of a battle beside a toxic river. Each gives the event that it causes, or refuses."""

from dataclasses import replace

from tabletopo.battlefield.geometry import XY
from tabletopo.dice.hand import HandDice
from tabletopo.dice.stream import Stream, roll_stream
from tabletopo.faults import either, find, refusal, refuse_any, refuse_over
from tabletopo.packs.rolling import Roll
from tabletopo.procedures.river import actions as a
from tabletopo.procedures.river.course import distance_along
from tabletopo.procedures.river.fates import come_ashore, put_out, roll_for, shore_of, told
from tabletopo.procedures.river.state import Battle, BattleEnded, Fell, Fighter, Landed, Recorded, TurnEnded, apply
from tabletopo.rulings.river import Enemy

MOST_FIGHTERS = 200
MOST_LAST_ROLLS = 40
STUMBLE = 6
"""How far from the water a fighter may be said to fall in."""


def fall(battle: Battle, seat: int, action: a.FallAction, key: bytes, hand: HandDice | None) -> Fell:
    battle = _ready(battle, action.enemies)
    names = [plan.name.lower() for plan in action.fighters]
    refuse_over(len({*battle.fighters, *names}), MOST_FIGHTERS, "fighters", "fighters")
    if len(set(names)) < len(names):
        raise refusal("invalid", "Two of these fighters have the same name.", rule="fighter", where="fighters")
    fighters, rolls, injured = [], battle.rolls, battle.injured
    # All is checked before any die is thrown, or the time that a refusal takes would tell of the next roll.
    for plan, fighter in [(plan, _fallen(battle, seat, plan)) for plan in action.fighters]:
        if plan.seriously_injured:
            fighter = told(fighter, "seriously-injured", "It was seriously injured, so it goes out of action.")
            fighters.append(put_out(battle, fighter, hand or Stream(key, f"injury/{injured}")))
            injured += 1
        else:
            fighters.append(_roll(battle, fighter, rolls, key, hand))
            rolls += 1
    return Fell(fighters=fighters, enemies=list(battle.enemies))


def _fallen(battle: Battle, seat: int, plan: a.FallPlan) -> Fighter:
    river, known = battle.river, battle.fighters.get(plan.name.lower())
    if known and known.status != "ashore":
        raise refusal("illegal", f"{known.name} is not ashore, so it cannot fall in.", rule="fighter", where="fighters")
    owner = plan.owner or (known.owner if known else seat)
    refuse_over(owner, battle.seats, "seats", "owner")
    along = distance_along(river.path, river.width / 2 + STUMBLE, plan.at, plan.along, "A fall", "fighters")
    bank = plan.bank or (river.locate(plan.at)[1] if plan.at else "left")
    fighter = Fighter(name=plan.name, owner=owner, base=plan.base, fell_at=along, bank=bank)
    fighter = fighter.but(due=known.due, experience=known.experience) if known else fighter
    return told(fighter, "fall", "It loses its ready marker and all conditions, and its activation ends with the fall.")


def _roll(battle: Battle, fighter: Fighter, index: int, key: bytes, hand: HandDice | None) -> Fighter:
    fighter = roll_for(battle, fighter, index, hand or roll_stream(key, index))
    return fighter.but(roll=fighter.roll.but(by_hand=True)) if hand and fighter.roll else fighter


def _point(battle: Battle, spot: a.Spot, base: float, what: str, where: str) -> XY:
    if spot.at and spot.along is None:
        return spot.at
    along = distance_along(battle.river.path, 0, spot.at, spot.along, what, where)
    return battle.river.beside(along, spot.bank or "left", base)


def _ready(battle: Battle, plans: list[a.EnemyPlan] | None) -> Battle:
    """The battle with its enemies in place, once every earlier fall is resolved."""
    for fighter in battle.with_status("landing")[:1]:
        raise refusal("illegal", f"{fighter.name} must land first.", rule="phase")
    battle = replace(battle, landed=())
    if plans is None:
        return battle
    enemies = (
        Enemy(at=_point(battle, each, each.base, "An enemy", "enemies"), base=each.base, seat=each.seat)
        for each in plans
    )
    return replace(battle, enemies=tuple(enemies))


def end_turn(battle: Battle, action: a.EndTurnAction, key: bytes, hand: HandDice | None) -> TurnEnded:
    battle = _ready(battle, action.enemies)
    stuck = enumerate(battle.with_status("stuck"), start=battle.rolls)
    fighters = [_roll(battle, fighter.but(reasons=[]), index, key, hand) for index, fighter in stuck]
    return TurnEnded(fighters=fighters, enemies=list(battle.enemies))


def _own(battle: Battle, seat: int, name: str) -> Fighter:
    fighter = find(battle.fighters, name, "fighter", code="illegal")
    if fighter.owner != seat:
        raise refusal("not-your-turn", f"{fighter.name} belongs to seat {fighter.owner}.", where="fighter")
    return fighter


def land(battle: Battle, seat: int, action: a.LandAction, key: bytes) -> Landed:
    fighter = _own(battle, seat, action.fighter)
    if fighter.status != "landing" or fighter.landing is None:
        raise refusal("illegal", f"{fighter.name} is not waiting to land.", rule="phase", where="fighter")
    point, stretches = fighter.landing.suggested, fighter.landing.stretches
    if action.at or action.along is not None:
        spot = action.but(bank=action.bank or (stretches[0].bank if stretches else fighter.bank))
        point = _point(battle, spot, fighter.base, "A landing", "at")
    refuse_any("illegal", shore_of(battle, fighter).faults(fighter.landing, point))
    return _landed(battle, fighter.but(status="ashore", at=point), key)


def _landed(battle: Battle, fighter: Fighter, key: bytes) -> Landed:
    """A landing, and what it does to the room of those who have yet to land."""
    battle = apply(battle, Landed(fighters=[fighter]))
    crowded = []
    for other in battle.with_status("landing"):
        now = come_ashore(battle, other, Stream(key, f"crowded/{other.roll.index if other.roll else 0}"))
        crowded += [now] if now != other else []
    return Landed(fighters=[fighter, *crowded])


def record(battle: Battle, seat: int, action: a.RecordAction) -> Recorded:
    fighter = _own(battle, seat, action.fighter)
    waiting = {due.table: number for number, due in reversed(list(enumerate(fighter.due))) if due.result is None}
    if (table := "-".join(action.table.split())) not in waiting:
        message = f"{fighter.name} has a roll due on {either(waiting)}, not on {action.table}."
        raise refusal("illegal", message, rule="not-due", where="table")
    due = [
        each.but(result=action.result) if number == waiting[table] else each for number, each in enumerate(fighter.due)
    ]
    return Recorded(fighters=[fighter.but(due=due)])


def end_battle(battle: Battle, key: bytes) -> BattleEnded:
    names = [fighter.name.lower() for fighter in battle.with_status("landing") + battle.with_status("stuck")]
    rolls: list[Roll] = []
    for name in names:
        fighter = battle.fighters[name]
        for _ in range(MOST_LAST_ROLLS):
            if fighter.status != "stuck":
                break
            fighter = told(
                fighter.but(reasons=[]), "battle-end", "The battle is over, so it rolls until free.", "ruling"
            )
            fighter = _roll(battle, fighter, battle.rolls + len(rolls), key, None)
            rolls += [fighter.roll] if fighter.roll else []
        if fighter.status == "landing" and fighter.landing:
            battle = apply(battle, _landed(battle, fighter.but(status="ashore", at=fighter.landing.suggested), key))
        else:
            battle = apply(battle, Recorded(fighters=[fighter]))
    return BattleEnded(fighters=[battle.fighters[name] for name in names], rolls=rolls)
