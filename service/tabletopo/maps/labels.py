"""Finding room for labels, so that no two collide. Lengths are in the page's units."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.pieces import Piece
from tabletopo.maps.markings import objective_width

_FRAME_GAP = 1
_SHARES_ALONG_A_PATH = (0.5, 0.3, 0.7, 0.2, 0.8, 0.4, 0.6, 0.1, 0.9)
"""Where a path's label may go, from the middle outwards."""
_RIM_TO_LABEL_CENTRE = 7
_NARROWEST_PIECE_UNDER_A_LABEL = 90


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle_x(self) -> float:
        return self.left + self.width / 2

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.left + other.width and other.left < self.left + self.width
        return across and self.top < other.top + other.height and other.top < self.top + self.height


class LabelSpace:
    """A frame, and the boxes taken within it."""

    def __init__(self, width: float, height: float) -> None:
        self._width = width
        self._height = height
        self._taken: list[Box] = []

    def reserve(self, centre: XY, width: float, height: float) -> None:
        x, y = centre
        self._taken.append(Box(x - width / 2, y - height / 2, width, height))

    def take(self, centres: Iterable[XY], width: float, height: float) -> Box | None:
        """A box round the first centre that has room, moved into the frame if need be."""
        for x, y in centres:
            left = max(_FRAME_GAP, min(self._width - width - _FRAME_GAP, x - width / 2))
            top = max(_FRAME_GAP, min(self._height - height - _FRAME_GAP, y - height / 2))
            box = Box(left, top, width, height)
            if not any(box.overlaps(other) for other in self._taken):
                self._taken.append(box)
                return box
        return None


def reserve_objectives(space: LabelSpace, field: Battlefield, scale: float) -> None:
    width = objective_width(field, scale)
    for objective in field.objectives:
        x, y = objective.at
        space.reserve((x * scale, y * scale), width, width)


def spots_along(path: Points, scale: float) -> Iterator[XY]:
    """Where a path's label may go, best first."""
    length = geometry.length(path)
    distances = [share * length for share in _SHARES_ALONG_A_PATH]
    for (x, y), _ in geometry.walk(path, distances):
        yield x * scale, y * scale


def spots_on(piece: Piece, scale: float) -> Iterator[XY]:
    """Where a piece's label may go, best first. A small piece, or one with parts to show, has it at the rim."""
    if piece.path:
        yield from spots_along(piece.path, scale)
        return
    middle_x, middle_y = geometry.middle(piece.outline)
    left, top, right, bottom = piece.shape.bounds
    inside = [middle_y, (middle_y + top) / 2, (middle_y + bottom) / 2]
    outside = [bottom + _RIM_TO_LABEL_CENTRE / scale, top - _RIM_TO_LABEL_CENTRE / scale]
    is_small = (right - left) * scale < _NARROWEST_PIECE_UNDER_A_LABEL
    would_hide_something = piece.parts or piece.anchor or is_small
    best_first = outside + inside if would_hide_something else inside + outside
    for y in best_first:
        yield middle_x * scale, y * scale
