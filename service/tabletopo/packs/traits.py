"""What ground does to a model."""

from pydantic import Field

from tabletopo.model import Model
from tabletopo.packs.effects import Effect, EffectT
from tabletopo.packs.vocabulary import Cover, Movement, Sight


class Traits(Model):
    """What a patch of ground does in play."""

    movement: Movement = "open"
    """How it hinders a model."""
    cover: Cover = "none"
    """The cover that it gives."""
    sight: Sight = "clear"
    """What it does to a line of sight."""
    sight_depth: float | None = Field(None, ge=0, le=1000)
    """How many inches of `screened` ground can be seen through. Null where the source does not say."""
    raised: bool = False
    """Whether it is high ground."""
    effects: list[Effect] = Field(default_factory=list, max_length=20)
    """Its special rules."""

    def effect(self, wanted: type[EffectT]) -> EffectT | None:
        """Its first effect of a type."""
        return wanted.first_among(self.effects)
