"""What a board already owned up to before it was edited. An edit need not mend that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Deviation, Trail
from tabletopo.battlefield.referee.whole import board_faults
from tabletopo.faults import Fault
from tabletopo.setup.trails import CONCESSIONS, Leeway


@dataclass(frozen=True)
class Excuses:
    field: Battlefield
    """The board before any edit."""
    deviations: Sequence[Deviation]

    @cached_property
    def faults(self) -> list[Fault]:
        """Most edits never need these, so they are found only when asked for."""
        return list(board_faults(self.field))

    def had(self, broken: Fault) -> bool:
        return broken in self.faults

    def covers_trail(self, trail: Trail, broken: Fault) -> bool:
        is_named = any(each.rule == broken.rule and each.piece == trail.source for each in self.deviations)
        return is_named and self.had(broken)

    def leeway(self, source_id: str) -> Leeway:
        """How far the rules had given way for a piece's trails."""
        rules = [each.rule for each in self.deviations if each.piece == source_id]
        steps = [number for number, rule in enumerate(CONCESSIONS, start=1) if rule in rules]
        return Leeway(max(steps, default=0))

    def waived(self, source_id: str) -> int:
        """How many of a piece's trails had been left out."""
        return sum(each.rule == "trail-waived" and each.piece == source_id for each in self.deviations)
