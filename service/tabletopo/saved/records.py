"""The stored form of a saved pack or board: one line of JSON, and then the content as it was hashed."""

from dataclasses import dataclass

from pydantic_core import from_json, to_json

from tabletopo.faults import refusal

FORMAT = 1
"""The newest version of that form. A release that changes it must still read every earlier one."""


@dataclass(frozen=True)
class Record:
    account: str
    """Whose quota it counts against: that of the address which saved it first."""
    content: bytes
    """A pack's text, or a layout's JSON."""


def write_record(record: Record) -> bytes:
    return to_json({"format": FORMAT, "account": record.account}) + b"\n" + record.content


def read_record(stored: bytes) -> Record:
    first_line, _, content = stored.partition(b"\n")
    heading = from_json(first_line)
    if heading["format"] > FORMAT:
        raise refusal("store-unavailable", "This was saved by a later release. Try again shortly.")
    return Record(heading["account"], content)
