"""What a theme's fixed list of pieces comes to on a board of any size."""

from itertools import pairwise
from math import fsum

from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Area, kind_of
from tabletopo.packs.themes import MOST_LISTED_PIECES

LONGEST_SHARE = 0.4
"""The share of a small board's short edge that a piece may span. Longer ones leave hardly a choice of places."""
USUAL_FILL = 0.5
"""About the share of the square of its size that a piece with no footprint covers."""


def listed_counts(rules: ThemeRules, width: float, depth: float) -> dict[str, int]:
    """How many of each kind stand on a board, so that they cover the same share of it as of the theme's own.

    It is empty in a theme with no list.
    """
    theme = rules.theme
    usual = {kind_of(listed.feature): listed.count for listed in theme.pieces or ()}
    if not usual:
        return {}
    areas = {kind: rules[kind].area or Area() for kind in usual}
    ground = {kind: _ground_covered(area) for kind, area in areas.items()}
    uncovered = fsum(usual[kind] * ground[kind] for kind in usual) * width * depth / (theme.width * theme.depth)

    kinds = list(usual)
    if min(width, depth) < min(theme.width, theme.depth):
        short_enough = [kind for kind in kinds if _length(areas[kind]) <= LONGEST_SHARE * min(width, depth)]
        kinds = short_enough or kinds

    # A list that can be twinned stays so on every board.
    step = 2 if all(count % 2 == 0 for count in usual.values()) else 1
    counts = dict.fromkeys(usual, 0)
    for dealt in range(0, MOST_LISTED_PIECES, step):
        furthest_behind = min(kinds, key=lambda kind: (counts[kind] + step / 2) / usual[kind])
        more_ground = step * ground[furthest_behind]
        if dealt > 0 and more_ground / 2 > uncovered:
            break
        counts[furthest_behind] += step
        uncovered -= more_ground
    return counts


def _length(area: Area) -> float:
    if area.footprint is None:
        return area.across.max
    xs = [x for x, _ in area.footprint]
    ys = [y for _, y in area.footprint]
    return max(max(xs) - min(xs), max(ys) - min(ys))


def _ground_covered(area: Area) -> float:
    """In square inches."""
    if area.footprint is None:
        return USUAL_FILL * area.across.max * area.across.max
    sides = pairwise([*area.footprint, area.footprint[0]])
    return abs(fsum(start[0] * end[1] - start[1] * end[0] for start, end in sides)) / 2
