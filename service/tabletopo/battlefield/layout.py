"""A layout: the document that describes a whole battlefield."""

from collections.abc import Sequence

from pydantic import Field

from tabletopo.battlefield.board import Board, Zone
from tabletopo.battlefield.fairness import Fairness, fairness
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Caption, Deviation, Kind, Piece, Trail
from tabletopo.battlefield.referee.whole import cover_faults
from tabletopo.model import Model
from tabletopo.packs.rolling import Roll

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
    link: str | None = Field(None, max_length=4000)
    """A relative URL that gives this layout again. Null where no URL can hold the request, or the seed is hidden."""
    board: Board
    """Its size."""
    zones: list[Zone] = Field(default_factory=list, max_length=2)
    """The deployment zones. Left out, the theme's usual ones."""
    rolls: list[Roll] = Field(default_factory=list, max_length=MOST_ITEMS)
    """The rolls that called for its pieces."""
    pieces: list[Piece] = Field(max_length=MOST_ITEMS)
    """Its terrain."""
    trails: list[Trail] = Field(default_factory=list, max_length=MOST_ITEMS)
    """Its trails."""
    jungle_cover: float | None = None
    """The share of the board that is jungle, from 0 to 1. Null in a theme without it."""
    fairness: Fairness | None = None
    """How evenly it treats the players. Every layout from the service has this."""
    deviations: list[Deviation] = Field(default_factory=list, max_length=MOST_ITEMS)
    """Each rule that could not be met."""


def layout_of(field: Battlefield, rolls: Sequence[Roll], deviations: Sequence[Deviation], *, done: bool) -> Layout:
    """A field as a document, with its measures. A missed band of cover is a deviation once the board is done."""
    cover = field.ground_cover()
    missed = [Deviation(rule="jungle-cover", message=each.message) for each in cover_faults(field, cover) if done]
    return Layout(
        theme=field.rules.theme.id,
        board=field.board,
        zones=list(field.zones),
        rolls=list(rolls),
        pieces=list(field.pieces),
        trails=list(field.trails),
        jungle_cover=cover,
        fairness=fairness(field),
        deviations=[*deviations, *missed],
    )
