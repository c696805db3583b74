"""The terrain that a club owns, as a caller lists it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

from tabletopo.battlefield.board import Inches
from tabletopo.battlefield.geometry import Path
from tabletopo.battlefield.pieces import Kind, RealPiece
from tabletopo.model import AddedLater, Model
from tabletopo.packs.vocabulary import Name
from tabletopo.setup.stock_text import MOST_ITEMS, read_short_form, write_entry

LEAST_MEASURE = 0.25
"""Inches."""
MOST_PIECES = 100_000
"""In one item."""


class Footprint(Model):
    """The real size of a piece: a length and a width, or for an area its outline."""

    length: Inches | None = None
    """The longer measure of an area, or the length of a line's centre."""
    width: Inches | None = None
    """The shorter measure of an area, or the width of a line."""
    outline: Path | None = None
    """An area's corners, drawn anywhere."""

    @model_validator(mode="after")
    def _is_sized_or_drawn(self) -> Self:
        is_sized = self.outline is None and min(self.measures) >= LEAST_MEASURE
        is_drawn = self.outline is not None and self.length is None and self.width is None
        if not (is_sized or is_drawn):
            raise ValueError(f"a footprint is a length and a width of at least {LEAST_MEASURE}, or else an outline")
        return self

    @property
    def measures(self) -> tuple[float, float]:
        """The longer measure and the shorter."""
        both = self.length or 0, self.width or 0
        return max(both), min(both)


class StockItem(Model):
    """Some like pieces in a collection."""

    kind: Kind
    """Their kind, or a name that finds it, such as `Low hills`."""
    count: int = Field(1, ge=0, le=MOST_PIECES)
    """How many there are."""
    footprint: Footprint | None = None
    """Their real size. Left out, the placer picks a legal one."""
    name: AddedLater[Name] = None
    """What their owner calls them. Sheets and packing lists use it."""
    sections: AddedLater[bool] = None
    """Whether they are laid end to end, to make a river or a road. Left out, their name and size say. Generator 2."""

    @property
    def size(self) -> tuple[float, float] | None:
        """The longer measure and the shorter, if they are given."""
        return self.footprint.measures if self.footprint and not self.footprint.outline else None

    def real(self, count: int, usual_name: str) -> RealPiece:
        """So many of them, as a sheet or a packing list names them."""
        length, width = self.size or (None, None)
        return RealPiece(kind=self.kind, name=self.name or usual_name, length=length, width=width, count=count)


StockList = Annotated[
    list[StockItem],
    Field(max_length=MOST_ITEMS),
    BeforeValidator(read_short_form, json_schema_input_type=list[StockItem] | str | dict[str, int]),
]
_STOCK_LIST: TypeAdapter[list[StockItem]] = TypeAdapter(StockList)


def as_text(stock: Sequence[StockItem]) -> str | None:
    """The text that reads as this very stock. None if there is none, as for a drawn outline."""
    entries = [write_entry(item.kind, item.count, item.name, item.size, sections=bool(item.sections)) for item in stock]
    text = ",".join(entries)
    with suppress(ValidationError):
        if _STOCK_LIST.validate_python(text) == list(stock):
            return text
    return None
