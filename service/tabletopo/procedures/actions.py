"""What every action says of itself, and the two that every procedure takes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import Field

from tabletopo.model import Model

HandFaces = Annotated[list[Annotated[int, Field(ge=-1_000_000, le=1_000_000)]], Field(max_length=200)]


class Action(Model):
    # A base class declares no field: a receipt holds the digest of an action, which follows the order of its fields.
    if TYPE_CHECKING:
        type: str

    draws_dice: ClassVar[bool] = False
    needs_version: ClassVar[bool] = True

    @property
    def hand_faces(self) -> list[int] | None:
        """The faces that the player rolled by hand, if any."""
        return None

    def paths(self) -> list[Sequence[object]]:
        """Every line and outline that the player drew."""
        return []


class DiceAction(Action):
    if TYPE_CHECKING:
        dice: HandFaces | None = None

    draws_dice: ClassVar[bool] = True

    @property
    def hand_faces(self) -> list[int] | None:
        return self.dice


class ChooseAction(Action):
    """Take one of the session's `choices`."""

    type: Literal["choose"] = "choose"
    id: str = Field(max_length=100)
    """The choice's id."""


class FinishAction(Action):
    """Ask to finish. Once every seat has, or is silent for `finishAloneAfter`, the server does whatever is left."""

    type: Literal["finish"] = "finish"

    needs_version: ClassVar[bool] = False
