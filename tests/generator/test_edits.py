"""What each edit does to a position, and what follows it."""

import pytest
import shapely

from tests.boards import area, box, circle, deathburgh, points, position, strip
from tests.editing import add, amended, move, remove, reroll, turn
from tests.generator.editor import accepted, bounds, call, edit, generated, mirrored, refused, shifted, things

SCREE = area("scree", box(10, 20, 18, 26))
OTHER_SCREE = area("scree", box(30, 20, 38, 26))
TWO_PATCHES = position("underway", SCREE, OTHER_SCREE)
CATACHAN = generated("jungle", "catachan")
WATERFALL = position(
    "underway",
    area("waterfall", circle(30, 20, 8), rollIndex=0),
    strip("stream", [[30, 16], [30, 0]], 2, anchor="p1", rollIndex=0),
)


def piece_after(layout, *edits, named="p1", **more):
    return things(edit(layout, *edits, **more)["layout"])[named]


def test_a_moved_area_takes_its_parts_and_nothing_else():
    before = things(CATACHAN)
    answer = edit(CATACHAN, move("p3", 3, 2))
    after = things(answer["layout"])
    assert after["p3"]["outline"] == shifted(before["p3"]["outline"], 3, 2)
    assert [part["outline"] for part in after["p3"]["parts"]] == [
        shifted(part["outline"], 3, 2) for part in before["p3"]["parts"]
    ]
    assert [name for name in answer["changed"] if name.startswith("p")] == ["p3", "p5"]
    assert (answer["layout"]["link"], answer["layout"]["replay"]) == (None, None)


@pytest.mark.parametrize("piece", ["p1", "p2", "p3", "p4", "p5", "p6"])
def test_each_drag_on_catachan_gives_a_legal_board_and_reroutes_only_broken_trails(piece):
    answer = edit(CATACHAN, move(piece, 3, 2))
    after = answer["layout"]
    assert call("checkLayout", layout=after)["legal"]
    assert [trail["id"] for trail in after["trails"]] == [trail["id"] for trail in CATACHAN["trails"]]
    for trail in CATACHAN["trails"]:
        if trail["id"] in answer["changed"]:
            put_back = [trail if other["id"] == trail["id"] else other for other in after["trails"]]
            assert not call("checkLayout", layout=after | {"trails": put_back})["legal"], trail["id"]


def test_dragging_a_band_drags_what_it_surrounds():
    assert edit(CATACHAN, move("p5", 3, 2)) == edit(CATACHAN, move("p3", 3, 2))


def test_a_bridge_lies_where_a_moved_road_now_meets_its_stream():
    after = things(edit(CATACHAN, move("p2", 3, 2))["layout"])
    (bridge,) = [crossing for crossing in after["p1"]["crossings"] if crossing["road"] == "p2"]
    meeting = shapely.LineString(after["p1"]["path"]).intersection(shapely.LineString(after["p2"]["path"]))
    assert bridge["at"] == pytest.approx([meeting.x, meeting.y], abs=0.01)
    assert all(crossing["road"] is None for crossing in piece_after(CATACHAN, remove("p2"))["crossings"])


def test_a_turn_is_clockwise_about_the_middle():
    wedge = position("underway", area("scree", [[20, 20], [29, 20], [20, 26]]))
    assert piece_after(wedge, turn("p1", 90))["outline"] == [[25, 19], [25, 28], [19, 19]]


def test_a_piece_of_the_greatest_size_can_be_turned_again_and_again():
    layout = position("underway", area("scree", [[20, 24], [26, 20], [32, 24], [26, 28]]))
    answer = edit(layout, *[turn("p1", 7.25)] * 50)
    assert bounds(answer["layout"]["pieces"][0]) == pytest.approx((20, 20, 32, 28), abs=0.2)


def test_a_moved_line_keeps_its_ends_on_edges_and_takes_its_ford():
    stream = strip("stream", [[10, 0], [0, 10]], 2, crossings=[{"kind": "ford", "at": [5, 5]}])
    moved = piece_after(position("underway", stream), move("p1", 4, 2))
    assert (moved["path"], [crossing["at"] for crossing in moved["crossings"]]) == ([[16, 0], [0, 16]], [[9, 7]])


