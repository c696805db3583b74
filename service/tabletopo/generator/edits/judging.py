"""The referee's word on an edited board: which of its faults are deviations, and which stop the edit."""

from collections.abc import Iterator

from tabletopo.battlefield.pieces import Deviation
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import deviation_for, fault
from tabletopo.battlefield.referee.whole import board_faults
from tabletopo.faults import Fault
from tabletopo.generator.edits.excuses import Excuses
from tabletopo.generator.edits.mending import Mender

MEASURED_ANEW = (
    Rule.JUNGLE_COVER,
    Rule.KIND_COUNT,
    Rule.CONTROL_POINT_COUNT,
    Rule.CONTROL_POINT_CENTRE,
    Rule.CONTROL_POINT_ZONE,
)
"""The rules that no one piece's place can be blamed for. They give deviations, and never stop an edit."""
COUNTS = (Rule.PIECE_COUNT, Rule.QUOTA)


def judged(mender: Mender, excuses: Excuses) -> tuple[list[Fault], list[Deviation]]:
    """The faults that may not stand, and all the deviations, of a board whose trails have been mended."""
    faults = []
    waivers = list(_waivers(mender, excuses))
    waived_sources = {waiver.piece for waiver in waivers}
    deviations = _pieces_left_out(mender, excuses) + waivers
    for broken in board_faults(mender.field):
        if broken.rule == Rule.TRAIL_COUNT and _is_too_few(broken) and broken.where in waived_sources:
            continue
        if deviation := _owned_up(broken, mender, excuses):
            deviations.append(deviation)
        else:
            faults.append(broken)
    return faults, deviations


def _pieces_left_out(mender: Mender, excuses: Excuses) -> list[Deviation]:
    """The referee cannot see that a piece found no room. Each that is added makes up for one."""
    gained = max(0, len(mender.field.pieces) - len(excuses.field.pieces))
    return [deviation for deviation in excuses.deviations if deviation.rule == "no-room"][gained:]


def _waivers(mender: Mender, excuses: Excuses) -> Iterator[Deviation]:
    field = mender.field
    for deviation in excuses.deviations:
        source = field.piece(deviation.piece) if deviation.rule == "trail-waived" else None
        if source and not mender.is_owed_anew(source):
            yield deviation
    for source in filter(None, map(field.piece, mender.waived)):
        waived = fault(Rule.TRAIL_WAIVED, source.id, f"A trail of {source.title} is waived, and none fits.")
        yield deviation_for(waived, source.id)


def _owned_up(broken: Fault, mender: Mender, excuses: Excuses) -> Deviation | None:
    trail = mender.field.trail(broken.where or "")
    if trail and mender.admits(trail, broken):
        return deviation_for(broken, trail.source)
    if broken.rule in MEASURED_ANEW or (broken.rule == Rule.EMPTY_QUARTER and excuses.had(broken)):
        return deviation_for(broken)
    # A board that is being built up from too few pieces must be open to edits until it has enough.
    if broken.rule in COUNTS and _is_too_few(broken) and any(earlier.rule in COUNTS for earlier in excuses.faults):
        return deviation_for(broken.but(rule=Rule.KIND_COUNT.value))
    return None


def _is_too_few(broken: Fault) -> bool:
    return (broken.measured or 0) < (broken.limit or 0)
