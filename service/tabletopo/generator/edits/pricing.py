"""What edits cost, in units of about a microsecond.

Efforts bound the search for the nearest edit, so they decide answers. Prices decide none, and may be refitted.
"""

from collections.abc import Sequence

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Piece
from tabletopo.generator.edits.documents import AddEdit, Edit, RerollEdit

EFFORT_PER_STEP = 400
EFFORT_PER_NEW_PIECE = 10_000
"""For one that needs a search for its place or its course."""
EFFORT_PER_PIECE = 10
"""More for a step, for each piece on the board."""
EFFORT_PER_ROUTE = 3_000
EFFORT_TO_MOVE_A_POINT = 12
EFFORT_TO_JUDGE_A_POINT = 5

JUDGINGS = 1.5
"""Besides the finished board, the referee sees what changed and any trails that were mended."""
WORK_PER_EDIT = 1_500
WORK_PER_NEW_PIECE = 8_000
WORK_PER_POINT_AND_NEW_PIECE = 4
WORK_PER_POINT_AND_EDIT = 0.5
"""The more there is on a board, the more one edit disturbs, and the longer each search takes."""


def step_effort(field: Battlefield, edit: Edit) -> int:
    """To make one edit, and to judge the pieces that it changes."""
    old = field.piece(edit.piece)
    effort = EFFORT_PER_STEP + EFFORT_PER_PIECE * len(field.pieces)
    effort += EFFORT_TO_MOVE_A_POINT * _points(old) if old else 0
    if isinstance(edit, AddEdit) and edit.kind in field.rules.kinds:
        has_its_place = edit.outline or edit.path or (edit.at and not field.rules[edit.kind].line)
        effort += EFFORT_TO_MOVE_A_POINT * sum(map(len, edit.paths())) if has_its_place else EFFORT_PER_NEW_PIECE
    return effort + EFFORT_PER_NEW_PIECE if isinstance(edit, RerollEdit) else effort


def judging_effort(field: Battlefield) -> int:
    points = sum(map(_points, field.pieces)) + sum(len(trail.path) for trail in field.trails)
    return EFFORT_TO_JUDGE_A_POINT * points


def _points(piece: Piece) -> int:
    fittings = [part.outline for part in piece.parts] + [crossing.outline for crossing in piece.crossings]
    return len(piece.outline) + sum(len(outline or ()) for outline in fittings)


def editing_work(edits: Sequence[Edit], judging: float, points: int) -> float:
    """The price beyond laying a board out. `judging` is that of judging it, and it has so many `points` in all."""
    new_pieces = sum(isinstance(edit, AddEdit | RerollEdit) for edit in edits)
    per_edit = WORK_PER_EDIT + WORK_PER_POINT_AND_EDIT * points
    per_new_piece = WORK_PER_NEW_PIECE + WORK_PER_POINT_AND_NEW_PIECE * points
    return JUDGINGS * judging + per_edit * len(edits) + per_new_piece * new_pieces
