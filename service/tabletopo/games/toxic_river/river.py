"""A toxic river, the models beside it, and the places where a fighter may come ashore."""

from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import XY, Path, Point, dot, grid, left_of, locate, point_at, snap, step
from tabletopo.model import Model, Named

Bank = Annotated[Literal["left", "right"], Named("Bank", "A side of a river, as seen facing downstream.")]

OTHER_BANK: dict[Bank, Bank] = {"left": "right", "right": "left"}


class RiverCrossing(Model):
    """A bridge or the like."""

    along: float
    """Inches from the river's upstream end."""
    at: Point
    """Its middle."""
    low: bool
    """Whether it is no higher than the bank."""


class River(Model):
    """A river, with its centre line running downstream."""

    path: Path
    """Its centre line, from upstream to downstream."""
    width: float
    """Its width."""
    crossings: list[RiverCrossing]
    """Its crossings."""
    terrain: list[Path]
    """The outlines of the terrain on which nobody may land."""
    board: Board | None
    """The table top. Either way, the river's two ends count as its edge."""

    def offset_to(self, bank: Bank, base: float) -> float:
        """How far to the left of the centre line the middle of a base lies when it touches a bank."""
        inches = (self.width + base) / 2
        return inches if bank == "left" else -inches

    def beside(self, along: float, bank: Bank, base: float) -> XY:
        """The middle of a base that touches a bank."""
        centre, way = point_at(self.path, along)
        return snap(step(centre, left_of(way), self.offset_to(bank, base)))

    def locate(self, point: XY) -> tuple[float, Bank, float]:
        """How far along a point lies, on which side, and how far from the centre line."""
        along, away = locate(self.path, point)
        centre, way = point_at(self.path, along)
        from_centre = (point[0] - centre[0], point[1] - centre[1])
        bank: Bank = "left" if dot(from_centre, left_of(way)) >= 0 else "right"
        return grid(along), bank, grid(away)


class Enemy(Model):
    """A model near the river."""

    at: Point
    """The middle of its base."""
    base: float
    """The width of its base."""
    seat: int | None
    """Its owner, whose own fighters may land right beside it. Null makes it everyone's enemy."""


class BankStretch(Model):
    """A stretch of bank on which a fighter may land."""

    bank: Bank
    """Which bank."""
    start: float
    """Inches from the river's upstream end to where it starts."""
    end: float
    """Inches from the river's upstream end to where it ends."""
    points: list[Point] = Field(max_length=2)
    """The middle of a base at its start and at its end."""


class Landing(Model):
    """Where a fighter may come ashore."""

    stretches: list[BankStretch]
    """The legal stretches of bank."""
    crossings: list[RiverCrossing]
    """The crossings that may be used instead."""
    suggested: Point
    """The legal point nearest to where the fighter was carried."""
    slid: bool
    """Whether the fighter had to slide downstream to find room."""
