"""Executing an operation: all its root fields are checked and priced before any is begun."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import graphql as gql
from graphql.pyutils import Path
from pydantic_core import to_json
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from tabletopo.api.graphql.contexts import OperationContext
from tabletopo.api.graphql.fields import Call
from tabletopo.api.graphql.selecting import Picker, Selector
from tabletopo.faults import refuse_over
from tabletopo.jobs import COSTLY
from tabletopo.model import Model
from tabletopo.operations.answers import Answer
from tabletopo.operations.context import CallerLeft
from tabletopo.operations.operation import AsyncJob
from tabletopo.operations.running import LARGE_REQUEST, Accepted, accept, carry_out

MOST_ROOT_FIELDS = 100
WORK_PER_INTROSPECTED_FIELD = 2_000
WORK_PER_REPEATED_BYTE = 0.5
"""A variable is converted and checked anew wherever it is used."""
LARGE_ANSWER = 200_000
"""Bytes. Picking from a larger answer takes more than a few milliseconds."""
FEWER_ALIASES = "Use fewer aliases."


@dataclass(slots=True)
class _Pending:
    """A root field that has been resolved to a call, and is yet to be answered."""

    call: Call
    pick: Picker
    return_type: gql.GraphQLOutputType
    details: Any
    path: Path

    def value_of(self, answer: Model | Answer) -> Any:
        return self.pick(self.call.value_of(answer))


class Executor(StrawberryGraphQLCoreExecutionContext):
    """Strawberry resolves the root fields. What lies below them is picked from their answers."""

    context_value: OperationContext

    def execute_root_grouped_field_set(
        self, root_type: Any, root_value: Any, grouped_field_set: Any, serially: bool, position_context: Any
    ) -> Any:
        resolve = partial(self.execute_fields, root_type, root_value, None, grouped_field_set, position_context)
        if self.operation.operation is gql.OperationType.SUBSCRIPTION:
            return resolve()
        connection = self.context_value.connection
        connection.root_fields += len(grouped_field_set)
        refuse_over(connection.root_fields, MOST_ROOT_FIELDS, "root fields", "query")
        return self._answer_root_fields(resolve)

    def complete_value(
        self, return_type: Any, field_details_list: Any, info: Any, path: Path, result: Any, position_context: Any
    ) -> Any:
        if isinstance(result, Call):
            return _Pending(result, self._picker(info), return_type, field_details_list, path)
        if self.operation.operation is gql.OperationType.SUBSCRIPTION:
            return self._picker(info)(result)
        return super().complete_value(return_type, field_details_list, info, path, result, position_context)

    def _picker(self, info: Any) -> Picker:
        survey = self.context_value.survey
        variables = self.variable_values.coerced
        switches = [_as_switch(variables.get(name)) for name in survey.switches]
        operation_name = self.operation.name.value if self.operation.name else None
        # Two fields with one key merge, and a switch can leave out either, so the switches are part of the key.
        key = (operation_name, info.path.key, *switches)
        picker: Picker | None = survey.pickers.get(key)
        if picker is None:
            selector = Selector(self.schema, self.fragment_definitions, self.variable_values)
            picker = survey.pickers[key] = selector.picker(info.return_type, info.field_nodes)
        return picker

    async def _answer_root_fields(self, resolve: Callable[[], Any]) -> Any:
        """Fields are answered one after another, which is also the order that mutations need."""
        caller = self.context_value.caller
        work = self._resolving_work()
        if work:
            caller.charge(work, FEWER_ALIASES)
        if work >= COSTLY or caller.size > LARGE_REQUEST:
            data = await caller.service.workers.in_thread(resolve, caller.address)
        else:
            data = resolve()
        accepted = []
        for key, field in data.items():
            if isinstance(field, _Pending):
                data[key] = None
                try:
                    accepted.append((key, field, await self._accept(field.call)))
                except Exception as error:
                    if caller.is_overspent:
                        raise
                    self._fail(field, error)
        for key, field, job in accepted:
            try:
                data[key] = await self._answer(field, job)
            except Exception as error:
                self._fail(field, error)
        return data

    def _resolving_work(self) -> float:
        """Beyond reading the request once."""
        survey = self.context_value.survey
        work: float = WORK_PER_INTROSPECTED_FIELD * survey.introspected_fields
        for name, repeats in survey.repeated_variables.items():
            value = to_json(self.variable_values.coerced.get(name), serialize_unknown=True)
            work += WORK_PER_REPEATED_BYTE * repeats * len(value)
        return work

    async def _accept(self, call: Call) -> Accepted:
        caller = self.context_value.caller
        accepted = await accept(call.operation, caller, call.request)
        further_copies = self.context_value.survey.copies - 1
        caller.spend(accepted.job.charge * further_copies, FEWER_ALIASES)
        return accepted

    async def _answer(self, field: _Pending, accepted: Accepted) -> Any:
        connection = self.context_value.connection
        caller = connection.caller
        # This refuses the field if reading an earlier one has spent the budget.
        caller.spend(0)
        answer = await carry_out(accepted, caller)
        connection.lifetimes.append(accepted.lifetime)
        copies = self.context_value.survey.copies
        if isinstance(answer, Model):
            await self._share_the_loop(accepted.job.work * copies)
            return field.value_of(answer)
        if isinstance(accepted.job, AsyncJob) and connection.root_fields * copies > 1:
            # The size of a session is not known until it has been read.
            caller.spend(len(answer.content) * copies, FEWER_ALIASES)
        # Once a mutation is stored, a full queue must not be able to lose its answer.
        if len(answer.content) * copies > LARGE_ANSWER and self.operation.operation is gql.OperationType.QUERY:
            caller.tally.count_work(COSTLY)
            return await caller.service.workers.in_thread(partial(field.value_of, answer), caller.address)
        return field.value_of(answer)

    async def _share_the_loop(self, work: float) -> None:
        """Quick fields add up. Together they are one costly call, and other requests get a turn between them."""
        connection = self.context_value.connection
        was_quick = connection.work_on_the_loop < COSTLY
        connection.work_on_the_loop += work
        if connection.work_on_the_loop < COSTLY:
            return
        if was_quick:
            connection.caller.tally.count_work(COSTLY)
        await asyncio.sleep(0)

    def _fail(self, field: _Pending, error: Exception) -> None:
        if isinstance(error, CallerLeft):
            raise error
        self.handle_field_error(error, field.return_type, field.details, field.path)


def _as_switch(value: object) -> bool | None:
    """One operation's switch may be another's variable of any type."""
    return value if isinstance(value, bool) else None
