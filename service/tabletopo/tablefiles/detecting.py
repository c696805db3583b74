"""Telling a file's format from its content."""

import re
from typing import Annotated, Literal

from tabletopo.faults import Refusal, refusal
from tabletopo.model import Named
from tabletopo.tablefiles.delimited import SEPARATORS, parts_most_lines, separator_of
from tabletopo.tablefiles.markdown import has_pipe_table

ImportFormat = Annotated[
    Literal["foundry", "markdown", "csv", "tsv", "xlsx", "text", "roll20", "pack", "html"],
    Named("ImportFormat", "A kind of file that holds roll tables."),
]

OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old .xls or .doc file, or one with a password. Save it as .xlsx or CSV",
    b"%PDF": "a PDF. Copy the table out of it as text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text. Save it as plain text",
    b"\x1f\x8b": "compressed. Unpack it first",
}

_FORM_START = re.compile(rb"(?P<boundary>--[ -~]{1,70})\r?\ncontent-disposition: *form-data", re.IGNORECASE)
_END_OF_HEADERS = b"\r\n\r\n"

_OTHER_TOOLS = {
    "datasworn_version": "a Datasworn package",
    "colLabels": "a 5etools file",
    "_meta": "a 5etools file",
    "Oracles": "a Dataforged file",
    "line_of_sight": "a Universal VTT map",
    "ObjectStates": "a Tabletop Simulator save",
    "prototypeToken": "a Foundry actor",
    "walls": "a Foundry scene",
    "pages": "a Foundry journal",
    "origin": "a Tracery grammar",
}
"""By a key that tells their JSON or YAML."""
_KEY_OF_ANOTHER_TOOL = re.compile(f'"({"|".join(_OTHER_TOOLS)})" *:')
_YAML_KEY_OF_ANOTHER_TOOL = re.compile(r"^(datasworn_version) *:", re.MULTILINE)

_MEDIAWIKI_TABLE = re.compile(r"^\{\|", re.MULTILINE)
_OTHER_MARKUP = {
    "XML": re.compile(r"\A\s*+<\?xml"),
    "a MediaWiki table": _MEDIAWIKI_TABLE,
    "a BBCode table": re.compile(r"\[tr\]\s*+\[t[dh]\]", re.IGNORECASE),
    "a LaTeX table": re.compile(r"\\begin\{(?:tabular|longtable)"),
    "another tool's JSON": re.compile(r'\A\s*+\[\s*+\[\s*+(?:"|[0-9]++\s*+,)'),
    "another tool's YAML": re.compile(r"^ *+- (?:roll|range|min|name|text|result|weight): ", re.MULTILINE),
}
"""Read as plain text, each would give a table of its source lines."""

_COMMENT = r"(?://|#)[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/"
_SPACE = rf"(?:\s|{_COMMENT})*+"
_START_OF_AN_OBJECT = rf'(?:\[{_SPACE})?\{{{_SPACE}["}}]'
_LIST_OF_STRINGS = rf'\[{_SPACE}"[^"\n]*+"\s*+,[^\]]*+\]\s*+\Z'
_JSON_START = re.compile(f"{_SPACE}(?:{_START_OF_AN_OBJECT}|{_LIST_OF_STRINGS})")
_PACK_KEY_IN_JSON = re.compile(r'"(?:tables|features|themes)"')
_PACK_KEY_IN_YAML = re.compile(r"^[\"']?(?:tables|features|themes)[\"']? *:", re.MULTILINE)
_ID_KEY_IN_YAML = re.compile(r"^[\"']?id[\"']? *:", re.MULTILINE)
_FOUNDRY_RESULTS = re.compile(r'^[ \t]*"results" *: *\[', re.MULTILINE)
_FOUNDRY_RESULTS_IN_YAML = re.compile(r"^[- ]{0,4}[\"']?results[\"']? *:", re.MULTILINE)
_FOUNDRY_FIELD_IN_YAML = re.compile(r"(?:formula|range|weight|_id)[\"']? *:")
_ROLL20_COMMAND = re.compile(r"^[ \t]*!import-table", re.MULTILINE)
_HTML_START = re.compile(r"\s*+<(?:!doctype|\?xml|!--|html|head|body|meta|div|[ou]l|h[1-6]|p)\b", re.IGNORECASE)
_HTML_TABLE = re.compile(r"^[ \t]*<table\b", re.IGNORECASE | re.MULTILINE)
_HTML_LIST_OR_TABLE = re.compile(r"<(?:table|li)\b", re.IGNORECASE)
_SURELY_MARKDOWN = re.compile(r"\A\s*+---\n|^```|^\^[\w-]+ *$|^#{1,2} \S[^\n]*+\n\s*+(?:[-*+]|[0-9]+\.) ", re.MULTILINE)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)


