"""Records a release for later ones to be held to: `python -m tests.promises.freeze v1.2`."""

import json
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from tabletopo.cli import app
from tests.clients import Rest
from tests.promises.digests import answer_to, call_digest, frozen_paths, pack_digest
from tests.promises.recording.event_files import FOLDERS, run_event
from tests.promises.recording.requests import requests
from tests.promises.recording.seeded import CATALOGUE, seeded_calls
from tests.promises.recording.stored import fill_store, redis_commands, sqlite_commands
from tests.servers import ROOT, Redis, Server


def flags():
    commands = typer.main.get_command(app).commands
    return {name: sorted(flag for each in command.params for flag in each.opts) for name, command in commands.items()}


def write(file, value):
    """One item to a line, which keeps a diff readable."""
    parts = (f"{json.dumps(key)}: [\n" + ",\n".join(map(json.dumps, items)) + "\n]" for key, items in value.items())
    file.write_text("{" + ",\n".join(parts) + "}\n")


def record_digests(folder):
    calls = list(seeded_calls(answer_to))
    paths = defaultdict(set)
    for operation, fields in calls:
        paths[operation] |= set(frozen_paths(answer_to(operation, fields)))
    digests = [[operation, fields, call_digest(operation, fields, paths[operation])] for operation, fields in calls]
    packs = [[pack.id, pack.version, pack_digest(pack.id, pack.version)] for pack in CATALOGUE.packs.values()]
    listed = [[operation, sorted(each)] for operation, each in paths.items()]
    write(folder / "digests.json", {"paths": listed, "calls": digests, "packs": packs})


def record_calls(folder, scratch):
    recorded = []
    with Server(scratch) as server:
        for method, path, body in requests(Rest(server.http)):
            answer = server.http.request(method, path, json=body)
            assert answer.is_success, answer.text
            recorded.append([method, path, body, answer.status_code, answer.json()])
    write(folder / "calls.json", {"calls": recorded, "commands": flags().items()})


def record_sqlite(folder, scratch):
    with Server(scratch) as server:
        seen = fill_store(Rest(server.http))
    write(folder / "sqlite.json", seen | {"commands": sqlite_commands(scratch / "sessions.sqlite3")})


def record_redis(folder, scratch):
    with Redis(scratch / "redis") as redis, Server(scratch, redis_url=redis.url) as server:
        seen = fill_store(Rest(server.http))
        write(folder / "redis.json", seen | {"commands": redis_commands(redis)})


def record_event_files(folder):
    events = []
    for files in FOLDERS:
        with TemporaryDirectory() as scratch:
            events.append({"files": files, "gave": run_event(files, Path(scratch))})
    write(folder / "event-files.json", {"events": events})


def freeze(folder):
    folder.mkdir()
    for name in ("openapi.json", "schema.graphql", "pack.schema.json"):
        shutil.copy(ROOT / "schema" / name, folder)
    for record in (record_calls, record_sqlite, record_redis):
        with TemporaryDirectory() as scratch:
            record(folder, Path(scratch))
    record_event_files(folder)
    record_digests(folder)


if __name__ == "__main__":
    freeze(Path(__file__).with_name(sys.argv[1]))
