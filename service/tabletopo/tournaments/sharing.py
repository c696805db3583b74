"""Dealing a hall's collection out to its tables."""

from collections.abc import Sequence

from tabletopo.procedures.setup.stock import StockItem


def shares(stock: Sequence[StockItem], tables: int, *, alike: bool) -> list[tuple[StockItem, ...]]:
    """Each table's part. Pieces are dealt like cards, so no table has two fewer than another, of a kind or in all.

    Tables that must be `alike` leave what does not divide in the cupboard.
    """
    hands: list[list[StockItem]] = [[] for _ in range(tables)]
    first = 0
    for item in sorted(stock, key=lambda item: item.kind):
        each, spare = divmod(item.count, tables)
        usual, larger = item.but(count=each), item.but(count=each + 1)
        for table, hand in enumerate(hands):
            hand.append(larger if not alike and (table - first) % tables < spare else usual)
        first += spare
    return [tuple(hand) for hand in hands]
