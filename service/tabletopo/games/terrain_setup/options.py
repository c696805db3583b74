"""What the creator of a terrain set-up chooses, and what is stored of it."""

from collections.abc import Iterator

from tabletopo.battlefield.board import Objective, Zone
from tabletopo.battlefield.pieces import Kind
from tabletopo.faults import Fault
from tabletopo.generator.given import OnBoard
from tabletopo.generator.versions import BoardRequest, GeneratorVersion
from tabletopo.model import AddedLater, Model
from tabletopo.packs.scenarios import Scenario
from tabletopo.procedures.procedure import Rules
from tabletopo.setup.standing import Standing
from tabletopo.setup.terms import BoardOptions


class SetupOptions(OnBoard, BoardRequest):
    theme: Kind | None = None  # type: ignore[assignment]
    """The theme's id. A session that starts from a board has that board's."""
    generator: GeneratorVersion = 1
    """The version of the placer, or `latest`. Left out, it is 1, or 2 for an option or a theme that needs it."""
    hand_dice: bool = False
    """Whether dice may be rolled by hand."""
    review: bool = False
    """Whether a full board waits for both seats' `finish`, so that the last placement can be undone like any other."""

    def faults(self) -> Iterator[Fault]:
        """A fault for each option that only a whole layout takes."""
        if self.balance:
            yield _not_for_sessions("balance")
        if self.symmetry != "none":
            yield _not_for_sessions("symmetry")


def _not_for_sessions(option: str) -> Fault:
    message = f"Players place the pieces, so a session has no {option}."
    return Fault(rule="invalid-field", where=f"options.{option}", message=message)


class GivenZones(Model):
    """Those of the board from which a session starts."""

    zones: list[Zone]
    objectives: list[Objective]


class SetupRules(Rules):
    theme: str
    board: BoardOptions
    generator: int
    pack_version: int
    inline_pack: bool
    scenarios: AddedLater[list[Scenario]] = None
    pack_id: AddedLater[str] = None
    standing: AddedLater[Standing] = None
    given_zones: AddedLater[GivenZones] = None
    review: AddedLater[bool] = None

    @property
    def stored_format(self) -> int:
        is_of_first_format = (
            self.generator == 1
            and self.standing is None
            and not self.review
            and not any(theme.has_placement_rules for theme in self.book.themes.values())
            and all(theme.look.is_of_first_format for theme in self.book.themes.values())
            and all(feature.is_of_first_format for feature in self.book.features.values())
            and all(table.is_of_first_format for table in self.book.tables.values())
        )
        return 1 if is_of_first_format else 2
