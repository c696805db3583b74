"""Scattering stamps over a patch, so that they keep within its rim and out of one another's way."""

import math
from collections.abc import Sequence

import numpy as np

from tabletopo.battlefield.measures import Shape
from tabletopo.maps.painting import regions
from tabletopo.maps.painting.figures import Spots
from tabletopo.maps.painting.light import toned
from tabletopo.maps.painting.patch import Patch
from tabletopo.maps.painting.stamps.registry import STAMPS
from tabletopo.packs.looks import Scatter

OVERHANG = 0.1
"""The inches by which a stamp may reach over a rim."""
_SPOTS_PER_SQUARE_INCH = 7
_FEWEST_SPOTS = 120
_MOST_OF_A_SORT = 90
_SMALLEST = 0.5
"""As a share of the largest."""
_LEAST_FIT = 0.8
"""A stamp shrinks to this share of its size at most, to fit a place."""
_MEAN_AREA = 0.5
"""Of a sort's stamps, as a share of the largest one's."""
_RIM_BELT = 1
"""How far from the rim a stamp that keeps to it may stand, in the largest one's radii."""
_LARGEST_IN_HALF_WIDTHS = 1.15
_ACCENT_LIGHT = 0.45


class _Room:
    """Places in a patch, each with how far it lies from the rim and from the stamps so far."""

    def __init__(self, patch: Patch, parts: Sequence[Shape]) -> None:
        self.spots = patch.spots(max(_SPOTS_PER_SQUARE_INCH, _FEWEST_SPOTS / patch.shape.area))
        for part in parts:
            self.spots = self.spots[~regions.holds(part, self.spots)]
        self.to_rim = regions.distances_to(patch.outline, self.spots) + OVERHANG
        for part in parts:
            for rim in regions.rings(part):
                self.to_rim = np.minimum(self.to_rim, regions.distances_to(rim, self.spots))
        self.to_others = np.full(len(self.spots), math.inf)

    def take(self, radii: Sequence[float], room: float, *, at_rim: bool) -> tuple[Spots, np.ndarray]:
        """The places and sizes of as many of these stamps as fit. The radii come largest first."""
        is_allowed = self.to_rim <= (radii[0] * _RIM_BELT if at_rim else math.inf)
        fits = np.minimum(self.to_rim, self.to_others / room) * is_allowed
        largest_fit = fits.max(initial=0)
        chosen = []
        sizes = []
        for wanted in radii:
            if largest_fit < wanted * _LEAST_FIT:
                continue
            first = int((fits >= wanted * _LEAST_FIT).argmax())
            radius = min(wanted, fits[first])
            gaps = np.abs(self.spots - self.spots[first]) - radius * room
            np.minimum(self.to_others, gaps, out=self.to_others)
            np.minimum(fits, gaps / room, out=fits)
            largest_fit = fits[fits.argmax()]
            chosen.append(first)
            sizes.append(radius)
        return self.spots[chosen], np.array(sizes)


def scattered(patch: Patch, parts: Sequence[Shape] = ()) -> str:
    """All that a patch's paint scatters on it, clear of its parts. The sort that was placed first lies on top."""
    if not patch.paint.scatter:
        return ""
    room = _Room(patch, parts)
    layers = [_one_sort(patch, room, scatter) for scatter in patch.paint.scatter]
    return "".join(reversed(layers))


def _one_sort(patch: Patch, room: _Room, scatter: Scatter) -> str:
    stamp = STAMPS[scatter.stamp]
    largest = min(scatter.across / 2 * patch.coarseness, _LARGEST_IN_HALF_WIDTHS * patch.half_width + OVERHANG)
    wanted = scatter.cover * patch.shape.area / (_MEAN_AREA * math.pi * (largest * stamp.room) ** 2)
    count = min(_MOST_OF_A_SORT, math.ceil(wanted))
    radii = largest * _SMALLEST ** np.linspace(0, 1, count)
    spots, sizes = room.take(radii.tolist(), stamp.room, at_rim=scatter.at_rim)
    return patch.canvas.stamped(patch.luck, stamp, scatter.colour, accent_of(scatter), spots, sizes)


def accent_of(scatter: Scatter) -> str:
    return scatter.accent or toned(scatter.colour, _ACCENT_LIGHT)
