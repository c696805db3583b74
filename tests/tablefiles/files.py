"""Writing a table in each format, and importing it."""

import csv
import io
from html import escape

import openpyxl

from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.tablefiles.corrections import Corrections
from tabletopo.tablefiles.importing import import_tables
from tests.boards import CATALOGUE


def read(content, *, filename="", format=None, preview=False, **corrections):
    data = content.encode() if isinstance(content, str) else content
    options = {"filename": filename, "format": format, "preview": preview}
    return import_tables(data, CATALOGUE, DEFAULT_LIMITS, corrections=Corrections(**corrections), **options)


def rows(table):
    return [(entry.min, entry.max, entry.name) for entry in table.entries]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet in sheets:
        page = book.create_sheet()
        for row in sheet:
            page.append(row)
    book.save(file)
    return file.getvalue()


def delimited(grid, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(grid)
    return file.getvalue()


def markdown(grid):
    width = max(map(len, grid))
    lines = ["| " + " | ".join([*row, *[""] * (width - len(row))]) + " |" for row in grid]
    return "\n".join([lines[0], "|---" * width + "|", *lines[1:]])


def html(grid):
    lines = ["<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in grid]
    return "<table>\n" + "\n".join(lines) + "\n</table>"


WRITERS = {
    "csv": lambda grid: delimited(grid, ","),
    "semicolons": lambda grid: delimited(grid, ";"),
    "tsv": lambda grid: delimited(grid, "\t"),
    "markdown": markdown,
    "html": html,
    "xlsx": workbook,
}
