"""The GraphQL schema: one root field for each operation that gives JSON."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any

import graphql as gql

from tabletopo.api.graphql.types import Types
from tabletopo.formats.files import File
from tabletopo.model import Model
from tabletopo.operations import catalogue, dice, layouts, own_packs, rolls, rulings, tournaments
from tabletopo.operations.operation import Operation
from tabletopo.operations.sessions import operations as sessions
from tabletopo.operations.sessions.documents import NewSession, Session, SessionEvent

LISTS = (catalogue.tables, catalogue.features, catalogue.themes, catalogue.packs, sessions.session_events)
QUERIES = (
    *LISTS,
    *(catalogue.table, rolls.lookup, rolls.rolls, dice.dice_rolls, dice.dice_odds),
    *(layouts.layout, layouts.check_layout, sessions.session, rulings.move, rulings.sight, rulings.warlord),
    *(tournaments.plan, tournaments.sheets, tournaments.verify, own_packs.check_pack, own_packs.imports),
)
MUTATIONS = (sessions.create_session, sessions.act)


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


def _enclosed(file: File) -> EnclosedFile:
    content = b64encode(file.content).decode()
    return EnclosedFile(name=file.name, media_type=file.media_type, base64=content, warnings=list(file.warnings))


def _whole(answer: Model) -> Model:
    return answer


@dataclass(frozen=True)
class Root:
    """What stands behind a root field."""

    operation: Operation[Any, Any]
    value: Callable[[Any], Any] = _whole


def _field(types: Types, operation: Operation[Any, Any]) -> gql.GraphQLField:
    """It is nullable, so that one refusal does not cost a request its other answers."""
    annotation: Any = operation.answer
    root = Root(operation)
    if operation.answer is None:
        annotation, root = EnclosedFile, Root(operation, _enclosed)
    elif operation in LISTS:
        ((name, field),) = operation.answer.model_fields.items()
        annotation, root = field.annotation, Root(operation, attrgetter(name))
    codes = ", ".join(
        f"`{code}`" for code in ("invalid", *operation.errors, "too-costly", "rate-limited", "overloaded")
    )
    return gql.GraphQLField(
        gql.get_nullable_type(types.of(annotation)),
        types.arguments(operation.request),
        description=f"{operation.description}\n\nRefusals: {codes}.",
        extensions={"root": root},
    )


@cache
def schema() -> gql.GraphQLSchema:
    types = Types()
    types.interface(
        "AnySession", "What a new session shares with any other, for fragments.", Session, (Session, NewSession)
    )
    queries, mutations = ({each.name: _field(types, each) for each in group} for group in (QUERIES, MUTATIONS))
    events = gql.GraphQLField(
        types.of(SessionEvent), types.arguments(sessions.FollowRequest), description=sessions.follow_session.__doc__
    )
    return gql.GraphQLSchema(
        gql.GraphQLObjectType("Query", queries, description="All that changes nothing."),
        gql.GraphQLObjectType("Mutation", mutations, description="All that changes a session."),
        gql.GraphQLObjectType("Subscription", {"sessionEvents": events}, description="Over graphql-transport-ws."),
        types=list(types.made.values()),
    )


def schema_text() -> str:
    return gql.print_schema(schema()) + "\n"
