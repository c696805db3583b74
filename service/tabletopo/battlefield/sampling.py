"""Points spread over a deployment zone."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum

import numpy as np

from tabletopo.battlefield.board import Edge
from tabletopo.battlefield.geometry import Floats, Points, closed


def zone_lattice(zone: Points, edge: Edge, alongs: Floats, depths: Sequence[float]) -> Floats:
    """Rows of points within a zone, by shares of its length along `edge`, and of its depth at that place.

    Both shares are counted from the north or the west.
    """
    runs_south = edge in ("west", "east")
    corners = tuple((y, x) for x, y in zone) if runs_south else zone
    first = min(along for along, _ in corners)
    last = max(along for along, _ in corners)
    places = (first + alongs * (last - first)).tolist()
    sections = [_section(corners, place) for place in places]
    points = np.array(
        [(place, _within(section, depth)) for depth in depths for place, section in zip(places, sections, strict=True)]
    )
    return points[:, ::-1] if runs_south else points


def _section(outline: Points, x: float) -> list[tuple[float, float]]:
    """The stretches of y for which a point with this x lies within an outline."""
    crossings = sorted(
        start_y + (x - start_x) / (end_x - start_x) * (end_y - start_y)
        for (start_x, start_y), (end_x, end_y) in pairwise(closed(outline))
        if (start_x <= x) != (end_x <= x)
    )
    return list(zip(crossings[::2], crossings[1::2], strict=True))


def _within(section: list[tuple[float, float]], share: float) -> float:
    """The y that lies a share of the way through a section, its gaps not counted."""
    left = share * fsum(end - start for start, end in section)
    for start, end in section[:-1]:
        if left <= end - start:
            return start + left
        left -= end - start
    start, _ = section[-1]
    return start + left
