"""What an entry of a river's table may do to a fighter."""

from pydantic import Field

from tabletopo.packs.effects import TypedEffect
from tabletopo.packs.vocabulary import Drift, LandingBank, Stance


class Stuck(TypedEffect):
    """The fighter stays in the river, and rolls again at the end of the turn."""

    name = "stuck"


class OutOfAction(TypedEffect):
    """The fighter goes out of action, and takes the follow-up `recovery`."""

    name = "out-of-action"


class Washed(TypedEffect):
    """The fighter is carried as far as the follow-up `distance`. An even distance takes it to the other bank."""

    name = "washed"
    direction: Drift


class Lands(TypedEffect):
    """The fighter comes ashore on this bank, within so many inches of its fall."""

    name = "lands"
    bank: LandingBank
    within: float = Field(alias="amount")
    stance: Stance


class ReadyMarker(TypedEffect):
    """The fighter gains a ready marker."""

    name = "ready-marker"


class Experience(TypedEffect):
    """The fighter gains XP."""

    name = "experience"
    points: float = Field(alias="amount")


EFFECTS: tuple[type[TypedEffect], ...] = (
    Stuck,
    OutOfAction,
    Washed,
    Lands,
    ReadyMarker,
    Experience,
)