def test_a_line_that_becomes_long_needs_consent_and_gains_its_bridge():
    layout = position("fungal-forest", strip("chasm", [[36, 0], [36, 30]], 3))
    (fault,) = refused(layout, move("p1", 0, 10))
    assert (fault["rule"], fault["measured"], fault["limit"]) == ("consent", 40, 36)
    chasm = piece_after(layout, move("p1", 0, 10), longFeatures=True)
    assert (chasm["path"], chasm["consent"], len(chasm["crossings"])) == ([[36, 0], [36, 40]], True, 1)


def test_a_line_with_one_end_on_an_edge_turns_about_that():
    layout = position("fungal-forest", strip("chasm", [[36, 0], [36, 20]], 3))
    assert piece_after(layout, turn("p1", 30))["path"] == [[36, 0], [26, 17.32]]


def test_a_stream_follows_its_waterfall_and_goes_with_it():
    stream = piece_after(WATERFALL, move("p1", 0, 10), named="p2")
    assert stream["path"] == [[30, 26], [30, 0]]
    assert edit(WATERFALL, remove("p1"))["layout"]["pieces"] == []


def test_a_road_whose_clearing_is_removed_runs_on_to_an_edge():
    road = strip("road", [[36, 48], [36, 30]], 4, anchor="p1")
    layout = edit(position("jungle", area("clearing", circle(36, 24, 12)), road))["layout"]
    after = edit(layout, remove("p1"))["layout"]
    assert [(piece["path"], piece["anchor"]) for piece in after["pieces"]] == [([[36, 48], [36, 0]], None)]
    assert after["trails"] == []


def test_a_piece_against_an_edge_slides_along_it_or_goes_over_to_another():
    layout = edit(position("underway"), add("side-chamber", outline=box(20, 0, 29, 6)))["layout"]
    assert bounds(piece_after(layout, move("p1", 10, 5))) == (30, 0, 39, 6)
    assert bounds(piece_after(layout, move("p1", 44, 21))) == (66, 19.5, 72, 28.5)


def test_a_refusal_gives_the_rule_the_amount_and_the_nearest_move():
    (fault,) = refused(TWO_PATCHES, move("p1", 14, 0))
    assert (fault["rule"], fault["where"], fault["measured"], fault["limit"]) == ("overlap", "p1", 12, 0)
    assert fault["nearest"]["by"] == pytest.approx([12, 0], abs=0.15)
    (fault,) = refused(TWO_PATCHES, move("p1", -13, 4))
    assert (fault["rule"], fault["measured"], fault["nearest"]["by"]) == ("on-board", 3, [-10, 4])


def test_a_refusal_gives_the_nearest_turn_or_place():
    by_the_edge = position("underway", area("scree", box(20, 1, 30, 5)))
    (fault,) = refused(by_the_edge, turn("p1", 40))
    # A corner touches the edge where 5 sin a + 2 cos a = 3.
    assert fault["nearest"]["degrees"] == pytest.approx(12.05, abs=1.5)
    (fault,) = refused(TWO_PATCHES, add("scree", outline=box(30, 25, 38, 31)))
    assert fault["nearest"]["at"] == pytest.approx([34, 29], abs=0.15)


def test_edits_are_judged_together_and_each_that_fails_is_amended():
    swapped = things(edit(TWO_PATCHES, move("p1", 20, 0), move("p2", -20, 0))["layout"])
    assert (swapped["p1"]["outline"], swapped["p2"]["outline"]) == (OTHER_SCREE["outline"], SCREE["outline"])
    edits = [move("p1", -13, 0), move("p2", 0, 30)]
    assert amended(edits, refused(TWO_PATCHES, *edits)) == [move("p1", -10, 0), move("p2", 0, 22)]


def test_a_fault_that_the_board_had_must_be_mended_too():
    heaped = position("underway", SCREE, area("scree", box(12, 20, 20, 26)), OTHER_SCREE)
    (fault,) = refused(heaped, move("p3", 5, 0))
    assert (fault["where"], fault["nearest"], "before these edits" in fault["message"]) == ("p2", None, True)
    assert edit(heaped, move("p2", 0, 8))["changed"] == ["p2"]


def test_no_edits_mend_the_trails_of_a_board_that_was_changed_by_hand():
    pieces = [
        each | {"outline": shifted(each["outline"], 3, 2)} if each["id"] == "p6" else each
        for each in CATACHAN["pieces"]
    ]
    by_hand = CATACHAN | {"pieces": pieces}
    assert not call("checkLayout", layout=by_hand)["legal"]
    changed = edit(by_hand)["changed"]
    assert changed and set(changed) <= {"t8", "t9", "t10"}
    assert edit(CATACHAN)["changed"] == []


