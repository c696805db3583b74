"""How high things stand, and whether a line of sight passes over them. All of this is our ruling."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from tabletopo.battlefield.effects import ReachesCeiling, Tall
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.pieces import Part, Piece
from tabletopo.packs.effects import Effect
from tabletopo.packs.library import Library
from tabletopo.packs.traits import Traits
from tabletopo.rulings.bases import BYSTANDER
from tabletopo.rulings.courses import patches_under
from tabletopo.rulings.figures import USUAL_HEIGHT

USUAL_RISE = 2
"""The height of high ground for which neither the piece nor its pack gives one."""
PACKS_WITH_HEIGHTS = 2

UsualHeights = Mapping[str, float]
"""By the id of a feature. One that reaches the ceiling is infinitely high."""
Standing = TypeVar("Standing", Piece, Part)


def usual_height(traits: Traits) -> float | None:
    if traits.effect(ReachesCeiling):
        return math.inf
    tall = traits.effect(Tall)
    return tall.inches if tall else None


@lru_cache(maxsize=4)
def usual_heights(library: Library) -> UsualHeights:
    features = library.catalogue(PACKS_WITH_HEIGHTS).book.features
    heights = {feature_id: usual_height(feature) for feature_id, feature in features.items()}
    return {feature_id: height for feature_id, height in heights.items() if height is not None}


def with_usual_heights(field: Battlefield, heights: UsualHeights) -> Battlefield:
    """The first packs were released with no heights, so their features take those of their later selves."""

    def measured(thing: Standing) -> Standing:
        height = heights.get(field.rules[thing.kind].id)
        if height is None or usual_height(thing) is not None:
            return thing
        effect = Effect(type=ReachesCeiling.name) if height == math.inf else Effect(type=Tall.name, amount=height)
        return thing.but(effects=[*thing.effects, effect])

    if not heights:
        return field
    pieces = [piece.but(parts=list(map(measured, piece.parts))) if piece.parts else piece for piece in field.pieces]
    pieces = list(map(measured, pieces))
    return replace(field, pieces=tuple(pieces))


def gives_heights(field: Battlefield, of_models: Iterable[float | None]) -> bool:
    """Whether a call gives the height of a model, or of a piece that has any bearing on sight.

    The first packs were released with a piece's `height` and no regard for it in sight. So it is enough by itself
    only in a theme whose own features have heights.
    """
    if any(height is not None for height in of_models):
        return True
    if all(usual_height(feature) is None for feature in field.rules.kinds.values()):
        return False
    measured = [piece for piece in field.pieces if piece.height is not None]
    return any(thing.raised or thing.sight != "clear" for piece in measured for thing in (piece, *piece.parts))


@dataclass(frozen=True)
class Heights:
    """Inches above the table."""

    pieces: Mapping[str, Piece]
    layers: Sequence[Patch]

    def top_of(self, patch: Patch) -> float:
        """Infinite for a thing of unknown height. A part is as high as its piece, if the piece gives a height."""
        if patch.traits is BYSTANDER:
            middle = patch.shape.centroid
            return self.top_of_model(patches_under(self.layers, (middle.x, middle.y)), patch.height)
        piece = self.pieces.get(patch.owner)
        usual = usual_height(patch.traits)
        if usual == math.inf:
            return usual
        for height in (piece.height if piece else None, usual, usual_height(piece) if piece else None):
            if height is not None:
                return height
        return USUAL_RISE if patch.traits.raised else math.inf

    def level_of(self, ground: Sequence[Patch]) -> float:
        """Of the feet of a model that has these patches under it."""
        tops = [self.top_of(patch) for patch in ground if patch.traits.raised]
        return max((top for top in tops if top < math.inf), default=0)

    def top_of_model(self, ground: Sequence[Patch], height: float | None) -> float:
        return self.level_of(ground) + (USUAL_HEIGHT if height is None else height)


@dataclass(frozen=True)
class Slope:
    """A line of sight as seen from the side."""

    first: float
    last: float
    length: float

    def clears(self, top: float, start: float, end: float) -> bool:
        """Whether it is above a height all the way between two distances along it."""
        rise = (self.last - self.first) / self.length if self.length else 0
        return self.first + min(rise * start, rise * end) > top
