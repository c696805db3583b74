"""Widening a mask of cells, and telling its separate regions apart."""

import math

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield.play.lattice import Mask

Regions = NDArray[np.int32]


def widened(mask: Mask, reach: float) -> Mask:
    """With every cell that is no more than `reach` cells from one of the mask's."""
    whole = mask.copy()
    rows = mask.copy()
    half_width = 0
    # A disc is a stack of rows that grow wider toward its middle.
    for rise in range(min(math.floor(reach), len(mask) - 1), -1, -1):
        while (half_width + 1) * (half_width + 1) + rise * rise <= reach * reach:
            half_width += 1
            rows[:, half_width:] |= mask[:, :-half_width]
            rows[:, :-half_width] |= mask[:, half_width:]
        whole[rise:] |= rows[: len(mask) - rise]
        whole[: len(mask) - rise] |= rows[rise:]
    return whole


def numbered_regions(mask: Mask) -> Regions:
    """For each cell, a number that it shares with all that it joins side by side. It is 0 outside the mask."""
    # The cells of each row are taken in runs, and runs that meet from row to row are joined.
    starts = np.flatnonzero(_run_starts(mask))
    meetings = np.flatnonzero(_run_starts(mask[:-1] & mask[1:]))
    upper_runs = np.searchsorted(starts, meetings, side="right")
    lower_runs = np.searchsorted(starts, meetings + mask.shape[1], side="right")

    leaders = list(range(len(starts) + 1))
    for upper, lower in zip(upper_runs.tolist(), lower_runs.tolist(), strict=True):
        one = _leader(leaders, upper)
        other = _leader(leaders, lower)
        leaders[max(one, other)] = min(one, other)
    # A run's leader always comes before it, so one pass in order settles them all.
    for run, leader in enumerate(leaders):
        leaders[run] = leaders[leader]
    cells_until_next_run = np.diff(starts, prepend=0, append=mask.size)
    regions = np.repeat(np.array(leaders, dtype=np.int32), cells_until_next_run).reshape(mask.shape)
    regions *= mask
    return regions


def numbers_in(regions: Regions, where: Mask) -> set[int]:
    """The regions that have a cell in a mask."""
    numbers = regions[where]
    changes = numbers[1:][numbers[1:] != numbers[:-1]]
    return {*numbers[:1].tolist(), *changes.tolist()} - {0}


def _run_starts(mask: Mask) -> Mask:
    """The west end of each unbroken run of cells along a row."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    return starts


def _leader(leaders: list[int], run: int) -> int:
    """The first run of a run's region so far. It shortens the way there for the next caller."""
    while leaders[run] != run:
        leaders[run] = leaders[leaders[run]]
        run = leaders[run]
    return run
