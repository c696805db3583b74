"""The Strawberry schema. It admits a query before Strawberry reads it, and gives every error one shape."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import cache, partial
from typing import Any

import graphql as gql
import strawberry
from cachetools import LRUCache
from strawberry.schema.config import StrawberryConfig
from strawberry.tools import create_type
from strawberry.types import ExecutionResult

from tabletopo.api.graphql.caches import OffLoopParserCache, OffLoopValidationCache
from tabletopo.api.graphql.contexts import Connection, OperationContext
from tabletopo.api.graphql.errors import VARIABLE_RULE, RefusalError, refusal_for
from tabletopo.api.graphql.executor import Executor
from tabletopo.api.graphql.fields import root_field, subscription_fields
from tabletopo.api.graphql.survey import Survey, SurveyedOperation, survey_query
from tabletopo.api.graphql.types import Types
from tabletopo.api.problems import crash
from tabletopo.faults import Refusal, refusal, refuse_over
from tabletopo.model import Named
from tabletopo.operations.context import CallerLeft, Context
from tabletopo.operations.registry import OPERATIONS
from tabletopo.operations.session_documents import JoinedSession, NewSession, Session

REMEMBERED_QUERIES = 128
"""As many as Strawberry's caches hold."""
WORK_PER_CHARACTER = 8
ANY_SESSION = Named("AnySession", "What a new or a joined session shares with any other, for fragments.")
FIELDS_WITH_SECRETS = {name for name, operation in OPERATIONS.items() if "secret" in operation.request.model_fields}


class Interrupted(Exception):
    """A subscription ended only because the server is stopping. Its client is not told that it is complete."""


class Schema(strawberry.Schema):
    """`execute` and `stream` raise a `Refusal` of the whole operation. That of one field is an error in the result."""

    def __init__(self) -> None:
        types = Types()
        types.interface(ANY_SESSION, Session, (Session, NewSession, JoinedSession))
        super().__init__(
            create_type("Query", _root_fields("query", types), description="All that changes nothing."),
            create_type("Mutation", _root_fields("mutation", types), description="All that changes a session."),
            create_type("Subscription", subscription_fields(types), description="Over graphql-transport-ws."),
            types=types.objects,
            extensions=[OffLoopParserCache, OffLoopValidationCache],
            execution_context_class=Executor,
            config=StrawberryConfig(scalar_map=types.scalars),
        )
        self._surveys: LRUCache[str, Survey] = LRUCache(REMEMBERED_QUERIES)

    async def execute(  # type: ignore[override]
        self, query: str, *, context_value: Connection, operation_name: str | None = None, **options: Any
    ) -> ExecutionResult:
        context, _ = await self._admit(query, operation_name, context_value)
        result = await super().execute(query, context_value=context, operation_name=operation_name, **options)
        return _with_refusals(result, context_value)

    async def stream(  # type: ignore[override]
        self, query: str, *, context_value: Connection, operation_name: str | None = None, **options: Any
    ) -> AsyncGenerator[ExecutionResult, None]:
        context, operation = await self._admit(query, operation_name, context_value)
        results = await super().stream(query, context_value=context, operation_name=operation_name, **options)
        return _each_with_refusals(results, operation, context_value)

    def process_errors(self, errors: list[gql.GraphQLError], execution_context: Any = None) -> None:
        """Strawberry would log each error with its query, which may hold a secret."""

    async def survey(self, query: str, caller: Context) -> Survey:
        """Refuses a query that is past a limit. One that is new is charged for."""
        survey = self._surveys.get(query)
        if survey is None:
            settings = caller.settings
            refuse_over(len(query.encode(errors="replace")), settings.max_query, "bytes in a query", "query")
            caller.charge_for_reading(WORK_PER_CHARACTER * len(query))
            read = partial(survey_query, query, settings.max_query_depth)
            survey = self._surveys[query] = await caller.service.workers.in_thread(read, caller.address)
        return survey

    async def _admit(
        self, query: str, operation_name: str | None, connection: Connection
    ) -> tuple[OperationContext, SurveyedOperation]:
        survey = await self.survey(query, connection.caller)
        operation = survey.operation(operation_name)
        needs_post = operation.kind is gql.OperationType.MUTATION or operation.root_fields & FIELDS_WITH_SECRETS
        if connection.by_get and needs_post:
            raise refusal("method-not-allowed", "Mutations and secrets go by POST.")
        if operation.kind is gql.OperationType.SUBSCRIPTION and not connection.can_stream:
            raise refusal("invalid", "A subscription needs a WebSocket, or `Accept: text/event-stream`.")
        return OperationContext(connection, survey), operation


def _root_fields(kind: str, types: Types) -> list[Any]:
    return [root_field(operation, types) for operation in OPERATIONS.values() if operation.declared.graphql == kind]


async def _each_with_refusals(
    results: AsyncGenerator[Any, None], operation: SurveyedOperation, connection: Connection
) -> AsyncGenerator[ExecutionResult, None]:
    async with aclosing(results):
        async for result in results:
            yield _with_refusals(result, connection)
    if operation.kind is gql.OperationType.SUBSCRIPTION and connection.caller.service.watching.draining:
        raise Interrupted


def _with_refusals(result: ExecutionResult, connection: Connection) -> ExecutionResult:
    if not result.errors:
        return result
    if result.data is None:
        raise _refusal_behind(result.errors, connection)
    errors: list[gql.GraphQLError] = [
        RefusalError(_refusal_behind([error], connection), error.path) for error in result.errors
    ]
    return ExecutionResult(result.data, errors)


def _refusal_behind(errors: list[gql.GraphQLError], connection: Connection) -> Refusal:
    cause = errors[0].original_error
    if isinstance(cause, CallerLeft):
        raise cause
    if isinstance(cause, Refusal):
        return cause
    # The query has been validated, so any error of GraphQL's own comes from a variable.
    if cause is None or isinstance(cause, gql.GraphQLError):
        return refusal_for(errors, VARIABLE_RULE)
    connection.report_crash(cause)
    return crash()


@cache
def schema() -> Schema:
    return Schema()


def schema_text() -> str:
    return schema().as_str() + "\n"
