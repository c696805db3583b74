"""Rolling on a table, its odds under a modifier, and looking up a roll made by hand."""

import re
from functools import partial
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tabletopo.battlefield.pieces import Kind
from tabletopo.dice.hand import HandDice
from tabletopo.dice.notation import parse_checked_dice
from tabletopo.dice.odds import Odds, odds_of, odds_work
from tabletopo.dice.seeds import readable_seed
from tabletopo.dice.stream import Seed, roll_stream, root
from tabletopo.faults import Refusal, refusal, refuse_over
from tabletopo.jobs import Job, finished_job
from tabletopo.links import escaped
from tabletopo.model import Model
from tabletopo.operations.browsing import Browsing
from tabletopo.operations.operation import STORE_ERRORS, Route, kept_as_catalogue, kept_if_seeded, operation
from tabletopo.operations.resources import Resources
from tabletopo.packs.features import Feature
from tabletopo.packs.inline import WithPack
from tabletopo.packs.rolling import EntryIndex, RerollReason, Roll, Roller
from tabletopo.packs.tables import Entry, Table

LAST_INDEX = 2**31 - 1
LOOKUP_WORK = 100
WORK_PER_COUNTING_STEP = 0.25
WORK_PER_ENTRY_ODDS = 5
MOST_FACES = 20_000
LEAST_CHANCE = 1e-18
"""Keeps the price of an all but impossible entry finite."""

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
        first = self.start or 0
        refuse_over(first + self.count - 1, LAST_INDEX, "rolls before the last", "start")
        return range(first, first + self.count)


class RollsRequest(Batch, WithPack):
    """Some rolls on a table."""

    table: Kind
    """The table's id."""
    modifier: Modifier = 0
    """Moves each roll so many places along the table, and stops at an end that is not open."""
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


@operation(
    "rolls",
    "Tables",
    routes=(
        Route("GET", "/v1/tables/{id}/rolls", "getRolls", id_field="table"),
        Route("POST", "/v1/rolls", "postRolls"),
    ),
    errors=("not-found",),
    lifetime=kept_if_seeded,
    example={"table": "jungle", "seed": "catachan", "count": 3},
)
def rolls(resources: Resources, request: RollsRequest) -> Job[Rolls]:
    """Roll on a table. Every die is shown, and every follow-up is rolled or reported."""
    catalogue = resources.catalogue(request)
    table_id = catalogue.table(request.table).id
    roller = catalogue.roller
    indexes = request.indexes(resources.limits.max_rolls)
    price = roller.price(table_id)
    work = request.count * price.work
    if request.modifier or request.unique:
        chances = roller.index(table_id).chances(request.modifier)
        work += roller.throw_work(table_id) * _expected_throws(request, sorted(chances))
    seed = request.seed or readable_seed()
    return Job(work, partial(_roll, roller, request, seed, indexes), bulk=request.count * price.bulk)


def _expected_throws(request: RollsRequest, rising_chances: list[float]) -> float:
    """About the throws that a batch takes, if the likeliest entries are drawn first."""
    if request.unique and request.start is not None:
        message = "With unique, each roll hangs on those before it, so there is no start."
        raise refusal("invalid", message, where="start")
    wanted = request.count if request.unique else 1
    possible = len(rising_chances)
    if wanted > possible:
        message = f"Only {possible} different entries can be rolled here, and {wanted} were asked for."
        raise refusal("invalid", message, rule="unique", where="count", measured=wanted, limit=possible)
    chance_of_a_new_entry = 0.0
    throws = []
    for chance in rising_chances:
        chance_of_a_new_entry += chance
        throws.append(1 / max(chance_of_a_new_entry, LEAST_CHANCE))
    return sum(throws[-wanted:]) * request.count / wanted


def _roll(roller: Roller, request: RollsRequest, seed: str, indexes: range) -> Rolls:
    table_id = request.table
    key = root(seed)
    drawn: set[int] = set()
    veto = partial(_refuse_repeats, drawn) if request.unique else None
    made = []
    for index in indexes:
        roll = roller.roll(table_id, roll_stream(key, index), index, modifier=request.modifier, veto=veto)
        drawn.add(roll.entry.min)
        made.append(roll)
    url = None
    replay = None
    if request.has_unsaved_pack:
        replay = request.but(seed=seed, start=None if request.unique else indexes.start)
    else:
        url = _link(request, seed, indexes.start)
    return Rolls(table=table_id, seed=seed, pack_version=request.pack_version, link=url, replay=replay, rolls=made)


def _refuse_repeats(drawn: set[int], entry: Entry) -> RerollReason | None:
    return "unique" if entry.min in drawn else None


def _link(request: RollsRequest, seed: str, start: int) -> str:
    batch = "unique=true" if request.unique else f"start={start}&unique=false"
    options = f"count={request.count}&{batch}&modifier={request.modifier}&packVersion={request.pack_version}"
    if request.pack_id:
        options += f"&packId={request.pack_id}"
    return f"/v1/tables/{request.table}/rolls?seed={escaped(seed)}&{options}"


def _read_faces(faces: object) -> object:
    if not isinstance(faces, str):
        return faces
    if not re.fullmatch(r"[0-9]{1,9}(?:[, ]+[0-9]{1,9})*", faces.strip()):
        raise ValueError("write the faces with commas, as in 4,1")
    return [int(face) for face in faces.replace(",", " ").split()]


