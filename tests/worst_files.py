"""The costliest files to import, each within the limit on a body. `WORST_FILES` has a builder for each kind."""

import io
import json
import zipfile

BODY = 2_000_000
SHEET_TYPE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"
CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
NAMESPACES = (
    'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
)


def sheet_row(*texts):
    cells = "".join(f'<c t="str"><v>{text}</v></c>' for text in texts)
    return f"<row>{cells}</row>"


SMALL_TABLE = sheet_row("d2", "Result") + sheet_row(1, "Axe") + sheet_row(2, "Bow")


def raw_workbook(rows=SMALL_TABLE, *, styles="", strings="", names="", after_rows="", sheets=1, prolog="", parts=None):
    """A workbook from the XML of its parts. All its sheets share one part."""
    listed = "".join(f'<sheet name="Sheet{number}" sheetId="{number}" r:id="a"/>' for number in range(1, sheets + 1))
    contents = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{CONTENT_TYPE}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{CONTENT_TYPE}.sharedStrings+xml"/></Types>',
        "xl/workbook.xml": f"<workbook {NAMESPACES}><sheets>{listed}</sheets>"
        f"<definedNames>{names}</definedNames></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>"
        f'<Relationship Id="a" Type="{SHEET_TYPE}" Target="worksheets/sheet1.xml"/></Relationships>',
        "xl/styles.xml": f"<styleSheet {NAMESPACES}><cellXfs>{styles}</cellXfs></styleSheet>",
        "xl/sharedStrings.xml": f"<sst {NAMESPACES}>{strings}</sst>",
        "xl/worksheets/sheet1.xml": f'{prolog}<worksheet {NAMESPACES}><dimension ref="A1:XFD1048576"/>'
        f"<sheetData>{rows}</sheetData>{after_rows}</worksheet>",
        **(parts or {}),
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, xml in contents.items():
            archive.writestr(path, xml)
    return file.getvalue()


def numbered(line, count):
    return "".join(line.format(number) for number in range(1, count + 1))


