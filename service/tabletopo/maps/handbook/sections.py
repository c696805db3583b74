"""What a players' pack says. `handbook.typ` has a function of the same name that sets each section."""

from dataclasses import dataclass, field

Svg = str
"""A whole SVG document."""


@dataclass(frozen=True)
class ScheduleRow:
    round: int
    name: str
    time: str
    scenario: str
    terrain: str
    is_revealed: bool
    diagram: Svg | None


@dataclass(frozen=True)
class Cover:
    facts: str
    """How many tables and rounds there are."""
    frieze: list[Svg]
    """Samples of the event's terrain."""
    schedule: list[ScheduleRow]
    notes: list[str]


@dataclass(frozen=True)
class Fact:
    label: str
    words: str


@dataclass(frozen=True)
class SmallMap:
    table: int
    picture: Svg


@dataclass(frozen=True)
class RoundPage:
    """A round that is not revealed has nothing that comes from its key: no map, and no roll."""

    round: int
    title: str
    time: str
    subject: str
    """The name of its scenario, or of its chart."""
    text: str
    facts: list[Fact]
    diagram: Svg | None
    note: str = ""
    map: Svg | None = None
    """The one map that all tables have."""
    small_maps: list[SmallMap] = field(default_factory=list)
    rolls: list[Fact] = field(default_factory=list)


@dataclass(frozen=True)
class TableMap:
    """One table's terrain, for as long as it stands."""

    table: int
    rounds: str
    picture: Svg
    is_upright: bool
    """Whether the board is deeper than it is wide."""


@dataclass(frozen=True)
class TerrainEntry:
    name: str
    in_play: str
    swatch: Svg


@dataclass(frozen=True)
class TerrainGuide:
    theme: str
    text: str
    entries: list[TerrainEntry]


@dataclass(frozen=True)
class Proof:
    steps: list[str]
    url: str | None
    qr_code: Svg | None
    limits: list[str]
    commitments: list[str]


Section = Cover | RoundPage | TableMap | TerrainGuide | Proof
