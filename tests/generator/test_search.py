"""Generator 2's boards: legal, repeatable, and better than chance by the independent checker."""

import json
import math
import os
import pickle
import subprocess
import sys
from functools import cache
from itertools import combinations
from statistics import fmean

import pytest
import shapely
from shapely import Polygon

from tabletopo.battlefield.pieces import Piece
from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.setup import moves
from tabletopo.setup.state import apply
from tests import umpire
from tests.boards import LIBRARY, THEMES, box, finished, unexcused_faults
from tests.checker import ground, sight, walking
from tests.generator.second import PLACER, as_json, empty, rolled

ELL = [[0, 0], [9, 0], [9, 3], [3, 3], [3, 8], [0, 8]]
SPACED_PACK = """
id: spaced
name: Spaced
features:
  - {kind: tower, name: Tower, movement: impassable, sight: blocked, area: {form: box, across: {min: 4, max: 6},
     spacing: {fromEdges: 7, fromZones: 3, fromKinds: [{features: [tower], inches: 9}]}}}
  - {kind: hedge, name: Hedge, cover: soft, area: {form: box, footprint: [[0, 0], [7, 0], [7, 1], [0, 1]],
     abuts: [hedge], spacing: {fromPieces: 4}}}
themes:
  - {id: spaced, name: Spaced, pieces: [{feature: tower, count: 4}, {feature: hedge, count: 8}]}
"""


@cache
def searched(theme, seed, **options):
    return PLACER.complete(empty(theme, **options), seed)


def requested(**fields):
    request = LayoutRequest.model_validate({"generator": 2, "seed": "s"} | fields)
    return plan_layout(request, LIBRARY, DEFAULT_LIMITS).finished()


def shapes(state, kind=None):
    return [Polygon(piece.outline) for piece in state.field.pieces if kind in (None, piece.kind)]


def gaps(polygons):
    return [round(one.distance(other), 2) for one, other in combinations(polygons, 2)]


def degrees(piece):
    (start_x, start_y), (end_x, end_y) = piece.outline[:2]
    return math.degrees(math.atan2(end_y - start_y, end_x - start_x))


def is_multiple(value, step, slack):
    return abs(value - step * round(value / step)) <= slack


@pytest.mark.parametrize("symmetry", ["none", "rotational"])
@pytest.mark.parametrize("theme", LIBRARY.catalogue(2).book.themes)
def test_every_theme_is_legal_and_whole(theme, symmetry):
    state = searched(theme, "legal", symmetry=symmetry)
    assert state.phase == "done"
    assert unexcused_faults(state) == []
    assert "no-room" not in [deviation.rule for deviation in state.deviations]
    if theme in THEMES:
        assert umpire.unexcused(as_json(state)) == set()


@pytest.mark.parametrize("theme", THEMES)
def test_the_dice_are_those_of_generator_1(theme):
    first = finished(theme, "legal")
    second = searched(theme, "legal", symmetry="none")
    assert [roll.total for roll in second.rolls] == [roll.total for roll in first.rolls]


@pytest.mark.parametrize(
    "theme, options",
    [
        ("ruins", {"width": 30, "depth": 22}),
        ("ruins", {"width": 59.5, "depth": 43.25, "scenario": "diagonal,corners"}),
        ("deathburgh", {"width": 20, "depth": 20}),
        ("deathburgh", {"scenario": "corners"}),
        ("underway", {"width": 20, "depth": 20, "rolls": 30}),
        ("living-cavern", {"deployment": "none", "gap": 0}),
        ("countryside", {"width": 240, "depth": 20, "rolls": 6, "gap": 24}),
        ("countryside", {"rolls": 0}),
    ],
)
def test_odd_boards_are_legal_or_say_where_not(theme, options):
    state = searched(theme, "odd", **options)
    assert state.phase == "done"
    assert unexcused_faults(state) == []


def test_zones_too_shallow_for_a_base_do_not_bar_every_building():
    state = searched("deathburgh", "shallow", width=30, depth=22, rolls=6)
    assert (len(state.field.pieces), len(shapes(state, "impassable"))) == (6, 2)


def test_snapped_pieces_stand_on_whole_inches_and_mostly_square():
    pieces = searched("ruins", "legal", symmetry="rotational").field.pieces
    for piece in pieces:
        assert any(is_multiple(x, 1, 0.01) and is_multiple(y, 1, 0.01) for x, y in piece.outline)
    assert all(is_multiple(degrees(piece), 15, 0.2) for piece in pieces)
    assert sum(is_multiple(degrees(piece), 90, 0) for piece in pieces) > len(pieces) / 2


def test_a_rounded_piece_has_its_rim_or_a_tip_on_whole_inches():
    woods = shapes(searched("countryside", "legal", symmetry="none"), "wood")
    assert woods
    for wood in woods:
        west, north, east, south = wood.bounds
        to_the_rim = min(west, 72 - east), min(north, 48 - south)
        tips = max(combinations(wood.exterior.coords, 2), key=lambda pair: math.dist(*pair))
        assert any(is_multiple(x, 1, 0.02) and is_multiple(y, 1, 0.02) for x, y in (to_the_rim, *tips))


def test_without_snap_pieces_stand_anywhere():
    state = searched("ruins", "legal", snap=False)
    assert unexcused_faults(state) == []
    assert sum(is_multiple(piece.outline[0][0], 1, 0) for piece in state.field.pieces) < 8


def test_a_symmetric_board_is_the_same_turned_half_round():
    terrain = shapely.union_all(shapes(searched("ruins", "legal", symmetry="rotational")))
    assert terrain.symmetric_difference(shapely.affinity.rotate(terrain, 180, (30, 22))).area < 0.01


