"""What a placer does, and the registry of released placers."""

from typing import Protocol

from tabletopo.dice.stream import Dice, root
from tabletopo.faults import refusal
from tabletopo.generator.suggestions import Suggestion
from tabletopo.generator.v1.placer import PlacerV1
from tabletopo.generator.v2.control_points import control_points_work, place_the_rest
from tabletopo.generator.v2.placer import PlacerV2
from tabletopo.setup.actions import SetupAction
from tabletopo.setup.events import SetupEvent
from tabletopo.setup.state import Setup
from tabletopo.setup.terms import Terms


class Placer(Protocol):
    """One version of the generator. Each method gives the same answer to the same arguments, for ever."""

    def work(self, terms: Terms) -> float:
        """The units of work that a whole layout may take. Unlike the other answers, it may be refitted."""

    def complete(self, state: Setup, seed: str) -> Setup:
        """Play out whatever terrain is left of a set-up."""

    def suggest(self, state: Setup, key: bytes) -> list[Suggestion]:
        """A few distinct moves. Each will succeed, and the first always brings the end nearer."""

    def carry_out(self, state: Setup, seat: int, action: SetupAction, key: bytes, dice: Dice) -> SetupEvent:
        """The event that a player's action causes, with whatever the player left open filled in. It may refuse."""

    def shopping_list(self, state: Setup, key: bytes) -> list[tuple[str, str | None]]:
        """The kind and the variant of each piece and crossing that a fresh board will need, without placing any."""


PLACERS: dict[int, Placer] = {1: PlacerV1(), 2: PlacerV2()}
"""By version. A change to what a placer draws is a new one beside the old."""


def placer_for(version: int) -> Placer:
    """The placer that a request's `generator` names. Refuses a version that is not released."""
    if version not in PLACERS:
        known = ", ".join(str(released) for released in PLACERS)
        message = f"There is no generator {version}. Known: {known}."
        raise refusal("invalid", message, rule="unknown-version", where="generator")
    return PLACERS[version]


def finish(placer: Placer, state: Setup, seed: str) -> Setup:
    """Play out whatever is left of a set-up: its terrain, and then any control points."""
    if state.phase != "objectives":
        state = placer.complete(state, seed)
    return place_the_rest(state, root(seed))


def finishing_work(placer: Placer, terms: Terms) -> float:
    """The units of work that `finish` may take."""
    return placer.work(terms) + control_points_work(terms)
