"""Which generator and which version of the packs a request gets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

from tabletopo.faults import Fault, refusal, refuse_any
from tabletopo.generator.placers import PLACERS, placer_for
from tabletopo.limits import Limits
from tabletopo.model import AlsoTakes
from tabletopo.packs.catalogue import Catalogue, ThemeRules
from tabletopo.packs.inline import WithPack, catalogue_for
from tabletopo.packs.library import Library
from tabletopo.setup.terms import BoardOptions

SEARCHING_GENERATOR = 2
"""The first that knows scenarios, the options below, and the packs' rules of placement."""
SEARCH_OPTIONS = ("scenario", "openness", "passage", "snap")
SEARCHING_PACKS = 2
"""The version of the packs that came with it, and that it takes unless told otherwise."""


class LatestVersion(int):
    """The number of the newest generator, where a caller asked for `latest`. A later release may give another."""


def _read_latest(value: object, read_number: ValidatorFunctionWrapHandler) -> object:
    if value == "latest" or isinstance(value, LatestVersion):
        return LatestVersion(max(PLACERS))
    return read_number(value)


_Number = Annotated[int, Field(ge=1, le=9999)]
GeneratorVersion = Annotated[
    _Number,
    WrapValidator(_read_latest, json_schema_input_type=_Number | Literal["latest"]),
    AlsoTakes("latest", "Whether to take the newest generator, whatever `generator` says. A link pins its number."),
]


class BoardRequest(BoardOptions, WithPack):
    # Subclasses declare these themselves, since the order of their fields is that of a link's parameters.
    if TYPE_CHECKING:
        theme: str
        generator: int = 1

    def search_options(self) -> list[str]:
        """The names of its options that generator 1 lacks."""
        names = [name for name in SEARCH_OPTIONS if getattr(self, name) is not None]
        return [*names, "stock.sections"] if any(item.sections for item in self.stock) else names


@dataclass(frozen=True)
class Versions:
    generator: int
    pack_version: int
    catalogue: Catalogue


def choose_versions(request: BoardRequest, library: Library, limits: Limits) -> Versions:
    """Left out, both are 1, unless the request has an option or a theme that needs more. Refuses what cannot be had."""
    if "generator" not in request.model_fields_set:
        versions = _earliest_versions(request, library, limits)
    else:
        placer_for(request.generator)
        versions = _versions_for(int(request.generator), request, library, limits)
    if versions.generator < SEARCHING_GENERATOR:
        faults = [_needs_search(name, f"The option {name}") for name in request.search_options()]
        refuse_any("invalid", [*faults, *_theme_faults(request, versions, library)])
    elif is_of_later_packs(request.theme, versions.catalogue, library):
        message = f"The theme {request.theme} is new in packVersion {SEARCHING_PACKS}."
        raise refusal("not-found", message, rule="unknown-id", where="theme")
    return versions


def _earliest_versions(request: BoardRequest, library: Library, limits: Limits) -> Versions:
    if not request.search_options():
        first = _versions_for(1, request, library, limits)
        if not any(_theme_faults(request, first, library)):
            return first
    return _versions_for(SEARCHING_GENERATOR, request, library, limits)


def _versions_for(generator: int, request: BoardRequest, library: Library, limits: Limits) -> Versions:
    pack_version = 1 if generator < SEARCHING_GENERATOR else SEARCHING_PACKS
    if "pack_version" in request.model_fields_set:
        pack_version = request.pack_version
    catalogue = catalogue_for(request.but(pack_version=pack_version), library, limits)
    return Versions(generator, pack_version, catalogue)


def _theme_faults(request: BoardRequest, versions: Versions, library: Library) -> Iterator[Fault]:
    """Why generator 1 cannot serve a theme that generator 2 can."""
    if request.theme in versions.catalogue.book.themes:
        yield from placement_rule_faults(versions.catalogue.rules(request.theme), versions.pack_version)
    elif is_of_later_packs(request.theme, versions.catalogue, library):
        yield _needs_search("theme", f"The theme {request.theme}")


def is_of_later_packs(theme_id: str, catalogue: Catalogue, library: Library) -> bool:
    """Whether a catalogue lacks a theme that generator 2's packs have."""
    return theme_id not in catalogue.book.themes and theme_id in library.catalogue(SEARCHING_PACKS).book.themes


def placement_rule_faults(rules: ThemeRules, pack_version: int) -> Iterator[Fault]:
    """A fault if a theme has rules that generator 1 would break."""
    if rules.has_placement_rules:
        yield _needs_search("theme", f"At packVersion {pack_version}, the theme {rules.theme.id}")


def _needs_search(where: str, subject: str) -> Fault:
    message = f"{subject} needs generator {SEARCHING_GENERATOR}, and this asks for generator 1."
    return Fault(rule="needs-generator", where=where, message=message)
