"""A collection as people type it."""

import io
from base64 import b64encode

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletopo.collection.reading import all_themes, read_collection
from tabletopo.faults import Refusal
from tests.boards import LIBRARY
from tests.clients import Refused

CATALOGUE = LIBRARY.catalogue(2)
CLEAN = [("hill", 20, (12, 8)), ("wood", 3, (10, 7.5)), ("wall", 40, (6, 0.75))]


def read(text, theme="countryside"):
    content = text.encode() if isinstance(text, str) else text
    return read_collection(content, [CATALOGUE.rules(theme)] if theme else all_themes(CATALOGUE))


def listed(collection):
    return [(item.kind, item.count, item.size) for item in collection.stock]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "kind,count,length,width\nhill,20,12,8\nwood,3,10,7.5\nwall,40,6,0.75",
        "Name;Qty;Size\r\nHills;20;12x8\r\nWoods;3;7,5 x 10\r\nStone walls;40;6 x 0,75\r\n",
        'Piece\tHow many\tDimensions\nLow hill\tx20\t12" × 8"\nForest\tthree\t10 by 7 1/2\nWall\t40 pcs\t6x¾x1',
        "Our 28mm terrain\n\nNo.,Type of terrain,Number owned,W,D,H\n1,hill,20,12,8,2\n2,wood,3,10,7½,5\n"
        "3,wall,40,6,3/4,1\n,Total,63,,,",
        "Item,Count,Length (cm),Width\nhill,20,30.48,20.32\nwood,3,25.4,19.05\nwall,40,15.24,1.9",
        "All sizes in cm\nItem,Count,Size\nhill,20,30.48x20.32\nwood,3,10x7.5 in\nwall,40,152.4 x 19 mm",
        "Item,Count,Length,Width\n-,pcs,mm,mm\nhill,20,304.8,203.2\nwood,3,254,190.5\nwall,40,152.4,19",
        "Item,Count,Size,Unit\nhill,20,30.48x20.32,cm\nwood,3,10x7.5,inches\nwall,40,6x.75,",
        "Terrain,Pieces\nHill 12x8,20\nWood (10 x 7.5),3\nWall 6x0.75,40",
        "Pieces,Total,Size\nhill,15,12x8\nwood,3,10x7.5\nPieces,Total,Size\nwall,4.0E+01,6x0.75\nhill,5,8x12",
        "hill,20,12x8\nwood,3,10x7.5\nwall,40,6x0.75",
        "20 hills 12x8\nwood 10x7.5: 3\n40 x wall 6x0.75",
        "Category,Name,Count,Size\nArea terrain,Hill,20,12x8\nArea terrain,Wood,3,10x7.5\nScatter,Wall,40,6x0.75",
        "kind,count,size\nhill,20,12x8\nwood,3,10x7.5\nwall,40,6x0.75".encode("utf-16"),
        workbook(Terrain=[["Club"], [], ["Name", "Count", "Size"], *[[k, n, f"{s[0]}x{s[1]}"] for k, n, s in CLEAN]]),
    ],
    ids=lambda text: repr(text[:24]) if isinstance(text, str) else "binary",
)
def test_every_ordinary_way_to_write_it_gives_the_same_stock(text):
    collection = read(text)
    assert (listed(collection), collection.warnings) == (CLEAN, [])


def test_a_piece_keeps_its_name_and_may_stand_in_for_another_kind():
    collection = read("Name,Count,Size,Stands in for\nWizard's Spire,2,5x4,buildings\nRuin 8x6,1,,\nSpaceship,1,,skip")
    assert [(item.name, item.kind, item.size) for item in collection.stock] == [
        ("Wizard's Spire", "building", (5, 4)),
        ("Ruin", "ruin", (8, 6)),
    ]


def test_unknown_kinds_are_named_first_and_once():
    text = "Name,Count,Size\nhill,,12x8\nBunker,2,6x4\nbunkers,1,8x4\nBridge,2,\nbiulding,1,5x4"
    first, second, *rest = read(text).warnings
    assert first.startswith('There is no kind "Bunker" in countryside.') and "hill, ruin, wall or wood" in first
    assert second.startswith('There is no kind "Bridge"')
    assert rest == ['"biulding" was taken for building.', 'Row 2: "hill" has no count, and was taken for one piece.']
    assert sum("unker" in warning for warning in read(text, theme=None).warnings) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Name,Count,Size,Sections\nRiver,6,12x4,yes",
        "Name,Count,Size,Sections\nRiver,2,12x4,3",
        "Name,Sections,Length\nRiver,6,12",
        "Name,Count,Size\nRiver,6 sections,12x4",
    ],
)
def test_sections_are_counted_one_by_one(text):
    (river,) = read(text, "fungal-forest").stock
    assert (river.kind, river.count, river.size, river.sections) == ("river", 6, (12, 4), True)


