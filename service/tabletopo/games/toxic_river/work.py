"""What finding places to land costs, in units of about a microsecond."""

from tabletopo.battlefield.geometry import length
from tabletopo.games.toxic_river.river import River

WORK_PER_POINT = 3
"""Indexing one point of the centre line or of an outline, once in a move."""
WORK_PER_FIGHTER = 2_000
"""Searching the banks round one fighter's destination."""
WORK_PER_PAIR = 25
"""One fighter finding room beside one other who has landed."""
WORK_PER_INCH = 6
"""One fighter sliding past one inch of bank that is blocked. Any of them may slide the whole river."""


def landing_work(river: River, fighters: int) -> float:
    """For a move that finds room for so many: those who fall or roll again, or all who wait when one lands."""
    points = len(river.path) + sum(len(outline) for outline in river.terrain)
    work_per_fighter = WORK_PER_FIGHTER + fighters * WORK_PER_PAIR + length(river.path) * WORK_PER_INCH
    return points * WORK_PER_POINT + fighters * work_per_fighter
