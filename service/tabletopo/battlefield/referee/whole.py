"""Judging a whole board, trusting nothing in it but kinds, choices and geometry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tabletopo.battlefield.board import EDGES, OPPOSITE
from tabletopo.battlefield.dressing import dressed
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import is_sound, polygon
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.placement import form_faults, piece_faults
from tabletopo.battlefield.referee.trails import mouths, trail_faults
from tabletopo.battlefield.referee.verdicts import count_faults, fault
from tabletopo.dice.notation import known
from tabletopo.faults import Fault
from tabletopo.packs.features import kinds_of


def furnish(empty: Battlefield, pieces: Sequence[Piece], trails: Sequence[Trail]) -> tuple[Battlefield, list[Fault]]:
    """A field of all that can be measured in a caller's document, and why the rest cannot."""
    faults = [fault("outline", "zones", "A zone's outline crosses itself or encloses nothing.")
              for zone in empty.zones if not is_sound(zone.outline)]  # fmt: skip
    taken: set[str] = set(EDGES)
    sound: dict[str, Piece] = {}
    kept: list[Trail] = []
    things: list[Piece | Trail] = [*pieces, *trails]
    for thing in things:
        if thing.id in taken:
            faults.append(fault("duplicate-id", thing.id, f"The id {thing.id} is used twice, or names an edge."))
        elif isinstance(thing, Trail):
            kept.append(thing)
        elif found := list(form_faults(empty.rules, thing)):
            faults += found
        else:
            sound[thing.id] = thing
        taken.add(thing.id)
    zones = tuple(zone for zone in empty.zones if is_sound(zone.outline))
    standing = tuple(dressed(empty.rules, piece, sound) for piece in sound.values())
    return replace(empty, zones=zones, pieces=standing, trails=tuple(kept)), faults


def board_faults(field: Battlefield) -> Iterator[Fault]:
    yield from _zone_faults(field)
    for number, piece in enumerate(field.pieces):
        yield from piece_faults(field, piece, field.pieces[:number])
    for number, trail in enumerate(field.trails):
        yield from trail_faults(field, trail, field.trails[:number])
    laid = Counter(trail.source for trail in field.trails)
    for piece in field.pieces:
        least, most = _trails_allowed(field, piece)
        yield from count_faults("trail-count", piece.id, piece.title, laid[piece.id], least, most, "trails")
    yield from _quota_faults(field)
    yield from cover_faults(field, field.ground_cover())


def _zone_faults(field: Battlefield) -> Iterator[Fault]:
    if not field.zones:
        return
    board, first = field.board, field.zones[0]
    side, depth = board.side_of(first), board.depth_of(first)
    strips = [polygon(board.along(edge, depth)) for edge in (side, OPPOSITE[side])]
    astray = [
        each.symmetric_difference(polygon(zone.outline)).area for each, zone in zip(strips, field.zones, strict=False)
    ]
    if len(field.zones) < 2 or depth < 1 or max(astray) > 1:
        yield fault("zones", "zones", "The zones must be two like strips, at least 1 in deep, along opposite edges.")


def _trails_allowed(field: Battlefield, piece: Piece) -> tuple[int, int]:
    """The dice are not trusted, so any number that they could have shown will do."""
    feature = field.rules[piece.kind]
    if not feature.area:
        return (count := len(mouths(field.rules, piece))), count
    bounds = [
        next((known(each.dice).bounds for each in entry.follow_ups if each.id == "trails" and each.dice), (0, 0))
        for entry in field.rules.table.entries
        if piece.kind in entry.kinds
    ]
    return min((low for low, _ in bounds), default=0), max((high for _, high in bounds), default=0)


def _quota_faults(field: Battlefield) -> Iterator[Fault]:
    if not (quota := field.rules.theme.quota):
        return
    entries = field.rules.table.entries
    yield from count_faults(
        "piece-count", "pieces", "The board", len(field.pieces), entries[0].min, entries[-1].max, "pieces"
    )
    counts = Counter(piece.kind for piece in field.pieces)
    for more, fewer in pairwise(kinds_of(quota.features)):
        if counts[more] <= counts[fewer]:
            message = (
                f"The board has {counts[more]} {more} and {counts[fewer]} {fewer} pieces; it needs more of the first."
            )
            yield fault("quota", "pieces", message, counts[more], counts[fewer] + 1)


def cover_faults(field: Battlefield, cover: float | None) -> Iterator[Fault]:
    ground = field.rules.theme.ground
    if ground and cover is not None and cover != ground.cover.clamp(cover):
        name, band = field.rules[ground.feature].name, f"{ground.cover.min:.0%} to {ground.cover.max:.0%}"
        message = f"{name} covers {cover:.1%} of the board; it should cover {band}."
        yield fault("jungle-cover", None, message, cover, ground.cover.clamp(cover))
