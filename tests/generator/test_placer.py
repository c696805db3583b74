import math
from collections import Counter
from dataclasses import replace
from itertools import combinations
from statistics import median

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Polygon

from tabletopo.battlefield.pieces import Deviation, Trail
from tabletopo.faults import Refusal
from tests.boards import THEMES, finished, unexcused_faults
from tests.umpire import edges_of, reaches_both_zones, unexcused, walkable

CAVERNS = [theme for theme in THEMES if theme not in ("jungle", "deathburgh")]


def layout(theme, seed, **options):
    """A layout's JSON, which the umpire has passed but for its deviations."""
    made = finished(theme, str(seed), **options).layout().model_dump(mode="json")
    assert not unexcused(made)
    return made


def cover(made):
    return sum(Polygon(piece["outline"]).area for piece in made["pieces"]) / math.prod(made["board"].values())


@pytest.mark.parametrize("theme", THEMES)
def test_default_boards_are_legal_and_worth_playing_on(theme):
    boards = [layout(theme, seed) for seed in range(40)]
    assert sum(bool(each["deviations"]) for each in boards) <= (2 if theme == "jungle" else 0)
    assert all(walkable(each) and each["fairness"]["connected"] for each in boards)
    assert all(reaches_both_zones(each) for each in boards if len(each["trails"]) >= 4)
    assert theme not in CAVERNS or median(map(cover, boards)) >= 0.13
    counts = {len(each["rolls"]) for each in boards}
    assert counts == {"jungle": {6}, "deathburgh": {1}}.get(theme, {8})


def test_deathburgh_has_d6_plus_4_pieces():
    for made in (layout("deathburgh", seed) for seed in range(30)):
        kinds = Counter(piece["kind"] for piece in made["pieces"])
        assert kinds.total() == made["rolls"][0]["dice"][0] + 4
        assert kinds["difficult"] or kinds.total() == 5
        assert made["zones"][0]["outline"] == [[0, 0], [36, 0], [36, 3], [0, 3]]


OPTIONS = st.fixed_dictionaries(
    {"width": st.integers(24, 110), "depth": st.integers(2400, 9000).map(lambda n: n / 100)},
    optional={
        "gap": st.integers(0, 8),
        "longFeatures": st.booleans(),
        "deployment": st.sampled_from(["shortEdges", "none"]),
        "symmetry": st.just("rotational"),
    },
)


@given(st.sampled_from([*THEMES, "jungle"]), st.integers(0, 9999), OPTIONS)
@settings(max_examples=80)
def test_any_board_is_legal_or_says_where_it_is_not(theme, seed, options):
    state = finished(theme, str(seed), **options)
    assert not unexcused(state.layout().model_dump(mode="json"))
    assert not unexcused_faults(state)


@pytest.mark.parametrize(
    ("rule", "names_the_source", "is_excused"),
    [("trail-length", True, True), ("trail-length", False, False), ("trail-destination", True, False)],
)
def test_a_deviation_excuses_only_the_fault_that_it_names(rule, names_the_source, is_excused):
    state = finished("jungle", "excuses", rolls=1, stock="clearing:1", stockOnly=True, width=240, depth=240)
    state = replace(state, field=replace(state.field, trails=too_long_trails(state)))
    deviation = Deviation(rule=rule, piece="p1" if names_the_source else "p2", message="It gave way.")
    state = replace(state, deviations=(deviation,))

    left_by_referee = {fault.rule for fault in unexcused_faults(state)}
    left_by_umpire = {broken for broken, _ in unexcused(state.layout().model_dump(mode="json"))}
    assert left_by_referee == left_by_umpire == (set() if is_excused else {"trail-length"})


def too_long_trails(state):
    """As many trails as the only piece owes, each straight to an edge that is over 36 in away."""
    (clearing,) = state.field.pieces
    trails = []
    for edge, line in edges_of(state.layout().model_dump(mode="json")).items():
        path = shapely.shortest_line(clearing.shape, line)
        if path.length > 40:
            trails.append(Trail(id=f"to-{edge}", source=clearing.id, to=edge, path=list(path.coords)))
    return tuple(trails[: state.trails_of(clearing)])


@pytest.mark.parametrize(("width", "depth"), [(24, 24), (24, 240), (240, 240)])
def test_the_smallest_and_largest_jungles_finish(width, depth):
    assert len(layout("jungle", 1, width=width, depth=depth)["rolls"]) == math.ceil(depth / 12)


