"""A table in the formats of other tools, with its printed odds kept and its text kept as text."""

import json
import re
from fractions import Fraction
from html import escape
from typing import Any, Literal

from tabletopo.dice.expression import Pool, explodes
from tabletopo.dice.foundry import to_foundry
from tabletopo.dice.notation import parse_checked_dice
from tabletopo.faults import Refusal, refusal
from tabletopo.files import File, slug, spreadsheet
from tabletopo.packs.rolling import ways_of
from tabletopo.packs.tables import Entry, Table

ExportFormat = Literal["foundry", "foundry13", "markdown", "csv", "roll20"]

_ROLL20_ESCAPES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    "@": "&commat;",
    "?{": "&quest;{",
    "%": "&percnt;",
    "#": "&num;",
    "[": "<%%91%%>",
    "]": "<%%93%%>",
    "--": "<%%-%%>",
}
_SPECIAL_IN_ROLL20 = re.compile("|".join(re.escape(special) for special in _ROLL20_ESCAPES))
_SPECIAL_IN_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~#$]")
_RUN_BY_FOUNDRY = re.compile(r"\[(?=\[)|@")
_D66 = re.compile(r"d66(?![0-9])")
_POOL_OF_D66 = re.compile(r"[0-9]d66(?![0-9])|d66[^-+*/)0-9]")
_DIGIT_DICE = re.compile(r"d[2-9]+%")
_KNOWN_TO_DICE_ROLLER = re.compile(r"(?:[-+*()0-9%]|d|k[hl])+")
_REACH_OF_AN_OPEN_END = 100
"""Foundry has no open ends, so one becomes a range that is longer than any likely modifier."""


def export_table(table: Table, format: ExportFormat) -> File:
    match format:
        case "foundry" | "foundry13":
            document = _foundry(table, is_version_13=format == "foundry13")
            return File(table.id, "json", json.dumps(document, indent=2, ensure_ascii=False).encode())
        case "markdown":
            return File(table.id, "md", _markdown(table).encode())
        case "csv":
            return spreadsheet(table.id, _spreadsheet_rows(table))
        case "roll20":
            return File(table.id, "txt", _roll20(table).encode())


def _name_and_text(entry: Entry) -> tuple[str, str]:
    """The name on one line, and the text with the follow-ups written out."""
    if entry.reroll:
        return "Roll again", ""
    sentences = [entry.text]
    for follow_up in entry.follow_ups:
        what = f"on {follow_up.table}" if follow_up.table else f"{follow_up.dice} for {follow_up.id}"
        order = f"Roll {what} {follow_up.deferred or ''}".strip()
        sentences.append(f"{order}.")
    return _on_one_line(entry.name), " ".join(sentences).strip()


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _no_way_to_write(dice: str) -> Refusal:
    return refusal("invalid", f"This format has no way to write {dice}. Export it as CSV.", where="format")


def _without_d66(dice: str) -> str:
    """Dice for a tool in which `d66` would be a flat die."""
    if _POOL_OF_D66.search(dice):
        raise _no_way_to_write(dice)
    if dice == "d66":
        return "1d6*10+1d6"
    return _D66.sub("(1d6*10+1d6)", dice)


def _spreadsheet_rows(table: Table) -> list[list[str]]:
    rows = [[f"Roll {table.dice}", "Name", "Text"]]
    for entry in table.entries:
        # With an en dash, a spreadsheet does not take 2-4 for a date.
        roll = re.sub(r"(?<=[0-9])-", "\N{EN DASH}", table.roll_of(entry))
        name, text = _name_and_text(entry)
        rows.append([roll, name, text])
    return rows


def _inert_in_foundry(text: str) -> str:
    """Foundry runs `[[...]]` and `@UUID[...]` in text. An invisible joiner keeps them apart."""
    return _RUN_BY_FOUNDRY.sub(lambda match: match[0] + "\N{WORD JOINER}", text)


