"""Digests of dice and geometry. As a script it checks every release, and needs only Tabletopo installed."""

import json
import sys
from hashlib import sha256
from pathlib import Path

import shapely

from tabletopo.cli.console import context_for
from tabletopo.faults import validated
from tabletopo.operations.index import OPERATIONS

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/digests.json"))
CONTEXT = context_for(None)
FROZEN = {"rolls", "index", "dice", "total", "entry", "min", "max", "followUps", "rerolls", "dropped", "board", "width"}
FROZEN |= {"depth", "zones", "pieces", "id", "kind", "variant", "outline", "path", "height", "crossings", "at", "parts"}
FROZEN |= {"trails", "from", "to", "deviations", "rule", "consent", "anchor", "jungleCover", "fairness", "imbalance"}
FROZEN |= {"announcement", "commitments", "rounds", "reveal", "key", "boxKey", "tables", "seed", "link"}
PROSE = {"name", "text", "rulings", "look", "game", "source"}


def only(value, keep):
    if isinstance(value, dict):
        return {key: only(each, keep) for key, each in value.items() if keep(key)}
    return [only(each, keep) for each in value] if isinstance(value, list) else value


def digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def call_digest(operation, fields):
    chosen = OPERATIONS[operation]
    answer = chosen.here(CONTEXT, validated(chosen.request, fields))
    return digest(only(answer.model_dump(mode="json"), FROZEN.__contains__))


def pack_digest(pack_id, version):
    """All of a pack but its prose and pictures. Fields at their defaults are left out, so new ones can be added."""
    catalogue = CONTEXT.service.library.catalogue(version)
    things = [each for _, group in catalogue.book for each in group.values() if getattr(each, "pack", None) == pack_id]
    dumps = [each.model_dump(mode="json", exclude_defaults=True) for each in sorted(things, key=lambda each: each.id)]
    return digest(only(dumps, lambda key: key not in PROSE))


def broken(step=1):
    calls = [call for release in RELEASES for call in json.loads((release / "digests.json").read_text())["calls"]]
    assert calls, "No release is frozen."
    return [call for call in calls[::step] if call_digest(call[0], call[1]) != call[2]]


if __name__ == "__main__":
    found = broken(*map(int, sys.argv[1:]))
    print(
        f"Python {sys.version.split()[0]}, shapely {shapely.__version__}, GEOS {shapely.geos_version_string}:",
        found or "same",
    )
    sys.exit(bool(found))
