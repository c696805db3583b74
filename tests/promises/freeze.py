"""Records a release for later ones to be held to: `python -m tests.promises.freeze v1`."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from tabletopo.cli import app
from tests.boards import CATALOGUE, THEMES, area, box, position
from tests.clients import Game, Rest
from tests.promises.digests import call_digest, pack_digest
from tests.servers import ROOT, Redis, Server

OPTIONS = [
    {"width": 44.5, "depth": 60, "gap": 1, "deployment": "shortEdges", "deploymentDepth": 8},
    {"width": 24, "depth": 24, "deployment": "none"},
    {"longFeatures": True, "rolls": 9},
    {"arrangement": "again"},
    {"balance": True},
    {"symmetry": "rotational"},
]
STOCK = [{"kind": "chasm", "count": 0}, {"kind": "ruin", "count": 5, "footprint": {"length": 8, "width": 6}}]
EVENT = {"name": "Open é", "secret": "frozen", "tables": 3, "stock": "low-hill:4", "beacon": "0xC0FFEE"}
EVENT |= {"beaconSource": {"source": "drand", "time": "round 1", "spelling": "hex"}}
EVENT |= {"rounds": [{"theme": "fungal-forest", "gap": 1.5}, {"theme": "warlord-terrain"}]}
DESERT = (ROOT / "docs/examples/desert.yaml").read_text()
FALL = {
    "type": "fall",
    "fighters": [{"name": f"F{n}", "along": 3 * n + 4, "seriouslyInjured": n == 0} for n in range(9)],
}


def seeded_calls():
    for table in CATALOGUE.tables:
        yield "rolls", {"table": table, "seed": "forêt", "count": 200}
        yield "rolls", {"table": table, "seed": 7, "count": 4, "modifier": 1, "unique": True}
    yield "diceRolls", {"expression": "4d6kh3*d66-d%", "seed": "密林", "count": 50, "start": 999_999}
    for theme in THEMES:
        yield from (("layout", {"theme": theme, "seed": seed}) for seed in range(24 if theme == "jungle" else 8))
        yield from (("layout", {"theme": theme, "seed": "options", **options}) for options in OPTIONS)
    yield "layout", {"theme": "jungle", "seed": "large", "width": 144, "depth": 96}
    yield "layout", {"theme": "fungal-forest", "seed": "stock", "stock": STOCK}
    yield "layout", {"theme": "fungal-forest", "seed": "stock", "stock": "scree:4,river:1,plateau:3", "stockOnly": True}
    yield "layout", {"theme": "desert", "seed": "sand", "pack": DESERT}
    yield from (("plan", EVENT | {"mode": mode}) for mode in ("same-map", "own-box", "all-different"))


def requests(rest):
    plan = rest("plan", **EVENT, mode="own-box")
    layout = position("deathburgh", area("difficult", box(11, 17, 16, 23), height=2))
    gets = ["tables?dice=d66", "tables/underway", "tables/jungle/lookup?roll=2", "tables/jungle/rolls?seed=1&count=3"]
    gets += ["dice/rolls?expression=3d6kl2&seed=1", "dice/odds?expression=d4", "features?table=jungle&kind=ravine"]
    gets += ["themes?q=skirmish", "packs?pack=warlord", "layouts?theme=deathburgh&seed=1", "tables/none"]
    posts = {
        "v1/rolls": {"table": "desert", "seed": 1, "pack": DESERT},
        "v1/lookups": {"table": "toxic-river", "roll": 65},
        "v1/layouts/check": {"layout": layout},
        "v1/packs/check": {"pack": DESERT},
        "v1/imports": {"name": "Loot", "formula": "d2", "results": [{"text": "Rope", "range": [1, 1]}]},
        "v1/rulings/move": {"layout": layout, "model": {"movement": 6}, "path": [[10, 20], [20, 20]]},
        "v1/rulings/sight": {"layout": layout, "from": [1, 1], "to": [12, 20]},
        "v1/rulings/warlord": {"roll": 3, "act": {"type": "strike", "kind": "ranged"}},
        "v1/tournaments/plan": EVENT,
        "v1/tournaments/verify": {"announcement": plan["announcement"], "reveal": plan["rounds"][0]["reveal"]},
        "graphql": {
            "query": '{ rolls(table: "jungle", seed: "1") { link rolls { dice } }'
            ' layout(theme: "jungle", seed: "1") { trails { from to } } }'
        },
    }
    return [("GET", f"/v1/{path}", None) for path in gets] + [
        ("POST", f"/{path}", body) for path, body in posts.items()
    ]


def sessions(rest):
    """Of each procedure one active and one finished, which between them log every sort of event."""
    jungle = Game(rest, theme="jungle", rolls=2, handDice=True)
    jungle.act("roll", dice=[3, 4, 2])
    jungle.take_first()
    jungle.act("undo", 1)
    cavern = Game(rest, theme="underway", handDice=True, rolls=3)
    for sort, fields in (
        *(("roll", {"dice": [1, 2, 1]}), ("place", {"at": [60, 24]}), ("skip", {}), ("roll", {"dice": [4, 5]})),
        *(("place", {"path": [[30, 0], [30, 40]]}), ("consent", {"agree": True}), ("cross", {})),
    ):
        cavern.act(sort, **fields)
    done = Game(rest, theme="desert", pack=DESERT, rolls=2)
    done.act("finish", 1)
    done.act("finish", 2)
    rivers = [Game(rest, "toxic-river", seed="sump") for _ in range(2)]
    for river in rivers:
        river.send(FALL)
        river.act("record", 1, fighter="F0", table="toxic-recovery", result="Rash")
    while rivers[1].now["choices"][0]["id"].startswith("land"):
        rivers[1].take_first()
    rivers[1].act("end-turn")
    warlords = [Game(rest, "warlord-terrain", seats=3) for _ in range(2)]
    warlords[0].send({"type": "lock", "deckHash": "abc"}, 2, requestId="kept", expectedVersion=None)
    for game in (jungle, rivers[1], warlords[1]):
        game.play_out()
    games = [jungle, cavern, done, *rivers, *warlords]
    return [{"tokens": game.tokens, "session": game.now | {"choices": []}} for game in games]


def flags():
    commands = typer.main.get_command(app).commands
    return {name: sorted(flag for each in command.params for flag in each.opts) for name, command in commands.items()}


def write(file, value):
    """One item to a line, which keeps a diff readable."""
    parts = (f"{json.dumps(key)}: [\n" + ",\n".join(map(json.dumps, items)) + "\n]" for key, items in value.items())
    file.write_text("{" + ",\n".join(parts) + "}\n")


def freeze(folder, scratch):
    folder.mkdir()
    for name in ("openapi.json", "schema.graphql"):
        shutil.copy(ROOT / "schema" / name, folder)
    calls = [[name, fields, call_digest(name, fields)] for name, fields in seeded_calls()]
    packs = [[pack.id, pack.version, pack_digest(pack.id, pack.version)] for pack in CATALOGUE.packs.values()]
    write(folder / "digests.json", {"calls": calls, "packs": packs})
    with Server(scratch) as server:
        answers = ((call, server.http.request(call[0], call[1], json=call[2])) for call in requests(Rest(server.http)))
        recorded = [[*call, answer.status_code, answer.json()] for call, answer in answers]
        write(folder / "calls.json", {"calls": recorded, "commands": flags().items()})
        played = sessions(Rest(server.http))
    with closing(sqlite3.connect(scratch / "sessions.sqlite3")) as db:
        db.execute("UPDATE logs SET expires = 1e12")
        write(folder / "sqlite.json", {"sessions": played, "commands": db.iterdump()})
    with Redis(scratch / "redis") as redis, Server(scratch, redis_url=redis.url) as server:
        played, commands = sessions(Rest(server.http)), []
        for key in sorted(key.decode() for key in redis.command("KEYS", "*")):
            if key.endswith("events"):
                commands += [["RPUSH", key, record.decode()] for record in redis.command("LRANGE", key, 0, -1)]
            else:
                commands += [["HSET", key, *map(bytes.decode, pair)] for pair in redis.command("HGETALL", key).items()]
        write(folder / "redis.json", {"sessions": played, "commands": commands})


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        freeze(Path(__file__).with_name(sys.argv[1]), Path(temporary))
