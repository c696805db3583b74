"""A set-up that starts from a board on which pieces already stand."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Deviation, Piece, Trail
from tabletopo.battlefield.referee.objectives import objective_faults
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.trails import trail_faults
from tabletopo.battlefield.referee.verdicts import count_faults, deviation_for, fault, illegal
from tabletopo.battlefield.referee.whole import obstruction_faults, trails_allowed
from tabletopo.battlefield.referee.zones import zone_faults
from tabletopo.faults import MOST_FAULTS, Fault, refuse_any, refuse_over
from tabletopo.limits import Limits
from tabletopo.model import Model
from tabletopo.setup.state import Due, Setup
from tabletopo.setup.terms import Terms
from tabletopo.setup.trails import CONCESSIONS

_NUMBERED_ID = re.compile(r"p([0-9]{1,9})(?![0-9])")


class Standing(Model):
    """What stands before the first turn."""

    pieces: list[Piece]
    trails: list[Trail]
    deviations: list[Deviation]
    owed_trails: dict[str, int]
    """By a piece's id: how many trails the players are to lay from it."""


def with_rolls_left(terms: Terms, pieces: list[Piece], asked: int | None, limits: Limits) -> Terms:
    """`terms` are those of an empty board. The players add `asked` pieces, or else as many as the board lacks."""
    used = [piece.kind for piece in pieces]
    if asked:
        refuse_over(len(pieces) + asked, limits.max_pieces, "pieces, with those of the board", "options.rolls")
    if terms.quota_kinds:
        return replace(terms, options=terms.options.but(rolls=_quota_count(terms, used, asked)))
    rolls = max(0, (terms.options.rolls or 0) - len(pieces)) if asked is None else asked
    supply = max(0, terms.placements_left(used))
    if supply < rolls:
        message = f"The board is to get {rolls} more pieces, and the stock can supply {supply:g} besides its own."
        raise illegal(Rule.STOCK_SHORTFALL, "options.stock", message, supply, rolls)
    return replace(terms, options=terms.options.but(rolls=rolls))


def _quota_count(terms: Terms, used: list[str], asked: int | None) -> int:
    """The fewest pieces in all with which the theme's quota or list can be met."""
    counts = [sum(terms.listed.values())] if terms.listed else [entry.min for entry in terms.rules.table.entries]
    for count in counts:
        is_as_asked = count >= len(used) if asked is None else count == len(used) + asked
        if is_as_asked and terms.splits(count, used):
            return count
    added = "any number" if asked is None else asked
    message = f"With the board's {len(used)} pieces and {added} more, this theme's counts of each kind cannot be met."
    raise illegal(Rule.QUOTA, "options.rolls", message)


def standing_on(field: Battlefield, *, gains_pieces: bool) -> Standing:
    """Refuses a board with a fault that no later turn can mend, and that is not one of those that may give way.

    Trails are laid once all pieces stand, so a board that gains any has its trails taken up, to be laid again.
    """
    laid = Counter(trail.source for trail in field.trails)
    if gains_pieces:
        field = replace(field, trails=())
    deviations: list[Deviation] = []
    faults: list[Fault] = []
    for source, broken in _faults(field):
        if broken.rule in CONCESSIONS:
            deviations.append(deviation_for(broken, source))
        elif len(faults) < MOST_FAULTS:
            faults.append(broken)
        else:
            break
    refuse_any("illegal", faults)

    owed = {}
    for piece in field.pieces:
        least, most = trails_allowed(field.rules, piece)
        count = min(most, max(least, laid[piece.id]))
        if count and (gains_pieces or not laid[piece.id]):
            owed[piece.id] = count
    # Players do not mirror their moves, so each twin lays its own trails.
    pieces = [piece.but(roll_index=None, twin_of=None if owed else piece.twin_of) for piece in field.pieces]
    return Standing(pieces=pieces, trails=list(field.trails), deviations=deviations, owed_trails=owed)


def _faults(field: Battlefield) -> Iterator[tuple[str | None, Fault]]:
    """Each with the id of the piece whose trails it concerns, if any."""
    for broken in (*zone_faults(field), *objective_faults(field)):
        yield None, broken
    for number, piece in enumerate(field.pieces):
        for broken in piece_faults(field, piece, field.pieces[:number]):
            yield None, broken
    for number, trail in enumerate(field.trails):
        for broken in trail_faults(field, trail, field.trails[:number]):
            yield trail.source, broken
    laid = Counter(trail.source for trail in field.trails)
    for piece in field.pieces:
        least, most = trails_allowed(field.rules, piece)
        if 0 < laid[piece.id] < least:
            yield piece.id, fault(Rule.TRAIL_WAIVED, piece.id, f"A trail of {piece.title} is waived.")
        for broken in count_faults(Rule.TRAIL_COUNT, piece.id, piece.title, laid[piece.id], 0, most, "trails"):
            yield piece.id, broken
    for broken in obstruction_faults(field):
        yield None, broken


def start_from(terms: Terms, standing: Standing) -> Setup:
    """The pieces keep their ids, and new ones are numbered on from them."""
    pieces = standing.pieces
    field = replace(terms.empty_field, pieces=tuple(pieces), trails=tuple(standing.trails))
    # A quota counts the pieces of the whole board, so each of these has taken a turn.
    turn = len(pieces) if terms.quota_kinds else 0
    ids = [piece.id for piece in pieces] + [trail.id for trail in standing.trails]
    last_number = max((int(found[1]) for found in map(_NUMBERED_ID.match, ids) if found), default=0)
    has_control_points = bool(field.objectives and field.scenario and field.scenario.control_points)
    state = Setup(
        terms,
        field,
        deviations=tuple(standing.deviations),
        turn=turn,
        used=tuple(piece.kind for piece in pieces),
        trailed=tuple(piece.id for piece in pieces if piece.id not in standing.owed_trails),
        objectives_left=0 if has_control_points else None,
        numbers_skipped=max(0, last_number - turn),
        given_trails=standing.owed_trails,
    )
    return replace(state, due=Due(None)) if terms.quota_kinds and state.turns_left else state
