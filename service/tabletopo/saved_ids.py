"""The ids by which a request names what is in the store. Their types tell the runner what to fetch."""

from base64 import b32encode
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from typing import Annotated

from pydantic import StringConstraints

from tabletopo.faults import Refusal, refusal

ID_LENGTH = 20
"""Characters of 5 bits each: too many to guess, or to match with other content."""


class Stored(StrEnum):
    PACK = "pack"
    BOARD = "board"
    SESSION = "session"


@dataclass(frozen=True)
class Names:
    """Annotates an id. Before a request is planned, the runner puts what it names in the field `into`, beside it.

    A pack comes as its text, and a board or a session as a layout. In a model with no such field, the id is only text.
    """

    sort: Stored
    into: str


AnyId = Annotated[str, StringConstraints(min_length=1, max_length=64, to_lower=True)]
PackId = Annotated[AnyId, Names(Stored.PACK, into="pack")]
BoardId = Annotated[AnyId, Names(Stored.BOARD, into="layout")]
SessionId = Annotated[AnyId, Names(Stored.SESSION, into="layout")]


def content_id(sort: Stored, content: bytes) -> str:
    digest = sha256(f"tabletopo/{sort}/1\0".encode() + content).digest()
    return b32encode(digest).decode()[:ID_LENGTH].lower()


def not_fetched(field: str, instead: str) -> Refusal:
    """For an id that no runner has looked up, as on the command line."""
    message = f"`{field}` names something in a server's store, and there is no store here. Give `{instead}` instead."
    return refusal("invalid", message, rule="no-store", where=field)
