"""What a patch of ground is to one model: the rules that a single move and a whole area both read."""

from dataclasses import dataclass
from typing import NamedTuple

from tabletopo.battlefield.effects import BarsOnly, CapsMove, Kills, Slows, Swallows, Toll
from tabletopo.battlefield.ground import Patch
from tabletopo.packs.themes import Pace
from tabletopo.packs.vocabulary import Movement
from tabletopo.rulings.bases import base_of
from tabletopo.rulings.move_documents import Costs, Mover
from tabletopo.rulings.reasons import Basis, Reasoning


class Death(NamedTuple):
    rule: str
    message: str


@dataclass(frozen=True)
class Going:
    model: Mover
    theme_pace: Pace | None
    costs: Costs

    @property
    def flies(self) -> bool:
        return self.model.flies

    def class_of(self, patch: Patch) -> Movement:
        bars = BarsOnly.among(patch.traits.effects)
        if bars and not any(bar.trait in self.model.traits for bar in bars):
            return bars[0].movement_for_others
        return patch.traits.movement

    def death_on(self, patch: Patch) -> Death | None:
        """Why the ground removes the model with no roll, if it does."""
        for kills in Kills.among(patch.traits.effects):
            if kills.trait in self.model.traits:
                return Death(Kills.name, f"contact kills a model that is {kills.trait}.")
        widest = base_of(self.model.footprint).widest if self.model.footprint else self.model.base
        for hole in Swallows.among(patch.traits.effects):
            if widest <= hole.widest_base:
                message = f"a model with a base of at most {hole.widest_base:g} in falls in, with no roll."
                return Death(Swallows.name, message)
        return None

    def kills_from_the_bank(self, patch: Patch) -> bool:
        """Ground that a model cannot enter, and that kills it on contact, can only mean contact with its base."""
        kills = any(kills.trait in self.model.traits for kills in Kills.among(patch.traits.effects))
        return kills and self.class_of(patch) == "impassable"

    def cost_of(self, movement: Movement) -> tuple[float | None, Basis]:
        """What a class of ground costs: by the theme's rules, or else by the caller's word."""
        pace = self.theme_pace
        if pace:
            ruled = {"difficult": pace.difficult, "veryDifficult": pace.very_difficult, "obstacle": pace.obstacle}
            if movement in ruled:
                return ruled[movement], "rule"
        supplied = {
            "difficult": self.costs.difficult,
            "veryDifficult": self.costs.very_difficult,
            "obstacle": self.costs.obstacle,
            "unspecified": self.costs.unspecified,
        }
        return supplied[movement], "caller"

    def has_a_pace(self, patch: Patch) -> bool:
        """Whether its class says what each inch costs."""
        is_slow = self.class_of(patch) in ("difficult", "veryDifficult", "unspecified")
        return is_slow and not patch.traits.effect(CapsMove)

    def pace(self, patch: Patch) -> float:
        """The Movement that each inch costs."""
        if not self.has_a_pace(patch):
            return 1
        cost, _ = self.cost_of(self.class_of(patch))
        return cost or 1

    def toll(self, patch: Patch) -> float:
        """The Movement that it costs to enter, on top of the distance."""
        toll = patch.traits.effect(Toll)
        if toll:
            return toll.cost
        if self.class_of(patch) != "obstacle":
            return 0
        share, _ = self.cost_of("obstacle")
        return (share or 0) * self.model.movement

    def explain_pace(self, patch: Patch, reasoning: Reasoning) -> None:
        if not self.has_a_pace(patch):
            return
        cost, basis = self._explained_cost(patch, reasoning)
        if self.class_of(patch) == "veryDifficult" and basis == "rule":
            basis = "ruling"
        if cost is not None:
            reasoning.add_reason(patch, "pace", f"each inch costs {cost:g} of Movement.", basis)

    def explain_toll(self, patch: Patch, reasoning: Reasoning) -> None:
        toll = patch.traits.effect(Toll)
        if toll:
            reasoning.add_reason(patch, Toll.name, f"crossing costs {toll.cost:g} in of Movement.")
        elif self.class_of(patch) == "obstacle":
            share, basis = self._explained_cost(patch, reasoning)
            if share is not None:
                reasoning.add_reason(patch, "obstacle", f"crossing takes {share:.0%} of the move.", basis)

    def explain_slowing(self, patch: Patch, reasoning: Reasoning) -> None:
        slows = patch.traits.effect(Slows)
        if slows:
            reasoning.add_reason(patch, Slows.name, f"passing through costs {slows.cost:g} Movement, once in a move.")

    def explain_cap(self, patch: Patch, reasoning: Reasoning, *, starts_inside: bool) -> None:
        cap = patch.traits.effect(CapsMove)
        if cap and starts_inside:
            reasoning.add_reason(patch, CapsMove.name, "a model that starts its turn inside is not slowed.")
        elif cap:
            reasoning.add_reason(patch, CapsMove.name, f"a model that enters moves at most {cap.inches:g} in inside.")

    def _explained_cost(self, patch: Patch, reasoning: Reasoning) -> tuple[float | None, Basis]:
        movement = self.class_of(patch)
        cost, basis = self.cost_of(movement)
        if cost is None:
            message = f"the source gives no cost, so none is added. Supply costs.{movement}."
            reasoning.add_reason(patch, "pace", message, "unspecified")
        return cost, basis
