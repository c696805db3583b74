"""Markdown: pipe tables, among them those of Obsidian's Dice Roller, and the lists and HTML tables between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Literal

from markdown_it.rules_block.table import escapedSplit

from tabletopo.faults import refuse_over
from tabletopo.tablefiles.cells import dice_in
from tabletopo.tablefiles.found import refuse_too_many_parts
from tabletopo.tablefiles.grid import Grid, GridRow, Part, Surroundings
from tabletopo.tablefiles.markup import BLOCK_ID, MOST_SIGNS, MarkupReader, count_signs, without_pipes_in_links
from tabletopo.tablefiles.pasted import read_lines
from tabletopo.tablefiles.preambles import is_header
from tabletopo.tablefiles.prose import BULLET
from tabletopo.tablefiles.rolls import is_run, may_be_first, spans_of
from tabletopo.tablefiles.splitting import split_grid
from tabletopo.tablefiles.stacking import with_halves_joined
from tabletopo.tablefiles.webpages import html_grids

_HEADING = re.compile(r"#{1,6} (.*)")
_LIST_ITEM = re.compile(rf"{BULLET}|\W{{0,2}}[0-9]")
_TITLE_LINE = re.compile(r"(\*\*|__)(?P<bold>[^*_]{1,80})\1:?|Table: (?P<caption>.{1,80})")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_FOOTNOTE = re.compile(r"\\\*|\*(?=[^* ][^*]*$)|[†‡¹²³]|\[\^\w+\]:|Notes?:")
_COMMENT = re.compile(r"^[ \t]*<!--(?:[^-<]|-(?!->)|<(?!!--))*+-->", re.MULTILINE)
_FENCE_OF_PLAIN_TEXT = re.compile(r"(?:```|~~~) ?(?:te?xt|plain)?")
_CODE_FENCES = ("```", "~~~")
_FRONT_MATTER_FENCE = "---"
_LINES_NEAR_A_TABLE = 3
_FEWEST_ITEMS_WORTH_A_WARNING = 3


@dataclass
class _Stretch:
    """A table, or the lines from a heading or a table to the next."""

    kind: Literal["pipes", "html", "prose"]
    headings: list[str]
    """Those that it stands under, nearest first."""
    lines: dict[int, str] = field(default_factory=dict)
    """By their numbers."""


def has_pipe_table(text: str) -> bool:
    return any(_is_line_of_dashes(line.lstrip("> ")) for line in text.split("\n"))


def read_markdown(text: str) -> list[Part]:
    """The tables and the lists, in the order in which they stand."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    lines = _lines_outside_fences(text)
    signs = sum(count_signs(line) for line in lines if "|" in line or _HEADING.match(line))
    refuse_over(signs, MOST_SIGNS, "signs of Markdown, such as * and [, in a file's tables and headings")
    # Tables have a reader of their own, so that the signs of prose do not count against them.
    in_tables = MarkupReader(is_markdown=True)
    in_prose = MarkupReader(is_markdown=True)
    stretches = _stretches(lines, in_tables)
    indents = [line[: len(line) - len(line.lstrip())] for line in text.split("\n")]
    indented = {index + 1: indents[index] + line for index, line in enumerate(lines)}
    if all(stretch.kind == "prose" for stretch in stretches):
        return read_lines(indented.items(), in_prose)
    parts: list[Part] = []
    for index, stretch in enumerate(stretches):
        if stretch.kind == "prose":
            parts += _lists(stretch, indented, in_prose)
        else:
            title = in_prose.words_of(_title_ending(stretches[index - 1]))
            footnotes = _footnotes_opening(stretches[index + 1], in_prose)
            for grid in _grids(stretch, in_tables):
                _add_surroundings(grid.surroundings, stretch, stretches[index - 1], stretches[index + 1])
                grid.name = title or grid.name
                grid.footnotes = footnotes
                parts += split_grid(grid)
        refuse_too_many_parts(len(parts))
    return with_halves_joined(parts)


def _is_line_of_dashes(line: str) -> bool:
    """Whether a line is like the `|---|:-:|` under a table's header."""
    return "|" in line and "-" in line and not line.strip("|:- \t")


def _lines_outside_fences(text: str) -> list[str]:
    """The lines without their quote marks, and with front matter and code blanked. Rows may be fenced as text."""
    lines = [line.lstrip("> \t").rstrip() for line in text.split("\n")]
    first_filled = next((index for index, line in enumerate(lines) if line), 0)
    open_fence = None
    is_plain_text = False
    for index, line in enumerate(lines):
        opens_front_matter = index == first_filled and line == _FRONT_MATTER_FENCE and line in lines[index + 1 :]
        if open_fence:
            if line.startswith(open_fence):
                open_fence = None
            if not (open_fence and is_plain_text) or "|" in line:
                lines[index] = ""
        elif opens_front_matter or line.startswith(_CODE_FENCES):
            lines[index] = ""
            open_fence = line[:3]
            is_plain_text = bool(_FENCE_OF_PLAIN_TEXT.fullmatch(line))
    return lines


