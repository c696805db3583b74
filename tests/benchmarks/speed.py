"""Every speed target, as a ratio within one run: `make bench`, or `make bench ARGS="rolls layouts"`."""

import json
import os
import socket
import subprocess
import sys
import threading
import tracemalloc
from contextlib import ExitStack
from functools import cache, partial
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import d20
import httpx

from tabletopo.cli.console import load_resources
from tabletopo.operations.rolls import RollsRequest
from tabletopo.operations.rolls import rolls as rolling
from tabletopo.work.processes import collect_seldom
from tests.benchmarks.areas import areas
from tests.benchmarks.editing import editing
from tests.benchmarks.events import standing_event
from tests.benchmarks.hall import many_sessions, playing, reveal, slow_moves
from tests.benchmarks.painting import painting
from tests.benchmarks.prices import prices
from tests.benchmarks.rig import LOAD_CORE, SERVER_CORE, megabytes, report, rival, tabletopo, timed, wrk
from tests.benchmarks.searching import searching
from tests.boards import THEMES, finished
from tests.clients import Game, Rest
from tests.servers import TABLETOPO, Redis, eventually, program

RIVALS = Path(__file__).with_name("rivals")
ROLL = "/v1/tables/fungal-forest/rolls"
QUERY = """query($seed: String) {
  rolls(table: "fungal-forest", seed: $seed) { table seed link rolls { index dice total entry { name text } } }
}"""
BODIES = {
    "graphql": json.dumps({"query": QUERY, "variables": {"seed": "SEED"}}),
    "hundred": json.dumps({"query": QUERY.replace("$seed)", "$seed, count: 100)"), "variables": {"seed": "SEED"}}),
}
POST = 'wrk.format("POST", "/graphql", {["Content-Type"] = "application/json"}, (body:gsub("SEED", n)))'
SCRIPTS = {
    "rest": f'wrk.format("GET", "{ROLL}?seed=s" .. n, {{["Accept-Encoding"] = "gzip"}})',
    "graphql": POST,
    "hundred": POST,
}


@cache
def script(folder, name):
    (folder / name).write_text(
        f"n, body = 0, [==[{BODIES.get(name, '')}]==]\nrequest = function() n = n + 1; return {SCRIPTS[name]} end"
    )
    return folder / name


def bare(folder, server):
    (folder / "roll.json").write_bytes(server.http.get(ROLL, params={"seed": "s1"}).content)
    return rival(sys.executable, RIVALS / "bare.py", data=folder / "roll.json")


def in_turn(folder, name, *urls):
    """The median rate of each server over five turns, after one to warm up."""
    turns = [[wrk(url, script(folder, name), seconds=2)[0] for url in urls] for _ in range(6)]
    return [median(rates) for rates in zip(*turns[1:], strict=True)]


