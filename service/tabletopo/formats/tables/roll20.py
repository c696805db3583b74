"""The chat commands of Roll20's TableExport script."""

import re
from fractions import Fraction

from tabletopo.formats.tables.cells import name_and_text
from tabletopo.formats.tables.found import Found, Row
from tabletopo.formats.tables.markup import from_html

ESCAPES = {"<%%91%%>": "[", "<%%93%%>": "]", "<%%-%%>": "--", "[TABLEEXPORT:ESCAPE]": " --"}


def read_roll20(text: str) -> list[Found]:
    tables: dict[str, Found] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        command, *fields = re.split(r"\s--", line.strip())
        name, words, weight = (field.strip() for field in (*fields, "", "", "")[:3])
        if command.strip() not in ("!import-table", "!import-table-item"):
            if line.strip() and tables:
                next(reversed(tables.values())).warn(
                    "ignored", f"line {number}", "This is no command, and was left out."
                )
            continue
        found = tables.setdefault(name, Found(number, name.replace("-", " ")))
        if command.strip() == "!import-table-item":
            for escape, meaning in ESCAPES.items():
                words = words.replace(escape, meaning)
            digits = re.match(r"[0-9]{1,9}", weight)
            count = (int(digits[0]) if digits else 0) or 1
            found.rows.append(Row(f"line {number}", *name_and_text(from_html(words)), weight=Fraction(count)))
    return list(tables.values())
