"""Heights, footprints and other models. Each viewer looks east along y = 20, from x = 10 to x = 40."""

import pytest

from tests.boards import area, box, position, strip


def look(api, layout, to=(40, 20), **more):
    return api("sight", layout=layout, **{"from": [10, 20], "to": to}, **more)


def across(kind, left, right, **more):
    return area(kind, box(left, 15, right, 25), **more)


def ridge_and_hut(ridge, hut):
    return position("countryside", across("hill", 5, 15, **ridge), across("building", 18, 20, **hut))


def test_a_viewer_on_a_high_ridge_sees_over_a_low_hut(api):
    assert look(api, ridge_and_hut({}, {}))["sight"] == "blocked"
    ruling = look(api, ridge_and_hut({"height": 6}, {"height": 3}))
    assert (ruling["sight"], [(reason["rule"], reason["basis"]) for reason in ruling["reasons"]]) == (
        "clear",
        [("height", "ruling")],
    )


def test_with_the_first_packs_a_height_of_a_piece_alone_changes_nothing(api):
    """Version 1.0 took that field, and ruled that the piece blocks sight and hides an ambush."""
    layout = position("deathburgh", across("impassable", 20, 26, height=0.5))
    released = look(api, layout)
    assert (released["sight"], released["ambush"]) == ("blocked", True)
    assert look(api, layout, model={"height": 1})["sight"] == "clear"
    assert look(api, layout | {"packVersion": 2})["sight"] == "clear"


@pytest.mark.parametrize(("x", "height", "sight"), [(24.9, 1, "blocked"), (25.1, 1, "clear"), (21, 3.1, "clear")])
def test_dead_ground_lies_behind_the_hut(rest, x, height, sight):
    """From 7 up, the line to a model of 1 falls 4 in over the 10 in to the far eaves, and so 6 in over 15."""
    assert look(rest, ridge_and_hut({"height": 6}, {"height": 3}), (x, 20), target={"height": height})["sight"] == sight


@pytest.mark.parametrize(
    ("theme", "piece", "height", "sight"),
    [
        ("fungal-forest", across("low-hill", 20, 26), 1, "blocked"),
        ("fungal-forest", across("low-hill", 20, 26), 1.5, "clear"),
        ("fungal-forest", across("toadstools", 20, 26), 3, "blocked"),
        ("fungal-forest", across("toadstools", 20, 26), 5, "clear"),
        ("fungal-forest", across("toadstools", 20, 26, height=2), 3, "clear"),
        ("living-cavern", strip("rock-wall", [[20, 5], [20, 35]], 2), 100, "blocked"),
        ("ruins", across("small-ruin", 20, 26), 4, "blocked"),
        ("ruins", across("small-ruin", 20, 26), 6, "clear"),
        ("jungle", across("clearing", 5, 45, height=2, parts=[across("building", 20, 22)]), 2.5, "clear"),
        ("jungle", across("clearing", 5, 15), 50, "unspecified"),
    ],
)
def test_models_of_one_height_see_each_other_over_what_is_lower(rest, theme, piece, height, sight):
    assert look(rest, position(theme, piece), model={"height": height}, target={"height": height})["sight"] == sight


def test_heights_settle_whether_one_hill_is_seen_over_from_another(rest):
    def between(**middle):
        return position("countryside", across("hill", 5, 15), across("hill", 20, 25, **middle), across("hill", 35, 45))

    assert [look(rest, between(**middle))["sight"] for middle in ({}, {"height": 2}, {"height": 5})] == [
        "unspecified",
        "clear",
        "blocked",
    ]


def test_another_model_blocks_sight_unless_it_is_seen_over(api):
    models = [{"id": "troll", "at": [25, 20], "footprint": {"diameter": 2}}]
    blocker = look(api, position("underway"), models=models)["blockedBy"]
    assert (blocker["piece"], blocker["kind"], blocker["at"]) == ("troll", "model", [24, 20])
    assert look(api, position("underway"), models=models, target={"height": 4})["sight"] == "clear"
    on_a_hill = position("countryside", across("hill", 22, 28, height=1))
    tall = {"model": {"height": 1.5}, "target": {"height": 1.5}}
    assert [look(api, on_a_hill, models=others, **tall)["sight"] for others in ([], models)] == ["clear", "blocked"]


def test_any_part_of_a_footprint_sees_and_is_seen(api):
    """The pillar hides 0.5 in to each side of the line at half the distance, and so 1 in at either end."""
    layout = position("deathburgh", area("impassable", box(25, 19.5, 26, 20.5)))
    for role in ("model", "target"):
        small, large = (look(api, layout, **{role: {"footprint": {"diameter": inches}}}) for inches in (1.5, 3))
        assert (small["sight"], large["sight"], large["distance"]) == ("blocked", "clear", 28.5)
        start, end = large["line"]
        assert api("sight", layout=layout, **{"from": start, "to": end})["sight"] == "clear"


def test_a_regiment_is_seen_through_a_slit_and_has_any_cover_that_it_overlaps(rest):
    walls = [area("building", box(25, 5, 26, 20.4)), area("building", box(25, 20.7, 26, 35))]
    layout = position("countryside", *walls, area("field", box(35, 22, 45, 30)))
    ruling = look(rest, layout, target={"footprint": {"width": 6, "depth": 1, "facing": 270}})
    assert (ruling["sight"], ruling["cover"], ruling["distance"]) == ("clear", "soft", 29.5)


@pytest.mark.parametrize(
    ("pieces", "more", "cover"),
    [
        ([across("wall", 30, 31)], {"coverBetween": False}, "none"),
        ([across("wall", 30, 31)], {}, "hard"),
        ([across("field", 20, 25)], {}, "soft"),
        ([across("wall", 30, 31), across("field", 35, 45)], {}, "hard"),
        ([across("wall", 10.5, 11.5)], {}, "none"),
        ([across("field", 5, 25)], {}, "none"),
        ([across("wall", 20, 21)], {"model": {"height": 6}}, "none"),
        ([across("wall", 38, 39)], {"model": {"height": 6}}, "hard"),
    ],
)
def test_cover_from_what_lies_between(api, pieces, more, cover):
    assert look(api, position("countryside", *pieces), **{"coverBetween": True, **more})["cover"] == cover
