"""Every rule can be broken, and the manual lists them all."""

from pathlib import Path
from typing import get_args

import pytest

from tabletopo.battlefield.pieces import DeviationRule
from tabletopo.battlefield.referee.manual import rules_page
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.dice.hand import HandDice
from tabletopo.dice.stream import root
from tabletopo.faults import Refusal
from tabletopo.generator.placers import placer_for
from tabletopo.setup.actions import PlaceAction, RollAction, SkipAction, TrailPlan, TrailsAction, UndoAction
from tabletopo.setup.state import apply
from tests.boards import area, box, circle, deathburgh, empty, points, position, strip

FUNGAL = "fungal-forest"
PATCH = box(10, 10, 18, 16)
SOUTHWARD = [[30, 0], [30, 48]]


def stream(kind, at):
    return strip("stream", SOUTHWARD, 2, crossings=[{"kind": kind, "at": at}])


def walled(kind, wall_kind, *paths):
    return area(kind, PATCH, parts=[{"kind": wall_kind, "path": path} for path in paths])


def trails(*paths, beside=(), **fields):
    """A jungle with a clearing, from which each path leads south unless `fields` say otherwise."""
    laid = [{"from": "p1", "to": "south", "path": path} | fields for path in paths]
    return position("jungle", area("clearing", circle(10, 24, 12)), *beside, trails=laid)


SPACED_PACK = {
    "id": "spaced",
    "name": "Spaced",
    "features": [{"kind": "hut", "name": "Hut", "area": {"spacing": {"fromPieces": 3}}}],
    "themes": [{"id": "spaced", "name": "Spaced", "pieces": [{"feature": "hut", "count": 2}]}],
}
DUE_SOUTH = [[10, 30], [10, 48]]
ILLEGAL_LAYOUTS = {
    "unknown-kind": position(FUNGAL, area("clearing", PATCH)),
    "duplicate-id": position(FUNGAL, area("scree", PATCH, id="north")),
    "outline": position(FUNGAL, area("scree", [[10, 10], [18, 16], [18, 10], [10, 16]])),
    "on-board": position(FUNGAL, area("scree", box(66, 10, 74, 16))),
    "variant": position(FUNGAL, area("scree", PATCH, variant="tall")),
    "overlap": position(FUNGAL, area("scree", PATCH), area("lake", PATCH)),
    "size": position(FUNGAL, area("scree", box(10, 10, 12, 12))),
    "against-edge": position("underway", area("side-chamber", PATCH)),
    "in-zone": position("deathburgh", area("impassable", box(10, 11, 14, 14))),
    "anchor": position("jungle", area("cleared-ground", PATCH)),
    "width": position(FUNGAL, strip("stream", SOUTHWARD, 5)),
    "length": position("jungle", strip("ravine", [[30, 0], [30, 26]], 3)),
    "ends": position(FUNGAL, strip("stream", [[30, 0], [30, 44]], 2)),
    "consent": position(FUNGAL, strip("river", SOUTHWARD, 3)),
    "crossing-count": position("jungle", strip("stream", SOUTHWARD, 2)),
    "crossing-kind": position("jungle", stream("fallen-tree", [30, 20])),
    "crossing-site": position("jungle", stream("ford", [35, 20])),
    "parts": position("jungle", area("settlement", PATCH)),
    "wall-length": position(
        "jungle", walled("overgrown-ruins", "wall", [[11, 11], [17.5, 11]], [[11, 14], [17.5, 14]])
    ),
    "wall-gap": position(FUNGAL, walled("ruin", "ruined-wall", [[10, 10.3], [18, 10.3]])),
    "trail-source": trails(DUE_SOUTH, **{"from": "p9"}),
    "trail-width": trails(DUE_SOUTH, width=3),
    "trail-path": trails([[10, 30], [10, 40], [14, 36], [6, 36], [6, 48]]),
    "trail-start": trails([[10, 32], [10, 48]]),
    "trail-return": trails([[10, 18], [10, 16], [12, 16], [12, 48]]),
    "trail-end": trails([[10, 30], [10, 45]]),
    "trail-length": trails([[16, 24], [72, 24]], to="east"),
    "trail-destination": trails(DUE_SOUTH, [[10, 30], [20, 48]]),
    "trail-crossing": trails(DUE_SOUTH, beside=[strip("stream", [[0, 40], [72, 40]], 2)]),
    "trail-clearance": trails(DUE_SOUTH, beside=[area("barren-hill", box(10.5, 32, 18.5, 38))]),
    "zones": position(FUNGAL) | {"zones": [{"outline": PATCH}]},
    "trail-count": trails(),
    "piece-count": position("deathburgh"),
    "quota": position("deathburgh"),
    "jungle-cover": position("jungle"),
    "edge-distance": position("countryside", area("building", box(1, 20, 7, 24))),
    "zone-distance": deathburgh(area("difficult", box(10, 6, 15, 10))),
    "piece-distance": position("spaced", area("hut", PATCH), area("hut", box(19, 10, 27, 16)))
    | {"replay": {"theme": "spaced", "pack": SPACED_PACK}},
    "barrier": deathburgh(area("obstacle", box(10, 10, 13, 11)), area("obstacle", box(13.5, 10, 16.5, 11))),
    "trail-overlap": trails(DUE_SOUTH, DUE_SOUTH) | {"packVersion": 2},
    "objective": position(FUNGAL, area("lake", PATCH)) | {"objectives": points((12, 12))},
    "control-point-count": deathburgh(scenario="control-points"),
    "control-point-spacing": deathburgh(scenario="control-points", objectives=points((18, 18), (18, 20))),
    "control-point-centre": deathburgh(scenario="control-points", objectives=points((10, 18))),
    "control-point-zone": deathburgh(scenario="control-points", objectives=points((18, 18))),
    "zones-apart": position("deathburgh", width=36, depth=36) | {"packVersion": 2},
    "kind-count": position("ruins"),
    "impassable-cover": deathburgh(area("impassable", box(5, 5, 25, 25))),
    "parted": deathburgh(area("impassable", box(0, 16, 36, 20))),
    "empty-quarter": deathburgh(),
}

