"""A stock as a board draws on it: sections joined into lines, and twins matched."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.geometry import grid
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Feature, Line
from tabletopo.setup.near_sizes import near_sets
from tabletopo.setup.stock import Footprint, StockItem

LONGEST_LINE = 1.5
"""The most that a line from the stock may run, in lengths of the board's longest edge."""
LONGEST_WITHOUT_CONSENT = 0.5
"""The same, for a kind that needs consent to be long, where the options do not give it."""
ACROSS_WITH_BENDS = 1.25
"""The most that sections are joined to, to cross a board, in lengths of its shortest edge."""
LEAST_SHARE_OF_A_LINE = 0.5
"""Sections that are left over make one more line only if it is this share of the length that is aimed at."""
HUNDREDTHS = 100
"""Lengths are divided as whole hundredths of an inch, so that rounding never loses a section."""
MOST_SECTIONS = 60
"""In one line."""

Makeup = tuple[StockItem, ...]
"""What one piece on the board is made of: one real piece, or some sections."""


@dataclass(frozen=True)
class Lot:
    """Some like pieces for the board."""

    count: int
    footprint: Footprint | None
    makeups: tuple[Makeup, ...]
    """What each is made of, in turn. Twins of near sizes have one each."""


@dataclass(frozen=True)
class LineRoom:
    """What decides how long the lines of a board are."""

    board: Board
    copies: int
    long_features: bool

    def longest(self, line: Line) -> float:
        """The most inches that a real piece may run."""
        needs_consent = line.long and line.long.consent and not self.long_features
        return self.board.longest * (LONGEST_WITHOUT_CONSENT if needs_consent else LONGEST_LINE)

    def aim(self, line: Line) -> float:
        """The most inches that sections are joined to: across the board where a line may run so, or else half of it."""
        may_be_long = self.long_features or line.long is None
        inches = self.board.longest * LONGEST_WITHOUT_CONSENT
        if runs_edge_to_edge(line) and may_be_long and self.copies == 1:
            inches = self.board.shortest * ACROSS_WITH_BENDS
        return line.length.clamp(inches) if line.length else inches


def runs_edge_to_edge(line: Line) -> bool:
    return line.ends in ("twoEdges", "anyEdges")


def lots_of(
    stock: Sequence[StockItem], rules: ThemeRules, room: LineRoom, *, match_twins: bool
) -> dict[str, list[Lot]]:
    """For each kind that is listed, its lots in the order in which they are used."""
    by_kind: defaultdict[str, list[StockItem]] = defaultdict(list)
    for item in stock:
        by_kind[item.kind].append(item)
    return {kind: lots_of_kind(rules[kind], items, room, match_twins=match_twins) for kind, items in by_kind.items()}


def lots_of_kind(feature: Feature, items: Sequence[StockItem], room: LineRoom, *, match_twins: bool) -> list[Lot]:
    whole = [item for item in items if not item.sections]
    lines = joined(feature.line, [item for item in items if item.sections], room) if feature.line else []
    return [*lines, *(_twinned(feature, whole) if match_twins else [_lot_of(item) for item in whole])]


def _lot_of(item: StockItem) -> Lot:
    return Lot(item.count, item.footprint, ((item.but(count=1),),))


def _twinned(feature: Feature, items: Sequence[StockItem]) -> list[Lot]:
    """Pairs, and then one piece that has no twin, which may yet stand at the centre."""
    pairs, spare = near_sets(feature, items, 2)
    lots = []
    for members, times in pairs:
        lots.append(Lot(2 * times, members[0].footprint, tuple((member.but(count=1),) for member in members)))
    return lots + [_lot_of(item) for item in spare[:1]]


def joined(line: Line, sections: Sequence[StockItem], room: LineRoom) -> list[Lot]:
    """Only sections of one width fit together. The longest lines come first."""
    by_width: defaultdict[float, list[StockItem]] = defaultdict(list)
    for item in sorted(sections, key=_length, reverse=True):
        if item.size:
            by_width[item.size[1]].append(item)
    lots = [lot for width, items in by_width.items() for lot in _lines_of_one_width(line, items, width, room)]
    return sorted(lots, key=lambda lot: -_total_length(lot.makeups[0]))


def _lines_of_one_width(line: Line, sections: Sequence[StockItem], width: float, room: LineRoom) -> Iterator[Lot]:
    """Twins take the same sections, so a symmetric board builds each line from half of what there is."""
    aim = room.aim(line)
    least = line.length.min if line.length else 0
    left = [item.count // room.copies for item in sections]
    while any(left):
        taken = _one_line(sections, left, aim)
        makeup = tuple(sections[place].but(count=count) for place, count in taken.items())
        length = _total_length(makeup)
        if length < least:
            return
        times = min(left[place] // count for place, count in taken.items())
        for place, count in taken.items():
            left[place] -= times * count
        yield Lot(times * room.copies, Footprint(length=length, width=width), (makeup,))
        least = max(least, LEAST_SHARE_OF_A_LINE * aim)


def _one_line(sections: Sequence[StockItem], left: Sequence[int], aim: float) -> dict[int, int]:
    """By their places, how many of each sort of section: the longest first, for as long as they fit. At least one."""
    taken: dict[int, int] = {}
    inches = aim
    joints = MOST_SECTIONS
    for place, item in enumerate(sections):
        if not left[place]:
            continue
        fitting = round(HUNDREDTHS * inches) // round(HUNDREDTHS * _length(item))
        count = min(left[place], joints, fitting if taken else max(1, fitting))
        if count > 0:
            taken[place] = count
            inches -= count * _length(item)
            joints -= count
    return taken


def _length(item: StockItem) -> float:
    return item.size[0] if item.size else 0


def _total_length(makeup: Makeup) -> float:
    return grid(math.fsum(item.count * _length(item) for item in makeup))
