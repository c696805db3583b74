import json
import os
import subprocess
import sys

import pytest

from tests.promises import digests


def test_every_released_link_gives_the_same_dice_and_geometry():
    assert digests.broken() == []


@pytest.mark.parametrize(("hash_seed", "step"), [("0", "5"), ("4242", "7")])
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
