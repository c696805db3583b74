"""Judging a whole board, and the rules that concern all of it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from math import fsum

from tabletopo.battlefield.board import Board, Edge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import SLIVER, Shape, in_thousandths, overlap, polygon
from tabletopo.battlefield.passage import is_parted
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.objectives import control_point_faults, objective_faults
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.spacing import barrier_faults
from tabletopo.battlefield.referee.trails import mouths, trail_faults
from tabletopo.battlefield.referee.verdicts import count_faults, fault
from tabletopo.battlefield.referee.zones import zone_faults
from tabletopo.dice.notation import parse_checked_dice
from tabletopo.faults import MOST_FAULTS, Fault
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import kind_of, kinds_of
from tabletopo.packs.fixed_lists import listed_counts
from tabletopo.packs.tables import Entry

QUARTERS: tuple[tuple[Edge, Edge], ...] = (("north", "west"), ("north", "east"), ("south", "west"), ("south", "east"))


def board_faults(field: Battlefield) -> Iterator[Fault]:
    """The faults of a board whose forms are sound. It stops looking once it has as many as an answer can list."""
    return islice(_every_fault(field), MOST_FAULTS)


def _every_fault(field: Battlefield) -> Iterator[Fault]:
    yield from zone_faults(field)
    for number, piece in enumerate(field.pieces):
        yield from piece_faults(field, piece, field.pieces[:number])
    for number, trail in enumerate(field.trails):
        yield from trail_faults(field, trail, field.trails[:number])
    yield from _trail_count_faults(field)
    if quota := field.rules.theme.quota:
        yield from _piece_count_faults(field)
        yield from _quota_faults(field, kinds_of(quota.features))
    yield from objective_faults(field)
    yield from obstruction_faults(field)
    yield from excusable_faults(field)


def obstruction_faults(field: Battlefield) -> Iterator[Fault]:
    """The faults of several pieces together, which no further piece can mend."""
    yield from barrier_faults(field)
    demands = field.rules.theme.whole_board
    if demands and demands.most_impassable is not None:
        yield from _impassable_cover_faults(field, demands.most_impassable)
    if demands and demands.never_parted and is_parted(field):
        yield fault(Rule.PARTED, None, "Impassable terrain parts the board: no model 2 in wide can cross it.")


def excusable_faults(field: Battlefield) -> Iterator[Fault]:
    """The faults of a finished board that the dice, the stock or the players' choices can force."""
    yield from _kind_count_faults(field)
    demands = field.rules.theme.whole_board
    if demands and demands.every_quarter:
        yield from _empty_quarter_faults(field)
    yield from control_point_faults(field)
    yield from jungle_cover_faults(field)


def _impassable_cover_faults(field: Battlefield, most: float) -> Iterator[Fault]:
    covered = fsum(piece.shape.area for piece in field.pieces if piece.movement == "impassable")
    share = in_thousandths(covered / field.board.area)
    if share > most:
        message = f"Impassable terrain covers {share:.1%} of the board; it may cover {most:.0%}."
        yield fault(Rule.IMPASSABLE_COVER, None, message, share, most)


def _empty_quarter_faults(field: Battlefield) -> Iterator[Fault]:
    board = field.board
    for row, column in QUARTERS:
        quarter = _half(board, row).intersection(_half(board, column))
        if not any(overlap(piece.shape, quarter) > SLIVER for piece in field.pieces):
            yield fault(Rule.EMPTY_QUARTER, None, f"The {row}-{column} quarter of the board has no terrain.", 0, 1)


def _half(board: Board, edge: Edge) -> Shape:
    return polygon(board.along(edge, board.extent(edge) / 2))


def _kind_count_faults(field: Battlefield) -> Iterator[Fault]:
    theme = field.rules.theme
    standing = Counter(piece.kind for piece in field.pieces)
    wanted: list[tuple[str, int, int | None]] = []
    listed = listed_counts(field.rules, field.board.width, field.board.depth)
    wanted += [(kind, count, count) for kind, count in listed.items()]
    wanted += [(kind_of(count.feature), count.least, count.most) for count in theme.counts or ()]
    for kind, least, most in wanted:
        yield from count_faults(Rule.KIND_COUNT, None, "The board", standing[kind], least, most, f"{kind} pieces")


def _trail_count_faults(field: Battlefield) -> Iterator[Fault]:
    laid = Counter(trail.source for trail in field.trails)
    for piece in field.pieces:
        least, most = trails_allowed(field.rules, piece)
        yield from count_faults(Rule.TRAIL_COUNT, piece.id, piece.title, laid[piece.id], least, most, "trails")


def trails_allowed(rules: ThemeRules, piece: Piece) -> tuple[int, int]:
    """The fewest and the most. The dice are not trusted, so any number that they could have shown will do."""
    if not rules[piece.kind].area:
        count = len(mouths(rules, piece))
        return count, count
    bounds = [_trail_dice_bounds(entry) for entry in rules.table.entries if piece.kind in entry.kinds]
    least = min((low for low, _ in bounds), default=0)
    most = max((high for _, high in bounds), default=0)
    return least, most


def _trail_dice_bounds(entry: Entry) -> tuple[int, int]:
    for follow_up in entry.follow_ups:
        if follow_up.id == "trails" and follow_up.dice:
            return parse_checked_dice(follow_up.dice).bounds
    return 0, 0


def _piece_count_faults(field: Battlefield) -> Iterator[Fault]:
    entries = field.rules.table.entries
    count = len(field.pieces)
    yield from count_faults(Rule.PIECE_COUNT, "pieces", "The board", count, entries[0].min, entries[-1].max, "pieces")


def _quota_faults(field: Battlefield, kinds: list[str]) -> Iterator[Fault]:
    counts = Counter(piece.kind for piece in field.pieces)
    for common, rare in pairwise(kinds):
        if counts[common] <= counts[rare]:
            noun = "piece" if counts[rare] == 1 else "pieces"
            standing = f"{counts[common]} {common} and {counts[rare]} {rare} {noun}"
            message = f"The board has {standing}; it needs more of the first."
            yield fault(Rule.QUOTA, "pieces", message, counts[common], counts[rare] + 1)


def jungle_cover_faults(field: Battlefield) -> Iterator[Fault]:
    ground = field.rules.theme.ground
    cover = field.ground_cover()
    if ground is None or cover is None:
        return
    legal = ground.cover
    if not legal.min <= cover <= legal.max:
        name = field.rules[ground.feature].name
        message = f"{name} covers {cover:.1%} of the board; it should cover {legal.min:.0%} to {legal.max:.0%}."
        yield fault(Rule.JUNGLE_COVER, None, message, cover, legal.clamp(cover))
