"""Checking, importing and exporting tables."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tabletopo.cli.console import Output, Tables, given, json_of, load_resources, say, warn, write
from tabletopo.faults import refusal, refuse_over, validated
from tabletopo.files import File
from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.operations.catalogue import TableFileRequest, table_file
from tabletopo.operations.own_packs import ImportOptions, import_file
from tabletopo.packs.library import BUILT_IN, Library, read_sources, with_own_packs
from tabletopo.tablefiles.reporting import FilePart

_WIDEST_COLUMN = 30


def check(
    paths: Annotated[list[Path], Argument(help="Pack files, or folders of them.")], tables: Tables = None
) -> None:
    """Report every fault in some packs, with its line."""
    settings = load_resources(tables).settings
    checked = read_sources(paths, KNOWN_EFFECTS, settings)
    if not checked:
        raise refusal("invalid", "No .yaml, .yml or .json pack was found there.")
    # A file that the service already loads is checked in place of itself.
    contents = [source.document.data for source in checked]
    built_in = read_sources([BUILT_IN], KNOWN_EFFECTS, settings)
    own = read_sources(settings.tables, KNOWN_EFFECTS, settings)
    other_built_in = [source for source in built_in if source.document.data not in contents]
    other_own = [source for source in own if source.document.data not in contents]
    Library(with_own_packs(other_built_in, [*other_own, *checked]), KNOWN_EFFECTS, settings)
    for source in checked:
        spec = source.spec
        counts = f"{len(spec.tables)} tables, {len(spec.features)} features, {len(spec.themes)} themes"
        if spec.scenarios:
            counts += f", {len(spec.scenarios)} scenarios"
        say(f"{spec.id} is sound: {counts}.")


def import_(
    file: Annotated[Path, Argument(help="A Foundry, Markdown, HTML, CSV, Excel, Roll20 or plain text file.")],
    output: Output = None,
    format: Annotated[str | None, Option(help="What the file is. Left out, it is told from the content.")] = None,
    dice: Annotated[str | None, Option(help="The dice of its tables.")] = None,
    columns: Annotated[str | None, Option(help="What each column holds, such as skip,roll,name,text.")] = None,
    rows: Annotated[str | None, Option(help="What some rows are, such as 1:header,9:skip.")] = None,
    layout: Annotated[str | None, Option(help="down, across, grid, flipped, digits or inline.")] = None,
    decimal_mark: Annotated[str | None, Option(help="point or comma, for a weight such as 1,000.")] = None,
    preview: Annotated[bool, Option("--preview", help="Show how the file is read, in place of the pack.")] = False,
    as_json: Annotated[bool, Option("--json", help="Write what the API would answer, not just the pack.")] = False,
    tables: Tables = None,
) -> None:
    """Turn a file of roll tables into a pack. End --dice, --columns, --rows or --layout in @2 for its part 2 alone."""
    resources = load_resources(tables)
    corrections = given(dice=dice, columns=columns, rows=rows, layout=layout, decimalMark=decimal_mark)
    options = validated(ImportOptions, given(format=format, filename=file.name, preview=preview) | corrections)
    refuse_over(file.stat().st_size, resources.limits.max_body, "bytes in a file")
    imported = import_file(resources, file.read_bytes(), options)
    text = "\n".join(map(_drawn, imported.parts)) if preview and imported.parts else imported.pack
    write(json_of(imported) if as_json else text.encode(), output)
    for warning in imported.warnings:
        warn(warning.message)


def _drawn(part: FilePart) -> str:
    """A part as a grid of text, with each column's role above it and each row's beside it."""
    grid = [["", "", *part.columns]]
    for row in part.rows:
        # A file's control characters must not reach the terminal.
        cells = ["".join(sign if sign.isprintable() else " " for sign in cell) for cell in row.cells]
        if len(cells) > 1:
            cells = [cell if len(cell) <= _WIDEST_COLUMN else f"{cell[: _WIDEST_COLUMN - 1]}…" for cell in cells]
        grid.append([str(row.number), row.role, *cells])
    # A row's last cell may run on, so it widens no column.
    widths = [
        max((len(cells[column]) for cells in grid if column < len(cells) - 1), default=0)
        for column in range(len(grid[0]))
    ]
    lines = [f"Part {part.number}, read {part.layout}: {', '.join(part.tables) or 'left out'}"]
    lines += ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in grid]
    if part.rows_not_shown:
        lines.append(f"and {part.rows_not_shown:,} more rows")
    return "\n".join(lines) + "\n"


def export(
    table: Annotated[str, Argument(help="A table's id.")],
    format: Annotated[str, Option(help="markdown, csv, foundry, foundry13, roll20 or json.")] = "markdown",
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Write a table in another tool's format."""
    answer = table_file.here(load_resources(tables), validated(TableFileRequest, {"id": table, "format": format}))
    write(answer.content if isinstance(answer, File) else json_of(answer), output)
