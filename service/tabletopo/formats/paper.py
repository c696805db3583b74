"""Printed sheets: a heading, then blocks of text that flow down two columns and on to further pages."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, Literal

import segno

from tabletopo.formats.lettering import shortened, wrapped
from tabletopo.formats.svg import Page, placed, stroke, tag, text
from tabletopo.model import Named

Paper = Annotated[Literal["a4", "letter"], Named("Paper", "A size of paper.")]

SIZES: dict[Paper, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792)}
MARGIN = 34
GUTTER = 18
TYPE = 7.6
LEADING = 9.8
QR_SIDE = 96
LONGEST_QR = 900


class Sheet:
    def __init__(self, paper: Paper, title: str, subtitle: str, *, above: str = "", qr: str | None = None) -> None:
        self.page_width, self.page_height = SIZES[paper]
        self.width = self.page_width - 2 * MARGIN
        self.column_width = (self.width - GUTTER) / 2
        self.title = title
        self._pages: list[list[str]] = [[]]
        self._column = 0
        self._heading: str | None = None
        qr = qr if qr and len(qr.encode()) <= LONGEST_QR else None
        self._text_width = self.width - (QR_SIDE + 4 if qr else 0)
        self._top = self._y = float(MARGIN)
        self._floor = MARGIN + QR_SIDE - 12.0 if qr else 0.0
        if qr:
            self._pages[0].append(placed(_qr_code(qr), self.page_width - MARGIN - QR_SIDE + 6, MARGIN - 12))
        self.note(above, 10, most=1)
        self.note(title, 16, bold=True, most=2)
        self.note(subtitle, 9.5, most=3)

    def note(self, words: str, size: float = TYPE, *, bold: bool = False, most: int = 8) -> None:
        """Lines across the page, above the columns."""
        for line in wrapped(words, self._text_width, size, most, bold=bold):
            self._pages[-1].append(text(line, MARGIN, self._y + size, size, bold=bold))
            self._y += size * 1.32
        self._top = self._y = self._y + 2

    def figure(self, markup: str, height: float) -> None:
        """A drawing as wide as the page, above the columns."""
        top = max(self._y, self._floor)
        self._pages[-1].append(placed(markup, MARGIN, top))
        self._top = self._y = top + height

    def section(self, heading: str) -> None:
        """A heading for the next block, which stays with it."""
        self._heading = heading

    def block(self, lead: str, lines: Sequence[str | Sequence[str]]) -> None:
        """A bold line and what belongs to it. A line that is a list is set in that many equal cells."""
        rows: list[Sequence[str]] = []
        for line in lines:
            rows += [[each] for each in wrapped(line, self.column_width, TYPE)] if isinstance(line, str) else [line]
        self._make_room(LEADING * min(12, len(rows) + 1) + (20 if self._heading else 0))
        if self._heading:
            self._y += 6
            self._row([self._heading], size=9.5, bold=True)
            rule = [(self._left, self._y + 3), (self._left + self.column_width, self._y + 3)]
            self._pages[-1].append(stroke(rule, "#000", 0.6))
            self._y, self._heading = self._y + 5, None
        if lead:
            self._row([lead], bold=True)
        for row in rows:
            self._make_room(LEADING)
            self._row(row)
        self._y += 2.5

    @property
    def _left(self) -> float:
        return MARGIN + self._column * (self.column_width + GUTTER)

    def _row(self, cells: Sequence[str], size: float = TYPE, *, bold: bool = False) -> None:
        self._y += LEADING
        each = self.column_width / len(cells)
        for count, cell in enumerate(cells):
            words = shortened(cell, each, size, bold=bold)
            self._pages[-1].append(text(words, self._left + count * each, self._y, size, bold=bold))

    def _make_room(self, height: float) -> None:
        if self._y + height > self.page_height - MARGIN:
            self._column = 1 - self._column
            if self._column == 0:
                self._pages.append([text(shortened(self.title, self.width, 11, bold=True), MARGIN, 44, 11, bold=True)])
                self._top = MARGIN + 16
            self._y = self._top

    def pages(self) -> list[Page]:
        width, height, count = self.page_width, self.page_height, len(self._pages)
        paper = tag("rect", width=width, height=height, fill="#fff")
        feet = [f"Tabletopo · page {number + 1} of {count}" if count > 1 else "Tabletopo" for number in range(count)]
        return [
            Page(self.title, width, height, paper + "".join(page) + text(foot, MARGIN, height - 20, 6.5))
            for page, foot in zip(self._pages, feet, strict=True)
        ]


def _qr_code(url: str) -> str:
    rows = [list(row) for row in segno.make_qr(url, error="l", encoding="utf-8").matrix_iter(border=4)]
    bars = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            bars += [f"M{x},{y}h{length}v1h-{length}z"] if dark else []
            x += length
    return placed(tag("path", d="".join(bars), shape_rendering="crispEdges"), 0, 0, QR_SIDE / len(rows))
