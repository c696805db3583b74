"""What Strawberry carries along: for a connection, and for each operation on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tabletopo.api.graphql.survey import Survey
from tabletopo.operations.answers import Lifetime
from tabletopo.operations.context import Context


@dataclass(slots=True)
class Connection:
    """One HTTP request, with one budget even if it is a batch. Each operation on a WebSocket gets one of its own."""

    caller: Context
    report_crash: Callable[[BaseException], None]
    by_get: bool = False
    can_stream: bool = False
    root_fields: int = 0
    work_on_the_loop: float = 0
    """Of the quick fields that were answered."""
    lifetimes: list[Lifetime] = field(default_factory=list)
    """Of each root field that was answered."""
    connection_params: dict[str, Any] | None = None
    """Strawberry puts the payload of `connection_init` here."""


@dataclass(slots=True)
class OperationContext:
    """One query, mutation or subscription."""

    connection: Connection
    survey: Survey

    @property
    def caller(self) -> Context:
        return self.connection.caller
