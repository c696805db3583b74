import json
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.clients import Rest
from tests.promises.compatibility import differences
from tests.promises.digests import RELEASES
from tests.servers import ROOT, Redis, Server


def assert_serves_as_a_board(rest, session):
    """One of them was made with the desert pack, whose text the session does not hold."""
    layout = session["state"]["layout"]
    pack = (ROOT / "docs/examples/desert.yaml").read_text() if layout["theme"] == "desert" else None
    line = {"from": [1, 1], "to": [layout["board"]["width"] - 1, layout["board"]["depth"] - 1]}
    assert rest("sight", session=session["id"], **line) == rest("sight", layout=layout, pack=pack, **line)
    saved = rest("saveBoard", session=session["id"])["id"]
    assert rest("board", id=saved)["pieces"] == layout["pieces"]
    assert rest("checkLayout", board=saved) == rest("checkLayout", session=session["id"])


@pytest.mark.parametrize("store", ["redis", "sqlite"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_session_opens_and_plays_on(tmp_path, release, store):
    stored, settings = json.loads((release / f"{store}.json").read_text()), {}
    with ExitStack() as stack:
        if store == "redis":
            settings["redis_url"] = (redis := stack.enter_context(Redis(tmp_path / "redis"))).url
            for command in stored["commands"]:
                redis.command(*command)
        else:
            with closing(sqlite3.connect(tmp_path / "sessions.sqlite3")) as db:
                db.executescript("\n".join(stored["commands"]))
        rest = Rest(stack.enter_context(Server(tmp_path, **settings)).http)
        for operation, then, saved_id in stored.get("saved", ()):
            assert list(differences(then, rest(operation, id=saved_id))) == []
        for tokens, then in (each.values() for each in stored["sessions"]):
            now = rest("session", id=then["id"])
            assert list(differences(then, now)) == []
            assert len(rest("sessionEvents", id=now["id"])) == then["version"]
            if then["procedure"] == "terrain-setup":
                assert_serves_as_a_board(rest, now)
            if (then["procedure"], then["status"]) == ("warlord-terrain", "active"):
                assert (
                    rest(
                        "act",
                        id=now["id"],
                        token=tokens["2"],
                        requestId="kept",
                        action={"type": "lock", "deckHash": "abc"},
                    )
                    == now
                )
            while now["status"] == "active":
                choice, version = now["choices"][0], now["version"]
                fields = {"requestId": f"later-{version}", "expectedVersion": version, "action": choice["action"]}
                now = rest("act", id=now["id"], token=tokens[str(choice["seat"])], **fields)
            assert now["seed"]
    assert len({(each["session"]["procedure"], each["session"]["status"]) for each in stored["sessions"]}) == 6