def rolls(folder):
    subprocess.run([program("npm"), "install", "--silent", "--no-package-lock"], cwd=RIVALS, check=True)
    with tabletopo(folder) as ours, ExitStack() as stack:
        (table := folder / "table.json").write_bytes(ours.http.get("/v1/tables/fungal-forest").content)
        express, yoga = (
            stack.enter_context(rival("node", RIVALS / name, data=table)) for name in ("express.js", "yoga.js")
        )
        for seed in "abcdefgh":
            assert httpx.get(f"{express}{ROLL}?seed={seed}").json() == ours.http.get(f"{ROLL}?seed={seed}").json()
            body = json.loads(BODIES["graphql"].replace("SEED", seed))
            assert httpx.post(f"{yoga}/graphql", json=body).json() == ours.http.post("/graphql", json=body).json()
        we, node, floor = in_turn(folder, "rest", ours.url, express, stack.enter_context(bare(folder, ours)))
        report("REST roll, to Express", we / node, 2, at_least=True, note=f"{we:.0f} and {node:.0f} a second")
        print(f"{'REST roll, to bare Starlette':58} {we / floor:8.2f}  no target {we:.0f} and {floor:.0f} a second")
        we, node = in_turn(folder, "graphql", ours.url, yoga)
        report("GraphQL roll, to graphql-yoga", we / node, 1, at_least=True, note=f"{we:.0f} and {node:.0f} a second")
        stock = stack.enter_context(rival(sys.executable, RIVALS / "stock_strawberry.py", data=table))
        body = json.loads(BODIES["hundred"].replace("SEED", "a"))
        assert httpx.post(f"{stock}/graphql", json=body).json() == ours.http.post("/graphql", json=body).json()
        we, they = in_turn(folder, "hundred", ours.url, stock)
        note = f"{we:.0f} and {they:.0f} a second"
        report("100 GraphQL rolls, to stock Strawberry", we / they, 3, at_least=True, note=note)
        batches = [timed(partial(ours.http.get, ROLL, params={"seed": n, "count": 10_000})) for n in range(9)]
        theirs = [timed(lambda: [d20.roll("2d6").total for _ in range(10_000)]) for _ in range(9)]
        note = f"{1000 * median(batches):.0f} and {1000 * median(theirs):.0f} ms"
        report(
            "10,000 rolls over HTTP, to d20 in process", median(theirs) / median(batches), 1, at_least=True, note=note
        )
        for seed in range(40):
            ours.http.get(f"/v1/layouts?theme=jungle&seed={seed}&format=png")
        Game(Rest(ours.http), theme="jungle").play_out()
        report("Peak memory of that worker, MB", megabytes(ours.process.pid), 150)


def layouts(folder):
    with tabletopo(folder) as ours, bare(folder, ours) as floor:
        ours.http.get("/v1/layouts?theme=jungle")
        for theme in THEMES:
            rate = median(wrk(floor, script(folder, "rest"), seconds=1)[0] for _ in range(3))
            times = [timed(partial(ours.http.get, f"/v1/layouts?theme={theme}&seed=b{n}")) for n in range(400)]
            for name, seconds, target in (("median", median(times), 400), ("p99", quantiles(times, n=100)[-1], 2000)):
                report(
                    f"{theme} layout, {name}, in bare requests", seconds * rate, target, note=f"{1000 * seconds:.0f} ms"
                )


def load(folder):
    with tabletopo(folder) as ours:
        ours.http.get("/v1/layouts?theme=jungle&format=png")
        done, seeds = threading.Event(), count()

        def ask(more):
            while not done.is_set():
                httpx.get(
                    f"{ours.url}/v1/layouts?theme=jungle&seed={next(seeds)}&{more}", timeout=90
                ).raise_for_status()

        clients = [threading.Thread(target=ask, args=[more]) for more in ["format=png", "balance=true"] * 2]
        for client in clients:
            client.start()
        _, slowest = wrk(ours.url, script(folder, "rest"), seconds=15, connections=4)
        done.set()
        for client in clients:
            client.join()
        report("Rolls beside PNGs and balanced layouts, p99 ms", slowest, 50, note=f"{next(seeds)} heavy calls")


def sessions(folder):
    with Redis(folder / "redis") as redis, tabletopo(folder, redis_url=redis.url) as ours, ExitStack() as stack:
        runs = []
        for _ in range(3):
            game = Game(Rest(ours.http), seed="long", theme="jungle")
            game.act("roll")
            runs.append([timed(lambda game=game: (game.take_first(), game.act("undo", 1))) for _ in range(252)])
        early, late = (median(time for run in runs for time in run[part]) for part in (slice(1, 4), slice(-3, None)))
        report(
            "Session action, the 500th to the 5th", late / early, 2, note=f"{500 * late:.0f} and {500 * early:.0f} ms"
        )
        path = f"/v1/sessions/{game.id}/events?after={game.now['version']}"
        watch = f"GET {path} HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\n\r\n"
        for _ in range(1000):
            (watcher := stack.enter_context(socket.create_connection(("127.0.0.1", ours.port)))).sendall(watch.encode())
            assert watcher.recv(12) == b"HTTP/1.1 200"
        listeners = eventually(lambda: redis.command("PUBSUB", "NUMSUB", "tabletopo:changes")[1])
        report("Redis subscriptions for 1,000 watchers", listeners, 1, note=f"{megabytes(ours.process.pid):.0f} MB")


