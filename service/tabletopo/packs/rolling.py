"""Rolling on tables, with every die shown and every follow-up resolved."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from tabletopo.dice.expression import explodes
from tabletopo.dice.notation import TOTALS, parse_checked_dice
from tabletopo.dice.odds import Ways, count_ways
from tabletopo.dice.stream import Dice
from tabletopo.faults import refusal
from tabletopo.model import Model, Named
from tabletopo.packs.tables import Entry, ExternalTable, FollowUp, Table, open_ends

MOST_THROWS = 200_000
"""The throws of one roll, after which it gives up on finding an entry that stands."""

# In units of about a microsecond. Each die adds one.
THROW_WORK = 6
ENTRY_WORK = 2
FOLLOW_UP_WORK = 5
WORK_PER_CHARACTER = 0.005
BULK_PER_CHARACTER = 0.195
"""An entry's JSON is charged well beyond its time, since the answer's size is what a large batch strains."""
LEAST_CHANCE = 1e-18
"""Stands in for a chance that has rounded to nothing."""

RerollReason = Annotated[
    Literal["table", "unique", "stock", "count", "keep"], Named("RerollReason", "Why a throw did not stand.")
]
Veto = Callable[[Entry], RerollReason | None]


class Reroll(Model):
    """A throw that did not stand."""

    dice: list[int]
    """Its faces."""
    total: int
    """Its total."""
    name: str
    """The entry that it gave."""
    reason: RerollReason
    """The table says to roll again, the entry was drawn before, the stock has no such piece left, the theme's
    `counts` call for another kind, or a kept piece does."""


class FollowUpRoll(Model):
    """What became of a follow-up."""

    id: str
    """What the roll decides."""
    status: Annotated[Literal["rolled", "deferred", "external"], Named("FollowUpStatus", "Whether dice were drawn.")]
    """`deferred` is rolled later in the game, and `external` on a table that no pack supplies."""
    table: str | None = None
    """The table that it is on."""
    expression: str | None = None
    """The dice rolled."""
    dice: list[int] = Field(default_factory=list)
    """Their faces."""
    total: int | None = None
    """Their total."""
    entry: Entry | None = None
    """The entry that it gave, if on a table."""
    adds: str | None = None
    """The id of a feature that this total lets the player add."""
    note: str | None = None
    """What is still to be done, if it was not rolled."""
    rerolls: list[Reroll] = Field(default_factory=list)
    """Throws before this one that did not stand."""
    follow_ups: "list[FollowUpRoll]" = Field(default_factory=list)
    """The follow-ups of its own entry."""


class Roll(Model):
    """One roll on a table."""

    index: int
    """Its place in the seed's stream, from 0."""
    dice: list[int]
    """The faces, left to right."""
    total: int
    """The total that was looked up, after any modifier."""
    natural: int
    """The total of the dice alone."""
    clamped: bool = False
    """Whether the modifier would have passed an end of the table, and stopped there."""
    by_hand: bool = False
    """Whether a player rolled these dice, not the seed."""
    entry: Entry
    """The result."""
    follow_ups: list[FollowUpRoll] = Field(default_factory=list)
    """What became of the entry's follow-ups."""
    rerolls: list[Reroll] = Field(default_factory=list)
    """Throws before this one that did not stand."""

    def follow_up(self, wanted: str) -> FollowUpRoll | None:
        return next((follow_up for follow_up in self.follow_ups if follow_up.id == wanted), None)


@lru_cache(maxsize=32)
def ways_of(dice: str) -> Ways:
    """The ways to roll each total of a table's dice."""
    return count_ways(parse_checked_dice(dice))