CLEARING = [RollAction(dice=[3, 4, 1]), PlaceAction(at=(10, 24))]
ILLEGAL_PLAYS = {
    "phase": ({}, [SkipAction()]),
    "kind": ({}, [CLEARING[0], PlaceAction(kind="road", at=(10, 24))]),
    "no-room": ({}, [CLEARING[0], SkipAction()]),
    "trail-route": ({"rolls": 1}, [*CLEARING, TrailsAction(source="p1", trails=[TrailPlan(to="p1")])]),
    "trail-waived": ({"rolls": 1}, [*CLEARING, TrailsAction(source="p1", trails=[TrailPlan(waive=True)])]),
    "undo": ({}, [UndoAction()]),
    "limit": ({"width": 10}, []),
    "unknown-id": ({"stock": "castle:1"}, []),
    "stock": ({"stock": "ford:1"}, []),
    "stock-shortfall": ({"stock": "hill:1", "stockOnly": True}, []),
}
"""The options of a jungle, and the actions that lead to a refusal."""


def play(options, actions):
    state = empty("jungle", **options)
    for action in actions:
        faces = action.dice if isinstance(action, RollAction) else []
        state = apply(state, placer_for(1).carry_out(state, state.waiting_for, action, root("rules"), HandDice(faces)))


def test_every_rule_has_an_example_below():
    assert sorted([*ILLEGAL_LAYOUTS, *ILLEGAL_PLAYS]) == sorted(Rule)


@pytest.mark.parametrize("rule", ILLEGAL_LAYOUTS)
def test_the_referee_names_the_rule(rest, rule):
    assert rule in [fault["rule"] for fault in rest("checkLayout", layout=ILLEGAL_LAYOUTS[rule])["faults"]]


@pytest.mark.parametrize("rule", ILLEGAL_PLAYS)
def test_a_setup_names_the_rule(rule):
    with pytest.raises(Refusal) as refused:
        play(*ILLEGAL_PLAYS[rule])
    assert [fault.rule for fault in refused.value.faults] == [rule]


def test_a_deviation_names_a_rule():
    assert set(get_args(DeviationRule)) < set(Rule)


def test_the_manual_lists_the_rules():
    page = Path(__file__).parents[2] / "docs/referee.md"
    assert page.read_text() == rules_page(), "Run `make schema`."
