"""What ground does to a model, and the special effects that features and table entries declare."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from tabletopo.faults import ID_PATTERN
from tabletopo.model import Model, Named


def _as_text(value: object) -> object:
    """A name such as 100 is still a name."""
    return str(value) if type(value) in (int, float) else value


Id = Annotated[str, StringConstraints(pattern=ID_PATTERN, max_length=64, to_lower=True)]
Reference = Annotated[str, StringConstraints(min_length=1, max_length=130, to_lower=True)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=200), BeforeValidator(_as_text)]
Prose = Annotated[str, StringConstraints(max_length=20_000), BeforeValidator(_as_text)]

Movement = Annotated[
    Literal["open", "difficult", "veryDifficult", "obstacle", "impassable", "unspecified"],
    Named("Movement", "How ground hinders a model. `unspecified` means that the source gives no rule."),
]
Cover = Annotated[Literal["none", "soft", "hard"], Named("Cover", "The shelter that ground gives.")]
Sight = Annotated[
    Literal["clear", "screened", "blocked", "unspecified"],
    Named("Sight", "What ground does to a line of sight. `screened` ground blocks it after `sightDepth` inches."),
]
Stance = Annotated[Literal["pinned", "standing"], Named("Stance", "How a fighter is placed.")]

_PARAMETERS: dict[str, tuple[str, ...]] = {
    "kills": ("trait",),
    "bars-only": ("trait", "movement"),
    "swallows": ("amount",),
    "slows": ("amount",),
    "toll": ("amount",),
    "caps-move": ("amount",),
    "risk": ("dice", "amount"),
    "grants-token": ("trait", "text"),
    "obscures": ("amount",),
    "take-cover": ("amount",),
    "ambush": (),
    "canopy": (),
    "unspecified": ("text",),
    "max-width": ("amount",),
    "no-steed-move": (),
    "ranged-modifier": ("amount",),
    "extra-rank": ("amount",),
    "max-plays": ("amount",),
    "check-modifier": ("amount",),
    "death-react": ("amount", "level"),
    "blank-text": (),
    "extra-characters": ("amount", "level"),
    "starting-character": ("amount", "level", "rank"),
    "fixed-wounds": ("amount",),
    "stuck": (),
    "out-of-action": (),
    "washed": ("direction",),
    "lands": ("bank", "amount", "stance"),
    "ready-marker": (),
    "experience": ("amount",),
}


class Effect(Model):
    """A special rule, as data. Each type takes its own few parameters, and the rest are null."""

    type: str = Field(json_schema_extra={"examples": [*_PARAMETERS]})
    """Which rule this is, such as `kills` or `washed`. The manual's page on packs lists them all."""
    amount: float | None = Field(None, ge=-1000, le=1000)
    """The rule's number: inches, a modifier or a count."""
    trait: Id | None = None
    """The kind of model that the rule touches, such as `infantry`."""
    movement: Movement | None = None
    """What the ground is to models that it does not bar."""
    dice: str | None = None
    """The dice that each model rolls."""
    level: int | None = Field(None, ge=1, le=99)
    """A character's or an action's level."""
    rank: int | None = Field(None, ge=1, le=99)
    """The rank in which a character stands."""
    direction: Annotated[Literal["downstream", "upstream"], Named("Drift", "A way along a river.")] | None = None
    """Which way a fighter is carried."""
    bank: (
        Annotated[Literal["entry", "other", "either"], Named("LandingBank", "A bank, as seen from a fall.")] | None
    ) = None
    """Where a fighter comes ashore."""
    stance: Stance | None = None
    """How a fighter comes ashore."""
    text: Prose | None = None
    """What is gained, or what the source leaves out."""

    @model_validator(mode="after")
    def _has_its_parameters(self) -> Self:
        if self.type not in _PARAMETERS:
            raise ValueError(f"an effect's type is one of {', '.join(_PARAMETERS)}")
        wanted = _PARAMETERS[self.type]
        given = {name for name, value in self if value is not None and name != "type"}
        if given != set(wanted):
            raise ValueError(f"the effect {self.type} takes {' and '.join(wanted) or 'no parameters'}")
        return self

    @property
    def value(self) -> float:
        """The amount of an effect whose type always has one."""
        return self.amount or 0.0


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

    def effect(self, wanted: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.type == wanted), None)
