"""What each part of the score does."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from tabletopo.generator.v2.areas.hulls import Ints
from tabletopo.generator.v2.areas.poses import Poses


class Weighing(NamedTuple):
    costs: Ints
    """The whole board's, with one body moved to each pose."""
    accept: Callable[[int], None]
    """Moves the body to one of those poses, by its index."""


class Term(Protocol):
    """One part of a board's cost. It keeps its own account of where each body stands, by the body's number."""

    def weigh(self, number: int, poses: Poses) -> Weighing:
        """On a symmetric board, the poses are followed by their twins."""
