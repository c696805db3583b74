"""What a caller says of how to read a file, in place of what would be guessed.

A value is for every part of the file, or for one if it ends in `@` and that part's number. `;` joins several.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_args

from tabletopo.faults import either, quoted, refusal
from tabletopo.tablefiles.grid import ColumnRole, Layout, RowRole
from tabletopo.tablefiles.weights import DecimalMark

T = TypeVar("T")

_FOR_ONE_PART = re.compile(r"(?P<value>.*)@\s*(?P<part>[0-9]{1,6})\s*", re.DOTALL)
_ROW_AND_ROLE = re.compile(r"\s*(?P<number>[0-9]{1,9})\s*:(?P<role>.*)")


@dataclass(frozen=True)
class PartCorrections:
    dice: str | None = None
    columns: list[ColumnRole] = field(default_factory=list)
    rows: Mapping[int, RowRole] = field(default_factory=dict)
    layout: Layout | None = None
    decimal_mark: DecimalMark | None = None


class Corrections:
    """Refuses a value that it cannot read."""

    def __init__(
        self,
        *,
        dice: str | None = None,
        columns: str | None = None,
        rows: str | None = None,
        layout: str | None = None,
        decimal_mark: DecimalMark | None = None,
    ) -> None:
        self._decimal_mark = decimal_mark
        self._values: dict[str, Mapping[int | None, Any]] = {
            "dice": _by_part(dice, str),
            "columns": _by_part(columns, _read_columns),
            "rows": _by_part(rows, _read_rows),
            "layout": _by_part(layout, _read_layout),
        }

    def for_part(self, number: int) -> PartCorrections:
        given = {}
        for option, by_part in self._values.items():
            if value := by_part.get(number) or by_part.get(None):
                given[option] = value
        return PartCorrections(**given, decimal_mark=self._decimal_mark)

    def single_out(self, number: int) -> bool:
        """Whether any is for this part alone."""
        return any(number in by_part for by_part in self._values.values())

    def refuse_unknown_parts(self, parts: int) -> None:
        for option, by_part in self._values.items():
            for number in by_part:
                if number is not None and not 1 <= number <= parts:
                    message = f"{option}: there is no part {number}. The file has {parts}."
                    raise refusal("invalid", message, rule="invalid-field", where=option)


def _by_part(given: str | None, read: Callable[[str], T]) -> dict[int | None, T]:
    """None stands for every part."""
    values: dict[int | None, T] = {}
    for value in (given or "").split(";"):
        if for_one := _FOR_ONE_PART.fullmatch(value):
            values[int(for_one["part"])] = read(for_one["value"])
        elif value.strip():
            values[None] = read(value)
    return values


def _read_columns(value: str) -> list[ColumnRole]:
    roles: list[ColumnRole] = [_one_of(get_args(ColumnRole), word, "columns") for word in value.split(",")]
    if "name" not in roles:
        message = "columns: one column must be the `name`, as in roll,name,text."
        raise refusal("invalid", message, rule="invalid-field", where="columns")
    return roles


def _read_rows(value: str) -> dict[int, RowRole]:
    roles = {}
    for listed in value.split(","):
        match = _ROW_AND_ROLE.fullmatch(listed)
        if match is None:
            message = f"rows: {quoted(listed)} is not a row's number and its role, such as 1:header."
            raise refusal("invalid", message, rule="invalid-field", where="rows")
        roles[int(match["number"])] = _one_of(get_args(RowRole), match["role"], "rows")
    return roles


def _read_layout(value: str) -> Layout:
    layout: Layout = _one_of(get_args(Layout), value, "layout")
    return layout


def _one_of(known: tuple[T, ...], word: str, option: str) -> T:
    for candidate in known:
        if candidate == word.strip().lower():
            return candidate
    message = f"{option}: {quoted(word.strip())} is not {either(map(str, known))}."
    raise refusal("invalid", message, rule="invalid-field", where=option)
