"""Relative URLs that give a seeded answer again."""

from collections.abc import Mapping
from urllib.parse import quote

LONGEST_LINK = 3500
BASE_URL = r"^https?://[A-Za-z0-9._~:/\[\]%-]+$"
"""The pattern of an address that a link may be joined to."""


def link(path: str, parameters: Mapping[str, str | float | None]) -> str | None:
    """None if it would be too long to use. A parameter that is None is left out."""
    pairs = [f"{name}={_query_value(value)}" for name, value in parameters.items() if value is not None]
    url = f"{path}?{'&'.join(pairs)}"
    return url if len(url) <= LONGEST_LINK else None


def board_link(board_id: str) -> str:
    return f"/v1/boards/{board_id}"


def page_link(api_link: str | None) -> str | None:
    """Where people see what programs get from the link of a layout, a saved board, a session's board or a roll."""
    path, _, query = (api_link or "").partition("?")
    match path.split("/")[2:]:
        case ["layouts"]:
            return f"/?{query}"
        case ["boards", board_id]:
            return f"/?board={board_id}"
        case ["sessions", session_id, "layout"]:
            return f"/?view=play&session={session_id}"
        case ["tables", table_id, "rolls"]:
            return f"/?view=tables&table={table_id}&{query}"
    return None


def escaped(text: str) -> str:
    """Text as it stands in a query."""
    # Most values need no quoting, and this test is far quicker than `quote`.
    if text.isascii() and text.isalnum():
        return text
    return quote(text, safe=":,")


def _query_value(value: str | float) -> str:
    """Booleans are `true` and `false`, and a whole number has no point."""
    if isinstance(value, str):
        return escaped(value)
    return str(value).lower().removesuffix(".0")
