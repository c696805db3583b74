"""Special rules: the flat record that packs and the API hold, and the base of the classes that rule code reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from pydantic import Field, ValidationInfo, model_validator

from tabletopo.model import Model
from tabletopo.packs.vocabulary import Drift, Id, LandingBank, Movement, Prose, Stance


class Effect(Model):
    """A special rule, as data. Each type takes its own few parameters, and the rest are null."""

    type: str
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
    direction: Drift | None = None
    """Which way a fighter is carried."""
    bank: LandingBank | None = None
    """Where a fighter comes ashore."""
    stance: Stance | None = None
    """How a fighter comes ashore."""
    text: Prose | None = None
    """What is gained, or what the source leaves out."""

    @model_validator(mode="after")
    def _is_known(self, info: ValidationInfo) -> Self:
        """Only a pack's effects are checked. Stored ones already were, and those of a caller's layout are not read."""
        if isinstance(info.context, KnownEffects):
            info.context.check(self)
        return self

    def parameters(self) -> dict[str, Any]:
        """The parameters that are given."""
        return {name: value for name, value in self if name != "type" and value is not None}


class TypedEffect(Model):
    """One type of effect. Each field is required, and is read from the `Effect` parameter that its alias names."""

    name: ClassVar[str]
    """Its `type` in a pack."""

    @classmethod
    def parameter_names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def among(cls, effects: Iterable[Effect]) -> list[Self]:
        """The effects of this type, in order."""
        return [cls.model_validate(effect.parameters()) for effect in effects if effect.type == cls.name]

    @classmethod
    def first_among(cls, effects: Iterable[Effect]) -> Self | None:
        for effect in effects:
            if effect.type == cls.name:
                return cls.model_validate(effect.parameters())
        return None


EffectT = TypeVar("EffectT", bound=TypedEffect)


@dataclass(frozen=True)
class KnownEffects:
    """The types of effect that a pack may use."""

    types: tuple[type[TypedEffect], ...]

    @property
    def names(self) -> list[str]:
        return [effect_type.name for effect_type in self.types]

    def check(self, effect: Effect) -> None:
        """Raise `ValueError` unless the effect is of a known type, and has exactly that type's parameters."""
        effect_type = next((known for known in self.types if known.name == effect.type), None)
        if effect_type is None:
            raise ValueError(f"an effect's type is one of {', '.join(self.names)}")
        wanted = effect_type.parameter_names()
        if set(effect.parameters()) != set(wanted):
            raise ValueError(f"the effect {effect.type} takes {' and '.join(wanted) or 'no parameters'}")
