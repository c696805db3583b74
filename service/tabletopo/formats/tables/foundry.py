"""Foundry VTT's RollTable JSON, from before version 9 to version 13."""

import re
from fractions import Fraction
from typing import Any

from tabletopo.faults import refusal
from tabletopo.formats.tables.cells import name_and_text
from tabletopo.formats.tables.found import Found, Link, Row
from tabletopo.formats.tables.markup import from_html

_LINK = re.compile(r"@\w{1,20}\[([^\]]{0,300})\](?:\{([^}]{0,300})\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w{1,12} )?([^\[\]]{1,200})\]\]")


def read_foundry(data: Any) -> list[Found]:
    """One table, or a list of them."""
    tables = data if isinstance(data, list) else [data]
    if not any(isinstance(table, dict) and "results" in table for table in tables):
        raise refusal("invalid", "This JSON is no Foundry RollTable: it has no `results`.", rule="format")
    return [_table(number, table if isinstance(table, dict) else {}) for number, table in enumerate(tables)]


def _words(value: object) -> str:
    markup = str(value) if isinstance(value, str | int | float) else ""
    return from_html(_INLINE_ROLL.sub(r"\1", _LINK.sub(lambda link: link[2] or link[1], markup)))


def _last_id(value: object) -> str:
    return value.rpartition(".")[2] if isinstance(value, str) else ""


def _table(number: int, table: dict[str, Any]) -> Found:
    formula, stats = str(table.get("formula") or "").strip(), table.get("_stats")
    keys = [_last_id(table.get("_id")), _last_id(stats.get("compendiumSource") if isinstance(stats, dict) else None)]
    found = Found(
        number, _words(table.get("name")), _words(table.get("description")), formula or None, keys, loose=True
    )
    results = table.get("results")
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        found.fault("format", None, "Its `results` are not a list of rows. Export the table from Foundry itself.")
        return found
    for count, result in enumerate(results, start=1):
        label, more = _words(result.get("name")), _words(result.get("description") or result.get("text"))
        row = Row(f"result {count}", *(name_and_text(label, more) if label else name_and_text(more)))
        if result.get("type") not in (None, 0, "0", "text"):
            row.links = [Link(row.name, _last_id(next(filter(None, map(result.get, _TARGETS)), None)))]
        found.rows.append(_with_rolls(found, row, result))
    return found


_TARGETS = ("documentUuid", "documentId", "resultId")


def _whole(value: object) -> int | None:
    match = re.fullmatch(r"(-?[0-9]{1,9})(?:\.0+)?", str(value).strip())
    return int(match[1]) if match else None


def _with_rolls(found: Found, row: Row, result: dict[str, Any]) -> Row:
    """With a formula Foundry goes by `range` alone, and without one by `weight`."""
    if found.dice is None:
        if (weight := _whole(result.get("weight", 1))) is None or weight < 0:
            found.fault("weight", row.where, "Its `weight` is not a whole number.")
        row.weight = Fraction(weight or 0)
        return row
    given = result.get("range")
    ends = [_whole(end) for end in given] if isinstance(given, list) else []
    if len(ends) != 2 or None in ends:
        found.fault("roll", row.where, "Its `range` is not two whole numbers.")
    else:
        row.ends = ends[0], ends[1]
    return row
