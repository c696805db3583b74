"""Every operation, by name."""

from typing import Any

from tabletopo.operations import catalogue, dice, layouts, own_packs, rolls, rulings, tournaments
from tabletopo.operations.operation import Operation
from tabletopo.operations.sessions import operations as sessions

OPERATIONS: dict[str, Operation[Any, Any]] = {
    value.name: value
    for module in (catalogue, rolls, dice, layouts, sessions, rulings, tournaments, own_packs)
    for value in vars(module).values()
    if isinstance(value, Operation)
}
