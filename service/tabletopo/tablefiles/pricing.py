"""What importing a file will cost, told without reading it. A unit of work is about a microsecond."""

import re

from tabletopo.faults import Refusal
from tabletopo.tablefiles.archive import ZIP_MARK, open_zip
from tabletopo.tablefiles.delimited import SEPARATORS
from tabletopo.tablefiles.markup import MARKDOWN_SIGNS, MOST_SIGNS
from tabletopo.tablefiles.workbook import DAMAGE

MOST_IMPORT_WORK = 17_000_000
"""No file is priced beyond what one request may ask for. An import's own limits say what is too large."""

_WORK_PER_FILE = 20_000
_WORK_PER_BYTE = 0.8
_WORK_PER_ROW = 100
"""To read it, check it as an entry, find its odds and write it as YAML."""
_WORK_PER_CELL = 4
_WORK_PER_FURTHER_NUMBER = 60
"""Beyond one to a line. Each may be the roll of a row that shares its line, or only part of a result."""
_WORK_PER_TAG = 12
_WORK_PER_MARKDOWN_BYTE = 1.2
_WORK_PER_MARKDOWN_SIGN = 18
_WORK_PER_SHEET_BYTE = 1.5
"""Once unzipped. A row of a table takes about a hundred."""
_WORK_PER_OTHER_XML_BYTE = 0.15
"""Styles, names and shared strings are only scanned."""

_JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,100}\[?\s{0,100}\{")
_ROW_KEYS_IN_JSON = (b'"range"', b'"weight"', b'"roll"')
_BEFORE_A_ROLL = b'\n\r\t ,;|/>"'
_DIGITS_AND_GAPS = bytes.maketrans(b"123456789" + _BEFORE_A_ROLL, b"0" * 9 + b" " * len(_BEFORE_A_ROLL))
_SIGN_OF_A_PIPE_TABLE = re.compile(rb"\|[ :]{0,9}-+[ :]{0,9}\|")


def import_work(content: bytes) -> float:
    """The work of `import_tables`, less that of the odds of unusually large dice. It refuses nothing."""
    work = _workbook_work(content) if content.startswith(ZIP_MARK) else _text_work(content)
    return min(MOST_IMPORT_WORK, _WORK_PER_FILE + work)


def _workbook_work(content: bytes) -> float:
    try:
        parts = open_zip(content).infolist()
    except (Refusal, *DAMAGE):
        # The import stops at the same point.
        return 0
    work = 0.0
    for part in parts:
        if "worksheets/" in part.filename:
            work += _WORK_PER_SHEET_BYTE * part.file_size
        elif part.filename.endswith(".xml"):
            work += _WORK_PER_OTHER_XML_BYTE * part.file_size
    return work


def _text_work(content: bytes) -> float:
    work = _WORK_PER_BYTE * len(content)
    if _JSON_START.match(content):
        rows = max(content.count(key) for key in _ROW_KEYS_IN_JSON)
        return work + _WORK_PER_ROW * rows
    lines = max(content.count(b"\n"), content.count(b"\r"))
    work += _WORK_PER_ROW * lines + _WORK_PER_CELL * _count_any(content, SEPARATORS)
    numbers = content.translate(_DIGITS_AND_GAPS).count(b" 0")
    work += _WORK_PER_FURTHER_NUMBER * max(0, numbers - lines)
    if _SIGN_OF_A_PIPE_TABLE.search(content):
        work += _WORK_PER_MARKDOWN_BYTE * len(content)
        return work + _WORK_PER_MARKDOWN_SIGN * _count_any(content, MARKDOWN_SIGNS)
    work += _WORK_PER_MARKDOWN_SIGN * min(MOST_SIGNS, _count_any(content, "*[`"))
    return work + _WORK_PER_TAG * content.count(b"<")


def _count_any(content: bytes, characters: str) -> int:
    return len(content) - len(content.translate(None, delete=characters.encode()))
