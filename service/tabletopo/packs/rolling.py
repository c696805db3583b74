"""Rolling on tables, with every die shown and every follow-up resolved."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from tabletopo.dice.notation import known
from tabletopo.dice.odds import Ways, count_ways
from tabletopo.dice.stream import Dice
from tabletopo.faults import refusal
from tabletopo.model import Model, Named
from tabletopo.packs.tables import Entry, ExternalTable, FollowUp, Table, range_ends

MOST_THROWS = 200_000

RerollReason = Annotated[Literal["table", "unique", "stock"], Named("RerollReason", "Why a throw did not stand.")]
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
    """The table says to roll again, the entry was drawn before, or the stock has no such piece left."""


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
    return count_ways(known(dice))


class Index:
    """A table's possible totals in order, each with its entry."""

    def __init__(self, table: Table) -> None:
        self.expression = known(table.dice)
        self.ways = ways_of(table.dice)
        self.totals = list(self.ways)
        tops = [entry.max for entry in table.entries]
        self.entries = {total: table.entries[bisect_left(tops, total)] for total in self.totals}

    def moved(self, total: int, modifier: int) -> tuple[int, bool]:
        """The total `modifier` places along, and whether an end stopped it. On a D66, 16 and one more is 21."""
        wanted = bisect_left(self.totals, total) + modifier
        place = max(0, min(len(self.totals) - 1, wanted))
        return self.totals[place], place != wanted

    def chances(self, modifier: int) -> dict[int, float]:
        """The chance of each entry that can stand under a modifier, by the entry's lowest total."""
        outcomes = sum(self.ways.values())
        chances: dict[int, float] = {}
        for total, ways in self.ways.items():
            entry = self.entries[self.moved(total, modifier)[0]]
            if not entry.reroll:
                chances[entry.min] = chances.get(entry.min, 0) + ways / outcomes
        return chances


class Roller:
    """Rolls on a set of tables that may refer to one another."""

    def __init__(self, tables: Mapping[str, Table], external: Mapping[str, ExternalTable]) -> None:
        self.tables = tables
        self._external = external
        self._indexes: dict[str, Index] = {}
        self._work: dict[str, float] = {}

    def index(self, table_id: str) -> Index:
        if table_id not in self._indexes:
            self._indexes[table_id] = Index(self.tables[table_id])
        return self._indexes[table_id]

    def roll(self, table_id: str, source: Dice, index: int = 0, *, modifier: int = 0, veto: Veto | None = None) -> Roll:
        """Throw until an entry stands, then roll its follow-ups, all from the same source."""
        table = self._indexes.get(table_id) or self.index(table_id)
        rerolls: list[Reroll] = []
        while len(rerolls) < MOST_THROWS:
            faces: list[int] = []
            natural = table.expression.roll(source, faces, [])
            total, clamped = table.moved(natural, modifier) if modifier else (natural, False)
            entry = table.entries[total]
            reason: RerollReason | None = "table" if entry.reroll else veto(entry) if veto else None
            if reason is None:
                follow_ups = [self.follow(each, source) for each in entry.follow_ups] if entry.follow_ups else []
                return Roll.unchecked(
                    {
                        "index": index,
                        "dice": faces,
                        "total": total,
                        "natural": natural,
                        "clamped": clamped,
                        "by_hand": False,
                        "entry": entry,
                        "follow_ups": follow_ups,
                        "rerolls": rerolls,
                    }
                )
            rerolls.append(Reroll(dice=faces, total=total, name=entry.name, reason=reason))
        raise refusal("too-costly", f"No result on {table_id} stood in {MOST_THROWS:,} throws.", limit=MOST_THROWS)

    def follow(self, follow_up: FollowUp, source: Dice) -> FollowUpRoll:
        name, table = follow_up.id, follow_up.table
        if follow_up.deferred:
            return FollowUpRoll(id=name, status="deferred", table=table, note=f"Rolled {follow_up.deferred}.")
        if table is None:
            faces: list[int] = []
            total = known(follow_up.dice or "").roll(source, faces, [])
            found = FollowUpRoll(id=name, status="rolled", expression=follow_up.dice, dice=faces, total=total)
        elif table in self.tables:
            roll = self.roll(table, source)
            total = roll.total
            found = FollowUpRoll(
                id=name,
                status="rolled",
                table=table,
                expression=self.tables[table].dice,
                dice=roll.dice,
                total=total,
                entry=roll.entry,
                rerolls=roll.rerolls,
                follow_ups=roll.follow_ups,
            )
        else:
            note = f"Roll on {self._external[table].name}, from your own copy: the source does not give that table."
            return FollowUpRoll(id=name, status="external", table=table, note=note)
        if not follow_up.adds:
            return found
        low, high = range_ends(follow_up.when) if follow_up.when else (total, total)
        return found.but(adds=follow_up.adds) if low <= total <= high else found

    def throw_work(self, table_id: str) -> int:
        """The units of work in one throw of a table's dice."""
        return 10 + self.index(table_id).expression.dice

    def work(self, table_id: str) -> float:
        """The units of work in one roll, with its usual rerolls and its costliest entry."""
        if table_id not in self._work:
            entries = [entry for entry in self.tables[table_id].entries if not entry.reroll]
            standing = max(sum(entry.odds.probability for entry in entries), 1e-18)
            costliest = max(self._entry_work(entry) for entry in entries)
            self._work[table_id] = self.throw_work(table_id) / standing + costliest
        return self._work[table_id]

    def _entry_work(self, entry: Entry) -> float:
        # Weighted well above its time, since the answer's size is what a large batch strains.
        work = 20 + len(entry.model_dump_json()) / 5
        for follow_up in entry.follow_ups:
            rolled = follow_up.table in self.tables and not follow_up.deferred
            work += self.work(follow_up.table or "") if rolled else 30 + known(follow_up.dice or "0").dice
        return work
