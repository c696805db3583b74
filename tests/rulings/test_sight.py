import pytest

from tests.boards import area, box, circle, position


def look(api, layout, start=(10, 20), end=(30, 20), **more):
    return api("sight", layout=layout, **{"from": start, "to": end}, **more)


def across(kind, left, right, **more):
    return area(kind, box(left, 17, right, 23), **more)


@pytest.mark.parametrize(
    ("theme", "piece", "sight", "at", "cover"),
    [
        ("fungal-forest", across("toadstools", 15, 17), "clear", None, "none"),
        ("fungal-forest", across("toadstools", 15, 18), "blocked", 17, "none"),
        ("fungal-forest", across("stalagmites", 29, 35), "clear", None, "soft"),
        ("fungal-forest", across("boulders", 22, 33), "clear", None, "hard"),
        ("fungal-forest", across("low-hill", 15, 22), "blocked", 15, "none"),
        ("fungal-forest", across("low-hill", 5, 15), "clear", None, "none"),
        ("putrid-pit", across("stalagmites", 15, 22), "unspecified", None, "none"),
        (
            "underway",
            across("pillars", 15, 22, variant="intact", parts=[area("column", circle(18, 20, 2))]),
            "blocked",
            17,
            "none",
        ),
        ("deathburgh", across("obstacle", 15, 17), "clear", None, "none"),
    ],
)
def test_what_blocks_and_what_covers(api, theme, piece, sight, at, cover):
    ruling = look(api, position(theme, piece))
    assert (ruling["sight"], ruling["blockedBy"] and ruling["blockedBy"]["at"][0], ruling["cover"]) == (
        sight,
        at,
        cover,
    )
    assert not ruling["ambush"]


def test_a_model_behind_impassable_terrain_can_ambush(api):
    ruling = look(api, position("deathburgh", across("impassable", 15, 20)))
    assert (ruling["sight"], ruling["blockedBy"]["piece"], ruling["ambush"]) == ("blocked", "p1", True)


@pytest.mark.parametrize(("height", "agreed", "takes"), [(1.5, False, True), (1, False, False), (1, True, True)])
def test_take_cover_needs_more_than_an_inch_or_agreement(api, height, agreed, takes):
    layout = position("deathburgh", across("difficult", 28, 33, height=height))
    assert look(api, layout, agreedCover=agreed)["takeCover"] is takes


@pytest.mark.parametrize(
    ("pockets", "to_hit"), [([(8, 12)], -1), ([(28, 32)], -1), ([(8, 12), (28, 32)], -1), ([(15, 20)], 0)]
)
def test_gas_hinders_a_shot_in_or_out_once(rest, pockets, to_hit):
    assert look(rest, position("putrid-pit", *(across("gas-pocket", *pocket) for pocket in pockets)))["toHit"] == to_hit


def test_a_trail_is_seen_along_but_not_from_a_hill(api):
    layout = position(
        "jungle", across("barren-hill", 4, 12), trails=[{"from": "p1", "to": "east", "path": [[12, 20], [72, 20]]}]
    )
    assert look(api, layout, start=(14, 20))["sight"] == "clear"
    assert look(api, layout)["blockedBy"]["piece"] == "t1"


def test_the_caller_supplies_the_depth_of_sight_in_jungle(api):
    assert look(api, position("jungle"))["reasons"][0]["basis"] == "unspecified"
    sights = [look(api, position("jungle"), **depth)["sight"] for depth in ({}, {"sightDepth": 6}, {"sightDepth": 20})]
    assert sights == ["unspecified", "blocked", "clear"]


def test_a_point_sees_itself(rest):
    assert look(rest, position("deathburgh"), end=(10, 20))["sight"] == "clear"
