"""Lists that flow down the columns of a sheet. Lengths are in points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tabletopo.maps.lettering import text_width, wrapped
from tabletopo.maps.svg import BLACK, placed, stroke, text

GUTTER = 16
MOST_LINES = 8
"""In a heading or in one phrase."""
MOST_LINES_KEPT_TOGETHER = 12
_RULE_WIDTH = 0.6
# In multiples of the type's size.
_LINE_HEIGHT = 1.25
_GAP_AFTER_ENTRY = 0.3
_MARKER_SIDE = 1.5
_MARKER_DROP = 0.4
_INDENT = 2.1
_SECTION_SIZE = 1.15
_SECTION_BASELINE = 1.7
_SECTION_RULE = 2.1
_SECTION_HEIGHT = 2.4


class Setting(NamedTuple):
    size: float
    """Of the type."""
    columns: int


@dataclass(frozen=True)
class Entry:
    heading: str = ""
    phrases: Sequence[str] = ()
    """They run on, and one is broken only if it is longer than a line."""
    marker: str = ""
    """Markup, `MARKER_UNITS` square, that stands in front."""
    is_list: bool = False
    """Whether each phrase begins a line."""


MARKER_UNITS = 12


@dataclass(frozen=True)
class Section:
    """One with no entries is not printed."""

    heading: str
    entries: Sequence[Entry]


class Block(NamedTuple):
    """What stays together in one column."""

    height: float
    markup: str


def column_width(width: float, setting: Setting) -> float:
    return (width - GUTTER * (setting.columns - 1)) / setting.columns


def blocks_of(section: Section, width: float, size: float) -> list[Block]:
    """For a column of this width. A short section stays together, and any heading with its first entry."""
    indent = _INDENT * size if any(entry.marker for entry in section.entries) else 0
    blocks = [block for entry in section.entries for block in _entry_blocks(entry, width, size, indent)]
    if not blocks:
        return []
    (words,) = wrapped(section.heading, width, _SECTION_SIZE * size, most_lines=1, bold=True)
    heading = text(words, 0, _SECTION_BASELINE * size, _SECTION_SIZE * size, bold=True)
    heading += stroke([(0, _SECTION_RULE * size), (width, _SECTION_RULE * size)], BLACK, _RULE_WIDTH)
    blocks.insert(0, Block(_SECTION_HEIGHT * size, heading))
    is_short = sum(block.height for block in blocks) <= MOST_LINES_KEPT_TOGETHER * _LINE_HEIGHT * size
    return [joined(blocks)] if is_short else [joined(blocks[:2]), *blocks[2:]]


def _entry_blocks(entry: Entry, width: float, size: float, indent: float) -> Iterator[Block]:
    width -= indent
    lines = [(line, True) for line in wrapped(entry.heading, width, size, MOST_LINES, bold=True)]
    lines += [(line, False) for line in _body_lines(entry, width, size)]
    for first in range(0, len(lines), MOST_LINES_KEPT_TOGETHER):
        together = lines[first : first + MOST_LINES_KEPT_TOGETHER]
        marks = []
        if entry.marker and first == 0:
            marks.append(placed(entry.marker, 0, _MARKER_DROP * size, _MARKER_SIDE * size / MARKER_UNITS))
        for number, (line, is_bold) in enumerate(together):
            marks.append(text(line, indent, (1 + number * _LINE_HEIGHT) * size, size, bold=is_bold))
        is_last = first + len(together) == len(lines)
        gap = _GAP_AFTER_ENTRY if is_last else 0
        yield Block((len(together) * _LINE_HEIGHT + gap) * size, "".join(marks))


def _body_lines(entry: Entry, width: float, size: float) -> list[str]:
    lines: list[str] = []
    for phrase in entry.phrases:
        if lines and not entry.is_list and text_width(f"{lines[-1]} {phrase}", size) <= width:
            lines[-1] += f" {phrase}"
        else:
            lines += wrapped(phrase, width, size, MOST_LINES)
    return lines


def joined(blocks: Sequence[Block]) -> Block:
    """Each below the last."""
    marks = []
    height = 0.0
    for block in blocks:
        marks.append(placed(block.markup, 0, height))
        height += block.height
    return Block(height, "".join(marks))


def into_columns(blocks: Sequence[Block], heights: Iterator[float]) -> list[list[Block]]:
    """Fill columns of these heights in turn. They must come to be taller than any block."""
    columns: list[list[Block]] = [[]]
    room = next(heights)
    for block in blocks:
        while block.height > room:
            columns.append([])
            room = next(heights)
        columns[-1].append(block)
        room -= block.height
    return columns
