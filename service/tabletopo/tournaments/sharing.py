"""Dealing a hall's collection out to its tables."""

from collections.abc import Sequence

from tabletopo.setup.stock import StockItem


def share_stock(stock: Sequence[StockItem], tables: int, *, alike: bool) -> list[tuple[StockItem, ...]]:
    """Each table's part. Pieces are dealt like cards, so no table has two fewer than another, of a kind or in all.

    Tables that must be `alike` leave what does not divide in the cupboard.
    """
    shares: list[list[StockItem]] = [[] for _ in range(tables)]
    next_table = 0
    for item in sorted(stock, key=lambda item: item.kind):
        per_table, spare = divmod(item.count, tables)
        usual = item.but(count=per_table)
        with_a_spare = item.but(count=per_table + 1)
        for table, share in enumerate(shares):
            gets_a_spare = not alike and (table - next_table) % tables < spare
            share.append(with_a_spare if gets_a_spare else usual)
        next_table += spare
    return [tuple(share) for share in shares]
