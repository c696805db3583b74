"""Markdown: pipe tables, among them those of Obsidian's Dice Roller."""

import re
from contextlib import suppress
from itertools import pairwise

from markdown_it.rules_block.table import escapedSplit

from tabletopo.dice.notation import parse
from tabletopo.faults import Refusal
from tabletopo.formats.tables.found import Found, Link
from tabletopo.formats.tables.grids import Line, read_grid
from tabletopo.formats.tables.markup import from_markdown
from tabletopo.formats.tables.pasted import read_pasted

_LINK = re.compile(r"`dice: ?\[\[([^\]`]{1,200})\]\][^`]{0,80}`")


def _is_rule(line: str) -> bool:
    return "|" in line and "-" in line and not line.strip("|:- \t")


def has_pipe_table(text: str) -> bool:
    return any(_is_rule(line.lstrip("> ")) for line in text.split("\n"))


def _prose(text: str) -> list[str]:
    """The lines, with front matter and code blocks blanked."""
    lines = [line.lstrip("> \t").rstrip() for line in text.split("\n")]
    first = next((at for at, line in enumerate(lines) if line), 0)
    fence = None
    for at, line in enumerate(lines):
        if fence:
            fence, lines[at] = None if line.startswith(fence) else fence, ""
        elif line.startswith(("```", "~~~")) or (at == first and line == "---" and "---" in lines[at + 1 :]):
            fence, lines[at] = line[:3], ""
    return lines


def read_markdown(text: str) -> list[Found]:
    lines = _prose(text)
    filled = [at for at, line in enumerate(lines) if line]
    starts = {at for at, below in pairwise(filled) if "|" in lines[at] and _is_rule(lines[below])}
    blocks: list[tuple[str, list[tuple[int, str]], list[str]]] = []
    heading, inside = "", False
    for at in filled:
        line = lines[at]
        if at in starts:
            blocks.append((heading, [], []))
        if inside := at in starts or (inside and "|" in line):
            blocks[-1][1].extend([] if _is_rule(line) else [(at + 1, line)])
            lines[at] = ""
        elif blocks and re.fullmatch(r"\^[\w-]+", line):
            blocks[-1][2].append(line[1:])
        elif (marks := re.match(r"#{1,6} ", line)) and not (":" in line and heading):
            heading = from_markdown(line[marks.end() :])
    tables = [found for block in blocks for found in _pipe_tables(*block)]
    listed = read_pasted("\n".join(lines))
    tables += [found for found in listed if not blocks or _spans_its_dice(found)]
    return sorted(tables, key=lambda found: found.line)


def _pipe_tables(heading: str, rows: list[tuple[int, str]], keys: list[str]) -> list[Found]:
    grid: list[Line] = []
    links: dict[str, list[Link]] = {}
    for number, line in rows:
        links[f"row {number}"] = [Link(target, target.rpartition("^")[2]) for target in _LINK.findall(line)]
        cells = escapedSplit(_LINK.sub(r"\1", line))[line.startswith("|") :]
        grid.append((number, [from_markdown(cell) for cell in cells]))
    tables = list(read_grid(grid, heading, headed=True))
    for found in tables:
        found.keys = keys
        for row in found.rows:
            row.links = links.get(row.where, [])
    return tables


def _spans_its_dice(found: Found) -> bool:
    """Beside pipe tables, a numbered list is a table only if it names dice and runs from their least to their most."""
    ends = found.closed_ends()
    with suppress(Refusal):
        return bool(found.dice and ends and parse(found.dice).bounds == (min(ends), max(ends)))
    return False
