"""The ground as a search sees it: simple shapes, a little too large, each with what it costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from tabletopo.battlefield.effects import CapsMove, Slows
from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import Shape, union
from tabletopo.rulings.areas.rays import Flags, Rims
from tabletopo.rulings.bases import BYSTANDER
from tabletopo.rulings.contacts import Body
from tabletopo.rulings.flying import bars_flight, bars_landing

BARRED = 1e6
"""A toll that no model can pay."""
FINEST = 0.02
"""The inches by which a zone's rim may stray from the true one, before it is moved out by as much."""
ROUND_A_MODEL = 0.03
"""The same for another model, whose rim is convex and so strays only inward. It halves a usual base's corners."""
SAFETY = 0.005
"""The further inches by which it is moved out, so that no way runs along the true rim."""
MITRE_LIMIT = 2
DEAREST_CAP = 20
"""The most that an inch under a cap is taken to add."""


@dataclass(frozen=True)
class Zone:
    """Zones may overlap, and their costs add up."""

    shape: Shape
    toll: float = 0
    """Paid at each entry."""
    slowing: float = 0
    """Paid at an entry, but only once in a move."""
    extra_pace: float = 0
    """Paid for each inch."""
    cap: float | None = None
    """The most inches that may be moved inside."""
    is_no_place_to_end: bool = False
    stray: float = FINEST

    @property
    def bends_ways(self) -> bool:
        """Whether it matters where a way crosses its rim."""
        return self.extra_pace > 0 or self.cap is not None


class Zones:
    """Zones as arrays, by their numbers."""

    def __init__(self, zones: Sequence[Zone], spacing: float) -> None:
        """`spacing` is the most inches between the corners of a zone that bends ways."""
        self.true_shapes = np.array([zone.shape for zone in zones], dtype=object)
        self.toll = np.array([zone.toll for zone in zones], dtype=float)
        self.slowing = np.array([zone.slowing for zone in zones], dtype=float)
        self.extra_pace = np.array([zone.extra_pace for zone in zones], dtype=float)
        self.bends_ways = np.array([zone.bends_ways for zone in zones], dtype=bool)
        self.is_barred = self.toll >= BARRED
        self.is_no_place_to_end = np.array([zone.is_no_place_to_end for zone in zones], dtype=bool)
        self.capped = np.flatnonzero([zone.cap is not None for zone in zones])
        self.caps = np.array([zone.cap for zone in zones if zone.cap is not None], dtype=float)

        stray = np.where(self.extra_pace > 0, max(FINEST, FINEST * spacing), [zone.stray for zone in zones])
        simple = shapely.simplify(self.true_shapes, stray)
        self.shapes = shapely.buffer(simple, stray + SAFETY, join_style="mitre", mitre_limit=MITRE_LIMIT)
        self.rims = Rims(list(self.shapes))
        shapely.prepare(self.shapes)

    def holding(self, points: Floats) -> Flags:
        """A row for each point, with a flag for each zone that it lies in."""
        return np.asarray(shapely.contains_xy(self.shapes, points[:, :1], points[:, 1:]))

    def truly_bars(self, point: XY) -> bool:
        """Whether a point lies farther into barred ground than rounding to the grid could put it."""
        barred = self.true_shapes[self.truly_holding(point) & self.is_barred]
        return bool((shapely.distance(shapely.boundary(barred), shapely.points(point)) > SAFETY).any())

    def truly_holding(self, point: XY) -> Flags:
        return np.asarray(shapely.contains_xy(self.true_shapes, *point))

    def pace(self, holding: Flags) -> Floats:
        return np.asarray(1 + (holding * self.extra_pace).sum(axis=1))


def zones_of(body: Body, contacts: Sequence[Patch], *, in_one_move: bool = True) -> list[Zone]:
    """Ground that would remove the model is barred, since it would not get there.

    Over several moves a cap bars nothing, but its inches take a whole move.
    """
    going = body.going
    if going.flies:
        return [
            Zone(patch.shape, toll=BARRED, is_no_place_to_end=True) for patch in contacts if bars_flight(going, patch)
        ]
    zones = []
    passable = []
    for patch in contacts:
        if going.class_of(patch) == "impassable" or going.death_on(patch):
            stray = ROUND_A_MODEL if patch.traits is BYSTANDER else FINEST
            zones.append(Zone(patch.shape, toll=BARRED, is_no_place_to_end=True, stray=stray))
            continue
        passable.append(patch)
        toll = max(0, going.toll(patch))
        slows = patch.traits.effect(Slows)
        if toll or slows:
            slowing = max(0, slows.cost) if slows else 0
            zones.append(Zone(patch.shape, toll, slowing, is_no_place_to_end=bars_landing(going, patch)))
        cap = patch.traits.effect(CapsMove)
        if cap and not shapely.contains_xy(patch.shape, *body.start):
            inches = max(FINEST, cap.inches)
            extra_pace = min(DEAREST_CAP, max(0, going.model.movement / inches - 1))
            zones.append(Zone(patch.shape, cap=inches) if in_one_move else Zone(patch.shape, extra_pace=extra_pace))
    return [*zones, *_pace_zones([(going.pace(patch), patch.shape) for patch in passable])]


def _pace_zones(ground: list[tuple[float, Shape]]) -> Iterator[Zone]:
    """Only the slowest ground under a base counts. So each zone is all that is at least so slow, and adds its step."""
    paces = sorted({1.0} | {pace for pace, _ in ground})
    for faster, slower in pairwise(paces):
        yield Zone(union(shape for pace, shape in ground if pace >= slower), extra_pace=slower - faster)
