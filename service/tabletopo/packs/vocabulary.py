"""The kinds of text, and the fixed words, that packs are written in."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, StringConstraints

from tabletopo.faults import ID_PATTERN
from tabletopo.model import Named

LONGEST_NAME = 200
LONGEST_PROSE = 20_000


def _as_text(value: object) -> object:
    """A name such as 100 is still a name."""
    return str(value) if type(value) in (int, float) else value


Id = Annotated[str, StringConstraints(pattern=ID_PATTERN, max_length=64, to_lower=True)]
Reference = Annotated[str, StringConstraints(min_length=1, max_length=130, to_lower=True)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_as_text)]
Prose = Annotated[str, StringConstraints(max_length=LONGEST_PROSE), BeforeValidator(_as_text)]

Movement = Annotated[
    Literal["open", "difficult", "veryDifficult", "obstacle", "impassable", "unspecified"],
    Named("Movement", "How ground hinders a model. `unspecified` means that the source gives no rule."),
]
Cover = Annotated[Literal["none", "soft", "hard"], Named("Cover", "The shelter that ground gives.")]
Sight = Annotated[
    Literal["clear", "screened", "blocked", "blockedThrough", "unspecified"],
    Named(
        "Sight",
        "What ground does to a line of sight. `screened` ground blocks it after `sightDepth` inches. One can see into "
        "and out of `blockedThrough` ground, but not through it.",
    ),
]
Stance = Annotated[Literal["pinned", "standing"], Named("Stance", "How a fighter is placed.")]

Drift = Annotated[Literal["downstream", "upstream"], Named("Drift", "A way along a river.")]
LandingBank = Annotated[Literal["entry", "other", "either"], Named("LandingBank", "A bank, as seen from a fall.")]
