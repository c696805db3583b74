"""Telling a file's format from its content, and reading it."""

import re
from typing import Annotated, Any, Literal

from pydantic_core import from_json

from tabletopo.faults import refusal
from tabletopo.formats.tables.delimited import read_delimited, separator_of
from tabletopo.formats.tables.found import Found
from tabletopo.formats.tables.foundry import read_foundry
from tabletopo.formats.tables.markdown import has_pipe_table, read_markdown
from tabletopo.formats.tables.pasted import read_pasted
from tabletopo.formats.tables.roll20 import read_roll20
from tabletopo.limits import Limits
from tabletopo.model import Named
from tabletopo.packs.document import refuse_deep

ImportFormat = Annotated[
    Literal["foundry", "markdown", "csv", "tsv", "xlsx", "text", "roll20", "pack"],
    Named("ImportFormat", "A kind of file that holds roll tables."),
]

OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old .xls or .doc file, or one with a password. Save it as .xlsx or CSV",
    b"%PDF": "a PDF. Copy the table out of it as text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed. Unpack it first",
}


def unwrapped(data: bytes) -> bytes:
    """The file within a form upload, as a browser or `curl -F` sends it."""
    if not (form := re.match(rb"--([ -~]{1,70})\r?\ncontent-disposition: *form-data", data, re.IGNORECASE)):
        return data
    parts = [part for part in data.split(b"--" + form[1]) if b"\r\n\r\n" in part]
    if len(parts) != 1:
        raise refusal("invalid", "This is a form with several fields. Send the file alone as the body.", rule="format")
    return parts[0].partition(b"\r\n\r\n")[2].removesuffix(b"\r\n")


def refuse_other_files(data: bytes) -> None:
    for mark, what in OTHER_FILES.items():
        if data.startswith(mark):
            raise refusal("invalid", f"This file is {what}.", rule="format")


def format_of(text: str) -> ImportFormat:
    if re.match(r'\s*(?:\[\s*)?\{\s*["}]', text):
        return "pack" if '"results"' not in text and re.search(r'"(?:tables|features|themes)"', text) else "foundry"
    if re.search(r'^[ \t]*"results" *: *\[', text, re.MULTILINE):
        return "foundry"
    if re.search(r"^[ \t]*!import-table", text, re.MULTILINE):
        return "roll20"
    if re.search(r"^(?:tables|features|themes) *:", text, re.MULTILINE) and re.search(r"^id *:", text, re.MULTILINE):
        return "pack"
    if has_pipe_table(text):
        return "markdown"
    separator = separator_of(text, sure=False)
    return "text" if separator is None else "tsv" if separator == "\t" else "csv"


def read_text(text: str, format: ImportFormat, limits: Limits) -> list[Found]:
    match format:
        case "foundry":
            return read_foundry(_json(text, limits))
        case "roll20":
            return read_roll20(text)
        case "markdown":
            return read_markdown(text)
        case "csv" | "tsv":
            return read_delimited(text, "\t" if format == "tsv" else separator_of(text, sure=True) or ",")
    return read_pasted(text)


def _json(text: str, limits: Limits) -> Any:
    """One document, or one to a line as in a compendium's .db file."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    several = len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines)
    try:
        data = from_json(f"[{','.join(lines)}]" if several else text)
    except ValueError as error:
        raise refusal("invalid", f"This is not valid JSON: {error}.", rule="json") from None
    refuse_deep(data, limits)
    return data
