"""What it costs to measure how a board plays. A unit of work is about a microsecond of CPU."""

from collections.abc import Sequence

import numpy as np

from tabletopo.battlefield.board import Board, Zone
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.play.terrain import cell_for

WORK_PER_SCENARIO = 3_000
WORK_PER_CELL = 0.2
"""In each scenario: for its zones, its regions and its walks."""
WORK_PER_USUAL_PIECE = 500
"""In each scenario, for a piece that a placer makes, with its parts."""
WORK_PER_OUTLINE = 150
WORK_PER_POINT = 2
WORK_PER_WALL_POINT = 6
"""More, for a point of a wall, which may need a thicker outline."""
WORK_PER_ROW_CROSSED = 0.08
"""Each time that an edge crosses a row of cells."""
WORK_PER_PAIR_OF_CORNERS = 0.005
"""One of a zone and one of a piece, which may be a prize or a hazard."""


def usual_play_work(board: Board, pieces: int, scenarios: int) -> float:
    """For a board that a placer makes."""
    return scenarios * (_bare_board_work(board) + WORK_PER_USUAL_PIECE * pieces)


def play_work(board: Board, pieces: Sequence[Piece], zones: Sequence[Zone]) -> float:
    """For a caller's layout, in one scenario. It must be within the limits on points."""
    parts = [part for piece in pieces for part in piece.parts]
    walls = [part.path for part in parts if part.path]
    outlines = [piece.outline for piece in pieces]
    outlines += [part.outline for part in parts if part.outline and not part.path]
    outlines += [wall + wall[::-1] for wall in walls]
    crossings = sum(len(piece.crossings) for piece in pieces)
    zone_corners = sum(len(zone.outline) for zone in zones)

    work = _bare_board_work(board)
    work += WORK_PER_OUTLINE * (len(outlines) + crossings)
    work += WORK_PER_POINT * sum(len(outline) for outline in outlines)
    work += WORK_PER_WALL_POINT * sum(len(wall) for wall in walls)
    work += WORK_PER_ROW_CROSSED * sum(_rise_and_fall(board, outline) for outline in outlines) / cell_for(board)
    work += WORK_PER_PAIR_OF_CORNERS * zone_corners * sum(len(piece.outline) for piece in pieces)
    return work


def _bare_board_work(board: Board) -> float:
    cell = cell_for(board)
    return WORK_PER_SCENARIO + WORK_PER_CELL * board.area / (cell * cell)


def _rise_and_fall(board: Board, outline: Points) -> float:
    """The inches that an outline runs north and south on the board."""
    levels = np.clip([y for _, y in outline], 0, board.depth)
    return float(np.abs(np.diff(levels)).sum())