class EntryIndex:
    """A table's possible totals in order, each with its entry."""

    def __init__(self, table: Table) -> None:
        self.expression = parse_checked_dice(table.dice)
        self.ways = ways_of(table.dice)
        self.totals = list(self.ways)
        self._table = table
        self._highest_totals = [entry.max for entry in table.entries]
        self._explodes = explodes(self.expression)

    def entry(self, total: int) -> Entry:
        """The entry of a total that the dice give, or that `moved` does."""
        return self._table.entries[bisect_left(self._highest_totals, total, hi=len(self._highest_totals) - 1)]

    def moved(self, total: int, modifier: int) -> tuple[int, bool]:
        """The total `modifier` places along, and whether an end stopped it. On a D66, 16 and one more is 21.

        An open end does not stop it: past the dice, every whole number is a place.
        """
        wanted = self._added(total, modifier) if self._explodes else self._counted_along(total, modifier)
        lowest = TOTALS[0] if self._table.open_below else self.totals[0]
        highest = TOTALS[-1] if self._table.open_above else self.totals[-1]
        reached = max(lowest, min(highest, wanted))
        return reached, reached != wanted

    def _counted_along(self, total: int, modifier: int) -> int:
        place = bisect_left(self.totals, total) + modifier
        nearest = max(0, min(len(self.totals) - 1, place))
        return self.totals[nearest] + place - nearest

    def _added(self, total: int, modifier: int) -> int:
        """Exploding dice skip totals, and a modifier does not: 5 and one more is 6, unless no row holds that."""
        wanted = total + modifier
        next_row = bisect_left(self._highest_totals, wanted)
        is_between_rows = 0 < next_row < len(self._highest_totals) and wanted < self._table.entries[next_row].min
        if not is_between_rows:
            return wanted
        return self._table.entries[next_row].min if modifier > 0 else self._highest_totals[next_row - 1]

    def ways_by_entry(self, modifier: int) -> Counter[int]:
        """The ways for one throw to give each entry under a modifier, by the entry's lowest total."""
        found: Counter[int] = Counter()
        for total, ways in self.ways.items():
            moved_total, _ = self.moved(total, modifier)
            found[self.entry(moved_total).min] += ways
        return found

    def chances(self, modifier: int) -> list[float]:
        """The chance of each entry that can stand under a modifier."""
        found = self.ways_by_entry(modifier)
        outcomes = found.total()
        return [ways / outcomes for lowest, ways in found.items() if not self.entry(lowest).reroll]


class RollPrice(NamedTuple):
    work: float
    bulk: float


