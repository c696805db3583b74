"""Refusals as GraphQL errors, and GraphQL's own errors as refusals."""

from typing import Any

from graphql import GraphQLError

from tabletopo.api.problems import STATUSES
from tabletopo.faults import Fault, Refusal

SYNTAX_RULE = "graphql-syntax"
VALIDATION_RULE = "graphql"
VARIABLE_RULE = "graphql-variable"
MOST_ERRORS = 20
LONGEST_MESSAGE = 500


class RefusalError(GraphQLError):
    """An error that has its refusal's code, status and faults in `extensions`."""

    def __init__(self, refused: Refusal, path: list[str | int] | None = None) -> None:
        super().__init__(str(refused), path=path)
        self.refused = refused

    @property
    def formatted(self) -> Any:
        refused = self.refused
        error: dict[str, Any] = {"message": self.message}
        locations = _locations(refused.faults)
        if locations:
            error["locations"] = locations
        if self.path:
            error["path"] = self.path
        faults = [fault.model_dump() for fault in refused.faults]
        error["extensions"] = {"code": refused.code, "status": STATUSES[refused.code], "faults": faults}
        return error


def refusal_for(errors: list[GraphQLError], rule: str) -> Refusal:
    faults = []
    for error in errors[:MOST_ERRORS]:
        where = f"{error.locations[0].line}:{error.locations[0].column}" if error.locations else None
        faults.append(Fault(rule=rule, message=error.message[:LONGEST_MESSAGE], where=where))
    return Refusal("unreadable" if rule == SYNTAX_RULE else "invalid", faults)


def _locations(faults: list[Fault]) -> list[dict[str, int]]:
    locations = []
    for fault in faults:
        if fault.where and fault.rule in (SYNTAX_RULE, VALIDATION_RULE, VARIABLE_RULE):
            line, column = fault.where.split(":")
            locations.append({"line": int(line), "column": int(column)})
    return locations
