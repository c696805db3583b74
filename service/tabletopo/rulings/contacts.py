"""Where the middle of a base may be, for the base to touch each patch of ground."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import shapely

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.effects import MOVING_EFFECTS, Risk, Swallows
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import Shape, union
from tabletopo.packs.traits import Traits
from tabletopo.rulings.bases import Base, RoundBase, base_of, bystander_patches
from tabletopo.rulings.exposing import exposed
from tabletopo.rulings.figures import Bystander
from tabletopo.rulings.going import Going

HAIR = 0.001
"""The inches by which a base may overlap ground without touching it, so that it fits a gap of just its width."""
FORGIVEN_OVERLAPS = (0.01, 0.02, 0.05)
"""The inches by which a base may begin on ground that it is taken only to stand against, as after a rounded move."""
BEYOND_THE_EDGE = Traits(movement="impassable")

Bounds = tuple[float, float, float, float]


@dataclass(frozen=True)
class Body:
    """A model as it sets out."""

    going: Going
    start: XY
    base: Base | None
    """None for a model with no footprint, which meets ground with its middle."""
    forgiven_overlaps: Sequence[float] = FORGIVEN_OVERLAPS

    @classmethod
    def facing(cls, going: Going, start: XY, usual_facing: XY) -> "Body":
        footprint = going.model.footprint
        return cls(going, start, base_of(footprint, usual_facing) if footprint else None)

    @property
    def whole_base(self) -> Base:
        return self.base or RoundBase(self.going.model.base)

    def base_against(self, patch: Patch) -> Base | None:
        """What must reach a patch for it to count, or None if that is the middle."""
        if self.base is None:
            return self.whole_base if self.going.kills_from_the_bank(patch) else None
        is_underfoot = patch.traits.effect(Swallows) or patch.traits.effect(Risk)
        return None if is_underfoot and self.going.class_of(patch) != "impassable" else self.base

    def touching(self, ground: Shape, base: Base) -> Shape:
        places = base.resized(-HAIR).touching(ground)
        if not shapely.intersects_xy(places, *self.start):
            return places
        for overlap in self.forgiven_overlaps:
            fewer_places = base.resized(-overlap).touching(ground)
            if not shapely.intersects_xy(fewer_places, *self.start):
                return fewer_places
        return places


def contact_patches(body: Body, layers: Sequence[Patch], models: Sequence[Bystander], bounds: Bounds) -> list[Patch]:
    """All that matters to a move within some bounds. A patch's shape is where the model's middle is when it counts.

    Unlike layers, these do not hide one another: all that hold a point count there.
    """
    west, north, east, south = bounds
    margin = body.whole_base.widest + 1
    window = shapely.box(west - margin, north - margin, east + margin, south + margin)
    ground = exposed(layers, matters_to_a_move, window)
    contacts = []
    for patch in _like_parts_joined(ground) if body.base else ground:
        base = body.base_against(patch)
        contacts.append(replace(patch, shape=body.touching(patch.shape, base)) if base else patch)
    for patch in bystander_patches(models):
        if window.intersects(patch.shape):
            contacts.append(replace(patch, shape=body.touching(patch.shape, body.whole_base)))
    return contacts


def standing_room(body: Body, board: Board) -> Shape:
    """Where the middle keeps a footprint on the board. One that begins over an edge may stay as far over it."""
    aside = max(0, body.base.extent((1, 0)) - HAIR) if body.base else 0
    ahead = max(0, body.base.extent((0, 1)) - HAIR) if body.base else 0
    x, y = body.start
    west, east = min(aside, x - HAIR), max(board.width - aside, x + HAIR)
    north, south = min(ahead, y - HAIR), max(board.depth - ahead, y + HAIR)
    return shapely.box(west, north, east, south)


def edge_patch(body: Body, board: Board) -> Patch:
    beyond = shapely.box(-1, -1, board.width + 1, board.depth + 1).difference(standing_room(body, board))
    return Patch("", "edge", "The board's edge", BEYOND_THE_EDGE, beyond)


def matters_to_a_move(patch: Patch) -> bool:
    return patch.traits.movement != "open" or any(effect.type in MOVING_EFFECTS for effect in patch.traits.effects)


def _like_parts_joined(patches: Sequence[Patch]) -> list[Patch]:
    """A base that touches two walls of one piece at once crosses one obstacle."""
    alike: dict[tuple[str, str], list[Patch]] = {}
    for patch in patches:
        alike.setdefault((patch.owner, patch.kind), []).append(patch)
    return [
        replace(group[0], shape=union(patch.shape for patch in group)) if len(group) > 1 else group[0]
        for group in alike.values()
    ]
