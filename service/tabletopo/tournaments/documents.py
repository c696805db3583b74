"""What an organiser writes, announces and reveals."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints, WithJsonSchema

from tabletopo.battlefield.board import Inches
from tabletopo.battlefield.pieces import Kind
from tabletopo.generator.requests import Layout
from tabletopo.generator.versions import GeneratorVersion
from tabletopo.model import Model, Named
from tabletopo.packs.inline import WithPack
from tabletopo.packs.tables import number_as_text
from tabletopo.packs.vocabulary import Name
from tabletopo.saved_ids import AnyId, BoardId
from tabletopo.setup.stock import StockList
from tabletopo.setup.terms import BoardShape, Symmetry

MOST_TABLES = 256
MOST_ROUNDS = 20

Mode = Literal["same-map", "own-box", "all-different", "standing"]
Spelling = Annotated[Literal["hex", "numbers", "digits"], Named("Spelling", "The one way to write a beacon.")]
Digest = Annotated[str, StringConstraints(max_length=200)]
Words = Annotated[
    str,
    StringConstraints(min_length=1, max_length=1000),
    BeforeValidator(number_as_text),
    WithJsonSchema({"type": ["string", "integer"], "minLength": 1, "maxLength": 1000}, mode="validation"),
]


class Round(BoardShape):
    """The settings of one round."""

    theme: Annotated[str, StringConstraints(max_length=64, to_lower=True)] = ""
    """A theme, or a table such as `warlord-terrain`, which is rolled once. Left out, the event's, or the last one."""
    balance: bool = True
    """Whether to search for the fairest placement. Generator 2 always does."""
    name: Name | None = None
    """What players call it, such as `Final`."""
    time: Name | None = None
    """When it begins, as it is to be printed."""
    scenario: Kind | None = None
    """Its scenario. Left out, the theme's, or where terrain stands, that of the round before. Generator 2."""
    reset: bool | None = None
    """In `standing` mode, whether the tables are set up anew. Left out, only for other terrain than the last."""
    openness: float | None = Field(None, ge=0, le=1)
    """The wanted share of clear lines of sight between the zones, from 0 to 1. Generator 2."""
    passage: float | None = Field(None, ge=1, le=12)
    """The inches across the widest base that must get through. Generator 2."""
    snap: bool | None = None
    """Whether pieces stand on whole inches and at multiples of 15 degrees. Left out, they do. Generator 2."""
    board: BoardId | None = Field(None, exclude=True)
    """The id of a saved hand-made board, which every table gets. An announcement leaves it out. Generator 2."""
    layout: Layout | None = None
    """In place of `board`: the board itself. An announcement leaves it out."""
    hand_made: bool | None = None
    """In an announcement: true if the round has a hand-made board, which its reveal will show."""


def _read_rounds(rounds: object) -> object:
    """A number stands for so many rounds, with nothing said of any."""
    if type(rounds) is not int:
        return rounds
    if not 1 <= rounds <= MOST_ROUNDS:
        raise ValueError(f"an event has 1 to {MOST_ROUNDS} rounds")
    return [{}] * rounds


RoundList = Annotated[list[Round], Field(min_length=1, max_length=MOST_ROUNDS)]
RoundCount = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class EveryRound(Model):
    """What holds for each round with a board, unless it says otherwise."""

    theme: Kind | None = None
    """The theme of each round that names none. Left out, the one that can use most of `stock`."""
    width: Inches | None = None
    """The tables' inches from west to east, unless a round says otherwise."""
    depth: Inches | None = None
    """The tables' inches from north to south, unless a round says otherwise."""
    symmetry: Symmetry | None = None
    """Whether one half of each board repeats the other, unless a round says otherwise."""


class BeaconSource(Model):
    """A public value that nobody knows yet, such as a lottery draw or a drand round."""

    source: Name
    """Where it will be published."""
    time: Name
    """When."""
    spelling: Spelling
    """`hex`: lower case, no prefix. `numbers`: rising, with commas and no leading zeros. `digits`: as published."""


class EventSettings(WithPack):
    name: Name
    """The event's name."""
    tables: int = Field(ge=1, le=MOST_TABLES)
    """How many tables play at once."""
    rounds: RoundList
    """The rounds, in order."""
    mode: Mode = "same-map"
    """`same-map`: one map a round, on every table. `own-box`: each table keeps its pieces all day, and only their
    places change. `all-different`: a new board for every table and round. `standing`: each table is set up once,
    with terrain that suits the scenarios of all its rounds."""
    stock: StockList = Field(default_factory=list)
    """The hall's whole collection, shared by all tables at once."""
    stock_only: bool = False
    """Whether kinds that `stock` does not list are missing, not unlimited."""
    beacon_source: BeaconSource | None = None
    """A public value still to come, which goes into every seed."""
    generator: int = Field(1, ge=1, le=9999)
    """The version of the placer."""


class Tournament(EveryRound, EventSettings):
    """The one small file that an organiser keeps."""

    rounds: Annotated[RoundList, BeforeValidator(_read_rounds, json_schema_input_type=RoundList | RoundCount)]
    """The rounds, in order, or in JSON and YAML just their number."""
    generator: GeneratorVersion = 1
    """The version of the placer, or `latest`. Left out, it is 1, or 2 for a mode, option or theme that needs it."""
    secret: Words | None = None
    """What all the boards come from. Left out, the service makes a strong one."""
    beacon: Words | None = None
    """The value that `beaconSource` names, once it is out."""


class PackDigest(Model):
    """A pack that an operator has added to the service."""

    id: Kind
    """The pack's id."""
    digest: Digest
    """The SHA-256 of its data, in hex. Its file's spacing and comments make no difference."""


class Announcement(EventSettings):
    """What is published before the event. It binds the organiser, and gives no board away."""

    derivation: int = Field(1, ge=1, le=9999)
    """The version of the way in which seeds and commitments are worked out."""
    disclosure: Annotated[str, StringConstraints(max_length=2000)] | None = None
    """What a reveal gives away of later rounds, in words. Null with generator 1."""
    pack_digests: list[PackDigest] | None = Field(None, max_length=1000)
    """The operator's own packs that decide its boards. Null if there are none, and with generator 1."""
    commitments: list[Digest] = Field(max_length=MOST_ROUNDS)
    """For each round, a digest of its keys and of all these settings."""


class Reveal(Model):
    """What is published when a round begins. It opens that round, and any terrain that outlasts it."""

    round: int = Field(ge=-(2**31), le=2**31 - 1)
    """The round's number, from 1."""
    key: Digest
    """The round's key, in hex."""
    box_key: Digest | None = None
    """The key of what each table keeps: its pieces in `own-box` mode, and its terrain in `standing` mode."""
    beacon: Annotated[str, StringConstraints(max_length=1000)] | None = None
    """The beacon's value, for players to compare with its source."""
    layout_text: str | None = None
    """A hand-made board, as the JSON text that was committed to."""
    board_id: AnyId | None = None
    """The id under which that board is saved, if it is."""
