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
    """The id of the piece, trail or model that it concerns."""


class Reasoning:
    """A ruling in the making, which gives each of its reasons once."""

    def __init__(self) -> None:
        self._reasons: dict[tuple[str, str, Basis, str], Reason] = {}

    @property
    def reasons(self) -> list[Reason]:
        return list(self._reasons.values())

    def add_reason(self, patch: Patch, rule: str, message: str, basis: Basis = "rule") -> None:
        message = f"{patch.name}: {message}"
        key = (rule, message, basis, patch.owner)
        if key not in self._reasons:
            self._reasons[key] = Reason(rule=rule, message=message, basis=basis, piece=patch.owner or None)

    def add_ruling(self, rule: str, message: str) -> None:
        """A ruling of ours that concerns no one piece."""
        self._reasons.setdefault((rule, message, "ruling", ""), Reason(rule=rule, message=message, basis="ruling"))
