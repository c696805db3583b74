"""Dimension arrows, from an edge of the table to a measured point. Lengths are in points."""

from collections.abc import Iterable, Sequence

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import INWARD
from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.maps.sheets.labels import CLEARANCE, Label, LabelSpace
from tabletopo.maps.sheets.tape import Reading
from tabletopo.maps.svg import path_data

FIGURE_SIZE = 7.5
_HEAD_LENGTH = 4.5
_HEAD_HALF_WIDTH = 1.4
_NECK = 1.5
"""The shaft that shows between a head and its figure, at least."""
_FIGURE_STEP = 2.5
_FARTHEST_FIGURE = 70
"""From its head. Any farther, and the eye would have to follow the shaft."""
_BESIDE_GAP = 1.6
_OUTSIDE_GAP = 2
_IN_LINE_WITHIN = 2.5
"""Two shafts that are this close look like one."""
_SHORTEST_DASH = 1


class Arrow:
    def __init__(self, reading: Reading, scale: float, units: str, stops_short: float = 0) -> None:
        """`stops_short` is the radius of what marks its point."""
        self.edge = reading.edge
        self.way = INWARD[reading.edge]
        self.length = max(0.0, reading.inches * scale - stops_short)
        x, y = reading.to
        self.tip = geometry.step((x * scale, y * scale), self.way, -stops_short)
        self.figure = Label((reading.figure(units),), FIGURE_SIZE, bold=True)
        self._axis = 0 if reading.edge in ("west", "east") else 1
        """That along which it points."""

    @property
    def head(self) -> list[XY]:
        """Its corners. An arrow too short for a head has none."""
        if self.length < _HEAD_LENGTH:
            return []
        base = self._back(_HEAD_LENGTH)
        left = geometry.left_of(self.way)
        return [self.tip, geometry.step(base, left, _HEAD_HALF_WIDTH), geometry.step(base, left, -_HEAD_HALF_WIDTH)]

    @property
    def head_box(self) -> list[float]:
        return _box_round([self._back(min(self.length, _HEAD_LENGTH)), self.tip], _HEAD_HALF_WIDTH)

    @property
    def shaft_box(self) -> list[float]:
        return _box_round([self._back(self.length), self.tip], CLEARANCE)

    def place_figure(self, space: LabelSpace, arrows: Sequence["Arrow"]) -> None:
        """In a break of the shaft near the head, or else beside it, or else outside the frame at its foot."""
        own_length = self._own_length(arrows)
        half_length, half_breadth = self.figure.half_size[[self._axis, 1 - self._axis]]
        farthest = min(_FARTHEST_FIGURE, own_length - half_length)
        on_shaft = self._points(np.arange(_HEAD_LENGTH + _NECK + half_length, farthest, _FIGURE_STEP))
        if space.place(self.figure, on_shaft, on_a_shaft=True):
            return
        outside = self._points(self.length + _OUTSIDE_GAP + half_length + np.arange(2) * _FIGURE_STEP)
        is_alone_at_foot = own_length == self.length
        if is_alone_at_foot and self.length < _FARTHEST_FIGURE / 2 and space.place(self.figure, outside):
            return
        along = self._points(np.arange(0, min(_FARTHEST_FIGURE, own_length), _FIGURE_STEP))
        aside = np.array(geometry.left_of(self.way)) * (half_breadth + _BESIDE_GAP)
        if space.place(self.figure, np.stack([along + aside, along - aside], axis=1).reshape(-1, 2)):
            return
        if is_alone_at_foot:
            space.place(self.figure, np.vstack([outside, outside + aside, outside - aside]))

    def shaft(self, labels: Iterable[Sequence[float]]) -> str:
        """Path data, with a break wherever it would pass through one of these boxes."""
        axis = self._axis
        level = self.tip[1 - axis]
        start, end = sorted([self._back(self.length)[axis], self.tip[axis]])
        in_the_way = [box for box in labels if box[1 - axis] - CLEARANCE < level < box[3 - axis] + CLEARANCE]
        dashes = []
        for box in sorted(in_the_way, key=lambda box: box[axis]):
            dashes.append((start, min(end, box[axis] - CLEARANCE)))
            start = max(start, box[2 + axis] + CLEARANCE)
        dashes.append((start, end))
        points = [[(level, along) if axis else (along, level) for along in dash] for dash in dashes]
        kept = [line for line, (first, last) in zip(points, dashes, strict=True) if last - first >= _SHORTEST_DASH]
        return "".join(path_data(line) for line in kept)

    def _own_length(self, arrows: Sequence["Arrow"]) -> float:
        """Back from the tip as far as the head of a shorter arrow in line with it, whose figure stands beyond."""
        across = 1 - self._axis
        in_line = [
            other.length
            for other in arrows
            if other.edge == self.edge and abs(other.tip[across] - self.tip[across]) < _IN_LINE_WITHIN
        ]
        return self.length - max((length for length in in_line if length < self.length), default=0)

    def _back(self, distance: float) -> XY:
        return geometry.step(self.tip, self.way, -distance)

    def _points(self, distances: Floats) -> Floats:
        return np.asarray(np.array(self.tip) - distances[:, None] * np.array(self.way))


def _box_round(points: Sequence[XY], margin: float) -> list[float]:
    xs, ys = zip(*points, strict=True)
    return [min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin]
