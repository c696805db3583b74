"""Each way of laying out a table, in every format that has cells, and as plain text."""

import pytest

from tests.tablefiles.files import WRITERS, html, markdown, read, workbook


def summary(imported):
    return [
        (table.dice, ", ".join(f"{table.roll_of(entry)} {entry.name}" for entry in table.entries))
        for table in imported.tables
    ]


def cells(drawing):
    return [[cell.strip() for cell in line.split("|")] for line in drawing.split(" / ")]


FOUR = [("1d4", "1 Bog, 2 Crag, 3 Fen, 4 Wood")]
HALF_EACH = [("1d6", "1-3 Bog, 4-6 Crag")]
TWO_TABLES = [("1d4", "1-2 Rain, 3-4 Sun"), ("1d6", "1-2 Axe, 3-4 Bow, 5-6 Club")]
REGIONS = [("1d6", "1-3 Bog, 4-5 Scrub, 6 Crag"), ("1d6", "1-3 Scrub, 4-6 Crag")]
BY_DIGITS = [("1d23%", "11 A, 12 B, 13 C, 21 D, 22 E, 23 F")]
DAMAGE = [("1d6", "0 or less None, 1-3 Dent, 4-6 Leak, 7+ Wreck")]

GRIDS = {
    "halves without a header": ("1|Bog|3|Fen / 2|Crag|4|Wood", FOUR),
    "halves with one header": ("d4|Ground|| / 1|Bog|3|Fen / 2|Crag|4|Wood", FOUR),
    "halves with unlike headers": ("D4|Ground|Roll (cont.)|More / 1|Bog|3|Fen / 2|Crag|4|Wood", FOUR),
    "halves with a blank column": ("d4|Ground||d4|Ground / 1|Bog||3|Fen / 2|Crag||4|Wood", FOUR),
    "halves read across": ("1|Bog|2|Crag / 3|Fen|4|Wood", FOUR),
    "halves with their rolls last": ("Ground|d4|Ground|d4 / Bog|1|Fen|3 / Crag|2|Wood|4", FOUR),
    "halves with rolls in the cells": ("Ground| / 1. Bog|3. Fen / 2. Crag|4. Wood", FOUR),
    "halves of weights": ("Name|Weight|Name|Weight / Bog|1|Fen|1 / Crag|1|Wood|1", FOUR),
    "thirds of unlike length": ("1|Bog|3|Fen|4|Wood / 2|Crag||||", FOUR),
    "rolls along the top, under a title": ("Ground||| / 1|2|3|4 / Bog|Crag|Fen|Wood", FOUR),
    "rolls along the top, in bands": ("d4|1|2 / Ground|Bog|Crag / d4|3|4 / Ground|Fen|Wood", FOUR),
    "notes among the rows": ("d4|Ground / 1|Bog / Uplands| / 2|Crag / Note:|wet / 3|Fen / 4|Wood / * Rare|", FOUR),
    "a cost that only looks like a second half": (
        "d2|Item|Cost|Note / 1|Axe|3|old / 2|Bow|4|new",
        [("1d2", "1 Axe, 2 Bow")],
    ),
    "a grid": ("|1|2|3 / 1|A|B|C / 2|D|E|F", BY_DIGITS),
    "a column for each digit": ("Tens|Units|Result / 1|1|A / |2|B / |3|C / 2|1|D / |2|E / |3|F", BY_DIGITS),
    "a grid of ranges": ("d26|1-3|4-6 / 1|A|B / 2|C|D", [("1d26%", "11-13 A, 14-16 B, 21-23 C, 24-26 D")]),
    "a roll column for each region": ("Low|High|Result / 1-3|—|Bog / 4-5|1-3|Scrub / 6|4-6|Crag", REGIONS),
    "regions after the results": ("Result|Moor|Fell / Bog|1-3| / Scrub|4-5|1-3 / Crag|6|4-6", REGIONS),
    "tables side by side": ("d4|Sky|d6|Find / 1-2|Rain|1-2|Axe / 3-4|Sun|3-4|Bow / ||5-6|Club", TWO_TABLES),
    "tables apart, at unlike heights": (
        "d4|Sky||| / 1-2|Rain||d6|Find / 3-4|Sun||1-2|Axe / |||3-4|Bow / |||5-6|Club",
        TWO_TABLES,
    ),
    "tables under titles": ("Sky| / 1-2|Rain / 3-4|Sun / Finds| / 1-2|Axe / 3-4|Bow / 5-6|Club", TWO_TABLES),
    "listed rolls": ("d6|Ground / 1,2,6|Bog / 3, 4 or 5|Scrub", [("1d6", "1-2 Bog, 3-5 Scrub, 6 Bog")]),
    "first rolls": ("d20|Ground / 1|Bog / 6|Wood / 18|Crag", [("1d20", "1-5 Bog, 6-17 Wood, 18-20 Crag")]),
    "first rolls of a D66": ("d66|Ground / 11|Bog / 21|Wood / 41|Crag", [("d66", "11-16 Bog, 21-36 Wood, 41-66 Crag")]),
    "last rolls": ("d100|Loot / 50|Dust / 80|Gold / 100|Gem", [("1d100", "1-50 Dust, 51-80 Gold, 81-100 Gem")]),
    "both ends, labelled": ("range_start|rangeEnd|result / 1|3|Bog / 4|6|Crag", [("1d6", "1-3 Bog, 4-6 Crag")]),
    "numbers as a spreadsheet writes them": (
        "Min|Max|Name / 1.0|3.0|Bog / 4E+00|6|Crag",
        [("1d6", "1-3 Bog, 4-6 Crag")],
    ),
    "both ends, unlabelled": ("1|3|Bog / 4|6|Crag", [("1d6", "1-3 Bog, 4-6 Crag")]),
    "open rows past the die": ("D6|Damage / <1|None / 1-3|Dent / 4-6|Leak / 7 and up|Wreck", DAMAGE),
    "closed rows past the die": ("D6|Damage / 0|None / 1-3|Dent / 4-6|Leak / 7-9|Wreck", DAMAGE),
    "open rows and no dice": ("0 or less|None / 1-3|Dent / 4-6|Leak / 7+|Wreck", DAMAGE),
    "a D66 heading over a D6": (
        "D66|Damage / 1-3|Dent / 4-6|Leak / 7+|Wreck",
        [("1d6", "1-3 Dent, 4-6 Leak, 7+ Wreck")],
    ),
    "digit dice": ("D36|Game / 11-16|Raid / 21-36|Siege", [("1d36%", "11-16 Raid, 21-36 Siege")]),
    "German": ("Wurf (2W6)|Ergebnis / bis 6|Moor / 7 oder mehr|Fels", [("2d6", "2-6 Moor, 7-12 Fels")]),
    "Russian": ("2к6|Местность / 2-9|Лес / 10+|Холм", [("2d6", "2-9 Лес, 10-12 Холм")]),
    "dice in a note": ("Roll|Ground / 2-7|Bog / 8+|Crag / Roll 2D8.|", [("2d8", "2-7 Bog, 8-16 Crag")]),
    "amounts under labels": ("d6|Copper|Silver / 1-3|5d6| / 4-6||4d6", [("1d6", "1-3 Copper: 5d6, 4-6 Silver: 4d6")]),
    "thousands": ("Result|Weight / Bog|1,000 / Crag|500", [("1d1500", "1-1000 Bog, 1001-1500 Crag")]),
    "a column that names each table": (
        "Table|Roll|Result / Sky|1-2|Rain / Sky|3-4|Sun / Find|1-2|Axe / |3-4|Bow / |5-6|Club",
        TWO_TABLES,
    ),
    "a column that only groups the rows": ("Sort|d4|Ground / Wet|1|Bog / |2|Crag / Dry|3|Fen / |4|Wood", FOUR),
    "a grid with a title on each edge": ("||Second die|| / ||1|2|3 / First die|1|A|B|C / |2|D|E|F", BY_DIGITS),
    "a spreadsheet's own rulers": ("|A|B / 1|d4|Ground / 2|1|Bog / 3|2|Crag / 4|3|Fen / 5|4|Wood", FOUR),
    "columns headed by odds": (
        "Die|1-2|1-1|2-1 / 1-3|Lose|Draw|Win / 4-6|Draw|Win|Win",
        [("1d6", "1-3 Lose, 4-6 Draw")],
    ),
    "a weapon's range": ("Weapon|Range|D6 / Bow|12|1-3 / Gun|24|4-6", [("1d6", "1-3 Bow, 4-6 Gun")]),
    "how many of each": ("Roll|Beast|Min|Max / 1|Rats|1|2 / 2|Orcs|3|4", [("1d2", "1 Rats, 2 Orcs")]),
    "modifiers below": ("D6|Nerve / 1-3|Hold / 4-6|Flee / -1|if led / +1|if alone", [("1d6", "1-3 Hold, 4-6 Flee")]),
    "rolls that fall below 0": ("Roll|Mood / 1|Glad / 0|Calm / -1|Sad", [("1d3-2", "-1 Sad, 0 Calm, 1 Glad")]),
    "ditto marks": ('d3|Shot / 1|Miss / 2|" / 3|Hit', [("1d3", "1 Miss, 2 Miss, 3 Hit")]),
    "a D66 that is called 2D6": ("2D6|Game / 11-36|Raid / 41-66|Siege", [("d66", "11-36 Raid, 41-66 Siege")]),
    "footnote marks": ("d6|Ground / 1-3[^1]|Bog / 4-6²|Crag", [("1d6", "1-3 Bog, 4-6 Crag")]),
    "Japanese": ("２Ｄ８|地形 / ６以下|沼 / ７以上|岩", [("2d8", "2-6 沼, 7-16 岩")]),
    "a list with a header": ("Piece|Footing|Drawback / Bog|Wet|Slow / Crag|Rock| / Fen|Mud| / Wood|Roots|", FOUR),
}


