"""A move through the air. The sources have no rule for it, so all of this is our ruling."""

from collections.abc import Sequence
from dataclasses import replace

from tabletopo.battlefield.effects import ReachesCeiling
from tabletopo.battlefield.geometry import grid
from tabletopo.battlefield.ground import Patch
from tabletopo.rulings.contacts import BEYOND_THE_EDGE
from tabletopo.rulings.courses import Run
from tabletopo.rulings.going import Going
from tabletopo.rulings.move_documents import Stop
from tabletopo.rulings.reasons import Reasoning
from tabletopo.rulings.walking import Walk, explain_bar


def bars_flight(going: Going, patch: Patch) -> bool:
    if patch.traits is BEYOND_THE_EDGE:
        return True
    return bool(patch.traits.effect(ReachesCeiling)) and going.class_of(patch) == "impassable"


def bars_landing(going: Going, patch: Patch) -> bool:
    return going.class_of(patch) in ("impassable", "obstacle")


def explain_flight(reasoning: Reasoning) -> None:
    reasoning.add_ruling("flight", "A flyer passes over ground and models at no cost. Only where it lands counts.")


def explain_bar_to_flight(patch: Patch, reasoning: Reasoning) -> None:
    if patch.traits is BEYOND_THE_EDGE:
        explain_bar(patch, reasoning)
    else:
        reasoning.add_reason(patch, ReachesCeiling.name, "it reaches the ceiling, so nothing flies over it.", "ruling")


class Flight(Walk):
    def fly(self) -> Stop:
        explain_flight(self)
        flown, stop = self.farthest_flight()
        while flown and bars_landing(self.going, flown[-1].patch):
            ground = flown.pop().patch
            self.add_reason(ground, "flight", "a flyer cannot land on it, so it comes down short.", "ruling")
            stop = "obstacle" if self.going.class_of(ground) == "obstacle" else "impassable"
        for run in flown:
            self.advance(run, "open", toll=0, cost_per_inch=1, cap=None)
        if flown:
            self.land(flown[-1].touched)
        return stop if self.survivors else "removed"

    def farthest_flight(self) -> tuple[list[Run], Stop]:
        """The runs that it could pass over if it did not have to land, and what ends them."""
        movement = grid(self.model.movement)
        flown: list[Run] = []
        for run in self.runs:
            if run.start >= movement:
                return flown, "spent"
            for patch in run.touched:
                if bars_flight(self.going, patch):
                    explain_bar_to_flight(patch, self)
                    return flown, "impassable"
            if run.end > movement:
                return [*flown, replace(run, end=movement)], "spent"
            flown.append(run)
        return flown, "arrived"

    def land(self, ground: Sequence[Patch]) -> None:
        self.remove_if_deadly(ground)
        for patch in ground:
            if self.survivors:
                self.enter(patch)