def _foundry_html(text: str) -> str:
    return _inert_in_foundry(escape(text, quote=False)).replace("\n", "<br>")


def _foundry(table: Table, *, is_version_13: bool) -> dict[str, Any]:
    """Foundry rolls again on a total that no result holds, so rerolls are left out."""
    expression = parse_checked_dice(table.dice)
    formula = to_foundry(expression)
    if formula is None:
        raise _no_way_to_write(table.dice)
    if isinstance(expression, Pool):
        formula = formula.strip("()")
    paragraphs = [table.text]
    if explodes(expression):
        paragraphs.append(
            f"Dice explode without end in Foundry, and may pass the {expression.bounds[1]} of {table.dice}."
        )
    entries = [entry for entry in table.entries if not entry.reroll]
    return {
        "name": table.name,
        "description": _foundry_html("\n".join(filter(None, paragraphs))),
        "formula": formula,
        "replacement": True,
        "displayRoll": True,
        "results": [_foundry_result(table, entry, is_version_13=is_version_13) for entry in entries],
    }


def _foundry_result(table: Table, entry: Entry, *, is_version_13: bool) -> dict[str, Any]:
    name, text = _name_and_text(entry)
    description = f"<p>{_foundry_html(text)}</p>" if text else ""
    wording: dict[str, Any]
    if is_version_13:
        wording = {"type": "text", "name": _inert_in_foundry(name), "description": description}
    else:
        wording = {"type": 0, "text": f"<p><strong>{_foundry_html(name)}</strong></p>{description}"}
    low, high = table.ends_of(entry)
    reach = [
        entry.min - _REACH_OF_AN_OPEN_END if low is None else low,
        entry.max + _REACH_OF_AN_OPEN_END if high is None else high,
    ]
    return {**wording, "range": reach, "weight": entry.max - entry.min + 1, "drawn": False}


def _markdown_text(text: str) -> str:
    return _SPECIAL_IN_MARKDOWN.sub(r"\\\g<0>", text).replace("\n", "<br>")


def _markdown(table: Table) -> str:
    is_by_digits = table.dice == "d66" or _DIGIT_DICE.fullmatch(table.dice)
    dice = f"1{table.dice.removesuffix('%')}%" if is_by_digits else _without_d66(table.dice)
    title = _markdown_text(_on_one_line(table.name))
    lines = [f"# {title}", ""]
    if not _KNOWN_TO_DICE_ROLLER.fullmatch(dice):
        lines += [f"Dice Roller may read `{dice}` otherwise than Tabletopo does, or not at all.", ""]
    if table.open_below or table.open_above:
        lines += ["Dice Roller has no open ends: it takes an open row for its one number.", ""]
    lines += [f"| `dice: {dice}` | Name | Text |", "|---|---|---|"]
    for entry in table.entries:
        name, text = _name_and_text(entry)
        lines.append(f"| {table.roll_of(entry)} | {_markdown_text(name)} | {_markdown_text(text)} |")
    lines += ["", f"^{table.id}", ""]
    return "\n".join(lines)


def _roll20(table: Table) -> str:
    """Roll20 has weights and no dice, so each row weighs its number of ways. A whisper names those that have none."""
    table_name = slug(table.id)
    outcomes = sum(ways_of(table.dice).values())
    lines = [f"!import-table --{table_name} --show"]
    for entry in table.entries:
        if entry.reroll:
            continue
        ways = int(Fraction(entry.odds.fraction) * outcomes)
        name, _ = _name_and_text(entry)
        escaped = _SPECIAL_IN_ROLL20.sub(lambda match: _ROLL20_ESCAPES[match[0]], name)
        if ways:
            lines.append(f"!import-table-item --{table_name} --{escaped} --{ways} --")
        else:
            lines.append(f"/w gm Left out, since only a modifier reaches it: {table.roll_of(entry)} {escaped}")
    return "\n".join(lines) + "\n"
