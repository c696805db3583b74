"""Checking a pack, and making one from a file of tables."""

import binascii
from base64 import b64decode
from typing import Annotated

from pydantic import StringConstraints

from tabletopo.faults import Fault, Refusal, refusal
from tabletopo.formats.tables.detecting import ImportFormat
from tabletopo.formats.tables.importing import ImportedPack, import_tables
from tabletopo.model import Model
from tabletopo.operations.context import COSTLY, Context
from tabletopo.operations.operation import WORK_PER_PACK_CHARACTER, Job, operation
from tabletopo.packs.document import read_yaml_or_json
from tabletopo.packs.inline import PackText, Versioned
from tabletopo.packs.pack import Pack
from tabletopo.packs.resolving import read_pack, resolve

Short = Annotated[str, StringConstraints(max_length=255)]


class CheckPackRequest(Versioned):
    """A pack to check."""

    pack: PackText
    """Its YAML text or, in a JSON body, the same as an object."""


class PackReport(Model):
    """Whether a pack can be used."""

    valid: bool
    """Whether it has no fault."""
    faults: list[Fault]
    """Every fault, with its line or entry."""
    pack: Pack | None
    """What it declares, if it is valid."""


class ImportOptions(Model):
    filename: Short | None = None
    """The file's name, which names a table that has no title."""
    format: ImportFormat | None = None
    """What the file is. Left out, it is told from the content."""
    dice: Short | None = None
    """The dice of its tables, in place of any that it names."""


class ImportRequest(ImportOptions):
    text: str | None = None
    """The file, if it is text."""
    base64: str | None = None
    """In place of `text`: the file's bytes in Base64."""

    def content(self) -> bytes:
        if (self.text is None) == (self.base64 is None):
            raise refusal("invalid", "Give the file either as text or as base64.", where="text")
        try:
            return (
                b64decode(self.base64 or "", validate=True) if self.text is None else self.text.encode(errors="replace")
            )
        except (binascii.Error, ValueError):
            raise refusal("invalid", "This is not Base64.", where="base64") from None


@operation("checkPack")
def check_pack(context: Context, request: CheckPackRequest) -> Job[PackReport]:
    """Find every fault in a pack of your own."""
    base, limits = context.service.library.catalogue(request.pack_version), context.settings

    def run() -> PackReport:
        try:
            source = read_pack(read_yaml_or_json(request.pack, "pack", limits))
            return PackReport(valid=True, faults=[], pack=resolve([source], limits, base).packs[source.spec.id])
        except Refusal as refused:
            return PackReport(valid=False, faults=refused.faults, pack=None)

    return Job(COSTLY, run, heavy=True)


@operation("importTables")
def imports(context: Context, request: ImportRequest) -> Job[ImportedPack]:
    """Read the roll tables in a Foundry, Markdown, CSV, Excel, Roll20 or plain text file, and give them as a pack."""
    content, base = request.content(), context.service.library.catalogue()

    def run() -> ImportedPack:
        name = request.filename or ""
        return import_tables(content, base, context.settings, filename=name, format=request.format, dice=request.dice)

    return Job(100_000 + 2 * WORK_PER_PACK_CHARACTER * len(content), run, heavy=True)
