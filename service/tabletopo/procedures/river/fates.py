"""What one roll on the river's table does to one fighter."""

from collections.abc import Iterator, Sequence

from tabletopo.battlefield.geometry import grid
from tabletopo.dice.stream import Dice
from tabletopo.packs.rolling import FollowUpRoll, Roll
from tabletopo.packs.tables import Entry
from tabletopo.packs.traits import Effect
from tabletopo.procedures.river.state import Battle, DueRoll, Fighter
from tabletopo.rulings.reasons import Basis, Reason
from tabletopo.rulings.river import LEEWAY, OTHER, Bank, Shore

RECOVERY = "recovery"
"""The id of the follow-up that going out of action calls for."""


def shore_of(battle: Battle, fighter: Fighter) -> Shore:
    return Shore(battle.river, fighter.base, [enemy for enemy in battle.enemies if enemy.seat != fighter.owner])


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
        return _washed(battle, fighter, roll, washed, dice)
    # A result that says nothing of landing leaves the fighter where it fell.
    lands = _effect(entry, "lands") or Effect(type="lands", bank="entry", amount=0, stance="pinned")
    sides: dict[str | None, list[Bank]] = {"entry": [fighter.bank], "other": [OTHER[fighter.bank]]}
    banks = sides.get(lands.bank, [fighter.bank, OTHER[fighter.bank]])
    return _come_ashore(battle, fighter.but(stance=lands.stance), banks, max(0, lands.value), dice)


def put_out(battle: Battle, fighter: Fighter, dice: Dice) -> Fighter:
    """Out of action, with the recovery that the table gives for that."""
    recovery = fighter.roll.follow_up(RECOVERY) if fighter.roll else None
    wanted = next((each for entry in battle.table.entries for each in entry.follow_ups if each.id == RECOVERY), None)
    if recovery is None and wanted:
        recovery = battle.roller.follow(wanted, dice)
        fighter = fighter.but(due=[*fighter.due, *_due([recovery])])
    return fighter.but(status="outOfAction", stance=None, recovery=recovery)


def _effect(entry: Entry, wanted: str) -> Effect | None:
    return next((effect for effect in entry.effects if effect.type == wanted), None)


def _due(follow_ups: Sequence[FollowUpRoll]) -> Iterator[DueRoll]:
    for follow_up in follow_ups:
        if follow_up.status == "external":
            yield DueRoll(table=follow_up.table or "", note=follow_up.note or "")
        yield from _due(follow_up.follow_ups)


def _washed(battle: Battle, fighter: Fighter, roll: Roll, effect: Effect, dice: Dice) -> Fighter:
    found = roll.follow_up("distance")
    distance = (found.total if found else 0) or 0
    bank = fighter.bank if distance % 2 else OTHER[fighter.bank]
    parity = "odd, so it stays on" if distance % 2 else "even, so it crosses to"
    fighter = told(fighter, "washed", f"Carried {distance} in {effect.direction}: {parity} the {bank} bank.")
    fighter = fighter.but(drift=float(distance if effect.direction == "downstream" else -distance), stance="pinned")
    return _come_ashore(battle, fighter, [bank], LEEWAY, dice)


def _come_ashore(battle: Battle, fighter: Fighter, banks: list[Bank], leeway: float, dice: Dice) -> Fighter:
    along = grid(fighter.fell_at + (fighter.drift or 0))
    landing = shore_of(battle, fighter).landing(along, banks, leeway, by_crossing=fighter.drift is not None)
    if landing is None:
        return put_out(battle, told(fighter, "off-board", "It is carried off the board, and is out of action."), dice)
    if landing.slid:
        fighter = told(fighter, "slide", "An enemy or terrain is in the way, so it slides downstream on the same bank.")
    return fighter.but(status="landing", landing=landing)
