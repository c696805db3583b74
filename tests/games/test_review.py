"""With `review`, a full board waits for both players, so its last placement can be undone."""

import json

import pytest

from tests.clients import Game, Refused

SEED = "a-seed-to-keep-hidden"


def filled(api, **options):
    game = Game(api, seed=SEED, **options)
    while game.state["phase"] not in ("review", "done"):
        game.take_first()
    return game


@pytest.mark.parametrize(
    "options",
    [
        {"theme": "jungle", "rolls": 2, "generator": 1},
        {"theme": "jungle", "rolls": 2, "generator": 2},
        {"theme": "deathburgh", "rolls": 5, "scenario": "control-points"},
    ],
)
def test_a_reviewed_board_is_the_one_that_would_have_stood_anyway(rest, http, options):
    game = filled(rest, review=True, **options)
    assert (game.now["status"], game.now["waitingFor"]) == ("active", [1, 2])
    assert SEED not in json.dumps([game.now, http.get(f"/v1/sessions/{game.id}/layout").json()])
    shown = game.state["layout"]
    accepted = game.play_out()["state"]["layout"]
    assert accepted["seed"] == SEED
    unreviewed = filled(rest, **options).state["layout"]
    for field in ("pieces", "trails", "objectives", "deviations", "play"):
        assert shown[field] == accepted[field] == unreviewed[field]


def test_the_last_placement_is_undone_by_its_own_seat_alone(api):
    game = Game(api, theme="jungle", rolls=1, handDice=True, review=True)
    game.act("roll", dice=[4, 4])
    game.act("place", at=[20, 20])
    for seat, sort in ((2, "undo"), (1, "roll"), (2, "skip")):
        with pytest.raises(Refused):
            game.act(sort, seat)
    game.act("undo", 1)
    assert (game.state["phase"], game.state["layout"]["pieces"]) == ("place", [])
    game.act("place", at=[50, 20])
    assert game.act("finish", 2)["status"] == "active"
    assert game.act("finish", 1)["status"] == "finished"


def test_a_board_that_the_server_finishes_needs_no_review(rest):
    game = Game(rest, theme="jungle", rolls=2, review=True)
    game.act("finish", 1)
    assert game.act("finish", 2)["state"]["phase"] == "done"
