"""Edits and layouts as a caller gets them, but in this process."""

import json
from functools import cache

import pytest
import shapely

from tabletopo.cli.console import load_resources
from tabletopo.faults import Refusal, validated
from tabletopo.operations.registry import OPERATIONS
from tests.editing import amended

RESOURCES = load_resources(None)


def call(name, /, **fields):
    operation = OPERATIONS[name]
    return json.loads(operation.here(RESOURCES, validated(operation.request, fields)).model_dump_json())


@cache
def generated(theme, seed, **options):
    return call("layout", theme=theme, seed=seed, **options)


def edit(layout, *edits, **more):
    """The answer, once the referee has passed its board but for the deviations that it lists."""
    answer = call("editLayout", layout=layout, edits=list(edits), **more)
    assert unexcused(answer["layout"], **{name: value for name, value in more.items() if name == "pack"}) == []
    return answer


def unexcused(layout, **pack):
    admitted = {deviation["rule"] for deviation in layout["deviations"]}
    admitted |= {"trail-count"} if "trail-waived" in admitted else set()
    admitted |= {"piece-count", "quota"} if admitted & {"kind-count", "no-room"} else set()
    return [fault for fault in call("checkLayout", layout=layout, **pack)["faults"] if fault["rule"] not in admitted]


def faults_of(name, /, code="illegal", **fields):
    with pytest.raises(Refusal) as caught:
        call(name, **fields)
    assert caught.value.code == code, caught.value
    return [fault.model_dump(mode="json") for fault in caught.value.faults]


def refused(layout, *edits, code="illegal"):
    return faults_of("editLayout", code, layout=layout, edits=list(edits))


def accepted(layout, edits):
    """The edits, amended if they are refused. None if the refusal offers nothing."""
    try:
        call("editLayout", layout=layout, edits=edits)
    except Refusal as refusal:
        faults = [fault.model_dump(mode="json") for fault in refusal.faults]
        return amended(edits, faults) if faults[0]["nearest"] else None
    return edits


def things(layout):
    """Its pieces and trails, by id."""
    return {thing["id"]: thing for thing in [*layout["pieces"], *layout["trails"]]}


def bounds(piece):
    return shapely.Polygon(piece["outline"]).bounds


def shifted(points, east, south):
    return [[round(x + east, 2), round(y + south, 2)] for x, y in points]


def mirrored(layout, points):
    return [[round(layout["board"]["width"] - x, 2), round(layout["board"]["depth"] - y, 2)] for x, y in points]
