"""One root field for each operation that GraphQL offers, and the subscriptions."""

from base64 import b64encode
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from inspect import Parameter, Signature
from types import GenericAlias
from typing import Annotated, Any, TypeVar

import strawberry
from pydantic.alias_generators import to_camel
from pydantic_core import from_json

from tabletopo.api.graphql.types import Field, Types, given_values, nullable
from tabletopo.faults import validated
from tabletopo.files import File
from tabletopo.jobs import COSTLY
from tabletopo.model import Model
from tabletopo.operations.answers import Answer
from tabletopo.operations.context import Context
from tabletopo.operations.operation import Listing, Operation
from tabletopo.operations.session_documents import Session, SessionEvent
from tabletopo.operations.sessions import AfterRequest, FollowRequest, follow_events, follow_session
from tabletopo.sessions.history import Update

Request = TypeVar("Request", bound=Model)
Updates = AsyncGenerator[Update, None]

LARGE_UPDATE = 200_000
"""Bytes. Selecting from more counts as a costly call, as it does in a query."""


class EnclosedFile(Model):
    """A file that no link can reach, since it takes a secret to make."""

    name: str
    """A name to save it under."""
    media_type: str
    """Its media type."""
    base64: str
    """Its bytes."""
    warnings: list[str]
    """What may print wrongly."""


@dataclass(slots=True)
class Call:
    """What a root field's resolver gives. No work is begun until the executor has every root field's call."""

    operation: Operation[Any, Any]
    request: Model
    list_field: str | None
    """The one field of an answer that GraphQL gives bare."""

    def value_of(self, answer: Model | Answer) -> Any:
        if isinstance(answer, Model):
            return getattr(answer, self.list_field) if self.list_field else answer
        if isinstance(answer, File):
            content = b64encode(answer.content).decode()
            return EnclosedFile(
                name=answer.name, media_type=answer.media_type, base64=content, warnings=list(answer.warnings)
            )
        document = from_json(answer.content)
        return document[to_camel(self.list_field)] if self.list_field else document


def root_field(operation: Operation[Any, Any], types: Types) -> Any:
    """It is nullable, so that one refusal does not cost a request its other answers."""
    answer: Any = operation.answer or EnclosedFile
    list_field = None
    if issubclass(answer, Listing):
        (list_field,) = answer.model_fields
        answer = answer.model_fields[list_field].annotation
    arguments = types.arguments(operation.request)

    def resolve(**values: Any) -> Call:
        return Call(operation, validated(operation.request, given_values(arguments, values)), list_field)

    resolve.__name__ = operation.name
    _sign(resolve, _parameters(arguments), nullable(types.of(answer)))
    codes = ("invalid", *operation.declared.errors, "too-costly", "rate-limited", "overloaded")
    refusals = ", ".join(f"`{code}`" for code in codes)
    description = f"{operation.description}\n\nRefusals: {refusals}."
    return strawberry.field(resolve, name=operation.name, description=description)


def subscription_fields(types: Types) -> list[Any]:
    return [
        _subscription("sessionEvents", follow_events, FollowRequest, SessionEvent, types),
        _subscription("session", follow_session, AfterRequest, Session, types),
    ]


def _subscription(
    name: str, follow: Callable[[Context, Request], Awaitable[Updates]], request: type[Request], item: Any, types: Types
) -> Any:
    arguments = types.arguments(request)

    async def subscribe(info: strawberry.Info, **values: Any) -> AsyncGenerator[Any, None]:
        caller = info.context.caller
        return _as_values(await follow(caller, validated(request, given_values(arguments, values))), caller)

    subscribe.__name__ = name
    info = Parameter("info", Parameter.KEYWORD_ONLY, annotation=strawberry.Info)
    _sign(subscribe, [info, *_parameters(arguments)], GenericAlias(AsyncGenerator, (types.of(item), None)))
    return strawberry.subscription(subscribe, name=name, description=follow.__doc__)


async def _as_values(updates: Updates, caller: Context) -> AsyncGenerator[Any, None]:
    async with aclosing(updates):
        async for update in updates:
            if len(update.json) > LARGE_UPDATE:
                caller.tally.count_work(COSTLY)
            yield from_json(update.json)


def _parameters(arguments: dict[str, Field]) -> list[Parameter]:
    return [
        Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            annotation=Annotated[field.type, strawberry.argument(field.description, field.name)],
            default=field.default,
        )
        for name, field in arguments.items()
    ]


def _sign(resolver: Callable[..., Any], parameters: list[Parameter], result: Any) -> None:
    """Strawberry reads a field's arguments and its type from the resolver's signature."""
    resolver.__signature__ = Signature(parameters, return_annotation=result)  # type: ignore[attr-defined]
