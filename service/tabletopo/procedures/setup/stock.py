"""The terrain that a club owns."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tabletopo.battlefield.board import Inches
from tabletopo.battlefield.geometry import Path, distance, grid
from tabletopo.battlefield.measures import across, is_sound, narrowest
from tabletopo.battlefield.pieces import Kind
from tabletopo.battlefield.referee.placement import ROUNDNESS
from tabletopo.battlefield.referee.verdicts import fault, size_faults
from tabletopo.faults import Fault, quoted
from tabletopo.model import Model
from tabletopo.packs.features import Feature


class Footprint(Model):
    """The real size of a piece: a length and a width, or for an area its outline."""

    length: Inches | None = None
    """The longer measure of an area, or the length of a line's centre."""
    width: Inches | None = None
    """The shorter measure of an area, or the width of a line."""
    outline: Path | None = None
    """An area's corners, drawn anywhere."""

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        sized = self.length is not None and self.width is not None and min(self.length, self.width) >= 0.25
        drawn = self.outline is not None and self.length is None and self.width is None
        if not (drawn or (sized and self.outline is None)):
            raise ValueError("a footprint is a length and a width of at least 0.25, or else an outline")
        return self

    @property
    def measures(self) -> tuple[float, float]:
        """The longer measure and the shorter."""
        return max(self.length or 0, self.width or 0), min(self.length or 0, self.width or 0)


class StockItem(Model):
    """Some like pieces in a collection."""

    kind: Kind
    """Their kind."""
    count: int = Field(1, ge=0, le=100_000)
    """How many there are."""
    footprint: Footprint | None = None
    """Their real size. Left out, the placer picks a legal one."""


def _read_stock(stock: object) -> object:
    if isinstance(stock, dict):
        return [{"kind": kind, "count": count} for kind, count in stock.items()]
    if not isinstance(stock, str):
        return stock
    items = []
    for item in filter(str.strip, stock.split(",")):
        if not (match := re.fullmatch(r"\s*([^:\s]+)\s*:\s*([0-9]{1,6})\s*", item)):
            raise ValueError(f"{quoted(item)} is not a kind and a count, as in low-hill:2")
        items.append({"kind": match[1], "count": int(match[2])})
    return items


StockList = Annotated[
    list[StockItem],
    Field(max_length=500),
    BeforeValidator(_read_stock, json_schema_input_type=list[StockItem] | str | dict[str, int]),
]


@dataclass(frozen=True)
class Stock:
    items: tuple[StockItem, ...] = ()
    only: bool = False

    def left(self, kind: str, used: Sequence[str] = ()) -> float:
        """How many of a kind remain: infinitely many, if it is not listed and the list is not all there is."""
        counts = [item.count for item in self.items if item.kind == kind]
        return sum(counts) - used.count(kind) if counts or self.only else math.inf

    def footprint(self, kind: str, used: Sequence[str], copies: int = 1) -> Footprint | None:
        """The real size of the next piece of a kind. Twins come from one item, so that they match."""
        taken = used.count(kind) // copies
        for item in (item for item in self.items if item.kind == kind):
            if taken < item.count // copies:
                return item.footprint
            taken -= item.count // copies
        return None


def footprint_faults(feature: Feature, footprint: Footprint, longest: float) -> Iterator[Fault]:
    """Why no legal piece can have this size. `longest` is the most that a line may run."""
    title, (length, width) = f"The stock's {feature.kind}", footprint.measures
    if feature.area and not footprint.outline:
        size = grid(distance((0, 0), (length, width))) if feature.area.form == "box" else length
        sense = "across, from corner to corner" if feature.area.form == "box" else "across"
        yield from size_faults("stock", "stock", title, size, feature.area.across, sense)
        if feature.area.round and width < ROUNDNESS * length:
            yield fault("stock", "stock", f"{title} must be round.", width, grid(ROUNDNESS * length))
    elif feature.area and footprint.outline and is_sound(footprint.outline):
        yield from size_faults("stock", "stock", title, across(footprint.outline), feature.area.across, "across")
        if feature.area.round and narrowest(footprint.outline) < ROUNDNESS * feature.area.across.min:
            yield fault("stock", "stock", f"{title} must be round.")
    elif feature.line and not footprint.outline:
        yield from size_faults("stock", "stock", title, width, feature.line.width, "wide")
        if feature.line.length:
            yield from size_faults("stock", "stock", title, length, feature.line.length, "long")
        if length > longest:
            message = f"{title} is {length:g} in long; beyond {longest:g} in it needs longFeatures or a larger board."
            yield fault("stock", "stock", message, length, longest)
    else:
        wanted = "an outline that does not cross itself" if feature.area else "a length and a width"
        yield fault("stock", "stock", f"{title} takes {'no footprint' if feature.band else wanted}.")
