"""Unless a test says otherwise, the board is 72 x 48 and its zones are 12 deep along the north and south edges."""

import json
from dataclasses import replace

import pytest

from tabletopo.battlefield.play.report import measure_play
from tabletopo.battlefield.scenarios import FittedScenario
from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.generator.given import given_layout
from tabletopo.generator.requests import Layout
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.packs.library import load_library
from tests.boards import area, box, finished, position, strip

# The north zone holds one point of the grid, [31.5, 1.5]. The south zone holds four, from [31.5, 46.5] eastward.
# The lines between them pass y = 24 at x = 31.5, 33, 34.5 and 36.
FOUR_LINES = [{"outline": box(30, 0, 33, 3)}, {"outline": box(30, 45, 42, 48)}]
FURNITURE = [area("scree", box(32, 20, 40, 28))]
"""It leaves neither the centre nor any quarter bare, and changes nothing else."""
OWN_PACK = """
id: moor
name: Moor
features:
  - {kind: cairn, name: Cairn, area: {}, effects: [{type: grants-token, trait: hero, text: relic}]}
  - {kind: warpstone, name: Painted rock, area: {}}
  - {kind: bog, name: Bog, area: {}, effects: [{type: risk, dice: d6, amount: 1}]}
tables: [{id: moor, name: Moor, dice: d3, entries: [{roll: 1-3, features: [cairn, warpstone, bog]}]}]
themes: [{id: moor, name: Moor, table: moor}]
"""


def field_of(*pieces, theme="living-cavern", objectives=(), pack=None, **changes):
    layout = position(theme, *pieces) | {"packVersion": 2} | changes
    layout["objectives"] = [{"id": f"o{number}", "at": at} for number, at in enumerate(objectives, start=1)]
    given = Layout.model_validate_json(json.dumps(layout))
    return given_layout(given, pack, load_library(KNOWN_EFFECTS), DEFAULT_LIMITS).field()


def play(*pieces, passage=None, openness=None, **board):
    return measure_play(field_of(*pieces, **board), passage=passage, openness=openness)


def test_a_wall_blocks_two_lines_of_four():
    report = play(strip("rock-wall", [[10, 24], [33.7, 24]], 1), zones=FOUR_LINES)
    assert report.clear_lines == 0.5
    assert [side.hidden for side in report.sides] == [0, 0.5]


def test_exposure_is_seen_from_the_front_rank_alone():
    # The wall hides all of the north zone but its front rank, which is one row of four.
    report = play(strip("rock-wall", [[0, 9], [72, 9]], 1))
    assert [side.exposure for side in report.sides] == [0.25, 1]
    assert [side.hidden for side in report.sides] == [0.75, 0]
    assert report.findings[0] == (
        "North is better screened: the enemy's front rank sees 25% of its zone, against 100% of south's."
    )


@pytest.mark.parametrize(("depth", "clear_lines"), [(1.9, 1), (2.1, 0)])
def test_a_wood_blocks_sight_through_more_than_two_inches(depth, clear_lines):
    assert play(area("stalagmites", box(28, 23, 39, 23 + depth)), zones=FOUR_LINES).clear_lines == clear_lines


@pytest.mark.parametrize(("arm", "clear_lines"), [(0.9, 1), (1.1, 0)])
def test_both_arms_of_a_wood_count_but_not_the_glade_between(arm, clear_lines):
    horseshoe = [[28, 20], [39, 20], [39, 20 + arm], [29, 20 + arm], [29, 28 - arm], [39, 28 - arm], [39, 28], [28, 28]]
    assert play(area("stalagmites", horseshoe), zones=FOUR_LINES).clear_lines == clear_lines


@pytest.mark.parametrize(("theme", "kind"), [("ruins", "large-ruin"), ("living-cavern", "low-hill")])
@pytest.mark.parametrize(("outline", "clear_lines"), [(box(28, 20, 39, 27), 0), (box(26, 0, 37, 7), 1)])
def test_a_ruin_or_a_hill_blocks_only_lines_that_do_not_end_in_it(theme, kind, outline, clear_lines):
    assert play(area(kind, outline), theme=theme, zones=FOUR_LINES).clear_lines == clear_lines


def test_a_ruins_own_wall_does_not_hide_those_inside():
    ruin = area("large-ruin", box(26, 0, 37, 7), parts=[{"kind": "ruined-wall", "path": [[27, 6.7], [36, 6.7]]}])
    assert play(ruin, theme="ruins", zones=FOUR_LINES).clear_lines == 1


def test_a_zone_that_the_grid_misses_is_still_measured():
    zones = [{"outline": box(0, 0, 72, 1)}, {"outline": box(0, 47, 72, 48)}]
    assert play(zones=zones).clear_lines == 1
    assert play(zones=zones, passage=4).passable
    assert play(strip("rock-wall", [[0, 24], [72, 24]], 1), zones=zones).clear_lines == 0


