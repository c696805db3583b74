"""Rolls and layouts without a server."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from typer import Argument, Option

from tabletopo.cli.console import Output, Tables, context_for, given, json_of, say, warn, write
from tabletopo.faults import validated
from tabletopo.formats.files import File
from tabletopo.formats.tables.cells import DICE
from tabletopo.operations import dice, layouts, rolls
from tabletopo.packs.rolling import FollowUpRoll

SeedOption = Annotated[str | None, Option(help="Any text. Left out, a new one.")]
Version = Annotated[int | None, Option(help="Left out, 1.")]


def roll(
    table: Annotated[str, Argument(help="A table's id, or dice such as 2d6+1.")],
    seed: SeedOption = None,
    count: Annotated[int, Option(help="How many rolls.")] = 1,
    start: Annotated[int | None, Option(help="The index of the first roll.")] = None,
    modifier: Annotated[int | None, Option(help="Places to move along the table.")] = None,
    unique: Annotated[bool, Option("--unique", help="Draw no entry twice.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print what the API would answer.")] = False,
    pack_version: Version = None,
    tables: Tables = None,
) -> None:
    """Roll on a table, or roll dice."""
    context = context_for(tables)
    fields = given(
        seed=seed, count=count, start=start, modifier=modifier, unique=unique or None, packVersion=pack_version
    )
    answer: dice.DiceRolls | rolls.Rolls
    if table.lower() not in context.service.library.catalogue(pack_version or 1).tables and DICE.search(table):
        answer = dice.dice_rolls.here(context, validated(dice.DiceRollsRequest, {"expression": table, **fields}))
        lines = [f"{each.total} {each.dice}" for each in answer.rolls]
    else:
        answer = rolls.rolls.here(context, validated(rolls.RollsRequest, {"table": table, **fields}))
        lines = [
            line
            for each in answer.rolls
            for line in (f"{each.total} {each.dice} {each.entry.name}", *_then(each.follow_ups))
        ]
    if as_json:
        write(json_of(answer), None)
        return
    for line in (f"Seed: {answer.seed}", *lines):
        say(line)


def _then(follow_ups: Sequence[FollowUpRoll], indent: str = "  ") -> Iterator[str]:
    for each in follow_ups:
        result = each.note or f"{each.total} {each.dice} {each.entry.name if each.entry else ''}".strip()
        yield f"{indent}{each.id}: {result}"
        yield from _then(each.follow_ups, indent + "  ")


def layout(
    theme: Annotated[str, Argument(help="A theme's id, such as jungle.")],
    seed: SeedOption = None,
    output: Output = None,
    format: Annotated[
        str | None, Option(help="json, svg, png, pdf, uvtt or foundry. Left out, by the output's name.")
    ] = None,
    width: Annotated[float | None, Option(help="Inches from west to east.")] = None,
    depth: Annotated[float | None, Option(help="Inches from north to south.")] = None,
    rolls: Annotated[int | None, Option(help="How many times to roll.")] = None,
    long_features: Annotated[bool, Option("--long-features", help="Allow pieces that need consent.")] = False,
    deployment: Annotated[str | None, Option(help="longEdges, shortEdges or none.")] = None,
    deployment_depth: Annotated[float | None, Option(help="How deep the zones are.")] = None,
    gap: Annotated[float | None, Option(help="Inches between pieces.")] = None,
    stock: Annotated[str | None, Option(help="The pieces at hand, as in low-hill:2,chasm:0.")] = None,
    stock_only: Annotated[bool, Option("--stock-only", help="Use only the kinds listed.")] = False,
    arrangement: Annotated[str | None, Option(help="A second seed: the same pieces, placed anew.")] = None,
    balance: Annotated[bool, Option("--balance", help="Search for the fairest placement.")] = False,
    symmetry: Annotated[str | None, Option(help="none or rotational.")] = None,
    style: Annotated[str | None, Option(help="map, print or plain.")] = None,
    paper: Annotated[str | None, Option(help="a4 or letter.")] = None,
    units: Annotated[str | None, Option(help="in or cm.")] = None,
    pixels_per_inch: Annotated[int | None, Option(help="For the plain style and VTT files.")] = None,
    base_url: Annotated[str | None, Option(help="The service's public address, for the QR code.")] = None,
    generator: Version = None,
    pack_version: Version = None,
    tables: Tables = None,
) -> None:
    """Make a battlefield: as JSON, a map, a set-up sheet or a VTT file."""
    options = given(**locals())
    fields = {
        field.alias: options[name] for name, field in layouts.LayoutFileRequest.model_fields.items() if name in options
    }
    fields.setdefault("format", (output.suffix[1:].lower() if output else "") or "json")
    answer = layouts.layout_file.here(context_for(tables), validated(layouts.LayoutFileRequest, fields))
    write(answer.content if isinstance(answer, File) else json_of(answer), output)
    for warning in answer.warnings if isinstance(answer, File) else ():
        warn(warning)
