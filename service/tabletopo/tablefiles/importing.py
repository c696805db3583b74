"""Any file of roll tables as a pack.

Each format's reader gives parts: rows of cells. From there on, the same rules hold for all.

    aligned, margins    the columns of plain text, and what only borders a grid
    splitting, pasted   which rows or lines make a table, and which of them are its title, header and notes
    stacking, strays    tables cut in two or run together, and numbered lines that are no rows
    layouts             one roll to a row, however the rolls stood
    columns             what each column holds
    blocks, strands     which rolls lead to which results, and which make one table
    headings, entries   the name, the notes and the rows of each table
    choosing, fitting   its dice, and the totals of each row
    assembling          ids, links and the pack
    reporting           how it was all read
"""

import re
from pathlib import PurePosixPath

import yaml

from tabletopo.faults import Fault, Refusal, quoted, refusal, refuse_over
from tabletopo.limits import Limits
from tabletopo.model import Model
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.decoding import WINDOWS_1252, decode
from tabletopo.packs.document import Document, read_yaml_or_json
from tabletopo.packs.resolving import read_pack, resolve
from tabletopo.packs.tables import Table
from tabletopo.tablefiles.archive import ZIP_MARK
from tabletopo.tablefiles.assembling import PackAssembly
from tabletopo.tablefiles.columns import guess_columns
from tabletopo.tablefiles.corrections import Corrections
from tabletopo.tablefiles.delimited import delimited_grid, separator_of
from tabletopo.tablefiles.detecting import ImportFormat, format_of, refuse_other_files, uploaded_file
from tabletopo.tablefiles.documents import read_documents, strict_json
from tabletopo.tablefiles.entries import read_part
from tabletopo.tablefiles.found import MOST_LINES, Tally
from tabletopo.tablefiles.foundry import read_foundry
from tabletopo.tablefiles.grid import MOST_COLUMNS, Part
from tabletopo.tablefiles.markdown import read_markdown
from tabletopo.tablefiles.pasted import read_pasted
from tabletopo.tablefiles.pricing import import_work
from tabletopo.tablefiles.remarks import Otherwise, Remarks
from tabletopo.tablefiles.reporting import FilePart, ReadPart, Report
from tabletopo.tablefiles.roll20 import read_roll20
from tabletopo.tablefiles.splitting import split_grid
from tabletopo.tablefiles.webpages import read_html
from tabletopo.tablefiles.workbook import read_workbook

__all__ = ["ImportedPack", "import_tables", "import_work"]

MOST_ENTRIES = 100_000
_LONGEST_NAME_FROM_A_FILE = 190
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_DUMPER = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper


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
    parts: list[FilePart]
    """How the file was read, table by table. A pack has none."""


def import_tables(
    data: bytes,
    base: Catalogue,
    limits: Limits,
    *,
    filename: str = "",
    format: ImportFormat | None = None,
    corrections: Corrections | None = None,
    preview: bool = False,
) -> ImportedPack:
    """Every table that can be read. It refuses if there is none, but a `preview` only if none is even found."""
    data = uploaded_file(data)
    refuse_other_files(data)
    remarks = Remarks()
    if format == "xlsx" or data.startswith(ZIP_MARK):
        format = "xlsx"
        parts = read_workbook(data)
    else:
        text = _decoded(data, remarks)
        format = format or format_of(text, filename)
        if format == "pack":
            return _checked_pack(strict_json(text), filename or "pack", base, limits, remarks)
        parts = _parts_of_text(text, format, filename, limits, remarks)
    if not parts:
        message = f"No table was found in this {format} file. Write rows such as `1-3 Goblins`, or one result a line."
        raise refusal("invalid", message, rule="no-table")
    read = _read_parts(parts, corrections or Corrections())
    name = _name_from(filename)
    assembly = PackAssembly([table for each in read for table in each.tables], name, base, limits)
    report = Report(read, remarks, ids={id(fitted.found): table_id for table_id, fitted in assembly.sound.items()})
    if not assembly.sound:
        if not preview:
            raise Refusal("invalid", report.faults() + report.doubts())
        return ImportedPack(format=format, pack="", tables=[], warnings=report.warnings(), parts=report.parts())
    refuse_over(sum(len(fitted.rows) for fitted in assembly.sound.values()), MOST_ENTRIES, "entries in a file's tables")
    pack = assembly.document()
    catalogue = resolve([read_pack(Document(name, pack), base.known_effects)], limits, base)
    return ImportedPack(
        format=format,
        pack=yaml.dump(pack, Dumper=_DUMPER, sort_keys=False, allow_unicode=True, width=120),
        tables=[catalogue.tables[table_id] for table_id in assembly.sound],
        warnings=report.warnings(),
        parts=report.parts(),
    )


def _decoded(data: bytes, remarks: Remarks) -> str:
    text, encoding = decode(data)
    refuse_over(text.count("\n"), MOST_LINES, "lines in a file")
    if encoding == WINDOWS_1252:
        remarks.warn("encoding", None, "The file is not UTF-8, and was read as Windows-1252.")
    return _TERMINAL_COLOUR.sub("", text)


def _parts_of_text(text: str, format: ImportFormat, filename: str, limits: Limits, remarks: Remarks) -> list[Part]:
    match format:
        case "foundry":
            return read_foundry(read_documents(text, filename, limits, remarks))
        case "roll20":
            return read_roll20(text, remarks)
        case "markdown":
            return read_markdown(text)
        case "html":
            return read_html(text)
        case "tsv":
            return split_grid(delimited_grid(text, "\t"))
        case "csv":
            return split_grid(delimited_grid(text, separator_of(text, known_to_be_a_grid=True) or ","))
    return read_pasted(text)


def _read_parts(parts: list[Part], corrections: Corrections) -> list[ReadPart]:
    corrections.refuse_unknown_parts(len(parts))
    has_a_sure_table = not all(part.is_doubtful for part in parts)
    tally = Tally()
    read = []
    for number, part in enumerate(parts, start=1):
        if part.is_doubtful and has_a_sure_table and not corrections.single_out(number):
            _pass_over(part)
            read.append(ReadPart(number, part, []))
        else:
            read.append(ReadPart(number, part, read_part(part, corrections.for_part(number), tally)))
    return read


def _pass_over(part: Part) -> None:
    first = (part.rows_as("entry") or part.rows)[0]
    columns = guess_columns(part) if part.width <= MOST_COLUMNS else []
    otherwise = Otherwise("If it is a table", "columns", ",".join(columns)) if "name" in columns else None
    message = f"The list that starts with {quoted(first.words)} names no dice, and was left out."
    part.remarks = Remarks()
    part.remarks.warn("ignored", part.where(first), message, otherwise)


def _checked_pack(text: str, filename: str, base: Catalogue, limits: Limits, remarks: Remarks) -> ImportedPack:
    source = read_pack(read_yaml_or_json(text, filename, limits), base.known_effects)
    catalogue = resolve([source], limits, base.without(source.spec.id))
    tables = [catalogue.tables[table.id] for table in source.spec.tables]
    return ImportedPack(format="pack", pack=text, tables=tables, warnings=Report([], remarks, {}).warnings(), parts=[])


def _name_from(filename: str) -> str:
    """The name of a table that has no title."""
    stem = PurePosixPath(filename.replace("\\", "/")).stem
    words = stem.replace("_", " ").replace("-", " ").strip()
    return words[:_LONGEST_NAME_FROM_A_FILE] or "Imported"
