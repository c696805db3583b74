"""What lies under a point, and along a path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import shapely

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import line, rounded, spot
from tabletopo.packs.traits import Traits

OPEN_GROUND = Patch("", "open", "Open ground", Traits(), shapely.Polygon())


@dataclass(frozen=True)
class Run:
    """A part of a path that lies on one patch, by its distances along the path."""

    patch: Patch
    start: float
    end: float

    @property
    def length(self) -> float:
        return g.grid(self.end - self.start)


def under(layers: Sequence[Patch], point: XY) -> list[Patch]:
    """The patches at a point, from the top down."""
    held = shapely.intersects([patch.shape for patch in layers], spot(point)) if layers else ()
    return [*(patch for patch, here in zip(layers, held, strict=True) if here)][::-1] or [OPEN_GROUND]


def runs(layers: Sequence[Patch], path: Points) -> list[Run]:
    """A path cut wherever the top patch changes. It may cross itself."""
    found: list[Run] = []
    for leg, before in zip(pairwise(path), g.stations(path), strict=False):
        for run in _leg_runs(layers, *leg):
            start, end = rounded(before + run.start), rounded(before + run.end)
            if found and found[-1].patch is run.patch:
                found[-1] = replace(found[-1], end=end)
            elif end > start:
                found.append(Run(run.patch, start, end))
    return found


def _leg_runs(layers: Sequence[Patch], start: XY, end: XY) -> Iterator[Run]:
    leg, way = line((start, end)), g.heading(start, end)
    met = [patch for patch in layers if patch.shape.intersects(leg)]
    rims = shapely.get_coordinates([patch.shape.intersection(leg) for patch in met]) if met else ()
    marks = {0.0, g.distance(start, end), *(round(g.distance(start, (x, y)), 6) for x, y in rims)}
    for low, high in pairwise(sorted(marks)):
        if high - low > 1e-4:
            yield Run(under(met, g.step(start, way, (low + high) / 2))[0], low, high)
