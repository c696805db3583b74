"""What a session needs of each procedure, and the first record of its log."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import Field

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Kind
from tabletopo.dice.hand import HandDice
from tabletopo.dice.stream import root
from tabletopo.generator.requests import OnBoard
from tabletopo.limits import Limits
from tabletopo.model import Model
from tabletopo.operations.sessions.documents import Choice, ProcedureName, SeedSource, State
from tabletopo.packs.catalogue import Catalogue, Rulebook
from tabletopo.packs.inline import WithPack
from tabletopo.procedures.events import Event
from tabletopo.procedures.river.course import RiverPlan
from tabletopo.procedures.setup.terms import BoardOptions
from tabletopo.rulings.river import River

FORMAT = 1
"""The version of the stored log. A release that changes it must still read every earlier one."""


class SessionOptions(OnBoard, BoardOptions, WithPack):
    """A session's settings. Each procedure takes its own, and refuses the rest."""

    theme: Kind | None = None
    """For `terrain-setup`, which also takes the options of a layout: the theme's id."""
    generator: int = Field(1, ge=1, le=9999)
    """For `terrain-setup`: the version of the placer."""
    hand_dice: bool = False
    """For `terrain-setup` and `toxic-river`: whether dice may be rolled by hand."""
    river: RiverPlan | None = None
    """For `toxic-river`, which may also take a `layout` or its `parameters`: the river."""
    seats: int = Field(2, ge=1, le=8)
    """For `toxic-river` and `warlord-terrain`: how many play."""
    table: Kind | None = None
    """For `toxic-river` and `warlord-terrain`: a table to roll on in place of the usual one."""


class Rules(Model):
    """All that a session is played by, so that no later pack or default can change it."""

    book: Rulebook
    seats: int = 2
    hand_dice: bool = False
    pack_version: int = 1
    inline_pack: bool = False
    table: str | None = None
    theme: str | None = None
    generator: int = 1
    board: BoardOptions | None = None
    river: River | None = None


class Opening(Model):
    """The first record of a log. It is never shown."""

    format: int = FORMAT
    id: str
    procedure: ProcedureName
    seed: str
    seed_source: SeedSource
    token_hashes: list[str]
    rules: Rules

    @property
    def key(self) -> bytes:
        return root(self.seed)

    @property
    def seats(self) -> list[int]:
        return list(range(1, self.rules.seats + 1))


class Position(Protocol):
    @property
    def finishing(self) -> tuple[int, ...]: ...


S = TypeVar("S", bound=Position)


class Procedure(ABC, Generic[S]):
    """Ties a pure state machine to a session. Its methods only translate."""

    options: ClassVar[set[str]]
    """The options that it takes, besides a pack."""
    actions: ClassVar[Any]
    """The union of its actions."""
    in_any_order: ClassVar[bool] = False
    """Whether its actions need no version."""

    @abstractmethod
    def rules(
        self, options: SessionOptions, catalogue: Catalogue, field: Battlefield | None, limits: Limits
    ) -> Rules: ...

    @abstractmethod
    def start(self, rules: Rules) -> S: ...

    @abstractmethod
    def apply(self, state: S, event: Any, /) -> S: ...

    @abstractmethod
    def waiting_for(self, state: S, /) -> list[int]:
        """Nobody, once it is finished."""

    def may_act(self, state: S, seat: int, action: Any, /) -> bool:
        return seat in self.waiting_for(state)

    def draws_dice(self, state: S, action: Any, /) -> bool:
        return hasattr(action, "dice")

    @abstractmethod
    def act(self, opening: Opening, state: S, seat: int, action: Any, hand: HandDice | None, /) -> Event: ...

    @abstractmethod
    def complete(self, opening: Opening, state: S, /) -> Event:
        """Whatever is left, once every seat has asked to finish."""

    @abstractmethod
    def choices(self, opening: Opening, state: S, finishes: list[Choice], /) -> list[Choice]: ...

    @abstractmethod
    def view(self, opening: Opening, state: S, /) -> State: ...
