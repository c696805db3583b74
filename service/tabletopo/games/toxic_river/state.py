"""A battle beside a toxic river at one moment, and the events that move it on."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.geometry import Point
from tabletopo.games.toxic_river.river import Bank, Enemy, Landing, River
from tabletopo.model import Model, Named
from tabletopo.packs.rolling import FollowUpRoll, Roll, Roller
from tabletopo.packs.tables import Table
from tabletopo.packs.vocabulary import Stance
from tabletopo.procedures.events import Event
from tabletopo.rulings.reasons import Basis, Reason

FighterStatus = Annotated[
    Literal["stuck", "landing", "ashore", "outOfAction"], Named("FighterStatus", "What has become of a fighter.")
]


class DueRoll(Model):
    """A roll on a table that no pack supplies. It never holds up the game."""

    table: str
    """The table's id."""
    note: str
    """What to do."""
    result: str | None = None
    """What the player recorded, if anything yet."""


class Fighter(Model):
    """A fighter who has fallen in. The fall cost it its ready marker and all its conditions."""

    name: str
    """Its name."""
    owner: int
    """Its owner's seat."""
    base: float
    """The width of its base."""
    fell_at: float
    """Inches from the river's upstream end to where it last fell in."""
    bank: Bank
    """The bank from which it fell."""
    status: FighterStatus = "stuck"
    """`landing` waits for its owner to place it."""
    roll: Roll | None = None
    """Its latest roll on the river's table."""
    drift: float | None = None
    """The inches that it was carried: negative upstream."""
    landing: Landing | None = None
    """Where it may come ashore."""
    at: Point | None = None
    """Where it came ashore."""
    stance: Stance | None = None
    """How it comes ashore."""
    ready_marker: bool = False
    """Whether it has gained a ready marker."""
    experience: float = 0
    """The XP that the river has given it."""
    recovery: FollowUpRoll | None = None
    """Its Toxic Recovery, once it is out of action."""
    due: list[DueRoll] = Field(default_factory=list)
    """Its rolls on tables that no pack supplies."""
    reasons: list[Reason] = Field(default_factory=list)
    """What its latest fall or roll did, step by step."""

    def with_reason(self, rule: str, message: str, basis: Basis = "rule") -> "Fighter":
        return self.but(reasons=[*self.reasons, Reason(rule=rule, message=message, basis=basis)])


class RiverEvent(Event):
    fighters: list[Fighter]
    """The fighters that it touched, as they now are."""


class Fell(RiverEvent):
    """Fighters fell in."""

    type: Literal["fell"] = "fell"
    enemies: list[Enemy]
    """Where other models stood."""


class TurnEnded(RiverEvent):
    """A turn ended, and the stuck fighters rolled again."""

    type: Literal["turn-ended"] = "turn-ended"
    enemies: list[Enemy]
    """Where other models stood."""


class Landed(RiverEvent):
    """An owner placed the first of these fighters ashore. Any others now have less room to land."""

    type: Literal["landed"] = "landed"


class Recorded(RiverEvent):
    """An owner noted a roll on a table of their own."""

    type: Literal["recorded"] = "recorded"


class BattleEnded(RiverEvent):
    """Every seat asked to finish. Stuck fighters rolled until they were free, and all took their suggested points."""

    type: Literal["battle-ended"] = "battle-ended"
    rolls: list[Roll]
    """Those last rolls, in order."""


BattleEvent = Fell | TurnEnded | Landed | Recorded | BattleEnded


@dataclass(frozen=True)
class Battle:
    """A battle at one moment. It holds no geometry that was worked out, so it is small to pickle."""

    river: River
    table: Table
    roller: Roller
    seats: int
    fighters: dict[str, Fighter] = field(default_factory=dict)
    """By name, in lower case."""
    enemies: tuple[Enemy, ...] = ()
    landed: tuple[str, ...] = ()
    """The fighters who have landed since the last fall or turn, and so must still stand where they did."""
    turn: int = 1
    rolls: int = 0
    """The rolls made on the river's table."""
    injured: int = 0
    """The fighters who went out of action with no such roll."""
    ended: bool = False

    def with_status(self, status: FighterStatus) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.status == status]


def apply(battle: Battle, event: BattleEvent) -> Battle:
    touched = {fighter.name.lower(): fighter for fighter in event.fighters}
    battle = replace(battle, fighters=battle.fighters | touched)
    if isinstance(event, TurnEnded):
        battle = replace(battle, turn=battle.turn + 1)
    if isinstance(event, Fell | TurnEnded):
        rolled = len([fighter for fighter in event.fighters if fighter.roll])
        return replace(
            battle,
            enemies=tuple(event.enemies),
            landed=(),
            rolls=battle.rolls + rolled,
            injured=battle.injured + len(event.fighters) - rolled,
        )
    if isinstance(event, Landed):
        return replace(battle, landed=(*battle.landed, event.fighters[0].name.lower()))
    return replace(battle, ended=battle.ended or isinstance(event, BattleEnded))
