"""Finding room for labels, so that no two collide."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.pieces import Piece


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def meets(self, other: "Box") -> bool:
        across = self.left < other.left + other.width and other.left < self.left + self.width
        return across and self.top < other.top + other.height and other.top < self.top + self.height


class Room:
    """A frame, and the boxes taken within it."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._taken: list[Box] = []

    def reserve(self, centre: XY, width: float, height: float) -> None:
        self._taken.append(Box(centre[0] - width / 2, centre[1] - height / 2, width, height))

    def take(self, centres: Iterable[XY], width: float, height: float) -> Box | None:
        """A box round the first centre that has room, moved into the frame if need be."""
        for x, y in centres:
            left = max(1, min(self._width - width - 1, x - width / 2))
            box = Box(left, max(1, min(self._height - height - 1, y - height / 2)), width, height)
            if not any(box.meets(other) for other in self._taken):
                self._taken.append(box)
                return box
        return None


def spots_along(path: g.Points, scale: float) -> Iterator[XY]:
    total = g.length(path)
    for (x, y), _ in g.walk(path, (share * total for share in (0.5, 0.3, 0.7, 0.2, 0.8, 0.4, 0.6, 0.1, 0.9))):
        yield x * scale, y * scale


def spots_on(piece: Piece, scale: float) -> Iterator[XY]:
    """Where a piece's label may go, best first. A small piece, or one with parts to show, has it at the rim."""
    if piece.path:
        yield from spots_along(piece.path, scale)
        return
    (x, y), (left, top, right, bottom) = g.middle(piece.outline), piece.shape.bounds
    inside = [y, (y + top) / 2, (y + bottom) / 2]
    beside = [bottom + 7 / scale, top - 7 / scale]
    covered = piece.parts or piece.anchor or (right - left) * scale < 90
    for level in beside + inside if covered else inside + beside:
        yield x * scale, level * scale
