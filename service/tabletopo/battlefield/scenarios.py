"""A scenario fitted to one board."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabletopo.battlefield.board import Board, Objective, Zone
from tabletopo.battlefield.geometry import XY, Points, distance, snap, snapped
from tabletopo.packs.scenarios import Scenario

SAME_POINT = 0.005
"""Inches, on a scenario's own board: half a step of the grid."""


@dataclass(frozen=True)
class FittedScenario:
    """The zones and the fixed objectives on one board. The north or west zone comes first."""

    id: str | None
    """None for a theme's plain strips."""
    zones: tuple[Zone, ...]
    objectives: tuple[Objective, ...] = ()


def fit(scenario: Scenario, board: Board, strips: Sequence[Zone]) -> FittedScenario:
    """`strips` stand where the scenario has no zones of its own."""
    outlines = [_fitted_points(scenario, board, zone) for zone in scenario.zones]
    if len(outlines) == 1:
        outlines.append(tuple(board.opposite(corner) for corner in outlines[0]))
    zones = _seated(board, outlines) if outlines else tuple(strips)
    objectives = [
        Objective(id=objective_id(number), at=point) for number, point in enumerate(_objective_points(scenario, board))
    ]
    return FittedScenario(scenario.id, zones, tuple(objectives))


def objective_id(number: int) -> str:
    """The first is o1."""
    return f"o{number + 1}"


def _seated(board: Board, outlines: list[Points]) -> tuple[Zone, ...]:
    zones = [Zone(outline=outline) for outline in outlines]
    first, second = (zone.but(side=side) for zone, side in zip(zones, board.sides_of(zones), strict=True))
    return (first, second) if first.side in ("north", "west") else (second, first)


def _objective_points(scenario: Scenario, board: Board) -> list[XY]:
    """Twins stay exact twins, whichever way rounding falls."""
    fitted: dict[XY, XY] = {}
    for x, y in scenario.objectives:
        mirrored = (scenario.width - x, scenario.depth - y)
        twin = next((earlier for earlier in fitted if distance(earlier, mirrored) < SAME_POINT), None)
        if twin is None:
            fitted[x, y] = snap(_scaled(scenario, board, (x, y)))
        else:
            fitted[x, y] = board.opposite(fitted[twin])
    return list(fitted.values())


def _fitted_points(scenario: Scenario, board: Board, points: Points) -> Points:
    return snapped(_scaled(scenario, board, point) for point in points)


def _scaled(scenario: Scenario, board: Board, point: XY) -> XY:
    """Where the board's long edges run the other way, the scenario first takes a quarter turn."""
    east = point[0] / scenario.width
    south = point[1] / scenario.depth
    if (scenario.width >= scenario.depth) == (board.width >= board.depth):
        return east * board.width, south * board.depth
    return south * board.width, (1 - east) * board.depth
