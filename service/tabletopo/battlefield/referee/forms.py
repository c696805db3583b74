"""The rules that a piece must keep to be measured at all: known kinds, an id of its own, and sound outlines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.deriving import part_outline, with_derived_fields
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import is_sound
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault
from tabletopo.faults import Fault, unknown
from tabletopo.packs.catalogue import ThemeRules


def form_faults(rules: ThemeRules, piece: Piece) -> Iterator[Fault]:
    """Why a piece cannot be measured at all: an unknown kind, or a shape that is none."""
    yield from _unknown_kind_faults(rules, piece)
    if piece.kind in rules.piece_kinds:
        yield from _outline_faults(rules, piece)


def _fitting_kinds(rules: ThemeRules) -> list[str]:
    return [kind for kind, feature in rules.kinds.items() if feature.fitting]


def _unknown_kind_faults(rules: ThemeRules, piece: Piece) -> Iterator[Fault]:
    if piece.kind not in rules.piece_kinds:
        yield fault(Rule.UNKNOWN_KIND, piece.id, f"{piece.id}: {unknown('kind', piece.kind, rules.piece_kinds)}")
        return
    known = _fitting_kinds(rules)
    given = [part.kind for part in piece.parts] + [crossing.kind for crossing in piece.crossings]
    for kind in dict.fromkeys(given):
        if kind not in known:
            yield fault(Rule.UNKNOWN_KIND, piece.id, f"{piece.id}: {unknown('crossing or part', kind, known)}")


def _outline_faults(rules: ThemeRules, piece: Piece) -> Iterator[Fault]:
    if not is_sound(piece.outline):
        cause = "crosses itself or encloses nothing"
        if piece.path:
            cause = "crosses itself, or bends too sharply for its width"
        yield fault(Rule.OUTLINE, piece.id, f"The outline of {piece.id} {cause}.")

    is_line = rules[piece.kind].line is not None
    if is_line and not (piece.path and piece.width):
        yield fault(Rule.OUTLINE, piece.id, f"{piece.id} is a {piece.kind}, which needs a path and a width.")
    if not is_line and (piece.path or piece.width or piece.crossings):
        yield fault(Rule.OUTLINE, piece.id, f"{piece.id} is a {piece.kind}, which has no path, width or crossings.")

    known = _fitting_kinds(rules)
    for part in piece.parts:
        if part.kind not in known:
            continue
        outline = part_outline(rules, part)
        if not (outline and is_sound(outline)):
            message = f"A {part.kind} of {piece.id} needs a path or an outline that does not cross itself."
            yield fault(Rule.OUTLINE, piece.id, message)


def measurable_field(
    empty: Battlefield, pieces: Sequence[Piece], trails: Sequence[Trail]
) -> tuple[Battlefield, list[Fault]]:
    """A field of all that can be measured in a caller's document, and why the rest cannot."""
    faults: list[Fault] = []
    zones = []
    for zone in empty.zones:
        if is_sound(zone.outline):
            zones.append(zone)
        else:
            faults.append(fault(Rule.OUTLINE, "zones", "A zone's outline crosses itself or encloses nothing."))

    taken_ids: set[str] = set(EDGES)
    sound_pieces: dict[str, Piece] = {}
    for piece in pieces:
        found = _duplicate_id_faults(piece.id, taken_ids) or list(form_faults(empty.rules, piece))
        taken_ids.add(piece.id)
        faults += found
        if not found:
            sound_pieces[piece.id] = piece

    sound_trails = []
    for trail in trails:
        found = _duplicate_id_faults(trail.id, taken_ids)
        taken_ids.add(trail.id)
        faults += found
        if not found:
            sound_trails.append(trail)

    derived = [with_derived_fields(empty.rules, piece, sound_pieces) for piece in sound_pieces.values()]
    return replace(empty, zones=tuple(zones), pieces=tuple(derived), trails=tuple(sound_trails)), faults


def _duplicate_id_faults(new_id: str, taken_ids: set[str]) -> list[Fault]:
    if new_id in taken_ids:
        return [fault(Rule.DUPLICATE_ID, new_id, f"The id {new_id} is used twice, or names an edge.")]
    return []
