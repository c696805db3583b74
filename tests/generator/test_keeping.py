"""`keep`: some pieces stay put, and the rest are made anew."""

import random
from collections import Counter

import pytest

from tests.boards import LIBRARY, area, box
from tests.generator.editor import call, faults_of, generated, mirrored, things, unexcused

SCREE = {"id": "mine", **area("scree", box(10, 20, 18, 26))}


def outlines(layout):
    return {piece["id"]: piece["outline"] for piece in layout["pieces"]}


@pytest.mark.parametrize("theme", LIBRARY.catalogue(2).book.themes)
def test_the_named_pieces_stay_on_a_legal_board_of_other_dice(theme):
    old = generated(theme, "old")
    kept = random.Random(theme).sample(sorted(outlines(old)), 2)
    new = call("layout", theme=theme, seed="new", keep=kept, keepFrom=old["link"])
    assert unexcused(new) == []
    assert [outlines(new)[name] for name in kept] == [outlines(old)[name] for name in kept]
    assert sum(outline in outlines(old).values() for outline in outlines(new).values()) < len(new["pieces"])
    if LIBRARY.catalogue(2).rules(theme).theme.table:
        assert len(new["rolls"]) == len(old["rolls"])
        for piece in new["pieces"]:
            assert piece["anchor"] or piece["feature"] in new["rolls"][piece["rollIndex"]]["entry"]["features"]


def test_with_the_same_seed_the_same_pieces_are_placed_anew():
    old = generated("countryside", "old")
    new = call("layout", theme="countryside", seed="old", keep="p2, p5", arrangement="b")
    assert {name: piece["kind"] for name, piece in things(new).items()} == {
        name: piece["kind"] for name, piece in things(old).items()
    }
    assert {name for name, outline in outlines(new).items() if outline == outlines(old)[name]} == {"p2", "p5"}
    assert new["rolls"] == old["rolls"]


def test_a_band_brings_the_piece_that_it_surrounds():
    old = generated("jungle", "catachan")
    new = call("layout", theme="jungle", seed="new", keep="p5", keepFrom=old["link"])
    assert (outlines(new)["p3"], things(new)["p5"]["anchor"]) == (outlines(old)["p3"], "p3")


def test_a_roll_gives_way_to_a_piece_that_the_dice_did_not_call_for():
    plain = call("layout", theme="underway", seed="a", generator=2, rolls=1)
    assert plain["pieces"][0]["kind"] != "scree"
    layout = call("layout", theme="underway", seed="a", rolls=1, keep=[SCREE | {"x-shelf": 3}])
    (roll,) = layout["rolls"]
    assert [(piece["id"], piece["x-shelf"]) for piece in layout["pieces"]] == [("mine", 3)]
    assert (roll["rerolls"][0]["dice"], roll["rerolls"][0]["reason"]) == (plain["rolls"][0]["dice"], "keep")


def test_on_a_symmetric_board_a_kept_piece_gets_its_twin():
    layout = call("layout", theme="underway", seed="a", symmetry="rotational", keep=[SCREE])
    assert outlines(layout)["minem"] == mirrored(layout, SCREE["outline"])
    assert unexcused(layout) == []


def test_a_quota_is_shared_out_round_the_kept_pieces():
    mud = [{"id": f"mud{x}", **area("difficult", box(x, 16, x + 4, 20))} for x in (4, 14)]
    layout = call("layout", theme="deathburgh", seed="a", keep=mud)
    counts = Counter(piece["kind"] for piece in layout["pieces"])
    assert counts["obstacle"] > counts["impassable"] > counts["difficult"] == 2
    assert faults_of("layout", theme="deathburgh", seed="a", rolls=5, keep=mud)[0]["rule"] == "quota"


@pytest.mark.parametrize(
    ("fields", "code", "rule"),
    [
        ({"seed": "a", "keep": "p1", "generator": 1}, "invalid", "needs-generator"),
        ({"keep": "p1"}, "invalid", "missing-field"),
        ({"seed": "a", "keep": "p99"}, "invalid", "unknown-id"),
        ({"keepFrom": "/v1/layouts?theme=underway&seed=a"}, "invalid", "missing-field"),
        ({"keep": "p1", "keepFrom": "/v1/layouts?theme=underway"}, "invalid", "invalid-field"),
        ({"keep": "p1", "keepFrom": "/v1/layouts?theme=underway&seed=a&widht=9"}, "invalid", "unknown-field"),
        ({"keep": "p1", "keepFrom": "/v1/layouts?theme=underway&seed=a&generator=latest"}, "invalid", "invalid"),
        ({"keep": [SCREE, SCREE | {"id": "other"}]}, "illegal", "overlap"),
        ({"keep": [SCREE], "depth": 24}, "illegal", "on-board"),
    ],
)
def test_what_cannot_be_kept_is_refused(fields, code, rule):
    assert faults_of("layout", code, theme="underway", **fields)[0]["rule"] == rule


def test_links_lie_only_so_deep_within_one_another():
    link = "/v1/layouts?theme=underway&seed=a"
    for _ in range(6):
        link = "/v1/layouts?theme=underway&seed=a&keep=p1&keepFrom=" + link.replace("%", "%25").replace("&", "%26")
    (fault,) = faults_of("layout", "invalid", theme="underway", keep="p1", keepFrom=link)
    assert (fault["rule"], fault["limit"]) == ("limit", 6)
