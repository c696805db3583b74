"""The piece of a symmetric board that is its own twin. It has no choice of place, so its kind and size must suit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tabletopo.battlefield import geometry
from tabletopo.battlefield.deriving import with_derived_fields
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.dice.stream import Stream, root
from tabletopo.generator.v1.cutouts import Cutout, Order, cut
from tabletopo.setup.state import Setup
from tabletopo.setup.terms import Terms

SQUARE_WAYS = ((1.0, 0.0), (0.0, 1.0))
SLANTED_WAYS = tuple(geometry.direction(degrees / 360) for degrees in range(15, 180, 15) if degrees != 90)
LEANS = (-0.35, -0.7, -1)
"""The smaller sizes that are tried, down to the least that is legal."""
SAMPLE_KEY = root("centre")
"""The smallest piece of a kind is the same for every seed, so that whether it fits is known before any dice."""


@dataclass(frozen=True, kw_only=True)
class CentredTerms(Terms):
    """Terms that leave the odd piece to a kind which can stand at the centre, if they have any such choice."""

    field: Battlefield

    def splits(self, count: int, used: Sequence[str] = ()) -> list[dict[str, int]]:
        splits = super().splits(count, used)
        fitting = [
            split
            for split in splits
            if not any((split[kind] - used.count(kind)) % 2 and self._is_barred(kind) for kind in split)
        ]
        return fitting or splits

    @cached_property
    def _barred(self) -> dict[str, bool]:
        return {}

    def _is_barred(self, kind: str) -> bool:
        if kind not in self._barred:
            variants = self.rules[kind].variants
            footprint = self.stock.footprint(kind, used=())
            order = Order("centre", kind, variants[0].id if variants else None, footprint=footprint, central=True)
            self._barred[kind] = next(_legal_stands(self.field, _smallest(self, order), SQUARE_WAYS), None) is None
        return self._barred[kind]


def minding_the_centre(state: Setup) -> Setup:
    """The set-up as a draft should see it."""
    terms = state.terms
    if terms.copies == 1 or not terms.rules.theme.quota:
        return state
    centred = CentredTerms(terms.rules, terms.options, terms.chosen, match_twins=terms.match_twins, field=state.field)
    return replace(state, terms=centred)


def at_centre(state: Setup, cutout: Cutout, stream: Stream) -> Piece | None:
    """Square to the board if that is legal, or else at a slant, or else smaller. None if it is still not."""
    ways = stream.shuffled(SQUARE_WAYS)
    for size in _sizes(state.terms, cutout, stream):
        if piece := next(_legal_stands(state.field, size, ways), None):
            return piece
    return None


def _sizes(terms: Terms, cutout: Cutout, stream: Stream) -> Iterator[Cutout]:
    yield cutout
    if not cutout.order.footprint:
        yield from (cut(terms, cutout.order, stream, lean) for lean in LEANS)
    yield _smallest(terms, cutout.order)


def _smallest(terms: Terms, order: Order) -> Cutout:
    return cut(terms, order, Stream(SAMPLE_KEY, order.kind), lean=-1)


def _legal_stands(field: Battlefield, cutout: Cutout, square_ways: Sequence[XY]) -> Iterator[Piece]:
    if not cutout.outline:
        return
    for way in (*square_ways, *SLANTED_WAYS):
        piece = cutout.stood(field.board.centre, way)
        if not any(piece_faults(field, with_derived_fields(field.rules, piece), field.pieces)):
            yield piece