def filled(head, line):
    """A head, then one line as often as a body has room for."""
    return (head + line * ((BODY - len(head)) // len(line))).encode()


def foundry_file(*tables):
    documents = [{"name": f"T{index}", "_id": f"T{index}", **table} for index, table in enumerate(tables)]
    return json.dumps(documents, separators=(",", ":")).encode()


def full_workbook():
    rows = "".join(sheet_row(number, "Axe") for number in range(1, 9_991))
    return raw_workbook((sheet_row("d9990", "Result") + rows) * 10)


def one_long_row_under_many():
    results = [{"text": "x", "range": [number, number]} for number in range(1, 10_000)]
    return foundry_file({"formula": "1d10000", "results": [{"text": "y " * 700_000, "range": [1, 10_000]}, *results]})


def tables_that_all_refer_to_each_other():
    results = [{"type": 1, "text": f"T{index}", "range": [index + 1, index + 1]} for index in range(200)]
    return foundry_file(*[{"formula": "1d200", "results": results}] * 200)


def costly_dice():
    result = {"text": "x", "range": [1, 2]}
    return foundry_file(*({"formula": f"d{1_500 + index}+d1500", "results": [result]} for index in range(200)))


def halves_side_by_side():
    rows = (f"{row},Axe,{row + 2_500},Bow,{row + 5_000},Club,{row + 7_500},Dart\n" for row in range(1, 2_501))
    return "d10000,Result," * 4 + "\n" + "".join(rows)


def full_pack():
    entries = numbered("  - {{roll: {}, name: Axe}}\n", 9_990)
    tables = [f"- id: t{index}\n  name: T\n  dice: d9990\n  entries:\n{entries}" for index in range(6)]
    return ("id: big\nname: Big\ntables:\n" + "".join(tables)).encode()


PIPE_HEADER = "|d6|Result|\n|-|-|\n"

WORST_FILES = {
    "xlsx: 100,000 rows": full_workbook,
    "xlsx: empty styles": lambda: raw_workbook(styles="<xf/>" * 990_000),
    "xlsx: too many empty styles": lambda: raw_workbook(styles="<xf/>" * 1_600_000),
    "xlsx: empty shared strings": lambda: raw_workbook(strings="<si/>" * 990_000),
    "xlsx: empty cells": lambda: raw_workbook(SMALL_TABLE + "<row>" + "<c/>" * 990_000 + "</row>"),
    "xlsx: defined names": lambda: raw_workbook(names='<definedName name="a">Sheet1!A1</definedName>' * 180_000),
    "xlsx: merged cells": lambda: raw_workbook(after_rows='<mergeCell ref="A1:XFD1048576"/>' * 250_000),
    "xlsx: cells far to the right": lambda: raw_workbook('<row><c><v>1</v></c><c r="BH1"><v>1</v></c></row>' * 99_000),
    "xlsx: one long string in every row": lambda: raw_workbook(
        '<row><c t="s"><v>0</v></c></row>' * 99_000, strings=f"<si><t>{'ab ' * 6_000}</t></si>"
    ),
    "csv: 60,000 rows": lambda: (("d9990,Result\n" + numbered("{},A rusty axe of some worth\n", 9_990)) * 6).encode(),
    "csv: a million cells": lambda: (("d5500,Result\n" + numbered("{}" + ",a" * 59 + "\n", 5_500)) * 3).encode(),
    "csv: repeated headers": lambda: numbered("d6,Result\n{},Axe\n", 29_000).encode(),
    "csv: a wide row above many titles": lambda: (
        numbered("{},Axe\n", 300) + "Name" + ",a" * 190_000 + "\n" + "Name\n" * 50_000 + "1,Axe\n"
    ).encode(),
    "csv: a long label on every row": lambda: (f"d9990,Name,{'x' * 19_000}\n" + numbered("{},a,b\n", 9_990)).encode(),
    "csv: rolls along the top": lambda: ("1," * 199_000 + "\n" + "a," * 199_000).encode(),
    "csv: unlike fractions": lambda: ("Name,Weight\n" + numbered("Axe,1/9{:05}\n", 9_990)).encode(),
    "csv: unclosed tags": lambda: filled("d6,Result\n", "1,<b>" + "<a " * 19_000 + "\n"),
    "csv: halves side by side": lambda: (halves_side_by_side() * 5).encode(),
    "csv: a roll column for each of 20 regions": lambda: (
        "d3000," * 20 + "Result\n" + numbered("{0}," * 20 + "Axe\n", 3_000)
    ).encode(),
    "csv: lists of rolls": lambda: (
        (
            "d10000;Result\n"
            + "".join(",".join(map(str, range(first, 10_001, 500))) + ";Axe\n" for first in range(1, 501))
        ).encode()
        * 6
    ),
    "csv: a note under every row": lambda: ("d9990,Result\n" + numbered("{},Axe\nA note\n", 9_990)).encode() * 3,
    "csv: a list under many titles": lambda: ("Title\n" * 50_000 + "Axe,old\n" * 9_000).encode(),
    "html: 60,000 rows": lambda: (
        ("<table><tr><th>d9990<th>Result" + numbered("<tr><td>{}<td>A rusty axe", 9_990) + "</table>") * 6
    ).encode(),
    "html: merged cells": lambda: filled("<table>", '<tr><td colspan="999" rowspan="999">Axe'),
    "html: empty cells": lambda: filled("<table><tr>", "<td>"),
    "html: unclosed tags": lambda: filled("<table>", "<a "),
    "markdown: many short lists": lambda: (PIPE_HEADER + "|1-6|Axe|\n" + "# A\n- *a*\n- *b*\n" * 19_000).encode(),
    "markdown: embeds": lambda: filled("# A\n", "- " + "![[a `dice: [" * 4_000 + "\n"),
    "markdown: 60,000 rows": lambda: (
        ("|d9990|Result|\n|-|-|\n" + numbered("|{}|A *rusty* axe of worth|\n", 9_990)) * 6
    ).encode(),
    "markdown: brackets": lambda: (PIPE_HEADER + ("|1|" + "![" * 28_000 + "|\n") * 7).encode(),
    "markdown: unclosed comments": lambda: filled(PIPE_HEADER, "|1|" + "<!-- a b c " * 5_000 + "|\n"),
    "markdown: punctuation": lambda: filled(PIPE_HEADER, "|1|*" + "!" * 59_000 + "|\n"),
    "text: 60,000 rows": lambda: (("d9990 Loot\n" + numbered("{} Axe: It is old and rusty\n", 9_990)) * 6).encode(),
    "text: rows side by side": lambda: b"1 a   " * 199_000,
    "text: rolls within lines": lambda: (("d9990 Loot\n" + numbered("{} Axe ", 9_990) + "\n") * 6).encode(),
    "text: one long word": lambda: filled("1 Axe\n2 ", "_a"),
    "text: spaces": lambda: filled("1 Axe\n2 Bow", " ") + b"x",
    "text: brackets in headings": lambda: filled("", "Loot: " + "(" * 1_990 + "\n1 Axe\n"),
    "roll20: 60,000 rows": lambda: "".join(
        f"!import-table-item --{index % 6} --Axe --1\n" for index in range(59_000)
    ).encode(),
    "foundry: one long row under many": one_long_row_under_many,
    "foundry: tables that all refer to each other": tables_that_all_refer_to_each_other,
    "foundry: comments": lambda: filled('{"results":[]', "/* , "),
    "foundry: yaml": lambda: (
        ("- formula: 1d9000\n  results:\n" + numbered("  - {{text: Axe, range: [{0}, {0}]}}\n", 9_000)) * 5
    ).encode(),
    "foundry: costly dice": costly_dice,
    "pack: 60,000 entries": full_pack,
}
