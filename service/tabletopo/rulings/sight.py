"""Whether one point can be seen from another, and what shelters a model there."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Point
from tabletopo.battlefield.ground import Patch, patches
from tabletopo.battlefield.pieces import Piece
from tabletopo.model import Model, Named
from tabletopo.packs.traits import Cover
from tabletopo.rulings.courses import Run, runs, under
from tabletopo.rulings.reasons import Basis, Reason, Reasoning

GRAZE = 0.05
"""The inches of ground that a line may clip without passing through it."""


class SightLine(Model):
    """A line of sight."""

    source: Point = Field(alias="from")
    """Where the viewer stands."""
    to: Point
    """Where the target stands."""
    sight_depth: float | None = Field(None, ge=0, le=1000)
    """How many inches can be seen through ground for which the source gives no depth, such as jungle."""
    unspecified_blocks: bool | None = None
    """Whether other ground blocks sight where the source has no rule for it."""
    agreed_cover: bool = False
    """Whether the players agreed that low terrain gives Take Cover."""


class Blocker(Model):
    """What ends a line of sight."""

    piece: str | None
    """The id of the piece or trail, if any."""
    kind: str
    """The kind of the piece or part."""
    name: str
    """Its name for players."""
    at: Point
    """Where sight ends."""


class SightRuling(Model):
    """What a viewer sees of a target."""

    sight: Annotated[Literal["clear", "blocked", "unspecified"], Named("Visibility", "Whether a target is seen.")]
    """`unspecified` means that it hangs on a rule which the source does not give."""
    distance: float
    """Inches from the viewer to the target."""
    blocked_by: Blocker | None
    """The nearest thing that blocks sight."""
    cover: Cover
    """The cover of the ground on which the target stands."""
    take_cover: bool
    """Whether the target may Take Cover."""
    ambush: bool
    """Whether the target is hidden so that it can spring an Ambush."""
    to_hit: float
    """The modifier for a shot."""
    reasons: list[Reason]
    """The rules applied, and those that the source does not give."""


def rule_on_sight(field: Battlefield, asked: SightLine) -> SightRuling:
    return _View(field, asked).ruling()


class _View(Reasoning):
    def __init__(self, field: Battlefield, asked: SightLine) -> None:
        super().__init__()
        self.asked, self.layers, self.path = asked, patches(field), (asked.source, asked.to)
        self.viewer, self.target = under(self.layers, asked.source), under(self.layers, asked.to)

    def ruling(self) -> SightRuling:
        blocks = sorted([*self.screens(), *self.hills(), *self.canopy()], key=lambda block: block[0])
        undecided = any(reason.basis == "unspecified" for reason in self.reasons)
        hiding = [patch for _, patch in blocks if patch.traits.effect("ambush")]
        for patch in hiding[:1]:
            self.say(patch, "ambush", "a model hidden behind it can spring an Ambush.")
        blocker = None
        for along, patch in blocks[:1]:
            at = g.snap(g.point_at(self.path, along)[0])
            blocker = Blocker(piece=patch.owner or None, kind=patch.kind, name=patch.name, at=at)
        return SightRuling(
            sight="blocked" if blocks else "unspecified" if undecided else "clear",
            distance=g.length(self.path),
            blocked_by=blocker,
            cover=self.cover(),
            take_cover=self.take_cover(),
            ambush=bool(hiding),
            to_hit=self.to_hit(),
            reasons=self.reasons,
        )

    def runs(self, layers: list[Patch]) -> list[Run]:
        return [run for run in runs(layers, self.path) if run.length > GRAZE]

    def screens(self) -> Iterator[tuple[float, Patch]]:
        """Each patch that blocks sight, with how far along it does so."""
        passed: dict[int, float] = {}
        for run in self.runs(self.layers):
            patch, sight = run.patch, run.patch.traits.sight
            if sight == "blocked":
                self.say(patch, "blocks-sight", "it blocks sight.")
                yield run.start, patch
            elif sight == "unspecified" and self.assumed(patch, "the source does not say whether it blocks sight"):
                yield run.start, patch
            elif sight == "screened" and (depth := self.depth(patch)) is not None:
                before = passed.get(id(patch), 0)
                passed[id(patch)] = g.grid(before + run.length)
                if before <= depth < passed[id(patch)]:
                    yield run.start + depth - before, patch

    def depth(self, patch: Patch) -> float | None:
        own = patch.traits.sight_depth
        depth = self.asked.sight_depth if own is None else own
        if depth is None:
            self.say(
                patch, "sight-depth", "the source does not say how far one sees. Supply sightDepth.", "unspecified"
            )
        else:
            self.say(
                patch,
                "sight-depth",
                f"it blocks sight through more than {depth:g} in.",
                "caller" if own is None else "ruling",
            )
        return depth

    def assumed(self, patch: Patch, silence: str) -> bool:
        if (blocks := self.asked.unspecified_blocks) is None:
            self.say(patch, "blocks-sight", f"{silence}. Supply unspecifiedBlocks.", "unspecified")
        else:
            self.say(patch, "blocks-sight", f"it is taken {'to' if blocks else 'not to'} block sight.", "caller")
        return bool(blocks)

    def hills(self) -> Iterator[tuple[float, Patch]]:
        stood_on = {patch.owner for patch in self.viewer + self.target if patch.traits.raised}
        hills = [each for each in self.layers if each.traits.raised and isinstance(each.traits, Piece)]
        for run in self.runs([hill for hill in hills if hill.owner not in stood_on]):
            if not run.patch.traits.raised:
                continue
            if not stood_on:
                self.say(run.patch, "hill", "a hill blocks sight at ground level.", "ruling")
                yield run.start, run.patch
            elif self.assumed(run.patch, "the source does not say whether one hill is seen over from another"):
                yield run.start, run.patch

    def canopy(self) -> Iterator[tuple[float, Patch]]:
        for low, high, along in ((self.target, self.viewer, g.length(self.path)), (self.viewer, self.target, 0.0)):
            if not low[0].traits.effect("canopy"):
                continue
            if _is_high(high) and not _is_high(low):
                basis: Basis = "rule" if low is self.target else "ruling"
                self.say(low[0], "canopy", "the canopy hides a trail from a hill, and a hill from a trail.", basis)
                yield along, low[0]
            else:
                self.say(low[0], "canopy", "sight runs along a trail at its own level.")

    def cover(self) -> Cover:
        ground = self.target[0]
        if ground.traits.cover != "none":
            self.say(ground, "cover", f"it gives the target {ground.traits.cover} cover.")
        return ground.traits.cover

    def take_cover(self) -> bool:
        ground = self.target[0]
        if not (effect := ground.traits.effect("take-cover")):
            return False
        if (ground.height or 0) > effect.value:
            self.say(ground, "take-cover", f"it is taller than {effect.value:g} in, so it gives Take Cover.")
            return True
        self.say(ground, "take-cover", f"at {effect.value:g} in or less it gives Take Cover only by agreement.")
        return self.asked.agreed_cover

    def to_hit(self) -> float:
        for ground in (self.viewer[0], self.target[0]):
            if effect := ground.traits.effect("obscures"):
                self.say(ground, "obscures", f"a shot into or out of it is at {effect.value:+g} to hit, once.")
                return effect.value
        return 0


def _is_high(ground: list[Patch]) -> bool:
    return any(patch.traits.raised for patch in ground)
