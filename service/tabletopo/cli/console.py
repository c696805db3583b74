"""What all commands share: settings, files, and refusals as plain lines."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar

import typer
from pydantic import ValidationError

from tabletopo.faults import Fault, Refusal, field_faults, read_as, refusal
from tabletopo.maps.svg import plain
from tabletopo.model import Model
from tabletopo.operations.resources import Resources
from tabletopo.packs.document import Document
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


def load_resources(tables: list[Path] | None) -> Resources:
    """The environment's settings, with some further folders of packs."""
    try:
        settings = Settings()
    except ValidationError as error:
        raise Refusal("invalid", [_named_as_a_variable(fault) for _, fault in field_faults(error)]) from None
    folders = (*settings.tables, *(tables or ()))
    return Resources(settings.model_copy(update={"tables": folders}))


def _named_as_a_variable(fault: Fault) -> Fault:
    if fault.where is None:
        return fault
    return fault.but(message=fault.message.replace(fault.where, f"TABLETOPO_{fault.where.upper()}", 1))


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def read_model(path: Path, model: type[M], resources: Resources) -> M:
    """A YAML or JSON file, with each fault given its line."""
    return model_in(read_document(path, resources.limits), model)


def model_in(document: Document, model: type[M]) -> M:
    try:
        return read_as(model, document.data)
    except ValidationError as error:
        faults = [document.fault(place, fault.rule, fault.message) for place, fault in field_faults(error)]
        raise Refusal("invalid", faults) from None


def json_of(answer: Model) -> bytes:
    return answer.model_dump_json(indent=2).encode() + b"\n"


def write(content: bytes, output: Path | None) -> None:
    if output:
        output.write_bytes(content)
    elif sys.stdout.isatty() and content.startswith((b"\x89PNG", b"%PDF")):
        raise refusal("invalid", "This is a binary file. Name one with --output.")
    else:
        typer.echo(content, nl=False)
