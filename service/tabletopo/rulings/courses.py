"""What lies under a point, and along a path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points, distance, grid, heading, stations
from tabletopo.battlefield.ground import Patch, patches
from tabletopo.battlefield.measures import Shape, line, point_shape
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.traits import Traits

OPEN_GROUND = Patch("", "open", "Open ground", Traits(), shapely.Polygon())

SHORTEST_STEP = 1e-4
"""Two rims nearer than so many inches are one rim, which two patches share."""
ON_THE_LINE = 1e-9
"""A corner within so many inches of a leg lies on it."""
HALFWAY_NUDGE = 1e-7
"""Keeps a distance that is exactly halfway between two hundredths of an inch off the rounding edge."""


@dataclass(frozen=True)
class Run:
    """A part of a path that lies on one patch, by its distances along the path."""

    patch: Patch
    start: float
    end: float
    others: tuple[Patch, ...] = ()
    """What else a wide base touches there."""

    @property
    def touched(self) -> tuple[Patch, ...]:
        return (self.patch, *self.others)

    def touches(self, patch: Patch) -> bool:
        return any(patch is touched for touched in self.touched)

    def entered_from(self, before: "Run | None") -> list[Patch]:
        return [patch for patch in self.touched if not (before and before.touches(patch))]

    @property
    def length(self) -> float:
        return grid(self.end - self.start)


def layers_of(field: Battlefield) -> list[Patch]:
    """All ground, from the bottom layer up.

    A theme's ground is cut round all that clears it. Where outlines cross one another too often for that, it is
    left whole instead, beneath them.
    """
    rules = field.rules
    if rules.theme.ground is None or not field.is_tangled:
        return patches(field)
    clearings = tuple(field.cleared_pieces)
    overgrown = tuple(piece for piece in field.pieces if rules[piece.kind].overgrown)
    beneath = replace(field, pieces=overgrown, trails=())
    above = replace(field, pieces=clearings, rules=ThemeRules(rules.book, rules.theme.but(ground=None)))
    return patches(beneath) + patches(above)


def patches_under(layers: Sequence[Patch], point: XY) -> list[Patch]:
    """The patches at a point, from the top down."""
    return [patch for patch in reversed(layers) if patch.shape.intersects(point_shape(point))] or [OPEN_GROUND]


def runs_along(layers: Sequence[Patch], path: Points) -> list[Run]:
    """A path cut wherever the top patch changes. It may cross itself."""
    return runs_touching((), layers, path)


def runs_touching(contacts: Sequence[Patch], layers: Sequence[Patch], path: Points) -> list[Run]:
    """A path cut wherever it enters or leaves any of the contacts, which may overlap and are listed worst first.

    Where it is in none, it has the top layer.
    """
    contacts = _near(contacts, path)
    layers = _near(layers, path)
    steps = _steps([*contacts, *layers], path)
    if not len(steps.starts):
        return []
    is_inside = np.zeros((len(steps.starts), len(contacts)), dtype=bool)
    for number, contact in enumerate(contacts):
        is_inside[:, number] = shapely.intersects_xy(contact.shape, steps.middles)
    tops = np.where(is_inside.any(axis=1), -1, _top_layers(layers, steps.middles))
    runs = []
    for first, stop in _unchanging(np.column_stack([tops, is_inside])):
        touched = [contacts[number] for number in np.flatnonzero(is_inside[first])]
        patch, *others = touched or [layers[tops[first]] if tops[first] >= 0 else OPEN_GROUND]
        runs.append(Run(patch, float(steps.starts[first]), float(steps.ends[stop - 1]), tuple(others)))
    return runs


def _near(patches: Sequence[Patch], path: Points) -> list[Patch]:
    near = shapely.STRtree([patch.shape for patch in patches]).query(line(path))
    return [patches[number] for number in sorted(near)]


def _unchanging(rows: np.ndarray) -> Iterator[tuple[int, int]]:
    """The start and the stop of each slice of equal rows."""
    changes = np.flatnonzero((rows[1:] != rows[:-1]).any(axis=1)) + 1
    return pairwise([0, *changes.tolist(), len(rows)])


class _Rims:
    """The corners of many shapes in one array, so that a leg meets all their sides at once."""

    def __init__(self, shapes: list[Shape]) -> None:
        parts = shapely.get_parts(np.array(shapes, dtype=object))
        is_line = shapely.get_dimensions(parts) == 1
        outlines = np.concatenate([shapely.get_rings(parts), parts[is_line]])
        corners, outline_numbers = shapely.get_coordinates(outlines, return_index=True)
        self.xs = corners[:, 0].copy()
        self.ys = corners[:, 1].copy()
        self.joins_next = np.diff(outline_numbers) == 0

    def crossings(self, start: XY, way: XY) -> np.ndarray:
        """The distances from `start` at which an endless line crosses or touches a rim."""
        aside = (self.xs - start[0]) * way[1] - (self.ys - start[1]) * way[0]
        is_left = aside > ON_THE_LINE
        is_right = aside < -ON_THE_LINE
        changes_side = (is_left[:-1] & is_right[1:]) | (is_right[:-1] & is_left[1:])
        sides = np.flatnonzero(changes_side & self.joins_next)
        touching = np.flatnonzero(~(is_left | is_right))

        def ahead(corners: np.ndarray) -> np.ndarray:
            return np.asarray((self.xs[corners] - start[0]) * way[0] + (self.ys[corners] - start[1]) * way[1])

        share = aside[sides] / (aside[sides] - aside[sides + 1])
        side_starts = ahead(sides)
        return np.concatenate([side_starts + share * (ahead(sides + 1) - side_starts), ahead(touching)])


class _Steps(NamedTuple):
    """A leg cut at every rim: where each step starts and ends along the whole path, and its middle point."""

    starts: np.ndarray
    ends: np.ndarray
    middles: np.ndarray


def _steps(patches: Sequence[Patch], path: Points) -> _Steps:
    rims = _Rims([patch.shape for patch in patches])
    legs = zip(pairwise(path), stations(path), strict=False)
    steps = [_steps_of_leg(rims, start, end, before) for (start, end), before in legs]
    return _Steps(*(np.concatenate(of_each_leg) for of_each_leg in zip(*steps, strict=True)))


def _steps_of_leg(rims: _Rims, start: XY, end: XY, before: float) -> _Steps:
    leg_length = distance(start, end)
    way = heading(start, end)
    crossings = rims.crossings(start, way)
    on_leg = crossings[(crossings > 0) & (crossings < leg_length)]
    cuts = np.sort(np.append(on_leg.round(6), [0.0, leg_length]))
    along_path = (before + cuts + HALFWAY_NUDGE).round(2)
    kept = np.flatnonzero((np.diff(cuts) > SHORTEST_STEP) & (np.diff(along_path) > 0))
    halfway = (cuts[kept] + cuts[kept + 1]) / 2
    return _Steps(along_path[kept], along_path[kept + 1], np.add(start, np.outer(halfway, way)))


def _top_layers(layers: Sequence[Patch], points: np.ndarray) -> np.ndarray:
    """The number of the top layer at each point, or -1 on open ground."""
    tops = np.full(len(points), -1)
    tree = shapely.STRtree(np.asarray(shapely.points(points)))
    for number in reversed(range(len(layers))):
        shape = layers[number].shape
        in_bounds = tree.query(shape)
        bare = in_bounds[tops[in_bounds] < 0]
        if len(bare):
            tops[bare[shapely.intersects_xy(shape, points[bare])]] = number
    return tops
