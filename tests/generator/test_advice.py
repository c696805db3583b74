"""Generator 2's suggestions, and its help with what a player leaves open."""

import random
from itertools import combinations

import pytest
from shapely import LineString, Point, Polygon

from tabletopo.dice.stream import roll_stream, root
from tabletopo.faults import Refusal
from tabletopo.generator.reports import report_on
from tabletopo.setup.actions import (
    ConsentAction,
    CrossAction,
    CrossingPlan,
    PlaceAction,
    SkipAction,
    TrailPlan,
    TrailsAction,
)
from tabletopo.setup.state import apply
from tests.boards import circle, unexcused_faults
from tests.checker.lines import has_route
from tests.checker.walking import cut_zones
from tests.generator.second import KEY, PLACER, after, as_json, empty, rolled

CLEARING_WITH_ONE_TRAIL = (3, 4, 1)
CLEARING_WITH_TWO_TRAILS = (3, 4, 2)
STREAM = (2, 2)


def played(state, key, choose):
    """The set-up after following suggestions to the end. Every suggestion on the way is carried out."""
    while state.phase != "done":
        dice_index = len(state.rolls)
        events = [
            PLACER.carry_out(state, state.waiting_for, suggestion.action, key, roll_stream(key, dice_index))
            for suggestion in PLACER.suggest(state, key)
        ]
        state = apply(state, choose(events))
    return state


def with_clearing(state, x, y, faces=CLEARING_WITH_ONE_TRAIL):
    return after(rolled(state, *faces), PlaceAction(kind="clearing", outline=circle(x, y, 12)))


def refused_rules(state, action):
    with pytest.raises(Refusal) as refused:
        after(state, action)
    return [fault.rule for fault in refused.value.faults]


@pytest.mark.parametrize("theme", ["jungle", "underway", "dead-cavern", "putrid-pit", "deathburgh"])
@pytest.mark.parametrize("options", [{"longFeatures": True, "scenario": "diagonal"}, {"width": 22, "depth": 30}])
def test_every_suggestion_succeeds_and_any_of_them_ends_in_a_legal_board(theme, options):
    state = played(empty(theme, **options), root(f"{theme}{options}"), random.Random(1).choice)
    assert unexcused_faults(state) == []


@pytest.mark.parametrize("seed", ["a", "c"])
def test_first_suggestions_link_the_zones_of_a_jungle(seed):
    state = played(empty("jungle", scenario="long-edges"), root(seed), lambda events: events[0])
    assert has_route(as_json(state))


@pytest.mark.parametrize(("seed", "options"), [("8", {}), ("4", {"passage": 6})])
def test_first_suggestions_leave_the_widest_base_its_way(seed, options):
    state, key = empty("ruins", **options), root(seed)
    while state.phase != "done":
        state = after(state, PLACER.suggest(state, key)[0].action)
    assert report_on(2, state).passable


def test_no_room_is_said_of_the_one_kind_that_found_none():
    state = PLACER.complete(empty("deathburgh", width=30, depth=30, rolls=10, gap=12), "full")
    messages = [deviation.message for deviation in state.deviations if deviation.rule == "no-room"]
    assert messages
    assert all(sum(kind in message for kind in state.terms.quota_kinds) == 1 for message in messages)


@pytest.mark.parametrize("faces", [(4, 4), (1, 2, 2), STREAM, (5, 6)])
def test_three_suggestions_lie_well_apart(faces):
    suggestions = PLACER.suggest(rolled(empty("jungle"), *faces), KEY)
    shapes = [suggestion.action.outline or suggestion.action.path for suggestion in suggestions]
    centres = [LineString(shape).envelope.centroid for shape in shapes]
    assert len(centres) == 3
    assert min(one.distance(other) for one, other in combinations(centres, 2)) > 10


@pytest.mark.parametrize("scenario", ["long-edges", "short-edges", "corners"])
def test_a_suggested_chasm_cuts_no_zone(scenario):
    state = rolled(empty("dead-cavern", scenario=scenario), 4, 4)
    for suggestion in PLACER.suggest(state, KEY):
        assert cut_zones(as_json(after(state, suggestion.action))) == [False, False]


