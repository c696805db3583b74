"""Rolls and layouts without a server."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from typer import Argument, Option

from tabletopo.cli.console import Output, Tables, given, json_of, load_resources, say, warn, write
from tabletopo.dice.notation import looks_like_dice
from tabletopo.faults import validated
from tabletopo.files import File
from tabletopo.generator.requests import plan_layout
from tabletopo.operations import dice, layouts, rolls
from tabletopo.operations.board_files import BOARD_FILES
from tabletopo.packs.rolling import FollowUpRoll, Roll

INDENT = "  "

SeedOption = Annotated[str | None, Option(help="Any text. Left out, a new one.")]
FormatOption = Annotated[
    str | None,
    Option(
        help="json, svg, png, pdf, uvtt, dd2vtt or foundry, or a file's route, such as sheet.pdf or scene.json. "
        "Left out, by the output's extension."
    ),
]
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
    resources = load_resources(tables)
    fields = given(
        seed=seed, count=count, start=start, modifier=modifier, unique=unique or None, packVersion=pack_version
    )
    is_a_table = table.lower() in resources.library.catalogue(pack_version or 1).tables
    answer: dice.DiceRolls | rolls.Rolls
    if not is_a_table and looks_like_dice(table):
        answer = dice.dice_rolls.here(resources, validated(dice.DiceRollsRequest, {"expression": table, **fields}))
        lines = [f"{rolled.total} {rolled.dice}" for rolled in answer.rolls]
        for remark in answer.remarks:
            warn(remark)
    else:
        answer = rolls.rolls.here(resources, validated(rolls.RollsRequest, {"table": table, **fields}))
        lines = list(_roll_lines(answer.rolls))
    if as_json:
        write(json_of(answer), None)
        return
    say(f"Seed: {answer.seed}")
    for line in lines:
        say(line)


def _roll_lines(made: Sequence[Roll]) -> Iterator[str]:
    for rolled in made:
        yield f"{rolled.total} {rolled.dice} {rolled.entry.name}"
        yield from _follow_up_lines(rolled.follow_ups, INDENT)


def _follow_up_lines(follow_ups: Sequence[FollowUpRoll], indent: str) -> Iterator[str]:
    for follow_up in follow_ups:
        name = follow_up.entry.name if follow_up.entry else ""
        result = follow_up.note or f"{follow_up.total} {follow_up.dice} {name}".strip()
        yield f"{indent}{follow_up.id}: {result}"
        yield from _follow_up_lines(follow_up.follow_ups, indent + INDENT)


def layout(
    theme: Annotated[str, Argument(help="A theme's id, such as jungle.")],
    seed: SeedOption = None,
    output: Output = None,
    format: FormatOption = None,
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
    scenario: Annotated[str | None, Option(help="A scenario's id, or several with commas.")] = None,
    openness: Annotated[float | None, Option(help="The wanted share of clear lines, from 0 to 1.")] = None,
    passage: Annotated[float | None, Option(help="Inches across the widest base that must get through.")] = None,
    snap: Annotated[bool | None, Option("--snap/--no-snap", help="Stand pieces on whole inches.")] = None,
    style: Annotated[str | None, Option(help="map, print, plain, diagram or plainDiagram.")] = None,
    paper: Annotated[str | None, Option(help="a4 or letter.")] = None,
    units: Annotated[str | None, Option(help="in or cm.")] = None,
    pixels_per_inch: Annotated[int | None, Option(help="For the plain style and VTT files.")] = None,
    wall_impassable: Annotated[bool, Option("--wall-impassable", help="Universal VTT: wall off chasms too.")] = False,
    wall_woods: Annotated[bool, Option("--wall-woods", help="Universal VTT: wall off woods and jungle.")] = False,
    foundry_version: Annotated[int | None, Option(help="12, 13 or 14. Left out, 13 for scene.json, else 12.")] = None,
    base_url: Annotated[str | None, Option(help="The service's address, for a QR code or a scene's picture.")] = None,
    generator: Annotated[str | None, Option(help="1, 2 or latest. Left out, the first that will do.")] = None,
    pack_version: Annotated[int | None, Option(help="Left out, the one that goes with the generator.")] = None,
    tables: Tables = None,
) -> None:
    """Make a battlefield: as JSON, a map, a set-up sheet or a VTT file."""
    # Each option has the name of its field in the request.
    options = given(**locals())
    request_fields = layouts.LayoutFileRequest.model_fields
    fields = {field.alias or name: options[name] for name, field in request_fields.items() if name in options}
    if generator and generator.isdecimal():
        fields["generator"] = int(generator)
    if format in BOARD_FILES:
        del fields["format"]
        fields = {**BOARD_FILES[format].presets, **fields}
    extension = output.suffix.removeprefix(".").lower() if output else ""
    fields.setdefault("format", extension or "json")
    resources = load_resources(tables)
    request = validated(layouts.LayoutFileRequest, fields)
    answer = layouts.layout_job(resources, plan_layout(request, resources.library, resources.limits), request).run()
    if isinstance(answer, File):
        write(answer.content, output)
        for warning in answer.warnings:
            warn(warning)
    else:
        write(json_of(answer), output)
