"""What is seen from one point, found along rays that pass every corner.

Where a target stands changes what hides it: it is higher on a hill, and no hill or ruin hides what stands in it. So
each such ground is seen by itself, and added to what is seen at the level of the table.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from tabletopo.battlefield.effects import Canopy
from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import Shape, union
from tabletopo.rulings.areas.rays import (
    Flags,
    Indexes,
    Rays,
    Rims,
    cast,
)
from tabletopo.rulings.areas.screens import screens_of
from tabletopo.rulings.areas.sweeps import Sweep
from tabletopo.rulings.exposing import exposed, only_areas
from tabletopo.rulings.reasons import Reasoning
from tabletopo.rulings.scene import GRAZE, Scene, is_high

SEAM = 0.01
"""The inches by which a hill or a ruin overlaps the ground round it, so that no crack is left between them."""
NEVER = 1e9
"""Inches."""


@dataclass(frozen=True)
class _Ground:
    """Where a target may stand. With no patch, it is anywhere at the level of the table."""

    patch: Patch | None = None
    shape: Shape | None = None


class _Passes(NamedTuple):
    """One item for each time that a ray passes through a screen."""

    ray: Indexes
    screen: Indexes
    order: Indexes
    """How often the ray has passed through that screen before."""
    first_entry: Floats
    hides_from: Floats
    """The distance from which it hides what is lower than it, if the ray has by then met enough of it."""
    exit: Floats


class Shadows(Reasoning):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self.screens = screens_of(scene, self)
        self.rims = Rims([screen.patch.shape for screen in self.screens])
        self.top = np.array([screen.top for screen in self.screens], dtype=float)
        self.depth = np.array([screen.depth for screen in self.screens], dtype=float)
        self.is_ruin = np.array([screen.is_ruin for screen in self.screens], dtype=bool)
        self.is_hill = np.array([screen.is_hill for screen in self.screens], dtype=bool)
        self.is_in_doubt = np.array([screen.is_in_doubt for screen in self.screens], dtype=bool)
        self.owner = np.array([screen.patch.owner for screen in self.screens], dtype=object)
        self.high_ground = self._high_ground()
        self.grounds = [_Ground(), *self.high_ground, *self._winding_ruins()]
        self.under_canopy = self._hidden_by_canopy()

    def seen_from(self, lookout: XY) -> tuple[Shape, Shape]:
        """All that is clearly seen; and all that is not surely hidden, or nothing if that is the same."""
        rays = Sweep.about(lookout, self.rims, self.scene.board, is_fine=bool(self.depth.any()))
        passes = self._passes(rays.origin, rays.ways)
        clear = []
        possible = []
        has_doubts = False
        for ground in self.grounds:
            hiding, doubtful = self._screens_before(ground)
            clear.append(self._seen_of(ground, rays, passes, hiding | doubtful))
            possible.append(self._seen_of(ground, rays, passes, hiding) if doubtful.any() else clear[-1])
            has_doubts = has_doubts or bool(doubtful.any())
        return self._joined(clear), self._joined(possible) if has_doubts else shapely.Polygon()

    def _joined(self, parts: list[Shape]) -> Shape:
        parts = [part for part in parts if not part.is_empty]
        seen = parts[0] if len(parts) == 1 else union(parts)
        return only_areas(seen.difference(self.under_canopy) if self.under_canopy else seen)

    def _high_ground(self) -> list[_Ground]:
        """Each hill with its raised parts."""
        grounds = []
        for hill in self.scene.hills:
            raised = [patch.shape for patch in self.scene.layers if patch.owner == hill.owner and patch.traits.raised]
            grounds.append(_Ground(hill, _with_a_seam(union(raised) if len(raised) > 1 else hill.shape)))
        return grounds

    def _winding_ruins(self) -> Iterator[_Ground]:
        """A ray leaves any other ruin only once, so what is seen at the level of the table has all of that."""
        for screen in self.screens:
            shape = screen.patch.shape
            if screen.is_ruin and shape.convex_hull.area > shape.area + SEAM:
                yield _Ground(screen.patch, _with_a_seam(shape))

    def _hidden_by_canopy(self) -> Shape | None:
        scene = self.scene
        message = "the canopy hides a trail from a hill, and a hill from a trail."
        hills = [ground.shape for ground in self.high_ground if ground.shape]
        if is_high(scene.under_viewer):
            trails = exposed(scene.layers, lambda patch: bool(patch.traits.effect(Canopy)))
            for trail in trails:
                self.add_reason(trail, Canopy.name, message)
            return union(trail.shape for trail in trails).difference(union(hills)) if trails else None
        if scene.under_viewer[0].traits.effect(Canopy) and hills:
            self.add_reason(scene.under_viewer[0], Canopy.name, message, "ruling")
            return union(hills)
        return None

    def _screens_before(self, ground: _Ground) -> tuple[Flags, Flags]:
        """For each screen, whether it hides a target on this ground, and whether that is in doubt."""
        patch = ground.patch
        counts = np.ones(len(self.screens), dtype=bool)
        if patch:
            counts &= ~((self.is_hill | self.is_ruin) & (self.owner == patch.owner))
        doubtful = self.is_in_doubt.copy()
        has_a_high_end = is_high(self.scene.under_viewer) or (patch is not None and patch.traits.raised)
        if has_a_high_end and not self.scene.heights:
            if self.scene.asked.unspecified_blocks is None:
                doubtful |= self.is_hill
            elif not self.scene.asked.unspecified_blocks:
                counts &= ~self.is_hill
        return counts & ~doubtful, counts & doubtful

    def _passes(self, origin: Floats, ways: Floats) -> _Passes:
        crossings = cast(self.rims, origin[None], Rays(np.zeros(len(ways), dtype=np.intp), ways))
        pair = crossings.shape * len(ways) + crossings.ray
        order = np.argsort(pair * (crossings.distance.max(initial=0) + 1) + crossings.distance, kind="stable")
        ray, screen, distance, enters = crossings.chosen(order)
        pair = pair[order]

        # Each pass ends with an exit. It begins at the crossing before that, or at the viewer.
        exits = np.flatnonzero(~enters & (distance > GRAZE))
        has_an_entry = (exits > 0) & (pair[exits - 1] == pair[exits])
        entry = np.where(has_an_entry, distance[exits - 1], 0)
        ray, screen, pair, exit_ = ray[exits], screen[exits], pair[exits], distance[exits]
        first = np.searchsorted(pair, pair)
        inches_before = np.cumsum(exit_ - entry) - (exit_ - entry)
        depth_left = np.maximum(self.depth[screen] - (inches_before - inches_before[first]), 0)
        hides_from = np.where(self.is_ruin[screen], exit_, entry + depth_left)
        passes = _Passes(ray, screen, np.arange(len(pair)) - first, entry[first], hides_from, exit_)
        return _Passes(*(column[hides_from <= exit_] for column in passes))  # type: ignore[arg-type]

    def _seen_of(self, ground: _Ground, rays: Sweep, passes: _Passes, counts: Flags) -> Shape:
        near, far = self._shadows(ground, passes)
        is_toward = rays.toward(ground.shape)
        casts_one = counts[passes.screen] & (near < far) & is_toward[passes.ray]
        is_endless = casts_one & (far >= NEVER)
        limits = rays.limits * is_toward
        np.minimum.at(limits, passes.ray[is_endless], near[is_endless])
        seen = rays.star(limits)
        if ground.shape:
            seen = only_areas(seen.intersection(ground.shape))
        ends = np.flatnonzero(casts_one & (far < NEVER))
        if len(ends) and not seen.is_empty:
            ends = ends[np.lexsort((passes.ray[ends], passes.order[ends], passes.screen[ends]))]
            group = passes.screen[ends] * (passes.order.max() + 1) + passes.order[ends]
            bands = rays.bands(group, passes.ray[ends], near[ends], far[ends])
            seen = seen.difference(union(bands[shapely.intersects(seen, bands)]))
        return seen

    def _shadows(self, ground: _Ground, passes: _Passes) -> tuple[Floats, Floats]:
        """For each pass, the distances between which it hides a target on this ground."""
        heights = self.scene.heights
        if heights is None:
            return passes.hides_from, np.full(len(passes.ray), NEVER)
        eye = self.scene.eye_level
        target = heights.top_of_model([ground.patch] if ground.patch else [], self.scene.target_height)
        top = self.top[passes.screen]
        # A rising line clears a screen only for a near target, and a falling one only for a far target.
        stretch = abs(target - eye) / np.maximum(np.abs(top - eye), 1 / NEVER)
        near = np.maximum(passes.hides_from, np.where(target > top, passes.first_entry * stretch, 0))
        far = np.where(eye > top, np.where(target > top, 0, passes.exit * stretch), NEVER)
        return near, np.minimum(far, NEVER)


def _with_a_seam(shape: Shape) -> Shape:
    return shape.buffer(SEAM, join_style="mitre")
