"""Which packs a request sees: a version of the service's own, and perhaps one that came with it."""

import json
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field, WithJsonSchema

from tabletopo.limits import Limits
from tabletopo.model import Model
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.document import read_yaml_or_json
from tabletopo.packs.library import Library
from tabletopo.packs.resolving import read_pack, resolve
from tabletopo.saved_ids import PackId, not_fetched

LARGEST_CACHED_PACK = 50_000
"""In characters."""


def _as_text(pack: object) -> object:
    return json.dumps(pack, ensure_ascii=False) if isinstance(pack, dict) else pack


PackText = Annotated[
    str,
    BeforeValidator(_as_text),
    WithJsonSchema({"type": ["string", "object"], "additionalProperties": True}, mode="validation"),
]


class Versioned(Model):
    pack_version: int = Field(1, ge=1, le=9999)
    """The version of the service's packs. Left out, it is 1 for good, but that generator 2 takes 2."""


class OwnPack(Model):
    """Before a request is planned, the runner puts the text of the pack that `pack_id` names in `pack`."""

    pack: PackText | None = None
    """A pack of your own for this request alone: its YAML text or, in a JSON body, the same as an object."""
    pack_id: PackId | None = None
    """In place of `pack`: the id of a saved one."""

    @property
    def has_unsaved_pack(self) -> bool:
        """Whether it has a pack that no link can name."""
        return self.pack is not None and self.pack_id is None

    def inline_packs(self) -> list[str]:
        return [] if self.pack is None else [self.pack]


class WithPack(OwnPack, Versioned):
    pass


def catalogue_for(request: WithPack, library: Library, limits: Limits) -> Catalogue:
    if request.pack is None and request.pack_id:
        raise not_fetched("packId", instead="pack")
    if request.pack is None:
        return library.catalogue(request.pack_version)
    if len(request.pack) <= LARGEST_CACHED_PACK:
        return _cached_catalogue_with(library, request.pack_version, request.pack, limits)
    return _catalogue_with(library, request.pack_version, request.pack, limits)


def _catalogue_with(library: Library, version: int, pack: str, limits: Limits) -> Catalogue:
    source = read_pack(read_yaml_or_json(pack, "pack", limits), library.known_effects)
    return resolve([source], limits, library.catalogue(version))


_cached_catalogue_with = lru_cache(maxsize=8)(_catalogue_with)
