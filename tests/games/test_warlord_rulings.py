import pytest

from tests.clients import Refused


def army(*characters):
    return {
        "type": "starting-army",
        "characters": [{"level": level, "rank": rank, "added": added} for level, rank, added in characters],
    }


REACT = {"type": "react", "targetSpent": True}
NO = {"allowed": False}
CASES = [
    (1, {"type": "advance", "rankWidth": 4}, {}),
    (1, {"type": "advance", "rankWidth": 5}, NO),
    (1, {"type": "play", "rankWidth": 5}, NO),
    (1, army(*[(1, 1, False)] * 6), NO),
    (2, {"type": "move", "steed": True}, NO),
    (2, {"type": "move"}, {"ranks": 1}),
    (3, {"type": "strike", "kind": "ranged", "bonus": 4}, {"bonus": 3}),
    (3, {"type": "strike", "bonus": 4}, {"bonus": 4}),
    (4, {"type": "move"}, {"ranks": 2}),
    (4, {"type": "move", "ranks": 2}, {"ranks": 3}),
    (5, {"type": "play", "playedThisTurn": 1}, {}),
    (5, {"type": "play", "playedThisTurn": 2}, NO),
    (5, army(*[(1, 1, False)] * 3, *[(2, 2, False)] * 2), {}),
    (6, {"type": "check", "bonus": 3}, {"bonus": 5}),
    (7, REACT | {"natural": 19, "wounds": 2}, {"natural": 19, "wounds": 3}),
    (7, REACT | {"used": True}, NO),
    (7, REACT | {"targetSpent": False}, NO),
    (7, REACT | {"kind": "ranged"}, NO),
    (8, {"type": "text"}, {"text": "blank"}),
    (8, {"type": "text", "warlord": True}, {"text": "whole"}),
    (8, {"type": "text", "factionalAlignment": True}, {"text": "alignment"}),
    (9, army((1, 1, True), (1, 1, True), (2, 2, True)), {}),
    (9, army((2, 2, True), (2, 2, True)), NO),
    (10, army((3, 3, False)), {}),
    (10, army((3, 2, False)), NO),
    (10, army((3, 3, False), (3, 3, False)), NO),
    (11, {"type": "strike", "wounds": 3}, {"wounds": 1}),
    (11, {"type": "strike", "kind": "spell", "wounds": 3}, {"wounds": 3}),
    (12, REACT, NO),
    (15, army((3, 3, False)), NO),
    (15, army((1, 1, True)), NO),
    (20, {"type": "play", "rankWidth": 9, "playedThisTurn": 9}, {}),
]


@pytest.mark.parametrize(("roll", "act", "expected"), CASES)
def test_each_terrain(api, roll, act, expected):
    ruling = api("warlord", roll=roll, act=act)
    assert ruling | {"allowed": True} | expected == ruling
    assert ruling["reasons"]


def test_a_terrain_can_be_named(api):
    assert api("warlord", terrain="uh oh...", act={"type": "check"})["terrain"]["min"] == 11
    with pytest.raises(Refused, match="Did you mean dwarven-caves"):
        api("warlord", terrain="Dwarf Caves", act={"type": "check"})