def test_a_walk_goes_round_impassable_ground():
    north, south = play(area("lake", box(30, 16, 42, 20)), objectives=[[36, 24], [10, 5]]).sides
    # Down the lake's side for 8, round its corner for 0.5, and 7.2 to the objective.
    assert north.objective_walks == [pytest.approx(15.7, abs=0.5), 0]
    assert south.objective_walks[0] == 12
    assert south.objective_walks[1] == 31


def test_a_walk_takes_the_bridge():
    river = strip("river", [[0, 18], [72, 18]], 3, crossings=[{"kind": "bridge", "at": [60, 18]}])
    report = play(river, objectives=[[36, 24]])
    # 7.5 to the bridge's far corner at [58.5, 19.5], 0.7 round it, and 22.9 from there.
    assert [side.objective_walks for side in report.sides] == [[pytest.approx(31.1, abs=0.7)], [12]]
    assert report.findings[0].startswith("South walks 12 in to objective o1, and north must walk 3")
    assert report.verdict == "Strongly favours south (objectives); also, 2 quarters are bare."


def test_a_river_with_no_bridge_parts_the_armies():
    report = play(strip("river", [[0, 18], [72, 18]], 3), objectives=[[36, 24]])
    assert [side.objective_walks for side in report.sides] == [[None], [12]]
    assert report.findings[:2] == [
        "No model can walk from one zone to the other.",
        "South walks 12 in to objective o1, and north has no way to it.",
    ]
    assert report.verdict == "Unplayable: the armies cannot meet."


def test_each_sides_home_objective_is_set_against_the_others():
    assert play(*FURNITURE, objectives=[[36, 6], [36, 42], [10, 20], [62, 28]]).verdict == "Even."


def test_an_objective_in_a_lake_is_called_out():
    report = play(area("lake", box(33, 21, 39, 27)), objectives=[[36, 24]])
    assert report.findings == ["No model can stand on objective o1 in Lake p1."]


def test_a_cut_zone_is_called_out_with_what_cuts_it():
    report = play(strip("chasm", [[20, 0], [20, 20]], 2), area("lake", box(50, 2, 58, 8)), *FURNITURE)
    assert [side.cut for side in report.sides] == [True, False]
    # 19 x 12 lies to the west, and 51 x 12 less the lake's 48 to the east.
    assert report.findings == [
        "North's zone is cut by Chasm p1 into parts of 564 sq in and 228 sq in, with no crossing inside it."
        " South's is whole."
    ]
    assert report.verdict == "Favours south (a cut zone)."


@pytest.mark.parametrize(
    ("x", "bridges", "cut"), [(20, [[20, 6]], False), (20, [[20, 16]], True), (4, [], False), (4.5, [], True)]
)
def test_a_bridge_inside_the_zone_mends_it_and_a_scrap_does_not_count(x, bridges, cut):
    chasm = strip("chasm", [[x, 0], [x, 20]], 2, crossings=[{"kind": "bridge", "at": at} for at in bridges])
    assert play(chasm).sides[0].cut is cut


@pytest.mark.parametrize(("gap", "base", "passable"), [(4, 4, True), (3.4, 4, False), (3.4, 3, True), (1.4, 2, False)])
def test_a_base_needs_a_gap_as_wide_as_itself(gap, base, passable):
    walls = strip("rock-wall", [[0, 24], [30, 24]], 1), strip("rock-wall", [[30 + gap, 24], [72, 24]], 1)
    report = play(*walls, passage=base)
    assert report.passable is passable
    assert (f"A base {base} in wide cannot get from one zone to the other." in report.findings) is not passable


@pytest.mark.parametrize(("base", "passable"), [(2, True), (4, False)])
def test_ruins_keep_a_wide_base_from_an_objective(base, passable):
    # The objective is 3.5 from the ruin's nearest side, and a base must bring its rim within 3.
    report = play(area("large-ruin", box(30, 20.5, 41.5, 27.5)), theme="ruins", objectives=[[36, 24]], passage=base)
    assert report.findings == ([] if passable else ["A base 4 in wide cannot get near objective o1."])


def test_cover_and_high_ground_count_inside_the_zone():
    report = play(area("boulders", box(10, 8, 18, 14)), area("low-hill", box(50, 42, 58, 48)), *FURNITURE)
    assert [(side.cover, side.high_ground) for side in report.sides] == [(32, 0), (0, 48)]
    assert report.findings == [
        "South has more high ground in its zone: 48 sq in, on Low hill p2, against none for north.",
        "North has more cover in its zone: 32 sq in, on Boulders p1, against none for south.",
    ]
    assert report.verdict == "Uneven, with advantages to each side."


