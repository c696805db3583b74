"""Rolling on a table, and looking up a roll made by hand."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tabletopo.battlefield.pieces import Kind
from tabletopo.dice.seeds import readable_seed
from tabletopo.dice.stream import Seed, roll_stream, root
from tabletopo.faults import refusal, refuse_over
from tabletopo.links import escaped
from tabletopo.model import Model
from tabletopo.operations.context import Context
from tabletopo.operations.operation import Job, operation
from tabletopo.packs.features import Feature
from tabletopo.packs.inline import WithPack
from tabletopo.packs.rolling import Roll, Roller
from tabletopo.packs.tables import Entry

LAST_INDEX = 2**31 - 1
Modifier = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class Batch(Model):
    seed: Seed | None = None
    """Any text. Left out, the service makes one and returns it."""
    count: int = Field(1, ge=1)
    """How many rolls: up to 10,000 by default."""
    start: int | None = Field(None, ge=0, le=LAST_INDEX)
    """The index of the first roll. Left out, 0. A roll is the same whichever batch it comes in."""

    def indexes(self, most: int) -> range:
        refuse_over(self.count, most, "rolls", "count")
        refuse_over((first := self.start or 0) + self.count - 1, LAST_INDEX, "rolls before the last", "start")
        return range(first, first + self.count)


class RollsRequest(Batch, WithPack):
    """Some rolls on a table."""

    table: Kind
    """The table's id."""
    modifier: Modifier = 0
    """Moves each roll so many places along the table, and stops at its ends."""
    unique: bool = False
    """Whether to reroll an entry that was already drawn. It cannot go with `start`."""


class Rolls(Model):
    """Rolls on one table from one seed."""

    table: str
    """The table's id."""
    seed: str
    """The seed."""
    pack_version: int
    """The version of the packs."""
    link: str | None
    """A relative URL that gives these rolls again. Null with an inline pack."""
    replay: RollsRequest | None
    """Where there is no link: the body to post to `/v1/rolls` for these rolls again."""
    rolls: list[Roll]
    """The rolls, in order."""


@operation("rolls", "not-found")
def rolls(context: Context, request: RollsRequest) -> Job[Rolls]:
    """Roll on a table. Every die is shown, and every follow-up is rolled or reported."""
    catalogue = context.catalogue(request)
    table, roller, seed = catalogue.table(request.table).id, catalogue.roller, request.seed or readable_seed()
    indexes, modifier = request.indexes(context.settings.max_rolls), request.modifier
    work = request.count * roller.work(table)
    if modifier or request.unique:
        work += roller.throw_work(table) * _throws(request, list(roller.index(table).chances(modifier).values()))

    def run() -> Rolls:
        key, start = root(seed), None if request.unique else indexes.start
        if request.unique:
            made = list(_unique(roller, table, key, indexes, modifier))
        else:
            made = [roller.roll(table, roll_stream(key, index), index, modifier=modifier) for index in indexes]
        url = None
        if not request.pack:
            batch = "unique=true" if request.unique else f"start={start}&unique=false"
            options = f"count={request.count}&{batch}&modifier={modifier}&packVersion={request.pack_version}"
            url = f"/v1/tables/{table}/rolls?seed={escaped(seed)}&{options}"
        replay = None if url else request.but(seed=seed, start=start)
        return Rolls.unchecked(
            {
                "table": table,
                "seed": seed,
                "pack_version": request.pack_version,
                "link": url,
                "replay": replay,
                "rolls": made,
            }
        )

    return Job(work, run)


def _throws(request: RollsRequest, chances: list[float]) -> float:
    """About the throws that a batch takes, if the likeliest entries are drawn first."""
    if request.unique and request.start is not None:
        raise refusal(
            "invalid", "With unique, each roll hangs on those before it, so there is no start.", where="start"
        )
    if (wanted := request.count if request.unique else 1) > len(chances):
        message = f"Only {len(chances)} different entries can be rolled here, and {wanted} were asked for."
        raise refusal("invalid", message, rule="unique", where="count", measured=wanted, limit=len(chances))
    left, throws = 0.0, []
    for chance in sorted(chances):
        throws.append(1 / max(left := left + chance, 1e-18))
    return sum(throws[-wanted:]) * request.count / wanted


def _unique(roller: Roller, table: str, key: bytes, indexes: range, modifier: int) -> Iterator[Roll]:
    drawn: set[int] = set()
    for index in indexes:
        stream = roll_stream(key, index)
        roll = roller.roll(
            table, stream, index, modifier=modifier, veto=lambda each: "unique" if each.min in drawn else None
        )
        drawn.add(roll.entry.min)
        yield roll


class LookupRequest(WithPack):
    """A roll made by hand."""

    table: Kind
    """The table's id."""
    roll: int = Field(ge=-(2**31), le=LAST_INDEX)
    """The total that the dice show. On a D66, the tens and then the units, as in 41."""
    modifier: Modifier = 0
    """Moves the roll so many places along the table, and stops at its ends."""


class Lookup(Model):
    """What a roll made by hand gives."""

    table: str
    """The table's id."""
    natural: int
    """The total of the dice alone."""
    total: int
    """The total that was looked up, after any modifier."""
    clamped: bool
    """Whether the modifier would have passed an end of the table, and stopped there."""
    entry: Entry
    """The result. Its follow-ups are for the player to roll."""
    features: list[Feature]
    """The features that it offers."""


@operation("lookup", "not-found")
def lookup(context: Context, request: LookupRequest) -> Job[Lookup]:
    """Look up dice that were rolled by hand."""
    catalogue = context.catalogue(request)
    table, natural = catalogue.table(request.table), request.roll
    index = catalogue.roller.index(table.id)
    if natural not in index.ways:
        nearest = min(index.totals, key=lambda total: abs(total - natural))
        message = f"{table.dice} cannot roll {natural}. It gives {index.totals[0]} to {index.totals[-1]}"
        message += ", with each digit from 1 to 6." if table.dice == "d66" else "."
        raise refusal("invalid", message, rule="impossible-roll", where="roll", measured=natural, limit=nearest)
    total, clamped = index.moved(natural, request.modifier)
    entry = index.entries[total]
    offered = [catalogue.book.features[feature] for feature in entry.features]
    return Job(
        100,
        lambda: Lookup(table=table.id, natural=natural, total=total, clamped=clamped, entry=entry, features=offered),
    )
