"""Small files that would be costly to read: each is read correctly, or refused with its limit named."""

import io
import zipfile

import pytest

from tabletopo.faults import Refusal
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.tablefiles.importing import import_tables, import_work
from tabletopo.tablefiles.markup import from_html
from tests.boards import CATALOGUE
from tests.worst_files import SMALL_TABLE, WORST_FILES, foundry_file, numbered, raw_workbook, sheet_row


def read(content):
    return import_tables(content, CATALOGUE, DEFAULT_LIMITS)


def names(content):
    (table,) = read(content).tables
    return [entry.name for entry in table.entries]


def recompressed(content, method):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file, "w", method) as copy:
        for path in source.namelist():
            copy.writestr(path, source.read(path))
    return file.getvalue()


REFUSED = {
    'XML elements in a workbook, with those of "xl/styles.xml"': WORST_FILES["xlsx: too many empty styles"],
    'those of "xl/sharedStrings.xml"': lambda: raw_workbook(strings="<si/>" * 1_100_000),
    'those of "xl/workbook.xml"': lambda: raw_workbook(names="<a/>" * 1_100_000),
    'those of "xl/worksheets/sheet1.xml"': lambda: raw_workbook("<row>" + "<c/>" * 1_100_000 + "</row>"),
    "sheets: 101": lambda: raw_workbook(sheets=101),
    "bytes once unzipped": lambda: raw_workbook(after_rows="<a>" + "x" * 400_000 + "</a>", sheets=30),
    "rows in a workbook: 1,048,576": lambda: raw_workbook(SMALL_TABLE + '<row r="1048576"/>'),
    "levels of XML": lambda: raw_workbook(styles="<a>" * 100),
    "bytes in one XML element": lambda: raw_workbook(styles="<xf " + numbered('a{}="" ', 80_000) + "/>"),
    "parts in a workbook": lambda: raw_workbook(parts={str(number): "" for number in range(5_000)}),
    "not a sound .xlsx": lambda: raw_workbook(prolog='<!DOCTYPE a [<!ENTITY b "c">]>'),
    "Save it again as .xlsx": lambda: recompressed(raw_workbook(), zipfile.ZIP_BZIP2),
    "characters in a file's results": WORST_FILES["xlsx: one long string in every row"],
    "Too many characters in a file": WORST_FILES["csv: a long label on every row"],
    "the limit is 8,000,000": WORST_FILES["foundry: one long row under many"],
    "signs of Markdown": lambda: ("|d6|Result|\n|-|-|\n" + ("|1|" + "[" * 50_000 + "|\n") * 5).encode(),
    "cells on one line": lambda: b"1," * 200_000 + b"\n" + b"a," * 200_000,
    "rows in a file: 300,000": lambda: b"1 a   " * 300_000,
    "weights need a die of more than 10,000 sides": WORST_FILES["csv: unlike fractions"],
    "Every weight is 0": lambda: b"Name,Weight\nAxe,0\nBow,0",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_past_a_limit_is_refused_for_that_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause]())


def test_a_workbook_may_have_as_many_styles_as_excel_allows():
    assert names(raw_workbook(styles='<xf numFmtId="0" fontId="0"/>' * 65_490)) == ["Axe", "Bow"]


def test_a_cell_gives_its_saved_value_without_its_formula_or_pronunciation():
    rows = (
        sheet_row("d2", "Result")
        + '<row r="7"><c r="A7"><v>1.0</v></c><c r="B7" t="s"><v>1</v></c></row>'
        + '<row><c><f>1+1</f><v>2</v></c><c t="inlineStr"><is><t>Bow</t></is></c></row>'
    )
    strings = "<si/><si><r><t>War</t></r><r><t> axe</t></r><rPh><t>ono</t></rPh></si>"
    assert names(raw_workbook(rows, strings=strings)) == ["War axe", "Bow"]


def test_the_tables_of_a_file_share_a_limit_on_the_work_of_their_odds():
    # The odds of each are within the limit for one table. A table of rerolls alone is left out after they are counted.
    results = [{"text": "Roll again", "range": [1, 9_999]}]
    costly = [{"formula": f"100d{sides}", "results": results} for sides in range(100, 110)]
    imported = read(foundry_file({"formula": "1d2", "results": [{"text": "Axe", "range": [1, 2]}]}, *costly))
    assert imported.warnings[-1].message.endswith("The odds of this file's tables would take too long to work out.")


def test_tags_that_are_never_closed_stay_as_text():
    assert from_html("<p>Axe</p>\n<b>Bow</b> &amp; " + "<a " * 30) == "Axe\nBow & " + " ".join(["<a"] * 30)


def test_a_workbook_is_priced_by_what_it_unzips_to():
    workbook = raw_workbook(sheet_row(1, "Axe") * 10_000)
    text = b"1,Axe\n" * 10_000
    assert len(workbook) < len(text) / 10
    assert import_work(text) / 3 < import_work(workbook) < import_work(text) * 3


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 damaged", b"\n" * 2_000_000], ids=["empty", "damaged", "lines"])
def test_any_file_has_a_price_that_a_request_can_pay(content):
    assert 0 < import_work(content) < DEFAULT_LIMITS.max_work
