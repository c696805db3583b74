"""The chat commands of Roll20's TableExport script."""

import re

from tabletopo.faults import quoted
from tabletopo.tablefiles.found import refuse_too_many_parts
from tabletopo.tablefiles.grid import Part, PartRow
from tabletopo.tablefiles.markup import from_html
from tabletopo.tablefiles.remarks import Remarks

_TABLE_COMMAND = "!import-table"
_ITEM_COMMAND = "!import-table-item"
_ESCAPES = {"<%%91%%>": "[", "<%%93%%>": "]", "<%%-%%>": "--", "[TABLEEXPORT:ESCAPE]": " --"}


def read_roll20(text: str, remarks: Remarks) -> list[Part]:
    parts: dict[str, Part] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        command, name, words, weight = _four_fields(line)
        if command in (_TABLE_COMMAND, _ITEM_COMMAND):
            if name not in parts:
                parts[name] = Part([], name=name.replace("-", " "), columns=["name", "weight"], row_noun="line")
                refuse_too_many_parts(len(parts))
            if command == _ITEM_COMMAND:
                parts[name].rows.append(PartRow(number, _name_and_weight(words, weight), is_settled=True))
                _tell_of_another_weight(parts[name], weight)
        elif line.strip():
            remarks.warn("ignored", f"line {number}", f"{quoted(line.strip())} is no command, and was left out.")
    return list(parts.values())


def _tell_of_another_weight(part: Part, written: str) -> None:
    row = part.rows[-1]
    if written and written != row.cell(1):
        part.remarks.warn("weight", part.where(row), f"The weight {quoted(written)} was read as {row.cell(1)}.")


def _four_fields(line: str) -> list[str]:
    """A command and its first three arguments. Those that are missing are empty."""
    fields = [field.strip() for field in re.split(r"\s--", line.strip())]
    return [*fields, "", "", ""][:4]


def _name_and_weight(words: str, weight: str) -> list[str]:
    """A weight that is missing, unreadable or 0 is 1."""
    for escape, meaning in _ESCAPES.items():
        words = words.replace(escape, meaning)
    digits = re.match(r"[0-9]{1,9}", weight)
    count = int(digits[0]) if digits else 1
    return [from_html(words), str(max(1, count))]
