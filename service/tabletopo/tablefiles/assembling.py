"""Putting the tables found in a file together as a pack: their ids, their entries and the links between them."""

import re
import unicodedata
from collections.abc import Container
from typing import Any, NamedTuple

from tabletopo.faults import quoted
from tabletopo.files import slug
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.tables import roll_text
from tabletopo.packs.vocabulary import LONGEST_NAME, LONGEST_PROSE
from tabletopo.tablefiles.fitting import REROLL, FittedRow, Fitter
from tabletopo.tablefiles.found import FoundTable, Row
from tabletopo.tablefiles.grid import Link

_MOST_LINKS_IN_A_ROW = 20
_ACCENTS = re.compile(r"[\u0300-\u036f]")


class FittedTable(NamedTuple):
    found: FoundTable
    rows: list[FittedRow]


class PackAssembly:
    """Fits each table to its dice. Those that have a fault are left out of the pack."""

    def __init__(self, tables: list[FoundTable], default_name: str, base: Catalogue, limits: Limits) -> None:
        self._found = tables
        self._default_name = default_name
        self._base = base
        self.sound: dict[str, FittedTable] = {}
        """The tables without a fault, by their ids."""
        fitter = Fitter(limits)
        for table in tables:
            table.name = " ".join(table.name.split())[:LONGEST_NAME] or default_name
            rows = fitter.fit(table)
            _check_results(table, rows)
            if not table.remarks.faults:
                self.sound[self._id_for(table)] = FittedTable(table, rows)
        self._ids_by_reference = self._references()
        self._referrers: dict[str, set[str]] = {table_id: set() for table_id in self.sound}

    def document(self) -> dict[str, Any]:
        """The pack, as it would be written by hand. Adds to the warnings of its tables."""
        name = self._found[0].name if len(self._found) == 1 else self._default_name
        tables = [self._table(table_id) for table_id in self.sound]
        return {"id": _free_id(name, self._base.packs), "name": name, "tables": tables}

    def _id_for(self, table: FoundTable) -> str:
        """A table that a pack names without giving it, such as Toxic Recovery, takes the id that is awaited."""
        name = table.name
        wanted = slug(name).removesuffix("-table")
        for awaited in self._base.book.external.values():
            if wanted in (awaited.id, slug(awaited.name)):
                name = awaited.id
        return _free_id(name, taken={*self.sound, *self._base.tables})

    def _references(self) -> dict[str, str]:
        """Each name and key by which a link may mean a table, with that table's id. A key comes before a name."""
        by_name = {fitted.found.name: table_id for table_id, fitted in self.sound.items()}
        by_key = {key: table_id for table_id, fitted in self.sound.items() for key in fitted.found.keys if key}
        return by_name | by_key

    def _table(self, table_id: str) -> dict[str, Any]:
        table, rows = self.sound[table_id]
        leading_here = self._tables_leading_to(table_id)
        written: dict[str, Any] = {"id": table_id, "name": table.name}
        if table.text:
            written["text"] = table.text[:LONGEST_PROSE]
        if len(table.text) > LONGEST_PROSE:
            table.remarks.warn("limit", None, f"Its notes were cut to their first {LONGEST_PROSE:,} characters.")
        written["dice"] = table.dice
        written["entries"] = [self._entry(table_id, fitted, leading_here) for fitted in rows]
        return written

    def _entry(self, table_id: str, fitted: FittedRow, leading_here: set[str]) -> dict[str, Any]:
        (low, high), row = fitted
        if not row.name:
            self.sound[table_id].found.remarks.warn("blank", row.where, "It has no result.")
        entry: dict[str, Any] = {"roll": low if low == high else roll_text(low, high), "name": row.name or "(blank)"}
        if row.text:
            entry["text"] = row.text
        if follow_ups := self._follow_ups(table_id, row, leading_here):
            entry["followUps"] = follow_ups
            entry["name"] = self._with_names_of_tables(entry["name"], row.links)
        if _is_reroll(row):
            entry["reroll"] = True
        return entry

    def _with_names_of_tables(self, name: str, links: list[Link]) -> str:
        """A link to a block, such as `Notes^walk`, says less than the name of the table there."""
        for link in links[:_MOST_LINKS_IN_A_ROW]:
            target = self._ids_by_reference.get(link.target)
            if target and "^" in link.label:
                name = name.replace(link.label, self.sound[target].found.name, 1)
        return name[:LONGEST_NAME]

    def _follow_ups(self, table_id: str, row: Row, leading_here: set[str]) -> list[dict[str, str]]:
        table = self.sound[table_id].found
        follow_ups = []
        for link in row.links[:_MOST_LINKS_IN_A_ROW]:
            target = self._ids_by_reference.get(link.target) or self._ids_by_reference.get(link.label)
            if target is None or target in leading_here:
                reason = "is not in this file" if target is None else "leads back here"
                table.remarks.warn("reference", row.where, f"{quoted(link.label)} {reason}, so only its label is kept.")
            else:
                self._referrers[target].add(table_id)
                follow_ups.append({"id": target, "table": target})
        if len(row.links) > _MOST_LINKS_IN_A_ROW:
            table.remarks.warn("limit", row.where, f"Only its first {_MOST_LINKS_IN_A_ROW} links are followed.")
        return follow_ups

    def _tables_leading_to(self, table_id: str) -> set[str]:
        """The table, and every table from which the follow-ups written so far lead to it."""
        reached = {table_id}
        unvisited = [table_id]
        while unvisited:
            newly_reached = self._referrers[unvisited.pop()] - reached
            reached |= newly_reached
            unvisited += newly_reached
        return reached


def _check_results(table: FoundTable, rows: list[FittedRow]) -> None:
    for _, row in rows:
        if len(row.text) > LONGEST_PROSE:
            table.remarks.fault(
                "limit", row.where, f"It has {len(row.text):,} characters; the limit is {LONGEST_PROSE:,}."
            )
    if rows and all(_is_reroll(fitted.row) for fitted in rows):
        table.remarks.fault("cycle", None, "Every row is a reroll, so no roll would ever end.")


def _free_id(name: str, taken: Container[str]) -> str:
    """A name as an id, with a number after it if it is taken."""
    unaccented = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    stem = slug(unaccented) or "table"
    candidate = stem
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def _is_reroll(row: Row) -> bool:
    return row.name.lower().rstrip(".") in (REROLL.lower(), "reroll", "re-roll") and not row.text
