"""A step of setting up a table."""

from dataclasses import dataclass, field

from tabletopo.battlefield.geometry import XY
from tabletopo.maps.sheets.tape import Reading


@dataclass(frozen=True)
class Step:
    """What it takes to put one thing in its place."""

    heading: str
    phrases: list[str]
    """The instructions. A line of print may break between two of them."""
    arrows: list[Reading] = field(default_factory=list)
    """The readings that the plan draws."""
    dots: list[tuple[str, XY]] = field(default_factory=list)
    """The points that the plan marks, each with its letter if it has one."""
    kind: str | None = None
    """That of the piece, whose pattern stands beside the heading."""


def punctuated(phrases: list[str]) -> list[str]:
    """As the parts of one sentence."""
    return [f"{phrase};" for phrase in phrases[:-1]] + [f"{phrase}." for phrase in phrases[-1:]]
