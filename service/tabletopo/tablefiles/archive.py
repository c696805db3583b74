"""The zipped XML parts of a workbook, read as streams and within limits."""

import io
import posixpath
import re
import zipfile
from xml.parsers import expat

from tabletopo.faults import quoted, refuse_over

ZIP_MARK = b"PK\x03\x04"
MOST_PARTS = 5_000
MOST_UNZIPPED_BYTES = 8 * 1024 * 1024
MOST_ELEMENTS = 1_000_000
"""In the parts that are read. Cells as Excel writes them reach the limit on bytes first."""
MOST_NESTING = 64
LONGEST_TAG = 500_000
"""Bytes from one `<` to the next. A parser holds all of a tag's attributes at once."""

_DIRECTORY_ENTRY_MARK = b"PK\x01\x02"
_OVERLONG_TAG = re.compile(b"<[^<]{%d,}" % LONGEST_TAG)

Attributes = dict[str, str]


class PartReader:
    """Takes what it needs from the elements of a part as they stream by. Names come without their prefixes."""

    def start(self, name: str, parent: str, attributes: Attributes) -> None:
        """An element opens."""

    def text(self, text: str, name: str, parent: str) -> None:
        """Some of the text of the element `name`."""

    def end(self, name: str) -> None:
        """An element closes."""


def open_zip(content: bytes) -> zipfile.ZipFile:
    """Reads only the directory. Refuses an archive that has too many parts, or that would unzip to too much."""
    refuse_over(content.count(_DIRECTORY_ENTRY_MARK), MOST_PARTS, "parts in a workbook")
    archive = zipfile.ZipFile(io.BytesIO(content))
    refuse_over(sum(part.file_size for part in archive.infolist()), MOST_UNZIPPED_BYTES, "bytes once unzipped")
    return archive


class Archive:
    """A part that is read twice counts twice against the limits."""

    def __init__(self, content: bytes) -> None:
        self._zip = open_zip(content)
        self.paths = set(self._zip.namelist())
        self._bytes_read = 0
        self._elements_read = 0

    def read(self, path: str, reader: PartReader) -> None:
        xml = self._unzipped(path)
        self._elements_read += xml.count(b"<") - xml.count(b"</")
        refuse_over(self._elements_read, MOST_ELEMENTS, f"XML elements in a workbook, with those of {quoted(path)}")
        if overlong := _OVERLONG_TAG.search(xml):
            refuse_over(len(overlong[0]), LONGEST_TAG, f"bytes in one XML element of {quoted(path)}")
        _parse(xml, reader)

    def _unzipped(self, path: str) -> bytes:
        part = self._zip.getinfo(path)
        # The other methods, which no workbook may use, cannot be stopped at the size that the directory states.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(f"{path} is neither stored nor deflated")
        self._bytes_read += part.file_size
        refuse_over(self._bytes_read, MOST_UNZIPPED_BYTES, "bytes once unzipped")
        with self._zip.open(part) as stream:
            return stream.read(part.file_size)


def resolve_path(target: str, source: str) -> str:
    """The path in the archive that the part `source` means by `target`."""
    absolute = posixpath.join("/", posixpath.dirname(source), target)
    return posixpath.normpath(absolute).lstrip("/")


def _parse(xml: bytes, reader: PartReader) -> None:
    open_elements = ["", ""]

    def start(prefixed_name: str, attributes: Attributes) -> None:
        name = prefixed_name.rpartition(":")[2]
        reader.start(name, open_elements[-1], attributes)
        open_elements.append(name)
        if len(open_elements) > MOST_NESTING:
            refuse_over(len(open_elements), MOST_NESTING, "levels of XML in a workbook")

    def refuse_doctype(*declaration: object) -> None:
        raise expat.ExpatError("a document type could declare entities that expand without end")

    # Namespaces are not resolved: a long one would be copied into the name of every element.
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda text: reader.text(text, open_elements[-1], open_elements[-2])
    parser.EndElementHandler = lambda _: reader.end(open_elements.pop())
    parser.Parse(xml, True)
