"""What one roll on the river's table does to one fighter."""

from collections.abc import Iterator, Sequence

from tabletopo.battlefield.geometry import grid
from tabletopo.dice.stream import Dice
from tabletopo.packs.rolling import FollowUpRoll, Roll
from tabletopo.packs.tables import Entry
from tabletopo.packs.traits import Effect
from tabletopo.procedures.river.state import Battle, DueRoll, Fighter
from tabletopo.rulings.reasons import Basis, Reason
from tabletopo.rulings.river import LEEWAY, OTHER, Enemy, Shore

WHERE_IT_FELL = Effect(type="lands", bank="entry", amount=0, stance="pinned")
RECOVERY = "recovery"
"""The id of the follow-up that going out of action calls for."""


def shore_of(battle: Battle, fighter: Fighter) -> Shore:
    landed = (battle.fighters[name] for name in battle.landed)
    models = [*battle.enemies, *(Enemy(at=each.at, base=each.base, seat=each.owner) for each in landed if each.at)]
    enemies, friends = ([each for each in models if (each.seat == fighter.owner) == own] for own in (False, True))
    return Shore(battle.river, fighter.base, enemies, friends)


def told(fighter: Fighter, rule: str, message: str, basis: Basis = "rule") -> Fighter:
    return fighter.but(reasons=[*fighter.reasons, Reason(rule=rule, message=message, basis=basis)])


def roll_for(battle: Battle, fighter: Fighter, index: int, dice: Dice) -> Fighter:
    roll = battle.roller.roll(battle.table.id, dice, index)
    entry = roll.entry
    fighter = fighter.but(
        roll=roll,
        due=[*fighter.due, *_due(roll.follow_ups)],
        ready_marker=bool(_effect(entry, "ready-marker")),
        experience=fighter.experience + sum(each.value for each in entry.effects if each.type == "experience"),
    )
    fighter = told(fighter, "table", f"{roll.total}, {entry.name}: {entry.text}")
    if _effect(entry, "stuck"):
        return fighter.but(status="stuck")
    if _effect(entry, "out-of-action"):
        return put_out(battle, fighter, dice)
    if washed := _effect(entry, "washed"):
        fighter = _washed(fighter, roll, washed)
    return come_ashore(battle, fighter, dice)


def put_out(battle: Battle, fighter: Fighter, dice: Dice) -> Fighter:
    """Out of action, with the recovery that the table gives for that."""
    recovery = fighter.roll.follow_up(RECOVERY) if fighter.roll else None
    wanted = next((each for entry in battle.table.entries for each in entry.follow_ups if each.id == RECOVERY), None)
    if recovery is None and wanted:
        recovery = battle.roller.follow(wanted, dice)
        fighter = fighter.but(due=[*fighter.due, *_due([recovery])])
    return fighter.but(status="outOfAction", stance=None, landing=None, recovery=recovery)


def _effect(entry: Entry, wanted: str) -> Effect | None:
    return next((effect for effect in entry.effects if effect.type == wanted), None)


def _due(follow_ups: Sequence[FollowUpRoll]) -> Iterator[DueRoll]:
    for follow_up in follow_ups:
        if follow_up.status == "external":
            yield DueRoll(table=follow_up.table or "", note=follow_up.note or "")
        yield from _due(follow_up.follow_ups)


def _washed(fighter: Fighter, roll: Roll, effect: Effect) -> Fighter:
    found = roll.follow_up("distance")
    distance = (found.total if found else 0) or 0
    parity = (
        f"odd, so it keeps to the {fighter.bank}"
        if distance % 2
        else f"even, so it crosses to the {OTHER[fighter.bank]}"
    )
    fighter = told(fighter, "washed", f"Carried {distance} in {effect.direction}: {parity} bank.")
    return fighter.but(drift=float(distance if effect.direction == "downstream" else -distance))


def come_ashore(battle: Battle, fighter: Fighter, dice: Dice) -> Fighter:
    """Where a fighter's roll lets it land among the models that stand now. It may slide off the board."""
    # A result that says nothing of landing leaves the fighter where it fell.
    lands = (_effect(fighter.roll.entry, "lands") if fighter.roll else None) or WHERE_IT_FELL
    same, other = fighter.bank, OTHER[fighter.bank]
    banks, leeway = {"entry": [same], "other": [other]}.get(lands.bank or "", [same, other]), max(0, lands.value)
    if fighter.drift is not None:
        banks, leeway = [same if fighter.drift % 2 else other], LEEWAY
    along = grid(fighter.fell_at + (fighter.drift or 0))
    landing = shore_of(battle, fighter).landing(along, banks, leeway, by_crossing=fighter.drift is not None)
    if landing is None:
        return put_out(battle, told(fighter, "off-board", "It is carried off the board, and is out of action."), dice)
    if landing.slid and not (fighter.landing and fighter.landing.slid):
        fighter = told(fighter, "slide", "A model or terrain is in the way, so it slides downstream on the same bank.")
    return fighter.but(status="landing", landing=landing, stance=lands.stance)
