"""The command line. Only `serve` starts a server."""

from collections.abc import Callable

import typer

from tabletopo.cli import boards, collections, packs, server, tournaments
from tabletopo.cli.console import command

app = typer.Typer(
    help="Terrain tables, seeded rolls and legal battlefields for tabletop wargames.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
COMMANDS: dict[str, Callable[..., None]] = {
    "serve": server.serve,
    "roll": boards.roll,
    "layout": boards.layout,
    "check": packs.check,
    "import": packs.import_,
    "export": packs.export,
    "collection": collections.collection,
    "tournament": tournaments.tournament,
    "verify": tournaments.verify,
    "schema": server.schema,
}
for name, function in COMMANDS.items():
    app.command(name)(command(function))
