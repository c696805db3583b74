"""The bytes that are saved of a pack or a board, and from which its id comes."""

import json
import re

from pydantic_core import from_json

from tabletopo.faults import read_as, refuse_over
from tabletopo.generator.requests import Layout
from tabletopo.limits import Limits
from tabletopo.links import board_link
from tabletopo.saved_ids import Stored, content_id

_BOARD_LINK = re.compile(r"^[^?]*/v1/boards/([A-Za-z0-9]{1,64})$")


def pack_content(text: str) -> bytes:
    """YAML is kept as it is, with its comments. Of JSON, the spacing and the order of keys make no difference."""
    try:
        return _canonical_json(from_json(text, allow_inf_nan=False))
    except ValueError:
        return text.encode()


def board_content(layout: Layout) -> bytes:
    return _canonical_json(layout.model_dump(mode="json", exclude={"link", "replay"}))


def saved_contents(layout: Layout, pack_text: str | None, limits: Limits) -> tuple[bytes, bytes | None]:
    """What is saved of a board that has just been measured, and of its pack."""
    pack = pack_content(pack_text) if pack_text else None
    content = board_content(layout.but(pack_id=content_id(Stored.PACK, pack) if pack else None))
    refuse_over(len(content), limits.max_body, "bytes in a saved board", "layout")
    return content, pack


def read_board(board_id: str, content: bytes) -> Layout:
    return read_as(Layout, from_json(content)).but(link=board_link(board_id))


def board_id_in(link: str) -> str | None:
    """None unless it is the link of a saved board, with or without an origin."""
    match = _BOARD_LINK.search(link)
    return match[1].lower() if match else None


def _canonical_json(data: object) -> bytes:
    return json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode()
