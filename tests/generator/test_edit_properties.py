"""Whatever a user does, on any board: it is legal, all else stays, and the nearest edit is accepted."""

import random

import pytest

from tests.boards import LIBRARY
from tests.editing import EDIT_TYPES, random_edit
from tests.generator.editor import accepted, call, edit, generated, things

THEMES = list(LIBRARY.catalogue(2).book.themes)
BOARDS = [(theme, {"generator": 1}) for theme in LIBRARY.catalogue(1).book.themes]
BOARDS += [(theme, {"generator": 2, "symmetry": "rotational"}) for theme in THEMES[::2]]
BOARDS += [(theme, {"generator": 2, "scenario": "diagonal"}) for theme in THEMES[1::2]]
DRAGS = 4


@pytest.mark.parametrize(("theme", "options"), BOARDS, ids=str)
def test_a_run_of_random_edits(theme, options):
    luck = random.Random(f"{theme} {options}")
    layout = generated(theme, "edits", **options)
    kinds = LIBRARY.catalogue(layout["packVersion"]).rules(theme).piece_kinds
    for sort in ["move"] * DRAGS + list(EDIT_TYPES):
        wanted = [
            random_edit(layout, kinds, luck, sort) for _ in range(luck.choice([1, 1, 2]) if sort == "move" else 1)
        ]
        edits = accepted(layout, wanted)
        if edits is None:
            assert sort not in ("move", "turn"), wanted
            continue
        answer = edit(layout, *edits)
        before = things(layout)
        after = things(answer["layout"])
        differing = {name for name in before | after if before.get(name) != after.get(name)}
        assert sorted(answer["changed"]) == sorted(differing)
        assert _areas(layout, differing) <= _may_move(layout, edits), edits
        layout = answer["layout"]


def _areas(layout, ids):
    """Those of the pieces that hang on no other, and carry no bridge."""
    return {piece["id"] for piece in layout["pieces"] if piece["id"] in ids and not (piece["path"] or piece["anchor"])}


def _may_move(layout, edits):
    named = {each["piece"] for each in edits if "piece" in each}
    named |= {piece["anchor"] for piece in layout["pieces"] if piece["id"] in named and not piece["path"]}
    return {name.removesuffix("m") + suffix for name in named if name for suffix in ("", "m")}


@pytest.mark.parametrize("theme", ["jungle", "underway", "deathburgh", "ruins"])
def test_the_nearest_move_is_accepted_and_no_farther_than_staying_put(theme):
    luck = random.Random(theme)
    layout = generated(theme, "nearest")
    amendments = 0
    for piece in luck.choices(layout["pieces"], k=10):
        by = [luck.randint(-30, 30), luck.randint(-20, 20)]
        (nearest,) = accepted(layout, [{"type": "move", "piece": piece["id"], "by": by}])
        edit(layout, nearest)
        assert abs(complex(*nearest["by"]) - complex(*by)) <= abs(complex(*by))
        amendments += nearest["by"] not in (by, [0, 0])
    assert amendments >= 4


def test_the_same_edits_give_the_same_board_in_another_process(api):
    layout = generated("jungle", "catachan")
    edits = [
        {"type": "move", "piece": "p3", "by": [-8, 6]},
        {"type": "reroll", "piece": "p6"},
        {"type": "add", "kind": "hill"},
    ]
    here = call("editLayout", layout=layout, edits=edits)
    there = api("editLayout", parameters={"theme": "jungle", "seed": "catachan"}, edits=edits)
    assert there["changed"] == here["changed"]
    for field in ("outline", "path"):
        drawn = [{name: thing.get(field) for name, thing in things(each["layout"]).items()} for each in (here, there)]
        assert drawn[0] == drawn[1]
