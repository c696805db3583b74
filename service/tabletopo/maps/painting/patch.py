"""A patch: one outline to paint, with all that a brush needs to know of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from tabletopo.battlefield.measures import Shape
from tabletopo.maps.painting import regions
from tabletopo.maps.painting.canvas import Canvas, Stamp
from tabletopo.maps.painting.figures import Luck, Sizes, Spots
from tabletopo.maps.painting.light import SHADOW, SUN, toned
from tabletopo.maps.painting.marks import fill, polygons
from tabletopo.packs.looks import Paint

_ACCENT_LIGHT = 0.35
"""How much lighter than its colour a paint's accent is, if it names none."""
_LARGEST_AREA_AT_FULL_DETAIL = 400
"""Square inches. On a larger patch the marks grow, so that their number does not."""
_MOST_SPOTS = 800
_MOST_STRAIGHT_LEGS = 6
_SHORTEST_LEG = 1e-6


class Frame:
    """Measures along a centre line, and across it from -0.5 at the left edge to 0.5 at the right."""

    def __init__(self, centre_line: Spots, width: float) -> None:
        self.width = max(width, _SHORTEST_LEG)
        self.centre_line = centre_line
        legs = centre_line[1:] - centre_line[:-1]
        self._stations = np.concatenate([[0], (np.abs(legs) + _SHORTEST_LEG).cumsum()])
        self._headings = np.exp(1j * np.angle(legs))
        self.length = float(self._stations[-1])

    @classmethod
    def of_box(cls, corners: Spots) -> "Frame":
        """It runs along the first side."""
        first, second, third, fourth = corners[:4]
        return cls(np.array([first + fourth, second + third]) / 2, abs(fourth - first))

    def stretches(self) -> list["Frame"]:
        """One for each leg, which takes the corner at its end. A line of many legs is a curve, and stays whole."""
        if not 1 < len(self._headings) <= _MOST_STRAIGHT_LEGS:
            return [self]
        overlaps = self._headings * self.width / 2
        ends = np.stack([self.centre_line[:-1] + overlaps, self.centre_line[1:] + overlaps], axis=-1)
        ends[0, 0] = self.centre_line[0]
        return [Frame(pair, self.width) for pair in ends]

    def heading(self, along: Sizes) -> Spots:
        legs = self._stations[1:-1].searchsorted(along)
        headings: Spots = self._headings[legs]
        return headings

    def at(self, along: Sizes, across: Sizes) -> Spots:
        middles = np.interp(along, self._stations, self.centre_line)
        spots: Spots = middles + self.heading(along) * (1j * self.width) * across
        return spots

    def ribbon(self, reach: float) -> Spots:
        """The outline of all that lies so many inches to either side."""
        before = np.append(self._headings[0], self._headings)
        after = np.append(self._headings, self._headings[-1])
        sides = 1j * reach * np.exp(1j * np.angle(before + after))
        return np.concatenate([self.centre_line - sides, (self.centre_line + sides)[::-1]])

    def cells(self, starts: Sizes, ends: Sizes, lefts: Sizes, rights: Sizes) -> Spots:
        """Four corners for each cell."""
        corners = [self.at(starts, lefts), self.at(ends, lefts), self.at(ends, rights), self.at(starts, rights)]
        return np.stack(np.broadcast_arrays(*corners), axis=-1)


@dataclass(frozen=True)
class Patch:
    canvas: Canvas
    luck: Luck
    paint: Paint
    floor: Paint
    """The paint of the ground round it."""
    shape: Shape
    outline: Spots
    spine: Frame | None = None
    """The centre line of a river, a wall or a bridge."""
    uphill: complex | None = None
    """The middle of the piece that it is a part of."""
    entrances: tuple[complex, ...] = ()
    """Where trails end at it."""

    @property
    def colour(self) -> str:
        colour = self.paint.colour or self.floor.colour
        assert colour is not None, "A floor always has a colour."
        return colour

    @property
    def accent(self) -> str:
        borrowed = None if self.paint.colour else self.floor.accent
        return self.paint.accent or borrowed or toned(self.colour, _ACCENT_LIGHT)

    @cached_property
    def data(self) -> str:
        """Its outline, as path data."""
        return polygons(self.outline)

    @cached_property
    def frame(self) -> Frame:
        """Its centre line, or else the long axis of the least box that holds it."""
        if self.spine:
            return self.spine
        # Many boxes fit a round patch equally. From its own corner, the same one is found wherever it stands.
        origin = self.outline[0]
        box = shapely.oriented_envelope(regions.shape_of(np.round(self.outline - origin, 6)))
        corners = regions.spots_of(shapely.get_coordinates(box))[:4]
        is_longest_first = abs(corners[1] - corners[0]) >= abs(corners[2] - corners[1])
        corners = corners + origin
        return Frame.of_box(corners if is_longest_first else np.roll(corners, 1))

    @cached_property
    def middle(self) -> complex:
        centroid = self.shape.centroid
        return complex(centroid.x, centroid.y)

    @cached_property
    def half_width(self) -> float:
        """About the inches from its rim to its innermost point."""
        if self.spine:
            return min(self.spine.width / 2, 2 * self.shape.area / self.shape.length)
        return 2 * self.shape.area / self.shape.length

    @cached_property
    def coarseness(self) -> float:
        """How many times their usual size its marks are."""
        frame = self.frame
        extent = max(frame.width, 1) * frame.length
        return max(1.0, float(np.sqrt(extent / _LARGEST_AREA_AT_FULL_DETAIL)))

    def spots(self, per_square_inch: float) -> Spots:
        """Points at random within it."""
        frame = self.frame
        count = min(_MOST_SPOTS, int(per_square_inch * frame.length * frame.width / self.coarseness**2) + 1)
        spots = frame.at(self.luck.uniform(0, frame.length, count), self.luck.uniform(-0.5, 0.5, count))
        inside: Spots = spots[regions.holds(self.shape, spots)]
        return inside

    def strewn(self, stamp: Stamp, colour: str, radius: float, per_square_inch: float) -> str:
        """Stamps that heed neither the rim nor one another, for a brush that is clipped."""
        spots = self.spots(per_square_inch)
        radii = radius * self.coarseness * self.luck.uniform(0.6, 1, len(spots))
        return self.canvas.stamped(self.luck, stamp, colour, colour, spots, radii)

    def inner(self, inches: float, wander: float = 0, wavelength: float = 3) -> list[Spots]:
        """The rings that lie so far within its rim, give or take the wander."""
        shape = regions.inset(self.shape, inches)
        return regions.ragged(self.luck, shape, wander, wavelength) if wander else regions.rings(shape)

    def sunken(self, depth: float, alpha: float) -> str:
        """The shadow that its rim casts within it, for a brush that is clipped."""
        ring_and_hole = polygons([self.outline, self.outline[::-1] - SUN * depth])
        return fill(ring_and_hole, SHADOW, alpha)
