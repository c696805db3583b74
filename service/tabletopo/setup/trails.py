"""The move that lays one piece's trails, and how far the rules give way where no legal trail fits."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from tabletopo.battlefield.board import OPPOSITE
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Deviation, Piece, Trail
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.trails import trail_faults
from tabletopo.battlefield.referee.verdicts import count_faults, deviation_for, fault, illegal
from tabletopo.faults import Fault, either, quoted, refuse_any
from tabletopo.setup.events import TrailsLaid
from tabletopo.setup.moves import check_phase
from tabletopo.setup.state import TWIN_SUFFIX, Setup, twin_id


class Leeway(IntEnum):
    """How many of the `CONCESSIONS` are made. Each step includes those before it."""

    NONE = 0
    LENGTH = 1
    DESTINATION = 2
    WAIVER = 3


CONCESSIONS = (Rule.TRAIL_LENGTH, Rule.TRAIL_DESTINATION, Rule.TRAIL_WAIVED)
"""The trail rules that may give way, in the order that they do."""


def trail_source(state: Setup, source_id: str, count: int) -> Piece:
    """The piece whose trails are about to be laid. Refuses unless it owes exactly `count`."""
    check_phase(state, "trails")
    owed = state.owed
    source = state.field.piece(source_id)
    if source is None or source_id not in owed:
        raise illegal(
            Rule.TRAIL_SOURCE, "from", f"Trails are still owed by {either(owed)}, not by {quoted(source_id)}."
        )
    due = owed[source_id]
    refuse_any("illegal", count_faults(Rule.TRAIL_COUNT, source_id, source.title, count, due, due, "trails"))
    return source


def as_spelled(field: Battlefield, name: str) -> str:
    """An edge's name or an id as the board has it, from the same in any letter case."""
    ids = [piece.id for piece in field.pieces] + [trail.id for trail in field.trails]
    if name in ids:
        return name
    return next((each for each in ids if each.lower() == name.lower()), name.lower())


def next_trail_id(field: Battlefield) -> str:
    originals = [trail for trail in field.trails if not trail.id.endswith(TWIN_SUFFIX)]
    # A board that was edited has gaps among its ids.
    taken = {each.id for each in field.trails} | {piece.id for piece in field.pieces}
    return next(f"t{number}" for number in itertools.count(len(originals) + 1) if f"t{number}" not in taken)


def with_trail(state: Setup, trail: Trail) -> Setup:
    """The state with one more trail on the board, and on a symmetric board its twin."""
    trails = [trail]
    if state.terms.copies == 2:
        to = OPPOSITE[trail.to] if trail.to in OPPOSITE else twin_id(trail.to)
        path = tuple(state.field.board.opposite(point) for point in trail.path)
        trails.append(trail.but(id=twin_id(trail.id), source=twin_id(trail.source), to=to, path=path))
    return replace(state, field=state.field.with_trails(*trails))


def lay_trails(state: Setup, source_id: str, trails: Sequence[tuple[Trail | None, Leeway]]) -> TrailsLaid:
    """Lay all of one piece's trails. None waives one. Each comes with the leeway that a search showed it to need."""
    source = trail_source(state, source_id, len(trails))
    laid_before = len(state.field.trails)
    faults: list[Fault] = []
    deviations: list[Deviation] = []
    for trail, leeway in trails:
        if trail is None:
            found = [_trail_waived_fault(source, leeway)]
        else:
            found = list(trail_faults(state.field, trail, state.field.trails))
            state = with_trail(state, trail)
        for broken in found:
            if broken.rule in CONCESSIONS[:leeway]:
                deviations += _deviations(state, source, broken)
            else:
                faults.append(broken)
    refuse_any("illegal", faults)
    return TrailsLaid(source=source.id, trails=list(state.field.trails[laid_before:]), deviations=deviations)


def _trail_waived_fault(source: Piece, leeway: Leeway) -> Fault:
    reason = "none fits" if leeway == Leeway.WAIVER else "one can still be laid"
    return fault(Rule.TRAIL_WAIVED, source.id, f"A trail of {source.title} is waived, and {reason}.")


def _deviations(state: Setup, source: Piece, broken: Fault) -> list[Deviation]:
    """On a symmetric board, the twin's trail breaks the same rule."""
    deviations = [deviation_for(broken, source.id)]
    if state.terms.copies == 2:
        deviations.append(deviation_for(broken, twin_id(source.id)))
    return deviations
