import base64
import datetime
import io
import json
import zipfile
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletopo.faults import Refusal
from tests.tablefiles.files import read, rows, workbook

LOOT = [(1, 2, "Épée"), (3, 3, "Rope, wet"), (4, 6, "Nothing")]


def foundry(formula, *results, **more):
    return json.dumps({"name": "Loot", "formula": formula, "results": results, **more})


CSV = 'd6,Result\n1-2,Épée\n3,"Rope, wet"\n4-6,Nothing\n'
TWINS = {
    "csv": CSV,
    "bom and crlf": ("\ufeff" + CSV).replace("\n", "\r\n"),
    "utf-16": CSV.encode("utf-16"),
    "windows-1252": CSV.replace("-", "–").encode("cp1252"),
    "semicolons, title, blanks": "sep=;\nLoot of the deep;;\n;;\nRoll (D6);Result;\n\n"
    " 01 - 02 ; Épée ;\n3;Rope, wet;\n4+;Nothing;\n",
    "pipes, no header, shuffled": "4—6|Nothing\n1‑2|Épée\n3|Rope, wet",
    "tabs, result first": "Result\tRoll\nÉpée\t1 to 2\nRope, wet\t3.0\nNothing\t4..6",
    "weights": 'Name,Weight\nÉpée,2\n"Rope, wet",1\nNothing,3\nTotal,6',
    "fenced": f"```csv\n{CSV}```\n",
    "exponents": "Name;Weight\nÉpée;2E+00\nRope, wet;1.0E+00\nNothing;3",
    "a sheet of notes": workbook([["Made by"], ["the club"]], [["1-2", "Épée"], [3, "Rope, wet"], ["4-6", "Nothing"]]),
    "bullets": "Loot (D6)\n- **1-2** Épée\n- 3: Rope, wet\n- 4-6 Nothing",
    "one or two": "1 or 2 Épée\n3 Rope, wet\n4-6 Nothing",
    "rolls last": "Épée (1-2)\nRope, wet 3\nNothing: 4-6",
    "two columns": "1-2 Épée      4-6 Nothing\n3 Rope, wet",
    "rolls along the top": "| D6 | 1-2 | 3 | 4-6 |\n|-|-|-|-|\n| Result | Épée | Rope, wet | Nothing |",
    "numbered weights": "No;Name;Weight\n1;Épée;2\n2;Rope, wet;1\n3;Nothing;3",
    "form upload": f'--xyz\r\nContent-Disposition: form-data; name="file"\r\n\r\n{CSV}\r\n--xyz--\r\n',
    "min and max": "Min;Max;Item\n1;2;Épée\n3;3;Rope, wet\n4;6;Nothing",
    "side by side": "d6;Result;d6;Result\n1-2;Épée;4-6;Nothing\n3;Rope, wet;;",
    "repeated header": "d6;Result\n1-2;Épée\nd6;Result\n3;Rope, wet\n4-6;Nothing",
    "markdown": "---\na: x | y\n---\n# Loot\n\n`dice: d6` | Result\n:-:|---\n"
    "**1-2** | [Épée](e.md)\n3 | Rope, *wet*\n4-6 | <b>Nothing</b>\n^loot",
    "pasted": "Loot\nRoll a D6 for each chest.\n\n1-2. Épée\nIt is sharp.\n3: Rope, wet\n4 or more – Nothing",
    "roll20": "!import-table --Loot --show\n"
    + "".join(f"!import-table-item --Loot --{n} --{b - a + 1} --\n" for a, b, n in LOOT),
    "foundry 9": foundry("1d6", *({"type": 0, "text": name, "range": [low, high]} for low, high, name in LOOT)),
    "foundry 13": foundry(
        "d6",
        *({"name": "", "description": f"<p>{n}</p>".replace("É", "&Eacute;"), "range": [a, b]} for a, b, n in LOOT),
    ),
    "foundry weights": foundry("", *({"text": name, "weight": high - low + 1} for low, high, name in LOOT)),
    "xlsx": workbook(
        [["Loot"], [], [None, "D6", "Result"], [None, "1-2", "Épée"], [None, 3, "Rope, wet"], [None, "4-6", "Nothing"]]
    ),
}


