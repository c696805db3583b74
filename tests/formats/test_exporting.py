import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

from tabletopo.formats.tables.exporting import export_table
from tabletopo.formats.tables.importing import import_tables
from tabletopo.limits import DEFAULT_LIMITS
from tests.boards import CATALOGUE

FORMATS = ["foundry", "foundry13", "markdown", "csv", "roll20"]
NAMES = ["=cmd|' /C calc'!A0", "[[1d6]] @{hp} ?{x} %{y} --9", "a | b `dice: 1d6` *c*", "+1 < 2", "@UUID[Macro.x]{Run}"]


def reread(content):
    return import_tables(content, CATALOGUE, DEFAULT_LIMITS).tables[0]


def with_names(*names):
    table = CATALOGUE.table("jungle-dangerous-terrain")
    return table.but(
        entries=[entry.but(name=name) for entry, name in zip(table.entries, [*names, *"xyzuvw"], strict=False)]
    )


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("table", CATALOGUE.tables.values(), ids=CATALOGUE.tables)
def test_an_export_imports_with_the_same_odds_and_names(http, table, format):
    again = reread(http.get(f"/v1/tables/{table.id}", params={"format": format}).content)
    assert [(entry.name, entry.odds) for entry in again.entries] == [
        (entry.name, entry.odds) for entry in table.entries
    ]
    assert again.dice == table.dice or format == "roll20"


def test_the_printed_odds_are_kept():
    assert b"--Massive pillars --11 --" in export_table(CATALOGUE.table("underway"), "roll20").content
    assert json.loads(export_table(CATALOGUE.table("toxic-river"), "foundry").content)["formula"] == "1d6*10+1d6"
    assert b"dice: 1d66%" in export_table(CATALOGUE.table("toxic-river"), "markdown").content


def test_text_stays_text():
    table = with_names("<img src=x onerror=alert(1)>\n!gm", *NAMES)
    foundry, markdown, sheet, roll20 = (
        export_table(table, each).content.decode("utf-8-sig") for each in ("foundry", *FORMATS[2:])
    )
    assert not re.search(r"<img|\[\[|@UUID", foundry)
    rendered = MarkdownIt("commonmark").enable("table").render(markdown)
    assert (rendered.count("<td>"), rendered.count("<code>"), "<img" in rendered) == (18, 1, False)
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(sheet)) for cell in row)
    assert [len(line.split(" --")) for line in roll20.splitlines()] == [3] + [5] * 6
    assert not re.search(r"<img|\[|[@?%]\{", roll20)


@pytest.mark.parametrize("format", FORMATS)
def test_awkward_names_come_back_whole(format):
    again = reread(export_table(with_names(*NAMES), format).content)
    assert [entry.name for entry in again.entries[:5]] == NAMES