def test_a_move_that_leaves_a_trail_no_way_is_refused_but_a_removal_gives_a_deviation():
    layout = edit(position("jungle"), add("stream", path=[[30, 0], [30, 48]]))["layout"]
    (fault,) = refused(layout, move("p1", -29, 0))
    assert (fault["rule"], fault["where"]) == ("trail-route", "p1")
    assert -29 < fault["nearest"]["by"][0] < -15

    endless = {"feature": "jungle/trail", "length": {"min": 200, "max": 300}}
    pack = {"id": "own", "name": "Own", "themes": [{"id": "own", "name": "Own", "table": "jungle", "trails": endless}]}
    layout = position("own", area("clearing", circle(30, 20, 12)), area("hill", box(0, 0, 6, 6)))
    deviations = edit(layout, remove("p2"), pack=pack)["layout"]["deviations"]
    assert [(each["rule"], each["piece"]) for each in deviations] == [("trail-length", "p1")]


def test_what_a_crowded_board_owns_up_to_is_left_as_it_is():
    seen = set()
    for seed, width, depth, rolls in (("d", 24, 20, 3), ("g", 32, 24, 4)):
        layout = generated("jungle", seed, width=width, depth=depth, rolls=rolls)
        answer = edit(layout)
        rules = [sorted(each["rule"] for each in board["deviations"]) for board in (layout, answer["layout"])]
        assert (answer["changed"], rules[1]) == ([], rules[0])
        seen.update(rules[0])
    assert {"no-room", "trail-length", "trail-waived"} <= seen


def test_the_legend_is_of_the_edited_board():
    after = edit(TWO_PATCHES, add("boulders"), remove("p1"), remove("p2"))["layout"]
    assert [entry["kind"] for entry in after["legend"]] == ["boulders"]


def test_a_trail_can_be_rerolled_or_removed_but_not_dragged():
    assert edit(CATACHAN, reroll("t7"))["changed"] == ["t7"]
    assert "t7" not in things(edit(CATACHAN, remove("t7"))["layout"])
    assert refused(CATACHAN, remove("t2"))[0]["rule"] == "trail-count"
    assert refused(CATACHAN, move("t7", 1, 1), code="invalid")[0]["where"] == "edits[0].piece"


def test_a_reroll_throws_the_dice_again_and_records_them():
    layout = generated("underway", "x1")
    kinds = set()
    for seed in "abcdef":
        after = edit(layout, reroll("p2", seed=seed))["layout"]
        piece = things(after)["p2"]
        roll = after["rolls"][1]
        kinds.add(piece["kind"])
        assert piece["feature"] in roll["entry"]["features"] and sum(roll["dice"]) == roll["total"]
        assert after["rolls"][2:] == layout["rolls"][2:]
    assert len(kinds) > 2
    reshaped = piece_after(TWO_PATCHES, reroll("p1", kind="scree"))
    assert reshaped["outline"] != SCREE["outline"] and shapely.Polygon(reshaped["outline"]).contains(
        shapely.Point(14, 23)
    )


def test_an_added_piece_gets_an_id_its_parts_its_trails_and_the_callers_data():
    answer = edit(
        position("jungle"), add("settlement", at=[36, 24], trails=3, **{"x-model": "huts"}), add("cleared-ground")
    )
    after = things(answer["layout"])
    assert answer["changed"] == ["p1", "p2", "t1", "t2", "t3"]
    assert (after["p1"]["x-model"], after["p2"]["anchor"], len(after["p1"]["parts"]) > 1) == ("huts", "p1", True)
    assert piece_after(answer["layout"], move("p1", 1, 1), reroll("p1"))["x-model"] == "huts"


def test_an_added_line_reaches_its_edges_or_passes_its_point():
    drawn = piece_after(position("jungle"), add("stream", path=[[30, 10], [30, 40]]))
    assert (drawn["path"], [crossing["kind"] for crossing in drawn["crossings"]]) == ([[30, 0], [30, 48]], ["ford"])
    sited = piece_after(position("jungle"), add("road", at=[20, 20], piece="highway"), named="highway")
    assert shapely.LineString(sited["path"]).distance(shapely.Point(20, 20)) < 1


