"""Checking a pack, and making one from a file of tables."""

from functools import partial
from typing import Annotated

from pydantic import StringConstraints

from tabletopo.faults import Fault, Refusal
from tabletopo.jobs import COSTLY, Job
from tabletopo.model import Model
from tabletopo.operations.operation import Route, kept_as_catalogue, operation
from tabletopo.operations.resources import Resources, pack_work
from tabletopo.operations.uploads import Upload
from tabletopo.packs.document import read_yaml_or_json
from tabletopo.packs.inline import PackText, Versioned
from tabletopo.packs.pack import Pack
from tabletopo.packs.resolving import read_pack, resolve
from tabletopo.tablefiles.corrections import Corrections
from tabletopo.tablefiles.detecting import ImportFormat
from tabletopo.tablefiles.importing import ImportedPack, import_tables, import_work
from tabletopo.tablefiles.weights import DecimalMark

EXAMPLE_PACK = {
    "id": "club",
    "name": "Club tables",
    "tables": [
        {
            "id": "weather",
            "name": "Weather",
            "dice": "d6",
            "entries": [{"roll": "1-4", "name": "Clear"}, {"roll": "5-6", "name": "Fog"}],
        }
    ],
}

Short = Annotated[str, StringConstraints(max_length=255)]
Correction = Annotated[str, StringConstraints(max_length=4000)]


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
    dice: Correction | None = None
    """The dice of its tables, in place of any that it names. Like `columns`, `rows` and `layout`, it is for one of the
    answer's `parts` alone if it ends in `@` and that part's number, and `;` joins several: `2d6@1;d66@3`."""
    columns: Correction | None = None
    """What each column holds, from the left: `roll`, `min`, `max`, `weight`, `name`, `text`, `link` or `skip`, as in
    `skip,roll,name`. Further columns are text. Several of `roll` or of `name` give several tables."""
    rows: Correction | None = None
    """What some rows or lines are, by their numbers: `title`, `header`, `entry`, `more`, `note` or `skip`, as in
    `1:header,9:skip`."""
    layout: Correction | None = None
    """How the rolls stand: `down` a column, `across` a row, `inline` among the results, as `digits` in two columns, or
    on the edges of a `grid`, with the tens down its side or, if it is `flipped`, along its top."""
    decimal_mark: DecimalMark | None = None
    """Settles a weight such as `1,000`."""
    preview: bool = False
    """Whether to answer with the `parts` and an empty `pack`, and not refuse, if every table has a fault."""


class ImportRequest(Upload, ImportOptions):
    pass


@operation(
    "checkPack",
    "Packs",
    routes=(Route("POST", "/v1/packs/check", "checkPack"),),
    lifetime=kept_as_catalogue,
    example={"pack": EXAMPLE_PACK},
)
def check_pack(resources: Resources, request: CheckPackRequest) -> Job[PackReport]:
    """Find every fault in a pack of your own."""
    # An unknown version is a fault of the request, and not of the pack.
    resources.library.catalogue(request.pack_version)
    return Job(pack_work([request.pack]), partial(_check, resources, request))


def _check(resources: Resources, request: CheckPackRequest) -> PackReport:
    base = resources.library.catalogue(request.pack_version)
    try:
        source = read_pack(read_yaml_or_json(request.pack, "pack", resources.limits), base.known_effects)
        catalogue = resolve([source], resources.limits, base)
    except Refusal as refused:
        return PackReport(valid=False, faults=refused.faults, pack=None)
    return PackReport(valid=True, faults=[], pack=catalogue.packs[source.spec.id])


@operation(
    "importTables",
    "Packs",
    routes=(Route("POST", "/v1/imports", "importTables", upload=ImportOptions),),
    lifetime=kept_as_catalogue,
    example={"filename": "weather.txt", "text": "1-4 Clear\n5-6 Fog\n"},
)
def imports(resources: Resources, request: ImportRequest) -> Job[ImportedPack]:
    """Read the roll tables in a Foundry, Markdown, HTML, CSV, Excel, Roll20 or text file, and give them as a pack."""
    content = request.content()
    options = ImportOptions(**request.fields_of(ImportOptions))
    return Job(max(COSTLY, import_work(content)), partial(import_file, resources, content, options))


def import_file(resources: Resources, content: bytes, options: ImportOptions) -> ImportedPack:
    corrections = Corrections(
        dice=options.dice,
        columns=options.columns,
        rows=options.rows,
        layout=options.layout,
        decimal_mark=options.decimal_mark,
    )
    return import_tables(
        content,
        resources.library.catalogue(),
        resources.limits,
        filename=options.filename or "",
        format=options.format,
        corrections=corrections,
        preview=options.preview,
    )
