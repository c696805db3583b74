"""JSON and YAML as other tools and their users write them."""

import re
from typing import Any

from pydantic_core import from_json

from tabletopo.faults import refusal
from tabletopo.limits import Limits
from tabletopo.packs.document import read_yaml, refuse_deep
from tabletopo.tablefiles.detecting import is_json
from tabletopo.tablefiles.foundry import current_documents
from tabletopo.tablefiles.remarks import Remarks

# A string or a comment that is never closed runs to the end, so that nothing is searched twice.
_STRING_OR_ASIDE = re.compile(
    r'(?P<string>"(?:[^"\\]|\\.)*+"?)|(?://|#)[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|,(?=\s*+[\]}])', re.DOTALL
)


def strict_json(text: str) -> str:
    """JSON without comments, or commas after last items. Lines keep their numbers. Any other text stays as it is."""
    if not is_json(text):
        return text
    return _STRING_OR_ASIDE.sub(lambda found: found["string"] or "\n" * found[0].count("\n"), text)


def read_documents(text: str, filename: str, limits: Limits, remarks: Remarks) -> Any:
    """One document, or a list of those that stand one to a line, as in a compendium's .db file."""
    if not is_json(text):
        return read_yaml(text, filename or "file", limits).data
    text = strict_json(text)
    lines = {number: line.strip() for number, line in enumerate(text.split("\n"), start=1) if line.strip()}
    if len(lines) < 2 or not all(line.startswith("{") and line.endswith("}") for line in lines.values()):
        data = _parse(text, None)
        refuse_deep(data, limits)
        return data
    documents = {number: _parse(line, f"line {number}") for number, line in lines.items()}
    refuse_deep(list(documents.values()), limits)
    return current_documents(documents, remarks)


def _parse(text: str, where: str | None) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        subject = where.capitalize() if where else "This"
        raise refusal("invalid", f"{subject} is not valid JSON: {error}.", rule="json", where=where) from None
