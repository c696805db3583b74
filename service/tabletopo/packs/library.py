"""The packs on disk, in every version that has been released."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

from tabletopo.faults import Fault, Refusal, refusal, refuse_any
from tabletopo.limits import DEFAULT_LIMITS, Limits
from tabletopo.packs.catalogue import Catalogue, Rulebook
from tabletopo.packs.decoding import decode
from tabletopo.packs.document import Document, read_yaml_or_json
from tabletopo.packs.effects import KnownEffects
from tabletopo.packs.pack import PackSpec
from tabletopo.packs.resolving import Source, read_pack, resolve
from tabletopo.packs.scenarios import Scenario

SUFFIXES = (".yaml", ".yml", ".json")
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the packs inside the package; an editable install finds them in the checkout.
BUILT_IN = _PACKAGE / "tables" if (_PACKAGE / "tables").is_dir() else _PACKAGE.parent.parent / "tables"


class Library:
    """One catalogue for each pack version. It holds every pack at that version, or at its newest before it."""

    def __init__(
        self,
        sources: Sequence[Source],
        known_effects: KnownEffects,
        limits: Limits = DEFAULT_LIMITS,
        own: Sequence[Source] = (),
    ) -> None:
        """`own` are those of the sources that an operator added."""
        self.known_effects = known_effects
        self._own_digests = {(source.spec.id, source.spec.version): _digest_of(source) for source in own}
        empty = Catalogue({}, Rulebook(), known_effects)
        self._catalogues: dict[int, Catalogue] = {}
        # A scenario suits any theme, so a version from before it was written takes it as it first appeared.
        later_scenarios: dict[str, Scenario] = {}
        for version in sorted({1} | {source.spec.version for source in sources}, reverse=True):
            self._catalogues[version] = resolve(_at_version(sources, version), limits, empty, later_scenarios)
            later_scenarios = self._catalogues[version].scenarios

    def catalogue(self, version: int = 1) -> Catalogue:
        if version not in self._catalogues:
            message = f"There is no packVersion {version}. Known: {', '.join(map(str, sorted(self._catalogues)))}."
            raise refusal("invalid", message, rule="unknown-version", where="packVersion")
        return self._catalogues[version]

    def own_digests(self, version: int) -> dict[str, str]:
        """By id, a digest of each of the operator's packs, as a pack version has it."""
        by_age = sorted(self._own_digests.items())
        return {pack_id: digest for (pack_id, since), digest in by_age if since <= version}


def _digest_of(source: Source) -> str:
    """The order of a mapping's keys can decide a table's rows, so it counts."""
    text = json.dumps(source.document.data, separators=(",", ":"), default=str)
    return sha256(text.encode()).hexdigest()


def _at_version(sources: Sequence[Source], version: int) -> list[Source]:
    newest: dict[str, int] = {}
    for source in sources:
        spec = source.spec
        if spec.version <= version:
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


def _pack_files(path: Path) -> list[Path]:
    """A file itself, or the packs in a folder that are not hidden."""
    if not path.is_dir():
        return [path]
    files = []
    for file in sorted(path.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.suffix.lower() in SUFFIXES and not is_hidden:
            files.append(file)
    return files


def read_sources(paths: Iterable[Path], known_effects: KnownEffects, limits: Limits) -> list[Source]:
    """The packs in these files and folders, with the faults of all of them refused at once."""
    sources: list[Source] = []
    faults: list[Fault] = []
    for path in paths:
        for file in _pack_files(path):
            try:
                sources.append(read_pack(read_document(file, limits), known_effects))
            except Refusal as refused:
                faults += refused.faults
    refuse_any("invalid", faults)
    return sources


def with_own_packs(built_in: Sequence[Source], own: Sequence[Source]) -> list[Source]:
    """Both sorts of pack. An operator may have used an id before we did, so our later packs give way to theirs."""
    own_ids = {source.spec.id for source in own}
    taken = {name for source in own for name in _global_names(source.spec)}
    first_ids = {source.spec.id for source in built_in if source.spec.version == 1}
    own_versions = {(source.spec.id, source.spec.version) for source in own}
    kept = []
    for source in built_in:
        spec = source.spec
        if spec.id in first_ids:
            gives_way = spec.version > 1 and (spec.id, spec.version) in own_versions
        else:
            gives_way = spec.id in own_ids or not taken.isdisjoint(_global_names(spec))
        if not gives_way:
            kept.append(source)
    return [*kept, *own]


def _global_names(spec: PackSpec) -> list[tuple[str, str]]:
    return [("table", table.id) for table in spec.tables] + [("theme", theme.id) for theme in spec.themes]


@cache
def load_library(
    known_effects: KnownEffects, folders: tuple[Path, ...] = (), limits: Limits = DEFAULT_LIMITS
) -> Library:
    """The built-in packs, and those of an operator's folders."""
    built_in = read_sources([BUILT_IN], known_effects, limits)
    own = read_sources(folders, known_effects, limits)
    return Library(with_own_packs(built_in, own), known_effects, limits, own)
