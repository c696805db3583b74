"""What an organiser writes, announces and reveals."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints, WithJsonSchema

from tabletopo.battlefield.pieces import Kind
from tabletopo.model import Model, Named
from tabletopo.packs.inline import WithPack
from tabletopo.packs.tables import number_as_text
from tabletopo.packs.traits import Name
from tabletopo.procedures.setup.stock import StockList
from tabletopo.procedures.setup.terms import BoardShape

MOST_TABLES = 256
MOST_ROUNDS = 20

Mode = Literal["same-map", "own-box", "all-different"]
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

    theme: Kind
    """A theme's id, or that of a table such as `warlord-terrain`, which is rolled once."""
    balance: bool = True
    """Whether to search for the fairest placement."""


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
    rounds: list[Round] = Field(min_length=1, max_length=MOST_ROUNDS)
    """The rounds, in order."""
    mode: Mode = "same-map"
    """`same-map`: one map a round, on every table. `own-box`: each table keeps its pieces all day, and only their
    places change. `all-different`: a new board for every table and round."""
    stock: StockList = Field(default_factory=list)
    """The hall's whole collection, shared by all tables at once."""
    stock_only: bool = False
    """Whether kinds that `stock` does not list are missing, not unlimited."""
    beacon_source: BeaconSource | None = None
    """A public value still to come, which goes into every seed."""
    generator: int = Field(1, ge=1, le=9999)
    """The version of the placer. Left out, it is 1 for good."""


class Tournament(EventSettings):
    """The one small file that an organiser keeps."""

    secret: Words | None = None
    """What all the boards come from. Left out, the service makes a strong one."""
    beacon: Words | None = None
    """The value that `beaconSource` names, once it is out."""


class Announcement(EventSettings):
    """What is published before the event. It binds the organiser, and gives no board away."""

    derivation: int = Field(1, ge=1, le=9999)
    """The version of the way in which seeds and commitments are worked out."""
    commitments: list[Digest] = Field(max_length=MOST_ROUNDS)
    """For each round, a digest of its keys and of all these settings."""


class Reveal(Model):
    """What is published when a round begins. It opens that round and no other."""

    round: int = Field(ge=-(2**31), le=2**31 - 1)
    """The round's number, from 1."""
    key: Digest
    """The round's key, in hex."""
    box_key: Digest | None = None
    """In `own-box` mode, the key of the pieces that each table keeps."""
    beacon: Annotated[str, StringConstraints(max_length=1000)] | None = None
    """The beacon's value, for players to compare with its source."""