@pytest.mark.parametrize(
    ("bad", "rule", "where"),
    [
        (move("p9", 1, 1), "unknown-id", "edits[0].piece"),
        (add("scre"), "unknown-kind", "edits[0].kind"),
        (add("scree", piece="p1"), "duplicate-id", "edits[0].piece"),
        (add("scree", path=[[0, 0], [9, 9]]), "invalid-field", "edits[0].path"),
        (add("scree", outline=[[n, n * n % 7] for n in range(501)]), "limit", "edits[0]"),
    ],
)
def test_an_edit_that_makes_no_sense_is_named(bad, rule, where):
    (fault,) = refused(TWO_PATCHES, bad, code="invalid")
    assert (fault["rule"], fault["where"]) == (rule, where)


def test_twins_follow_every_edit():
    layout = generated("jungle", "v1", symmetry="rotational")
    for each in (move("p1", 1, 1), turn("p2m", 10), reroll("p3"), add("clearing"), remove("p1m")):
        layout = edit(layout, *accepted(layout, [each]))["layout"]
        for group, field in (("pieces", "outline"), ("trails", "path")):
            drawn = [thing[field] for thing in layout[group] if thing.get("kind") != "cleared-ground"]
            assert sorted(drawn) == sorted(mirrored(layout, points) for points in drawn), each
    assert not {"p1", "p1m"} & set(things(layout))


def test_a_quota_holds_but_a_board_can_be_built_up_to_it():
    corners = [(3, 8), (27, 8), (3, 26), (27, 26)]
    obstacles = [area("obstacle", box(x, y, x + 3, y + 1)) for x, y in corners]
    layout = deathburgh(*obstacles[:3])
    short = edit(layout, move("p1", 1, 0))["layout"]
    assert {each["rule"] for each in short["deviations"]} == {"kind-count", "empty-quarter"}
    whole = edit(short, add("obstacle", outline=obstacles[3]["outline"]), add("impassable", at=[26, 18]))["layout"]
    assert whole["deviations"] == []
    assert "piece-count" in [fault["rule"] for fault in refused(whole, remove("p5"))]
    assert refused(whole, move("p1", 0, 12))[0]["rule"] == "empty-quarter"
    on_an_objective = whole | {"objectives": points([10, 18])}
    assert refused(on_an_objective, move("p5", -16, 0))[0]["rule"] == "objective"


def test_the_measures_are_taken_anew_for_all_that_a_board_was_made_for():
    layout = generated("ruins", "a", scenario="long-edges,corners")
    after = edit(layout, remove("p1"))["layout"]
    verdict = call("checkLayout", layout=after)
    assert (after["play"], after["fairness"]) == (verdict["play"], verdict["fairness"])
    assert after["fairness"] != layout["fairness"] and len(after["play"]["otherScenarios"]) == 1
    assert [each["rule"] for each in after["deviations"]] == ["kind-count"]
    assert edit(after, add(things(layout)["p1"]["kind"]))["layout"]["deviations"] == []
    assert edit(CATACHAN, remove("p6"))["layout"]["jungleCover"] > CATACHAN["jungleCover"]


def test_ids_match_in_any_letter_case_unless_that_is_in_doubt():
    edits = [move("P1", 1, 0), add("boulders", piece="Rocks", at=[50, 10]), move("ROCKS", 1, 0)]
    assert edit(TWO_PATCHES, *edits)["changed"] == ["p1", "Rocks"]
    namesakes = position("underway", SCREE | {"id": "ab"}, OTHER_SCREE | {"id": "AB"})
    assert edit(namesakes, remove("AB"))["changed"] == ["AB"]
    assert refused(namesakes, remove("Ab"), code="invalid")[0]["rule"] == "unknown-id"
    kept = call("layout", theme="jungle", seed="b", keep="P3", keepFrom=CATACHAN["link"])
    assert things(kept)["p3"]["outline"] == things(CATACHAN)["p3"]["outline"]


@pytest.mark.parametrize(
    ("layout", "wrong", "where", "words"),
    [
        (TWO_PATCHES, add("pillars", variant="borken"), "edits[0].variant", "Did you mean broken"),
        (TWO_PATCHES, add("scree", variant="broken"), "edits[0].variant", "has no variants"),
        (CATACHAN, reroll("t1", kind="clearing"), "edits[0].kind", "is a trail"),
    ],
)
def test_a_field_that_cannot_be_met_is_named(layout, wrong, where, words):
    (fault,) = refused(layout, wrong, code="invalid")
    assert fault["where"] == where
    assert words in fault["message"]


def test_a_piece_that_is_dropped_far_off_the_board_still_gets_a_nearest_place():
    edits = [add("clearing", at=[900, 900])]
    assert "p7" in edit(CATACHAN, *amended(edits, refused(CATACHAN, *edits)))["changed"]
