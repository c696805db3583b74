import json
from hashlib import sha256

import pytest

from tests.clients import Game, Refused


def test_the_terrain_is_rolled_only_after_the_last_lock(api):
    game = Game(api, "warlord-terrain", seats=3)
    game.send({"type": "lock", "deckHash": "abc"}, 3, expectedVersion=None)
    with pytest.raises(Refused, match="not-your-turn"):
        game.act("lock", 3)
    game.send({"type": "lock"}, 1, expectedVersion=1)
    with pytest.raises(Refused, match="dry run"):
        game.send({"type": "lock"}, 2, dryRun=True)
    before = json.dumps([api("session", id=game.id), api("sessionEvents", id=game.id)])
    assert (game.state["terrain"], game.now["waitingFor"]) == (None, [2])
    seed = game.act("lock", 2)["seed"]
    assert seed not in before
    assert game.now["commitment"] == sha256(b"tabletopo/commit/1\0" + seed.encode()).hexdigest()
    assert game.state["terrain"] == api("rolls", table="warlord-terrain", seed=seed)["rolls"][0]
    assert [deck["deckHash"] for deck in game.state["decks"]] == [None, None, "abc"]


def test_nothing_before_the_reveal_hangs_on_the_terrain(rest):
    def public(seed):
        game = Game(rest, "warlord-terrain", seed=seed)
        shown = game.act("lock", 1)
        return {key: value for key, value in shown.items() if key not in ("id", "commitment", "expiresAt")}

    assert public("42") == public("0")  # They roll 20 and 17.


@pytest.mark.parametrize("seats", [1, 9])
def test_two_to_eight_seats(api, seats):
    with pytest.raises(Refused, match="seats"):
        Game(api, "warlord-terrain", seats=seats)
