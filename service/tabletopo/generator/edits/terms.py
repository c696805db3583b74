"""A given board as the placer's searches want it."""

from dataclasses import dataclass
from functools import cached_property

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.scenarios import FittedScenario
from tabletopo.setup.state import Setup
from tabletopo.setup.terms import BoardOptions, Terms


@dataclass(frozen=True, kw_only=True)
class GivenTerms(Terms):
    """Terms whose zones and objectives are a board's own, and not those that its options would give."""

    drawn: FittedScenario

    @cached_property
    def scenarios(self) -> tuple[FittedScenario, ...]:
        return (self.drawn,)


def setup_of(field: Battlefield, *, twinned: bool = False) -> Setup:
    """A set-up in which all of a field stands. With `twinned`, a search leaves room for a mirror image."""
    options = BoardOptions(
        width=field.board.width,
        depth=field.board.depth,
        rolls=len(field.pieces),
        symmetry="rotational" if twinned else "none",
    )
    drawn = FittedScenario(field.scenario.id if field.scenario else None, field.zones, field.objectives)
    return Setup(GivenTerms(field.rules, options, drawn=drawn), field)
