"""What all commands share: settings, files, and refusals as plain lines."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar

import typer
from pydantic import ValidationError

from tabletopo.faults import Refusal, field_faults, read_as, refusal
from tabletopo.formats.svg import plain
from tabletopo.model import Model
from tabletopo.operations.context import Context, Service
from tabletopo.packs.library import read_document
from tabletopo.settings import Settings

P = ParamSpec("P")
M = TypeVar("M", bound=Model)

Tables = Annotated[
    list[Path] | None, typer.Option("--tables", help="A folder or file of further packs. May be repeated.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write. Left out, standard output.")]


def command(function: Callable[P, None]) -> Callable[P, None]:
    @wraps(function)
    def run(*arguments: P.args, **options: P.kwargs) -> None:
        try:
            function(*arguments, **options)
        except Refusal as refused:
            for fault in refused.faults:
                warn(fault.message)
            raise typer.Exit(1) from None
        except OSError as error:
            warn(f"{error.filename or 'Error'}: {error.strerror}.")
            raise typer.Exit(1) from None

    return run


def say(line: str) -> None:
    """Users' text cannot drive the terminal."""
    typer.echo(plain(line))


def warn(line: str) -> None:
    typer.echo(plain(line), err=True)


def context_for(tables: list[Path] | None) -> Context:
    try:
        settings = Settings()
    except ValidationError as error:
        found = [(str(at[0]), fault) for at, fault in field_faults(error)]
        faults = [each.but(message=each.message.replace(name, f"TABLETOPO_{name.upper()}", 1)) for name, each in found]
        raise Refusal("invalid", faults) from None
    return Context(Service(settings.model_copy(update={"tables": (*settings.tables, *(tables or ()))})))


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def read_model(path: Path, model: type[M], context: Context) -> M:
    """A YAML or JSON file, with each fault given its line."""
    document = read_document(path, context.settings)
    try:
        return read_as(model, document.data)
    except ValidationError as error:
        raise Refusal(
            "invalid", [document.fault(at, each.rule, each.message) for at, each in field_faults(error)]
        ) from None


def json_of(answer: Model) -> bytes:
    return answer.model_dump_json(indent=2).encode() + b"\n"


def write(content: bytes, output: Path | None) -> None:
    if output:
        output.write_bytes(content)
    elif sys.stdout.isatty() and content.startswith((b"\x89PNG", b"%PDF")):
        raise refusal("invalid", "This is a binary file. Name one with --output.")
    else:
        typer.echo(content, nl=False)