@pytest.mark.parametrize("format", WRITERS)
@pytest.mark.parametrize("layout", GRIDS)
def test_a_layout_is_read_alike_in_every_format(layout, format):
    drawing, expected = GRIDS[layout]
    assert summary(read(WRITERS[format](cells(drawing)))) == expected


TEXTS = {
    "halves a space apart": ("1 Bog 3 Fen\n2 Crag 4 Wood", FOUR),
    "halves a tab apart": ("1 Bog\t3 Fen\n2 Crag\t4 Wood", FOUR),
    "one line": ("Roll a D4: 1 Bog, 2 Crag, 3 Fen, 4 Wood", FOUR),
    "a list that Markdown counts": ("# Ground\n1. Bog\n1. Crag\n1. Fen\n1. Wood", FOUR),
    "a list with a block id": ("# Ground\n\n- Bog\n- *Crag*\n- [[Fens|Fen]]\n- Wood\n\n^ground", FOUR),
    "a drawn table": ("+--+--+\n| d4 | Ground |\n+--+--+\n|1|Bog|\n|2|Crag|\n|3|Fen|\n|4|Wood|\n+--+--+", FOUR),
    "an HTML list": ("<h2>Ground</h2><ol><li>Bog<li>Crag<li>Fen<li>Wood</ol>", FOUR),
    "tables side by side": (
        "Sky       Finds\n1-2 Rain   1-2 Axe\n3-4 Sun    3-4 Bow",
        [TWO_TABLES[0], ("1d4", "1-2 Axe, 3-4 Bow")],
    ),
    "a grid": ("d23 1 2 3\n1 A B C\n2 D E F", BY_DIGITS),
    "regions": (
        "Moor Fell Result\n1-3 1 Bog\n4-6 2-6 Crag",
        [("1d6", "1-3 Bog, 4-6 Crag"), ("1d6", "1 Bog, 2-6 Crag")],
    ),
    "listed rolls": ("1,2,6 Bog\n3,4,5 Scrub", [("1d6", "1-2 Bog, 3-5 Scrub, 6 Bog")]),
    "amounts after commas": ("1,2 goblins\n2,3 orcs", [("1d2", "1 2 goblins, 2 3 orcs")]),
    "rows past the die": ("Damage (D6)\n0 or less None\n1-3 Dent\n4-6 Leak\n7+ Wreck", DAMAGE),
    "a first result with dice": ("1d6 rats\nA troll", [("1d2", "1 1d6 rats, 2 A troll")]),
    "results that start with amounts": ("2 wolves\nA troll\n3 rats", [("1d3", "1 2 wolves, 2 A troll, 3 3 rats")]),
    "rows as headings": ("# Wounds\n\n### 1-2: Dead\nGone.\n\n### 3-6: Alive\nWell.", [("1d6", "1-2 Dead, 3-6 Alive")]),
    "columns lined up with spaces": (
        "D4  Ground  Cost   D4  Ground  Cost\n1   Bog     5      3   Fen     2\n2   Crag    10     4   Wood    1",
        FOUR,
    ),
    "halves that wrap": (
        "1 Bog: it slows     3 Fen: it hides\n  all who enter       all within\n2 Crag              4 Wood",
        FOUR,
    ),
    "two ranges on a line": ("1-3 Bog 4-6 Crag", HALF_EACH),
    "a line for each cell": ("D6 Ground\n1-3\nBog\n4-6\nCrag", HALF_EACH),
    "dotted leaders": ("Bog ...... 1-3\nCrag ..... 4-6", HALF_EACH),
    "arrows": ("1-3 -> Bog\n4-6 → Crag", HALF_EACH),
    "sentences": ("On a 1-3, Bog\nRoll 4-6: Crag", HALF_EACH),
    "a table of box lines": (
        "┌───┬───┐\n│ D6 │ Land │\n├───┼───┤\n│ 1-3 │ Bog │\n│ 4-6 │ Crag │\n└───┴───┘",
        HALF_EACH,
    ),
    "terminal colours": ("\x1b[32m1-3 Bog\x1b[0m\n4-6 Crag", HALF_EACH),
    "a fence within a note": ("# Ground\nRoll here.\n```\n1-3 Bog\n4-6 Crag\n```", HALF_EACH),
    "chances in brackets": ("Bog (70%)\nCrag (30%)", [("1d100", "1-70 Bog, 71-100 Crag")]),
    "a dash for or less": ("2d6\n6- Miss\n7-9 Graze\n10+ Hit", [("2d6", "2-6 Miss, 7-9 Graze, 10-12 Hit")]),
    "a dash after every roll": ("1- Bog\n2- Crag\n3- Fen\n4- Wood", FOUR),
    "an amount after a dash": ("1 - Orc\n2 - Rat\n3 - 10 gold", [("1d3", "1 Orc, 2 Rat, 3 10 gold")]),
    "page numbers": ("D4 Ground\n1 Bog\n2 Crag\n47\n3 Fen\n4 Wood\n\n48 Campaigns", FOUR),
    "a numbered heading": ("3. Ground\nRoll a D6.\n1-3 Bog\n4-6 Crag", HALF_EACH),
    "a title that counts its results": ("4 Sorts of Ground\nBog\nCrag\nFen\nWood", FOUR),
    "a further roll that is set in": ("1. Bog\n    1. Deep\n    2. Wet\n2. Crag\n3. Fen\n4. Wood", FOUR),
    "a list of tasks": ("# Ground\n- [ ] Bog\n- [x] Crag\n- [ ] Fen\n- [ ] Wood", FOUR),
    "a page break": ("|Roll|Ground|\n|-|-|\n|1|Bog|\n|2|Crag|\n\\page\n|3|Fen|\n|4|Wood|", FOUR),
    "a table in a comment": ("<!--\n|d1|Old|\n|-|-|\n|1|Mud|\n-->\n|d6|New|\n|-|-|\n|1-3|Bog|\n|4-6|Crag|", HALF_EACH),
    "a raised footnote number": ("<table><tr><td>1-3<td>Bog<tr><td>4-6<sup>1</sup><td>Crag</table>", HALF_EACH),
    "an HTML list with its own numbers": ("<p>Roll a D6</p><ol><li>Bog<li value=4>Crag</ol>", HALF_EACH),
    "dice in a sentence": ("Use 2D8.\n\n|Roll|Ground|\n|-|-|\n|2-6|Bog|\n|7+|Wood|", [("2d8", "2-6 Bog, 7-16 Wood")]),
}


