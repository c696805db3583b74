"""Finding room for labels, so that none lies on a line or on another label. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.maps.lettering import text_width
from tabletopo.maps.svg import BLACK, WHITE, tag, text

Bools = NDArray[np.bool_]

CLEARANCE = 0.9
"""From a label's box to the middle of any line. It is more than half the width of the thickest."""
_PADDING = 0.7
# In multiples of the type's size.
_LINE_HEIGHT = 1.14
_BASELINE = 0.88


@dataclass(frozen=True)
class Label:
    lines: tuple[str, ...]
    size: float
    bold: bool = False
    ink: str = BLACK

    @cached_property
    def half_size(self) -> Floats:
        width = max(text_width(line, self.size, bold=self.bold) for line in self.lines) + 2 * _PADDING
        height = len(self.lines) * _LINE_HEIGHT * self.size
        return np.array([width / 2, height / 2])

    def boxes(self, centres: Floats) -> Floats:
        """A row for each centre: left, top, right and bottom."""
        return np.hstack([centres - self.half_size, centres + self.half_size])

    def beside(self, points: Floats, ways: Floats, gap: float) -> Floats:
        """The centres at which it stands a gap off some points, each along its unit vector."""
        to_its_rim = np.abs(ways) @ self.half_size
        return np.asarray(points + ways * (to_its_rim + gap)[:, None])

    def markup(self, box: Sequence[float]) -> str:
        """On a blank plate, which hides any pattern."""
        left, top, right, bottom = box
        marks = [tag("rect", x=left, y=top, width=right - left, height=bottom - top, fill=WHITE)]
        for number, line in enumerate(self.lines):
            baseline = top + (number * _LINE_HEIGHT + _BASELINE) * self.size
            x = (left + right) / 2
            marks.append(text(line, x, baseline, self.size, bold=self.bold, text_anchor="middle", fill=self.ink))
        return "".join(marks)


class LabelSpace:
    """A frame with lines in it, and the labels that have found room there."""

    def __init__(
        self, frame: Sequence[float], lines: Sequence[Sequence[XY]], shafts: Sequence[Sequence[float]]
    ) -> None:
        """`shafts` are the boxes of dimension lines. Labels avoid those too, but they can be broken for one."""
        self._frame = np.array(frame)
        self._lines = shapely.multilinestrings([shapely.linestrings(line) for line in lines])
        shapely.prepare(self._lines)
        self._shafts = np.array(shafts).reshape(-1, 4)
        self._taken = np.empty((0, 4))
        self.labels: list[tuple[Label, list[float]]] = []
        """Each with its box."""
        self.leaders: list[tuple[XY, XY]] = []
        """Lines from labels to what they name."""

    def reserve(self, boxes: Sequence[Sequence[float]]) -> None:
        self._taken = np.vstack([self._taken, np.array(boxes).reshape(-1, 4)])

    def place(self, label: Label, centres: Floats, *, on_a_shaft: bool = False) -> bool:
        """Put a label at the first centre that has room, and that breaks no shaft but its own if any such has."""
        boxes = self._vacant(label.boxes(centres))
        breaks_a_shaft = _overlaps(boxes, self._shafts).sum(axis=1) > on_a_shaft
        for tier in (boxes[~breaks_a_shaft], boxes[breaks_a_shaft]):
            free = self._off_the_lines(tier)
            if len(free):
                self._take(label, free[0])
                return True
        return False

    def place_with_leader(self, label: Label, centres: Floats, target: XY) -> bool:
        """At the first centre that has room, and from which a line to the target passes through no label."""
        others = grown(np.array([box for _, box in self.labels]).reshape(-1, 4), CLEARANCE)
        for box in self._off_the_lines(self._vacant(label.boxes(centres))):
            x, y = np.clip(target, box[:2] - CLEARANCE, box[2:] + CLEARANCE).tolist()
            leader = (x, y), target
            if not shapely.intersects(others, shapely.LineString(leader)).any():
                self._take(label, box)
                self.leaders.append(leader)
                return True
        return False

    def _vacant(self, boxes: Floats) -> Floats:
        is_in_frame = ((boxes[:, :2] >= self._frame[:2]) & (boxes[:, 2:] <= self._frame[2:])).all(axis=1)
        return np.asarray(boxes[is_in_frame & ~_overlaps(boxes, self._taken).any(axis=1)])

    def _off_the_lines(self, boxes: Floats) -> Floats:
        if not len(boxes):
            return boxes
        cleared = grown(boxes, CLEARANCE)
        is_crossed = shapely.intersects(self._lines, cleared)
        if self.leaders:
            is_crossed |= shapely.intersects(shapely.MultiLineString(self.leaders), cleared)
        return np.asarray(boxes[~is_crossed])

    def _take(self, label: Label, box: Floats) -> None:
        self._taken = np.vstack([self._taken, box])
        self.labels.append((label, box.tolist()))


def grown(boxes: Floats, margin: float) -> NDArray[np.object_]:
    """As polygons, each with a margin round it."""
    return np.asarray(shapely.box(*(boxes[:, :2] - margin).T, *(boxes[:, 2:] + margin).T))


def _overlaps(boxes: Floats, others: Floats) -> Bools:
    """A row for each box, and a column for each of the others."""
    left, top, right, bottom = boxes.T[:, :, None]
    other_left, other_top, other_right, other_bottom = others.T
    return np.asarray((left < other_right) & (other_left < right) & (top < other_bottom) & (other_top < bottom))
