"""Every operation, by name. Both APIs and both schemas are derived from this."""

from typing import Any

from tabletopo.operations import (
    catalogue,
    collections,
    dice,
    edits,
    event_printing,
    layouts,
    own_packs,
    rolls,
    rulings,
    saving,
    seats,
    sessions,
    tournaments,
)
from tabletopo.operations.operation import Operation

# Routes are tried in this order, so the cheapest calls come first.
_MODULES = (
    rolls,
    dice,
    sessions,
    seats,
    layouts,
    edits,
    catalogue,
    rulings,
    tournaments,
    event_printing,
    collections,
    own_packs,
    saving,
)

OPERATIONS: dict[str, Operation[Any, Any]] = {
    value.name: value for module in _MODULES for value in vars(module).values() if isinstance(value, Operation)
}
