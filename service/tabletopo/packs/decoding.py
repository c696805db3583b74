"""Text from files as people save them."""

import codecs
import re

from tabletopo.faults import refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> tuple[str, str]:
    """The text with plain line ends, and the encoding that it was read in.

    Bytes that are not Unicode are taken as Windows-1252. A statistical guess is worse on files as short as tables.
    """
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"The file is not text: byte {error.start + 1} is not valid {encoding}. Save it as UTF-8."
        raise refusal("invalid", message, rule="encoding") from None
    text = text.rstrip("\x00\x1a").lstrip("\ufeff")
    if "\x00" in text:
        raise refusal("invalid", "The file is not text: it holds NUL bytes. Save it as UTF-8.", rule="encoding")
    return unfenced(text.replace("\r\n", "\n").replace("\r", "\n")), encoding


def unfenced(text: str) -> str:
    """Less the Markdown code fence round a whole file that was copied from a web page. Its lines keep their numbers."""
    if text.lstrip().startswith("```") and text.rstrip().endswith("```") and text.count("```") == 2:
        return re.sub(r"```\w*", "", text)
    return text


def _unmarked(data: bytes) -> str:
    if data.rstrip(b"\x00").count(0) > len(data) // 8:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "windows-1252"
    return "utf-8"
