"""Dealing a collection to the tables, on generator 2."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletopo.faults import Refusal
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.setup.agreeing import agree_terms
from tabletopo.setup.state import start
from tabletopo.setup.terms import BoardOptions
from tabletopo.tournaments.dealing import deal_collection
from tests.boards import LIBRARY
from tests.generator.second import PLACER

CATALOGUE = LIBRARY.catalogue(2)
CLUB = "20 hill 12x8, 12 hill 9x6, 24 wood 10x7, 8 wood 8x5, 12 ruin 8x6, 14 building 5x4, 40 wall 6x0.75, 10 field 8x6"


def round_of(theme="countryside", **options):
    asked = BoardOptions.model_validate(options)
    return agree_terms(CATALOGUE.rules(theme), asked, DEFAULT_LIMITS, CATALOGUE.scenarios, generator=2)


def dealt(stock, *rounds, tables=16, alike=False, only=True):
    items = BoardOptions.model_validate({"stock": stock}).stock
    return deal_collection(items, rounds or [round_of()], tables, alike=alike, only=only)


def tally(pieces, key=lambda piece: piece.label):
    return sum((Counter({key(piece): piece.count}) for piece in pieces), Counter())


def kinds(pieces):
    return tally(pieces, lambda piece: piece.kind)


@pytest.mark.parametrize("symmetry", ["none", "rotational"])
def test_all_of_a_clubs_140_pieces_stand_on_its_16_tables(symmetry):
    terms = round_of(symmetry=symmetry)
    deal = dealt(CLUB, terms)
    standing = Counter()
    for table, box in enumerate(deal.boxes, start=1):
        pieces = PLACER.complete(start(deal.terms(table, terms)), f"table {table}").field.pieces
        assert len(pieces) >= 8
        assert Counter(piece.label for piece in pieces) == tally(box)
        assert (kinds(box)["hill"], kinds(box)["wood"]) == (2, 2)
        standing += tally(box)
    assert standing.total() == 140
    assert deal.warnings == [
        "A full board of countryside has 12 pieces, and the stock gives a table "
        f"8 to {9 if symmetry == 'none' else 10}. 52 more would fill all 16 tables."
    ]


def test_near_sizes_stand_in_for_each_other_on_a_shared_map():
    terms = round_of()
    deal = dealt("15 hill 10x7, 15 hill 10x6.5", terms, alike=True)
    (hill,) = PLACER.complete(start(deal.terms(1, terms)), "a").field.pieces
    assert hill.label == "Hill 10 x 7 or Hill 10 x 6.5"
    packed = [real for table in range(1, 17) for real in deal.packed(table, deal.terms(table, terms), ["hill"])]
    assert tally(packed) == {"Hill 10 x 7": 15, "Hill 10 x 6.5": 1}
    assert "add 2 x Hill 10 x 6.5" in deal.warnings[-1]


def test_buying_what_a_warning_asks_for_fixes_it():
    short = dealt(CLUB, alike=True)
    assert [kinds(box).total() for box in short.boxes] == [6] * 16
    assert "add 4 x Ruin 8 x 6, 2 x Building 5 x 4," in short.warnings[-1]
    fixed = dealt(f"{CLUB}, 4 ruin 8x6, 2 building 5x4", alike=True)
    assert [kinds(box).total() for box in fixed.boxes] == [8] * 16


ITEMS = st.tuples(
    st.integers(1, 12), st.sampled_from(["hill", "wood", "ruin", "wall"]), st.sampled_from(["10x7", "9x6", "4x3", ""])
)


@given(st.lists(ITEMS, max_size=6), st.integers(1, 5), st.sampled_from(["none", "rotational"]), st.booleans())
def test_tables_get_like_sets_and_no_piece_is_lost_or_made(items, tables, symmetry, alike):
    items = [(2 * tables, "field", "8x6"), *items]
    terms = round_of(symmetry=symmetry, rolls=80)
    deal = dealt(",".join(f"{count} {kind} {size}" for count, kind, size in items), terms, tables=tables, alike=alike)
    owned = sum((Counter({kind: count}) for count, kind, _ in items), Counter())
    boxes = [kinds(box) for box in deal.boxes]
    assert sum(boxes, kinds(deal.cupboard)) == owned
    spread = 0 if alike else terms.copies
    for counts in ([box.total() for box in boxes], *([box[kind] for box in boxes] for kind in owned)):
        assert max(counts) - min(counts) <= spread
    if symmetry == "none" and not alike:
        assert deal.cupboard == []
    assert [deal.terms(table + 1, terms).options.rolls for table in range(tables)] == [box.total() for box in boxes]


def test_the_order_of_the_rows_changes_no_box():
    assert dealt(CLUB).boxes == dealt(",".join(reversed(CLUB.split(",")))).boxes


def test_sections_go_out_as_whole_rivers_and_bridges_follow_them():
    terms = round_of("fungal-forest")
    deal = dealt("8 hills, 9 river sections 12x4, 2 bridges, 0 fords", terms, tables=8)
    with_rivers = [kinds(box) for box in deal.boxes if "river" in kinds(box)]
    assert [box["river"] for box in with_rivers] == [3, 3, 3]
    assert sorted(box["bridge"] for box in with_rivers) == [0, 1, 1]
    assert "A river needs a bridge or ford, so one stays in the box at 1 of the 8 tables. 1 more" in deal.warnings[1]


def test_one_collection_serves_rounds_of_several_themes():
    rounds = round_of(), round_of("fungal-forest")
    deal = dealt("4 Hills 9x6, 4 woods, 4 lakes", *rounds, tables=2)
    stocks = [{item.kind: item.count for item in deal.terms(1, terms).options.stock} for terms in rounds]
    assert stocks == [{"hill": 2, "wood": 2}, {"low-hill": 2, "lake": 2}]


def test_a_table_that_is_dealt_none_of_a_kind_gets_none_though_others_are_unlimited():
    terms = round_of()
    deal = dealt("1 hill", terms, tables=2, only=False)
    assert [deal.terms(table, terms).stock.left("hill") for table in (1, 2)] == [1, 0]
    assert "1 more would fix it" in deal.warnings[0]
    assert 'turn on "stock only"' in deal.warnings[1]


def test_a_size_that_the_source_forbids_stays_in_the_cupboard():
    deal = dealt("2 clearing 12x12, 2 clearing 8x8", round_of("jungle"), tables=2)
    assert [tally(box) for box in deal.boxes] == [{"Clearing 12 x 12": 1}] * 2
    assert '"Clearing 8 x 8" is 8 in across; it must be 12 in. In jungle it stays in the cupboard.' in deal.warnings[-1]


@pytest.mark.parametrize(
    ("stock", "theme", "messages"),
    [
        ("1 hill, 2 bunker 6x4, 2 bunker 8x4, 1 crater", "countryside", ['no kind "bunker"', 'no kind "crater"']),
        ("3 hills", "countryside", ["too little for 1 of the 4 tables. Add 1 "]),
        (
            "16 large ruins, 16 small ruins, 12 barricades, 8 long-wall",
            "ruins",
            ["Add 4 short-wall and 8 corner-ruin, or play on fewer tables."],
        ),
        ("12 walls, 7 buildings", "deathburgh", ["A board takes 3 obstacle and 2 impassable. Add 1 impassable"]),
    ],
)
def test_a_refusal_says_once_what_is_unknown_or_short(stock, theme, messages):
    with pytest.raises(Refusal) as refused:
        dealt(stock, round_of(theme), round_of(theme), tables=4)
    assert [wanted in fault.message for wanted, fault in zip(messages, refused.value.faults, strict=True)] == [
        True
    ] * len(messages)