@pytest.mark.parametrize("layout", TEXTS)
def test_a_layout_is_read_from_text(layout):
    text, expected = TEXTS[layout]
    assert summary(read(text)) == expected


@pytest.mark.parametrize("rest", ["7 inches.", "12 Inches away.", "5 turns.", "4+ to hit."])
def test_a_sentence_may_wrap_before_a_number(rest):
    imported = read(f"1-4 Mist: It hides all that is beyond\n{rest}\n5-6 Hail.")
    mist, hail = imported.tables[0].entries
    assert (mist.text, hail.min) == (f"It hides all that is beyond {rest}", 5)
    assert imported.warnings[0].message.endswith("If it is an entry, pass `rows=2:entry`.")


def test_further_rolls_and_modifiers_stay_within_their_results():
    text = """D66 Result
11-22 Limp
-1 Movement.
23 Arm
Roll again:
1 Lost.
2-6 Bruised.
24-65 Scar
+1 Leadership.
66 Mad. Roll a D6.
1-3 Slow
4-6 Wild"""
    imported = read(text)
    assert [(entry.min, entry.text) for entry in imported.tables[0].entries] == [
        (11, "-1 Movement."),
        (23, "Roll again:\n1 Lost.\n2-6 Bruised."),
        (24, "+1 Leadership."),
        (66, "1-3 Slow\n4-6 Wild"),
    ]
    assert [warning.where for warning in imported.warnings] == [f"line {number}" for number in (3, 6, 7, 9, 11, 12)]