@pytest.mark.parametrize("twin", TWINS)
def test_a_file_gives_the_same_table_as_its_clean_twin(twin):
    (table,) = read(TWINS[twin]).tables
    assert (table.dice, rows(table)) == ("1d6", LOOT)


@pytest.mark.parametrize(
    ("text", "dice", "odds"),
    [
        ("2-6 Low\n7 Seven\n8-12 High", "2d6", ["5/12", "1/6", "5/12"]),
        ("11-16,Stuck\n21-46,Lost\n51-66,Washed", "d66", ["1/6", "1/2", "1/3"]),
        ("01-90,Usual\n91-00,Rare", "1d100", ["9/10", "1/10"]),
        ("-2 to -1,Bad\n0,Even\n1-2,Good", "1d5-3", ["2/5", "1/5", "2/5"]),
        ("Result,Chance\nUsual,87.5%\nRare,12.5%", "1d8", ["7/8", "1/8"]),
        ("Result,Weight\nUsual,65\nRare,1", "(1d2-1)*33+1d33", ["65/66", "1/66"]),
        ("Axe\nBow\nClub", "1d3", ["1/3"] * 3),
    ],
)
def test_dice_are_inferred_and_said_to_be(text, dice, odds):
    imported = read(text)
    assert (imported.tables[0].dice, [entry.odds.fraction for entry in imported.tables[0].entries]) == (dice, odds)
    assert [warning.rule for warning in imported.warnings] == ["inferred-dice"]


def test_the_callers_dice_come_first():
    assert rows(read("2-9,Low\n10+,High", dice="2d6").tables[0]) == [(2, 9, "Low"), (10, 12, "High")]


def test_a_d10_may_end_on_0():
    assert rows(read("d10 Loot\n1-9 Dust\n0 Gold").tables[0])[-1] == (10, 10, "Gold")


def test_a_table_that_the_river_awaits_takes_its_id():
    assert read("Mutation Table\n1-3 Gills\n4-6 Scales").tables[0].id == "river-mutation"


