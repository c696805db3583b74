"""The actions that every procedure takes."""

from typing import Annotated, Literal

from pydantic import Field

from tabletopo.model import Model

HandFaces = Annotated[list[Annotated[int, Field(ge=-1_000_000, le=1_000_000)]], Field(max_length=200)]


class ChooseAction(Model):
    """Take one of the session's `choices`."""

    type: Literal["choose"] = "choose"
    id: str = Field(max_length=100)
    """The choice's id."""


class FinishAction(Model):
    """Ask to finish. Once every seat has, the server does whatever is left."""

    type: Literal["finish"] = "finish"
