"""All that a session needs of a game. The ledger sees a game only through `Procedure`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import ConfigDict, SerializeAsAny

from tabletopo.dice.hand import HandDice
from tabletopo.dice.stream import root
from tabletopo.jobs import Job
from tabletopo.limits import Limits
from tabletopo.model import Model
from tabletopo.packs.catalogue import Rulebook
from tabletopo.packs.inline import WithPack
from tabletopo.packs.library import Library
from tabletopo.procedures.actions import Action
from tabletopo.procedures.events import Event


class Rules(Model):
    """All that a session is played by. It is stored, so that no later pack or default can change a game in play."""

    # Version 1.0 stored every game's fields with each game.
    model_config = ConfigDict(extra="ignore")

    book: Rulebook
    seats: int = 2
    hand_dice: bool = False

    @property
    def stored_format(self) -> int:
        """The earliest format of log that can hold this game, so that an older release plays on wherever it can."""
        return 1


OptionsT = TypeVar("OptionsT", bound=WithPack)
RulesT = TypeVar("RulesT", bound=Rules)
StateT = TypeVar("StateT")


@dataclass(frozen=True)
class Opening(Generic[RulesT]):
    """What is fixed when a session begins."""

    id: str
    seed: str
    """Empty in the view of a dry run, which must not show it."""
    rules: RulesT

    @property
    def key(self) -> bytes:
        return root(self.seed)

    @property
    def seats(self) -> list[int]:
        return list(range(1, self.rules.seats + 1))


class Choice(Model):
    """An action that will succeed at this version."""

    id: str
    """What to send in a `choose` action."""
    seat: int
    """The seat that may take it."""
    label: str
    """What it does, in plain words."""
    action: SerializeAsAny[Action]
    """The same as an action, which can be posted as it is."""


class Procedure(ABC, Generic[OptionsT, RulesT, StateT]):
    """A game with turns, as a pure state machine. Its rules and states are pickled between processes."""

    name: ClassVar[str]
    options_type: type[OptionsT]
    rules_type: type[RulesT]
    view_type: ClassVar[type[Model]]
    """What `view` gives. Its field `procedure` holds the name."""
    actions: ClassVar[Any]
    """The union of its own actions."""
    events: ClassVar[Any]
    """The union of its own events."""
    effects: ClassVar[tuple[Any, ...]] = ()
    """The types of effect that its tables use."""
    actions_after_the_end: ClassVar[tuple[type[Action], ...]] = ()
    """Those that a finished session still takes, while it has loose ends. They draw no dice."""
    in_any_order: ClassVar[bool] = False
    """Whether its actions need no version."""

    @abstractmethod
    def plan(self, options: OptionsT, library: Library, limits: Limits, /) -> Job[RulesT]:
        """Check a creator's options, and price the work of settling the rules from them."""

    @abstractmethod
    def start(self, rules: RulesT, /) -> StateT:
        """The state before any action."""

    @abstractmethod
    def apply(self, state: StateT, event: Any, /) -> StateT:
        """The state after an event that this or any earlier release logged."""

    def shown(self, state: StateT, event: Event, /) -> Event:
        """An event of any type with what the log leaves out and the rules supply. Any of the game's states will do."""
        return event

    def explained(self, before: StateT, event: Any, /) -> Event | None:
        """The event with its `Derived` fields filled in, if it has any of its own."""
        return None

    @abstractmethod
    def waiting_for(self, state: StateT, /) -> list[int]:
        """The seats whose turn it is: nobody, once it is finished."""

    def has_loose_ends(self, state: StateT, /) -> bool:
        """Whether a finished game still has something to note."""
        return False

    def may_act(self, state: StateT, seat: int, action: Any, /) -> bool:
        return seat in self.waiting_for(state)

    def draws_dice(self, state: StateT, action: Action, /) -> bool:
        """Whether showing what an action would do could give away a roll."""
        return action.draws_dice

    def action_work(self, opening: Opening[RulesT], state: StateT, action: Any, /) -> float:
        """The units of work in `act` and in the choices that follow, where those can be long."""
        return 0

    @abstractmethod
    def act(self, opening: Opening[RulesT], state: StateT, seat: int, action: Any, hand: HandDice | None, /) -> Event:
        """The event that an action causes. It refuses one that breaks a rule."""

    def completion_work(self, opening: Opening[RulesT], state: StateT, /) -> float:
        """The units of work in `complete`."""
        return 0

    @abstractmethod
    def complete(self, opening: Opening[RulesT], state: StateT, /) -> Event:
        """Whatever is left, once every seat has asked to finish."""

    @abstractmethod
    def choices(self, opening: Opening[RulesT], state: StateT, finishes: list[Choice], /) -> list[Choice]:
        """Some actions that will succeed, `finishes` among them. The first must bring the end nearer."""

    @abstractmethod
    def view(self, opening: Opening[RulesT], state: StateT, /) -> Model:
        """All that anyone may see of the state."""
