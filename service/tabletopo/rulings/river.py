"""A toxic river, and where a fighter may come ashore from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Literal

import numpy as np
import shapely
from pydantic import Field

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import XY, Path, Point
from tabletopo.battlefield.measures import line, polygon
from tabletopo.faults import Fault
from tabletopo.model import Model, Named

Bank = Annotated[Literal["left", "right"], Named("Bank", "A side of a river, as seen facing downstream.")]

OTHER: dict[Bank, Bank] = {"left": "right", "right": "left"}
LEEWAY = 1.0
"""How near its distance a washed fighter lands, and how near that a crossing must be."""
KEEP_OFF = 1.0
"""No fighter lands within this of an enemy, base to base."""
FOOTING = 0.5
"""How far an owner's point may be from touching the bank."""
DECK = 1.5
"""Half the width of a crossing."""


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

    def beside(self, along: float, bank: Bank, base: float) -> XY:
        """The middle of a base that touches a bank."""
        point, way = g.point_at(self.path, along)
        return g.snap(g.step(point, g.left_of(way), (self.width + base) / 2 * (1 if bank == "left" else -1)))

    def locate(self, point: XY) -> tuple[float, Bank, float]:
        """How far along a point lies, on which side, and how far from the centre line."""
        along, away = g.locate(self.path, point)
        centre, way = g.point_at(self.path, along)
        left = g.dot((point[0] - centre[0], point[1] - centre[1]), g.left_of(way)) >= 0
        return g.grid(along), "left" if left else "right", g.grid(away)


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


def _beyond(points: np.ndarray, base: float, models: Sequence[Enemy], inches: float) -> np.ndarray:
    """Whether a base on each point is more than so far from every model's."""
    clear = np.ones(len(points), dtype=bool)
    for model in models:
        dx, dy = (points - model.at).T
        clear &= np.sqrt(dx * dx + dy * dy) - (model.base + base) / 2 > inches
    return clear


@dataclass(frozen=True)
class Shore:
    """A river as one fighter finds it."""

    river: River
    base: float
    enemies: Sequence[Enemy]
    friends: Sequence[Enemy] = ()

    def landing(self, along: float, banks: Sequence[Bank], leeway: float, *, by_crossing: bool) -> Landing | None:
        """Places within `leeway` of `along`, or else the first downstream. None if the fighter leaves the board."""
        length = g.length(self.river.path)
        if not 0 <= along <= length:
            return None
        near = [each for each in self.river.crossings if each.low and g.grid(abs(each.along - along)) <= LEEWAY]
        crossings = [each for each in near if by_crossing and self._clear_of_models(np.array([each.at]))[0]]
        low, high = max(0, along - leeway), min(length, along + leeway)
        spans = [(bank, *span) for bank in banks for span in self._spans(bank, low, high)]
        slid = not spans
        while not spans and high < length:
            low, high = high, min(length, high + 6)
            spans = [(banks[0], start, start) for start, _ in self._spans(banks[0], low, high)][:1]
        if not spans:
            return (
                Landing(stretches=[], crossings=crossings, suggested=crossings[0].at, slid=False) if crossings else None
            )
        best, bank = min(
            ((max(start, min(end, along)), bank) for bank, start, end in spans), key=lambda each: abs(each[0] - along)
        )
        stretches = [
            BankStretch(
                bank=side, start=start, end=end, points=[self.river.beside(at, side, self.base) for at in (start, end)]
            )
            for side, start, end in spans
        ]
        return Landing(
            stretches=stretches, crossings=crossings, suggested=self.river.beside(best, bank, self.base), slid=slid
        )

    def _spans(self, bank: Bank, low: float, high: float) -> Iterator[tuple[float, float]]:
        marks = [step / 100 for step in range(round(low * 100), round(high * 100) + 1)]
        reach = (self.river.width + self.base) / 2 * (1 if bank == "left" else -1)
        points = np.array([g.snap(g.step(at, g.left_of(way), reach)) for at, way in g.walk(self.river.path, marks)])
        # On the inside of a bend, a base beside one leg can hang over the next.
        dry = shapely.distance(line(self.river.path), shapely.points(points)) >= abs(reach) - 0.1137
        legal = dry & self._clear_of_models(points) & self._clear_of_terrain(points) & self._on_board(points)
        for good, run in groupby(zip(marks, legal, strict=True), key=lambda each: each[1]):
            if good:
                inside = [mark for mark, _ in run]
                yield inside[0], inside[-1]

    def _clear_of_models(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(self._clear_of_enemies(points) & self._clear_of_friends(points))

    def _clear_of_enemies(self, points: np.ndarray) -> np.ndarray:
        return _beyond(points, self.base, self.enemies, KEEP_OFF + 1e-6)

    def _clear_of_friends(self, points: np.ndarray) -> np.ndarray:
        return _beyond(points, self.base, self.friends, -1e-6)

    def _clear_of_terrain(self, points: np.ndarray) -> np.ndarray:
        clear = np.ones(len(points), dtype=bool)
        tree = shapely.STRtree([polygon(outline) for outline in self.river.terrain])
        clear[tree.query(shapely.points(points), "dwithin", max(0.0, self.base / 2 - 1e-6))[0]] = False
        return clear

    def _on_board(self, points: np.ndarray) -> np.ndarray:
        board = self.river.board
        if board is None:
            return np.ones(len(points), dtype=bool)
        return np.asarray(((points >= 0) & (points <= (board.width, board.depth))).all(axis=1))

    def faults(self, landing: Landing, point: XY) -> Iterator[Fault]:
        """Why an owner may not land a fighter on a point."""
        if point == landing.suggested or any(point in reach.points for reach in landing.stretches):
            return
        along, bank, away = self.river.locate(point)
        points, touching = np.array([point]), (self.river.width + self.base) / 2
        if not self._clear_of_enemies(points)[0]:
            apart = g.grid(min(g.distance(point, each.at) - (each.base + self.base) / 2 for each in self.enemies))
            message = f"That is {apart:g} in from an enemy; it must be more than {KEEP_OFF:g} in."
            yield Fault(rule="enemy", message=message, where="at", measured=apart, limit=KEEP_OFF)
        if not self._clear_of_friends(points)[0]:
            yield Fault(rule="friend", message="Another model already stands there.", where="at")
        if away <= self.river.width / 2 and any(abs(each.along - along) <= DECK for each in landing.crossings):
            return
        if not self._clear_of_terrain(points)[0]:
            yield Fault(rule="terrain", message="A fighter cannot land on terrain.", where="at")
        if not self._on_board(points)[0]:
            yield Fault(rule="on-board", message="That point is off the board.", where="at")
        if abs(away - touching) > FOOTING:
            message = f"That is {away:g} in from the centre line; a base that touches the bank is {touching:g} in."
            yield Fault(rule="bank", message=message, where="at", measured=away, limit=touching)
        if not any(each.bank == bank and each.start - 0.015 <= along <= each.end + 0.015 for each in landing.stretches):
            legal = [f"{each.start:g} to {each.end:g} in on the {each.bank} bank" for each in landing.stretches]
            ends = [end for each in landing.stretches for end in (each.start, each.end)]
            message = (
                f"That is {along:g} in along the {bank} bank; it must be {' or '.join(legal) or 'on the crossing'}."
            )
            limit = min(ends, key=lambda end: abs(end - along), default=None)
            yield Fault(rule="landing", message=message, where="at", measured=along, limit=limit)
