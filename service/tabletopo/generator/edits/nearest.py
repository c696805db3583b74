"""Where an edit is refused: the nearest one that would do. Each that is offered has been tried in full."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY
from tabletopo.faults import MOST_FAULTS, Fault, Nearest
from tabletopo.generator.edits import following
from tabletopo.generator.edits.attempts import Editor, Failure, Success
from tabletopo.generator.edits.documents import AddEdit, Edit, MoveEdit, TurnEdit
from tabletopo.generator.edits.room import Room
from tabletopo.generator.edits.steps import handled_piece

LEAST_EFFORT = 80_000
"""The units of work that a search may take, on top of `FIRST_ATTEMPTS` times those of the refused edits."""
FIRST_ATTEMPTS = 2
MOST_LAST_RESORTS = 4
"""Once that is spent, so many more edits may be amended to leave their pieces where they are."""
SHUNNED_SHARE = 0.35
"""Round a place that failed, no other is tried within this share of its way over the board from the wanted one."""
LEAST_SHUNNED = 0.4
"""And none within so many inches, which grow with each failure."""
HALVINGS = 3
"""How often the way from a good place back to the wanted one is halved."""
CLOSE_ENOUGH = 0.1
"""Inches or degrees that are not worth another attempt."""
TURNS_TRIED = (1, 2, 4, 7, 10, 15, 22, 30, 45, 60, 75, 90, 120, 150, 180)
"""Degrees to each side of the wanted turn."""
STEPS_IN_A_DEGREE = 4
RINGS_FOR_A_LINE = (5, 11, 20)
"""Inches from the wanted point at which a new line is tried, in four directions each."""


@dataclass
class _Search:
    """It amends one edit after another, until all of them together pass."""

    editor: Editor
    edits: list[Edit]
    outcome: Success | Failure
    most_effort: int
    amended: set[int] = field(default_factory=set)
    last_resorts: int = 0
    hopeless: list[Fault] = field(default_factory=list)
    """Faults that turned up on the way, and that no place would mend."""

    @property
    def is_spent(self) -> bool:
        return bool(self.hopeless) or self.editor.effort >= self.most_effort

    def adopt(self, number: int, edit: Edit) -> bool:
        """Take an amendment if the edits then pass, or fail only by one that is still to be amended."""
        self.last_resorts += self.is_spent
        if self.hopeless or self.last_resorts > MOST_LAST_RESORTS:
            return False
        edits = [*self.edits[:number], edit, *self.edits[number + 1 :]]
        outcome = self.editor.attempt(edits)
        if isinstance(outcome, Failure) and outcome.edit is None:
            self.hopeless = outcome.faults
        if isinstance(outcome, Failure) and outcome.edit in {None, number, *self.amended}:
            return False
        self.edits = edits
        self.outcome = outcome
        return True


def faults_with_nearest(editor: Editor, edits: Sequence[Edit], failure: Failure) -> list[Fault]:
    """The faults of each edit that fails. They have `nearest` only if the edits pass with all of those put in."""
    search = _Search(editor, list(edits), failure, LEAST_EFFORT + (1 + FIRST_ATTEMPTS) * editor.effort)
    faults: list[Fault] = []
    while isinstance(search.outcome, Failure):
        number = search.outcome.edit
        found = search.outcome.faults
        nearest = None if number is None else _amend(search, number)
        if number is None or nearest is None:
            return failure.faults + search.hopeless
        search.amended.add(number)
        *others, last = (broken.but(nearest=nearest) for broken in found[: MOST_FAULTS // len(edits)])
        faults += [*others, last.but(message=f"{last.message} {_in_words(nearest)}")]
    return faults


def _in_words(nearest: Nearest) -> str:
    if nearest.by:
        return f"The nearest move that would do is by {nearest.by[0]:g}, {nearest.by[1]:g}."
    if nearest.at:
        return f"The nearest place that would do is {nearest.at[0]:g}, {nearest.at[1]:g}."
    return f"The nearest turn that would do is {nearest.degrees:g} degrees."


def _amend(search: _Search, number: int) -> Nearest | None:
    edit = search.edits[number]
    if isinstance(edit, MoveEdit):
        by = _nearest_move(search, number, edit)
        return None if by is None else Nearest(edit=number, by=by)
    if isinstance(edit, TurnEdit):
        degrees = _nearest_turn(search, number, edit)
        return None if degrees is None else Nearest(edit=number, degrees=degrees)
    if isinstance(edit, AddEdit):
        at = _nearest_place(search, number, edit)
        return None if at is None else Nearest(edit=number, at=at)
    return None


def _nearest_move(search: _Search, number: int, edit: MoveEdit) -> XY | None:
    """Staying put is the last resort, and no place that is farther from the wanted one is offered."""
    before = search.editor.after(search.edits[:number])
    if isinstance(before, Failure):
        return None
    piece = handled_piece(before.field, edit.piece)
    along = [piece.id, *(other.id for other in following.dependants(before.field, piece))]
    along += [twin for name, twin in following.twin_ids(before.field).items() if name in along]
    moved_later = [later.piece for later in search.edits[number + 1 :] if later.piece]
    room = Room(before.field, piece, {*along, *moved_later})

    def adopt(by: XY) -> bool:
        return search.adopt(number, edit.but(by=by))

    home = (0.0, 0.0)
    found = _first_free(search, room, edit.by, adopt, within=geometry.distance(home, edit.by))
    if found is None and adopt(home):
        found = _drawn_nearer(search, home, edit.by, adopt)
    return found


def _nearest_place(search: _Search, number: int, edit: AddEdit) -> XY | None:
    drawn = edit.outline or edit.path
    wanted = edit.at or (geometry.snap(geometry.middle(drawn)) if drawn else None)
    feature = search.editor.field.rules[edit.kind]
    if wanted is None or feature.band:
        return None
    if feature.line and not edit.path:
        return _nearest_course(search, number, edit, wanted)
    before = search.editor.after(search.edits[:number])
    after = search.editor.after(search.edits[: number + 1])
    if isinstance(before, Failure) or isinstance(after, Failure):
        return None
    piece = after.field.pieces[len(before.field.pieces)]
    x, y = geometry.middle(piece.outline) if feature.area else wanted

    def adopt(shift: XY) -> bool:
        return search.adopt(number, edit.but(at=geometry.snap((x + shift[0], y + shift[1]))))

    shift = _first_free(search, Room(before.field, piece), (0.0, 0.0), adopt, within=float("inf"))
    return None if shift is None else geometry.snap((x + shift[0], y + shift[1]))


def _nearest_course(search: _Search, number: int, edit: AddEdit, wanted: XY) -> XY | None:
    """Each attempt is a whole search for a course, so only a few points are tried."""
    board = search.editor.field.board
    centre = min(max(wanted[0], 0), board.width), min(max(wanted[1], 0), board.depth)
    points = [centre]
    for ring, inches in enumerate(RINGS_FOR_A_LINE):
        ways = [geometry.direction(quarter / 4 + ring / 8) for quarter in range(4)]
        points += [geometry.snap(geometry.step(centre, way, inches)) for way in ways]
    for at in points:
        if not search.is_spent and at != wanted and board.inset(at) >= 0 and search.adopt(number, edit.but(at=at)):
            return at
    # There is surely room along a course that the placer finds by itself.
    anywhere = search.editor.after([*search.edits[:number], edit.but(at=None)])
    if isinstance(anywhere, Failure):
        return None
    course = anywhere.field.pieces[-1].path or ()
    for at in sorted(course[1 : -1 : 1 + len(course) // MOST_LAST_RESORTS], key=partial(geometry.distance, wanted)):
        if search.adopt(number, edit.but(at=at)):
            return at
    return None


def _first_free(search: _Search, room: Room, wanted: XY, adopt: Callable[[XY], bool], within: float) -> XY | None:
    failed = [(wanted, 0.0)]
    off_board = room.inches_off_board(wanted)
    for shift in room.near(wanted):
        away = geometry.distance(shift, wanted)
        if search.is_spent or away >= within:
            break
        if any(geometry.distance(shift, place) <= reach for place, reach in failed):
            continue
        # What the screen alone refused has a sharp border, which a finer look finds at no great cost.
        is_first = len(failed) == 1
        choice = room.nearer(shift, wanted) if is_first and away > LEAST_SHUNNED else shift
        if adopt(choice):
            return choice if is_first else _drawn_nearer(search, choice, wanted, adopt)
        failed.append((shift, max(SHUNNED_SHARE * (away - off_board), LEAST_SHUNNED * len(failed))))
    return None


def _drawn_nearer(search: _Search, good: XY, bad: XY, adopt: Callable[[XY], bool]) -> XY:
    for _ in range(HALVINGS):
        if search.is_spent or geometry.distance(good, bad) < 2 * CLOSE_ENOUGH:
            break
        between = geometry.snap(geometry.middle([good, bad]))
        if adopt(between):
            good = between
        else:
            bad = between
    return good


def _nearest_turn(search: _Search, number: int, edit: TurnEdit) -> float | None:
    def adopt(degrees: float) -> bool:
        return search.adopt(number, edit.but(degrees=degrees))

    for good, bad in _turns_round(edit.degrees):
        if (good == 0 or not search.is_spent) and adopt(good):
            for _ in range(HALVINGS):
                between = round((good + bad) / 2 * STEPS_IN_A_DEGREE) / STEPS_IN_A_DEGREE
                if search.is_spent or between in (good, bad):
                    break
                good, bad = (between, bad) if adopt(between) else (good, between)
            return good
    return None


def _turns_round(wanted: float) -> Iterator[tuple[float, float]]:
    """Turns from the nearest to the wanted one outwards, up to none at all. Each comes with the last on its side."""
    right_angles = [abs(angle - wanted) for angle in range(-360, 361, 90)]
    tried = {-1: wanted, 1: wanted}
    for away in sorted({*TURNS_TRIED, *right_angles} - {0}):
        for side in (-1, 1) if wanted > 0 else (1, -1):
            degrees = round((wanted + side * away) * STEPS_IN_A_DEGREE) / STEPS_IN_A_DEGREE
            if abs(degrees) <= 360:
                yield degrees, tried[side]
                tried[side] = degrees
            if degrees == 0:
                return
