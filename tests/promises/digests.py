"""Digests of dice and geometry. As a script it checks every release, and needs only Tabletopo installed."""

import json
import sys
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import shapely

from tabletopo.cli.console import load_resources
from tabletopo.faults import validated
from tabletopo.operations.registry import OPERATIONS

RECORDS = Path(__file__).parent
RELEASES = sorted(file.parent for file in RECORDS.glob("*/openapi.json"))
DIGEST_FILES = sorted(RECORDS.glob("*/digests.json"))
RESOURCES = load_resources(None)
# The records of version 1 name no paths. Their digests are of the fields with these names, at any depth.
FROZEN = {"rolls", "index", "dice", "total", "entry", "min", "max", "followUps", "rerolls", "dropped", "board", "width"}
FROZEN |= {"depth", "zones", "pieces", "id", "kind", "variant", "outline", "path", "height", "crossings", "at", "parts"}
FROZEN |= {"trails", "from", "to", "deviations", "rule", "consent", "anchor", "jungleCover", "fairness", "imbalance"}
FROZEN |= {"announcement", "commitments", "rounds", "reveal", "key", "boxKey", "tables", "seed", "link"}
PROSE = {"name", "text", "rulings", "look", "game", "source"}
WORDING = PROSE | {"message", "findings", "verdict", "legend", "warnings", "note", "notes", "remarks", "replay"}


def only(value, keep):
    if isinstance(value, dict):
        return {key: only(each, keep) for key, each in value.items() if keep(key)}
    return [only(each, keep) for each in value] if isinstance(value, list) else value


def digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def frozen_paths(value, above=""):
    """The path, such as `.pieces.outline`, of every field of an answer that is not wording."""
    if isinstance(value, list):
        for each in value:
            yield from frozen_paths(each, above)
    elif isinstance(value, dict):
        for key in value.keys() - WORDING:
            yield f"{above}.{key}"
            yield from frozen_paths(value[key], f"{above}.{key}")


def at_paths(value, paths, above=""):
    """An answer less the fields that it has gained since."""
    if isinstance(value, list):
        return [at_paths(each, paths, above) for each in value]
    if not isinstance(value, dict):
        return value
    return {key: at_paths(each, paths, f"{above}.{key}") for key, each in value.items() if f"{above}.{key}" in paths}


def answer_to(operation, fields):
    """`fields` may be just a `link` that an answer gave."""
    chosen = OPERATIONS[operation]
    if "link" in fields:
        query = dict(parse_qsl(urlsplit(fields["link"]).query))
        request = chosen.request.model_validate(query, strict=False)
    else:
        request = validated(chosen.request, fields)
    return chosen.here(RESOURCES, request).model_dump(mode="json")


def call_digest(operation, fields, paths=None):
    answer = answer_to(operation, fields)
    return digest(at_paths(answer, paths) if paths else only(answer, FROZEN.__contains__))


def pack_digest(pack_id, version):
    """All of a pack but its prose and pictures. Fields at their defaults are left out, so new ones can be added."""
    catalogue = RESOURCES.library.catalogue(version)
    things = [each for _, group in catalogue.book for each in group.values() if getattr(each, "pack", None) == pack_id]
    dumps = [each.model_dump(mode="json", exclude_defaults=True) for each in sorted(things, key=lambda each: each.id)]
    return digest(only(dumps, lambda key: key not in PROSE))


def recorded(name, key):
    """The items of one kind, from every folder of records that has them."""
    return [item for file in sorted(RECORDS.glob(f"*/{name}.json")) for item in json.loads(file.read_text())[key]]


def broken(step=1, files=DIGEST_FILES):
    """The calls, of every so many, whose answers are not as they were recorded."""
    assert files, "No release is frozen."
    found = []
    for file in files:
        record = json.loads(file.read_text())
        paths = {operation: set(listed) for operation, listed in record.get("paths", ())}
        for operation, fields, frozen in record["calls"][::step]:
            if call_digest(operation, fields, paths.get(operation)) != frozen:
                found.append((operation, fields))
    return found


if __name__ == "__main__":
    found = broken(*map(int, sys.argv[1:]))
    print(
        f"Python {sys.version.split()[0]}, shapely {shapely.__version__}, GEOS {shapely.geos_version_string}:",
        found or "same",
    )
    sys.exit(bool(found))
