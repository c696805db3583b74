import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

from tabletopo.faults import Refusal
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.tablefiles.exporting import export_table
from tabletopo.tablefiles.importing import import_tables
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


def table_of(dice, *rolls):
    entries = [{"roll": roll, "name": name} for roll, name in zip(rolls, "ABCD", strict=False)]
    pack = {"id": "p", "name": "P", "tables": [{"id": "t", "name": "T", "dice": dice, "entries": entries}]}
    return reread(json.dumps(pack).encode())


WARGAME_TABLES = [
    ("1d6", "0 or less", "1-6", "7", "8+"),
    ("1d6!", "1-3", "4-5", "7+"),
    ("10d6>=4", "0-4", "5-10"),
    ("2d6ro1", "2-6", "7-12"),
    ("4d6dl1", "3-10", "11-18"),
    ("2d6/2", "1-3", "4-6"),
    ("(1d6+1)/2", "1", "2-3"),
    ("3d6min2", "6-10", "11-18"),
    ("d36%", "11-16", "21-36"),
]


@pytest.mark.parametrize("format", FORMATS[:-1])
@pytest.mark.parametrize("written", WARGAME_TABLES, ids=lambda written: written[0])
def test_any_dice_and_rows_past_them_survive_a_round_trip(written, format):
    table = table_of(*written)
    again = reread(export_table(table, format).content)
    assert [(entry.min, entry.name, entry.odds) for entry in again.entries] == [
        (entry.min, entry.name, entry.odds) for entry in table.entries
    ]
    assert (again.open_below, again.open_above) == (table.open_below, table.open_above) or "!" in table.dice


def test_an_export_says_what_its_tool_cannot_do():
    modified, exploding = (table_of(*written) for written in WARGAME_TABLES[:2])
    assert export_table(modified, "roll20").content.decode().splitlines()[1:4] == [
        "/w gm Left out, since only a modifier reaches it: 0 or less A",
        "!import-table-item --t --B --6 --",
        "/w gm Left out, since only a modifier reaches it: 7 C",
    ]
    assert b"Dice Roller has no open ends" in export_table(modified, "markdown").content
    assert b"Dice Roller may read `1d6!` otherwise" in export_table(exploding, "markdown").content
    assert json.loads(export_table(exploding, "foundry").content)["formula"] == "1d6x6"
    with pytest.raises(Refusal, match="no way to write"):
        export_table(table_of("1d6ro1!", "1+"), "foundry")
