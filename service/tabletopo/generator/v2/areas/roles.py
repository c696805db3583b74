"""What a piece does in play, as far as the search cares. It is told by traits and effects, and never by kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from tabletopo.battlefield import geometry
from tabletopo.battlefield.effects import GrantsToken, Kills, Risk, Slows, Swallows
from tabletopo.battlefield.fairness import gives_cover
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.pieces import Piece
from tabletopo.packs.traits import Traits

Stake = Literal["prize", "hazard"]
"""Ground that an army wants to be near, or far from."""

WOOD_FLANK = 0.1
"""The share of its sight depth by which a line can cut into the side of a wood, and still be short enough to pass."""
WOOD_FRINGE = 0.8
"""The share of its sight depth within which a point in a wood is seen. It is under 1, as most lines enter aslant."""
MOST_PARTS = 12
"""A piece with more hulls than this that stop sight is taken to stop it all over."""


@dataclass(frozen=True)
class Screen:
    """How a piece stops lines of sight."""

    spares_ends: bool = False
    """Whether it lets through a line that ends in it, as a ruin or a hill does."""
    flank: float = 0
    """Inches by which a line may cut into its side."""
    fringe: float = 0
    """Inches within its rim from which one still sees out."""
    parts: tuple[Sequence[XY], ...] = ()
    """Where only its parts stop lines: the points of each hull that does."""


@dataclass(frozen=True)
class Role:
    screen: Screen | None
    stake: Stake | None
    cover: bool
    high_ground: bool
    slow: bool
    impassable: bool
    has_barriers: bool
    """Whether any of its ground is impassable."""
    stops_walkers: bool
    """Whether the smallest base must walk round it."""
    stops_wide_bases: bool
    """Whether a wide base must: it also cannot pass between columns, or through a ruin."""


def role_of(piece: Piece) -> Role:
    """The role of a piece that has its derived fields."""
    impassable = piece.movement == "impassable"
    barring_parts = [part for part in piece.parts if part.movement == "impassable"]
    return Role(
        screen=_screen(piece),
        stake=_stake(piece),
        cover=gives_cover(piece, piece.height),
        high_ground=piece.raised,
        slow=piece.movement in ("difficult", "veryDifficult", "obstacle"),
        impassable=impassable,
        has_barriers=impassable or bool(barring_parts),
        stops_walkers=impassable or any(part.path for part in barring_parts),
        stops_wide_bases=impassable or bool(barring_parts) or piece.sight == "blockedThrough",
    )


def shapes_role(part: Traits) -> bool:
    """Whether a part can change the role of its piece."""
    return part.movement == "impassable" or part.sight == "blocked"


def is_hazard(ground: Traits) -> bool:
    return any(ground.effect(harm) for harm in (Kills, Swallows, Slows, Risk))


def _stake(piece: Piece) -> Stake | None:
    if piece.path:
        return None
    if piece.effect(GrantsToken):
        return "prize"
    if is_hazard(piece):
        return "hazard"
    return None


def _screen(piece: Piece) -> Screen | None:
    if piece.sight == "blocked":
        return Screen()
    if piece.sight == "blockedThrough" or piece.raised:
        return Screen(spares_ends=True)
    if piece.sight == "screened" and piece.sight_depth is not None:
        return Screen(flank=WOOD_FLANK * piece.sight_depth, fringe=WOOD_FRINGE * piece.sight_depth)
    parts = _blocking_parts(piece)
    if not parts:
        return None
    return Screen(parts=tuple(parts)) if len(parts) <= MOST_PARTS else Screen()


def _blocking_parts(piece: Piece) -> list[Sequence[XY]]:
    parts: list[Sequence[XY]] = []
    for part in piece.parts:
        if part.sight != "blocked":
            continue
        if part.path and part.outline:
            thickness = abs(geometry.signed_area(part.outline)) / geometry.length(part.path)
            parts += [geometry.strip(leg, thickness) for leg in pairwise(part.path)]
        elif part.outline:
            parts.append(part.outline)
    return parts
