"""An answer that is a file, not JSON."""

import re
from dataclasses import dataclass

MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "pdf": "application/pdf",
    "uvtt": "application/json",
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
}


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
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:56].strip("-")