def test_only_long_features_makes_a_piece_that_needs_consent():
    def lengths(**options):
        pieces = (piece for seed in range(15) for piece in layout("dead-cavern", seed, **options)["pieces"])
        return [LineString(piece["path"]).length for piece in pieces if piece["kind"] in ("chasm", "rock-wall")]

    assert max(lengths()) <= 36 < max(lengths(longFeatures=True))


def test_the_gap_is_kept():
    for made in (layout("living-cavern", seed, gap=4) for seed in range(10)):
        assert min(a.distance(b) for a, b in combinations((Polygon(p["outline"]) for p in made["pieces"]), 2)) >= 3.99


@pytest.mark.parametrize("theme", ["jungle", "underway", "deathburgh"])
def test_an_arrangement_moves_the_same_pieces(theme):
    def sizes(made):
        pieces = [piece for piece in made["pieces"] if piece["kind"] != "cleared-ground"]
        return [size for p in pieces for size in (p["width"] or 0, LineString(p["path"] or p["outline"]).length)]

    for seed in range(6):
        one, other = layout(theme, seed), layout(theme, seed, arrangement="again")
        assert [piece["name"] for piece in one["pieces"]] == [piece["name"] for piece in other["pieces"]]
        assert sizes(one) == pytest.approx(sizes(other), abs=0.15)
        assert one["pieces"] != other["pieces"]


@pytest.mark.parametrize("theme", ["jungle", "fungal-forest", "deathburgh"])
def test_balance_makes_the_same_rolls_fairer(theme):
    plain, fair = ([layout(theme, seed, balance=balance) for seed in range(9)] for balance in (False, True))
    assert [each["rolls"] for each in plain] == [each["rolls"] for each in fair]
    before, after = (median(each["fairness"]["imbalance"] for each in boards) for boards in (plain, fair))
    assert after < 0.6 * before


@pytest.mark.parametrize("theme", ["jungle", "underway", "deathburgh"])
def test_a_symmetric_board_is_the_same_turned_half_round(theme):
    for made in (layout(theme, seed, symmetry="rotational") for seed in range(8)):
        things = [Polygon(p["outline"]) for p in made["pieces"]] + [
            LineString(t["path"]).buffer(1) for t in made["trails"]
        ]
        ground, centre = shapely.union_all(things), tuple(edge / 2 for edge in made["board"].values())
        assert ground.symmetric_difference(shapely.affinity.rotate(ground, 180, centre)).area < 0.5
        assert len(made["pieces"]) in (5, 7, 9) if theme == "deathburgh" else len(made["rolls"]) in (3, 4)


def test_a_roll_that_the_stock_cannot_build_is_rerolled_in_plain_sight():
    boards = [layout("fungal-forest", seed, stock="low-hill:1,chasm:0") for seed in range(15)]
    counts = [Counter(piece["kind"] for piece in made["pieces"]) for made in boards]
    assert (max(each["low-hill"] for each in counts), max(each["chasm"] for each in counts)) == (1, 0)
    rerolls = {(each["total"], each["reason"]) for made in boards for roll in made["rolls"] for each in roll["rerolls"]}
    assert rerolls == {(7, "stock"), (8, "stock")}


def test_stock_only_uses_just_what_is_listed_in_its_real_size():
    stock = [{"kind": "ruin", "count": 3, "footprint": {"length": 8, "width": 6}}]
    pieces = layout("fungal-forest", 1, rolls=3, stock=stock, stockOnly=True)["pieces"]
    assert [Polygon(piece["outline"]).area for piece in pieces] == pytest.approx([48] * 3, abs=0.2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stock": "ruin:2,scree:3", "stockOnly": True}, "needs 8 pieces and the stock can supply 5: 3 short"),
        ({"stock": "low-hl:2"}, "no kind .low-hl. in fungal-forest.*low-hill"),
        ({"stock": [{"kind": "ruin", "footprint": {"length": 12, "width": 9}}]}, "15 in across, from corner"),
        ({"width": 19.9}, "20 to 240"),
        ({"rolls": 101}, "0 to 100"),
        ({"deploymentDepth": 25}, "1 to 24"),
    ],
)
def test_options_that_cannot_be_met_are_refused_with_the_cause(options, cause):
    with pytest.raises(Refusal, match=cause):
        finished("fungal-forest", "s", **options)
