"""Why a ruling came out as it did."""

from typing import Annotated, Literal

from tabletopo.battlefield.ground import Patch
from tabletopo.model import Model, Named

Basis = Annotated[
    Literal["rule", "ruling", "caller", "unspecified"],
    Named("Basis", "Where a reason comes from: the game, our own ruling, a value that you gave, or nowhere."),
]


class Reason(Model):
    """One step of a ruling."""

    rule: str
    """The stable name of the rule or effect, such as `caps-move`."""
    message: str
    """What it does here, in plain words."""
    basis: Basis = "rule"
    """`unspecified` means that the source gives no rule. A feature's own `rulings` say which of its traits are ours."""
    piece: str | None = None
    """The id of the piece or trail that it concerns."""


class Reasoning:
    """A ruling in the making, which gives each of its reasons once."""

    def __init__(self) -> None:
        self.reasons: list[Reason] = []

    def say(self, patch: Patch, rule: str, message: str, basis: Basis = "rule") -> None:
        reason = Reason(rule=rule, message=f"{patch.name}: {message}", basis=basis, piece=patch.owner or None)
        if reason not in self.reasons:
            self.reasons.append(reason)
