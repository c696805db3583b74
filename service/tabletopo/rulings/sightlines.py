"""What blocks one straight line between two points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tabletopo.battlefield.effects import Canopy
from tabletopo.battlefield.geometry import XY, grid, length, point_at, snap
from tabletopo.battlefield.ground import Patch
from tabletopo.rulings.courses import Run, patches_under, runs_along
from tabletopo.rulings.heights import Slope
from tabletopo.rulings.reasons import Basis, Reasoning
from tabletopo.rulings.scene import GRAZE, Scene, hinders_sight, is_high
from tabletopo.rulings.sight_documents import Blocker, Visibility


class Block(NamedTuple):
    """A patch that blocks sight, and how many inches from the viewer it does so."""

    along: float
    patch: Patch


class Trace(Reasoning):
    """A line from one of the viewer's lookouts to a point of the target."""

    def __init__(self, scene: Scene, lookout: XY, mark: XY) -> None:
        super().__init__()
        self.scene = scene
        self.layers = scene.layers
        self.path = (lookout, mark)
        self.under_viewer = scene.under_viewer
        self.under_target = patches_under(self.layers, mark)
        self.blocks = [
            *self.blocks_by_ground(),
            *self.blocks_by_ruins(),
            *self.blocks_by_hills(),
            *self.blocks_by_canopy(),
            *self.blocks_by_models(),
        ]
        self.blocks.sort(key=lambda block: block.along)
        self.sight = self.visibility()

    def visibility(self) -> Visibility:
        if self.blocks:
            return "blocked"
        if any(reason.basis == "unspecified" for reason in self.reasons):
            return "unspecified"
        return "clear"

    def blocker(self) -> Blocker | None:
        if not self.blocks:
            return None
        block = self.blocks[0]
        point, _ = point_at(self.path, block.along)
        patch = block.patch
        return Blocker(piece=patch.owner or None, kind=patch.kind, name=patch.name, at=snap(point))

    def runs_through(self, layers: Sequence[Patch]) -> list[Run]:
        if not layers:
            return []
        return [run for run in runs_along(layers, self.path) if run.length > GRAZE]

    def not_seen_over(self, runs: list[Run]) -> list[Run]:
        """Less those of each patch that the line is above wherever it crosses it."""
        heights = self.scene.heights
        if heights is None:
            return runs
        target_top = heights.top_of_model(self.under_target, self.scene.target_height)
        slope = Slope(self.scene.eye_level, target_top, length(self.path))
        met = {id(run.patch) for run in runs if not slope.clears(heights.top_of(run.patch), run.start, run.end)}
        for run in runs:
            if id(run.patch) not in met:
                message = f"the line passes over it, where it stands {heights.top_of(run.patch):g} in above the table."
                self.add_reason(run.patch, "height", message, "ruling")
        return [run for run in runs if id(run.patch) in met]

    def blocks_by_models(self) -> Iterator[Block]:
        runs = [run for run in self.runs_through(self.scene.bystanders) if hinders_sight(run.patch)]
        for run in self.not_seen_over(runs):
            self.add_reason(run.patch, "models", "another model blocks sight.", "ruling")
            yield Block(run.start, run.patch)

    def blocks_by_ground(self) -> Iterator[Block]:
        inches_seen_through: dict[int, float] = {}
        for run in self.not_seen_over([run for run in self.runs_through(self.layers) if hinders_sight(run.patch)]):
            patch = run.patch
            match patch.traits.sight:
                case "blocked":
                    self.add_reason(patch, "blocks-sight", "it blocks sight.")
                    yield Block(run.start, patch)
                case "unspecified":
                    if self.scene.is_taken_to_block(patch, self):
                        yield Block(run.start, patch)
                case "screened":
                    depth = self.scene.sight_depth(patch, self)
                    before = inches_seen_through.get(id(patch), 0)
                    after = grid(before + run.length)
                    inches_seen_through[id(patch)] = after
                    if depth is not None and before <= depth < after:
                        yield Block(run.start + depth - before, patch)

    def blocks_by_ruins(self) -> Iterator[Block]:
        """Sight ends at the far side of ground that one sees into but not through, unless an end stands in it."""
        ruins = [patch for patch in self.layers if patch.traits.sight == "blockedThrough"]
        if not ruins:
            return
        under_ends = self.under_viewer + self.under_target
        stood_in = {patch.owner for patch in under_ends if patch.traits.sight == "blockedThrough"}
        # A piece comes before its parts, and speaks for them.
        by_owner = {patch.owner: patch for patch in reversed(ruins)}
        runs = [run for run in self.runs_through(ruins) if run.patch.traits.sight == "blockedThrough"]
        runs = self.not_seen_over([replace(run, patch=by_owner[run.patch.owner]) for run in runs])
        far_sides = {run.patch.owner: run.end for run in runs}
        for owner, far_side in far_sides.items():
            ruin = by_owner[owner]
            if owner in stood_in:
                self.add_reason(ruin, "blocks-sight", "one sees into and out of it.", "ruling")
            else:
                self.add_reason(ruin, "blocks-sight", "one sees into it, but not through it.", "ruling")
                yield Block(far_side, ruin)

    def blocks_by_hills(self) -> Iterator[Block]:
        stood_on = {patch.owner for patch in self.under_viewer + self.under_target if patch.traits.raised}
        other_hills = [hill for hill in self.scene.hills if hill.owner not in stood_on]
        for run in self.not_seen_over([run for run in self.runs_through(other_hills) if run.patch.traits.raised]):
            if self.scene.heights or not stood_on:
                self.scene.explain_hill(run.patch, self)
                yield Block(run.start, run.patch)
            elif self.scene.is_taken_to_block(run.patch, self, is_hill=True):
                yield Block(run.start, run.patch)

    def blocks_by_canopy(self) -> Iterator[Block]:
        if self.canopy_hides(self.under_target, self.under_viewer, "rule"):
            yield Block(length(self.path), self.under_target[0])
        if self.canopy_hides(self.under_viewer, self.under_target, "ruling"):
            yield Block(0.0, self.under_viewer[0])

    def canopy_hides(self, this_end: list[Patch], other_end: list[Patch], basis: Basis) -> bool:
        ground = this_end[0]
        if not ground.traits.effect(Canopy):
            return False
        if is_high(other_end) and not is_high(this_end):
            message = "the canopy hides a trail from a hill, and a hill from a trail."
            self.add_reason(ground, Canopy.name, message, basis)
            return True
        self.add_reason(ground, Canopy.name, "sight runs along a trail at its own level.")
        return False
