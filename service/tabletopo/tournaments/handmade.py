"""A board that the organiser made by hand. A reveal holds it as text, so the proof outlives any store or release."""

import json

from pydantic import ValidationError
from pydantic_core import from_json

from tabletopo.faults import read_as, refusal
from tabletopo.generator.requests import Layout
from tabletopo.saved_ids import Stored, content_id


def board_text(layout: Layout) -> str:
    """For a saved board, this is what its id was made from, even once layouts have gained fields."""
    fields = layout.model_dump(mode="json", exclude={"link", "replay"}, exclude_unset=True)
    return json.dumps(fields, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def board_id(text: str) -> str:
    """The id under which a store has this board, if it has it."""
    return content_id(Stored.BOARD, text.encode())


def saved_id(layout: Layout) -> str | None:
    """The id in a saved board's own link, unless it has been changed since it was fetched."""
    own_id = board_id(board_text(layout))
    return own_id if layout.link and layout.link.endswith(f"/{own_id}") else None


def read_board_text(text: str) -> Layout:
    try:
        return read_as(Layout, from_json(text))
    except (ValidationError, ValueError):
        raise refusal("invalid", "The reveal's layoutText is not a board.", where="reveal.layoutText") from None