Faces = Annotated[
    list[int], Field(max_length=MOST_FACES), BeforeValidator(_read_faces, json_schema_input_type=list[int] | str)
]


class LookupRequest(WithPack):
    """A roll made by hand."""

    table: Kind
    """The table's id."""
    roll: int | None = Field(None, ge=-(2**31), le=LAST_INDEX)
    """The total that the dice show. On a D66, the tens and then the units, as in 41. On a D100, 00 is 100."""
    dice: Faces | None = None
    """In place of `roll`: the faces, in the order in which a roll lists them. In a URL, as `4,1`."""
    modifier: Modifier = 0
    """Moves the roll so many places along the table, and stops at an end that is not open."""

    @model_validator(mode="after")
    def _has_one_roll(self) -> Self:
        if (self.roll is None) == (self.dice is None):
            raise ValueError("give either the total as roll, or the faces as dice")
        return self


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


@operation(
    "lookup",
    "Tables",
    routes=(
        Route("GET", "/v1/tables/{id}/lookup", "getLookup", id_field="table"),
        Route("POST", "/v1/lookups", "postLookup"),
    ),
    errors=("not-found",),
    lifetime=kept_as_catalogue,
    example={"table": "jungle", "roll": 7},
)
def lookup(resources: Resources, request: LookupRequest) -> Job[Lookup]:
    """Look up dice that were rolled by hand."""
    catalogue = resources.catalogue(request)
    table = catalogue.table(request.table)
    index = catalogue.roller.index(table.id)
    natural = _total_of(index, request.dice or []) if request.roll is None else _as_read(index, request.roll)
    if natural not in index.ways:
        raise _impossible_roll(table, index, natural)
    total, clamped = index.moved(natural, request.modifier)
    entry = index.entry(total)
    offered = [catalogue.book.features[feature] for feature in entry.features]
    found = Lookup(table=table.id, natural=natural, total=total, clamped=clamped, entry=entry, features=offered)
    return finished_job(LOOKUP_WORK + len(request.dice or ()), found)


def _total_of(index: EntryIndex, faces: list[int]) -> int:
    hand = HandDice(faces)
    total = index.expression.roll(hand, [], [])
    hand.close()
    return total


def _as_read(index: EntryIndex, roll: int) -> int:
    """A D10 shows 0 for 10, and percentile dice show 00 for 100."""
    highest = index.totals[-1]
    is_of_d10s = highest in (10, 100, 1000, 10_000) and index.totals[0] == 1 and len(index.totals) == highest
    return highest if roll == 0 and is_of_d10s and len(set(index.ways.values())) == 1 else roll


def _impossible_roll(table: Table, index: EntryIndex, roll: int) -> Refusal:
    totals = index.totals
    nearest = min(totals, key=lambda total: abs(total - roll))
    message = f"{table.dice} cannot roll {roll}. It gives {totals[0]} to {totals[-1]}"
    if table.dice == "d66":
        message += ", with each digit from 1 to 6"
    elif totals[0] < roll < totals[-1]:
        message += f", and the nearest is {nearest}"
    if (table.open_above and roll > totals[-1]) or (table.open_below and roll < totals[0]):
        message += ". Give what the dice show, and the rest as the modifier"
    return refusal("invalid", f"{message}.", rule="impossible-roll", where="roll", measured=roll, limit=nearest)


class TableOddsRequest(Browsing):
    table: Kind
    """The table's id."""
    modifier: Modifier = 0
    """Moves each roll so many places along the table, and stops at an end that is not open."""


class EntryOdds(Model):
    """How often one row comes up."""

    roll: str
    """Its totals, such as `2-4` or `7+`."""
    name: str
    """The result's name."""
    odds: Odds
    """The chance that one throw of the dice gives it, under the modifier."""


class TableOdds(Model):
    """The exact odds of a table's rows under a modifier."""

    table: str
    """The table's id."""
    modifier: int
    """The modifier."""
    entries: list[EntryOdds]
    """Every row, in the order of the table's own `entries`."""


@operation(
    "tableOdds",
    "Tables",
    routes=(Route("GET", "/v1/tables/{id}/odds", "getTableOdds", id_field="table"),),
    errors=STORE_ERRORS,
    lifetime=kept_as_catalogue,
    example={"table": "jungle", "modifier": 1},
)
def table_odds(resources: Resources, request: TableOddsRequest) -> Job[TableOdds]:
    """The exact odds of each row under a modifier, those of rows that only a modifier reaches too."""
    catalogue = request.catalogue(resources)
    table = catalogue.table(request.table)
    counting = WORK_PER_COUNTING_STEP * odds_work(parse_checked_dice(table.dice))
    work = LOOKUP_WORK + counting + WORK_PER_ENTRY_ODDS * len(table.entries)
    return Job(work, partial(_modified_odds, table, request.modifier))


def _modified_odds(table: Table, modifier: int) -> TableOdds:
    ways = EntryIndex(table).ways_by_entry(modifier)
    outcomes = ways.total()
    entries = [
        EntryOdds(roll=table.roll_of(entry), name=entry.name, odds=odds_of(ways[entry.min], outcomes))
        for entry in table.entries
    ]
    return TableOdds(table=table.id, modifier=modifier, entries=entries)