def zip_bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 20_000_000)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("d6,Result\n1,A\n2-Mar,B\n4-6,C", 'Row 3: "2-Mar" is a range that a spreadsheet turned into a date'),
        (workbook([["d6", "Result"], [1, "A"], [datetime.date(2026, 2, 6), "B"]]), "Row 3: .* into a date"),
        ("d6 Loot\n1-3 A\n3-6 B", "Line 3: The entries 1-3 and 3-6 both hold 3"),
        ("d6,Result\n1-2,A\n5-6,B", "No entry holds 3-4"),
        ("d6,Result\n1-2,A\n3x,B\n4-6,C", 'Row 3: "3x" is no roll'),
        ("d6,Result\n6-1,A", "runs backwards"),
        ('d6,Result\n1-2,"A\n3-6,B\n', "Row 2: a quotation mark is never closed"),
        ("Goblin,3\nOrc,1\nTroll,2", "may hold rolls or weights"),
        ("Name,Weight\nGoblin,\nOrc,1", "Row 2: .* is no weight"),
        ("1-4\n5-6", "rolls and no results"),
        ('Exported\n{\n"results": []\n}', "not valid JSON"),
        ("5-7,A\n8-9,B", "Pass `dice`"),
        (foundry("1d6", "abcdef"), "not a list of rows"),
        ('{"results": [' + "[" * 80 + "]" * 81 + "}", "nested more than 64"),
        (zip_bomb(), "bytes once unzipped"),
        (b"%PDF-1.7", "a PDF"),
        ("", "No table was found"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_cannot_be_read_is_named(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_in_foundry_an_overlap_merges_and_a_gap_is_rerolled():
    results = [
        {"text": "Coins [[1d6 + 2]]", "range": [1, 3]},
        {"type": 1, "text": "Gems", "documentId": "gone", "range": [3, 4]},
    ]
    imported = read(foundry("1d6", *results))
    assert rows(imported.tables[0]) == [
        (1, 2, "Coins 1d6 + 2"),
        (3, 3, "Coins 1d6 + 2 + Gems"),
        (4, 4, "Gems"),
        (5, 6, "Roll again"),
    ]
    assert imported.tables[0].entries[-1].reroll
    assert {warning.rule for warning in imported.warnings} == {"gap", "reference"}


def test_a_reference_within_a_file_is_followed_unless_it_loops():
    def table(name, other):
        return foundry(
            "1",
            {"type": "document", "name": "Next", "documentUuid": f"RollTable.{other}", "range": [1, 1]},
            name=name,
            _id=name,
        )

    first, second = read(f"[{table('a', 'b')}, {table('b', 'a')}]").tables
    assert ([each.table for each in first.entries[0].follow_ups], second.entries[0].follow_ups) == (["b"], [])


def test_a_flat_d66_in_foundry_is_not_tens_and_units():
    (table,) = read(foundry("1d66", {"text": "Low", "range": [1, 11]}, {"text": "High", "range": [12, 66]})).tables
    assert Fraction(table.entries[0].odds.fraction) == Fraction(11, 66)


def test_one_bad_table_does_not_lose_the_others():
    imported = read("# Bad\n|d4|Result|\n|-|-|\n|1-2|A|\n\n# Good\n|d2|Result|\n|-|-|\n|1|A|\n|2|B|")
    assert [table.name for table in imported.tables] == ["Good"]
    assert imported.warnings[0].message == 'Table "Bad" was left out. No entry holds 3-4 on 1d4.'


def test_pasted_rules_with_paragraphs_and_several_tables():
    text = """Moors
Fog lies on the heather for most of the year.
2D6 Result\n2-6 Bog\nDeep mud.\n7-12 Heath\nOpen ground.
Cliffs\nGulls nest here.\nD3 Result\n1 LEDGE - Narrow. Models test on a\n2-3 CAVE - Dark."""
    moors, cliffs = read(text).tables
    assert (moors.name, moors.dice, [entry.text for entry in moors.entries]) == (
        "Moors",
        "2d6",
        ["Deep mud.", "Open ground."],
    )
    assert (cliffs.name, cliffs.dice, rows(cliffs)) == ("Cliffs", "1d3", [(1, 1, "LEDGE"), (2, 3, "CAVE")])


def test_an_imported_pack_can_be_rolled_on(api):
    imported = api("importTables", base64=base64.b64encode(TWINS["xlsx"]).decode(), filename="x.csv")
    assert (imported["format"], api("lookup", table="loot", roll=3, pack=imported["pack"])["entry"]["name"]) == (
        "xlsx",
        "Rope, wet",
    )
    assert api("importTables", text=imported["pack"])["tables"] == imported["tables"]


SCRAPS = st.sampled_from(
    [*'\n\n,;|\t"-+0169 d[]{}<>&#*`\\:', "00", "d66", "---", "null", "Weight", "\n1 ", " --", "\xff", "1e999"]
)


@pytest.mark.parametrize("twin", TWINS)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), SCRAPS), max_size=4))
@settings(max_examples=40)
def test_any_damaged_file_gives_a_table_or_a_fault(twin, edits):
    content = TWINS[twin].encode() if isinstance(TWINS[twin], str) else TWINS[twin]
    for share, cut, scrap in edits:
        at = int(share * len(content))
        content = content[:at] + scrap.encode("latin-1") + content[at + cut :]
    with suppress(Refusal):
        imported = read(content)
        assert all(sum(Fraction(entry.odds.fraction) for entry in table.entries) == 1 for table in imported.tables)
        assert read(imported.pack).tables == imported.tables


@given(
    st.binary(max_size=60),
    st.sampled_from([None, "foundry", "markdown", "csv", "tsv", "xlsx", "text", "roll20", "pack", "html"]),
)
@settings(max_examples=300)
def test_any_bytes_give_a_table_or_a_fault(content, format):
    try:
        assert read(content, format=format).tables
    except Refusal as refused:
        assert all(fault.message for fault in refused.faults)