@pytest.mark.parametrize(
    ("text", "stock", "warning"),
    [
        ("Name,Count,Size\nhill,2,30x20", [("hill", 2, (30, 20))], "If they are centimetres"),
        ("Name,Count,Size\nhill,2,9", [("hill", 2, (9, 9))], "has one measure"),
        ("Name,Count,Size\nwall,2,6", [("wall", 2, (6, 0.9))], "has one measure"),
        ("Name,Antall,Size\nhill,2,9x6", [("hill", 1, (9, 6))], 'no use was made of "Antall"'),
        ("Name,Count,Size\nhill,2,9x6\n,3,8x5", [("hill", 2, (9, 6)), ("hill", 3, (8, 5))], 'more of "hill"'),
        ("Name,Count\nBox one\nhill,2", [("hill", 2, None)], '"Box one" stands alone'),
        ("hill,20,12,8", [("hill", 20, (12, 8))], "read as count, length and width"),
        (workbook(Notes=[["Dues"]], Hills=[["Name", "Count"], ["Big one", 2]]), [("hill", 2, None)], '"Notes"'),
        (workbook(Hills=[["Name", "Count"], ["Big one", 2]]), [("hill", 2, None)], '"Big one" was taken for "Hills"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_guess_is_told(text, stock, warning):
    collection = read(text)
    assert listed(collection) == stock
    assert any(warning in each for each in collection.warnings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Count\nhill,2\nwood,lots\nwall,-1", 'Row 3: the count "lots" is not a whole number. Row 4: the count'),
        ("Name,Count\nhill,2.5", 'the count "2.5"'),
        ("Name,Count,Size\nhill,2,12x", 'Row 2: the size "12x" is not a measure'),
        ("Name,Count,Size\nhill,2,99999x8", "Row 2: length"),
        ("hill,12,8", "not plain which number is the count"),
        ("Count,Size\n2,12x8", "no column names the pieces"),
        ("", "No terrain was found"),
        ("%PDF-1.7", "a PDF"),
        ("Name,Count\n" + "hill,1\n" * 5001, "Too many rows"),
        ("Name,Count\n" + "".join(f"hill {number},1\n" for number in range(501)), "Too many different pieces"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_row_and_the_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert cause in str(refused.value)


CELLS = st.sampled_from(
    [
        "",
        "-",
        "hill",
        "Name",
        "Count",
        "Size",
        "Sections",
        "Stands in for",
        "cm",
        "0",
        "7",
        "12x8",
        "0x0",
        "½",
        "!",
        "8x6 as",
    ]
)


@given(st.lists(st.lists(CELLS | st.text(max_size=6), max_size=5), max_size=6))
def test_any_grid_is_read_or_refused(rows):
    try:
        collection = read("\n".join(",".join(row) for row in rows), theme=None)
    except Refusal as refused:
        assert refused.faults
    else:
        assert collection.stock


def test_both_apis_read_a_file_whose_stock_makes_a_board(api):
    content = workbook(Sheet1=[["Name", "Count", "Size"], ["Hills", 2, "12x8"], ["Dark forest", 1, "10x7"]])
    stock = api("collection", base64=b64encode(content).decode())["stock"]
    layout = api("layout", theme="countryside", seed="a", rolls=3, stock=stock, stockOnly=True)
    real = sorted((each["name"], each["length"]) for piece in layout["pieces"] for each in piece["madeOf"])
    assert real == [("Dark forest", 10), ("Hills", 12), ("Hills", 12)]
    with pytest.raises(Refused, match="not-found"):
        api("collection", text="hill,2", theme="countrysid")


def test_a_theme_lists_the_kinds_that_a_stock_can_name(api):
    shapes = {each["kind"]: each["shape"] for each in api("stockKinds", theme="jungle")}
    assert (shapes["hill"], shapes["road"], shapes["cleared-ground"]) == ("area", "line", "band")
    assert {kind for kind, shape in shapes.items() if shape == "crossing"} == {"ford", "bridge", "fallen-tree"}
    assert "trail" not in shapes
