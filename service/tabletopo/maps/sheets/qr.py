"""The QR code that opens a board's page."""

from itertools import groupby

import segno

from tabletopo.maps.svg import placed, tag

LONGEST_URL = 900
"""Bytes. The modules of a longer one would be under 0.3 mm on a sheet, which is too fine for a phone."""
_QUIET_MODULES = 4
_MASK = 2
"""Any mask can be read. To try all eight for the best would take longer than drawing the rest of a sheet."""


def can_be_scanned(url: str) -> bool:
    return len(url.encode()) <= LONGEST_URL


def qr_code(url: str, side: float) -> str:
    """SVG markup, with its blank border. It is one path, with a bar for each run of dark modules."""
    code = segno.make_qr(url, error="l", encoding="utf-8", mask=_MASK)
    bars = []
    for y, row in enumerate(code.matrix, start=_QUIET_MODULES):
        x = _QUIET_MODULES
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                bars.append(f"M{x},{y}h{length}v1h-{length}z")
            x += length
    modules = len(code.matrix) + 2 * _QUIET_MODULES
    return placed(tag("path", d="".join(bars), shape_rendering="crispEdges"), 0, 0, side / modules)
