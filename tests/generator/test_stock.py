"""Boards of generator 2 from a club's real pieces."""

from collections import Counter

import pytest
import shapely

from tabletopo.dice.stream import root
from tabletopo.faults import Refusal
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.setup.agreeing import agree_terms
from tabletopo.setup.state import start
from tabletopo.setup.terms import BoardOptions
from tests.boards import LIBRARY, unexcused_faults
from tests.editing import reroll, turn
from tests.generator.second import KEY, PLACER, after, rolled

CATALOGUE = LIBRARY.catalogue(2)


def empty(theme, stock, **options):
    asked = BoardOptions.model_validate({"stock": stock, "stockOnly": True, **options})
    return start(agree_terms(CATALOGUE.rules(theme), asked, DEFAULT_LIMITS, CATALOGUE.scenarios, generator=2))


def board(theme, stock, seed="a", **options):
    state = PLACER.complete(empty(theme, stock, **options), seed)
    assert unexcused_faults(state) == []
    return state.field.pieces


def crossings_on(pieces):
    return Counter(crossing.kind for piece in pieces for crossing in piece.crossings)


def test_a_piece_is_named_as_its_owner_typed_it_and_its_link_gives_it_again(http):
    stock = "Ruin 8x6: 1, Old mill 12.5x10cm as building: 1, 1 hill"
    asked = {"theme": "countryside", "seed": "a", "rolls": 3, "stock": stock, "stockOnly": True}
    layout = http.post("/v1/layouts", json=asked).json()
    assert {piece["kind"]: piece["madeOf"] for piece in layout["pieces"]} == {
        "ruin": [{"kind": "ruin", "name": "Ruin", "length": 8, "width": 6, "count": 1}],
        "building": [{"kind": "building", "name": "Old mill", "length": 4.92, "width": 3.94, "count": 1}],
        "hill": None,
    }
    assert http.get(layout["link"]).json() == layout


def test_twins_of_near_sizes_share_the_larger_outline_and_keep_their_names():
    first, twin = board("countryside", "hill 10x6.5: 1, hill 10x7: 1", rolls=2, symmetry="rotational")
    assert (first.label, twin.label) == ("Hill 10 x 7", "Hill 10 x 6.5")
    assert first.shape.area == pytest.approx(twin.shape.area) == pytest.approx(3.1416 * 5 * 3.5, rel=0.03)


def test_a_real_piece_keeps_its_name_when_it_is_turned_and_loses_it_when_it_is_rerolled(rest):
    asked = {"theme": "countryside", "seed": "a", "rolls": 2, "symmetry": "rotational", "stockOnly": True}
    layout = rest("layout", **asked, stock="hill 10x7: 1, hill 10x6.5: 1")

    def made_of_after(edit):
        return [piece["madeOf"] for piece in rest("editLayout", layout=layout, edits=[edit])["layout"]["pieces"]]

    assert [real["width"] for (real,) in made_of_after(turn("p1", 180))] == [7, 6.5]
    assert made_of_after(reroll("p1")) == [None, None]


def test_pieces_of_far_sizes_are_never_twins():
    with pytest.raises(Refusal, match="needs 2 pieces and the stock can supply 0"):
        empty("countryside", "hill 12x8: 1, hill 5x4: 1", rolls=2, symmetry="rotational")


@pytest.mark.parametrize(
    ("theme", "stock"),
    [
        *(("countryside", f"ruin {size}: 1") for size in ("3x2", "6x0.75", "4x3", "3.5x3.5", "24x12")),
        ("fungal-forest", "ruin 4x3.5: 1"),
        ("putrid-pit", "warpstone 6x5: 1"),
        ("jungle", "road 12x2.5: 5"),
    ],
)
def test_no_size_ruling_of_ours_keeps_a_real_piece_off_the_board(theme, stock):
    assert len(board(theme, stock, rolls=1)) == 1


def test_only_the_sources_barrier_limits_an_obstacle():
    others = "impassable 5x4: 2, difficult 8x6: 1"
    labels = Counter(piece.label for piece in board("deathburgh", f"wall 6x0.75: 3, {others}", rolls=6))
    assert labels["Wall 6 x 0.75"] == 3
    with pytest.raises(Refusal, match='"Wall 8 x 1" is 8 in long; an unbroken barrier may be 6'):
        empty("deathburgh", f"wall 8x1: 3, {others}")


@pytest.mark.parametrize(
    ("stock", "options", "lengths"),
    [
        ("River sections 12x4: 4", {}, [36]),
        ("river 12x4: 2, River bend 6x4: 7", {"rolls": 2}, [30, 36]),
        ("river 12x4: 5", {"longFeatures": True}, [60]),
        ("river 12x4: 5", {"rolls": 2, "symmetry": "rotational"}, [24, 24]),
    ],
)
def test_a_river_is_as_long_as_its_sections(stock, options, lengths):
    rivers = board("fungal-forest", stock, **{"rolls": 1, **options})
    assert sorted(sum(real.count * real.length for real in river.made_of) for river in rivers) == lengths
    assert sorted(shapely.LineString(river.path).length for river in rivers) == pytest.approx(lengths, abs=0.15)


@pytest.mark.parametrize("seed", "abcd")
def test_a_board_has_no_more_crossings_than_are_listed(seed):
    stock = "river:4, stream:2, chasm:2, scree:1, bridges: 1, fords: 1"
    pieces = board("fungal-forest", stock, seed, rolls=6, longFeatures=True)
    assert crossings_on(pieces) <= Counter(bridge=1, ford=1)
    assert len(pieces) == 6
    listed = PLACER.shopping_list(empty("fungal-forest", stock, rolls=6, longFeatures=True), root(seed))
    assert Counter(piece.kind for piece in pieces) + crossings_on(pieces) <= Counter(kind for kind, _ in listed)


def test_a_crossing_that_is_not_listed_is_not_counted():
    assert crossings_on(board("fungal-forest", "river:2, bridge:0", rolls=2)) == {"ford": 2}


def test_a_road_keeps_off_the_stream_where_there_is_no_bridge():
    assert crossings_on(board("jungle", "road:1, stream:1, bridge:0, ford:1", rolls=2)) == {"ford": 1}


def test_players_are_offered_only_the_crossings_that_are_left():
    state = rolled(empty("fungal-forest", "river:1, bridge:0, ford:1", rolls=1), 1, 1)
    suggestions = PLACER.suggest(state, KEY)
    assert suggestions
    for suggestion in suggestions:
        assert crossings_on(after(state, suggestion.action).field.pieces) == {"ford": 1}


def test_generator_1_says_what_it_cannot_count(http):
    refused = http.get("/v1/layouts", params={"theme": "fungal-forest", "stock": "2 bridges, river sections: 6"}).json()
    assert ["ask for generator 2" in fault["message"] for fault in refused["faults"]] == [True, True]
