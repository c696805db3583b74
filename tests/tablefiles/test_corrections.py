"""How a file was read, and the options that have it read otherwise."""

import re

import pytest
from typer.testing import CliRunner

from tabletopo.cli import app
from tabletopo.faults import Refusal
from tests.tablefiles.files import read, rows

HALVES = "Moor\n1,Bog,3,Fen\n2,Crag,4,Wood\n* In summer\n"
TWO_TABLES = "Sky\n1-2,Rain\n3-4,Sun\n\nFinds\n1-2,Axe\n3+,Bow\n"


def test_the_answer_shows_each_row_and_column_with_its_role(api):
    (part,) = api("importTables", text=HALVES)["parts"]
    assert (part["name"], part["tables"], part["dice"], part["layout"]) == ("Moor", ["moor"], "1d4", "down")
    assert part["columns"] == ["roll", "name", "roll", "name"]
    assert [(row["number"], row["role"], row["cells"]) for row in part["rows"]] == [
        (1, "title", ["Moor"]),
        (2, "entry", ["1", "Bog", "3", "Fen"]),
        (3, "entry", ["2", "Crag", "4", "Wood"]),
        (4, "note", ["* In summer"]),
    ]


def test_a_caller_names_the_columns_and_rows(api):
    (table,) = api("importTables", text=HALVES, columns="roll,skip,text,name", rows="4:skip")["tables"]
    assert (table["text"], [(entry["name"], entry["text"]) for entry in table["entries"]]) == (
        "",
        [("Fen", "3"), ("Wood", "4")],
    )


def test_a_preview_shows_a_file_that_would_be_refused(api):
    imported = api("importTables", text="Goblin,3\nOrc,1", preview=True)
    (part,) = imported["parts"]
    assert (imported["pack"], part["tables"], part["faults"][0]["rule"]) == ("", [], "ambiguous")
    assert [other["value"] for other in part["otherReadings"]] == ["name,weight", "name,roll"]


OTHER_READINGS = {
    HALVES: [[(1, 1, "Bog"), (2, 2, "Crag")]],
    "d2,Die,d2,Time\n1,Small,1,Days\n2,Large,2,Years": [
        [(1, 1, "Small"), (2, 2, "Large")],
        [(1, 1, "Days"), (2, 2, "Years")],
    ],
    ",1,2\n1,A,B\n2,C,D": [[(11, 11, "A"), (12, 12, "C"), (21, 21, "B"), (22, 22, "D")]],
    "d6,Ground\n1,Bog\n4,Fen\n6,Crag": [[(1, 1, "Bog"), (2, 4, "Fen"), (5, 6, "Crag")]],
    "Sky,Ground\nRain,Bog\nSun,Crag": [[(1, 1, "Rain"), (2, 2, "Sun")]],
    "|Bog|\n|-|\n|Crag|": [[(1, 1, "Bog"), (2, 2, "Crag")]],
    'Name,Weight\nAxe,"1,000"\nBow,2': [[(1, 1, "Axe"), (2, 3, "Bow")]],
    "d4,Loot\n1-4,Axe\n5-6,Bow": [[(1, 4, "Axe"), (5, 6, "Bow")]],
    "1 Hail stops all that is shot\n2 hits land.": [[(1, 1, "Hail stops all that is shot"), (2, 2, "hits land.")]],
    "1 Fight 3 Orcs\n2 Fight 4 Rats": [[(1, 1, "Fight 3 Orcs"), (2, 2, "Fight 4 Rats")]],
}


@pytest.mark.parametrize("text", OTHER_READINGS)
def test_the_option_that_a_warning_names_picks_the_other_reading(text):
    first = read(text)
    option, value = re.search(r"pass `(\w+)=(.*)`", first.warnings[0].message).groups()
    assert (first.parts[0].other_readings[0].option, first.parts[0].other_readings[0].value) == (option, value)
    second = read(text, **{option.replace("decimalMark", "decimal_mark"): value})
    assert [rows(table) for table in second.tables] == OTHER_READINGS[text]
    assert second.tables != first.tables


def test_a_region_whose_rolls_have_a_gap_is_not_made_a_result_in_silence():
    warning = read("Moor,Fell,Result\n1-3,1-2,Bog\n4-6,4-6,Crag").warnings[0]
    assert warning.message.endswith("If it holds rolls, pass `columns=roll,roll,name`.")


def test_a_correction_may_be_for_one_part():
    assert [table.dice for table in read(TWO_TABLES, dice="d8@2").tables] == ["1d4", "1d8"]
    assert [table.dice for table in read(TWO_TABLES, dice="d6; d4 @1").tables] == ["1d4", "1d6"]


def test_several_names_give_several_tables_and_a_link_a_follow_up():
    text = "d2,Hair,Skin\n1,Bald,Dark\n2,Long,Pale\n\nd2,Face,Then\n1,Plain,\n2,Hairy,Hair"
    hair, skin, face = read(text, columns="roll,name,name@1;roll,name,link@2").tables
    assert (hair.name, skin.name, rows(skin)) == ("Hair", "Skin", [(1, 1, "Dark"), (2, 2, "Pale")])
    assert [follow_up.table for follow_up in face.entries[1].follow_ups] == ["hair"]


def test_a_list_beside_a_table_is_left_out_with_a_warning_until_it_is_asked_for():
    text = "1. Deploy\n2. Fight\n3. Score\n\n|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Sun|"
    imported = read(text)
    assert (len(imported.tables), imported.warnings[0].message[-27:]) == (1, "pass `columns=roll,name@1`.")
    assert rows(read(text, columns="roll,name@1").tables[0])[2] == (3, 3, "Score")


@pytest.mark.parametrize(
    ("corrections", "cause"),
    [
        ({"columns": "roll,nmae"}, '"nmae" is not roll, min'),
        ({"columns": "roll,text"}, "one column must be the `name`"),
        ({"columns": "roll,name,text"}, "It has 2 columns, and `columns` names 3"),
        ({"rows": "header"}, "not a row's number and its role"),
        ({"layout": "sideways"}, "is not down, across"),
        ({"dice": "d6@3"}, "there is no part 3. The file has 2"),
    ],
)
def test_a_correction_that_cannot_be_followed_is_named(corrections, cause):
    with pytest.raises(Refusal, match=cause):
        read(TWO_TABLES, **corrections)


def test_the_command_line_draws_the_grid(tmp_path):
    file = tmp_path / "moor.csv"
    file.write_text("1,Bog,Wet\x1b\n2,Crag,Dry\n")
    result = CliRunner().invoke(app, ["import", str(file), "--preview", "--columns", "roll,skip,name"])
    assert result.stdout.splitlines() == [
        "Part 1, read down: moor",
        "          roll  skip  name",
        "1  entry  1     Bog   Wet",
        "2  entry  2     Crag  Dry",
    ]
