"""A layout: the document that describes a whole battlefield."""

from collections.abc import Sequence

from pydantic import Field

from tabletopo.battlefield.board import Board, Objective, Zone
from tabletopo.battlefield.deriving import with_unstored_fields
from tabletopo.battlefield.fairness import Fairness, fairness
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.legend import LegendEntry, legend_of
from tabletopo.battlefield.pieces import Caption, Deviation, Kind, Piece, Trail
from tabletopo.battlefield.play.documents import Play
from tabletopo.battlefield.referee.verdicts import deviation_for
from tabletopo.battlefield.referee.whole import excusable_faults
from tabletopo.model import Model
from tabletopo.packs.rolling import Roll
from tabletopo.packs.scenarios import MOST_OBJECTIVES
from tabletopo.saved_ids import PackId

MOST_ITEMS = 10_000
"""Far above the service's own limits, which are settings."""


class Layout(Model):
    """A battlefield, in inches from its top-left corner. It is legal, or its `deviations` say where it is not."""

    theme: Kind
    """The theme's id."""
    seed: Caption | None = None
    """The seed of its dice. Null while a session is still being played."""
    generator: int = Field(1, ge=1, le=9999)
    """The version of the placer."""
    pack_version: int = Field(1, ge=1, le=9999)
    """The version of the packs."""
    pack_id: PackId | None = None
    """The id of the saved pack that has its theme, if any. It is fetched wherever this layout is given."""
    link: str | None = Field(None, max_length=4000)
    """A relative URL that gives this layout again. Null where no URL can hold the request, or the seed is hidden."""
    board: Board
    """Its size."""
    zones: list[Zone] = Field(default_factory=list, max_length=2)
    """The deployment zones. Left out, the scenario's, or else the theme's usual ones."""
    scenario: Kind | None = None
    """The id of the scenario that it is drawn for, if any."""
    objectives: list[Objective] = Field(default_factory=list, max_length=MOST_OBJECTIVES)
    """What the armies fight over. Left out, the scenario's fixed ones."""
    rolls: list[Roll] = Field(default_factory=list, max_length=MOST_ITEMS)
    """The rolls that called for its pieces."""
    pieces: list[Piece] = Field(max_length=MOST_ITEMS)
    """Its terrain."""
    trails: list[Trail] = Field(default_factory=list, max_length=MOST_ITEMS)
    """Its trails."""
    legend: list[LegendEntry] = Field(default_factory=list, max_length=MOST_ITEMS)
    """What each sort of terrain on it does in play. It is worked out, whatever a caller sends."""
    jungle_cover: float | None = None
    """The share of the board that is jungle, from 0 to 1. Null in a theme without it."""
    fairness: Fairness | None = None
    """How evenly it treats the players. Every layout from the service has this."""
    play: Play | None = None
    """How it plays, and whom it favours. Every finished layout from generator 2 has this."""
    deviations: list[Deviation] = Field(default_factory=list, max_length=MOST_ITEMS)
    """Each rule that could not be met."""


def layout_of(field: Battlefield, rolls: Sequence[Roll], deviations: Sequence[Deviation], *, done: bool) -> Layout:
    """A field as a document, with its measures. What a board lacks as a whole is a deviation once it is done."""
    missed = [deviation_for(broken) for broken in excusable_faults(field)] if done else []
    return Layout(
        theme=field.rules.theme.id,
        board=field.board,
        zones=list(field.zones),
        scenario=field.scenario.id if field.scenario else None,
        objectives=list(field.objectives),
        rolls=list(rolls),
        pieces=[with_unstored_fields(field.rules, piece) for piece in field.pieces],
        trails=list(field.trails),
        legend=legend_of(field),
        jungle_cover=field.ground_cover(),
        fairness=fairness(field),
        deviations=[*deviations, *missed],
    )
