"""A board as one viewer finds it: the rules that a single line and a whole view both read."""

from collections.abc import Sequence

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, snapped
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.pieces import Piece
from tabletopo.rulings.bases import Base, base_of, bystander_patches
from tabletopo.rulings.courses import layers_of, patches_under
from tabletopo.rulings.figures import Figure
from tabletopo.rulings.heights import Heights, gives_heights
from tabletopo.rulings.reasons import Basis, Reasoning
from tabletopo.rulings.sight_documents import Looking

GRAZE = 0.05
"""The inches of ground that a line may clip without passing through it."""
RIM = 0.02
"""The inches of a base's rim that do not count for sight, so that a base against a wall is not in it."""


def hinders_sight(patch: Patch) -> bool:
    """Whether it does so from where a line enters it. A ruin does so only from where the line leaves."""
    return patch.traits.sight in ("blocked", "screened", "unspecified")


def is_high(ground: Sequence[Patch]) -> bool:
    return any(patch.traits.raised for patch in ground)


def base_for_sight(figure: Figure | None) -> Base | None:
    return base_of(figure.footprint).resized(-RIM) if figure and figure.footprint else None


class Scene:
    def __init__(self, field: Battlefield, asked: Looking, target_height: float | None) -> None:
        self.board = field.board
        self.asked = asked
        self.target_height = target_height
        self.layers = layers_of(field)
        self.hills = [patch for patch in self.layers if patch.traits.raised and isinstance(patch.traits, Piece)]
        self.bystanders = bystander_patches(asked.models)
        self.under_viewer = patches_under(self.layers, asked.source)
        """Under its middle, which says what hill or ruin the whole viewer is on."""

        viewer_height = asked.model.height if asked.model else None
        self.heights: Heights | None = None
        """None where heights do not count."""
        self.eye_level = 0.0
        if gives_heights(field, [viewer_height, target_height, *(model.height for model in asked.models)]):
            self.heights = Heights({piece.id: piece for piece in field.pieces}, self.layers)
            self.eye_level = self.heights.top_of_model(self.under_viewer, viewer_height)

    def lookouts(self) -> list[XY]:
        """The points from which the viewer looks, with its middle first."""
        base = base_for_sight(self.asked.model)
        on_the_rim = snapped(base.lookouts(self.asked.source)) if base else ()
        return [self.asked.source, *(point for point in on_the_rim if self.board.inset(point) >= 0)]

    def sight_depth(self, patch: Patch, reasoning: Reasoning) -> float | None:
        depth = patch.traits.sight_depth
        basis: Basis = "ruling"
        if depth is None:
            depth = self.asked.sight_depth
            basis = "caller"
        if depth is None:
            message = "the source does not say how far one sees. Supply sightDepth."
            reasoning.add_reason(patch, "sight-depth", message, "unspecified")
        else:
            reasoning.add_reason(patch, "sight-depth", f"it blocks sight through more than {depth:g} in.", basis)
        return depth

    def is_taken_to_block(self, patch: Patch, reasoning: Reasoning, *, is_hill: bool = False) -> bool:
        """The caller's word on ground for which the source has no rule."""
        blocks = self.asked.unspecified_blocks
        if blocks is None:
            question = "one hill is seen over from another" if is_hill else "it blocks sight"
            message = f"the source does not say whether {question}. Supply unspecifiedBlocks."
            reasoning.add_reason(patch, "blocks-sight", message, "unspecified")
            return False
        message = "it is taken to block sight." if blocks else "it is taken not to block sight."
        reasoning.add_reason(patch, "blocks-sight", message, "caller")
        return blocks

    def explain_hill(self, hill: Patch, reasoning: Reasoning) -> None:
        level = f"up to {self.heights.top_of(hill):g} in above the table" if self.heights else "at ground level"
        reasoning.add_reason(hill, "hill", f"a hill blocks sight {level}.", "ruling")
