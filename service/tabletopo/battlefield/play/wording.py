"""How findings write lists and figures."""

from collections.abc import Sequence

MOST_NAMED = 3
"""In one sentence. The rest are counted."""


def listed(names: Sequence[str]) -> str:
    """As in "a, b and c", or "a, b, c and 4 more"."""
    shown = list(names[:MOST_NAMED])
    if len(names) > MOST_NAMED:
        shown.append(f"{len(names) - MOST_NAMED} more")
    if len(shown) == 1:
        return shown[0]
    return f"{', '.join(shown[:-1])} and {shown[-1]}"


def inches(length: float) -> str:
    """To the nearest half, which is as finely as a tape is read."""
    return f"{round(2 * length) / 2:g} in"


def square_inches(area: float) -> str:
    return f"{round(area)} sq in"


def percent(share: float) -> str:
    return f"{round(100 * share)}%"
