"""A pack's `x-` keys. Any mapping may have them. A feature or an entry keeps its own, and the rest are not read."""

from typing import Any

from tabletopo.faults import Refusal, quoted
from tabletopo.own_data import is_own_key, json_size
from tabletopo.packs.document import Document

MOST_BYTES_IN_A_PACK = 64 * 1024
KEPT_UNDER = (("features",), ("tables", "entries"))
"""The keys that lead to the mappings which keep their `x-` data."""


def for_reading(document: Document) -> Any:
    """A document's data, less the `x-` keys that nothing keeps. Refuses more of them than a pack may have."""
    own_data: list[dict[str, Any]] = []
    data = _sifted(document.data, (), own_data)
    size = 0
    for member in own_data:
        try:
            size += json_size(member)
        except ValueError:
            message = f"{quoted(next(iter(member)))} holds a number that is too large for JSON."
            raise Refusal("invalid", [document.fault((), "invalid-field", message)]) from None
        if size > MOST_BYTES_IN_A_PACK:
            message = f"A pack's x- data may have {MOST_BYTES_IN_A_PACK:,} bytes as JSON, and this has more."
            raise Refusal("invalid", [document.fault((), "limit", message).but(limit=MOST_BYTES_IN_A_PACK)])
    return data


def _sifted(value: Any, under: tuple[str, ...], own_data: list[dict[str, Any]]) -> Any:
    """Adds every `x-` member to `own_data`, kept or not."""
    if isinstance(value, list):
        return [_sifted(item, under, own_data) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, member in value.items():
        if not is_own_key(key):
            kept[key] = _sifted(member, (*under, key), own_data)
            continue
        own_data.append({key: member})
        if under in KEPT_UNDER:
            kept[key] = member
    return kept