def _stretches(lines: list[str], markup: MarkupReader) -> list[_Stretch]:
    """Prose, though it be empty, stands before and after each table."""
    filled = [index for index, line in enumerate(lines) if line]
    starts = {index for index, below in pairwise(filled) if "|" in lines[index] and _is_line_of_dashes(lines[below])}
    between_rows = _lines_before_a_row(lines, starts)
    headings: dict[int, str] = {}
    stretches = [_Stretch("prose", [])]
    has_body = False
    for index in filled:
        line = lines[index]
        current = stretches[-1]
        marked = _HEADING.match(line)
        has_ended = current.kind == "pipes" and (index in starts or ("|" not in line and index not in between_rows))
        if has_ended or (current.kind == "html" and "</table" in next(reversed(current.lines.values())).lower()):
            current = _Stretch("prose", current.headings)
            stretches.append(current)
        if current.kind == "prose" and (index in starts or line.lower().startswith("<table")):
            stretches.append(_Stretch("pipes" if index in starts else "html", current.headings))
        elif current.kind == "prose" and marked:
            level = line.index(" ")
            # Straight under a title, a heading such as "Source: the rulebook" is a detail of it.
            is_detail = headings and not has_body and level > max(headings) and ": " in line
            if not is_detail:
                headings = {above: words for above, words in headings.items() if above < level}
                headings[level] = markup.words_of(marked[1])
                stretches.append(_Stretch("prose", list(reversed(headings.values()))))
        stretches[-1].lines[index + 1] = line
        has_body = not marked
    return [*stretches, _Stretch("prose", [])]


def _lines_before_a_row(lines: list[str], starts: set[int]) -> set[int]:
    """Those from which a further row of pipes is reached with no blank line or heading between."""
    found = set()
    has_a_row_below = False
    for index in reversed(range(len(lines))):
        line = lines[index]
        if not line or index in starts or _HEADING.match(line):
            has_a_row_below = False
        elif line.startswith("|") or line.endswith("|"):
            has_a_row_below = True
        elif has_a_row_below:
            found.add(index)
    return found


def _title_ending(prose: _Stretch) -> str:
    """The title in the last lines above a table: one in bold, a caption, or one that is underlined."""
    *_, last_but_one, last = ["", "", *prose.lines.values()]
    if title := _TITLE_LINE.fullmatch(last):
        is_a_sentence = last.endswith(".**")
        if is_a_sentence or is_header(last.strip("*_:")):
            return ""
        return title["bold"] or title["caption"]
    is_underlined = _UNDERLINE.fullmatch(last) and max(prose.lines) - 1 in prose.lines
    return last_but_one if is_underlined and not _HEADING.match(last_but_one) else ""


def _footnotes_opening(prose: _Stretch, markup: MarkupReader) -> str:
    footnotes = takewhile(_FOOTNOTE.match, prose.lines.values())
    return "\n".join(markup.words_of(line) for line in footnotes)


def _grids(stretch: _Stretch, markup: MarkupReader) -> Iterator[Grid]:
    heading = stretch.headings[0] if stretch.headings else ""
    if stretch.kind == "html":
        for grid in html_grids("\n".join(stretch.lines.values())):
            grid.name = grid.name or heading
            yield grid
        return
    rows = []
    for number, line in stretch.lines.items():
        if not _is_line_of_dashes(line):
            cells = escapedSplit(without_pipes_in_links(line))
            if line.startswith("|"):
                del cells[0]
            rows.append(GridRow(number, [markup.words_of(cell.strip()) if cell else "" for cell in cells]))
    has_header = bool(rows) and any(rows[0].cells)
    yield Grid(heading, rows, starts_with_header=has_header, surroundings=Surroundings(links=markup.links))


def _add_surroundings(surroundings: Surroundings, table: _Stretch, before: _Stretch, after: _Stretch) -> None:
    above = list(reversed(before.lines.values()))[:_LINES_NEAR_A_TABLE]
    below = list(after.lines.values())
    surroundings.lines += [*table.headings[:1], *above, *table.headings[1:], *below[:1]]
    surroundings.keys += [line.removeprefix("^") for line in below[:_LINES_NEAR_A_TABLE] if BLOCK_ID.fullmatch(line)]


def _lists(stretch: _Stretch, indented: dict[int, str], markup: MarkupReader) -> Iterator[Part]:
    """Beside tables, a list is surely one only if it has a block id, or names dice and has rolls for them."""
    if sum(bool(_LIST_ITEM.match(line)) for line in stretch.lines.values()) < 2:
        return
    for part in read_lines([(number, indented[number]) for number in stretch.lines], markup):
        spans = spans_of(row.cell(0) for row in part.rows_as("entry"))
        names_dice = part.dice or any(dice_in(row.words) for row in part.rows_as("title", "header"))
        has_rolls = not spans or (is_run(spans) and may_be_first(spans[0]))
        part.is_doubtful = not part.surroundings.keys and not (names_dice and has_rolls)
        part.name = stretch.headings[0] if stretch.headings else ""
        if not part.is_doubtful or len(part.rows_as("entry")) >= _FEWEST_ITEMS_WORTH_A_WARNING:
            yield part
