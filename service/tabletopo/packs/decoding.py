"""Text from files as people save them."""

import math
import re

from charset_normalizer import from_bytes

from tabletopo.faults import refusal

WINDOWS_1252 = "cp1252"

_ENCODINGS = ["utf_8", "utf_16", "utf_32", WINDOWS_1252]
"""`utf_16` and `utf_32` are tried only after a byte order mark."""
_FENCE = "```"


def decode(data: bytes) -> tuple[str, str]:
    """The text with plain line ends, and Python's name for the encoding that it was read in."""
    # A table is too short to be judged by its look, so the library gets no sample, and takes the first that fits.
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None:
        message = "The file is not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark. Save it as UTF-8."
        raise refusal("invalid", message, rule="encoding")
    text = str(match).rstrip("\x00\x1a").lstrip("\ufeff")
    if "\x00" in text:
        message = "The file holds NUL bytes: it is not text, or is UTF-16 with no byte order mark. Save it as UTF-8."
        raise refusal("invalid", message, rule="encoding")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _without_fence(text), match.encoding


def _without_fence(text: str) -> str:
    """Drop the Markdown code fence round a whole file that was copied from a web page. Lines keep their numbers."""
    trimmed = text.strip()
    if trimmed.startswith(_FENCE) and trimmed.endswith(_FENCE) and text.count(_FENCE) == 2:
        return re.sub(rf"{_FENCE}\w*", "", text)
    return text
