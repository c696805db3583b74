"""The report on how a board plays."""

from typing import Annotated

from pydantic import Field, StringConstraints

from tabletopo.battlefield.board import Edge
from tabletopo.battlefield.pieces import Kind
from tabletopo.model import Model

MOST_LISTED = 10_000
"""Far above the service's own limits, which are settings."""
MOST_SCENARIOS = 6
"""That one board is judged for."""

Sentence = Annotated[str, StringConstraints(max_length=2000)]


class SidePlay(Model):
    """What a board offers the player who sets up in one zone. Shares run from 0 to 1."""

    side: Edge
    """The player's edge."""
    hidden: float
    """The share of the zone that no point of the other zone sees."""
    exposure: float
    """The share of the zone that a model in the other zone's front rank sees, on average."""
    cut: bool
    """Whether impassable ground parts the zone, with no crossing inside it."""
    objective_walks: list[float | None] = Field(max_length=MOST_LISTED)
    """The inches from the zone to each objective in turn, round impassable ground. Null where there is no way."""
    prize_distances: list[float] = Field(max_length=MOST_LISTED)
    """The inches from the zone to each piece that gives a model something, in the order of the pieces."""
    hazard_distances: list[float] = Field(max_length=MOST_LISTED)
    """The inches from the zone to each area that harms a model or saps its Movement, in the order of the pieces."""
    cover: float
    """The square inches of the zone that give cover."""
    high_ground: float
    """The square inches of the zone that are raised."""


class ScenarioPlay(Model):
    """How a board plays with one pair of zones and their objectives."""

    scenario: Kind | None = None
    """The scenario's id, if there is one."""
    clear_lines: float
    """The share of the lines between the two zones that nothing blocks, from 0 to 1."""
    passable: bool
    """Whether a base as wide as `passage` gets from zone to zone, and near every objective."""
    sides: list[SidePlay] = Field(max_length=2)
    """The north or west side, then the other."""


class Play(ScenarioPlay):
    """A board as players judge it."""

    other_scenarios: list[ScenarioPlay] = Field(default_factory=list, max_length=MOST_SCENARIOS - 1)
    """The same measures for each further scenario that was asked for."""
    passage: float | None = Field(None, ge=1, le=12)
    """The inches across the widest base that it is judged for."""
    openness: float | None = Field(None, ge=0, le=1)
    """The share of clear lines that was asked for, if any."""
    findings: list[Sentence] = Field(max_length=MOST_LISTED)
    """Who is favoured and why, and what else a player should know, with the worst first."""
    verdict: Sentence
    """The findings in a few words, for people. Its wording may change, so a program should read the figures."""
