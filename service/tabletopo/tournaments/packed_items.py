"""What a table takes to set up, and what lasts it through several rounds."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import RealPiece
from tabletopo.dice.stream import root
from tabletopo.generator.requests import LayoutPlan
from tabletopo.model import Model
from tabletopo.setup.state import start
from tabletopo.tournaments.dealing import Deal
from tabletopo.tournaments.road_bridges import road_bridges


class PieceSize(Model):
    """In inches."""

    length: float
    """The longer measure."""
    width: float
    """The shorter."""


class PackedItem(Model):
    """Some like pieces or crossings."""

    kind: str
    """Their kind."""
    name: str
    """Their name for players."""
    count: int
    """How many."""
    size: PieceSize | None = None
    """That of each, if the stock gives it."""
    from_stock: bool = False
    """Whether they are particular pieces of the hall's stock, for which no other of their kind will do."""

    @property
    def length(self) -> float | None:
        return self.size.length if self.size else None

    @property
    def width(self) -> float | None:
        return self.size.width if self.size else None

    @property
    def label(self) -> str:
        """One of them, as in "Ruin 8 x 6"."""
        return RealPiece(kind=self.kind, name=self.name, length=self.length, width=self.width).label


def from_stock(piece: RealPiece) -> PackedItem:
    size = PieceSize(length=piece.length, width=piece.width) if piece.length and piece.width else None
    return PackedItem(kind=piece.kind, name=piece.name, count=piece.count, size=size, from_stock=True)


def pieces_for(
    board: LayoutPlan, tables: Iterable[int], deal: Deal | None, *, with_road_bridges: bool = False
) -> list[list[PackedItem]]:
    """What each of the tables that have a board needs. They differ only where near sizes stand in for each other."""
    needs = board.placer.shopping_list(start(board.terms), root(board.seed))
    if with_road_bridges:
        needs += [(bridge, None) for bridge in road_bridges(board.terms, [kind for kind, _ in needs])]
    stocked = {item.kind for item in board.terms.options.stock} if deal else set()
    stocked_needs = [kind for kind, _ in needs if kind in stocked]
    counts: Counter[tuple[str, str]] = Counter()
    for kind, variant in needs:
        if kind not in stocked:
            feature = board.terms.rules[kind]
            counts[kind, (feature.variant(variant) or feature).name] += 1
    others = [PackedItem(kind=kind, name=name, count=count) for (kind, name), count in sorted(counts.items())]
    if deal is None:
        return [others for _ in tables]
    return [[*map(from_stock, deal.packed(table, board.terms, stocked_needs)), *others] for table in tables]


def pieces_on(field: Battlefield) -> list[PackedItem]:
    """Those of a hand-made board."""
    counts: Counter[PackedItem] = Counter()
    for piece in field.pieces:
        for real in piece.made_of or ():
            counts[from_stock(real).but(count=1)] += real.count
        kinds = [crossing.kind for crossing in piece.crossings]
        for kind in kinds if piece.made_of else [piece.kind, *kinds]:
            counts[PackedItem(kind=kind, name=field.rules[kind].name, count=1)] += 1
    return _in_order(item.but(count=count) for item, count in counts.items())


def most_needed(occasions: Iterable[Iterable[PackedItem]]) -> list[PackedItem]:
    """The most of each that any one occasion takes."""
    alike: defaultdict[Hashable, list[PackedItem]] = defaultdict(list)
    most: Counter[Hashable] = Counter()
    for items in occasions:
        at_once: Counter[Hashable] = Counter()
        for item in items:
            at_once[_sort_of(item)] += item.count
            alike[_sort_of(item)].append(item)
        # The union of two counters keeps the larger count of each.
        most |= at_once
    return _in_order(_as_one(alike[sort], count) for sort, count in most.items())


def left_over(owned: Iterable[PackedItem], needed: Iterable[PackedItem]) -> list[PackedItem]:
    """`needed` lists each sort once."""
    counts = {_sort_of(item): item.count for item in needed}
    spare = (item.but(count=item.count - counts.get(_sort_of(item), 0)) for item in most_needed([owned]))
    return [item for item in spare if item.count > 0]


def _sort_of(item: PackedItem) -> Hashable:
    """A real piece is the same whatever kind a theme takes it for. Any other serves as any form of its kind."""
    return (item.name, item.size) if item.from_stock else item.kind


def _as_one(items: list[PackedItem], count: int) -> PackedItem:
    return items[0].but(name=" or ".join(sorted({item.name for item in items})), count=count)


def _in_order(items: Iterable[PackedItem]) -> list[PackedItem]:
    return sorted(items, key=lambda item: (item.kind, -(item.length or 0), -(item.width or 0), item.name))
