"""What a placer offers to the player whose turn it is."""

from dataclasses import dataclass

from tabletopo.setup.actions import ObjectiveAction, SetupAction


@dataclass(frozen=True)
class Suggestion:
    """A move that will succeed, with an id that is unique among those offered with it."""

    id: str
    label: str
    action: SetupAction | ObjectiveAction
