"""Sets of real pieces that can stand in for one another: as twins, or at one place of a map that many tables share."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tabletopo.battlefield.geometry import signed_area
from tabletopo.packs.features import Feature
from tabletopo.setup.stock import StockItem

NEAR_SHARE = 0.7
"""Two measures are near if the less is this share of the greater, as 5 in is of 7."""
NEAR_INCHES = 1
"""Or if they differ by no more than this, as the thicknesses of two walls do."""

Likeness = Callable[[StockItem, StockItem], bool]


class Sets(NamedTuple):
    """Some equal sets."""

    members: tuple[StockItem, ...]
    """What one set holds, the largest first. That one gives the outline."""
    times: int


def square_inches(item: StockItem) -> float:
    """The ground that one piece takes, or 0 if that is not known."""
    if item.footprint and item.footprint.outline:
        return abs(signed_area(item.footprint.outline))
    length, width = item.size or (0, 0)
    return length * width


def are_near(item: StockItem, other: StockItem) -> bool:
    size, other_size = item.size, other.size
    if size is None or other_size is None:
        return _are_equal(item, other)
    for measures in zip(size, other_size, strict=True):
        if min(measures) < NEAR_SHARE * max(measures) and max(measures) - min(measures) > NEAR_INCHES:
            return False
    return True


def _are_equal(item: StockItem, other: StockItem) -> bool:
    return _shape(item) == _shape(other)


def _shape(item: StockItem) -> object:
    return item.size or item.footprint


def _are_any(item: StockItem, other: StockItem) -> bool:
    return True


def near_sets(feature: Feature, items: Sequence[StockItem], size: int) -> tuple[list[Sets], list[StockItem]]:
    """As many sets of so many pieces as are found among the items of one kind, and what is left over.

    Equal pieces go together, unless mixing them makes more sets. A line must reach as far as it is drawn, so only its
    equal will do. Any crossing will do for another.
    """
    loosest = are_near if feature.area else _are_any
    sets = [Sets((item.but(count=size),), item.count // size) for item in items if item.count >= size]
    by_shape: defaultdict[object, list[StockItem]] = defaultdict(list)
    for item in items:
        by_shape[_shape(item)].append(item.but(count=item.count % size))
    unequal: list[StockItem] = []
    for equals in by_shape.values():
        more, rest = _gathered(equals, size, _are_any)
        sets += more
        unequal += rest
    if feature.line:
        return sets, unequal
    more, spare = _gathered(unequal, size, loosest)
    sets += more
    if sum(item.count for item in spare) < size:
        return sets, spare
    mixed_sets, mixed_spare = _gathered(items, size, loosest)
    if sum(each.times for each in mixed_sets) > sum(each.times for each in sets):
        return mixed_sets, mixed_spare
    return sets, spare


def _gathered(items: Sequence[StockItem], size: int, is_alike: Likeness) -> tuple[list[Sets], list[StockItem]]:
    """From the largest down, each item fills sets alone, and then one more with the next that are like it."""
    ordered = sorted((item for item in items if item.count), key=square_inches, reverse=True)
    left = [item.count for item in ordered]
    sets = []
    for first, leader in enumerate(ordered):
        times, left[first] = divmod(left[first], size)
        if times:
            sets.append(Sets((leader.but(count=size),), times))
        if not left[first]:
            continue
        taken: dict[int, int] = {}
        wanted = size
        for place in range(first, len(ordered)):
            if not wanted:
                break
            if left[place] and is_alike(leader, ordered[place]):
                taken[place] = min(wanted, left[place])
                wanted -= taken[place]
        if not wanted:
            sets.append(Sets(tuple(ordered[place].but(count=count) for place, count in taken.items()), 1))
            for place, count in taken.items():
                left[place] -= count
    return sets, [item.but(count=count) for item, count in zip(ordered, left, strict=True) if count]