@pytest.mark.parametrize(("theme", "faces"), [("jungle", STREAM), ("jungle", (5, 5)), ("dead-cavern", (4, 4))])
def test_a_line_is_shaped_through_a_point_with_its_bends_on_whole_inches(theme, faces):
    [line] = after(rolled(empty(theme), *faces), PlaceAction(at=(25, 12))).field.pieces
    assert (25, 12) in line.path
    assert all(x % 1 == y % 1 == 0 for x, y in line.path[::8])


@pytest.mark.parametrize(("at", "centre"), [((30.3, 20.4), (30, 20)), ((1, 47), (6, 42))])
def test_an_area_stands_on_the_nearest_whole_inch_that_keeps_it_on_the_board(at, centre):
    state = after(rolled(empty("jungle"), *CLEARING_WITH_ONE_TRAIL), PlaceAction(kind="clearing", at=at))
    assert Polygon(state.field.pieces[0].outline).centroid.distance(Point(centre)) < 0.01


def test_a_point_is_refused_beside_a_field_that_the_piece_does_not_take():
    assert refused_rules(rolled(empty("jungle"), 4, 4), PlaceAction(at=(30, 20), width=2)) == ["invalid-field"]


def test_a_piece_for_which_there_is_room_cannot_be_skipped():
    assert refused_rules(rolled(empty("jungle"), *STREAM), SkipAction()) == ["no-room"]


def test_the_other_players_bridge_is_not_where_one_can_step_round_the_chasm():
    state = after(rolled(empty("dead-cavern"), 4, 4), PlaceAction(path=((0, 24), (44, 24))))
    [chasm] = after(after(state, ConsentAction(agree=True)), CrossAction()).field.pieces
    assert chasm.crossings[0].at[0] <= 44 - 6


def test_a_trail_ends_near_the_point_asked_for():
    state = with_clearing(empty("jungle", rolls=1), 36, 24)
    [trail] = after(state, TrailsAction(source="p1", trails=[TrailPlan(at=(44, 0))])).field.trails
    assert trail.to == "north"
    assert Point(trail.path[-1]).distance(Point(44, 0)) <= 2


def test_a_trail_to_the_far_bank_goes_by_the_ford():
    stream = PlaceAction(path=((54, 0), (54, 48)), crossings=[CrossingPlan(at=(54, 24))])
    state = with_clearing(after(rolled(empty("jungle", rolls=2), *STREAM), stream), 38, 20)
    [trail] = after(state, TrailsAction(source="p2", trails=[TrailPlan(to="east")])).field.trails
    assert LineString(trail.path).distance(Point(54, 24)) < 0.5


def test_a_rule_gives_way_only_where_no_legal_trail_fits():
    too_short = TrailsAction(source="p1", trails=[TrailPlan(to="north", path=((12, 6), (12, 0)))])
    assert refused_rules(with_clearing(empty("jungle", rolls=1), 12, 12), too_short) == ["trail-length"]

    # On 96 x 96 a clearing at the centre is 42 from every edge.
    stranded = with_clearing(empty("jungle", rolls=1, width=96, depth=96), 48, 48)
    state = after(stranded, TrailsAction(source="p1"))
    assert [deviation.rule for deviation in state.deviations] == ["trail-length"]
    assert refused_rules(stranded, TrailsAction(source="p1", trails=[TrailPlan(waive=True)])) == ["trail-waived"]


@pytest.mark.parametrize(
    ("plan", "rule"),
    [
        (TrailPlan(to="nowhere"), "trail-end"),
        (TrailPlan(to="nowhere", path=((36, 18), (36, 0))), "trail-end"),
        (TrailPlan(to="north", path=((36, 18), (-9000, -9000))), "on-board"),
        (TrailPlan(to="p1"), "trail-route"),
    ],
)
def test_a_bad_trail_is_refused_whatever_follows_it(plan, rule):
    state = with_clearing(empty("jungle", rolls=1), 36, 24, CLEARING_WITH_TWO_TRAILS)
    assert rule in refused_rules(state, TrailsAction(source="p1", trails=[plan, TrailPlan()]))
