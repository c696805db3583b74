"""What is asked and answered about areas."""

from pydantic import Field

from tabletopo.battlefield.geometry import Path, Point
from tabletopo.model import Model
from tabletopo.rulings.figures import Height
from tabletopo.rulings.move_documents import Moving, Progress, WithDeposits
from tabletopo.rulings.reasons import Reason
from tabletopo.rulings.sight_documents import Looking


class Region(Model):
    """One connected part of an area."""

    outline: Path
    """Its rim, clockwise as seen on the board."""
    holes: list[Path]
    """The rims of what it surrounds but does not hold, each anticlockwise."""


class Reach(Moving):
    """A model that is about to move."""

    source: Point = Field(alias="from")
    """Where the middle of its base is."""


class Journey(WithDeposits, Reach):
    """A model that wants to get somewhere."""

    to: Point
    """Where the middle of its base is to be."""


class ReachRuling(Model):
    """All that a model can get to in one move."""

    area: list[Region]
    """Where the middle of its base can end the move, the largest part first. It is empty if the model cannot move."""
    reasons: list[Reason]
    """The rules of the ground that it meets, and those that the source does not give."""


class View(Looking):
    """A model that looks about it."""

    target_height: Height | None = None
    """The height of the models that it looks for. Where heights count, it is 1 if left out."""


class ViewRuling(Model):
    """All that can be seen from a point."""

    area: list[Region]
    """Where sight of a target is `clear`, the largest part first."""
    unspecified: list[Region]
    """Where it hangs on a rule that the source does not give. The reasons say what to supply."""
    reasons: list[Reason]
    """The rules of all that hides something, and those that the source does not give."""


class Way(Progress):
    """The cheapest way to a point, and how a move along it goes."""

    path: list[Point]
    """From `from` to `to`, even if this move ends sooner. Where no way leads there, it is the straight line."""
    cost: float | None
    """The Movement that all of the path takes. Null if no way leads there."""
