"""A printed sheet: a heading with a QR code, notes and a figure across the page, and then lists in columns.

Lengths are in points.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import NamedTuple

from tabletopo.maps.lettering import shortened, wrapped
from tabletopo.maps.paper import SIZES, Paper
from tabletopo.maps.sheets.columns import GUTTER, Block, Section, Setting, blocks_of, column_width, into_columns, joined
from tabletopo.maps.sheets.qr import can_be_scanned, qr_code
from tabletopo.maps.svg import WHITE, Page, placed, tag, text

MARGIN = 30
NOTE_SIZE = 8
_EVENT_NAME_SIZE = 10
_TITLE_SIZE = 17
_SUBTITLE_SIZE = 9.5
_LINE_HEIGHT = 1.3
"""In multiples of a note's size."""
_GAP_AFTER_NOTE = 2
_ONE_COLUMN = Setting(NOTE_SIZE, columns=1)

_RUNNING_TITLE_SIZE = 11
_RUNNING_TITLE_HEIGHT = 16
_FOOTER_SIZE = 5.5
_FOOTER_ABOVE_EDGE = 18
_MOST_LINK_LINES = 4

_QR_SIDE = 96
_QR_OVERHANG = 8
"""A code's blank border may reach into the margins."""
_NO_CODE_SIZE = 6
_NO_ADDRESS = (
    "No QR code: phones need an address for the service. "
    "Open its page by one that they can reach, give a base URL, or set TABLETOPO_PUBLIC_URL."
)


@dataclass(frozen=True)
class Heading:
    title: str
    event_name: str = ""
    remark: str = ""
    """Such as a round's name and time."""
    notices: tuple[str, ...] = ()
    """What must be read before all else."""


class Address(NamedTuple):
    """Where the page is that a sheet's QR code opens."""

    origin: str | None
    page_link: str | None
    """A relative URL."""

    @property
    def url(self) -> str:
        return f"{self.origin or ''}{self.page_link}" if self.page_link else ""

    @property
    def has_code(self) -> bool:
        return bool(self.origin and self.page_link and can_be_scanned(self.url))

    @property
    def warnings(self) -> tuple[str, ...]:
        """Why there is no code, if there is none."""
        if not self.origin:
            return (_NO_ADDRESS,)
        return () if self.has_code else ("No QR code: no link can hold this board, and it has not been saved.",)


class Sheet:
    def __init__(self, paper: Paper, heading: Heading, subtitle: str, address: Address | None = None) -> None:
        """With an `address` it has a QR code, or says why not."""
        self._page_width, self._page_height = SIZES[paper]
        self.width = self._page_width - 2 * MARGIN
        self._title = heading.title
        self._marks: list[str] = []
        self._top: float = MARGIN
        self._bottom = self._page_height - MARGIN
        """Between these two, the first page is still blank."""
        self._note_width = self.width
        self._code_bottom = 0
        if address:
            self._add_code(address)
            self._add_link(address.url)
        self.note(heading.event_name, _EVENT_NAME_SIZE, most_lines=1)
        self.note(heading.title, _TITLE_SIZE, bold=True, most_lines=1)
        self.note(heading.remark, _SUBTITLE_SIZE, bold=True, most_lines=1)
        self.note(subtitle, _SUBTITLE_SIZE, most_lines=2)
        for notice in heading.notices:
            self.note(notice, bold=True, most_lines=3)

    @property
    def room(self) -> float:
        """The height that is left on the first page."""
        return self._bottom - max(self._top, self._code_bottom)

    def note(self, words: str, size: float = NOTE_SIZE, *, bold: bool = False, most_lines: int = 8) -> None:
        lines = wrapped(words, self._note_width, size, most_lines, bold=bold)
        for line in lines:
            self._marks.append(text(line, MARGIN, self._top + size, size, bold=bold))
            self._top += size * _LINE_HEIGHT
        if lines:
            self._top += _GAP_AFTER_NOTE

    def skip(self, height: float) -> None:
        self._top += height

    def figure(self, markup: str, height: float) -> None:
        """A drawing as wide as the page."""
        top = self._bottom - self.room
        self._marks.append(placed(markup, MARGIN, top))
        self._top = top + height

    def blocks(self, section: Section, setting: Setting) -> list[Block]:
        return blocks_of(section, column_width(self.width, setting), setting.size)

    def fits(self, blocks: Sequence[Block], setting: Setting, height: float) -> bool:
        """Whether they go into one page's columns, if those are so high."""
        return len(self._columns(blocks, setting, height)) <= setting.columns

    def pages(self, blocks: Sequence[Block] = (), setting: Setting = _ONE_COLUMN) -> list[Page]:
        """The whole sheet. What its first page has no room for goes on to further ones."""
        columns = self._columns(blocks, setting, self.room)
        by_page = [columns[first : first + setting.columns] for first in range(0, len(columns), setting.columns)]
        title = shortened(self._title, self.width, _RUNNING_TITLE_SIZE, bold=True)
        running_title = text(title, MARGIN, MARGIN + _RUNNING_TITLE_SIZE, _RUNNING_TITLE_SIZE, bold=True)
        pages = []
        for number, on_page in enumerate(by_page, start=1):
            marks = [tag("rect", width=self._page_width, height=self._page_height, fill=WHITE)]
            marks += self._marks if number == 1 else [running_title]
            top = self._bottom - self.room if number == 1 else MARGIN + _RUNNING_TITLE_HEIGHT
            for place, column in enumerate(on_page):
                left = MARGIN + place * (column_width(self.width, setting) + GUTTER)
                marks.append(placed(joined(column).markup, left, top))
            credit = f"Tabletopo · page {number} of {len(by_page)}" if len(by_page) > 1 else "Tabletopo"
            marks.append(text(credit, MARGIN, self._page_height - _FOOTER_ABOVE_EDGE, _FOOTER_SIZE))
            pages.append(Page(self._title, self._page_width, self._page_height, "".join(marks)))
        return pages

    def _columns(self, blocks: Sequence[Block], setting: Setting, first_height: float) -> list[list[Block]]:
        later_height = self._page_height - 2 * MARGIN - _RUNNING_TITLE_HEIGHT
        return into_columns(blocks, chain(repeat(first_height, setting.columns), repeat(later_height)))

    def _add_code(self, address: Address) -> None:
        left = self._page_width - MARGIN - _QR_SIDE + _QR_OVERHANG
        top = MARGIN - _QR_OVERHANG
        self._note_width -= _QR_SIDE
        if address.has_code:
            self._marks.append(placed(qr_code(address.url, _QR_SIDE), left, top))
            self._code_bottom = top + _QR_SIDE - _QR_OVERHANG // 2
            return
        for number, line in enumerate(wrapped(address.warnings[0], _QR_SIDE - _QR_OVERHANG, _NO_CODE_SIZE), start=1):
            self._marks.append(text(line, left, MARGIN + number * _LINE_HEIGHT * _NO_CODE_SIZE, _NO_CODE_SIZE))

    def _add_link(self, url: str) -> None:
        """At the foot, and only if it is whole."""
        lines = wrapped(url, self.width, _FOOTER_SIZE, _MOST_LINK_LINES + 1)
        if len(lines) > _MOST_LINK_LINES:
            return
        baseline = self._page_height - _FOOTER_ABOVE_EDGE
        for line in reversed(lines):
            baseline -= _LINE_HEIGHT * _FOOTER_SIZE
            self._marks.append(text(line, MARGIN, baseline, _FOOTER_SIZE))
        self._bottom = min(self._bottom, baseline - _LINE_HEIGHT * _FOOTER_SIZE)
