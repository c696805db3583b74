"""Checking, importing and exporting tables."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tabletopo.cli.console import Output, Tables, context_for, given, json_of, say, warn, write
from tabletopo.faults import refusal, refuse_over, validated
from tabletopo.formats.files import File
from tabletopo.formats.tables.importing import import_tables
from tabletopo.operations.catalogue import TableFileRequest, table_file
from tabletopo.operations.own_packs import ImportOptions
from tabletopo.packs.library import BUILT_IN, Library, read_sources


def check(
    paths: Annotated[list[Path], Argument(help="Pack files, or folders of them.")], tables: Tables = None
) -> None:
    """Report every fault in some packs, with its line."""
    settings = context_for(tables).settings
    if not (checked := read_sources(paths, settings)):
        raise refusal("invalid", "No .yaml, .yml or .json pack was found there.")
    # A file that the service already loads is checked in place of itself.
    texts = [each.document.data for each in checked]
    others = [each for each in read_sources([BUILT_IN, *settings.tables], settings) if each.document.data not in texts]
    Library([*others, *checked], settings)
    for spec in (each.spec for each in checked):
        say(f"{spec.id} is sound: {len(spec.tables)} tables, {len(spec.features)} features, {len(spec.themes)} themes.")


def import_(
    file: Annotated[Path, Argument(help="A Foundry, Markdown, CSV, Excel, Roll20 or plain text file.")],
    output: Output = None,
    format: Annotated[str | None, Option(help="What the file is. Left out, it is told from the content.")] = None,
    dice: Annotated[str | None, Option(help="The dice of its tables.")] = None,
    as_json: Annotated[bool, Option("--json", help="Write what the API would answer, not just the pack.")] = False,
    tables: Tables = None,
) -> None:
    """Turn a file of roll tables into a pack."""
    context, options = context_for(tables), validated(ImportOptions, given(format=format, dice=dice))
    refuse_over(file.stat().st_size, context.settings.max_body, "bytes in a file")
    base = context.service.library.catalogue()
    imported = import_tables(
        file.read_bytes(), base, context.settings, filename=file.name, format=options.format, dice=dice
    )
    write(json_of(imported) if as_json else imported.pack.encode(), output)
    for warning in imported.warnings:
        warn(warning.message)


def export(
    table: Annotated[str, Argument(help="A table's id.")],
    format: Annotated[str, Option(help="markdown, csv, foundry, foundry13, roll20 or json.")] = "markdown",
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Write a table in another tool's format."""
    answer = table_file.here(context_for(tables), validated(TableFileRequest, {"id": table, "format": format}))
    write(answer.content if isinstance(answer, File) else json_of(answer), output)
