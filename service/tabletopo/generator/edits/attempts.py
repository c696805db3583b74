"""Trying a list of edits on a board: the pieces, then the trails, and then the referee's word on the whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout
from tabletopo.battlefield.pieces import Deviation
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.dice.stream import root
from tabletopo.faults import MOST_FAULTS, Fault, Refusal
from tabletopo.generator.edits.documents import Edit, RemoveEdit, RerollEdit
from tabletopo.generator.edits.excuses import Excuses
from tabletopo.generator.edits.judging import COUNTS, judged
from tabletopo.generator.edits.mending import Mender
from tabletopo.generator.edits.pricing import EFFORT_PER_ROUTE, judging_effort, step_effort
from tabletopo.generator.edits.steps import Progress, Step, take
from tabletopo.packs.rolling import Roll

PLACELESS = (RemoveEdit, RerollEdit)
"""These have no place that a caller could change. A refusal would leave no way on, so the trail rules give way."""
PLACES_FOR_A_REROLL = 3
"""How many are tried for one with legal trails, before the rules for those give way."""


@dataclass(frozen=True)
class Success:
    field: Battlefield
    rolls: tuple[Roll, ...]
    deviations: list[Deviation]


@dataclass(frozen=True)
class Failure:
    faults: list[Fault]
    edit: int | None
    """The number of the edit that is to blame. None if no other place for a piece would help."""


class Editor:
    """Tries edits on one board. The same edits always have the same outcome, whatever was tried before."""

    def __init__(self, field: Battlefield, layout: Layout, *, long_features: bool) -> None:
        self.field = field
        self.effort = 0
        """About how many units of work its attempts have taken. A search stops by this, and never by a clock."""
        self._steps: dict[tuple[int, int], tuple[Progress, Edit, Progress]] = {}
        """By its attempt and its number, the last taking of each edit, between the boards before and after it."""
        self._start = Progress(field, tuple(layout.rolls))
        self._excuses = Excuses(field, layout.deviations)
        self._long_features = long_features
        self._key = _key_of(field)

    def attempt(self, edits: Sequence[Edit]) -> Success | Failure:
        """Refuses only edits that make no sense, such as one of a piece that is not there."""
        has_reroll = any(isinstance(edit, RerollEdit) for edit in edits)
        if has_reroll:
            progress = self.after(edits)
            if isinstance(progress, Failure):
                return progress
            for number in range(PLACES_FOR_A_REROLL):
                outcome = self._attempt(edits, number, may_concede=False)
                if isinstance(outcome, Success):
                    return outcome
        return self._attempt(edits, 0, may_concede=any(isinstance(edit, PLACELESS) for edit in edits))

    def after(self, edits: Sequence[Edit], attempt: int = 0) -> Progress | Failure:
        """The pieces after some edits, legal or not."""
        progress = self._start
        for number, edit in enumerate(edits):
            try:
                progress = self._take(progress, Step(number, edit, self._key, attempt, self._long_features))
            except Refusal as refused:
                if refused.code == "illegal":
                    return Failure(refused.faults, number)
                faults = [each.but(where=f"edits[{number}].{each.where}") for each in refused.faults]
                raise Refusal(refused.code, faults) from None
        return progress

    def _take(self, before: Progress, step: Step) -> Progress:
        """While one edit is being amended, those before it are not made again."""
        known = self._steps.get((step.attempt, step.number))
        if known and known[0] is before and known[1] is step.edit:
            return known[2]
        self.effort += step_effort(before.field, step.edit)
        after = take(before, step)
        self._steps[step.attempt, step.number] = before, step.edit, after
        return after

    def _attempt(self, edits: Sequence[Edit], attempt: int, *, may_concede: bool) -> Success | Failure:
        progress = self.after(edits, attempt)
        if isinstance(progress, Failure):
            return progress
        if misplaced := _first_misplaced(progress):
            return misplaced
        last = len(edits) - 1 if edits else None
        placed = {name for name, number in progress.editors.items() if not isinstance(edits[number], PLACELESS)}
        yielding = {piece.id for piece in progress.field.pieces} - placed if may_concede else set()
        mender = Mender(progress, self._excuses, self._key, yielding)
        try:
            mender.mend()
        except Refusal as refused:
            if refused.code != "illegal":
                raise
            return Failure(refused.faults, progress.editors.get(refused.faults[0].where or "", last))
        finally:
            self.effort += judging_effort(mender.field) + EFFORT_PER_ROUTE * mender.routed

        faults, deviations = judged(mender, self._excuses)
        if not faults:
            return Success(mender.field, progress.rolls, deviations)
        if any(self._excuses.had(broken) or broken.rule in COUNTS for broken in faults):
            return Failure([self._dated(broken) for broken in faults], None)
        return Failure(faults, progress.editors.get(faults[0].where or "", last))

    def _dated(self, broken: Fault) -> Fault:
        if self._excuses.had(broken):
            return broken.but(message=f"{broken.message} That was so before these edits, and they do not mend it.")
        return broken


def _key_of(field: Battlefield) -> bytes:
    """The key to a board's dice. It comes from what stands there, so a second reroll differs from the first."""
    marks = [(piece.id, piece.kind, piece.outline[0]) for piece in field.pieces]
    marks += [(trail.id, trail.to, trail.path[len(trail.path) // 2]) for trail in field.trails]
    return root(" ".join(f"{name}:{sort}:{x:.2f},{y:.2f}" for name, sort, (x, y) in marks))


def _first_misplaced(progress: Progress) -> Failure | None:
    """The faults of the first edit whose pieces are illegal. Of two edits that clash, the later is to blame."""
    field = progress.field
    editors = progress.editors
    settled = [piece for piece in field.pieces if piece.id not in editors]
    for number in sorted(set(editors.values())):
        faults: list[Fault] = []
        for piece in [piece for piece in field.pieces if editors.get(piece.id) == number]:
            faults += islice(piece_faults(field, piece, settled), MOST_FAULTS)
            settled.append(piece)
        if faults:
            return Failure(faults, number)
    return None
