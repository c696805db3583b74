"""What is particular to one format: its markup, its junk and its dice."""

import json
from pathlib import Path

import pytest

from tabletopo.faults import Refusal
from tests.tablefiles.files import read, rows

SHARED = Path(__file__).parents[3] / "shared"


def foundry(formula, *results, **more):
    listed = [{"text": text, "range": [low, high]} for low, high, text in results]
    return json.dumps({"name": "Wind", "formula": formula, "results": listed, **more})


def test_foundrys_x_explodes():
    (table,) = read(foundry("1d6x6", (1, 3, "Calm"), (4, 6, "Breeze"), (7, 99, "Storm"))).tables
    assert [entry.odds.fraction for entry in table.entries] == ["1/2", "1/3", "1/6"]


def test_a_row_past_the_die_is_reached_by_a_modifier(api):
    for text in ("D6,Damage\n1-6,Leak\n7+,Wreck", foundry("1d6", (1, 6, "Leak"), (7, 9, "Wreck"))):
        imported = api("importTables", text=text)
        found = api("lookup", table=imported["tables"][0]["id"], roll=6, modifier=1, pack=imported["pack"])
        assert (found["entry"]["name"], found["entry"]["odds"]["fraction"]) == ("Wreck", "0/1")


def test_only_the_last_line_of_each_table_in_a_db_file_counts():
    lines = [
        foundry("1d2", (1, 2, "Old"), _id="a"),
        foundry("1d2", (1, 2, "Gone"), _id="b"),
        foundry("1d2", (1, 2, "New"), _id="a"),
        '{"$$deleted":true,"_id":"b"}',
        '{"$$indexCreated":{"fieldName":"name"}}',
    ]
    imported = read("\n".join(lines))
    assert [rows(table) for table in imported.tables] == [[(1, 2, "New")]]
    assert [(warning.rule, warning.where) for warning in imported.warnings] == [
        ("superseded", "line 1"),
        ("superseded", "line 2"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "name: Wind\nformula: 1d2\nresults:\n  - description: A // B\n    range: [1, 2]\n",
        '// Ours\n{"formula": "1d2", /* even */ "results": [{"text": "A // B", "range": [1, 2],},]}',
        '# Ours\n{"id": "a", "name": "A", "tables": [{"id": "b", "name": "B", "dice": "d2", // even\n'
        '"entries": [{"roll": "1-2", "name": "A // B"}]}]}',
    ],
)
def test_yaml_and_commented_json_are_read(text):
    assert rows(read(text).tables[0]) == [(1, 2, "A // B")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('{"table": [{"colLabels": ["d6", "Ground"], "rows": []}]}', "5etools"),
        ('{"datasworn_version": "0.1.0", "oracles": {}}', "Datasworn"),
        ("datasworn_version: 0.1.0\noracles: {}", "Datasworn"),
        ('{"origin": ["#a#"]}', "Tracery"),
        ('["Bog", "Crag"]', "no Foundry RollTable"),
        ('<?xml version="1.0"?>\n<a>Bog</a>\n<a>Crag</a>', "XML"),
        ('[\n["1-3", "Bog"],\n["4-6", "Crag"]\n]', "another tool's JSON"),
        ("name: Sky\nentries:\n  - roll: 1-6\n    name: Rain", "another tool's YAML"),
        ("{|\n! D6\n|-\n| 1-3\n| Bog\n|}", "MediaWiki"),
        ("[table]\n[tr][td]1-6[/td][td]Bog[/td][/tr]\n[/table]", "BBCode"),
        ("\\begin{tabular}{ll}\n1--6 & Bog\n\\end{tabular}", "LaTeX"),
        ("<table><tr><td>1-6<td>Bog<!-- </table>", "never closed"),
        ("<table><tr><td>1-6<td>Bog<a ", "never closed"),
    ],
)
def test_another_tools_file_is_refused_by_name(text, name):
    with pytest.raises(Refusal, match=name):
        read(text)


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("![[glade.png]]", "glade"),
        ("![[icon.png|20]] Bog", "Bog"),
        ("![A ford](ford.png)", "A ford"),
        ("[[Deep bog|Bog]] ==wet== %%check%%", "Bog wet"),
        ("2d6*10 gold, `1d4*5` gems, *1d3*2* furs", "2d6*10 gold, 1d4*5 gems, 1d3*2 furs"),
        ("10<sup>2</sup> gold", "10² gold"),
        ("~~Gold~~ Dust", "~~Gold~~ Dust"),
        ("`dice: 1d6` crows", "1d6 crows"),
        ("`dice: [](Notes.md#^walk)`", "Walker"),
        ("A `dice: [[Notes^walk]]`", "A Walker"),
    ],
)
def test_obsidians_markup_leaves_only_words(cell, name):
    table, _ = read(f"## Pairs:\n|d1|Result|\n|-|-|\n|1|{cell}|\n\n## Walker\n- toad\n- newt\n^walk").tables
    assert (table.name, table.entries[0].name) == ("Pairs", name)
    assert [follow_up.table for follow_up in table.entries[0].follow_ups] == (["walker"] if "^" in cell else [])


@pytest.mark.parametrize(
    ("text", "name"),
    [("[[1d6]]{A few} crows", "A few (1d6) crows"), ("[[/r 1d6[fire] # Burn]] harm", "1d6[fire] harm")],
)
def test_foundrys_markup_leaves_only_words(text, name):
    assert rows(read(foundry("1", (1, 1, text))).tables[0]) == [(1, 1, name)]


@pytest.mark.parametrize("title", ["**Loot:**", "Table: Loot", "Loot\n===="])
def test_a_markdown_table_has_the_title_above_it_and_the_footnotes_below(title):
    (table,) = read(f"# All\n\n{title}\n\n|d1|Result|\n|-|-|\n|1|Axe|\n\n\\* It is blunt.\n\nOther prose.").tables
    assert (table.name, table.text) == ("Loot", "* It is blunt.")


def test_a_bold_line_on_a_page_is_the_title_of_the_table_below():
    table = "<table><tr><td>1-6<td>Axe</table>"
    page = f"<h1>All</h1><p><b>Loot</b></p>{table}<p><b>See</b> below</p>{table}"
    assert [table.name for table in read(page).tables] == ["Loot", "All"]


def cases(folder):
    index = SHARED / folder / "index.json"
    return json.loads(index.read_text()) if index.exists() else []


def holds(table, roll, words):
    (entry,) = (entry for entry in table.entries if entry.min <= int(roll) <= entry.max)
    return words in f"{entry.name} {entry.text}"


@pytest.mark.parametrize(
    "case", [case for case in cases("import-cases") if set(case["expected"]) != {"note"}], ids=lambda case: case["file"]
)
def test_a_file_of_each_known_kind_has_its_right_reading(case):
    expected = case["expected"]
    tables = read((SHARED / "import-cases" / case["file"]).read_bytes()).tables
    table = tables[expected.get("table", 0)]
    found = {"tables": len(tables), "dice": table.dice, "rows": len(table.entries), "names": [t.name for t in tables]}
    assert found | {key: expected[key] for key in found if key in expected} == found
    assert all(holds(table, roll, words) for roll, words in expected.get("probe", {}).items())
