"""Whether one model can be seen from another, and what shelters it."""

from collections.abc import Iterator

import shapely

from tabletopo.battlefield.effects import Ambush, Obscures, TakeCover
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, length, snap
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import Shape, gap, members, point_shape
from tabletopo.packs.vocabulary import Cover
from tabletopo.rulings.areas.shadows import Shadows
from tabletopo.rulings.bases import base_of, shape_at
from tabletopo.rulings.courses import patches_under
from tabletopo.rulings.exposing import exposed, only_areas, refuse_if_too_intricate
from tabletopo.rulings.figures import Figure
from tabletopo.rulings.heights import Slope
from tabletopo.rulings.scene import Scene, base_for_sight
from tabletopo.rulings.sight_documents import SightLine, SightRuling, Visibility
from tabletopo.rulings.sightlines import Trace

BEST_FIRST: tuple[Visibility, ...] = ("clear", "unspecified", "blocked")
WORST_COVER_FIRST: tuple[Cover, ...] = ("none", "soft", "hard")
LEANING = 1
"""The inches from a viewer within which it shoots over cover, so that the target gets none from that."""


def rule_on_sight(field: Battlefield, asked: SightLine) -> SightRuling:
    if base_for_sight(asked.model) or base_for_sight(asked.target):
        refuse_if_too_intricate(field)
    scene = Scene(field, asked, asked.target.height if asked.target else None)
    trace = _best_trace(scene, asked)
    shelter = _Shelter(scene, asked, trace)
    # Each of these adds its reasons, which are listed in this order.
    ambush = shelter.ambush()
    cover = shelter.cover()
    take_cover = shelter.take_cover()
    to_hit = shelter.to_hit()
    return SightRuling(
        sight=trace.sight,
        distance=_distance(asked),
        line=list(trace.path),
        blocked_by=trace.blocker(),
        cover=cover,
        take_cover=take_cover,
        ambush=ambush,
        to_hit=to_hit,
        reasons=trace.reasons,
    )


def _best_trace(scene: Scene, asked: SightLine) -> Trace:
    """The line between the middles, unless another between the footprints is better."""
    best = Trace(scene, asked.source, asked.to)
    if best.sight == "clear":
        return best
    for lookout, mark in _other_lines(scene, asked):
        trace = Trace(scene, lookout, mark)
        if BEST_FIRST.index(trace.sight) < BEST_FIRST.index(best.sight):
            trace.add_ruling("footprint", "The line between the middles is not clear, but any part of a base counts.")
            best = trace
        if best.sight == "clear":
            break
    return best


def _other_lines(scene: Scene, asked: SightLine) -> Iterator[tuple[XY, XY]]:
    lookouts = scene.lookouts()
    for lookout in lookouts[1:]:
        yield lookout, asked.to
    base = base_for_sight(asked.target)
    if base is None:
        return
    target = shape_at(base, asked.to)
    shadows = Shadows(scene)
    for lookout in lookouts:
        for seen in shadows.seen_from(lookout):
            parts = members(only_areas(seen.intersection(target)))
            largest = max(parts, key=lambda part: part.area, default=None)
            if largest:
                yield lookout, snap(largest.representative_point().coords[0])


def _distance(asked: SightLine) -> float:
    if not (base_for_sight(asked.model) or base_for_sight(asked.target)):
        return length((asked.source, asked.to))
    return gap(_whole_shape(asked.model, asked.source), _whole_shape(asked.target, asked.to))


def _whole_shape(figure: Figure | None, at: XY) -> Shape:
    if figure is None or figure.footprint is None:
        return point_shape(at)
    if figure.footprint.diameter:
        return point_shape(at).buffer(figure.footprint.diameter / 2, quad_segs=64)
    return shape_at(base_of(figure.footprint), at)


class _Shelter:
    """What the ground does for a target. It adds its reasons to those of the line."""

    def __init__(self, scene: Scene, asked: SightLine, trace: Trace) -> None:
        self.scene = scene
        self.asked = asked
        self.trace = trace
        self.viewer_ground = self.ground_under(asked.model, asked.source)
        self.target_ground = self.ground_under(asked.target, asked.to)

    def ground_under(self, figure: Figure | None, at: XY) -> list[Patch]:
        """The top patch under its middle, and then all that its footprint overlaps."""
        middle = patches_under(self.scene.layers, at)[0]
        base = base_for_sight(figure)
        if base is None:
            return [middle]
        return [middle, *exposed(self.scene.layers, lambda _: True, shape_at(base, at))]

    def ambush(self) -> bool:
        for block in self.trace.blocks:
            if block.patch.traits.effect(Ambush):
                self.trace.add_reason(block.patch, Ambush.name, "a model hidden behind it can spring an Ambush.")
                return True
        return False

    def cover(self) -> Cover:
        between = list(self.ground_between()) if self.asked.cover_between else []
        best = max([*self.target_ground, *between], key=lambda patch: WORST_COVER_FIRST.index(patch.traits.cover))
        cover = best.traits.cover
        if cover == "none":
            return cover
        if best is self.target_ground[0]:
            self.trace.add_reason(best, "cover", f"it gives the target {cover} cover.")
        elif any(best is patch for patch in self.target_ground):
            self.trace.add_reason(best, "cover", f"the target's footprint overlaps it, for {cover} cover.", "ruling")
        else:
            self.trace.add_reason(best, "cover", f"it lies between, and gives the target {cover} cover.", "ruling")
        return cover

    def ground_between(self) -> Iterator[Patch]:
        """All that hides any of the target, down to its feet, but what the viewer stands in or leans on."""
        heights = self.scene.heights
        feet = heights.level_of(self.trace.under_target) if heights else 0
        slope = Slope(self.scene.eye_level, feet, length(self.trace.path))
        viewer = _whole_shape(self.asked.model, self.asked.source)
        stood_in = {patch.owner for patch in self.viewer_ground if patch.traits.cover != "none"}
        for run in self.trace.runs_through(self.scene.layers):
            patch = run.patch
            if patch.traits.cover == "none" or patch.owner in stood_in or shapely.dwithin(viewer, patch.shape, LEANING):
                continue
            if not (heights and slope.clears(heights.top_of(patch), run.start, run.end)):
                yield patch

    def take_cover(self) -> bool:
        for ground in self.target_ground:
            effect = ground.traits.effect(TakeCover)
            if effect is None:
                continue
            if (ground.height or 0) > effect.taller_than:
                message = f"it is taller than {effect.taller_than:g} in, so it gives Take Cover."
                self.trace.add_reason(ground, TakeCover.name, message)
                return True
            message = f"at {effect.taller_than:g} in or less it gives Take Cover only by agreement."
            self.trace.add_reason(ground, TakeCover.name, message)
            if self.asked.agreed_cover:
                return True
        return False

    def to_hit(self) -> float:
        for ground in (*self.viewer_ground, *self.target_ground):
            obscures = ground.traits.effect(Obscures)
            if obscures:
                message = f"a shot into or out of it is at {obscures.to_hit:+g} to hit, once."
                self.trace.add_reason(ground, Obscures.name, message)
                return obscures.to_hit
        return 0
