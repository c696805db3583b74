"""What a release leaves in a store, and how to put it back."""

import sqlite3
from contextlib import closing

from tests.clients import Game
from tests.promises.recording.seeded import DESERT

FALL = {
    "type": "fall",
    "fighters": [{"name": f"F{n}", "along": 3 * n + 4, "seriouslyInjured": n == 0} for n in range(9)],
}
NEVER = 1e12
"""A time of expiry, in seconds."""


def saved_things(rest):
    """A pack, a board made from it, and an edited board of generator 2."""
    pack_id = rest("savePack", pack=DESERT)["id"]
    sand = rest("layout", theme="desert", seed="saved", packId=pack_id)
    jungle = {"theme": "jungle", "seed": "saved", "scenario": "corners"}
    edited = rest("editLayout", parameters=jungle, edits=[{"type": "remove", "piece": "p1"}])["layout"]
    edited["pieces"][0]["x-shelf"] = {"row": 2}
    boards = [rest("saveBoard", layout=layout)["id"] for layout in (sand, edited)]
    return [["pack", rest("pack", id=pack_id), pack_id], *(["board", rest("board", id=id), id] for id in boards)]


def set_ups(rest, saved):
    jungle = Game(rest, theme="jungle", generator=2, rolls=2, handDice=True)
    jungle.act("roll", dice=[3, 4, 2])
    jungle.take_first()
    jungle.act("undo", 1)
    jungle.act("rename", 1, name="Red")
    jungle.act("finish", 1)
    jungle.act("decline-finish", 2)
    jungle.act("finish", 2)
    jungle.act("withdraw-finish", 2)
    jungle.play_out()

    cavern = Game(rest, theme="underway", scenario="diagonal")
    for _ in range(4):
        cavern.take_first()
    code = rest("createJoinCode", id=cavern.id, token=cavern.tokens[2])["code"]
    cavern.tokens[2] = rest("joinSession", code=code, requestId="a request that is long", name="Blue")["token"]

    town = Game(rest, theme="deathburgh", scenario="control-points")
    while not town.state["layout"]["objectives"]:
        town.take_first()

    desert = Game(rest, theme="desert", pack=DESERT, rolls=2, generator=2)
    desert.act("finish", 1)
    desert.act("finish", 2)

    _, _, board_id = saved[-1]
    return [jungle, cavern, town, desert, Game(rest, board=board_id)]


def rivers(rest):
    active, finished = (Game(rest, "toxic-river", seed="sump") for _ in range(2))
    for river in (active, finished):
        river.send(FALL)
        river.act("record", 1, fighter="F0", table="toxic-recovery", result="Rash")
    while finished.now["choices"][0]["id"].startswith("land"):
        finished.take_first()
    finished.act("end-turn")
    finished.play_out()
    return [active, finished]


def reveals(rest):
    active, finished = (Game(rest, "warlord-terrain", seats=3) for _ in range(2))
    active.send({"type": "lock", "deckHash": "abc"}, 2, requestId="kept", expectedVersion=None)
    finished.play_out()
    return [active, finished]


def fill_store(rest):
    """Saves some things, and of each procedure leaves sessions active and finished. Gives what a client then saw."""
    saved = saved_things(rest)
    games = [*set_ups(rest, saved), *rivers(rest), *reveals(rest)]
    sessions = [{"tokens": game.tokens, "session": rest("session", id=game.id) | {"choices": []}} for game in games]
    return {"sessions": sessions, "saved": saved}


def sqlite_commands(file):
    with closing(sqlite3.connect(file)) as db:
        for table in ("logs", "documents", "holds"):
            db.execute(f"UPDATE {table} SET expires = ?", (NEVER,))
        return list(db.iterdump())


def redis_commands(redis):
    """They set no expiry."""
    for key in sorted(key.decode() for key in redis.command("KEYS", "*")):
        match redis.command("TYPE", key).decode():
            case "list":
                yield from (["RPUSH", key, record.decode()] for record in redis.command("LRANGE", key, 0, -1))
            case "hash":
                yield from (["HSET", key, *map(bytes.decode, pair)] for pair in redis.command("HGETALL", key).items())
            case "zset":
                members = redis.command("ZRANGE", key, 0, -1)
                yield from (["ZADD", key, NEVER * 1000, member.decode()] for member in members)
            case "string":
                yield ["SET", key, redis.command("GET", key).decode()]
            case other:
                raise AssertionError(f"{key} is a {other}")
