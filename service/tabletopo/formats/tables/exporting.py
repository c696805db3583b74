"""A table in the formats of other tools, with its printed odds kept and its text kept as text."""

import json
import re
from html import escape
from typing import Any, Literal

from tabletopo.faults import refusal
from tabletopo.formats.files import File, slug, spreadsheet
from tabletopo.packs.rolling import ways_of
from tabletopo.packs.tables import Entry, Table, range_text

ExportFormat = Literal["foundry", "foundry13", "markdown", "csv", "roll20"]

JOINER = "\u2060"
_ROLL20 = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&commat;", "?{": "&quest;{", "%": "&percnt;", "#": "&num;"}
_ROLL20 |= {"[": "<%%91%%>", "]": "<%%93%%>", "--": "<%%-%%>"}


def export_table(table: Table, format: ExportFormat) -> File:
    match format:
        case "foundry" | "foundry13":
            document = _foundry(table, modern=format == "foundry13")
            return File(table.id, "json", json.dumps(document, indent=2, ensure_ascii=False).encode())
        case "markdown":
            return File(table.id, "md", _markdown(table).encode())
        case "csv":
            # With an en dash, a spreadsheet does not take 2-4 for a date.
            rolls = [re.sub(r"(?<=[0-9])-", "\N{EN DASH}", range_text(each.min, each.max)) for each in table.entries]
            rows = [[roll, *_words(entry)] for roll, entry in zip(rolls, table.entries, strict=True)]
            return spreadsheet(table.id, [[f"Roll {table.dice}", "Name", "Text"], *rows])
        case "roll20":
            return File(table.id, "txt", _roll20(table).encode())


def _words(entry: Entry) -> tuple[str, str]:
    """A name and a text, with the follow-ups written out."""
    if entry.reroll:
        return "Roll again", ""
    then = []
    for each in entry.follow_ups:
        what = f"on {each.table}" if each.table else f"{each.dice} for {each.id}"
        then.append(f"Roll {what} {each.deferred or ''}".strip() + ".")
    return " ".join(entry.name.split()), " ".join([entry.text, *then]).strip()


def _spelled_out(dice: str) -> str:
    """Dice for a tool in which `d66` would be a flat die."""
    if re.search(r"[0-9]d66(?![0-9])|d66k", dice):
        raise refusal("invalid", f"This format has no way to write {dice}. Export it as CSV.", where="format")
    return "1d6*10+1d6" if dice == "d66" else re.sub(r"d66(?![0-9])", "(1d6*10+1d6)", dice)


def _inert(text: str) -> str:
    """Foundry runs `[[...]]` and `@UUID[...]` in text. An invisible joiner keeps them apart."""
    return re.sub(r"(\[(?=\[)|@)", rf"\1{JOINER}", text)


def _html(text: str) -> str:
    return _inert(escape(text, quote=False)).replace("\n", "<br>")


def _foundry(table: Table, *, modern: bool) -> dict[str, Any]:
    results = []
    for entry in (entry for entry in table.entries if not entry.reroll):
        name, text = _words(entry)
        more = f"<p>{_html(text)}</p>" if text else ""
        words = {"type": 0, "text": f"<p><strong>{_html(name)}</strong></p>{more}"}
        if modern:
            words = {"type": "text", "name": _inert(name), "description": more}
        results.append({**words, "range": [entry.min, entry.max], "weight": entry.max - entry.min + 1, "drawn": False})
    formula = _spelled_out(table.dice)
    settings = {"formula": formula, "replacement": True, "displayRoll": True}
    return {"name": table.name, "description": _html(table.text), **settings, "results": results}


def _markdown(table: Table) -> str:
    def cell(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|&~#$])", r"\\\1", text).replace("\n", "<br>")

    dice = "1d66%" if table.dice == "d66" else _spelled_out(table.dice)
    lines = [f"# {cell(' '.join(table.name.split()))}", "", f"| `dice: {dice}` | Name | Text |", "|---|---|---|"]
    for entry in table.entries:
        lines.append(f"| {range_text(entry.min, entry.max)} | {' | '.join(map(cell, _words(entry)))} |")
    return "\n".join([*lines, "", f"^{table.id}", ""])


def _roll20(table: Table) -> str:
    """Roll20 has weights and no dice, so each row weighs its number of ways."""
    name, outcomes = slug(table.id), sum(ways_of(table.dice).values())
    lines = [f"!import-table --{name} --show"]
    for entry in (entry for entry in table.entries if not entry.reroll):
        ways, lowest = map(int, entry.odds.fraction.split("/"))
        words = re.sub("|".join(map(re.escape, _ROLL20)), lambda match: _ROLL20[match[0]], _words(entry)[0])
        lines.append(f"!import-table-item --{name} --{words} --{ways * outcomes // lowest} --")
    return "\n".join([*lines, ""])