SEVERAL = {
    "markdown": lambda *grids: "\n\n".join(map(markdown, grids)),
    "html": lambda *grids: "\n".join(map(html, grids)),
    "xlsx": workbook,
}


@pytest.mark.parametrize("format", SEVERAL)
def test_a_table_goes_on_in_the_next_only_if_its_rolls_do(format):
    upper = cells("Roll|Ground / 1|Bog / 2|Crag")
    lower = cells("Roll|Ground / 3|Fen / 4|Wood")
    assert summary(read(SEVERAL[format](upper, lower))) == FOUR
    d10 = cells("Roll|Sky / 1-5|Rain / 6-10|Sun")
    d66 = cells("Roll|Game / 11-36|Raid / 41-66|Siege")
    assert [table.dice for table in read(SEVERAL[format](d10, d66)).tables] == ["1d10", "d66"]


@pytest.mark.parametrize("format", WRITERS)
def test_a_column_of_results_for_each_region_names_the_option_that_parts_them(format):
    file = WRITERS[format](cells("d2|Moor|Fell / 1|Bog|Crag / 2|Fen|Scree"))
    (warning,) = read(file).warnings
    assert warning.message.endswith("pass `columns=roll,name,name`.")
    assert summary(read(file, columns="roll,name,name")) == [("1d2", "1 Bog, 2 Fen"), ("1d2", "1 Crag, 2 Scree")]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Bog x3\nCrag x2\nFen", 'same odds, though many hold numbers such as "x3"'),
        ("Result,When\nBog,at 1-2\nCrag,at 3-6", 'numbers such as "1-2"'),
        ("Sky\nRain\nSun\n\nFinds\nAxe\nBow", '"Finds" follows a blank line'),
        ("Roll,Result\n1,Axe\n2,1,000 gold\n3,Bow", '"000 gold" stands past the last heading'),
        ("1 - Orc\n2 - Rat\n3 - 6 Wolves", '"3 - 6" was read as a range'),
        ("1 Rain 1 Axe\n2 Sun 2 Bow\n3 Fog 3 Club", "`columns=roll,name,roll,name`"),
        ("!import-table-item --Loot --Axe --2.5 --", 'The weight "2.5" was read as 2'),
    ],
)
def test_a_likely_misreading_is_told(text, doubt):
    assert doubt in " ".join(warning.message for warning in read(text).warnings)


def test_long_rows_in_turn_are_never_taken_for_wrapped_lines():
    rolls = ["1-16", "17-20", "21-29", "30", "31-40"]
    (table,) = read("\n".join(f"{roll} It is old and very rusty" for roll in rolls)).tables
    assert [table.roll_of(entry) for entry in table.entries] == rolls


def test_merged_cells_of_a_page_hold_for_each_row_that_they_cover():
    page = """<table><caption>Moor</caption><tr><th>d6<th colspan=2>Result
    <tr><td rowspan=2>1-3<td>Bog<td>Wet<tr><td>Deep<td>Cold
    <tr><td>4-5<td rowspan=2>Crag<td>Low<tr><td>6<td>High</table><ul><li>Home<li>About</ul>"""
    (table,) = read(page).tables
    assert table.name == "Moor"
    assert [(entry.name, entry.text) for entry in table.entries] == [
        ("Bog", "Wet\nDeep\nCold"),
        ("Crag", "Low"),
        ("Crag", "High"),
    ]
