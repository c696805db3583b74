"""The short forms of a stock, as in `low-hill:2`, `2 hills` and `Old mill 5x4 as building: 1`."""

import re
from typing import Any

from tabletopo.faults import quoted
from tabletopo.setup.sizes import SIZE, without_size

MOST_ITEMS = 500
LONGEST_ENTRY = 400

_BETWEEN_ENTRIES = re.compile(r"[,;\n]")
_COUNT = r"(?P<count>[0-9]{1,6})"
_TIMES = r"[x\N{MULTIPLICATION SIGN}]"
_COUNT_AFTER_A_SIGN = re.compile(rf"(?P<what>[^:=]+?) ?[:=] ?{_COUNT}")
_COUNT_FIRST = re.compile(rf"{_COUNT}(?: ?{_TIMES})? (?P<what>[^:=]+)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(?P<what>[^:=]+?) (?:{_TIMES} ?)?{_COUNT}", re.IGNORECASE)
_STANDS_IN = " as "
_JOINED = " in sections"


def read_short_form(stock: object) -> object:
    """Turn a mapping or a text into a list of items, ready to be validated. Anything else is left as it is."""
    if isinstance(stock, dict):
        _refuse_too_many(len(stock))
        return [{**_described(what), "count": count} for what, count in stock.items()]
    if not isinstance(stock, str):
        return stock
    entries = [" ".join(entry.split()) for entry in _BETWEEN_ENTRIES.split(stock) if entry.strip()]
    _refuse_too_many(len(entries))
    return [read_entry(entry) for entry in entries]


def _refuse_too_many(items: int) -> None:
    if items > MOST_ITEMS:
        raise ValueError(f"it has {items:,} items, where the limit is {MOST_ITEMS}")


def read_entry(entry: str) -> dict[str, Any]:
    """One item's fields, from a text whose spaces are single. Raises ValueError if it has no count."""
    if len(entry) <= LONGEST_ENTRY:
        sizes = [range(*size.span()) for size in SIZE.finditer(entry)]
        for form in (_COUNT_AFTER_A_SIGN, _COUNT_FIRST, _COUNT_LAST):
            match = form.fullmatch(entry)
            # In "hill 12 x 8", the 8 is no count.
            if match and not any(match.start("count") in size for size in sizes):
                return {**_described(match["what"]), "count": int(match["count"])}
    raise ValueError(f"{quoted(entry)} is not a kind and a count, as in low-hill:2 or 2 low hills")


def _described(what: object) -> dict[str, Any]:
    """The fields of an item but for its count. A single word is only ever a kind."""
    if not isinstance(what, str) or " " not in what or len(what) > LONGEST_ENTRY:
        return {"kind": what}
    typed, stands_in, kind = what.rpartition(_STANDS_IN)
    if not stands_in:
        typed = what
    name, size = without_size(typed.removesuffix(_JOINED))
    item: dict[str, Any] = {"kind": kind if stands_in else name}
    if name and (stands_in or size):
        item["name"] = name
    if size:
        item["footprint"] = {"length": size[0], "width": size[1]}
    if typed.endswith(_JOINED):
        item["sections"] = True
    return item


def write_entry(kind: str, count: int, name: str | None, size: tuple[float, float] | None, *, sections: bool) -> str:
    """One item as text. A name with a comma or the like in it does not read back the same."""
    words = [name] if name else []
    if size:
        words.append(f"{size[0]:g}x{size[1]:g}")
    described = " ".join(words or [kind]) + (_JOINED if sections else "")
    names_its_kind = not words or (size is not None and name == kind)
    return f"{described}:{count}" if names_its_kind else f"{described}{_STANDS_IN}{kind}:{count}"
