"""Why a ruling came out as it did."""

from typing import Annotated, Literal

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