class Roller:
    """Rolls on a set of tables that may refer to one another."""

    def __init__(self, tables: Mapping[str, Table], external: Mapping[str, ExternalTable]) -> None:
        self.tables = tables
        self._external = external
        self._indexes: dict[str, EntryIndex] = {}
        self._prices: dict[str, RollPrice] = {}
        self._prices_by_entry: dict[int, RollPrice] = {}
        """By the entry's identity, since variants share their parent's entries."""

    def __reduce__(self) -> tuple[type["Roller"], tuple[object, ...]]:
        """A pickle leaves out the caches, which hold every total of every table that was rolled on."""
        return Roller, (self.tables, self._external)

    def index(self, table_id: str) -> EntryIndex:
        if table_id not in self._indexes:
            self._indexes[table_id] = EntryIndex(self.tables[table_id])
        return self._indexes[table_id]

    def roll(self, table_id: str, source: Dice, index: int = 0, *, modifier: int = 0, veto: Veto | None = None) -> Roll:
        """Throw until an entry stands, then roll its follow-ups, all from the same source."""
        table = self.index(table_id)
        rerolls: list[Reroll] = []
        while len(rerolls) < MOST_THROWS:
            faces: list[int] = []
            natural = table.expression.roll(source, faces, [])
            total, clamped = table.moved(natural, modifier) if modifier else (natural, False)
            entry = table.entry(total)
            reason = _reason_to_reroll(entry, veto)
            if reason is None:
                return Roll(
                    index=index,
                    dice=faces,
                    total=total,
                    natural=natural,
                    clamped=clamped,
                    entry=entry,
                    follow_ups=[self.follow(follow_up, source) for follow_up in entry.follow_ups],
                    rerolls=rerolls,
                )
            rerolls.append(Reroll(dice=faces, total=total, name=entry.name, reason=reason))
        raise refusal("too-costly", f"No result on {table_id} stood in {MOST_THROWS:,} throws.", limit=MOST_THROWS)

    def follow(self, follow_up: FollowUp, source: Dice) -> FollowUpRoll:
        """Roll a follow-up, or say why it is not rolled here."""
        table_id = follow_up.table
        if follow_up.deferred:
            note = f"Rolled {follow_up.deferred}."
            return FollowUpRoll(id=follow_up.id, status="deferred", table=table_id, note=note)
        if table_id is None:
            return _roll_dice(follow_up, source)
        if table_id not in self.tables:
            name = self._external[table_id].name
            note = f"Roll on {name}, from your own copy: the source does not give that table."
            return FollowUpRoll(id=follow_up.id, status="external", table=table_id, note=note)
        roll = self.roll(table_id, source)
        return FollowUpRoll(
            id=follow_up.id,
            status="rolled",
            table=table_id,
            expression=self.tables[table_id].dice,
            dice=roll.dice,
            total=roll.total,
            entry=roll.entry,
            adds=_feature_added(follow_up, roll.total),
            rerolls=roll.rerolls,
            follow_ups=roll.follow_ups,
        )

    def throw_work(self, table_id: str) -> int:
        """The units of work in one throw of a table's dice."""
        return THROW_WORK + parse_checked_dice(self.tables[table_id].dice).dice

    def price(self, table_id: str) -> RollPrice:
        """Of one roll, with its usual rerolls and its costliest entry."""
        if table_id not in self._prices:
            standing = [entry for entry in self.tables[table_id].entries if not entry.reroll]
            chance_to_stand = max(sum(entry.odds.probability for entry in standing), LEAST_CHANCE)
            costliest = max((self._entry_price(entry) for entry in standing), key=sum)
            throwing = self.throw_work(table_id) / chance_to_stand
            self._prices[table_id] = RollPrice(throwing + costliest.work, costliest.bulk)
        return self._prices[table_id]

    def _entry_price(self, entry: Entry) -> RollPrice:
        if id(entry) in self._prices_by_entry:
            return self._prices_by_entry[id(entry)]
        characters = len(entry.model_dump_json())
        work = ENTRY_WORK + WORK_PER_CHARACTER * characters
        bulk = BULK_PER_CHARACTER * characters
        for follow_up in entry.follow_ups:
            if follow_up.table and follow_up.table in self.tables and not follow_up.deferred:
                further = self.price(follow_up.table)
                work += further.work
                bulk += further.bulk
            else:
                work += FOLLOW_UP_WORK
                work += parse_checked_dice(follow_up.dice).dice if follow_up.dice else 0
        self._prices_by_entry[id(entry)] = RollPrice(work, bulk)
        return RollPrice(work, bulk)


def _reason_to_reroll(entry: Entry, veto: Veto | None) -> RerollReason | None:
    if entry.reroll:
        return "table"
    return veto(entry) if veto else None


def _roll_dice(follow_up: FollowUp, source: Dice) -> FollowUpRoll:
    if follow_up.dice is None:
        raise ValueError(f"The follow-up {follow_up.id} has no dice.")
    faces: list[int] = []
    total = parse_checked_dice(follow_up.dice).roll(source, faces, [])
    return FollowUpRoll(
        id=follow_up.id,
        status="rolled",
        expression=follow_up.dice,
        dice=faces,
        total=total,
        adds=_feature_added(follow_up, total),
        rerolls=[],
        follow_ups=[],
    )


def _feature_added(follow_up: FollowUp, total: int) -> str | None:
    if follow_up.when is None:
        return follow_up.adds
    low, high = open_ends(follow_up.when)
    applies = (low is None or low <= total) and (high is None or total <= high)
    return follow_up.adds if applies else None
