"""An answer that is a file, not JSON."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass

MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "pdf": "application/pdf",
    "uvtt": "application/vnd.tabletopo.uvtt+json",
    "dd2vtt": "application/vnd.tabletopo.uvtt+json",
    "json": "application/vnd.tabletopo.foundry+json",
    "csv": "text/csv; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
}

LONGEST_SLUG = 56
_STARTS_A_FORMULA = re.compile(r"\s*[-=+@\uff1d\uff0b\uff0d\uff20]|[\t\r]")
"""What a spreadsheet runs when a cell begins with it, in plain or full-width characters."""


@dataclass(frozen=True)
class File:
    stem: str
    extension: str
    content: bytes
    warnings: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """Safe in a header and on any disk. It has a single dot, since Foundry's importer cuts a name at the first."""
        return f"{slug(self.stem) or 'tabletopo'}.{self.extension}"

    @property
    def media_type(self) -> str:
        return MEDIA_TYPES[self.extension]


def slug(text: str) -> str:
    """Lower-case letters and digits, with a hyphen for each run of anything else. It may be empty."""
    hyphenated = re.sub(r"[^a-z0-9]+", "-", text.lower())
    return hyphenated[:LONGEST_SLUG].strip("-")


def spreadsheet(stem: str, rows: Iterable[Iterable[object]]) -> File:
    """CSV that Excel reads as UTF-8, in which no text can become a formula."""
    sheet = io.StringIO()
    # Quoting every cell keeps a semicolon from starting a new one where that is the local separator.
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer.writerow([_never_a_formula(str(cell)) for cell in row])
    return File(stem, "csv", sheet.getvalue().encode("utf-8-sig"))


def _never_a_formula(cell: str) -> str:
    return f"'{cell}" if _STARTS_A_FORMULA.match(cell) else cell
