import json
import os
import subprocess
import sys

import pytest

from tests.clients import Game
from tests.promises import digests


@pytest.mark.parametrize("file", digests.DIGEST_FILES, ids=lambda file: file.parent.name)
def test_every_released_link_gives_the_same_dice_and_geometry(file):
    assert digests.broken(files=[file]) == []


def test_a_digest_ignores_new_fields_and_wording_but_no_other_change():
    then = {"pieces": [{"name": "Hill", "outline": [[1, 2]]}], "play": {"clearLines": 0.5}}
    paths = set(digests.frozen_paths(then))
    grown = {"pieces": [{"name": "Mound", "outline": [[1, 2]], "play": 1}], "play": {"clearLines": 0.5, "outline": 1}}
    assert digests.at_paths(grown, paths) == {"pieces": [{"outline": [[1, 2]]}], "play": {"clearLines": 0.5}}
    assert digests.at_paths(then | {"play": {}}, paths) != digests.at_paths(then, paths)


@pytest.mark.parametrize(
    "played",
    digests.recorded("finishes", "games"),
    ids=lambda played: f"{played['options']['theme']}-{played['phase']}",
)
def test_a_finish_in_mid_game_gives_the_released_board(rest, played):
    game = Game(rest, seed=played["seed"], **played["options"])
    for seat, action in played["actions"]:
        game.send(action, seat)
    assert game.state["phase"] == played["phase"]
    game.act("finish", 1)
    game.act("finish", 2)
    # The link holds the session's id, which is new each time.
    layout = game.state["layout"] | {"link": None}
    assert digests.digest(digests.only(layout, digests.FROZEN.__contains__)) == played["digest"]


@pytest.mark.parametrize(("hash_seed", "step"), [("0", "11"), ("4242", "13")])
def test_under_any_hash_seed(hash_seed, step):
    run = subprocess.run(
        [sys.executable, digests.__file__, step], env=os.environ | {"PYTHONHASHSEED": hash_seed}, capture_output=True
    )
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("release", digests.RELEASES, ids=lambda folder: folder.name)
def test_no_released_pack_has_changed(release):
    packs = json.loads((release / "digests.json").read_text())["packs"]
    changed = [name for name, version, frozen in packs if digests.pack_digest(name, version) != frozen]
    assert changed == [], "Put the change in a copy of the pack with a higher version."
