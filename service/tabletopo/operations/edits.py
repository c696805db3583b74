"""Editing a board."""

from functools import partial

from pydantic import Field

from tabletopo.battlefield.fairness import fairness
from tabletopo.battlefield.legend import legend_of
from tabletopo.faults import Refusal, refuse_over
from tabletopo.generator.edits.attempts import Editor, Failure
from tabletopo.generator.edits.documents import AddEdit, Edit
from tabletopo.generator.edits.nearest import faults_with_nearest
from tabletopo.generator.edits.pricing import editing_work
from tabletopo.generator.edits.spelling import as_spelt_on
from tabletopo.generator.edits.steps import changed_ids
from tabletopo.generator.given import PIECES_PER_ROLL, GivenBoard, OnBoard, given_board
from tabletopo.generator.requests import Layout
from tabletopo.jobs import Job
from tabletopo.limits import Limits
from tabletopo.model import Model
from tabletopo.operations.layouts import EXAMPLE_LAYOUT
from tabletopo.operations.operation import Route, kept_as_catalogue, operation
from tabletopo.operations.resources import Resources

MOST_EDITS = 50


class EditLayoutRequest(OnBoard):
    """A board, and what to change on it."""

    edits: list[Edit] = Field(max_length=MOST_EDITS)
    """They are made in order and judged together, so two pieces can swap places. With none, only trails are mended."""
    long_features: bool = False
    """Whether both players agree to any line that these edits make so long that it needs their consent."""


class EditedLayout(Model):
    """A board after its edits."""

    layout: Layout
    """All of it, measured anew. It has no `link` or `replay`, since no seed gives it."""
    changed: list[str]
    """The ids of the pieces, and then of the trails, that differ, are new or have gone. All others are as they were."""


@operation(
    "editLayout",
    "Layouts",
    routes=(Route("POST", "/v1/layouts/edit", "editLayout"),),
    errors=("not-found", "illegal"),
    lifetime=kept_as_catalogue,
    example={"layout": EXAMPLE_LAYOUT, "edits": [{"type": "move", "piece": "p1", "by": [4, -2]}]},
)
def edit_layout(resources: Resources, request: EditLayoutRequest) -> Job[EditedLayout]:
    """Move, turn, remove, add or reroll pieces, and get a legal board. A refusal has the nearest edit that would do."""
    limits = resources.limits
    board = given_board(request, request.pack, resources.library, limits)
    for number, edit in enumerate(request.edits):
        paths = edit.paths() if isinstance(edit, AddEdit) else []
        refuse_over(max(map(len, paths), default=0), limits.max_points, "points in a path", f"edits[{number}]")
    work = board.work + editing_work(request.edits, board.price_judging(), board.points)
    return Job(work, partial(_edit, board, request.edits, limits, long_features=request.long_features))


def _edit(board: GivenBoard, edits: list[Edit], limits: Limits, *, long_features: bool) -> EditedLayout:
    """Refuses edits that leave the board illegal, with the nearest that would not."""
    field, layout = board.laid_out()
    edits = as_spelt_on(field, edits)
    editor = Editor(field, layout, long_features=long_features)
    outcome = editor.attempt(edits)
    if isinstance(outcome, Failure):
        raise Refusal("illegal", faults_with_nearest(editor, edits, outcome))
    after = outcome.field
    refuse_over(len(after.pieces), PIECES_PER_ROLL * limits.max_pieces, "pieces", "edits")
    document = layout.but(
        link=None,
        replay=None,
        rolls=list(outcome.rolls),
        pieces=list(after.pieces),
        trails=list(after.trails),
        jungle_cover=after.ground_cover(),
        fairness=fairness(after),
        legend=legend_of(after),
        play=board.measure_play(after),
        deviations=outcome.deviations,
    )
    changed = changed_ids(field.pieces, after.pieces) + changed_ids(field.trails, after.trails)
    return EditedLayout(layout=document, changed=changed)
