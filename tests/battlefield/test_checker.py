"""The sweep is only as good as its checker, so each of its checks is shown to fail where it should."""

import pytest

from tests.boards import area, box, circle, position, strip
from tests.checker import ground, lines, sight, variety, walking

PLAIN = {"movement": "open", "sight": "clear", "cover": "none", "raised": False, "effects": [], "path": None}


def piece(shape, **traits):
    return PLAIN | {"parts": [], "crossings": []} | shape | traits


def chasm(path, bridge_at=None):
    """It runs from north to south."""
    crossings = []
    if bridge_at:
        x, y = bridge_at
        crossings.append(PLAIN | {"at": bridge_at, "road": None, "outline": box(x - 1.5, y - 1.5, x + 1.5, y + 1.5)})
    return piece(strip("chasm", path, 2), movement="impassable", crossings=crossings)


def jungle(*trails):
    clearing = piece(area("clearing", circle(36, 24, 12)))
    return position(
        "jungle", clearing, trails=[{"from": "p1", "to": to, "path": path, "width": 2} for to, path in trails]
    )


def test_a_ruin_is_seen_into_but_not_through():
    across_the_middle = position("ruins", piece(area("ruin", box(0, 20, 72, 28)), sight="blockedThrough"))
    over_a_zone = position("ruins", piece(area("ruin", box(0, 0, 72, 13)), sight="blockedThrough"))
    assert sight.sight_between_zones(across_the_middle) == (0, [1, 1])
    assert sight.sight_between_zones(over_a_zone) == (1, [0, 0])


def test_exposure_is_from_the_front():
    wall = position("cavern", piece(area("wall", box(0, 8.5, 72, 9.5)), sight="blocked"))
    assert sight.exposures(wall) == [0.25, 1]


def test_a_walk_bends_round_a_lake():
    lake = piece(area("lake", box(30, 16, 42, 20)), movement="impassable")
    layout = position("cavern", lake) | {"objectives": [{"at": [36, 24]}]}
    assert walking.objective_walks(layout) == [[pytest.approx(15.7, abs=0.2)], [pytest.approx(12, abs=0.05)]]


@pytest.mark.parametrize(("bridge_at", "cuts"), [(None, [True, False]), ([20, 6], [False, False])])
def test_a_chasm_cuts_a_zone_unless_it_is_bridged(bridge_at, cuts):
    assert walking.cut_zones(position("cavern", chasm([[20, 0], [20, 20]], bridge_at))) == cuts


@pytest.mark.parametrize(("base", "passes"), [(4, True), (4.1, False)])
def test_a_base_fits_a_gap_of_its_own_width(base, passes):
    wall = piece(area("wall", box(0, 23, 68, 25)), movement="impassable")
    assert walking.gets_through(position("cavern", wall), base) is passes


@pytest.mark.parametrize(("bridge_at", "needless"), [([20, 17], ["p1"]), ([20, 6], [])])
def test_a_bridge_near_a_chasms_tip_is_needless(bridge_at, needless):
    assert lines.needless_bridges(position("cavern", chasm([[20, 0], [20, 20]], bridge_at))) == needless


def test_a_route_must_reach_both_zones():
    north = ("north", [[36, 18], [36, 0]])
    assert not lines.has_route(jungle(north))
    assert lines.has_route(jungle(north, ("south", [[36, 30], [36, 48]])))


def test_trails_side_by_side_are_a_tangle():
    north = ("north", [[36, 18], [36, 0]])
    assert lines.tangles(jungle(north, ("north", [[38, 18.3], [38, 0]]))) == [("t1", "t2")]
    assert lines.tangles(jungle(north, ("east", [[42, 24], [72, 24]]))) == []


def test_three_crossings_close_together_are_a_knot():
    two = ("east", [[0, 6], [20, 6]]), ("south", [[8, 0], [8, 20]])
    assert lines.knots(jungle(*two)) == []
    assert sorted(lines.knots(jungle(*two, ("west", [[18, 0], [0, 18]])))) == [(8, 6), (8, 10), (12, 6)]


def test_a_trail_that_creeps_along_the_edge_leads_nowhere():
    layout = jungle(("west", [[36, 18], [36, 2], [0, 2]]), ("south", [[36, 30], [36, 48]]))
    assert lines.trails_to_nowhere(layout) == ["t1"]


def test_gaps_set_nearest_against_nearest():
    assert ground.largest_gap([0, 30, 12], [30, 0, 15]) == 3


def test_a_board_flipped_over_is_the_same_board():
    outlines = box(0, 0, 10, 10), box(62, 0, 72, 10), box(5, 0, 15, 10)
    boards = [variety.terrain_cells(position("cavern", area("lake", outline))) for outline in outlines]
    assert variety.likenesses(boards) == pytest.approx([1, 1 / 3, 1 / 3])
