"""One reading of a tape measure, held square to an edge of the table."""

from typing import NamedTuple

from tabletopo.battlefield.board import Board, Edge
from tabletopo.battlefield.geometry import XY
from tabletopo.maps.legend import tape_reading

WHOLE_WITHIN = 0.03
"""Inches. Turning a piece rounds its corners, which can carry one this far off its mark."""
TIMES = "\N{MULTIPLICATION SIGN}"


class Reading(NamedTuple):
    edge: Edge
    inches: float
    to: XY
    """The point at which the tape ends."""

    @property
    def is_whole(self) -> bool:
        return abs(self.inches - round(self.inches)) <= WHOLE_WITHIN

    def figure(self, units: str) -> str:
        """A point of an illegal board may lie beyond the edge."""
        figure = tape_reading(abs(self.inches), units)
        return f"-{figure}" if self.inches < 0 and figure != "0" else figure

    def words(self, units: str) -> str:
        """As in "W 12"."""
        return f"{self.edge[0].upper()} {self.figure(units)}"


def reading_from(board: Board, edge: Edge, point: XY) -> Reading:
    return Reading(edge, board.distances(point)[edge], point)


def nearest_edges(board: Board, point: XY) -> tuple[Edge, Edge]:
    """West or east, and then north or south."""
    x, y = point
    return "west" if 2 * x <= board.width else "east", "north" if 2 * y <= board.depth else "south"


def readings_to(board: Board, point: XY) -> tuple[Reading, Reading]:
    across, down = nearest_edges(board, point)
    return reading_from(board, across, point), reading_from(board, down, point)


def point_words(board: Board, point: XY, units: str) -> str:
    """As in "W 12, N 5". A point on an edge takes one reading, as in "north edge, W 12"."""
    across, down = readings_to(board, point)
    edges = board.edges_at(point)
    if down.edge in edges:
        return f"{down.edge} edge, {across.words(units)}"
    if across.edge in edges:
        return f"{across.edge} edge, {down.words(units)}"
    return f"{across.words(units)}, {down.words(units)}"


def length_words(inches: float, units: str) -> str:
    return f"{tape_reading(inches, units)} {units}"


def size_words(length: float, breadth: float, units: str) -> str:
    return f"{tape_reading(length, units)} {TIMES} {length_words(breadth, units)}"
