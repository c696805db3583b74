"""Any file of roll tables as a pack."""

import re
import unicodedata
from collections.abc import Container
from pathlib import PurePosixPath
from typing import Any

import yaml

from tabletopo.faults import Fault, Refusal, quoted, refusal, refuse_over
from tabletopo.formats.files import slug
from tabletopo.formats.tables.detecting import ImportFormat, format_of, read_text, refuse_other_files, unwrapped
from tabletopo.formats.tables.fitting import REROLL, Fitted, fit
from tabletopo.formats.tables.found import Found, Row
from tabletopo.formats.tables.workbook import read_workbook
from tabletopo.limits import Limits
from tabletopo.model import Model
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.decoding import decode
from tabletopo.packs.document import Document, read_yaml_or_json
from tabletopo.packs.resolving import read_pack, resolve
from tabletopo.packs.tables import Table, range_text

MOST_TABLES = 200
MOST_LINES = 60_000
MOST_WARNINGS = 200
LONGEST_TEXT = 20_000
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


class ImportedPack(Model):
    """The tables of a file, as a pack."""

    format: ImportFormat
    """What the file was read as."""
    pack: str
    """The pack as YAML: to keep, to edit, or to send as `pack` with a roll."""
    tables: list[Table]
    """Its tables, with their odds."""
    warnings: list[Fault]
    """What was inferred or left out, and the faults of any table that could not be read."""


def import_tables(
    data: bytes,
    base: Catalogue,
    limits: Limits,
    *,
    filename: str = "",
    format: ImportFormat | None = None,
    dice: str | None = None,
) -> ImportedPack:
    """Every table that can be read. It refuses only if there is none. `dice` overrides what the file says."""
    refuse_other_files(data := unwrapped(data))
    notes: list[Fault] = []
    if format == "xlsx" or data.startswith(b"PK\x03\x04"):
        format, tables = "xlsx", read_workbook(data)
    else:
        text, encoding = decode(data)
        refuse_over(text.count("\n"), MOST_LINES, "lines in a file")
        if encoding == "windows-1252":
            notes.append(Fault(rule="encoding", message="The file is not UTF-8, and was read as Windows-1252."))
        if (format := format or format_of(text)) == "pack":
            source = read_pack(read_yaml_or_json(text, filename or "pack", limits))
            known = resolve([source], limits, base.without(source.spec.id)).tables
            return ImportedPack(
                format=format, pack=text, tables=[known[each.id] for each in source.spec.tables], warnings=notes
            )
        tables = read_text(text, format, limits)
    refuse_over(len(tables), MOST_TABLES, "tables in a file")
    if not tables:
        message = f"No table was found in this {format} file. Write rows such as `1-3 Goblins`, or one result a line."
        raise refusal("invalid", message, rule="no-table")
    for found in tables:
        found.dice = dice or found.dice
    stem = PurePosixPath(filename.replace("\\", "/")).stem.replace("_", " ").replace("-", " ").strip()
    return _Assembly(tables, stem[:190] or "Imported", base, limits).imported(format, notes)


def _free_id(name: str, taken: Container[str]) -> str:
    stem = slug(re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))) or "table"
    return next(each for n in range(1, 10_000) if (each := stem if n == 1 else f"{stem}-{n}") not in taken)


class _Assembly:
    def __init__(self, tables: list[Found], name: str, base: Catalogue, limits: Limits) -> None:
        self.tables, self.name, self.base, self.limits = tables, name, base, limits
        self.sound: dict[str, tuple[Found, Fitted]] = {}
        # A table that a pack names without giving it, such as Toxic Recovery, takes the id under which it is awaited.
        awaited = {key: each.id for each in base.book.external.values() for key in (each.id, slug(each.name))}
        for found in tables:
            found.name = " ".join(found.name.split())[:200] or name
            rows = fit(found, limits)
            for _, _, row in rows:
                if len(row.text) > LONGEST_TEXT:
                    found.fault(
                        "limit", row.where, f"It has {len(row.text):,} characters; the limit is {LONGEST_TEXT:,}."
                    )
            if rows and all(_is_reroll(row) for _, _, row in rows):
                found.fault("cycle", None, "Every row is a reroll, so no roll would ever end.")
            if not found.faults:
                title = awaited.get(slug(found.name).removesuffix("-table"), found.name)
                self.sound[_free_id(title, {*self.sound, *base.tables})] = found, rows
        self.targets = {found.name: table_id for table_id, (found, _) in self.sound.items()}
        self.targets |= {key: table_id for table_id, (found, _) in self.sound.items() for key in found.keys if key}
        self.leads_to: dict[str, set[str]] = {table_id: set() for table_id in self.sound}

    def imported(self, format: ImportFormat, notes: list[Fault]) -> ImportedPack:
        faults = [
            _about(found, fault, " was left out" * bool(self.sound)) for found in self.tables for fault in found.faults
        ]
        if not self.sound:
            raise Refusal("invalid", faults)
        name = self.tables[0].name if len(self.tables) == 1 else self.name
        pack = {"id": _free_id(name, self.base.packs), "name": name, "tables": [*map(self.table, self.sound)]}
        known = resolve([read_pack(Document(self.name, pack))], self.limits, self.base).tables
        notes = faults + notes + [_about(found, each) for found, _ in self.sound.values() for each in found.warnings]
        return ImportedPack(
            format=format,
            pack=yaml.dump(pack, Dumper=_DUMPER, sort_keys=False, allow_unicode=True, width=120),
            tables=[known[table_id] for table_id in self.sound],
            warnings=notes[:MOST_WARNINGS],
        )

    def table(self, table_id: str) -> dict[str, Any]:
        found, rows = self.sound[table_id]
        entries = [self.entry(table_id, *row) for row in sorted(rows, key=lambda row: row[0])]
        text = {"text": found.text[:LONGEST_TEXT]} if found.text else {}
        return {"id": table_id, "name": found.name, **text, "dice": found.dice, "entries": entries}

    def entry(self, table_id: str, low: int, high: int, row: Row) -> dict[str, Any]:
        found = self.sound[table_id][0]
        if not row.name:
            found.warn("blank", row.where, "It has no result.")
        follow_ups = []
        for link in row.links[:20]:
            target = self.targets.get(link.target) or self.targets.get(link.label)
            if target is None:
                found.warn(
                    "reference", row.where, f"{quoted(link.label)} is not in this file, so only its label is kept."
                )
            elif self.reaches(target, table_id):
                found.warn("reference", row.where, f"{quoted(link.label)} leads back here, so only its label is kept.")
            else:
                self.leads_to[table_id].add(target)
                follow_ups.append({"id": target, "table": target})
        fields = {"name": row.name or "(blank)", "text": row.text, "followUps": follow_ups, "reroll": _is_reroll(row)}
        return {
            "roll": low if low == high else range_text(low, high),
            **{key: value for key, value in fields.items() if value},
        }

    def reaches(self, start: str, goal: str) -> bool:
        seen = [start]
        for table_id in seen:
            seen += self.leads_to[table_id].difference(seen)
        return goal in seen


def _is_reroll(row: Row) -> bool:
    return row.name.lower().rstrip(".") in (REROLL.lower(), "reroll", "re-roll") and not row.text


def _about(found: Found, fault: Fault, fate: str = "") -> Fault:
    return fault.but(message=f"Table {quoted(found.name)}{fate}. {fault.message}")
