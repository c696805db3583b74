"""How evenly a board treats its two players. The method is in docs/battlefields.md."""

from collections.abc import Callable
from math import fsum

from pydantic import Field

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import OPPOSITE, Edge
from tabletopo.battlefield.effects import TakeCover
from tabletopo.battlefield.exposure import exposure, screens_of
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.ground import Patch, piece_patches
from tabletopo.battlefield.measures import Shape, in_tenths, in_thousandths, polygon
from tabletopo.battlefield.passage import can_cross
from tabletopo.battlefield.pieces import Piece
from tabletopo.model import Model
from tabletopo.packs.traits import Traits

CUSHION = 0.01
"""The share of the board added to both sides' total, so that a scrap of ground on one side counts for little."""


class SideFairness(Model):
    """What one player's half of the board holds. Areas are in square inches."""

    side: Edge
    """The player's edge."""
    cover: float
    """Ground that gives cover."""
    slow: float
    """Difficult ground, very difficult ground and obstacles."""
    impassable: float
    """Impassable ground."""
    hills: int
    """The raised pieces whose middle lies in this half."""
    hill_area: float
    """Raised ground."""
    cleared: float | None = None
    """Ground that is free of jungle, in a theme that has it."""
    exposure: float
    """The share of this side's zone that a model on the front line of the other zone sees, on average."""


class Fairness(Model):
    """How evenly a board treats its two players."""

    sides: list[SideFairness] = Field(max_length=2)
    """The north or west side, then the other."""
    connected: bool
    """Whether a model 2 in wide can walk from one zone to the other."""
    imbalance: float
    """From 0, where the sides match, to 1. It is 1 where the zones do not connect."""


def gives_cover(traits: Traits, height: float | None) -> bool:
    tall = traits.effect(TakeCover)
    return traits.cover != "none" or bool(tall and (height or 0) > tall.taller_than)


AREAS: dict[str, Callable[[Traits, float | None], bool]] = {
    "cover": gives_cover,
    "slow": lambda traits, _: traits.movement in ("difficult", "veryDifficult", "obstacle"),
    "impassable": lambda traits, _: traits.movement == "impassable",
    "hill_area": lambda traits, _: traits.raised,
}
"""For each area in a side's report, whether ground with these traits and this height counts towards it."""


def fairness(field: Battlefield) -> Fairness:
    board = field.board
    patches_by_piece = [(piece, piece_patches(piece)) for piece in field.pieces]
    all_patches = [patch for _, patches in patches_by_piece for patch in patches]
    screens = screens_of(all_patches)
    hill_middles = [geometry.middle(piece.outline) for piece in field.pieces if piece.raised]

    sides = []
    for edge in field.sides:
        halfway = board.extent(edge) / 2
        half = polygon(board.along(edge, halfway))
        side = SideFairness(
            side=edge,
            **_areas(patches_by_piece, half),
            hills=sum(board.distances(middle)[edge] < halfway for middle in hill_middles),
            cleared=in_tenths(field.cleared_area(half)) if field.rules.theme.ground else None,
            exposure=exposure(edge, field.zone_outline(edge), field.zone_outline(OPPOSITE[edge]), screens),
        )
        sides.append(side)

    connected = can_cross(field, all_patches)
    imbalance = _imbalance(sides[0], sides[1], board.area) if connected else 1.0
    return Fairness(sides=sides, connected=connected, imbalance=imbalance)


def _areas(patches_by_piece: list[tuple[Piece, list[Patch]]], half: Shape) -> dict[str, float]:
    """The square inches of each of the `AREAS` in one half of the board."""
    amounts: dict[str, list[float]] = {name: [] for name in AREAS}
    for piece, patches in patches_by_piece:
        for patch in patches:
            changes = _changes(piece, patch)
            if not changes:
                continue
            area = _area_within(patch.shape, half)
            for name, sign in changes.items():
                amounts[name].append(sign * area)
    return {name: max(0.0, in_tenths(fsum(amounts[name]))) for name in AREAS}


def _changes(piece: Piece, patch: Patch) -> dict[str, int]:
    """The `AREAS` that a patch adds to, as 1, and that it takes from, as -1."""
    # An area's part lies on its ground, and takes the place of it. A line's crossings are already cut out of its own.
    lies_on_piece = patch.traits is not piece and not piece.path
    changes = {}
    for name, counts in AREAS.items():
        replaced = lies_on_piece and counts(piece, piece.height)
        added = counts(patch.traits, patch.height)
        if added != replaced:
            changes[name] = 1 if added else -1
    return changes


def _area_within(shape: Shape, box: Shape) -> float:
    """Few shapes lie across the box's rim, and only those need cutting."""
    left, top, right, bottom = shape.bounds
    west, north, east, south = box.bounds
    if left >= east or right <= west or top >= south or bottom <= north:
        return 0
    if west <= left and right <= east and north <= top and bottom <= south:
        return shape.area
    return shape.intersection(box).area


def _imbalance(one: SideFairness, other: SideFairness, board_area: float) -> float:
    """The mean of the gap in exposure, and the gap in each area that the board has."""
    gaps = [abs(one.exposure - other.exposure)]
    for name in (*AREAS, "cleared"):
        ours = getattr(one, name) or 0
        theirs = getattr(other, name) or 0
        if ours + theirs > 0:
            gaps.append(abs(ours - theirs) / (ours + theirs + CUSHION * board_area))
    return in_thousandths(fsum(gaps) / len(gaps))
