"""What each column of a collection holds, told by its heading and then by its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from tabletopo.collection.cells import is_blank, read_count
from tabletopo.setup.naming import Words, words_of
from tabletopo.setup.sizes import unit_in
from tabletopo.tablefiles.grid import GridRow

Role = Literal[
    "stands in", "kind", "name", "count", "size", "length", "width", "depth", "diameter", "unit", "sections", "aside"
]
Meaning = tuple[Role, int]
"""A role, and a heading's rank among those for it."""

_HEADINGS: dict[Role, str] = {
    "stands in": "stands in for, stands in, stand in as, stands for, counts as, plays as, played as, used as, use as, "
    "proxy for, proxy, represents, as",
    "kind": "kind, type, category, sort, class, feature, typ, art, tipo",
    "name": "name, piece, item, terrain, scenery, model, what, description, label, title, nom, nombre, bezeichnung",
    "count": "count, quantity, qty, how many, amount, owned, own, have, in stock, stock, available, copies, pieces, "
    "pcs, number, num, total, no, nr, n, anzahl, menge, quantité, cantidad",
    "size": "size, dimensions, dims, footprint, measurements, base, l x w, w x l, w x d, lxw, lxwxh, l x w x h, "
    "length x width, width x length, width x depth, größe, maße, taille, tamaño",
    "length": "length, long, len, l, länge, longueur, largo",
    "width": "width, wide, breadth, w, breite, largeur, ancho",
    "depth": "depth, deep, d, tiefe",
    "diameter": "diameter, dia, diam, across",
    "unit": "unit, measured in, einheit",
    "sections": "sections, in sections, segments, modular",
    "aside": "notes, comments, remarks, height, high, tall, h, owner, box, shelf, location, condition, painted, id, "
    "row, price, cost, colour, color, material, maker, photo, date",
}
"""For each role, its headings from the surest to the least sure."""


def _meanings_by_heading() -> dict[Words, list[Meaning]]:
    meanings: dict[Words, list[Meaning]] = {}
    for role, headings in _HEADINGS.items():
        for rank, heading in enumerate(headings.split(",")):
            meanings.setdefault(words_of(heading), []).append((role, rank))
    return meanings


_MEANINGS = _meanings_by_heading()
_FILLERS = {"of", "the", "our", "we", "in", "each", "approx", "terrain", "piece", "item", "model", "base", "section"}
"""Words that a heading may have besides those that tell its role, as in "Type of terrain"."""
_BRACKETS = re.compile(r"[(\[][^(\[]*[)\]]")
_LONGEST_HEADING = 60
_ROWS_SAMPLED = 30
_FEWEST_ROWS_OF_AN_INDEX = 3
NAMING_ROLES: tuple[Role, ...] = ("stands in", "kind", "name")
_MEASURING_ROLES: tuple[Role, ...] = ("size", "length", "width", "depth", "diameter")


@dataclass
class Columns:
    places: dict[Role, int] = field(default_factory=dict)
    units: dict[Role, str] = field(default_factory=dict)
    """Those that headings name."""
    unknown: list[str] = field(default_factory=list)
    """The headings that were not understood."""

    def cell(self, row: GridRow, role: Role) -> str:
        """Empty where there is no such column, or the cell holds only a dash or the like."""
        place = self.places.get(role)
        text = row.cells[place] if place is not None and place < len(row.cells) else ""
        return "" if is_blank(text) else text

    def unit(self, role: Role) -> str | None:
        """A unit in one heading serves the others that have none."""
        return self.units.get(role) or next(iter(self.units.values()), None)


@lru_cache(maxsize=1024)
def _roles_of(heading: str) -> list[Meaning]:
    if len(heading) > _LONGEST_HEADING:
        return []
    words = words_of(_BRACKETS.sub(" ", heading.replace("#", " no ")))
    unitless = tuple(word for word in words if not unit_in(word))
    telling = tuple(word for word in unitless if word not in _FILLERS)
    for phrase in (words, unitless, telling or unitless[-1:]):
        if phrase in _MEANINGS:
            return _MEANINGS[phrase]
    # As in "Number owned", where each word says the same.
    by_word = [_MEANINGS.get((word,), []) for word in telling]
    roles = {role for meanings in by_word for role, _ in meanings}
    return by_word[0] if len(roles) == 1 and all(by_word) else []


def is_header(row: GridRow) -> bool:
    """Whether a row has no number, and headings for two roles, or for a count or a size beside another."""
    if any(read_count(cell) is not None for cell in row.filled):
        return False
    roles = {role for cell in row.filled for role, _ in _roles_of(cell)}
    return len(roles - {"aside"}) >= 2 or (len(row.filled) > 1 and bool(roles & {"count", *_MEASURING_ROLES}))


def columns_of(header: GridRow, rows: Sequence[GridRow]) -> Columns:
    """Where two columns could have one role, the surer heading gets it."""
    columns = Columns()
    sample = rows[:_ROWS_SAMPLED]
    width = max(len(row.cells) for row in (header, *sample))
    cells = [
        [row.cells[place] for row in sample if row.cells[place : place + 1] not in ([], [""])] for place in range(width)
    ]
    headings = [*header.cells, *[""] * (width - len(header.cells))]
    claims = sorted((rank, place, role) for place, heading in enumerate(headings) for role, rank in _roles_of(heading))
    for _, place, role in claims:
        if (
            role not in columns.places
            and place not in columns.places.values()
            and _suits(role, headings[place], cells[place])
        ):
            columns.places[role] = place
            if role in _MEASURING_ROLES and (unit := unit_in(headings[place])):
                columns.units[role] = unit

    unclaimed = [place for place in range(width) if cells[place] and not _roles_of(headings[place])]
    texts = [place for place in unclaimed if not _are_numbers(cells[place])]
    if texts and not columns.places.keys() & {"kind", "name"}:
        columns.places["name"] = texts[0]
        unclaimed.remove(texts[0])
    columns.unknown = [headings[place] or f"column {place + 1}" for place in unclaimed]
    return columns


def _are_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(read_count(cell) is not None for cell in cells) > len(cells)


def _suits(role: Role, heading: str, cells: Sequence[str]) -> bool:
    """ "Pieces" may head names or counts, and "No." counts or the numbers of the rows."""
    if role in NAMING_ROLES:
        return not _are_numbers(cells)
    if role != "count":
        return True
    if len(_roles_of(heading)) > 1:
        return _are_numbers(cells)
    may_be_an_index = words_of(heading) in ((), ("no",), ("nr",), ("n",)) and len(cells) >= _FEWEST_ROWS_OF_AN_INDEX
    return not (may_be_an_index and [read_count(cell) for cell in cells] == list(range(1, len(cells) + 1)))