def test_ruins_abut_or_keep_the_gap():
    found = gaps(shapes(searched("ruins", "legal", symmetry="rotational")))
    assert all(gap == 0 or gap >= 2 for gap in found)


def test_a_wider_gap_is_kept():
    state = searched("deathburgh", "gap", gap=4.5, rolls=6)
    assert len(state.field.pieces) == 6
    assert min(gaps(shapes(state))) >= 4.5


def test_ruins_better_the_publishers_medians_and_let_a_wide_base_through():
    layout = as_json(searched("ruins", "legal", symmetry="rotational"))
    seen = sight.sight_between_zones(layout)
    assert seen.clear_lines <= 0.039
    assert min(seen.hidden) >= 0.44
    assert walking.gets_through(layout, 4)


@pytest.mark.parametrize("openness", [0.1, 0.25])
def test_openness_is_met(openness):
    layout = as_json(searched("ruins", "open", openness=openness))
    assert sight.sight_between_zones(layout).clear_lines == pytest.approx(openness, abs=0.03)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_both_sides_are_as_near_to_the_prizes(count):
    stock = f"warpstone:{count},rockfall:{6 - count}"
    layout = as_json(searched("putrid-pit", "a1", stock=stock, stockOnly=True, rolls=6))
    ours, theirs = ground.distances_to(layout, {"grants-token"})
    assert len(ours) == count
    assert ground.largest_gap(ours, theirs) <= 2


def test_an_arrangement_moves_the_same_pieces():
    one = shapes(searched("deathburgh", "gap", gap=4.5, rolls=6))
    other = shapes(searched("deathburgh", "gap", gap=4.5, rolls=6, arrangement="again"))
    assert [shape.area for shape in other] == pytest.approx([shape.area for shape in one], abs=0.15)
    assert shapely.union_all(one).intersection(shapely.union_all(other)).area < sum(shape.area for shape in one) / 2


def test_concave_stock_keeps_its_outline():
    stock = [{"kind": "boulders", "count": 8, "footprint": {"outline": ELL}}]
    state = requested(theme="living-cavern", stock=stock, stockOnly=True)
    assert [shape.area for shape in shapes(state)] == pytest.approx([42] * 8, abs=0.2)
    assert min(gaps(shapes(state))) >= 2


def test_a_piece_nests_in_a_hollow_where_there_is_no_other_room():
    cup = [[0, 0], [19, 0], [19, 19], [17, 19], [17, 2], [2, 2], [2, 19], [0, 19]]
    stock = [
        {"kind": "field", "footprint": {"outline": cup}},
        {"kind": "wood", "footprint": {"length": 5, "width": 5}},
    ]
    state = requested(theme="countryside", width=20, depth=20, rolls=2, stock=stock, stockOnly=True)
    assert sorted(piece.kind for piece in state.field.pieces) == ["field", "wood"]
    assert min(gaps(shapes(state))) >= 2


def test_edge_pieces_lie_against_an_edge_of_any_board():
    state = requested(theme="underway", width=50.5, depth=36.3, rolls=4, stock="side-chamber:4", stockOnly=True)
    rim = shapely.box(0, 0, 50.5, 36.3).exterior
    assert [shape.intersection(rim).length > 2 for shape in shapes(state)] == [True] * 4


def test_a_callers_spacing_is_kept():
    state = requested(theme="spaced", pack=SPACED_PACK)
    towers = shapes(state, "tower")
    hedges = shapes(state, "hedge")
    assert (len(towers), len(hedges)) == (4, 8)
    assert min(gaps(towers)) >= 9
    assert all(shapely.box(7, 15, 65, 33).covers(tower) for tower in towers)
    assert all(gap == 0 or gap >= 4 for gap in gaps(hedges))


def test_finishing_keeps_a_players_piece_and_answers_it():
    state = rolled(empty("living-cavern", stock="boulders:4", stockOnly=True, rolls=4), 2, 2)
    state = apply(state, moves.place(state, Piece(id="p1", kind="boulders", outline=box(30, 3, 38, 9))))
    done = PLACER.complete(pickle.loads(pickle.dumps(state)), "finish")
    assert done.field.pieces[0] == state.field.pieces[0]
    north, south = ground.cover_in_zones(as_json(done))
    assert north >= 48
    assert abs(north - south) <= 6


def test_boards_repeat_in_another_process_under_another_hash_seed():
    themes = ["ruins", "underway"]
    script = (
        "import json; from tests.generator.second import PLACER, as_json, empty;"
        f"print(json.dumps([as_json(PLACER.complete(empty(t, symmetry='none'), 'legal')) for t in {themes}]))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "4242"}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True)
    assert json.loads(run.stdout) == [as_json(searched(theme, "legal", symmetry="none")) for theme in themes]


def test_columns_screen_both_zones_alike():
    """Each column counts by itself: one on the front of a zone hides far more than its size suggests."""
    only_pillars = {"stock": "pillars:8", "stockOnly": True}
    exposures = [
        sight.exposures(as_json(requested(theme="underway", seed=seed, **only_pillars))) for seed in "abcdefgh"
    ]
    assert fmean(abs(north - south) for north, south in exposures) < 0.04


def test_the_usual_base_gets_through_where_the_one_asked_for_cannot():
    for seed in "ab":
        layout = as_json(requested(theme="ruins", seed=seed, passage=12))
        assert walking.gets_through(layout, 4)


def test_every_piece_finds_room_on_a_small_deathburgh():
    for seed in "abcdefgh":
        assert requested(theme="deathburgh", seed=seed, width=30, depth=22).deviations == ()
