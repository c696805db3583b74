"""All on a board that can hide something from one viewer."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import union
from tabletopo.rulings.exposing import exposed
from tabletopo.rulings.reasons import Reasoning
from tabletopo.rulings.scene import Scene, hinders_sight, is_high


@dataclass(frozen=True)
class Screen:
    patch: Patch
    top: float
    """Inches above the table. Infinite where heights do not count."""
    depth: float = 0
    """The inches of it that are seen through."""
    is_ruin: bool = False
    """Whether it hides only what lies beyond its far side."""
    is_hill: bool = False
    is_in_doubt: bool = False
    """Whether the source leaves it open that it hides anything."""


def screens_of(scene: Scene, reasoning: Reasoning) -> list[Screen]:
    """With the reason for each."""
    return [
        *_ground(scene, reasoning),
        *_ruins(scene, reasoning),
        *_hills(scene, reasoning),
        *_models(scene, reasoning),
    ]


def _screen(scene: Scene, patch: Patch) -> Screen:
    return Screen(patch, scene.heights.top_of(patch) if scene.heights else math.inf)


def _ground(scene: Scene, reasoning: Reasoning) -> Iterator[Screen]:
    for patch in exposed(scene.layers, hinders_sight):
        screen = _screen(scene, patch)
        if patch.traits.sight == "blocked":
            reasoning.add_reason(patch, "blocks-sight", "it blocks sight.")
            yield screen
        elif patch.traits.sight == "screened":
            depth = scene.sight_depth(patch, reasoning)
            yield replace(screen, depth=depth or 0, is_in_doubt=depth is None)
        elif scene.is_taken_to_block(patch, reasoning):
            yield screen
        elif scene.asked.unspecified_blocks is None:
            yield replace(screen, is_in_doubt=True)


def _ruins(scene: Scene, reasoning: Reasoning) -> Iterator[Screen]:
    """A piece and its parts are one ruin."""
    by_owner: dict[str, list[Patch]] = {}
    for patch in scene.layers:
        if patch.traits.sight == "blockedThrough":
            by_owner.setdefault(patch.owner, []).append(patch)
    stood_in = {patch.owner for patch in scene.under_viewer if patch.traits.sight == "blockedThrough"}
    for owner, (ruin, *parts) in by_owner.items():
        if owner in stood_in:
            reasoning.add_reason(ruin, "blocks-sight", "one sees into and out of it.", "ruling")
            continue
        reasoning.add_reason(ruin, "blocks-sight", "one sees into it, but not through it.", "ruling")
        protruding = [part.shape for part in parts if not ruin.shape.covers(part.shape)]
        whole = replace(ruin, shape=union([ruin.shape, *protruding])) if protruding else ruin
        yield replace(_screen(scene, whole), is_ruin=True)


def _hills(scene: Scene, reasoning: Reasoning) -> Iterator[Screen]:
    stood_on = {patch.owner for patch in scene.under_viewer if patch.traits.raised}
    for hill in scene.hills:
        if hill.owner in stood_on:
            continue
        if scene.heights or not stood_on:
            scene.explain_hill(hill, reasoning)
        if not scene.heights and (is_high(scene.under_viewer) or len(scene.hills) > 1):
            scene.is_taken_to_block(hill, reasoning, is_hill=True)
        yield replace(_screen(scene, hill), is_hill=True)


def _models(scene: Scene, reasoning: Reasoning) -> Iterator[Screen]:
    for model in scene.bystanders:
        reasoning.add_reason(model, "models", "another model blocks sight.", "ruling")
        yield _screen(scene, model)