def test_twins_at_45_degrees_give_the_same_cover():
    slanted = [[10, 2], [14, 6], [10, 10], [6, 6]]
    twin = [[72 - x, 48 - y] for x, y in slanted]
    wedge = [[30, 2], [38, 2], [38, 10]]
    other_wedge = [[72 - x, 48 - y] for x, y in wedge]
    north, south = play(*(area("boulders", outline) for outline in (slanted, twin, wedge, other_wedge))).sides
    assert north.cover == south.cover == pytest.approx(64, abs=2)


def test_prizes_and_hazards_are_told_by_their_effects():
    pieces = area("cairn", box(2, 14, 8, 20)), area("warpstone", box(20, 2, 26, 8)), area("bog", box(40, 33, 46, 39))
    north, south = play(*pieces, theme="moor", pack=OWN_PACK).sides
    assert (north.prize_distances, south.prize_distances) == ([2], [16])
    assert (north.hazard_distances, south.hazard_distances) == ([21], [0])


def test_a_balanced_pit_with_both_deposits_in_one_zone_is_called_out():
    state = finished("putrid-pit", "a1", balance=True)
    assert state.layout().fairness.imbalance < 0.03
    report = measure_play(state.field)
    assert report.sides[0].prize_distances == [0, 0]
    assert report.findings[0].startswith("North has the better of the prizes: Warpstone deposit p2 is in north's zone")
    assert report.verdict.startswith("Strongly favours north (prizes")


def test_a_bare_centre_and_bare_quarters_are_called_out():
    report = play(area("scree", box(20, 14, 28, 18)), area("scree", box(60, 30, 68, 34)))
    assert report.findings == [
        "The centre is bare: the nearest piece, Scree p1, is 10 in away.",
        "The north-east and south-west quarters are bare.",
    ]
    assert report.verdict == "Even, but the centre is bare and 2 quarters are bare."


@pytest.mark.parametrize(("openness", "is_missed"), [(0.47, False), (0.46, True), (0.54, True)])
def test_an_openness_that_is_missed_by_over_three_points_says_so(openness, is_missed):
    report = play(strip("rock-wall", [[10, 24], [33.7, 24]], 1), zones=FOUR_LINES, openness=openness)
    assert any("openness" in finding and "50% of the lines" in finding for finding in report.findings) is is_missed


def test_each_scenario_is_measured_and_the_verdict_is_the_worst():
    field = field_of(area("boulders", box(2, 20, 10, 28)), *FURNITURE)
    ends = FittedScenario("ends", tuple(field.board.zones("shortEdges", 12)))
    report = measure_play(field, [ends])
    assert [side.cover for side in report.sides] == [0, 0]
    assert report.other_scenarios[0].model_dump() == measure_play(replace(field, zones=ends.zones)).model_dump(
        include={"clear_lines", "passable", "sides"}
    ) | {"scenario": "ends"}
    assert report.findings == [
        "In ends: West has more cover in its zone: 64 sq in, on Boulders p1, against none for east."
    ]
    assert report.verdict == "In ends: Favours west (cover)."


def test_the_referee_reports_on_play_for_any_layout(rest):
    layout = rest("layout", theme="putrid-pit", seed="a1", balance=True)
    assert layout["play"] is None
    assert rest("checkLayout", layout=layout)["play"]["verdict"].startswith("Strongly favours north")


def test_a_generated_layout_carries_what_the_referee_finds(rest):
    layout = rest("layout", theme="ruins", seed="a1", scenario="diagonal,corners")
    assert [other["scenario"] for other in layout["play"]["otherScenarios"]] == ["corners"]
    assert layout["play"]["sides"] == rest("checkLayout", layout=layout)["play"]["sides"]


@pytest.mark.parametrize(
    "zones",
    [
        [],
        [box(0, 0, 72, 12)],
        [[[0, 0], [72, 0]], [[5, 40], [5, 41], [5, 42]]],
        [box(0, 0, 72, 48), box(0, 0, 72, 48)],
        [box(-9000, -9000, -8000, -8000), box(100, 100, 9000, 9000)],
        [[[0, 0], [72, 12], [72, 0], [0, 12]], box(0, 36, 72, 48)],
    ],
)
def test_the_referee_reports_on_a_board_with_unsound_zones(rest, zones):
    pieces = area("warpstone", box(35, 20, 38, 22)), area("stalagmites", box(-3, 2, 6, 9))
    objectives = [{"id": "far", "at": [-9000, 9000]}, {"id": "corner", "at": [72, 48]}, {"id": "rock", "at": [2, 5]}]
    layout = position("putrid-pit", *pieces) | {
        "zones": [{"outline": zone} for zone in zones],
        "objectives": objectives,
    }
    report = rest("checkLayout", layout=layout)["play"]
    assert [len(side["objectiveWalks"]) for side in report["sides"]] == [3, 3]
    assert "No model can stand on objective rock in Stalagmites p2." in report["findings"]
