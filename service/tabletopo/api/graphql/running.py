"""Running one GraphQL request: all its root fields are checked and priced before any is begun."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import Any

import graphql as gql
from graphql.execution.values import get_variable_values
from pydantic_core import to_json

from tabletopo.api.graphql.documents import WORK_PER_INTROSPECTED_FIELD, Document, document_of, graphql_refusal
from tabletopo.api.graphql.schema import Root, schema
from tabletopo.api.graphql.selecting import Picker, Selector
from tabletopo.api.graphql.types import without_nulls
from tabletopo.api.problems import STATUSES, crash
from tabletopo.faults import Refusal, refusal, refuse_over, validated
from tabletopo.model import Model
from tabletopo.operations.context import COSTLY, Context
from tabletopo.operations.operation import Errand
from tabletopo.operations.sessions.operations import FollowRequest, follow_session

Result = dict[str, Any]
Report = Callable[[BaseException], None]

MOST_ROOT_FIELDS = 100
MOST_PLANS = 8


class Query(Model):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    extensions: dict[str, Any] | None = None


def error_of(refused: Refusal, key: str | None = None) -> Result:
    extensions = {"code": refused.code, "status": STATUSES[refused.code], "faults": refused.faults}
    spots = ((fault.where or "").partition(":") for fault in refused.faults if fault.rule.startswith("graphql"))
    locations = [{"line": int(line), "column": int(column)} for line, _, column in spots if column]
    where = {name: value for name, value in (("locations", locations), ("path", key and [key])) if value}
    return {"message": str(refused), **where, "extensions": extensions}


@dataclass(frozen=True)
class _Step:
    key: str
    nodes: list[gql.FieldNode]
    field: gql.GraphQLField | None
    """None for introspection."""
    pick: Picker


class Run:
    """A request that is valid, with its variables."""

    def __init__(self, asked: Query, document: Document, context: Context, report: Report) -> None:
        operation = gql.get_operation_ast(document.tree, asked.operation_name or None)
        if operation is None:
            raise refusal("invalid", "operationName must name one of the query's operations.", where="operationName")
        variables = get_variable_values(schema(), operation.variable_definitions or (), asked.variables or {}, 20)
        if isinstance(variables, list):
            raise graphql_refusal(variables, "graphql-variable")
        self._asked, self._document, self._context, self._report = asked, document, context, report
        self._operation, self._variables = operation, variables
        self.kind: str = operation.operation.value
        switches = map(variables.coerced.get, document.switches)
        key = (id(operation), *(each if isinstance(each, bool) else None for each in switches))
        self._steps: list[_Step] = document.plans.get(key) or self._plan()
        if len(document.plans) < MOST_PLANS:
            document.plans[key] = self._steps

    def _plan(self) -> list[_Step]:
        parent: Any = schema().get_root_type(self._operation.operation)
        selector, steps = Selector(self._document.fragments, self._variables), []
        try:
            fields = selector.fields(parent, [self._operation.selection_set])
            refuse_over(len(fields), MOST_ROOT_FIELDS, "root fields", "query")
            for key, nodes in fields.items():
                field = parent.fields.get(nodes[0].name.value)
                steps.append(
                    _Step(key, nodes, field, (field and selector.picker(field.type, nodes)) or (lambda all: all))
                )
        except gql.GraphQLError as error:
            raise graphql_refusal([error], "graphql-variable") from None
        return steps

    @property
    def takes_secret(self) -> bool:
        return any(step.field and "secret" in step.field.args for step in self._steps)

    @property
    def interrupted(self) -> bool:
        """Whether a subscription ended only because the server is stopping."""
        return self.kind == "subscription" and self._context.service.ledger.draining

    def _arguments(self, field: gql.GraphQLField, step: _Step) -> dict[str, Any]:
        try:
            return without_nulls(gql.get_argument_values(field, step.nodes[0], self._variables))
        except gql.GraphQLError as error:
            raise graphql_refusal([error], "graphql-variable") from None

    def _refusal(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        self._report(error)
        return crash()

    async def result(self) -> Result:
        context, document = self._context, self._document
        data: Result = dict.fromkeys(step.key for step in self._steps)
        errors, accepted = [], []
        context.charge(WORK_PER_INTROSPECTED_FIELD * document.introspected)
        for step, field in ((step, step.field) for step in self._steps if step.field):
            root: Root = field.extensions["root"]
            try:
                request = validated(root.operation.request, self._arguments(field, step))
                job = await root.operation.accept(context, request)
                context.charge(job.work * (document.copies - 1), "Use fewer aliases.", counts=False)
                accepted.append((step, root, request, job))
            except Exception as error:
                if context.spent > context.settings.max_work:
                    raise
                errors.append(error_of(self._refusal(error), step.key))
        for step, root, request, job in accepted:
            try:
                # Refuses this field if reading an earlier one has spent the budget.
                context.charge(0)
                value = await root.operation.carry_out(context, request, job, root.value)
                if isinstance(job, Errand) and len(accepted) * document.copies > 1:
                    # The size of a session is not known until it has been read.
                    context.charge(len(to_json(value)) * document.copies, "Use fewer aliases.", counts=False)
                large = job.work > 10 * COSTLY and self.kind == "query"
                data[step.key] = (
                    await context.service.workshop.in_thread(partial(step.pick, value)) if large else step.pick(value)
                )
            except Exception as error:
                errors.append(error_of(self._refusal(error), step.key))
        if nodes := [node for step in self._steps if not step.field for node in step.nodes]:
            data |= await context.service.workshop.in_thread(partial(self._introspect, nodes))
        return {"data": data, "errors": errors} if errors else {"data": data}

    def _introspect(self, nodes: list[gql.FieldNode]) -> Result:
        only = gql.OperationDefinitionNode(
            operation=self._operation.operation,
            variable_definitions=self._operation.variable_definitions,
            selection_set=gql.SelectionSetNode(selections=tuple(nodes)),
        )
        tree = gql.DocumentNode(definitions=(only, *self._document.fragments.values()))
        result = gql.execute_sync(schema(), tree, variable_values=self._asked.variables)
        if result.errors:
            raise graphql_refusal(result.errors, "graphql-variable")
        return result.data or {}

    async def results(self) -> AsyncGenerator[Result, None]:
        """One for each event of a subscription, or the only one of a query or a mutation."""
        if self.kind != "subscription":
            yield await self.result()
            return
        for step, field in ((step, step.field) for step in self._steps if step.field):
            request = validated(FollowRequest, self._arguments(field, step))
            async with aclosing(await follow_session(self._context, request)) as events:
                async for event in events:
                    yield {"data": {step.key: step.pick(event)}}


async def accept(data: Any, context: Context, report: Report) -> Run:
    asked = validated(Query, data)
    return Run(asked, await document_of(asked.query, context), context, report)
