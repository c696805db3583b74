"""Sessions as both APIs show them. The unions and the merged options are put together from the games' own types."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, create_model
from pydantic.fields import FieldInfo

from tabletopo.faults import Fault, refuse_any
from tabletopo.games.registry import PROCEDURES
from tabletopo.model import Model, Named
from tabletopo.operations.operation import Listing
from tabletopo.packs.inline import WithPack
from tabletopo.procedures import actions, procedure
from tabletopo.sessions import documents, events
from tabletopo.sessions.actions import SeatAction
from tabletopo.sessions.documents import JoinCode
from tabletopo.sessions.records import AnyProcedure

GAMES = list(PROCEDURES.values())
LONGEST_SILENCE = 365 * 24 * 60 * 60


def _union(members: Iterable[Any], discriminator: str, name: str, description: str) -> Any:
    return Annotated[reduce(operator.or_, members), Field(discriminator=discriminator), Named(name, description)]


if TYPE_CHECKING:
    ProcedureName = str
    Action = actions.Action
    State = Model
else:
    ProcedureName = Literal[tuple(PROCEDURES)]
    Action = _union(
        [SeatAction, *(game.actions for game in GAMES)],
        "type",
        "Action",
        "Something that a seat does. Each procedure takes its own, besides those that choose, rename and finish.",
    )
    State = _union([game.view_type for game in GAMES], "procedure", "SessionState", "Where a procedure stands.")


class Created(events.Created):
    """The session began."""

    procedure: ProcedureName
    """What is played."""


if TYPE_CHECKING:
    SessionEvent = Model
else:
    SessionEvent = _union(
        [Created, events.SeatEvent, *(game.events for game in GAMES)], "type", "SessionEvent", "One step of a session."
    )


class Choice(procedure.Choice):
    """An action that will succeed at this version."""

    action: Action
    """The same as an action, which can be posted as it is."""


class Session(documents.Session):
    """A procedure that is played turn by turn."""

    procedure: ProcedureName
    """What is played."""
    choices: list[Choice]  # type: ignore[assignment]
    """Some things that can be done now. Taking the first, again and again, ends the session."""
    state: State
    """Where the procedure stands."""


class Seat(Model):
    """A place at a session."""

    seat: int
    """Its number, from 1."""
    token: str
    """What it acts with, as `Authorization: Bearer <token>`. It is shown only once."""


class Tokens(Model):
    seats: list[Seat]
    """Every seat's token, for the creator to pass on."""
    join_codes: list[JoinCode]
    """One for each seat in `invite`."""
    creator_token: str
    """What deletes the session, as `Authorization: Bearer <token>`. It is shown only once."""


class NewSession(Tokens, Session):
    """A session that has just begun."""


class SeatToken(Model):
    seat: int
    """The seat that is now yours."""
    token: str
    """What it acts with, as `Authorization: Bearer <token>`. No other device has it."""


class JoinedSession(SeatToken, Session):
    """A session in which a seat has just been claimed."""


class DeletedSession(Model):
    """A session that is no more."""

    id: str
    """The id that it had."""


class EventList(Listing):
    """Some of a session's log."""

    events: list[SessionEvent]
    """The events, in order."""


def _merged_option(name: str) -> tuple[Any, Any]:
    """One option for all the games that take it. It is null by default unless they agree on a default."""
    games = [game for game in GAMES if name in game.options_type.model_fields]
    fields: list[FieldInfo] = [game.options_type.model_fields[name] for game in games]
    first = fields[0]
    annotation = first.rebuild_annotation()
    names = " and ".join(f"`{game.name}`" for game in games)
    description = f"For {names}. {first.description}"
    if first.is_required() or any(field.default != first.default for field in fields):
        return annotation | None, Field(None, description=description)
    if first.default_factory:
        return annotation, Field(default_factory=first.default_factory, description=description)
    return annotation, Field(first.default, description=description)


class _CommonOptions(WithPack):
    finish_alone_after: int | None = Field(None, ge=1, le=LONGEST_SILENCE)
    """Seconds for which the others must have kept a seat waiting before it can finish alone. Left out, it never can."""


class _MergedOptions(_CommonOptions):
    def for_game(self, game: AnyProcedure) -> Any:
        """The options as one game's own type. Refuses any that the game does not take, or needs and lacks."""
        refuse_any("invalid", self._faults(game))
        # What was left out stays so, since some defaults depend on the other options.
        given = {
            name: value for name, value in self.fields_of(game.options_type).items() if name in self.model_fields_set
        }
        return game.options_type(**{name: value for name, value in given.items() if value is not None})

    def _faults(self, game: AnyProcedure) -> Iterable[Fault]:
        for name, merged in type(self).model_fields.items():
            if name in _CommonOptions.model_fields:
                continue
            value = getattr(self, name)
            own = game.options_type.model_fields.get(name)
            where = f"options.{merged.alias}"
            if own is None and value != merged.get_default(call_default_factory=True):
                message = f"A {game.name} session takes no option {merged.alias}."
                yield Fault(rule="unknown-field", where=where, message=message)
            if own is not None and own.is_required() and value is None:
                yield Fault(rule="missing-field", where=where, message=f"{where} is required.")


def _session_options() -> Any:
    names = [name for game in GAMES for name in game.options_type.model_fields if name not in WithPack.model_fields]
    fields: dict[str, Any] = {name: _merged_option(name) for name in names}
    description = "A session's settings. Each procedure takes its own, and refuses the rest."
    return create_model("SessionOptions", __base__=_MergedOptions, __doc__=description, __module__=__name__, **fields)


if TYPE_CHECKING:
    SessionOptions = _MergedOptions
else:
    SessionOptions = _session_options()