def growth(folder):
    """In process, with the garbage collector set as a worker sets it."""

    def table(entries):
        rows = [{"roll": n + 1, "name": f"Entry {n}"} for n in range(entries)]
        pack = {
            "id": "big",
            "name": "Big",
            "tables": [{"id": "big", "name": "Big", "dice": f"d{entries}", "entries": rows}],
        }
        return lambda: rolling.here(context, RollsRequest(table="big", pack=pack | {"game": str(next(fresh))}))

    def peak(work):
        tracemalloc.start()
        work()
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    context, fresh = load_resources(None), count()
    collect_seldom()
    cases = {
        "rolls": [partial(rolling.here, context, RollsRequest(table="jungle", count=n)) for n in (1000, 10_000)],
        "table entries": [table(1000), table(10_000)],
        "pieces": [
            lambda size=size: finished("underway", str(next(fresh)), **size).layout()
            for size in ({"rolls": 10, "width": 76, "depth": 76}, {"rolls": 100, "width": 240, "depth": 240})
        ],
    }
    for name, (small, large) in cases.items():
        times = [median(timed(work) for _ in range(9)) for work in (small, large)]
        report(f"Ten times the {name}: time", times[1] / times[0], 15)
        report(f"Ten times the {name}: memory", peak(large) / peak(small), 15)


def tournaments(folder):
    """On both cores."""
    os.sched_setaffinity(0, {SERVER_CORE, LOAD_CORE})
    themes = ["jungle", "fungal-forest", "underway", "putrid-pit", "deathburgh"]
    event = {
        "name": "Open",
        "secret": "s",
        "tables": 16,
        "mode": "all-different",
        "rounds": [{"theme": t} for t in themes],
    }
    with tabletopo(folder) as ours:
        one = median(timed(partial(ours.http.get, f"/v1/layouts?theme={t}&seed={n}")) for t in themes for n in range(5))
        plan = median(timed(lambda: Rest(ours.http)("plan", **event)) for _ in range(9))
        report("Planning 16 tables and 5 rounds, in layouts", plan / one, 5, note=f"{1000 * plan:.0f} ms")
    costs = []
    for tables in (16, 160):
        (folder / "event.json").write_text(json.dumps(event | {"tables": tables}))
        run = subprocess.Popen(
            [*TABLETOPO, "tournament", folder / "event.json"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        usage = []
        costs.append(
            (timed(lambda run=run, usage=usage: usage.extend(os.wait4(run.pid, 0))), usage[2].ru_maxrss / 1024)
        )
        assert usage[1] == 0
    report("80 sheets, all different, seconds", costs[0][0], 30, note=f"{costs[0][1]:.0f} MB")
    report("800 sheets to 80: time", costs[1][0] / costs[0][0], 12)
    report("800 sheets to 80: memory", costs[1][1] / costs[0][1], 12)


PARTS = (
    rolls,
    layouts,
    searching,
    painting,
    areas,
    editing,
    load,
    sessions,
    reveal,
    many_sessions,
    playing,
    slow_moves,
    prices,
    growth,
    tournaments,
    standing_event,
)


def main(names):
    """Each part has a process of its own, since a child's peak memory counts that of its parent."""
    parts = {part.__name__: part for part in PARTS}
    if len(names) != 1:
        for name in names or parts:
            subprocess.run([sys.executable, "-m", "tests.benchmarks.speed", name], check=True)
        return
    os.sched_setaffinity(0, {LOAD_CORE})
    with TemporaryDirectory() as scratch:
        parts[names[0]](Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:])