def uploaded_file(data: bytes) -> bytes:
    """The file within a form upload, as a browser or `curl -F` sends it. Anything else is the file itself."""
    form = _FORM_START.match(data)
    if form is None:
        return data
    fields = [part for part in data.split(form["boundary"]) if _END_OF_HEADERS in part]
    if len(fields) != 1:
        raise refusal("invalid", "This is a form with several fields. Send the file alone as the body.", rule="format")
    _, _, content = fields[0].partition(_END_OF_HEADERS)
    return content.removesuffix(b"\r\n")


def refuse_other_files(data: bytes) -> None:
    for mark, what in OTHER_FILES.items():
        if data.startswith(mark):
            raise refusal("invalid", f"This file is {what}.", rule="format")


def is_json(text: str) -> bool:
    """Whether a text starts as JSON does, after any comments."""
    return bool(_JSON_START.match(text) or _FOUNDRY_RESULTS.search(text))


def format_of(text: str, filename: str) -> ImportFormat:
    """The name of the file counts only where its content could be either. Refuses the files of other tools."""
    if is_json(text):
        if '"results"' in text:
            return "foundry"
        if _PACK_KEY_IN_JSON.search(text) and '"id"' in text:
            return "pack"
        _refuse_other_tools(_KEY_OF_ANOTHER_TOOL.search(text))
        return "pack" if _PACK_KEY_IN_JSON.search(text) else "foundry"
    _refuse_other_tools(_YAML_KEY_OF_ANOTHER_TOOL.search(text))
    if _ROLL20_COMMAND.search(text):
        return "roll20"
    if _PACK_KEY_IN_YAML.search(text) and _ID_KEY_IN_YAML.search(text):
        return "pack"
    if has_pipe_table(text) and not _MEDIAWIKI_TABLE.search(text):
        return "markdown"
    if _FOUNDRY_RESULTS_IN_YAML.search(text) and _FOUNDRY_FIELD_IN_YAML.search(text):
        return "foundry"
    if _HTML_TABLE.search(text) or (_HTML_START.match(text) and _HTML_LIST_OR_TABLE.search(text)):
        return "markdown" if _MARKDOWN_HEADING.search(text) and not _HTML_START.match(text) else "html"
    for name, sign in _OTHER_MARKUP.items():
        if sign.search(text):
            raise _not_read(name)
    separator = separator_of(text, known_to_be_a_grid=False)
    if separator is None and filename.lower().endswith((".csv", ".tsv")):
        separator = next((sign for sign in SEPARATORS if parts_most_lines(text, sign)), None)
    if separator is None:
        return "markdown" if _SURELY_MARKDOWN.search(text) else "text"
    return "tsv" if separator == "\t" else "csv"


def _refuse_other_tools(key: re.Match[str] | None) -> None:
    if key:
        raise _not_read(_OTHER_TOOLS[key[1]])


def _not_read(name: str) -> Refusal:
    message = f"This is {name}, which we do not read. Copy its tables out as text, Markdown or CSV."
    return refusal("invalid", message, rule="format")
