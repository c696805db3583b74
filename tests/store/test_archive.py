"""How long saved things live, and what becomes of them when the store is old, full or newer than the service."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from tabletopo.faults import Refusal
from tabletopo.saved.archive import Archive
from tabletopo.saved_ids import Stored
from tabletopo.sessions.quota import BLOCK, account_of
from tabletopo.settings import Settings
from tests.clients import Refused, Rest
from tests.promises.digests import RECORDS
from tests.servers import ROOT, Redis, Server, eventually
from tests.store.rigs import add_user, play

SECOND = 1 / (24 * 60 * 60)
"""In days."""


def test_a_file_of_the_first_release_takes_boards(tmp_path):
    stored = json.loads((RECORDS / "v1/sqlite.json").read_text())
    with closing(sqlite3.connect(tmp_path / "sessions.sqlite3")) as db:
        db.executescript("\n".join(stored["commands"]))

    async def scenario(one, other):
        saved_id = await Archive(one, Settings()).save(Stored.BOARD, b"a board", "")
        assert await Archive(other, Settings()).fetch(Stored.BOARD, saved_id, "id") == b"a board"
        for each in stored["sessions"]:
            assert (await other.read(each["session"]["id"])).length == each["session"]["version"]

    play(scenario, {"data_dir": tmp_path}, {"data_dir": tmp_path})


def test_a_later_format_is_not_misread(tmp_path):
    async def scenario(store):
        await store.put_document("pack:later", b'{"format":2}\nnew', 60)
        with pytest.raises(Refusal, match="saved by a later release"):
            await Archive(store, Settings()).fetch(Stored.PACK, "later", "id")

    play(scenario, {"data_dir": tmp_path})


def test_a_redis_that_takes_no_writes_still_gives_what_is_saved(tmp_path):
    async def scenario(store):
        saved_id = await Archive(store, Settings()).save(Stored.PACK, b"old", "")
        redis.command("CONFIG", "SET", "min-replicas-to-write", 1)
        archive = Archive(store, Settings())
        assert await archive.fetch(Stored.PACK, saved_id, "id") == b"old"
        with pytest.raises(Refusal, match="too few replicas"):
            await archive.save(Stored.PACK, b"new", "")

    with Redis(tmp_path) as redis:
        play(scenario, {"redis_url": redis.url})


def test_a_use_renews_the_hold_on_the_quota_of_whoever_saved_it(tmp_path):
    async def scenario(store):
        saved_id = await Archive(store, Settings(saved_days=SECOND)).save(Stored.PACK, b"a", "saver")
        await Archive(store, Settings()).fetch(Stored.PACK, saved_id, "id")
        await asyncio.sleep(1.2)
        assert not await store.hold(account_of("saver"), "a session", 1000, 60, most=2000)

    play(scenario, {"data_dir": tmp_path})


def test_what_one_address_saves_twice_at_once_still_counts_against_it(tmp_path):
    async def scenario(store):
        archive = Archive(store, Settings())
        await asyncio.gather(*(archive.save(Stored.PACK, b"a", "saver") for _ in range(2)))
        assert not await store.hold(account_of("saver"), "a session", 1000, 60, most=2000)

    play(scenario, {"data_dir": tmp_path})


def test_a_board_and_its_pack_live_on_while_even_a_kept_answer_is_used(tmp_path, redis_server):
    def expiry_of(sort, saved_id):
        return redis_server.command("PEXPIRETIME", f"tabletopo:{{{sort}:{saved_id}}}:document")

    pack = (ROOT / "docs/examples/desert.yaml").read_text()
    with Server(tmp_path, redis_url=add_user(redis_server, "saving"), saved_days=f"{4 * SECOND:.9f}") as server:
        rest = Rest(server.http)
        unused = rest("savePack", pack=pack + "# Another.")["id"]
        board = rest("saveBoard", parameters={"theme": "desert", "seed": "s", "rolls": 1}, pack=pack)["id"]
        pack_id = rest("board", id=board)["packId"]

        def is_the_unused_pack_gone():
            server.http.get(f"/v1/boards/{board}").raise_for_status()
            return expiry_of("pack", unused) < 0

        rest("checkLayout", board=board)
        board_expiry, pack_expiry = expiry_of("board", board), expiry_of("pack", pack_id)
        eventually(lambda: rest("checkLayout", board=board) and expiry_of("board", board) > board_expiry)
        eventually(lambda: rest("checkLayout", board=board) and expiry_of("pack", pack_id) > pack_expiry)
        eventually(is_the_unused_pack_gone)
        with pytest.raises(Refused, match="may have expired"):
            rest("pack", id=unused)
        assert rest("checkLayout", board=board)["legal"]


def test_saving_fills_a_share_of_the_first_savers_quota_and_leaves_room_for_a_session(tmp_path):
    def post(path, address, **body):
        return server.http.post(path, json=body, headers={"X-Forwarded-For": address})

    def board_with(note):
        piece = {"id": "p1", "kind": "scree", "outline": [[20, 20], [28, 20], [28, 26]], "x-note": note}
        return {"theme": "underway", "board": {"width": 48, "depth": 48}, "pieces": [piece]}

    quota = 4 * BLOCK
    # With the 1,000 bytes of its records, it leaves less room in three quarters of the quota than any board needs.
    pack = "id: big\nname: Big\n#".ljust(3 * BLOCK - 2000)
    with Server(tmp_path, quota=quota, trusted_proxies="127.0.0.1") as server:
        assert post("/v1/packs", "192.0.2.1", pack=pack).status_code == 201
        refused = post("/v1/boards", "192.0.2.1", layout=board_with("a")).json()
        assert (refused["status"], refused["code"], refused["faults"][0]["limit"]) == (403, "over-quota", 3 * BLOCK)
        assert post("/v1/sessions", "192.0.2.1", procedure="toxic-river").status_code == 201

        assert post("/v1/packs", "192.0.2.2", pack=pack).status_code == 201
        assert post("/v1/boards", "192.0.2.2", layout=board_with("a")).status_code == 201
        assert post("/v1/boards", "192.0.2.1", layout=board_with("a")).status_code == 201
        assert post("/v1/boards", "192.0.2.1", layout=board_with("b")).status_code == 403
