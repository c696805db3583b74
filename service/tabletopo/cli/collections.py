"""Reading a club's spreadsheet of its terrain."""

from base64 import b64encode
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tabletopo.cli.console import Output, Tables, given, json_of, load_resources, say, warn, write
from tabletopo.faults import refuse_over, validated
from tabletopo.operations import collections


def collection(
    file: Annotated[Path, Argument(help="A CSV or Excel file, with a name, a count and a size in each row.")],
    theme: Annotated[str | None, Option(help="The theme whose kinds the names are to be found among.")] = None,
    output: Output = None,
    as_json: Annotated[bool, Option("--json", help="Write what the API would answer, not just a list.")] = False,
    tables: Tables = None,
) -> None:
    """Show how a spreadsheet of terrain is read."""
    resources = load_resources(tables)
    refuse_over(file.stat().st_size, resources.limits.max_body, "bytes in a file")
    fields = given(base64=b64encode(file.read_bytes()).decode(), theme=theme)
    read = collections.collection.here(resources, validated(collections.CollectionRequest, fields))
    for warning in read.warnings:
        warn(warning)
    if as_json or output:
        write(json_of(read), output)
        return
    labels = [item.real(1, item.kind).label for item in read.stock]
    width = max(len(label) for label in labels)
    for item, label in zip(read.stock, labels, strict=True):
        say(f"{item.count:>5}  {label:<{width}}  {item.kind}")
    say(f"{sum(item.count for item in read.stock):>5}  in all")
