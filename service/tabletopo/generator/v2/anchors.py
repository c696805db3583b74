"""Standing an area where a tape measure from the two nearest edges reads whole inches.

The tape is held to the corner that is nearest to the north or south edge. On a rounded area it is held to the rim,
or to the nearer tip if the area is oblong and askew. Where room is tight, the far corner gives other places to try.
"""

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.battlefield.landmarks import SQUARE_WITHIN, Figure, Landmarks

FLOAT_ERROR = 1e-3
"""Marks by which arithmetic can carry a length that is exactly whole over to the next."""
_OUTWARDS = np.array([[-1.0, 1.0, -1.0, 1.0], [-1.0, -1.0, 1.0, 1.0]])
"""The signs of x and y in each quarter of the board: north-west, north-east, south-west and south-east."""
_TIE_BREAK = 1e-4
"""So that of two corners that are level, the one nearer to the west or east edge is taken."""


class Anchors:
    """Where one area may stand, at each of some turns. Its tables go by axis, quarter of the board and turn."""

    def __init__(
        self,
        landmarks: Landmarks,
        ways: Floats,
        centre: XY,
        margins: Floats | float,
        marks_per_inch: int = 1,
        *,
        far_corner: NDArray[np.bool_] | bool = False,
    ) -> None:
        """`ways` is a row of cosines and a row of sines.

        `margins`, the inches that it keeps from the edges, and `far_corner` can each be given for every turn.
        """
        rim = _outwards(landmarks.hull, ways)
        rim_reaches = rim.max(axis=2)
        reaches = _measured_reaches(landmarks, ways, rim)
        if landmarks.figure is Figure.CORNERED:
            reaches = np.where(far_corner, -_outermost(-rim), reaches)
        self._marks_per_inch = marks_per_inch
        self._to_edge = np.array(centre)[:, None, None] - reaches
        """What the tape reads when the area's middle is on the board's centre."""
        self._first_mark = np.ceil((rim_reaches - reaches + margins) * marks_per_inch - FLOAT_ERROR)
        self._last_mark = np.floor(self._to_edge * marks_per_inch + FLOAT_ERROR)

    def nearest(self, turns: NDArray[np.int64] | int, middles: Floats) -> Floats:
        """The nearest middles at which the area is on the board and on its marks.

        Both are a row of xs and a row of ys, from the board's centre. A middle stays in its quarter, since in another
        the tape would be held to other edges.
        """
        quarters = (middles[0] > 0) + 2 * (middles[1] > 0)
        to_edge = self._to_edge[:, quarters, turns]
        marks = np.rint((to_edge - np.abs(middles)) * self._marks_per_inch)
        marks = np.minimum(marks, self._last_mark[:, quarters, turns])
        marks = np.maximum(marks, self._first_mark[:, quarters, turns])
        return np.asarray(_OUTWARDS[:, quarters] * (to_edge - marks / self._marks_per_inch))


def _outwards(points: list[XY], ways: Floats) -> Floats:
    """How far each point lies from the middle towards the nearest edges: by axis, quarter, point and turn."""
    xs, ys = np.array(points).T[:, :, None]
    cosines, sines = ways
    turned = np.array([xs * cosines - ys * sines, xs * sines + ys * cosines])
    return np.asarray(_OUTWARDS[:, :, None, None] * turned[:, None])


def _measured_reaches(landmarks: Landmarks, ways: Floats, rim: Floats) -> Floats:
    """The same for what the tape is held to."""
    if landmarks.figure is Figure.CORNERED:
        return _outermost(rim)
    rim_reaches: Floats = rim.max(axis=2)
    if landmarks.figure is Figure.ROUND:
        return rim_reaches
    tips = _outwards(list(landmarks.tips), ways)
    off_level = np.abs(tips[:, :, 0] - tips[:, :, 1]).min(axis=0)
    lies_square = off_level * landmarks.oblongness <= SQUARE_WITHIN
    return np.where(lies_square, rim_reaches, _outermost(tips))


def _outermost(points: Floats) -> Floats:
    across, down = points
    chosen = (down + _TIE_BREAK * across).argmax(axis=1)
    return np.take_along_axis(points, chosen[None, :, None], axis=2)[:, :, 0]
