"""The pieces at hand for one board, and what is left of them as it fills."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tabletopo.battlefield.pieces import Piece, RealPiece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault
from tabletopo.faults import Fault
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import kinds_of
from tabletopo.setup.lots import Lot, Makeup
from tabletopo.setup.stock import Footprint, StockItem


@dataclass(frozen=True)
class Supply:
    """With `only`, a kind of piece that is not listed is missing; without, it is unlimited, as such a crossing is."""

    rules: ThemeRules
    lots: Mapping[str, Sequence[Lot]]
    """By kind, for those that are listed."""
    only: bool
    copies: int
    long_from: float
    """The inches beyond which a line is long."""

    @cached_property
    def _counts(self) -> dict[str, int]:
        return {kind: sum(lot.count for lot in lots) for kind, lots in self.lots.items()}

    @cached_property
    def crossings(self) -> dict[str, int]:
        """How many there are of each kind of crossing that is listed."""
        return {kind: count for kind, count in self._counts.items() if self.rules[kind].fitting}

    def owned(self, kind: str) -> float:
        """How many pieces of a kind there are: infinitely many, if it is not listed and the list is not all."""
        return self._counts.get(kind, 0 if self.only else math.inf)

    def left(self, kind: str, used: Sequence[str] = ()) -> float:
        """How many more of a kind can be placed. A river that must have a crossing counts only while one is left."""
        pieces = self.owned(kind) - used.count(kind)
        return min(pieces, self._crossable(kind, used)) if self.crossings else pieces

    def _crossable(self, kind: str, used: Sequence[str]) -> float:
        needed = self.crossings_needed(kind)
        if not needed:
            return math.inf
        usable = set(self.crossings_of(kind))
        at_hand = sum(self.crossings[crossing] // self.copies * self.copies for crossing in usable)
        spoken_for = sum(self.crossings_needed(other) for other in used if usable & set(self.crossings_of(other)))
        return max(0, at_hand - spoken_for) // needed

    def crossings_of(self, kind: str) -> list[str]:
        """The kinds of crossing that a line may have of its own."""
        line = self.rules[kind].line
        return kinds_of(line.crossings.features) if line and line.crossings else []

    def crossings_needed(self, kind: str) -> int:
        """How many of the listed crossings a piece cannot do without. None, if an unlisted kind would do."""
        line = self.rules[kind].line
        if not (line and line.crossings) or any(each not in self.crossings for each in self.crossings_of(kind)):
            return 0
        lengths = [lot.footprint.measures[0] for lot in self.lots.get(kind, ()) if lot.footprint and lot.count]
        if line.long and max(lengths, default=0) > self.long_from:
            return max(line.crossings.least, len(line.long.crossings))
        return line.crossings.least

    def crossings_left(self, pieces: Sequence[Piece]) -> dict[str, int]:
        """How many of each listed kind of crossing are not on these pieces."""
        return {kind: count - _crossings_among(pieces, kind) for kind, count in self.crossings.items()}

    def crossings_at_hand(self, kind: str, pieces: Sequence[Piece]) -> list[str]:
        """The kinds of crossing that a line could still be given, besides those on these pieces."""
        left = self.crossings_left(pieces)
        return [crossing for crossing in self.crossings_of(kind) if left.get(crossing, math.inf) > 0]

    def crossing_faults(self, pieces: Sequence[Piece], before: Sequence[Piece]) -> Iterator[Fault]:
        """A fault for each kind of crossing of which a move has added more than there are."""
        for kind, count in self.crossings.items():
            standing = _crossings_among(pieces, kind)
            if standing > max(count, _crossings_among(before, kind)):
                message = f"The board would have {standing} of the kind {kind}, and the stock has {count}."
                yield fault(Rule.STOCK, "stock", message, standing, count)

    def footprint(self, kind: str, used: Sequence[str], copies: int = 1) -> Footprint | None:
        """The real size of the next piece of a kind, or else any that its pack fixes. Twins come from one lot."""
        taken = used.count(kind) // copies
        for lot in self.lots.get(kind, ()):
            placements = lot.count // copies
            if taken < placements:
                return lot.footprint or self._standard(kind)
            taken -= placements
        return self._standard(kind)

    def _standard(self, kind: str) -> Footprint | None:
        area = self.rules[kind].area
        return Footprint(outline=area.footprint) if area and area.footprint else None

    def makeup(self, kind: str, earlier: int) -> Makeup:
        """What a piece is made of, after so many of its kind. Of one that is not listed, only the kind is known."""
        for lot in self.lots.get(kind, ()):
            if earlier < lot.count:
                return lot.makeups[earlier % len(lot.makeups)]
            earlier -= lot.count
        return (StockItem(kind=kind),)

    def taken(self, kinds: Iterable[str]) -> list[RealPiece]:
        """The real pieces that a board with these pieces and crossings takes."""
        items = []
        for kind, count in Counter(kinds).items():
            items += [item for earlier in range(count) for item in self.makeup(kind, earlier)]
        return totalled(item.real(item.count, self.rules[item.kind].name) for item in items)


def _crossings_among(pieces: Sequence[Piece], kind: str) -> int:
    return sum(crossing.kind == kind for piece in pieces for crossing in piece.crossings)


def totalled(pieces: Iterable[RealPiece]) -> list[RealPiece]:
    """With like pieces counted together, by kind and then from the longest down."""
    counts: Counter[RealPiece] = Counter()
    for piece in pieces:
        counts[piece.but(count=1)] += piece.count
    ordered = sorted(counts, key=lambda piece: (piece.kind, -(piece.length or 0), -(piece.width or 0), piece.name))
    return [piece.but(count=counts[piece]) for piece in ordered]
