"""Relative URLs that give a seeded answer again."""

from collections.abc import Mapping
from urllib.parse import quote

LONGEST_LINK = 3500
BASE_URL = r"^https?://[A-Za-z0-9._~:/\[\]%-]+$"
"""The pattern of an address that a link may be joined to."""


def link(path: str, parameters: Mapping[str, str | float | None]) -> str | None:
    """None if it would be too long to use. A parameter that is None is left out."""
    url = f"{path}?{'&'.join([_pair(name, each) for name, each in parameters.items() if each is not None])}"
    return url if len(url) <= LONGEST_LINK else None


def escaped(text: str) -> str:
    return text if text.isascii() and text.isalnum() else quote(text, safe=":,")


def _pair(name: str, value: str | float) -> str:
    return f"{name}={escaped(value) if isinstance(value, str) else str(value).lower().removesuffix('.0')}"
