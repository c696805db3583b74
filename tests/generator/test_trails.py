"""Generator 2's jungles."""

import pytest
from shapely import LineString, Point

from tabletopo.generator.v2.lines.curves import control_points
from tabletopo.setup.actions import PlaceAction, TrailPlan, TrailsAction
from tests.boards import circle, unexcused_faults
from tests.checker.lines import dice_allow_a_route, has_route, knots, tangles, trails_to_nowhere
from tests.generator.second import PLACER, after, as_json, empty, rolled

CLEARING = (3, 4)


def finished(seed, **options):
    state = PLACER.complete(empty("jungle", **options), seed)
    assert unexcused_faults(state) == []
    return state


@pytest.mark.parametrize("scenario", ["long-edges", "short-edges", "diagonal", "corners"])
@pytest.mark.parametrize("symmetry", ["none", "rotational"])
def test_trails_link_the_zones_with_no_tangle_and_no_dead_end(scenario, symmetry):
    layout = as_json(finished(f"{scenario}/{symmetry}", scenario=scenario, symmetry=symmetry))
    assert dice_allow_a_route(layout)
    assert has_route(layout)
    assert tangles(layout) == []
    assert trails_to_nowhere(layout) == []
    assert layout["deviations"] == []


def test_five_clearings_make_no_knot():
    layout = as_json(finished("sweep-73"))
    assert [piece["kind"] for piece in layout["pieces"]].count("clearing") == 5
    assert knots(layout) == []


@pytest.mark.parametrize("scenario", ["long-edges", "short-edges", "corners"])
@pytest.mark.parametrize(
    "faces", [(*CLEARING, 1), (2, 2), (5, 5), (5, 6)], ids=["clearing", "stream", "road", "ravine"]
)
def test_one_feature_is_enough_to_link_the_zones(scenario, faces):
    state = PLACER.complete(rolled(empty("jungle", rolls=1, scenario=scenario), *faces), "a")
    assert has_route(as_json(state))
    assert state.deviations == ()


def test_a_trail_has_two_bends_on_whole_inches():
    trails = finished("a").field.trails
    assert trails
    for trail in trails:
        _, *bends, _ = control_points(trail.path)
        assert len(bends) == 2
        assert all(x % 1 == y % 1 == 0 for x, y in bends)


def test_each_trail_goes_by_way_of_an_objective():
    state = rolled(empty("jungle", rolls=1, scenario="long-edges"), *CLEARING, 2)
    state = PLACER.complete(after(state, PlaceAction(kind="clearing", outline=circle(36, 24, 12))), "a")
    paths = [LineString(trail.path) for trail in state.field.trails]
    served = [goal for goal in state.field.objectives if min(Point(goal.at).distance(path) for path in paths) < 3]
    assert len(served) == 2


def test_trails_stretch_to_bring_the_jungle_into_its_band():
    # The clearing's 112 sq in and three trails of 20 in would leave 91.2% of 60 x 44 as jungle.
    state = PLACER.complete(rolled(empty("jungle", rolls=1, width=60, depth=44), *CLEARING, 3), "a")
    assert state.field.ground_cover() <= 0.9


def test_a_finish_keeps_the_players_pieces_and_trails():
    state = empty("jungle", rolls=2)
    for x in (18, 50):
        state = after(rolled(state, *CLEARING, 1), PlaceAction(kind="clearing", outline=circle(x, 24, 12)))
    state = after(state, TrailsAction(source="p1", trails=[TrailPlan(to="north", path=((18, 18), (18, 0)))]))
    done = PLACER.complete(state, "a")
    assert done.field.pieces == state.field.pieces
    assert done.field.trails[0] == state.field.trails[0]
    assert [trail.source for trail in done.field.trails] == ["p1", "p2"]
    assert unexcused_faults(done) == []


@pytest.mark.parametrize("options", [{"width": 20, "depth": 20}, {"width": 24, "depth": 24, "rolls": 4, "gap": 0}])
def test_a_cramped_jungle_owns_up_to_every_rule_that_gives_way(options):
    assert finished("b", **options).phase == "done"
