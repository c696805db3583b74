"""A board's findings in a few words."""

from collections.abc import Sequence
from math import fsum

from tabletopo.battlefield.play.advantages import Advantage
from tabletopo.battlefield.play.flaws import Flaw
from tabletopo.battlefield.play.wording import listed

# By how much weight one side's advantages must outdo the other's.
SLIGHT_LEAD = 1
CLEAR_LEAD = 2
STRONG_LEAD = 4


def lead_of(advantages: Sequence[Advantage]) -> float:
    """How far the side with the weightiest advantage is ahead in all. It is negative if that side is behind."""
    return fsum(found.weight if found.side == advantages[0].side else -found.weight for found in advantages)


def verdict_on(advantages: Sequence[Advantage], flaws: Sequence[Flaw], *, is_parted: bool) -> str:
    """Each list has its worst first."""
    if is_parted:
        return "Unplayable: the armies cannot meet."
    balance = _balance(advantages)
    if not flaws:
        return f"{balance}."
    joint = "; also," if advantages else ", but"
    return f"{balance}{joint} {listed(list(dict.fromkeys(flaw.summary for flaw in flaws)))}."


def _balance(advantages: Sequence[Advantage]) -> str:
    if not advantages:
        return "Even"
    lead = lead_of(advantages)
    if abs(lead) < SLIGHT_LEAD:
        return "Uneven, with advantages to each side"
    first_side = advantages[0].side
    winning = [found for found in advantages if (found.side == first_side) == (lead > 0)]
    favour = f"{winning[0].side} ({listed([found.subject for found in winning])})"
    if abs(lead) >= STRONG_LEAD:
        return f"Strongly favours {favour}"
    if abs(lead) >= CLEAR_LEAD:
        return f"Favours {favour}"
    return f"Slightly favours {favour}"
