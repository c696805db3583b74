"""What one roll on the river's table does to one fighter."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabletopo.battlefield.geometry import grid
from tabletopo.dice.stream import Dice
from tabletopo.games.toxic_river.banks import Banks
from tabletopo.games.toxic_river.effects import Experience, Lands, OutOfAction, ReadyMarker, Stuck, Washed
from tabletopo.games.toxic_river.river import OTHER_BANK, Bank, Enemy
from tabletopo.games.toxic_river.shore import LEEWAY, Shore
from tabletopo.games.toxic_river.state import Battle, DueRoll, Fighter
from tabletopo.packs.rolling import FollowUpRoll, Roll
from tabletopo.packs.tables import FollowUp, Table

WHERE_IT_FELL = Lands(bank="entry", within=0, stance="pinned")
"""For a result that says nothing of landing."""
RECOVERY = "recovery"
"""The id of the follow-up that going out of action calls for."""
DISTANCE = "distance"
"""The id of the follow-up that says how far a fighter is washed."""


class Destination(NamedTuple):
    """Where a roll puts a fighter: within `leeway` inches of `along`, on one of `banks`."""

    along: float
    banks: list[Bank]
    leeway: float


def shore_of(battle: Battle, banks: Banks, fighter: Fighter) -> Shore:
    models = list(battle.enemies)
    for name in battle.landed:
        landed = battle.fighters[name]
        if landed.at:
            models.append(Enemy(at=landed.at, base=landed.base, seat=landed.owner))
    enemies = [model for model in models if model.seat != fighter.owner]
    friends = [model for model in models if model.seat == fighter.owner]
    return Shore(banks, fighter.base, enemies, friends)


def roll_for(battle: Battle, banks: Banks, fighter: Fighter, index: int, dice: Dice) -> Fighter:
    """A fighter after one roll on the river's table."""
    roll = battle.roller.roll(battle.table.id, dice, index)
    entry = roll.entry
    fighter = fighter.but(
        roll=roll,
        due=[*fighter.due, *_due_rolls(roll.follow_ups)],
        ready_marker=entry.effect(ReadyMarker) is not None,
        experience=fighter.experience + sum(gain.points for gain in Experience.among(entry.effects)),
    )
    fighter = fighter.with_reason("table", f"{roll.total}, {entry.name}: {entry.text}")
    if entry.effect(Stuck):
        return fighter.but(status="stuck")
    if entry.effect(OutOfAction):
        return put_out_of_action(battle, fighter, dice)
    washed = entry.effect(Washed)
    if washed:
        fighter = _wash(fighter, roll, washed)
    return come_ashore(battle, banks, fighter, dice)


def put_out_of_action(battle: Battle, fighter: Fighter, dice: Dice) -> Fighter:
    """Out of action, with the recovery that the table gives for that."""
    recovery = fighter.roll.follow_up(RECOVERY) if fighter.roll else None
    if recovery is None:
        follow_up = _recovery_of(battle.table)
        if follow_up:
            recovery = battle.roller.follow(follow_up, dice)
            fighter = fighter.but(due=[*fighter.due, *_due_rolls([recovery])])
    return fighter.but(status="outOfAction", stance=None, landing=None, recovery=recovery)


def _recovery_of(table: Table) -> FollowUp | None:
    for entry in table.entries:
        for follow_up in entry.follow_ups:
            if follow_up.id == RECOVERY:
                return follow_up
    return None


def _due_rolls(follow_ups: Sequence[FollowUpRoll]) -> Iterator[DueRoll]:
    for follow_up in follow_ups:
        if follow_up.status == "external" and follow_up.table and follow_up.note:
            yield DueRoll(table=follow_up.table, note=follow_up.note)
        yield from _due_rolls(follow_up.follow_ups)


def _wash(fighter: Fighter, roll: Roll, washed: Washed) -> Fighter:
    follow_up = roll.follow_up(DISTANCE)
    distance = follow_up.total if follow_up and follow_up.total else 0
    if distance % 2:
        which_bank = f"odd, so it keeps to the {fighter.bank} bank"
    else:
        which_bank = f"even, so it crosses to the {OTHER_BANK[fighter.bank]} bank"
    fighter = fighter.with_reason(Washed.name, f"Carried {distance} in {washed.direction}: {which_bank}.")
    return fighter.but(drift=float(distance if washed.direction == "downstream" else -distance))


def _how_it_lands(fighter: Fighter) -> Lands:
    lands = fighter.roll.entry.effect(Lands) if fighter.roll else None
    return lands or WHERE_IT_FELL


def destination_of(fighter: Fighter) -> Destination:
    entry_bank = fighter.bank
    other_bank = OTHER_BANK[fighter.bank]
    if fighter.drift is not None:
        bank = entry_bank if fighter.drift % 2 else other_bank
        return Destination(grid(fighter.fell_at + fighter.drift), [bank], LEEWAY)
    lands = _how_it_lands(fighter)
    banks = {"entry": [entry_bank], "other": [other_bank], "either": [entry_bank, other_bank]}
    return Destination(grid(fighter.fell_at), banks[lands.bank], max(0, lands.within))


def come_ashore(battle: Battle, banks: Banks, fighter: Fighter, dice: Dice) -> Fighter:
    """Where a fighter's roll lets it land among the models that stand now. It may slide off the board."""
    shore = shore_of(battle, banks, fighter)
    landing = shore.landing(*destination_of(fighter), by_crossing=fighter.drift is not None)
    if landing is None:
        fighter = fighter.with_reason("off-board", "It is carried off the board, and is out of action.")
        return put_out_of_action(battle, fighter, dice)
    had_slid = fighter.landing is not None and fighter.landing.slid
    if landing.slid and not had_slid:
        message = "A model or terrain is in the way, so it slides downstream on the same bank."
        fighter = fighter.with_reason("slide", message)
    return fighter.but(status="landing", landing=landing, stance=_how_it_lands(fighter).stance)
