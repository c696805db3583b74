"""Strawberry's caches of parsed and validated queries, filled off the event loop."""

from collections.abc import AsyncIterator, Iterator
from functools import partial

from strawberry.extensions import ParserCache, ValidationCache

from tabletopo.api.graphql.contexts import OperationContext
from tabletopo.api.graphql.errors import VALIDATION_RULE, refusal_for


async def _run_hook(hook: Iterator[None], operation: OperationContext) -> None:
    """A query that has passed before is in the cache. A new one can take a tenth of a second."""
    if operation.survey.is_validated:
        next(hook)
    else:
        caller = operation.caller
        await caller.service.workers.in_thread(partial(next, hook), caller.address)


class OffLoopParserCache(ParserCache):
    async def on_parse(self) -> AsyncIterator[None]:  # type: ignore[override]
        await _run_hook(super().on_parse(), self.execution_context.context)
        yield


class OffLoopValidationCache(ValidationCache):
    async def on_validate(self) -> AsyncIterator[None]:  # type: ignore[override]
        operation: OperationContext = self.execution_context.context
        if operation.survey.is_validated:
            # Strawberry's cache would hash the whole tree of the query only to say the same.
            self.execution_context.pre_execution_errors = []
        else:
            await _run_hook(super().on_validate(), operation)
        errors = self.execution_context.pre_execution_errors
        if errors:
            raise refusal_for(errors, VALIDATION_RULE)
        operation.survey.is_validated = True
        yield
