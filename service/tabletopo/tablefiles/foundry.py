"""Foundry VTT's RollTables, from before version 9 to version 13, as JSON, YAML or a compendium's .db file."""

import re
from typing import Any

from tabletopo.dice.foundry import from_foundry
from tabletopo.faults import Refusal, quoted, refusal
from tabletopo.packs.tables import range_text
from tabletopo.tablefiles.found import refuse_too_many_parts
from tabletopo.tablefiles.grid import Part, PartRow, Surroundings
from tabletopo.tablefiles.markup import from_html
from tabletopo.tablefiles.remarks import Remarks

_DOCUMENT_LINK = re.compile(r"(?:@|&(?:amp;)?)\w{1,20}\[(?P<target>[^\]]{0,300}+)\](?:\{(?P<label>[^}]{0,300}+)\})?")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/\w{1,12} )?(?P<dice>(?:[^\[\]]|\[[^\[\]]{0,40}\]){1,200}+)\]\](?:\{(?P<label>[^}]{0,300}+)\})?"
)
_TEXT_TYPES = (None, 0, "0", "text")
"""The `type` of a result that is only text. Any other refers to a document."""
_TARGET_FIELDS = ("documentUuid", "documentId", "resultId")
"""Where a result names its document, from the newest version to the oldest."""


def read_foundry(data: Any) -> list[Part]:
    """One table, or a list of them."""
    listed = data if isinstance(data, list) else [data]
    documents = [document if isinstance(document, dict) else {} for document in listed]
    if not any("results" in document for document in documents):
        raise refusal("invalid", "This file is no Foundry RollTable: it has no `results`.", rule="format")
    refuse_too_many_parts(len(documents))
    return [_part(document) for document in documents]


def current_documents(lines: dict[int, Any], remarks: Remarks) -> list[Any]:
    """A .db file is a log, by line. A later line takes the place of one with the same id, or deletes it."""
    latest: dict[str | int, tuple[int, Any]] = {}
    for number, document in lines.items():
        if "$$indexCreated" in document or "$$indexRemoved" in document:
            continue
        key = str(document.get("_id") or "") or number
        is_deletion = document.get("$$deleted")
        if key in latest:
            earlier_line, earlier = latest[key]
            fate = "deletes" if is_deletion else "replaces"
            message = f"The table {quoted(earlier.get('name'))} was left out, since line {number} {fate} it."
            remarks.warn("superseded", f"line {earlier_line}", message)
        latest[key] = number, document
        if is_deletion:
            del latest[key]
    return [document for _, document in latest.values()]


def _part(document: dict[str, Any]) -> Part:
    stats = document.get("_stats")
    source = stats.get("compendiumSource") if isinstance(stats, dict) else None
    formula = str(document.get("formula") or "").strip()
    part = Part(
        rows=[],
        name=_plain_text(document.get("name")),
        text=_plain_text(document.get("description")),
        # With a formula Foundry goes by `range` alone, and without one by `weight`.
        columns=["roll" if formula else "weight", "name", "text", "link"],
        surroundings=Surroundings(keys=[_bare_id(document.get("_id")), _bare_id(source)]),
        row_noun="result",
        allows_overlaps_and_gaps=True,
    )
    try:
        part.dice = from_foundry(formula) or None
    except Refusal as refused:
        part.remarks.fault(refused.faults[0].rule, None, str(refused))
    if document.get("replacement") is False:
        part.remarks.warn("replacement", None, "In Foundry each result is drawn only once. Here it can come up again.")
    results = document.get("results")
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        message = "Its `results` are not a list of rows. Export the table from Foundry itself."
        part.remarks.fault("format", None, message)
        return part
    for number, result in enumerate(results, start=1):
        row = PartRow(number, ["", *_wording(result)], is_settled=True)
        row.cells[0] = _roll(part, row, result.get("range")) if formula else _weight(part, row, result.get("weight", 1))
        part.rows.append(row)
    return part


def _wording(result: dict[str, Any]) -> list[str]:
    """A result's name, its text, and the id or else the name of the document that it refers to."""
    fields = [_plain_text(result.get(field)) for field in ("name", "text", "description")]
    name, *texts = list(dict.fromkeys(filter(None, fields))) or [""]
    target = ""
    if result.get("type") not in _TEXT_TYPES:
        targets = [_bare_id(result.get(field)) for field in _TARGET_FIELDS]
        target = next(filter(None, targets), name)
    return [name, "\n".join(texts), target]


def _roll(part: Part, row: PartRow, given: object) -> str:
    ends = [_whole_number(end) for end in given] if isinstance(given, list) else []
    match ends:
        case [int(low), int(high)] if low <= high:
            return range_text(low, high)
        case [int(low), int(high)]:
            part.remarks.fault("roll", part.where(row), f"The range {low} to {high} runs backwards.")
        case _:
            part.remarks.fault("roll", part.where(row), "Its `range` is not two whole numbers.")
    return ""


def _weight(part: Part, row: PartRow, given: object) -> str:
    weight = _whole_number(given)
    if weight is None or weight < 0:
        part.remarks.fault("weight", part.where(row), "Its `weight` is not a whole number.")
    return str(weight or 0)


def _plain_text(value: object) -> str:
    """A field without its HTML. A link leaves its label, and an inline roll its dice."""
    if not isinstance(value, str | int | float):
        return ""
    markup = _DOCUMENT_LINK.sub(lambda link: link["label"] or link["target"], str(value))
    markup = _INLINE_ROLL.sub(_words_of_roll, markup)
    return from_html(markup)


def _words_of_roll(roll: re.Match[str]) -> str:
    dice = roll["dice"].partition("#")[0].strip()
    label = roll["label"]
    if not label or label == dice:
        return dice
    return label if dice in label else f"{label} ({dice})"


def _bare_id(value: object) -> str:
    """The last part of an id such as `Compendium.world.tables.abc123`."""
    return value.rpartition(".")[2] if isinstance(value, str) else ""


def _whole_number(value: object) -> int | None:
    match = re.fullmatch(r"(-?[0-9]{1,9})(?:\.0+)?", str(value).strip())
    return int(match[1]) if match else None
