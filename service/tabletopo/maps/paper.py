"""Sizes of paper, in points."""

from typing import Annotated, Literal

from tabletopo.model import Named

Paper = Annotated[Literal["a4", "letter"], Named("Paper", "A size of paper.")]

SIZES: dict[Paper, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792)}
