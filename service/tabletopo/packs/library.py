"""The packs on disk, in every version that has been released."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from tabletopo.faults import Fault, Refusal, refusal, refuse_any
from tabletopo.limits import DEFAULT_LIMITS, Limits
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.decoding import decode
from tabletopo.packs.document import Document, read_yaml_or_json
from tabletopo.packs.resolving import Source, read_pack, resolve

SUFFIXES = (".yaml", ".yml", ".json")
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the packs inside the package; an editable install finds them in the checkout.
BUILT_IN = _PACKAGE / "tables" if (_PACKAGE / "tables").is_dir() else _PACKAGE.parent.parent / "tables"


class Library:
    """One catalogue for each pack version. It holds every pack at that version, or at its newest before it."""

    def __init__(self, sources: Sequence[Source], limits: Limits = DEFAULT_LIMITS) -> None:
        self._catalogues = {
            version: resolve(_at_version(sources, version), limits)
            for version in sorted({1, *(source.spec.version for source in sources)})
        }

    def catalogue(self, version: int = 1) -> Catalogue:
        if version not in self._catalogues:
            message = f"There is no packVersion {version}. Known: {', '.join(map(str, self._catalogues))}."
            raise refusal("invalid", message, rule="unknown-version", where="packVersion")
        return self._catalogues[version]


def _at_version(sources: Sequence[Source], version: int) -> list[Source]:
    newest: dict[str, int] = {}
    for spec in (source.spec for source in sources if source.spec.version <= version):
        newest[spec.id] = max(spec.version, newest.get(spec.id, 0))
    return [source for source in sources if newest.get(source.spec.id) == source.spec.version]


def read_document(path: Path, limits: Limits) -> Document:
    """A YAML file, in any usual encoding."""
    try:
        text, _ = decode(path.read_bytes())
    except (OSError, Refusal) as error:
        reason = f"{error.strerror}." if isinstance(error, OSError) else str(error)
        raise refusal("invalid", f"{path}: {reason}", rule="file", where=str(path)) from None
    return read_yaml_or_json(text, str(path), limits)


def read_sources(paths: Iterable[Path], limits: Limits) -> list[Source]:
    """The packs in these files and folders, with the faults of all of them refused at once."""
    sources: list[Source] = []
    faults: list[Fault] = []
    for path in paths:
        for file in (
            sorted(each for each in path.rglob("*") if each.suffix.lower() in SUFFIXES) if path.is_dir() else [path]
        ):
            if file != path and any(part.startswith(".") for part in file.relative_to(path).parts):
                continue
            try:
                sources.append(read_pack(read_document(file, limits)))
            except Refusal as refused:
                faults += refused.faults
    refuse_any("invalid", faults)
    return sources


@cache
def load_library(folders: tuple[Path, ...] = (), limits: Limits = DEFAULT_LIMITS) -> Library:
    """The built-in packs, and those of an operator's folders."""
    return Library(read_sources([BUILT_IN, *folders], limits), limits)
